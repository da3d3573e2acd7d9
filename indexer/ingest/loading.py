"""Loading one batch: of files from disk, of git's blobs, or of kept content whose facts are missing."""

import hashlib
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from indexer.git.objects import digest_of_blob, oid_of, read_blobs
from indexer.held_files import patiently
from indexer.ingest.disk import is_settled, stamp_of, under
from indexer.ingest.keeping import Blob, blob_of, keep, largest_read, opaque_blob
from indexer.ingest.reading import Reader
from indexer.metadata.places import Syntax
from store import contents, edits, git_blobs, stamps
from store.database import Database
from store.git_blobs import GitKey

_MOST_PAUSES = 3  # a file that stays unreadable is tried again by every call


class DiskFile(NamedTuple):
    path: str
    syntax: Syntax


class LoadedFiles(NamedTuple):
    blob_ids: dict[str, int]  # a path that is in neither is gone
    unreadable: dict[str, str]


class Loader:
    """Every step commits by itself and can be repeated, so an interrupted load loses one batch at most."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._reader = Reader(database)

    def load_files(self, files: Sequence[DiskFile], project_id: int, root: str) -> LoadedFiles:
        blobs: dict[str, Blob] = {}
        settled: dict[str, str] = {}
        unreadable: dict[str, str] = {}
        git_keys: dict[GitKey, str] = {}
        for file in files:
            try:
                blobs[file.path], oid, stamp = patiently(partial(_read, root, file), _MOST_PAUSES)
            except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
                continue
            except OSError as error:
                unreadable[file.path] = error.strerror or str(error)
                continue
            if stamp is not None:
                settled[file.path] = stamp
            if oid is not None:
                git_keys[oid, file.syntax] = file.path
        kept = keep(self.database, list(blobs.values()))
        self._reader.read(kept.new_contents)
        blob_ids = dict(zip(blobs, kept.blob_ids, strict=True))
        with self.database.write(durable=False) as connection:
            if settled:
                stamps.put_stamps(connection, project_id, {path: (settled[path], blob_ids[path]) for path in settled})
            # Whichever commits hold these very bytes will then need no reading.
            git_blobs.put_git_blobs(connection, {key: blob_ids[path] for key, path in git_keys.items()})
        return LoadedFiles(blob_ids, unreadable)

    def load_git_blobs(self, keys: Sequence[GitKey], top: Path) -> dict[GitKey, int]:
        """The kept blob of each that git has."""
        data = read_blobs(top, {oid for oid, _ in keys})
        blobs = {key: blob_of(data[key[0]], cast("Syntax", key[1])) for key in keys if key[0] in data}
        return self._keep_git_blobs(blobs)

    def load_oversized_git_blobs(self, files: Sequence[tuple[GitKey, int]], top: Path) -> dict[GitKey, int]:
        """The same for those of these sizes, which are too large to hold in memory."""
        blobs = {key: opaque_blob(digest_of_blob(top, key[0]), size, cast("Syntax", key[1])) for key, size in files}
        return self._keep_git_blobs(blobs)

    def _keep_git_blobs(self, blobs: dict[GitKey, Blob]) -> dict[GitKey, int]:
        kept = keep(self.database, list(blobs.values()))
        self._reader.read(kept.new_contents)
        blob_ids = dict(zip(blobs, kept.blob_ids, strict=True))
        with self.database.write(durable=False) as connection:
            git_blobs.put_git_blobs(connection, blob_ids)
        return blob_ids

    def load_bytes(self, files: Sequence[tuple[int, bytes, Syntax]]) -> dict[int, int]:
        """The blob of each numbered file. Its bytes can be restored even where it is not text."""
        blobs = [blob_of(data, syntax) for _, data, syntax in files]
        kept = keep(self.database, blobs)
        self._reader.read(kept.new_contents)
        for (_, data, _), blob, blob_id in zip(files, blobs, kept.blob_ids, strict=True):
            if blob.text is None:
                with self.database.write(durable=False) as connection:
                    edits.keep_raw(connection, blob_id, contents.deflate(data))
        return {number: blob_id for (number, _, _), blob_id in zip(files, kept.blob_ids, strict=True)}

    def load_facts(self, content_ids: Sequence[int]) -> None:
        with self.database.read() as connection:
            kept = contents.load_contents(connection, content_ids)
        self._reader.read(list(kept.values()))


def _read(root: str, file: DiskFile) -> tuple[Blob, bytes | None, str | None]:
    """The file, its id in git, and its stamp if that can be trusted. A write during the read outdates the stamp."""
    with open(under(root, file.path), "rb", buffering=0) as stream:
        status = os.fstat(stream.fileno())
        stamp = stamp_of(status) if is_settled(status) else None
        if status.st_size > largest_read(file.syntax):
            return opaque_blob(hashlib.file_digest(stream, "sha256").digest(), status.st_size, file.syntax), None, stamp
        data = stream.readall()
        return blob_of(data, file.syntax), oid_of(data), stamp
