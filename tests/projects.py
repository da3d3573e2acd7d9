"""Projects for tests: copies of the samples, small ones made of given files, and git."""

import os
import shutil
import subprocess
from pathlib import Path

from indexer.family import open_family
from indexer.ingest.discovery import find_projects

SAMPLES = Path(__file__).parent / "samples"

_CONFIGURATION = """<?xml version="1.0" encoding="UTF-8"?>
<mdclass:Configuration xmlns:mdclass="http://g5.1c.ru/v8/dt/metadata/mdclass"
    uuid="0a000000-0000-4000-8000-000000000001">
  <name>{name}</name>
</mdclass:Configuration>
"""


def write_files(root, files):
    """Write texts or bytes by relative path, exactly as given. None deletes."""
    for path, content in files.items():
        file = root / path
        if content is None:
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)


def make_project(root, files=(), name="Проба"):
    """An EDT project with these files, whose paths count from src/."""
    write_files(root / "src", {"Configuration/Configuration.mdo": _CONFIGURATION.format(name=name), **dict(files)})
    return root


def copy_sample(name, target):
    """`name` is edt, designer, or a project in one of them."""
    return Path(shutil.copytree(SAMPLES / name, target))


def git(root, *arguments, **environment):
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    for role in ("AUTHOR", "COMMITTER"):
        settings |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.com"}
    done = subprocess.run(
        ["git", "-C", str(root), "-c", "core.quotepath=false", *arguments],
        env=os.environ | settings | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit_all(root, message="Change", **environment):
    """Commit everything, making the repository if there is none, and return the commit's id."""
    if not (root / ".git").exists():
        git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", message, **environment)
    return git(root, "rev-parse", "HEAD")


class ServedProject:
    """The projects under a folder, served in this process. `project` is the first, a configuration if there is one."""

    def __init__(self, workspace, root):
        self.workspace = workspace
        self.root = root.resolve()
        workspace.projects.add(self.root, find_projects(self.root))
        self.project = next(each for each in workspace.projects.all() if each.live.root.is_relative_to(self.root))

    def view(self, name=None, revision=None):
        project = self.workspace.projects.find(name) if name else self.project
        return self.workspace.view(project, self.workspace.past.resolve(project, revision))

    def family(self, name=None, revision=None):
        project = self.workspace.projects.find(name) if name else self.project
        return open_family(self.workspace, project, self.workspace.past.resolve(project, revision))

    def chronicle(self, revision=None):
        return self.workspace.past.chronicle(self.project, self.workspace.past.resolve(self.project, revision))
