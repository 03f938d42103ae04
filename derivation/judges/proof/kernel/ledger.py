"""The check of a certificate, step by step. Each step adds to the theory only what follows from it.

A step is plain data, and nothing about it is believed: its result is computed here, in exact arithmetic, and each
denominator in it must be known not to be zero. An unjustified step raises Rejected and adds nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from derivation import terms as t
from derivation.judges.proof.kernel import congruence
from derivation.judges.proof.kernel.atoms import (
    HOLE,
    MARK,
    Factor,
    Matrix,
    Monomial,
    Number,
    Poly,
    accumulate,
    added,
    free_indices,
    symbols_of,
)
from derivation.judges.proof.kernel.conditions import IndexScope, conditions
from derivation.judges.proof.kernel.errors import Rejected
from derivation.judges.proof.kernel.indices import FREE, ONE, Lin, is_fixed, plain
from derivation.judges.proof.kernel.lemmas import LEMMAS
from derivation.judges.proof.kernel.scalars import UNITY
from derivation.judges.proof.kernel.signs import (
    NIL,
    NONNEGATIVE,
    POSITIVE,
    sign_of_power,
    sign_of_product,
    sign_of_sum,
)
from derivation.judges.proof.kernel.theory import Equation, Signed, Theory
from derivation.judges.proof.kernel.translation import Quoted


class Instance(NamedTuple):
    """An equation, taken at these indices, times a context. The context holds the new HOLE, and sums the indices."""

    times: Number
    equation: Equation
    at: tuple[Lin, ...]
    context: Monomial


class Summand(NamedTuple):
    """The sum, over some free indices, of weights times a square: u^2, or u^T M u where u runs along an index."""

    over: IndexScope
    weights: tuple[Poly, ...]
    root: Poly = UNITY
    metric: tuple[Matrix, int] | None = None


@dataclass(frozen=True, eq=False)
class Reason:
    """The source of what a step adds: the rule, the equations that it rests on, and what was given to it."""

    rule: str
    parents: tuple[Equation, ...]
    given: Any


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


class Ledger:
    def __init__(self, theory: Theory) -> None:
        self.theory, self.space = theory, theory.space

    def combine(self, instances: Sequence[Instance], start: Equation | None = None) -> Equation:
        """A sum of instances of equations, and of one whole equation if that is given, is an equation."""
        parents = () if start is None else self._zero(start.poly)
        total: Poly = {} if start is None else dict(start.poly)
        for times, equation, at, context in instances:
            require(isinstance(times, int | Fraction), "a coefficient is not exact")
            require(self._known(equation.poly) is equation, "an equation is not in the theory")
            self._check_closed(context, at)
            accumulate(total, self.space.filled(equation.poly, HOLE, at, context), times)
        parents = tuple(dict.fromkeys([*parents, *(instance.equation for instance in instances)]))
        return self._add(total, Reason("combination", parents, tuple(instances)))

    def cancel(self, poly: Poly, multiplier: Sequence[Factor]) -> Equation:
        """A polynomial is zero if its product with factors that are not zero is."""
        require(all(is_fixed(index) for factor in multiplier for index in factor[1]), "a multiplier has an index")
        require(not self.space.sign_of_monomial(((), tuple(multiplier))) & NIL, "a multiplier may be zero")
        for monomial in poly:
            self._check_closed(monomial, ())
        product = self.space.divided(poly, [(atom, indices, -power) for atom, indices, power in multiplier])
        return self._add(poly, Reason("cancellation", self._zero(product), tuple(multiplier)))

    def replace(self, factor: Factor, arguments: Sequence[Matrix]) -> Equation:
        """A function has the same value at arguments that are shown to be equal."""
        space, old = self.space, congruence.arguments(self.space, factor)
        scope = space.ranges.scope(symbols_of(factor))
        require(
            old and len(old) == len(arguments) and self._is_open({((), (factor,)): 1}), "there is nothing to replace"
        )
        parents: tuple[Equation, ...] = ()
        for before, after in zip(old, arguments, strict=True):
            inner = scope + self.theory.axes(before)
            require(before[1:] == after[1:] and self._is_open(after.entries, inner), "an argument does not fit")
            parents += self._zero(space.closed(added(before.entries, after.entries, -1), inner))
        reason = Reason("equal arguments", parents, (factor, tuple(arguments)))
        value = congruence.value(self.theory, factor, arguments, scope, reason)
        return self._add(space.closed(added(space.of(factor), value, -1), scope), reason)

    def bound(self, poly: Poly, scope: IndexScope, multiplier: Poly, summands: Sequence[Summand]) -> None:
        """A polynomial whose positive multiple equals a sum of squares, with weights, has the sign of that sum."""
        space, scope = self.space, self.space.ranges.scope(scope)
        require(self._is_open(poly, scope) and self._is_open(multiplier, scope), "an index is out of scope")
        require(space.sign(multiplier) == POSITIVE, "a multiplier may not be positive")
        rest, sign = space.times(multiplier, poly), NIL
        for summand in summands:
            value, own = self.summed(summand, scope)
            rest, sign = added(rest, value, -1), sign_of_sum(sign, own)
        reason = Reason("sum of squares", self._zero(space.closed(rest, scope)), (poly, multiplier, tuple(summands)))
        self.theory.add_sign(Signed(poly, sign, scope), reason)

    def summed(self, summand: Summand, scope: IndexScope) -> tuple[Poly, int]:
        """The value and the sign of a summand."""
        space, (over, weights, root, metric) = self.space, summand
        inner = scope + over
        require(len(set(inner)) == len(inner) and set(space.ranges.scope(inner)) == set(inner), "an index is misused")
        require(list(over) == sorted(over) and all(self._is_open(w, inner) for w in weights), "an index is misused")
        if metric is None:
            require(self._is_open(root, inner), "an index is out of scope")
            square, sign = space.times(root, root), sign_of_power(space.sign(root), 2)
        else:
            matrix, index = metric
            require(space.ranges.limits[index] == (ONE, matrix.rows) and index not in inner, "an index is misused")
            require(self._is_open(root, (*inner, index)), "an index is out of scope")
            require(self._is_open(matrix.entries, inner + self.theory.axes(matrix)), "an index is out of scope")
            lengths, first, second = (matrix.rows, matrix.rows), (root, {index: plain(0)}), (root, {index: plain(1)})
            require(
                matrix.rows == matrix.cols and not set(self.theory.axes(matrix)) & set(inner), "an index is misused"
            )
            square = space.contract(lengths, first, space.entry(matrix, plain(0), plain(1)), second)
            length = space.sign(space.contract(lengths[:1], first, first)) & NONNEGATIVE
            sign = sign_of_product(space.sign(self.theory.form(matrix)), length)
        sign = reduce(sign_of_product, map(space.sign, weights), sign)
        if over:
            sign = sign_of_sum(sign, sign) | (0 if all(map(space.ranges.inhabited, over)) else NIL)
        value = space.total(space.times(square, *weights), *over)
        return value, sign if sign == POSITIVE else sign & space.sign(value)

    def cite(self, name: str, *arguments: Any) -> None:
        """Apply a lemma, throughout the ranges of the free indices in its arguments."""
        theory, (premises, conclusions) = self.theory, LEMMAS[name].statement(*arguments)
        scope = self.scope_of(*premises, *conclusions)
        for argument in arguments:
            if isinstance(argument, t.Term):
                needs = (own._replace(scope=scope + own.scope) for own in conditions(theory.translator, argument))
                require(all(map(theory.meets, needs)), "a term may not exist")
            elif not isinstance(argument, int):
                theory.translator.index(argument)  # which refuses what is not a whole number
        parents: list[Equation] = []
        for premise in premises:
            support = theory.support(premise, scope)
            require(support is not None, "a premise is not established")
            parents += support or ()
        reason = Reason(name, tuple(parents), (tuple(premises), tuple(conclusions)))
        for conclusion in conclusions:
            for need, inner, _ in conditions(theory.translator, conclusion):
                if isinstance(need, t.Proposition) and theory.support(need, scope + inner) is None:
                    theory.assume(need, scope + inner, reason)
            for part, inner in theory.conjuncts(conclusion, scope):
                theory.assume(part, inner, reason)

    def scope_of(self, *nodes: t.Node) -> IndexScope:
        read = self.theory.translator.index
        return self.space.ranges.scope(symbol for n in nodes for name in t.free_symbols(n) for symbol, _ in read(name))

    def quote(self, matrix: Matrix) -> t.Term:
        """A term for a matrix that is in normal form."""
        ranges, quoted = self.space.ranges, self.theory.translator.quoted
        require(self._is_open(matrix.entries), "a matrix may not exist")
        term = next((term for term, own in quoted if own == matrix), None)
        if term is None:
            indices = sorted(free_indices(matrix.entries) - set(self.theory.axes(matrix)))
            term = Quoted(len(quoted), *map(ranges.written, matrix[1:]), [ranges.names[index] for index in indices])
            quoted.append((term, matrix))
        return term

    def _known(self, poly: Poly) -> Equation | None:
        return self.theory.equations.get(frozenset(poly.items()))

    def _zero(self, poly: Poly) -> tuple[Equation, ...]:
        equation = self._known(poly)
        require(not poly or equation, "an equation is not established")
        return (equation,) if poly and equation else ()

    def _add(self, poly: Poly, reason: Reason) -> Equation:
        holes = {len(factor[1]) for _, factors in poly for factor in factors if factor[0] == HOLE}
        require(len(holes) <= 1, "the holes of an equation differ")
        return self.theory.add_equation(poly, reason)

    def _check_closed(self, monomial: Monomial, at: tuple[Lin, ...]) -> None:
        lengths, factors = monomial
        indices = [*at, *(index for factor in factors for index in factor[1])]
        require(all(not index or index[-1][0] < len(lengths) for index in indices), "a context has a free index")
        require(all(is_fixed(n) and self.space.ranges.nonnegative(n) for n in lengths), "a range may run backwards")
        require([factor[2] for factor in factors if factor[0] == HOLE] == [1], "a context has not one hole")
        require(self._is_proper((lengths, tuple(f for f in factors if f[0] != HOLE))), "a denominator may be zero")

    def _is_proper(self, monomial: Monomial) -> bool:
        clean = all(f[0] != MARK and HOLE not in self.space.atoms[f[0]].leaves for f in monomial[1])
        return clean and self.space.defined(monomial)

    def _is_open(self, poly: Poly, scope: Iterable[int] | None = None) -> bool:
        """Whether the polynomial has a value, which does not depend on the HOLE, throughout the scope."""
        indices = free_indices(poly)
        within = all(index >= FREE for index in indices) if scope is None else indices <= set(scope)
        return within and all(map(self._is_proper, poly))
