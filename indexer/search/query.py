"""What a search asks for."""

import fnmatch
import re
from collections.abc import Callable
from typing import NamedTuple

from indexer.names import name_key

_LONGEST_QUOTED = 200


class Query(NamedTuple):
    text: str
    is_regex: bool = False
    case_sensitive: bool = False
    path_part: str = ""  # part of the module's source path, in any case; with * or ?, a glob
    top_kind: str | None = None


def path_test(path_part: str) -> Callable[[str], object]:
    """A test of a source key. A glob may begin at any folder, and its * crosses folders."""
    part = name_key(path_part).replace("\\", "/")
    if "*" not in part and "?" not in part:
        return lambda key: part in key
    glob = re.compile(fnmatch.translate("*/" + part.replace("**/", "*").lstrip("/").replace("[", "[[]")))
    return lambda key: glob.match("/" + key)


def quoted(text: str) -> str:
    """A query as an error names it: on one line, and cut if it is long."""
    shown = "".join(each if each.isprintable() else repr(each)[1:-1] for each in text[:_LONGEST_QUOTED])
    return f"'{shown}…'" if len(text) > _LONGEST_QUOTED else f"'{shown}'"
