"""Uses of metadata in a role's rights and in their restrictions."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from indexer.metadata.bodies.source import flag_in, line_of
from indexer.metadata.kinds import CONFIGURATION
from indexer.metadata.xml import Element, child, child_text, children
from indexer.names import fold
from indexer.query.scopes import Origin, metadata_origin
from indexer.query.uses import restriction_uses
from indexer.references.data_paths import names_in
from indexer.references.full_names import full_name_steps, steps_anywhere
from indexer.references.notation import Step, path_steps, rows
from indexer.references.xml_text import XmlText
from indexer.uses import Use

# A role that has one of these gives rights on what it does not list, so each is indexed as a name.
NEW_OBJECTS, INDEPENDENT = "setForNewObjects", "independentRightsOfChildObjects"
FLAG = "Rights"

_PARAMETER = re.compile(r"//.*+|&(\w++)")
_PARAMETER_KINDS = ("SessionParameter", "FunctionalOption")
# Libraries ship templates of thousands of lines, whose branches would take seconds to parse.
_LONGEST_PARSED = 8000
_DOTTED = re.compile(r"//.*+|\b(\w++)((?:\.\w++)++)(?:\s++(?:КАК|AS)\s++(\w++))?", re.IGNORECASE)


def rights_uses(xml: XmlText) -> Iterator[Use]:
    for flag in (NEW_OBJECTS, INDEPENDENT):
        if flag_in(xml.root, flag):
            yield Use(flag, line_of(xml.root), 0, "text", FLAG, None, "declaration")
    for entry in children(xml.root, "object"):
        if (named := child(entry, "name")) is None:
            continue
        name = (named.text or "").strip()
        if name.startswith(f"{CONFIGURATION.name}."):
            yield Use(CONFIGURATION.name, line_of(named), 0, "text", CONFIGURATION.name, None, "rights")
        steps = full_name_steps(name, (named.text or "").find(name))
        yield from rows(steps, xml.content(named).position, "rights", ".".join(name.split(".")[2:]))
        for restriction in entry.iter("{*}restrictionByCondition"):
            right = restriction.getparent()
            place = f"{name} - {'' if right is None else child_text(right, 'name')}"
            yield from _restriction_uses(xml, restriction, tuple(name.split(".")), place)
    for condition, place in _templates(xml):
        steps, counts = _distinct_steps(condition.text or "")
        for use, count in zip(rows(steps, xml.content(condition).position, "restriction", place), counts, strict=True):
            yield use._replace(arguments=count)


def all_template_uses(xml: XmlText) -> Iterator[Use]:
    """With the repeats that the index only counts."""
    for condition, place in _templates(xml):
        yield from rows(
            _condition_steps(condition.text or "", ()), xml.content(condition).position, "restriction", place
        )


def _templates(xml: XmlText) -> Iterator[tuple[Element, str]]:
    for template in children(xml.root, "restrictionTemplate"):
        for condition in children(template, "condition"):
            yield condition, f"Template {child_text(template, 'name').partition('(')[0]}"


def _restriction_uses(xml: XmlText, holder: Element, table: tuple[str, ...], place: str) -> Iterator[Use]:
    for field in children(holder, "field"):
        steps = path_steps([Origin(table, (None,) * len(table)).then(names_in(field.text or ""))])
        yield from rows(steps, xml.content(field).position, "restriction", place)
    for condition in children(holder, "condition"):
        steps = _condition_steps(condition.text or "", table)
        yield from rows(steps, xml.content(condition).position, "restriction", place)


@lru_cache(32)  # each role that uses a template holds its own copy
def _distinct_steps(text: str) -> tuple[list[Step], list[int]]:
    steps = _condition_steps(text, ())
    counts = Counter(step[1:] for step in steps)
    first = sorted({step[1:]: step for step in reversed(steps)}.values())
    return first, [counts[step[1:]] for step in first]


@lru_cache(32)
def _condition_steps(text: str, table: tuple[str, ...]) -> list[Step]:
    if len(text) > _LONGEST_PARSED:
        steps = _scanned(text)
    else:
        steps = path_steps(restriction_uses(text, table))
        taken = {step.offset for step in steps}
        steps += [step for step in steps_anywhere(text) if step.offset not in taken and step.use == "text"]
    for found in _PARAMETER.finditer(text):
        steps += [Step(found.start(1), found[1], "text", kind) for kind in _PARAMETER_KINDS if found[1]]
    return sorted(steps)


def _scanned(text: str) -> list[Step]:
    """Full names, and fields of whatever tables an alias is given to anywhere in the text."""
    dotted = [(found.start(), found[1], found[2], found[3]) for found in _DOTTED.finditer(text) if found[1]]
    tables: dict[str, set[Origin]] = {}
    for first, rest, alias in {each[1:] for each in dotted if each[3]}:
        if table := metadata_origin(names_in(first + rest)):
            tables.setdefault(fold(alias), set()).add(table.unwritten())
    meanings: dict[tuple[str, str], list[Step]] = {}
    steps = []
    for start, first, rest, _ in dotted:
        if (first, rest) not in meanings:
            names = names_in(rest, len(first))
            fields = path_steps(table.then(names) for table in tables.get(fold(first), ()))
            meanings[first, rest] = fields or full_name_steps(first + rest)
        steps += [Step(start + step.offset, *step[1:]) for step in meanings[first, rest]]
    return steps
