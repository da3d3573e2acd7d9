"""What each kind holds: members, generated types and standard attributes. Keys are as in model_kinds.py."""

_OWN = "Form Template Command"
_DATA = f"Attribute TabularSection {_OWN}"

# In Designer's order.
MEMBERS = {
    "Subsystem": "Subsystem",
    "FilterCriterion": "Form Command",
    "Catalog ExchangePlan ChartOfCharacteristicTypes ChartOfCalculationTypes BusinessProcess": _DATA,
    "Report DataProcessor": _DATA,
    "ExternalReport ExternalDataProcessor": "Attribute TabularSection Form Template",
    "WebService": "Operation",
    "Operation": "Parameter",
    "HTTPService": "URLTemplate",
    "URLTemplate": "Method",
    "SettingsStorage": "Form Template",
    "Document": "Attribute Form TabularSection Template Command",
    "Sequence Recalculation": "Dimension",
    "DocumentJournal": f"Column {_OWN}",
    "Enum": f"EnumValue {_OWN}",
    "InformationRegister AccumulationRegister": f"Resource Attribute Dimension {_OWN}",
    "ChartOfAccounts": f"Attribute TabularSection AccountingFlag ExtDimensionAccountingFlag {_OWN}",
    "AccountingRegister": f"Dimension Resource Attribute {_OWN}",
    "CalculationRegister": f"Resource Attribute Dimension Recalculation {_OWN}",
    "Task": "Attribute TabularSection Form Template AddressingAttribute Command",
    "ExternalDataSource": "Table Cube Function",
    "Table DimensionTable": "Field Form Command Template",
    "Cube": "DimensionTable Dimension Resource Form Command Template",
    "IntegrationService": "IntegrationServiceChannel",
    "TabularSection": "Attribute",
}

_REFERENCE = "Object Ref Selection List Manager"
_REGISTER = "Record Manager Selection List RecordSet RecordKey"
_EDT_REGISTER = "Selection List Manager RecordSet RecordKey Record"
_CALCULATION = " ".join(
    f"{role}CalculationTypes{row}" for role in ("Displacing", "Base", "Leading") for row in ("", "Row")
)

# The categories in Designer's order, and after a bar in EDT's where that differs.
GENERATED_TYPES = {
    "Catalog Document ExchangePlan Task": _REFERENCE,
    "BusinessProcess": f"{_REFERENCE} RoutePointRef",
    "ChartOfCharacteristicTypes": f"Object Ref Selection List Characteristic Manager | {_REFERENCE} Characteristic",
    "ChartOfAccounts": f"{_REFERENCE} ExtDimensionTypes ExtDimensionTypesRow",
    "ChartOfCalculationTypes": f"{_REFERENCE} {_CALCULATION}",
    "InformationRegister": f"{_REGISTER} RecordManager | {_EDT_REGISTER} RecordManager",
    "AccumulationRegister": f"{_REGISTER} | {_EDT_REGISTER}",
    "CalculationRegister": f"{_REGISTER} Recalcs | {_EDT_REGISTER} Recalcs",
    "AccountingRegister": f"""
        Record ExtDimensions RecordSet RecordKey Selection List Manager | {_EDT_REGISTER} ExtDimensions""",
    "Sequence Recalculation": "Record Manager RecordSet",
    "Constant": "Manager ValueManager ValueKey",
    "DocumentJournal": "Selection List Manager",
    "Enum": "Ref Manager List | Ref List Manager",
    "FilterCriterion": "Manager List | List Manager",
    "Report DataProcessor": "Object Manager",
    "ExternalReport ExternalDataProcessor": "Object",
    "DefinedType": "DefinedType",
    "SettingsStorage WSReference IntegrationService IntegrationServiceChannel": "Manager",
    "TabularSection": "TabularSection TabularSectionRow",
    "ExternalDataSource": "Manager TablesManager CubesManager",
    "Table": """
        Manager Object Ref List Record RecordSet RecordKey RecordManager |
        Ref List Object Manager RecordManager RecordSet Record RecordKey""",
    "Cube": """
        Manager List RecordSet Record RecordKey RecordManager DimensionTables |
        Manager List RecordManager RecordSet Record RecordKey DimensionTables""",
    "DimensionTable": "Manager Object Ref List | Ref List Object Manager",
}
# EDT's tag for a category, where that is not the category with Type after it.
EDT_TYPE_TAGS = {
    "Characteristic": "containerType",
    "DefinedType": "containerType",
    "DimensionTables": "dimensionTablesManagerType",
    "ExtDimensionTypes": "extDimensionTypes",
    "ExtDimensionTypesRow": "extDimensionTypesRow",
    "RoutePointRef": "routePointRef",
    "TabularSection": "objectType",
    "TabularSectionRow": "rowType",
}
# The first word of a generated type's name, where that is not a stem with the category after it.
TYPE_WORDS = {
    "Recalcs": "RecalculationsManager",
    "DimensionTables": "ExternalDataSourceCubeDimensionsTablesManager",
    **{category: category for category in ("Characteristic", "DefinedType", *_CALCULATION.split())},
}
# The stem, where that is not the kind. A tabular section takes its owner's.
TYPE_STEMS = {
    "Table": "ExternalDataSourceTable",
    "Cube": "ExternalDataSourceCube",
    "DimensionTable": "ExternalDataSourceCubeDimensionTable",
}

