"""Nested dual numbers over stacks of matrices, in either number system.

A Dual is `value + slope * e`, where e^2 = 0. Each level has an e of its own, and a Dual holds only lower levels, so
derivatives of derivatives never confuse their directions. Plain arrays and Duals mix in arithmetic.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from numeric import floats, precise
from numeric.arrays import Array, Numbers

Matrix: TypeAlias = Any  # an Array or a Dual


class Dual:
    __slots__ = ("level", "shape", "size", "slope", "value")
    __array_ufunc__ = None  # so that `array * dual` comes here

    def __init__(self, level: int, value: Matrix, slope: Matrix) -> None:
        self.level, self.value, self.slope = level, value, slope
        self.shape, self.size = value.shape, value.size + slope.size

    @property
    def mT(self) -> "Dual":
        return Dual(self.level, self.value.mT, self.slope.mT)

    def __getitem__(self, where: object) -> "Dual":
        return Dual(self.level, self.value[where], self.slope[where])

    def __neg__(self) -> "Dual":
        return Dual(self.level, -self.value, -self.slope)

    def __add__(self, other: Matrix) -> "Dual":
        level = top_level(self, other)
        (a, da), (b, db) = split(self, level), split(other, level)
        return Dual(level, a + b, db if da is None else da if db is None else da + db)

    __radd__ = __add__

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __rsub__(self, other: Matrix) -> Matrix:
        return -self + other

    def __mul__(self, other: Matrix) -> "Dual":
        return _product(operator.mul, self, other)

    __rmul__ = __mul__

    def __truediv__(self, count: int) -> "Dual":
        return Dual(self.level, self.value / count, self.slope / count)

    def __matmul__(self, other: Matrix) -> "Dual":
        return _product(matmul, self, other)

    def __rmatmul__(self, other: Matrix) -> "Dual":
        return _product(matmul, other, self)


def top_level(*matrices: Matrix) -> int:
    """The highest level among these, or -1 if all are plain."""
    top = -1
    for matrix in matrices:
        if type(matrix) is Dual and matrix.level > top:
            top = matrix.level
    return top


def split(x: Matrix, level: int) -> tuple[Matrix, Matrix | None]:
    """The value and the slope at a level that is not below x's own. A slope of None is zero."""
    return (x.value, x.slope) if type(x) is Dual and x.level == level else (x, None)


def _product(times: Callable[[Matrix, Matrix], Matrix], left: Matrix, right: Matrix) -> Dual:
    level = top_level(left, right)
    (a, da), (b, db) = split(left, level), split(right, level)
    slope = times(a, db) if da is None else times(da, b) if db is None else times(da, b) + times(a, db)
    return Dual(level, times(a, b), slope)


def matmul(a: Matrix, b: Matrix) -> Matrix:
    """The same as `a @ b`, but quicker for large precise arrays."""
    return precise.matmul(a, b) if type(a) is type(b) is np.ndarray and a.dtype.hasobject else a @ b


def primal(x: Matrix) -> Array:
    while type(x) is Dual:
        x = x.value
    plain: Array = x
    return plain


def components(x: Matrix) -> list[Array]:
    """The value and all the slopes."""
    return [*components(x.value), *components(x.slope)] if type(x) is Dual else [x]


def numbers_of(x: Matrix) -> Numbers:
    return precise if primal(x).dtype.hasobject else floats


def linear(function: Callable[[Array], Array], x: Matrix) -> Matrix:
    """A linear function of arrays, applied to an array or a Dual."""
    if type(x) is Dual:
        return Dual(x.level, linear(function, x.value), linear(function, x.slope))
    return function(x)


def tame(x: Matrix) -> Matrix:
    """The same values, with rationals that have grown too long turned to balls."""
    return linear(precise.tame, x) if primal(x).dtype.hasobject else x


def zeros_like(x: Matrix) -> Array:
    return numbers_of(x).filled(*x.shape[-2:])


def identity_like(x: Matrix) -> Array:
    """The identity that can multiply x from the right."""
    return numbers_of(x).identity(x.shape[-1])


def join(blocks: Sequence[Matrix], axis: int) -> Matrix:
    """Blocks one under another (axis -2) or side by side (axis -1)."""
    level = top_level(*blocks)
    if level >= 0:
        parts = [split(block, level) for block in blocks]
        slopes = [zeros_like(value) if slope is None else slope for value, slope in parts]
        return Dual(level, join([value for value, _ in parts], axis), join(slopes, axis))
    if len(stacks := {block.shape[:-2] for block in blocks}) > 1:
        stack = np.broadcast_shapes(*stacks)
        blocks = [np.broadcast_to(block, stack + block.shape[-2:]) for block in blocks]
    return np.concatenate(blocks, axis)


def reshape(x: Matrix, rows: int, cols: int) -> Matrix:
    """The same entries, row by row, in another shape."""
    return linear(lambda array: array.reshape(*array.shape[:-2], rows, cols), x)
