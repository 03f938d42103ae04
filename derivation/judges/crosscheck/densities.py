"""Unknown densities, and sums over all values, on a joint distribution with finitely many outcomes.

Each quantity takes a few values. A law is a mixture: given a hidden class, all quantities are independent, each with
a positive polynomial of its value for a density. So any marginal is a short sum, however many quantities there are,
no two of them are independent, and a density has a derivative by any value in it. A continuous quantity has a measure
of random weights on its values.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from math import prod
from operator import mul

import numpy as np
from flint import fmpq

from derivation import terms
from derivation.judges.crosscheck.environment import Environment, Rule
from derivation.judges.crosscheck.integers import Misfit, Unsupported, span
from derivation.judges.crosscheck.limits import MAX_OUTCOMES, at_most
from derivation.judges.crosscheck.points import Key, Role, key_of
from derivation.terms import Density, Outcome, Outcomes, Part
from numeric import functions
from numeric.arrays import Array
from numeric.dual import Matrix, join, linear, matmul, reshape, tame

_CLASSES = 3
_FLOOR = 64  # its reciprocal is added to each square, to keep a weight positive

_Member = tuple[Environment, Outcome]


def _members(env: Environment, parts: Iterable[Part]) -> Iterator[_Member]:
    for part in parts:
        if isinstance(part, Outcomes):
            yield from ((env.at({part.index.name: value}), part.body) for value in span(part, env.integers))
        else:
            yield env, part


def _positive(x: Matrix) -> Matrix:
    return (x * x * _FLOOR + 1) / _FLOOR


def _values(env: Environment, outcome: Outcome) -> tuple[Matrix, Matrix]:
    """The values of a quantity, each flattened to a column, and their weights as a column."""
    quantity, size = outcome.quantity, prod(env.dimensions(outcome.value))
    if any(each.shape.rows != outcome.value.shape.rows for each in quantity.values):
        raise Unsupported("a quantity whose values differ in shape")
    columns = [reshape(value, size, prod(value.shape[-2:]) // size) for value in map(env, quantity.values)]
    if quantity.kind != terms.LISTED:
        count = 2 if outcome.indices else 2 + (env.shared.point.draw.variant + 1) % 3
        columns.append(env.matrix(Key(quantity.name, (), size, count, Role.VALUES)))
    values = join(columns, -1)
    if quantity.kind != terms.CONTINUOUS:
        return values, env.shared.numbers.filled(values.shape[-1], 1, fmpq(1))
    return values, _positive(env.matrix(Key(rf"\mathrm{{d}}{quantity.name}", (), values.shape[-1], 1, Role.DENSITY)))


def _in_each_class(env: Environment, outcome: Outcome, law: Key) -> Matrix:
    """The density of one outcome, given each of the classes."""
    return env.once((outcome, law), lambda: _normalised(env, outcome, law))


def _normalised(env: Environment, outcome: Outcome, law: Key) -> Matrix:
    values, weights = _values(env, outcome)
    size, indices = values.shape[-2], (*law.indices, *map(env.integer, outcome.indices))
    lines = env.matrix(Key(f"{law.name}({outcome.quantity.name})", indices, _CLASSES, size + 1, Role.DENSITY))
    here, everywhere = (
        _positive(matmul(lines[..., :-1], x) + lines[..., -1:]) for x in (reshape(env(outcome.value), size, 1), values)
    )
    return here * functions.reciprocal(matmul(everywhere, weights))


def _unnamed_so_far(env: Environment, parts: Iterable[Part], named: dict[object, object]) -> Iterator[_Member]:
    """An outcome counts once, as x_0 does in p(x_{t-1} | x_0) where t = 1. With two values, it has no density."""
    for inner, outcome in _members(env, parts):
        member = (outcome.quantity.name, *map(inner.integer, outcome.indices))
        value = key_of(outcome.value, inner.integers) if isinstance(outcome.value, terms.Var) else object()
        if member not in named:
            yield inner, outcome
        if named.setdefault(member, value) != value:
            raise Misfit


def _density(env: Environment, node: Density) -> Matrix:
    law = Key(node.name, tuple(map(env.integer, node.indices)), _CLASSES, 1, Role.DENSITY)
    named: dict[object, object] = {}
    conditions, subjects = (list(_unnamed_so_far(env, parts, named)) for parts in (node.conditions, node.subjects))
    prior = _positive(env.matrix(law))
    factors = [_in_each_class(*member, law) for member in (*conditions, *subjects)]
    size = prod(np.broadcast_shapes(prior.shape, *(each.shape for each in factors)))
    env.shared.meter.spend(len(named) * (100 + size))  # first, since the product may be too large to hold
    given = reduce(mul, factors[: len(conditions)], prior)
    joint = reduce(mul, factors[len(conditions) :], given)
    return tame(functions.total(joint) * functions.reciprocal(functions.total(given)))


def along_new_axis(env: Environment, matrices: Array) -> Array:
    """Exact matrices, stacked on an axis that no value in this environment uses."""
    return env.shared.point.space.stacked(env.convert(matrices), env.level + 1)


def summed(x: Matrix) -> Matrix:
    """Over the axis that `along_new_axis` made, which every part of x has."""

    def fold(values: Array) -> Array:
        total: Array = values.sum(0)
        while total.ndim > 2 and len(total) == 1:
            total = total[0]
        return total

    return tame(linear(fold, x))


def _picked(env: Environment, columns: Matrix, picks: Sequence[int]) -> Matrix:
    """These columns, along a new axis."""
    choice = np.array([[[fmpq(place == pick)] for place in range(columns.shape[-1])] for pick in picks], dtype=object)
    return columns @ along_new_axis(env, choice)


def _over_all_values(env: Environment, over: tuple[Part, ...], factors: tuple[terms.Term, ...]) -> Matrix:
    members = list(_members(env, over))
    tables = [_values(*member) for member in members]
    counts = [values.shape[-1] for values, _ in tables]
    at_most(prod(counts), MAX_OUTCOMES, "outcomes of random variables")
    inside, weight = env, along_new_axis(env, np.full((prod(counts), 1, 1), fmpq(1)))
    grid = zip(*product(*map(range, counts)), strict=True)
    for (inner, outcome), (values, weights), picks in zip(members, tables, grid, strict=True):
        if not isinstance(outcome.value, terms.Var):
            raise Unsupported("a sum over something that is not a name")
        value = reshape(_picked(env, values, picks), *inner.dimensions(outcome.value))
        inside = inside.moving(key_of(outcome.value, inner.integers), value, env.level + 1)
        weight = weight * _picked(env, weights.mT, picks)
    return summed(reduce(mul, map(inside, factors), weight))


RULES: dict[type, Rule] = {
    terms.Density: _density,
    terms.Total: lambda env, node: _over_all_values(env, node.over, (node.operand,)),
    terms.Mean: lambda env, node: _over_all_values(env, node.over, (node.density, node.operand)),
}
