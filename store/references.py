"""Uses of metadata names, and the files around them."""

from collections.abc import Collection

from sqlalchemy import Connection

from store.bulk import fetch_binary


def roles_changed(connection: Connection, tree_id: int, after: int, roles: Collection[str]) -> bool:
    """Whether a file of one of these roles entered the tree after a position."""
    query = """
        SELECT FROM tree_file f JOIN place p ON p.id = f.place_id
        WHERE f.tree_id = %(tree)s AND f.position > %(after)s AND p.role = ANY(%(roles)s) LIMIT 1"""
    return bool(fetch_binary(connection, query, {"tree": tree_id, "after": after, "roles": list(roles)}))
