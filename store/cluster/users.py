"""Who is using a cluster, so that the last to leave can stop it.

Each user holds a lock on a file of its own. The system frees the lock however the process ends, so no pid is trusted.
"""

import secrets
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from store.cluster import server
from store.cluster.layout import Layout
from store.cluster.programs import detached

# The guard sleeps on a pipe that closes when its parent dies. It imports late to stay small until then.
_GUARD = """\
import sys  # Letopis: stops PostgreSQL if its last user is killed
if not sys.stdin.buffer.read(1):
    sys.path.insert(0, sys.argv[1])
    from store.cluster.users import leave_for_killed
    leave_for_killed(sys.argv[2])
"""


@contextmanager
def turn(layout: Layout, report: Callable[[str], None] = lambda message: None) -> Iterator[None]:
    """Hold the lock under which a cluster is made, started and stopped."""
    lock = FileLock(layout.lock)
    try:
        lock.acquire(timeout=3)
    except Timeout:
        report("Waiting for another Letopis process, which is starting or stopping PostgreSQL")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def membership(layout: Layout, report: Callable[[str], None]) -> Iterator[None]:
    """Count as a user of the cluster, and on leaving stop it if no other is left."""
    path = layout.users / f"{secrets.token_hex(8)}.lock"
    # A context may be left in another thread than it was entered in.
    ticket = FileLock(path, thread_local=False)
    with _guard(path):
        # In turn, or a process that is leaving could sweep the file away before it is locked.
        with turn(layout, report):
            ticket.acquire()
        try:
            yield
        finally:
            ticket.release()
            _stop_if_unused(layout)


def leave_for_killed(ticket: str) -> None:
    layout = Layout(Path(ticket).parents[1])
    if layout.users.is_dir():
        # The dead process's lock may be freed a moment later than its pipe.
        with FileLock(ticket, timeout=60):
            pass
        _stop_if_unused(layout)


def _stop_if_unused(layout: Layout) -> None:
    # A server whose folder was deleted notices that and stops by itself.
    if layout.users.is_dir():
        with turn(layout):
            held = [ticket for ticket in layout.users.glob("*.lock") if not _sweep(ticket)]
            if not held:
                server.stop(layout)


def _sweep(ticket: Path) -> bool:
    """Remove a ticket if nobody holds it, and say whether that was so."""
    try:
        with FileLock(ticket, timeout=0):
            pass
    except Timeout:
        return False
    with suppress(OSError):
        ticket.unlink()
    return True


@contextmanager
def _guard(ticket: Path) -> Iterator[None]:
    packages = Path(__file__).parents[2]
    # -P keeps the current folder, which may be anyone's repository, out of the import path.
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _GUARD, packages, ticket],
        cwd=packages.anchor,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **detached(),
    ) as guard:
        try:
            yield
        finally:
            guard.communicate(b"dismissed")
