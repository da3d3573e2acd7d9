"""An object or a member: its properties, its members and its modules."""

from collections import Counter
from itertools import groupby

from api.markdown import inline
from api.tools.details.document import Document
from api.tools.details.packages import add_package
from api.tools.details.predefined import add_predefined
from api.tools.details.schedules import schedule_text
from api.tools.details.style import MOST_IN_CELL, Style, label, plain, some
from indexer.metadata.bodies.schedule import Schedule
from indexer.metadata.bodies.xdto import XdtoPackage
from indexer.metadata.kinds import find_member_kind
from indexer.metadata.model import effective_properties
from indexer.metadata.objects import MetadataObject, Value
from indexer.navigation.details import Details, is_only_named
from indexer.navigation.details_assignable import owner_kinds

# A kind with no more properties than this shows them all. A larger one shows those that decide how it behaves.
_FEW_PROPERTIES = 10
_KEY_PROPERTIES = """
    type extendedType hierarchical hierarchyType owners codeType codeLength descriptionLength checkUnique autonumbering
    numerator numberType numberLength numberPeriodicity posting realTimePosting registerRecords basedOn
    informationRegisterPeriodicity writeMode registerType chartOfAccounts correspondence chartOfCalculationTypes
    periodicity actionPeriod basePeriod extDimensionTypes maxExtDimensionCount characteristicExtValues
    dependenceOnCalculationTypes baseCalculationTypes actionPeriodUse task addressing mainAddressingAttribute
    distributedInfoBase content autoUse dataSeparation registeredDocuments dataLockControlMode defaultForm
    defaultObjectForm defaultListForm defaultChoiceForm defaultRecordForm mainDataCompositionSchema fillChecking
    indexing fillValue choiceParameters choiceParameterLinks master use toolTip tableType nameInDataSource keyFields
    vendor version namePrefix scriptVariant defaultLanguage compatibilityMode defaultRunMode defaultRoles
    configurationExtensionPurpose"""
# What a table of members tells without `full`: these always, and the next where they are not at their default.
_MEMBER_SETTINGS = ("templateType", "httpMethod", "transferDirection", "messageDirection")
_MEMBER_PROPERTIES = """
    formType template handler procedureName xdtoReturningValueType xdtoValueType receiveMessageProcessing group
    commandParameterType references master indexing fillChecking use addressingDimension nameInDataSource"""
_MODULE_NOTES = {"binary": " (protected: binary, with no source)", "oversized": " (too large to read)"}


def object_document(details: Details, style: Style) -> Document:
    obj = details.object
    document = Document(f"{obj.kind}: {inline(obj.name)}", 2)
    document.heading(3, "Basic Properties")
    basics = {"Name": obj.name, "Full Name": details.fqn, "Synonym": style.text(obj.synonym), "Comment": obj.comment}
    document.table(("Property", "Value"), [row for row in basics.items() if row[1]])
    if details.unread:
        document.paragraph(f"**Content not shown:** {inline(details.unread)}")
    _add_properties(document, details, style)
    add_modules(document, details, 3)
    if obj.kind == "Configuration":
        counts = Counter(child.kind for child in obj.children)
        document.heading(3, "Objects", len(obj.children))
        document.table(("Type", "Count"), counts.items())
        document.paragraph("Use get_metadata_objects to list them.")
    else:
        _add_members(document, details.chain, style, 3)
    if obj.kind == "InformationRegister":
        dimensions = [child for child in obj.children if child.kind == "Dimension"]
        rows = [(each.name, effective_properties(each, obj.kind).get("indexing")) for each in dimensions]
        document.section(3, "Dimension Indexing", ("Dimension", "Indexing"), rows)
    add_predefined(document, obj)
    if isinstance(details.body, XdtoPackage):
        add_package(document, details.fqn, details.body, style)
    return document


def add_modules(document: Document, details: Details, level: int) -> None:
    rows = [(file.source_path, f"{file.module_type}{_MODULE_NOTES.get(file.nature, '')}") for file in details.modules]
    document.section(level, "Modules", ("Module Path", "Module Type"), rows)


def add_all_properties(document: Document, details: Details, style: Style, level: int) -> None:
    obj, values = details.object, _values(details)
    rows = {"uuid": obj.uuid or "", "synonym": plain({**obj.synonym}), "comment": obj.comment}
    rows |= {name: _cell(obj.kind, name, value, style) for name, value in values.items()}
    document.heading(level, "All Properties")
    document.table(("Property", "Value"), [row for row in rows.items() if row[1]])
    if empty := [name for name, text in rows.items() if not text]:
        document.paragraph(f"Empty: {inline(', '.join(empty))}.")


