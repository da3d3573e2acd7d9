"""Merging one file: which bytes it gets, spelled as the working tree spells it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from indexer.compare.three_way import MAIN, OTHER
from indexer.decoding import decode
from indexer.edits.draft import line_end_of
from indexer.edits.respelling import respell, usual_line_end
from indexer.errors import RequestError
from indexer.merging.deciding import Referee, changed_side, clash_words
from indexer.merging.listings import follow
from indexer.merging.owners import Versions
from indexer.merging.renames import Renames, renamed
from indexer.merging.sides import Sides
from indexer.merging.texts import merge_text
from indexer.navigation.objects import file_text

_LISTING_ROLES = frozenset({"descriptor", "rights", "exchange-content", "command-interface"})
_TEXT_NATURES = frozenset({"module", "xml", "text"})


def contents_of(versions: Versions) -> list[int | None]:
    return [file.content_id if file else None for file in versions]


class FileMerger:
    def __init__(self, sides: Sides) -> None:
        self._sides = sides

    def merge(
        self, versions: Versions, referee: Referee, leaders: Mapping[str, int], renames: Sequence[Renames]
    ) -> bytes | None:
        """None is no file. `leaders` are the sides that decide about the entries for some objects in its lists.

        Each version gets its `renames` first, so that a rename is no change that could clash with another.
        """
        contents, file = contents_of(versions), next(filter(None, (versions[MAIN], *versions)))
        chosen = changed_side(contents)
        has_lists = bool(leaders) and file.role in _LISTING_ROLES
        has_renames = any(renames) and file.nature == "xml"
        if chosen is not None and (not (has_lists or has_renames) or versions[chosen] is None):
            return self.take(versions, chosen)
        if any(each.nature not in _TEXT_NATURES for each in versions if each):
            what = f"{clash_words(contents)}, and it is not text"
            return self.take(versions, referee.settle("", what) if chosen is None else chosen)
        whole = [
            file_text(view, each) if each else None for view, each in zip(self._sides.views, versions, strict=True)
        ]
        texts = follow(whole, file.owner, leaders) if has_lists else whole
        if has_renames:
            texts = [text and renamed(text, its) for text, its in zip(texts, renames, strict=True)]
        if None not in texts or file.nature == "module":  # an empty module has no file
            filled = [text or "" for text in texts]
            chosen = changed_side(filled)
            merged = merge_text(filled, file.nature, referee) if chosen is None else filled[chosen]
            text = merged if merged.strip() or None not in texts[1:] else None
        else:
            text = texts[referee.choose(texts, "")]
        if text is None:
            return None
        side = next((side for side in (MAIN, OTHER) if whole[side] == text), None)
        return self._spelled(versions, text, referee) if side is None else self.take(versions, side)

    def is_alike(self, versions: Versions, renames: Sequence[Renames]) -> bool:
        """Whether main's and the other's differ in nothing but what was renamed."""
        own, theirs = versions[MAIN:]
        if own is None or theirs is None or not own.nature == theirs.nature == "xml":
            return len(set(contents_of(versions)[MAIN:])) == 1
        views, sides = self._sides.views, ((MAIN, own), (OTHER, theirs))
        return len({renamed(file_text(views[side], file) or "", renames[side]) for side, file in sides}) == 1

    def take(self, versions: Versions, side: int) -> bytes | None:
        """One side's file as a whole."""
        file, own = versions[side], versions[MAIN]
        if file is None:
            return None
        if own is not None and own.content_id == file.content_id:
            return self._sides.read(MAIN, own)
        data = self._sides.read(OTHER, file)
        theirs = decode(data) if file.nature in _TEXT_NATURES else None
        if theirs is None or theirs.spelling is None:
            return data
        ours = decode(self._sides.read(MAIN, own)) if own and own.nature in _TEXT_NATURES else None
        their_end = usual_line_end(theirs.spelling)
        if ours is None or ours.spelling is None:
            # Git may have changed the line ends of every file on its way to the working tree.
            is_usual = len(theirs.spelling["line_ends"]) == 1 and their_end == self._line_ends[OTHER]
            return respell(file.path, "", theirs.spelling, theirs.text, self._line_ends[MAIN]) if is_usual else data
        our_end = usual_line_end(ours.spelling) or their_end
        if (our_end, ours.spelling["codec"], ours.spelling["bom"]) == (
            their_end,
            theirs.spelling["codec"],
            theirs.spelling["bom"],
        ):
            return data
        try:
            return respell(file.path, ours.text, ours.spelling, theirs.text, our_end or self._line_ends[MAIN])
        except RequestError:  # our encoding lacks one of their characters
            return data

    def _spelled(self, versions: Versions, text: str, referee: Referee) -> bytes | None:
        side = MAIN if versions[MAIN] else OTHER
        file = versions[side]
        decoded = decode(self._sides.read(side, file)) if file else None
        if file and decoded and decoded.spelling:
            line_end = (usual_line_end(decoded.spelling) if side == MAIN else None) or self._line_ends[MAIN]
            try:
                return respell(file.path, decoded.text, decoded.spelling, text, line_end)
            except RequestError:
                pass
        return self.take(versions, referee.settle("", "its encoding cannot hold the merged text; save it as UTF-8"))

    @cached_property
    def _line_ends(self) -> dict[int, str]:
        return {side: line_end_of(self._sides.views[side]) for side in (MAIN, OTHER)}
