"""The end of a derivation: the solutions by name, checked against the constraints, and the objective's value."""

from dataclasses import replace

from derivation import terms as t
from derivation.terms import Named, Relation, Term
from derivation.terms.algebra import Algebra, simplify, size
from derivation.writing.calculus import phrases
from derivation.writing.calculus.dependence import depends, unfolded
from derivation.writing.calculus.problem import Extremum, Task
from derivation.writing.calculus.setting import ranges
from derivation.writing.handout import Chain, Definition, Link, Piece, Prose

_SHORT_VALUE = 44  # a value of at most this size is written out, without the names of the solutions


def concluded(found: Extremum, task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
    """The solutions are named last first, since each may be given in terms of the later ones."""
    facts = tuple(f for f in (*task.facts, *found.needs) if not any(depends(f.proposition, u) for u in unknowns))
    names = tuple(name for name in task.names if not any(depends(name, unknown) for unknown in unknowns))
    hats: dict[Term, Named] = {}
    solutions: dict[Term, Term] = {}
    parts: list[Piece] = []

    def explicit(term: Term) -> tuple[Term, Term]:
        """With the solutions written out, and that simplified."""
        written_out = term
        for hat in reversed(hats.values()):
            written_out = t.substitute(written_out, {hat: hat.body})
        return written_out, Algebra(facts, names, hats.values()).simplify(written_out)

    for unknown, value in list(found.solutions.items())[::-1]:
        is_named = isinstance(value, Named) and value not in task.names
        hat = value if isinstance(value, Named) and is_named else task.letters.hat(unknown, _at(value, hats))
        over = ranges(hat, task.objective)
        parts += [] if is_named else [Definition(hat, over)]
        solutions[unknown] = hat.body
        if not is_named and hat.body != value and size(short := explicit(hat.body)[1]) < size(hat.body):
            solutions[unknown] = short
            parts.append(Chain(hat, (Link(short, phrases.SUBSTITUTE),), over))
        hats[unknown] = hat
    parts[:0] = [Prose(phrases.RESULT)] if parts else []
    parts += [Prose(phrases.FEASIBLE)] if constraints else []
    parts += [Chain(_at(c.lhs, hats), (Link(_at(c.rhs, hats), phrases.SUBSTITUTE),)) for c in constraints]
    there = _at(task.objective.body, hats)
    written_out, value = explicit(there)
    if size(value) >= min(size(written_out), max(size(there), _SHORT_VALUE)):
        value = min(there, simplify(there, facts, names), key=size)
    if value != there:
        parts += [Prose(phrases.VALUE), Chain(there, (Link(value, phrases.SUBSTITUTE),), ranges(there))]
    solutions = {unknown: solutions[unknown] for unknown in unknowns if unknown in solutions}
    return replace(found, solutions=solutions, value=value, parts=(*found.parts, *parts))


def _at(term: Term, values: dict[Term, Named]) -> Term:
    for unknown in values:
        term = unfolded(term, unknown)
    return t.substitute(term, values)
