"""A bounded memory for facts that never change."""

import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Memo(Generic[Key, Value]):
    """The oldest entries go first. Subclass it to have one in a server's caches."""

    most_weight = 200_000

    def __init__(self) -> None:
        self._entries: dict[Key, tuple[Value, int]] = {}
        self._weight = 0
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        entry = self._entries.get(key)
        return entry[0] if entry else None

    def keep(self, key: Key, value: Value, weight: int = 1) -> Value:
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value, weight
                self._weight += weight
            while self._weight > self.most_weight and len(self._entries) > 1:
                self._weight -= self._entries.pop(next(iter(self._entries)))[1]
        return value
