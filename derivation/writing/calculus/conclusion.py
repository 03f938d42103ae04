"""The end of a derivation: the point by name, what it needs to be real and feasible, and the objective's value."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from derivation import terms as t
from derivation.terms import Fact, Named, Node, Proposition, Relation, Term
from derivation.terms.algebra import Algebra, simplify, size
from derivation.writing.calculus import endings, phrases
from derivation.writing.calculus.conditions import closed
from derivation.writing.calculus.dependence import depends, unfolded
from derivation.writing.calculus.obligations import (
    Standing,
    existence,
    holds_by_form,
    is_equation,
    negation,
    plainest,
    quantifiers,
    standing,
    unquantified,
)
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Extremum, Outcome, Posed, Task
from derivation.writing.calculus.scalars import with_roots_joined
from derivation.writing.calculus.setting import Letters, ranges
from derivation.writing.calculus.spectral import by_singular_vectors
from derivation.writing.handout import Assumption, Chain, Definition, Link, Mark, Piece, Prose, Text

N = TypeVar("N", bound=Node)

_SHORT_VALUE = 44  # a value of at most this size is written out, without the names of the solutions


def concluded(found: Extremum, task: Task, problem: Posed) -> Extremum:
    """Where the point can never be feasible, the result is no extremum, or a doubt if there may be other points."""
    lasting = tuple(need for need in found.needs if not problem.moves(need.proposition))
    on_page = {piece.proposition for piece in found.parts if isinstance(piece, Assumption)}
    stated = tuple(need for need in lasting if need.proposition in on_page)
    point = _Point((*problem.facts, *stated), tuple(name for name in task.names if not problem.moves(name)))
    naming = point.name(found, task)
    assumed = [need.proposition for need in found.needs if need not in stated]
    duties = (
        *(each for value in point.solutions.values() for each in existence(value, lambda part: _is_new(part, problem))),
        *(each for each in problem.constraints if not is_equation(each)),
        *assumed,
        *existence(problem.objective, problem.moves),
    )
    more: list[Proposition] = []
    for duty in dict.fromkeys(duties):
        facts = (*point.facts, *map(Fact, more))
        explicit = closed(_at(duty, point.solutions), task.objective)
        match Standing.OPEN if problem.moves(explicit) else standing(explicit, facts):
            case Standing.NEVER:
                return _ruled_out(found, task, problem, explicit)
            case Standing.OPEN if duty in problem.inequalities:
                return replace(found, doubt=endings.NOT_FEASIBLE)
            case Standing.OPEN:
                more.append(plainest(explicit, facts))
    is_decisive = found.is_only and not problem.inequalities
    found = replace(found, needs=_strongest((*stated, *map(Fact, more)), len(stated), problem.facts))
    found = found.then(*([Prose(endings.RESULT)] if naming else []), *naming)
    if more:
        found = found.then(Prose(endings.PROVIDED), *map(Assumption, more))
        found = found.then(say(task.either(endings.OTHERWISE), f=task.objective)) if is_decisive else found
    checks = [chain for each in problem.constraints if (chain := point.check(each, task, bool(more))) is not None]
    value, evaluation = point.value(task)
    solutions = {unknown: point.solutions[unknown] for unknown in problem.unknowns if unknown in point.solutions}
    found = found.then(*([Prose(endings.FEASIBLE)] if checks else []), *checks, *evaluation)
    letters = Letters((task.objective, *problem.nodes))
    found = found.then(*(piece for hat in point.hats.values() for piece in by_singular_vectors(hat, letters)))
    return replace(found, solutions=solutions, value=value)


def _is_new(part: Node, problem: Posed) -> bool:
    """What the problem itself writes is taken to exist."""
    return not any(part in t.subterms(node) for node in problem.nodes)


def _strongest(needs: tuple[Fact, ...], early: int, facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """Without those of the first few that follow from the later ones, as a != 0 does from a > 0."""
    later = needs[early:]
    return (
        *(need for need in needs[:early] if not later or not holds_by_form(need.proposition, (*facts, *later))),
        *later,
    )


def _ruled_out(found: Extremum, task: Task, problem: Posed, duty: Proposition) -> Extremum:
    if not (found.is_only and not problem.inequalities):
        return replace(found, doubt=endings.NOT_FEASIBLE)
    opposite = negation(duty)
    assert opposite is not None
    reason = phrases.BY_ASSUMPTIONS if t.variables(duty) else phrases.SIMPLIFY
    steps = (Prose(endings.BUT), _chain(opposite, task, reason), say(task.either(endings.NO_OTHER), f=task.objective))
    return replace(endings.unconcluded(found).then(*steps, outcome=Outcome.NONE), solutions={})


def _chain(proposition: Proposition, task: Task, reason: Text) -> Chain:
    said, over = unquantified(proposition), quantifiers(proposition)
    assert isinstance(said, Relation)
    return Chain(said.lhs, (Link(said.rhs, reason, said.sign),), over or ranges(said, task.objective))


@dataclass
class _Point:
    facts: tuple[Fact, ...]
    names: tuple[Named, ...]
    hats: dict[Term, Named] = field(default_factory=dict)
    solutions: dict[Term, Term] = field(default_factory=dict)

    def name(self, found: Extremum, task: Task) -> list[Piece]:
        """Solutions that are given in terms of the later ones are named last first."""
        parts: list[Piece] = []
        is_chained = any(depends(value, unknown) for value in found.solutions.values() for unknown in found.solutions)
        for unknown, value in list(found.solutions.items())[:: -1 if is_chained else 1]:
            is_named = isinstance(value, Named) and value not in task.names
            at_others = value if isinstance(unknown, t.Slice) else _at(value, self.hats)
            hat = value if isinstance(value, Named) and is_named else task.letters.hat(unknown, at_others)
            over = ranges(hat, task.objective)
            parts += [] if is_named else [Definition(hat, over, mark=Mark(boxed=True))]
            self.solutions[unknown] = hat.body
            short = with_roots_joined(hat.body if hat.body == value else self._explicit(hat.body)[1], self.facts)
            if not is_named and size(short) < size(hat.body):
                self.solutions[unknown] = short
                parts.append(Chain(hat, (Link(short, phrases.SUBSTITUTE),), over))
            self.hats[unknown] = hat
        return parts

    def _explicit(self, term: Term) -> tuple[Term, Term]:
        """With the solutions written out, and that simplified."""
        for hat in reversed(self.hats.values()):
            term = t.substitute(term, {hat: hat.body})
        return term, Algebra(self.facts, self.names, self.hats.values()).simplify(term)

    def check(self, constraint: Proposition, task: Task, is_assumed: bool) -> Chain | None:
        there = _at(constraint, self.hats)
        if there == constraint or not isinstance(unquantified(there), Relation):
            return None
        return _chain(
            there, task, phrases.BY_ASSUMPTIONS if is_assumed and not is_equation(there) else phrases.SUBSTITUTE
        )

    def value(self, task: Task) -> tuple[Term | None, tuple[Piece, ...]]:
        if any(isinstance(unknown, t.Slice) for unknown in self.hats):
            return None, ()
        there = _at(task.objective.body, self.hats)
        written_out, value = self._explicit(there)
        if size(value) >= min(size(written_out), max(size(there), _SHORT_VALUE)):
            value = min(there, simplify(there, self.facts, self.names), key=size)
        if value == there:
            return value, ()
        return value, (Prose(endings.VALUE), Chain(there, (Link(value, phrases.SUBSTITUTE),), ranges(there)))


def _at(node: N, values: dict[Term, Term] | dict[Term, Named]) -> N:
    for unknown in values:
        node = unfolded(node, unknown)
    return t.substitute(node, values)
