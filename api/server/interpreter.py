"""Settings of Python and of the C library for a process that serves many calls for a long time."""

import ctypes
import platform
import sys
import time

# A thread that comes back from the database waits this long for one that computes. A call does so dozens of times,
# and Python's own 5 ms would add up to more than its work.
_SWITCH_SECONDS = 0.0005
_M_ARENA_MAX = -8
_TRIM_SECONDS = 2


class Interpreter:
    """glibc keeps freed memory, and by default in a heap of its own for each thread."""

    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._glibc = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
        self._next_trim = 0.0
        if self._glibc:
            self._glibc.mallopt(_M_ARENA_MAX, 1)

    def release_memory(self) -> None:
        """Call it often: it acts every few seconds."""
        if self._glibc and time.monotonic() >= self._next_trim:
            self._glibc.malloc_trim(0)
            self._next_trim = time.monotonic() + _TRIM_SECONDS
