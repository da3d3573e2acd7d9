"""Finding metadata objects and their members."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from sys import intern
from typing import NamedTuple

from indexer.errors import NotFoundError, RequestError
from indexer.metadata.assemble import assemble
from indexer.metadata.bodies.exchange import read_exchange_content
from indexer.metadata.bodies.predefined import read_predefined
from indexer.metadata.fqn import parse_fqn
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.objects import MetadataObject, Value
from indexer.metadata.xml import XmlError
from indexer.names import did_you_mean, name_key
from indexer.view import View
from store import contents, markers, objects, trees
from store.objects import ObjectRow
from store.trees import TreeFile

# Designer keeps in files of their own what EDT keeps as properties.
SIDE_FILES: dict[str, tuple[str, Callable[[str], list[Value]]]] = {
    "predefined": ("predefined", read_predefined),
    "exchange-content": ("content", read_exchange_content),
}


class Located(NamedTuple):
    fqn: str  # in English, with the names as they are declared
    chain: list[MetadataObject]  # from the top-level object to the one that was named
    files: list[TreeFile]  # of the whole top-level object

    @property
    def own_files(self) -> list[TreeFile]:
        """Of the named object alone. The top object's name is skipped: an external object's file need not bear it."""
        wanted = name_key(self.fqn).split(".")[2:]
        return [file for file in self.files if name_key(file.owner).split(".")[2:] == wanted]

    def content_file(self, role: str) -> TreeFile | None:
        """A form that was once ordinary may keep its binary file beside the new one."""
        fitting = (file for file in self.own_files if file.role == role)
        return min(fitting, key=lambda file: file.nature != "xml", default=None)


def load_object(view: View, fqn: str, files: list[TreeFile] | None = None) -> Located:
    """A caller that has the files of the top-level object may pass them."""
    top, files = _load_top(view, *parse_fqn(fqn)[0], fqn, files)
    return locate_member(top, files, fqn)


def locate_member(top: MetadataObject, files: list[TreeFile], fqn: str) -> Located:
    """By a full name that starts with the top-level object's."""
    chain = [top]
    for member_kind, member_name in parse_fqn(fqn)[1:]:
        fitting = [child for child in chain[-1].children if child.kind == member_kind]
        member = next((child for child in fitting if name_key(child.name) == name_key(member_name)), None)
        if member is None:
            owner, near = full_name(chain), did_you_mean(member_name, [child.name for child in fitting])
            raise NotFoundError(
                f"Object not found: {fqn}. {owner} has no {member_kind} {member_name}.{near} "
                f"get_metadata_details on {owner} lists its members, and get_metadata_objects the objects."
            )
        chain.append(member)
    return Located(full_name(chain), chain, files)


def full_name(chain: Iterable[MetadataObject]) -> str:
    return ".".join(part.kind if part.kind == CONFIGURATION.name else f"{part.kind}.{part.name}" for part in chain)


def file_text(view: View, file: TreeFile) -> str | None:
    """None for a file that is not text."""
    return contents.load_text(view.connection, file.content_id)


def object_trees(rows: Iterable[ObjectRow]) -> dict[int, MetadataObject]:
    """What each content describes, by its id."""
    made: dict[tuple[int, int], MetadataObject] = {}
    for row in rows:
        made[row.content_id, row.ordinal] = item = as_object(row)
        if row.parent is not None:
            made[row.content_id, row.parent].children.append(item)
    return {content_id: item for (content_id, ordinal), item in made.items() if ordinal == 0}


def as_object(row: ObjectRow) -> MetadataObject:
    """The object alone, without its members."""
    synonym = dict(sorted(row.synonym.items()))
    properties = {intern(name): value for name, value in row.properties.items()}  # caches hold thousands of them
    return MetadataObject(intern(row.kind), row.name, row.uuid, synonym, row.comment, row.adopted, properties)


def bare_configuration(view: View) -> MetadataObject | None:
    """Without the thousands of objects that it lists."""
    rows = objects.described_objects(view.connection, view.tree.id, CONFIGURATION.name)
    return next((as_object(row) for _, row in rows if row.kind == CONFIGURATION.name), None)


