"""Counterexamples as people read them, and the search for one that is small enough to check by hand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import isfinite

import numpy as np
from flint import arb, fmpq

from derivation.crosscheck.drawing import Drawn, Unmet, draw_point
from derivation.crosscheck.evaluate import scope_at
from derivation.crosscheck.hearing import Failure, Inexact, failing_atom
from derivation.crosscheck.integers import Misfit
from derivation.crosscheck.limits import POINT_WORK, THOROUGH_WORK, Meter
from derivation.crosscheck.outcomes import Counterexample, Value
from derivation.crosscheck.points import Key, Role
from derivation.crosscheck.scope import Scope
from derivation.crosscheck.sizes import small_size_sets
from derivation.crosscheck.styles import PLAIN, TYPICAL, Draw
from derivation.errors import LimitExceeded
from derivation.terms import Normal, Random, free_symbols
from numeric import precise
from numeric.arrays import Array, Undefined
from numeric.precise import Number

_DRAWS = 9  # at each set of sizes
_LONGEST_FRACTION = 80  # bits
_UNUSABLE = (Misfit, Inexact, LimitExceeded, Undefined, Unmet)


def _text(x: Number) -> str:
    if type(x) is fmpq and x.height_bits() <= _LONGEST_FRACTION:
        return str(x)
    return "0" if 0 in arb(x) else str(arb(x).mid().str(6, radius=False))


def _json(x: Number) -> int | float | str:
    if type(x) is fmpq and x.q == 1 and abs(x) < 2**53:
        return int(x)
    rough = 0.0 if 0 in arb(x) else float(arb(x))
    return rough if isfinite(rough) else _text(x)


def _value(matrices: Array) -> Value:
    """A scalar is a number and a matrix a list of rows. A random one is a list of those, one for each outcome."""
    if matrices.size > matrices.shape[-2] * matrices.shape[-1]:
        parts = [_value(matrix) for matrix in matrices.reshape(-1, *matrices.shape[-2:])]
        return Value([part.numbers for part in parts], " or ".join(part.text for part in parts))
    if matrices.size == 1:
        return Value(_json(matrices.item()), _text(matrices.item()))
    rows = matrices.reshape(matrices.shape[-2:])
    text = ", ".join(f"[{', '.join(map(_text, row))}]" for row in rows)
    return Value([list(map(_json, row)) for row in rows], f"[{text}]")


def _label(key: Key) -> str:
    return f"{key.name}_{{{','.join(map(str, key.indices))}}}" if key.indices else key.name


def evaluated(failure: Failure) -> tuple[Scope, list[Key]]:
    """The scope of a failure, and every matrix that its conclusion or its facts use."""
    scope = scope_at(failure.drawn.point, precise, Meter(10 * POINT_WORK))
    failure.atom.sides(scope)
    return scope, sorted({*scope.shared.seen, *failure.drawn.keys})


def _remarks(failure: Failure, scope: Scope, keys: list[Key]) -> Iterator[str]:
    for name in dict.fromkeys(_label(key) for key in keys if key.role is Role.OUTER):
        yield f"{name} is a smooth function, chosen at random"
    space = failure.drawn.point.space
    for key, law in space.laws.items():
        if law.covariance is not None:
            yield f"{_label(key)} is Gaussian"
        elif law.mean is None:
            chances = ", ".join(map(_text, space.weights[law.axis].flat))
            coupled = "" if law.noise is None else ", plus a part that follows the Gaussians"
            yield f"{_label(key)} takes its values with probabilities {chances}{coupled}"


def counterexample(failure: Failure) -> Counterexample:
    scope, keys = evaluated(failure)
    point, case = failure.drawn.point, failure.case
    values = {key: point[key] for key in keys if key.role is Role.VARIABLE}
    for key in point.space.laws:
        for table in (k for k in keys if k.role is Role.OUTCOMES and k[:2] == key[:2]):
            values[key] = point[table].reshape(-1, key.rows, key.cols)
    sides = failure.atom.sides(scope)
    shown = frozenset().union(
        *(free_symbols(part) for part in (case.conclusion, *case.facts) if not isinstance(part, Random | Normal))
    )
    sizes = [(symbol, size) for symbol, size in point.sizes.items() if symbol in shown]
    return Counterexample(
        sizes=tuple((symbol.name, size) for symbol, size in sizes if symbol not in case.indices),
        indices=tuple(
            (index.name, value) for index, value in (*(s for s in sizes if s[0] in case.indices), *failure.atom.indices)
        ),
        values=tuple((_label(key), _value(value)) for key, value in values.items()),
        lhs=_value(sides[0]),
        rhs=_value(sides[1]),
        exact=all(map(precise.is_exact, (*sides, *values.values()))),
        remarks=tuple(_remarks(failure, scope, keys)),
        point=failure,
    )


def _ugliness(x: Number) -> float:
    if type(x) is not fmpq:
        return 100
    return float(min(100, x.p.bit_length() + 3 * (x.q - 1).bit_length() + (x < 0)))


def _cost(failure: Failure) -> float:
    point = failure.drawn.point
    return sum(_ugliness(x) for key in evaluated(failure)[1] for x in point[key].flat)


def _failure_at(like: Failure, drawn: Drawn, meter: Meter) -> Failure | None:
    atom = failing_atom(like.case, drawn, meter)
    return atom and Failure(like.case, drawn, atom)


def _small_failures(failure: Failure, seed: int, meter: Meter) -> Iterator[Failure]:
    """Those with plain values at the smallest sizes that have any, or failing that, with any values."""
    total = sum(failure.drawn.point.sizes.values())
    candidates = [sizes for sizes in islice(small_size_sets(failure.case), 30) if sum(sizes.values()) <= total]
    candidates.append(failure.drawn.point.sizes)
    plain = [Draw(seed, PLAIN[variant % len(PLAIN)], variant) for variant in range(3 * _DRAWS)]
    for sizes in candidates:
        found = False
        for draw in (*plain[:_DRAWS], Draw(seed, TYPICAL), *plain[_DRAWS:]):
            if meter.spent > THOROUGH_WORK or (draw is plain[_DRAWS] and not found and sizes is not candidates[-1]):
                break
            with suppress(*_UNUSABLE):
                if smaller := _failure_at(failure, draw_point(failure.case, sizes, draw, meter), meter):
                    found = True
                    yield smaller
            if found and draw is plain[_DRAWS - 1]:
                break
        if found:
            return


def _simpler(x: Number) -> list[fmpq]:
    nearby = [fmpq(round(float(x) * q), q) for q in (1, 2, 10)] if abs(x) < 10**9 else []
    tens = [fmpq(10) ** int(np.ceil(np.log10(float(abs(x))))) * precise.side(x)] if 10 < abs(x) < 10**300 else []
    return [
        y
        for y in dict.fromkeys([precise.ZERO, precise.ONE, -precise.ONE, fmpq(2), *tens, *nearby])
        if _ugliness(y) < _ugliness(x)
    ]


def _simplified(failure: Failure, meter: Meter) -> Failure:
    """Make one entry after another simpler, with its mirror image in a symmetric matrix, while it still fails."""
    for key in evaluated(failure)[1]:
        for i, j in np.ndindex(key.rows, key.cols):
            matrix = failure.drawn.point[key]
            mirrored = key.rows == key.cols and i < j and matrix[i, j] == matrix[j, i]
            for value in _simpler(matrix[i, j]):
                if meter.spent > THOROUGH_WORK:
                    return failure
                changed = matrix.copy()
                changed[i, j] = value
                if mirrored:
                    changed[j, i] = value
                drawn = replace(failure.drawn, point=failure.drawn.point.with_values({key: changed}))
                with suppress(*_UNUSABLE):
                    scope = scope_at(drawn.point, precise, meter)
                    if all(fact.holds(scope) for fact in drawn.facts) and (
                        simpler := _failure_at(failure, drawn, meter)
                    ):
                        failure = simpler
                        break
    return failure


def shrunk(failure: Failure, seed: int) -> Failure:
    best = min(_small_failures(failure, seed, Meter(10 * POINT_WORK)), key=_cost, default=failure)
    return _simplified(best, Meter(10 * POINT_WORK))
