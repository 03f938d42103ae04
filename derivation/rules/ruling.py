"""Scores the explanations of a failure. The margin of the best accusation decides: a finding, a warning or silence."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from math import inf

from derivation.frozen import frozen
from derivation.rules import weights
from derivation.rules.explanations import IF_FALSE, IF_ILL_SHAPED, assertion
from derivation.rules.failure import Evidence, Explanation, Failure
from derivation.rules.outcomes import Result
from derivation.rules.thresholds import is_worth_a_warning, least_for_a_finding, least_for_a_warning


class Level(IntEnum):
    SILENCE = 0
    WARNING = 1
    FINDING = 2


@frozen
class Ruling:
    level: Level
    excuse: Explanation  # the best
    accusation: Explanation | None  # the best, of those that were worth asking for
    assertion: Evidence
    considered: tuple[Explanation, ...]


def rule_on(failure: Failure) -> Ruling:
    """A search is skipped where its best result could not change the level, or is a lesser hint than one in hand."""
    is_false = failure.outcome.result is Result.FAILED
    rules = IF_FALSE if is_false else IF_ILL_SHAPED
    signs = assertion.evidence(failure) if is_false else {}
    excuses = [found for explain in rules.excusing.values() if (found := explain(failure))]
    least = least_for_a_warning(failure)
    accusations: list[Explanation] = []
    bar = _best_score(excuses) - weights.of_assertion(signs)
    failure = replace(failure, needed=bar + least)
    for rule, explain in rules.accusing.items():
        ceiling = weights.ceiling(rule, failure.prospects if is_false else {})
        is_useful = ceiling > _best_score(accusations) and not any(each.repair for each in accusations)
        if is_useful and ceiling - bar >= least and (found := explain(failure)):
            accusations.append(found)
            if _score(found) >= failure.needed:  # it is remarked on in any case, and any repair is a hint
                failure = replace(failure, needed=-inf)
    if _best_score(accusations) - bar >= least:
        excuses += [found for explain in rules.costly.values() if (found := explain(failure))]
    margin = _best_score(accusations) + weights.of_assertion(signs) - _best_score(excuses)
    cured = [each for each in accusations if each.repair] or accusations
    accusation = max(cured, key=_score, default=None)
    level = Level(sum(margin >= each for each in (least, least_for_a_finding(accusation, failure))))
    if level is Level.WARNING and not is_worth_a_warning(accusation, failure, margin):
        level = Level.SILENCE
    return Ruling(level, max(excuses, key=_score), accusation, signs, (*accusations, *excuses))


def _score(explanation: Explanation) -> float:
    return weights.score(explanation.rule, explanation.evidence)


def _best_score(explanations: Iterable[Explanation]) -> float:
    return max(map(_score, explanations), default=-inf)
