"""Blocks to sentences, in which each formula is one character. A display belongs to the sentence that leads to it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from derivation.frozen import frozen
from derivation.syntax.notes.document import Block, Break, Directive, Formula, Prose

FORMULA = "◆"
SYMBOL = re.compile(
    r"\s*(?:\\[a-z]+\s*)?\{?\\?[A-Za-z]+\}?(?:_\{?\w+\}?)?[\s,.]*"
)  # the text of a formula that is one name
_LONGEST = 1000  # characters; a longer sentence is cut, which keeps the work linear
_ABBREVIATIONS = ("i.e", "e.g", "s.t", "r.t", "i.d", "eq", "wrt", "fig", "cf", "resp")
_UNABBREVIATED = "".join(rf"(?<!\b{re.escape(each)})" for each in _ABBREVIATIONS)
FULL_STOP = re.compile(rf"{_UNABBREVIATED}(?<!\.)[.!?](?=\s|$)|[。！？]", re.IGNORECASE)
_END = re.compile(f"{FULL_STOP.pattern}|[；;]")
_CLOSED = re.compile(r"(?<![.\\])(?<!\\right)[.。](?:\s|\\\\|\\end\{[\w*]+\}|\\(?:label|tag)\{[^{}]*\}|\\nonumber)*$")
_ZERO = re.compile(r"\s*(?:\\[a-z]+\s*)?\{?0\}?[\s.,]*")  # read as a word: "set the gradient to $0$"
_STARTS = re.compile(r"[A-Z]|(?![是为不和与且])[\u4e00-\u9fff]")
_BETWEEN_WORDS = "(?!(?<=[a-z])[a-z])"
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_SPACE_IN_CHINESE = re.compile(f"(?<=[{_WIDE}]) | (?=[{_WIDE}])")

by_text = lru_cache(maxsize=4096)
"""For a search of some words: an editor has the same sentences searched after every edit."""


@frozen
class Sentence:
    text: str  # in lower case
    formulas: dict[int, int]  # from a place in the text to the index of a block
    prose: int | None  # the index of its first Prose


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    """A pattern for any of some cues, as whole words. The `lastindex` of a match says which, from 1.

    Each group is empty and stands after its cue, since entering a group costs as much as all the groups before it.
    """
    choices = "|".join(f"(?:{pattern})()" for pattern in patterns)
    return re.compile(f"{_BETWEEN_WORDS}(?:{choices}){_BETWEEN_WORDS}")


def sentences(blocks: Sequence[Block]) -> Iterator[Sentence]:
    pieces: list[tuple[int, str]] = []
    length = 0
    for index, piece in _pieces(blocks):
        if piece:
            pieces.append((index, piece))
            length += len(piece)
        if pieces and (piece is None or length > _LONGEST):
            yield _sentence(pieces)
            pieces, length = [], 0
    if pieces:
        yield _sentence(pieces)


def _pieces(blocks: Sequence[Block]) -> Iterator[tuple[int, str | None]]:
    """Words and formulas by the index of their block, with None where a sentence ends."""
    after_display = False
    for index, block in enumerate(blocks):
        if isinstance(block, Formula):
            yield index, "0" if _ZERO.fullmatch(block.text[:30]) else FORMULA
            after_display = block.display
            if _CLOSED.search(block.text[-100:]):
                yield index, None
            elif block.text.rstrip().endswith(","):
                yield index, ","
        elif isinstance(block, Prose):
            if after_display and _STARTS.match(block.text):
                yield index, None
            for number, part in enumerate(_between_stops(block.text)):
                if number:
                    yield index, None
                for start in range(0, len(part), _LONGEST):
                    yield index, part[start : start + _LONGEST].strip()
            after_display = False
        elif not isinstance(block, Directive):
            is_within = isinstance(block, Break) and (after_display or leads_to_a_display(blocks, index))
            if not is_within:
                yield index, None


@by_text
def _between_stops(text: str) -> list[str]:
    return _END.split(text.lower().replace(FORMULA, " "))


def leads_to_a_display(blocks: Sequence[Block], index: int) -> bool:
    return any(isinstance(near, Formula) and near.display for near in blocks[index + 1 : index + 2])


def _sentence(pieces: list[tuple[int, str]]) -> Sentence:
    text = _SPACE_IN_CHINESE.sub("", " ".join(piece for _, piece in pieces))
    places = (at for at, character in enumerate(text) if character == FORMULA)
    formulas = dict(zip(places, (index for index, piece in pieces if piece == FORMULA), strict=True))
    return Sentence(text, formulas, next((index for index, piece in pieces if piece not in (FORMULA, "0", ",")), None))
