"""Converting a folder that no server need know, as it is or as a commit has it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from indexer.conversion.output import Writer
from indexer.conversion.passage import Loss
from indexer.conversion.sources import FolderSource
from indexer.edits.files import FORBIDDEN_PART
from indexer.errors import NotFoundError, RequestError
from indexer.git.command import GitError
from indexer.git.head import repository_top
from indexer.git.objects import list_tree, look_up, read_blobs
from indexer.ingest.discovery import LOOKED_FOR, find_projects, is_among_sources, read_manifest
from indexer.names import some_of
from indexer.processes import batches_of, weight_of


def project_in(folder: Path) -> Path:
    """The folder itself, or the only project under it."""
    if not folder.is_dir():
        raise NotFoundError(f"There is no folder {folder}. Pass the folder that holds the configuration's sources.")
    roots = [folder] if read_manifest(folder) else [each.root for each in find_projects(folder)]
    if not roots:
        raise NotFoundError(f"No 1C project in {folder}. Looked for {LOOKED_FOR}. Pass the folder that holds one.")
    if len(roots) > 1:
        raise RequestError(f"{folder} holds several projects. Pass one of: {some_of(list(map(str, roots)), 10)}.")
    return roots[0]


def require_apart(root: Path, output: Path) -> None:
    if (manifest := read_manifest(root)) and is_among_sources(root, manifest.layout, output):
        raise RequestError(f"{output} is among the sources in {root}. Pass an empty or new folder elsewhere.")


@contextmanager
def source_at(root: Path, revision: str | None) -> Iterator[FolderSource]:
    if revision is None:
        yield FolderSource(root)
        return
    top = repository_top(root)
    if top is None:
        raise RequestError(f"{root} is in no git repository, so it has no revision '{revision}'. Leave it out.")
    commit = look_up(top, [f"{revision}^{{commit}}"])[0].id if revision.isprintable() else ""
    if not commit:
        raise NotFoundError(f"The repository {top} has no commit '{revision}'. Pass a branch, a tag or a commit's id.")
    with tempfile.TemporaryDirectory(prefix="letopis-") as scratch:
        copy = Path(scratch, root.name)
        lacking = _check_out(top, commit, "" if root == top else root.relative_to(top).as_posix(), copy)
        if lacking is None or read_manifest(copy) is None:
            raise NotFoundError(f"{root} holds no 1C project at '{revision}'. Pass a revision that has it there.")
        source = FolderSource(copy)
        source.unlisted += lacking
        yield source


def _check_out(top: Path, commit: str, folder: str, copy: Path) -> list[Loss] | None:
    """What git could not give, or None where the commit has no such folder. Its own checkout would run filters."""
    try:
        listing = list_tree(top, commit, folder)
    except GitError:
        return None
    losses = [Loss(f"{path}/", "", "A submodule's files are not read at a commit") for path in listing.submodules]
    headers = look_up(top, [oid.hex() for oid in listing.files.values()])
    sized = [(path, header.size) for path, header in zip(listing.files, headers, strict=True)]
    writer = Writer(copy)
    for paths in batches_of(sized, weight_of(sized), 1):
        blobs = read_blobs(top, {listing.files[path] for path in paths})
        for path in paths:
            if any(map(FORBIDDEN_PART.fullmatch, path.split("/"))):
                losses.append(Loss(path, "", "Not every system allows such a name"))
            elif listing.files[path] in blobs:
                writer.write(path, blobs[listing.files[path]])
            else:
                losses.append(Loss(path, "", "Git lacks its content"))
    return losses
