"""Minima and maxima. Unknowns without constraints are eliminated in turn, and the rest go to a Lagrangian."""

from collections.abc import Iterable
from dataclasses import replace

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms import SCALAR, Fact, Named, Proposition, Relation, Term
from derivation.terms.algebra import size
from derivation.terms.typeset import latex
from derivation.writing.calculus import phrases
from derivation.writing.calculus.conclusion import concluded
from derivation.writing.calculus.constraints import binding, constrained, normalised, under
from derivation.writing.calculus.dependence import degree, depends, is_zero, put, whole
from derivation.writing.calculus.lagrangian import lagrangian
from derivation.writing.calculus.limits import require_small
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Extremum, Outcome, Task
from derivation.writing.calculus.reasons import simplification
from derivation.writing.calculus.setting import OBJECTIVE_LETTERS, Letters, ranges, setting
from derivation.writing.calculus.stationary import Slope, stationary_point
from derivation.writing.calculus.unknowns import Change, as_written
from derivation.writing.handout import Assumption, Chain, Definition, Piece, Problem, Prose, Scope, Text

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
    require_small(objective)
    if not unknowns:
        raise DerivationError("name at least one unknown")
    facts = (*facts, *map(Fact, constraints))
    nodes = (objective, *unknowns, *names, *(fact.proposition for fact in facts))
    letters = Letters(nodes)
    for unknown in unknowns:
        if (member := as_written(unknown, objective)) != unknown:
            found = _extremum(direction, objective, _replaced(unknowns, unknown, member), facts, (), names)
            return replace(
                found, solutions={unknown if u == member else u: value for u, value in found.solutions.items()}
            )
        if change := Change.of(unknown, letters):
            changed = _replaced(unknowns, unknown, change.new)
            found = _extremum(direction, change.forth(objective), changed, change.facts(facts), (), ())
            solutions = {change.back(u): value for u, value in found.solutions.items()}
            return replace(
                found, solutions=solutions, parts=(change.told, *found.parts), pieces=(change.told, *found.pieces)
            )
    unknowns = tuple(dict.fromkeys(unknowns))
    facts, equations = binding(facts, unknowns)
    if idle := next((u for u in unknowns if not any(depends(node, u) for node in (objective, *equations))), None):
        raise DerivationError(f"the objective does not depend on {latex(idle)}")
    named = objective if isinstance(objective, Named) else Named(letters.fresh(*OBJECTIVE_LETTERS), objective)
    known = tuple(
        part for node in nodes for part in t.subterms(node) if isinstance(part, Named) and part.name != named.name
    )
    task = Task(named, direction, facts, tuple(dict.fromkeys(known)), letters)
    found = _eliminated(task, unknowns, equations)
    found = concluded(found, task, unknowns, equations) if found.outcome in _SOLVED and found.solutions else found
    statement: tuple[Piece, ...] = (say(task.either(phrases.TASK)), Definition(named, ranges(named)))
    problem = Problem(t.Optimum("min" if direction > 0 else "max", named, unknowns, equations))
    over = (Prose(phrases.OVER), problem) if equations or len(unknowns) > 1 else ()
    opening = (*setting((named, *unknowns, *equations, *names), facts, named), *statement, *over)
    parts = found.parts if named is objective else (*statement, *found.parts)
    return replace(found, parts=parts, pieces=(*opening, *found.parts))


def _replaced(unknowns: tuple[Term, ...], old: Term, new: Term) -> tuple[Term, ...]:
    return tuple(new if unknown == old else unknown for unknown in unknowns)


def _eliminated(task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
    free = [unknown for unknown in unknowns if not any(depends(each, unknown) for each in constraints)]
    if not free:
        return constrained(task, unknowns, constraints)
    if len(unknowns) == 1:
        return stationary_point(task, unknowns[0])
    if not constraints and (quotient := normalised(task, unknowns)) is not None:
        return quotient
    held = task.assuming(*constraints)
    for unknown in sorted(free, key=lambda each: _difficulty(task.objective, each)):
        first = stationary_point(held, unknown)
        first = replace(first, parts=under(constraints, first.parts, first.needs))
        if first.outcome is Outcome.NONE:
            return first
        if unknown in first.solutions and first.outcome in _SOLVED:
            return _continued(task, first, unknown, tuple(u for u in unknowns if u != unknown), constraints)
    return lagrangian(task, unknowns, constraints) if constraints else _conditions_only(task, unknowns)


def _difficulty(objective: Term, unknown: Term) -> tuple[bool, bool, bool]:
    """First the members of a family, then the unknowns in which the objective is quadratic, offsets foremost."""
    products = (part for part in t.subterms(objective) if isinstance(part, t.Mul) and unknown in part.factors)
    is_offset = all(len(t.variables(product)) == 1 for product in products)
    return not whole(unknown).indices, degree(objective, unknown) != 2, not is_offset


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
    steps = (*under(constraints, (Chain(body, links),)), say(phrases.CALL_IT, f=objective)) if links else ()
    return replace(task, objective=objective), (Prose(words), *steps, Definition(objective))


def _conditions_only(task: Task, unknowns: tuple[Term, ...]) -> Extremum:
    slopes = [Slope.of(task, unknown) for unknown in unknowns]
    conditions = tuple(slope.condition for slope in slopes)
    stated = Scope(
        tuple(Assumption(each, ranges(each, task.objective)) for each in conditions if not is_zero(each.lhs))
    )
    parts = (*(part for slope in slopes for part in slope.parts), Prose(phrases.NO_CLOSED_FORMS), stated)
    return Extremum(Outcome.NO_CLOSED_FORM, conditions=conditions, parts=parts)
