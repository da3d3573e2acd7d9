"""Copying an object or a member under a new name."""

import re
import uuid
from collections.abc import Callable
from typing import NamedTuple

from indexer.decoding import decode, encode
from indexer.edits.draft import Draft
from indexer.edits.metadata.new_names import require_identifier
from indexer.edits.refactoring.documents import DECLARING, Documents, declared_by, outwards_of
from indexer.edits.refactoring.folders import own_files, renamed_path
from indexer.edits.refactoring.new_names import require_free_name
from indexer.edits.refactoring.subjects import OBJECT, PREDEFINED, Subject, find_subject, planner_for
from indexer.edits.refactoring.texts import File, Texts
from indexer.edits.refactoring.usages import certain_references
from indexer.errors import RequestError
from indexer.family import Family
from indexer.metadata.layout import place_of
from indexer.metadata.writing.nodes import Node
from indexer.metadata.writing.splicing import Span, XmlDocument
from indexer.references.reference import Reference

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# Where an id is given, as against referred to.
_GIVEN_ID = re.compile(
    rf'(?:\s(?:uuid|id|typeId|valueTypeId|thisNode|objectId)="|<xr:(?:TypeId|ValueId|ThisNode|ObjectId)>)({_UUID.pattern})'
)
_ROUTE_MAPS = ("/Flowchart.xml", "/Flowchart.scheme")  # their points are values that the infobase stores
# No two objects of the kind may have the same value of this property.
_UNIQUE = {
    "XDTOPackage": "namespace",
    "HTTPService": "rootURL",
    "WebService": "descriptorFileName",
    "Language": "languageCode",
    "URLTemplate": "template",
}


class Clone(NamedTuple):
    original: Subject
    fqn: str
    adjusted: int  # how many of its own references now name the copy
    possible: list[Reference]  # in the original: these may mean it, and were copied as they are


def plan_clone(draft: Draft, family: Family, fqn: str, new_name: str) -> Clone:
    require_identifier(new_name)
    subject = find_subject(family.own, fqn)
    return planner_for(subject, PLANNERS, "clone")(draft, family, subject, new_name)


def _clone_object(draft: Draft, family: Family, subject: Subject, name: str) -> Clone:
    if subject.kind == PREDEFINED:
        raise RequestError(f"{subject.fqn} is data, whose copy would repeat its code. Add one with create_metadata.")
    if subject.obj.adopted:
        raise RequestError(f"{subject.fqn} is adopted, and says little of itself. Clone it in the base configuration.")
    require_free_name(family, subject, name)
    view, texts, documents = family.own, Texts(draft, family), Documents(draft, family)
    files = [File(view.name, path) for path in own_files(draft, view, subject)]
    sure, left = (
        [each for each in found if each.project == view.name] for found in certain_references(family, texts, subject)
    )
    declaring = (each for each in sure if each.kind in DECLARING and texts.file_of(each) not in files)
    blocks = {File(*each[:2]): block for each in declaring if (block := declared_by(documents.span_at(each)))}

    def is_own(each: Reference) -> bool:
        file = texts.file_of(each)
        return file in files or (file in blocks and blocks[file] in (at := documents.span_at(each), *outwards_of(at)))

    own, possible = list(filter(is_own, sure)), list(filter(is_own, left))
    renamed = texts.replaced(own, subject.name, name)
    copies = {file.path: renamed.get(file) or draft.read(view, file.path) or b"" for file in files}
    describing = [block.source for block in blocks.values()]
    for path, data in copies.items():
        place = place_of(view.manifest.layout, path)
        if place and (place.role in ("descriptor", "predefined") or path.endswith(_ROUTE_MAPS)):
            describing.append(decoded.text if (decoded := decode(data)) else "")
    ids = {old: str(uuid.uuid4()) for text in describing for old in _GIVEN_ID.findall(text)}
    for path, data in copies.items():
        new_path = renamed_path(view, subject, path, name)
        if draft.read(view, new_path) is not None:
            raise RequestError(f"{new_path} already exists. Remove it, or choose another name.")
        place = place_of(view.manifest.layout, path)
        draft.write(view, new_path, _with_ids(data, ids) if place and place.syntax == "xml" else data)
    for file, block in blocks.items():
        document = documents.open(file)
        last = [each for each in outwards_of(block)[0].children if each.tag == block.tag][-1]
        document.insert_after(last, [_same_in(document, block, _with_ids(renamed[file], ids))])
        documents.save(file)
    if unique := _UNIQUE.get(subject.kind):
        draft.notes.append(f"The copy has the original's {unique}, which must differ. Set it with modify_metadata.")
    return Clone(subject, subject.named(name), sum(each.kind not in DECLARING for each in own), possible)


PLANNERS: dict[str, Callable[[Draft, Family, Subject, str], Clone]] = {OBJECT: _clone_object}


def _with_ids(data: bytes, ids: dict[str, str]) -> bytes:
    """Forms and command interfaces may name a member by its id."""
    decoded = decode(data)
    if decoded is None or decoded.spelling is None:
        return data
    return encode(_UUID.sub(lambda found: ids.get(found[0], found[0]), decoded.text), decoded.spelling)


def _same_in(document: XmlDocument, block: Span, changed: bytes) -> Node:
    """The block as another version of its file has it, in which only names and ids differ."""
    return list(XmlDocument(changed, document.dialect).root.walk())[list(document.root.walk()).index(block)].as_node()