def languages(view: View) -> list[tuple[str, str]]:
    """The declared languages as (code, name), the default one first."""
    default, declared = objects.declared_languages(view.connection, view.tree.id)
    ordered = sorted(declared, key=lambda language: name_key(f"Language.{language[1]}") != name_key(default or ""))
    return [(code, name) for code, name in ordered if code] or list(view.manifest.languages)


def default_language(view: View) -> str:
    """Its code, or an empty string where the project declares none."""
    return next((code for code, _ in languages(view)), "")


def chosen_language(view: View, wanted: str | None) -> str:
    """The code of the language that a caller names by its code or name, in any case, or else of the default one."""
    wanted = (wanted or "").strip()
    if not wanted:
        return default_language(view)
    declared = languages(view)
    for code, name in declared:
        if name_key(wanted) in (name_key(code), name_key(name)):
            return code
    if declared:  # not an error: a synonym may be written in a language that is not declared
        codes = ", ".join(code for code, _ in declared)
        view.notes.append(f"{view.name} declares no language {wanted}, so texts may be empty. It has: {codes}.")
    return wanted.lower()


def in_language(translations: Mapping[str, Value], code: str) -> str:
    """The text in one language. Where the project declares none, Russian as most are written, or else any."""
    text = translations.get(code) if code else translations.get("ru") or next(iter(translations.values()), None)
    return str(text or "")


def _load_top(
    view: View, kind: str, name: str, asked: str, files: list[TreeFile] | None
) -> tuple[MetadataObject, list[TreeFile]]:
    key = "" if kind == CONFIGURATION.name else name_key(name)
    files = files or trees.files_of_object(view.connection, view.tree.id, kind, key)
    if not files or view.manifest.layout == "designer-external":
        # A language of EDT lies in the configuration's file, and an external object's file may have any name.
        named = objects.named_top_objects(view.connection, view.tree.id, [(kind, key)])
        files = (
            trees.files_of_object(view.connection, view.tree.id, named[0].top_kind, named[0].top_key) if named else []
        )
    descriptors = [file for file in files if file.role == "descriptor"]
    described = object_trees(objects.object_rows(view.connection, [file.content_id for file in descriptors]))
    top = assemble({file.owner: described[file.content_id] for file in descriptors if file.content_id in described})
    if top is not None and top.kind == CONFIGURATION.name != kind:
        top, files = next((part for part in top.children if (part.kind, name_key(part.name)) == (kind, key)), None), []
    if top is None:
        raise _why_absent(view, kind, name, asked, descriptors)
    return _with_side_files(view, top, files), files


def _with_side_files(view: View, top: MetadataObject, files: list[TreeFile]) -> MetadataObject:
    for file in files:
        if file.role in SIDE_FILES and file.owner.count(".") == 1:
            name, read = SIDE_FILES[file.role]
            try:
                items = read(file_text(view, file) or "")
            except XmlError as error:
                view.notes.append(f"{file.path} is broken at {error}. What it holds is left out.")
            else:
                top = replace(top, properties=top.properties | {name: items}) if items else top
    return top


def _why_absent(view: View, kind: str, name: str, asked: str, descriptors: list[TreeFile]) -> RequestError:
    if own := [file for file in descriptors if file.owner.count(".") <= 1]:
        problems = markers.content_problems(view.connection, own[0].content_id)
        reason = "is broken at line {}: {}".format(*problems[0]) if problems else "describes no object"
        return RequestError(f"{asked} cannot be read: {own[0].path} {reason}. Repair the file.")
    if kind == CONFIGURATION.name:
        return NotFoundError(f"Project {view.name} holds no configuration. Use get_metadata_objects for what it holds.")
    if view.manifest.kind == "external" and not kind.startswith("External"):
        return NotFoundError(
            f"Object not found: {asked}. {view.name} holds only external objects, and no {kind}. "
            "Pass the configuration as projectName; list_projects names it."
        )
    known, _ = objects.list_top_objects(view.connection, view.tree.id, [kind])
    near = did_you_mean(name, [top.name for top in known])
    return NotFoundError(f"Object not found: {asked}.{near} Use get_metadata_objects to list the objects.")
