"""The rights that each kind has, in the order of a role's file, and those that each right rests on."""

from indexer.errors import RequestError
from indexer.metadata.bodies.right_names import RUSSIAN_RIGHTS
from indexer.names import did_you_mean, name_key

RESTRICTABLE = ("Read", "Insert", "Update", "Delete")

_WINDOW_MODES = """MainWindowModeNormal MainWindowModeWorkplace MainWindowModeEmbeddedWorkplace
    MainWindowModeFullscreenWorkplace MainWindowModeKiosk AnalyticsSystemClient"""
# What leaving one of these out means differs between versions of the platform.
ALWAYS_STATED = frozenset(_WINDOW_MODES.split())

_STORED = "Read Insert Update Delete"
_SHOWN = """View InteractiveInsert Edit InteractiveDelete InteractiveSetDeletionMark InteractiveClearDeletionMark
    InteractiveDeleteMarked"""
_POSTED = "InteractivePosting InteractivePostingRegular InteractiveUndoPosting InteractiveChangeOfPosted"
_PREDEFINED = """InteractiveDeletePredefinedData InteractiveSetDeletionMarkPredefinedData
    InteractiveClearDeletionMarkPredefinedData InteractiveDeleteMarkedPredefinedData"""
_VERSIONS = """UpdateDataHistorySettings UpdateDataHistoryVersionComment ViewDataHistory EditDataHistoryVersionComment
    SwitchToDataHistoryVersion"""
_HISTORY = f"ReadDataHistory ReadDataHistoryOfMissingData UpdateDataHistory UpdateDataHistoryOfMissingData {_VERSIONS}"
_FIELDS = """Attribute StandardAttribute TabularSection StandardTabularSection Dimension Resource AddressingAttribute
    AccountingFlag ExtDimensionAccountingFlag Field CommonAttribute"""

_ROWS = {
    "Configuration": f"""Administration DataAdministration UpdateDataBaseConfiguration ExclusiveMode ActiveUsers
        EventLog ThinClient WebClient MobileClient ThickClient ExternalConnection Automation AllFunctionsMode
        TechnicalSpecialistMode CollaborationSystemInfoBaseRegistration {_WINDOW_MODES}
        ExclusiveModeTerminationAtSessionStart SaveUserData ConfigurationExtensionsAdministration
        InteractiveOpenExtDataProcessors InteractiveOpenExtReports Output""",
    "Catalog ChartOfCharacteristicTypes ChartOfAccounts ChartOfCalculationTypes": (
        f"{_STORED} {_SHOWN} InputByString {_PREDEFINED} {_HISTORY}"
    ),
    "Document": f"{_STORED} Posting UndoPosting {_SHOWN} {_POSTED} InputByString {_HISTORY}",
    "ExchangePlan": f"{_STORED} {_SHOWN} InputByString {_HISTORY}",
    "BusinessProcess": f"{_STORED} {_SHOWN} InputByString InteractiveActivate Start InteractiveStart {_HISTORY}",
    "Task": f"{_STORED} {_SHOWN} InputByString InteractiveActivate Execute InteractiveExecute {_HISTORY}",
    "Constant": f"Read Update View Edit ReadDataHistory UpdateDataHistory {_VERSIONS}",
    "InformationRegister": f"Read Update View Edit TotalsControl {_HISTORY}",
    "AccumulationRegister AccountingRegister": "Read Update View Edit TotalsControl",
    "CalculationRegister": "Read Update View Edit",
    "Sequence Recalculation": "Read Update",
    "DocumentJournal Cube DimensionTable": "Read View",
    "Report DataProcessor Function": "Use View",
    "Subsystem FilterCriterion CommonForm CommonCommand Command": "View",
    "SessionParameter": "Get Set",
    "Operation Method IntegrationServiceChannel": "Use",
    "ExternalDataSource": """Use Administration StandardAuthenticationChange SessionStandardAuthenticationChange
        SessionOSAuthenticationChange""",
    "Table": f"{_STORED} View InteractiveInsert Edit InteractiveDelete InputByString",
    _FIELDS: "View Edit",
}
RIGHTS_BY_KIND = {kind: tuple(rights.split()) for kinds, rights in _ROWS.items() for kind in kinds.split()}
FIELD_KINDS = frozenset(_FIELDS.split())

# A right needs those of these that its kind has.
_NEEDS = {
    "Insert Update Delete ReadDataHistory": "Read",
    "View": "Read Use",
    "Edit": "View Update",
    "InputByString": "View",
    "Posting UndoPosting Start Execute": "Update",
    "InteractiveInsert": "Insert Edit",
    "InteractiveDelete InteractiveDeleteMarked": "Delete Edit",
    "InteractiveSetDeletionMark InteractiveClearDeletionMark InteractiveChangeOfPosted": "Edit",
    "InteractivePosting": "Posting Edit",
    "InteractivePostingRegular": "InteractivePosting",
    "InteractiveUndoPosting": "UndoPosting Edit",
    "InteractiveStart": "Start",
    "InteractiveExecute": "Execute",
    "InteractiveDeletePredefinedData": "InteractiveDelete",
    "InteractiveSetDeletionMarkPredefinedData": "InteractiveSetDeletionMark",
    "InteractiveClearDeletionMarkPredefinedData": "InteractiveClearDeletionMark",
    "InteractiveDeleteMarkedPredefinedData": "InteractiveDeleteMarked",
    "ReadDataHistoryOfMissingData UpdateDataHistory": "ReadDataHistory",
    "UpdateDataHistoryOfMissingData": "UpdateDataHistory",
    "ViewDataHistory": "View ReadDataHistory",
    "EditDataHistoryVersionComment": "View UpdateDataHistoryVersionComment",
    "SwitchToDataHistoryVersion": "View",
}
_NEEDED = {right: needed.split() for rights, needed in _NEEDS.items() for right in rights.split()}


def right_named(kind: str, written: str) -> str:
    """The English name of a kind's right, given in either language."""
    rights = RIGHTS_BY_KIND[kind]
    names = {name: right for right in rights for name in (right, RUSSIAN_RIGHTS.get(right, right))}
    for name, right in names.items():
        if name_key(name) == name_key(written.strip()).replace("ё", "е"):
            return right
    raise RequestError(
        f"Unknown right '{written}' for a {kind}.{did_you_mean(written, names)} Valid rights: {', '.join(rights)}."
    )


def needed_by(kind: str, right: str) -> set[str]:
    """All that must be allowed for this right to be."""
    direct = [needed for needed in _NEEDED.get(right, ()) if needed in RIGHTS_BY_KIND[kind]]
    return set(direct).union(*(needed_by(kind, needed) for needed in direct))


def resting_on(kind: str, right: str) -> set[str]:
    return {other for other in RIGHTS_BY_KIND[kind] if right in needed_by(kind, other)}
