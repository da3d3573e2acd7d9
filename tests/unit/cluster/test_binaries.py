import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from store.cluster import binaries, download, private_cluster
from store.cluster.programs import program
from store.errors import StoreError


def failure_of(home, **settings):
    with pytest.raises(StoreError) as failure, private_cluster(home, **settings):
        pass
    return str(failure.value)


def mark_as_made_by(layout, major):
    layout.data.mkdir(parents=True)
    (layout.data / "PG_VERSION").write_text(f"{major}\n", encoding="ascii")


@pytest.fixture
def cache(monkeypatch, tmp_path):
    """Pretend that the machine has no PostgreSQL, and give downloads an empty folder."""
    monkeypatch.setattr(binaries, "machine_folders", lambda: iter(()))
    monkeypatch.setattr(download, "cache_folder", lambda shared: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def mirror(monkeypatch):
    """A local server that refuses every request, as a mirror or as a proxy, and keeps the requests."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    class Refusal(BaseHTTPRequestHandler):
        def refuse(self):
            self.server.requests.append(f"{self.command} {self.path}")
            self.send_error(403)

        do_GET = do_HEAD = do_CONNECT = refuse  # noqa: N815

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusal) as server:
        server.requests = []
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_binaries_of_another_major_version_are_refused(home, layout, template, postgres_bin):
    major = int((template.data / "PG_VERSION").read_text(encoding="ascii"))
    mark_as_made_by(layout, major + 1)
    message = failure_of(home, binaries=postgres_bin)
    assert f"it holds PostgreSQL {major}, and the cluster was made by PostgreSQL {major + 1}" in message
    assert f"Set it to the bin folder of a PostgreSQL {major + 1} server" in message
    assert os.listdir(layout.data) == ["PG_VERSION"]


@pytest.mark.parametrize(("name", "reason"), [("нет", "no such folder"), ("", "lacks postgres, initdb, pg_ctl")])
def test_a_folder_without_a_server_is_refused(home, tmp_path, name, reason):
    message = failure_of(home, binaries=tmp_path / name)
    assert "LETOPIS_POSTGRES_BIN" in message and str(tmp_path / name) in message and reason in message


def test_the_binaries_that_ran_last_are_found_again(restored, cluster, home, layout, postgres_bin, cache, mirror):
    with cluster(binaries=postgres_bin.parent if postgres_bin.name == "bin" else postgres_bin):
        pass
    with private_cluster(home, download_url=f"http://{mirror.address}/conda-forge"):
        assert layout.last_start()[0] == postgres_bin.resolve()
    assert not mirror.requests


def test_a_relative_entry_of_path_is_not_searched(monkeypatch, tmp_path):
    program(tmp_path, "postgres").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    assert tmp_path.resolve() not in binaries.machine_folders()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert tmp_path.resolve() in binaries.machine_folders()


def test_a_failed_download_names_the_settings_and_no_secret(home, layout, cache, mirror):
    reports = []
    url = f"http://user:s3cret@{mirror.address}/t/t0ken/conda-forge"
    message = failure_of(home, download_url=url, report=reports.append)
    assert mirror.requests
    for expected in ("LETOPIS_POSTGRES_BIN", "LETOPIS_POSTGRES_CHANNEL", "--database-url", mirror.address, "403"):
        assert expected in message
    assert reports[0].startswith("Downloading PostgreSQL")
    assert not any(secret in text for secret in ("s3cret", "t0ken") for text in [message, *reports])
    assert download.finished(cache) == []
    assert not layout.data.exists()


def test_a_cluster_downloads_the_version_that_made_it(home, layout, cache, mirror):
    mark_as_made_by(layout, 16)
    reports = []
    message = failure_of(home, download_url=f"http://{mirror.address}/conda-forge", report=reports.append)
    assert reports[0].startswith("Downloading PostgreSQL 16 ")
    assert "The cluster was made by PostgreSQL 16" in message


def test_a_download_goes_through_the_proxy(home, cache, mirror, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://{mirror.address}")
    assert "HTTPS_PROXY" in failure_of(home, download_url=f"https://{mirror.address}/conda-forge")
    assert set(mirror.requests) == {f"CONNECT {mirror.address}"}


def test_a_channel_that_is_not_a_url_is_refused(home, cache, monkeypatch):
    monkeypatch.setattr(download, "_download", lambda *arguments: pytest.fail("a download began"))
    message = failure_of(home, download_url="user:s3cret@mirror/conda-forge")
    assert "LETOPIS_POSTGRES_CHANNEL is not a URL: mirror/conda-forge." in message


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_root_is_told_when_the_account_cannot_reach_the_binaries(home):
    folder = home.parent / "bin"
    folder.mkdir()
    for name in ("postgres", "initdb", "pg_ctl"):
        (folder / name).touch(0o755)
    assert "may not run programs there" in failure_of(home, binaries=folder)
