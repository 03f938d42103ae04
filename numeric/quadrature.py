"""Integrals by adaptive Gauss-Legendre quadrature, of stacks of matrices and of Duals, in either number system.

A panel is halved until its halves add up to what it gave, so the error is estimated and not bounded. An infinite
range, and a finite one that resists, is first put through a double-exponential change of variable. Blind spot: a spike
that is much narrower than the gaps between the nodes, and that stands on something broad.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from flint import arb

from numeric import floats, precise
from numeric.arrays import Array, Imprecise, Numbers, Undefined
from numeric.dual import Matrix, components, linear, primal

_NODES = 20  # in a panel

# As shares of the integral of the absolute value: the error of a panel, a panel at an end, and the result's radius.
_TOLERANCE: dict[Numbers, float] = {precise: 1e-23, floats: 1e-10}
_TAIL: dict[Numbers, float] = {precise: 1e-22, floats: 1e-8}
_RADIUS = 1e-21
_MASS_TOLERANCE = 1 / 8  # the two sides of a pole in the middle of a panel cancel, but their masses do not settle

_GUARD = 1 / 16  # the width of a panel at an end
_MOST_PANELS = 60

Span = tuple[float, float]
Integrand = Callable[[Matrix], Matrix]


@dataclass(frozen=True)
class _Change:
    """A change of variable: the new variable's value and derivative at t, and how the range of t is first cut."""

    at: Callable[[arb], tuple[arb, arb]]
    cuts: tuple[float, ...]
    rounds: int
    precise_ends: Span | None = None  # where the range is cut off
    rough_ends: Span | None = None


def _between(t: arb) -> tuple[arb, arb]:
    odds = (3 * t.sinh()).exp()
    return odds / (1 + odds), 3 * t.cosh() * odds / (1 + odds) ** 2


def _beyond(t: arb) -> tuple[arb, arb]:
    x = (2 * t.sinh()).exp()
    return x, 2 * t.cosh() * x


_STRAIGHT = _Change(lambda t: (t, arb(1)), (0, 1), 3)
_UNIT = _Change(_between, (-2, -1, 0, 1, 2), 6, (-5, 5), (-2.75, 2.75))
_HALF_LINE = _Change(_beyond, (-2, -1, 0, 0.5, 1, 1.5, 2.25), 9, (-5.375, 4.75), (-3.125, 3.125))
_LINE = _Change(
    lambda t: (t.sinh().sinh(), t.sinh().cosh() * t.cosh()),
    (-3, -2, -1.5, -1, 0, 1, 1.5, 2, 3),
    9,
    (-5.375, 5.375),
    (-3.875, 3.875),
)


class _Panel(NamedTuple):
    span: Span
    value: Matrix
    mass: Matrix  # the integral of the absolute value
    error: Matrix = None  # of the panel that it is a half of
    mass_error: Matrix = None


@lru_cache(maxsize=1)
def _gauss() -> list[tuple[arb, arb]]:
    return [arb.legendre_p_root(_NODES, place, weight=True) for place in range(_NODES)]


@lru_cache(maxsize=2048)
def _rule(change: _Change, span: Span, numbers: Numbers) -> Array:
    """The nodes of a panel, above their weights."""
    middle, half = (arb(span[0]) + span[1]) / 2, (arb(span[1]) - span[0]) / 2
    rule = [(change.at(middle + half * node), half * weight) for node, weight in _gauss()]
    return numbers.convert(np.array([[x.mid(), (slope * weight).mid()] for (x, slope), weight in rule], dtype=object).T)


def _panels(function: Integrand, change: _Change, spans: list[Span], numbers: Numbers, axes: int) -> list[_Panel]:
    nodes, weights = np.hstack([_rule(change, span, numbers) for span in spans]).reshape(2, -1, *(1,) * axes)
    terms = function(nodes) * weights

    def totals(array: Array) -> Array:
        sums: Array = array.reshape(len(spans), _NODES, *array.shape[1:]).sum(axis=1)
        return sums

    values, masses = linear(totals, terms), linear(lambda array: totals(abs(array)), terms)
    return [_Panel(span, values[place], masses[place]) for place, span in enumerate(spans)]


