"""The margins that an accusation needs to be a warning, and to be a finding."""

from math import inf

from derivation import terms as t
from derivation.meaning.names import is_numeral
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.sums import operator_of
from derivation.rules import weights
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.links import Length
from derivation.rules.outcomes import Result
from derivation.rules.reservations import RESERVATIONS
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality


def least_for_a_warning(failure: Failure) -> float:
    if not failure.link.has_new_symbols:
        return weights.WARNING
    return weights.PLAIN_WARNING if _is_plain(failure) else weights.EARLY_WARNING


def _is_plain(failure: Failure) -> bool:
    """Whether it is a claim in a short passage, of which no symbol, range or law may have been told in other words."""
    link, scope = failure.link, failure.scope
    if link.length is not Length.PASSAGE or link.is_stipulated or link.has_undecided_symbols or failure.head:
        return False
    if failure.outcome.result is not Result.FAILED or failure.reading.doubts or failure.unrelated:
        return False
    if is_numeral(link.right.node) or not failure.left | failure.right:
        return False
    is_described = any(scope.recent_trait(name, Quality.DESCRIBED) for name in failure.goal.names(scope))
    nodes = (node for side in (link.left, link.right) for node in s.walk(side.node))
    has_open_sum = any(isinstance(each, s.Script) and operator_of(each) == "sum" and not each.sup for each in nodes)
    return not (is_described or has_open_sum or t.holds_any(failure.claim.goal, t.Expectation, t.Covariance, t.Density))


def least_for_a_finding(accusation: Explanation | None, failure: Failure) -> float:
    if accusation is None:
        return inf
    held = (each for each in RESERVATIONS if each.where.includes(failure.link) and each.test(accusation, failure))
    return max((each.margin for each in held), default=weights.FINDING)


def is_worth_a_warning(accusation: Explanation | None, failure: Failure, margin: float) -> bool:
    """In a chapter, a clash of shapes or a short slip that falls short of a finding is nearly always a misreading.

    So, anywhere, is a step that no edit mends, and whose natural reading is not supported; a step with a sign to
    which the notes give another meaning; and a bound on something unknown, which a wider bound mends.
    """
    gaps = {each.gap for each in failure.doubts(Gravity.GRAVE)}
    if Gap.MEANING in gaps or (Gap.UNSUPPORTED in gaps and accusation and not accusation.repair):
        return False
    if gaps and accusation and accusation.evidence.get("the edit only widens an inequality"):
        return False
    if accusation is None or not failure.link.is_in_a_chapter:
        return True
    if accusation.rule is Rule.SLIP:
        return margin >= weights.SHORT_SLIP_WARNING or all(failure.length.values())
    holds = accusation.evidence.get
    is_near, is_far = (
        holds("the clashing symbols were declared nearby"),
        holds("a clashing symbol was declared far back"),
    )
    return accusation.rule is not Rule.SHAPE_CLASH or bool(is_near and not is_far)
