"""Puts a goal that neither judge understands (up to a constant, proportional, an optimum) as ordinary claims."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from derivation.judges.judgement import Judgement, together
from derivation.judges.loose import proportional, up_to_constant
from derivation.judges.optima import against_value, between_values
from derivation.judges.optimisers import against_point, between_points
from derivation.judges.problems import posed
from derivation.judges.subclaims import Context, Irreducible, depends, unnamed
from derivation.terms import (
    Add,
    And,
    Constant,
    Div,
    Fact,
    ForAll,
    Implies,
    Mul,
    Neg,
    Node,
    Optimum,
    Proportional,
    Proposition,
    Relation,
    Term,
    UpToConstant,
    equal,
    free_symbols,
    subterms,
)

_MIRRORED = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_EXTRAORDINARY = (Optimum, Proportional, UpToConstant)
_OPPOSITE = {"min": "max", "max": "min"}


@lru_cache(maxsize=4096)
def is_ordinary(node: Node) -> bool:
    return not any(isinstance(part, _EXTRAORDINARY) for part in subterms(node))


def reduced(goal: Proposition, context: Context) -> Judgement:
    """Raises Irreducible where no reduction decides the goal."""
    match goal:
        case _ if is_ordinary(goal):
            return context.judge(goal)
        case ForAll():
            return reduced(goal.body, replace(context, quantifiers=(*context.quantifiers, goal)))
        case And():
            return together("each part holds", (reduced(part, context) for part in goal.parts))
        case Implies() if is_ordinary(goal.premise) and not free_symbols(goal.premise) & context.indices:
            return reduced(goal.conclusion, replace(context, facts=(*context.facts, Fact(goal.premise, "the premise"))))
        case UpToConstant() if is_ordinary(goal.lhs) and is_ordinary(goal.rhs):
            return up_to_constant(goal, context)
        case Proportional() if is_ordinary(goal.lhs) and is_ordinary(goal.rhs):
            return proportional(goal, context)
        case Relation() if goal.sign in _MIRRORED:
            for attempt in _attempts(_outermost(goal.lhs), goal.sign, _outermost(goal.rhs), context):
                if attempt.passed or attempt.failed or attempt.disagreement or attempt.vacuous:
                    return attempt
            raise Irreducible("no known way of comparing optimisation problems shows this step to be right or wrong")
    raise Irreducible("an optimum, a proportion or an unknown constant stands inside a larger statement")


def _attempts(lhs: Term, sign: str, rhs: Term, context: Context) -> Iterator[Judgement]:
    if not isinstance(lhs, Optimum):
        return _attempts(rhs, _MIRRORED[sign], lhs, context)
    locates = lhs.kind.startswith("arg")
    if locates and sign != "=":
        raise Irreducible("only an equation can say where an optimum is reached")
    first, wider = posed(lhs, rhs, context)
    if not all(depends(side.objective, side.variables) for side in (lhs, rhs) if isinstance(side, Optimum)):
        return _unmoved(lhs, sign, rhs, context)
    if not isinstance(rhs, Optimum):
        return against_point(first, rhs, wider) if locates else against_value(first, sign, rhs, wider)
    if locates != rhs.kind.startswith("arg"):
        raise Irreducible("one side is the value of an optimum, and the other is where one is reached")
    second, wider = posed(rhs, lhs, wider)
    if locates:
        return between_points(first, second, wider)
    tied = context.domain(lhs.variables) != context.about(lhs.variables)
    return chain(_rewritten(lhs, sign, rhs, context) if tied else (), between_values(first, sign, second, wider))


def _unmoved(lhs: Optimum, sign: str, rhs: Term, context: Context) -> Iterator[Judgement]:
    """An objective that does not mention its variable may depend on it unseen, so only plain equality counts."""
    if isinstance(rhs, Optimum):
        yield from _rewritten(lhs, sign, rhs, context)
    raise Irreducible("an objective does not mention the variable that it is optimised over")


def _rewritten(lhs: Optimum, sign: str, rhs: Optimum, context: Context) -> Iterator[Judgement]:
    """One problem written twice, the second time by an earlier equation: max b^T S b = max l, after S b = l b."""
    same = (lhs.kind, lhs.variables, lhs.constraints) == (rhs.kind, rhs.variables, rhs.constraints)
    if sign == "=" and same and lhs.kind in _OPPOSITE:
        constraints = (Fact(constraint, "the constraint") for constraint in lhs.constraints)
        judgement = context.judge(equal(lhs.objective, rhs.objective), constraints)
        if judgement.passed:
            yield together("the objectives are equal wherever the constraints and the assumptions hold", [judgement])


def _outermost(side: Term) -> Term:
    """The side as one optimum, if it has one: -max f is min -f, and a constant or a positive factor moves inside."""
    if is_ordinary(side):
        return side
    side = unnamed(side)
    if isinstance(side, Optimum) and all(map(is_ordinary, (side.objective, *side.constraints))):
        return side
    holders = [part for part in side.args if not is_ordinary(part)] if isinstance(side, Neg | Add | Mul | Div) else []
    if len(holders) == 1 and isinstance(inner := _outermost(holders[0]), Optimum) and inner.kind in _OPPOSITE:
        others = [part for part in side.args if is_ordinary(part)]
        scales = all(map(_is_positive, others)) and not (isinstance(side, Div) and side.denominator == holders[0])
        if (scales or isinstance(side, Add)) and not any(depends(part, inner.variables) for part in others):
            objective = type(side)(*(part if is_ordinary(part) else inner.objective for part in side.args))
            kind = _OPPOSITE[inner.kind] if isinstance(side, Neg) else inner.kind
            return Optimum(kind, objective, inner.variables, inner.constraints)
    raise Irreducible("an optimum stands inside a larger expression")


def _is_positive(term: Term) -> bool:
    if isinstance(term, Div):
        return all(map(_is_positive, term.args))
    return isinstance(term, Constant) and bool(term.value.is_positive)
