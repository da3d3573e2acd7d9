"""Values and their changes in one short line, and short diffs of texts."""

import difflib
from collections import Counter
from collections.abc import Sequence

from indexer.compare.parts import ORDER, OUTSIDE, TEXT
from indexer.cutting import clipped
from indexer.decoding import split_lines
from indexer.metadata.objects import Value

_LONGEST_VALUE = 120
_MOST_ENTRIES = 6
_LONGEST_LINE = 300
_MOST_MATCHED_LINES = 4000  # difflib's time grows with the square of this
_SHOWN_WHOLE = frozenset({"parameters"})


def show_value(value: Value, longest: int = _LONGEST_VALUE) -> str:
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{name}: {show_value(each, longest)}" for name, each in value.items()) + "}"
    elif isinstance(value, list):
        text = ", ".join(show_value(each, longest) for each in value)
    else:
        text = "" if value is None else str(value).lower() if isinstance(value, bool) else " ".join(str(value).split())
    return clipped(text, longest) or "(none)"


def is_code(name: str, *values: Value) -> bool:
    """Whether a property's change is better shown as a diff of lines."""
    return name in (TEXT, OUTSIDE) or any(isinstance(value, str) and "\n" in value.strip() for value in values)


def is_plain(name: str, *values: Value) -> bool:
    """Whether a property's values are short enough to tell its change by themselves."""
    is_long = any(_length(value) > _MOST_ENTRIES or len(str(value)) > 4 * _LONGEST_VALUE for value in values)
    return bool(name) and not is_long and not name.startswith(f"{ORDER}.")


def describe_change(name: str, old: Value, new: Value) -> str:
    if name.startswith(f"{ORDER}.") and isinstance(old, list) and isinstance(new, list):
        return f"order changed: {_some(_moved(old, new))} moved"
    if is_code(name, old, new):
        return f"{name}: {_count_lines(str(old or ''), str(new or ''))}"
    if name in _SHOWN_WHOLE:
        return f"{name}: {show_value(old, 400)} → {show_value(new, 400)}"
    if isinstance(old or [], list) and isinstance(new or [], list) and max(_length(old), _length(new)) > 2:
        before, after = (dict(zip(map(repr, _entries(each)), _entries(each), strict=True)) for each in (old, new))
        gained = [value for key, value in after.items() if key not in before]
        lost = [value for key, value in before.items() if key not in after]
        changes = [f"{verb} {_some(entries)}" for verb, entries in (("added", gained), ("removed", lost)) if entries]
        return f"{name}: {'; '.join(changes) or 'the same entries in another order'}"
    if isinstance(old, str) and isinstance(new, str):
        if old.split() == new.split():
            return f"{name}: white space only"
        old, new = _from_first_difference(old, new)
    return f"{name}: {show_value(old)} → {show_value(new)}"


def short_diff(old: str, new: str, most_lines: int, first_line: int = 1) -> str:
    """A unified diff with two lines of context. A hunk's header gives its line in the new text."""
    before, after = split_lines(old), split_lines(new)
    start = max(_shared_start(before, after) - 2, 0)
    before, after = before[start:], after[start:]
    end = max(min(_shared_start(before[::-1], after[::-1]), min(len(before), len(after)) - 2) - 2, 0)
    before, after = before[: len(before) - end], after[: len(after) - end]
    is_cut = max(len(before), len(after)) > _MOST_MATCHED_LINES
    before, after = before[:_MOST_MATCHED_LINES], after[:_MOST_MATCHED_LINES]
    lines = []
    for hunk in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(2):
        lines.append(f"@@ line {first_line + start + hunk[0][3]} @@")
        for verb, old_from, old_to, new_from, new_to in hunk:
            lines += [f"{' ' if verb == 'equal' else '-'}{line}" for line in before[old_from:old_to]]
            lines += [f"+{line}" for line in after[new_from:new_to] if verb != "equal"]
    shown = [clipped(line, _LONGEST_LINE) for line in lines[:most_lines]]
    if is_cut or len(lines) > most_lines:
        shown.append("… and more" if is_cut else f"… and {len(lines) - most_lines} more lines")
    return "\n".join(shown)


def _shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    pairs = zip(one, other, strict=False)
    return next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))


def _from_first_difference(old: str, new: str) -> tuple[str, str]:
    """Two long texts would otherwise be cut before they part."""
    at = _shared_start(old, new) - _LONGEST_VALUE // 4
    return (f"…{old[at:]}", f"…{new[at:]}") if at > 0 and max(len(old), len(new)) > _LONGEST_VALUE else (old, new)


def _count_lines(old: str, new: str) -> str:
    if old.split() == new.split():
        return "white space only"
    before, after = Counter(split_lines(old)), Counter(split_lines(new))
    added, removed = (after - before).total(), (before - after).total()
    return f"+{added} -{removed} lines" if added or removed else "lines moved"


def _entries(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []


def _length(value: Value) -> int:
    return len(_entries(value))


def _moved(old: list[Value], new: list[Value]) -> list[Value]:
    blocks = difflib.SequenceMatcher(None, [*map(str, old)], [*map(str, new)], autojunk=False).get_matching_blocks()
    still = {at for _, start, size in blocks for at in range(start, start + size)}
    return [name for at, name in enumerate(new) if at not in still]


def _some(entries: list[Value]) -> str:
    more = f" and {len(entries) - _MOST_ENTRIES} more" if len(entries) > _MOST_ENTRIES else ""
    return ", ".join(map(show_value, entries[:_MOST_ENTRIES])) + more
