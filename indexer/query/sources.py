"""Parsing what follows FROM: tables, their parameters and their joins."""

from abc import ABC

from indexer.query import syntax
from indexer.query.expressions import JOIN_SIDES, ExpressionParser
from indexer.query.syntax import Select, Source
from indexer.query.vocabulary import TABLE_OPTIONS, word_key


class SourceParser(ExpressionParser, ABC):
    def at_join(self, ahead: int = 0) -> bool:
        kind = self.peek(ahead)
        return kind == "JOIN" or (kind in JOIN_SIDES and self.peek(ahead + 1) in ("JOIN", "OUTER"))

    def sources(self, select: Select) -> None:
        while True:
            self._table_or_group(select)
            self.joins(select)
            if not self.take(","):
                return

    def joins(self, select: Select) -> None:
        """In `A JOIN B JOIN C ON x ON y`, each ON belongs to the last join that has none."""
        waiting: list[Source] = []
        braces = 0
        while True:
            if self.kind == "{" and self.at_join(1):
                self.at += 1
                braces += 1
            elif braces and self.take("}"):
                braces -= 1
            elif self.at_join():
                side = "INNER" if self.kind == "JOIN" else self.kind
                self.take(side)
                self.take("OUTER")
                self.expect("JOIN")
                source = self._table_or_group(select)
                source.join, source.optional = side, braces > 0
                waiting.append(source)
            elif self.kind == "BY" and (waiting or select.partial):
                self.at += 1
                if waiting:
                    waiting.pop().condition = self.expression()
                else:
                    select.stray.append(self.expression())
            elif self.take("placeholder"):
                select.partial = True
            else:
                break
        if waiting and not select.partial:
            self.expected("ON (ПО) and the condition of the join")
        if braces:
            self.expect("}")

    def _table_or_group(self, select: Select) -> Source:
        """The first table of those that it adds to the select."""
        first = len(select.sources)
        if self.kind != "(" or self.peek() == "SELECT" or self._at_patched_query() or self.too_deep():
            select.sources.append(self.table())
            select.sources[first].alias = self.alias()
            select.sources[first].end = self.end_from(select.sources[first].start)
        else:
            self.at += 1
            self.depth += 1
            self.sources(select)
            self.depth -= 1
            self.close()
            select.sources[first].alias = self.alias() or select.sources[first].alias
        return select.sources[first]

    def _at_patched_query(self) -> bool:
        return self.peek() == "placeholder" and self.peek(2) == "UNION"

    def table(self) -> Source:
        source = Source(self.start, self.start, [])
        if self.take("("):
            source.query = self.query()
            self.close()
        elif self.at_two_word_clause():
            self.expected("a table")
        else:
            source.names = self.dotted_name("a table")
            if source.names and source.names[0].text.startswith("@"):
                # A mark for code to find the table by: @Catalog.Items.
                source.names[0] = syntax.Name(source.names[0].text[1:], source.start + 1)
            if source.names and self.take("("):
                self._table_arguments(source)
        source.end = self.end_from(source.start)
        return source

    def _table_arguments(self, source: Source) -> None:
        while True:
            if self.kind in (",", ")", "{"):
                source.arguments.append(syntax.Missing(self.start, self.start))
            elif self.peek() in (",", ")", "{") and word_key(self.texts[self.at]) in TABLE_OPTIONS:
                word = self.take_name()
                option = TABLE_OPTIONS[word_key(word.text)]
                source.arguments.append(syntax.Constant(word.start, word.end, "word", option))
            else:
                source.arguments.append(self.expression())
            # The order of RecordsWithExtDimensions.
            if self.kind in ("ASC", "DESC"):
                self.at += 1
            while self.take("{"):
                source.composition += self.braced_columns()
            if not self.take(","):
                break
        self.close()

    def braced_columns(self) -> list[syntax.Column]:
        """The fields of a block of data composition, with its closing brace."""
        outside, self.in_braces = self.in_braces, True
        columns = self.columns()
        self.in_braces = outside
        self.close("}")
        return columns
