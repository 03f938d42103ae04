"""Arithmetic on small matrices that are written out in rational numbers."""

import operator
from functools import reduce
from itertools import groupby

import sympy

from derivation import terms as t
from derivation.terms import SCALAR, Node, Term
from derivation.terms.algebra.limits import MAX_EXPONENT, MAX_LITERAL_SIDE


def evaluated(term: Term) -> Term:
    """The term with each sum, product and inverse of such matrices worked out."""
    if isinstance(term, t.Named) or not any(isinstance(part, t.Block) for part in t.subterms(term)):
        return term
    if (value := _value(term)) is not None:
        return _written(value)

    def visit(child: Node) -> Node:
        if isinstance(term, t.Add) and isinstance(child, t.Neg):
            return t.Neg(evaluated(child.operand))
        return evaluated(child) if isinstance(child, Term) else child

    if isinstance(term, t.Mul) and all(factor.shape == SCALAR or factor.shape.rows != 1 for factor in term.factors):
        runs = [(known, list(run)) for known, run in groupby(term.factors, lambda factor: _value(factor) is not None)]
        term = t.Mul(*(factor for known, run in runs for factor in ([t.Mul(*run)] if known and run[1:] else run)))
    return t.rebuild(term, visit)


def _written(value: sympy.Matrix) -> Term:
    rows = [[t.Constant(entry) for entry in row] for row in value.tolist()]
    return rows[0][0] if value.shape == (1, 1) else t.Block(*rows)


def _times(left: sympy.Matrix, right: sympy.Matrix) -> sympy.Matrix:
    return left[0] * right if left.shape == (1, 1) else left * right[0] if right.shape == (1, 1) else left * right


def _value(term: Node) -> sympy.Matrix | None:
    if not isinstance(term, Term) or not all(side.is_Integer and side <= MAX_LITERAL_SIDE for side in term.shape):
        return None
    operands = [_value(child) for child in t.children(term)]
    if any(operand is None for operand in operands):
        return None
    match term, operands:
        case t.Constant(number), _ if number.is_Rational:
            return sympy.Matrix([number])
        case t.Identity(size), _:
            return sympy.eye(size)
        case t.Ones() | t.Zeros(), _:
            return sympy.ones(*term.shape) * int(isinstance(term, t.Ones))
        case t.Block(grid), _:
            return sympy.Matrix.vstack(*(sympy.Matrix.hstack(*map(_value, row)) for row in grid))
        case t.Add() | t.Mul(), _:
            return reduce(operator.add if isinstance(term, t.Add) else _times, operands)
        case t.Neg() | t.Transpose(), [sympy.Matrix() as matrix]:
            return -matrix if isinstance(term, t.Neg) else matrix.T
        case t.Trace() | t.Det(), [sympy.Matrix() as matrix]:
            return sympy.Matrix([matrix.trace() if isinstance(term, t.Trace) else matrix.det()])
        case t.Inverse(), [sympy.Matrix() as matrix] if matrix.det():
            return matrix.inv()
        case t.Div(), [sympy.Matrix() as matrix, sympy.Matrix(shape=(1, 1)) as below] if below[0]:
            return matrix / below[0]
        case t.Power(_, t.Constant(power)), [sympy.Matrix() as matrix, _] if power in range(MAX_EXPONENT):
            return matrix**power
    return None
