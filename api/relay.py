"""Carrying bytes between stdio and the server, which speaks MCP itself."""

import os
import socket
import sys
import threading
from contextlib import suppress

from indexer.errors import RequestError

_CHUNK_BYTES = 1 << 18


def relay(connection: socket.socket) -> None:
    """Return when the client has closed its end, and raise if the server does first."""
    has_left = threading.Event()
    threading.Thread(target=_pass_input, args=(connection, has_left), daemon=True).start()
    with suppress(ConnectionError):
        while data := connection.recv(_CHUNK_BYTES):
            try:
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
            except OSError:
                return
    if not has_left.is_set():
        raise RequestError("The server has stopped. Restart this connection in your MCP client.")


def _pass_input(connection: socket.socket, has_left: threading.Event) -> None:
    with suppress(OSError):
        # Not sys.stdin: a thread that waits inside its buffer would hold a lock that the interpreter needs at exit.
        while data := os.read(sys.stdin.fileno(), _CHUNK_BYTES):
            connection.sendall(data)
        has_left.set()
        connection.shutdown(socket.SHUT_WR)
