"""What the table holds. Types are named in English; `.*` after a name stands for the metadata object's own name."""

from typing import Literal, NamedTuple

MemberKind = Literal["constructor", "method", "property", "event", "value"]
TypeKind = Literal["type", "template", "enum", "module"]


class Availability(NamedTuple):
    server: bool
    client: bool  # the thin client
    web_client: bool


class Parameter(NamedTuple):
    name: str
    russian: str
    types: tuple[str, ...]  # none when it takes any value, or the table does not say
    optional: bool
    repeats: bool


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]

    def accepts(self, count: int) -> bool:
        """Whether a call may have this many arguments, skipped ones included."""
        least = max((at for at, each in enumerate(self.parameters, 1) if not each.optional), default=0)
        return count >= least and (count <= len(self.parameters) or any(each.repeats for each in self.parameters))


class Member(NamedTuple):
    kind: MemberKind
    name: str
    russian: str
    signatures: tuple[Signature, ...]  # one for each variant; none for a property or a value
    types: tuple[str, ...]  # of the value or the result: none for a procedure, "Arbitrary" when it may be anything
    availability: Availability
    description: str

    def accepts(self, count: int) -> bool:
        return any(signature.accepts(count) for signature in self.signatures)


class PlatformType(NamedTuple):
    kind: TypeKind  # a template exists once for each metadata object; a module only lists its events
    name: str
    russian: str
    elements: tuple[str, ...]  # what For Each yields
    named: tuple[str, ...]  # the types of the properties that data or metadata add, where there are any
    availability: Availability
    description: str
    constructors: tuple[Signature, ...]
