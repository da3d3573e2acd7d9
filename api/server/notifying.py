"""A call's progress, as MCP notifications."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_NUDGE = 0.001


class Notifier:
    """Made on the event loop, and called from the tool's thread, which it never holds up."""

    def __init__(self, send: Callable[[float, float | None, str], Coroutine[Any, Any, None]]) -> None:
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._sending: Future[None] | None = None
        self._step = (0, "")
        self._before = 0  # what the earlier steps came to
        self._sent = -1.0

    def __call__(self, done: int, total: int | None, message: str) -> None:
        # MCP wants a value that rises each time, while a call's steps each count from nothing and may stand still.
        if done < self._step[0] or message != self._step[1]:
            self._before += self._step[0]
        self._step = done, message
        if self._sending is not None and not self._sending.done():
            return
        self._sent = max(self._before + done, round(self._sent + _NUDGE, 3))
        whole = max(self._before + total, self._sent) if total else None
        with suppress(RuntimeError):  # the server is stopping
            self._sending = asyncio.run_coroutine_threadsafe(self._send(self._sent, whole, message), self._loop)

    async def finish(self) -> None:
        """No notification may follow the reply. One that failed costs the call nothing."""
        if self._sending is not None:
            with suppress(Exception):
                await asyncio.wrap_future(self._sending)
