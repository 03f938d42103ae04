"""The conclusion of a derivation as a claim of its own, before the two judges and a numeric optimiser."""

from collections.abc import Mapping

from derivation import terms as t
from derivation.frozen import frozen
from derivation.judges.crosscheck import optimiser
from derivation.judges.crosscheck.optimiser import Opinion
from derivation.terms import Fact, Term
from derivation.writing.calculus import endings
from derivation.writing.calculus.problem import Extremum, Outcome, Posed
from derivation.writing.handout import Handout, Piece, Text

_DOUBTS = {
    Opinion.BETTER: endings.BEATEN,
    Opinion.INFEASIBLE: endings.NOT_FEASIBLE,
    Opinion.UNDEFINED: endings.NOT_REAL,
    Opinion.UNTRIED: endings.UNTRIED,
}


@frozen
class Written:
    """The problem as the user wrote it, before any change of its letters or its objective."""

    problem: Posed
    unknowns: Mapping[Term, Term]  # each of its variables, in terms of the unknowns that are solved for

    @property
    def optimum(self) -> t.Optimum:
        problem = self.problem
        whole = t.Optimum(problem.kind, problem.objective, tuple(self.unknowns), problem.constraints)
        return t.substitute(whole, {name: _variable(name) for name in self.unknowns if isinstance(name, t.Named)})

    def point(self, solutions: Mapping[Term, Term]) -> dict[Term, Term]:
        return {_variable(old): t.substitute(new, solutions) for old, new in self.unknowns.items()}


def _variable(unknown: Term) -> Term:
    return t.Var(unknown.name, *unknown.shape, unknown.indices) if isinstance(unknown, t.Named) else unknown


def doubt(found: Extremum, opening: tuple[Piece, ...], problem: Posed, written: Written) -> Text | None:
    """Why the conclusion is not verified, or None if it is. `opening` is what stands before the parts."""
    if found.outcome is Outcome.STATIONARY:
        return endings.KIND_OPEN
    if Handout((*opening, *found.parts)).failures:
        return endings.FAILED_STEP
    facts = (*written.problem.facts, *(need for need in found.needs if not problem.moves(need.proposition)))
    if found.outcome is Outcome.NONE:
        return None if optimiser.on_absence(written.optimum, facts) is Opinion.AGREES else endings.ATTAINED
    if found.dual:
        return None if optimiser.on_dual(written.optimum, facts, found.dual.problem) is Opinion.AGREES else endings.GAP
    if found.outcome is Outcome.NO_CLOSED_FORM:
        return None
    if found.eigenproblem:
        return _of_eigenvectors(found, written, facts)
    if not all(unknown in found.solutions for unknown in problem.unknowns):
        return endings.KIND_OPEN
    point = written.point(found.solutions)
    opinion = optimiser.on_point(written.optimum, facts, point)
    if opinion is Opinion.BETTER and found.outcome is Outcome.LOCAL:
        opinion = optimiser.on_point(written.optimum, facts, point, nearby=True)
        return _DOUBTS.get(opinion, endings.ONLY_LOCAL)
    return _DOUBTS.get(opinion)


def _of_eigenvectors(found: Extremum, written: Written, facts: tuple[Fact, ...]) -> Text | None:
    problem = found.eigenproblem
    if problem is None or problem.wanted is None:
        return endings.EIGENVALUE_OPEN
    pencil = problem.matrix, problem.metric or t.Identity(problem.matrix.shape.rows)
    is_largest = problem.wanted == "largest"
    return _DOUBTS.get(optimiser.on_eigenvectors(written.optimum, facts, problem.vectors, *pencil, largest=is_largest))
