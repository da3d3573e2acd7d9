"""Where a new method goes in a module."""

from indexer.bsl.comments import line_start
from indexer.bsl.syntax import Method
from indexer.edits.code.outline import Branch, Outline
from indexer.errors import NotFoundError, RequestError
from indexer.names import did_you_mean, fold_case


def end_of_region(outline: Outline, path: str, name: str) -> int:
    regions = [branch for branch in outline.branches if branch.opener.kind == "Region"]
    found = [region for region in regions if fold_case(region.opener.argument) == fold_case(name.strip())]
    if not found:
        near = did_you_mean(name, [region.opener.argument for region in regions])
        raise NotFoundError(f"Region '{name}' not found in {path}.{near} get_module_structure lists its regions.")
    if found[1:]:
        lines = ", ".join(str(outline.line(region.opener.start)) for region in found)
        raise RequestError(f"Region '{name}' opens at lines {lines} of {path}. Pass before or after instead.")
    return _end_of(outline, found[0].start, found[0].end)


def end_of_module(outline: Outline) -> int:
    return _end_of(outline, 0, len(outline.text))


def _end_of(outline: Outline, start: int, end: int) -> int:
    """After the methods and variables of a range and above its statements, inside an #If that wraps its code."""
    first, last = (_outermost_method(outline, start, end, backwards=backwards) for backwards in (False, True))
    if wrapper := _wrapper(outline, start, end, first, last):
        start, end = wrapper.start, wrapper.end
    floor = outline.span(last)[1] if last else start
    trees = list(outline.trees(max(start, floor - 1), end))
    floor = max([floor, *(each.end for tree in trees for each in tree.variables if floor < each.end <= end)])
    statement = next((each.start for tree in trees for each in tree.body if floor <= each.start < end), None)
    if statement is None:
        return end
    for branch in outline.branches:
        if branch.start <= statement < branch.end:
            opening = branch.block.instructions[0].start
            if opening >= floor:
                return outline.with_comment(opening)
            if branch.opener.start >= floor:  # the #Else of the branch that holds the last method
                return line_start(outline.text, branch.opener.start)
    return outline.with_comment(statement)


def _outermost_method(outline: Outline, start: int, end: int, *, backwards: bool) -> Method | None:
    for tree in outline.trees(start, end, backwards=backwards):
        if within := [method for method in tree.methods if start <= method.keyword_start < end]:
            return within[-1 if backwards else 0]
    return None


def _wrapper(outline: Outline, start: int, end: int, first: Method | None, last: Method | None) -> Branch | None:
    """The condition that holds both the first method and the last, though it may be closed and opened in between."""
    if first is None or last is None:
        inside = (each for each in outline.branches if each.opener.kind == "If" and start <= each.opener.start < end)
        opening = next(inside, None)
        above = outline.text[start : opening.opener.start].split("\n") if opening else []
        return opening if all(line.strip()[:2] in ("", "//") for line in above) else None
    at_first = set(map(_condition, outline.conditions_at(first.keyword_start)))
    at_last = reversed(outline.conditions_at(last.keyword_start))
    return next((each for each in at_last if each.start > start and _condition(each) in at_first), None)


def _condition(branch: Branch) -> tuple[str, ...]:
    leading = (each for each in branch.block.instructions if each.start <= branch.opener.start)
    return tuple(fold_case(" ".join(each.argument.split())) for each in leading)
