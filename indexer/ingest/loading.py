"""Loading one batch: of files from disk, or of kept content whose facts are missing."""

import hashlib
import os
import time
from collections.abc import Sequence
from typing import NamedTuple

from indexer.ingest.disk import DiskFile, is_settled, stamp_of, under
from indexer.ingest.keeping import LARGEST_TEXT_BYTES, Blob, blob_of, keep, opaque_blob
from indexer.ingest.reading import Reader
from store import contents, stamps
from store.database import Database

# On Windows an editor or a virus scanner may hold a file for a moment.
_PAUSES_SECONDS = (0.02, 0.1, 0.3) if os.name == "nt" else ()


class LoadedFiles(NamedTuple):
    blob_ids: dict[str, int]  # a path that is in neither is gone
    unreadable: dict[str, str]


class Loader:
    """Every step commits by itself and can be repeated, so an interrupted load loses one batch at most."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._reader = Reader(database)

    def load_files(self, files: Sequence[DiskFile], project_id: int, root: str) -> LoadedFiles:
        blobs: dict[str, Blob] = {}
        settled: dict[str, str] = {}
        unreadable: dict[str, str] = {}
        for file in files:
            try:
                blobs[file.path], status = _read_patiently(root, file)
            except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
                continue
            except OSError as error:
                unreadable[file.path] = error.strerror or str(error)
                continue
            if status is not None:
                settled[file.path] = status
        kept = keep(self._database, list(blobs.values()))
        self._reader.read(kept.new_contents)
        blob_ids = dict(zip(blobs, kept.blob_ids, strict=True))
        if settled:
            with self._database.write(durable=False) as connection:
                stamps.put_stamps(connection, project_id, {path: (settled[path], blob_ids[path]) for path in settled})
        return LoadedFiles(blob_ids, unreadable)

    def load_facts(self, content_ids: Sequence[int]) -> None:
        with self._database.read() as connection:
            kept = contents.load_contents(connection, content_ids)
        self._reader.read(list(kept.values()))


def _read_patiently(root: str, file: DiskFile) -> tuple[Blob, str | None]:
    for pause in _PAUSES_SECONDS:
        try:
            return _read(root, file)
        except PermissionError:
            time.sleep(pause)
    return _read(root, file)


def _read(root: str, file: DiskFile) -> tuple[Blob, str | None]:
    """The file, and its stamp if that can be trusted. The stamp is taken first, so a write in between outdates it."""
    with open(under(root, file.path), "rb", buffering=0) as stream:
        status = os.fstat(stream.fileno())
        stamp = stamp_of(status) if is_settled(status) else None
        if status.st_size > LARGEST_TEXT_BYTES:
            return opaque_blob(hashlib.file_digest(stream, "sha256").digest(), status.st_size, file.syntax), stamp
        return blob_of(stream.readall(), file.syntax), stamp
