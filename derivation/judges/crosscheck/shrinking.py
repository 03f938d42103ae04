"""Making a counterexample small enough to check by hand. Every candidate is confirmed as the first one was."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
from flint import fmpq

from derivation.judges.crosscheck.drawing import draw_point
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.integers import Integers
from derivation.judges.crosscheck.limits import PHASE_WORK, POINT_WORK, Meter
from derivation.judges.crosscheck.points import Key
from derivation.judges.crosscheck.sizes import small_size_sets
from derivation.judges.crosscheck.styles import PLAIN, TYPICAL, Draw
from derivation.judges.crosscheck.trial import OBSTACLES, Failure, failure_at
from derivation.judges.crosscheck.witness import evaluated
from numeric import floats, precise
from numeric.arrays import Array
from numeric.precise import Number

_DRAWS = 9  # at each set of sizes
_SIZE_SETS = 30
_IRRATIONAL = 100
_ALL_ZERO = 8  # a zero matrix looks like a quibble, so it is used only where it must be


def _ugliness(x: Number) -> int:
    if type(x) is not fmpq:
        return _IRRATIONAL
    return int(min(_IRRATIONAL, x.p.bit_length() + 3 * (x.q - 1).bit_length() + (x < 0)))


def _cost(matrix: Array) -> int:
    return sum(map(_ugliness, matrix.flat)) or _ALL_ZERO


def _total_cost(failure: Failure) -> int:
    return sum(_cost(failure.drawn.point[key]) for key in evaluated(failure)[1])


def _failures(like: Failure, sizes: Integers, draws: list[Draw], meter: Meter) -> Iterator[Failure]:
    for draw in draws:
        if meter.spent < PHASE_WORK:
            with suppress(*OBSTACLES):
                if failure := failure_at(like.case, draw_point(like.case, sizes, draw, meter), meter):
                    yield failure


def _at_small_sizes(failure: Failure, seed: int) -> Failure:
    """The plainest failure at the smallest sizes that show any."""
    meter, own = Meter(POINT_WORK), failure.drawn.point.sizes
    plain = [Draw(seed, PLAIN[variant % len(PLAIN)], variant) for variant in range(4 * _DRAWS)]
    smaller = (
        sizes for sizes in islice(small_size_sets(failure.case), _SIZE_SETS) if sum(sizes.values()) < sum(own.values())
    )
    for sizes in (*smaller, own):
        found = list(_failures(failure, sizes, plain[:_DRAWS], meter))
        if not found:
            found = [failure] if sizes is own else list(_failures(failure, sizes, [Draw(seed, TYPICAL)], meter))
            found += _failures(failure, sizes, plain[_DRAWS:], meter) if found else ()
        if found:
            break
    return min(found, key=_total_cost)


def _simpler(x: Number) -> list[fmpq]:
    """Plainer numbers to try in place of x, the plainest first."""
    candidates = [fmpq(k) for k in (0, 1, -1, 2, -2)]
    if 1e-100 < (size := abs(floats.of(x)) if abs(x) < 10**100 else 0) and (sign := precise.side(x)):
        power = int(np.ceil(np.log10(size)))
        candidates += [sign * fmpq(10) ** k for k in range(min(power, 1), power + 1)]
        candidates += [fmpq(round(floats.of(x) * q), q) for q in (1, 2, 10, 100)]
    return sorted({y for y in candidates if _ugliness(y) < _ugliness(x)}, key=lambda y: (_ugliness(y), y))


def _variations(matrix: Array, i: int, j: int) -> Iterator[Array]:
    """With one entry simpler, and its mirror image too if the matrix is symmetric there."""
    mirrored = matrix.shape[0] == matrix.shape[1] and i < j and matrix[i, j] == matrix[j, i]
    for value in _simpler(matrix[i, j]):
        changed = matrix.copy()
        changed[i, j] = value
        if mirrored:
            changed[j, i] = value
        if _cost(changed) < _cost(matrix):
            yield changed


def _with_value(failure: Failure, key: Key, value: Array, meter: Meter) -> Failure | None:
    drawn = replace(failure.drawn, point=failure.drawn.point.with_values({key: value}))
    with suppress(*OBSTACLES):
        env = environment_at(drawn.point, precise, meter)
        if all(fact.holds(env) for fact in drawn.facts):
            return failure_at(failure.case, drawn, meter)
    return None


def shrunk(failure: Failure, seed: int) -> Failure:
    failure, meter = _at_small_sizes(failure, seed), Meter(PHASE_WORK)
    for key in evaluated(failure)[1]:
        for i, j in np.ndindex(key.rows, key.cols):
            if meter.spent < meter.allowance:
                tried = (
                    _with_value(failure, key, value, meter) for value in _variations(failure.drawn.point[key], i, j)
                )
                failure = next(filter(None, tried), failure)
    return failure
