"""The step is about numbers alone, some of them decimals, and its sides agree as far as those are exact.

So too if a number that is multiplied by 100 is then given a per cent sign, or if a unit such as minutes
explains the factor between them. Whole numbers are spared in notes that speak of modular arithmetic or of rounding up
or down, and so is a result of 100 or more that is rounded to one.
"""

from collections.abc import Sequence
from fractions import Fraction

from sympy import Rational

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning.names import unsigned
from derivation.meaning.randomness import random_names
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.sides import sides_of, unknowns
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Convention
from derivation.terms import Claim

_LEAST_SHARE = Fraction(1, 100)  # of a result, that rounding may always explain
_TWO_DIGITS, _HUNDREDTH = 10, Fraction(1, 100)  # a decimal with fewer digits or places, such as 2.5, is exact
_CONVERSIONS, _UNIT_SHARE = (8, 12, 24, 60, 100, 365, 1000, 3600, 10**6, 2**20, 10**9, 2**30), Fraction(1, 40)
_LEAST_ROUNDED = 100  # of the results of a division, which are often given as whole numbers
_IN_ANY_FIELD = frozenset(map(s.Word, ("det", "diag", "rank", "tr")))
_NEARLY_ONE = Fraction(99, 100)  # digits may be cut off as well as rounded


def explain(failure: Failure) -> Explanation | None:
    link = failure.link
    written = (link.left.node, link.right.node, *(each.body for each in failure.reading.definitions))
    if _is_in_per_cent(failure):
        return Explanation(Rule.ROUNDING, "its sides agree if the per cent sign is only a label")
    if reason := _other_arithmetic(failure, written):
        return Explanation(Rule.ROUNDING, reason)
    has_unit = link.has_unit or any(
        "\\text" in each.text or "\\mathrm" in each.text for each in failure.reading.definitions
    )
    if has_unit and isinstance(failure.claim.goal, t.Relation) and is_in_other_units(failure.claim, failure.seed):
        return Explanation(Rule.ROUNDING, "its sides agree if they are in different units")
    if link.statement.sign != "=" or not is_rounding(failure.claim, written, failure.seed):
        return None
    return Explanation(Rule.ROUNDING, "its sides agree only if numbers are rounded")


def _other_arithmetic(failure: Failure, written: Sequence[s.Node]) -> str | None:
    conventions, (left, right) = failure.scope.conventions, sides_of(failure.claim)
    if failure.left or failure.right or failure.link.statement.sign not in ("=", "approx"):
        return None
    nodes = [each for node in written for each in s.walk(node)]
    nodes = [each for each in nodes if each not in _IN_ANY_FIELD]
    is_whole = not any(isinstance(each, s.Fraction | s.Root | s.Word) or getattr(each, "places", 0) for each in nodes)
    if Convention.MODULAR in conventions and is_whole:
        return "its sides are different numbers, but the notes speak of modular or binary arithmetic"
    result = failure.link.right.node
    entries = s.children(result) if isinstance(result, s.Matrix) else (result,)
    values = [each.value for each in entries if isinstance(each, s.Number) and not each.places]
    may_be_cut = Convention.WHOLE_RESULTS in conventions
    if values and len(values) == len(entries) and (may_be_cut or (not is_whole and min(values) >= _LEAST_ROUNDED)):
        gap, bound = t.minus(left, right), t.Constant(Rational(len(values), 1 if may_be_cut else 4))
        if plausible(Claim(t.Relation("<", t.Inner(gap, gap), bound), failure.claim.facts), seed=failure.seed):
            return "its sides agree only if they are rounded to a whole number"
    return None


def _is_in_per_cent(failure: Failure) -> bool:
    """Whether it is the likes of 0.2 × 100 = 20%."""
    link, (left, right) = failure.link, sides_of(failure.claim)
    is_scaled = any(isinstance(each, s.Number) and each.value == 100 for each in s.walk(link.left.node))
    if not (is_scaled and getattr(link.right.node, "sup", None) == s.Label("%")):
        return False
    gap, written = t.equal(left, t.Mul(t.Constant(100), right)), (link.left.node, link.right.node)
    claim = Claim(gap, failure.claim.facts)
    return bool(plausible(claim, seed=failure.seed)) or is_rounding(claim, written, failure.seed)


def is_in_other_units(claim: Claim, seed: int) -> bool:
    """Whether one side is about a usual multiple of the other, as minutes are of hours."""
    left, right = sides_of(claim)
    left = left.args[0][-1] if isinstance(left, t.Cases) and isinstance(left.args[0][0], t.Constant) else left
    if left.shape != t.SCALAR or unknowns(claim.goal):
        return False
    gaps = (
        (t.minus(one, t.Mul(t.Constant(factor), other)), one)
        for factor in _CONVERSIONS
        for one, other in ((left, right), (right, left))
    )
    bounds = (t.Relation("<=", t.Mul(gap, gap), t.Mul(_square(_UNIT_SHARE), size, size)) for gap, size in gaps)
    return any(plausible(Claim(each), seed=seed) for each in bounds)


def is_rounding(claim: Claim, written: Sequence[s.Node], seed: int) -> bool:
    """`written` are its two sides, and the definitions that they use."""
    numbers = [part for node in written for part in s.walk(node) if isinstance(part, s.Number)]
    units = {each.value: Fraction(1, 10**each.places) for each in numbers if each.value.denominator > 1}
    if not isinstance(claim.goal, t.Relation) or unknowns(claim.goal) - random_names(claim) or not units:
        return False
    left, right = sides_of(claim)
    gap = t.Inner(t.minus(left, right), t.minus(left, right))
    rounded = {value: unit for value, unit in units.items() if value >= _TWO_DIGITS * unit and unit <= _HUNDREDTH}
    share = max(_LEAST_SHARE, sum((unit / 2 / value for value, unit in rounded.items()), Fraction(0)))
    shown = [side for side in map(unsigned, written[:2]) if isinstance(side, s.Number) and side.value in units]
    digits = (min(units[each.value], each.value / 2 / _NEARLY_ONE) for each in shown)  # 0.001 is not 0.01
    summed = sum(rounded.get(each.value, 0) for each in numbers) / Fraction(2)  # where terms cancel
    absolute = _NEARLY_ONE * max([Fraction(0), *digits, min(rounded.values(), default=0), summed * _cancels(written)])
    bounds = (t.Mul(_square(share), t.Inner(right, right)), _square(absolute))
    return any(plausible(Claim(t.Relation("<=", gap, bound), claim.facts), seed=seed) for bound in bounds)


def _cancels(written: Sequence[s.Node]) -> bool:
    """Whether its left side has three terms or more with both signs, whose errors add up although they do not."""
    terms = written[0].terms if isinstance(written[0], s.Sum) else ()
    return len(terms) > 2 and any("-" in each.signs for each in s.walk(written[0]) if isinstance(each, s.Sum))


def _square(number: Fraction) -> t.Term:
    return t.Constant(Rational(number.numerator, number.denominator) ** 2)
