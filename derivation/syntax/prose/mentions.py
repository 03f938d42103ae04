"""Inline relations that hold for no later step: "unless x = 0", "x = 1 or x = 2", "A x = b has no solution"."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from derivation.syntax.notes.document import Block, Formula, Prose
from derivation.syntax.prose import phrases
from derivation.syntax.prose.sentences import Sentence

_BEFORE, _AFTER = re.compile(phrases.MENTIONING), re.compile(phrases.MENTIONED)
_SOME_BEFORE, _SOME_AFTER = re.compile(phrases.SOME_MEMBER_BEFORE), re.compile(phrases.SOME_MEMBER_AFTER)
_A_VALUE, _OR = re.compile(phrases.A_VALUE), re.compile(r" ?[,，]? ?(?:or|或者?) ?")
_BOUND = re.compile(
    r"\s*(?P<name>\\?[A-Za-z]+(?:[_^](?:[\w*]|\{[^{}]{1,9}\}))?)\s*(?P<sign>[=<>]|\\[lg]eq?)\s*(?P<number>-?\d+)[\s,.]*"
)
_HYPOTHESIS = re.compile(r"\s*H_\{?[01aA]\}?\s*(?::|\\colon)")
_REACH = 80  # characters
_SCALED = re.compile(r" ?(?:per ?cent|%|degrees(?! of)|km/h|mph)")  # its number is not the one to compute with


def mentioned(sentence: Sentence, blocks: Sequence[Block]) -> set[int]:
    """By the index of their blocks."""
    inline = {
        at: block.text
        for at, index in sentence.formulas.items()
        if isinstance(block := blocks[index], Formula) and not block.display
    }
    places = {
        at
        for at, text in inline.items()
        if _BEFORE.search(sentence.text, max(0, at - _REACH), at)
        or _AFTER.match(sentence.text, at + 1)
        or _is_of_some_member(sentence.text, at, inline)
        or _HYPOTHESIS.match(text)
        or (_SCALED.match(sentence.text, at + 1) and _BOUND.fullmatch(text))
        or _is_asked(blocks, sentence.formulas[at])
    }
    bounds = {at: bound for at, text in inline.items() if (bound := _BOUND.fullmatch(text))}
    places.update(at for pair in pairwise(bounds) if _OR.fullmatch(sentence.text, pair[0] + 1, pair[1]) for at in pair)
    if len(bounds) == len(sentence.formulas):  # no other formula of the sentence stands under one of the cases
        places.update(at for pair in combinations(bounds, 2) if _exclude(*map(bounds.__getitem__, pair)) for at in pair)
    return {sentence.formulas[at] for at in places}


def is_one_value(text: str, at: int, block: Block) -> bool:
    """Whether the formula at this place of a sentence is the n = 1 of "for n = 1, ..."."""
    bound = _BOUND.fullmatch(block.text) if isinstance(block, Formula) else None
    return bool(bound and bound["sign"] == "=" and _A_VALUE.search(text, 0, at))


def _is_of_some_member(text: str, at: int, inline: Mapping[int, str]) -> bool:
    """As in "x_i = 0 for some i". In "y = A z for some z", the equation holds of that z."""
    words = _SOME_BEFORE.search(text, max(0, at - _REACH), at) or _SOME_AFTER.match(text, at + 1)
    letter = inline.get(words.start(1), "").strip()[:1] if words else ""
    return letter.isalpha() and re.search(rf"_(?:\{{[\w,]*)?{letter}", inline[at]) is not None


def _is_asked(blocks: Sequence[Block], index: int) -> bool:
    return any(isinstance(each, Prose) and each.text.startswith(("?", "？")) for each in blocks[index + 1 : index + 2])


def _exclude(one: re.Match[str], other: re.Match[str]) -> bool:
    """As y = 0 and y = 1 do each other, or z > 0 and z <= 0."""
    if one["name"] != other["name"] or "=" in (one["sign"], other["sign"]):
        return one["name"] == other["name"] and one["sign"] == other["sign"] and one["number"] != other["number"]
    return one["number"] == other["number"] and one["sign"] != other["sign"]
