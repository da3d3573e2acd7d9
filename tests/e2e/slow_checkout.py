"""A checkout that the user's own filter holds up is a real job that lasts as long as a test likes."""

import re
from contextlib import contextmanager

import pytest

from tests.e2e.harness import Server, connect
from tests.projects import commit_all, git, make_project, write_files


class Slow:
    def __init__(self, folder, server, session):
        self.gate, self.root, self.server, self.session = folder / "gate", folder / "p", server, session

    def start(self):
        self.gate.unlink()
        other = "main" if git(self.root, "branch", "--show-current") == "other" else "other"
        error = self.session.error("switch_git_branch", projectName="Проба", branch=other)
        return re.search("jobId=([0-9a-f-]+)", error)[1]


@contextmanager
def slow_checkout(folder, database_url):
    root = make_project(folder / "p")
    write_files(root, {"a.txt": "main", ".gitattributes": "*.txt filter=slow\n", "../gate": ""})
    commit_all(root)
    git(root, "switch", "-q", "-c", "other")
    write_files(root, {"a.txt": "other"})
    commit_all(root)
    settings = str(folder / "global")
    git(folder, "config", "--file", settings, "filter.slow.smudge", "until test -e ../gate; do sleep 0.05; done; cat")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", settings)
        server = Server(folder / "home", database_url, root, wait_seconds=1)
    with server, connect(server.wait_ready().url) as session:
        try:
            yield Slow(folder, server, session)
        finally:
            (folder / "gate").touch()
