"""The search for the worst case of an inequality: descent on its slack, within the facts."""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np

from derivation.judges.crosscheck.atoms import STRICT, Atom
from derivation.judges.crosscheck.drawing import Drawn
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.limits import Meter
from derivation.judges.crosscheck.plans import keys_in
from derivation.judges.crosscheck.points import Layout, Point, Role
from derivation.judges.crosscheck.solving import DENOMINATORS, System
from numeric import floats, solve
from numeric.arrays import Array

_CROWD = 200  # random points, of which the worst starts the descent
_ROUNDS = 14
_OVERSHOOT = 0.02  # how far past zero the descent aims
_WEIGHTS = (0.5, 20)  # of the facts against the slack: first loosely, since a tight rein makes for short steps


def worst_cases(goal: Atom, start: Drawn, meter: Meter, *, relative: bool) -> Iterator[Point]:
    """Points that meet the facts, and at which floats say that the goal fails or may fail.

    A `relative` slack is measured against the size of the sides, which keeps the descent from settling for zero.
    """
    point, system = start.point, System(start.facts, start.point)
    keys = [key for key in (*keys_in(goal, point, meter), *start.keys) if key.role is not Role.INNER]
    layout = system.movable(keys)
    if not layout.keys:
        return

    def slack(rows: Array) -> Array:
        env = environment_at(point, floats, meter, layout.matrices(rows, point.space))
        least: Array = point.space.unstacked(goal.slack(env), len(rows)).min(axis=1)
        if relative:
            least = least / (
                1e-9 + sum(np.abs(point.space.unstacked(side, len(rows))).max(axis=1) for side in goal.sides(env))
            )
        return least

    facts = system.residuals(point, layout, start.facts, 0, meter)

    def residuals(weight: float, rows: Array) -> Array:
        return np.column_stack([weight * facts(rows), np.minimum(-slack(rows) - _OVERSHOOT, 0)])

    crowd = _crowd(layout, start, point.draw.source("crowd").random)
    x = crowd[np.nan_to_num(slack(crowd), nan=np.inf).argmin()]
    for weight in _WEIGHTS if start.facts else _WEIGHTS[:1]:
        x, _ = solve.least_squares(partial(residuals, weight), x, _ROUNDS)
    tolerance = 1e-4 if goal.sign in STRICT else -1e-10
    if not slack(x[None])[0] < tolerance:
        return
    x, length = solve.least_squares(facts, x, _ROUNDS)
    if length < 1e-6 and slack(x[None])[0] < tolerance:
        inside = (
            system.descend(point, layout, start.facts, x, meter)
            if any(fact.has_slack for fact in start.facts)
            else None
        )
        for candidate in (x,) if inside is None else (x, inside, x + (inside - x) / 100):
            yield from system.settled(point, layout, candidate, system.plan(point.draw, meter), meter, DENOMINATORS)


def _crowd(layout: Layout, start: Drawn, random: Random) -> Array:
    """The start, and points whose unconstrained matrices are drawn afresh, each on a scale of its own."""
    columns = []
    for key in layout.keys:
        block = np.tile(floats.convert(start.point[key]).ravel(), (_CROWD, 1))
        if key not in start.keys:
            bits = np.frombuffer(random.randbytes(2 * (_CROWD - 1) * (key.size + 1)), dtype="<i2") / 2**15
            uniform = bits.reshape(_CROWD - 1, key.size + 1)
            block[1:] = uniform[:, 1:] * 2 * 30 ** uniform[:, :1]
        columns.append(block)
    return np.hstack(columns)
