"""Rights that an everyday role should not give."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from indexer.checks.model import Found, Severity
from indexer.checks.owner import Owner
from indexer.checks.registry import check
from indexer.checks.rules.metadata.examples import element
from indexer.checks.sharing import once
from indexer.metadata.bodies.right_names import RUSSIAN_RIGHTS
from indexer.metadata.bodies.rights import RoleRights, read_rights
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.writing.rights_table import RIGHTS_BY_KIND
from indexer.names import fold
from indexer.navigation.objects import bare_configuration
from indexer.query.fields import listed

_OF_ADMINISTRATORS = re.compile("полныеправа|полныйдоступ|администр|fullaccess|fullrights|admin")
_EXTERNAL = "внешнихотчетов внешнихобработок externalreports externaldataprocessors extreports extdataprocessors"


class Danger(NamedTuple):
    id: str
    severity: Severity
    rights: tuple[str, ...]
    own_roles: tuple[str, ...]  # parts of the folded name of a role that exists to give this right
    power: str


def _danger(name: str, severity: Severity, rights: str, power: str, own_roles: str = "") -> Danger:
    names = [fold(each) for right in rights.split() for each in (right, RUSSIAN_RIGHTS[right])]
    return Danger(f"right-{name}-check", severity, tuple(rights.split()), (*names, *own_roles.split()), power)


DANGERS = (
    _danger("administration", "CRITICAL", "Administration", "manage users, and so give themselves any role"),
    _danger("data-administration", "CRITICAL", "DataAdministration", "run service operations on all the data"),
    _danger(
        "configuration-extensions-administration",
        "CRITICAL",
        "ConfigurationExtensionsAdministration",
        "install extensions, and so run any code on the server",
    ),
    _danger("update-database-configuration", "CRITICAL", "UpdateDataBaseConfiguration", "restructure the database"),
    _danger(
        "interactive-open-external-data-processors",
        "CRITICAL",
        "InteractiveOpenExtDataProcessors",
        "run any code from a file",
        _EXTERNAL,
    ),
    _danger(
        "interactive-open-external-reports",
        "CRITICAL",
        "InteractiveOpenExtReports",
        "run any code from a file",
        _EXTERNAL,
    ),
    _danger(
        "all-functions-mode",
        "MAJOR",
        "AllFunctionsMode TechnicalSpecialistMode",
        "open any object, past the command interface",
    ),
    _danger("exclusive-mode", "MAJOR", "ExclusiveMode", "shut all other users out"),
    _danger("active-users", "MINOR", "ActiveUsers", "see the sessions of all users", "активныхпользователей"),
    _danger("view-event-log", "MINOR", "EventLog", "read what all users did", "журналарегистрации"),
    _danger("interactive-delete", "MAJOR", "InteractiveDelete", "delete objects with no check of references to them"),
    _danger(
        "interactive-delete-predefined-data",
        "MAJOR",
        "InteractiveDeletePredefinedData",
        "delete predefined items, which code relies on",
    ),
    _danger(
        "interactive-delete-marked-predefined-data",
        "MAJOR",
        "InteractiveDeleteMarkedPredefinedData",
        "delete marked predefined items, which code relies on",
    ),
    _danger(
        "interactive-set-deletion-mark-predefined-data",
        "MINOR",
        "InteractiveSetDeletionMarkPredefinedData",
        "mark predefined items for deletion",
    ),
    _danger(
        "interactive-clear-deletion-mark-predefined-data",
        "MINOR",
        "InteractiveClearDeletionMarkPredefinedData",
        "bring back predefined items that an update has retired",
    ),
)
_WORTH_READING = re.compile(
    "|".join([*(f">{right}<" for danger in DANGERS for right in danger.rights), "<setForNewObjects>true"])
)


def _role(*lines: str) -> dict[str, str]:
    return {"Roles/Кладовщик/Rights.rights": element('Rights xmlns="http://v8.1c.ru/8.2/roles"', *lines)}


def _giving(fqn: str, *rights: str) -> dict[str, str]:
    given = (f"<right><name>{right}</name><value>true</value></right>" for right in rights)
    return _role(element("object", f"<name>{fqn}</name>", *given))


@once
def _everyday_rights(owner: Owner) -> RoleRights | None:
    """None for a role of administrators, and for one that has nothing to report."""
    file = owner.file("rights")
    if file is None or _OF_ADMINISTRATORS.search(fold(owner.fqn)) or not _WORTH_READING.search(owner.text(file)):
        return None
    # An infobase without users runs under the default roles, so they are the administrator's.
    root = bare_configuration(owner.world.view)
    is_default = root is not None and fold(owner.fqn) in map(fold, listed(root, "defaultRoles"))
    return None if is_default else owner.body("rights", read_rights)


@check(
    "role-set-for-new-objects",
    "MAJOR",
    aliases="SetPermissionsForNewObjects",
    only="Role",
    bad=_role("<setForNewObjects>true</setForNewObjects>"),
    good=_role("<setForNewObjects>false</setForNewObjects>"),
)
def rights_for_new_objects(owner: Owner) -> Iterator[Found]:
    """An everyday role gets all rights to new objects.

    Whatever is added to the configuration becomes open to its users without anyone deciding so. Only a full-access
    role should have this flag.
    """
    rights, file = _everyday_rights(owner), owner.file("rights")
    if rights and file and rights.set_for_new_objects:
        line = owner.text(file).partition("<setForNewObjects>")[0].count("\n") + 1
        yield owner.at(file, line, f"{owner.fqn} gets all rights to each new object. Clear setForNewObjects.")


def _matters(owner: Owner, fqn: str, right: str) -> bool:
    kind, _, name = fqn.partition(".")
    if right.endswith("PredefinedData"):
        found = owner.world.lookup.find(kind, name)
        return bool(found and found.properties.get("predefined"))
    return kind != "ExternalDataSource"  # its Administration is over the connection alone


def _publish(danger: Danger) -> None:
    def gives_right(owner: Owner) -> Iterator[Found]:
        rights, file = _everyday_rights(owner), owner.file("rights")
        if rights is None or file is None or any(part in fold(owner.fqn) for part in danger.own_roles):
            return
        for entry in rights.objects:
            for right in entry.rights:
                if right.name in danger.rights and right.allowed and _matters(owner, entry.fqn, right.name):
                    message = f"{owner.fqn} gives {right.name} on {entry.fqn}. Leave that right to administrators."
                    yield owner.at(file, right.line, message)

    gives_right.__doc__ = (
        f"An everyday role gives the right {' or '.join(danger.rights)}.\n\n"
        f"Its users can {danger.power}. Take the right away, or keep it in a role of its own that is named after it. "
        "The configuration's default roles, and those named as full access or for administrators, are not reported."
    )
    is_general = danger.rights[0] in RIGHTS_BY_KIND[CONFIGURATION.name]
    usual = ("Configuration.Склад", "ThinClient") if is_general else ("Catalog.Склады", "Read")
    bad, good = _giving(*usual, danger.rights[0]), _giving(*usual)
    check(danger.id, danger.severity, only="Role", bad=bad, good=good)(gives_right)


for _each in DANGERS:
    _publish(_each)
