"""Places in the notes, named by their content, so that a name survives edits elsewhere.

An anchor is written `[3f9a1c2e] x^2 + ...`: a digest of a formula or a line without its white space, and then the
start of its text, for the human reader. `[3f9a1c2e#2]` is the second with that content in its file. A person may leave
out the digest, and quote enough of one formula to tell it from the others.
"""

import hashlib
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from derivation.frozen import frozen
from derivation.syntax.notes.document import Document, Formula, Source

_ANCHOR = re.compile(r"\[([0-9a-f]{8}(?:#\d{1,6})?)\]")
_EXCERPT = 70  # characters
_SHORTEST_OWN = 12  # characters of an inline formula that is anchored by itself, and not by its line


@frozen
class Line:
    """A line of the notes. Its number runs on through the cells of a notebook and the files that are input."""

    source: Source
    start: int
    end: int
    number: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


Place = Formula | Line


def squeezed(text: str) -> str:
    return "".join(text.split())


def digest(text: str) -> str:
    return hashlib.sha256(squeezed(text).encode(errors="replace")).hexdigest()[:8]


def excerpt(text: str, length: int = _EXCERPT) -> str:
    plain = " ".join(text.split())
    return plain if len(plain) <= length else plain[: length - 1] + "…"


def quotations(quote: str, source: Source, start: int, end: int) -> list[tuple[int, int]]:
    """The stretches that read as `quote` does but for white space, and that overlap the stretch from start to end."""
    wanted, reach = squeezed(quote), 4 * len(quote) + 80
    window = range(max(start - reach, 0), min(end + reach, len(source.text)))
    offsets = [at for at in window if not source.text[at].isspace()]
    text = "".join(source.text[at] for at in offsets)
    matches = re.finditer(re.escape(wanted), text) if wanted else ()
    spans = ((offsets[match.start()], offsets[match.end() - 1] + 1) for match in matches)
    return [span for span in spans if span[0] < end and span[1] > start]


class Index:
    """The lines and formulas of a document, and their anchors."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.formulas = [block for block in document.blocks if isinstance(block, Formula)]
        self._formulas_of: dict[int, list[Formula]] = defaultdict(list)
        for formula in self.formulas:
            self._formulas_of[id(formula.source)].append(formula)

    @cached_property
    def lines(self) -> list[Line]:
        stretches = ((source, *span) for source in self.document.sources for span in _line_spans(source.text))
        return [Line(*stretch, number) for number, stretch in enumerate(stretches, 1)]

    def line(self, number: int) -> Line | None:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else None

    def number(self, source: Source, offset: int) -> int:
        return self._first_numbers[id(source)] + source.position(offset)[0] - 1

    def formula_at(self, source: Source, start: int, end: int) -> Formula | None:
        """The formula that holds the whole stretch."""
        formulas = self._formulas_of[id(source)]
        at = bisect_right(formulas, start, key=lambda formula: formula.start)
        return formulas[at - 1] if at and end <= formulas[at - 1].end else None

    def formulas_in(self, place: Place) -> list[Formula]:
        """The formulas that a place holds, or holds a part of."""
        return [
            each for each in self._formulas_of[id(place.source)] if each.start < place.end and place.start < each.end
        ]

    def place_of(self, source: Source, start: int, end: int) -> Place:
        """What best anchors a stretch: its formula, or its line if it is in words or in the likes of `$x_i$`."""
        formula = self.formula_at(source, start, end)
        if formula and (formula.display or len(squeezed(formula.text)) >= _SHORTEST_OWN):
            return formula
        return self.lines[self.number(source, start) - 1]

    def anchor(self, place: Place) -> str:
        return f"[{self._keys[id(place)]}] {excerpt(place.text)}".rstrip()

    def find(self, anchor: str, path: str | None) -> Place | None:
        """The place in the file at `path` that an anchor names, or None if it is gone or ambiguous."""
        if match := _ANCHOR.match(anchor):
            return self._places.get((path, match[1]))
        quote = squeezed(anchor).strip("$")
        holding = [each for each in self.formulas if each.source.path == path and quote in squeezed(each.text)]
        found = [each for each in holding if squeezed(each.text) == quote] or holding
        return found[0] if quote and len(found) == 1 else None

    @cached_property
    def paths(self) -> tuple[str | None, ...]:
        return tuple(dict.fromkeys(source.path for source in self.document.sources))

    @cached_property
    def _first_numbers(self) -> dict[int, int]:
        return {id(line.source): line.number for line in self.lines if line.start == 0}

    @cached_property
    def _places(self) -> dict[tuple[str | None, str], Place]:
        places: dict[tuple[str | None, str], Place] = {}
        seen: Counter[tuple[str | None, str]] = Counter()
        everything: list[Place] = [*self.formulas, *self.lines]
        for place in everything:
            path, key = place.source.path, digest(("line:" if isinstance(place, Line) else "") + place.text)
            seen[path, key] += 1
            places[path, key if seen[path, key] == 1 else f"{key}#{seen[path, key]}"] = place
        return places

    @cached_property
    def _keys(self) -> dict[int, str]:
        return {id(place): key for (_, key), place in self._places.items()}


def _line_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for line in text.split("\n"):
        yield start, start + len(line)
        start += len(line) + 1
