"""What may be typed at a place in a module."""

import re
from collections.abc import Iterable, Iterator

from indexer import platform
from indexer.assist import places
from indexer.assist.caret import STAND_IN, Caret
from indexer.assist.items import Item, bilingual, constructor_item
from indexer.assist.members import form_parts, forms_of, members_of, metadata_object
from indexer.assist.queries import columns_above, query_at, query_proposals
from indexer.assist.scope import global_names, local_names, module_names
from indexer.assist.structures import Body, Structures
from indexer.bsl import syntax
from indexer.bsl.vocabulary import DIRECTIVES, INSTRUCTIONS, INTERCEPTIONS, pattern_of
from indexer.family import Family
from indexer.names import fold
from indexer.query.fields import listed
from indexer.resolution.model import NOT_KNOWN, Type, Types
from indexer.resolution.subjects import FORM

_AFTER_NEW = re.compile(rf"(?<![\w.]){pattern_of('New')}\s+\Z")
_AFTER_SIGN = {"&": ("Directive", DIRECTIVES | INTERCEPTIONS), "#": ("Instruction", INSTRUCTIONS)}
_MOST_TYPES = 16  # of a value whose members are listed


def complete(family: Family, path: str, text: str, offset: int) -> list[Item]:
    """The names that start, in either language, with what is typed before the offset: by scope, then by name."""
    caret = Caret(family, path, text, offset, is_typing=True)
    typed, seen = fold(caret.typed), {(fold(STAND_IN), False), (fold(STAND_IN), True)}
    found = []
    for group in candidates(caret):
        fitting = []
        for item in group:
            key = fold(item.name), item.parameters is not None
            if key not in seen and (key[0].startswith(typed) or fold(item.other_name).startswith(typed)):
                seen.add(key)
                fitting.append(item)
        found += sorted(fitting, key=lambda item: item.label.lower())
    return found


def candidates(caret: Caret) -> Iterable[Iterable[Item]]:
    """All that fits the place, in groups from the nearest scope outwards."""
    node, head = caret.node, caret.line_head
    if caret.in_comment:
        return []
    if head.strip() in _AFTER_SIGN:
        kind, words = _AFTER_SIGN[head.strip()]
        return [[bilingual(*pair, kind, caret.russian) for pair in words.items()]]
    if head.lstrip().startswith("#"):
        return []
    if isinstance(node, syntax.String):
        place = query_at(caret, node)
        return query_proposals(caret, place) if place else []
    if isinstance(node, syntax.Member) and node.end == caret.end:
        return [_members(caret, node.target)]
    if head.rstrip().endswith("."):
        return []
    if _AFTER_NEW.search(head):
        made = (each for each in platform.all_types() if each.constructors)
        return [[constructor_item(t, caret.russian) for t in made if places.is_available(t.availability, caret.places)]]
    return [local_names(caret), module_names(caret), global_names(caret)]


def _members(caret: Caret, target: syntax.Expression) -> Iterator[Item]:
    types = caret.analysis.types_of(target)
    if isinstance(target, syntax.Name):
        tree, method = caret.analysis.tree, caret.method
        body = Body(method.body, method.parameters) if method else Body(tree.body)
        if (keys := Structures(tree).keys(body, target)).is_structure:
            yield from (Item(name, "Key") for name in keys.names)
            types = frozenset({Type("Structure")}) if types == NOT_KNOWN else types
    if any(value.name == "QueryResultSelection" for value in types):
        yield from columns_above(caret)
    yield from _told_by_owner(caret, target, types)
    for value in sorted(types, key=lambda value: value[:2])[:_MOST_TYPES]:
        yield from members_of(caret, value)


def _told_by_owner(caret: Caret, target: syntax.Expression, types: Types) -> Iterator[Item]:
    """The members of collections whose types do not say whose they are."""
    if isinstance(target, syntax.Member):
        owners, name = caret.analysis.types_of(target.target), target.name
    elif isinstance(target, syntax.Name):
        owners, name = frozenset({caret.this}), target.text
    else:
        return
    for owner in owners:
        member = platform.member_of(owner.name, name, "property")
        if not member or not owner.subject or not any(value.name in member.types for value in types):
            continue
        if owner.name == FORM and member.name in ("Commands", "Parameters"):
            yield from (
                item for form in forms_of(caret, owner.subject) for item in form_parts(caret, form, member.name)
            )
        elif member.name == "RegisterRecords" and (document := metadata_object(caret, owner.subject)):
            for register in listed(document, "registerRecords"):
                kind, _, own_name = register.partition(".")
                yield Item(own_name, kind, full_name=register)
