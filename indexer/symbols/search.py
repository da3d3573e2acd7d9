"""Ranking a family's symbols against a query."""

import math
import re
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.family import Family
from indexer.metadata.kinds import find_kind, find_member_kind
from indexer.symbols.entries import Entry
from indexer.symbols.index import Part, SymbolIndexes
from indexer.symbols.question import Question, matching_stems, read_question
from indexer.symbols.segment import DESCRIPTION, FIELDS, NAME, Segment
from indexer.symbols.words import plain

Scores = NDArray[np.float32]
Wanted = Literal["all", "method", "object"]

_FIELD_WORTH = np.array([1.0, 0.6, 0.5, 0.3], dtype=np.float32)  # in the order of FIELDS
_REPEAT = 0.2  # of a term that a better field has as well
_USUAL_DESCRIPTION = 8  # words; in a longer one each says less
_NAME_COVER = 0.35  # the part of a score that hangs on how much of the name was asked for
_LEAST_SHARE = 0.3  # of the best score
_PART_OF_NAME, _COMPOUND_PART = 0.7, 3.0
_BEGINNING = 0.2


class Found(NamedTuple):
    project: str
    entry: Entry


class _Hits(NamedTuple):
    """One term in one segment."""

    entries: NDArray[np.intp]
    worth: Scores  # for each of those entries and each field


def search_symbols(
    family: Family, query: str, wanted: Wanted, limit: int, offset: int, *, by_name: bool = False
) -> tuple[list[Found], int]:
    """A page of symbols and how many match. Exact names lead, and deprecated ones close their group."""
    question, indexes = read_question(family.own, query), family.own.caches.get(SymbolIndexes)
    parts = [(view.name, part) for view in family.views for part in indexes.of(view) if part.segment.size]
    if not parts:
        return [], 0
    hits = [[_hits(part, term) for term in question.terms] for _, part in parts]
    size = sum(int(part.is_present.sum()) for _, part in parts)
    rarity = [_rarity(size, of_term) for of_term in zip(*hits, strict=True)]
    scored = [_score(part, question, its, rarity, wanted) for (_, part), its in zip(parts, hits, strict=True)]
    scores, is_exact, is_named = (np.concatenate(column) for column in zip(*scored, strict=True))
    rows = np.flatnonzero(is_named if by_name else is_named | (scores > _LEAST_SHARE * scores.max()))
    is_deprecated = np.concatenate([part.segment.is_deprecated for _, part in parts])[rows]
    ranks = 200.0 * ~is_exact[rows] + 100.0 * is_deprecated - scores[rows].round(4)
    starts = np.cumsum([0, *(part.segment.size for _, part in parts)])

    # Ties go by place, so that the order does not hang on how the index came to be cut into segments.
    end, ranked = offset + limit, []
    for (project, part), (first, last) in zip(parts, pairwise(starts), strict=True):
        is_own = (first <= rows) & (rows < last)
        own, own_ranks = rows[is_own] - first, ranks[is_own]
        early = np.lexsort((part.segment.order[own], own_ranks))[:end]
        for rank, entry in zip(own_ranks[early].tolist(), part.segment.entries(own[early]), strict=True):
            ranked.append(((rank, entry.place, entry.line or 0, project), Found(project, entry)))
    return [found for _, found in sorted(ranked, key=lambda pair: pair[0])[offset:end]], len(rows)


def _hits(part: Part, term: dict[str, float]) -> _Hits:
    segment = part.segment
    stems = sorted(matching_stems(term, segment.stems).items(), key=lambda pair: pair[1])
    has_term = np.zeros(segment.size, dtype=bool)
    worth = np.zeros(segment.sizes.size, dtype=np.float32)
    for number, value in stems:  # the best is written last
        cells = segment.cells_with(number)
        worth[cells], has_term[cells // len(FIELDS)] = value, True
    entries = np.flatnonzero(has_term & part.is_present)
    return _Hits(entries, worth.reshape(-1, len(FIELDS))[entries])


def _rarity(size: int, hits: tuple[_Hits, ...]) -> float:
    """Nothing for a term that no symbol has."""
    count = sum(len(each.entries) for each in hits)
    return math.log(1 + size / (count + size / 500)) if count else 0


def _score(
    part: Part, question: Question, hits: list[_Hits], rarity: list[float], wanted: Wanted
) -> tuple[Scores, NDArray[np.bool_], NDArray[np.bool_]]:
    """For each entry its score, whether its name is the query, and whether its name holds the query."""
    segment = part.segment
    scores, in_name = np.zeros((2, segment.size), dtype=np.float32)
    for (entries, worth), weight in zip(hits, rarity, strict=True):
        fields = worth * _FIELD_WORTH
        fields[:, DESCRIPTION] *= np.maximum(segment.sizes[entries, DESCRIPTION] / _USUAL_DESCRIPTION, 1) ** -0.3
        best = fields.max(axis=1)
        scores[entries] += weight / (sum(rarity) or 1) * (best + _REPEAT * (fields.sum(axis=1) - best))
        in_name[entries] += worth[:, NAME]
    scores *= 1 - _NAME_COVER + _NAME_COVER * np.minimum(in_name / np.maximum(segment.sizes[:, NAME], 1), 1)

    named = _named(segment, question)
    share = len(question.name) / (segment.name_starts[named + 1] - segment.name_starts[named] - 1)
    begins = np.array([segment.names.startswith(question.name, at) for at in segment.name_starts[named].tolist()])
    worth_of_part = _COMPOUND_PART if question.is_compound else _PART_OF_NAME
    scores[named] = np.maximum(scores[named], worth_of_part * (1 + share + _BEGINNING * begins) / 2)
    is_exact, is_named = np.zeros((2, segment.size), dtype=bool)
    is_named[named], is_exact[named] = True, (share == 1) & question.is_one_word
    is_wanted = part.is_present if wanted == "all" else part.is_present & (segment.is_method == (wanted == "method"))
    return scores * segment.weight * is_wanted, is_exact, is_named & is_wanted


def _named(segment: Segment, question: Question) -> NDArray[np.intp]:
    """The entries whose names hold the question's, within the holders that it names."""
    offsets = [found.start() for found in re.finditer(f"{re.escape(question.name)}.*", segment.names)]
    entries = segment.name_starts.searchsorted(offsets, "right") - 1
    if not question.holders:
        return entries
    kinds = [find_kind(word) or find_member_kind(word) for word in question.holders]
    spellings = [{word, plain(kind.name if kind else word)} for word, kind in zip(question.holders, kinds, strict=True)]

    def is_held(holder: int) -> bool:
        words = segment.holders[holder].split(".")
        return not any(each.isdisjoint(words) for each in spellings)

    holders = segment.holder[entries]
    return np.compress(np.isin(holders, [*filter(is_held, set(holders.tolist()))]), entries)
