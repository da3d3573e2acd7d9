"""Replacing, adding and deleting one method. Each change gives the module's new text."""

import re
from typing import NamedTuple

from indexer.bsl.comments import line_start
from indexer.bsl.lexer import keyword_of
from indexer.bsl.syntax import Method
from indexer.bsl.vocabulary import SOFT_KEYWORDS
from indexer.edits.code.modules import OpenModule, as_lines
from indexer.edits.code.outline import Outline
from indexer.edits.code.placement import end_of_module, end_of_region
from indexer.errors import NotFoundError, RequestError
from indexer.names import did_you_mean

_NAME = re.compile(r"[^\W\d]\w*")
_LEADING_BLANK_LINES = re.compile(r"\A\s*\n")
_BLANK_LINE = re.compile(r"[^\S\n]*\n")
_END_OF_BLOCK = re.compile(r"[^\S\n]*(?:\n|#|\Z)")


class Position(NamedTuple):
    """One of them at most. With none, a method goes to the end."""

    before: str | None = None
    after: str | None = None
    region: str | None = None


class NewMethod(NamedTuple):
    text: str  # whole lines
    method: Method

    @property
    def name(self) -> str:
        return self.method.name.text


def read_new_method(source: str, *, check: bool = True) -> NewMethod:
    text = as_lines(_LEADING_BLANK_LINES.sub("", source))
    text = text[: text.find("\n", len(text.rstrip())) + 1]  # the last line keeps its trailing spaces
    outline = Outline(text)
    trees = list(outline.trees(0, len(text)))
    methods = outline.methods()
    if len(methods) != 1 or not methods[0].name.text:
        names = ", ".join(method.name.text for method in methods[:10] if method.name.text) or "none"
        raise RequestError(
            f"source must hold one whole procedure or function, from its header to its end, and it has: {names}. "
            "For several, use apply_edits; for a fragment, write_module_source."
        )
    outside = [each for tree in trees if not tree.errors for each in (*tree.variables, *tree.body)]
    if outside and check:
        raise RequestError(
            f"source has code outside {methods[0].name.text}, at its line {outline.line(outside[0].start)}. "
            "Write that with write_module_source."
        )
    return NewMethod(text, methods[0])


def find_method(module: OpenModule, name: str, line: int | None = None) -> Method:
    """`line` chooses among the namesakes that the branches of an #If declare."""
    outline = module.outline
    found = outline.named(name.strip().removesuffix("()"))
    if not found:
        near = did_you_mean(name, [method.name.text for method in outline.methods()])
        raise NotFoundError(
            f"Method '{name}' not found in {module.path}.{near} get_module_structure lists its methods."
        )
    spans = [(outline.line(outline.span(method)[0]), outline.line(method.end)) for method in found]
    chosen = [each for each, (first, last) in zip(found, spans, strict=True) if line is None or first <= line <= last]
    if len(chosen) != 1:
        listed = " and ".join(f"{first}-{last}" for first, last in spans)
        raise RequestError(f"{name} is declared at lines {listed} of {module.path}. Pass one of those lines as line.")
    return chosen[0]


def require_valid_name(name: str) -> None:
    keyword = keyword_of(name)
    if not _NAME.fullmatch(name) or (keyword is not None and keyword not in SOFT_KEYWORDS):
        raise RequestError(f"'{name}' cannot name a method. Use letters, digits and _, with no digit first or keyword.")


def require_free_name(outline: Outline, path: str, name: str, at: int | None = None) -> None:
    """A method that will stand `at` an offset may have a namesake in another branch of an #If."""
    for other in outline.named(name):
        if at is None or outline.are_compiled_together(other.keyword_start, at):
            raise RequestError(
                f"The name {name} is taken: {path} declares {other.name.text} at line "
                f"{outline.line(other.keyword_start)}. Choose another name, or replace that method."
            )


def with_method_replaced(module: OpenModule, old: Method, new: NewMethod) -> tuple[str, int]:
    """The text, and the offset of the new method in it."""
    if old not in module.outline.named(new.name):
        require_free_name(module.outline, module.path, new.name, old.keyword_start)
    start, end = module.outline.span(old)
    lead = "\n" if start > line_start(module.text, start) else ""
    return module.text[:start] + lead + new.text + module.text[end:], start + len(lead)


def with_method_added(module: OpenModule, new: NewMethod, where: Position, line: int | None = None) -> tuple[str, int]:
    """The text, and the offset of the new method in it."""
    outline, text = module.outline, module.text
    if where.before is not None:
        at = outline.span(find_method(module, where.before, line))[0]
        lead, trail = "\n" if at > line_start(text, at) else "", "\n"
    else:
        if where.after is not None:
            at = outline.span(find_method(module, where.after, line))[1]
        else:
            at = end_of_module(outline) if where.region is None else end_of_region(outline, module.path, where.region)
        while (above := _blank_line_above(text, at)) is not None:
            at = above
        lead = "\n\n" if at > line_start(text, at) else "\n" if at else ""
        trail = "" if _END_OF_BLOCK.match(text, at) else "\n"
    # The newline above belongs to the same branch of an #If as the place does, even at the branch's very end.
    require_free_name(outline, module.path, new.name, at if where.before is not None else at - 1)
    return text[:at] + lead + new.text + trail + text[at:], at + len(lead)


def without_method(module: OpenModule, method: Method) -> str:
    """One of the empty lines around it goes too."""
    text = module.text
    start, end = module.outline.span(method)
    if start > line_start(text, start):
        return text[:start].rstrip(" \t") + "\n" + text[end:]
    above = _blank_line_above(text, start)
    if above is not None and _END_OF_BLOCK.match(text, end):
        start = above
    elif below := _BLANK_LINE.match(text, end):
        end = below.end()
    return text[:start] + text[end:]


def _blank_line_above(text: str, at: int) -> int | None:
    start = line_start(text, at - 1) if at else 0
    return start if _BLANK_LINE.fullmatch(text, start, at) else None
