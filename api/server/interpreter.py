"""Settings of Python and of the C library for a process that serves many calls for a long time."""

import sys
import time

from indexer.heap import share_one_heap, trim_heap

# A thread that comes back from the database waits this long for one that computes. A call does so dozens of times,
# and Python's own 5 ms would add up to more than its work.
_SWITCH_SECONDS = 0.0005
_TRIM_SECONDS = 2


class Interpreter:
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        share_one_heap()
        self._next_trim = 0.0

    def release_memory(self) -> None:
        """Call it often: it acts every few seconds."""
        if time.monotonic() >= self._next_trim:
            trim_heap()
            self._next_trim = time.monotonic() + _TRIM_SECONDS
