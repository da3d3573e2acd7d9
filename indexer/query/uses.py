"""The metadata that a query uses. It depends on the text alone; schema.py says what a path leads to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from indexer.query.binding import Reference, UseKind, bind, bind_argument
from indexer.query.lexer import Tokens, tokenize
from indexer.query.macros import variants
from indexer.query.parser import parse_condition, parse_tokens
from indexer.query.scopes import Relation, metadata_origin
from indexer.query.syntax import Name
from indexer.query.vocabulary import TABLE_KINDS, WORDS, word_key

# What the tokens before a full name say that it is.
_KIND_AFTER: dict[str, UseKind] = {
    "FROM": "table",
    "JOIN": "table",
    "REFS": "type",
    "AS": "type",
    "TYPE": "type",
    "VALUE": "value",
}


class Use(NamedTuple):
    """One dotted name. It is several uses when it may come from several tables, as the column of a union does."""

    offset: int  # of the last name
    length: int
    kind: UseKind
    # The kind and any virtual table in English, other names as written: ("AccumulationRegister", "Склад", "Balance").
    path: tuple[str, ...]
    # Where each name of the path is written, which is what a rename changes. None where an alias stands for it: the
    # name is then written, and listed, where the alias was given.
    offsets: tuple[int | None, ...]
    possible: bool  # the text allows another table too


def query_uses(text: str) -> list[Use]:
    """The uses in a batch, or in what can be read of a broken or partial one, in the order of the text."""
    return uses_and_result(text)[0]


def uses_and_result(text: str) -> tuple[list[Use], Relation]:
    """The same with the columns of the last query, which a dynamic list or a data set shows."""
    tokens = tokenize(text)
    batch = parse_tokens(tokens)
    found = bind(batch)
    uses = list(_uses(found.references))
    result = found.results[-1] if found.results else Relation(open=True)
    return _in_order(uses + _overlooked(tokens, uses) if batch.faults else uses), result


def restriction_uses(text: str, table: tuple[str, ...] = ()) -> list[Use]:
    """The uses in every branch of a role's restriction on a table such as ("Catalog", "Items"), or of a template.

    What a template makes of its arguments is not known here, so the fields in them are only possible.
    """
    uses: list[Use] = []
    for tokens in variants(text)[0]:
        found = bind(parse_condition(tokens), table)
        uses += _uses(found.references)
        for string, scope in found.macro_arguments:
            quoted = tokenize(text, string.start + 1, string.end - 1)
            inside = list(_uses(bind_argument(parse_condition(quoted), scope, table)))
            named = _overlooked(quoted, [use for use in inside if use.kind != "field"])
            taken = {offset for use in named for offset in use.offsets}
            # An argument that is a full name and no more is the table that the template restricts.
            whole = (string.start + 1, string.end - 1)
            uses += (
                use._replace(possible=False) if (use.offsets[0], use.offset + use.length) == whole else use
                for use in named
            )
            uses += (use._replace(possible=use.kind == "field") for use in inside if use.offset not in taken)
    return _in_order(uses + _overlooked(tokenize(text), uses))


def _uses(references: Iterable[Reference]) -> Iterator[Use]:
    for kind, names, meaning, _, _, _ in references:
        for path, offsets, possible in meaning.origins:
            # A column that holds CAST(x AS Catalog.Items) does not use the catalog again.
            if len(path) > 2 or offsets[-1] is not None:
                yield Use(names[-1].start, len(names[-1].text), kind, path, offsets, possible)


def _overlooked(tokens: Tokens, uses: list[Use]) -> list[Use]:
    """Full names that the parser could not place. Документ.Дата may be an alias and a field, so most are possible."""
    kinds, texts, starts = tokens
    seen = {offset for use in uses if not use.possible for offset in use.offsets}
    found = []
    for at in range(len(kinds) - 2):
        if kinds[at + 1] != "." or word_key(texts[at]) not in TABLE_KINDS or (at and kinds[at - 1] == "."):
            continue
        names = [Name(texts[at], starts[at])]
        after = at + 2
        while after < len(kinds) and kinds[after - 1] == "." and kinds[after] in WORDS:
            names.append(Name(texts[after], starts[after]))
            after += 2
        origin = metadata_origin(names)
        if origin and names[1].start not in seen:
            before = kinds[max(at - 2, 0) : at]
            lead = before[0] if before in (["TYPE", "("], ["VALUE", "("]) else "".join(before[-1:])
            last = names[len(origin.path) - 1]
            kind = _KIND_AFTER.get(lead)
            found.append(Use(last.start, len(last.text), kind or "table", origin.path, origin.offsets, kind is None))
    return found


def _in_order(uses: list[Use]) -> list[Use]:
    """Without repeats, of which a certain one wins."""
    uses.sort(key=lambda use: (use.offset, use.possible))
    unique: dict[tuple[int, tuple[str, ...]], Use] = {}
    for use in uses:
        unique.setdefault((use.offset, use.path), use)
    return list(unique.values())
