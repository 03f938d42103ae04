"""Special functions and their derivatives of every order, from FLINT's power series, in either number system."""

from collections.abc import Callable
from math import factorial, isfinite, nan
from typing import Any

import numpy as np
from flint import arb, arb_series, ctx, fmpq, fmpz

from numeric import precise
from numeric.arrays import Array, Imprecise, Tie, Undefined
from numeric.dual import Dual, Matrix
from numeric.precise import Number

_HIGHEST_ORDER = 8  # FLINT cuts its series off after ten terms
_LARGEST_FACTORIAL = 200  # that is kept exact
_FLOAT_BITS = 64

_SERIES: dict[str, tuple[Callable[[Any], Any], int]] = {
    # Each function is the derivative of this order of a function of series.
    "arcsin": (arb_series.asin, 0),
    "arctan": (arb_series.atan, 0),
    "erf": (arb_series.erf, 0),
    "gamma": (arb_series.gamma, 0),
    "digamma": (arb_series.lgamma, 1),
    "trigamma": (arb_series.lgamma, 2),
}
NAMES = (*_SERIES, "floor")


def _floor(order: int, x: Number) -> Number:
    if type(x) is fmpq and (x.q != 1 or not order):
        return fmpq(0 if order else x.floor())
    if (whole := arb(x).floor().unique_fmpz()) is None:
        raise Tie
    if order and x == whole:
        raise Undefined("a derivative")
    return fmpq(0 if order else whole)


def _value(name: str, order: int, x: Number) -> Number:
    if name == "floor":
        return _floor(order, x)
    if name == "gamma" and not order and type(x) is fmpq and x.q == 1 and 0 < x <= _LARGEST_FACTORIAL:
        return fmpq(fmpz.fac_ui(int(x) - 1))
    function, shift = _SERIES[name]
    if (order := order + shift) > _HIGHEST_ORDER:
        raise Imprecise
    coefficients = function(arb_series([arb(x), 1], prec=order + 1)).coeffs()
    value = coefficients[order] * factorial(order) if order < len(coefficients) else arb(0)
    if not value.is_finite():
        raise Undefined(f"a value of {name}")
    return precise.ZERO if value.is_zero() else value


def _rough(name: str, order: int, x: float) -> float:
    try:
        return float(_value(name, order, arb(x))) if isfinite(x) else nan
    except Undefined:
        return nan


def _each(name: str, order: int, x: Array) -> Array:
    if x.dtype.hasobject:
        return precise.each(lambda entry: _value(name, order, entry), x)
    with ctx.workprec(_FLOAT_BITS):
        return np.array([_rough(name, order, entry) for entry in x.ravel().tolist()]).reshape(x.shape)


def special(name: str, x: Matrix, order: int = 0) -> Matrix:
    """The derivative of this order of one of NAMES, at each entry."""
    if type(x) is not Dual:
        return _each(name, order, x)
    return Dual(x.level, special(name, x.value, order), special(name, x.value, order + 1) * x.slope)
