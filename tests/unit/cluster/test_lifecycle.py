import os
import socket
import sys
from contextlib import suppress

import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from store.cluster import private_cluster
from store.errors import StoreError

is_root = sys.platform != "win32" and os.geteuid() == 0
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and signals")


def ask(url, query):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(query)
        return [row[0] for row in cursor] if cursor.description else None


def notes(url):
    return ask(url, "SELECT text FROM note ORDER BY text")


def postmaster(layout):
    return psutil.Process(int(layout.pid_file.read_bytes().split()[0]))


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_first_start_makes_a_cluster_and_the_next_keeps_its_data(cluster, layout):
    reports = []
    with cluster(report=reports.append) as first_url:
        ask(first_url, "CREATE TABLE note AS SELECT 'Ёлка' AS text")
        server = postmaster(layout)
    assert has_ended(server)
    with cluster(report=reports.append) as url:
        assert url == first_url
        assert notes(url) == ["Ёлка"]
    assert len(reports) == 1
    assert reports[0].startswith("Creating") and str(layout.root) in reports[0]


def test_commits_are_durable_and_text_is_utf8(restored, cluster):
    with cluster() as url:
        for name in ("fsync", "synchronous_commit", "full_page_writes"):
            assert ask(url, f"SHOW {name}") == ["on"]
        assert ask(url, "SHOW server_encoding") == ["UTF8"]
        assert ask(url, "SHOW wal_level") == ["minimal"]


@pytest.mark.skipif(not is_root, reason="needs root")
def test_root_runs_the_server_as_another_account_and_leaves_the_home_closed(restored, cluster, layout, home):
    with cluster() as url:
        assert notes(url) == ["Летопись"]
        account = postmaster(layout).uids().effective
    assert account != 0
    assert layout.data.stat().st_uid == account
    assert (home.parent.stat().st_uid, home.parent.stat().st_mode & 0o777) == (0, 0o700)


def test_users_who_start_together_share_a_cluster_and_the_last_stops_it(start_user, layout):
    first, second = start_user(), start_user()
    url = first.stdout.readline().strip()
    assert second.stdout.readline().strip() == url
    server = postmaster(layout)
    first.communicate()
    assert ask(url, "SELECT 1") == [1]
    second.communicate()
    assert has_ended(server)
    assert (first.returncode, second.returncode) == (0, 0)


def test_a_killed_last_user_has_its_cluster_stopped(restored, start_user, layout, wait_until):
    user = start_user()
    user.stdout.readline()
    server = postmaster(layout)
    user.kill()
    wait_until(lambda: has_ended(server))
    assert not layout.pid_file.exists()  # only a clean shutdown removes it


def test_a_killed_user_leaves_the_cluster_to_the_others(restored, cluster, start_user, layout, wait_until):
    with cluster() as url:
        server = postmaster(layout)
        user = start_user()
        user.stdout.readline()
        guards = user.children(recursive=True)
        user.kill()
        wait_until(lambda: all(map(has_ended, guards)))
        assert notes(url) == ["Летопись"]
    assert has_ended(server)


def test_an_error_in_the_block_passes_unchanged_and_stops_the_cluster(restored, cluster, layout):
    with pytest.raises(OSError, match="the caller's own"), cluster():
        server = postmaster(layout)
        raise OSError("the caller's own")
    assert has_ended(server)


def test_commits_outlive_a_killed_server(restored, cluster, layout, wait_until):
    with cluster() as url:
        ask(url, "INSERT INTO note VALUES ('Повесть')")
        killed = postmaster(layout)
        killed.kill()
        wait_until(lambda: has_ended(killed))
        with cluster() as url_after:
            assert notes(url_after) == ["Летопись", "Повесть"]
    assert b"automatic recovery" in layout.log.read_bytes()
    assert not layout.pid_file.exists()


def test_a_pid_file_that_names_another_process_is_ignored(restored, cluster, layout):
    layout.pid_file.write_text(f"{os.getpid()}\n\n\n1\n\n\n\nready\n", encoding="ascii")
    with cluster() as url:
        assert notes(url) == ["Летопись"]


def test_an_interrupted_initdb_is_done_again(cluster, start_user, layout, wait_until):
    user = start_user()
    wait_until(lambda: any(layout.root.glob("new-*/data/PG_VERSION")))
    processes = [user, *user.children(recursive=True)]
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: all(map(has_ended, processes)))
    assert not layout.data.exists()
    with cluster() as url:
        assert ask(url, "SELECT current_database()") == ["letopis"]
    assert not list(layout.root.glob("new-*"))


def test_a_taken_port_is_given_up(restored, cluster, layout, postgres_bin):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        layout.remember_start(postgres_bin, taken)
        with cluster() as url:
            assert int(conninfo_to_dict(url)["port"]) != taken
            assert notes(url) == ["Летопись"]


def test_variables_meant_for_another_server_are_ignored(restored, cluster, monkeypatch, tmp_path):
    other = {"PGDATA": str(tmp_path), "PGUSER": "other", "PGPASSWORD": "other", "PGSSLMODE": "require"}
    for name, value in other.items():
        monkeypatch.setenv(name, value)
    with cluster() as url:
        assert notes(url) == ["Летопись"]


def test_only_the_holder_of_the_password_connects(restored, cluster):
    with cluster() as url:
        assert set(ask(url, "SELECT auth_method FROM pg_hba_file_rules")) == {"scram-sha-256"}
        assert ask(url, "SHOW listen_addresses") == ["127.0.0.1"]
        assert ask(url, "SHOW unix_socket_directories") == [""]
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(url, password="wrong")


@posix_only
def test_only_the_owner_can_read_the_password(restored, cluster, layout):
    layout.root.chmod(0o755)
    layout.data.chmod(0o755)
    with cluster() as url:
        password = conninfo_to_dict(url)["password"]
        assert password not in " ".join(postmaster(layout).cmdline())
    assert password not in layout.log.read_text(encoding="utf-8")
    assert [path.stat().st_mode & 0o077 for path in (layout.root, layout.data, layout.data / "letopis.password")] == [
        0
    ] * 3


def test_a_failed_start_quotes_the_log(restored, cluster, layout):
    (layout.data / "postgresql.auto.conf").write_text("no_such_setting = 1\n", encoding="ascii")
    with pytest.raises(StoreError, match="no_such_setting") as failure, cluster():
        pass
    assert str(layout.log) in str(failure.value)


def test_a_damaged_cluster_is_named_and_kept(cluster, layout):
    layout.data.mkdir(parents=True)
    (layout.data / "precious").touch()
    with pytest.raises(StoreError, match=r"PG_VERSION is missing.*Restore the folder"), cluster():
        pass
    assert os.listdir(layout.data) == ["precious"]


def test_a_home_that_is_a_file_names_the_setting(home):
    home.touch()
    with pytest.raises(StoreError, match="LETOPIS_HOME"), private_cluster(home):
        pass
