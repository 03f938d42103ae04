"""Tables of probabilities, in Markdown or as an array. Each entry defines a probability such as P(X = 0, Y = 1)."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from derivation.meaning import learning
from derivation.meaning.analysis.approximations import exact_value
from derivation.meaning.names import is_numeral, items_of
from derivation.meaning.probability.calls import ONE_LAW, applied
from derivation.meaning.records import Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import parse_expression, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Document

_MOST_CELLS = 100
_MARKUP = re.compile(r"[$*|]|\\[()]|\n.*", re.DOTALL)
_LETTER = re.compile(r"(?<![\\A-Za-z])[A-Za-z](?![A-Za-z])")
Cells = Sequence[Sequence[s.Node]]
Entry = tuple[tuple[s.Relation, ...], s.Node]


class ProbabilityTable(NamedTuple):
    entries: list[Entry]
    blocks: range  # whose formulas are its headings, and claim nothing

    def defined_in(self, scope: Scope) -> Scope:
        for outcome, value in self.entries:
            side = s.Juxtaposition(applied(s.Symbol("P"), outcome))
            if head := learning.head_of(side, scope):
                scope = learning.define(scope, head, Statement(side, "=", value), f"{unparse(side)} = {unparse(value)}")
        return scope


def _outcome(heading: s.Node, variable: str | None) -> s.Relation | None:
    """Of `Y = 0`, or of a bare value. A heading such as "total" has none."""
    if isinstance(heading, s.Relation) and heading.signs == ("=",) and isinstance(heading.sides[0], s.Symbol):
        variable, heading = heading.sides[0].letter, heading.sides[1]
    return s.Relation((s.Symbol(variable.upper()), heading), ("=",)) if variable and is_numeral(heading) else None


def _entries(cells: Cells, corner: str) -> list[Entry]:
    """With a row for each value of a second variable, or else with one row that is headed by a probability."""
    letters = _LETTER.findall(corner) or [None]
    across = [_outcome(each, letters[-1]) for each in cells[0][1:]]
    found: list[Entry] = []
    for heading, *values in cells[1:]:
        head = items_of(heading)[0]
        is_probability = getattr(head := getattr(head, "base", head), "letter", getattr(head, "text", "")) in ONE_LAW
        down = _outcome(heading, letters[0] if len(letters) == 2 else None)
        if down or (is_probability and not found):
            pairs = zip(across, values, strict=False)
            found += [((down, each) if down else (each,), value) for each, value in pairs if each]
    numbers = [exact_value(value) for _, value in found]
    return found if None not in numbers and sum(filter(None, numbers)) == 1 else []


def _read(cells: Cells, corner: str) -> list[Entry]:
    if len(cells) < 2 or len({len(row) for row in cells}) > 1:
        return []
    return _entries(cells, corner) or _entries(list(zip(*cells, strict=True)), corner)


def _in_markdown(document: Document) -> Iterator[tuple[list[list[str]], range]]:
    """The text of the cells of each table, with the positions of its blocks."""
    rows, start = list[list[str]](), 0
    for mark, following in pairwise(document.layout):
        if mark.kind == "head":
            rows, start = [], mark.start
        rows += [[]] * (mark.kind in ("head", "row"))
        if mark.kind in ("head", "row", "cell") and rows:
            rows[-1].append(_MARKUP.sub("", mark.source.text[mark.start : following.start]).strip())
        if following.kind == "table end" and 0 < sum(map(len, rows)) <= _MOST_CELLS:
            own = [at for at, block in enumerate(document.blocks) if block.source is mark.source]
            first, end = (
                bisect_left(own, x, key=lambda at: document.blocks[at].start) for x in (start, following.start)
            )
            yield [row if row[-1] else row[:-1] for row in rows], range(own[0] + first, own[0] + end)


def probability_tables(document: Document, parsed: Mapping[int, Sequence[s.Statement]]) -> dict[int, ProbabilityTable]:
    """By the position of the first block of each."""
    found = []
    for rows, blocks in _in_markdown(document):
        if all(rows) and any(map(str.isdigit, rows[-1][-1])):
            cells = [[parse_expression(each) if each else s.Empty() for each in row] for row in rows]
            found.append(ProbabilityTable(_read(cells, rows[0][0]), blocks))
    for at, statements in parsed.items():
        if len(statements) == 1 and not statements[0].signs and isinstance(array := statements[0].sides[0], s.Matrix):
            found.append(ProbabilityTable(_read(array.rows, unparse(array.rows[0][0])), range(at, at + 1)))
    return {each.blocks.start: each for each in found if each.entries}
