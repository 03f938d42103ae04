"""Solving one equation for one unknown, line by line.

Fractions and inverses of the unknown are cleared first. What is left must be linear in the unknown, with its
coefficients on one side or the same on both, or linear in one power or invertible function of it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

import sympy

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import SCALAR, Fact, Named, Proposition, Relation, Term, equal
from derivation.terms.algebra import (
    Algebra,
    Factor,
    Monomial,
    Polynomial,
    Word,
    collect,
    common_scalars,
    content,
    denominators,
    simplify,
    single,
    size,
)
from derivation.writing.calculus import case_phrases, phrases
from derivation.writing.calculus.adjoints import derivative
from derivation.writing.calculus.conditions import closed, invertible, is_singular, signed
from derivation.writing.calculus.dependence import (
    StandIn,
    degree,
    dependent_parts,
    depends,
    is_member,
    is_zero,
    put,
    unfolded,
    whole,
    zero,
)
from derivation.writing.calculus.obligations import holds
from derivation.writing.calculus.phrases import filled, say
from derivation.writing.calculus.roots import only_root, with_exponentials_split
from derivation.writing.calculus.setting import ranges
from derivation.writing.calculus.signs import Sign, Signs
from derivation.writing.handout import Argument, Assumption, Chain, Inference, Link, Piece, Text

_INVERSES: dict[str, Callable[[Term], Term]] = {
    "exp": lambda y: t.Apply("log", y),
    "log": lambda y: t.Apply("exp", y),
    "sigmoid": lambda y: t.Apply("log", t.Div(y, t.minus(t.Ones(*y.shape), y))),
}


@frozen
class Solution:
    equation: Relation
    unknown: Term
    value: Term | None  # None where no closed form was found
    inferences: tuple[Inference, ...] = ()
    needs: tuple[Proposition, ...] = ()  # what the facts do not say, such as that a matrix is invertible
    singular: Term | None = None  # a coefficient that never has an inverse, so that `value` is one solution of many
    is_root: bool = False  # of an even power, so that the other sign solves the equation too

    @property
    def last(self) -> Relation:
        return self.inferences[-1].conclusion if self.inferences else self.equation

    def assumptions(self, *context: t.Node) -> tuple[Piece, ...]:
        words = phrases.NEEDED if len(self.needs) == 1 else phrases.NEEDED_SEVERAL
        needs = (Assumption(closed(need, *context)) for need in self.needs)
        return (say(words, u=self.unknown), *needs) if self.needs else ()

    def steps(self, *context: t.Node) -> tuple[Piece, ...]:
        """The context shows the ranges of the indices."""
        over = ranges(self.equation, *context)
        argument = Argument(self.equation, self.inferences, over)
        if self.singular is None:
            return (argument,)
        if self.value is None:
            return argument, say(phrases.NO_INVERSE, matrix=self.singular)
        last = self.last
        check = Chain(t.substitute(last.lhs, {self.unknown: self.value}), (Link(last.rhs, phrases.SIMPLIFY),), over)
        return argument, say(phrases.SINGULAR, matrix=self.singular, value=self.value), check

    @property
    def parts(self) -> tuple[Piece, ...]:
        return *self.assumptions(), *self.steps()


def solve(
    equation: Relation, unknown: Term, facts: Iterable[Fact] = (), names: Iterable[Named] = (), root: int = 1
) -> Solution:
    """Of an even power, the root is taken whose sign is `root`."""
    stand_in, facts, names = StandIn.of(unknown), tuple(facts), tuple(names)
    hidden = stand_in.hide(equation)
    if unknown != whole(unknown) and depends(hidden, unknown):
        return _for_part(Solution(equation, unknown, None), Algebra(facts, names), Signs(facts))
    solver = _Solver(stand_in, facts, names, root)
    solution = solver.solve(Solution(hidden, stand_in.var, None))
    is_open = solution.value is None and unknown.shape == equation.lhs.shape == SCALAR
    if is_open and (value := only_root(hidden, stand_in.var, facts)) is not None:
        solution = extended(solution, stand_in.var, value, filled(phrases.SOLVE, u=stand_in.var))
        solution = replace(solution, value=value)
    if solution.value is not None and not exists_at(hidden, stand_in.var, solution.value):
        return Solution(equation, unknown, None)
    return replace(_shown(solution, stand_in), unknown=unknown)


def _for_part(so_far: Solution, algebra: Algebra, signs: Signs) -> Solution:
    """An equation that is linear in one entry of a vector gives that entry by one step of Newton's method."""
    unknown, excess = so_far.unknown, t.minus(so_far.equation.lhs, so_far.equation.rhs)
    if not unknown.shape == excess.shape == SCALAR or degree(excess, unknown) != 1:
        return so_far
    if is_zero(slope := algebra.simplify(derivative(excess, unknown, Algebra()))):
        return so_far
    value = t.minus(unknown, algebra.simplify(t.Div(excess, slope)))
    value = min(algebra.tidy(value), value, key=size)
    (scalars, _), _ = algebra.monomial(slope).first
    needs = tuple(invertible(each.term) for each, power in scalars if power > 0 and not signs.is_invertible(each.term))
    return replace(
        extended(so_far, unknown, value, filled(case_phrases.SOLVE_ENTRY, u=unknown)), value=value, needs=needs
    )