# The platform's ids of the parts that a root object is made of.
CONTAINED_CLASSES = {
    "Configuration": """
        9cd510cd-abfc-11d4-9434-004095e12fc7 9fcd25a0-4822-11d4-9414-008048da11f9 e3687481-0a87-462c-a166-9f34594f9bba
        9de14907-ec23-4a07-96f0-85521cb6b53b 51f2d5d8-ea4d-4064-8892-82951750031e e68182ea-4237-4383-967f-90c1e3370bc7
        fb282519-d103-4dd3-bc12-cb271d631dfc""",
    "ExternalDataProcessor": "c3831ec8-d8d5-4f93-8a22-f9bfae07327f",
    "ExternalReport": "e41aff26-25cf-4bb6-b6c1-3f478a75f374",
}

# In the order of both formats. Untouched, one with ! must be filled, and one with + is filled from filling data.
STANDARD_ATTRIBUTES = {
    "Catalog": "PredefinedDataName Predefined Ref DeletionMark IsFolder Owner!+ Parent+ Description! Code",
    "Document": "Posted Ref DeletionMark Date! Number",
    "DocumentJournal": "Type Ref Date Posted DeletionMark Number",
    "Enum": "Order Ref",
    "ExchangePlan": "ExchangeDate ThisNode ReceivedNo SentNo Ref DeletionMark Description! Code!",
    "ChartOfCharacteristicTypes": """
        PredefinedDataName ValueType Description! Code IsFolder Parent+ Predefined DeletionMark Ref""",
    "ChartOfAccounts": """
        PredefinedDataName Order OffBalance Type Description! Code! Parent+ Predefined DeletionMark Ref""",
    "ChartOfCalculationTypes": "PredefinedDataName Predefined Ref DeletionMark ActionPeriodIsBasic Description! Code",
    "InformationRegister": "Active LineNumber Recorder Period!",
    "AccumulationRegister": "RecordType Active LineNumber Recorder Period!",
    "AccountingRegister": "Account RecordType Active LineNumber Recorder Period!",
    "CalculationRegister": """
        RegistrationPeriod! ReversingEntry Active EndOfBasePeriod BegOfBasePeriod EndOfActionPeriod! BegOfActionPeriod!
        ActionPeriod CalculationType! LineNumber Recorder""",
    "BusinessProcess": "Started HeadTask Completed Ref DeletionMark Date! Number",
    "Task": "Executed Description! RoutePoint BusinessProcess Ref DeletionMark Date Number",
    "TabularSection": "LineNumber",
    "ExtDimensionTypes": "TurnoversOnly Predefined ExtDimensionType! LineNumber",
    "LeadingCalculationTypes DisplacingCalculationTypes BaseCalculationTypes": "Predefined CalculationType! LineNumber",
}
STANDARD_SECTIONS = {
    "ChartOfAccounts": "ExtDimensionTypes",
    "ChartOfCalculationTypes": "LeadingCalculationTypes DisplacingCalculationTypes BaseCalculationTypes",
}
