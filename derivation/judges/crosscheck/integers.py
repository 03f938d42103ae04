"""The values of sizes, indices and constants, worked out without SymPy's arithmetic."""

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from math import prod
from typing import TypeAlias

import sympy
from flint import arb, fmpq

from derivation.errors import DerivationError
from derivation.judges.crosscheck.limits import MAX_ENTRIES, MAX_RANGE, at_most
from derivation.terms import ONE, Binder, Shape, free_symbols
from numeric import precise
from numeric.precise import Number

Integers: TypeAlias = Mapping[str, int]
"""Values for sizes and indices, by name."""


class Misfit(ArithmeticError):
    """At these sizes a slice is out of bounds, a range runs backwards, or a matrix has no entries."""


class Unsupported(DerivationError):
    """The numeric judge has no way to evaluate this."""


@lru_cache(maxsize=16384)
def symbols_in(node: sympy.Basic) -> frozenset[str]:
    """The names of the sizes, and of the indices that nothing in the node binds."""
    return frozenset([symbol.name for symbol in free_symbols(node)])


def _power(parts: list[Number]) -> Number:
    base, exponent = (precise.filled(1, 1, part) for part in parts)
    return precise.power(base, exponent)[0, 0]


_OPERATIONS: dict[type, Callable[[list[Number]], Number]] = {
    sympy.Add: sum,
    sympy.Mul: prod,
    sympy.Pow: _power,
    sympy.Min: lambda parts: reduce(min, parts),
    sympy.Max: lambda parts: reduce(max, parts),
    type(sympy.pi): lambda _: arb.pi(),
    type(sympy.E): lambda _: arb.const_e(),
}


def number(expression: sympy.Expr, integers: Integers) -> Number:
    if expression.is_Rational:
        return fmpq(expression.p, expression.q)
    if expression.is_Symbol:
        return fmpq(integers[expression.name])
    if operation := _OPERATIONS.get(type(expression)):
        return operation([number(part, integers) for part in expression.args])
    raise Unsupported(f"the constant {expression}")


def integer(expression: sympy.Expr, integers: Integers) -> int:
    if expression.is_Integer:
        whole: int = expression.p
        return whole
    if expression.is_Symbol:
        return integers[expression.name]
    value = number(expression, integers)
    if type(value) is not fmpq or value.q != 1:
        raise Misfit
    return int(value)


def dimensions(shape: Shape, integers: Integers) -> tuple[int, int]:
    height, width = shape
    rows, cols = 1 if height is ONE else integer(height, integers), 1 if width is ONE else integer(width, integers)
    if rows < 1 or cols < 1:
        raise Misfit
    if rows * cols > MAX_ENTRIES:
        at_most(rows * cols, MAX_ENTRIES, "entries in a matrix")
    return rows, cols


def span(binder: Binder, integers: Integers) -> range:
    low, high = integer(binder.low, integers), integer(binder.high, integers)
    if at_most(high - low + 1, MAX_RANGE, "values of an index") < 0:
        raise Misfit
    return range(low, high + 1)
