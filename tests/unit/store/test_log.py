"""The log's order, and that an event is whole or absent."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from sqlalchemy import text

from indexer.ingest.keeping import blob_of, keep
from store import log, stamps


@pytest.fixture
def project(database):
    with database.write() as connection:
        return log.register_project(connection, "host", "/корень", "edt").id


def append(database, project, files):
    with database.write() as connection:
        return log.append_event(connection, project, "files", "test", {}, files)


def positions(database):
    with database.read() as connection:
        return list(connection.scalars(text("SELECT position FROM event ORDER BY position")))


def test_a_project_is_its_host_root_and_layout(database, project):
    with database.write() as connection:
        assert log.register_project(connection, "host", "/корень", "edt").id == project
        assert log.register_project(connection, "other", "/корень", "edt").id != project
        assert [row.id for row in log.projects_of_host(connection, "host")] == [project]


def test_a_reader_never_sees_a_gap_between_parallel_writers(database, project):
    def append_and_read(number):
        position = append(database, project, {f"file{number}": None})
        seen = positions(database)
        assert seen == list(range(1, len(seen) + 1))
        return position

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(append_and_read, range(90))) == list(range(1, 91))


def test_a_batch_that_fails_partway_leaves_nothing(database, project):
    [blob] = keep(database, [blob_of(b"A = 1;", "bsl")]).blob_ids
    with pytest.raises(psycopg.errors.ForeignKeyViolation):
        append(database, project, {"first": blob, "second": blob + 1, "third": blob})
    assert positions(database) == []
    assert append(database, project, {"fourth": blob}) == 1
    with database.read() as connection:
        assert log.files_changed(connection, project, 0, 1) == {"fourth": blob}


def test_the_net_effect_of_a_range(database, project):
    one, two = keep(database, [blob_of(b"1", "bsl"), blob_of(b"2", "bsl")]).blob_ids
    for files in ({"а": one, "б": one}, {"а": two, "б": None}, {"б": two}):
        append(database, project, files)
    with database.read() as connection:
        assert log.files_changed(connection, project, 0, 2) == {"а": two, "б": None}
        assert log.files_changed(connection, project, 2, 3) == {"б": two}


def test_a_scope_covers_its_folder_and_no_namesake(database, project):
    inside, outside = ["a_%", "a_%/b", "a_%/я/c"], ["a_%.xml", "a_% b/c", "a_%0", "A_%/b", "abc/d"]
    with database.write() as connection:
        stamps.put_stamps(connection, project, dict.fromkeys(inside + outside, ("stamp", 1)))
        assert sorted(stamps.load_stamps(connection, project, ["a_%"])) == inside
