"""Linux's watch. inotify hears of one folder at a time, and a scan lists each in any case, so the scan sets it.

A scan covers a folder and then lists it. A folder that is new or moved is told of by its parent, and so is scanned
before the next answer. Until then its events may be missed or carry its old path, and nothing rests on them.
"""

import errno
import os
import select
import sys
import threading
from contextlib import suppress

from inotify_simple import Event, INotify, flags
from watchdog import events

assert sys.platform == "linux"

_OF_ENTRIES = flags.MODIFY | flags.CREATE | flags.DELETE | flags.MOVED_FROM | flags.MOVED_TO
_OF_ITSELF = flags.DELETE_SELF | flags.MOVE_SELF
_MASK = _OF_ENTRIES | _OF_ITSELF | flags.ONLYDIR | flags.DONT_FOLLOW | flags.EXCL_UNLINK
_PAGE = 16
_EMPTY_PAGE = b"\0" * (_PAGE - 1)


class _Folders:
    """The path of each watch. Neighbours share one string of bytes, which halves the memory of 70,000."""

    def __init__(self) -> None:
        self._pages: dict[int, bytes] = {}

    def get(self, watch: int) -> str | None:
        entry = self._pages.get(watch // _PAGE, _EMPTY_PAGE).split(b"\0")[watch % _PAGE]
        return os.fsdecode(entry[1:]) if entry else None

    def put(self, watch: int, folder: str | None) -> None:
        entries = self._pages.get(watch // _PAGE, _EMPTY_PAGE).split(b"\0")
        entries[watch % _PAGE] = b"" if folder is None else b"/" + os.fsencode(folder)
        if any(entries):
            self._pages[watch // _PAGE] = b"\0".join(entries)
        else:
            self._pages.pop(watch // _PAGE, None)


class FolderWatches(threading.Thread):
    """It covers the root and all of .git by itself."""

    def __init__(self, root: str, handler: events.FileSystemEventHandler) -> None:
        super().__init__(name="watch", daemon=True)
        self.is_full = False  # the system's limit of watches is reached, so changes go unheard
        self._root = os.path.join(root, "")
        self._git = os.path.join(root, ".git", "")
        self._handler = handler
        self._folders = _Folders()  # from the root
        self._lock = threading.Lock()
        self._inotify = INotify()
        self._stopping = os.eventfd(0)
        self.cover(self._root)
        self._cover_all(self._git)

    def cover(self, folder: str) -> None:
        """A folder that is gone or cannot be read is left to whoever lists it."""
        folder = folder if folder.endswith("/") else f"{folder}/"
        with self._lock:  # or of two paths that a folder had, the older might be kept
            try:
                if not self._inotify.closed:
                    watch = self._inotify.add_watch(folder[:-1] or folder, _MASK)
                    self._folders.put(watch, folder[len(self._root) :])
            except OSError as error:
                self.is_full |= error.errno in (errno.ENOSPC, errno.ENOMEM)

    def stop(self) -> None:
        os.eventfd_write(self._stopping, 1)

    def join(self, timeout: float | None = None) -> None:
        super().join(timeout)
        with self._lock:
            self._inotify.close()
        os.close(self._stopping)

    def run(self) -> None:
        waiting = select.poll()
        for descriptor in (self._inotify.fileno(), self._stopping):
            waiting.register(descriptor, select.POLLIN)
        while all(descriptor != self._stopping for descriptor, _ in waiting.poll()):
            for event in self._inotify.read(timeout=0):
                self._hear(event)

    def _hear(self, event: Event) -> None:
        folder = self._folders.get(event.wd)
        if event.mask & flags.Q_OVERFLOW:
            self._cover_all(self._git)
            self._handler.on_any_event(events.EventsLostEvent(self._root, is_directory=True))
        elif event.mask & flags.IGNORED:
            with self._lock:
                self._folders.put(event.wd, None)
        elif folder is not None and not (folder and event.mask & _OF_ITSELF):  # its parent tells of that
            path = (self._root + folder + event.name).removesuffix(os.sep)  # an unmounting has no name
            if event.mask & flags.ISDIR and os.path.join(path, "").startswith(self._git):
                self._cover_all(path)
            self._handler.on_any_event(events.FileModifiedEvent(path))

    def _cover_all(self, folder: str) -> None:
        if os.path.islink(folder.rstrip(os.sep)):
            return
        self.cover(folder)
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    self._cover_all(entry.path)
