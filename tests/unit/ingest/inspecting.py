"""What an index and its log hold, in a form that has no ids and so compares across databases."""

from sqlalchemy import text

from indexer.search.code_search import Query, search_code
from store import contents, markers, modules, objects, trees

MODULE = "src/CommonModules/Цены/Module.bsl"

_QUERIES = [Query("Процедура"), Query("товар"), Query("Метка"), Query(r"Метка\d+[05]\b", is_regex=True)]


def method(name):
    return f"Процедура {name}() Экспорт\nКонецПроцедуры\n"


def files_of(view):
    rows = view.connection.execute(text(trees.FILES_OF_TREE), {"tree": view.tree.id})
    return {row.path: trees.TreeFile(*row) for row in rows}


def texts(served, name=None):
    """The text of each module, by its path on disk."""
    with served.view(name) as view:
        ids = {path: file.content_id for path, file in files_of(view).items() if file.role == "module"}
        kept = contents.load_contents(view.connection, set(ids.values()))
    return {path: kept[content_id].text for path, content_id in ids.items()}


def notes(served):
    with served.view() as view:
        return " ".join(view.notes)


def events(served, kind):
    """The detail and the files of each event as the log stands, without asking for freshness. True is "is there"."""
    query = """
        SELECT detail, (SELECT jsonb_object_agg(path, blob_id IS NOT NULL) FROM event_file f
                        WHERE (f.project_id, f.position) = (e.project_id, e.position))
        FROM event e WHERE project_id = :project AND kind = :kind ORDER BY position"""
    with served.workspace.database.read() as connection:
        rows = connection.execute(text(query), {"project": served.project.live.id, "kind": kind})
        return [files or detail for detail, files in rows]


def snapshot(view):
    connection, files = view.connection, files_of(view)
    blobs = dict(connection.execute(text("SELECT id, hash FROM blob")).all())
    kept = contents.load_contents(connection, {file.content_id for file in files.values()})
    described = objects.object_rows(connection, kept)
    found = {
        path: (
            file._replace(content_id=kept[file.content_id].text, blob_id=blobs[file.blob_id]),
            [row[1:] for row in described if row.content_id == file.content_id],
            modules.module_symbols(connection, file.content_id) if file.role == "module" else None,
        )
        for path, file in files.items()
    }
    found["markers"] = sorted(markers.tree_markers(connection, view.tree.id, ["task", "problem"]))
    for query in _QUERIES:
        hits = search_code(view, query, want="hits", limit=2000)
        found[query.text] = hits._replace(hits=sorted(hits.hits, key=repr))
    return found
