from tests.e2e.harness import source_of
from tests.projects import git

MODULE = "CommonModules/СкладСервер/Module.bsl"
METHOD = "// Новая.\nПроцедура Новая()\nКонецПроцедуры\n"


def read(sample, name, module=MODULE, **arguments):
    return source_of(sample.text("read_method_source", modulePath=module, methodName=name, **arguments))


def test_what_was_read_is_written_back_with_one_line_changed(sample):
    before = sample.module_file(MODULE).read_bytes()
    header, lines = read(sample, "СуммаДокумента")
    source = "\n".join(lines).replace("Окр(Итог, 2)", "Итог")
    reply = sample.text("write_method_source", modulePath=MODULE, source=source, expectedHash=header["contentHash"])
    assert sample.module_file(MODULE).read_bytes() == before.replace("Окр(Итог, 2)".encode(), "Итог".encode())
    assert f"startLine: {header['startLine']}\nendLine: {header['endLine']}" in reply
    assert "loses" not in reply
    bare = sample.text(
        "write_method_source", modulePath=MODULE, methodName="СуммаДокумента", source="Функция Ф() КонецФункции"
    )
    assert "its comment, Export" in bare
    assert "rename_method" in bare


def test_adding_and_deleting(sample):
    for where, region in [({"region": "цены"}, "Цены"), ({"after": "ОстатокТовара"}, "Остатки"), ({}, None)]:
        sample.text("write_method_source", modulePath=MODULE, mode="add", source=METHOD, **where)
        assert git(sample.root, "diff", "--numstat").startswith("4\t0\t")
        header, lines = read(sample, "Новая")
        assert (header.get("region"), lines) == (region, METHOD.splitlines())
        sample.text("write_method_source", modulePath=MODULE, mode="delete", methodName="новая")
        assert git(sample.root, "status", "--porcelain") == ""


def test_interceptors_take_the_signature_of_the_base(sample):
    def intercept(name, interception, module=MODULE, **more):
        target = {"projectName": sample.extension, "modulePath": module}
        sample.text("write_method_source", **target, methodName=name, interception=interception, **more)
        return sample.module_file(module, sample.extension_sources).read_text(encoding="utf-8-sig")

    assert intercept("остатокТовара", "Around").endswith(
        '\n\n&Вместо("ОстатокТовара")\nФункция Дост_ОстатокТовара(Товар, Знач Склад)\n\n'
        "\tВозврат ПродолжитьВызов(Товар, Склад);\n\nКонецФункции\n"
    )
    assert intercept("ПроверитьОстатки", "After", source="\tОтказ = Ложь;").endswith(
        '&После("ПроверитьОстатки")\nПроцедура Дост_ПроверитьОстаткиПосле(Документ, Склад, Отказ)\n'
        "\tОтказ = Ложь;\nКонецПроцедуры\n"
    )
    module = "Catalogs/Товары/ObjectModule.bsl"
    _, (_, *body) = read(sample, "ПриКопировании", module)
    assert intercept("ПриКопировании", "ChangeAndValidate", module, newName="Копия").splitlines() == [
        '&ИзменениеИКонтроль("ПриКопировании")',
        "Процедура Копия(ОбъектКопирования)",
        *body,
    ]


def test_an_event_is_intercepted_though_the_base_has_no_handler(sample):
    module = "Catalogs/Товары/ObjectModule.bsl"
    target = {"projectName": sample.extension, "modulePath": module, "methodName": "призаписи"}
    assert "not found" in sample.error("write_method_source", **target, interception="ChangeAndValidate")
    sample.text("write_method_source", **target, interception="After")
    written = sample.module_file(module, sample.extension_sources).read_text(encoding="utf-8-sig")
    assert written == '&После("ПриЗаписи")\nПроцедура Дост_ПриЗаписи(Отказ)\n\nКонецПроцедуры\n'
    assert "Дост_ПриЗаписи" in sample.text("get_object_events", objectFqn="Catalog.Товары")
    callers = sample.text("get_method_call_hierarchy", **target | {"methodName": "Дост_ПриЗаписи"})
    assert "**Called by the platform** on the event OnWrite" in callers


def test_a_deletion_names_the_uses_that_it_leaves(edt):
    deleting = {"modulePath": MODULE, "mode": "delete", "dryRun": True}
    text = edt.text("write_method_source", **deleting, methodName="ЦенаТовара")
    assert "leaves 2 uses of it" in text
    assert f"{edt.extension}/{MODULE}" in text
    edt.save(MODULE, "Процедура Сама()\nСама();\nКонецПроцедуры\n")
    assert "leaves" not in edt.text("write_method_source", **deleting, methodName="Сама")


def test_bad_input_changes_nothing(sample):
    extension = {"projectName": sample.extension, "interception": "Before"}
    for expected, arguments in [
        ("Did you mean: ЦенаТовара", {"mode": "delete", "methodName": "ЦенаТавара"}),
        ("is taken", {"mode": "add", "source": METHOD.replace("Новая", "ЦЕНАТОВАРА")}),
        ("is taken", {"methodName": "СуммаДокумента", "source": METHOD.replace("Новая", "ЦенаТовара")}),
        ("one whole procedure", {"methodName": "ЦенаТовара", "source": "Возврат 1;"}),
        ("one whole procedure", {"mode": "add", "source": METHOD + METHOD}),
        ("code outside", {"mode": "add", "source": METHOD + "Х = 1;"}),
        ("syntax check failed", {"mode": "add", "source": "Процедура Н()\nХ = ;\nКонецПроцедуры"}),
        ("Did you mean: Цены", {"region": "Цена", "source": METHOD}),
        ("only one", {"region": "Цены", "after": "ЦенаТовара", "source": METHOD}),
        ("source is required", {"methodName": "ЦенаТовара"}),
        ("expectedHash", {"mode": "add", "source": METHOD, "expectedHash": "0"}),
        ("not an extension", {"interception": "Around", "methodName": "ЦенаТовара"}),
        ("is a function", {**extension, "methodName": "ОстатокТовара"}),
        ("already intercepted", {**extension, "methodName": "ПроверитьОстатки"}),
        ("must first adopt", {**extension, "modulePath": "CommonModules/СкладКлиент/Module.bsl", "methodName": "А"}),
    ]:
        assert expected in sample.error("write_method_source", **{"modulePath": MODULE, **arguments})
    assert git(sample.root, "status", "--porcelain") == ""
