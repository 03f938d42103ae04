"""The role that the words before and after a formula give it, and whether it stands in an "if" clause."""

import re
from collections.abc import Mapping

from derivation.syntax.prose import vocabulary
from derivation.syntax.prose.cues import Role
from derivation.syntax.prose.sentences import FORMULA, any_of, by_text

_BEFORE, _ROLES_BEFORE = any_of(vocabulary.ROLES), list(vocabulary.ROLES.values())
_AFTER, _ROLES_AFTER = any_of(vocabulary.ROLES_AFTER), list(vocabulary.ROLES_AFTER.values())
_SETS_TO_ZERO = next(number for number, role in enumerate(_ROLES_BEFORE, 1) if role is Role.CONDITION)
_SUBORDINATE = any_of([vocabulary.SUBORDINATE])
_HEDGE = any_of([vocabulary.HEDGES, vocabulary.HEDGE_ENDS])
_ASIDE = any_of([vocabulary.ASIDES])
_OF_AN_EVENT = re.compile(vocabulary.OF_AN_EVENT)
_ANNOUNCES = any_of([vocabulary.ANNOUNCEMENTS])
_LISTING = re.compile(r"(?:[,，、]|(?<![a-z])(?:and|with)|和|且|及|与)\s*$")
_MERE_SHAPES = re.compile(vocabulary.MERE_SHAPES)
_COMMA = re.compile(r"[,，]")
_CLAUSE_END = re.compile(r"[,，](?!\s*(?:and|且|◆\s*(?:[,，]|and)))")
_DEFINED_BY_IF = re.compile(r"[a-z -]*◆ is [a-z -]+ if$")
_CUES = 6  # how many are weighed for one formula
_NEAR = 60  # characters between a word that introduces a formula and that formula
_INTRODUCING = (Role.DEFINITION, Role.ASSUMPTION, Role.CONSTRAINT, Role.CONDITION)


@by_text
def roles(sentence: str, lead_in: str = "") -> Mapping[int, tuple[Role, ...]]:
    """By place in the sentence.

    `lead_in` is the sentence before a display that stands alone. It can say that the display is a definition or an
    assumption only if it announces the display.
    """
    text = lead_in + sentence
    cues = list(_BEFORE.finditer(text))
    places = [at for at, character in enumerate(sentence, len(lead_in)) if character == FORMULA]
    announces = bool(_ANNOUNCES.search(lead_in))
    found = {}
    for at in places:
        after = _AFTER.match(text[at + 1 : at + 80].lstrip(" ,，"))
        given = [_ROLES_AFTER[after.lastindex - 1]] if after and after.lastindex else []
        for cue in reversed([cue for cue in cues if cue.start() < at][-_CUES:]):
            role = _ROLES_BEFORE[(cue.lastindex or 1) - 1]
            carries = role in vocabulary.FAR_REACHING or cue.lastindex == _SETS_TO_ZERO
            if cue.start() < len(lead_in) and not (announces or (carries and role is not Role.NEGATED)):
                continue
            if cue.end() <= at and _reaches(cue, role, text[cue.end() : at], overruled=bool(given) and not after):
                given.append(role)
            elif at < cue.end() - 1:
                given.append(role)  # "set ◆ to zero"
        found[at - len(lead_in)] = tuple(dict.fromkeys(given))
    return found


@by_text
def hedged_stretches(text: str) -> list[range]:
    """Where the "if" and "when" clauses of a sentence are, with the clause that a trailing "if" defines."""
    stretches = []
    hedges = list(_HEDGE.finditer(text))
    for hedge in hedges:
        if hedge.lastindex == 1:
            then = next((end.start() for end in hedges if end.lastindex == 2 and end.start() > hedge.start()), None)
            comma = _CLAUSE_END.search(text, hedge.end())
            defining = _DEFINED_BY_IF.search(text, max(0, hedge.start() - _NEAR), hedge.end())
            stretches.append(
                range(defining.start() if defining else hedge.start(), then or (comma.start() if comma else len(text)))
            )
    return stretches


def _reaches(cue: re.Match[str], role: Role, between: str, overruled: bool) -> bool:
    """Whether a cue speaks of the formula after `between`. It is overruled if a nearer cue does."""
    if role in vocabulary.FAR_REACHING or cue.lastindex == _SETS_TO_ZERO:
        if _ASIDE.search(between) or (role is Role.NEGATED and _OF_AN_EVENT.search(cue.string, 0, cue.start())):
            return False
        return role is not Role.NEGATED or (FORMULA not in between and not _COMMA.search(between))
    if role not in _INTRODUCING:
        return not (overruled and FORMULA in between)
    last = between.rpartition(FORMULA)[2]
    if FORMULA in between and _MERE_SHAPES.search(last):
        return False
    if overruled:
        return len(between) < 12 and FORMULA not in between and not _COMMA.search(between)
    if _SUBORDINATE.fullmatch(cue.group()):
        if FORMULA not in between:
            return len(between) < _NEAR // 2 and not _COMMA.search(between)
        goes_on = re.match(r"[^,，]*(?:[,，]\s*(?:then|and|则|那么))", cue.string[cue.end() + len(between) :])
        return bool(_LISTING.search(last)) and (not _COMMA.search(last[-2:]) or (goes_on is not None and len(last) < 4))
    if FORMULA in between and _LISTING.search(last):
        return role is not Role.CONDITION or not _COMMA.search(last[-2:])
    if FORMULA in between and not re.search(r"(?:as|by|be|is|[:：]|为|是)\s*$", last):
        return False
    return len(last) < _NEAR * (2 if role is Role.DEFINITION else 1) and not _COMMA.search(last.rstrip(" ,，"))
