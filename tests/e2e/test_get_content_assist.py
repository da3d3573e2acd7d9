import pytest

from tests.e2e.carets import CLIENT, FORM, OBJECT, SERVER, in_method, saved_at_caret


def proposed(sample, code, module=SERVER, **arguments):
    reply = sample.json("get_content_assist", **saved_at_caret(sample, code, module), limit=1000, **arguments)
    return [proposal["displayString"].partition("(")[0] for proposal in reply["proposals"]]


def query(text):
    return in_method('Запрос = Новый Запрос("' + text.replace("\n", "\n\t|") + '");')


# The module, its code, names that must be proposed, and names that must not.
CASES = [
    (SERVER, in_method("Итог = 1;\n¦\nПозже = 2;"), "Отказ Итог Проба СкладСервер Справочники", "Позже СкладКлиент"),
    (CLIENT, in_method("Скл¦"), "СкладКлиент СкладВызовСервера", "СкладСервер Отказ"),
    (CLIENT, in_method("¦"), "ПоказатьВопрос", "Справочники НачатьТранзакцию"),
    (SERVER, in_method("Сообщить(СкладСервер.¦\nА = 1;"), "ОстатокТовара", "ТекстЗапросаНехватки Отказ"),
    (SERVER, "Процедура Проба()\nЕсли Справочники.¦", "Товары Склады Дост_Зоны", "ПоступлениеТоваров"),
    (SERVER, in_method("Справочники.Товары.¦"), "НайтиПоАртикулу СоздатьЭлемент Поддон", "Артикул"),
    (SERVER, in_method("А = Перечисления.ВидыТоваров.¦"), "Услуга Тара ПустаяСсылка", "Поддон"),
    (SERVER, in_method("А = Справочники.Товары.СоздатьЭлемент();\nА.¦"), "Артикул Дост_Вес Записать", "ФормаСписка"),
    (SERVER, in_method('А = Новый Структура("Цена");\nА.Вставить("Вес");\nА.¦'), "Цена Вес Свойство", "Добавить"),
    (SERVER, in_method("А = Метаданные.Справочники.Товары.Реквизиты.¦"), "Артикул", "Штрихкоды"),
    (SERVER, in_method("А = Новый Табл¦"), "ТаблицаЗначений", "Массив"),
    (CLIENT, in_method("А = Новый ¦"), "Массив", "ТаблицаЗначений"),
    (SERVER, "Procedure Try1()\nA = New Array;\nA.¦\nEndProcedure", "Add Count", "Добавить"),
    (SERVER, in_method('Отказ.Вставить("Вес");\nОтказ.¦'), "Вес Свойство", "Добавить"),
    (SERVER, in_method('З = Новый Запрос("ВЫБРАТЬ 1 КАК Раз");\nЗ.Выполнить().Выбрать().¦'), "Раз Следующий", "Текст"),
    (OBJECT, "Процедура ПриКопировании(Образец)\nОбразец.¦", "Артикул", "Добавить"),
    (OBJECT, in_method("¦"), "Артикул Штрихкоды Ссылка", "НайтиПоАртикулу"),
    (OBJECT, in_method("Для Каждого С Из Штрихкоды Цикл\nС.¦\nКонецЦикла;"), "Штрихкод НомерСтроки", "Артикул"),
    ("Documents/СписаниеТоваров/ObjectModule.bsl", in_method("Движения.¦"), "ОстаткиТоваров", "ЦеныТоваров"),
    (FORM, in_method("Объект.¦", "&НаКлиенте"), "Артикул Наименование Штрихкоды", "Записать"),
    (FORM, in_method("Элементы.¦", "&НаКлиенте"), "Штрихкоды Остаток Дост_Вес", "Объект"),
    (FORM, in_method("Команды.¦", "&НаКлиенте"), "ДобавитьШтрихкод", "Остаток"),
    (FORM, in_method("¦", "&НаСервере") + "&НаКлиенте\nПроцедура Там()\nКонецПроцедуры", "Объект Элементы", "Там"),
    (FORM, in_method("¦", "&НаСервереБезКонтекста"), "Справочники", "Объект Элементы"),
    (FORM, in_method("¦", "&НаКлиентеНаСервереБезКонтекста"), "СкладКлиентСервер", "Справочники ПоказатьВопрос"),
    (
        FORM,
        in_method("#Если Клиент Тогда\n#Иначе\n¦\n#КонецЕсли", "&НаКлиентеНаСервереБезКонтекста"),
        "Документы",
        "ОткрытьФорму",
    ),
    (FORM, "&НаС¦", "НаСервере", "НаКлиенте"),
    (SERVER, query("ВЫБРАТЬ Т.¦\nИЗ Справочник.Товары КАК Т"), "Артикул Ссылка Дост_Вес", "Ref Отказ"),
    (SERVER, query("ВЫБРАТЬ Т.Товар.¦ ИЗ РегистрСведений.ЦеныТоваров КАК Т"), "Артикул", "Цена"),
    (SERVER, query("ВЫБРАТЬ * ИЗ Справочник.¦"), "Товары Склады", "ЦеныТоваров"),
    (SERVER, query("ВЫБРАТЬ * ИЗ РегистрСведений.ЦеныТоваров.¦"), "СрезПоследних", "SliceLast Цена"),
    (SERVER, query("ВЫБРАТЬ 1 КАК Раз ПОМЕСТИТЬ ВТ;\nВЫБРАТЬ В2.¦ ИЗ ВТ КАК В2"), "Раз", "ВТ"),
    (SERVER, query("ВЫБРАТЬ 1 КАК Раз ПОМЕСТИТЬ ВТ;\nВЫБРАТЬ * ИЗ ¦"), "ВТ Справочник", "Раз"),
    (SERVER, query("SELECT 1 FROM Catalog.Товары AS T WHERE ¦"), "T Description Артикул", "Наименование"),
    (SERVER, in_method('А = ПредопределенноеЗначение("Перечисление.ВидыТоваров.¦'), "Тара ПустаяСсылка", "EmptyRef"),
]


