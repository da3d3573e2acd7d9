"""A method's name alone in quotes, which code may pass on to be called: AddTest("Name")."""

import re
from typing import NamedTuple

from indexer.bsl.comments import comment_start
from indexer.names import fold
from indexer.resolution import occurrences
from indexer.resolution.model import Method, Site
from indexer.resolution.resolver import Resolver
from indexer.search.code_search import Query, all_hits
from indexer.uses import OF_METHODS


class Quoted(NamedTuple):
    site: Site
    line: int
    column: int
    holder: str | None  # the method that it stands in
    code: str


def quoted_names(resolver: Resolver, method: Method) -> list[Quoted]:
    """Those that are not known to be a callback or an interception. Of a private method, only in its own module."""
    known = {use[:3] for use in occurrences.in_code(resolver, [fold(method.name)], OF_METHODS)}
    query = Query(f'"{method.name}"', path_part="" if method.exported else method.site.path)
    pattern = re.compile(f'"({re.escape(method.name)})(?=")', re.IGNORECASE)
    found = [
        Quoted(Site(view.name, hit.source_path), hit.line, match.start(1) + 1, hit.method, hit.lines[0])
        for view in resolver.family.views
        for hit in all_hits(view, query)
        for match in pattern.finditer(hit.lines[0][: comment_start(hit.lines[0])])
    ]
    return [each for each in found if each[:3] not in known]
