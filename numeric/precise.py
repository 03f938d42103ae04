"""Exact rationals where a value is rational, and balls (a midpoint and an error bound) where it is not.

Two values that are said to differ do differ. Blind spot: a narrow ball around zero is taken for zero, so a rank or
a pivot can be misjudged by less than NARROW. Call everything here inside `working_precision()`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from numeric import floats
from numeric.arrays import Array, Imprecise, Tie, Undefined

Number: TypeAlias = Any  # fmpq or arb, which mix in arithmetic

BITS = 384
NARROW = 1e-17
ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)

_LONGEST = 1_500  # bits in a rational, past which it becomes a ball
_REFINEMENTS = 3
_WORTH_CONVERTING = 100  # multiplications, past which a product is quicker in FLINT


@contextmanager
def working_precision() -> Iterator[None]:
    with ctx.workprec(BITS), np.errstate(all="ignore"):
        yield


def filled(rows: int, cols: int, value: Number = ZERO) -> Array:
    matrix = np.empty((rows, cols), dtype=object)
    matrix.fill(value)
    return matrix


@lru_cache(maxsize=64)
def identity(size: int) -> Array:
    matrix = filled(size, size)
    np.fill_diagonal(matrix, ONE)
    matrix.flags.writeable = False
    return matrix


def each(function: Callable[..., Number], *arrays: Array) -> Array:
    result: Array = np.frompyfunc(function, len(arrays), 1)(*arrays)
    return result


def is_exact(x: Array) -> bool:
    return arb not in map(type, x.ravel().tolist())


def balls(x: Array) -> Array:
    return each(arb, x)


def convert(precise: Array) -> Array:
    return precise


def tame(x: Array) -> Array:
    """The same values, as balls if the rationals have grown too long to be worth keeping."""
    for value in x.ravel().tolist()[:: 1 + x.size // 4]:
        if type(value) is fmpq and value.height_bits() > _LONGEST:
            return balls(x)
    return x


def side(x: Number) -> int:
    """-1, 0 or 1."""
    if x > 0:
        return 1
    if x < 0:
        return -1
    if type(x) is arb and not x.rad() < NARROW:
        raise Imprecise
    return 0


def _settled(x: arb) -> Number:
    """A ball of no width that holds a small integer, such as exp(0), is that integer."""
    return fmpq(x.unique_fmpz()) if x.is_integer() and abs(x) < 2**53 else x


def _nonzero(x: Number, what: str = "a derivative") -> Number:
    if not side(x):
        raise Undefined(what)
    return x


def _log(x: Number) -> Number:
    if not x > 0:
        raise Undefined("a logarithm")
    return _settled(arb(x).log())


def _sqrt(x: Number) -> Number:
    if side(x) < 0:
        raise Undefined("a square root")
    if type(x) is fmpq and x.p.is_square() and x.q.is_square():
        return fmpq(x.p.isqrt(), x.q.isqrt())
    return arb(x).nonnegative_part().sqrt()


def _sign(x: Number) -> Number:
    if side(x) or x == 0:
        return fmpq(side(x))
    raise Tie


def _power(base: Number, exponent: Number) -> Number:
    if type(exponent) is fmpq and exponent.q <= 2:
        root, count = base if exponent.q == 1 else _sqrt(base), int(exponent.p)
        if count < 0:
            _nonzero(root, "a quotient")
        if type(root) is fmpq and root.height_bits() * abs(count) < _LONGEST:
            return root**count
        if side(root):
            return arb(root) ** count
        return root * arb(0, 1) if count else ONE
    if side(base) > 0:
        return arb(base) ** arb(exponent)
    if side(base) < 0 or not exponent > 0:
        raise Undefined("a power")
    return ZERO if type(base) is fmpq else arb(0, base.abs_upper() ** arb(exponent))


_ENTRYWISE: dict[str, Callable[[Number], Number]] = {
    "exp": lambda x: _settled(arb(x).exp()),
    "log": _log,
    "sqrt": _sqrt,
    "tanh": lambda x: _settled(arb(x).tanh()),
    "sin": lambda x: _settled(arb(x).sin()),
    "cos": lambda x: _settled(arb(x).cos()),
    "abs": abs,
    "sign": _sign,
    "side": lambda x: fmpq(side(x)),
    "nonzero": _nonzero,
    "reciprocal": lambda x: 1 / _nonzero(x, "a quotient"),
}


def entrywise(name: str, x: Array) -> Array:
    return each(_ENTRYWISE[name], x)


def power(base: Array, exponent: Array) -> Array:
    return each(_power, base, exponent)


def _stacked(function: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """A function of one matrix, made to run over a stack."""

    def over_stack(x: Array) -> Array:
        if x.ndim == 2:
            return function(x)
        results = np.stack([function(matrix) for matrix in x.reshape(-1, *x.shape[-2:])])
        return results.reshape(*x.shape[:-2], *results.shape[-2:])

    return over_stack


def to_flint(x: Array) -> Any:
    return (fmpq_mat if is_exact(x) else arb_mat)(*x.shape, x.ravel().tolist())


def from_flint(matrix: Any) -> Array:
    return np.fromiter(matrix.entries(), dtype=object).reshape(matrix.nrows(), matrix.ncols())


def matmul(a: Array, b: Array) -> Array:
    inner = b.shape[-2]
    if a.size * b.size < _WORTH_CONVERTING * inner or min(a.ndim, b.ndim) > 2 or inner < 3:
        product: Array = a @ b
        return product
    if b.ndim > 2:
        return matmul(b.mT, a.T).mT
    return from_flint(to_flint(a.reshape(-1, inner)) * to_flint(b)).reshape(*a.shape[:-1], -1)


@_stacked
def inverse(x: Array) -> Array:
    try:
        return tame(from_flint(to_flint(tame(x)).inv()))
    except ZeroDivisionError:
        raise Undefined("an inverse") from None


@_stacked
def det(x: Array) -> Array:
    return filled(1, 1, to_flint(tame(x)).det())


@_stacked
def matrix_exp(x: Array) -> Array:
    return each(_settled, from_flint(arb_mat(x.tolist()).exp()))


def echelon(x: Array) -> tuple[Array, list[int]]:
    """The nonzero rows of the reduced row echelon form, and the column of each row's pivot."""
    if is_exact(x := tame(x)):
        reduced, count = to_flint(x).rref()
        rows = from_flint(reduced)[:count]
        return rows, [next(j for j, value in enumerate(row) if value) for row in rows]
    x, pivots = x.copy(), list[int]()
    for j in range(x.shape[1]):
        top = len(pivots)
        live = [i for i in range(len(x)) if side(x[i, j])]
        if candidates := [i for i in live if i >= top]:
            best = max(candidates, key=lambda i: abs(floats.of(x[i, j])))
            x[best] /= x[best, j]
            others = [i for i in live if i != best]
            x[others] -= x[others, j : j + 1] * x[best]
            x[[top, best]] = x[[best, top]]
            pivots.append(j)
    return x[: len(pivots)], pivots