def _least(array: Array) -> Array:
    """The least that the size of each entry can be."""
    return precise.each(lambda x: arb(x).abs_lower(), array) if array.dtype.hasobject else abs(array)


def _is_small(error: Matrix, mass: Matrix, share: float) -> bool:
    room = linear(lambda array: _least(array) * share, mass) - linear(_least, error)
    return all((array >= 0).all() for array in components(room))


def _is_finite(x: Matrix) -> bool:
    return all(
        all(arb(entry).is_finite() for entry in array.flat) if array.dtype.hasobject else np.isfinite(array).all()
        for array in components(x)
    )


def _adaptive(function: Integrand, change: _Change, numbers: Numbers, axes: int) -> Matrix | None:
    """None if the panels do not settle. Raises Undefined if the integrand does not die away at the ends."""
    ends = change.precise_ends if numbers is precise else change.rough_ends
    cuts = (ends[0], *change.cuts, ends[1]) if ends else change.cuts
    guards = [(ends[0], ends[0] + _GUARD), (ends[1] - _GUARD, ends[1])] if ends else []
    first = _panels(function, change, [*guards, *pairwise(cuts)], numbers, axes)
    settled, waiting = list[_Panel](), first[len(guards) :]
    for _ in range(change.rounds):
        mass = sum(panel.mass for panel in (*settled, *waiting))
        if not _is_finite(mass) or not all(_is_small(end.mass, mass, _TAIL[numbers]) for end in first[: len(guards)]):
            raise Undefined("an integral")
        spans = [half for (a, b), *_ in waiting for half in ((a, (a + b) / 2), ((a + b) / 2, b))]
        halves = _panels(function, change, spans, numbers, axes)
        for whole, left, right in zip(waiting, halves[::2], halves[1::2], strict=True):
            error, mass_error = whole.value - left.value - right.value, whole.mass - left.mass - right.mass
            settled += (half._replace(error=error, mass_error=mass_error) for half in (left, right))
        mass = sum(panel.mass for panel in settled)
        are_good = [
            _is_small(panel.error, mass, _TOLERANCE[numbers]) and _is_small(panel.mass_error, mass, _MASS_TOLERANCE)
            for panel in settled
        ]
        waiting = [panel for panel, is_good in zip(settled, are_good, strict=True) if not is_good]
        settled = [panel for panel, is_good in zip(settled, are_good, strict=True) if is_good]
        if not waiting:
            value = sum(panel.value for panel in settled)
            if numbers is precise:
                return value + linear(lambda array: array * arb(0, _RADIUS), mass)
            return value if floats.magnitude(primal(mass)) > floats.NOISE else None
        if len(waiting) + len(settled) > _MOST_PANELS:
            break
    return None


def _unstacked(array: Array) -> Array:
    while array.ndim > 2 and len(array) == 1:
        array = array[0]
    return array


def integrate(function: Integrand, low: Matrix | None, high: Matrix | None, numbers: Numbers, axes: int) -> Matrix:
    """An end that is None is infinite. The function gets its points along a new axis, in front of `axes` others.

    Raises Undefined if the integral seems to diverge, and Imprecise if it does not settle, in floats too.
    """
    changes: tuple[_Change, ...]
    if low is not None and high is not None:
        changes, integrand = (_STRAIGHT, _UNIT), lambda u: function(low + (high - low) * u) * (high - low)
    elif low is None and high is None:
        changes, integrand = (_LINE,), function
    else:
        changes, integrand = (_HALF_LINE,), lambda u: function(high - u if low is None else low + u)
    for change in changes:
        if (value := _adaptive(integrand, change, numbers, axes)) is not None:
            return linear(_unstacked, value)
    raise Imprecise
