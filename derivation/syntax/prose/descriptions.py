"""Symbols that free words describe, as in "denote by r the length of x" and "the gain h fluctuates".

The words are not understood, and may well say that the symbol depends on others or is random. It is then not safe
to hold it constant, unless it is called something that is usually given, such as a bias or a label.
"""

import re
from collections.abc import Iterator, Sequence

from derivation.syntax.notes.document import Block
from derivation.syntax.prose import phrases
from derivation.syntax.prose.attributes import Saying
from derivation.syntax.prose.cues import Attribute, Quality
from derivation.syntax.prose.sentences import FORMULA, SYMBOL, Sentence, by_text

_LONGEST = 120  # characters of a description
_SAYING_LITTLE = (Quality.SCALAR, Quality.SIGMOID, Quality.SOFTMAX)
_DESCRIBING, _END = re.compile(phrases.DESCRIBING), re.compile(phrases.END_OF_DESCRIPTION)
_OBJECT, _DESCRIBED_OBJECT = re.compile(phrases.BEFORE_AN_OBJECT), re.compile(phrases.DESCRIBED_OBJECT)
_OPENING_PHRASE = re.compile(phrases.OPENING_PHRASE)
_HOLDING_STILL, _GIVEN = re.compile(phrases.HOLDING_STILL), re.compile(phrases.GIVEN_THINGS)
_END_OF_HEAD = re.compile(rf" (?:{phrases.PREPOSITION}|using|as|minus|plus) ")
_WORD = re.compile(r"[a-z]{4}|[\u4e00-\u9fff]{2}")


def descriptions(sentence: Sentence, blocks: Sequence[Block], understood: Sequence[Saying]) -> Iterator[Saying]:
    """Of the symbols that `understood` says too little of. A given thing may still depend on a symbol that it names."""

    def is_a_symbol(index: int) -> bool:
        return SYMBOL.fullmatch(getattr(blocks[index], "text", "")) is not None

    for at, words, is_given in _described(sentence.text):
        subject = sentence.formulas[at]
        said = [each for each in understood if each.subject == subject and at <= each.at < words.stop]
        if is_a_symbol(subject) and all(each.attribute.quality in _SAYING_LITTLE for each in said):
            named = filter(is_a_symbol, (sentence.formulas[each] for each in words if each in sentence.formulas))
            for source in named if is_given else (None,):
                yield Saying(subject, Attribute(Quality.DESCRIBED, of=source, is_certain=False), at)


@by_text
def _described(text: str) -> list[tuple[int, range, bool]]:
    """The place of each formula that is described, those of the words, and whether they name a given thing."""
    found = []
    for at in (formula.start() for formula in re.finditer(FORMULA, text)):
        places = _description(text, at)
        words = text[places.start : places.stop]
        if _WORD.search(words) and not _HOLDING_STILL.search(words):
            head = _END_OF_HEAD.split(words.rpartition("的")[2], maxsplit=1)[0]
            found.append((at, places, _GIVEN.search(head) is not None))
    return found


def _description(text: str, at: int) -> range:
    """Where the words stand that describe the formula at a place, if any do."""
    before = text[max(0, at - _LONGEST) : at]
    no_subject = _OPENING_PHRASE if text.startswith(" ,", at + 1) else _OBJECT
    if _DESCRIBED_OBJECT.search(before):
        start = at + 1
    elif (opening := _DESCRIBING.match(text, at + 1)) and not no_subject.search(before):
        start = opening.end()
    else:
        return range(0)
    stop = _END.search(text, start, start + _LONGEST)
    return range(start, stop.start() if stop else start + _LONGEST)
