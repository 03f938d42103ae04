"""The step is about numbers alone, some of them decimals, and its sides agree to 1% or to the digits shown."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning.names import unsigned
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.sides import sides_of
from derivation.syntax.latex import syntax as s
from derivation.terms import Claim

_PRECISION = 100  # a rounded value is right to one part in so many
_NEARLY_ONE = t.Div(t.Constant(99), t.Constant(100))  # digits may be cut off as well as rounded


def explain(failure: Failure) -> Explanation | None:
    link = failure.link
    written = (link.left.node, link.right.node, *(each.body for each in failure.reading.definitions))
    if link.statement.sign != "=" or not is_rounding(failure.claim, written, failure.seed):
        return None
    return Explanation(Rule.ROUNDING, "its sides agree only if numbers are rounded")


def is_rounding(claim: Claim, written: Sequence[s.Node], seed: int) -> bool:
    """`written` are its two sides, and the definitions that they use."""
    numbers = [part.value for node in written for part in s.walk(node) if isinstance(part, s.Number)]
    decimals = [number for number in numbers if number.denominator > 1]
    if not isinstance(claim.goal, t.Relation) or t.variables(claim.goal) or not decimals:
        return False
    left, right = sides_of(claim)
    gap = t.Inner(t.minus(left, right), t.minus(left, right))
    bounds = [t.Relation("<=", t.Mul(t.Constant(_PRECISION**2), gap), t.Inner(right, right))]
    shown = (side.value for side in map(unsigned, written[:2]) if isinstance(side, s.Number) and side.value in decimals)
    bounds += [t.Relation("<=", t.Mul(t.Constant(_scale(value) ** 2), gap), _NEARLY_ONE) for value in shown]
    return any(plausible(Claim(bound, claim.facts), seed=seed) for bound in bounds)


def _scale(decimal: Fraction) -> int:
    """Ten to the number of its decimal places."""
    return next(scale for places in count() if (decimal * (scale := 10**places)).denominator == 1)
