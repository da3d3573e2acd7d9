"""Locks, temporary files and exceptions that code takes on and does not see through."""

from collections.abc import Iterator

from indexer import platform
from indexer.bsl import syntax
from indexer.checks.analysis.flow import is_among, is_divided, tries_around
from indexer.checks.analysis.surroundings import is_local
from indexer.checks.analysis.terms import called, created_type, function_keys, keys, name_of, receiver
from indexer.checks.analysis.variables import variables_at, variables_of
from indexer.checks.code import Code
from indexer.checks.model import Found
from indexer.checks.registry import check
from indexer.checks.rules.code.transactions import BEGIN, statements_calling, unguarded
from indexer.names import fold

_LOCK = keys("Lock Заблокировать")
_ADD = keys("Add Добавить")
# Methods that are done with a file's name when they return.
_USE_FILE = keys("Write Записать Read Прочитать Open Открыть OpenFile ОткрытьФайл")
_KEEP_FILE = "DeleteFiles BeginDeletingFiles DeleteFilesAsync MoveFile PutToTempStorage RunApp BeginRunningApplication"
_KEEP_ARGUMENTS = ("Structure", "FixedStructure", "CallbackDescription", "File", "TransferableFileDescription")


@check(
    "lock-out-of-try-check",
    "MAJOR",
    bad="""
        Процедура Сохранить(Товар) Экспорт
            Блокировка = Новый БлокировкаДанных;
            Блокировка.Добавить("Справочник.Товары");
            НачатьТранзакцию();
            Блокировка.Заблокировать();
            Попытка
                Товар.Записать();
                ЗафиксироватьТранзакцию();
            Исключение
                ОтменитьТранзакцию();
                ВызватьИсключение;
            КонецПопытки;
        КонецПроцедуры""",
    good="""
        Процедура Сохранить(Товар) Экспорт
            Блокировка = Новый БлокировкаДанных;
            Блокировка.Добавить("Справочник.Товары");
            НачатьТранзакцию();
            Попытка
                Блокировка.Заблокировать();
                Товар.Записать();
                ЗафиксироватьТранзакцию();
            Исключение
                ОтменитьТранзакцию();
                ВызватьИсключение;
            КонецПопытки;
        КонецПроцедуры""",
)
def lock_out_of_try(code: Code) -> Iterator[Found]:
    """A data lock is set outside the Try of the method's own transaction.

    Waiting for a lock may end in an error, which there leaves the transaction open. A method that works in its
    caller's transaction needs no Try.
    """
    for begin in statements_calling(code, BEGIN):
        variables = variables_at(code, begin)
        locks = variables.created("DataLock") if variables else []
        exposed = unguarded(code, begin)
        for call in code.member_calls(*_LOCK):
            if name_of(receiver(call)) in locks and is_among(exposed, call) and not tries_around(code, call):
                yield code.at(call, "A timeout of this lock leaves the transaction open. Move it into Try.")


@check(
    "data-lock-not-set",
    "CRITICAL",
    confirm=is_local,
    bad="""
        Процедура Занять(Товар) Экспорт
            Блокировка = Новый БлокировкаДанных;
            Блокировка.Добавить("Справочник.Товары").УстановитьЗначение("Ссылка", Товар);
        КонецПроцедуры""",
    good="""
        Процедура Занять(Товар) Экспорт
            Блокировка = Новый БлокировкаДанных;
            Блокировка.Добавить("Справочник.Товары").УстановитьЗначение("Ссылка", Товар);
            Блокировка.Заблокировать();
        КонецПроцедуры""",
)
def lock_not_set(code: Code) -> Iterator[Found]:
    """A data lock is described and never set.

    Nothing is locked until its method Lock is called, so another session can change the data meanwhile.
    """
    for variables in variables_of(code):
        for key in variables.created("DataLock"):
            uses = [code.parents[name] for name in variables.reads.get(key, ())]
            if uses and all(type(each) is syntax.Member and fold(each.name) in _ADD for each in uses):
                target = variables.assignments[key][0].target
                yield code.at(target, f"{code.source(target)} locks nothing until its method Lock is called.", key)


@check(
    "missing-temporary-file-deletion-check",
    "MINOR",
    aliases="MissingTemporaryFileDeletion",
    confirm=is_local,
    bad="""
        Функция ДанныеФайла(Документ) Экспорт
            Путь = ПолучитьИмяВременногоФайла("mxl");
            Документ.Записать(Путь);
            Возврат Новый ДвоичныеДанные(Путь);
        КонецФункции""",
    good="""
        Функция ДанныеФайла(Документ) Экспорт
            Путь = ПолучитьИмяВременногоФайла("mxl");
            Документ.Записать(Путь);
            Данные = Новый ДвоичныеДанные(Путь);
            УдалитьФайлы(Путь);
            Возврат Данные;
        КонецФункции""",
)
def temporary_file_left(code: Code) -> Iterator[Found]:
    """A temporary file is not deleted.

    The platform clears such files only when its process restarts, so on a server they fill the disk. Delete it, or use
    a stream in memory. A name that the method hands on to other code is not reported.
    """
    for call in code.calls(*function_keys("GetTempFileName")):
        statement, variables = code.parents[call], variables_at(code, call)
        if type(statement) is not syntax.Assignment or variables is None:
            continue
        key = name_of(statement.target)
        uses = variables.reads.get(key, ())
        if uses and key not in variables.parameters and all(_only_works_on(code.parents[each]) for each in uses):
            yield code.at(statement, f"The file {code.source(statement.target)} is never deleted. Delete it.", key)


def _only_works_on(user: syntax.Node) -> bool:
    if type(user) is syntax.New:
        return created_type(user) not in ("", *_KEEP_ARGUMENTS)
    if type(user) is not syntax.Call:
        return False
    if receiver(user):
        return called(user) in _USE_FILE
    return platform.global_function(called(user)) is not None and called(user) not in function_keys(_KEEP_FILE)


@check(
    "empty-except-statement",
    "MAJOR",
    aliases="MissingCodeTryCatchEx",
    bad="""
        Процедура Сохранить(Товар) Экспорт
            Попытка
                Товар.Записать();
            Исключение
            КонецПопытки;
        КонецПроцедуры""",
    good="""
        Процедура Сохранить(Товар) Экспорт
            Попытка
                Товар.Записать();
            Исключение
                ЗаписьЖурналаРегистрации("Товары", УровеньЖурналаРегистрации.Ошибка, , , ОписаниеОшибки());
            КонецПопытки;
        КонецПроцедуры""",
)
def empty_except(code: Code) -> Iterator[Found]:
    """Except is empty.

    The error vanishes, and nobody can find out later why the work was not done. Log it or raise it again. Where it
    really does not matter, a comment in the block that says why is enough.
    """
    for attempt in code.nodes(syntax.Try):
        start = attempt.except_start
        if start is None or attempt.handler or is_divided(code, start, attempt.end):
            continue
        if "//" not in code.text[start : attempt.end]:
            yield code.at(start, "The error is swallowed. Log it, raise it again, or say why it does not matter.")
