"""The second-order condition: the Hessian, or for a matrix unknown the second derivative along a direction.

A point is called a global extremum only where the objective is smooth on a convex domain and the second derivative
has one sign on all of it.
"""

from collections.abc import Iterator
from dataclasses import replace

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import SCALAR, Derivative, Fact, Proposition, Term
from derivation.terms.algebra import Algebra, single, size
from derivation.writing.calculus import phrases
from derivation.writing.calculus.adjoints import derivative
from derivation.writing.calculus.conditions import closed, has_sign, is_indefinite, is_singular, signed
from derivation.writing.calculus.dependence import (
    StandIn,
    degree,
    dependent_parts,
    depends,
    is_member,
    is_zero,
    whole,
    zero,
)
from derivation.writing.calculus.differentiation import around
from derivation.writing.calculus.equations import Solution
from derivation.writing.calculus.forms import textbook
from derivation.writing.calculus.limits import require_small
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Outcome, Task
from derivation.writing.calculus.reasons import because
from derivation.writing.calculus.setting import ranges
from derivation.writing.calculus.signs import POSITIVE, Signs
from derivation.writing.handout import Assumption, Chain, Link, Piece, Scope, Text


@frozen
class Curvature:
    task: Task
    unknown: Term
    start: Term  # the second derivative, as it is written
    links: tuple[Link, ...]
    along: t.Var | None = None

    @classmethod
    def of(cls, task: Task, unknown: Term, gradient: Term) -> "Curvature":
        """`gradient` must hold around the point, and not only at it."""
        require_small(gradient)
        first: Term = Derivative(task.objective, unknown)
        along = None
        if unknown.shape.cols != 1:
            along = t.Var(task.letters.fresh("H", "V", "D", "E"), *unknown.shape)
            first, gradient = t.Inner(first, along), t.Inner(gradient, along)
        stand_in = StandIn.of(whole(unknown))
        second = stand_in.show(derivative(stand_in.hide(gradient), stand_in.hide(unknown), Algebra()))
        start: Term = Derivative(first, unknown)
        if along is not None:
            start, second = t.Inner(start, along), t.Inner(second, along)
            task = task.assuming(*_symmetry(along, unknown, task.facts))
        algebra = Algebra(task.facts, task.names, (task.objective,))
        result = algebra.simplify(second)
        if depends(result, unknown) and result.shape == SCALAR:
            result = algebra.spelled(
                algebra.polynomial(second, lambda part: isinstance(part, t.Add) and depends(part, unknown))
            )
        return cls(task, unknown, start, (Link(textbook(result), phrases.DIFFERENTIATE),), along)

    @property
    def value(self) -> Term:
        return self.links[-1].term

    @property
    def _facts(self) -> tuple[Fact, ...]:
        return self.task.facts

    def has_sign(self, direction: int) -> bool:
        """Random directions seldom find where a form with inverses turns, so there only its form is believed."""
        if self.along is not None and any(isinstance(part, t.Inverse) for part in t.subterms(self.value)):
            return Signs(self._facts).of(self.value).direction == direction
        return has_sign(self.value, direction, self._facts)

    def assuming(self, *propositions: Proposition) -> "Curvature":
        return replace(self, task=self.task.assuming(*propositions))

    def needs(self) -> tuple[Proposition, ...]:
        """The ordinary assumptions, as few as will do, under which the sign is the right one everywhere."""
        direction = self.task.direction
        if self.has_sign(direction) or self.has_sign(-direction):
            return ()
        ordinary = [closed(each, self.task.objective) for each in self._ordinary()]
        if ordinary and self.assuming(*ordinary).has_sign(direction):
            for each in ordinary[::-1]:
                others = [other for other in ordinary if other is not each]
                ordinary = others if others and self.assuming(*others).has_sign(direction) else ordinary
            weaker = tuple(each if depends(each, self.unknown) else _weakened(each) for each in ordinary)
            return weaker if self.assuming(*weaker).has_sign(direction) else tuple(ordinary)
        if self.along is not None or depends(self.value, self.unknown) or not t.variables(self.value):
            return ()
        algebra = Algebra(self._facts)
        (scalars, word), number = algebra.monomial(self.value).first
        core = single(self.value.shape, tuple(s for s in scalars if not isinstance(s[0].term, t.Constant)), word)
        matrix = inverse.operand if isinstance(inverse := algebra.spelled(core), t.Inverse) else inverse
        definite = signed(matrix, direction if number > 0 else -direction)
        return () if is_singular(self.value, self._facts) else (closed(definite, self.task.objective),)

    def _ordinary(self) -> Iterator[Proposition]:
        """That scalars and weights are positive, and that symmetric matrices are definite."""
        algebra = Algebra(self._facts)
        parts = t.subterms(self.value)
        weights = {part.operand for part in parts if isinstance(part, t.Diag)}
        for variable in t.variables(self.value):
            if variable == self.along or (depends(variable, self.unknown) and not self._is_under_logarithm(variable)):
                continue
            if variable in weights or (depends(variable, self.unknown) and variable.shape.cols == 1):
                yield t.Relation(">", variable, zero(variable.shape))
            elif variable.shape == SCALAR or algebra.is_symmetric(variable):
                yield signed(variable)

    def _is_under_logarithm(self, variable: t.Var) -> bool:
        """Then to take it as positive loses nothing."""
        parts = t.subterms(self.task.objective)
        operands = (part.arguments[0] for part in parts if isinstance(part, t.Apply) and part.function == "log")
        return any(is_member(each.numerator if isinstance(each, t.Div) else each, variable) for each in operands)

    def shown(self, direction: int | None, strict: bool = False, given: tuple[Piece, ...] = ()) -> Scope:
        """The chain, ending in the sign if there is a direction. The `given` pieces hold only for it."""
        links = self.links
        if direction is not None and not is_zero(links[-1].term):
            sign = signed(self.value, direction, strict and self.along is None)
            links += (Link(sign.rhs, self._why(direction), sign.sign),)
        chain = Chain(self.start, links, ranges(self.start))
        if self.along is None:
            return Scope((say(phrases.SECOND_ORDER), *given, chain))
        symmetry = [Assumption(each, shown=False) for each in _symmetry(self.along, self.unknown, self._facts)]
        words = phrases.SECOND_ORDER_SYMMETRIC if symmetry else phrases.SECOND_ORDER_ALONG
        return Scope((*phrases.introduce(words, self.along), *symmetry, *given, chain))

    def convexity(self) -> Scope:
        """The same chain, where no point is in question."""
        steps = self.shown(self.task.direction)
        return steps if self.along else Scope((say(phrases.CONVEXITY, u=self.unknown), *steps.pieces[1:]))

    def _why(self, direction: int) -> Text:
        def suffices(facts: tuple[Fact, ...]) -> bool:
            return Signs(facts).of(self.value).direction == direction

        if suffices(()):
            return phrases.SQUARES
        return because(self._facts, self.value, suffices) if suffices(self._facts) else phrases.EVERY_DIRECTION

    def verdict(self, solution: Solution) -> tuple[Outcome, tuple[Piece, ...]]:
        """What kind of point the solution is, or without a closed form any stationary point."""
        task, unknown, direction = self.task, self.unknown, self.task.direction
        words = {"f": task.objective, "u": unknown}
        convex = tuple(f for f in task.facts if not depends(f.proposition, unknown) or _is_convex_fact(f, unknown))
        wider = replace(self, task=replace(task, facts=convex))  # what is best on a larger set is best on the domain
        if has_convex_domain(task.objective, unknown, convex):
            if wider.has_sign(direction):
                return Outcome.GLOBAL, (wider.shown(direction), say(task.either(phrases.GLOBAL), **words))
            if wider.has_sign(-direction):
                return Outcome.NONE, (wider.shown(-direction), say(task.either(phrases.WRONG_WAY), **words))
        if degree(task.objective, unknown) == 2 and is_indefinite(self.value):
            return Outcome.NONE, (self.shown(None), say(task.either(phrases.SADDLE), **words))
        return undecided(task, solution) if solution.value is None else self._local(solution)

    def _local(self, solution: Solution) -> tuple[Outcome, tuple[Piece, ...]]:
        task, unknown, direction = self.task, self.unknown, self.task.direction
        point = closed(solution.last, task.objective)
        here = self.assuming(*(closed(line.conclusion, task.objective) for line in solution.inferences))
        simpler = Algebra(here._facts, task.names).tidy(self.value)
        more = (Link(simpler, phrases.AT_THE_POINT),) if size(simpler) < size(self.value) else ()
        here = replace(here, links=(*self.links, *more))
        given = (Assumption(point, shown=False),)
        sign = Signs(here._facts, nonzero=self.along).of(here.value)
        if sign.strict:
            outcome, words = (
                (Outcome.LOCAL, phrases.LOCAL) if sign.direction == direction else (Outcome.NONE, phrases.WRONG_WAY)
            )
            return outcome, (
                here.shown(sign.direction, strict=True, given=given),
                say(task.either(words), f=task.objective, u=unknown),
            )
        return Outcome.STATIONARY, (here.shown(None, given=given), say(task.either(phrases.UNDECIDED)))


