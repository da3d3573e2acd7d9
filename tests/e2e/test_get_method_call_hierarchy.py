from tests.e2e.harness import table_rows

TOOL = "get_method_call_hierarchy"
SERVER = "CommonModules/СкладСервер/Module.bsl"
CLIENT = "CommonModules/СкладКлиент/Module.bsl"
FORM = "Catalogs/Товары/Forms/ФормаЭлемента/Module.bsl"


def append(file, code):
    file.write_bytes(file.read_bytes() + f"\n{code}\n".encode())


def test_callers_come_with_method_line_and_code(sample):
    text = sample.text(TOOL, modulePath=SERVER, methodName="ценатовара")
    assert f"## Call Hierarchy: {SERVER} :: ЦенаТовара" in text
    assert "**Total references found:** 1 in Склад, and 1 in other projects" in text
    [own] = table_rows(text)
    assert (own["Line"], own["Call Code"]) == ("96", "Возврат СкладСервер.ЦенаТовара(Товар, Дата);")
    [interceptor] = table_rows(text, "### In other projects")
    assert (interceptor["Module"], interceptor["Method"]) == (f"{sample.extension}: {SERVER}", "Дост_ЦенаТовара")


def test_an_extension_reaches_its_base(sample):
    text = sample.text(TOOL, projectName=sample.extension, modulePath=SERVER, methodName="Дост_ЦенаТовара")
    assert f"**Runs with:** Склад: {SERVER} :: ЦенаТовара (&Around)" in text
    assert "No callers found" not in text
    append(
        sample.module_file(SERVER, sample.extension_sources), "Процедура Дост_П()\nСкладПоУмолчанию();\nКонецПроцедуры"
    )
    text = sample.text(TOOL, projectName=sample.extension, modulePath=SERVER, methodName="СкладПоУмолчанию")
    assert [row["Method"] for row in table_rows(text)] == ["Дост_П"]


def test_bindings_and_callbacks_are_callers(sample):
    for module, method, use in [
        (SERVER, "ПроверитьАртикулПередЗаписью", "handler of EventSubscription.ПроверкаАртикула"),
        ("CommonModules/StockExchange/Module.bsl", "ExportBalances", "handler of ScheduledJob.ВыгрузкаОстатков"),
        ("HTTPServices/Остатки/Module.bsl", "ОстатокПолучить", "handler of HTTPService.Остатки"),
        (FORM, "ВидПриИзменении", "handler of Catalog.Товары.Form.ФормаЭлемента (OnChange)"),
        (CLIENT, "ПоказатьОстатокЗавершение", 'ОписаниеОповещения("ПоказатьОстатокЗавершение"'),
        ("Catalogs/Товары/ObjectModule.bsl", "ПриКопировании", "**Called by the platform** on the event OnCopy"),
    ]:
        assert use in sample.text(TOOL, modulePath=module, methodName=method)


def test_pages_join_and_possible_matches_come_last(edt):
    append(edt.module_file(CLIENT), "Процедура П(Модуль)\nМодуль.ОстатокТовара(1);\nКонецПроцедуры")
    arguments = {"modulePath": SERVER, "methodName": "ОстатокТовара"}
    whole = edt.text(TOOL, **arguments)
    assert [row["Method"] for row in table_rows(whole, "### Possible")] == ["П"]
    rows = [line for line in whole.split("\n") if line[2:3].isdigit()]
    pages = [edt.text(TOOL, **arguments, limit=2, offset=offset) for offset in range(0, len(rows), 2)]
    assert [line for page in pages for line in page.split("\n") if line[2:3].isdigit()] == rows
    assert f"Showing 1-2 of {len(rows)}." in pages[0]


def test_callees_say_where_each_is_defined(sample):
    rows = table_rows(sample.text(TOOL, modulePath=CLIENT, methodName="ПоказатьОстаток", direction="callees"))
    places = {row["Called Method"]: row["Defined In"].partition(":")[0] for row in rows}
    assert places["ОстатокТовара"] == "CommonModules/СкладВызовСервера/Module.bsl"
    assert (places["ПоказатьОстатокЗавершение"], places["ПоказатьВопрос"]) == (CLIENT, "platform")


def test_depth_in_both_directions(edt):
    down = table_rows(edt.text(TOOL, modulePath=CLIENT, methodName="ПоказатьОстаток", direction="callees", depth=2))
    [last] = [row for row in down if row["Module"] == SERVER]
    assert (last["Level"], last["Flags"]) == ("2", "depth-limit")
    assert down[int(last["Via #"]) - 1]["Module"] == "CommonModules/СкладВызовСервера/Module.bsl"
    text = edt.text(TOOL, modulePath=SERVER, methodName="ОстатокТовара", depth=9)
    assert "**Depth:** 5 (requested 9, clamped to max 5)" in text
    assert "**Complete through depth 5:** yes" in text
    assert ("2", "ПоказатьОстаток") in [(row["Level"], row["Method"]) for row in table_rows(text)]
    cut = edt.text(TOOL, modulePath=SERVER, methodName="ОстатокТовара", depth=5, limit=2, offset=1)
    assert [row["Method"] for row in table_rows(cut)] == [row["Method"] for row in table_rows(text)][1:3]
    assert "the total is unknown. Pass offset=3" in cut


def test_outgoing_counts_targets(edt):
    rows = table_rows(edt.text(TOOL, modulePath=CLIENT, direction="outgoing", extApiPrefix="складвызов"))
    found = {(row["Qualifier"], row["Method"]): (row["Count"], row["ExtAPI"]) for row in rows}
    assert found["СкладВызовСервера", "ОстатокТовара"] == ("1", "yes")
    assert found["(local)", "ОткрытьФорму"] == ("2", "-")


def test_a_protected_module_is_admitted(designer):
    file = designer.module_file(CLIENT)
    file.unlink()
    file.with_suffix(".bin").write_bytes(b"\xff\xff\xff\x7f\x00\x02\x00\x00")
    text = designer.text(TOOL, modulePath=SERVER, methodName="ОстатокТовара", depth=2)
    assert "**Complete through depth 2:** no" in text
    assert f"cannot be read and may hold more (1 in Склад: {CLIENT})" in text


def test_bad_input(edt):
    assert "Did you mean: ЦенаТовара" in edt.error(TOOL, modulePath=SERVER, methodName="ЦенаТовар")
    assert "list_modules" in edt.error(TOOL, modulePath="CommonModules/Нет/Module.bsl", methodName="П")
    assert "methodName is required" in edt.error(TOOL, modulePath=SERVER)
    assert "callees" in edt.error(TOOL, modulePath=SERVER, methodName="ЦенаТовара", direction="sideways")
    assert "depth" in edt.error(TOOL, modulePath=SERVER, direction="outgoing", depth=2)


def test_a_method_with_no_callers_shows_its_name_in_quotes(edt):
    module = "CommonModules/СкладКлиент/Module.bsl"
    edt.save(
        module, 'Процедура Шаг() Экспорт\nКонецПроцедуры\nПроцедура Всё()\nДобавить("шаг"); // "Шаг"\nКонецПроцедуры\n'
    )
    text = edt.text("get_method_call_hierarchy", modulePath=module, methodName="Шаг")
    assert [(row["Method"], row["Line"]) for row in table_rows(text, "its name in quotes (1)")] == [("Всё", "4")]
