"""Sums and expectations: whatever does not vary moves out, so that equal sums meet as one factor."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import sympy

from derivation.terms import (
    ONE,
    SCALAR,
    Add,
    Apply,
    Delta,
    Diag,
    Div,
    Expectation,
    Hadamard,
    Mul,
    Ones,
    Shape,
    Sum,
    Term,
    length,
    reindex,
    subterms,
    variables,
)
from derivation.terms.algebra.limits import MAX_EXPONENT
from derivation.terms.algebra.polynomials import (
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
from derivation.terms.algebra.ring import UNITY, Ring
from derivation.terms.algebra.spelling import spell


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
        """Weighted unit vectors add up to a vector, and their outer products to a diagonal matrix.

        Where the weights make no vector, each unit vector keeps its matrix, to be written as a column or a row.
        """
        if core and (self.gather or not scalars) and self.low == 1 and all(f.unit == self.index for f in core):
            shape = self.ring.word(core, ONE).shape
            fits = all(side in (ONE, self.high) for side in shape)
            if fits and (vector := self._as_vector(single(SCALAR, scalars))) is not None:
                total = self.read(Diag(vector) if len(core) > 1 else vector)
                return self._between(left, total.T if core[0].opens_left else total, right)
        if left and core[0].unit is not None and core[0].opens_right:
            left, core = left[:-1], left[-1:] + core
        if right and core[-1].unit is not None and core[-1].opens_left:
            core, right = core + right[:1], right[1:]
        return super()._of_core(scalars, left, core, right)

    def _as_vector(self, entry: Polynomial) -> Term | None:
        """The vector whose entry at the index this scalar is, as exp(x) for exp(x_i)."""
        summands: list[Term] = []
        for (scalars, _), coefficient in entry:
            vector: Term = Ones(self.high, 1)
            for scalar, exponent in (pair for pair in scalars if self._varies(pair[0])):
                if exponent not in range(-MAX_EXPONENT, MAX_EXPONENT) or (entries := self._entries(scalar)) is None:
                    return None
                for _ in range(abs(int(exponent))):
                    vector = (Hadamard if exponent > 0 else Div)(vector, entries)
            fixed = tuple(pair for pair in scalars if not self._varies(pair[0]))
            summands.append(Mul(spell(single(SCALAR, fixed, (), coefficient)), vector))
        return Add(*summands) if summands else None

    def _entries(self, scalar: Factor) -> Term | None:
        for form in (scalar.cycle, transposed(scalar.cycle)) if scalar.cycle else ():
            if form[0].unit == self.index and not any(map(self._varies, form[1:])):
                vector = spell(self.ring.word(form[1:], ONE))
                return vector if vector.shape.rows == self.high else None
        match scalar.term:
            case Add():
                return self._as_vector(self.read(scalar.term))
            case Apply(function, (operand,)) if (inner := self._as_vector(self.read(operand))) is not None:
                return Apply(function, inner)
        return None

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
