"""What a file is to its project, in terms that do not depend on the format."""

from typing import Literal, NamedTuple

# Designer's external objects have a layout of their own: N.xml and N/ in the project's folder.
Layout = Literal["edt", "designer", "designer-external"]

Role = Literal[
    "manifest",  # .project, PROJECT.PMF
    "settings",  # tags, groups and bookmarks, which belong to no object
    "descriptor",  # .mdo, or Designer's N.xml
    "module",
    "form",
    "rights",
    "predefined",
    "exchange-content",
    "template",
    "xdto",
    "schedule",
    "command-interface",
    "support",
    "help",
    "picture",
    "other",
]

# How to read the bytes. A file that turns out not to be text is binary whatever its place says.
Syntax = Literal["bsl", "xml", "text", "binary"]


class Place(NamedTuple):
    role: Role
    syntax: Syntax
    source_path: str  # for a module, EDT's spelling under src/ in any layout; for other files, the path on disk
    owner: str  # full name of the nearest object, as the path spells it: Catalog.N.Form.F; Configuration for the root
    module_type: str | None  # ObjectModule, FormModule, Module...
