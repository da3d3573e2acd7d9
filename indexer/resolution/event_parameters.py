"""The parameters of a method that is named after an event need no comment to have their types known."""

from functools import cache

from indexer import platform
from indexer.names import fold
from indexer.resolution.model import NOT_KNOWN, Type, Types
from indexer.resolution.values import UNTYPED
from indexer.uses import EVENT_PARAMETER, UNKNOWN


def event_parameter(method_name: str, index: int) -> str:
    """Its receiver. Whether the event is one of the module's is decided in a tree."""
    key = fold(method_name)
    return f"{EVENT_PARAMETER}{key}.{index}>" if (key, index) in _typed_parameters() else UNKNOWN


def event_parameter_types(receiver: str, this: Type) -> Types:
    key, _, index = receiver[len(EVENT_PARAMETER) : -1].partition(".")
    event = platform.member_of(this.name, key, "event")
    given = event.signatures[0].parameters[int(index) :][:1] if event else ()
    named = [name.partition(".") for parameter in given for name in parameter.types if name not in UNTYPED]
    return frozenset(Type(name, this.subject if dot else "") for name, dot, _ in named) or NOT_KNOWN


@cache
def _typed_parameters() -> frozenset[tuple[str, int]]:
    return frozenset(
        (fold(name), index)
        for event in platform.all_events()
        for name in (event.name, event.russian)
        for index, parameter in enumerate(event.signatures[0].parameters)
        if not set(parameter.types) <= set(UNTYPED)
    )
