"""Telling the references that write a register from those that read it."""

from collections import defaultdict

from indexer import platform
from indexer.names import fold
from indexer.references.reference import Access, Reference
from indexer.references.targets import Target
from indexer.resolution.model import Site
from indexer.resolution.resolver import Resolver
from indexer.uses import CALLS
from store import uses
from store.uses import PieceUse

_BY_KIND: dict[str, Access] = {"register-records": "write", "query": "read", "restriction": "read"}
_CREATING = ("CreateRecordSet", "CreateRecordManager")
_READING = ("Get", "GetFirst", "GetLast", "Select", "SelectByRecorder", "SliceFirst", "SliceLast", "GetBase")
_READING_TOTALS = ("Balance", "Turnovers", "DrCrTurnovers")
_WRITING = ("Write", "Delete")
_CHANGING = ("Add", "AddReceipt", "AddExpense", "Insert", "Load", "LoadColumn", "Clear")


def with_access(resolver: Resolver, register: Target, found: list[Reference]) -> list[Reference]:
    rows = defaultdict(list)
    piece_ids = {each.piece[0] for each in found if each.piece and each.kind == "code"}
    for row in uses.uses_of_pieces(resolver.family.own.connection, piece_ids, (*CALLS, "read", "write")):
        if fold(register.name) in row.receiver or row.key == fold(register.name):
            rows[row.piece_id].append(row)
    marked = []
    for each in found:
        if each.piece and each.kind == "code":
            access = _in_code(resolver, register, each, sorted(rows[each.piece[0]], key=lambda row: row[3:5]))
        else:
            access = each.access or _BY_KIND.get(each.kind, "")
        marked.append(each._replace(access=access))
    return marked


def _in_code(resolver: Resolver, register: Target, reference: Reference, rows: list[PieceUse]) -> Access:
    """By the method that follows the name, and by what the rest of the piece does with a set that it makes."""
    site, before = Site(reference.project, reference.path), reference.piece[1] if reference.piece else 0
    own, *later = [row for row in rows if (row.line + before, row.column) >= (reference.line, reference.column)]
    if any(value.name == "RegisterRecordsCollection" for value in resolver.types(site, own.receiver)):
        return "write"
    called = later and later[0].kind in CALLS and later[0].receiver.endswith(own.key)
    method = platform.member_of(f"{register.kind}Manager", later[0].key, "method") if called else None
    if method is None or method.name not in _CREATING:
        return "read" if method and method.name in (*_READING, *_READING_TOTALS) else ""
    done = set()
    for row in later[1:]:
        for value in resolver.types(site, row.receiver):
            if value.subject == register.fqn and value.name.startswith(f"{register.kind}Record"):
                member = platform.member_of(value.name, row.key, "method") if row.kind in CALLS else None
                done.add(member.name if member else row.kind)
    if not done.isdisjoint(_WRITING):
        return "write"
    return "read" if "Read" in done and done.isdisjoint((*_CHANGING, "write")) else "may write"
