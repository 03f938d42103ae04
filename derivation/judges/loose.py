"""Relations up to a constant or a factor, as identities between two independent values of their variables.

A factor must not vanish identically. It may vanish at special values of what it depends on.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from derivation.judges.judgement import Judgement, together
from derivation.judges.subclaims import Context, Copy, Irreducible, depends, unnamed
from derivation.terms import (
    ONE,
    SCALAR,
    Add,
    Apply,
    Fact,
    Inner,
    Mul,
    Neg,
    Proportional,
    Term,
    UpToConstant,
    Var,
    Zeros,
    equal,
    minus,
    unknown_names,
    variables,
)

Loose = TypeVar("Loose", UpToConstant, Proportional)


def up_to_constant(goal: UpToConstant, context: Context) -> Judgement:
    if not goal.variables:
        return _in_what_it_keeps(goal, up_to_constant, context)
    lhs, rhs = goal.lhs, goal.rhs
    here, there, given = _two_values(goal.variables, context)
    gap = minus(lhs, rhs)
    names = _listed(goal.variables)
    judgement = context.judge(equal(here(gap), there(gap)), given)
    return together(f"the difference of the two sides does not depend on {names}", [judgement]).failing(
        f"the difference of the two sides depends on {names}: here it is at two values"
    )


def proportional(goal: Proportional, context: Context) -> Judgement:
    """Where no variable is named, vectors are proportional if they are parallel."""
    if not goal.variables and goal.lhs.shape == SCALAR:
        return _in_what_it_keeps(goal, proportional, context)
    here, there, given = _two_values(goal.variables, context)
    lhs, rhs, other_lhs, other_rhs = here(goal.lhs), here(goal.rhs), there(goal.lhs), there(goal.rhs)
    if lhs.shape == SCALAR:
        identity = equal(Mul(lhs, other_rhs), Mul(rhs, other_lhs))
    else:
        identity = equal(Mul(Inner(other_rhs, other_rhs), lhs), Mul(Inner(other_lhs, other_rhs), rhs))
    free_of = f" that is free of {_listed(goal.variables)}" if goal.variables else ""
    judgement = together(f"the two sides differ by a factor{free_of}", [context.judge(identity, given)])
    if not judgement.passed:
        return judgement.failing(f"no factor{free_of} turns one side into the other: these cross products differ")
    zero = Zeros(*lhs.shape)
    for side, other in ((lhs, rhs), (rhs, lhs)):
        vanishes = context.judge(equal(side, zero), given)
        if vanishes.passed:
            both = together("both sides are zero", [vanishes, context.judge(equal(other, zero), given)])
            return both.failing("one side is always zero and the other is not")
        if not vanishes.failed:
            raise Irreducible("the factor between the two sides may be zero")
    return judgement


def _in_what_it_keeps(goal: Loose, decide: Callable[[Loose, Context], Judgement], context: Context) -> Judgement:
    """Where no variable is named, it is what every remaining term holds. A step is refuted only if it fails in each."""
    on_left = unknown_names(goal.lhs)
    shared = {var.name: var for var in variables(goal.rhs) if var.name in on_left}.values()
    kept = [
        var
        for var in shared
        if all(depends(piece, (var,)) for piece in _pieces(goal.rhs, isinstance(goal, Proportional)))
    ]
    kept = [var for var in kept if var.shape.cols == ONE != var.shape.rows] or kept
    if not kept:
        raise Irreducible("nothing says what is held constant")
    judgement = decide(type(goal)(goal.lhs, goal.rhs, kept), context)
    for var in shared if judgement.failed else ():
        if not decide(type(goal)(goal.lhs, goal.rhs, (var,)), context).failed:
            raise Irreducible(f"nothing says what is held constant, and it may hold as a step in {var.name} alone")
    return judgement


@lru_cache(maxsize=4096)
def _pieces(term: Term, of_product: bool) -> frozenset[Term]:
    """The parts that would have been dropped if they were constant: terms, or factors and the terms of an exponent."""
    match term := unnamed(term):
        case Neg():
            return _pieces(term.operand, of_product)
        case Add() if not of_product:
            return frozenset(piece for summand in term.summands for piece in _pieces(summand, of_product))
        case Mul() if of_product and all(factor.shape == SCALAR for factor in term.factors):
            return frozenset(piece for factor in term.factors for piece in _pieces(factor, of_product))
        case Apply(function="exp") if of_product:
            return _pieces(term.arguments[0], of_product=False)
    return frozenset([term] if variables(term) else [])


def _two_values(varying: tuple[Var, ...], context: Context) -> tuple[Copy, Copy, tuple[Fact, ...]]:
    """Two copies of the variables, with what is known of them. The first is the original, if that is free to move."""
    domain = context.domain(varying)
    wider, there = context.copy(varying)
    here = Copy({}, {}) if domain == context.about(varying) else wider.copy(varying)[1]
    return here, there, here.of(domain) + there.of(domain)


def _listed(varying: tuple[Var, ...]) -> str:
    return ", ".join(variable.name for variable in varying)
