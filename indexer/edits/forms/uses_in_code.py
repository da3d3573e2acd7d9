"""Where code names a member of a form: surely in the form's own module, and possibly in any other."""

import re
from collections.abc import Iterator
from dataclasses import replace

from indexer.bsl import syntax
from indexer.bsl.parser import parse
from indexer.edits.forms.passed_values import THIS, bare_name, passed_values
from indexer.edits.forms.refactored import Sought
from indexer.edits.forms.uses_in_xml import Tables, through_tables
from indexer.family import Family
from indexer.forms.loading import StoredForm
from indexer.names import name_key
from indexer.navigation.objects import file_text
from indexer.references.data_paths import CURRENT_DATA, ITEMS
from indexer.references.reference import Reference
from indexer.resolution.code import CodeWalk
from indexer.resolution.documented import Documented
from indexer.search.code_search import Query, all_hits
from indexer.uses import ELEMENT, FORM_VALUE, GLOBAL, IF_KNOWN, INDEXED, UNKNOWN, split_path
from indexer.view import View

_COLLECTIONS = {"item": ITEMS, "command": ("commands", "команды"), "parameter": ("parameters", "параметры")}
# Steps that lead from a table to its rows, or from a row to others.
_ROW_METHODS = """
    Add Добавить Insert Вставить Get Получить Find Найти FindByID НайтиПоИдентификатору FindRows НайтиСтроки
    GetItems ПолучитьЭлементы GetParent ПолучитьРодителя"""
_TO_ROWS = {ELEMENT, INDEXED, FORM_VALUE, *(f"{name}()" for name in _ROW_METHODS.lower().split())}
_ROW_DATA = ("rowdata()", "данныестроки()")
# By what is sought: the methods that take its name, and which argument that is.
_TAKING_NAMES = {
    "item": {"find": 0, "найти": 0},
    "command": {"find": 0, "найти": 0},
    "parameter": {"property": 0, "свойство": 0},
    "data": {
        **dict.fromkeys(("formattributetovalue", "реквизитформывзначение", "total", "итог"), 0),
        **dict.fromkeys(("valuetoformattribute", "значениевреквизитформы"), 1),
    },
}
_FIELD = ("datacompositionfield", "полекомпоновкиданных")
_NAMES_ONLY = re.compile(r'"\s*+[\w.]++(?:\s*+,[\s|]*+[\w.]++)*+\s*+"')
_WORD = re.compile(r"\w++")
_FORM_WORD = r"\w*(?:Форма|Form)\w*"


