"""Sums and expectations: whatever does not vary moves out, so that equal sums meet as one factor."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import sympy

from derivation.algebra.polynomials import (
    Factor,
    Monomial,
    Polynomial,
    Scalars,
    Word,
    collect,
    merged,
    single,
    transposed,
)
from derivation.algebra.ring import UNITY, Ring
from derivation.algebra.spelling import spell
from derivation.terms import ONE, Delta, Expectation, Shape, Sum, Term, length, reindex, subterms, variables


class _Linear(ABC):
    """With `gather`, forms are joined to the word so that more can move out: sum (w^T x) x is (sum x x^T) w."""

    def __init__(self, ring: Ring, gather: bool) -> None:
        self.ring, self.gather = ring, gather

    @abstractmethod
    def _varies(self, factor: Factor) -> bool: ...

    @abstractmethod
    def _of_one(self) -> Polynomial: ...

    @abstractmethod
    def _factor(self, body: Polynomial) -> Polynomial: ...

    def of(self, body: Polynomial) -> Polynomial:
        return collect(body.shape, (pair for m, c in body for pair in self._of_monomial(m, body.shape).scaled(c)))

    def _of_monomial(self, monomial: Monomial, shape: Shape) -> Polynomial:
        fixed = tuple(pair for pair in monomial.scalars if not self._varies(pair[0]))
        varying = tuple(pair for pair in monomial.scalars if self._varies(pair[0]))
        if any(map(self._varies, monomial.word)):
            total = self._with_word(varying, monomial.word)
        else:
            total = self.ring.product(self._of_scalars(varying), single(shape, word=monomial.word))
        return total.scaled(1, fixed)

    def _of_scalars(self, scalars: Scalars) -> Polynomial:
        if not scalars:
            return self._of_one()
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
        return self._of_core(scalars, left, core, right)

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

    def _of_core(self, scalars: Scalars, left: Word, core: Word, right: Word) -> Polynomial:
        body = self.ring.word(core, ONE).scaled(1, scalars)
        is_turned = _transposes(body.T) < _transposes(body)
        return self._between(left, self._factor(body.T).T if is_turned else self._factor(body), right)

    def _between(self, left: Word, middle: Polynomial, right: Word) -> Polynomial:
        return self.ring.product(self.ring.word(left, ONE), middle, self.ring.word(right, ONE))


class Summation(_Linear):
    """Over the range of `binder`."""

    def __init__(self, ring: Ring, gather: bool, binder: Sum, read: Callable[[Term], Polynomial]) -> None:
        super().__init__(ring, gather)
        self.index, self.low, self.high, self.read = binder.index, binder.low, binder.high, read

    def _varies(self, factor: Factor) -> bool:
        return self.index in factor.symbols

    def _of_one(self) -> Polynomial:
        return self.ring.constant(length(self.low, self.high))

    def _of_monomial(self, monomial: Monomial, shape: Shape) -> Polynomial:
        """A Kronecker delta leaves one term."""
        for scalar, exponent in monomial.scalars:
            if isinstance(scalar.term, Delta) and self.index in scalar.term.args:
                (other,) = set(scalar.term.args) - {self.index}
                if not other.has(self.index):
                    rest = single(shape, merged(monomial.scalars, ((scalar, -exponent),)), monomial.word)
                    return self.read(reindex(spell(rest), {self.index: other}))
        return super()._of_monomial(monomial, shape)

    def _of_core(self, scalars: Scalars, left: Word, core: Word, right: Word) -> Polynomial:
        """All unit vectors add up to ones, and their outer products to the identity. Else each keeps its matrix."""
        if core and not scalars and self.low == 1 and all(factor.unit == self.index for factor in core):
            shape = self.ring.word(core, ONE).shape
            if all(side in (ONE, self.high) for side in shape):
                return self._between(left, self.ring.ones(shape) if len(core) == 1 else single(shape), right)
        if left and core[0].unit is not None and core[0].opens_right:
            left, core = left[:-1], left[-1:] + core
        if right and core[-1].unit is not None and core[-1].opens_left:
            core, right = core + right[:1], right[1:]
        return super()._of_core(scalars, left, core, right)

    def _factor(self, body: Polynomial) -> Polynomial:
        term = spell(body)
        depth = sum(isinstance(part, Sum) for part in subterms(term))
        renamed = self.read(reindex(term, {self.index: sympy.Symbol(f"#{depth}")}))
        key, transposed_key = ((self.low, self.high, side.key) for side in (renamed, renamed.T))
        return self.ring.of(self.ring.intern(key, transposed_key, lambda: Sum(term, self.index, self.low, self.high)))


class Averaging(_Linear):
    """Over the variables that have one of these names, or over all if none is named."""

    def __init__(self, ring: Ring, gather: bool, random: frozenset[str]) -> None:
        super().__init__(ring, gather)
        self.random = random

    def _varies(self, factor: Factor) -> bool:
        term = (factor.T if factor.flipped else factor).term
        names = {variable.name for variable in variables(term)}
        return not isinstance(term, Expectation) and bool(names & self.random if self.random else names)

    def _of_one(self) -> Polynomial:
        return UNITY

    def _factor(self, body: Polynomial) -> Polynomial:
        key, transposed_key = ((Expectation, side.key) for side in (body, body.T))
        return self.ring.of(self.ring.intern(key, transposed_key, lambda: Expectation(spell(body))))


def _transposes(polynomial: Polynomial) -> int:
    return sum(factor.flipped for factor in polynomial.factors)
