"""A point: sizes, and an exact value for every matrix that a claim can name.

Matrices that no fact speaks of are drawn when first asked for, so a family needs no bounds. The weights of an unknown
function and the outcomes of a random variable are matrices like any other, so facts about them can be solved too.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from derivation.frozen import frozen
from derivation.judges.crosscheck.integers import Integers, dimensions, integer
from derivation.judges.crosscheck.styles import POSITIVE, TYPICAL, Draw
from derivation.terms import Term, Var
from numeric import structured
from numeric.arrays import Array, Numbers


class Role(StrEnum):
    VARIABLE = "variable"
    INNER = "inner"  # the two layers of an unknown function
    OUTER = "outer"
    OUTCOMES = "outcomes"  # a random variable's values, one to a row
    COUPLING = "coupling"  # how a random variable follows the Gaussians that it may depend on
    DENSITY = "density"  # the coefficients of an unknown density
    VALUES = "values"  # those that a quantity of a density takes, one to a column


class Key(NamedTuple):
    name: str
    indices: tuple[int, ...]
    rows: int
    cols: int
    role: Role = Role.VARIABLE

    @property
    def size(self) -> int:
        return self.rows * self.cols


def key_of(variable: Var, integers: Integers) -> Key:
    indices = variable.indices and tuple([integer(index, integers) for index in variable.indices])
    return Key(variable.name, indices, *dimensions(variable.shape, integers))


@frozen(eq=False)
class Law:
    """How a random variable is made: by a definition, as a Gaussian, or from a table of outcomes."""

    integers: Integers
    mean: Term | None = None  # without a covariance, this is the variable's definition
    covariance: Term | None = None
    noise: Array | None = None  # a standard normal column at each point of a cubature rule
    axis: int = 0  # along which the table runs
    rows: tuple[int, ...] = ()  # of the table, for each outcome, where outcomes must share values to be conditioned on


@frozen(eq=False)
class Space:
    """A probability space: a product of independent axes, which come just before the rows and columns of an array."""

    weights: tuple[Array, ...] = ()  # of each axis, shaped to broadcast
    laws: Mapping[Key, Law] = field(default_factory=dict)
    exact: bool = True  # false where cubature meets something that is not a polynomial

    def stacked(self, matrices: Array, level: int = 0) -> Array:
        """Matrices along the axis of a level: 0 for many points at once, and higher for nested derivatives."""
        return matrices.reshape(len(matrices), *(1,) * (len(self.weights) + level), *matrices.shape[1:])

    def unstacked(self, values: Array, count: int) -> Array:
        """All the entries of each of `count` stacked points, one point to a row."""
        if values.ndim == len(self.weights) + 3 and len(values) == count:
            return values.reshape(count, -1)
        return np.broadcast_to(values.reshape(1, -1), (count, values.size))


CERTAIN = Space()


@lru_cache(maxsize=8192)
def drawn(key: Key, draw: Draw) -> Array:
    if key.role in (Role.OUTER, Role.VALUES) and draw.positive_functions:
        between_0_and_1: Array = draw._replace(style=POSITIVE).source(key).entries(key.rows, key.cols) / key.cols
        return between_0_and_1
    if key.role in (Role.INNER, Role.OUTER, Role.DENSITY, Role.VALUES) and not draw.style.plain:
        draw = draw._replace(style=TYPICAL)
    return structured.general(draw.source(key), key.rows, key.cols)


@lru_cache(maxsize=8192)
def _drawn_in(numbers: Numbers, key: Key, draw: Draw) -> Array:
    return numbers.convert(drawn(key, draw))


@dataclass(eq=False, slots=True)
class Point:
    sizes: Integers
    draw: Draw
    values: Mapping[Key, Array] = field(default_factory=dict)  # those that are not simply drawn
    space: Space = CERTAIN

    def __getitem__(self, key: Key) -> Array:
        value = self.values.get(key)
        return drawn(key, self.draw) if value is None else value

    def matrix(self, key: Key, numbers: Numbers) -> Array:
        value = self.values.get(key)
        return _drawn_in(numbers, key, self.draw) if value is None else numbers.convert(value)

    def with_values(self, values: Mapping[Key, Array]) -> "Point":
        return Point(self.sizes, self.draw, {**self.values, **values}, self.space)


@frozen
class Layout:
    """The entries of some matrices, laid end to end as the unknowns of a solver."""

    keys: tuple[Key, ...]

    @property
    def size(self) -> int:
        return sum(key.size for key in self.keys)

    def flat(self, point: Point) -> Array:
        return np.concatenate([point[key].ravel() for key in self.keys])

    def matrices(self, flat: Array, space: Space = CERTAIN) -> dict[Key, Array]:
        """The matrices in a vector, or the stacks of them in a matrix that has one point to a row."""
        found, start = {}, 0
        for key in self.keys:
            matrix = flat[..., start : start + key.size].reshape(*flat.shape[:-1], key.rows, key.cols)
            found[key] = matrix if flat.ndim == 1 else space.stacked(matrix)
            start += key.size
        return found
