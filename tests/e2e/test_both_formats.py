"""An EDT project and a Designer dump of one configuration give the same answers."""

import random
import re

import pytest

from tests.e2e.harness import column, source_of, table_rows


@pytest.fixture(params=["name", "extension", "external"])
def ask(request, edt, designer):
    """Calls a tool in both formats, compares the replies, and gives EDT's."""

    def in_both(tool, comparable=str, **arguments):
        replies = [
            each.session.call(tool, projectName=getattr(each, request.param), **arguments) for each in (edt, designer)
        ]
        ours, theirs = (str(reply.structured or reply.text) for reply in replies)
        assert "fault in Letopis" not in ours
        renamed = ours.replace(edt.extension, designer.extension).replace(edt.external, designer.external)
        assert comparable(renamed) == comparable(theirs.replace(edt.external, designer.external)), (tool, arguments)
        asked.add(tool)
        if not replies[0].is_error:
            answered.add(tool)
        return replies[0].text

    asked, answered = set(), set()
    yield in_both
    assert request.param != "name" or asked == answered, "Equal errors prove little"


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


def without_places_on_disk(text):
    """Each format has its own XML files, so their names and lines are left out, and so is the order that they give."""
    return sorted(
        re.sub(r"[^|]*\.(xml|mdo|form|rights|dcs|cmi) (\| - )?\| \d+ ", "", line) for line in text.splitlines()
    )


def test_questions_about_objects(ask):
    for row in table_rows(ask("get_metadata_objects")):
        name = f"{row['Type']}.{row['Name']}"
        ask("find_references", without_places_on_disk, objectFqn=name, limit=500)
        ask("get_object_rights", objectFqn=name)
        ask("get_object_events", objectFqn=name)
        ask("validate_query", queryText=f"ВЫБРАТЬ Т.Ссылка, Т.Наименовани ИЗ {name} КАК Т")
        ask("search_symbols", query=row["Name"])
    ask("search_in_dcs", query="Остатки", outputMode="count", caseSensitive=True)
    for view in ("objects", "attributes", "methods"):
        ask("query_index", sql=f"SELECT name FROM {view} ORDER BY 1")
    ask("get_tags")
    ask("get_objects_by_tags", untagged=True)
    ask("get_groups")


def test_questions_about_code(ask):
    chance = random.Random(4)
    for path in column(ask("list_modules"), "Module Path"):
        method = chance.choice(column(ask("get_module_structure", modulePath=path), "Name", "### Methods"))
        for direction, depth in (("callers", 1), ("callees", 3), ("outgoing", 1)):
            asked = {"modulePath": path, "methodName": method, "direction": direction, "depth": depth}
            ask("get_method_call_hierarchy", without_places_on_disk, **asked)
        ask("go_to_definition", modulePath=path, symbol=method)
        ask("get_outgoing_structures", modulePath=path)
        lines = enumerate(source_of(ask("read_module_source", modulePath=path))[1], 1)
        dots = [(number, dot.end() + 1) for number, line in lines for dot in re.finditer(r"\w\.(?=\w)", line)]
        for line, at in chance.sample(dots, min(len(dots), 2)):
            ask("get_symbol_info", modulePath=path, line=line, column=at)
            ask("get_content_assist", modulePath=path, line=line, column=at)
