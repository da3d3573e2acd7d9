"""What tools/list publishes. To accept a change: UPDATE_GOLDEN=1 python run.py test -k golden"""

import ast
import json
import os
from pathlib import Path

import pytest

from api.tools import all_tools
from tests.e2e.harness import table_rows

GOLDEN = Path(__file__).parents[1] / "golden" / "tools.json"
MOST_MEAN_CHARACTERS = 600


@pytest.fixture
def published(edt):
    tools = edt.session.portal.call(edt.session.client.list_tools).tools
    return [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]


def test_the_list_equals_the_golden_file(published):
    if os.environ.get("UPDATE_GOLDEN"):
        GOLDEN.write_bytes(json.dumps(published, ensure_ascii=False, indent=1).encode() + b"\n")
    assert published == json.loads(GOLDEN.read_bytes()), __doc__


def test_the_list_keeps_to_its_budget(published):
    size = len(json.dumps(published, ensure_ascii=False, separators=(",", ":")))
    assert size / len(published) <= MOST_MEAN_CHARACTERS


def test_each_guide_describes_exactly_the_published_parameters(edt, published):
    for tool in published:
        guide, names = edt.session.text("get_tool_guide", toolName=tool["name"]), tool["inputSchema"]["properties"]
        rows = table_rows(guide, "\n## Parameters\n") if names else []
        assert [row["Name"].strip("`") for row in rows] == list(names)
        assert [row["Name"] for row in rows if not row["Meaning"] or row["Meaning"].startswith("None")] == []


def test_an_output_schema_requires_only_success(published):
    assert {tuple(tool["outputSchema"]["required"]) for tool in published if "outputSchema" in tool} == {("success",)}


def calls_in(file):
    """Each call of a method with its first argument, which may be a constant of the module."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    constants = {ast.unparse(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)}
    return [
        (node.func.attr, getattr(constants.get(ast.unparse(node.args[0]), node.args[0]), "value", None))
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args
    ]


@pytest.mark.parametrize("tool", all_tools(), ids=lambda tool: tool.name)
def test_each_tool_has_tests_of_an_answer_and_of_an_error(tool):
    file = Path(__file__).with_name(f"test_{tool.name}.py")
    assert file.exists(), f"Write {file.name}"
    calls = calls_in(file)
    assert ("text", tool.name) in calls or ("json", tool.name) in calls, f'Call .text("{tool.name}") or .json'
    # A tool without parameters can only be misnamed.
    errors = [name for method, name in calls if method == "error"]
    assert tool.name in errors if tool.arguments.model_fields else errors, f'Call .error("{tool.name}")'
