"""Equality constraints: the Lagrangian, and then an eigenproblem or the elimination of the multipliers.

A feasible point at which the Lagrangian is least over all points is a global minimum. No weaker test is tried.
"""

from dataclasses import replace

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import SCALAR, Fact, Named, Relation, Term, Var, equal
from derivation.terms.algebra import Algebra, simplify, size
from derivation.writing.calculus import phrases
from derivation.writing.calculus.adjoints import derivative
from derivation.writing.calculus.conditions import closed, invertible, signed
from derivation.writing.calculus.curvature import has_convex_domain
from derivation.writing.calculus.dependence import degree, depends, is_zero, put, put_all, whole
from derivation.writing.calculus.eigenproblems import eigenproblems
from derivation.writing.calculus.equations import Solution, extended, solve
from derivation.writing.calculus.kkt import inner
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Eigenproblem, Extremum, Outcome, Task
from derivation.writing.calculus.stationary import Slope, chosen, named_as, shown, with_definite_metric
from derivation.writing.handout import Assumption, Chain, Definition, Link, Piece, Prose, Scope

_LONG_OBJECTIVE = 32  # a longer one stands in the Lagrangian by its name
_SCALAR_LETTERS = (r"\lambda", r"\mu", r"\nu", r"\gamma", r"\eta")
_VECTOR_LETTERS = (r"\nu", r"\lambda", r"\mu", r"\gamma", r"\eta")
_MATRIX_LETTERS = (r"\Lambda", r"\Gamma", r"\Theta", r"\Omega")


def lagrangian(task: Task, unknowns: tuple[Term, ...], constraints: tuple[Relation, ...]) -> Extremum:
    """The multipliers take the sign with which they come out positive, or as eigenvalues."""
    multipliers = tuple(Var(task.letters.fresh(*_letters(c.lhs.shape)), *c.lhs.shape) for c in constraints)
    name = task.letters.fresh(r"\mathcal{L}", r"\mathcal{J}")
    found = _Lagrangian.of(task, unknowns, constraints, multipliers, name, -1).solved()
    if found.eigenproblem:
        turn = isinstance(found.eigenproblem.values, t.Neg)
    else:
        turn = task.direction > 0 and any(
            degree(t.minus(c.lhs, c.rhs), u) not in (0, 1) for c in constraints for u in unknowns
        )
    return _Lagrangian.of(task, unknowns, constraints, multipliers, name, 1).solved() if turn else found


def _letters(shape: t.Shape) -> tuple[str, ...]:
    return _SCALAR_LETTERS if shape == SCALAR else _VECTOR_LETTERS if 1 in shape else _MATRIX_LETTERS


def _penalty(constraint: Relation, multiplier: Var) -> Term:
    gap = constraint.lhs if is_zero(constraint.rhs) else t.minus(constraint.lhs, constraint.rhs)
    return inner(multiplier, gap)


