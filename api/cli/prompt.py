"""Asking for consent on a terminal."""

import os
import queue
import sys
import threading

from api.consent import DECLINED, Question, rejection, too_late
from indexer.errors import RequestError

_YES = ("y", "yes", "д", "да")


def has_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def require_consent(question: Question) -> None:
    print(f"{question.preview}\nAllow it? [y/N] ", end="", file=sys.stderr, flush=True)
    answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    # Not input(): it has no timeout, and a thread that waits inside it holds a lock that is needed at exit.
    threading.Thread(target=lambda: answers.put(os.read(sys.stdin.fileno(), 1024)), daemon=True).start()
    try:
        answer = answers.get(timeout=question.seconds)
    except queue.Empty:
        print(file=sys.stderr)
        raise RequestError(rejection(question.tool, too_late(question.seconds))) from None
    encoding = os.device_encoding(sys.stdin.fileno()) or "utf-8"
    if answer.decode(encoding, "replace").strip().lower() not in _YES:
        raise RequestError(rejection(question.tool, DECLINED))
