"""What XML files name and the configuration lacks: objects, their members, and the methods that handle events."""

from collections.abc import Iterator
from typing import NamedTuple

from indexer import platform
from indexer.checks.analysis.descriptors import described, parts
from indexer.checks.analysis.existence import absence
from indexer.checks.interfaces import Declaration
from indexer.checks.linking import is_readable
from indexer.checks.listing import CheckedFile
from indexer.checks.model import Found
from indexer.checks.module import PieceUse
from indexer.checks.owner import Owner
from indexer.checks.registry import check
from indexer.checks.rules.metadata.examples import descriptor, member
from indexer.checks.sharing import once
from indexer.names import fold
from indexer.query.fields import listed
from indexer.references.notation import MEMBERSHIP, ReferenceKind, read_detail
from indexer.resolution.model import Site
from indexer.resolution.subjects import folder_of

HANDLER_NOT_EXPORTED = "md-handler-not-exported"

_NEEDED: frozenset[ReferenceKind] = frozenset(
    {"type", "property", "handler", "register-records", "subscription", "xdto"}
)
_DROPPABLE: frozenset[ReferenceKind] = MEMBERSHIP - {"listing"} | {"value"}
_BINDING_KINDS = "EventSubscription ScheduledJob HTTPService WebService IntegrationService BusinessProcess"


class Handler(NamedTuple):
    file: CheckedFile
    use: PieceUse
    path: str  # of its module
    declared: list[Declaration]


def _subscription(method: str) -> dict[str, str]:
    return descriptor(
        "EventSubscription.ПроверкаАртикула",
        "<source><types>CatalogObject.Товары</types></source>",
        "<event>BeforeWrite</event>",
        f"<handler>CommonModule.СкладСервер.{method}</handler>",
    )


_GOOD_SUBSCRIPTION = _subscription("ПроверитьАртикулПередЗаписью")


@check(
    "md-reference-not-found",
    "ERRORS",
    bad=descriptor("Catalog.Заявки", member("attributes", "Товар", "CatalogRef.Номенклатура")),
    good=descriptor("Catalog.Заявки", member("attributes", "Товар", "CatalogRef.Товары")),
)
def reference_not_found(owner: Owner) -> Iterator[Found]:
    """A type or a property of an object names something that the configuration lacks.

    The configuration does not load from its files. It is what a deletion or a merge leaves: restore the object, or
    name another.
    """
    return (found for is_needed, found in _dangling(owner) if is_needed)


@check(
    "md-entry-not-found",
    "CRITICAL",
    bad=descriptor("Subsystem.Интеграция", "<content>Catalog.Номенклатура</content>"),
    good=descriptor("Subsystem.Интеграция", "<content>Catalog.Товары</content>"),
)
def entry_not_found(owner: Owner) -> Iterator[Found]:
    """A subsystem, role, command interface, form or template names something that the configuration lacks.

    The IDE reports a broken reference, and whatever the entry was for no longer works. Remove it, or mend the name.
    """
    return (found for is_needed, found in _dangling(owner) if not is_needed)


@check("md-handler-not-found", "ERRORS", only=_BINDING_KINDS, bad=_subscription("Проверить"), good=_GOOD_SUBSCRIPTION)
def handler_not_found(owner: Owner) -> Iterator[Found]:
    """A subscription, a scheduled job, a service or a route map names a method that does not exist.

    The event, the job or the request fails. Mend the name, or write the method.
    """
    for file, use, path, declared in handlers_of(owner):
        if not declared:
            yield owner.at(file, use.line, f"{path} has no method {use.name}. Mend the name, or write it.", use.column)


