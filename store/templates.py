"""Templates of a tree."""

from typing import NamedTuple

from sqlalchemy import Connection

from store.bulk import fetch_binary


class TemplateFile(NamedTuple):
    path: str
    owner: str
    content_id: int


def composition_schemas(connection: Connection, tree_id: int) -> list[TemplateFile]:
    """In path order. EDT tells them by their suffix, and Designer in the template's descriptor."""
    query = """
        WITH files AS MATERIALIZED (
            SELECT p.path, p.owner, p.role, f.content_id FROM tree_file f JOIN place p ON p.id = f.place_id
            WHERE f.tree_id = %(tree)s AND p.role IN ('template', 'descriptor') AND p.owner LIKE '%%Template.%%')
        SELECT path, owner, content_id FROM files
        WHERE role = 'template' AND (path ILIKE '%%.dcs' OR path ILIKE '%%.xml' AND owner IN (
            SELECT owner FROM files described
            WHERE role = 'descriptor' AND 'DataCompositionSchema' = (
                SELECT properties ->> 'templateType' FROM object
                WHERE content_id = described.content_id AND ordinal = 0)))
        ORDER BY path"""
    return list(map(TemplateFile._make, fetch_binary(connection, query, {"tree": tree_id})))