def exists_at(equation: Relation, unknown: Term, value: Term) -> bool:
    """Whether nothing that was cleared away as a denominator is zero there."""
    parts = dependent_parts(unfolded(equation, unknown), unknown)
    below = (part.args[-1] for part in parts if isinstance(part, t.Div | t.Inverse) and depends(part.args[-1], unknown))
    return not any(is_zero(simplify(put(each, unknown, value))) for each in below)


def _shown(solution: Solution, stand_in: StandIn) -> Solution:
    """With the term back in the place of its stand-in, and without the lines that then repeat."""
    show = stand_in.show
    shown = replace(solution, equation=show(solution.equation), inferences=(), needs=tuple(map(show, solution.needs)))
    for line in solution.inferences:
        reason = replace(line.reason, parts=tuple((hole, show(part)) for hole, part in line.reason.parts))
        conclusion = show(line.conclusion)
        shown = extended(shown, conclusion.lhs, conclusion.rhs, reason, line.minor)
    return shown


def extended(solution: Solution, lhs: Term, rhs: Term, reason: Text, minor: bool = False) -> Solution:
    """With one more line, unless that says what the last one does."""
    if equal(lhs, rhs) == solution.last:
        return solution
    line = Inference(equal(lhs, rhs), reason, reversible=True, minor=minor)
    return replace(solution, inferences=(*solution.inferences, line))


def sides(polynomial: Polynomial, unknown: Term) -> tuple[Polynomial, Polynomial]:
    """The monomials that hold the unknown, and the negatives of the others, less the numbers and sizes they share."""
    moving = collect(polynomial.shape, (pair for pair in polynomial if _holds(pair[0], unknown)))
    if not moving:
        return moving, polynomial.scaled(-1)
    scale = 1 / abs(Fraction(content(moving))) * (1 if min(moving, key=_complexity)[1] > 0 else -1)
    shared = {s: -e for s, e in common_scalars(polynomial) if e < 0 or _is_size(s.term)}
    sizes = tuple(
        (
            shared
            | {
                s: e
                for s, e in denominators(polynomial)
                if (unknown.shape == SCALAR and not depends(s.term, unknown)) or _is_size(s.term)
            }
        ).items()
    )
    return moving.scaled(scale, sizes), (moving - polynomial).scaled(scale, sizes)


def _complexity(pair: tuple[Monomial, object]) -> int | Fraction:
    """The simplest monomial gets the plus sign, as in n I - 1 1^T."""
    scalars, word = pair[0]
    return sum(s.weight * e for s, e in scalars if not _is_size(s.term)) + sum(factor.weight for factor in word)


