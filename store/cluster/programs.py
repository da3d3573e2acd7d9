"""Running PostgreSQL's programs: as whom, with what environment, and by which spelling of a path."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from store.errors import StoreError

_UNPRIVILEGED_ACCOUNTS = ("letopis", "postgres", "nobody")
_OWN_DESCRIPTORS = Path("/proc/self/fd")


@dataclass(frozen=True)
class Account:
    """Who runs PostgreSQL when Letopis runs as root, which PostgreSQL refuses."""

    name: str
    uid: int
    gid: int


@dataclass(frozen=True)
class Folder:
    """A folder as a PostgreSQL program must be given it."""

    spelling: str
    descriptors: tuple[int, ...] = ()


def account_for(data: Path) -> Account | None:
    """The account to switch to, or None when ours will do. Existing data stays with its owner."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    import pwd

    if not _OWN_DESCRIPTORS.is_dir():
        raise StoreError(
            "PostgreSQL refuses to run as root, and without Linux's /proc Letopis cannot run it as another user. "
            "Run Letopis as an ordinary user, or pass --database-url."
        )
    known = []
    with suppress(KeyError, FileNotFoundError):
        known.append(pwd.getpwuid(data.stat().st_uid))
    for name in _UNPRIVILEGED_ACCOUNTS:
        with suppress(KeyError):
            known.append(pwd.getpwnam(name))
    for entry in known:
        if entry.pw_uid != 0:
            return Account(entry.pw_name, entry.pw_uid, entry.pw_gid)
    raise StoreError(
        f"PostgreSQL refuses to run as root, and none of the accounts {', '.join(_UNPRIVILEGED_ACCOUNTS)} exists. "
        "Make one with `useradd --system letopis`, or pass --database-url."
    )


def hand_over(path: Path, account: Account | None) -> None:
    """Make the account the owner of a file, or of a folder and all in it."""
    if sys.platform == "win32" or account is None or path.stat().st_uid == account.uid:
        return
    # The top comes last, so that an interrupted pass is repeated.
    for entry in [*path.rglob("*"), path.resolve()]:
        os.chown(entry, account.uid, account.gid, follow_symlinks=False)


@contextmanager
def reach(path: Path, account: Account | None) -> Iterator[Folder]:
    """Open a way to a folder for programs that run as the account.

    The account may be barred from the folders above, such as /root. An inherited descriptor leads past them, so the
    data stays in the home and no permission has to be loosened.
    """
    if sys.platform == "win32":
        yield Folder(spell(path))
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield Folder(str(_OWN_DESCRIPTORS / str(descriptor) if account else path), (descriptor,))
    finally:
        os.close(descriptor)


def spell(folder: Path) -> str:
    """An existing folder's path in characters that PostgreSQL can read: on Windows, those of the ANSI code page."""
    text = str(folder)
    if sys.platform == "win32" and not text.isascii():
        import ctypes

        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(text, short, len(short)) and short.value.isascii():
            return short.value
        if text.encode("mbcs", "replace").decode("mbcs") != text:
            raise StoreError(
                f"PostgreSQL cannot open {folder}: the path has letters outside the system's code page, and no short "
                "name. Set LETOPIS_HOME and LETOPIS_POSTGRES_BIN to paths in Latin letters, or pass --database-url."
            )
    return text


def program(folder: Path, name: str) -> Path:
    return folder / (f"{name}.exe" if sys.platform == "win32" else name)


def detached() -> dict[str, Any]:
    """Options of Popen for a child that Ctrl+C in our terminal does not reach, and that opens no window."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def run(
    binaries: Path,
    name: str,
    arguments: Sequence[str],
    *,
    account: Account | None,
    data: Folder | None = None,
    output: IO[bytes] | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Run a program to its end. One that leaves a server behind needs `output`, for a pipe would never close."""
    # The user's PGDATA, PGPORT and the like are meant for another server.
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("PG", "LC_", "LANG"))}
    environment["LC_ALL"] = "C"
    if data:
        # Unlike -D, the variable does not pass through the shell that pg_ctl starts.
        environment["PGDATA"] = data.spelling
    identity: dict[str, Any] = {"user": account.uid, "group": account.gid, "extra_groups": []} if account else {}
    spelled = Path(spell(binaries))
    return subprocess.run(
        [program(spelled, name), *arguments],
        cwd=spelled,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=output or subprocess.PIPE,
        stderr=subprocess.STDOUT,
        pass_fds=data.descriptors if data else (),
        check=False,
        **identity,
        **detached(),
    )


def last_lines(output: bytes) -> str:
    """The end of a program's output, indented to stand inside a message."""
    lines = [line.strip() for line in output.decode("utf-8", "replace").splitlines() if line.strip()]
    return "\n".join(f"  {line}" for line in lines[-8:] or ["(no output)"])
