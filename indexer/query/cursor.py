"""A position among tokens, and the faults met so far."""

from indexer.query.lexer import Tokens
from indexer.query.syntax import Fault, Name
from indexer.query.vocabulary import NAMES, RUSSIAN, WORDS

_LOOKAHEAD = 3
# One mistake upsets the next few tokens too, so faults that close to another are not reported.
_TOKENS_TO_RECOVER = 3
_MOST_NESTING = 120
_LONGEST_QUOTE = 40
_ADVICE = {
    "|": " Give the text of the query itself, without the bars and quotes of a string literal.",
    "'": " Strings take double quotes, and a date is written DATETIME(2031, 4, 9).",
    "!": " 'Not equal' is written <>.",
}


def spelled(kind: str) -> str:
    """A keyword or a punctuation mark, as a message names it."""
    return f"{kind} ({RUSSIAN[kind]})" if kind in RUSSIAN else kind if kind in WORDS else f"'{kind}'"


class Cursor:
    def __init__(self, tokens: Tokens) -> None:
        end = tokens.starts[-1] + len(tokens.texts[-1]) if tokens.starts else 0
        self.kinds = tokens.kinds + ["end"] * _LOOKAHEAD
        self.texts = tokens.texts + [""] * _LOOKAHEAD
        self.starts = tokens.starts + [end] * _LOOKAHEAD
        self.at = 0
        self.depth = 0
        self.faults: list[Fault] = []
        self.stumbles = 0  # faults, with those that were not reported
        self._quiet_until = 0

    @property
    def kind(self) -> str:
        return self.kinds[self.at]

    @property
    def start(self) -> int:
        return self.starts[self.at]

    def end_from(self, start: int) -> int:
        """The end of a node that began at `start` and whose last token has been taken."""
        return max(start, self.starts[self.at - 1] + len(self.texts[self.at - 1])) if self.at else start

    def peek(self, ahead: int = 1) -> str:
        return self.kinds[self.at + ahead]

    def take(self, kind: str) -> bool:
        if self.kinds[self.at] != kind:
            return False
        self.at += 1
        return True

    def take_name(self) -> Name:
        self.at += 1
        return Name(self.texts[self.at - 1], self.starts[self.at - 1])

    def expect(self, kind: str) -> bool:
        if self.take(kind):
            return True
        self.expected(spelled(kind))
        return False

    def expect_name(self, what: str) -> Name | None:
        if self.kind in NAMES or self.kind == "parameter":
            return self.take_name()
        self.expected(what)
        return None

    def expected(self, what: str, advice: str = "") -> None:
        text = self.texts[self.at]
        if self.kind == "open string":
            self.fault("The string has no closing quote.")
        else:
            found = f"'{text[:_LONGEST_QUOTE]}'" if text else "the end of the text"
            self.fault(f"Expected {what}, found {found}.{_ADVICE.get(text, advice)}")

    def fault(self, message: str) -> None:
        """Report the current token."""
        if self.reports:
            self.faults.append(Fault(self.start, self.start + len(self.texts[self.at]), message))
        self.stumble()

    def stumble(self) -> None:
        self.stumbles += 1
        self._quiet_until = self.at + _TOKENS_TO_RECOVER

    @property
    def reports(self) -> bool:
        return self.at >= self._quiet_until

    def too_deep(self) -> bool:
        """At the limit of nesting, report it and step over the rest of the innermost brackets."""
        if self.depth < _MOST_NESTING:
            return False
        self.fault("The query nests too deeply to be read. Move a part of it into a temporary table.")
        opened = 0
        while self.kind not in ("end", ";") and (opened or self.kind != ")"):
            opened += (self.kind == "(") - (self.kind == ")")
            self.at += 1
        self.stumble()
        return True
