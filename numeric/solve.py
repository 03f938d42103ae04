"""Solving equations: linear ones exactly, and the rest by damped Gauss-Newton steps, refined in high precision.

Every loop has a fixed number of rounds. A search may miss a solution; what it returns is for the caller to verify.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from flint import arb, fmpq

from numeric import floats, precise
from numeric.arrays import Array

Residuals: TypeAlias = Callable[[Array], Array]
"""From points, one to a row, to their residuals, one row each."""

SOLVED = 1e-11
"""A float residual below this is worth refining."""

_STEP = 1e-5
_DAMPINGS = np.array([1e-16, 1e-16, 1e-9, 1e-6, 1e-4, 1e-3, 1e-2, 0.1, 1, 4, 16, 100, 1e3, 1e5])[:, None]
_STRETCH = np.array([1, 2] + [1] * (len(_DAMPINGS) - 2))[:, None]  # a double step lands on a double root
_REFINED, _RADIUS = 1e-80, 1e-40  # the radius allows for a double root


def linear_step(slopes: Array, residual: Array) -> Array | None:
    """A step with slopes @ step + residual = 0 that moves only the earliest unknowns it can, or None if none exists."""
    rows, pivots = precise.echelon(np.column_stack([slopes, -residual]))
    unknowns = slopes.shape[1]
    if unknowns in pivots:
        return None
    step = precise.filled(1, unknowns)[0]
    step[pivots] = rows[:, -1]
    result: Array = step
    return result


def jacobian(residuals: Residuals, x: Array) -> Array:
    """By central differences. An unknown that cannot move without leaving the domain counts as having no effect."""
    steps = _STEP * (0.1 + np.abs(x))
    shifts = np.diag(steps)
    values = residuals(np.concatenate([x + shifts, x - shifts]))
    slopes = (values[: len(x)] - values[len(x) :]).T / (2 * steps)
    return np.where(np.isfinite(slopes), slopes, 0)


def _lengths(residuals: Array) -> Array:
    lengths = np.sqrt((residuals * residuals).sum(axis=1))
    return np.where(np.isfinite(lengths), lengths, np.inf)


def least_squares(residuals: Residuals, x: Array, rounds: int) -> tuple[Array, float]:
    """A point near x where the residuals are small, and their length there. Each round tries many dampings at once."""
    values = residuals(x[None])
    residual, length, slow = values[0], _lengths(values)[0], 0
    for _ in range(rounds):
        if not SOLVED / 100 < length < np.inf or slow == 3:
            break
        left, singular, right = np.linalg.svd(jacobian(residuals, x), full_matrices=False)
        if not singular[0] > 0:
            break
        gains = singular / (singular**2 + _DAMPINGS * singular[0] ** 2)
        candidates = x - (_STRETCH * gains * (residual @ left)) @ right
        values = residuals(candidates)
        lengths = _lengths(values)
        best = int(lengths.argmin())
        if not lengths[best] < length:
            break
        slow = slow + 1 if lengths[best] > 0.9 * length else 0
        x, residual, length = candidates[best], values[best], lengths[best]
    return x, float(length)


def refine(rough: Residuals, exact: Callable[[Array], Array], x: Array) -> Array | None:
    """Balls around a solution near x, or None unless Newton's steps close in on it as they do on a simple root."""
    inverse = np.linalg.pinv(jacobian(rough, x), rcond=1e-7)
    point, last = precise.each(arb, x), np.inf
    while True:
        residual = floats.convert(exact(point))
        length = np.abs(residual).max()
        step = inverse @ residual
        if max(length, np.abs(step).max()) < _REFINED:
            return precise.each(lambda value: arb(value, _RADIUS), point)
        if not length < last / 1000:
            return None
        point, last = precise.each(lambda value, move: (value - move).mid(), point, step), length


def rounded(x: Array, denominator: int) -> Array:
    return precise.each(lambda value: fmpq(round(value * denominator), denominator), x)
