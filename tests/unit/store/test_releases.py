"""What a released version stored opens whole."""

import json
from contextlib import closing

import pytest
from sqlalchemy import text

from api.call import Service
from api.dispatch import run_tool
from store.database import Database
from store.migrate import migrate
from tests.projects import make_project
from tests.releases import BOXES, FOLDER, HOST, LAST, PRICES, SAVED, UNSAVED


def restore(url, stored, root):
    stored["tables"]["project"][0]["root"] = str(root.resolve())
    with closing(Database(url)) as database:
        migrate(database, stored["schema"])
        with database.write() as connection:
            for name, rows in stored["tables"].items():
                insert = f"INSERT INTO {name} SELECT * FROM jsonb_populate_recordset(NULL::{name}, :rows)"
                connection.execute(text(insert), {"rows": json.dumps(rows)})
                if rows and "id" in rows[0]:
                    connection.execute(
                        text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}")
                    )


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.json")), ids=lambda file: file.stem)
def test_its_past_is_read_and_its_edits_are_undone(databases, serve, tmp_path, file):
    root = make_project(tmp_path.parent / f"{tmp_path.name}-project", LAST)
    with databases.new("") as url:
        restore(url, json.loads(file.read_text(encoding="utf-8")), root)
        served = serve(root, url=url, machine_name=HOST)

        def call(tool, **given):
            outcome = run_tool(Service(lambda: served.workspace, None), tool, given)
            assert not outcome.is_error, outcome.text
            return outcome.text

        project = {"projectName": served.project.name}
        for position, value in ((1, 1), (2, 2), (4, 3)):
            source = call("read_module_source", **project, modulePath=PRICES, revision=f"event:{position}")
            assert f"Возврат {value};" in source
        assert "и бочка" in call("read_module_source", **project, modulePath=BOXES, revision="event:1")
        assert UNSAVED.strip() in call("read_document", uri=(served.root / "src" / BOXES).as_uri())
        for edit in (2, 1):
            call("undo_edit", **project, editId=edit)
        assert {path: (root / "src" / path).read_bytes() for path in SAVED} == SAVED
        served.workspace.projects.stop()
