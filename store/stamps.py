"""What each file on disk held when it last had a given size and time."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, text

from store.bulk import fetch_binary, id_array


def paths_within(column: str) -> str:
    """A condition on a path column: it is `scope.path`, or lies under it. "0" is the character after "/"."""
    return (
        f"{column} >= scope.path AND {column} < scope.path || '0' AND starts_with({column} || '/', scope.path || '/')"
    )


def load_stamps(connection: Connection, project_id: int, scopes: Collection[str] | None) -> dict[str, tuple[str, int]]:
    """The stamp and blob of each file at or under the given paths, or of every file."""
    if scopes is None:
        query = "SELECT path, stamp, blob_id FROM file_stamp WHERE project_id = %(project)s"
    else:
        query = f"""
            SELECT s.* FROM unnest(%(scopes)s::text[]) scope(path), LATERAL (
                SELECT path, stamp, blob_id FROM file_stamp f
                WHERE project_id = %(project)s AND {paths_within("f.path")} OFFSET 0) s"""
    rows = fetch_binary(connection, query, {"project": project_id, "scopes": list(scopes or ())})
    return {path: (stamp, blob_id) for path, stamp, blob_id in rows}


def drop_stamps(connection: Connection, project_id: int, paths: Collection[str]) -> None:
    if paths:
        query = text("DELETE FROM file_stamp WHERE project_id = :project AND path = ANY(:paths)")
        connection.execute(query, {"project": project_id, "paths": list(paths)})


def put_stamps(connection: Connection, project_id: int, stamps: Mapping[str, tuple[str, int]]) -> None:
    query = """
        INSERT INTO file_stamp (project_id, path, stamp, blob_id)
        SELECT %(project)s, * FROM unnest(%(paths)b::text[], %(stamps)b::text[], %(blobs)s::int[])
        ON CONFLICT (project_id, path) DO UPDATE SET stamp = excluded.stamp, blob_id = excluded.blob_id
        RETURNING true"""
    values = {
        "project": project_id,
        "paths": list(stamps),
        "stamps": [stamp for stamp, _ in stamps.values()],
        "blobs": id_array(blob_id for _, blob_id in stamps.values()),
    }
    fetch_binary(connection, query, values)
