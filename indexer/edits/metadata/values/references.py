"""Properties that name other objects: what each may name, and that it exists."""

from indexer.edits.metadata.values.plain import as_list, as_text, invalid
from indexer.edits.metadata.values.scope import Scope, standard_attributes
from indexer.errors import NotFoundError
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.kinds import KINDS
from indexer.metadata.model import find_property
from indexer.metadata.objects import MetadataObject, Value
from indexer.names import name_key

_CHARTS = "ChartOfCharacteristicTypes ChartOfAccounts ChartOfCalculationTypes"
_OBJECTS = f"Catalog Document {_CHARTS} BusinessProcess Task"
_REGISTERS = "InformationRegister AccumulationRegister AccountingRegister CalculationRegister"
_FIELDS = "*.Attribute *.Dimension *.Resource *.AddressingAttribute *.StandardAttribute"
_OWN_FIELDS = ".Attribute .StandardAttribute .AddressingAttribute .Field"
_NOT_IN_SUBSYSTEMS = ("Language", "Subsystem", "ExternalDataProcessor", "ExternalReport")
_IN_SUBSYSTEMS = " ".join(kind.name for kind in KINDS if kind.name not in _NOT_IN_SUBSYSTEMS)

# `Catalog` is a top-level object, `*.Form` a member of any object, and `.Form` a member of the object itself.
# A property that is missing here and ends in Form takes `.Form CommonForm`.
_TARGETS_BY_NAMES = {
    "accountingFlag": "*.AccountingFlag",
    "addressing schedule": "InformationRegister",
    "addressingDimension registerDimension scheduleDate scheduleLink registerRecordsMap": "*.Dimension",
    "additionalFullTextSearchDictionaries": "CommonTemplate Constant",
    "baseCalculationTypes chartOfCalculationTypes": "ChartOfCalculationTypes",
    "basedOn": f"{_OBJECTS} ExchangePlan *.Table",
    "characteristicExtValues": "Catalog",
    "chartOfAccounts": "ChartOfAccounts",
    "choiceForm": "*.Form CommonForm",
    "commonSettingsStorage dynamicListsUserSettingsStorage formDataSettingsStorage reportsUserSettingsStorage "
    "reportsVariantsStorage settingsStorage urlExternalDataStorage variantsStorage": "SettingsStorage",
    "conditionalSeparation": "Constant *.Attribute",
    "currentPerformer dataSeparationUse dataSeparationValue": "SessionParameter",
    "dataLockFields inputByString": _OWN_FIELDS,
    "dataVersionField keyFields parentField presentationField": ".Field",
    "defaultInterface": "Interface",
    "defaultLanguage": "Language",
    "defaultReportAppearanceTemplate": "CommonTemplate",
    "defaultRoles standaloneConfigurationRestrictionRoles": "Role",
    "defaultStyle": "Style",
    "documents registeredDocuments": "Document",
    "documentMap leadingRegisterData references FilterCriterion.content": _FIELDS,
    "field": f"{_FIELDS} *.AccountingFlag *.Field CommonAttribute Constant",
    "extDimensionAccountingFlag": "*.ExtDimensionAccountingFlag",
    "extDimensionTypes": "ChartOfCharacteristicTypes",
    "group": "CommandGroup",
    "location": "Constant *.Attribute *.Resource",
    "mainAddressingAttribute": ".AddressingAttribute",
    "mainDataCompositionSchema": ".Template CommonTemplate",
    "numerator": "DocumentNumerator",
    "owners": f"Catalog {_CHARTS} ExchangePlan",
    "picture": "CommonPicture",
    "registerRecords": _REGISTERS,
    "scheduleValue": "*.Resource",
    "task": "Task",
    "xdtoPackages": "XDTOPackage",
    "CommonAttribute.content": f"{_OBJECTS} {_REGISTERS} ExchangePlan Constant DocumentJournal Sequence ScheduledJob",
    "ExchangePlan.content": f"{_OBJECTS} {_REGISTERS} Constant Sequence *.Recalculation",
    "Configuration.content FunctionalOption.content": f"""
        {_IN_SUBSYSTEMS} Subsystem {_FIELDS} *.Subsystem *.TabularSection *.Command *.AccountingFlag
        *.ExtDimensionAccountingFlag *.Recalculation *.Table *.Field *.Cube *.DimensionTable *.Function""",
    "FunctionalOptionsParameter.use": "Catalog *.Dimension",
    "Subsystem.content": f"{_IN_SUBSYSTEMS} *.Subsystem *.Table *.Cube *.DimensionTable *.Recalculation",
}
_TARGETS = {name: targets.split() for names, targets in _TARGETS_BY_NAMES.items() for name in names.split()}
_ROLES = {
    "CommonAttribute.content": "an owner of a common attribute",
    "ExchangePlan.content": "the content of an exchange plan",
    "Subsystem.content": "the content of a subsystem",
}

