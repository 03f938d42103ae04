"""Principal component analysis: centre, decompose, encode, decode.

The directions come from the smaller of the covariance matrix and the Gram matrix. Forming either squares the data,
which leaves a variance an absolute error near eps times the largest. Where a variance that was asked for would
suffer from that, the centred data go through an SVD instead. Everything is computed in double precision.
"""

import operator
from collections.abc import Hashable
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]

SMALLEST_SHARE = 1e-6  # of the largest variance, for a variance found by squaring: it keeps about ten digits
SAFE_SQUARES = (1e-250, 1e250)  # a sum of squares outside these may have underflowed, or may overflow
BLOCK_ENTRIES = 1 << 16  # centred at a time, so that they are still in the cache when they are multiplied
SMALL_OFFSET = 4.0  # a mean within this many spreads of zero may be taken off after squaring
LANCZOS_SIZE, LANCZOS_SHARE = 300, 20  # from this size on, up to one eigenpair in so many is found by iteration
LANCZOS_ROUND = 40  # steps between two looks at the residuals
PANEL = 64  # rows of a square matrix that are worked on at a time
ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class PCA:
    components: Array  # c x n: orthonormal rows, each with its largest entry positive
    variances: Array  # c: along each component, largest first, dividing by the number of examples m
    mean: Array  # n
    columns: tuple[Hashable, ...] | None = None  # the names of the features, where the data were a data frame

    @property
    def basis(self) -> Array:
        """The n x c matrix B of the derivation, whose columns are the components."""
        return self.components.T

    def encode(self, examples: ArrayLike) -> Array:
        """The coordinates (X - mean) B of one example, or of a row for each."""
        _require_columns(examples, self.columns)
        return (_rows(examples, len(self.mean), "features") - self.mean) @ self.basis

    def decode(self, codes: ArrayLike) -> Array:
        """The points Z B^T + mean that have these coordinates."""
        return _rows(codes, len(self.variances), "coordinates") @ self.components + self.mean


def pca(examples: ArrayLike, components: int) -> PCA:
    """The directions of greatest variance of an m x n array whose rows are examples."""
    data = _real(examples)
    if data.ndim != 2 or data.size == 0:
        raise ValueError(f"PCA needs at least one row of at least one feature, not an array of shape {data.shape}")
    count, (m, n) = operator.index(components), data.shape
    if not 1 <= count <= min(m, n):
        raise ValueError(f"{m} examples of {n} features have from 1 to {min(m, n)} components, not {count}")
    with np.errstate(over="ignore", invalid="ignore"):
        mean = np.ones(m) @ data / m
        if not np.isfinite(mean).all():
            _require_finite(data)
            raise ValueError("the data are too large: their sum overflows")
        by_squaring = _by_gram if n > m else _by_covariance
        directions, variances = by_squaring(data, mean, count) or _by_svd(data, mean, count)
    if not np.isfinite(variances).all():
        raise ValueError("the data are too large: their variance overflows")
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1, keepdims=True), axis=1)
    return PCA(directions * np.sign(largest), variances, mean, _columns(examples))


def _by_covariance(data: Array, mean: Array, count: int) -> tuple[Array, Array] | None:
    found = _leading(_scatter(data, mean), count)
    return found and (found[0], found[1] / len(data))


def _by_gram(data: Array, mean: Array, count: int) -> tuple[Array, Array] | None:
    """If X X^T u = s u for a unit vector u, then X^T u / sqrt(s) is a unit eigenvector of X^T X."""
    centred = data - mean
    if not (found := _leading(centred @ centred.T, count)):
        return None
    vectors, squares = found
    return vectors @ centred / np.sqrt(squares)[:, None], squares / len(data)


def _by_svd(data: Array, mean: Array, count: int) -> tuple[Array, Array]:
    """The features go in from the widest to the narrowest, the order in which an SVD best keeps small values."""
    centred = data - mean
    centred -= centred.mean(axis=0)  # what the rounding of the mean left
    order = np.argsort(-np.abs(centred).max(axis=0), kind="stable")
    graded = centred[:, order]
    reduced = np.asarray(np.linalg.qr(graded, mode="r")) if len(data) > data.shape[1] else graded
    vectors, singular, _ = np.linalg.svd(reduced.T, full_matrices=False)
    return vectors[np.argsort(order), :count].T, (singular[:count] / np.sqrt(len(data))) ** 2


