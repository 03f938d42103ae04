"""What follows from the KKT conditions: a closed form by cases, or else the dual problem, or the conditions alone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import sympy

from derivation import terms as t
from derivation.judges import plausible
from derivation.terms import SCALAR, Claim, Fact, Named, Proposition, Relation, Term, equal
from derivation.terms.algebra import Algebra, collect, content, simplify, single, size
from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.conditions import SEED, closed, signed
from derivation.writing.calculus.curvature import has_convex_domain
from derivation.writing.calculus.dependence import degree, depends, is_zero, put, put_all, zero
from derivation.writing.calculus.duality import dual
from derivation.writing.calculus.equations import exists_at, solve
from derivation.writing.calculus.kkt import Conditions, Constraint
from derivation.writing.calculus.obligations import holds, plainest, unquantified
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Extremum, Outcome, Posed, Task
from derivation.writing.calculus.scalars import Scalars, Unsolved, real_roots
from derivation.writing.calculus.setting import ranges
from derivation.writing.calculus.signs import POSITIVE, Signs
from derivation.writing.calculus.stationary import shown
from derivation.writing.handout import Argument, Assumption, Chain, Definition, Inference, Link, Piece, Prose, Scope

_ZERO = t.Constant(0)


def by_kkt(task: Task, problem: Posed) -> Extremum:
    conditions = Conditions.of(task, problem)
    room = tuple(need for need in _room(conditions) if not problem.moves(need) and not holds(need, task.facts))
    conditions = replace(conditions, task=conditions.task.assuming(*room))
    stated = conditions.stated()
    found = Extremum(stated.outcome, conditions=stated.conditions).assuming(Prose(case_phrases.NOT_EMPTY), room)
    found = found.then(*stated.parts)
    signs = (Assumption(each.sign, each.over, shown=False) for each in conditions.inequalities)
    convex = _convex(found.then(*signs), conditions, problem)
    is_bounds = all(each.moving in problem.unknowns and each.side for each in conditions.constraints)
    if convex is not None:
        conditions = replace(conditions, task=conditions.task.assuming(*(need.proposition for need in convex.needs)))
        solved = _stationary(convex, conditions, problem)
        if solved and (closed_form := _by_cases(solved, conditions, problem)):
            return closed_form
        if solved and not is_bounds:
            return dual(solved, conditions, problem)
    found = convex or found
    return (_without_multipliers(found, conditions) if is_bounds else found).then(Prose(case_phrases.KKT_STOP))


def _room(conditions: Conditions) -> Iterator[Proposition]:
    """That a radius is positive, and that a lower bound lies under an upper one."""
    for upper in (each for each in conditions.inequalities if each.side > 0):
        if upper.moving.shape == SCALAR and Signs(()).of(upper.moving).direction > 0 and not is_zero(upper.fixed):
            is_square = isinstance(upper.fixed, t.Power) and upper.fixed.exponent == t.Constant(2)
            yield closed(signed(upper.fixed.base if is_square else upper.fixed), upper.written)
        for lower in (each for each in conditions.inequalities if each.side < 0 and each.moving == upper.moving):
            yield closed(plainest(Relation("<", lower.fixed, upper.fixed), ()), upper.written)


def _convex(found: Extremum, conditions: Conditions, problem: Posed) -> Extremum | None:
    """With the second derivatives, if they show that the conditions suffice."""
    task = conditions.task
    for slope in conditions.slopes:
        if slope.is_coupled(problem.unknowns):
            return None
        if not depends(slope.condition, slope.unknown):
            continue
        curvature = replace(slope, task=task).curvature()
        if curvature is None or not has_convex_domain(task.objective, slope.unknown, task.facts):
            return None
        needs = curvature.needs()
        curvature, task = curvature.assuming(*needs), task.assuming(*needs)
        if any(depends(need, each) for need in needs for each in conditions.multipliers):
            return None
        if not curvature.has_sign(task.direction):
            return None
        found = found.assuming(say(phrases.ALSO_ASSUME), needs).then(curvature.convexity())
    return found.then(say(task.either(case_phrases.KKT_SUFFICE)))


def _stationary(found: Extremum, conditions: Conditions, problem: Posed) -> Extremum | None:
    """With each unknown in terms of the multipliers, but for those in which the Lagrangian is linear."""
    task, values = conditions.task, {}
    for slope in (each for each in conditions.slopes if problem.moves(each.condition)):
        solution = solve(slope.condition, slope.unknown, task.facts, task.names)
        if solution.value is None or solution.singular is not None or solution.is_root:
            return None
        needs = tuple(closed(need, task.objective) for need in solution.needs)
        found = found.assuming(say(phrases.NEEDED, u=slope.unknown), needs)
        found = found.then(say(case_phrases.FROM_STATIONARITY, u=slope.unknown), *shown(solution, task.objective))
        values[slope.unknown] = solution.value
    return replace(found, solutions=values)


def _by_cases(found: Extremum, conditions: Conditions, problem: Posed) -> Extremum | None:
    """Each multiplier is zero, or has the value that makes its constraint active. That is tried, and then judged."""
    if len(problem.unknowns) != len(found.solutions) or len(conditions.inequalities) < len(conditions.constraints):
        return None
    function, multipliers = conditions.task.objective, conditions.multipliers
    lasting = tuple(need for need in found.needs if not any(depends(need.proposition, m) for m in multipliers))
    facts, best = (*problem.facts, *lasting), dict[Term, Named]()
    for each in conditions.constraints:
        others: dict[Term, Term] = {m: zero(m.shape) for m in multipliers if m != each.multiplier}
        alone = {unknown: simplify(put_all(value, others), facts) for unknown, value in found.solutions.items()}
        case = _two_cases(each, put_all(each.gap, alone), alone, conditions.task, facts)
        if case is None:
            return None
        best[each.multiplier], steps = case
        found = found.then(*steps)
    bodies = {multiplier: name.body for multiplier, name in best.items()}
    point = {u: _plainest(u, value, bodies, conditions, facts) for u, value in found.solutions.items()}
    met = (
        put_all(put_all(line, point), bodies)
        for each in conditions.constraints
        for line in (each.written, each.slackness)
    )
    if not all(plausible(Claim(closed(line, function), facts), seed=SEED) for line in met):
        return None
    for unknown, value in found.solutions.items():
        put_in = Chain(put_all(value, best), (Link(point[unknown], case_phrases.BY_CASES),), ranges(unknown, function))
        found = found.then(say(case_phrases.PUT_MULTIPLIER, u=unknown), put_in)
    slack = ((each, put_all(put_all(each.slackness, point), best)) for each in conditions.constraints)
    checks = (Chain(line.lhs, (Link(line.rhs, case_phrases.BY_CASES),), each.over) for each, line in slack)
    needs = tuple(Fact(put_all(need.proposition, bodies)) for need in found.needs)
    found = found.then(Prose(case_phrases.IS_COMPLEMENTARY), *checks, outcome=Outcome.GLOBAL)
    return replace(found, solutions=point, needs=needs)


def _two_cases(
    constraint: Constraint, gap: Term, point: dict[Term, Term], task: Task, facts: tuple[Fact, ...]
) -> tuple[Named, tuple[Piece, ...]] | None:
    """The multiplier by name, and the steps to it. `gap` and `point` are in terms of this multiplier alone."""
    multiplier, over = constraint.multiplier, constraint.over
    (unknown, value), *_ = point.items()
    if (root := _root(gap, multiplier, facts)) is None:
        return None
    nothing = zero(multiplier.shape)
    can_be_zero = exists_at(equal(unknown, value), multiplier, nothing)
    check = Chain(gap, (Link(zero(gap.shape), phrases.SUBSTITUTE),), over)
    active = Scope((Assumption(equal(multiplier, root), over), check))
    if not can_be_zero:
        name = task.letters.hat(multiplier, root)
        return name, (say(case_phrases.MUST_BE_ACTIVE, m=multiplier), active, Definition(name, over))
    name = task.letters.hat(multiplier, _positive_part(root, facts))
    lead = say(case_phrases.INACTIVE, m=multiplier, u=unknown, free=simplify(put(value, multiplier, nothing), facts))
    return name, (lead, active, Prose(case_phrases.BOTH_CASES), Definition(name, over))


def _root(gap: Term, multiplier: Term, facts: tuple[Fact, ...]) -> Term | None:
    """The largest value of the multiplier at which the gap is zero."""
    if degree(gap, multiplier) == 1:
        solution = solve(equal(gap, zero(gap.shape)), multiplier, facts)
        return solution.value if solution.singular is None else None
    algebra, scalars = Algebra(facts), Scalars((multiplier,), facts)
    try:
        opened = algebra.spelled(
            algebra.polynomial(gap, lambda part: depends(part, multiplier) and part.shape != SCALAR)
        )
        symbol = scalars.expression(multiplier)
        roots = [scalars.term(root[symbol]) for root in real_roots([scalars.expression(opened)], [symbol])]
    except Unsolved:
        return None
    return next((a for a in roots if all(a is b or holds(Relation(">=", a, b), facts) for b in roots)), None)


def _positive_part(term: Term, facts: tuple[Fact, ...]) -> Term:
    """max(term, 0), with the positive factors outside."""
    algebra, signs = Algebra(facts), Signs(facts)
    if term.shape == SCALAR:
        table = Scalars((), facts)
        above, below = sympy.fraction(sympy.factor(table.expression(term)))
        number, above = above.as_content_primitive()
        if below.is_nonnegative:
            return algebra.tidy(t.Mul(table.spelled(number / below), t.Apply("max", table.term(above), _ZERO)))
    (scalars, word), number = algebra.monomial(term).first
    outside = tuple((s, e) for s, e in scalars if signs.of(s.term) == POSITIVE or (e < 0 < signs.of(s.term).direction))
    sign = 1 if number > 0 else -1
    inside = single(term.shape, tuple(pair for pair in scalars if pair not in outside), word, sign)
    part = t.Apply("max", algebra.simplify(algebra.spelled(inside)), _ZERO)
    return algebra.tidy(t.Mul(algebra.spelled(single(SCALAR, outside, (), sign * number)), part))


def _plainest(
    unknown: Term, value: Term, multipliers: dict[Term, Term], conditions: Conditions, facts: tuple[Fact, ...]
) -> Term:
    """The unknown at these multipliers. Under bounds on the unknown itself, that is its free value, clipped."""
    if not all(each.moving == unknown for each in conditions.constraints):
        return _absorbed(simplify(put_all(value, multipliers), facts), facts)
    clipped = simplify(put_all(value, {each: zero(each.shape) for each in multipliers}), facts)
    for each in sorted(conditions.constraints, key=lambda each: each.side):
        bound = simplify(each.fixed)
        bound = _ZERO if is_zero(bound) else t.Constant(1) if isinstance(bound, t.Ones) else bound
        clipped = t.Apply("min" if each.side > 0 else "max", clipped, bound)
    return clipped


def _absorbed(term: Term, facts: tuple[Fact, ...]) -> Term:
    """With c + k max(a, 0) as max(c + k a, c), wherever k is positive and that is shorter."""
    term = t.rebuild(term, lambda child: _absorbed(child, facts) if isinstance(child, Term) else child)
    for part in t.subterms(term) if isinstance(term, t.Add) else ():
        if isinstance(part, t.Apply) and part.function == "max" and part.shape == term.shape == SCALAR:
            branches = [simplify(t.substitute(term, {part: branch}), facts) for branch in part.arguments]
            joined = t.Apply("max", *branches)
            if size(joined) < size(term) and plausible(Claim(equal(joined, term), facts), seed=SEED):
                return joined
    return term


def _without_multipliers(found: Extremum, conditions: Conditions) -> Extremum:
    """Where each unknown has one bound, its multiplier is the objective's derivative."""
    if Counter(each.moving for each in conditions.constraints) != Counter(each.unknown for each in conditions.slopes):
        return found
    task, lines = conditions.task, list[Relation]()
    for slope in conditions.slopes:
        (bound,) = (each for each in conditions.constraints if each.moving == slope.unknown)
        if (value := solve(slope.condition, bound.multiplier, task.facts, task.names).value) is None:
            return found
        sign, slack = (put(line, bound.multiplier, value) for line in (bound.sign, bound.slackness))
        own = (unquantified(bound.written), sign, slack)
        found = found.then(say(case_phrases.WITHOUT_MULTIPLIER, m=bound.multiplier, u=slope.unknown))
        found = found.then(Scope(tuple(Assumption(line, bound.over) for line in own)), *_update(bound, value, slack))
        lines += own
    return replace(found, conditions=tuple(lines))


def _update(bound: Constraint, slope: Term, slackness: Relation) -> tuple[Piece, ...]:
    """With the slope as P - N, slackness for u >= 0 says that u = u N / P, entry by entry."""
    unknown, algebra = bound.moving, Algebra()
    opened = algebra.polynomial(slope, lambda _: True)
    above, below = (collect(slope.shape, ((m, side * c) for m, c in opened if side * c > 0)) for side in (1, -1))
    if not (above and below and is_zero(bound.fixed)) or unknown.shape == SCALAR or bound.sign.sign != ">=":
        return ()
    scale = 1 / abs(Fraction(content(opened)))
    growth, decay = (algebra.spelled(side.scaled(scale)) for side in (below, above))
    if not depends(decay, unknown):
        return ()
    fixed_point = equal(unknown, t.Hadamard(unknown, t.Div(growth, decay)))
    steps = (
        Inference(equal(t.Hadamard(unknown, decay), t.Hadamard(unknown, growth)), phrases.REARRANGE, reversible=True),
        Inference(fixed_point, case_phrases.DIVIDE_ENTRIES),
    )
    return say(case_phrases.MULTIPLICATIVE, u=unknown), Argument(slackness, steps, bound.over)
