"""Derivatives by dual numbers: the variable is perturbed, and the term is evaluated as written."""

import numpy as np
import sympy

from derivation.judges.crosscheck.integers import Misfit, Unsupported, dimensions, integer
from derivation.judges.crosscheck.limits import MAX_STACK, at_most
from derivation.judges.crosscheck.points import key_of
from derivation.judges.crosscheck.scope import Scope
from derivation.terms import At, Derivative, Differential, Named, Slice, Term, Transpose, Var, free_symbols, reindex
from numeric.arrays import Array
from numeric.dual import Dual, Matrix, linear, split, zeros_like


def bounds(scope: Scope, node: Slice) -> tuple[slice, slice]:
    integers = scope.integers
    top, bottom = integer(node.top, integers), integer(node.bottom, integers)
    left, right = integer(node.left, integers), integer(node.right, integers)
    rows, cols = dimensions(node.operand.shape, integers)
    if not (1 <= top <= bottom <= rows and 1 <= left <= right <= cols):
        raise Misfit
    return slice(top - 1, bottom), slice(left - 1, right)


def _identity_of(scope: Scope, name: Named) -> object:
    """What tells one use of a defined name from another."""
    arguments = tuple(
        reindex(argument, {symbol: sympy.Integer(scope.integers[symbol.name]) for symbol in free_symbols(argument)})
        for argument in name.arguments
    )
    return name.name, tuple(map(scope.integer, name.indices)), arguments, scope.dimensions(name)


def named(scope: Scope, node: Named) -> Matrix:
    shift = scope.moved.get(_identity_of(scope, node)) if scope.moved else None
    return scope(node.body) if shift is None else scope(node.body) + shift


def _perturbed(scope: Scope, variable: Term, direction: Matrix) -> Scope:
    level = scope.level + 1
    match variable:
        case Var():
            return scope.moving(key_of(variable, scope.integers), Dual(level, scope(variable), direction), level)
        case Named():
            identity = _identity_of(scope, variable)
            return scope.moving(
                identity, Dual(level, scope.moved.get(identity, zeros_like(direction)), direction), level
            )
        case Transpose(operand):
            return _perturbed(scope, operand, direction.mT)
        case Slice(operand):
            rows, cols = bounds(scope, variable)
            down, across = map(scope.identity, scope.dimensions(operand))
            return _perturbed(scope, operand, down[:, rows] @ direction @ across[cols])
    raise Unsupported("a derivative by something that is not a name")


def _slope(scope: Scope, operand: Term, variable: Term, direction: Matrix) -> Matrix:
    inner = _perturbed(scope, variable, direction)
    value, slope = split(inner(operand), inner.level)
    return zeros_like(value) if slope is None else slope


def differential(scope: Scope, node: Differential) -> Matrix:
    return _slope(scope, node.operand, node.variable, scope(node.direction))


def derivative(scope: Scope, node: Derivative) -> Matrix:
    """All directions at once, along an axis that is then folded into the result's rows and columns."""
    rows, cols = scope.dimensions(node.variable)
    count, shape = rows * cols, scope.dimensions(node)
    at_most(count ** (scope.level + 2), MAX_STACK, "entries in the directions of a derivative")
    directions = scope.identity(count).reshape(count, rows, cols)
    directions = scope.shared.point.space.stacked(directions, scope.level + 1)

    def fold(slopes: Array) -> Array:
        if slopes.ndim < directions.ndim or len(slopes) < count:
            slopes = np.broadcast_to(slopes, np.broadcast_shapes(slopes.shape, (*directions.shape[:-2], 1, 1)))
        folded = slopes.transpose(*range(1, slopes.ndim), 0)
        stack = folded.shape[:-3]
        while stack[:1] == (1,):
            stack = stack[1:]
        return folded.reshape(*stack, *shape)

    return linear(fold, _slope(scope, node.operand, node.variable, directions))


def at(scope: Scope, node: At) -> Matrix:
    return scope.moving(key_of(node.variable, scope.integers), scope(node.value), scope.level)(node.operand)
