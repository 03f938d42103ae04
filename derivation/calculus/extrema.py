"""Minima and maxima. Unknowns without constraints are eliminated in turn, and the rest go to a Lagrangian."""

from collections.abc import Iterable
from dataclasses import replace

from derivation import terms as t
from derivation.algebra import Algebra, simplify, size, statements, states_symmetry
from derivation.calculus import phrases
from derivation.calculus.dependence import degree, depends, is_zero, put, unfolded, whole
from derivation.calculus.lagrangian import constrained
from derivation.calculus.phrases import say
from derivation.calculus.problem import Extremum, Outcome, Task
from derivation.calculus.reasons import simplification
from derivation.calculus.setting import OBJECTIVE_LETTERS, Letters, ranges, setting
from derivation.calculus.stationary import Slope, stationary_point
from derivation.errors import DerivationError
from derivation.handout import Assumption, Chain, Definition, Link, Piece, Problem, Prose, Scope, Text
from derivation.terms import SCALAR, Fact, Named, Proposition, Relation, Term

_SHORT_VALUE = 44  # an optimal value of at most this size is written out, without the names of the solutions
_WORTH_SHOWING = 0.9  # of its size, to which an objective must shrink
_SOLVED = (Outcome.GLOBAL, Outcome.LOCAL, Outcome.STATIONARY)  # from the strongest to the weakest


def minimize(
    objective: Term,
    unknowns: Iterable[Term],
    facts: Iterable[Fact] = (),
    constraints: Iterable[Proposition] = (),
    names: Iterable[Named] = (),
) -> Extremum:
    """A constraint is an equation, or a strict inequality that only bounds the domain."""
    return _extremum(1, objective, tuple(unknowns), tuple(facts), tuple(constraints), tuple(names))


def maximize(
    objective: Term,
    unknowns: Iterable[Term],
    facts: Iterable[Fact] = (),
    constraints: Iterable[Proposition] = (),
    names: Iterable[Named] = (),
) -> Extremum:
    return _extremum(-1, objective, tuple(unknowns), tuple(facts), tuple(constraints), tuple(names))


def _extremum(
    direction: int,
    objective: Term,
    unknowns: tuple[Term, ...],
    facts: tuple[Fact, ...],
    constraints: tuple[Proposition, ...],
    names: tuple[Named, ...],
) -> Extremum:
    if objective.shape != SCALAR:
        raise DerivationError(f"an objective must be a scalar, and this one is {objective.shape}")
    if not unknowns:
        raise DerivationError("name at least one unknown")
    unknowns = tuple(dict.fromkeys(unknowns))
    facts, equations = _sorted(facts, constraints, unknowns)
    nodes = (objective, *unknowns, *equations, *names, *(fact.proposition for fact in facts))
    letters = Letters(nodes)
    named = objective if isinstance(objective, Named) else Named(letters.fresh(*OBJECTIVE_LETTERS), objective)
    known = tuple(
        part for node in nodes for part in t.subterms(node) if isinstance(part, Named) and part.name != named.name
    )
    task = Task(named, direction, facts, tuple(dict.fromkeys(known)), letters)
    found = _eliminated(task, unknowns, equations)
    found = _concluded(found, task, unknowns, equations) if found.outcome in _SOLVED and found.solutions else found
    statement: tuple[Piece, ...] = (say(task.either(phrases.TASK)), Definition(named, ranges(named)))
    problem = Problem(t.Optimum("min" if direction > 0 else "max", named, unknowns, equations))
    over = (Prose(phrases.OVER), problem) if equations or len(unknowns) > 1 else ()
    opening = (*setting((named, *unknowns, *equations, *names), facts, named), *statement, *over)
    parts = found.parts if named is objective else (*statement, *found.parts)
    return replace(found, parts=parts, pieces=(*opening, *found.parts))


