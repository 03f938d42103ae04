"""How well the symbols of a failed step are understood: the author may relate them in ways that were not read."""

from dataclasses import dataclass

from derivation import terms as t
from derivation.meaning.reasons import Doubt, Gravity
from derivation.meaning.scope import Scope, Statement
from derivation.rules.outcomes import Outcome
from derivation.rules.sides import sides_of, unknowns
from derivation.terms import Claim

_SHORT = 4  # symbols
_SELDOM_PLAIN = (t.Sum, t.Expectation, t.Covariance, t.Derivative, t.Optimum, t.Block, t.Columns, t.Slice)


@dataclass(frozen=True)
class Standing:
    strangers: frozenset[str]  # unknowns on one side only, which the author may relate to the others in words
    doubts: tuple[Doubt, ...]
    is_closed: bool  # every unknown has a shape that was declared nearby
    is_hopeless: bool  # an unknown function, derivative or set stands on one side only: no small edit explains that
    is_worked: bool  # all its unknowns come from definitions that were just given, as in a worked example

    @property
    def is_sure(self) -> bool:
        return self.is_closed and not self.doubts

    @property
    def excuse(self) -> str:
        if self.doubts:
            return f"it does not hold as it was read, but {self.doubts[0]}"
        if self.strangers:
            return f"nothing that was read says how {_listed(self.strangers)} related to the other symbols"
        return "it does not hold in general, and may rest on something that was not found in the notes"


def _listed(names: frozenset[str]) -> str:
    shown = sorted(names)[:3]
    return f"{shown[0]} is" if len(shown) == 1 else f"{', '.join(shown[:-1])} and {shown[-1]} are"


def standing_of(outcome: Outcome, scope: Scope) -> Standing:
    assert outcome.reading
    assert outcome.claim
    reading = outcome.reading
    left, right = map(unknowns, sides_of(outcome.claim))
    declared = {each.name.latex for each in reading.declarations if each.rows and not scope.is_stale(each.place)}
    bounded = {name for fact in outcome.claim.facts if _is_bound(fact) for name in unknowns(fact.proposition)}
    doubts = reading.doubts
    functions = {term.name for term in t.subterms(outcome.claim.goal) if isinstance(term, t.Opaque | t.Activation)}
    is_hopeless = any(name in functions or name.startswith(("\\frac", "[")) for name in left ^ right)
    condition = _latest_condition(scope)
    latest = [fact for fact in outcome.claim.facts if fact.text in condition or _gives_a_moment(fact)]
    strangers = (left ^ right).difference(*(unknowns(fact.proposition) for fact in latest))
    is_recent = all(each.place.passage == scope.place.passage for each in reading.definitions)
    is_worked = bool(reading.definitions) and is_recent and right <= left and not doubts
    return Standing(strangers, doubts, left | right <= declared | bounded, is_hopeless, is_worked)


def _latest_condition(scope: Scope) -> list[str]:
    """It relates its symbols for the steps that follow it closely."""
    conditions = (each for each in scope.assumptions if isinstance(each.content, Statement) and not each.shapes_only)
    conditions = (each for each in conditions if each.passing or not each.is_stated)
    return [each.text for each in conditions if scope.place.paragraph - each.place.paragraph <= 2][-1:]


def _gives_a_moment(fact: t.Fact) -> bool:
    return any(isinstance(part, t.Expectation | t.Covariance) for part in t.subterms(fact.proposition))


def _is_bound(fact: t.Fact) -> bool:
    """Whether it introduces its symbols, as `s > 0` and a distribution do."""
    proposition = fact.proposition
    if isinstance(proposition, t.Relation):
        return proposition.sign in t.ORDERS and not unknowns(proposition.rhs)
    return isinstance(proposition, t.Normal)


def is_short(proposition: t.Proposition) -> bool:
    """Whether it is no longer than a usual property, such as A B = B A or P^2 = P."""
    return _occurrences(proposition) <= _SHORT and not any(
        isinstance(term, t.Columns) for term in t.subterms(proposition)
    )


def opens_brackets(claim: Claim) -> bool:
    """Whether it has the same symbols on both sides, and on one a function of a sum or product, as (AB)^T is."""
    left, right = sides_of(claim)
    outer = (
        node
        for node in t.subterms(left)
        if isinstance(node, t.Transpose | t.Inverse | t.Power | t.Det | t.Trace | t.Norm)
    )
    is_compound = any(isinstance(t.children(node)[0], t.Mul | t.Add) for node in outer) or (
        isinstance(left, t.Mul) and sum(isinstance(factor, t.Add) for factor in left.factors) > 1
    )
    return (
        is_compound and unknowns(left) == unknowns(right) and len(unknowns(left)) > 1 and right not in t.subterms(left)
    )


def has_short_side(claim: Claim) -> bool:
    return min(map(_occurrences, sides_of(claim))) < _SHORT


def is_plain_algebra(claim: Claim, standing: Standing) -> bool:
    """Whether it rearranges the same symbols at such length that no fact left unsaid is likely to be behind it.

    Sums and averages often do rest on one: a mean, weights that add up to one, or independence.
    """
    if standing.strangers or not all(doubt.gravity is Gravity.SLIGHT for doubt in standing.doubts):
        return False
    lengths = [_occurrences(side) for side in sides_of(claim)]
    rests_on_more = any(isinstance(term, _SELDOM_PLAIN) for term in t.subterms(claim.goal))
    return min(lengths) > _SHORT and sum(lengths) > 3 * _SHORT and not rests_on_more


def is_laid_out(claim: Claim) -> bool:
    """Whether it writes out a matrix, whose entries may be numbered in a way of the author's own."""
    return any(isinstance(term, t.Block | t.Columns) for term in t.subterms(claim.goal))


def keeps_its_parts(before: Claim, after: Claim) -> bool:
    """Whether a repair keeps every unknown and every term, and brings in none.

    A part that it drops or adds may well vanish, or equal one, for a reason that is given in words.
    """
    is_no_longer = _occurrences(after.goal) <= _occurrences(before.goal)
    return (
        is_no_longer
        and unknowns(before.goal) == unknowns(after.goal)
        and _plus_signs(before.goal) == _plus_signs(after.goal)
    )


def restores_a_factor(before: Claim, after: Claim) -> bool:
    """Whether a repair only repeats a symbol that a long side holds already, so that it cannot have been set to one."""
    is_same = list(map(unknowns, sides_of(before))) == list(map(unknowns, sides_of(after)))
    left, right = sides_of(before)
    is_long = _occurrences(right) > _SHORT and (_occurrences(left) > _SHORT or isinstance(left, t.Named))
    return is_same and is_long and _plus_signs(before.goal) == _plus_signs(after.goal)


def mends_a_letter(before: Claim, after: Claim) -> bool:
    """Whether a stray symbol becomes one that its long side holds already, so that it was no short name for that."""
    pairs = zip(sides_of(before), sides_of(after), strict=True)
    edited = [(old, new) for old, new in pairs if old != new]
    if len(edited) != 1 or len(unknowns(before.goal) - unknowns(after.goal)) != 1:
        return False
    ((old, new),) = edited
    return unknowns(new) < unknowns(old) and _occurrences(old) == _occurrences(new) > 2 * _SHORT


def _plus_signs(node: t.Node) -> int:
    own = len(node.summands) - 1 if isinstance(node, t.Add) else 0
    return 0 if isinstance(node, t.Named) else own + sum(map(_plus_signs, t.children(node)))


def _occurrences(node: t.Node) -> int:
    return 1 if isinstance(node, t.Var | t.Named | t.Opaque) else sum(map(_occurrences, t.children(node)))
