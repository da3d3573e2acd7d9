"""Uses of metadata in string literals."""

import re
from collections.abc import Sequence

from indexer.bsl.lines import Lines
from indexer.bsl.syntax import Expression, String
from indexer.names import fold, name_key
from indexer.query.literals import literal_uses
from indexer.references.full_names import DOTTED, full_name_steps
from indexer.references.notation import NAMESPACE, Step, path_steps, rows
from indexer.uses import Use

_NAME = r"[^\W\d]\w*+"
_NAMES = re.compile(rf'"[\s|]*+{_NAME}(?:(?:\.|[\s|]*+,[\s|]*+){_NAME})*+[\s|,]*+"')
_PATH = re.compile(r"[\w.]++")
_METHOD = re.compile(rf'"({_NAME})\.({_NAME})["(]')
# What StrReplace swaps in a query. It is taken for a full name, as it would be without its alias.
_TABLE = re.compile(rf'"{_NAME}\.{_NAME}\s++(?:КАК|AS)\s++{_NAME}"', re.IGNORECASE)
# The Standard Subsystems Library's access kinds: Catalog.Files.Read.Object.Document.Order.
_LEADING_OBJECT = re.compile(r"\.(?:Чтение|Изменение|Read|Update)\.(?:Объект|Object)\.(\w++\.\w++)$")
_URI = re.compile(r'"((?:https?://|urn:)[^\s"]++)"')


def _by_function(table: dict[str, str]) -> dict[str, str]:
    return {name_key(function): kind for functions, kind in table.items() for function in functions.split()}


# The kind of object that the first argument names. Some are functions of the Standard Subsystems Library.
_NAMING = _by_function(
    {
        "ПолучитьФункциональнуюОпцию GetFunctionalOption ПолучитьФункциональнуюОпциюИнтерфейса "
        "GetInterfaceFunctionalOption ПолучитьФункциональнуюОпциюФормы GetFormFunctionalOption": "FunctionalOption",
        "РольДоступна IsInRole РолиДоступны RolesAvailable": "Role",
        "ПолучитьОбщийМакет GetCommonTemplate": "CommonTemplate",
        "ПолучитьОбщуюФорму GetCommonForm": "CommonForm",
        "ОбщийМодуль CommonModule СерверныйМодульМенеджера": "CommonModule",
        "ПодсистемаСуществует SubsystemExists": "Subsystem",
        "СоздатьРегламентноеЗадание CreateScheduledJob НайтиПредопределенное FindPredefined": "ScheduledJob",
    }
)
_VALUE_FUNCTIONS = _by_function({"ПредопределенноеЗначение PredefinedValue ПредопределенныйЭлемент PredefinedItem": ""})
# The first argument names a member of the receiver, of this kind.
_OF_RECEIVER = _by_function(
    {
        "ПолучитьМакет GetTemplate": "Template",
        "ПолучитьФорму GetForm ПолучитьФормуСписка GetListForm ПолучитьФормуВыбора GetChoiceForm": "Form",
        "НайтиПоРеквизиту FindByAttribute Итог Total ВыгрузитьКолонку UnloadColumn Свернуть GroupBy": "Field",
    }
)
# The second argument names fields of the first.
_OF_FIRST_ARGUMENT = _by_function(
    {
        "ЗначениеРеквизитаОбъекта ЗначенияРеквизитовОбъекта ObjectAttributeValue ObjectAttributesValues "
        "GetRefAttribute": "Field"
    }
)
_FIND = frozenset({"найти", "find"})
_METADATA = ("метаданные", "metadata")
TAKING_NAMES = frozenset({*_OF_RECEIVER, *_OF_FIRST_ARGUMENT, *_FIND})


def uses_in_string(literal: String, function: str, index: int, lines: Lines) -> Sequence[Use]:
    """Called for every literal of a piece, so most must be turned away quickly.

    `function` is the folded name of the function, method or constructed type that takes the literal as its argument
    number `index`, from 0. It is empty for a literal that stands anywhere else.
    """
    text, start = literal.text, literal.start
    found: list[Use] = []
    if function in _NAMING and index == 0 and _NAMES.fullmatch(text):
        found += rows(_bare_names(literal, _NAMING[function]), lines.position, "string")
    if "." not in text and "urn:" not in text:
        return found
    if uri := _URI.fullmatch(text):
        return rows([Step(start + 1, uri[1], "text", NAMESPACE)], lines.position, "xdto")
    in_query = [] if _TABLE.fullmatch(text) else literal_uses(literal)
    found += rows(path_steps(in_query), lines.position, "query")
    taken = {offset for use in in_query for offset in use.offsets}
    is_value = function in _VALUE_FUNCTIONS
    for dotted in DOTTED.finditer(text):
        steps = full_name_steps(dotted[0], start + dotted.start(), is_value=is_value)
        if steps and steps[0].offset not in taken:
            if leading := _LEADING_OBJECT.search(dotted[0]):
                steps += full_name_steps(leading[1], start + dotted.start() + leading.start(1))
            found += rows(list({step.offset: step for step in steps}.values()), lines.position, "string")
    if not found and (method := _METHOD.match(text)):
        # Whether the module has such a method, which the place names, is asked when the row is read.
        found += rows([Step(start + 1, method[1], "text", "CommonModule", True)], lines.position, "string", method[2])
    return found


def uses_in_call(
    function: str, arguments: Sequence[Expression], values: Sequence[str], receiver: str, lines: Lines
) -> list[Use]:
    """Members that one of TAKING_NAMES is given by name. `values` are the arguments as receivers."""
    at, holder = (1, values[0]) if function in _OF_FIRST_ARGUMENT else (0, receiver)
    literal = arguments[at] if at < len(arguments) else None
    if type(literal) is not String or not _NAMES.fullmatch(literal.text):
        return []
    names = [(literal.start + path.start(), path[0].partition(".")[0]) for path in _PATH.finditer(literal.text)]
    if function in _FIND:
        is_collection = any(word in receiver for word in _METADATA) and len(arguments) == 1
        return [Use(name, *lines.position(offset), "read", receiver) for offset, name in names if is_collection]
    kind = _OF_RECEIVER.get(function, "Field")
    if kind != "Field" and "." in literal.text:
        return []
    return rows([Step(offset, name, "argument", holder) for offset, name in names], lines.position, "string", kind)


def _bare_names(literal: String, kind: str) -> list[Step]:
    """Names with commas between them. Dots lead to a nested subsystem."""
    steps = []
    for path in _PATH.finditer(literal.text):
        offset, receiver = literal.start + path.start(), kind
        for name in path[0].split(".") if kind == "Subsystem" or "." not in path[0] else ():
            steps.append(Step(offset, name, "text", receiver))
            offset, receiver = offset + len(name) + 1, f"{receiver}.{fold(name)}.{kind}"
    return steps
