"""Small histories on the sample, for the tools that tell them."""

import re

from tests.projects import commit_all

MODULE = "CommonModules/СкладКлиент/Module.bsl"


def method(name, *lines):
    return "".join([f"Процедура {name}()\n", *(f"\t{line}\n" for line in lines), "КонецПроцедуры\n\n"])


def commit(sample, message, author="Анна", date="2024-03-01T12:00:00"):
    """Its short id."""
    return commit_all(sample.root, message, GIT_AUTHOR_NAME=author, GIT_AUTHOR_DATE=date)[:10]


def entries(text):
    """What stands under each revision's heading, by its id or "Uncommitted work"."""
    parts = re.split(r"^### ([^,\n]+).*\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def rename_catalog(sample, old, new):
    descriptor = sample.descriptor_file(f"Catalogs/{old}")
    sample.replace(descriptor, f"ame>{old}<", f"ame>{new}<")
    descriptor.rename(descriptor.with_stem(new))
    (sample.sources / "Catalogs" / old).rename(sample.sources / "Catalogs" / new)
