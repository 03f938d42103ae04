"""Polynomials in matrices: sums of coefficient x scalars x word, where a word is a product of matrix factors.

Factors are interned by a `Ring`, so they compare by identity. Nothing here builds a term.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import sympy

from derivation.terms import ONE, Index, Shape, Term

Number: TypeAlias = int | Fraction
Word: TypeAlias = tuple["Factor", ...]
Scalars: TypeAlias = tuple[tuple["Factor", Number], ...]


@dataclass(eq=False, repr=False, slots=True)
class Factor:
    """A matrix or scalar that is not taken apart. Of the last four fields, at most one is set."""

    term: Term
    rank: int  # the order of first appearance, in which scalars are written
    weight: int
    symbols: frozenset[sympy.Symbol]
    flipped: bool = False  # the term is the Transpose of `T.term`
    T: "Factor" = field(init=False)
    unit: Index | None = None  # of a column of the identity, or its transpose: which one
    cycle: Word = ()  # of a trace or a form such as x^T A y: its factors
    inside: "Polynomial | None" = None  # of a bracket: the sum in it
    entries: tuple[tuple[Word, int], ...] = ()  # of an entrywise product: its operands and their exponents

    @property
    def opens_left(self) -> bool:
        """Whether it is a row, so that anything may stand to its left."""
        return self.term.shape.rows is ONE

    @property
    def opens_right(self) -> bool:
        return self.term.shape.cols is ONE


class Monomial(NamedTuple):
    """The empty word is the identity. No stretch of a word is 1 x 1: such a stretch is among the scalars."""

    scalars: Scalars = ()
    word: Word = ()

    @property
    def factors(self) -> Iterator[Factor]:
        yield from (scalar for scalar, _ in self.scalars)
        yield from self.word


@dataclass(frozen=True, slots=True)
class Polynomial:
    """The monomials keep the order in which they were written."""

    shape: Shape
    terms: dict[Monomial, Number]

    def __len__(self) -> int:
        return len(self.terms)

    def __iter__(self) -> Iterator[tuple[Monomial, Number]]:
        return iter(self.terms.items())

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return collect(self.shape, (*self, *other))

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + other.scaled(-1)

    def scaled(self, by: Number, scalars: Scalars = ()) -> "Polynomial":
        terms = self.terms
        if scalars:
            terms = {Monomial(merged(m.scalars, scalars), m.word): c for m, c in terms.items()}
        return Polynomial(self.shape, terms if by == 1 else {m: plain(c * by) for m, c in terms.items()})

    @property
    def T(self) -> "Polynomial":
        return Polynomial(self.shape.transposed, {Monomial(m.scalars, transposed(m.word)): c for m, c in self})

    @property
    def key(self) -> tuple[Shape, frozenset[tuple[Monomial, Number]]]:
        return self.shape, frozenset(self.terms.items())

    @property
    def first(self) -> tuple[Monomial, Number]:
        return next(iter(self))

    @property
    def factors(self) -> Iterator[Factor]:
        for monomial in self.terms:
            yield from monomial.factors

    @property
    def weight(self) -> int:
        """About how long it is in print, on the scale of `spelling.size`."""
        return sum(2 + coefficient_weight(c) + scalars_weight(m.scalars) + word_weight(m) for m, c in self)


def plain(number: Number) -> Number:
    """An int where it can be, which is much faster than a Fraction."""
    return number.numerator if number.denominator == 1 else number


def is_scalar(shape: Shape) -> bool:
    return shape.rows is ONE and shape.cols is ONE


def coefficient_weight(coefficient: Number) -> int:
    return 0 if coefficient in (1, -1) else 3


def scalars_weight(scalars: Scalars) -> int:
    """A scalar is a little lighter than a matrix, so that A u = a u is used from left to right."""
    return sum(scalar.weight - (exponent == 1) for scalar, exponent in scalars)


def word_weight(monomial: Monomial) -> int:
    return sum(factor.weight for factor in monomial.word) or (0 if monomial.scalars else 2)


def single(shape: Shape, scalars: Scalars = (), word: Word = (), coefficient: Number = 1) -> Polynomial:
    return Polynomial(shape, {Monomial(scalars, word): coefficient} if coefficient else {})


def collect(shape: Shape, terms: Iterable[tuple[Monomial, Number]]) -> Polynomial:
    total: dict[Monomial, Number] = {}
    for monomial, coefficient in terms:
        total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
    return Polynomial(shape, {monomial: coefficient for monomial, coefficient in total.items() if coefficient})


def merged(first: Scalars, second: Scalars) -> Scalars:
    if not second or (not first and len(second) == 1):
        return first or second
    exponents = dict(first)
    for scalar, exponent in second:
        exponents[scalar] = exponents.get(scalar, 0) + exponent
    return tuple(sorted((pair for pair in exponents.items() if pair[1]), key=lambda pair: pair[0].rank))


def raised(scalars: Scalars, power: Number) -> Scalars:
    return tuple((scalar, exponent * power) for scalar, exponent in scalars)


def transposed(word: Word) -> Word:
    return tuple(factor.T for factor in reversed(word))


def word_shape(word: Word) -> Shape:
    return Shape(word[0].term.shape.rows, word[-1].term.shape.cols)


def ranks(word: Word) -> tuple[int, ...]:
    return tuple(factor.rank for factor in word)