STANDARD_GROUPS = """
    NavigationPanelImportant NavigationPanelOrdinary NavigationPanelSeeAlso ActionsPanelCreate ActionsPanelReports
    ActionsPanelTools FormNavigationPanelImportant FormNavigationPanelGoTo FormNavigationPanelSeeAlso
    FormCommandBarImportant FormCommandBarCreateBasedOn""".split()  # noqa: SIM905


def targets_of(kind: str, name: str) -> list[str]:
    return _TARGETS.get(f"{kind}.{name}") or _TARGETS.get(name) or [".Form", "CommonForm"]


def as_reference(scope: Scope, name: str, given: Value) -> str:
    """The declared full name of what the property `name` is to point at. A bare name will do where it is clear."""
    targets = targets_of(scope.subject.kind, name)
    written = as_text(name, given).strip()
    pairs = parse_fqn(written) if "." in written else _completed(scope, name, written, targets)
    own = [(part.kind, name_key(part.name)) for part in scope.chain]
    is_own = [(kind, name_key(word)) for kind, word in pairs[:-1]] == own
    kind = pairs[-1][0]
    if not {kind if len(pairs) == 1 else f"*.{kind}", f".{kind}" if is_own else ""} & set(targets):
        role = _ROLES.get(f"{scope.subject.kind}.{name}", f"in {name}")
        raise invalid(name, given, f"That cannot be {role}. Allowed: {_described(scope, targets)}.")
    return scope.declared_name(pairs)


def as_references(scope: Scope, name: str, given: Value) -> Value:
    """What the list holds already is not checked again: it may be an id, or an object that is gone."""
    held = as_list(scope.subject.properties.get(name))
    names = [
        str(each) if each in held or _is_namespace(name, each) else as_reference(scope, name, each)
        for each in as_list(given)
    ]
    return [*dict.fromkeys(names)]


def as_command_group(scope: Scope, name: str, given: Value) -> str:
    written = as_text(name, given).strip()
    if standard := [group for group in STANDARD_GROUPS if name_key(group) == name_key(written)]:
        return standard[0]
    try:
        return as_reference(scope, name, written)
    except NotFoundError as error:
        raise NotFoundError(
            f"{error} A group is CommandGroup.<Name>, or one of the standard command groups: "
            f"{', '.join(STANDARD_GROUPS)}."
        ) from None


def as_picture(scope: Scope, name: str, given: Value) -> str:
    """The platform's own pictures are taken on trust: there is no list of them."""
    library, _, picture = as_text(name, given).strip().partition(".")
    if name_key(library) == "stdpicture" and picture.isidentifier():
        return f"StdPicture.{picture}"
    return as_reference(scope, name, given)


def _is_namespace(name: str, given: Value) -> bool:
    """A web service may use a package of the platform, which has only its namespace."""
    return name == "xdtoPackages" and isinstance(given, str) and ":" in as_text(name, given)


def _completed(scope: Scope, name: str, written: str, targets: list[str]) -> list[tuple[str, str]]:
    own = [(part.kind, part.name) for part in scope.chain]
    for kind in (target[1:] for target in targets if target.startswith(".")):
        if name_key(written) in map(name_key, _member_names(scope.subject, kind)):
            return [*own, (kind, written)]
    if written and targets[0].startswith(".") and scope.subject.kind != "Configuration":
        return [*own, (targets[0][1:], written)]
    tops = [target for target in targets if "." not in target]
    if not written or len(tops) != 1:
        raise invalid(name, written, f"Expected the full name of one of: {_described(scope, targets)}.")
    return [(tops[0], written)]


def _member_names(obj: MetadataObject, kind: str) -> list[str]:
    if kind == "StandardAttribute" and find_property(obj.kind, "standardAttributes"):
        return [name for each in standard_attributes(obj) for name in (each.name, each.russian)]
    return [child.name for child in obj.children if child.kind == kind]


def _described(scope: Scope, targets: list[str]) -> str:
    return ", ".join(
        f"{scope.fqn if target.startswith('.') else ''}{target.replace('*', '<Object>')}.<Name>"
        if len(targets) < 4 or target.startswith(".")
        else target.replace("*.", "<Object>.")
        for target in targets
    )
