"""The rest of the family, as a check may see it.

affected.py decides what a change makes stale by the names that the index records. So a check may rest only on:

- the files of its own object, in any project of the family;
- the descriptors of objects and members that its files name, and of the types that their dotted paths lead through;
- the Declaration of a method that it names: bare, or on a receiver that holds the name of the method's object.
"""

from functools import cached_property

from indexer.checks.interfaces import Declaration, Interface, interface_of
from indexer.checks.listing import CheckedFile, listing_of
from indexer.checks.rows import Rows
from indexer.family import Family
from indexer.metadata.layout import place_of
from indexer.metadata.objects import MetadataObject
from indexer.names import fold
from indexer.navigation.objects import Located, bare_configuration, load_object, locate_member
from indexer.references.lookup import FamilyLookup, lookup_of
from indexer.resolution.model import Method, Site
from indexer.resolution.resolver import Resolver
from indexer.view import View


class World:
    def __init__(self, family: Family) -> None:
        self.family = family
        self.view = family.own
        self._listings = {view.name: listing_of(view) for view in family.views}
        self._views = {view.name: view for view in family.views}
        self._interfaces: dict[Site, Interface | None] = {}
        self._tops: dict[str, Located] = {}
        self.rows = Rows(self.view.connection)

    @property
    def is_whole(self) -> bool:
        """False for an extension or external objects without their configuration, where a name may be the base's."""
        return self.family.base is not None

    @property
    def other_extensions(self) -> list[View]:
        return [view for view in self.family.extensions if view is not self.view]

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.family)

    @cached_property
    def lookup(self) -> FamilyLookup:
        """Objects with what the extensions add to them, and the query tables."""
        return lookup_of(self.family)

    @cached_property
    def configuration(self) -> MetadataObject | None:
        """The base's properties, without its lists of objects."""
        return bare_configuration(self.family.base) if self.family.base else None

    def locate(self, fqn: str) -> Located:
        """An object of the own project, or a part of one. An object is loaded once for all its forms and modules."""
        name = ".".join(fqn.split(".")[:2])
        if name not in self._tops:
            self._tops[name] = load_object(self.view, name)
        return locate_member(self._tops[name].chain[0], self._tops[name].files, fqn)

    def files_of(self, view: View, owner: str) -> tuple[CheckedFile, ...]:
        return self._listings[view.name].get(fold(owner), ())

    def module_file(self, site: Site) -> CheckedFile | None:
        place = place_of("edt", f"src/{site.path}")
        files = self.files_of(self._views[site.project], place.owner) if place else ()
        fitting = (file for file in files if fold(file.source_path) == fold(site.path))
        return min(fitting, key=lambda file: file.nature != "module", default=None)

    def interface(self, site: Site) -> Interface | None:
        """Empty where there is no such file, and None where the module is protected or too large to read."""
        if site not in self._interfaces:
            file, view = self.module_file(site), self._views[site.project]
            if file and file.nature == "module":
                self._interfaces[site] = interface_of(view, file.content_id, self.rows)
            else:
                self._interfaces[site] = None if file else {}
        return self._interfaces[site]

    def declarations(self, method: Method) -> tuple[Declaration, ...]:
        return (self.interface(method.site) or {}).get(fold(method.name), ())
