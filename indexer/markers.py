"""What a reader has to say about a place in a file."""

from typing import Literal, NamedTuple

MarkerKind = Literal["task", "problem"]
Priority = Literal["high", "normal", "low"]


class Marker(NamedTuple):
    kind: MarkerKind
    code: str  # TODO, FIXME, XXX or HACK for a task; for a problem, an id such as bsl-syntax or xml-syntax
    priority: Priority
    line: int  # from 1, in the text that was read
    column: int  # from 1
    message: str
