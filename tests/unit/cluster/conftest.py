import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import psycopg
import pytest

from store.cluster import private_cluster, server
from store.cluster.layout import Layout

_USER = """\
import sys
from pathlib import Path
from store.cluster import private_cluster
with private_cluster(Path(sys.argv[1]), binaries=Path(sys.argv[2])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A stopped cluster with one note in it, made from the PostgreSQL that Letopis would find or download."""
    home = tmp_path_factory.mktemp("template")
    setting = os.environ.get("LETOPIS_POSTGRES_BIN")
    channel = os.environ.get("LETOPIS_POSTGRES_CHANNEL")
    with (
        private_cluster(home, binaries=Path(setting) if setting else None, download_url=channel) as url,
        psycopg.connect(url) as connection,
    ):
        connection.execute("CREATE TABLE note AS SELECT 'Летопись' AS text")
    return Layout(home / "postgres")


@pytest.fixture(scope="session")
def postgres_bin(template):
    return template.last_start()[0]


@pytest.fixture
def layout(tmp_path):
    """Every home has Cyrillic and spaces in its path, and lies in a folder closed to other accounts."""
    closed = tmp_path.resolve() / "Пётр Иванов"
    closed.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
    layout = Layout(closed / "мой дом" / "postgres")
    yield layout
    server.stop(layout)


@pytest.fixture
def home(layout):
    return layout.root.parent


@pytest.fixture
def restored(template, layout):
    """Put a copy of the template in the home, as a restore from a backup would."""
    shutil.copytree(template.data, layout.data)


@pytest.fixture
def cluster(home, postgres_bin):
    return partial(private_cluster, home, binaries=postgres_bin)


@pytest.fixture
def start_user(home, postgres_bin, pytestconfig):
    """Start a process that prints the cluster's URL and uses the cluster until its stdin closes."""
    started = []

    def start():
        command = [sys.executable, "-c", _USER, home, postgres_bin]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        started.append(psutil.Popen(command, cwd=pytestconfig.rootpath, **pipes))
        return started[-1]

    yield start
    for user in started:
        with suppress(ValueError):  # the test has closed its pipes
            user.communicate()


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "the condition never came true"
            time.sleep(0.01)

    return wait