def _effective(obj: MetadataObject, owners: str | None) -> dict[str, Value]:
    return {} if is_only_named(obj) else effective_properties(obj, owners)


def _values(details: Details) -> dict[str, Value]:
    values = _effective(details.object, owner_kinds(details.chain))
    return {name: value for name, value in values.items() if name != "predefined" or isinstance(value, bool)}


def _add_properties(document: Document, details: Details, style: Style) -> None:
    obj, values = details.object, _values(details)
    key_names = values if len(values) <= _FEW_PROPERTIES else _KEY_PROPERTIES.split()
    key = {name: value for name, value in values.items() if name in key_names and name != "extendedConfigurationObject"}
    rows = [(label(name), text) for name, value in key.items() if (text := _cell(obj.kind, name, value, style))]
    if obj.kind == "ScheduledJob":
        rows.append(("Schedule", schedule_text(details.body) if isinstance(details.body, Schedule) else ""))
    if rows:
        document.heading(3, "Properties")
        document.table(("Property", "Value"), rows)
    if style.full:
        add_all_properties(document, details, style, 3)
    for name, value in (values if style.full else key).items():
        if _needs_section(value):
            _add_long_property(document, obj.kind, name, value, style)


def _needs_section(value: Value) -> bool:
    if isinstance(value, dict):
        return len(value) > 1 and all(isinstance(entry, dict) for entry in value.values())
    return isinstance(value, list) and (len(value) > MOST_IN_CELL or any(isinstance(entry, dict) for entry in value))


def _cell(kind: str, name: str, value: Value, style: Style) -> str:
    return f"see {label(name)} below" if _needs_section(value) else style.property(kind, name, value)


def _add_long_property(document: Document, kind: str, name: str, value: Value, style: Style) -> None:
    if isinstance(value, dict):
        named = [(key, style.properties("", entry)) for key, entry in value.items() if isinstance(entry, dict)]
        document.section(3, label(name), ("Name", "Properties"), named)
    elif isinstance(value, list) and (records := [entry for entry in value if isinstance(entry, dict)]) == value:
        keys = list(dict.fromkeys(key for record in records for key in record))
        headers = [inline(label(key)) for key in keys]
        if name == "content":
            headers[0] = f"{kind}ContentItem"
        document.section(3, label(name), headers, [[plain(record.get(key)) for key in keys] for record in records])
    elif isinstance(value, list):
        document.heading(3, label(name), len(value))
        document.lines(f"- {inline(plain(entry))}" for entry in value)


def _add_members(document: Document, chain: list[MetadataObject], style: Style, level: int) -> None:
    for kind, group in groupby(chain[-1].children, lambda child: child.kind):
        members, known = list(group), find_member_kind(kind)
        name = label(known.plural if known else kind)
        columns = _member_columns(members, owner_kinds([*chain, members[0]]), style)
        heading = name if level == 3 else f"{chain[-1].name}: {name}"
        document.section(level, heading, list(columns), list(zip(*columns.values(), strict=True)))
        # A nested subsystem is an object in its own right, and there may be hundreds below it.
        for member in members if kind != "Subsystem" else ():
            _add_members(document, [*chain, member], style, level + 1)


def _member_columns(members: list[MetadataObject], owners: str | None, style: Style) -> dict[str, list[str]]:
    columns = {
        "Name": [member.name for member in members],
        "Synonym": [style.text(member.synonym) for member in members],
        "Type": [some(types) if isinstance(types := each.properties.get("type"), list) else "" for each in members],
        "Properties": [style.properties(member.kind, _member_values(member, owners, style)) for member in members],
        "Comment": [member.comment if style.full else "" for member in members],
        "Origin": [style.origin(member) if style.project_kind == "extension" else "" for member in members],
    }
    return {name: cells for name, cells in columns.items() if name == "Name" or any(cells)}


def _member_values(member: MetadataObject, owners: str | None, style: Style) -> dict[str, Value]:
    stated = (
        member.properties.keys() - {"type"} if style.full else member.properties.keys() & _MEMBER_PROPERTIES.split()
    )
    values = _effective(member, owners)
    return {name: value for name, value in values.items() if name in stated or name in _MEMBER_SETTINGS}
