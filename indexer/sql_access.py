"""A caller's own SQL, over the views of one family."""

import re
import threading
from functools import cache

from indexer import standing
from indexer.errors import NotReadyError, RequestError
from indexer.family import Family
from indexer.history.chronicle import Chronicle
from indexer.metadata.kinds import KINDS
from indexer.names import name_key
from indexer.navigation.objects import default_language
from indexer.uses import BARE, THIS_FORM
from store import views
from store.database import Database
from store.sandbox import Scope, confined
from store.sandbox_statement import Answer, Limits, StatementError, run_statement

__all__ = ["Answer", "needs_history", "run_query"]

_ATTRIBUTE_KINDS = (
    *("Attribute", "Dimension", "Resource", "AddressingAttribute", "Column", "Field"),
    *("AccountingFlag", "ExtDimensionAccountingFlag"),
)
_MODULE_OF_TYPE = {"Manager": "ManagerModule", "Object": "ObjectModule", "RecordSet": "RecordSetModule"}
_METADATA = ("метаданные", "metadata")
_LIBRARIES = {
    "CommonPicture": ("библиотекакартинок", "picturelib"),
    "StyleItem": ("цветастиля", "stylecolors", "шрифтыстиля", "stylefonts"),
    "CommonModule": (BARE, "<Global>"),
}
_ONE_QUERY = "Only one read-only query is run: SELECT, WITH, VALUES or TABLE."
_ONLY_VIEWS = f"The views are {', '.join(name for name in views.VIEWS if name != 'references')}."
# By SQLSTATE, or by its class.
_NEXT_STEPS = {
    "42601": _ONE_QUERY,
    "0A": _ONE_QUERY,
    "25": _ONE_QUERY,
    "42501": f"A statement may only read the views. {_ONLY_VIEWS}",
    "42P01": _ONLY_VIEWS,
    "42703": "get_tool_guide lists each view's columns.",
    "57014": "Narrow the query, or raise timeoutSeconds.",
    "53": "Narrow the query.",
}
_CASE_BLIND = re.compile(r"\b(?:ilike|lower|upper)\b|~\*", re.IGNORECASE)
_TURNS = threading.Semaphore(4)  # each statement takes a connection and a core of the server


def needs_history(statement: str) -> bool:
    return "commits" in statement.lower()


def run_query(
    database: Database, family: Family, history: Chronicle | None, statement: str, rows: int, seconds: float
) -> Answer:
    """The family's open transaction keeps a rebuild waiting until the statement has ended."""
    base, revisions = family.base, history.ancestry.order if history else []
    scopes = [
        Scope(
            view.name,
            view.tree.id,
            base.tree.id if base and view is not base else None,
            default_language(view) or default_language(base or view) or "ru",
            revisions if view is family.own else [],
        )
        for view in family.views
    ]
    if not _TURNS.acquire(timeout=seconds):
        raise NotReadyError("Too many statements are running. Please wait and retry.")
    try:
        with confined(database, _definition(), scopes) as connection:
            answer = run_statement(connection, statement, Limits(rows, seconds))
    except StatementError as error:
        raise RequestError(_explained(error, statement, seconds)) from None
    finally:
        _TURNS.release()
    if _CASE_BLIND.search(statement) and not statement.isascii():
        family.own.notes.append("ILIKE, lower, upper and ~* fold only Latin letters. Write fold(name) LIKE '%цен%'.")
    return answer


def _explained(error: StatementError, statement: str, seconds: float) -> str:
    reason = f"it ran longer than {seconds:g} s" if error.code == "57014" else str(error)
    step = error.hint or _NEXT_STEPS.get(error.code) or _NEXT_STEPS.get(error.code[:2], "Mend it and try again.")
    place = ""
    if error.offset is not None:
        before = statement[: error.offset]
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        place = f" at line {line}, column {column}"
        if error.code == "42601" and statement[error.offset :].lower().startswith("references"):
            step = 'REFERENCES is a reserved word: write refs, or "references" in quotes.'
    return f"The statement failed{place}: {reason}. {step}"


@cache
def _definition() -> str:
    modules = [("CommonModule", "Module", "%"), ("CommonModule", "Module", "<CommonModule.%>")]
    objects = [(kind, receiver) for kind, receivers in _LIBRARIES.items() for receiver in receivers]
    members = []
    for kind in KINDS:
        plurals = [name_key(kind.plural), name_key(kind.russian_plural)]
        in_metadata = [f"{root}.{plural}" for root in _METADATA for plural in plurals]
        objects += [(kind.name, each) for each in (kind.name, *in_metadata, *(plurals if kind.global_manager else ()))]
        if kind.global_manager:
            managers = [f"{plural}.%" for plural in plurals]
            modules += [(kind.name, "ManagerModule", each) for each in managers]
            modules += [(kind.name, module, f"<{kind.name}{word}.%>") for word, module in _MODULE_OF_TYPE.items()]
            typed = [f"<{kind.name}{word}.%>" for word in ("Ref", "Object")]
            values = [*managers, "<EnumManager.%>"] if kind.name == "Enum" else typed
            members += [(kind.name, each) for each in (f"{kind.name}.%", *values)]
    return views.definition(
        views.Words(
            attribute_kinds=_ATTRIBUTE_KINDS,
            own_receivers=(BARE, THIS_FORM, "этотобъект", "thisobject", "этаформа", "thisform"),
            module_spellings=modules,
            object_spellings=objects,
            member_spellings=members,
            public_regions=standing.PUBLIC_REGIONS,
            deprecated_regions=standing.DEPRECATED_REGIONS,
            deprecated_comment=standing.DEPRECATED_COMMENT,
        )
    )
