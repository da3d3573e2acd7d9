from tests.e2e.harness import table_rows
from tests.projects import write_files

MODULE = "Catalogs/Товары/ObjectModule.bsl"
SUBSCRIPTION = "subscription ПроверкаАртикула"


def steps(sample, fqn, **arguments):
    rows = table_rows(sample.text("get_object_events", objectFqn=fqn, **arguments))
    return [(row["Event"], row["Runs as"], row["Method"]) for row in rows]


def test_interceptors_stand_around_the_handler_and_subscriptions_follow(sample):
    sample.save(MODULE, "Procedure OnWrite(C) EndProcedure\nПроцедура ПередЗаписью(О) КонецПроцедуры\n")
    code = (
        '&После("ПередЗаписью")\nПроцедура Б(О) КонецПроцедуры\n&Before("BeforeWrite")\nProcedure А(О) EndProcedure\n'
    )
    write_files(sample.root, {sample.module_file(MODULE, sample.extension_sources): code})
    assert steps(sample, "Справочник.Товары", action="write") == [
        ("BeforeWrite", "&Before", "А"),
        ("BeforeWrite", "handler", "ПередЗаписью"),
        ("BeforeWrite", "&After", "Б"),
        ("BeforeWrite", SUBSCRIPTION, "ПроверитьАртикулПередЗаписью"),
        ("BeforeWrite", f"&After of {SUBSCRIPTION}", "Дост_ПроверитьАртикулПередЗаписью"),
        ("OnWrite", "handler", "OnWrite"),
    ]


def test_a_subscription_reaches_through_a_kind_and_a_defined_type(edt):
    subscription = edt.descriptor_file("EventSubscriptions/ПроверкаАртикула")
    assert "0 methods" in edt.text("get_object_events", objectFqn="Catalog.Склады")
    edt.replace(subscription, "CatalogObject.Товары", "CatalogObject")
    assert steps(edt, "Catalog.Склады")[0][1] == f"{SUBSCRIPTION} (through CatalogObject)"
    edt.replace(subscription, "CatalogObject", "DefinedType.ДенежнаяСумма")
    edt.replace(edt.descriptor_file("DefinedTypes/ДенежнаяСумма"), ">Number<", ">CatalogObject.Склады<")
    assert steps(edt, "Catalog.Склады")[0][1] == f"{SUBSCRIPTION} (through DefinedType.ДенежнаяСумма)"
    assert "0 methods" in edt.text("get_object_events", objectFqn="Catalog.Контрагенты")


def test_posting_names_the_registers(sample):
    text = sample.text("get_object_events", objectFqn="Document.ПоступлениеТоваров", action="post")
    assert [row["Method"] for row in table_rows(text)] == ["ПередЗаписью", "ОбработкаПроведения"]
    assert "events of their own: AccumulationRegister.ОстаткиТоваров" in text


def test_admits_a_protected_module(edt):
    edt.protect(MODULE)
    assert f"the code of {MODULE} (Склад) cannot be read" in edt.text("get_object_events", objectFqn="Catalog.Товары")


def test_bad_input_is_named(edt):
    assert "has no post events" in edt.error("get_object_events", objectFqn="Catalog.Товары", action="post")
    assert "Role.Кладовщик has no events" in edt.error("get_object_events", objectFqn="Role.Кладовщик")
    assert "Invalid action 'съесть'" in edt.error("get_object_events", objectFqn="Catalog.Товары", action="съесть")
