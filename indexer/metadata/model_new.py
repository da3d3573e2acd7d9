"""What the IDE sets on a new object, where that is not the model's default. Keys are as in model_kinds.py.

Of a row, a kind takes the properties that it has. In a text, {name} is the object's name and {fqn} its full name.
"""

from indexer.metadata.objects import Value

_Row = dict[str, Value]

_SHOWN: _Row = {"useStandardCommands": True}
_FIELD: _Row = {"type": ["String(10)"], "fullTextSearch": "Use", "dataHistory": "Use"}
_REGISTER_FIELD: _Row = _FIELD | {"mainFilter": True, "useInTotals": True, "balance": True}
_NUMBERED: _Row = {
    "numberType": "String",
    "numberLength": 9,
    "numberAllowedLength": "Variable",
    "checkUnique": True,
    "autonumbering": True,
}
_REFERENCE: _Row = _SHOWN | {
    "fullTextSearchOnInputByString": "DontUse",
    "createOnInput": "DontUse",
    "fullTextSearch": "Use",
    "editType": "InDialog",
}
_CODED: _Row = _REFERENCE | {
    "inputByString": ["{fqn}.StandardAttribute.Description", "{fqn}.StandardAttribute.Code"],
    "codeLength": 9,
    "descriptionLength": 25,
    "codeType": "String",
    "codeAllowedLength": "Variable",
    "checkUnique": True,
    "autonumbering": True,
    "defaultPresentation": "AsDescription",
    "choiceMode": "BothWays",
    "foldersOnTop": True,
}
_BY_NUMBER: _Row = _REFERENCE | _NUMBERED | {"inputByString": ["{fqn}.StandardAttribute.Number"]}
_STRING: _Row = {"name": "string", "nsUri": "http://www.w3.org/2001/XMLSchema"}

NEW_PROPERTIES: dict[str, _Row] = {
    "Configuration": {
        "defaultRunMode": "ManagedApplication",
        "usePurposes": ["PersonalComputer"],
        "dataLockControlMode": "Managed",
        "objectAutonumerationMode": "NotAutoFree",
        "modalityUseMode": "DontUse",
        "synchronousPlatformExtensionAndAddInCallUseMode": "DontUse",
    },
    "Subsystem": {"includeHelpInContents": True, "includeInCommandInterface": True},
    "StyleItem": {"value": {"color": "#000000"}},
    "PaletteColor": {"color": "#000000"},
    "SessionParameter DefinedType Function": {"type": ["String(10)"], "returnValue": True},
    "CommonModule": {"server": True},
    "CommonAttribute": _FIELD
    | dict.fromkeys(
        (
            "autoUse",
            "dataSeparation",
            "usersSeparation",
            "authenticationSeparation",
            "configurationExtensionsSeparation",
        ),
        "DontUse",
    ),
    "WebService HTTPService": {
        "reuseSessions": "AutoUse",
        "sessionMaxAge": 20,
        "rootURL": "{name}",
        "descriptorFileName": "{name}.1cws",
    },
    "Operation": {"xdtoReturningValueType": _STRING, "procedureName": "{name}"},
    "Parameter": {"xdtoValueType": _STRING},
    "URLTemplate": {"template": "/*"},
    "WebSocketClient": {"useOSProxy": True, "useOSAuthentication": True, "timeout": 30},
    "ScheduledJob": {"use": True, "restartCountOnFailure": 3, "restartIntervalOnFailure": 10},
    "FunctionalOption": {"privilegedGetMode": True},
    "Command CommonCommand CommandGroup": {"representation": "Auto"},
    "Constant": _SHOWN | {"type": ["String(10)"]},
    "Form CommonForm": _SHOWN | {"usePurposes": ["PersonalComputer", "MobileDevice"]},
    "Catalog": _CODED | {"createOnInput": "Use", "levelCount": 2},
    "ExchangePlan": _CODED,
    "ChartOfCharacteristicTypes": _CODED | {"type": ["String(10)"]},
    "ChartOfAccounts": _CODED | {"defaultPresentation": "AsCode"},
    "ChartOfCalculationTypes": _CODED | {"descriptionLength": 40},
    "Document": _BY_NUMBER | {"createOnInput": "Use", "postInPrivilegedMode": True, "unpostInPrivilegedMode": True},
    "DocumentNumerator": _NUMBERED,
    "BusinessProcess": _BY_NUMBER | {"createTaskInPrivilegedMode": True},
    "Task": _BY_NUMBER
    | {
        "inputByString": ["{fqn}.StandardAttribute.Description", "{fqn}.StandardAttribute.Number"],
        "taskNumberAutoPrefix": "DontUse",
        "descriptionLength": 25,
        "defaultPresentation": "AsDescription",
    },
    "Enum": {"quickChoice": True, "choiceMode": "BothWays"},
    "FilterCriterion DocumentJournal Report DataProcessor InformationRegister AccumulationRegister AccountingRegister "
    "CalculationRegister Table": _SHOWN
    | {"editType": "InDialog", "enableTotalsSplitting": True, "periodicity": "Month"},
    "IntegrationServiceChannel": {"transactioned": True},
    "Attribute AddressingAttribute Field": _FIELD,
    "Dimension InformationRegister.Resource": _REGISTER_FIELD,
    "Resource": _REGISTER_FIELD | {"type": ["Number(10,0)"]},
    "AccountingFlag ExtDimensionAccountingFlag": _FIELD | {"type": ["Boolean"]},
}
