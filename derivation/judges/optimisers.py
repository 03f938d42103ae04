"""Steps about where a minimum or a maximum is reached.

Two problems have the same optimisers if, after increasing functions, one objective is a positive multiple of the
other plus a constant. `argmin f = e` says that e is a minimiser, and not that it is the only one.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import sympy

from derivation.frozen import frozen
from derivation.judges.judgement import Judgement, together
from derivation.judges.problems import Problem, same_domain, solved
from derivation.judges.subclaims import Context, depends, unnamed
from derivation.terms import (
    ONE,
    SCALAR,
    Add,
    And,
    Apply,
    At,
    Constant,
    Derivative,
    Div,
    Eigenvalue,
    Inverse,
    Mul,
    Neg,
    Node,
    Norm,
    Power,
    Proposition,
    PseudoInverse,
    Rank,
    Relation,
    Term,
    Var,
    Zeros,
    children,
    equal,
    minus,
)

_ZERO = Constant(0)
_INCREASING = ("exp", "log", "sqrt", "tanh", "sigmoid")
_SMOOTH_EVERYWHERE = ("exp", "tanh", "sigmoid", "sin", "cos")
_COMMON_FACTORS = (1, 2, sympy.Rational(1, 2))


@frozen
class _View:
    """A term that orders the points as the objective does, or in reverse, provided that the conditions hold."""

    term: Term
    rising: bool
    conditions: tuple[Proposition, ...] = ()


def against_point(problem: Problem, point: Term, context: Context) -> Iterator[Judgement]:
    """Attempts at `argmin f = point`."""
    if (x := problem.unknown) is None:
        return
    value = problem.at(point, problem.objective)
    exists = equal(value, value)  # a claim speaks only of the points where what it writes exists
    feasible = together(
        "it meets the constraints", (context.judge(And(exists, each)) for each in problem.feasibility(point))
    )
    if not feasible.passed:
        yield feasible.failing("this point does not meet the constraints")
        return
    best = context.judge(problem.bounded_by(value), problem.constraints)
    verdict = together("no point that meets the constraints does better", [feasible, best])
    verdict = verdict.failing("the objective is better at another point: here it is at both")
    if best.proof or best.failed or not _interior(problem) or not _smooth(problem.objective, x, everywhere=False):
        yield verdict
        return
    gradient = Derivative(problem.objective, x)
    stationary = context.judge(equal(At(gradient, x, point), Zeros(*x.shape)))
    if not stationary.passed:
        yield stationary.failing("the gradient of the objective is not zero at this point")
        return
    if not problem.constraints and x.shape.cols == ONE and _smooth(problem.objective, x, everywhere=True):
        hessian = Derivative(gradient, x)
        curved = context.judge(Relation("succeq" if problem.least else "preceq", hessian, Zeros(*hessian.shape)))
        if curved.passed:
            shape = "convex" if problem.least else "concave"
            yield together(f"the objective is {shape}, and its gradient is zero at this point", [stationary, curved])
    yield verdict


def between_points(first: Problem, second: Problem, context: Context) -> Iterator[Judgement]:
    """Attempts at `argmin f = argmin g`, and the same with maxima."""
    aligned = second.named_like(first)
    if aligned and (domain := same_domain(first, aligned, context)).passed:
        for judgement in _same_order(first, aligned, context):
            yield together(judgement.reason.partition(";")[0], [judgement, domain])
    for one, other in ((first, second), (second, first)):
        if (solution := solved(one, context)) and solution.point is not None:
            for judgement in against_point(other, solution.point, context):
                if judgement.failed:
                    yield judgement.failing("a point that solves one problem does not solve the other")


def _same_order(first: Problem, second: Problem, context: Context) -> Iterator[Judgement]:
    context, there = context.copy(first.unknowns)
    context, yonder = context.copy(first.unknowns)
    two = first.constraints + there.of(first.constraints)
    three = two + yonder.of(first.constraints)
    for f, g in _pairs(first, second):
        conditions = (*f.conditions, *g.conditions)
        if not all(context.seems(condition, first.constraints) for condition in conditions):
            continue
        left, right = f.term, g.term if f.rising == g.rising else Neg(g.term)
        step, other_step = minus(left, there(left)), minus(right, there(right))
        met = [context.judge(condition, first.constraints) for condition in conditions]
        argument = "the objectives differ only by a constant, a positive factor or an increasing function"
        for factor in _COMMON_FACTORS:
            shifted = equal(step, Mul(Constant(factor), other_step))
            if (
                context.seems(shifted, two)
                and (result := together(argument, [*met, context.judge(shifted, two)])).passed
            ):
                yield result
        affine = equal(Mul(step, minus(right, yonder(right))), Mul(other_step, minus(left, yonder(left))))
        if (
            context.seems(affine, three)
            and all(context.judge(equal(change, _ZERO), two).failed for change in (step, other_step))
            and (related := together(argument, [*met, context.judge(affine, three)])).passed
        ):
            alike = context.judge(Relation(">=", Mul(step, other_step), _ZERO), two)
            yield together(argument, [related, alike]).failing(
                "the factor between the objectives can be negative, which turns a minimum into a maximum"
            )


def _pairs(first: Problem, second: Problem) -> list[tuple[_View, _View]]:
    """Views of the two objectives, as minima, that may differ by a factor and a constant; the plainest first."""
    lefts, rights = (list(_peeled(_View(one.objective, one.least), one.unknowns)) for one in (first, second))
    return [
        *product(lefts, rights),
        *product(_wrapped(lefts[-1]), rights),
        *product(lefts, _wrapped(rights[-1])),
    ]


def _peeled(view: _View, unknowns: tuple[Var, ...]) -> Iterator[_View]:
    """The view, then each that is left when a monotone function is taken off the outside."""
    yield view
    rising, conditions, term = view.rising, view.conditions, unnamed(view.term)
    while True:
        moving = [child for child in children(term) if depends(child, unknowns)]
        match term, moving:
            case (Neg(), [inner]):
                rising = not rising
            case (Add(), [inner]):
                pass
            case (Mul() | Div(), [inner]) if inner.shape == SCALAR and (factor := _factor(term, inner)) is not None:
                negative = isinstance(factor, Neg) or (isinstance(factor, Constant) and bool(factor.value.is_negative))
                rising ^= negative
                conditions += (Relation("<" if negative else ">", factor, _ZERO),)
            case (Apply(), [inner]) if term.function in _INCREASING:
                yield from _peeled(_View(inner, rising, conditions), unknowns)
                return
            case _:
                return
        term = unnamed(inner)


def _factor(term: Mul | Div, inner: Node) -> Term | None:
    """What multiplies or divides `inner` in the term."""
    if isinstance(term, Div):
        return term.denominator if inner == term.numerator else None
    others = [factor for factor in term.factors if factor != inner]
    return Mul(*others) if others[1:] else others[0] if others else None


def _wrapped(view: _View) -> list[_View]:
    """The view under the increasing functions by which an objective is often simplified."""
    term, rising, conditions = view.term, view.rising, view.conditions
    return [
        _View(Power(term, Constant(2)), rising, (*conditions, Relation(">=", term, _ZERO))),
        _View(Apply("log", term), rising, (*conditions, Relation(">", term, _ZERO))),
        _View(Apply("exp", term), rising, conditions),
    ]


def _interior(problem: Problem) -> bool:
    """Whether the constraints leave an open set, in which an optimum must be stationary."""
    return all(
        isinstance(fact.proposition, Relation) and fact.proposition.sign in ("<", ">", "!=")
        for fact in problem.constraints
    )


@lru_cache(maxsize=4096)
def _smooth(term: Node, x: Var, *, everywhere: bool) -> bool:
    """Whether the term is smooth in x where it exists; with `everywhere`, whether it also exists for every x."""
    if not depends(term, (x,)):
        return True
    below = list(children(term))
    match term:
        case Power(base=Norm(kind="2" | "F") as norm, exponent=Constant(value=2)):
            euclidean = norm.kind == "F" or ONE in norm.operand.shape
            return euclidean and _smooth(norm.operand, x, everywhere=everywhere)
        case Norm() | Rank() | Eigenvalue() | PseudoInverse():
            return False
        case Power(exponent=Constant() as exponent) if exponent.value.is_Integer:
            fine = exponent.value >= 0 or not everywhere
        case Power():
            return False
        case Apply():
            fine = term.function in _SMOOTH_EVERYWHERE or (term.function == "log" and not everywhere)
        case Inverse():
            fine = not everywhere
        case Div():
            fine = not (everywhere and depends(term.denominator, (x,)))
        case _:
            fine = True
    return bool(fine) and all(_smooth(child, x, everywhere=everywhere) for child in below)