def _sorted(
    facts: tuple[Fact, ...], constraints: tuple[Proposition, ...], unknowns: tuple[Term, ...]
) -> tuple[tuple[Fact, ...], tuple[Relation, ...]]:
    """The equations that bind the unknowns, whether they were assumed or imposed, apart from all the rest."""
    kept, equations = list[Fact](), list[Relation]()
    for fact in (*facts, *map(Fact, constraints)):
        binds = any(depends(fact.proposition, unknown) for unknown in unknowns) and not states_symmetry(fact)
        for proposition, indices in statements((fact,)) if binds else ():
            if not isinstance(proposition, Relation) or proposition.sign in ("<", ">", "!=", "succ", "prec"):
                continue
            if proposition.sign != "=":
                raise DerivationError("a constraint on an unknown must be an equation or a strict inequality")
            if indices:
                raise DerivationError("write a family of constraints as one equation between vectors or matrices")
            equations.append(proposition)
        rest = [each for each, _ in statements((fact,)) if each not in equations]
        kept += [fact] if len(rest) == len(list(statements((fact,)))) else map(Fact, rest)
    return tuple(kept), tuple(dict.fromkeys(equations))


def _eliminated(task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
    free = [unknown for unknown in unknowns if not any(depends(each, unknown) for each in constraints)]
    if not free:
        return _constrained(task, unknowns, constraints)
    if len(unknowns) == 1:
        return stationary_point(task, unknowns[0])
    held = task.assuming(*constraints)
    for unknown in sorted(free, key=lambda each: _difficulty(task.objective, each)):
        first = stationary_point(held, unknown)
        first = replace(first, parts=_under(constraints, first.parts, first.needs))
        if first.outcome is Outcome.NONE:
            return first
        if unknown in first.solutions and first.outcome in _SOLVED:
            return _continued(task, first, unknown, tuple(u for u in unknowns if u != unknown), constraints)
    return _conditions_only(task, unknowns) if not constraints else constrained(task, unknowns, constraints)


def _difficulty(objective: Term, unknown: Term) -> tuple[bool, bool]:
    """First the members of a family, and of the rest the scalars in which the objective is quadratic."""
    return not whole(unknown).indices, not (unknown.shape == SCALAR and degree(objective, unknown) == 2)


def _under(
    constraints: tuple[Relation, ...], parts: tuple[Piece, ...], needs: tuple[Fact, ...] = ()
) -> tuple[Piece, ...]:
    """The parts, with the constraints in force for them alone."""
    if not constraints:
        return parts
    lasting = (Assumption(need.proposition, shown=False) for need in needs)
    return Scope((*(Assumption(each, shown=False) for each in constraints), *parts)), *lasting


def _continued(
    task: Task, first: Extremum, unknown: Term, rest: tuple[Term, ...], constraints: tuple[Relation, ...]
) -> Extremum:
    """Put the solution for one unknown into the objective, and go on with the others."""
    task = replace(task, facts=(*(f for f in task.facts if not depends(f.proposition, unknown)), *first.needs))
    task = replace(task, names=tuple(name for name in task.names if not depends(name, unknown)))
    value, parts = first.solutions[unknown], list(first.parts)
    if not any(depends(value, other) for other in rest):
        value = task.letters.hat(unknown, value)
        task = replace(task, names=(*task.names, value))
        parts += [Prose(phrases.NAME_IT), Definition(value, ranges(value, task.objective))]
    task, steps = _reduced(task, put(task.objective.body, unknown, value), constraints, phrases.PUT_BACK)
    later = _eliminated(task, rest, constraints)
    outcome = max(first.outcome, later.outcome, key=_SOLVED.index) if later.outcome in _SOLVED else later.outcome
    return replace(
        later,
        outcome=outcome,
        solutions={unknown: value, **later.solutions},
        conditions=(*first.conditions, *later.conditions),
        needs=(*first.needs, *later.needs),
        parts=(*parts, *steps, *later.parts),
    )


def _reduced(task: Task, body: Term, constraints: tuple[Relation, ...], words: Text) -> tuple[Task, tuple[Piece, ...]]:
    """The task with a new objective: `body`, simplified where the constraints hold."""
    links = simplification(body, task.assuming(*constraints).facts, task.names)
    links = links if links and size(links[-1].term) < _WORTH_SHOWING * size(body) else ()
    objective = Named(task.letters.fresh(*OBJECTIVE_LETTERS), links[-1].term if links else body)
    steps = (*_under(constraints, (Chain(body, links),)), say(phrases.CALL_IT, f=objective)) if links else ()
    return replace(task, objective=objective), (Prose(words), *steps, Definition(objective))


def _constrained(task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
    """First the objective is freed of what the constraints fix, such as B^T B."""

    def moves(term: Term) -> bool:
        return any(depends(term, unknown) for unknown in unknowns)

    def opened(task: Task) -> Term:
        algebra = Algebra(task.facts, task.names)
        return algebra.spelled(algebra.polynomial(task.objective.body, moves, gather=True))

    free, held = opened(task), opened(task.assuming(*constraints))
    if size(held) >= size(free) or not moves(held):
        return constrained(task, unknowns, constraints)
    steps: list[Piece] = []
    for total in (part for part in t.subterms(held) if isinstance(part, t.Sum) and 1 not in part.shape):
        if not moves(total) and not any(total in t.subterms(name) for name in task.names):
            name = Named(task.letters.fresh("S", "C", "M"), _mean_if_divided(total, held))
            task = replace(task, names=(*task.names, name))
            steps += [Prose(phrases.NAME_SUM), Definition(name)]
            free, held = opened(task), opened(task.assuming(*constraints))
    objective = Named(task.letters.fresh(*OBJECTIVE_LETTERS), held)
    links = (Link(free, phrases.EXPAND, minor=True), Link(held, phrases.BY_CONSTRAINT))
    steps += [Prose(phrases.ON_CONSTRAINT), *_under(constraints, (Chain(task.objective, links),))]
    found = constrained(replace(task, objective=objective), unknowns, constraints)
    return replace(found, parts=(*steps, say(phrases.CALL_IT, f=objective), Definition(objective), *found.parts))


def _mean_if_divided(total: t.Sum, context: Term) -> Term:
    share = t.Constant(1 / t.length(total.low, total.high))
    return t.Mul(share, total) if share in t.subterms(context) else total


def _conditions_only(task: Task, unknowns: tuple[Term, ...]) -> Extremum:
    slopes = [Slope.of(task, unknown) for unknown in unknowns]
    conditions = tuple(slope.condition for slope in slopes)
    stated = Scope(
        tuple(Assumption(each, ranges(each, task.objective)) for each in conditions if not is_zero(each.lhs))
    )
    parts = (*(part for slope in slopes for part in slope.parts), Prose(phrases.NO_CLOSED_FORMS), stated)
    return Extremum(Outcome.NO_CLOSED_FORM, conditions=conditions, parts=parts)


def _concluded(found: Extremum, task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
    """Names the solutions, last first, checks them against the constraints, and gives the objective's value."""
    facts = tuple(f for f in (*task.facts, *found.needs) if not any(depends(f.proposition, u) for u in unknowns))
    names = tuple(name for name in task.names if not any(depends(name, unknown) for unknown in unknowns))
    hats: dict[Term, Named] = {}
    parts: list[Piece] = []
    for unknown, value in list(found.solutions.items())[::-1]:
        if isinstance(value, Named) and value not in task.names:
            hats[unknown] = value
        else:
            hats[unknown] = task.letters.hat(unknown, _at(value, hats))
            parts.append(Definition(hats[unknown], ranges(hats[unknown], task.objective)))
    parts[:0] = [Prose(phrases.RESULT)] * bool(parts)
    if constraints:
        parts += [
            Prose(phrases.FEASIBLE),
            *(Chain(_at(c.lhs, hats), (Link(_at(c.rhs, hats), phrases.SUBSTITUTE),)) for c in constraints),
        ]
    there = _at(task.objective.body, hats)
    written_out = t.substitute(there, {hat: hat.body for hat in hats.values()})
    value = Algebra(facts, names, hats.values()).simplify(written_out)
    if size(value) >= min(size(written_out), max(size(there), _SHORT_VALUE)):
        value = min(there, simplify(there, facts, names), key=size)
    if value != there:
        parts += [Prose(phrases.VALUE), Chain(there, (Link(value, phrases.SUBSTITUTE),), ranges(there))]
    solutions = {unknown: hats[unknown].body for unknown in unknowns if unknown in hats}
    return replace(found, solutions=solutions, value=value, parts=(*found.parts, *parts))


def _at(term: Term, values: dict[Term, Named]) -> Term:
    for unknown in values:
        term = unfolded(term, unknown)
    return t.substitute(term, values)
