"""Sums over an index: whatever does not depend on the index moves out, so that equal sums meet as one factor."""

from collections.abc import Callable

import sympy

from derivation.algebra.polynomials import Factor, Monomial, Polynomial, Scalars, Word, merged, single, transposed
from derivation.algebra.ring import UNITY, Ring
from derivation.algebra.spelling import spell
from derivation.terms import ONE, SCALAR, Delta, Shape, Sum, Term, length, reindex, subterms


class Summation:
    """Sums monomials over the range of `binder`.

    With `gather`, forms are joined to the word so that more can move out: sum (w^T x_k) x_k is (sum x_k x_k^T) w.
    """

    def __init__(self, ring: Ring, binder: Sum, read: Callable[[Term], Polynomial], gather: bool) -> None:
        self.ring, self.binder, self.read, self.gather = ring, binder, read, gather
        self.index = binder.index

    def of(self, monomial: Monomial, shape: Shape) -> Polynomial:
        if (picked := self._picked(monomial, shape)) is not None:
            return picked
        fixed = tuple(pair for pair in monomial.scalars if not self._varies(pair[0]))
        varying = tuple(pair for pair in monomial.scalars if self._varies(pair[0]))
        if any(map(self._varies, monomial.word)):
            total = self._with_word(varying, monomial.word)
        else:
            total = self.ring.product(self._of_scalars(varying), single(shape, word=monomial.word))
        return total.scaled(1, fixed)

    def _varies(self, factor: Factor) -> bool:
        return self.index in factor.symbols

    def _picked(self, monomial: Monomial, shape: Shape) -> Polynomial | None:
        """The one term that a Kronecker delta leaves."""
        for scalar, exponent in monomial.scalars:
            if isinstance(scalar.term, Delta) and self.index in scalar.term.args:
                (other,) = set(scalar.term.args) - {self.index}
                if not other.has(self.index):
                    rest = single(shape, merged(monomial.scalars, ((scalar, -exponent),)), monomial.word)
                    return self.read(reindex(spell(rest), {self.index: other}))
        return None

    def _of_scalars(self, scalars: Scalars) -> Polynomial:
        if not scalars:
            return self.ring.constant(length(self.binder.low, self.binder.high))
        forms = [pair for pair in scalars if pair[0].cycle]
        if self.gather and len(forms) == 1 and forms[0][1] == 1:
            cycle = forms[0][0].cycle
            turns = [cycle[turn:] + cycle[:turn] for turn in range(len(cycle))]
            turned = max(turns, key=lambda word: (self._lead(word), word[0].opens_right))
            return self.ring.trace(self._with_word(merged(scalars, ((forms[0][0], -1),)), turned))
        return self._with_word(scalars, ())

    def _lead(self, word: Word) -> int:
        """How many factors stand before the first that varies."""
        return next((position for position, factor in enumerate(word) if self._varies(factor)), 0)

    def _with_word(self, scalars: Scalars, word: Word) -> Polynomial:
        start, end = self._lead(word), len(word) - self._lead(word[::-1])
        left, core, right = word[:start], word[start:end], word[end:]
        if self.gather:
            scalars, core, right = self._joined(scalars, core, right)
            scalars, core, left = self._joined(scalars, transposed(core), transposed(left))
            core, left = transposed(core), transposed(left)
        total = None if scalars else self._of_units(core)
        if total is None:
            if left and core[0].unit is not None and core[0].opens_right:
                left, core = left[:-1], left[-1:] + core
            if right and core[-1].unit is not None and core[-1].opens_left:
                core, right = core + right[:1], right[1:]
            total = self._factor(self.ring.word(core, ONE).scaled(1, scalars))
        return self.ring.product(self.ring.word(left, ONE), total, self.ring.word(right, ONE))

    def _joined(self, scalars: Scalars, core: Word, right: Word) -> tuple[Scalars, Word, Word]:
        """Append to a core that ends in a column a form whose far end does not vary."""
        if core and not core[-1].opens_right:
            return scalars, core, right
        for scalar, exponent in scalars:
            if exponent >= 1 and scalar.cycle and scalar.cycle[0].opens_left:
                for form in (scalar.cycle, transposed(scalar.cycle)):
                    if tail := self._lead(form[::-1]):
                        return merged(scalars, ((scalar, -1),)), core + form[:-tail], form[-tail:] + right
        return scalars, core, right

    def _of_units(self, core: Word) -> Polynomial | None:
        """The sum of all unit vectors is a vector of ones, and that of their outer products is the identity."""
        if not core or self.binder.low != 1 or any(factor.unit != self.index for factor in core):
            return None
        shape = self.ring.word(core, ONE).shape
        if any(side not in (ONE, self.binder.high) for side in shape):
            return None
        return self.ring.ones(shape) if len(core) == 1 else single(shape)

    def _factor(self, body: Polynomial) -> Polynomial:
        if body.shape == SCALAR and body.terms == UNITY.terms:
            return self._of_scalars(())
        if _transposes(body.T) < _transposes(body):
            return self._factor(body.T).T
        term = spell(body)
        depth = sum(isinstance(part, Sum) for part in subterms(term))
        renamed = self.read(reindex(term, {self.index: sympy.Symbol(f"#{depth}")}))
        low, high = self.binder.low, self.binder.high
        keys = (low, high, renamed.key), (low, high, renamed.T.key)
        return self.ring.of(self.ring.intern(*keys, lambda: Sum(term, self.index, low, high)))


def _transposes(polynomial: Polynomial) -> int:
    return sum(factor.flipped for factor in polynomial.factors)