@check(
    HANDLER_NOT_EXPORTED,
    "ERRORS",
    only="EventSubscription ScheduledJob",
    aliases="MissingEventSubscriptionHandler ScheduledJobHandler",
    bad=_subscription("ТекстЗапросаНехватки"),
    good=_GOOD_SUBSCRIPTION,
)
def handler_not_exported(owner: Owner) -> Iterator[Found]:
    """The method of a subscription or a scheduled job is not exported.

    The platform calls it from outside its module, and does not find it. Add Export to the method.
    """
    for file, use, _, declared in handlers_of(owner):
        if declared and not any(each.exported for each in declared):
            yield owner.at(file, use.line, f"{use.name} is not exported. Add Export to it.", use.column)


@check(
    "md-handler-parameters",
    "MAJOR",
    only="EventSubscription HTTPService WebService",
    bad=_subscription("ПроверитьОстатки"),
    good=_GOOD_SUBSCRIPTION,
)
def handler_parameters(owner: Owner) -> Iterator[Found]:
    """The handler of a subscription or a service has other parameters than the platform passes.

    A subscription passes the source and then the event's own parameters, an HTTP service the request, and a web
    service those of the operation. Make the method's header match.
    """
    for file, use, _, declared in handlers_of(owner):
        counts = _passed(owner, use)
        if declared and counts and not any(_takes(each, count) for each in declared for count in counts):
            message = f"{use.name} has {len(declared[0].parameters)} parameters, and is passed {min(counts)}."
            yield owner.at(file, use.line, message, use.column)


@once
def _dangling(owner: Owner) -> list[tuple[bool, Found]]:
    found = []
    for file, use in owner.uses:
        if use.kind != "text" or "/BaseForm/" in file.path:
            continue
        kind, _, is_possible = read_detail(use.detail or "")
        # A spreadsheet names the platform's pictures and the common ones alike.
        if (
            is_possible
            or kind not in _NEEDED | _DROPPABLE
            or (use.receiver, file.role) == ("CommonPicture", "template")
        ):
            continue
        if missing := absence(owner.world, use.receiver, use.name):
            is_needed = kind in _NEEDED and (file.role == "descriptor" or (file.role, kind) == ("form", "type"))
            found.append((is_needed, owner.at(file, use.line, f"{missing} Mend or remove the reference.", use.column)))
    return found


@once
def handlers_of(owner: Owner) -> list[Handler]:
    """Those whose module can be read. A missing common module is a dangling reference."""
    world, found = owner.world, []
    for file, use in owner.uses:
        if use.kind != "handler" or use.detail == "Expression":
            continue
        common = world.lookup.find(*use.receiver.strip("<>").split(".")) if use.receiver else None
        if (common is None or common.adopted) and (use.receiver or owner.kind in ("EventSubscription", "ScheduledJob")):
            continue
        name = "ObjectModule" if owner.kind == "BusinessProcess" else "Module"
        path = f"{folder_of(f'{common.kind}.{common.name}' if common else owner.fqn)}/{name}.bsl"
        if is_readable(world, path):
            interfaces = (world.interface(Site(view.name, path)) or {} for view in world.family.views)
            found.append(Handler(file, use, path, [each for known in interfaces for each in known.get(use.key, ())]))
    return found


def _takes(declared: Declaration, count: int) -> bool:
    return len(declared.parameters) >= count and all(each.default is not None for each in declared.parameters[count:])


def _passed(owner: Owner, use: PieceUse) -> set[int]:
    """How many arguments the handler may be given. Empty where that is not known."""
    if owner.kind == "HTTPService":
        return {1}
    if owner.kind == "WebService":
        operations = (each for each in parts(owner) if fold(str(each.properties.get("procedureName"))) == use.key)
        return {len(each.children) for each in operations}
    subscription = described(owner)
    sources = {name.partition(".")[0] for name in listed(subscription, "source")} if subscription else set()
    events = [platform.member_of(source, use.detail or "", "event") for source in sources]
    signatures = [each for event in events if event for each in event.signatures]
    if not all(events) or any(parameter.repeats for each in signatures for parameter in each.parameters):
        return set()
    least = [sum(not parameter.optional for parameter in each.parameters) for each in signatures]
    return {1 + count for count in (*least, *(len(each.parameters) for each in signatures))}
