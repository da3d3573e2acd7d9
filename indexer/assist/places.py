"""Where code runs, as its module, its directive and the preprocessor's conditions decide."""

from typing import TypeAlias

from indexer.bsl import syntax
from indexer.bsl.parser import parse_piece
from indexer.bsl.preprocessor import read_instructions
from indexer.metadata.objects import MetadataObject
from indexer.names import fold
from indexer.platform import Availability
from indexer.query.fields import setting

# Empty for code that runs only elsewhere, as in the thick client. Nothing is hidden from such code.
Places: TypeAlias = frozenset[str]

SERVER: Places = frozenset({"server"})
CLIENT: Places = frozenset({"thin", "web"})

_BY_DIRECTIVE = {
    "AtClient": CLIENT,
    "AtServer": SERVER,
    "AtServerNoContext": SERVER,
    "AtClientAtServer": CLIENT | SERVER,
    "AtClientAtServerNoContext": CLIENT | SERVER,
}
_BY_MODULE: dict[str, Places] = {"ManagedApplicationModule": CLIENT, "OrdinaryApplicationModule": frozenset()}
_BY_SYMBOL = {
    fold(word): places
    for words, places in {
        "Сервер Server НаСервере AtServer": SERVER,
        "Клиент Client НаКлиенте AtClient": CLIENT,
        "ТонкийКлиент ThinClient": frozenset({"thin"}),
        "ВебКлиент WebClient": frozenset({"web"}),
    }.items()
    for word in words.split()
}


def of_directives(directives: tuple[str, ...]) -> Places | None:
    return next((_BY_DIRECTIVE[name] for name in directives if name in _BY_DIRECTIVE), None)


def of_module_type(name: str) -> Places:
    return _BY_MODULE.get(name, SERVER)


def of_common_module(module: MetadataObject) -> Places:
    if module.adopted:  # without its base, it does not say
        return frozenset()
    flags = (("server", SERVER), ("clientManagedApplication", CLIENT))
    return frozenset(place for flag, places in flags if setting(module, flag) for place in places)


def can_call(places: Places, module: MetadataObject) -> bool:
    """Whether code that runs in these places may call a common module."""
    reach = of_common_module(module) | (CLIENT if setting(module, "serverCall") else frozenset())
    return module.adopted or places <= reach


def is_available(availability: Availability, places: Places) -> bool:
    """Code for both clients is offered what only the thin one has, since such code often never meets a browser."""
    on_client = availability.client if "thin" in places else availability.web_client or "web" not in places
    return on_client and (availability.server or "server" not in places)


def narrowed(places: Places, text: str, offset: int) -> Places:
    """What is left of them by the #If branches around an offset of a module."""
    for instructions, is_closed, _ in read_instructions(text[:offset])[0]:
        if not is_closed and instructions[0].kind == "If":
            *passed, entered = instructions
            for instruction in passed:
                places -= _where_true(instruction.argument, places)
            if entered.kind != "Else":
                places = _where_true(entered.argument, places)
    return places


def _where_true(condition: str, places: Places) -> Places:
    statement = next(iter(parse_piece(f"If {condition}\nEndIf").body), None)
    tested = statement.branches[0].condition if isinstance(statement, syntax.If) else None
    return frozenset(place for place in places if tested is None or _holds(tested, place))


def _holds(node: syntax.Expression, place: str) -> bool:
    if isinstance(node, syntax.Operation):
        return (all if node.operators[0] == "And" else any)(_holds(each, place) for each in node.operands)
    if isinstance(node, syntax.Unary):
        return not _holds(node.operand, place)
    if isinstance(node, syntax.Parenthesized):
        return _holds(node.inner, place)
    return not isinstance(node, syntax.Name) or place in _BY_SYMBOL.get(fold(node.text), ())
