"""Record what this release stores, for the tests of later ones: python -m tests.releases"""

import json
import tempfile
from pathlib import Path

from sqlalchemy import text

from api.call import Service
from api.caller import Caller
from api.consent import Limits
from api.dispatch import run_tool
from api.version import VERSION
from indexer.workspace import Options, open_workspace
from store import tables
from store.migrate import latest_revision
from tests.projects import ServedProject, make_project, write_files
from tests.releases import BOXES, FIRST, FOLDER, HOST, PRICES, SAVED, UNSAVED, price


def tell_story(workspace, root):
    served, service = ServedProject(workspace, make_project(root, FIRST)), Service(lambda: workspace, None)

    def call(tool, **given):
        outcome = run_tool(service, tool, given, caller=Caller(limits=Limits(destructive_consent="allow")))
        assert not outcome.is_error, outcome.text
        return outcome.structured

    project, uri = {"projectName": served.project.name}, (served.root / "src" / BOXES).as_uri()
    call("list_modules", **project)
    write_files(root / "src", {PRICES: SAVED[PRICES]})
    call("write_method_source", **project, modulePath=PRICES, methodName="Цена", source=price(3))
    call("delete_metadata", **project, fqn="CommonPicture.Знак", confirm=True)
    start = {"line": 0, "character": 0}
    edits = [{"range": {"start": start, "end": start}, "text": UNSAVED}]
    call("edit_document", uri=uri, version=call("read_document", uri=uri)["version"], edits=edits)


def kept_rows(connection):
    kept = (table.name for table in tables.metadata.sorted_tables if table not in tables.DERIVED)
    rows = {name: list(connection.scalars(text(f"SELECT to_jsonb(t) FROM {name} t"))) for name in kept}
    return rows | {"project": [row | {"root": ""} for row in rows["project"]]}


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        open_workspace(Options(Path(folder, "home"), machine_name=HOST, wait_seconds=None)) as workspace,
    ):
        tell_story(workspace, Path(folder, "project"))
        with workspace.database.read() as connection:
            stored = {"schema": latest_revision(), "tables": kept_rows(connection)}
    with (FOLDER / f"{VERSION}.json").open("x", encoding="utf-8", newline="\n") as file:
        file.write(json.dumps(stored, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main()
