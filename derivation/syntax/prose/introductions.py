"""Whether the words of a clause bring in a formula as something new: "let ◆ be a matrix", "for any vector ◆"."""

import re

from derivation.syntax.prose import phrases, vocabulary
from derivation.syntax.prose.cues import Introduction
from derivation.syntax.prose.sentences import FORMULA, any_of, by_text

_BRINGING_IN, _ARBITRARY = any_of([vocabulary.BRINGING_IN]), any_of([vocabulary.ARBITRARY])
_ATTACHING, _ADDING = any_of([vocabulary.ATTACHING]), any_of([vocabulary.ADDING])
_INSTEAD, _ONLY = any_of([phrases.INSTEAD]), re.compile(phrases.ONLY)
_ANY_OTHER = re.compile(phrases.ANY_OTHER)
_CLAUSE_START = re.compile("[:：]|(?<!◆)[,，]")
_EARLIER_IN_LIST = re.compile(r"(?:◆ ?(?:,? and|[,，、和]) ?)+$")
_VERB = re.compile(r"(?:(?:[,，、和]| and) ?◆| )*(?:be|is|are|是|为) ?(?:an? )?")


@by_text
def introduction(text: str, at: int) -> Introduction | None:
    """Of the formula that stands `at` this place in a sentence."""
    if _ONLY.match(text, at + 1):
        return Introduction.ONLY
    if _ANY_OTHER.search(text, max(0, at - 40), at):
        return Introduction.OTHER
    found = _brought_in(text, at)
    turn = _INSTEAD.search(text, 0, at)
    is_turn = turn and FORMULA not in _EARLIER_IN_LIST.sub("", text[turn.end() : at]) and not _ADDING.search(text)
    return Introduction.INSTEAD if is_turn and found is not Introduction.GENERAL else found


def _brought_in(text: str, at: int) -> Introduction | None:
    clause = _CLAUSE_START.split(text[:at])[-1]
    cues = list(_BRINGING_IN.finditer(clause))
    if not cues or _ADDING.search(text):
        return None
    between = _EARLIER_IN_LIST.sub("", clause[cues[-1].end() :])
    if FORMULA in between or _ATTACHING.search(between):
        return None
    verb = _VERB.match(text, at + 1)
    is_general = _ARBITRARY.search(between) or (verb and _ARBITRARY.match(text, verb.end()))
    return Introduction.GENERAL if is_general else Introduction.PARTICULAR
