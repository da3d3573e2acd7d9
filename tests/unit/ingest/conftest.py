import pytest

from tests.projects import make_project
from tests.unit.ingest.inspecting import MODULE, method


@pytest.fixture
def root(tmp_path):
    """A project with one module."""
    return make_project(tmp_path.resolve() / "мой проект", {MODULE.removeprefix("src/"): method("Первая")})
