"""One unknown without constraints: differentiate, set to zero, solve, and check the second-order condition."""

from collections.abc import Iterable
from dataclasses import replace

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.terms import SCALAR, Fact, Relation, Term, equal
from derivation.terms.algebra import Algebra
from derivation.writing.calculus import phrases
from derivation.writing.calculus.conditions import closed, signed
from derivation.writing.calculus.curvature import Curvature, undecided
from derivation.writing.calculus.dependence import depends, is_member, is_zero, whole, zero
from derivation.writing.calculus.differentiation import Differentiation, around
from derivation.writing.calculus.eigenproblems import eigenproblems
from derivation.writing.calculus.equations import Solution, extended, solve
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Eigenproblem, Extremum, Outcome, Task
from derivation.writing.calculus.setting import ranges
from derivation.writing.calculus.signs import POSITIVE, Signs
from derivation.writing.calculus.spectral import as_factor
from derivation.writing.handout import Assumption, Chain, Definition, Link, Piece, Prose, Scope


@frozen
class Slope:
    """The derivative of the objective by one unknown, and the condition that it is zero."""

    task: Task
    unknown: Term
    chain: Chain
    condition: Relation

    @classmethod
    def of(cls, task: Task, unknown: Term) -> "Slope":
        chain = Differentiation(task.objective, unknown, task.facts, task.names).chain()
        gradient = chain.links[-1].term
        algebra = Algebra(task.facts, task.names)
        if algebra.is_symmetric(unknown) and not algebra.is_zero(t.minus(gradient, t.Transpose(gradient))):
            gradient = algebra.simplify(t.Add(gradient, t.Transpose(gradient)))
        return cls(task, unknown, chain, equal(gradient, zero(gradient.shape)))

    @property
    def parts(self) -> tuple[Piece, ...]:
        return say(phrases.GRADIENT, u=self.unknown), self.chain

    @property
    def set_to_zero(self) -> Prose:
        is_whole = self.condition.lhs == self.chain.links[-1].term
        return say(phrases.SET_TO_ZERO if is_whole else phrases.SYMMETRIC_PART, u=self.unknown)

    def is_coupled(self, unknowns: Iterable[Term]) -> bool:
        """Whether the derivative holds another unknown, or another member of its own unknown's family."""
        members = (part for part in t.subterms(self.condition) if is_member(part, self.unknown))
        others = (other for other in unknowns if other != self.unknown)
        return any(part != whole(self.unknown) for part in members) or any(depends(self.condition, u) for u in others)

    def curvature(self) -> Curvature | None:
        """None where the second derivative is too large, or cannot be written in matrix notation."""
        task, chain = self.task, self.chain
        if (nearby := around(task.facts, self.unknown)) != task.facts:
            chain = Differentiation(task.objective, self.unknown, nearby, task.names).chain()
        try:
            return Curvature.of(task, self.unknown, chain.links[-1].term)
        except DerivationError:
            return None


def shown(solution: Solution, *context: t.Node) -> tuple[Piece, ...]:
    """The lines of a solution, or its equation alone if there are none."""
    if solution.inferences:
        return solution.steps(*context)
    return (Scope((Assumption(solution.equation, ranges(solution.equation, *context)),)),)


def stationary_point(task: Task, unknown: Term) -> Extremum:
    slope = Slope.of(task, unknown)
    objective, gradient = task.objective, slope.condition.lhs
    found = Extremum(Outcome.NO_CLOSED_FORM, conditions=(slope.condition,), parts=slope.parts)
    if is_zero(gradient):
        return found.then(say(phrases.INDIFFERENT, f=objective, u=unknown), outcome=Outcome.STATIONARY)
    if not depends(gradient, unknown):
        return found.then(say(task.either(phrases.UNBOUNDED), f=objective, u=unknown), outcome=Outcome.NONE)
    if unknown.shape == SCALAR and (sign := Signs(task.facts).of(gradient)).strict:
        line = Link(t.Constant(0), phrases.SQUARES, signed(gradient, sign.direction).sign)
        steps = (Chain(gradient, (line,), slope.chain.over), say(task.either(phrases.MONOTONE), f=objective))
        return found.then(*steps, outcome=Outcome.NONE)
    if (quotient := _rayleigh(slope, found)) is not None:
        return quotient
    if (factor := as_factor(found, task, unknown, slope.condition)) is not None:
        return factor
    curvature = slope.curvature()
    if curvature and (needs := curvature.needs()):
        found = found.assuming(say(phrases.ALSO_ASSUME), needs)
        task, curvature = task.assuming(*needs), curvature.assuming(*needs)
    for root in (1, -1):
        solution = solve(slope.condition, unknown, task.facts, task.names, root)
        outcome, verdict = (
            curvature.assuming(*solution.needs).verdict(solution) if curvature else undecided(task, solution)
        )
        if not (outcome is Outcome.NONE and solution.is_root):
            break
    if outcome is Outcome.NONE:
        return found.then(
            slope.set_to_zero,
            *shown(Solution(slope.condition, unknown, None), objective),
            *verdict,
            outcome=outcome,
        )
    found = found.then(*solution.assumptions(objective), slope.set_to_zero, *shown(solution, objective))
    found = replace(found, needs=(*found.needs, *(Fact(closed(need, objective)) for need in solution.needs)))
    if solution.value is None:
        return found.then(say(phrases.NO_CLOSED_FORM, u=unknown), *verdict)
    if solution.is_root and outcome is Outcome.GLOBAL:
        outcome, verdict = Outcome.LOCAL, (*verdict[:-1], say(task.either(phrases.LOCAL), u=unknown))
    is_only = solution.singular is None and not solution.is_root
    return replace(found.then(*verdict, outcome=outcome), solutions={unknown: solution.value}, is_only=is_only)


