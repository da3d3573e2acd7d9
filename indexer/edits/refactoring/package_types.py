"""Deleting a type or a property of an XDTO package."""

import re
from collections.abc import Iterator

from indexer.edits.draft import Draft
from indexer.edits.metadata.xdto_members import existing_element, locate_member, member_name
from indexer.edits.refactoring.documents import Documents, outwards_of
from indexer.edits.refactoring.subjects import Deletion, Subject
from indexer.edits.refactoring.texts import File
from indexer.errors import NotFoundError
from indexer.family import Family
from indexer.metadata.writing.splicing import Span
from indexer.names import upper_first
from indexer.navigation.objects import file_text
from indexer.references.reference import Reference
from indexer.references.search import references_to
from store import trees

_NAMING_TYPES = ("type", "base", "itemType", "memberTypes")


def delete_from_package(draft: Draft, family: Family, subject: Subject) -> Deletion:
    documents, package = Documents(draft, family), subject.located.fqn
    body = next((file for file in subject.located.files if file.role == "xdto"), None)
    if body is None:
        raise NotFoundError(f"Object not found: {subject.fqn}. {package} is empty; get_metadata_details shows it.")
    file = File(family.own.name, body.path)
    document = documents.open(file)
    span = existing_element(locate_member(package, document.root, list(subject.words)))
    items = [(_kind(each), name) for each in span.walk() if (name := member_name(each))]
    # Nothing can name a property of a type.
    uses = list(_uses(family, documents, subject, span)) if span.parent is document.root else []
    document.remove(span)
    documents.save(file)
    return Deletion(subject, items, [], [], uses, [])


def _uses(family: Family, documents: Documents, subject: Subject, deleted: Span) -> Iterator[Reference]:
    """In any package, and in the operations of web services."""
    name, namespace = member_name(deleted), str(subject.obj.properties.get("namespace", ""))
    attributes = ("ref",) if deleted.name == "property" else _NAMING_TYPES
    owners = {File(*each[:2]): each.owner for each in references_to(family, subject.located.fqn) if each.owner}
    owners = {file: owner for file, owner in owners.items() if owner.startswith("WebService.")}
    for view in family.views:
        for file in trees.files_of_roles(view.connection, view.tree.id, ["xdto"]):
            if re.search(rf"[:}}]{re.escape(name)}[\s\"]", file_text(view, file) or ""):
                owners[File(view.name, file.path)] = file.owner
    for each, owner in owners.items():
        document = documents.open(each)
        for span in document.root.walk():
            is_named = (namespace, name) in _named(span, attributes)
            if is_named and deleted not in (span, *outwards_of(span)):
                place = ".".join(filter(None, (e.attributes.get("name") for e in [span, *outwards_of(span)][::-1])))
                yield Reference(*each, document.text.count("\n", 0, span.offset) + 1, 0, 0, "xdto", owner, place)


def _named(span: Span, attributes: tuple[str, ...]) -> Iterator[tuple[str | None, str]]:
    """The namespaces and names that an element refers to."""
    if span.find("nsUri"):
        yield span.text_of("nsUri"), span.text_of("name")
    values = [span.text] if span.name.startswith("XDTO") else [span.attributes.get(name, "") for name in attributes]
    for value in " ".join(values).split():
        if value.startswith("{"):
            uri, _, name = value[1:].partition("}")
            yield uri, name
        else:
            prefix, _, name = value.partition(":")
            declared = (each.attributes.get(f"xmlns:{prefix}") for each in (span, *outwards_of(span)))
            yield next(filter(None, declared), None), name


def _kind(span: Span) -> str:
    return upper_first(span.name)
