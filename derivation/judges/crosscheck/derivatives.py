"""Derivatives by dual numbers: the variable is perturbed, and the term is evaluated as written."""

import numpy as np
import sympy

from derivation.judges.crosscheck.environment import Environment
from derivation.judges.crosscheck.integers import Misfit, Unsupported, dimensions, integer
from derivation.judges.crosscheck.limits import MAX_STACK, at_most
from derivation.judges.crosscheck.points import key_of
from derivation.terms import At, Derivative, Differential, Named, Slice, Term, Transpose, Var, free_symbols, reindex
from numeric.arrays import Array
from numeric.dual import Dual, Matrix, linear, split, zeros_like


def bounds(env: Environment, node: Slice) -> tuple[slice, slice]:
    integers = env.integers
    top, bottom = integer(node.top, integers), integer(node.bottom, integers)
    left, right = integer(node.left, integers), integer(node.right, integers)
    rows, cols = dimensions(node.operand.shape, integers)
    if not (1 <= top <= bottom <= rows and 1 <= left <= right <= cols):
        raise Misfit
    return slice(top - 1, bottom), slice(left - 1, right)


def _identity_of(env: Environment, name: Named) -> object:
    """What tells one use of a defined name from another."""
    arguments = tuple(
        reindex(argument, {symbol: sympy.Integer(env.integers[symbol.name]) for symbol in free_symbols(argument)})
        for argument in name.arguments
    )
    return name.name, tuple(map(env.integer, name.indices)), arguments, env.dimensions(name)


def named(env: Environment, node: Named) -> Matrix:
    shift = env.moved.get(_identity_of(env, node)) if env.moved else None
    return env(node.body) if shift is None else env(node.body) + shift


def _perturbed(env: Environment, variable: Term, direction: Matrix) -> Environment:
    level = env.level + 1
    match variable:
        case Var():
            return env.moving(key_of(variable, env.integers), Dual(level, env(variable), direction), level)
        case Named():
            identity = _identity_of(env, variable)
            return env.moving(identity, Dual(level, env.moved.get(identity, zeros_like(direction)), direction), level)
        case Transpose(operand):
            return _perturbed(env, operand, direction.mT)
        case Slice(operand):
            rows, cols = bounds(env, variable)
            down, across = map(env.identity, env.dimensions(operand))
            return _perturbed(env, operand, down[:, rows] @ direction @ across[cols])
    raise Unsupported("a derivative by something that is not a name")


def _slope(env: Environment, operand: Term, variable: Term, direction: Matrix) -> Matrix:
    inner = _perturbed(env, variable, direction)
    value, slope = split(inner(operand), inner.level)
    return zeros_like(value) if slope is None else slope


def differential(env: Environment, node: Differential) -> Matrix:
    return _slope(env, node.operand, node.variable, env(node.direction))


def derivative(env: Environment, node: Derivative) -> Matrix:
    """All directions at once, along an axis that is then folded into the result's rows and columns."""
    rows, cols = env.dimensions(node.variable)
    count, shape = rows * cols, env.dimensions(node)
    at_most(count ** (env.level + 2), MAX_STACK, "entries in the directions of a derivative")
    directions = env.identity(count).reshape(count, rows, cols)
    directions = env.shared.point.space.stacked(directions, env.level + 1)

    def fold(slopes: Array) -> Array:
        if slopes.ndim < directions.ndim or len(slopes) < count:
            slopes = np.broadcast_to(slopes, np.broadcast_shapes(slopes.shape, (*directions.shape[:-2], 1, 1)))
        folded = slopes.transpose(*range(1, slopes.ndim), 0)
        stack = folded.shape[:-3]
        while stack[:1] == (1,):
            stack = stack[1:]
        return folded.reshape(*stack, *shape)

    return linear(fold, _slope(env, node.operand, node.variable, directions))


def at(env: Environment, node: At) -> Matrix:
    return env.moving(key_of(node.variable, env.integers), env(node.value), env.level)(node.operand)
