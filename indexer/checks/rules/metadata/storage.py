"""The fields of what the database stores, and registers."""

from collections.abc import Iterator

from indexer.checks.analysis.descriptors import own_object, own_parts
from indexer.checks.model import Found
from indexer.checks.owner import Owner, Whole
from indexer.checks.registry import check
from indexer.checks.rules.metadata.examples import descriptor, member
from indexer.checks.rules.metadata.inventory import inventory_of, owner_named
from indexer.metadata.objects import MetadataObject
from indexer.names import fold
from indexer.navigation.objects import as_object
from indexer.query.fields import listed
from indexer.query.standard_fields import holds
from store import objects

_REGISTERS = "InformationRegister AccumulationRegister AccountingRegister CalculationRegister"
_STORED = f"""{_REGISTERS} Catalog Document ExchangePlan BusinessProcess Task
    ChartOfCharacteristicTypes ChartOfAccounts ChartOfCalculationTypes"""
_FIELDS = ("Attribute", "Dimension", "Resource", "AddressingAttribute")
_TYPED_OBJECTS = ("Constant", "CommonAttribute", "SessionParameter")
_PRIMITIVES = ("String", "Number", "Date", "Boolean", "UUID", "ValueStorage")
_WANTED_FIELDS = {
    "InformationRegister": "a dimension, a resource or an attribute",
    "AccumulationRegister": "a resource",
}
_ADD_RECORDER = "Add it to a document's registerRecords, as modify_metadata can."
_PRICE = member("resources", "Цена", "Number")


def _typed(*types: str) -> dict[str, str]:
    return descriptor("Catalog.Склады", member("attributes", "Арендатор", *types))


def _fields(owner: Owner) -> list[MetadataObject]:
    return [each for each in own_parts(owner) if each.kind in _FIELDS]


@check(
    "md-attribute-without-type",
    "CRITICAL",
    only=" ".join((_STORED, *_TYPED_OBJECTS)),
    bad=_typed(),
    good=_typed("CatalogRef.Контрагенты"),
)
def attribute_without_type(owner: Owner) -> Iterator[Found]:
    """A stored field has no type.

    Only the attributes of reports and data processors may hold any value. A field of the database, a constant and a
    session parameter each need a type.
    """
    for each in own_parts(owner):
        is_typed_by_register = bool(each.properties.get("registerDimension"))  # in a recalculation
        if each.kind in (*_FIELDS, *_TYPED_OBJECTS) and not listed(each, "type") and not is_typed_by_register:
            yield owner.about(each, f"{each.kind} {each.name} has no type. Give it one.")


@check(
    "db-object-anyref-type",
    "MINOR",
    aliases="db-object-any-ref-type",
    only=_STORED,
    bad=_typed("AnyRef"),
    good=_typed("CatalogRef.Контрагенты"),
)
def any_reference(owner: Owner) -> Iterator[Found]:
    """A stored field takes any reference, or any of a whole kind such as DocumentRef.

    A query that reads through such a field joins every table that it may point at, and each new object of the
    configuration restructures it. List the types that it really takes, or use a defined type.
    """
    for each in _fields(owner):
        if sets := [name for name in listed(each, "type") if name.endswith("Ref") and "." not in name]:
            yield owner.about(each, f"{each.kind} {each.name} takes {', '.join(sets)}. List the types that it needs.")


@check(
    "db-object-ref-non-ref-type",
    "MINOR",
    aliases="db-object-ref-non-ref-types",
    only=_STORED,
    bad=_typed("String", "CatalogRef.Контрагенты"),
    good=_typed("CatalogRef.Контрагенты"),
)
def mixed_type(owner: Owner) -> Iterator[Found]:
    """A stored field mixes references with primitive types.

    The database keeps it in several columns, which makes joins, filters and sorting on it slow. If it is used in those,
    keep the references alone, and put the primitive value in another field or in a catalog.
    """
    for each in _fields(owner):
        heads = [name.partition("(")[0].partition(".")[0] for name in listed(each, "type")]
        if (plain := [head for head in heads if head in _PRIMITIVES]) and any(head.endswith("Ref") for head in heads):
            message = f"{each.kind} {each.name} mixes references with {', '.join(plain)}. Keep them in separate fields."
            yield owner.about(each, message)


@check(
    "register-without-fields",
    "ERRORS",
    only=" ".join(_WANTED_FIELDS),
    bad=descriptor("InformationRegister.ЦеныТоваров"),
    good=descriptor("InformationRegister.ЦеныТоваров", _PRICE),
)
def register_without_fields(owner: Owner) -> Iterator[Found]:
    """An information or accumulation register has no dimensions, resources or attributes.

    The platform refuses to update the database until it has one of them.
    """
    register = own_object(owner)
    if register and not any(child.kind in _FIELDS for child in register.children):
        message = f"{owner.fqn} has no fields. Add {_WANTED_FIELDS[owner.kind]}, as create_metadata can."
        yield owner.about(register, message)


@check(
    "register-without-recorder",
    "ERRORS",
    bad=descriptor("InformationRegister.ЦеныТоваров", "<writeMode>RecorderSubordinate</writeMode>", _PRICE),
    good=descriptor("InformationRegister.ЦеныТоваров", "<writeMode>RecorderSubordinate</writeMode>", _PRICE)
    | descriptor("Document.СписаниеТоваров", "<registerRecords>InformationRegister.ЦеныТоваров</registerRecords>"),
)
def register_without_recorder(whole: Whole) -> Iterator[Found]:
    """No document writes to a register that needs a recorder.

    The platform refuses to update the database. Add the register to a document's registerRecords, or make an
    information register independent.
    """
    connection, tree_id, inventory = whole.view.connection, whole.view.tree.id, inventory_of(whole.world)
    documents = {fold(fqn): as_object(row) for fqn, row in objects.described_objects(connection, tree_id, "Document")}
    if any(key.startswith("document.") and key.count(".") == 1 and key not in documents for key in inventory.entries):
        return  # the recorder may be the one that cannot be read
    written = {fold(name) for document in documents.values() for name in listed(document, "registerRecords")}
    for kind in _REGISTERS.split():
        for fqn, row in objects.described_objects(connection, tree_id, kind):
            register = as_object(row)
            needs_one = row.kind == kind and not row.adopted and holds(register, "recorded")
            if (
                needs_one
                and written.isdisjoint(map(fold, (fqn, f"{kind}.{row.name}")))
                and inventory.is_loaded(fold(fqn))
            ):
                message = f"No document is a recorder of {fqn}. {_ADD_RECORDER}"
                yield owner_named(whole.world, fqn).about(register, message)