def _weakened(need: Proposition) -> Proposition:
    """Of a family of weights, some may be zero."""
    if not isinstance(need, t.ForAll):
        return need
    body = need.body
    is_weight = isinstance(body, t.Relation) and body.sign == ">"
    return t.ForAll(t.Relation(">=", body.lhs, body.rhs) if is_weight else _weakened(body), *need.args[1:])


def undecided(task: Task, solution: Solution) -> tuple[Outcome, tuple[Piece, ...]]:
    return Outcome.STATIONARY, () if solution.value is None else (say(task.either(phrases.UNDECIDED)),)


def _symmetry(along: t.Var, unknown: Term, facts: tuple[Fact, ...]) -> tuple[Proposition, ...]:
    """A symmetric unknown moves only in symmetric directions."""
    return (t.equal(t.Transpose(along), along),) if Algebra(facts).is_symmetric(unknown) else ()


def has_convex_domain(objective: Term, unknown: Term, facts: tuple[Fact, ...]) -> bool:
    """Whether all that is divided by, or under a root or a logarithm, is positive everywhere or affine under one."""
    parts = list(dependent_parts(objective, unknown))
    squared = {part.base for part in parts if isinstance(part, t.Power) and degree(part, unknown) is not None}
    for part in parts:
        match part:
            case t.Apply("log" | "sqrt", (inner,)) if degree(inner, unknown) == 1:
                continue
            case (
                t.Apply("log", (t.Det(inner),)) | t.Div(_, inner) | t.Inverse(inner) | t.Apply("log" | "sqrt", (inner,))
            ):
                pass
            case t.Power(inner) if degree(part, unknown) is None:
                pass
            case t.Norm() | t.Apply("abs" | "sign" | "relu" | "max" | "min") if part not in squared:
                return False
            case _:
                continue
        if depends(inner, unknown) and Signs(facts).of(inner) != POSITIVE:
            return False
    return all(_is_convex_fact(fact, unknown) for fact in facts if fact not in around(facts, unknown))


def _is_convex_fact(fact: Fact, unknown: Term) -> bool:
    relations = [part for part in t.subterms(fact.proposition) if isinstance(part, t.Relation | t.Is)]
    return all(
        isinstance(part, t.Relation) and part.sign != "!=" and degree(t.minus(part.lhs, part.rhs), unknown) in (0, 1)
        for part in relations
    )
