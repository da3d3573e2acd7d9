"""The kinds of parts of a schema and of a dynamic list, by their ids. Both formats spell a schema alike."""

from dataclasses import replace

from indexer.composition.model import Kind, Property, choice, flag, kept, leaf, listed, local, part
from indexer.composition.settings_kinds import SETTINGS_KINDS
from indexer.names import upper_first

_NAME = leaf("dcssch:name").required()
_PATH = leaf("dcssch:dataPath").required()
_TITLE = leaf("dcssch:title", "title")
_TYPE = leaf("dcssch:valueType", "type")
_RESTRICTION = part("dcssch:useRestriction", "restriction")
_SHOWN = (leaf("dcssch:presentationExpression"), listed("dcssch:orderExpression", "ordering", "orderExpressions"))
_APPEARANCE = part("dcssch:appearance", "appearance-values")
_AVAILABLE = listed("dcssch:availableValue", "available-value", "availableValues")
_INPUT = part("dcssch:inputParameters", "input-values")
_SOURCE = leaf("dcssch:dataSource").naming("data source")
_FIELDS = listed("dcssch:field", "field folder nested-set", "fields")
_DATA_SETS = "query object union"

_SCHEMA = (
    listed("dcssch:dataSource", "data-source", "dataSources"),
    listed("dcssch:dataSet", _DATA_SETS, "dataSets"),
    listed("dcssch:dataSetLink", "link", "dataSetLinks"),
    listed("dcssch:calculatedField", "calculated", "calculatedFields"),
    listed("dcssch:totalField", "total", "totalFields"),
    listed("dcssch:parameter", "parameter", "parameters"),
    listed("dcssch:nestedSchema", "nested-schema", "nestedSchemas"),
    *kept("template fieldTemplate groupTemplate groupHeaderTemplate totalFieldsTemplate"),
    part("dcssch:defaultSettings", "settings"),
    listed("dcssch:settingsVariant", "variant", "variants"),
)
_QUERY = (
    *(_NAME, _FIELDS, _SOURCE, leaf("dcssch:query").required()),
    *(flag("dcssch:autoFillFields", True), flag("dcssch:useQueryGroupIfPossible", True)),
)
_LINK = (
    *(leaf(f"dcssch:{end}DataSet").required().naming("data set") for end in ("source", "destination")),
    *(leaf(f"dcssch:{end}Expression").required() for end in ("source", "destination")),
    *(leaf("dcssch:parameter"), flag("dcssch:parameterListAllowed"), leaf("dcssch:linkConditionExpression")),
    *(leaf("dcssch:startExpression"), flag("dcssch:required", True)),
)
_FIELD = (
    *(_PATH, leaf("dcssch:field"), _TITLE, _RESTRICTION, part("dcssch:attributeUseRestriction", "restriction")),
    *(part("dcssch:role", "role"), *_SHOWN, leaf("dcssch:inHierarchyDataSet").naming("data set")),
    *(leaf("dcssch:inHierarchyDataSetParameter"), _TYPE, _APPEARANCE, _AVAILABLE, _INPUT),
)
_ROLE = (
    leaf("dcscom:periodNumber", "number"),
    choice("dcscom:periodType", "Main Additional")._replace(default=None, absent=None),
    *(flag("dcscom:dimension"), leaf("dcscom:parentDimension"), flag("dcscom:account")),
    *(leaf("dcscom:accountTypeExpression"), flag("dcscom:balance"), leaf("dcscom:balanceGroupName")),
    choice("dcscom:balanceType", "None OpeningBalance ClosingBalance"),
    choice("dcscom:accountingBalanceType", "None Debit Credit"),
    *(leaf("dcscom:accountField"), flag("dcscom:ignoreNullValues"), flag("dcscom:required")),
    flag("dcscom:dimensionAttribute"),
)
_CALCULATED = (
    *(_PATH, leaf("dcssch:expression").always().required(), _TITLE, _RESTRICTION),
    *(*_SHOWN, _APPEARANCE, _AVAILABLE, _TYPE, _INPUT),
)
_TOTAL = (_PATH.naming("field"), leaf("dcssch:expression").required(), leaf("dcssch:group", "texts", "groups"))
_PARAMETER = (
    *(_NAME, _TITLE, _TYPE, leaf("dcssch:value", "value").always(), flag("dcssch:useRestriction").always()),
    *(leaf("dcssch:expression"), _AVAILABLE, flag("dcssch:valueListAllowed"), flag("dcssch:availableAsField", True)),
    *(leaf("dcssch:functionalOptionsParameter"), _INPUT, flag("dcssch:denyIncompleteValues")),
    choice("dcssch:use", "Auto Always"),
)
_VARIANT = (
    *(leaf("dcsset:name").required(), leaf("dcsset:presentation", "title")),
    part("dcsset:settings", "settings").always({}),
)
_ORDERING = (
    *(leaf("dcscom:expression").required(), choice("dcscom:orderType", "Asc Desc").always()),
    flag("dcscom:autoOrder").always(),
)
_AVAILABLE_VALUE = (leaf("dcssch:value", "value").always(), leaf("dcssch:presentation", "title"))
_NESTED_SCHEMA = (
    *(_NAME, _TITLE, *kept("URL"), part("dcssch:schema", "schema").always({})),
    part("dcssch:settings", "settings"),
)
_USES = tuple(flag(f"dcssch:{use}") for use in ("field", "condition", "group", "order"))
_SOURCE_TYPE = leaf("dcssch:dataSourceType", key="type").always("Local")

