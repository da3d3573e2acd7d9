"""Fetching conda-forge's build of PostgreSQL into a cache that all of a user's homes share."""

import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs
from anyio.from_thread import start_blocking_portal
from filelock import FileLock

from store.errors import StoreError

_CHANNEL = "conda-forge"
_MAJOR_FOR_NEW_CLUSTERS = 18
_BIN = "Library/bin" if sys.platform == "win32" else "bin"
# Packages have their folder's path written into them, so a download cannot be made aside and renamed when whole.
_FINISHED = "letopis-download-finished"


def cache_folder(*, shared: bool) -> Path:
    """Root's downloads are `shared`: they go where the account that runs PostgreSQL can read them."""
    if shared:
        return platformdirs.site_cache_path("letopis")
    return platformdirs.user_cache_path("letopis", appauthor=False)


def finished(cache: Path) -> list[Path]:
    """The bin folders of whole downloads, newest first."""
    return sorted((mark.parent / _BIN for mark in cache.glob(f"postgresql-*/{_FINISHED}")), reverse=True)


def fetch(cache: Path, major: int | None, url: str | None, report: Callable[[str], None]) -> Path:
    """Download a major version, unless another process does so first, and return its bin folder."""
    # Without a scheme it would count as the name of a public channel, and be sent there with any password in it.
    if url and not url.startswith(("https://", "http://", "file://")):
        raise StoreError(
            f"LETOPIS_POSTGRES_CHANNEL is not a URL: {_without_secrets('://' + url).removeprefix('://')}. "
            "Write it as https://HOST/conda-forge, or unset it."
        )
    wanted = major or _MAJOR_FOR_NEW_CLUSTERS
    prefix = cache / f"postgresql-{wanted}"
    source = _without_secrets(url or _CHANNEL)
    report(f"Downloading PostgreSQL {wanted} from {source} to {prefix}")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "download.lock"):
            if not (prefix / _FINISHED).exists():
                _download(wanted, url or _CHANNEL, prefix)
    except Exception as error:  # rattler's errors have no common base
        need = f"The cluster was made by PostgreSQL {major}, which is not" if major else "No PostgreSQL server is"
        cause = " ".join(_without_secrets(str(error)).split()).rstrip(".") or type(error).__name__
        raise StoreError(
            f"{need} on this machine, and the download from {source} failed: {cause}.\n"
            "Set LETOPIS_POSTGRES_BIN to a folder of PostgreSQL's programs, or LETOPIS_POSTGRES_CHANNEL to the URL of "
            "a mirror of conda-forge (HTTPS_PROXY names a proxy), or pass --database-url."
        ) from None
    return prefix / _BIN


def _download(major: int, channel: str, prefix: Path) -> None:
    scratch = prefix.with_name("packages")
    for leftover in (prefix, scratch):
        if leftover.exists():
            shutil.rmtree(leftover)
    try:
        # A thread of its own, because the caller's may be running an event loop.
        with start_blocking_portal() as portal:
            portal.call(_install, major, channel, prefix, scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if sys.platform != "win32":
        _make_readable(prefix)
    (prefix / _FINISHED).touch()


async def _install(major: int, channel: str, prefix: Path, scratch: Path) -> None:
    import rattler

    client = rattler.Client.default_client(max_retries=2, timeout=600)
    records = await rattler.solve(
        [channel],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=scratch / "index", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=scratch / "files", client=client, show_progress=False)


def _make_readable(prefix: Path) -> None:
    """Undo a strict umask, which would keep root's download from the account that runs it."""
    for path in [prefix.parent, prefix, *prefix.rglob("*")]:
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | (0o055 if mode & 0o100 else 0o044))


def _without_secrets(text: str) -> str:
    """Drop the `user:password@` and the `/t/token/` that the URL of a mirror may hold."""
    return re.sub(r"(://\S*?/t/)[^/\s]+", r"\1***", re.sub(r"(?<=://)\S*@", "", text))