def _scatter(data: Array, mean: Array) -> Array:
    """The sum of (x - mean)(x - mean)^T over the rows, with no centred copy of them all."""
    m, n = data.shape
    spread = np.median(np.abs(data[:: max(1, m // 16)] - mean), axis=0)
    if (np.abs(mean) <= SMALL_OFFSET * spread).all():
        scatter = data.T @ data
        for start in range(0, n, PANEL):
            scatter[start : start + PANEL] -= np.outer(m * mean[start : start + PANEL], mean)
        return scatter
    step = max(BLOCK_ENTRIES // n, 4 * n)
    buffer = np.empty((min(step, m), n))
    blocks = (np.subtract(data[start : start + step], mean, out=buffer[: m - start]) for start in range(0, m, step))
    return reduce(operator.iadd, (block.T @ block for block in blocks))


def _leading(squared: Array, count: int) -> tuple[Array, Array] | None:
    """The leading eigenvectors, as rows, and their eigenvalues; or None where squaring has cost them accuracy."""
    if not SAFE_SQUARES[0] < squared.trace() < SAFE_SQUARES[1]:
        return None
    few = len(squared) >= LANCZOS_SIZE and count * LANCZOS_SHARE <= len(squared)
    values, vectors = (few and _lanczos(squared, count)) or np.linalg.eigh(squared)
    if values[-count] < SMALLEST_SHARE * values[-1]:
        return None
    return vectors.T[::-1][:count], values[::-1][:count]


def _lanczos(squared: Array, count: int) -> tuple[Array, Array] | None:
    """The largest eigenpairs to rounding error, ordered as by eigh; or None unless they are shown to be the largest."""
    size, scale = len(squared), squared.trace()
    steps = size // 3
    basis, projected = np.empty((steps + 1, size)), np.zeros((steps + 1, steps + 1))
    start = np.cos(np.arange(size) ** 2.0)  # any vector that favours no direction
    basis[0] = start / np.linalg.norm(start)
    for k in range(1, steps + 1):
        vector = squared @ basis[k - 1] / scale
        projected[k - 1, k - 1] = basis[k - 1] @ vector
        for earlier in (basis[max(k - 2, 0) : k], basis[:k]):  # the recurrence, then what its rounding left
            vector -= (earlier @ vector) @ earlier
        length = projected[k, k - 1] = np.linalg.norm(vector)
        exhausted = length < ROUNDING / size
        if k >= count and (exhausted or k % LANCZOS_ROUND == 0):
            values, vectors = np.linalg.eigh(projected[:k, :k])
            if length * np.abs(vectors[-1, -count:]).max() <= ROUNDING * values[-1]:
                found = values[-count:] * scale, basis[:k].T @ vectors[:, -count:]
                return found if _are_largest(squared, *found) else None
        if exhausted:
            break
        basis[k] = vector / length
    return None


def _are_largest(squared: Array, values: Array, vectors: Array) -> bool:
    """Lanczos's method can miss a repeated eigenvalue. It has not, if the rest of the matrix is below those found.

    That is so if the rest has a small enough trace, or if `values[0] I` less the rest has a Cholesky factor. Forming
    that a few rows at a time, as the factor needs them, takes half as long as handing it whole to LAPACK.
    """
    if squared.trace() - values.sum() < values[0] / 2:
        return True
    factor = np.empty_like(squared)
    for start in range(0, len(squared), PANEL):
        rows = slice(start, start + PANEL)
        panel = (vectors[rows] * values) @ vectors[start:].T
        panel -= squared[rows, start:]
        panel -= factor[:start, rows].T @ factor[:start, start:]
        size = len(panel)
        try:
            corner = np.linalg.cholesky(panel[:, :size] + values[0] * np.eye(size))
        except np.linalg.LinAlgError:
            return False
        np.matmul(np.linalg.inv(corner), panel[:, size:], out=factor[rows, start + size :])
    return True


def _columns(values: Any) -> tuple[Hashable, ...] | None:
    """The names of a data frame's columns, or the labels of one row that was taken from a frame."""
    if hasattr(values, "columns"):
        return tuple(values.columns)
    return tuple(values.index) if hasattr(values, "iloc") else None


def _require_columns(values: ArrayLike, fitted: tuple[Hashable, ...] | None) -> None:
    given = _columns(values)
    if given is None or fitted is None or given == fitted:
        return
    missing, extra = [name for name in fitted if name not in given], [name for name in given if name not in fitted]
    faults = [f"{word} {names}" for word, names in (("missing", missing), ("unexpected", extra)) if names]
    fault = ", ".join(faults) or f"they must be in the order {list(fitted)}"
    raise ValueError(f"the columns differ from those that the PCA was fitted on: {fault}")


def _require_complete(values: Any) -> None:
    """A missing value of a data frame or a masked array need not become NaN in a plain array."""
    if hasattr(values, "mask") and np.ma.is_masked(values):  # numpy.ma is slow to import
        raise ValueError(f"the data have missing values, first at index {np.argwhere(values.mask)[0].tolist()}")
    if hasattr(values, "isna") and (names := _columns(values)):
        has_gaps = [column.any() for column in np.atleast_2d(values.isna()).T]
        if gaps := [name for name, has_gap in zip(names, has_gaps, strict=True) if has_gap]:
            raise ValueError(f"the data have missing values in the columns {gaps}: drop those rows, or fill them in")


def _real(values: ArrayLike) -> Array:
    _require_complete(values)
    array = np.asarray(values)
    if np.iscomplexobj(array):
        raise ValueError("the data must be real numbers, not complex ones")
    return array.astype(np.float64, copy=False)


def _require_finite(array: Array) -> None:
    if len(bad := np.argwhere(~np.isfinite(array))):
        raise ValueError(f"the data hold NaN or infinity, first at index {bad[0].tolist()}")


def _rows(values: ArrayLike, width: int, noun: str) -> Array:
    array = _real(values)
    if array.ndim not in (1, 2) or array.shape[-1] != width:
        raise ValueError(f"expected rows of {width} {noun}, not an array of shape {array.shape}")
    _require_finite(array)
    return array
