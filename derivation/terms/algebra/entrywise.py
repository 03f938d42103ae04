"""Entrywise products and quotients, which commute and cancel as those of numbers do."""

from functools import reduce

from derivation.terms import Div, Hadamard, Ones, Shape, Term
from derivation.terms.algebra.polynomials import (
    Monomial,
    Number,
    Polynomial,
    Word,
    collect,
    merged,
    ranks,
    single,
    transposed,
)
from derivation.terms.algebra.ring import Ring
from derivation.terms.algebra.spelling import spell


def hadamard(ring: Ring, left: Polynomial, right: Polynomial, exponent: int = 1) -> Polynomial:
    """The entrywise product of `left` with a power of the word of each monomial of `right`."""
    terms: list[tuple[Monomial, Number]] = []
    for m, c in left:
        for n, d in right:
            entries = _entries(m.word)
            for word, count in _entries(n.word).items():
                entries[word] = entries.get(word, 0) + count * exponent
            terms += _product(ring, entries, left.shape).scaled(c * d, merged(m.scalars, n.scalars))
    return collect(left.shape, terms)


def _entries(word: Word) -> dict[Word, int]:
    if word and all(isinstance(factor.term, Ones) or isinstance(factor.T.term, Ones) for factor in word):
        return {}
    return dict(word[0].entries) if len(word) == 1 and word[0].entries else {word: 1}


def _product(ring: Ring, exponents: dict[Word, int], shape: Shape) -> Polynomial:
    entries = tuple(pair for pair in exponents.items() if pair[1])
    if not entries:
        return ring.ones(shape)
    if len(entries) == 1 and entries[0][1] == 1:
        return single(shape, word=entries[0][0])
    flipped = tuple((transposed(word), count) for word, count in entries)
    if _transposes(flipped) < _transposes(entries):
        return _product(ring, dict(flipped), shape.transposed).T
    keys = (frozenset((ranks(word), count) for word, count in side) for side in (entries, flipped))
    factor = ring.intern(next(keys), next(keys), lambda: _spell(entries, shape))
    if not factor.entries:
        factor.T.entries, factor.entries = flipped, entries
    return ring.of(factor)


def _transposes(entries: tuple[tuple[Word, int], ...]) -> int:
    return sum(factor.flipped for word, _ in entries for factor in word)


def _spell(entries: tuple[tuple[Word, int], ...], shape: Shape) -> Term:
    above = [spell(single(shape, word=word)) for word, count in entries for _ in range(count)]
    below = [spell(single(shape, word=word)) for word, count in entries for _ in range(-count)]
    numerator = reduce(Hadamard, above) if above else Ones(*shape)
    return Div(numerator, reduce(Hadamard, below)) if below else numerator