def _holds(monomial: Monomial, unknown: Term) -> bool:
    return any(depends(factor.term, unknown) for factor in monomial.factors)


class _Solver:
    def __init__(self, stand_in: StandIn, facts: tuple[Fact, ...], names: tuple[Named, ...], root: int) -> None:
        self.unknown, self.facts, self.root = stand_in.var, facts, root
        self.show = stand_in.show
        self.algebra = Algebra(facts, [name for name in names if not depends(name, stand_in.term)])

    def _opened(self, term: Term, unknown: Term) -> Polynomial:
        return self.algebra.polynomial(term, lambda part: depends(part, unknown), gather=True)

    def _simplified(self, polynomial: Polynomial) -> Term:
        return self.algebra.simplify(self.algebra.spelled(polynomial))

    def solve(self, so_far: Solution) -> Solution:
        unknown = self.unknown
        if any(is_member(part, unknown) and part != unknown for part in t.subterms(so_far.last)):
            return so_far
        so_far = self._cleared(so_far)
        if (split := with_exponentials_split(so_far.last, unknown)) != so_far.last:
            so_far = extended(so_far, self.algebra.tidy(split.lhs), split.rhs, phrases.SPLIT_EXPONENTIAL)
        moving, fixed = sides(self._opened(t.minus(so_far.last.lhs, so_far.last.rhs), unknown), unknown)
        lhs = self.algebra.spelled(moving)
        if degree(lhs, unknown) == 1:
            return self._linear(so_far, moving, fixed, unknown)
        for inner, undo in self._wrappers(lhs):
            stand_in = StandIn.of(inner)
            if not depends(hidden := stand_in.hide(lhs), unknown) and degree(hidden, stand_in.var) == 1:
                partly = self._linear(so_far, self._opened(hidden, stand_in.var), fixed, stand_in.var)
                partly = _shown(partly, stand_in)
                if partly.value is not None and partly.singular is None:
                    return undo(partly, partly.value)
        return so_far

    def _cleared(self, so_far: Solution) -> Solution:
        """Multiply away the fractions and inverses that hold the unknown, if that leaves none."""
        algebra, unknown = self.algebra, self.unknown
        polynomial = self._opened(t.minus(so_far.last.lhs, so_far.last.rhs), unknown)
        below = tuple(pair for pair in denominators(polynomial) if depends(pair[0].term, unknown))
        words = [monomial.word for monomial, _ in polynomial if monomial.word]
        left, right = (self._inverted(word[end] for word in words) for end in (0, -1))
        right = None if all(len(word) == 1 for word in words) else right
        if below:
            product, reason = algebra.spelled(polynomial.scaled(1, below)), phrases.CLEAR
        elif left or right:
            product = t.Mul(*filter(None, (left, algebra.spelled(polynomial), right)))
            one_side = phrases.MULTIPLY_LEFT if left else phrases.MULTIPLY_RIGHT
            reason = phrases.MULTIPLY_BOTH if left and right else filled(one_side, factor=left or right or unknown)
        elif any(isinstance(word[0].term, t.Div) and word[0].term.denominator == unknown for word in words):
            product = t.Hadamard(algebra.spelled(polynomial), unknown)
            reason = filled(phrases.MULTIPLY_ENTRIES, factor=unknown)
        else:
            return so_far
        moving, fixed = sides(self._opened(product, unknown), unknown)
        if degree(algebra.spelled(moving), unknown) is None or size(algebra.spelled(moving)) > size(so_far.last):
            return so_far
        return extended(so_far, algebra.spelled(moving), self._simplified(fixed), reason)

    def _inverted(self, factors: Iterable[Factor]) -> Term | None:
        """A matrix that holds the unknown and whose inverse is among the factors."""
        for factor in factors:
            match factor.term:
                case t.Inverse(matrix) if depends(matrix, self.unknown):
                    return matrix
                case t.Transpose(t.Inverse(matrix)) if depends(matrix, self.unknown):
                    return t.Transpose(matrix)
        return None

    def _wrappers(self, lhs: Term) -> Iterator[tuple[Term, Callable[[Solution, Term], Solution]]]:
        """The powers and invertible functions of the unknown, each with the way back from its value."""
        for part in dependent_parts(lhs, self.unknown):
            if not t.free_symbols(part) <= t.free_symbols(lhs):
                continue  # it differs from term to term of a sum
            match part:
                case t.Power(base, t.Constant(power)) if base == self.unknown and power.is_Rational:
                    if base.shape == SCALAR or self.algebra.is_symmetric(base):
                        yield part, partial(self._root, power)
                case t.Apply(function) if function in _INVERSES:
                    yield part, partial(self._undone, part)

    def _undone(self, applied: t.Apply, so_far: Solution, value: Term) -> Solution:
        inner = self.algebra.simplify(_INVERSES[applied.function](value))
        return self.solve(extended(replace(so_far, value=None), applied.arguments[0], inner, phrases.INVERT))

    def _root(self, power: sympy.Rational, so_far: Solution, value: Term) -> Solution:
        root: Term = (
            t.Apply("sqrt", value) if (power, value.shape) == (2, SCALAR) else t.Power(value, t.Constant(1 / power))
        )
        is_even = power.p % 2 == 0
        root = self.algebra.simplify(t.Neg(root) if is_even and self.root < 0 else root)
        direction = self.root if is_even else 1
        is_known = Signs(self.facts).of(self.show(self.unknown)) == Sign(direction, True)
        needs = so_far.needs if is_known else (*so_far.needs, signed(self.unknown, direction))
        solved = extended(so_far, self.unknown, root, phrases.ROOT)
        return replace(solved, value=root, needs=needs, is_root=is_even and not is_known)

    def _linear(self, so_far: Solution, moving: Polynomial, fixed: Polynomial, unknown: t.Var) -> Solution:
        algebra = self.algebra
        if unknown.shape != SCALAR and any(factor.term == t.Transpose(unknown) for factor in moving.factors):
            moving, fixed = moving.T, fixed.T
            if unknown.shape.cols != 1:
                so_far = extended(so_far, algebra.spelled(moving), self._simplified(fixed), phrases.TRANSPOSE, True)
        moving, fixed = self._cancelled(moving, fixed)
        coefficients = self._coefficients(moving, unknown)
        if coefficients is None:
            return extended(so_far, algebra.spelled(moving), self._simplified(fixed), phrases.REARRANGE)
        left, right = coefficients
        offset = t.substitute(algebra.spelled(moving), {unknown: zero(unknown.shape)})  # in a block, for one
        rhs = algebra.simplify(t.minus(algebra.spelled(fixed), offset))
        lhs = algebra.tidy(t.Mul(left, unknown, right))
        if (size(lhs), rhs) != (size(so_far.last.lhs), so_far.last.rhs):
            so_far = extended(so_far, lhs, rhs, phrases.REARRANGE)
        if any(side.shape.rows != side.shape.cols for side in coefficients):
            return so_far
        doubtful = list(dict.fromkeys(part for side in coefficients for part in self._doubtful(side)))
        if singular := next((part for part in doubtful if is_singular(part, self.facts)), None):
            return replace(so_far, value=self._particular(so_far.last, unknown), singular=singular)
        value = algebra.simplify(algebra.tidy(t.Mul(self._inverse(left), rhs, self._inverse(right))))
        needs = map(invertible, doubtful)
        so_far = extended(so_far, unknown, value, filled(phrases.SOLVE, u=unknown))
        return replace(so_far, value=value, needs=(*so_far.needs, *needs))

    def _cancelled(self, *pair: Polynomial) -> tuple[Polynomial, ...]:
        """Both sides, less an invertible matrix with which all their monomials begin."""
        first, *others = {m.word[0] if m.word else None for side in pair for m, _ in side}
        if others or first is None or depends(first.term, self.unknown) or first.term.shape != first.T.term.shape:
            return pair
        if not (isinstance(first.term, t.Inverse) or Signs(self.facts).is_invertible(first.term)):
            return pair
        return tuple(collect(side.shape, ((Monomial(m.scalars, m.word[1:]), c) for m, c in side)) for side in pair)

    def _particular(self, equation: Relation, unknown: t.Var) -> Term | None:
        """A solution of M u = r that r shows, as in M u = M v."""
        rhs = self.algebra.polynomial(equation.rhs, lambda _: True)
        tails = (
            single(unknown.shape, m.scalars, m.word[-1:], c)
            for m, c in rhs
            if m.word[-1:] and m.word[-1].term.shape == unknown.shape
        )
        for value in (zero(unknown.shape), *map(self.algebra.spelled, tails)):
            if self.algebra.is_zero(t.minus(t.substitute(equation.lhs, {unknown: value}), equation.rhs)):
                return value
        return None

    def _coefficients(self, moving: Polynomial, unknown: t.Var) -> tuple[Term, Term] | None:
        """L and R for which the polynomial is L times the unknown times R."""
        algebra, one = self.algebra, t.Constant(1)
        if unknown.shape == SCALAR or unknown.shape.cols == moving.shape.cols == 1:
            return algebra.simplify(derivative(algebra.spelled(moving), unknown, algebra)), one
        cuts = [(m, c, cut) for m, c in moving if (cut := _cut(m.word, unknown))]
        if len(cuts) < len(moving):
            return None
        shapes = (t.Shape(moving.shape.rows, unknown.shape.rows), t.Shape(unknown.shape.cols, moving.shape.cols))
        for shared, own in ((1, 0), (0, 1)):
            if len(words := {cut[shared] for _, _, cut in cuts}) == 1:
                total = collect(shapes[own], ((Monomial(m.scalars, cut[own]), c) for m, c, cut in cuts))
                pair = self._simplified(total), algebra.spelled(single(shapes[shared], word=words.pop()))
                return pair if shared else pair[::-1]
        return None

    def _inverse(self, side: Term) -> Term:
        """Factor by factor where they are all square, so that A^T A x = A^T y gives the inverse of A."""
        (scalars, word), number = self.algebra.monomial(side).first
        if not _is_all_square(word):
            return t.Inverse(side)
        scale = self.algebra.spelled(single(SCALAR, scalars, (), number))
        return t.Mul(t.Inverse(scale), *(t.Inverse(factor.term) for factor in reversed(word)))

    def _doubtful(self, side: Term) -> list[Term]:
        """The parts of a coefficient that the facts do not make invertible."""
        (scalars, word), _ = self.algebra.monomial(side).first
        parts = [scalar.term for scalar, exponent in scalars if exponent > 0 and not _is_size(scalar.term)]
        if _is_all_square(word):
            parts += [(factor.T if factor.flipped else factor).term for factor in word]
        else:
            parts.append(self.algebra.spelled(single(side.shape, word=word)))
        signs = Signs(self.facts)
        unsure = [part for part in parts if not isinstance(part, t.Inverse) and not signs.is_invertible(part)]
        numbers = (part for part in unsure if isinstance(part, t.Add | t.Var) and part.shape == SCALAR and self.facts)
        positive = {part for part in numbers if holds(signed(part), self.facts)}
        return [part for part in unsure if part not in positive]


def _is_all_square(word: Word) -> bool:
    return all(factor.term.shape.rows == factor.term.shape.cols for factor in word)


def _is_size(term: Term) -> bool:
    return isinstance(term, t.Constant) and not term.value.is_Add


def _cut(word: Word, unknown: Term) -> tuple[Word, Word] | None:
    """The factors before and after the unknown."""
    place = next((place for place, factor in enumerate(word) if factor.term == unknown), None)
    return None if place is None else (word[:place], word[place + 1 :])