def _rayleigh(slope: Slope, found: Extremum) -> Extremum | None:
    """A quotient of quadratic forms is stationary at the eigenvectors, and is itself the eigenvalue."""
    task, unknown = slope.task, slope.unknown
    algebra = Algebra(task.facts, task.names, (task.objective,))
    for problem in eigenproblems(slope.condition.lhs, unknown, (), algebra):
        if algebra.is_zero(t.minus(problem.values, task.objective.body)):
            _, *weighted = problem.equation.rhs.args
            equation = equal(problem.equation.lhs, t.Mul(task.objective, *weighted))
            wanted = "smallest" if task.direction > 0 else "largest"
            problem = replace(problem, values=task.objective, equation=equation, wanted=wanted)
            found = with_definite_metric(found, problem, task)
            solution = extended(Solution(slope.condition, unknown, None), equation.lhs, equation.rhs, phrases.CLEAR)
            found = found.then(slope.set_to_zero, *solution.steps(), named_as(problem), Prose(phrases.IS_OBJECTIVE))
            return chosen(found, problem, task)
    return None


def with_definite_metric(found: Extremum, problem: Eigenproblem, task: Task) -> Extremum:
    if problem.metric is None or Signs(task.facts).of(problem.metric) == POSITIVE:
        return found
    return found.assuming(say(phrases.ALSO_ASSUME), (signed(problem.metric),))


def named_as(problem: Eigenproblem) -> Prose:
    words = {
        (True, True): phrases.EIGENVECTOR,
        (True, False): phrases.GENERALISED_EIGENVECTOR,
        (False, True): phrases.EIGENVECTORS,
        (False, False): phrases.GENERALISED_EIGENVECTORS,
    }[problem.values.shape == SCALAR, problem.metric is None]
    metric = problem.metric or problem.matrix
    return say(words, u=problem.vectors, matrix=problem.matrix, metric=metric, value=problem.values)


def chosen(found: Extremum, problem: Eigenproblem, task: Task) -> Extremum:
    """Ends with the choice among the eigenvalues, and with the eigenvector if the matrix has rank one."""
    found = replace(found, outcome=Outcome.EIGENPROBLEM, eigenproblem=problem, conditions=(problem.equation,))
    if problem.wanted is None:
        return found
    words = {
        ("largest", True): phrases.LARGEST,
        ("smallest", True): phrases.SMALLEST,
        ("largest", False): phrases.LARGEST_SEVERAL,
        ("smallest", False): phrases.SMALLEST_SEVERAL,
    }[problem.wanted, problem.values.shape == SCALAR]
    found = found.then(Prose(words))
    algebra = Algebra((*task.facts, *found.needs), task.names)
    polynomial = algebra.polynomial(problem.matrix, lambda part: part == problem.matrix)
    (scalars, word), number = polynomial.first
    is_outer = len(polynomial) == 1 and len(word) == 2 and word[0].opens_right and word[0].T is word[1]
    if not is_outer or scalars or number < 0 or problem.wanted != "largest" or problem.values != task.objective:
        return found
    metric = problem.metric or t.Identity(problem.matrix.shape.rows)
    direction = algebra.tidy(t.Mul(t.Inverse(metric), word[0].term))
    best = task.letters.hat(problem.vectors, direction)
    value = algebra.tidy(t.Inner(word[0].term, direction))
    weighted = (best,) if problem.metric is None else (metric, best)
    check = Chain(t.Mul(problem.matrix, best), (Link(t.Mul(value, *weighted), phrases.SUBSTITUTE),))
    found = found.then(Prose(phrases.RANK_ONE), Definition(best), check)
    return replace(found, solutions={problem.vectors: direction}, value=value)
