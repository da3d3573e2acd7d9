"""An EDT project and a Designer dump of one configuration give the same answers."""

import random
import re

import pytest

from tests.e2e.harness import column, source_of, table_rows


@pytest.fixture(params=["name", "extension", "external"])
def ask(request, edt, designer):
    """Calls a tool in both formats, compares the replies, and gives EDT's."""

    def in_both(tool, **arguments):
        names = [getattr(sample, request.param) for sample in (edt, designer)]
        ours = edt.session.call(tool, projectName=names[0], **arguments).text
        theirs = designer.session.call(tool, projectName=names[1], **arguments).text
        assert "fault in Letopis" not in ours
        assert ours.replace(*names) == theirs.replace(*names), (tool, arguments)
        return ours

    return in_both


def test_metadata(ask):
    ask("get_configuration_properties")
    ask("get_markers")
    for language in ("ru", "en"):
        objects = table_rows(ask("get_metadata_objects", language=language))
        ask("get_metadata_details", objectFqns=[f"{row['Type']}.{row['Name']}" for row in objects], language=language)
    for name in re.findall(r"^\| (Subsystem\S+)", ask("list_subsystems"), re.M):
        ask("get_subsystem_content", subsystemFqn=name, recursive=True)


def test_code(ask):
    chance, lines = random.Random(2), []
    for path in column(ask("list_modules"), "Module Path"):
        whole = {"includeVariables": True, "includeComments": True, "responseFormat": "detailed"}
        methods = column(ask("get_module_structure", modulePath=path, **whole), "Name", "### Methods")
        ask("read_method_source", modulePath=path, methodName=chance.choice(methods))
        lines += [line.strip() for line in source_of(ask("read_module_source", modulePath=path))[1] if line.strip()]
    for line in chance.sample(lines, 12):
        start, is_regex = chance.randrange(len(line)), chance.random() < 0.4
        part = line[start : start + chance.randint(3, 20)]
        found = ask(
            "search_in_code",
            query=re.escape(part) + r".*$" if is_regex else part,
            isRegex=is_regex,
            caseSensitive=chance.random() < 0.5,
            outputMode=chance.choice(["full", "files"]),
            contextLines=chance.randrange(4),
        )
        assert re.search(r"\*\*Total:\*\* [1-9]", found)
