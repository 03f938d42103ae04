"""A guess at an antiderivative, from SymPy. Nothing believes it: the kernel differentiates it again.

SymPy gets an expression that is built from the term, with a plain symbol for each part that is free of the variable.
It gets only short ones, and is stopped after a number of calls, so that it cannot hang.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from inspect import CO_GENERATOR
from itertools import count
from types import FrameType
from typing import Any

import sympy

from derivation import terms as t
from derivation.terms import SCALAR, Term

MOST_OPERATIONS = 30
MOST_TERMS = 12
HIGHEST_POWER = 8
MOST_CALLS = 1_500_000

_FUNCTIONS = {
    **{name: getattr(sympy, name) for name in ("exp", "log", "sin", "cos", "tanh", "erf")},
    "arctan": sympy.atan,
}
_OPERATORS: dict[type, Callable[..., sympy.Expr]] = {
    t.Add: sympy.Add,
    t.Mul: sympy.Mul,
    t.Neg: lambda a: -a,
    t.Div: lambda a, b: a / b,
    t.Inverse: lambda a: 1 / a,
    t.Transpose: lambda a: a,
    t.Power: sympy.Pow,
}


class _NoGuess(BaseException):
    """SymPy catches every Exception here and there, and must not catch this."""


@contextmanager
def _counting_calls() -> Iterator[None]:
    calls, before = count(), sys.getprofile()

    def note(frame: FrameType, *_: object) -> None:
        """An exception in a generator that is being closed would be printed and lost."""
        if next(calls) > MOST_CALLS and not frame.f_code.co_flags & CO_GENERATOR:
            raise _NoGuess

    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(before if callable(before) else None)


def _expression(term: Term, variable: t.Var, symbols: dict[Term, sympy.Symbol]) -> sympy.Expr:
    if isinstance(term, t.Named):
        return _expression(term.body, variable, symbols)
    if isinstance(term, t.Constant) and term.value.is_number:
        return term.value
    is_fixed = variable not in t.variables(term)
    if term.shape != SCALAR:
        raise _NoGuess
    if isinstance(term, t.Power) and isinstance(term.exponent, t.Constant) and term.exponent.value.is_Rational:
        if max(abs(term.exponent.value.p), term.exponent.value.q) > HIGHEST_POWER:
            raise _NoGuess
    elif isinstance(term, t.Power) and is_fixed:
        return symbols.setdefault(term, sympy.Symbol(f"c{len(symbols)}", positive=True))
    is_plain = all(isinstance(part, Term) and part.shape == SCALAR for part in t.children(term))
    if type(term) in _OPERATORS and is_plain:
        return _OPERATORS[type(term)](*(_expression(part, variable, symbols) for part in term.args))
    if term == variable or is_fixed:
        return symbols.setdefault(term, sympy.Symbol(f"c{len(symbols)}", positive=True))
    if isinstance(term, t.Apply) and term.function in (*_FUNCTIONS, "sqrt"):
        return _FUNCTIONS.get(term.function, sympy.sqrt)(_expression(term.arguments[0], variable, symbols))
    raise _NoGuess


def _term(expression: Any, terms: dict[sympy.Symbol, Term]) -> Term:
    if expression in terms:
        return terms[expression]
    if expression.is_Rational or expression is sympy.pi:
        return t.Constant(expression)
    if expression is sympy.E:
        return t.Apply("exp", t.Constant(1))
    if expression.is_Mul or expression.is_Pow:
        top, bottom = sympy.fraction(expression, exact=True)
        if bottom != 1 and not bottom.has(sympy.exp):
            return t.Div(_term(top, terms), _term(bottom, terms))
    if isinstance(expression, sympy.Piecewise):
        return _term(expression.args[0].expr, terms)
    parts = [_term(argument, terms) for argument in expression.args]
    if expression.is_Add or expression.is_Mul or expression.is_Pow:
        return (t.Add if expression.is_Add else t.Mul if expression.is_Mul else t.Power)(*parts)
    names = [name for name, function in _FUNCTIONS.items() if expression.func is function]
    if not names:
        raise _NoGuess
    return t.Apply(names[0], *parts)


def _gaussian(polynomial: sympy.Expr, exponent: sympy.Poly, x: sympy.Symbol) -> sympy.Expr:
    """Of a polynomial times exp(exponent), by parts from the highest power down to an error function."""
    a, b, c = exponent.all_coeffs()
    rest, outside = sympy.Poly(polynomial, x), sympy.S.Zero
    while rest.degree() > 0:
        term = rest.LC() / (2 * a) * x ** (rest.degree() - 1)
        rest, outside = (
            sympy.Poly(sympy.expand(rest.as_expr() - term.diff(x) - term * (2 * a * x + b)), x),
            outside + term,
        )
    centre, width = sympy.cancel(-b / (2 * a)), sympy.sqrt(-a)
    height = sympy.exp(sympy.cancel(c - a * centre**2)) * sympy.sqrt(sympy.pi) / (2 * width)
    error = sympy.erf(sympy.Mul(width, x - centre, evaluate=False), evaluate=False)
    return outside * sympy.exp(exponent.as_expr()) + rest.as_expr() * height * error


def _split(product: sympy.Expr, x: sympy.Symbol) -> tuple[sympy.Expr, sympy.Poly] | None:
    """A polynomial and an exponent, if it is the one times the exponential of the other."""
    factors = sympy.Mul.make_args(product)
    exponent = sympy.Add(*(factor.args[0] for factor in factors if isinstance(factor, sympy.exp)))
    rest = sympy.Mul(*(factor for factor in factors if not isinstance(factor, sympy.exp)))
    return (rest, sympy.Poly(exponent, x)) if exponent.is_polynomial(x) and rest.is_polynomial(x) else None


def _by_parts(polynomial: sympy.Expr, exponent: sympy.Poly, x: sympy.Symbol) -> sympy.Expr:
    """The real part of an antiderivative, where the exponent is linear and may be complex."""
    whole = sympy.Poly(polynomial, x)
    if (rate := exponent.diff(x).as_expr()) == 0:
        factor = whole.integrate().as_expr()
    else:
        factor = -sum(polynomial.diff(x, order) * (-1 / rate) ** (order + 1) for order in range(whole.degree() + 1))
    (a, b), (growth, turn) = factor.as_real_imag(), exponent.as_expr().as_real_imag()
    return sympy.exp(growth) * (a * sympy.cos(turn) - b * sympy.sin(turn))


def _primitive(summand: sympy.Expr, x: sympy.Symbol) -> sympy.Expr:
    """Polynomials times exponentials and sines are the commonest, and SymPy's general methods are slow on them."""
    waves = sympy.expand_mul(sympy.expand_multinomial(summand.rewrite((sympy.sin, sympy.cos), sympy.exp)))
    parts = [part for product in sympy.Add.make_args(waves) if (part := _split(product, x))]
    if len(parts) == len(sympy.Add.make_args(waves)) and all(exponent.degree() < 2 for _, exponent in parts):
        return sum(_by_parts(*part, x) for part in parts)
    if (part := _split(summand, x)) and part[1].degree() == 2:
        return _gaussian(*part, x)
    from sympy.integrals.manualintegrate import manualintegrate
    from sympy.integrals.risch import risch_integrate

    with suppress(NotImplementedError):
        return risch_integrate(summand, x)
    return manualintegrate(summand, x)


@lru_cache(maxsize=256)
def antiderivative(body: Term, variable: t.Var) -> Term | None:
    symbols = {variable: sympy.Symbol("x", real=True)}
    try:
        integrand = _expression(body, variable, symbols)
        with _counting_calls():
            if integrand.count_ops() > MOST_OPERATIONS:
                return None
            if len(summands := sympy.Add.make_args(sympy.expand_mul(integrand))) > MOST_TERMS:
                return None
            guess = sympy.expand_mul(sum(_primitive(summand, symbols[variable]) for summand in summands))
            return _term(guess, {symbol: term for term, symbol in symbols.items()})
    except (_NoGuess, Exception):  # SymPy's own failures are of every kind, and only lose a guess
        return None