def test_proposes_what_fits_half_typed_code(sample):
    for module, code, wanted, unwanted in CASES:
        names = set(proposed(sample, code, module))
        assert names >= set(wanted.split()), code
        assert not names & set(unwanted.split()), code


def test_proposes_nothing_in_comments_prose_and_after_unknown_values(edt):
    for body in ("// Скл¦", 'А = "Скл¦";', "Отказ.¦", "Нет.Такого.¦"):
        assert proposed(edt, in_method(body)) == []


def test_nearer_scopes_come_first(edt):
    assert proposed(edt, in_method("Ящик = 1;\n¦"))[:3] == ["Отказ", "Ящик", "Проба"]


def test_an_extension_sees_the_module_that_it_extends(sample):
    place = {"modulePath": "CommonModules/СкладСервер/Module.bsl", "line": 5, "column": 1}
    reply = sample.json("get_content_assist", projectName=sample.extension, contains="Нехватки", **place)
    assert reply["proposals"] == [{"displayString": "ТекстЗапросаНехватки()", "kind": "Function"}]


def test_filters_pages_and_documents(edt):
    place = saved_at_caret(edt, in_method("СкладСервер.¦"))
    reply = edt.json("get_content_assist", **place, contains="товара", offset=1, limit=1, extendedDocumentation=True)
    [proposal] = reply["proposals"]
    assert proposal["displayString"] == "ЦенаТовара(Товар, Дата = '00010101')"
    assert "Возвращает цену товара на дату." in proposal["documentation"]
    assert (reply["skipped"], reply["totalProposals"] - reply["filteredOut"]) == (1, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"line": 9999}, "Line 9999 is out of bounds"),
        ({"column": 9999}, "Column 9999 is out of bounds"),
        ({"line": 0}, "must be >= 1"),
        ({"column": "nan"}, "Invalid column 'nan'"),
        ({"modulePath": None}, "modulePath is required"),
        ({"modulePath": "Configuration/Configuration.mdo"}, "is not a BSL module"),
    ],
)
def test_bad_input(edt, arguments, message):
    assert message in edt.error("get_content_assist", **{"modulePath": SERVER, "line": 1, "column": 1, **arguments})
