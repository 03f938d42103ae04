"""Optimisation problems, and the few families whose optimum is known in closed form.

A family is recognised by judging an identity, however the objective is written. An optimum that is written is
taken to exist. Assumptions on the range of a problem's variables count among its constraints.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

import sympy

from derivation.frozen import frozen
from derivation.judges.judgement import Judgement, together
from derivation.judges.subclaims import Context, depends, differentiates, renamed, unnamed
from derivation.terms import (
    ONE,
    SCALAR,
    Add,
    Apply,
    At,
    Constant,
    Derivative,
    Div,
    Eigenvalue,
    Fact,
    Identity,
    Mul,
    Neg,
    Node,
    Norm,
    Ones,
    Optimum,
    Proposition,
    PseudoInverse,
    Relation,
    Sum,
    Term,
    Trace,
    Transpose,
    Var,
    Zeros,
    equal,
    free_symbols,
    fresh_index,
    rebuild,
    row,
    substitute,
)

N = TypeVar("N", bound=Node)
_HALF = Constant(sympy.Rational(1, 2))


@frozen
class Problem:
    least: bool  # a minimum, not a maximum
    objective: Term
    unknowns: tuple[Var, ...]
    constraints: tuple[Fact, ...]

    @property
    def unknown(self) -> Var | None:
        """Its only unknown, if that is no family."""
        return self.unknowns[0] if len(self.unknowns) == 1 and not self.unknowns[0].indices else None

    def bounded_by(self, bound: Term) -> Relation:
        return Relation(">=" if self.least else "<=", self.objective, bound)

    def at(self, point: Term, node: N) -> N:
        """A term or a proposition where the only unknown has this value."""
        unknown = self.unknowns[0]
        if not differentiates(node, unknown):
            return substitute(node, {unknown: point})
        if isinstance(node, Term):
            return At(node, unknown, point)
        return rebuild(node, lambda child: self.at(point, child))

    def feasibility(self, point: Term) -> list[Proposition]:
        return [self.at(point, fact.proposition) for fact in self.constraints]

    def changed(self, change: Callable[[N], N]) -> "Problem":
        constraints = tuple(replace(fact, proposition=change(fact.proposition)) for fact in self.constraints)
        return Problem(self.least, change(self.objective), tuple(map(change, self.unknowns)), constraints)

    def named_like(self, other: "Problem") -> "Problem | None":
        """The same problem in the other's unknowns, if they match in shape."""
        if {unknown.name for unknown in self.unknowns} == {unknown.name for unknown in other.unknowns}:
            return self
        if [(own.shape, len(own.indices)) for own in self.unknowns] != [
            (theirs.shape, len(theirs.indices)) for theirs in other.unknowns
        ]:
            return None
        names = {own.name: theirs.name for own, theirs in zip(self.unknowns, other.unknowns, strict=True)}
        return self.changed(lambda node: renamed(node, names))


@frozen
class Solution:
    value: Term
    point: Term | None  # one place where the value is reached
    theorem: str


def posed(optimum: Optimum, beside: Term, context: Context) -> tuple[Problem, Context]:
    """The problem, in unknowns that nothing outside it shares."""
    unknowns = optimum.variables
    written = tuple(Fact(constraint, "the constraint") for constraint in optimum.constraints)
    assumed = context.domain(unknowns)
    problem = Problem(optimum.kind.endswith("min"), optimum.objective, unknowns, written + assumed)
    bound = {variable.name for variable in beside.variables} if isinstance(beside, Optimum) else set()
    shared = depends(beside, (unknown for unknown in unknowns if unknown.name not in bound))
    if assumed != context.about(unknowns) or shared or any(map(context.is_member, unknowns)):
        context, copy = context.copy(unknowns)
        problem = problem.changed(copy)
    return problem, context


def same_domain(first: Problem, second: Problem, context: Context) -> Judgement:
    """Whether each problem's constraints follow from the other's."""
    return together(
        "the constraints are equivalent",
        (
            context.judge(fact.proposition, given.constraints)
            for given, wanted in ((first, second), (second, first))
            for fact in wanted.constraints
            if fact not in given.constraints
        ),
    )


def solved(problem: Problem, context: Context) -> Solution | None:
    if (unknown := problem.unknown) is None:
        return None
    families = (_free_quadratic, _orthonormal_form, _rayleigh_quotient, _linear_on_sphere)
    return next((solution for family in families for solution in family(problem, unknown, context)), None)


