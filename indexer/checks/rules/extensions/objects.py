"""What an extension adopts, and what it calls its own things."""

from collections.abc import Iterator

from indexer.checks.analysis.descriptors import described, own_object
from indexer.checks.model import EXTENSION, Found
from indexer.checks.module import Module
from indexer.checks.owner import Owner
from indexer.checks.registry import check
from indexer.checks.rules.extensions.interceptors import MODULE
from indexer.checks.rules.metadata.examples import descriptor
from indexer.checks.sharing import once
from indexer.checks.world import World
from indexer.metadata.objects import MetadataObject
from indexer.names import fold
from indexer.navigation.objects import bare_configuration
from store import checks

_ADOPTED = "<objectBelonging>Adopted</objectBelonging>"


def _catalog(name: str, *lines: str) -> dict[str, str]:
    return {EXTENSION + path: text for path, text in descriptor(f"Catalog.{name}", *lines).items()}


def _method(name: str) -> dict[str, str]:
    return {
        MODULE: f"""
            Функция {name}() Экспорт
                Возврат 100;
            КонецФункции"""
    }


def _variable(name: str) -> dict[str, str]:
    return {f"{EXTENSION}Catalogs/Товары/ObjectModule.bsl": f"Перем {name};"}


@check(
    "extension-adopted-object-missing", "ERRORS", bad=_catalog("Ячейки", _ADOPTED), good=_catalog("Склады", _ADOPTED)
)
def adopted_object_missing(owner: Owner) -> Iterator[Found]:
    """An extension adopts an object, or a member of one, that the base lacks.

    The platform does not apply the extension. Rename the adopted object after the base's, or remove it.
    """
    world, base = owner.world, owner.world.family.base
    own = described(owner) if base and world.view.manifest.kind == "extension" else None
    if base is None or own is None or own.kind == "Configuration":
        return
    files = world.files_of(base, owner.fqn)
    is_lost = own.adopted and not files and not _is_described_above(world, owner.fqn)
    if is_lost and not _is_renamed(world, own) and not _is_added(world, owner.fqn):
        yield owner.about(own, f"The base has no {owner.fqn}. Rename the adopted object, or remove it.")
    elif files and (original := described(Owner(world, files))):
        for member in _lost(own, original):
            message = f"{owner.fqn} of the base has no {member.kind} {member.name}. Rename it here, or remove it."
            yield owner.about(member, message)


def _link(obj: MetadataObject) -> str | None:
    """The uuid of the base's object, by which the platform follows a rename."""
    return str(obj.properties.get("extendedConfigurationObject") or "") or None


def _is_renamed(world: World, own: MetadataObject) -> bool:
    base, link = world.family.base, _link(own)
    return bool(base and link and any(uuid == link for _, uuid in checks.owner_uuids(base.connection, base.tree.id)))


def _is_added(world: World, fqn: str) -> bool:
    """By another extension, which may be applied first."""
    found = (world.files_of(view, fqn) for view in world.other_extensions)
    return any(own_object(Owner(world, files)) for files in found if files)


def _is_described_above(world: World, fqn: str) -> bool:
    """EDT keeps a language, a form or a template in the file of what holds it, so a base may have no files of one."""
    *holder, kind, name = fqn.split(".")
    if not holder or kind == "Subsystem":
        found = world.lookup.find(kind, name) if kind == "Language" else None
        return found is not None and not found.adopted
    top = world.lookup.find(*holder[:2])
    if top is None or top.adopted or len(holder) > 2:  # the holder has the finding, or is too deep to tell
        return True
    return any((each.kind, fold(each.name)) == (kind, fold(name)) and not each.adopted for each in top.children)


def _lost(own: MetadataObject, original: MetadataObject) -> Iterator[MetadataObject]:
    theirs = {(each.kind, fold(each.name)): each for each in original.children}
    by_uuid = {each.uuid: each for each in original.children if each.uuid}
    for member in own.children:
        if member.adopted and member.kind != "StandardAttribute":
            counterpart = theirs.get((member.kind, fold(member.name))) or by_uuid.get(_link(member) or "")
            yield from _lost(member, counterpart) if counterpart else [member]


@check("extension-md-object-name-prefix-check", "MINOR", bad=_catalog("Курьеры"), good=_catalog("Дост_Курьеры"))
def object_prefix(owner: Owner) -> Iterator[Found]:
    """An extension's own object lacks the extension's prefix.

    If the base or another extension gets an object of that name, the platform stops applying this one.
    """
    prefix = _prefix(owner.world)
    own = described(owner) if prefix and owner.fqn.count(".") == 1 and owner.kind != "Language" else None
    if own:
        for each in _added(own):
            if not fold(each.name).startswith(fold(prefix)):
                yield owner.about(each, f"{each.kind} {each.name} lacks the prefix {prefix}. Rename it.")


def _added(obj: MetadataObject) -> Iterator[MetadataObject]:
    """Those whose names stand among the base's. What is inside them is the extension's alone."""
    if obj.adopted:
        for member in obj.children:
            yield from _added(member) if member.uuid else ()
    else:
        yield obj


@check("extension-method-prefix", "MINOR", bad=_method("Наценка"), good=_method("Дост_Наценка"))
def method_prefix(module: Module) -> Iterator[Found]:
    """A method that an extension adds to an adopted module lacks the extension's prefix.

    It shares its names with the base's module, where an update may bring a namesake.
    """
    return _without_prefix(module, ("Procedure", "Function"))


@check("extension-variable-prefix", "MINOR", bad=_variable("Зона"), good=_variable("Дост_ПрежняяЗона"))
def variable_prefix(module: Module) -> Iterator[Found]:
    """A variable that an extension adds to an adopted module lacks the extension's prefix.

    It shares its names with the base's module, where an update may bring a namesake.
    """
    return _without_prefix(module, ("Variable",))


def _without_prefix(module: Module, kinds: tuple[str, ...]) -> Iterator[Found]:
    prefix = _prefix(module.world)
    own = module.owner.object if prefix else None
    for symbol in module.symbols if own and (own.adopted or own.kind == "Configuration") else ():
        if symbol.kind in kinds and fold(prefix) not in fold(symbol.name):
            yield Found(symbol.line, 1, f"{symbol.name} lacks the prefix {prefix}. Rename it.")


@once
def _prefix(world: World) -> str:
    own = bare_configuration(world.view) if world.view.manifest.kind == "extension" else None
    return str(own.properties.get("namePrefix") or "") if own else ""
