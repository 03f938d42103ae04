"""Floating-point numbers: quick, and trusted only to nominate.

A value that does not exist is NaN, and so is one that rounding may have made up, such as the reciprocal of 1e-16.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from flint import fmpq

from numeric.arrays import Array

NOISE = 1e-11
"""Anything smaller may be a rounded zero."""

_ASYMMETRY = 1e-3  # loose enough for a finite difference to step off the symmetric matrices


def _nonzero(x: Array) -> Array:
    return np.where(np.abs(x) > NOISE, x, np.nan)


def _sqrt(x: Array) -> Array:
    return np.sqrt(np.where(x > -NOISE, np.abs(x), np.nan))


def _sign(x: Array) -> Array:
    signs: Array = np.sign(x) * (np.abs(x) > NOISE)
    return signs


_ENTRYWISE: dict[str, Callable[[Array], Array]] = {
    "exp": np.exp,
    "log": lambda x: np.log(_nonzero(x)),
    "sqrt": _sqrt,
    "tanh": np.tanh,
    "sin": np.sin,
    "cos": np.cos,
    "abs": np.abs,
    "sign": _sign,
    "side": _sign,
    "nonzero": _nonzero,
    "reciprocal": lambda x: 1 / _nonzero(x),
}


def of(value: Any) -> float:
    """The nearest float. A rational of python-flint 0.8 does not convert itself."""
    return int(value.p) / int(value.q) if type(value) is fmpq else float(value)


def convert(precise: Array) -> Array:
    try:
        return np.fromiter(map(of, precise.flat), float, precise.size).reshape(precise.shape)
    except OverflowError:
        return np.full(precise.shape, np.nan)


def filled(rows: int, cols: int, value: Any = 0) -> Array:
    matrix = np.empty((rows, cols))
    try:
        matrix.fill(of(value))
    except OverflowError:
        matrix.fill(np.nan)
    return matrix


@lru_cache(maxsize=64)
def identity(size: int) -> Array:
    matrix = np.eye(size)
    matrix.flags.writeable = False
    return matrix


def magnitude(x: Array) -> float:
    """The largest of all the entries, which is NaN if any is."""
    return abs(x.item()) if x.size == 1 else float(np.maximum.reduce(np.abs(x), None))


def entrywise(name: str, x: Array) -> Array:
    return _ENTRYWISE[name](x)


def power(base: Array, exponent: Array) -> Array:
    result: Array = np.where(np.abs(base) > NOISE, base, 0 * base) ** exponent
    return np.where(np.isfinite(result), result, np.nan)


def largest(x: Array) -> Array:
    """The largest magnitude in each matrix."""
    magnitudes: Array = np.maximum.reduce(np.abs(x), (-2, -1), keepdims=True)
    return magnitudes


def _finite(x: Array) -> tuple[Array, Array]:
    """A stack that LAPACK accepts, and a term to add that puts NaN back where a matrix had to be replaced."""
    taint = 0 * largest(x)
    return np.where(taint == 0, x, 0), taint


def inverse(x: Array) -> Array:
    try:
        result = np.linalg.inv(x)
    except np.linalg.LinAlgError:
        regular = np.abs(det(x)) > 0
        result = np.where(regular, np.linalg.inv(np.where(regular, x, np.eye(x.shape[-1]))), np.nan)
    return np.where(largest(result) * (1 + largest(x)) * NOISE < 1, result, np.nan)


def pseudo_inverse(x: Array) -> Array:
    x, taint = _finite(x)
    result: Array = np.linalg.pinv(x, rcond=NOISE) + taint
    return result


def det(x: Array) -> Array:
    return np.asarray(np.linalg.det(x))[..., None, None]


def rank(x: Array) -> Array:
    x, taint = _finite(x)
    values = np.linalg.svd(x, compute_uv=False)[..., None]
    count: Array = (values > NOISE * (1 + largest(x))).sum(axis=-2, keepdims=True) + taint
    return count


def eigen(x: Array) -> tuple[Array, Array]:
    """The eigenvalues of a symmetric matrix as a row, largest first, and its eigenvectors as columns."""
    x, taint = _finite(np.where(largest(x - x.mT) <= _ASYMMETRY * (1 + largest(x)), x + x.mT, np.nan) / 2)
    values, vectors = np.linalg.eigh(x)
    return values[..., None, ::-1] + taint, vectors[..., ::-1]


def symmetric_spectrum(x: Array) -> Array:
    """The eigenvalues of the symmetric part of a matrix, as a row."""
    x, taint = _finite(x + x.mT)
    values: Array = np.linalg.eigvalsh(x)[..., None, :] / 2 + taint
    return values


def matrix_exp(x: Array) -> Array:
    """By scaling, a Taylor series, and squaring."""
    x, taint = _finite(x)
    halvings = int(np.log2(1 + np.abs(x).max() * x.shape[-1])) + 2
    result = identity = np.eye(x.shape[-1])
    for order in range(14, 0, -1):
        result = identity + np.ldexp(x, -halvings) @ result / order
    for _ in range(halvings):
        result = result @ result
    tainted: Array = result + taint
    return tainted
