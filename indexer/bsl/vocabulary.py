"""The words of the language. Each table maps the English word, which is the one the code uses, to the Russian."""

from collections.abc import Mapping

KEYWORDS = {
    "Procedure": "Процедура",
    "EndProcedure": "КонецПроцедуры",
    "Function": "Функция",
    "EndFunction": "КонецФункции",
    "Var": "Перем",
    "Val": "Знач",
    "Export": "Экспорт",
    "If": "Если",
    "Then": "Тогда",
    "ElsIf": "ИначеЕсли",
    "Else": "Иначе",
    "EndIf": "КонецЕсли",
    "For": "Для",
    "Each": "Каждого",
    "In": "Из",
    "To": "По",
    "While": "Пока",
    "Do": "Цикл",
    "EndDo": "КонецЦикла",
    "Try": "Попытка",
    "Except": "Исключение",
    "EndTry": "КонецПопытки",
    "Raise": "ВызватьИсключение",
    "Return": "Возврат",
    "Break": "Прервать",
    "Continue": "Продолжить",
    "Goto": "Перейти",
    "New": "Новый",
    "Execute": "Выполнить",
    "AddHandler": "ДобавитьОбработчик",
    "RemoveHandler": "УдалитьОбработчик",
    "And": "И",
    "Or": "Или",
    "Not": "Не",
    "True": "Истина",
    "False": "Ложь",
    "Undefined": "Неопределено",
    "Null": "Null",
    "Async": "Асинх",
    "Await": "Ждать",
}

# Keywords only where the grammar asks for them; anywhere else they are names.
SOFT_KEYWORDS = frozenset({"Async", "Await"})

DIRECTIVES = {
    "AtClient": "НаКлиенте",
    "AtServer": "НаСервере",
    "AtServerNoContext": "НаСервереБезКонтекста",
    "AtClientAtServer": "НаКлиентеНаСервере",
    "AtClientAtServerNoContext": "НаКлиентеНаСервереБезКонтекста",
}

INTERCEPTIONS = {
    "Before": "Перед",
    "After": "После",
    "Around": "Вместо",
    "ChangeAndValidate": "ИзменениеИКонтроль",
}

INSTRUCTIONS = {
    "If": "Если",
    "ElsIf": "ИначеЕсли",
    "Else": "Иначе",
    "EndIf": "КонецЕсли",
    "Region": "Область",
    "EndRegion": "КонецОбласти",
    "Insert": "Вставка",
    "EndInsert": "КонецВставки",
    "Delete": "Удаление",
    "EndDelete": "КонецУдаления",
}

_RUSSIAN = KEYWORDS | DIRECTIVES | INTERCEPTIONS | INSTRUCTIONS


def by_spelling(table: Mapping[str, str]) -> dict[str, str]:
    """From a word in lower case, in either language, to its English form."""
    return {spelling.lower(): english for english, russian in table.items() for spelling in (english, russian)}


def pattern_of(*words: str) -> str:
    """A regular expression for any of these whole words, in either language and any case."""
    spellings = "|".join(f"{word}|{_RUSSIAN[word]}" for word in words)
    return rf"(?i:{spellings})\b"


def in_language_of(sample: str, word: str) -> str:
    """The word as the author of `sample`, another keyword, would write it. Punctuation stays as it is."""
    return word if sample.isascii() else _RUSSIAN.get(word, word)
