"""The limits of sequences and the sums of series, from their first terms, in precise numbers.

A result is a ball whose radius is an estimate: two independent values for it agreed to far more digits than that.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import comb, prod

import numpy as np
from flint import arb, fmpq

from numeric import precise
from numeric.arrays import Array, Imprecise, Undefined
from numeric.dual import Dual, Matrix, components, linear, split, top_level, zeros_like
from numeric.precise import Number

_TOLERANCE = 1e-23
_RADIUS = 1e-21
_TAIL = 8  # negligible terms that end a series
_REST = 1_000  # times the largest of those, for all that follow
LEVIN_TERMS = 48


def componentwise(function: Callable[[list[Array]], Array], matrices: Sequence[Matrix]) -> Matrix:
    """A function of a sequence of arrays, applied to the values of some Duals and to each of their slopes."""
    if (level := top_level(*matrices)) < 0:
        return function(list(np.broadcast_arrays(*matrices)))
    parts = [split(matrix, level) for matrix in matrices]
    slopes = [zeros_like(value) if slope is None else slope for value, slope in parts]
    return Dual(level, componentwise(function, [value for value, _ in parts]), componentwise(function, slopes))


def _agreed(*estimates: Number) -> Number:
    last = arb(estimates[-1])
    scale = max(arb(1), last.abs_lower())
    if not all(arb(other - last).abs_lower() < _TOLERANCE * scale for other in estimates) or not last.is_finite():
        raise Imprecise
    return last + arb(0, _RADIUS * scale)


def agreed(estimates: Sequence[Matrix]) -> Matrix:
    """The last of some estimates of one value. Raises Imprecise if they differ."""
    return componentwise(lambda arrays: precise.each(_agreed, *arrays), estimates)


def interpolated(points: Sequence[fmpq], values: Sequence[Matrix], at: fmpq) -> Matrix:
    """The value of the polynomial through these points."""
    weights = [prod(((at - b) / (a - b) for b in points if b != a), start=precise.ONE) for a in points]
    return sum(value * precise.filled(1, 1, weight) for weight, value in zip(weights, values, strict=True))


def _size(terms: Sequence[Matrix]) -> arb:
    return max(arb(entry).abs_upper() for term in terms for array in components(term) for entry in array.flat)


def has_died_away(terms: Sequence[Matrix], tolerance: float = _TOLERANCE / 100) -> bool:
    """Whether the last terms of a series are too small to matter beside the largest."""
    tail = _size(terms[-_TAIL:])
    return bool(tail.is_finite() and tail <= tolerance * min(arb(1), _size(terms[:LEVIN_TERMS])))


def truncated(terms: Sequence[Matrix]) -> Matrix:
    """The sum of a series that has died away."""
    rest = arb(0, _REST * _size(terms[-_TAIL:]))
    return linear(lambda array: array + rest, sum(terms))


def _levin(terms: Sequence[arb], skipped: int) -> arb:
    """Levin's u-transformation of the partial sums."""
    order, top, bottom = len(terms) - skipped - 1, arb(0), arb(0)
    for j, (term, total) in enumerate(list(zip(terms, accumulate(terms), strict=True))[skipped:]):
        weight = (-1) ** j * comb(order, j) * arb(skipped + j + 1) ** (order - 2) / term
        top, bottom = top + weight * total, bottom + weight
    return top / bottom


def _accelerated(*entries: Number) -> Number:
    """The transformation sums divergent series too, so the terms must be seen to fall: faster than 1/n, or in turn."""
    if not any(map(precise.side, entries[-_TAIL:])):
        return sum(entries)
    terms = [arb(entry) for entry in entries]
    halfway, last = abs(terms[len(terms) // 2 - 1]), abs(terms[-1])
    alternates = terms[-1] * terms[-2] < 0
    if not last < halfway * (0.8 if alternates else 0.42) or not last < abs(terms[-3]):
        raise Undefined("an infinite sum")
    return _agreed(_levin(terms[:-5], 4), _levin(terms, 6))


def accelerated(terms: Sequence[Matrix]) -> Matrix:
    """The sum of a series whose terms follow a smooth law, from LEVIN_TERMS of them."""
    return componentwise(lambda arrays: precise.each(_accelerated, *arrays), terms)