_OF_SCHEMA = {
    "schema": Kind("schema", "schema", "", _SCHEMA),
    "nested-schema": Kind("nestedSchema", "nestedSchema", "", _NESTED_SCHEMA, "name"),
    "data-source": Kind(
        "dataSource", "dataSource", "", (_NAME, _SOURCE_TYPE, *kept("connectionString")), "name", "name", "data source"
    ),
    "query": Kind("dataSet", "query", "dcssch:DataSetQuery", _QUERY, "name", declares="data set"),
    "object": Kind(
        *("dataSet", "object", "dcssch:DataSetObject"),
        (_NAME, _FIELDS, _SOURCE, leaf("dcssch:objectName").required()),
        key="name",
        declares="data set",
    ),
    "union": Kind(
        *("dataSet", "union", "dcssch:DataSetUnion"),
        (_NAME, _FIELDS, listed("dcssch:item", _DATA_SETS)),
        key="name",
        declares="data set",
    ),
    "link": Kind("dataSetLink", "link", "", _LINK),
    "field": Kind("field", "field", "dcssch:DataSetFieldField", _FIELD, "dataPath", "dataPath", "field"),
    "folder": Kind(
        "fieldFolder", "folder", "dcssch:DataSetFieldFolder", (_PATH, _TITLE, _RESTRICTION), "dataPath", "", "field"
    ),
    "nested-set": Kind(
        *("field", "nestedDataSet", "dcssch:DataSetFieldNestedDataSet"),
        (_PATH, leaf("dcssch:field"), _TITLE),
        key="dataPath",
        declares="field",
    ),
    "restriction": Kind("restriction", "restriction", "", _USES, shorthand="flags"),
    "role": Kind("role", "role", "", _ROLE, shorthand="flags"),
    "ordering": Kind("orderExpression", "orderExpression", "", _ORDERING, shorthand="expression"),
    "available-value": Kind("availableValue", "availableValue", "", _AVAILABLE_VALUE, shorthand="value"),
    "calculated": Kind("calculatedField", "calculatedField", "", _CALCULATED, "dataPath", declares="field"),
    "total": Kind("totalField", "totalField", "", _TOTAL, "dataPath"),
    "parameter": Kind("parameter", "parameter", "", _PARAMETER, "name", "name", "parameter"),
    "variant": Kind("variant", "variant", "", _VARIANT, "name", "name"),
}

_KEY_TYPES = "Auto FieldValue RowKey RowNumber"
_LIST_FLAGS = ("autoFillAvailableFields", "autoSaveUserSettings", "getInvisibleFieldPresentations")
_AUTOFILL, *_LATER_FLAGS = (flag(upper_first(key), True, key) for key in _LIST_FLAGS)
_DESIGNER_LIST = (
    *(_AUTOFILL, flag("ManualQuery", key="customQuery").always()),
    *(flag("DynamicDataRead", key="dynamicDataRead").always(), leaf("QueryText", key="queryText")),
    listed("Field", "field folder nested-set", "fields"),
    listed("CalculatedField", "calculated", "calculatedFields"),
    listed("Parameter", "parameter", "parameters"),
    *(choice("KeyType", _KEY_TYPES, "keyType"), leaf("KeyField", "texts", "keyFields")),
    *(leaf("MainTable", key="mainTable"), *_LATER_FLAGS, part("ListSettings", "settings", "listSettings").always({})),
)
_EDT_AUTOFILL, *_EDT_LATER_FLAGS = (flag(key, True)._replace(absent=False) for key in _LIST_FLAGS)
_EDT_LIST = (
    *(leaf("queryText"), leaf("mainTable"), flag("dynamicDataRead"), _EDT_AUTOFILL, flag("customQuery")),
    *(*_EDT_LATER_FLAGS, listed("fields", "edt-field edt-folder edt-nested-set", "fields")),
    listed("calculatedFields", "edt-calculated", "calculatedFields"),
    listed("parameters", "edt-parameter", "parameters"),
    *(choice("keyType", _KEY_TYPES), leaf("keyField", "texts", "keyFields")),
    part("listSettings", "settings").always({}),  # in a file of its own
)
# The classes in which EDT's Form.form holds a list's parts, by the ids of their kinds in a schema.
_EDT_CLASSES = {
    "field": "schema:DataCompositionSchemaDataSetField",
    "folder": "schema:DataCompositionSchemaDataSetFieldFolder",
    "nested-set": "schema:DataCompositionSchemaNestedDataSet",
    "calculated": "",
    "parameter": "",
    "restriction": "",
}


def _in_edt_form(known: Property) -> Property:
    """Of the parts, only restrictions are modelled there."""
    tags = ("values",) if known.shape == "value" else (local(known.tags[0]),)
    if known.shape in ("title", "type", "value"):
        return known._replace(tags=tags, shape=f"edt-{known.shape}")
    if known.choices == ("restriction",):
        return known._replace(tags=tags, choices=("edt-restriction",))
    return known._replace(tags=tags, key=known.key if known.is_leaf else "", is_always_written=False)


KINDS = {
    **SETTINGS_KINDS,
    **_OF_SCHEMA,
    "designer-list": Kind("dynamicList", "dynamicList", "DynamicList", _DESIGNER_LIST),
    "edt-list": Kind("dynamicList", "dynamicList", "form:DynamicListExtInfo", _EDT_LIST),
    **{
        f"edt-{name}": replace(_OF_SCHEMA[name], xsi=xsi, order=tuple(map(_in_edt_form, _OF_SCHEMA[name].order)))
        for name, xsi in _EDT_CLASSES.items()
    },
}
UNMODELLED = Kind("unmodelled", "unmodelled", "", ())


def kinds_of(holder: Property) -> list[Kind]:
    return [] if holder.is_leaf else [KINDS[name] for name in holder.choices]
