"""Renaming a method wherever it is certainly meant."""

from collections import defaultdict
from typing import NamedTuple

from indexer.edits.code.methods import require_valid_name
from indexer.edits.code.outline import Outline
from indexer.edits.code.target import target_at
from indexer.edits.draft import Draft
from indexer.errors import RequestError
from indexer.family import Family
from indexer.labels.following import rename_in_bookmarks
from indexer.names import fold_case, name_key
from indexer.resolution import calls, occurrences
from indexer.resolution.model import Method, Site
from indexer.resolution.occurrences import Occurrence
from indexer.resolution.quoted import quoted_names
from indexer.resolution.resolver import Resolver
from indexer.uses import BARE

_KINDS = {"value_call": "call", "mention": "string"}


class Match(NamedTuple):
    project: str
    path: str  # of a module as EDT spells it, and of XML as it is on disk
    line: int
    column: int
    kind: str  # definition, call, callback, handler, interception, string or copy
    code: str  # its line before the change


class Renaming(NamedTuple):
    method: Method
    changed: list[Match]
    possible: list[Match]  # left alone


class _File(NamedTuple):
    project: str
    path: str
    is_module: bool = True


class _Texts:
    """The lines of the files that a rename looks at."""

    def __init__(self, draft: Draft, family: Family) -> None:
        self._draft = draft
        self._views = {view.name: view for view in family.views}
        self._read: dict[_File, tuple[str, list[str]]] = {}

    def lines(self, file: _File) -> list[str]:
        if file not in self._read:
            view = self._views[file.project]
            path = target_at(view, file.path).path if file.is_module else file.path
            self._read[file] = path, (self._draft.read_text(view, path) or "").split("\n")
        return self._read[file][1]

    def match(self, file: _File, line: int, column: int, kind: str) -> Match:
        return Match(file.project, file.path, line, column, _KINDS.get(kind, kind), self.lines(file)[line - 1])

    def write(self, file: _File, matches: list[Match], length: int, name: str) -> None:
        path, lines = self._read[file]
        for match in sorted(matches, reverse=True):
            line = lines[match.line - 1]
            lines[match.line - 1] = line[: match.column - 1] + name + line[match.column - 1 + length :]
        self._draft.write_text(self._views[file.project], path, "\n".join(lines))


def plan_renaming(draft: Draft, family: Family, module_path: str, name: str, new_name: str) -> Renaming:
    require_valid_name(new_name)
    resolver, texts = Resolver(family), _Texts(draft, family)
    method = calls.find_method(resolver, family.own, module_path, name)
    found = calls.callers(resolver, method)
    shared = set(found.shared)
    sure = [use for use in found.sure if use not in shared]
    _require_renamable(resolver, method, sure, new_name)

    changed: dict[_File, list[Match]] = defaultdict(list)
    changed[_File(*method.site)] = _definitions(texts, method)
    left = [*found.shared, *found.possible]
    for use in sure:
        file = _File(use.site.project, use.file or use.site.path, use.file is None)
        match = texts.match(file, use.line, use.column, use.kind)
        if use.column and fold_case(match.code[use.column - 1 :]).startswith(fold_case(method.name)):
            changed[file].append(match)
        else:  # spelled with XML's entities
            left.append(use)
    for file, match in _deleted_copies(resolver, texts, sure, changed):
        changed[file].append(match)
    for file, matches in changed.items():
        changed[file] = sorted({match[:4]: match for match in matches}.values())
        texts.write(file, changed[file], len(method.name), new_name)
        if file.is_module:
            view, own_name = resolver.trees[file.project].view, new_name if file == _File(*method.site) else None
            rename_in_bookmarks(draft, view, file.path, texts.lines(file), method.name, own_name)
    draft.notes += calls.blind_spots(resolver)
    possible = [
        Match(use.site.project, use.file or use.site.path, use.line, use.column, _KINDS.get(use.kind, use.kind), code)
        for use, code in zip(left, occurrences.line_texts(resolver, left), strict=True)
    ]
    possible += [
        Match(*each.site, each.line, each.column, "string", each.code) for each in quoted_names(resolver, method)
    ]
    return Renaming(method, [match for matches in changed.values() for match in matches], possible)


def _require_renamable(resolver: Resolver, method: Method, uses: list[Occurrence], new_name: str) -> None:
    if new_name == method.name:
        raise RequestError(f"The method is already named {new_name}. Pass another newName.")
    key = name_key(new_name)
    if key == name_key(method.name):
        return
    for each in (method, method._replace(name=new_name)):
        if event := calls.platform_event(each):
            raise RequestError(
                f"The platform calls {each.name} by that name, as the handler of {event}, so a rename would change "
                "what runs. If that is meant, use write_method_source."
            )
    # The new name must mean nothing yet where the method is declared or used, or a call would change its target.
    asked = [(Site(project, method.site.path), BARE) for project in (method.site.project, *resolver.trees)]
    for site, receiver in dict.fromkeys(asked + [(use.site, use.receiver) for use in uses]):
        for other in resolver.resolve(site, receiver, key, "call").meanings:
            owner = f"a method of {'/'.join(other.site)}" if isinstance(other, Method) else "a method of the platform"
            raise RequestError(f"The name {new_name} is taken: in {site.path} it is {owner}. Choose another newName.")


def _definitions(texts: _Texts, method: Method) -> list[Match]:
    file = _File(*method.site)
    outline = Outline("\n".join(texts.lines(file)))
    return [
        texts.match(file, outline.line(at), at - outline.text.rfind("\n", 0, at), "definition")
        for at in outline.headers_of(method.name)
    ]


def _deleted_copies(
    resolver: Resolver, texts: _Texts, uses: list[Occurrence], changed: dict[_File, list[Match]]
) -> list[tuple[_File, Match]]:
    """A ChangeAndValidate body must repeat its base even under #Delete, where nothing is parsed."""
    holders = list(dict.fromkeys(filter(None, occurrences.enclosing_methods(resolver, uses))))
    found = []
    for holder, interceptors in zip(holders, calls.interceptors_of(resolver, holders), strict=True):
        originals = [each for each in changed[_File(*holder.site)] if holder.line <= each.line <= holder.last_line]
        for copy in (copy for use, copy in interceptors if use.detail == "ChangeAndValidate"):
            file = _File(*copy.site)
            outline = Outline("\n".join(texts.lines(file)))
            deleted = [branch for branch in outline.branches if branch.opener.kind == "Delete"]
            numbers = (n for each in deleted for n in range(outline.line(each.start), outline.line(each.end)))
            for number in (n for n in numbers if copy.line <= n <= copy.last_line):
                code = texts.lines(file)[number - 1]
                found += [
                    (file, texts.match(file, number, each.column - _indent(each.code) + _indent(code), "copy"))
                    for each in originals
                    if each.code.strip() == code.strip()
                ]
    return found


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
