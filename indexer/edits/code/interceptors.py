"""Writing an extension's interceptor from the method of its base."""

from indexer import platform
from indexer.bsl.literals import string_value
from indexer.bsl.syntax import Method, String
from indexer.bsl.vocabulary import INTERCEPTIONS, in_language_of
from indexer.edits.code.methods import NewMethod, find_method, read_new_method, require_valid_name
from indexer.edits.code.modules import OpenModule, as_lines
from indexer.edits.code.outline import Outline
from indexer.edits.code.target import target_at
from indexer.edits.draft import Draft
from indexer.errors import RequestError
from indexer.family import Family
from indexer.names import fold_case
from indexer.navigation.objects import load_object
from indexer.platform import Member, Parameter
from indexer.resolution.subjects import FORM, own_type

_BESIDE = {"Before", "After"}  # the two that one extension may put on the same procedure


def plan_interceptor(
    draft: Draft,
    family: Family,
    module: OpenModule,
    interception: str,
    method_name: str,
    *,
    name: str | None = None,
    body: str | None = None,
) -> NewMethod:
    if family.own.manifest.kind != "extension":
        raise RequestError(f"{family.own.name} is not an extension, so it cannot intercept. See list_projects.")
    if family.base is None:
        raise RequestError(f"The base of {family.own.name} is not served. Serve it, or write the method with mode=add.")
    base = OpenModule(draft, family.base, target_at(family.base, module.path))
    outline = None if interception == "ChangeAndValidate" else _unhandled_event(base, method_name.strip())
    if outline is None:
        base.require_file(f"{family.base.name} has no such module to intercept; list_modules gives those that it has.")
    method = outline.methods()[0] if outline else find_method(base, method_name)
    text = outline.text if outline else base.text
    if method.kind == "Function" and interception in _BESIDE:
        raise RequestError(
            f"{method.name.text} is a function, which {interception} cannot intercept. Use Around or ChangeAndValidate."
        )
    _require_not_intercepted(module, method.name.text, interception)
    prefix = load_object(family.own, "Configuration").chain[0].properties.get("namePrefix", "")
    if name is None:
        name = f"{prefix}{method.name.text}"
        if not prefix or module.outline.named(name):
            name += in_language_of(text[method.keyword_start], interception)
    require_valid_name(name)
    return read_new_method(_interceptor(text, method, interception, name, body), check=False)


def _unhandled_event(base: OpenModule, name: str) -> Outline | None:
    """An empty handler of an event that the base leaves alone, which an extension may intercept all the same."""
    this = own_type(base.path).name
    event = None if this == FORM or base.outline.named(name) else platform.member_of(this, name, "event")
    if event is None:
        return None
    named: list[Member | Parameter] = [event, *event.signatures[0].parameters]
    own, *parameters = (each.name if name.isascii() else each.russian for each in named)
    opener, closer = (in_language_of(own[0], word) for word in ("Procedure", "EndProcedure"))
    directive = f"&{in_language_of(own[0], 'AtClient')}\n" if this == "CommandModule" else ""
    return Outline(f"{directive}{opener} {own}({', '.join(parameters)})\n{closer}\n")


def _require_not_intercepted(module: OpenModule, name: str, interception: str) -> None:
    for method in module.outline.methods():
        for each in method.annotations:
            named = [string_value(argument).text for argument in each.arguments if isinstance(argument, String)]
            is_same = each.name in INTERCEPTIONS and fold_case(name) in map(fold_case, named)
            if is_same and {each.name, interception} != _BESIDE:
                raise RequestError(
                    f"{name} is already intercepted ({each.name}) by {method.name.text} in {module.path}. "
                    "Change that method, or delete it first."
                )


def _interceptor(text: str, method: Method, interception: str, name: str, body: str | None) -> str:
    """In the language of the base's method. Its default values and Export stay with it, as the IDE leaves them."""
    sample = text[method.keyword_start]

    def word(english: str) -> str:
        return in_language_of(sample, english)

    directives = "".join(f"{text[each.start : each.end]}\n" for each in method.annotations)
    parameters = ", ".join(f"{word('Val')} " * each.by_value + each.name.text for each in method.parameters)
    keywords = f"{word('Async')} " * method.is_async + word(method.kind)
    header = f'{directives}&{word(interception)}("{method.name.text}")\n{keywords} {name}({parameters})'
    closer = word(f"End{method.kind}")
    if body is not None:
        return f"{header}\n{as_lines(body)}{closer}"
    if interception == "ChangeAndValidate":
        return header + text[method.header_end : method.end]
    if interception != "Around":
        return f"{header}\n\n{closer}"
    arguments = ", ".join(each.name.text for each in method.parameters)
    call = f"{'ProceedWithCall' if sample.isascii() else 'ПродолжитьВызов'}({arguments})"
    call = f"{word('Await')} {call}" if method.is_async and method.kind == "Function" else call
    return f"{header}\n\n\t{word('Return') + ' ' if method.kind == 'Function' else ''}{call};\n\n{closer}"
