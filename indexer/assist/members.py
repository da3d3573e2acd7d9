"""All the members of a value: its module's, its metadata's and the platform's."""

from collections.abc import Iterator
from contextlib import suppress

from indexer import platform
from indexer.assist import places
from indexer.assist.caret import Caret
from indexer.assist.items import Item, platform_item, spelled_types, symbol_item, type_names
from indexer.bsl.facts import Parameter, Symbol
from indexer.errors import RequestError
from indexer.memo import Memo
from indexer.metadata.bodies.form_model import Form
from indexer.metadata.kinds import KINDS
from indexer.metadata.objects import MetadataObject
from indexer.names import fold
from indexer.navigation.details import describe
from indexer.query.fields import listed
from indexer.query.schema import predefined_names
from indexer.resolution.members import platform_result
from indexer.resolution.model import NOT_KNOWN, Site, Type
from indexer.resolution.subjects import FORM, module_of, split_type
from indexer.view import View
from store import modules

# The kind of object that each of these values has as its properties.
LIBRARIES = {f"{kind.plural}Manager": kind.name for kind in KINDS if kind.global_manager} | {
    "SessionParameters": "SessionParameter",
    "ConstantsSet": "Constant",
    "PictureLib": "CommonPicture",
    "StyleColors": "StyleItem",
    "StyleFonts": "StyleItem",
}


class _Symbols(Memo[int, list[Symbol]]):
    most_weight = 10_000


def members_of(caret: Caret, value: Type) -> Iterator[Item]:
    """Those that the code at the caret may use. An earlier one hides a later namesake."""
    if module_key := module_of(value):
        for symbol, site in stored_symbols(caret, module_key):
            if symbol.exported:
                yield symbol_item(symbol, site, caret.russian)
    yield from context_of(caret, value)


def context_of(caret: Caret, value: Type) -> Iterator[Item]:
    """The members that no module declares."""
    yield from _from_metadata(caret, value)
    for member in platform.members(value.name):
        if member.kind not in ("constructor", "event") and places.is_available(member.availability, caret.places):
            item = platform_item(member, caret.russian)
            types = platform_result(value, fold(member.name), member.kind == "method")
            yield item._replace(types=spelled_types(types, caret.russian))


def stored_symbols(caret: Caret, module_key: str) -> Iterator[tuple[Symbol, Site]]:
    """A module's symbols in the caret's project, and then in the base and the extensions."""
    family = caret.family
    others = [view for view in family.views if view is not family.own and view.manifest.kind != "external"]
    for view in (family.own, *others):
        if module := modules.find_module(view.connection, view.tree.id, module_key):
            site = Site(view.name, module.source_path)
            yield from ((symbol, site) for symbol in _symbols_of(view, module.content_id))


def _symbols_of(view: View, content_id: int) -> list[Symbol]:
    memo = view.caches.get(_Symbols)
    if (found := memo.get(content_id)) is None:
        found = []
        for row in modules.module_symbols(view.connection, content_id):
            parameters = tuple(Parameter(*each) for each in row.parameters)
            fields = row._replace(directives=tuple(row.directives), parameters=parameters)  # type: ignore[arg-type]
            found.append(Symbol._make(fields))
        memo.keep(content_id, found, len(found) + 1)
    return found


def metadata_object(caret: Caret, full_name: str) -> MetadataObject | None:
    """An object or a member of one, with what the extensions add."""
    words = full_name.split(".")
    found = caret.lookup.find(words[0], words[1]) if len(words) > 1 else None
    for kind, name in zip(words[2::2], words[3::2], strict=False):
        children = found.children if found else ()
        found = next((child for child in children if (child.kind, fold(child.name)) == (kind, fold(name))), None)
    return found


def metadata_item(caret: Caret, obj: MetadataObject, full_name: str) -> Item:
    synonym = obj.synonym.get("ru" if caret.russian else "en") or next(iter(obj.synonym.values()), "")
    types = type_names(listed(obj, "type"), caret.russian)
    return Item(obj.name, obj.kind, None, types, "\n".join(filter(None, (synonym, obj.comment))), full_name=full_name)


def forms_of(caret: Caret, full_name: str) -> Iterator[Form]:
    """A form, and the extensions' versions of it."""
    kind, _, rest = full_name.partition(".")
    for tree in caret.resolver.trees.values():
        if any(part.kind == kind for part in tree.parts(fold(rest.partition(".")[0])).get("", ())):
            with suppress(RequestError):
                if isinstance(body := describe(tree.view, full_name).body, Form):
                    yield body


def _from_metadata(caret: Caret, value: Type) -> Iterator[Item]:
    name, subject = value.name, value.subject
    if kind := LIBRARIES.get(value.of.name if value.of and name != "Array" else name):
        yield from _top_objects(caret, kind)
    elif name == "MetadataObjectCollection" and subject:
        holder, _, kind = subject.rpartition(".")
        if not holder:
            yield from _top_objects(caret, kind)
        elif obj := metadata_object(caret, holder):
            yield from (metadata_item(caret, c, f"{subject}.{c.name}") for c in obj.children if c.kind == kind)
    elif name in (FORM, "FormAllItems") and subject:
        for form in forms_of(caret, subject):
            yield from form_parts(caret, form, "Attributes" if name == FORM else "Items")
    elif obj := metadata_object(caret, subject):
        yield from _of_object(caret, value, obj)


def form_parts(caret: Caret, form: Form, collection: str) -> list[Item]:
    """One of a form's collections: Attributes, Items, Commands or Parameters."""
    if collection == "Items":
        return [Item(item.name, item.kind, documentation=item.data_path) for item in form.walk()]
    if collection == "Commands":
        return [Item(command.name, "FormCommand") for command in form.commands]
    if collection == "Parameters":
        return [
            Item(each.name, "FormParameter", None, type_names(each.types, caret.russian)) for each in form.parameters
        ]
    return [Item(each.name, "FormAttribute", None, type_names(each.types, caret.russian)) for each in form.attributes]


def _top_objects(caret: Caret, kind: str) -> list[Item]:
    return [Item(name, kind, full_name=f"{kind}.{name}") for name in caret.lookup.names(kind)]


def _of_object(caret: Caret, value: Type, obj: MetadataObject) -> Iterator[Item]:
    """The resolver decides which of the object's members a value of this type has."""
    for tree in caret.resolver.trees.values():
        tree.load_parts(fold(child.name) for child in obj.children)
    for child in obj.children:
        declared = caret.resolver.members.declared(value, fold(child.name), lambda form, path: NOT_KNOWN)
        if declared and declared.full_name.split(".")[-2] == child.kind:
            yield metadata_item(caret, child, declared.full_name)
    if split_type(value.name)[1] == "Manager":
        types = type_names([f"{obj.kind}Ref.{obj.name}"], caret.russian)
        for name in predefined_names(obj.properties.get("predefined")):
            yield Item(name, "Predefined", None, types, full_name=f"{value.subject}.Predefined.{name}")
    if value.name == "FormDataStructure" and (table := caret.lookup.schema.table((obj.kind, obj.name))):
        for field in table.fields.values():
            if ".StandardAttribute." in field.member and field.name not in ("Presentation", "PointInTime"):
                names = (field.russian, field.name) if caret.russian else (field.name, field.russian)
                types = type_names(field.types, caret.russian)
                yield Item(names[0], "StandardAttribute", None, types, other_name=names[1], full_name=field.member)
