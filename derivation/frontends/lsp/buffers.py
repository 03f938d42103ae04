"""A text in the editor, and the protocol's positions in it.

pygls has the like, but it also ends a line at a form feed or at U+2028, where no editor does.
"""

import re
from bisect import bisect_right
from dataclasses import replace
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from derivation.frozen import frozen
from derivation.syntax.notes.stored import Stored

_LINE_END = re.compile(r"\r\n|\r|\n")


@frozen
class Buffer:
    uri: str
    version: int
    language: str
    text: str
    codec: PositionCodec

    def changed(self, change: types.TextDocumentContentChangeEvent, version: int) -> "Buffer":
        text = change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            text = self.text[: self.offset(change.range.start)] + text + self.text[self.offset(change.range.end) :]
        return replace(self, text=text, version=version)

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._lines):
            return len(self.text)
        start, end = self._lines[position.line]
        units = 0
        while start < end and units < position.character:
            units += self.codec.client_num_units(self.text[start])
            start += 1
        return start

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line = bisect_right(self._lines, offset, key=lambda each: each[0]) - 1
        return types.Position(line, self.codec.client_num_units(self.text[self._lines[line][0] : offset]))

    @cached_property
    def stored(self) -> Stored:
        return Stored(self.text)

    @cached_property
    def _lines(self) -> list[tuple[int, int]]:
        """The stretch of each line, without its end."""
        edges = [0, *(edge for each in _LINE_END.finditer(self.text) for edge in each.span()), len(self.text)]
        return list(zip(edges[::2], edges[1::2], strict=True))
