"""Finding, starting and stopping the server process. Callers hold the cluster's lock."""

import os
import shutil
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import psutil
import psycopg

from store.cluster.data_folder import ROLE
from store.cluster.layout import Layout
from store.cluster.programs import Account, Folder, last_lines, reach, run
from store.errors import OutageError, StoreError

DATABASE = "letopis"

_HOST = "127.0.0.1"
_PATIENCE_SECONDS = 600  # recovery after a crash in a large load takes minutes on a slow disk
_RETRY_SECONDS = 30
_STUCK_SECONDS = 2
_POLL_SECONDS = 0.01
_LOG_LIMIT_BYTES = 1_000_000
_LEAST_ROOM_BYTES = 32 << 20  # two files of the write-ahead log
# Another program took the port first, or a killed server's children have not ended yet.
_PASSING_FAILURES = (b"could not bind", b"is still in use")
# Lines of postmaster.pid.
_PID, _PORT, _STATUS = 0, 3, 7


def is_running(layout: Layout) -> bool:
    return _postmaster(layout) is not None


def running_port(layout: Layout) -> int | None:
    """The port of the running server, or None. One that is starting or stopping is waited for."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while process := _postmaster(layout):
        lines = _pid_file(layout)
        if lines[_STATUS:][:1] == ["ready"]:
            return int(lines[_PORT])
        if time.monotonic() > deadline:
            raise StoreError(
                f"PostgreSQL (process {process.pid}) neither becomes ready nor ends. "
                f"See {layout.log}, end that process and try again."
            )
        time.sleep(_POLL_SECONDS)
    return None


def start(layout: Layout, binaries: Path, account: Account | None, last_port: int | None, *, may_move: bool) -> int:
    """Start the server and return its port: the last one if it is free, so that URLs given out before still work."""
    with reach(layout.data, account) as data:
        _claim(layout, data)
        deadline = time.monotonic() + _RETRY_SECONDS
        port = _free_port(last_port)
        while True:
            if port != last_port and not may_move:
                raise StoreError(f"Another program has taken its port, {last_port}. End that one, or restart Letopis.")
            # PostgreSQL would take any process with a reused pid for a live server.
            layout.pid_file.unlink(missing_ok=True)
            failure = _launch(layout, binaries, account, data, port)
            if failure is None:
                return port
            if time.monotonic() > deadline or not any(sign in failure for sign in _PASSING_FAILURES):
                raise OutageError(
                    f"PostgreSQL did not start on {layout.data}:\n{last_lines(failure)}\n{_lack_of_room(layout)}"
                    f"The whole log is {layout.log}. Mend the cause and try again, or pass --database-url."
                )
            time.sleep(0.2)
            port = _free_port(None if b"could not bind" in failure else port)


def stop(layout: Layout) -> None:
    """Ask for a fast shutdown, which ends all sessions and writes a checkpoint, and wait for it."""
    process = _postmaster(layout)
    if process is None:
        return
    with suppress(psutil.NoSuchProcess):
        if sys.platform == "win32":
            started_as = Path(process.cmdline()[0])  # pg_ctl gives the full path; Wine cannot answer exe()
            binaries = (started_as if started_as.is_absolute() else Path(process.exe())).parent
            run(binaries, "pg_ctl", ["kill", "INT", str(process.pid)], account=None).check_returncode()
        else:
            process.send_signal(signal.SIGINT)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not _has_ended(process, _STUCK_SECONDS) and time.monotonic() < deadline:
            if sys.platform != "win32" and _is_stuck(process):
                process.send_signal(signal.SIGQUIT)  # the next start recovers, and nothing is lost


def open_database(layout: Layout, port: int, password: str) -> str:
    """Return the URL of our database, which is made if it is missing."""

    def url(database: str) -> str:
        return f"postgresql://{ROLE}:{quote(password, safe='')}@{_HOST}:{port}/{database}?sslmode=disable"

    try:
        with psycopg.connect(url("postgres"), autocommit=True, connect_timeout=30) as connection:
            if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [DATABASE]).fetchone():
                connection.execute(f"CREATE DATABASE {DATABASE} TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'")
    except psycopg.Error as error:
        raise OutageError(
            f"The private PostgreSQL cluster runs but cannot be used: {' '.join(str(error).split())}. "
            f"See {layout.log}, and unset any PG* environment variables that are meant for another server."
        ) from None
    return url(DATABASE)


def _has_ended(process: psutil.Process, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True


def _is_stuck(process: psutil.Process) -> bool:
    """Asked to stop just after a backend's crash, PostgreSQL may hang.

    Either its recovery waits a minute for a checkpointer that has left, or an idle checkpointer is never told to leave.
    """
    children = process.children()
    for child in children:
        with suppress(psutil.Error):
            title = " ".join(child.cmdline()).strip()  # a last checkpoint shows at its end
            is_idle = title.endswith(": checkpointer") and child.status() == psutil.STATUS_SLEEPING
            if ": startup" in title or (is_idle and len(children) == 1):
                return True
    return False


def _claim(layout: Layout, data: Folder) -> None:
    """Lock the data folder through the descriptor that the server and its children inherit.

    PostgreSQL's own guards, a pid and shared memory, do not see a server in another container on the same volume.
    """
    if sys.platform == "win32":
        return
    import fcntl

    deadline = time.monotonic() + _RETRY_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(data.descriptors[0], fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_POLL_SECONDS)
            continue
        except OSError:
            pass  # this file system cannot lock a folder
        return
    raise StoreError(
        f"{layout.data} is in use by PostgreSQL processes that Letopis cannot join: those of another container, or "
        "the rest of a killed server. End them, or set LETOPIS_HOME to another folder."
    )


def _launch(layout: Layout, binaries: Path, account: Account | None, data: Folder, port: int) -> bytes | None:
    """Return what a failed start printed. On Windows only pg_ctl can start a server for an administrator."""
    is_long = layout.log.exists() and layout.log.stat().st_size > _LOG_LIMIT_BYTES
    with layout.log.open("wb" if is_long else "ab") as log:
        begin = log.tell()
        options = f"-p {port} -c {_label(layout)}"
        arguments = ["start", "--silent", "--wait", f"--timeout={_PATIENCE_SECONDS}", "-o", options]
        done = run(binaries, "pg_ctl", arguments, account=account, data=data, output=log)
    return layout.log.read_bytes()[begin:] if done.returncode else None


def _lack_of_room(layout: Layout) -> str:
    """On a full disk PostgreSQL cannot even log the cause."""
    free = shutil.disk_usage(layout.data).free
    return f"No space left on its disk: {free >> 20} MB are free. " if free < _LEAST_ROOM_BYTES else ""


def _label(layout: Layout) -> str:
    """An argument that tells our server from a process with a reused pid, and from the server of a copied home."""
    folder = layout.data.stat()
    return f"cluster_name=letopis-{folder.st_dev:x}-{folder.st_ino:x}"


def _postmaster(layout: Layout) -> psutil.Process | None:
    try:
        process = psutil.Process(int(_pid_file(layout)[_PID]))
        if _label(layout) in process.cmdline():
            return process
        is_started_by_hand = process.name().startswith("post") and layout.data.samefile(process.cwd() or os.sep)
        return process if is_started_by_hand else None
    except (IndexError, ValueError, OSError, psutil.Error):
        return None


def _pid_file(layout: Layout) -> list[str]:
    try:
        return [line.decode("ascii", "replace").strip() for line in layout.pid_file.read_bytes().splitlines()]
    except FileNotFoundError:
        return []


def _free_port(preferred: int | None) -> int:
    with socket.socket() as probe:
        if sys.platform != "win32":
            # As PostgreSQL does, so that the closed connections of its last run do not count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_HOST, preferred or 0))
        except (OSError, OverflowError):
            probe.bind((_HOST, 0))
        return int(probe.getsockname()[1])
