"""The parser's place among the tokens, and how it reports an error and finds its feet again."""

from indexer.bsl.lexer import keyword_of, tokenize
from indexer.bsl.syntax import Name, Problem
from indexer.bsl.vocabulary import KEYWORDS, in_language_of

# Of blocks and brackets together. A level takes up to three Python frames.
MOST_DEPTH = 200

METHOD_KEYWORDS = frozenset({"Procedure", "Function"})
METHOD_ENDS = frozenset({"EndProcedure", "EndFunction"})
CLOSERS = METHOD_ENDS | {"ElsIf", "Else", "EndIf", "EndDo", "Except", "EndTry", "end"}
STATEMENT_KEYWORDS = frozenset(
    {"If", "For", "While", "Try", "Return", "Raise", "Break", "Continue", "Goto", "Var", "AddHandler", "RemoveHandler"}
)
AFTER_OPERAND = frozenset({".", "[", "]", "=", ")", ",", "+", "-", "*", "/", "%", "<", ">", "<>", "<=", ">="})

_BROKEN_TOKENS = {
    "open string": 'The string is not closed: end it with ", or start its next line with |',
    "bad date": "A date has 8, 12 or 14 digits between single quotes, as in '20310409'",
    "stray line": "This line starts with |, but no string is open above it",
}
_IN_ANNOTATIONS = frozenset({"annotation", "(", "string", ")"})
_MOST_ANNOTATION_TOKENS = 32
_MOST_QUOTED = 40


class Cursor:
    def __init__(self, text: str, offset: int) -> None:
        self.text = text
        self.offset = offset
        self.kinds, self.texts, self.ends, self.chunks = tokenize(text, offset)
        self.at = 0
        self.errors: list[Problem] = []
        self.is_lost = False  # from an error until the next statement; what follows from the error is not reported
        self.in_async = False

    def accept(self, kind: str) -> bool:
        if self.kinds[self.at] != kind:
            return False
        self.at += 1
        return True

    def expect(self, kind: str, like: str = "") -> bool:
        """Take a token of this kind or report its absence, in the language of the keyword `like`."""
        if self.kinds[self.at] == kind:
            self.at += 1
            return True
        self.expected(f"'{in_language_of(like, kind)}'")
        return False

    def name(self, what: str) -> Name:
        at = self.at
        if self.kinds[at] == "name":
            self.at += 1
            return Name(self.start(at), self.ends[at], self.texts[at])
        self.expected(what)
        return Name(self.last_end(), self.last_end(), "")

    def last_end(self) -> int:
        return self.ends[self.at - 1] if self.at else self.start(0)

    def start(self, at: int) -> int:
        return self.ends[at] - len(self.texts[at])

    def gap(self, at: int) -> str:
        return self.chunks[at].removesuffix(self.texts[at])

    def starts_line(self, at: int) -> bool:
        return "\n" in self.gap(at)

    def quoted(self, at: int) -> str:
        if self.kinds[at] == "end":
            return "the end of the code"
        text = self.texts[at].partition("\n")[0]
        if len(text) == 1 and not text.isprintable():
            return f"the character U+{ord(text):04X}"
        return f"'{text[:_MOST_QUOTED]}…'" if len(text) > _MOST_QUOTED else f"'{text}'"

    def report(self, at: int, message: str) -> None:
        if not self.is_lost:
            self.errors.append(Problem(self.start(at), self.ends[at], message))

    def expected(self, what: str) -> None:
        """Report that the next token does not fit. What is missing at the end of a line is reported on that line."""
        at, kind = self.at, self.kinds[self.at]
        if self.is_lost:
            return
        if kind in _BROKEN_TOKENS:
            self.report_broken_token()
        elif at and self.starts_line(at) and kind != "unknown":
            end = self.ends[at - 1]
            self.errors.append(Problem(end, end, f"Expected {what} after {self.quoted(at - 1)}"))
        else:
            self.report(at, f"Expected {what}, found {self.quoted(at)}")
        self.is_lost = True

    def unexpected(self, what: str) -> None:
        """Report a token that nothing can start with, and step over it."""
        if self.kinds[self.at] in _BROKEN_TOKENS:
            self.report_broken_token()
        else:
            self.report(self.at, f"Expected {what}, found {self.quoted(self.at)}")
        self.is_lost = True
        self.at += 1

    def report_broken_token(self) -> None:
        at, kind = self.at, self.kinds[self.at]
        if not self.is_lost:
            last_line = self.start(at) + self.texts[at].rfind("\n") + 1
            self.errors.append(Problem(last_line, self.ends[at], _BROKEN_TOKENS[kind]))
        self.is_lost = True

    def at_method(self) -> bool:
        """Whether a method's header, or its annotations, start here."""
        kinds, at = self.kinds, self.at
        if kinds[at] == "annotation":
            while kinds[at] in _IN_ANNOTATIONS and at - self.at < _MOST_ANNOTATION_TOKENS:
                at += 1
        if self.is_async_header(at):
            at += 1
        return kinds[at] in METHOD_KEYWORDS and kinds[at + 1] not in AFTER_OPERAND and kinds[at + 1] != ";"

    def is_async_header(self, at: int) -> bool:
        kinds = self.kinds
        return kinds[at] == "name" and kinds[at + 1] in METHOD_KEYWORDS and keyword_of(self.texts[at]) == "Async"

    def recover(self, *wanted: str) -> None:
        """Skip the rest of a broken statement, up to a token of a wanted kind or the start of something new."""
        kinds = self.kinds
        while True:
            at, kind = self.at, kinds[self.at]
            is_member = kind in KEYWORDS and kinds[at - 1] == "." and not self.starts_line(at)
            if not is_member and (kind in wanted or self._at_boundary(bool(wanted))):
                break
            self.at += 1
        self.is_lost = False

    def _at_boundary(self, in_header: bool) -> bool:
        at, kind = self.at, self.kinds[self.at]
        if kind == ";" or kind == "end":
            return True
        if kind in CLOSERS or kind in STATEMENT_KEYWORDS:
            return self.starts_line(at) or self.kinds[at + 1] not in AFTER_OPERAND
        if self.at_method():
            return self.starts_line(at)
        # A line such as `x = ...` or `x.y...` that nothing above leads into.
        return (
            kind == "name"
            and not in_header
            and self.starts_line(at)
            and self.kinds[at + 1] == "="
            and self.kinds[at - 1] not in (",", "(", "And", "Or", "Not")
        )
