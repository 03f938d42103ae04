"""Shortening a polynomial by equations: the assumptions, the definitions of names, and the laws of inverses.

An equation is a polynomial that is zero. Any of its monomials may be matched inside a monomial, also under a
trace, and a multiple of the equation is then subtracted. The search is greedy, so it may miss the shortest form.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeAlias

from derivation.terms import Constant, Shape
from derivation.terms.algebra.limits import MAX_DETOURS
from derivation.terms.algebra.polynomials import (
    Factor,
    Monomial,
    Number,
    Polynomial,
    Scalars,
    is_scalar,
    merged,
    raised,
    single,
)
from derivation.terms.algebra.ring import Ring


class Rule(NamedTuple):
    pattern: Monomial
    zero: Polynomial  # in which the pattern has the coefficient 1


Rules: TypeAlias = dict[Factor, list[Rule]]
Lookup: TypeAlias = Callable[[Polynomial], list[Rules]]


def rules(equations: Iterable[Polynomial]) -> Rules:
    """Each monomial of each equation as a pattern, filed under a factor that a match must have."""
    table: Rules = {}
    for equation in equations:
        for zero in (equation,) if equation.T.key == equation.key else (equation, equation.T):
            for pattern, coefficient in zero:
                anchors = pattern.word or [s for s, _ in pattern.scalars if not isinstance(s.term, Constant)]
                if anchors and (pattern.word or is_scalar(zero.shape)):
                    table.setdefault(anchors[0], []).append(Rule(pattern, zero.scaled(1 / Fraction(coefficient))))
    return table


def shorten(ring: Ring, polynomial: Polynomial, lookup: Lookup) -> Polynomial:
    """`lookup` gives the rules that may bear on a polynomial."""
    best, detours = _descend(ring, polynomial, lookup)
    for detour in islice(detours, MAX_DETOURS):
        end, _ = _descend(ring, detour, lookup, avoid=best)
        if end.weight < best.weight:
            return shorten(ring, end, lookup)
    return best


def _descend(
    ring: Ring, polynomial: Polynomial, lookup: Lookup, avoid: Polynomial | None = None
) -> tuple[Polynomial, list[Polynomial]]:
    """Where the steepest descent ends, and the moves from there that add no monomial."""
    while True:
        moves = sorted((move for move in _moves(ring, polynomial, lookup) if move != avoid), key=lambda p: p.weight)
        if not moves or moves[0].weight >= polynomial.weight:
            return polynomial, [move for move in moves if len(move) <= len(polynomial)]
        polynomial = moves[0]


def _moves(ring: Ring, polynomial: Polynomial, lookup: Lookup) -> Iterator[Polynomial]:
    for table in lookup(polynomial):
        for monomial, coefficient in polynomial:
            for zero in _instances(ring, table, monomial, polynomial.shape):
                if monomial in zero.terms:
                    yield _in_place(polynomial, monomial, zero.scaled(-Fraction(coefficient) / zero.terms[monomial]))


def _in_place(polynomial: Polynomial, monomial: Monomial, change: Polynomial) -> Polynomial:
    """The sum of the two, with the new monomials standing where `monomial` stood."""
    total = (polynomial + change).terms
    order = [new for old in polynomial.terms for new in (change.terms if old == monomial else (old,))]
    return Polynomial(polynomial.shape, {m: total[m] for m in order if m in total})


def _instances(ring: Ring, table: Rules, monomial: Monomial, shape: Shape) -> Iterator[Polynomial]:
    """Multiples of the equations in which this monomial may appear."""
    scalars, word = monomial
    for start, factor in enumerate(word):
        for pattern, zero in table.get(factor, ()):
            end = start + len(pattern.word)
            if word[start:end] == pattern.word and (rest := _quotient(scalars, pattern.scalars)) is not None:
                left, right = ring.word(word[:start], shape.rows), ring.word(word[end:], shape.cols)
                yield ring.product(left, zero, right).scaled(1, rest)
    for scalar, exponent in scalars:
        for pattern, zero in table.get(scalar, ()):
            if (rest := _quotient(scalars, pattern.scalars)) is not None:
                yield ring.product(zero, single(shape, rest, word))
        if exponent >= 1:
            others = single(shape, merged(scalars, ((scalar, -1),)), word)
            yield from _instances_under_trace(ring, table, scalar, others)


def _instances_under_trace(ring: Ring, table: Rules, form: Factor, others: Polynomial) -> Iterator[Polynomial]:
    (scalars, word), _ = others.first
    for start, factor in enumerate(form.cycle):
        for pattern, zero in table.get(factor, ()):
            turned = form.cycle[start:] + form.cycle[:start]
            end = len(pattern.word)
            if turned[:end] == pattern.word and (rest := _quotient(scalars, pattern.scalars)) is not None:
                trace = ring.trace(ring.product(zero, ring.word(turned[end:], zero.shape.cols)))
                yield ring.product(trace, single(others.shape, rest, word))


def _quotient(scalars: Scalars, by: Scalars) -> Scalars | None:
    """None where the division would bring in a new denominator that might be zero."""
    exponents: dict[Factor, Number] = dict(scalars)
    if all(isinstance(s.term, Constant) or exponents.get(s, 0) * e >= e * e for s, e in by):
        return merged(scalars, raised(by, -1))
    return None
