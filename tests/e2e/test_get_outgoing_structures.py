MODULE = "CommonModules/СкладВызовСервера/Module.bsl"
CODE = """Функция Заготовка()
	Итог = Новый Структура("Дата, Склад");
	Возврат ?(Истина, Итог, Неопределено);
КонецФункции
Функция Круг()
	Возврат Круг();
КонецФункции
Процедура Отправить(Имя, Чужая)
	Данные = Заготовка();
	Данные.Вставить("Сумма", 1);
	Обмен.Послать(Данные);
	Чужая.Вставить("Флаг");
	Чужая.Вставить(Имя);
	Справочники.Товары.Принять(Круг(), Чужая);
	Карта = Новый Соответствие;
	Карта.Вставить("Ключ", Данные);
	Список = Новый Массив;
	Список.Добавить(Данные);
	Обмен.Послать(Карта);
КонецПроцедуры
Procedure Send()
	Exchange.Post(New Structure("Id", 1));
EndProcedure
"""


def test_reads_the_keys_of_structures_and_of_nothing_else(sample):
    sample.save(MODULE, CODE)
    first, second, third = sample.json("get_outgoing_structures", modulePath=MODULE)["structures"]
    place = {"qualifier": "Обмен", "method": "Послать", "line": 11, "position": 1}
    assert first == place | {"arg": "Данные", "keys": ["Дата", "Склад", "Сумма"], "viaHelper": True}
    place = {"qualifier": "Справочники.Товары", "method": "Принять", "line": 14, "position": 2}
    assert second == place | {"arg": "Чужая", "keys": ["Флаг"], "partial": True}
    assert third == {"qualifier": "Exchange", "method": "Post", "line": 22, "position": 1, "keys": ["Id"]}


def test_filters_and_pages(edt):
    edt.save(MODULE, CODE)
    for arguments, lines in (({"method": "send"}, [22]), ({"qualifier": "обм"}, [11]), ({"offset": 2}, [22])):
        reply = edt.json("get_outgoing_structures", modulePath=MODULE, **arguments)
        assert [each["line"] for each in reply["structures"]] == lines
    reply = edt.json("get_outgoing_structures", modulePath=MODULE, limit=1)
    assert [reply[key] for key in ("structureCount", "total", "truncated", "nextOffset")] == [1, 3, True, 1]


def test_bad_input(edt):
    error = edt.error("get_outgoing_structures", modulePath=MODULE, method="ОстатокТавара")
    assert "Did you mean: ОстатокТовара" in error
    assert "File not found: Нет.bsl" in edt.error("get_outgoing_structures", modulePath="Нет.bsl")
