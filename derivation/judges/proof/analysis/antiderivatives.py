"""A guess at an antiderivative, from SymPy. Nothing believes it: the kernel differentiates it again.

SymPy gets an expression that is built from the term, with a plain symbol for each part that is free of the variable.
It gets only short ones, and is stopped after a number of calls, so that it cannot hang.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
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

    def note(*_: object) -> None:
        if next(calls) > MOST_CALLS:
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


@lru_cache(maxsize=256)
def antiderivative(body: Term, variable: t.Var) -> Term | None:
    from sympy.integrals.manualintegrate import manualintegrate

    symbols = {variable: sympy.Symbol("x", real=True)}
    try:
        with _counting_calls():
            integrand = _expression(body, variable, symbols)
            if integrand.count_ops() > MOST_OPERATIONS:
                return None
            if len(summands := sympy.Add.make_args(sympy.expand_mul(integrand))) > MOST_TERMS:
                return None
            guess = sympy.expand_mul(sum(manualintegrate(summand, symbols[variable]) for summand in summands))
            return _term(guess, {symbol: term for term, symbol in symbols.items()})
    except (_NoGuess, Exception):  # SymPy's own failures are of every kind, and only lose a guess
        return None