class FormModule:
    """The module of a form, or of an extension's copy of it."""

    def __init__(self, view: View, stored: StoredForm, attributes: frozenset[str], tables: Tables) -> None:
        self._whole = Reference(view.name, stored.module.source_path if stored.module else "", 0, 0, 0, "code")
        self._attributes, self._tables = attributes, tables
        text = (stored.module and file_text(view, stored.module)) or ""
        self._tree, self._walk = parse(text), CodeWalk(text, everything=True)
        self._values: dict[syntax.Expression, str] = {}
        self._walk.seen = self._values
        given = passed_values(self._tree, stored.form, attributes)
        for method in self._tree.methods:
            self._walk.method(method, Documented(given[bare_name(method.name)], None))
        self._walk.module(replace(self._tree, methods=[]), ())

    def uses(self, sought: Sought) -> list[Reference]:
        """Those that may mean something else are marked as possible."""
        found: dict[int, tuple[str, bool | None]] = {}
        for node in (node for node in syntax.walk(self._tree) if isinstance(node, syntax.String)):
            if _NAMES_ONLY.fullmatch(node.text) and (sought.sort == "data" or "." not in node.text):
                words = (word for word in _WORD.finditer(node.text) if name_key(word[0]) in sought.keys)
                found |= {node.start + word.start(): (word[0], None) for word in words}
        for start, name, receiver in (*self._properties(), *self._arguments(sought), *self._fields()):
            if name_key(name) in sought.keys:
                found[start] = name, self._is_meant(receiver, sought)
        return [
            self._at(start)._replace(length=len(name), possible=is_meant is None)
            for start, (name, is_meant) in sorted(found.items())
            if is_meant is not False
        ]

    def variables_named(self, name: str) -> list[Reference]:
        """Where the name stands alone in a method that sees the form's attributes."""
        found = (
            start for start, word, receiver in self._properties() if not receiver and name_key(word) == name_key(name)
        )
        return [self._at(start) for start in found]

    def _at(self, offset: int) -> Reference:
        line, column = self._walk.lines.position(offset)
        return self._whole._replace(line=line, column=column)

    def _properties(self) -> Iterator[tuple[int, str, str]]:
        return ((start, name, of) for start, name, kind, of, _ in self._walk.found if kind in ("read", "write"))

    def _arguments(self, sought: Sought) -> Iterator[tuple[int, str, str]]:
        """Items.Find("Price") names it as Items.Price does."""
        for call in (node for node in syntax.walk(self._tree) if isinstance(node, syntax.Call)):
            target = call.target
            at = _TAKING_NAMES[sought.sort].get(
                target.name.lower() if isinstance(target, syntax.Member) else bare_name(target)
            )
            literal = call.arguments[at] if at is not None and at < len(call.arguments) else None
            if isinstance(literal, syntax.String) and _NAMES_ONLY.fullmatch(literal.text):
                receiver = self._values.get(target.target, UNKNOWN) if isinstance(target, syntax.Member) else ""
                yield from _steps_in(literal, receiver)

    def _fields(self) -> Iterator[tuple[int, str, str]]:
        """Conditional appearance is often made in code, with New DataCompositionField("Goods.Price")."""
        for node in syntax.walk(self._tree):
            if isinstance(node, syntax.New) and node.type_name and bare_name(node.type_name) in _FIELD:
                for literal in (each for each in node.arguments if isinstance(each, syntax.String)):
                    first, dot, _ = literal.text.strip('"').partition(".")
                    if dot and name_key(first) in self._attributes:
                        yield from _steps_in(literal, "")

    def _is_meant(self, receiver: str, sought: Sought) -> bool | None:
        """None where the code does not tell."""
        paths = receiver.split("|")
        # Assigning to an attribute declares no variable.
        assigned = [
            path[1:] for path in paths if path.startswith(IF_KNOWN) and path[1:].split(".")[0] in self._attributes
        ]
        verdicts = {self._leads_to(path, sought) for path in assigned or paths if not path.startswith(IF_KNOWN)}
        return verdicts.pop() if len(verdicts) == 1 else None

    def _leads_to(self, path: str, sought: Sought) -> bool | None:
        steps = split_path(path) if path else []
        steps = steps[1:] if steps and steps[0] in THIS else steps
        is_own = not steps or steps[0] in self._attributes or any(steps[0] in each for each in _COLLECTIONS.values())
        if not is_own:
            # The form may come in by a way that is not followed, and a row nearly always does.
            is_row = bool(sought.table) and steps[0] != GLOBAL
            return None if is_row or steps[0] == UNKNOWN else False
        if sought.sort != "data":
            return len(steps) == 1 and steps[0] in _COLLECTIONS[sought.sort]
        if FORM_VALUE in steps:  # a value tree, as FormAttributeToValue gives it
            steps = [step for step in steps if step not in ("rows", "строки")]
        keys = tuple(CURRENT_DATA[0] if step in _ROW_DATA else step for step in steps if step not in _TO_ROWS)
        if through_tables(keys, self._tables) == sought.table:
            return True
        return None if sought.table and any(step.endswith("()") for step in keys) else False


def _steps_in(literal: syntax.String, receiver: str) -> Iterator[tuple[int, str, str]]:
    for word in _WORD.finditer(literal.text):
        yield literal.start + word.start(), word[0], receiver
        receiver = f"{receiver}.{name_key(word[0])}".removeprefix(".")


def uses_elsewhere(family: Family, stored: StoredForm, sought: Sought, name: str) -> Iterator[Reference]:
    """Form.Items.Price in another module. Nothing there tells which form it is."""
    if sought.table:
        return
    owner = rf"\w\.(?:{'|'.join(_COLLECTIONS[sought.sort])})" if sought.sort != "data" else _FORM_WORD
    owner = rf"{_FORM_WORD}\.(?:Parameters|Параметры)" if sought.sort == "parameter" else owner
    pattern = rf"{owner}\.({re.escape(name)})\b"
    own = name_key(stored.module.source_path) if stored.module else ""
    for view in family.views:
        for hit in all_hits(view, Query(pattern, is_regex=True)):
            found = re.search(pattern, hit.lines[0], re.IGNORECASE)
            if found and name_key(hit.source_path) != own and not _is_own_form(hit.lines[0], found):
                yield Reference(
                    view.name, hit.source_path, hit.line, found.start(1) + 1, len(name), "code", possible=True
                )


def _is_own_form(line: str, found: re.Match[str]) -> bool:
    """ThisObject.Items.Price means that module's form."""
    chain = re.findall(r"[\w.]+", line[: found.start(1)])[-1]
    return name_key(chain.partition(".")[0]) in THIS
