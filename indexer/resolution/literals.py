"""Functions whose string arguments name a method, or tell the type of the result."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from indexer import platform
from indexer.metadata.kinds import find_kind, find_member_kind
from indexer.names import name_key
from indexer.uses import of_type

_Row = TypeVar("_Row")

NAME = re.compile(r'"\s*+([^\W\d]\w*+)\s*+"')
DOTTED = re.compile(r'"(\w++(?:\.\w++){0,3})"')
# "Module.Method", "Catalogs.Products.Method", "Report.Sales.ObjectModule.Method", or code that starts so.
MENTION = re.compile(r'"(\w++(?:\.\w++){0,2})\.([^\W\d]\w*+)["(]')


class Callback(NamedTuple):
    name_at: int  # the argument that names the method
    owner: int | Literal["receiver", "form"]  # whose method it is: an argument's, the call's receiver's, a form's


def _by_name(rows: dict[str, _Row]) -> dict[str, _Row]:
    return {name_key(name): row for names, row in rows.items() for name in names.split()}


CALLBACKS = _by_name(
    {
        "ОписаниеОповещения NotifyDescription CallbackDescription": (Callback(0, 1), Callback(3, 4)),
        "ПодключитьОбработчикОжидания AttachIdleHandler": (Callback(0, "receiver"),),
        "ОтключитьОбработчикОжидания DetachIdleHandler": (Callback(0, "receiver"),),
        "ПодключитьОбработчикОповещения AttachNotificationHandler": (Callback(0, "receiver"),),
        "ОтключитьОбработчикОповещения DetachNotificationHandler": (Callback(0, "receiver"),),
        "УстановитьДействие SetAction": (Callback(1, "form"),),
    }
)
ACTION = frozenset({"действие", "action"})  # the property of a form's command that names its handler
TYPE_FUNCTION = frozenset({"тип", "type"})
FORM_DATA_TO_VALUE = frozenset({"данныеформывзначение", "formdatatovalue"})

_MODULE_WORDS = _by_name({"МодульМенеджера ManagerModule": "Manager", "МодульОбъекта ObjectModule": "Object"})


def module_named(written: str) -> str | None:
    """The receiver for Prices, Catalogs.Products or Report.Sales.ObjectModule."""
    first, *rest = written.split(".")
    if not rest:
        return of_type(f"CommonModule.{first}")
    kind = find_kind(first)
    suffix = "Manager" if len(rest) == 1 else _MODULE_WORDS.get(name_key(rest[1]))
    if kind is None or suffix is None or len(rest) > 2:
        return None
    return of_type(f"{kind.name}{'' if kind.name == 'CommonModule' else suffix}.{rest[0]}")


def form_named(written: str) -> str | None:
    """The receiver for CommonForm.Question or Catalog.Products.Form.Item."""
    first, *rest = written.split(".")
    kind = find_kind(first)
    if kind and kind.name == "CommonForm" and len(rest) == 1:
        return f"<Form.CommonForm.{name_key(rest[0])}>"
    if kind and len(rest) == 3 and (member := find_member_kind(rest[1])) and member.name == "Form":
        return f"<Form.{kind.name}.{name_key(rest[0])}.Form.{name_key(rest[2])}>"
    return None


def type_named(written: str) -> str | None:
    known = platform.canonical_type(written)
    return of_type(known) if known else None


def _reference_named(written: str) -> str | None:
    first, *rest = written.split(".")
    kind = find_kind(first)
    return of_type(f"{kind.name}Ref.{rest[0]}") if kind and rest else None


def _manager_named(written: str) -> str | None:
    return module_named(written) if "." in written else None


# The result of each, from the text of its first argument.
RESULTS: dict[str, Callable[[str], str | None]] = _by_name(
    {
        "ОбщийМодуль CommonModule": module_named,
        "МенеджерОбъектаПоПолномуИмени ObjectManagerByFullName": _manager_named,
        "ПолучитьФорму GetForm ОткрытьФорму OpenForm": form_named,
        "ПредопределенноеЗначение PredefinedValue": _reference_named,
    }
)
# These give the value that their first argument names.
EVALUATORS = frozenset({"вычислить", "eval", "реквизитформывзначение", "formattributetovalue"})
TELL_TYPES = frozenset({*RESULTS, *EVALUATORS, *FORM_DATA_TO_VALUE})
