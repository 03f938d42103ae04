"""Scalar terms as SymPy expressions and back, and the real solutions of small systems of equations in them.

Whatever holds no unknown and is no arithmetic, such as x^T y or a sum over the data, is one symbol.
"""

from collections.abc import Sequence
from math import prod

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms import SCALAR, Fact, Term
from derivation.terms.algebra import simplify
from derivation.writing.calculus.dependence import depends
from derivation.writing.calculus.limits import MAX_BEZOUT, MAX_OPERATIONS
from derivation.writing.calculus.signs import NOT_NEGATIVE, POSITIVE, Signs

_FUNCTIONS = {
    **{name: getattr(sympy, name) for name in ("exp", "log", "tanh", "sin", "cos", "sign")},
    "abs": sympy.Abs,
    "max": sympy.Max,
    "min": sympy.Min,
}
_NAMES = {function: name for name, function in _FUNCTIONS.items()}
_WRITTEN_OUT = {"sqrt": sympy.sqrt, "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)), "relu": lambda x: sympy.Max(x, 0)}
Root = dict[sympy.Symbol, sympy.Expr]


class Unsolved(DerivationError):
    """The problem is not one in a few scalars, or not all of its solutions can be written down."""


class Scalars:
    def __init__(self, unknowns: Sequence[Term], facts: tuple[Fact, ...]) -> None:
        self._unknowns, self._facts, self._signs = unknowns, facts, Signs(facts)
        self._symbols = {unknown: sympy.Symbol(f"u{place}", real=True) for place, unknown in enumerate(unknowns)}

    def _moves(self, term: Term) -> bool:
        return any(depends(term, unknown) for unknown in self._unknowns)

    def expression(self, term: Term) -> sympy.Expr:
        if term in self._symbols:
            return self._symbols[term]
        operands = [child for child in t.children(term) if isinstance(child, Term)]
        if isinstance(term, t.Mul) and (matrices := [each for each in operands if each.shape != SCALAR]):
            scalars = [each for each in operands if each.shape == SCALAR]
            return sympy.Mul(*map(self.expression, scalars), self._symbol(t.Mul(*matrices)))
        if any(operand.shape != SCALAR for operand in operands) or isinstance(term, t.Binder):
            return self._symbol(term)
        match term:
            case t.Constant(value):
                return value.xreplace({size: self._symbol(t.Constant(size)) for size in value.free_symbols})
            case t.Named(_, body) if self._moves(term):
                return self.expression(body)
            case t.Add() | t.Mul() | t.Power() | t.Apply("pow"):
                operation = {t.Add: sympy.Add, t.Mul: sympy.Mul}.get(type(term), sympy.Pow)
                return operation(*map(self.expression, operands))
            case t.Neg(operand):
                return -self.expression(operand)
            case t.Transpose(operand):
                return self.expression(operand)
            case t.Div(numerator, denominator):
                return self.expression(numerator) / self.expression(denominator)
            case t.Inverse(operand):
                return 1 / self.expression(operand)
            case t.Norm(operand):
                return sympy.Abs(self.expression(operand))
            case t.Apply(function) if function in _FUNCTIONS or function in _WRITTEN_OUT:
                return (_FUNCTIONS | _WRITTEN_OUT)[function](*map(self.expression, operands))
        return self._symbol(term)

    def _symbol(self, term: Term) -> sympy.Symbol:
        if term not in self._symbols:
            if self._moves(term):
                raise Unsolved("an unknown stands inside a matrix or a sum")
            known = {POSITIVE: "positive", NOT_NEGATIVE: "nonnegative"}.get(self._signs.of(term), "real")
            self._symbols[term] = sympy.Symbol(f"c{len(self._symbols)}", **{known: True})
        return self._symbols[term]

    def term(self, expression: sympy.Expr) -> Term:
        forms = (self.spelled(form) for form in (expression, sympy.factor(expression)))
        return min((simplify(form, self._facts) for form in forms), key=lambda form: len(t.subterms(form)))

    def spelled(self, expression: sympy.Expr) -> Term:
        """As it stands, with nothing simplified."""
        if expression.is_Rational or expression is sympy.pi:
            return t.Constant(expression)
        if expression.is_Symbol:
            return next(term for term, symbol in self._symbols.items() if symbol == expression)
        if expression is sympy.E:
            return t.Apply("exp", t.Constant(1))
        if expression.is_Add:
            return t.Add(*map(self.spelled, expression.as_ordered_terms()))
        if expression.could_extract_minus_sign():
            return t.Neg(self.spelled(-expression))
        if expression.is_Mul or expression.is_Pow:
            above, below = sympy.fraction(expression)
            if below != 1:
                return t.Div(self.spelled(above), self.spelled(below))
            if expression.is_Mul:
                return t.Mul(*map(self.spelled, expression.as_ordered_factors()))
            base, exponent = map(self.spelled, expression.args)
            return t.Apply("sqrt", base) if expression.exp == sympy.S.Half else t.Power(base, exponent)
        if type(expression) in _NAMES and len(expression.args) == t.ENTRYWISE[_NAMES[type(expression)]]:
            return t.Apply(_NAMES[type(expression)], *map(self.spelled, expression.args))
        raise Unsolved("a solution has no real closed form")


def real_roots(equations: Sequence[sympy.Expr], unknowns: Sequence[sympy.Symbol]) -> list[Root]:
    """All the points where the expressions are zero, less those that are surely not real. Raises Unsolved."""
    if sum(map(sympy.count_ops, equations)) > MAX_OPERATIONS:
        raise Unsolved("the equations are too long")
    fractions = [sympy.fraction(sympy.together(equation)) for equation in equations]
    if not all(part.is_polynomial(*unknowns) for pair in fractions for part in pair):
        return _transcendental(equations, unknowns)
    tops = [sympy.expand(above) for above, _ in fractions]
    if prod(max(sympy.total_degree(top, *unknowns), 1) for top in tops) > MAX_BEZOUT:
        raise Unsolved("the equations have too many solutions")
    guard, below = sympy.Symbol("guard"), sympy.Mul(*{below for _, below in fractions if below.has(*unknowns)})
    order = (guard, *unknowns[::-1])
    try:
        system = sympy.groebner([*tops, guard * below - 1], *order, order="lex").exprs
        found = [] if system == [1] else sympy.solve_poly_system(system, *order, strict=True) or []
    except (NotImplementedError, BasePolynomialError) as error:
        raise Unsolved("the solutions are not isolated, or have no closed form") from error
    roots = [dict(zip(order[1:], values[1:], strict=True)) for values in found if all(map(_may_be_real, values))]
    return [{unknown: sympy.radsimp(sympy.cancel(root[unknown])) for unknown in unknowns} for root in roots]


def _may_be_real(value: sympy.Expr) -> bool:
    if value.is_number:
        return bool(abs(sympy.im(value.evalf(50))) < 1e-30)
    return value.is_real is not False and not sympy.im(value).is_nonzero


def _transcendental(equations: Sequence[sympy.Expr], unknowns: Sequence[sympy.Symbol]) -> list[Root]:
    """One equation at a time, each of which must have a single unknown left in it."""
    if not unknowns:
        return [] if any(sympy.simplify(equation) != 0 for equation in equations) else [{}]
    alone = ((each, *held) for each in equations if len(held := each.free_symbols & set(unknowns)) == 1)
    equation, unknown = min(alone, key=lambda pair: sympy.count_ops(pair[0]), default=(None, None))
    if equation is None or equation.free_symbols != {unknown} or equation.has(sympy.sin, sympy.cos):
        raise Unsolved("the equations have no closed form")
    is_signed = equation.is_positive or equation.is_negative
    values = sympy.S.EmptySet if is_signed else sympy.solveset(sympy.factor(equation), unknown, sympy.S.Reals)
    if not isinstance(values, sympy.FiniteSet) and values is not sympy.S.EmptySet:
        raise Unsolved("the equation has no closed form")
    rest, others = [each for each in equations if each is not equation], [u for u in unknowns if u != unknown]
    return [
        {unknown: value, **root}
        for value in sorted(values, key=sympy.default_sort_key)
        for root in (real_roots if others else _transcendental)([each.subs(unknown, value) for each in rest], others)
    ]
