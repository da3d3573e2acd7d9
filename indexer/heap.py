"""Giving freed memory back to the system. glibc keeps it, and by default in a heap of its own for each thread."""

import ctypes
import platform
import sys
from functools import cache

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
