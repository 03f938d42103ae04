"""Smooth problems: the unknowns without constraints are eliminated in turn, and the rest go to a Lagrangian."""

from dataclasses import replace

from derivation import terms as t
from derivation.terms import Named, Relation, Term
from derivation.terms.algebra import size
from derivation.writing.calculus import phrases
from derivation.writing.calculus.constraints import constrained, normalised, under
from derivation.writing.calculus.dependence import degree, depends, is_zero, put, whole
from derivation.writing.calculus.lagrangian import lagrangian
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import SOLVED, Extremum, Outcome, Task
from derivation.writing.calculus.reasons import simplification
from derivation.writing.calculus.setting import OBJECTIVE_LETTERS, ranges
from derivation.writing.calculus.stationary import Slope, stationary_point
from derivation.writing.handout import Assumption, Chain, Definition, Piece, Prose, Scope, Text

_WORTH_SHOWING = 0.9  # of its size, to which an objective must shrink


def eliminated(task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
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
        if unknown in first.solutions and first.outcome in SOLVED:
            return _continued(task, first, unknown, tuple(u for u in unknowns if u != unknown), constraints)
    return lagrangian(task, unknowns, constraints) if constraints else conditions_only(task, unknowns)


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
    later = eliminated(task, rest, constraints)
    outcome = max(first.outcome, later.outcome, key=SOLVED.index) if later.outcome in SOLVED else later.outcome
    return replace(
        later,
        outcome=outcome,
        solutions={unknown: value, **later.solutions},
        conditions=(*first.conditions, *later.conditions),
        needs=(*first.needs, *later.needs),
        parts=(*parts, *steps, *later.parts),
        is_only=False,
    )


def _reduced(task: Task, body: Term, constraints: tuple[Relation, ...], words: Text) -> tuple[Task, tuple[Piece, ...]]:
    """The task with a new objective: `body`, simplified where the constraints hold."""
    links = simplification(body, task.assuming(*constraints).facts, task.names)
    links = links if links and size(links[-1].term) < _WORTH_SHOWING * size(body) else ()
    objective = Named(task.letters.fresh(*OBJECTIVE_LETTERS), links[-1].term if links else body)
    steps = (*under(constraints, (Chain(body, links),)), say(phrases.CALL_IT, f=objective)) if links else ()
    return replace(task, objective=objective), (Prose(words), *steps, Definition(objective))


def conditions_only(task: Task, unknowns: tuple[Term, ...]) -> Extremum:
    slopes = [Slope.of(task, unknown) for unknown in unknowns]
    conditions = tuple(slope.condition for slope in slopes)
    stated = Scope(
        tuple(Assumption(each, ranges(each, task.objective)) for each in conditions if not is_zero(each.lhs))
    )
    parts = (*(part for slope in slopes for part in slope.parts), Prose(phrases.NO_CLOSED_FORMS), stated)
    return Extremum(Outcome.NO_CLOSED_FORM, conditions=conditions, parts=parts)
