import pytest

from api.call import Service
from api.dispatch import run_tool


@pytest.fixture
def caller():
    """Gives a function that runs a tool on a served project, in this process."""

    def of(served):
        service = Service(lambda: served.workspace, None)
        return lambda tool, **given: run_tool(service, tool, {"projectName": served.project.name, **given})

    return of
