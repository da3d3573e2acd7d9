"""Uses of metadata in a role's rights and in their restrictions."""

import re
from collections.abc import Iterator
from functools import lru_cache

from indexer.metadata.xml import Element, child, child_text, children
from indexer.query.scopes import Origin
from indexer.query.uses import restriction_uses
from indexer.references.data_paths import names_in
from indexer.references.full_names import full_name_steps, steps_anywhere
from indexer.references.notation import Step, path_steps, rows
from indexer.references.xml_text import XmlText
from indexer.uses import Use

_PARAMETER = re.compile(r"//.*+|&(\w++)")
_PARAMETER_KINDS = ("SessionParameter", "FunctionalOption")


def rights_uses(xml: XmlText) -> Iterator[Use]:
    for entry in children(xml.root, "object"):
        if (named := child(entry, "name")) is None:
            continue
        name = (named.text or "").strip()
        steps = full_name_steps(name, (named.text or "").find(name))
        yield from rows(steps, xml.content(named).position, "rights", ".".join(name.split(".")[2:]))
        for restriction in entry.iter("{*}restrictionByCondition"):
            right = restriction.getparent()
            place = f"{name} - {'' if right is None else child_text(right, 'name')}"
            yield from _restriction_uses(xml, restriction, tuple(name.split(".")), place)
    for template in children(xml.root, "restrictionTemplate"):
        yield from _restriction_uses(xml, template, (), f"Template {child_text(template, 'name')}")


def _restriction_uses(xml: XmlText, holder: Element, table: tuple[str, ...], place: str) -> Iterator[Use]:
    for field in children(holder, "field") if table else ():
        steps = path_steps([Origin(table, (None,) * len(table)).then(names_in(field.text or ""))])
        yield from rows(steps, xml.content(field).position, "restriction", place)
    for condition in children(holder, "condition"):
        steps = _condition_steps(condition.text or "", table)
        yield from rows(steps, xml.content(condition).position, "restriction", place)


@lru_cache(16)  # each role that uses a template holds its own copy
def _condition_steps(text: str, table: tuple[str, ...]) -> list[Step]:
    steps = path_steps(restriction_uses(text, table))
    taken = {step.offset for step in steps}
    steps += [step for step in steps_anywhere(text) if step.offset not in taken and step.use == "text"]
    for found in _PARAMETER.finditer(text):
        steps += [Step(found.start(1), found[1], "text", kind) for kind in _PARAMETER_KINDS if found[1]]
    return sorted(steps)
