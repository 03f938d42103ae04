"""Laws of determinants, inverses and matrix powers that are applied while a term is read.

Each replaces a term by one that exists wherever the first does, and is equal to it there.
"""

from functools import lru_cache
from typing import Any

import sympy

from derivation import terms as t
from derivation.terms import SCALAR, Term


def unnamed(term: Term) -> Term:
    return unnamed(term.body) if isinstance(term, t.Named) else term


@lru_cache(maxsize=4096)
def constant_value(term: Term) -> sympy.Expr | None:
    """The value of a term that is made of numbers, sizes and indices alone."""
    if isinstance(term, t.Constant):
        return term.value
    if not isinstance(term, t.Neg | t.Add | t.Mul | t.Div):
        return None
    parts: list[Any] = [constant_value(part) for part in term.args]
    if any(own is None for own in parts) or (isinstance(term, t.Div) and not (parts[1].is_Rational and parts[1] != 0)):
        return None
    combine = {t.Neg: lambda a: -a, t.Add: sympy.Add, t.Mul: sympy.Mul, t.Div: lambda a, b: a / b}
    return combine[type(term)](*parts)


def square_factors(product: t.Mul) -> list[Term] | None:
    """Two or more factors, each a scalar or of the product's own square shape."""
    factors: list[Term] = []
    run: list[Term] = []
    for factor in product.factors:
        run.append(factor)
        joined = t.Mul(*run) if len(run) > 1 else factor
        if joined.shape in (SCALAR, product.shape):
            factors, run = [*factors, joined], []
    return factors if len(factors) > 1 and not run else None


def determinant_of(factors: list[Term], size: t.Size) -> Term:
    return t.Mul(
        *(t.Power(factor, t.Constant(size)) if factor.shape == SCALAR else t.Det(factor) for factor in factors)
    )


def _is_square(term: Term) -> bool:
    return bool(term.shape.rows == term.shape.cols)


@lru_cache(maxsize=4096)
def law(term: Term) -> tuple[str, Term] | None:
    """The name of the law that applies at the top of the term, if one does, and what it gives."""
    if not isinstance(term, t.Det | t.Inverse | t.Power) or term.args[0].shape == SCALAR:
        return None
    inner = unnamed(term.args[0])
    if isinstance(term, t.Det):
        return _determinant(inner)
    if isinstance(term, t.Inverse):
        return _inverse(inner, type(term))
    value = constant_value(term.exponent)
    if value is None or not value.is_Rational:
        return None
    if value < 0 or (value.p != 1 and value.q != 1):
        root = inner if value.q == 1 else t.Power(inner, t.Constant(sympy.Rational(1, value.q)))
        return "", t.Power(t.Inverse(root) if value < 0 else root, t.Constant(abs(value.p)))
    if value.q != 1 and isinstance(inner, t.Inverse):
        return "inverse of a power", t.Inverse(t.Power(inner.operand, term.exponent))
    return None


def _determinant(matrix: Term) -> tuple[str, Term] | None:
    match matrix:
        case t.Transpose(inner):
            return "", t.Det(inner)
        case t.Mul() if factors := square_factors(matrix):
            return "determinant of a product", determinant_of(factors, matrix.shape.rows)
        case t.Inverse(inner):
            return "determinant of a product", t.Inverse(t.Det(inner))
        case t.Power(base, exponent):
            return "determinant of a product", t.Power(t.Det(base), exponent)
        case t.Kron(left, right) if _is_square(left) and _is_square(right):
            powers = (t.Power(t.Det(a), t.Constant(b.shape.rows)) for a, b in ((left, right), (right, left)))
            return "determinant of a Kronecker product", t.Mul(*powers)
        case t.MatrixExp(inner):
            return "determinant of an exponential", t.Apply("exp", t.Trace(inner))
    return None


def _inverse(matrix: Term, invert: type[t.Inverse]) -> tuple[str, Term] | None:
    match matrix:
        case t.Transpose(inner):
            return "", t.Transpose(invert(inner))
        case t.Mul() if factors := square_factors(matrix):
            return "inverse of a product", t.Mul(*map(invert, reversed(factors)))
        case t.Inverse(inner):
            return "inverse of a product", inner
        case t.Kron(left, right) if _is_square(left) and _is_square(right):
            return "inverse of a Kronecker product", t.Kron(invert(left), invert(right))
        case t.Power(base, exponent):
            if rewritten := law(matrix):
                return rewritten[0], invert(rewritten[1])
            if (value := constant_value(exponent)) is not None and value.is_Integer and value > 0:
                return "inverse of a power", t.Power(invert(base), exponent)
    return None
