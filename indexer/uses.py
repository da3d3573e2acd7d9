"""Uses of names. A use depends on the text of its piece or XML file alone; what it means is decided in a tree.

A use's receiver says what the name is looked up in. Names in it are folded, and types are in English:

    (empty)                      a bare name: the module's own context, then the global one
    ?                            a value of which nothing is known
    цены                         a name that the method does not declare: a common module, an attribute, Catalogs
    остаток()                    the result of a bare call
    <CatalogObject.товары>       a value of a type; also <Array>, <CommonModule.цены>, <Form.CommonForm.вопрос>
    <ThisForm>                   the module's own form, or any form in a module that has none
    <Global>                     the global context alone, in a method that has no access to its form
    <Event.прикопировании.0>     a parameter of a method that is named after an event, if its module has that event
    справочники.товары.выбрать() one of those roots with steps: `.name`, `.name()`, `.[]` for what For Each gives,
                                 `.[i]` for an index, `.*` for an array of these, `.=` for the value of a form's data
    a|b                          either, as after branches that assign different values
    ~цены|<Number>               a variable that was assigned but not declared: the first part counts only where the
                                 module's context has that name, since the assignment then declares nothing
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from indexer.names import name_key

UseKind = Literal[
    "call",  # as a statement
    "value_call",  # whose result is used
    "callback",  # a method that the platform is told to call: by NotifyDescription, AttachIdleHandler, AddHandler...
    "mention",  # a string that may name a method: "Module.Method"
    "interception",  # the base method in an extension's &Before("Name"); `detail` is the annotation
    "handler",  # a method bound in XML; `detail` is the event. A bare one is in the module of the file's owner
    "read",  # a property, or a bare name
    "write",  # the same, assigned to
    "form_attribute",  # its declaration: `receiver` holds its types, and `detail` is MAIN for the main one
    "form_table",  # its declaration: `receiver` is the path of its data
    "text",  # this and the next three name metadata in strings and XML: see indexer/references/notation.py
    "field",
    "list_field",
    "argument",
]
CALLS: tuple[UseKind, ...] = ("call", "value_call")
OF_METHODS: tuple[UseKind, ...] = (*CALLS, "callback", "mention", "interception", "handler")

BARE = ""
UNKNOWN = "?"
UNDEFINED = "<Undefined>"
THIS_FORM = "<ThisForm>"
GLOBAL = "<Global>"
EVENT_PARAMETER = "<Event."
FORM_VALUE = "="
ELEMENT = "[]"
INDEXED = "[i]"
ARRAY_OF = "*"
IF_KNOWN = "~"
MAIN = "main"

_MOST_ALTERNATIVES = 8


class Use(NamedTuple):
    name: str  # as written
    line: int  # from 1, in the piece or the XML file
    column: int  # from 1, of the name's first letter; 0 where only the line is known
    kind: UseKind
    receiver: str
    arguments: int | None = None  # of a call, skipped ones included
    detail: str | None = None


def of_type(type_name: str) -> str:
    """The receiver for a type with an English name: Array, CatalogRef.Товары."""
    head, dot, name = type_name.partition(".")
    return f"<{head}{dot}{name_key(name)}>"


def either(receivers: Iterable[str], most: int = _MOST_ALTERNATIVES) -> str:
    """A value that may be any of these. Undefined has no members, so it counts only when it is alone."""
    paths = dict.fromkeys("|".join(receivers).split("|"))
    paths.pop(UNDEFINED, None)
    if len(paths) > most:
        paths = dict.fromkeys([*list(paths)[: most - 1], UNKNOWN])
    return "|".join(paths) or UNDEFINED


def split_path(path: str) -> list[str]:
    """The root and the steps of one alternative."""
    if not path.startswith("<"):
        return path.split(".")
    root, _, steps = path.partition(">")
    return [f"{root}>", *steps.split(".")[1:]]
