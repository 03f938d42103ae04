"""From offsets into the text that was scanned to offsets into the file as it is stored.

The two differ by a byte-order mark, by line ends of two characters and, in a notebook, by the JSON round each cell.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from derivation.results import Edit

Replacement = tuple[int, int, str]  # a stretch of the stored text, and what should stand there

_SEPARATORS = re.compile(r"[\s,:\ufeff]*")
_JSON_CHARACTER = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.|.", re.DOTALL)
_LINE_END = re.compile(r"\r\n|\r|\n")
_DECODER = json.JSONDecoder()


class Stored:
    """The whole text of a file. A cell of None stands for a file that is no notebook."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._cells: dict[int | None, _Cell] = {}

    def span(self, cell: int | None, start: int, end: int) -> tuple[int, int]:
        pieces = self._cell(cell).pieces(start, end)
        return pieces[0][0], pieces[-1][1]

    def replacements(self, cell: int | None, edit: Edit) -> list[Replacement]:
        """In order. There are several where the edit runs over several strings of a notebook's JSON."""
        own = self._cell(cell)
        new = edit.new.replace("\n", own.line_end)
        new = new if cell is None else json.dumps(new, ensure_ascii=self.text.isascii())[1:-1]
        return [(*piece, "" if count else new) for count, piece in enumerate(own.pieces(edit.start, edit.end))]

    def edited(self, cell: int | None, edit: Edit) -> str:
        text = self.text
        for start, end, new in reversed(self.replacements(cell, edit)):
            text = text[:start] + new + text[end:]
        return text

    def _cell(self, cell: int | None) -> "_Cell":
        if cell not in self._cells:
            self._cells[cell] = _Cell(self.text) if cell is None else self._notebook_cell(cell)
        return self._cells[cell]

    def _notebook_cell(self, cell: int) -> "_Cell":
        source = _member(self.text, self._cell_starts[cell - 1], "source")
        strings = _parts(self.text, source) if self.text[source] == "[" else [source]
        text, spans = "", []
        for start in strings:
            line, end = _DECODER.raw_decode(self.text, start)
            text += line
            spans += [each.span() for each in _JSON_CHARACTER.finditer(self.text, start + 1, end - 1)]
        return _Cell(text, spans)

    @cached_property
    def _cell_starts(self) -> list[int]:
        return list(_parts(self.text, _member(self.text, _skipped(self.text, 0), "cells")))


class _Cell:
    """A text with its own line ends. `spans` tells where each of its characters is stored, if not in place."""

    def __init__(self, text: str, spans: list[tuple[int, int]] | None = None) -> None:
        self._spans, self._mark = spans, text.startswith("\ufeff")
        self._pairs = [each.start() - count - self._mark for count, each in enumerate(re.finditer("\r\n", text))]
        self.line_end = first[0] if (first := _LINE_END.search(text)) else "\n"

    def pieces(self, start: int, end: int) -> list[tuple[int, int]]:
        start, end = (at + self._mark + bisect_left(self._pairs, at) for at in (start, end))
        if not self._spans:
            return [(start, end)]
        pieces = [(self._spans[start][0],) * 2 if start < len(self._spans) else (self._spans[-1][1],) * 2]
        for first, last in self._spans[start:end]:
            pieces.append((pieces.pop()[0] if pieces[-1][1] == first else first, last))
        return pieces


def _skipped(text: str, at: int) -> int:
    separators = _SEPARATORS.match(text, at)
    return separators.end() if separators else at


def _parts(text: str, start: int) -> Iterator[int]:
    """Where each item of the JSON array at `start` begins, or each key and each value of the object."""
    at = _skipped(text, start + 1)
    while text[at] not in "]}":
        yield at
        at = _skipped(text, _DECODER.raw_decode(text, at)[1])


def _member(text: str, start: int, key: str) -> int:
    parts = list(_parts(text, start))
    return {_DECODER.raw_decode(text, at)[0]: value for at, value in zip(parts[::2], parts[1::2], strict=True)}[key]
