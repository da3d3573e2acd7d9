"""Names that run nothing, and so are no references, but must follow a rename all the same."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from indexer.edits.code.outline import Outline
from indexer.edits.refactoring.texts import Texts
from indexer.family import Family
from indexer.metadata.xml import XmlError, child, parse_xml
from indexer.names import fold, fold_case
from indexer.references.full_names import DOTTED, full_name_steps
from indexer.references.in_forms import form_uses, side_file_uses
from indexer.references.lookup import schema_of
from indexer.references.matching import Matcher
from indexer.references.notation import read_detail
from indexer.references.reference import Reference
from indexer.references.targets import Target
from indexer.references.xml_text import XmlText
from indexer.resolution.model import Site
from indexer.resolution.resolver import Resolver
from indexer.resolution.subjects import folder_of
from indexer.search.code_search import Query, all_hits
from indexer.view import View
from store import contents, modules, trees

COMMENT, SNAPSHOT, COPY = "comment", "base form", "copy of the base"

# A line as far as its comment. Its first string may have begun on an earlier line.
_BEFORE_COMMENT = re.compile(r'(?:\s*+\|[^"]*+"?)?(?:[^"/]++|"[^"]*+"?|/(?!/))*+')
_HOLDS_FORMS = ("form", "other")


def in_comments(family: Family, target: Target) -> Iterator[Reference]:
    """Full names and Module.Method: a method's description gives types and links in this way."""
    matcher, resolver = Matcher(target, schema_of(family)), Resolver(family)
    is_module = target.kind == "CommonModule"
    module = fold(f"{folder_of(target.fqn)}/Module.bsl") if is_module else ""
    for view in family.views:
        hits = all_hits(view, Query(rf"//.*\b{target.name}\b", is_regex=True))
        for hit in hits:
            code = _BEFORE_COMMENT.match(hit.lines[0])
            for dotted in DOTTED.finditer(hit.lines[0], code.end() if code else 0):
                first, second, *_ = map(fold, dotted[0].split("."))
                offsets = [
                    step.offset
                    for step in full_name_steps(dotted[0], dotted.start())
                    if fold(step.name) == matcher.key
                    and (step.use == "text" or matcher.has_paths)
                    and _is_meant(matcher, step.name, step.use, step.receiver, "string")
                ]
                site = Site(view.name, hit.source_path)
                if is_module and first == matcher.key and resolver.symbols_in(site, module, second, True):
                    offsets.append(dotted.start())
                yield from (Reference(*site, hit.line, at + 1, len(target.name), "code", "", COMMENT) for at in offsets)


def in_snapshots(family: Family, target: Target) -> Iterator[Reference]:
    """An adopted form keeps a copy of its base, from which the platform tells what the extension has changed."""
    matcher = Matcher(target, schema_of(family))
    for view in family.extensions:
        for path, owner, text in _form_texts(view):
            is_beside = "/baseform/" in path.lower()
            if not (is_beside or "<BaseForm" in text) or matcher.key not in fold_case(text):
                continue
            with suppress(XmlError):
                xml = XmlText(text, parse_xml(text))
                if (snapshot := child(xml.root, "BaseForm")) is not None:
                    xml.root = snapshot
                for use in (side_file_uses if is_beside and not path.endswith(".form") else form_uses)(xml):
                    kind, _, possible = read_detail(use.detail or "")
                    is_sought = fold(use.name) == matcher.key and use.kind in ("text", "field") and not possible
                    if is_sought and _is_meant(matcher, use.name, use.kind, use.receiver, kind):
                        yield Reference(view.name, path, use.line, use.column, len(use.name), kind, owner, SNAPSHOT)


def in_deleted_copies(family: Family, texts: Texts, changed: Sequence[Reference]) -> Iterator[Reference]:
    """A ChangeAndValidate body must repeat its base even under #Delete, where nothing is parsed."""
    originals = defaultdict(list)
    for each in changed:
        if each.in_module and family.base and each.project == family.base.name:
            originals[each.path].append(each)
    for view in family.extensions:
        for path, found in originals.items():
            if module := modules.find_module(view.connection, view.tree.id, fold(path)):
                whole = Reference(view.name, module.source_path, 0, 0, 0, "code")
                yield from _copies(texts, whole, found)


def _copies(texts: Texts, module: Reference, originals: list[Reference]) -> Iterator[Reference]:
    lines = texts.lines(texts.file_of(module))
    outline = Outline("\n".join(lines))
    for branch in outline.branches:
        for number in range(outline.line(branch.start), outline.line(branch.end)):
            code = lines[number - 1]
            for each in originals if branch.opener.kind == "Delete" else ():
                if (original := texts.line(each)).strip() == code.strip():
                    column = each.column + len(code.rstrip()) - len(original.rstrip())
                    yield module._replace(line=number, column=column, length=each.length, kind=each.kind, place=COPY)


def _is_meant(matcher: Matcher, name: str, use: str, receiver: str, kind: str) -> bool:
    match = matcher.full_name(name, receiver) if use == "text" else matcher.field(name, receiver, kind)
    return match is not None and match.length > 0 and not match.possible and not match.shared


def _form_texts(view: View) -> Iterator[tuple[str, str, str]]:
    files = trees.files_of_roles(view.connection, view.tree.id, _HOLDS_FORMS)
    loaded = contents.load_contents(view.connection, [file.content_id for file in files])
    return ((file.path, file.owner, loaded[file.content_id].text or "") for file in files)