@frozen
class _Lagrangian:
    original: Task
    task: Task  # whose objective is the Lagrangian
    constraints: tuple[Relation, ...]
    multipliers: tuple[Var, ...]
    slopes: tuple[Slope, ...]
    opening: tuple[Piece, ...]

    @classmethod
    def of(
        cls,
        task: Task,
        unknowns: tuple[Term, ...],
        constraints: tuple[Relation, ...],
        multipliers: tuple[Var, ...],
        name: str,
        sign: int,
    ) -> "_Lagrangian":
        pairs = list(zip(constraints, multipliers, strict=True))
        algebra = Algebra(task.facts)
        symmetric = [m for c, m in pairs if m.shape != SCALAR and algebra.is_symmetric(t.minus(c.lhs, c.rhs))]
        symmetry = [equal(t.Transpose(multiplier), multiplier) for multiplier in symmetric]
        penalties = [_penalty(*pair) if sign > 0 else t.Neg(_penalty(*pair)) for pair in pairs]
        objective = task.objective
        function = Named(
            name, t.Add(objective if size(objective.body) > _LONG_OBJECTIVE else objective.body, *penalties)
        )
        relaxed = replace(task.assuming(*symmetry), objective=function)
        slopes = tuple(Slope.of(relaxed, unknown) for unknown in unknowns)
        opening: tuple[Piece, ...] = (
            *phrases.introduce(phrases.LAGRANGIAN if len(pairs) == 1 else phrases.LAGRANGIAN_SEVERAL, *multipliers),
            Definition(function),
            *(part for each in symmetry for part in (say(phrases.SYMMETRIC_MULTIPLIER, m=each.rhs), Assumption(each))),
        )
        return cls(task, relaxed, constraints, multipliers, slopes, opening)

    def solved(self) -> Extremum:
        """Each condition in turn, with the earlier solutions put in, is an eigenproblem or gives one unknown."""
        equations = [(slope.condition, slope) for slope in self.slopes[::-1]] + [(c, None) for c in self.constraints]
        parts = (*self.opening, *(part for slope in self.slopes for part in slope.parts))
        found = Extremum(
            Outcome.NO_CLOSED_FORM, conditions=tuple(slope.condition for slope in self.slopes), parts=parts
        )
        task, values = self.task, dict[Term, Term]()
        for written, slope in equations:
            algebra, equation = Algebra(task.facts, task.names), put_all(written, values)
            equation = written if equation == written else equal(algebra.tidy(equation.lhs), equation.rhs)
            lead = slope.set_to_zero if slope else Prose(phrases.INTO_CONSTRAINT)
            lead = Prose(phrases.INTO_CONDITION) if slope and equation != written else lead
            if slope and (problem := next(eigenproblems(equation.lhs, slope.unknown, self.multipliers, algebra), None)):
                return self._eigenproblem(replace(found, solutions=values), problem, lead, equation)
            solution = self._for_one(equation, slope, task)
            if solution.value is None or solution.singular is not None:
                stop = (lead, *shown(solution, task.objective), Prose(phrases.NO_CLOSED_FORMS))
                return replace(found, parts=(*found.parts, *stop))
            task = task.assuming(*solution.needs)
            steps = (*solution.assumptions(task.objective), lead, *shown(solution, task.objective))
            found = replace(found, parts=(*found.parts, *steps), needs=(*found.needs, *map(Fact, solution.needs)))
            values = {u: put(value, solution.unknown, solution.value) for u, value in values.items()}
            values[solution.unknown] = solution.value
        if not all(each in values for each in (*self.multipliers, *(slope.unknown for slope in self.slopes))):
            return replace(found, parts=(*found.parts, Prose(phrases.NO_CLOSED_FORMS)))
        return self._verdict(found, task, values)

    def _for_one(self, equation: Relation, slope: Slope | None, task: Task) -> Solution:
        """Solves a condition for its own unknown and a constraint for a multiplier, or else for whatever it can."""
        unknowns = [each.unknown for each in self.slopes]
        wanted = dict.fromkeys(
            [slope.unknown, *unknowns, *self.multipliers] if slope else [*self.multipliers, *unknowns]
        )
        tries = [
            solve(equation, u, task.facts, task.names)
            for u in wanted
            if u.shape == equation.lhs.shape and depends(equation, u)
        ]
        solved = (each for each in tries if each.value is not None and each.singular is None)
        return next(solved, tries[0] if tries else Solution(equation, equation.lhs, None))

    def _verdict(self, found: Extremum, task: Task, values: dict[Term, Term]) -> Extremum:
        values = {unknown: simplify(value, task.facts, task.names) for unknown, value in values.items()}
        found = replace(found, solutions={slope.unknown: values[slope.unknown] for slope in self.slopes})
        implied = {
            invertible(m) for m in self.multipliers if m.shape.rows == m.shape.cols and Fact(signed(m)) in found.needs
        }
        needs = (put_all(need.proposition, values) for need in found.needs if need.proposition not in implied)
        found = replace(found, needs=tuple(map(Fact, needs)))
        undecided = replace(
            found, outcome=Outcome.STATIONARY, parts=(*found.parts, say(task.either(phrases.UNDECIDED)))
        )
        for slope in self.slopes:
            is_coupled = slope.is_coupled(other.unknown for other in self.slopes)
            if is_coupled or not has_convex_domain(task.objective, slope.unknown, task.facts):
                return undecided
            if (curvature := replace(slope, task=task).curvature()) is None:
                return undecided
            known = [equal(m, values[m]) for m in self.multipliers if depends(curvature.value, m)]
            more = () if known else curvature.needs()
            if not (curvature := curvature.assuming(*known, *more)).has_sign(task.direction):
                return undecided
            found = found.assuming(say(phrases.ALSO_ASSUME), more)
            given = tuple(Assumption(each, shown=False) for each in known)
            found = replace(found, parts=(*found.parts, curvature.shown(task.direction, given=given)))
        verdict = say(task.either(phrases.SUFFICIENT), f=task.objective)
        return replace(found, outcome=Outcome.GLOBAL, parts=(*found.parts, verdict))

    def _eigenproblem(self, found: Extremum, problem: Eigenproblem, lead: Prose, equation: Relation) -> Extremum:
        found = with_definite_metric(found, problem, self.task.assuming(*(need.proposition for need in found.needs)))
        start = Solution(equation, problem.vectors, None)
        solution = extended(start, problem.equation.lhs, problem.equation.rhs, phrases.REARRANGE)
        parts = (*found.parts, lead, *shown(solution), named_as(problem))
        conditions = [problem.equation] if len(self.slopes) == 1 else [slope.condition for slope in self.slopes]
        objective, values, checks = self.original.objective, [], list[Piece]()
        for condition in conditions:
            known = (condition, *self.constraints)
            value = Algebra(self.task.assuming(*known).facts, self.task.names).without(
                objective.body, [whole(s.unknown).name for s in self.slopes]
            )
            if value is not None:
                values.append(value)
                chain = Chain(objective, (Link(value, phrases.STATIONARITY),))
                checks.append(Scope((*(Assumption(closed(each), shown=False) for each in known), chain)))
        if len(values) < len(conditions):
            return chosen(replace(found, parts=parts), problem, self.original)
        parts += (Prose(phrases.AT_EIGENVECTOR), *checks)
        wanted, remarks = self._wanted(problem, values)
        return chosen(
            replace(found, parts=(*parts, *remarks), value=values[0]), replace(problem, wanted=wanted), self.original
        )

    def _wanted(self, problem: Eigenproblem, values: list[Term]) -> tuple[str | None, tuple[Piece, ...]]:
        """Which eigenvalue is best, from the objective's value in terms of the multipliers."""
        if len(self.multipliers) != len(values):
            return None, ()
        if len(values) == 1:
            (multiplier,), algebra = self.multipliers, Algebra(self.task.facts)
            slopes = [derivative(term, multiplier, algebra) for term in (values[0], t.Trace(problem.values))]
            rate = _sign_of(t.Inner(*slopes), algebra)
            return (None if rate is None else "smallest" if rate == self.original.direction else "largest"), ()
        level, eigenvalue = Var("#level"), problem.values
        for value in values:
            own = next((m for m in self.multipliers if m.shape == SCALAR and depends(value, m)), None)
            if own is None or (share := solve(equal(value, level), own).value) is None:
                return None, ()
            eigenvalue = put(eigenvalue, own, share)
        if _sign_of(t.Div(eigenvalue, t.Mul(level, level)), Algebra()) == 1:
            return "largest", (say(phrases.IS_SQUARE, u=problem.vectors),)
        return None, ()


def _sign_of(term: Term, algebra: Algebra) -> int | None:
    """Of a product of numbers and sizes."""
    polynomial = algebra.monomial(term)
    if not polynomial or not all(isinstance(f.term, t.Constant) and f.term.value.is_Symbol for f in polynomial.factors):
        return None
    return 1 if polynomial.first[1] > 0 else -1
