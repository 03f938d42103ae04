"""Source lines with underlines that stay in place on a terminal: under wide characters, accents and tabs.

Blind to characters whose width depends on the terminal, such as joined emoji.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from derivation.frozen import frozen
from derivation.results import Mark

_TAB = "    "
_CUT = "…"
_LEAD = 40  # characters shown before the first mark of a line that is too long
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # categories that move the cursor, reorder text or cannot be written


@frozen
class Underline:
    indent: int
    width: int
    mark: Mark


@frozen
class Excerpt:
    line: int
    text: str
    underlines: tuple[Underline, ...]


def printable(text: str) -> str:
    """The text on one line, with each control character spelled out."""
    return text if text.isprintable() else "".join(map(_shown, text))


def excerpts(source: str, marks: Sequence[Mark], room: int) -> Iterator[Excerpt]:
    """The marked lines in order, each cut to about `room` columns around its marks."""
    ordered = sorted(marks, key=lambda mark: mark.start)
    for start, group in groupby(ordered, key=lambda mark: source.rfind("\n", 0, mark.start) + 1):
        end = source.find("\n", start)
        yield from _line(source, start, len(source) if end < 0 else end, list(group), room)


def _line(source: str, start: int, end: int, marks: list[Mark], room: int) -> Iterator[Excerpt]:
    number = source.count("\n", 0, start) + 1
    while marks:
        first = marks[0].start
        lead = min(_LEAD, room // 4)
        left = start if _reach(source, start, end, room) >= min(end, first + lead) else max(start, first - lead)
        right = _reach(source, left, end, room)
        shown = [mark for mark in marks if mark.start < right or right == end] or marks[:1]
        marks = marks[len(shown) :]
        prefix, suffix = _CUT * (left > start), _CUT * (right < end)
        underlines = tuple(
            Underline(
                _width(prefix + source[left : mark.start]),
                max(1, _width(source[mark.start : min(mark.end, right)])),
                mark,
            )
            for mark in shown
        )
        yield Excerpt(number, prefix + printable(source[left:right]).rstrip() + suffix, underlines)


def _reach(source: str, left: int, end: int, room: int) -> int:
    """The offset at which the text from `left` has filled the room."""
    for offset in range(left, end):
        room -= _width(source[offset])
        if room < 0:
            return offset
    return end


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.category(char) in ("Mn", "Me") else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in printable(text)
    )


def _shown(char: str) -> str:
    if char in "\t\n":
        return _TAB if char == "\t" else " "
    return f"<U+{ord(char):04X}>" if unicodedata.category(char) in _UNSAFE else char
