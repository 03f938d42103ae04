"""Taking common factors out of a sum, wherever that makes it shorter."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from derivation.terms import Constant, Shape
from derivation.terms.algebra.polynomials import (
    Factor,
    Monomial,
    Number,
    Polynomial,
    Scalars,
    Word,
    coefficient_weight,
    merged,
    raised,
    scalars_weight,
    single,
    word_shape,
)
from derivation.terms.algebra.ring import Ring


class Split(NamedTuple):
    """polynomial = coefficient x scalars x left x inner x right"""

    coefficient: Number
    scalars: Scalars
    left: Word
    inner: Polynomial
    right: Word

    def around(self, ring: Ring, inner: Polynomial) -> Polynomial:
        left, right = ring.word(self.left, self.inner.shape.rows), ring.word(self.right, self.inner.shape.cols)
        return ring.product(left, inner, right).scaled(self.coefficient, self.scalars)


def content(polynomial: Polynomial) -> Number:
    """The number that all coefficients share: 2 for 2a + 4b, and 1/2 for a/2 + b/2, but 1 for a/2 + b."""
    values = polynomial.terms.values()
    shared = Fraction(gcd(*(value.numerator for value in values)), gcd(*(value.denominator for value in values)))
    return -shared if all(value < 0 for value in values) else shared


def common_scalars(polynomial: Polynomial) -> Scalars:
    shared = dict(polynomial.first[0].scalars)
    for monomial in polynomial.terms:
        own = dict(monomial.scalars)
        shared = {s: (min if e > 0 else max)(e, own[s]) for s, e in shared.items() if own.get(s, 0) * e > 0}
    return tuple(shared.items())


def _prefix(words: list[Word]) -> int:
    shortest = min(map(len, words))
    return next((i for i in range(shortest) if any(word[i] is not words[0][i] for word in words)), shortest)


def split(polynomial: Polynomial) -> Split:
    """All that the monomials have in common."""
    words = [monomial.word for monomial in polynomial.terms]
    start = _prefix(words)
    tail = _prefix([word[start:][::-1] for word in words])
    left, right = words[0][:start], words[0][len(words[0]) - tail :]
    shape = Shape(
        word_shape(left).cols if left else polynomial.shape.rows,
        word_shape(right).rows if right else polynomial.shape.cols,
    )
    coefficient, scalars = content(polynomial), common_scalars(polynomial)
    terms = {Monomial(m.scalars, m.word[start : len(m.word) - tail]): c for m, c in polynomial}
    inner = Polynomial(shape, terms).scaled(1 / Fraction(coefficient), raised(scalars, -1))
    return Split(coefficient, scalars, left, inner, right)


def _subsets(polynomial: Polynomial) -> Iterator[Polynomial]:
    """The whole, and the monomials that share a first factor, a last factor or a scalar."""
    yield polynomial
    groups: dict[tuple[str, Factor], dict[Monomial, Number]] = {}
    for monomial, coefficient in polynomial:
        keys = [("over" if exponent > 0 else "under", scalar) for scalar, exponent in monomial.scalars]
        keys += [("first", monomial.word[0]), ("last", monomial.word[-1])] if monomial.word else []
        for key in keys:
            groups.setdefault(key, {})[monomial] = coefficient
    yield from (Polynomial(polynomial.shape, terms) for terms in groups.values() if 1 < len(terms) < len(polynomial))


def _gain(subset: Polynomial, parts: Split) -> int:
    outside = sum(factor.weight for factor in parts.left + parts.right) + scalars_weight(parts.scalars)
    identities = sum(not monomial.word for monomial in parts.inner.terms) % len(subset)  # all of them make a scalar
    is_stacked = _is_fraction(parts.scalars) and any(_is_fraction(monomial.scalars) for monomial in parts.inner.terms)
    price = 2 + 4 * identities + 24 * is_stacked  # of the brackets, and of a fraction in a fraction
    return subset.weight - (outside + coefficient_weight(parts.coefficient) + parts.inner.weight + price)


def _is_fraction(scalars: Scalars) -> bool:
    return any(exponent < 0 and not isinstance(scalar.term, Constant) for scalar, exponent in scalars)


def factor_once(ring: Ring, polynomial: Polynomial, bracket: Callable[[Polynomial], Polynomial]) -> Polynomial | None:
    """The polynomial with the most rewarding common factor taken out, or None if none is worth it."""
    if len(polynomial) < 2:
        return None
    subset, parts = max(((s, split(s)) for s in _subsets(polynomial)), key=lambda pair: _gain(*pair))
    if _gain(subset, parts) <= 0:
        return None
    joined = parts.around(ring, bracket(parts.inner))
    total = single(polynomial.shape, coefficient=0)
    for monomial, coefficient in polynomial:
        if monomial not in subset.terms:
            total += single(polynomial.shape, *monomial, coefficient)
        elif monomial == subset.first[0]:
            total += joined
    return total


def denominators(polynomial: Polynomial) -> Scalars:
    """The least product of scalars that clears the fractions."""
    lowest: dict[Factor, Number] = {}
    for monomial in polynomial.terms:
        for scalar, exponent in monomial.scalars:
            lowest[scalar] = min(exponent, lowest.get(scalar, 0))
    cleared: Scalars = ()
    for scalar, exponent in lowest.items():
        cleared = merged(cleared, ((scalar, -exponent),) if exponent else ())
    return cleared
