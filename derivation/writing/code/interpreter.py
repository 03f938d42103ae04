"""The value of an expression tree from `expressions`. No source is made or run: a name is only a key of a mapping."""

import ast
import operator
from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from derivation.writing.code.helpers import HELPERS

GLOBALS: Mapping[str, Any] = {"np": np, "sum": sum, "range": range, "len": len, "float": float, **HELPERS}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.MatMult: operator.matmul,
    ast.BitAnd: operator.and_,
    ast.USub: operator.neg,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def value(tree: ast.expr | None, known: Mapping[str, Any]) -> Any:
    def of(part: ast.expr | None) -> Any:
        return value(part, known)

    match tree:
        case ast.Name(name):
            return known[name]
        case ast.Constant(constant):
            return constant
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _OPERATORS[type(sign)](of(left), of(right))
        case ast.UnaryOp(unary, operand):
            return _OPERATORS[type(unary)](of(operand))
        case ast.Call(function, arguments, []):
            return of(function)(*map(of, arguments))
        case ast.Attribute(owner, attribute):
            return getattr(of(owner), attribute)
        case ast.Subscript(array, place):
            return of(array)[of(place)]
        case ast.Slice(low, high):
            return slice(of(low), of(high))
        case ast.Tuple(items) | ast.List(items):
            return tuple(map(of, items))
        case ast.IfExp(test, then, otherwise):
            return of(then if of(test) else otherwise)
        case ast.GeneratorExp(body, [loop]) | ast.ListComp(body, [loop]):
            assert isinstance(loop.target, ast.Name)
            values = (value(body, ChainMap({loop.target.id: index}, known)) for index in of(loop.iter))  # type: ignore[arg-type]
            return list(values) if isinstance(tree, ast.ListComp) else values
    assert tree is None, ast.dump(tree)
    return None
