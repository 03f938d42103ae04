"""Steps about the value of a minimum or a maximum.

A pass rests on ordinary claims that imply the step. A refutation rests on a counterexample to an ordinary claim
that the step implies. Two objectives that merely differ decide nothing, since their optima may still be equal.
"""

from collections.abc import Iterator

from derivation.judges.judgement import Judgement, together
from derivation.judges.problems import Problem, same_domain, solved
from derivation.judges.subclaims import Context
from derivation.terms import (
    Add,
    Fact,
    Mul,
    Neg,
    Proposition,
    Relation,
    Term,
    Transpose,
    Zeros,
    equal,
    free_symbols,
    minus,
    subterms,
    variables,
)

_UPWARD = ("<", "<=")
_MOST_POINTS = 40


def against_value(problem: Problem, sign: str, value: Term, context: Context) -> Iterator[Judgement]:
    """Attempts at `optimum sign value`, cheapest first."""
    if sign != "=" and (sign in _UPWARD) != problem.least:
        everywhere = context.judge(Relation(sign, problem.objective, value), problem.constraints)
        yield together("the bound holds at every point that meets the constraints", [everywhere]).failing(
            "the objective passes this bound at a point that meets the constraints"
        )
        return
    bounds = [problem.bounded_by(value)] if sign == "=" else []
    for point in _points(problem.unknown, value) if problem.unknown is not None else ():
        reached = [Relation(sign, problem.at(point, problem.objective), value), *problem.feasibility(point)]
        if all(map(context.seems, reached)) and all(context.seems(bound, problem.constraints) for bound in bounds):
            parts = [*map(context.judge, reached), *(context.judge(bound, problem.constraints) for bound in bounds)]
            argument = "the objective reaches this value" + " and never passes it" * len(bounds)
            yield from _passes(together(argument, parts))
    if solution := solved(problem, context):
        judgement = context.test(Relation(sign, solution.value, value), problem.constraints)
        yield judgement.citing(solution.theorem).failing(f"the optimum, found by {solution.theorem}, has another value")
    for bound in bounds:
        if (beaten := context.test(bound, problem.constraints)).failed:
            sense = "below" if problem.least else "above"
            yield beaten.failing(f"the objective is {sense} this value at a point that meets the constraints")


def between_values(first: Problem, sign: str, second: Problem, context: Context) -> Iterator[Judgement]:
    """Attempts at `optimum sign optimum`, cheapest first."""
    if first.least == second.least:
        if aligned := second.named_like(first):
            yield from _on_one_domain(first, sign, aligned, context)
        if sign == "=":
            yield from _changes_of_variable(first, second, context)
    elif sign == "=":
        yield from _opposed(*((first, second) if first.least else (second, first)), context)
    if (left := solved(first, context)) and (right := solved(second, context)):
        judgement = context.test(
            Relation(sign, left.value, right.value), first.constraints + _apart(second, context).constraints
        )
        yield judgement.citing(left.theorem).failing("the two optima have different values")


def _opposed(low: Problem, high: Problem, context: Context) -> Iterator[Judgement]:
    """Ways in which a minimum may differ from a maximum. One point for both is easier to find than two."""
    aligned, apart = high.named_like(low), _apart(high, context)
    shared = [aligned] if aligned and set(aligned.constraints) == set(low.constraints) else []
    for other in (*shared, apart):
        constraints = low.constraints + other.constraints
        crossed = context.judge(low.bounded_by(other.objective), constraints)
        if crossed.failed or (crossed.vacuous and other is not apart):
            yield crossed.failing(
                "the minimum is at most the first of these values, and the maximum at least the second"
            )
    if crossed.passed and context.judge(Relation(">", low.objective, apart.objective), constraints).proof:
        unequal = context.judge(equal(low.objective, apart.objective), constraints)
        if unequal.failed:
            yield unequal.failing("every value of the minimised objective is above every value of the maximised one")


def _on_one_domain(first: Problem, sign: str, second: Problem, context: Context) -> Iterator[Judgement]:
    domain = same_domain(first, second, context)
    if not domain.passed:
        return
    pointwise = context.judge(Relation(sign, first.objective, second.objective), first.constraints)
    argument = f"the objectives {'are equal' if sign == '=' else 'compare so'} wherever the constraints hold"
    yield from _passes(together(argument, [domain, pointwise]))
    _, copy = context.copy(first.unknowns)
    gap = minus(first.objective, second.objective)
    if pointwise.failed and context.grants(equal(gap, copy(gap)), first.constraints + copy.of(first.constraints)):
        yield pointwise.failing(
            "the objectives differ by a constant, and so do their optima; only an argmin or argmax may drop it"
        )


def _changes_of_variable(first: Problem, second: Problem, context: Context) -> Iterator[Judgement]:
    """Maps both ways between the feasible sets that carry one objective to the other."""
    x, y = first.unknown, second.unknown
    if x is None or y is None or x.shape != y.shape:
        return
    for there, back in _substitutions(x, y, (first.objective, second.objective), context):
        duties = [*_carries(first, second, there), *_carries(second, first, back)]
        if all(context.seems(*duty) for duty in duties):
            argument = "a change of variable carries each problem to the other"
            yield from _passes(together(argument, (context.judge(*duty) for duty in duties)))


def _substitutions(x: Term, y: Term, objectives: tuple[Term, ...], context: Context) -> Iterator[tuple[Term, Term]]:
    """Candidates for y in terms of x, with x in terms of y."""
    yield Neg(x), Neg(y)
    nodes = (*objectives, *(fact.proposition for fact in context.facts))
    for known in dict.fromkeys(variable for node in nodes for variable in variables(node)):
        if known.indices or known in (x, y):
            continue
        if known.shape == x.shape:
            yield minus(x, known), Add(y, known)
            yield Add(x, known), minus(y, known)
        if known.shape == (x.shape.rows, x.shape.rows):
            yield Mul(Transpose(known), x), Mul(known, y)
            yield Mul(known, x), Mul(Transpose(known), y)


def _carries(source: Problem, target: Problem, image: Term) -> list[tuple[Proposition, tuple[Fact, ...]]]:
    goals = (equal(source.objective, target.at(image, target.objective)), *target.feasibility(image))
    return [(goal, source.constraints) for goal in goals]


def _points(unknown: Term, value: Term) -> Iterator[Term]:
    """Where the bound may be reached: at the origin, or at some term of the right shape that the step names."""
    yield Zeros(*unknown.shape)
    for term in subterms(value)[:_MOST_POINTS]:
        if isinstance(term, Term) and term.shape == unknown.shape and free_symbols(term) <= free_symbols(value):
            yield term


def _apart(problem: Problem, context: Context) -> Problem:
    return problem.changed(context.copy(problem.unknowns)[1])


def _passes(judgement: Judgement) -> Iterator[Judgement]:
    if judgement.passed or judgement.disagreement:
        yield judgement
