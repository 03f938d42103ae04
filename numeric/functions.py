"""Functions of matrices, each with its derivative, over floats, precise numbers and Duals of either.

A derivative does not exist at a kink (abs at 0, a tie in max, a repeated eigenvalue, a pseudo-inverse that has lost
rank), even where a function built from it happens to be smooth there.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np

from numeric.dual import (
    Dual,
    Matrix,
    identity_like,
    join,
    linear,
    matmul,
    numbers_of,
    primal,
    reshape,
    split,
    tame,
    top_level,
    zeros_like,
)

_SLOPES: dict[str, Callable[[Matrix, Matrix], Matrix]] = {
    # The derivative at x, where the function's value is y.
    "exp": lambda x, y: y,
    "log": lambda x, y: reciprocal(x),
    "sqrt": lambda x, y: reciprocal(y) / 2,
    "tanh": lambda x, y: 1 - y * y,
    "sin": lambda x, y: entrywise("cos", x),
    "cos": lambda x, y: -entrywise("sin", x),
    "abs": lambda x, y: entrywise("sign", entrywise("nonzero", primal(x))),
    "sign": lambda x, y: entrywise("nonzero", primal(x)) * 0,
    "reciprocal": lambda x, y: -(y * y),
}


def entrywise(name: str, x: Matrix) -> Matrix:
    if type(x) is not Dual:
        return numbers_of(x).entrywise(name, x)
    y = entrywise(name, x.value)
    return Dual(x.level, y, _SLOPES[name](x.value, y) * x.slope)


def reciprocal(x: Matrix) -> Matrix:
    return entrywise("reciprocal", x)


def sigmoid(x: Matrix) -> Matrix:
    return reciprocal(entrywise("exp", -x) + 1)


def maximum(a: Matrix, b: Matrix) -> Matrix:
    gap = primal(a) - primal(b)
    share = (entrywise("side", gap if top_level(a, b) < 0 else entrywise("nonzero", gap)) + 1) / 2
    return share * a + (1 - share) * b


def power(base: Matrix, exponent: Matrix) -> Matrix:
    """Entry by entry."""
    level = top_level(base, exponent)
    if level < 0:
        return numbers_of(base).power(base, exponent)
    (x, dx), (p, dp) = split(base, level), split(exponent, level)
    y = power(x, p)
    by_base = [] if dx is None else [p * power(x, p - 1) * dx]
    by_exponent = [] if dp is None else [y * entrywise("log", x) * dp]
    return Dual(level, y, sum(by_base + by_exponent))


def total(x: Matrix, axis: int | tuple[int, int] = (-2, -1)) -> Matrix:
    return linear(lambda array: np.add.reduce(array, axis, keepdims=True), x)


def diagonal(x: Matrix) -> Matrix:
    return linear(lambda array: array.diagonal(0, -2, -1)[..., None], x)


def trace(x: Matrix) -> Matrix:
    return total(diagonal(x), -2)


def vec(x: Matrix) -> Matrix:
    return reshape(x.mT, x.shape[-2] * x.shape[-1], 1)


def kron(a: Matrix, b: Matrix) -> Matrix:
    (rows, cols), (height, width) = a.shape[-2:], b.shape[-2:]
    spread = linear(lambda array: array.repeat(height, -2).repeat(width, -1), a)
    return spread * linear(lambda array: np.tile(array, (rows, cols)), b)


def softmax(x: Matrix, by_rows: bool = False) -> Matrix:
    weights = entrywise("exp", x)
    return weights * reciprocal(linear(lambda w: w.sum(-1, keepdims=True), weights) if by_rows else total(weights))


def inverse(x: Matrix) -> Matrix:
    if type(x) is not Dual:
        return numbers_of(x).inverse(x)
    y = inverse(x.value)
    return Dual(x.level, y, -(y @ x.slope @ y))


def pseudo_inverse(x: Matrix) -> Matrix:
    if type(x) is not Dual:
        return numbers_of(x).pseudo_inverse(x)
    return inverse(x.mT @ x) @ x.mT if x.shape[-2] >= x.shape[-1] else x.mT @ inverse(x @ x.mT)


def det(x: Matrix) -> Matrix:
    """Of a Dual by Faddeev and LeVerrier's recurrence, which needs no inverse and so holds at singular matrices."""
    if type(x) is not Dual:
        return numbers_of(x).det(x)
    product, coefficient = x, trace(x)
    for order in range(2, x.shape[-1] + 1):
        product = x @ (coefficient * identity_like(x) - product)
        coefficient = trace(product) / order
    return coefficient


def rank(x: Matrix) -> Matrix:
    count = numbers_of(x).rank(primal(x))
    if type(x) is not Dual:
        return count
    return count + 0 * entrywise("nonzero", maximum(count - min(x.shape[-2:]) + 1, 0 * count))


def matrix_exp(x: Matrix) -> Matrix:
    if type(x) is not Dual:
        return numbers_of(x).matrix_exp(x)
    size = x.shape[-1]
    both = matrix_exp(join([join([x.value, x.slope], -1), join([zeros_like(x), x.value], -1)], -2))
    return Dual(x.level, matrix_exp(x.value), both[..., :size, size:])


def eigen(x: Matrix) -> tuple[Matrix, Matrix]:
    """The eigenvalues of a symmetric matrix as a row, largest first, and its eigenvectors as columns."""
    if type(x) is not Dual:
        return numbers_of(x).eigen(x)
    values, vectors = eigen(x.value)
    identity = identity_like(x)
    turned = inverse(vectors) @ x.slope @ vectors
    mixing = (reciprocal(values - values.mT + identity) - identity) * turned
    return Dual(x.level, values, diagonal(turned).mT), Dual(x.level, vectors, vectors @ mixing)


def integer_power(x: Matrix, count: int) -> Matrix:
    """Of a square matrix."""
    if count < 0:
        return integer_power(inverse(x), -count)
    if count < 2:
        return x if count else 0 * x + identity_like(x)
    half = tame(integer_power(x, count // 2))
    return half @ half @ x if count % 2 else half @ half


def real_power(x: Matrix, exponent: Matrix) -> Matrix:
    """Of a semidefinite matrix."""
    values, vectors = eigen(x)
    return (vectors * power(values, exponent)) @ inverse(vectors)


def singular_values(x: Matrix) -> Matrix:
    """As a row, largest first."""
    return entrywise("sqrt", eigen(x.mT @ x if x.shape[-2] >= x.shape[-1] else x @ x.mT)[0])


def largest_column_sum(x: Matrix) -> Matrix:
    sums = total(entrywise("abs", x), -2)
    return reduce(maximum, (sums[..., j : j + 1] for j in range(x.shape[-1])))


def cholesky(x: Matrix) -> Matrix:
    """A lower triangular L with L L^T = x, for a semidefinite x."""
    x, columns = (x + x.mT) / 2, []
    for j in range(x.shape[-1]):
        pivot = x[..., j : j + 1, j : j + 1]
        alive = entrywise("side", primal(pivot) if type(x) is not Dual else entrywise("nonzero", primal(pivot)))
        column = x[..., j : j + 1] * (alive * reciprocal(entrywise("sqrt", pivot + (1 - alive * alive))))
        columns.append(column)
        x = x - column @ column.mT
    return join(columns, -1)


def bumps(inner: Matrix, outer: Matrix, x: Matrix) -> Matrix:
    """A smooth rational function of each column of x, with no symmetry of its own: outer / (1 + (inner [x; 1])^2)."""
    u = matmul(inner[..., :-1], x) + inner[..., -1:]
    return tame(outer @ reciprocal(u * u + 1))
