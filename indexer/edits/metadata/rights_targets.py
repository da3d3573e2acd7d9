"""The objects that a role's file names."""

from indexer.edits.metadata.values.scope import Scope, standard_attribute
from indexer.errors import NotFoundError, RequestError
from indexer.family import Family
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.objects import MetadataObject
from indexer.metadata.writing.rights import declared_part
from indexer.metadata.writing.rights_table import FIELD_KINDS, RIGHTS_BY_KIND
from indexer.names import did_you_mean, name_key
from indexer.navigation.objects import full_name, load_object
from indexer.query.standard_fields import standard_fields
from indexer.view import View
from store import objects

_MEMBERS_WITH_RIGHTS = {"WebService": "Operation.Name", "HTTPService": "URLTemplate.Name.Method.Name"}


class Targets:
    def __init__(self, family: Family) -> None:
        self._family = family
        self._tops: dict[tuple[int, str], MetadataObject | None] = {}
        self._declared: dict[str, str] = {}

    def declared_name(self, written: str) -> str:
        """As a role's file spells it. Raises unless there is such an object, and it has rights."""
        if written not in self._declared:  # an object comes once for each of its rights
            self._declared[written] = self._looked_up(written)
        return self._declared[written]

    def _looked_up(self, written: str) -> str:
        pairs, scope = parse_fqn(written), Scope(self._family, [])
        kind = pairs[-1][0]
        if kind == CONFIGURATION.name:
            name = load_object(self._family.own, kind).chain[0].name
            if pairs[0][1] and name_key(pairs[0][1]) != name_key(name):
                raise NotFoundError(f"Object not found: {written}. Pass {kind}.{name}.")
            return f"{kind}.{name}"
        is_standard = kind == "StandardAttribute"
        chain = scope.find(pairs[:-1] if is_standard else pairs)
        fqn = full_name(chain)
        if is_standard:
            return f"{fqn}.{kind}.{standard_attribute(chain[-1], pairs[-1][1])}"
        if kind not in RIGHTS_BY_KIND or chain[0].kind == "Enum":
            member = _MEMBERS_WITH_RIGHTS.get(kind)
            step = f"Name {fqn}.{member}." if member else "Name a catalog, an attribute, a command or the like."
            raise RequestError(f"{fqn} has no rights of its own. {step}")
        return fqn

    def field_names(self, fqn: str, written: list[str]) -> list[str]:
        """For a restriction, which is a query: a standard field keeps the language that it is given in."""
        if not written:
            return []
        obj = load_object(self._family.own, fqn).chain[-1]
        names = [name for field in standard_fields(obj) for name in (field.name, field.russian)]
        names += [child.name for child in obj.children if child.kind in FIELD_KINDS]
        common, _ = objects.list_top_objects(self._family.own.connection, self._family.own.tree.id, ["CommonAttribute"])
        known = {name_key(name): name for name in [*names, *(each.name for each in common)]}
        for name in written:
            if name_key(name.strip()) not in known:
                near = did_you_mean(name, known.values())
                raise NotFoundError(f"{fqn} has no field {name}.{near} get_metadata_details lists its attributes.")
        return list(dict.fromkeys(known[name_key(name.strip())] for name in written))

    def uuid_of(self, fqn: str) -> str | None:
        try:
            found = self._find(self._family.own, fqn)
        except RequestError:
            return None
        return found.uuid if found else None

    def is_gone(self, fqn: str) -> bool:
        """Only when that is certain: not where the name or the object's file cannot be read."""
        views = [self._family.own, *filter(None, [self._family.base])]
        try:
            return not any(self._find(view, declared_part(fqn)) for view in views)
        except RequestError:
            return False

    def _find(self, view: View, fqn: str) -> MetadataObject | None:
        (kind, name), *members = parse_fqn(fqn)
        key = view.project_id, name_key(f"{kind}.{name}")
        if key not in self._tops:
            try:
                self._tops[key] = load_object(view, f"{kind}.{name}" if name else kind).chain[0]
            except NotFoundError:
                self._tops[key] = None
        found = self._tops[key]
        for kind, name in members:
            if found is None or found.uuid is None:  # listed, but its own file is missing
                break
            found = next((c for c in found.children if (c.kind, name_key(c.name)) == (kind, name_key(name))), None)
        return found
