"""The object whose properties are being set, and the objects that it may name."""

from dataclasses import dataclass, field

from indexer.edits.metadata.addresses import joined
from indexer.errors import NotFoundError
from indexer.family import Family
from indexer.metadata.objects import MetadataObject
from indexer.names import did_you_mean, name_key
from indexer.navigation.objects import full_name, load_object
from indexer.query.fields import Field
from indexer.query.standard_fields import standard_fields
from indexer.view import View
from store import objects

# Queries see these, and the model does not.
_ONLY_IN_QUERIES = ("DataVersion", "Presentation", "PointInTime")
# The model has these whatever the object's settings.
_ALSO_STANDARD = {"TabularSection": "LineNumber Ref", "AccountingRegister": "Account"}


@dataclass
class Scope:
    family: Family
    chain: list[MetadataObject]  # from the top-level object to the one being changed, which need not be saved yet
    notes: list[str] = field(default_factory=list)

    @property
    def subject(self) -> MetadataObject:
        return self.chain[-1]

    @property
    def fqn(self) -> str:
        return full_name(self.chain)

    @property
    def views(self) -> list[View]:
        """External objects see their configuration. An extension names only what it has adopted."""
        own, base = self.family.own, self.family.base
        return [own, base] if base and own.manifest.kind not in ("configuration", "extension") else [own]

    @property
    def lacks_base(self) -> bool:
        """Whether these are external objects whose configuration is not served, so that its names cannot be checked."""
        return self.family.base is None and self.family.own.manifest.kind != "extension"

    def find(self, pairs: list[tuple[str, str]]) -> list[MetadataObject]:
        """The chain of the named object."""
        named = [(kind, name_key(name)) for kind, name in pairs]
        if named == [(part.kind, name_key(part.name)) for part in self.chain[: len(pairs)]]:
            return self.chain[: len(pairs)]
        faults = []
        for view in self.views:
            try:
                return load_object(view, joined(pairs)).chain
            except NotFoundError as fault:
                faults.append(fault)
        raise NotFoundError(f"Cannot resolve the reference target {joined(pairs)}. {self._advice(pairs) or faults[-1]}")

    def declared_name(self, pairs: list[tuple[str, str]]) -> str:
        """The full name as its object spells it."""
        if pairs[-1][0] == "StandardAttribute":
            owner = self.find(pairs[:-1])
            return f"{full_name(owner)}.StandardAttribute.{standard_attribute(owner[-1], pairs[-1][1])}"
        for view in self.views if len(pairs) == 1 else ():  # a long list of objects need not load each
            for top in objects.named_top_objects(view.connection, view.tree.id, [(pairs[0][0], name_key(pairs[0][1]))]):
                return f"{top.kind}.{top.name}"
        if self.lacks_base and pairs[0][0] != self.chain[0].kind:
            self.notes.append(f"{joined(pairs)} is not checked, as the project's configuration is not served.")
            return joined(pairs)
        return full_name(self.find(pairs))

    def in_base(self, pairs: list[tuple[str, str]]) -> MetadataObject | None:
        """What an extension's configuration has under this name."""
        base = self.family.base
        return existing(base, joined(pairs)) if base and self.family.own.manifest.kind == "extension" else None

    def _advice(self, pairs: list[tuple[str, str]]) -> str:
        if self.in_base(pairs) is None:
            return ""
        return "It is in the base configuration, and an extension must take it in first: call adopt_metadata_object."


def existing(view: View, fqn: str) -> MetadataObject | None:
    try:
        return load_object(view, fqn).chain[-1]
    except NotFoundError:
        return None


def standard_attributes(obj: MetadataObject) -> list[Field]:
    """All that the kind has, in use or not."""
    unconditional = MetadataObject(obj.kind, obj.name, adopted=True)
    fields = standard_fields(unconditional) + standard_fields(unconditional, _ALSO_STANDARD.get(obj.kind, ""))
    return [each for each in fields if each.name not in _ONLY_IN_QUERIES]


def standard_attribute(obj: MetadataObject, written: str) -> str:
    """The English name of one that is named in either language."""
    known = standard_attributes(obj)
    for each in known:
        if name_key(written) in (name_key(each.name), name_key(each.russian)):
            return each.name
    stated = obj.properties.get("standardAttributes")
    names = [each.name for each in known] + list(stated if isinstance(stated, dict) else ())
    if written in names or (obj.kind == "AccountingRegister" and written.startswith("ExtDimension")):
        return written
    raise NotFoundError(
        f"{obj.kind}.{obj.name} has no standard attribute {written}.{did_you_mean(written, names)} "
        f"It has: {', '.join(dict.fromkeys(names)) or 'none'}."
    )
