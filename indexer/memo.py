"""A bounded memory for facts that never change. For those that follow a tree, see tree_cache.py."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_LEAST_LIFE_SECONDS = 10


def is_due_for_renewal(size: int, most: int, begun: float) -> bool:
    """Of a cache that is dropped whole. Work that needs more than `most` at once must not fill it again and again."""
    return size > most and time.monotonic() - begun > _LEAST_LIFE_SECONDS


class Memo(Generic[Key, Value]):
    """The least recently used entries go first. Subclass it to have one in a server's caches."""

    most_weight = 200_000

    def __init__(self) -> None:
        self._entries: OrderedDict[Key, tuple[Value, int]] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def keep(self, key: Key, value: Value, weight: int = 1) -> Value:
        """Returns the value that is kept, which is another thread's if that came first."""
        with self._lock:
            if key in self._entries:
                return self._entries[key][0]
            self._entries[key] = value, weight
            self._weight += weight
            while self._weight > self.most_weight and len(self._entries) > 1:
                _, (_, dropped) = self._entries.popitem(last=False)
                self._weight -= dropped
            return value
