"""Minimising a function under constraints from many starts at once: BFGS on an augmented Lagrangian.

Slopes are central differences, and every loop has a fixed number of rounds. A search may miss the minimum; every
point that it returns meets the constraints.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from numeric.arrays import Array

FEASIBLE = 1e-10
"""The most by which a returned point misses a constraint."""

_DIFFERENCE = 1e-6
_STEP_LENGTHS = np.array([8, 2, 1, 0.5, 0.2, 0.05, 1e-2, 2e-3, 3e-4, 3e-5, 1e-6])
_PENALTIES = (3.0, 20.0, 100.0, 1e3, 1e4)
_ROUNDS = 30
_RESTORING_ROUNDS = 12


class Values(NamedTuple):
    """One row for each point."""

    objective: Array  # infinite outside the domain
    gaps: Array  # what must be zero
    slacks: Array  # what must not be negative

    @property
    def misses(self) -> Array:
        return np.hstack([self.gaps, np.minimum(self.slacks, 0)])

    @property
    def violation(self) -> Array:
        worst: Array = np.abs(self.misses).max(axis=1, initial=0.0)
        return np.where(np.isfinite(self.objective) & np.isfinite(worst), worst, np.inf)


Function: TypeAlias = Callable[[Array], Values]


def minima(function: Function, starts: Array) -> tuple[Array, Array]:
    """The feasible points at which the descents from these starts end, and their values, lowest first."""
    x, first = starts, function(starts)
    if first.misses.shape[1]:
        scale = 1 + np.median(np.abs(first.objective)) / (1 + np.median((x * x).sum(axis=1)))
        by_gap, by_slack = np.zeros_like(first.gaps), np.zeros_like(first.slacks)
        for penalty in scale * np.array(_PENALTIES):
            x = _descended(_augmented(function, by_gap, by_slack, penalty), x)
            here = function(x)
            by_gap, by_slack = by_gap + penalty * here.gaps, np.minimum(by_slack + penalty * here.slacks, 0)
        x = _restored(function, x)
    else:
        x = _descended(lambda points: _each(function, points).objective, x)
    last = function(x)
    order = [row for row in np.argsort(last.objective, kind="stable") if last.violation[row] <= FEASIBLE]
    return x[order], last.objective[order]


def _each(function: Function, points: Array) -> Values:
    """The values at several points for each start."""
    values = function(points.reshape(-1, points.shape[-1]))
    return Values(*(part.reshape(*points.shape[:2], *part.shape[1:]) for part in values))


def _augmented(function: Function, by_gap: Array, by_slack: Array, penalty: float) -> Callable[[Array], Array]:
    def merit(points: Array) -> Array:
        objective, gaps, slacks = _each(function, points)
        shifted = (gaps + by_gap[:, None] / penalty, np.minimum(slacks + by_slack[:, None] / penalty, 0))
        total: Array = objective + penalty / 2 * sum((part * part).sum(axis=2) for part in shifted)
        return np.where(np.isfinite(total), total, np.inf)

    return merit


def _slopes(values_at: Callable[[Array], Array], x: Array) -> Array:
    """By each coordinate, along the second axis. A coordinate that cannot move in the domain has the slope 0."""
    count, steps = x.shape[1], _DIFFERENCE * (0.01 + np.abs(x))
    shifts = steps[:, :, None] * np.eye(count)
    values = values_at(x[:, None] + np.concatenate([shifts, -shifts], axis=1))
    slopes = ((values[:, :count] - values[:, count:]).T / (2 * steps.T)).T
    return np.where(np.isfinite(slopes), slopes, 0)


def _descended(merit: Callable[[Array], Array], x: Array) -> Array:
    rows, identity = np.arange(len(x)), np.eye(x.shape[1])
    value, slope = merit(x[:, None])[:, 0], _slopes(merit, x)
    inverse = identity / (1 + np.linalg.norm(slope, axis=1))[:, None, None]  # of the Hessian
    for _ in range(_ROUNDS):
        tries = x[:, None] - _STEP_LENGTHS[:, None] * (inverse @ slope[:, :, None]).mT
        values = merit(tries)
        best = values.argmin(axis=1)
        gains = values[rows, best] < value - 1e-12 * np.abs(value) - 1e-18
        if not gains.any():
            break
        step = np.where(gains[:, None], tries[rows, best] - x, 0)
        x, value = x + step, np.where(gains, values[rows, best], value)
        slope, before = _slopes(merit, x), slope
        bend = ((slope - before) * step).sum(axis=1)[:, None, None]
        turn = identity - step[:, :, None] * (slope - before)[:, None] / bend
        updated = turn @ inverse @ turn.mT + step[:, :, None] * step[:, None] / bend
        inverse = np.where(bend > 1e-18, updated, 4 * inverse)
    return x


def _restored(function: Function, x: Array) -> Array:
    """The points, moved onto the constraints by Gauss-Newton steps."""
    for _ in range(_RESTORING_ROUNDS):
        here = function(x)
        if not (here.violation[np.isfinite(here.violation)] > FEASIBLE / 100).any():
            break
        binds = np.hstack([np.ones_like(here.gaps), here.slacks < FEASIBLE])
        slopes = _slopes(lambda points: np.concatenate(_each(function, points)[1:], axis=2), x).mT * binds[:, :, None]
        x = x - (np.linalg.pinv(slopes, rcond=1e-8) @ np.nan_to_num(here.misses)[:, :, None])[:, :, 0]
    return x
