"""Localised texts and templates."""

import re
from collections.abc import Iterator

from indexer.bsl import syntax
from indexer.bsl.literals import localised_entries
from indexer.checks.analysis.terms import function_keys, keys, name_of, text_of
from indexer.checks.analysis.variables import variables_at
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.registry import check
from indexer.names import fold

_LANGUAGE = re.compile(r"\s*+\w++\s*+=")
_MARK = re.compile(r"%(?:%|(10|[1-9])|\((10|[1-9])\)|(.?))", re.DOTALL)
_LIBRARY_MARK = re.compile(r"%([1-9])")
# The Standard Subsystems Library's own StrTemplate, which takes a stray percent sign as it is.
_LIBRARY_TEMPLATE = keys("ПодставитьПараметрыВСтроку SubstituteParametersToString")


@check(
    "bsl-nstr-string-literal-format",
    "MAJOR",
    aliases="nstr-string-literal-format-check",
    bad="""
        Функция Заголовок() Экспорт
            Возврат НСтр("Остатки товаров");
        КонецФункции""",
    good="""
        Функция Заголовок() Экспорт
            Возврат НСтр("ru = 'Остатки товаров'");
        КонецФункции""",
)
def broken_localised_text(code: Code) -> Iterator[Found]:
    """The text in NStr is not a list of languages with their texts.

    NStr raises no error: the user gets an empty or a cut text. Write ru = 'Текст'; en = 'Text', and double any
    apostrophe inside a text.
    """
    for call in code.calls(*function_keys("NStr")):
        text = text_of(call.arguments[0]) if call.arguments else None
        if not text:
            continue
        entries, rest = localised_entries(text)
        languages = [fold(language) for language, _ in entries]
        if rest and not entries and not _LANGUAGE.match(rest):
            yield code.at(call.arguments[0], "The text names no language. Write it as ru = 'Текст'.")
        elif rest:
            language = rest.partition("=")[0].strip() if _LANGUAGE.match(rest) else entries[-1][0]
            advice = "Put it in apostrophes, double those inside it, and part languages with ';'."
            yield code.at(call.arguments[0], f"The text for '{language}' is broken. {advice}")
        elif twice := next((each for each in languages if languages.count(each) > 1), None):
            yield code.at(call.arguments[0], f"There are two texts for '{twice}'. Correct one language's code.")


@check(
    "str-template-parameters",
    "CRITICAL",
    aliases="IncorrectUseOfStrTemplate",
    bad="""
        Функция Подпись(Товар, Остаток) Экспорт
            Возврат СтрШаблон(НСтр("ru = 'Осталось: %1'"), Товар, Остаток);
        КонецФункции""",
    good="""
        Функция Подпись(Товар, Остаток) Экспорт
            Возврат СтрШаблон(НСтр("ru = '%1, осталось: %2'"), Товар, Остаток);
        КонецФункции""",
)
def template_parameters(code: Code) -> Iterator[Found]:
    """A template does not fit the values that are put into it.

    StrTemplate raises an error for a spare value or a stray percent sign, and a missing value leaves a hole in the
    text. Number the marks from %1, and write a percent sign as %%. The library's SubstituteParametersToString is
    checked for the count too.
    """
    own = code.calls(*function_keys("StrTemplate"))
    for call in own + code.member_calls(*_LIBRARY_TEMPLATE):
        for language, template in _templates(code, call.arguments[0]) if call.arguments else ():
            if fault := _fault(template, len(call.arguments) - 1, is_strict=type(call.target) is syntax.Name):
                yield code.at(call, f"The template{f' for {language!r}' if language else ''} {fault}.")
                break


def _templates(code: Code, node: syntax.Expression) -> list[tuple[str, str]]:
    """With their languages. None where the text is computed."""
    if type(node) is syntax.Name and (variables := variables_at(code, node)):
        # A method that is given the variable may change it.
        uses = [code.parents[each] for each in variables.reads.get(name_of(node), ()) if each.start < node.start]
        node = node if uses else variables.only_value(node)
    if type(node) is syntax.Call and name_of(node.target) in function_keys("NStr") and node.arguments:
        entries, rest = localised_entries(text_of(node.arguments[0]) or "")
        return [] if rest else [entry for entry in entries if entry[1]]
    text = text_of(node)
    return [] if text is None else [("", text)]


def _fault(template: str, given: int, is_strict: bool) -> str | None:
    marks = list((_MARK if is_strict else _LIBRARY_MARK).finditer(template))
    if is_strict and any(mark[3] is not None for mark in marks):
        return "has a percent sign that is no mark. Write it as %%"
    last = max((int(mark[1] or mark[2]) for mark in marks if mark[0] != "%%"), default=0)
    if last > given:
        return f"has %{last}, but gets {given} value{'s' * (given != 1)}. Pass the rest"
    return f"has no %{given} for its last value. Add the mark, or drop the value" if last < given else None
