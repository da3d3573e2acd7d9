from tests.e2e.harness import column, table_rows

MODULE = "CommonModules/СкладСервер/Module.bsl"


def test_outlines_regions_and_methods(sample):
    text = sample.text("get_module_structure", modulePath=MODULE, responseFormat="detailed", includeComments=True)
    assert "**Total:** 2 procedures, 6 functions | **Lines:** 180" in text
    assert "- ПрограммныйИнтерфейс (line 3-131)\n  - Остатки (line 5-58)\n" in text
    assert table_rows(text)[0] == {
        "#": "1",
        "Type": "Function",
        "Name": "ОстатокТовара",
        "Export": "Yes",
        "Context": "-",
        "Lines": "16-34",
        "Parameters": "Товар, Val Склад = Неопределено",
        "Region": "Остатки",
        "Description": "Возвращает остаток товара на складе.",
    }
    assert column(text, "Region")[3:5] == ["Цены", "ПрограммныйИнтерфейс"]


def test_an_extensions_methods_name_what_they_intercept(sample):
    text = sample.text("get_module_structure", projectName=sample.extension, modulePath=MODULE)
    assert column(text, "Context")[:2] == ['&Before("ПроверитьОстатки")', '&Around("ЦенаТовара")']


def test_variables_directives_and_markup_in_a_default(sample):
    sample.save(MODULE, '&НаКлиенте\nПерем Кэш Экспорт;\n&НаКлиенте\nАсинх Функция Ф(А = "|*")\nКонецФункции\n')
    text = sample.text("get_module_structure", modulePath=MODULE, includeVariables=True, responseFormat="DETAILED")
    [variable], [method] = table_rows(text, "### Variables"), table_rows(text, "### Methods")
    assert (variable["Name"], variable["Export"], variable["Context"]) == ("Кэш", "Yes", "&AtClient")
    assert (method["Type"], method["Parameters"]) == ("Async Function", r'А = "\|\*"')
    assert "### Variables" not in sample.text("get_module_structure", modulePath=MODULE)


def test_a_page_comes_with_its_own_regions(sample):
    text = sample.text("get_module_structure", modulePath=MODULE, limit=2, offset=2)
    assert column(text, "#") == ["3", "4"]
    assert "### Regions\n\n- ПрограммныйИнтерфейс (line 3-131)\n  - Цены (line 60-100)\n\n" in text
    assert "Showing 3-4 of 8. Pass offset=4" in text
    assert "Nothing at offset 8" in sample.text("get_module_structure", modulePath=MODULE, offset=8)


def test_a_half_typed_method_costs_itself_alone(sample):
    sample.replace(sample.module_file(MODULE), "Итог = 0;", "Итог = (;")
    text = sample.text("get_module_structure", modulePath=MODULE)
    assert len(table_rows(text)) == 8
    assert "### 1 syntax error\n\n- line 92: " in text


def test_a_long_list_of_errors_says_where_the_rest_is(edt):
    edt.save(MODULE, "".join(f"Процедура П{number}()\nА = ;\nКонецПроцедуры\n" for number in range(7)))
    errors = edt.text("get_module_structure", modulePath=MODULE).partition("### 7 syntax errors\n\n")[2]
    assert errors.splitlines()[5:] == ["- get_markers lists the rest."]


def test_a_protected_module_is_named_as_such(sample):
    sample.protect(MODULE)
    assert f"{MODULE} is a protected (binary) module" in sample.error("get_module_structure", modulePath=MODULE)


def test_an_unknown_module_gets_near_names(sample):
    assert f"Did you mean: {MODULE}" in sample.error("get_module_structure", modulePath="CommonModule.СкладСервер")
