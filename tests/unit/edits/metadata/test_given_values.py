"""What a caller may write for each shape of property, and what the model gets."""

from copy import deepcopy
from dataclasses import replace

import pytest

from indexer.edits.metadata.assigning import assign
from indexer.edits.metadata.values.plain import Assignment
from indexer.edits.metadata.values.scope import Scope
from indexer.edits.metadata.values.translations import Spelling
from indexer.errors import RequestError
from indexer.metadata.kinds import KINDS
from indexer.metadata.objects import MetadataObject
from indexer.navigation.objects import load_object
from store import objects

TEXT, KIND = "Catalog.Товары.Attribute.Артикул", "Catalog.Товары.Attribute.Вид"
JOB, SUBSCRIPTION = "ScheduledJob.ВыгрузкаОстатков", "EventSubscription.ПроверкаАртикула"
COMMAND = "Catalog.Товары.Command.ПоказатьОстаток"
SERVICE = "Enum.ВидыТоваров.EnumValue.Услуга"


@pytest.fixture(scope="module")
def family(shops):
    with shops("edt").served.family("Склад") as opened:
        yield opened


def assigned(family, fqn, name, given):
    """A kind alone stands for a new object of it."""
    chain = load_object(family.own, fqn).chain if "." in fqn else [MetadataObject(fqn, "Новый")]
    assign(Scope(family, chain), [Assignment(name, given)], Spelling(True))
    return chain[-1].properties.get(name)


@pytest.mark.parametrize(
    ("fqn", "name", "given", "expected"),
    [
        (TEXT, "type", "Число(15, 2, Неотрицательное)", ["Number(15,2,NonNegative)"]),
        (TEXT, "type", "String(9,Fixed), Date, Булево", ["String(9,Fixed)", "Date(DateTime)", "Boolean"]),
        (TEXT, "type", '["Дата(Время)", "ДокументСсылка"]', ["Date(Time)", "DocumentRef"]),
        (TEXT, "type", {"types": [{"kind": "Ref", "ref": "Справочник.склады"}]}, ["CatalogRef.Склады"]),
        (TEXT, "type", {"kind": "CatalogRef", "ref": "Catalog.Склады"}, ["CatalogRef.Склады"]),
        (TEXT, "type", "ОпределяемыйТип.денежнаясумма", ["DefinedType.ДенежнаяСумма"]),
        (TEXT, "multiLine", "TRUE", True),
        (TEXT, "indexing", "DONT_INDEX", None),
        (TEXT, "fillValue", "007", "007"),
        (KIND, "fillValue", "Перечисление.ВидыТоваров.услуга", {"ref": SERVICE}),
        (KIND, "fillValue", "Enum.ВидыТоваров.ПустаяСсылка", {"ref": "Enum.ВидыТоваров.EmptyRef"}),
        (
            KIND,
            "choiceParameters",
            {"name": "А", "value": [{"ref": SERVICE}]},
            [{"name": "А", "value": [{"ref": SERVICE}]}],
        ),
        (
            KIND,
            "choiceParameterLinks",
            [{"name": "А", "field": TEXT}],
            [{"name": "А", "field": TEXT, "changeMode": "Clear"}],
        ),
        ("Catalog.Товары", "inputByString", ["Код", "артикул"], ["Catalog.Товары.StandardAttribute.Code", TEXT]),
        (COMMAND, "group", "actionspaneltools", "ActionsPanelTools"),
        (JOB, "methodName", "складсервер.складпоумолчанию", "CommonModule.СкладСервер.СкладПоУмолчанию"),
        (SUBSCRIPTION, "event", "ПриЗаписи", "OnWrite"),
        ("StyleItem", "value", {"color": {"red": 255, "green": 0, "blue": 16}}, {"color": "#FF0010"}),
        ("StyleItem", "value", {"font": {"height": 12, "bold": False}}, {"font": {"height": 12}}),
        ("Parameter", "xdtoValueType", "DateTime", {"name": "dateTime", "nsUri": "http://www.w3.org/2001/XMLSchema"}),
        ("CommonAttribute", "content", ["Catalog.Склады"], [{"metadata": "Catalog.Склады", "use": "Use"}]),
    ],
)
def test_a_value_is_understood(family, fqn, name, given, expected):
    assert assigned(family, fqn, name, given) == expected


@pytest.mark.parametrize(
    ("fqn", "name", "given", "expected"),
    [
        (TEXT, "type", "CatalogRef.Склад", "Did you mean: Склады"),
        (TEXT, "type", "Integer", "no such type"),
        (TEXT, "type", "Запрос", "no such type"),
        (TEXT, "maxValue", "много", "Expected a number"),
        (COMMAND, "commandParameterType", "String", "is no reference"),
        (TEXT, "type", "ValueTable", "cannot store ValueTable"),
        (TEXT, "type", "Number(5,6)", "range 0..5"),
        (TEXT, "type", "String(5,2,1)", "no use for the qualifier 1"),
        (TEXT, "type", {"kind": "Number", "length": 5}, "no qualifier length"),
        (TEXT, "type", {"kind": "String", "size": 5}, "no key 'size'"),
        (TEXT, "type", ["String(5)", "String(6)"], "holds String once"),
        (TEXT, "type", None, "needs a type"),
        (TEXT, "indexing", "Yes", "Allowed values: DontIndex, Index"),
        (TEXT, "multiLine", 1, "true or false"),
        (TEXT, "mask", "\x01", "U+0001"),
        (TEXT, "toolTip", {"de": "Nummer"}, "Use one of: ru, en"),
        (KIND, "fillValue", 5, "not of the field's type"),
        (KIND, "fillValue", "Enum.ВидыТоваров.Нет", "has no EnumValue Нет"),
        ("Catalog.Товары", "codeLength", True, "range 0..50"),
        (
            "Catalog.Товары",
            "defaultListForm",
            "Document.ПоступлениеТоваров.Form.ФормаДокумента",
            "Catalog.Товары.Form.",
        ),
        (COMMAND, "group", "Нет", "FormCommandBarImportant"),
        (JOB, "methodName", "СкладКлиент.ПоказатьОстаток", "not a Server module"),
        (JOB, "methodName", "СкладСервер.Нет", "write_method_source"),
        (SUBSCRIPTION, "source", "CatalogRef.Товары", "raises no events"),
        (SUBSCRIPTION, "event", "Posting", "BeforeWrite"),
        ("Language", "languageCode", "EN", "already has the code en"),
        ("StyleItem", "value", {"color": "red"}, "#RRGGBB"),
    ],
)
def test_a_bad_value_is_refused_with_what_is_allowed(family, fqn, name, given, expected):
    with pytest.raises(RequestError) as refusal:
        assigned(family, fqn, name, given)
    assert expected in str(refusal.value)


def test_whatever_is_read_can_be_given_back(family):
    def check(chain):
        *owners, obj = chain
        given = {name: value for name, value in obj.properties.items() if (obj.kind, name) != ("Catalog", "predefined")}
        blank = replace(obj, properties={})
        assign(
            Scope(family, [*owners, blank]), [Assignment(*each) for each in deepcopy(given).items()], Spelling(False)
        )
        assert blank.properties == given
        return 1 + sum(check([*chain, child]) for child in obj.children)

    view = family.own
    tops, _ = objects.list_top_objects(view.connection, view.tree.id, [kind.name for kind in KINDS])
    assert sum(check(load_object(view, f"{top.kind}.{top.name}").chain) for top in tops) > 60