def _free_quadratic(problem: Problem, x: Var, context: Context) -> Iterator[Solution]:
    """One Newton step from the origin reaches a stationary point of a quadratic."""
    if problem.constraints or x.shape.cols != ONE:
        return
    origin = Zeros(*x.shape)
    gradient = Derivative(problem.objective, x)
    hessian, slope = At(Derivative(gradient, x), x, origin), At(gradient, x, origin)
    point = Neg(Mul(PseudoInverse(hessian), slope))
    definite = Relation("succeq" if problem.least else "preceq", hessian, Zeros(*hessian.shape))
    conditions = (equal(gradient, Add(slope, Mul(hessian, x))), definite, equal(Mul(hessian, point), Neg(slope)))
    if all(context.grants(condition) for condition in conditions):
        yield Solution(problem.at(point, problem.objective), point, "the stationary point of a definite quadratic")


def _orthonormal_form(problem: Problem, x: Var, context: Context) -> Iterator[Solution]:
    """c + tr(X^T S X), or its root, over orthonormal columns."""
    if not _over_orthonormal(problem, x, context):
        return
    rows, cols = x.shape
    _, copy = context.copy((x,))
    v = Var(copy(x).name, rows)
    for inner, outer in _plain_or_root(problem.objective):
        form = _written_matrix(inner, x) or _matrix_of(problem.at(Mul(v, row(Identity(cols), 1)), inner), v)
        constant = problem.at(Zeros(rows, cols), inner)
        if context.grants(
            equal(problem.objective, outer(Add(constant, Trace(Mul(Transpose(x), form, x))))), problem.constraints
        ):
            i = fresh_index(sympy.Symbol("i"), free_symbols(form))
            extreme = Sum(Eigenvalue(form, rows + 1 - i if problem.least else i), i, 1, cols)
            theorem = "the Rayleigh-Ritz theorem" if cols == ONE else "Ky Fan's theorem"
            yield Solution(outer(Add(constant, extreme)), None, theorem)


def _rayleigh_quotient(problem: Problem, x: Var, context: Context) -> Iterator[Solution]:
    """x^T S x / x^T x, or its root."""
    nonzero = (Relation("!=", x, Zeros(*x.shape)),)
    if x.shape.cols != ONE or any(fact.proposition not in nonzero for fact in problem.constraints):
        return
    square = Mul(Transpose(x), x)
    for inner, outer in _plain_or_root(problem.objective):
        form = _matrix_of(Mul(inner, square), x)
        if context.grants(equal(problem.objective, outer(Div(Mul(Transpose(x), form, x), square)))):
            extreme = Eigenvalue(form, x.shape.rows if problem.least else 1)
            yield Solution(outer(extreme), None, "the Rayleigh-Ritz theorem")


def _linear_on_sphere(problem: Problem, x: Var, context: Context) -> Iterator[Solution]:
    if x.shape.cols != ONE or not _over_orthonormal(problem, x, context):
        return
    origin = Zeros(*x.shape)
    constant, slope = problem.at(origin, problem.objective), At(Derivative(problem.objective, x), x, origin)
    if context.grants(equal(problem.objective, Add(constant, Mul(Transpose(slope), x))), problem.constraints):
        reach = Norm(slope, "2")
        yield Solution(Add(constant, Neg(reach) if problem.least else reach), None, "the Cauchy-Schwarz inequality")


def _over_orthonormal(problem: Problem, x: Var, context: Context) -> bool:
    orthonormal = Fact(equal(Mul(Transpose(x), x), Identity(x.shape.cols)))
    if not problem.constraints or x.shape == SCALAR:
        return False
    free = replace(context, facts=tuple(fact for fact in context.facts if fact not in problem.constraints))
    return same_domain(problem, replace(problem, constraints=(orthonormal,)), free).passed


def _plain_or_root(objective: Term) -> tuple[tuple[Term, Callable[[Term], Term]], ...]:
    return (objective, lambda term: term), (Mul(objective, objective), lambda term: Apply("sqrt", term))


def _matrix_of(form: Term, x: Var) -> Term:
    """The symmetric S of a form x^T S x + c."""
    return Mul(_HALF, At(Derivative(Derivative(form, x), x), x, Ones(*x.shape)))


def _written_matrix(form: Term, x: Var) -> Term | None:
    """The same S, where the form is plainly x^T S x. It is far cheaper to judge than a Hessian."""
    match form := unnamed(form):
        case Neg() if (inner := _written_matrix(form.operand, x)) is not None:
            return Neg(inner)
        case Trace():
            return _written_matrix(form.operand, x)
        case Mul(factors=(first, *middle, last)) if middle and (first, last) == (Transpose(x), x):
            if all(factor.shape != SCALAR and not depends(factor, (x,)) for factor in middle):
                return Mul(_HALF, Add(Mul(*middle), Transpose(Mul(*middle))))
    return None
