"""The rules for limits: continuity, l'Hôpital's rule, and the orders of growth at infinity."""

from math import factorial

import sympy

from derivation import terms as t
from derivation.judges.proof.analysis.premises import ZERO, Premises, put
from derivation.judges.proof.kernel.derivatives import explicit
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.laws import unnamed
from derivation.terms import SCALAR, Term
from derivation.terms.degrees import degree

_MOST_DERIVATIVES = 4
_BOUNDED = ("sin", "cos", "tanh", "sigmoid", "arctan", "erf")
_AT_INFINITY = {"erf": t.Constant(1), "tanh": t.Constant(1), "arctan": t.Constant(sympy.pi / 2)}  # each is odd


def slope(term: Term, variable: t.Var, order: int = 1) -> Term:
    for _ in range(order):
        term = explicit(t.Derivative(term, variable))
    return term


def is_smooth_at(term: Term, variable: t.Var, point: Term, premises: Premises) -> bool:
    """The conditions of smoothness are strict, so they then hold near the point too."""
    return premises.given(t.equal(variable, point)).is_smooth(term, variable)


def limit_of(term: Term, variable: t.Var, point: Term, premises: Premises) -> Term:
    """Raises Unsupported where no rule applies. The term is taken to exist near the point."""
    if point in (t.INFINITY, t.MINUS_INFINITY):
        far = term if point == t.INFINITY else put(term, variable, t.Neg(variable))
        return _at_infinity(far, variable, premises)
    if is_smooth_at(term, variable, point, premises):
        return put(term, variable, point)
    match term := unnamed(term):
        case t.Add() | t.Mul() | t.Neg():
            return type(term)(*(limit_of(part, variable, point, premises) for part in term.args))
        case t.Div(top, bottom) if bottom.shape == SCALAR:
            if is_smooth_at(t.Mul(top, bottom), variable, point, premises):
                return _hopital(top, bottom, variable, point, premises)
    raise Unsupported("no rule gives this limit")


def _hopital(top: Term, bottom: Term, variable: t.Var, point: Term, premises: Premises) -> Term:
    for _ in range(_MOST_DERIVATIVES):
        if not all(premises.has_sign(put(part, variable, point), "=") for part in (bottom, top)):
            break
        top, bottom = slope(top, variable), slope(bottom, variable)
        if premises.has_sign(below := put(bottom, variable, point), "!="):
            return t.Div(put(top, variable, point), below)
    raise Unsupported("no rule gives this limit")


def _leading(term: Term, variable: t.Var, order: int | None) -> Term:
    """The coefficient of this power, in a polynomial of no higher degree."""
    if order is None or order > _MOST_DERIVATIVES or term.shape != SCALAR:
        raise Unsupported("no rule gives this limit")
    return t.Div(put(slope(term, variable, order), variable, ZERO), t.Constant(factorial(order)))


def _direction(term: Term, variable: t.Var, premises: Premises) -> int:
    """1 or -1 for a polynomial that is shown to tend to that infinity, and else 0."""
    if not (order := degree(term, variable)):
        return 0
    leading = _leading(term, variable, order)
    return -1 if premises.has_sign(leading, "<") else int(premises.has_sign(leading, ">"))


def _grows_slowly(term: Term, variable: t.Var) -> bool:
    """No faster than a polynomial."""
    if degree(term, variable) is not None or (isinstance(term, t.Apply) and term.function in _BOUNDED):
        return True
    parts = term.args[:1] if isinstance(term, t.Div) and variable not in t.variables(term.denominator) else term.args
    return (
        isinstance(term, t.Add | t.Mul | t.Neg | t.Div)
        and (not isinstance(term, t.Div) or len(parts) == 1)
        and all(_grows_slowly(part, variable) for part in parts)
    )


def _decays(term: Term, variable: t.Var, premises: Premises) -> bool:
    """Faster than any power."""
    match term := unnamed(term):
        case t.Apply("exp", (exponent,)):
            return _direction(exponent, variable, premises) < 0
        case t.Neg(operand):
            return _decays(operand, variable, premises)
        case t.Div(top, bottom):
            return variable not in t.variables(bottom) and _decays(top, variable, premises)
        case t.Mul(factors):
            fast = [factor for factor in factors if not _grows_slowly(factor, variable)]
            return bool(fast) and all(_decays(factor, variable, premises) for factor in fast)
    return False


def _at_infinity(term: Term, variable: t.Var, premises: Premises) -> Term:
    if variable not in t.variables(term):
        return term
    if _decays(term, variable, premises):
        return t.Zeros(*term.shape)
    match term := unnamed(term):
        case t.Add() | t.Mul() | t.Neg():
            return type(term)(*(_at_infinity(part, variable, premises) for part in term.args))
        case t.Apply(name, (operand,)) if name in _AT_INFINITY and (way := _direction(operand, variable, premises)):
            return t.Mul(t.Constant(way), _AT_INFINITY[name])
        case t.Div(top, bottom) if variable not in t.variables(bottom):
            return t.Div(_at_infinity(top, variable, premises), bottom)
        case t.Div(top, bottom) if (above := degree(top, variable)) is not None:
            below = degree(bottom, variable)
            if premises.has_sign(leading := _leading(bottom, variable, below), "!=") and above <= (below or 0):
                return t.Div(_leading(top, variable, below), leading)
    raise Unsupported("no rule gives this limit")
