"""Exact expectations of polynomials in a standard normal vector, as weighted sums over integer points.

The rule is Stirling's interpolation formula, integrated term by term. Some weights are negative, so it is not a
distribution, and says nothing of a function that is not a polynomial.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

import numpy as np
from flint import fmpq, fmpz_poly

from numeric.arrays import Array


def _central_difference(order: int) -> list[tuple[int, fmpq]]:
    """The points and weights of the difference of order 2 * `order`, times the mean of its Stirling polynomial."""
    in_square = prod((fmpz_poly([-k * k, 1]) for k in range(order)), start=fmpz_poly([1]))
    mean = sum(c * prod(range(1, 2 * k, 2)) for k, c in enumerate(in_square.coeffs()))
    scale = fmpq(mean, factorial(2 * order))
    return [(j - order, scale * (-1) ** j * comb(2 * order, j)) for j in range(2 * order + 1)]


def point_count(dimension: int, degree: int) -> int:
    """How many points `normal_rule` has at most."""
    return sum(2**k * comb(dimension, k) * comb(degree // 2, k) for k in range(degree // 2 + 1))


@lru_cache(maxsize=64)
def normal_rule(dimension: int, degree: int) -> tuple[Array, Array]:
    """Points (one to a row) and their weights, exact up to this total degree."""
    weights: dict[tuple[int, ...], fmpq] = defaultdict(fmpq)
    for order in range(degree // 2 + 1):
        for axes in combinations_with_replacement(range(dimension), order):
            for picks in product(*(_central_difference(axes.count(axis)) for axis in range(dimension))):
                weights[tuple(place for place, _ in picks)] += prod(weight for _, weight in picks)
    points = np.array([[fmpq(place) for place in point] for point in weights], dtype=object)
    return points, np.fromiter(weights.values(), dtype=object)
