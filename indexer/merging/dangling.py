"""The metadata files that a merge leaves naming an object or a member that is not there."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from indexer.compare.three_way import MAIN, OTHER
from indexer.compare.trees import Subject
from indexer.decoding import decode
from indexer.edits.draft import Draft
from indexer.merging.objects import Merged
from indexer.merging.owners import Owner, members_of, path_for
from indexer.merging.renames import full_name_uses
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.layout import place_of
from indexer.names import name_key
from indexer.references.notation import OWNER, read_detail
from indexer.view import View
from store import references


class Dangling(NamedTuple):
    project: str
    path: str
    names: list[str]  # full names


class _Mention(NamedTuple):
    path: str
    owner: str  # of the file
    key: str  # the folded full name
    kind: str  # of the reference
    is_own: bool  # the name of the file's owner, or of a member that the file declares


def find_dangling(
    draft: Draft, sides: Sequence[View], results: Sequence[Merged], owners: Mapping[Subject, Owner]
) -> list[Dangling]:
    """The draft must already hold the merge. `results` are of all objects that differ between the sides."""
    main = sides[MAIN]
    gone = _gone_objects(results)
    for each in results:
        if each.name and each.subject in owners:
            gone |= _gone_members(draft, main, each, owners[each.subject])
    if not gone:
        return []
    family = draft.family(main.name)
    inherited = _declared(_indexed(family.base, gone)) if family.base and family.base is not main else set()
    found = {main.name: [each for each in _merged(draft, sides, results, gone) if each.key not in inherited]}
    for view in family.views[1:] if family.base is main else ():
        mentions = _indexed(view, gone)
        own = _declared(mentions)
        found[view.name] = [each for each in mentions if each.key not in own]
    files = defaultdict(set)
    for project, mentions in found.items():
        for mention in mentions:
            files[project != main.name, project, mention.path].add(gone[mention.key])
    return [Dangling(project, path, sorted(names)) for (_, project, path), names in sorted(files.items())]


def _gone_objects(results: Sequence[Merged]) -> dict[str, str]:
    """Full names by their folded ones. Another object may have taken a name over."""
    names = (f"{each.subject.kind}.{name}" for each in results for name in each.subject.names if name)
    present = {name_key(each.fqn) for each in results if each.name}
    return {name_key(name): name for name in names if name_key(name) not in present}


def _gone_members(draft: Draft, view: View, merged: Merged, top: Owner) -> dict[str, str]:
    """Conflicts and rules decide which stay, so the merged descriptor is asked."""
    if top.kind == CONFIGURATION.name or None in top.described[MAIN:]:
        return {}
    doubtful = {name_key(name): name for name in _shifting(members_of(top.described), merged.fqn)}
    patterns = (key for key, files in top.files.items() if next(filter(None, files)).role == "descriptor")
    if not doubtful or (pattern := next(patterns, None)) is None:
        return {}
    path = path_for(pattern, [merged.name or ""])
    mentions = _parsed(_text(draft, view, path), path, merged.fqn)
    kept = {each.key for each in mentions if each.is_own or each.kind == "declaration"}
    return {key: name for key, name in doubtful.items() if key not in kept} if kept else {}


def _shifting(members: Sequence[Owner], above: str) -> Iterator[str]:
    """The full names of the members that some side lacks or calls otherwise."""
    for member in members:
        for name in filter(None, set(member.names)):
            if len(set(member.names)) > 1:
                yield f"{above}.{member.kind}.{name}"
            if member.kind == "TabularSection":
                yield from _shifting(member.members, f"{above}.{member.kind}.{name}")


def _merged(draft: Draft, sides: Sequence[View], results: Sequence[Merged], gone: Collection[str]) -> list[_Mention]:
    """The index of the two sides narrows, so that only the written files that may have a name are parsed."""
    main = sides[MAIN]
    ours, written = _indexed(main, gone), draft.written_paths(main)
    tops = {name_key(".".join(each.owner.split(".")[:2])) for each in (*ours, *_indexed(sides[OTHER], gone))}
    paths = {each.path for each in ours if written.get(each.path)}
    for each in results:
        names = (f"{each.subject.kind}.{name or ''}".removesuffix(".") for name in each.subject.names)
        if not tops.isdisjoint(map(name_key, names)):
            paths.update(each.written)
    found = [each for each in ours if each.path not in written]
    words = {key.rpartition(".")[2] for key in gone}
    for path in paths:
        place = place_of(main.manifest.layout, path, main.manifest.external_reports)
        if place and place.syntax == "xml":
            text = _text(draft, main, path)
            if any(map(name_key(text).__contains__, words)):
                found += [each for each in _parsed(text, path, place.owner) if each.key in gone]
    return found


def _indexed(view: View, gone: Collection[str]) -> list[_Mention]:
    uses = references.xml_uses(view.connection, view.tree.id, {key.rpartition(".")[2] for key in gone}, ["text"])
    certain = (use for use in uses if not read_detail(use.detail).possible)
    mentions = (_mention(use.path, use.owner, use.receiver, use.name, use.detail) for use in certain)
    # Neither a link in a help page nor an extension's snapshot of a form stops a project from loading.
    return [each for each in mentions if each.key in gone and each.kind != "help" and "/BaseForm/" not in each.path]


def _parsed(text: str, path: str, owner: str) -> list[_Mention]:
    return [_mention(path, owner, use.receiver, use.name, use.detail or "") for use in full_name_uses(text)]


def _mention(path: str, owner: str, receiver: str, name: str, detail: str) -> _Mention:
    is_own = receiver.startswith(OWNER)
    full = owner if receiver == OWNER else f"{owner + receiver[1:] if is_own else receiver}.{name}"
    return _Mention(path, owner, name_key(full), read_detail(detail).kind, is_own)


def _declared(mentions: Sequence[_Mention]) -> set[str]:
    """What a relative has of its own under these names."""
    return {each.key for each in mentions if each.is_own} - {each.key for each in mentions if each.kind == "adoption"}


def _text(draft: Draft, view: View, path: str) -> str:
    decoded = decode(draft.read(view, path) or b"")
    return decoded.text if decoded else ""