@_stacked
def rank(x: Array) -> Array:
    return filled(1, 1, fmpq(len(echelon(x)[1])))


@_stacked
def pseudo_inverse(x: Array) -> Array:
    """From the factorisation x = C R, where C has independent columns and R independent rows."""
    rows, pivots = echelon(x)
    if not pivots:
        return filled(*x.T.shape)
    columns = x[:, pivots]
    result: Array = rows.T @ inverse(columns.T @ x @ rows.T) @ columns.T
    return result


def is_symmetric(x: Array) -> bool:
    return not any(map(side, (x - x.mT).flat))


def definiteness(x: Array) -> int:
    """Of a symmetric matrix: 1 if it is positive definite, 0 if it is only semidefinite, and else -1."""
    result = 1
    while x.size:
        pivot = side(x[0, 0])
        if pivot < 0 or (pivot == 0 and any(map(side, x[0]))):
            return -1
        x = x[1:, 1:] - x[1:, :1] * x[:1, 1:] / x[0, 0] if pivot else x[1:, 1:]
        result = min(result, pivot)
    return result


def _middle(x: Array) -> Array:
    return each(lambda value: arb(value).mid(), x)


@_stacked
def _spectrum(x: Array) -> Array:
    """The eigenvalues as a first row, above their eigenvectors.

    Float eigenvectors are refined by Ogita and Aishima's iteration. What is left off the diagonal bounds the error of
    the values, by Weyl's inequality.
    """
    if not is_symmetric(x):
        raise Undefined("the spectrum of a symmetric matrix")
    size = len(x)
    if is_exact(x) and np.count_nonzero(x) == np.count_nonzero(x.diagonal()):
        return np.vstack([x.diagonal(), identity(size)])[:, np.argsort(-x.diagonal(), kind="stable")]
    scale = max(arb(value).abs_upper() for value in x.flat) or arb(1)
    x = x / scale
    if not np.isfinite(rough := floats.convert(x)).all():
        raise Imprecise
    guesses, vectors = np.linalg.eigh(rough)
    apart = np.abs(guesses - guesses[:, None]) > 1e-11
    vectors = balls(vectors)
    for _ in range(_REFINEMENTS):
        skew, turned = identity(size) - matmul(vectors.T, vectors), matmul(vectors.T, matmul(x, vectors))
        values = turned.diagonal() / (1 - skew.diagonal())
        turn = np.where(apart, turned + values * skew, skew) / np.where(apart, values - values[:, None], 2)
        vectors = _middle(vectors + matmul(vectors, turn))
    misfit = np.vstack([matmul(x, vectors) - vectors * _middle(values), matmul(vectors.T, vectors) - identity(size)])
    error = arb(0, 4 * sum(value.abs_upper() for value in misfit.flat))
    return np.vstack([(_middle(values) + error) * scale, vectors + error])[:, ::-1]


def eigen(x: Array) -> tuple[Array, Array]:
    """The eigenvalues of a symmetric matrix as a row, largest first, and its eigenvectors as columns."""
    both = _spectrum(x)
    return both[..., :1, :], both[..., 1:, :]
