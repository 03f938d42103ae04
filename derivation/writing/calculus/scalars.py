"""Scalar terms as SymPy expressions and back, and the real solutions of small systems of equations in them.

Whatever holds no unknown and is no arithmetic, such as x^T y or a sum over the data, is one symbol.
"""

from collections.abc import Sequence
from math import gcd, prod

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms import SCALAR, Fact, Term
from derivation.terms.algebra import simplify, size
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
                return value.xreplace({each: self._symbol(t.Constant(each)) for each in value.free_symbols})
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
        forms = [self.spelled(form) for form in (expression, sympy.factor(expression))]
        has_root = any(power.exp.is_Rational and power.exp.q == 2 for power in expression.atoms(sympy.Pow))
        if has_root and not expression.is_number and (expression.is_nonnegative or _is_product_of_roots(expression)):
            forms.append(t.Apply("sqrt", self.spelled(sympy.factor(expression**2))))
        return min((*(simplify(form, self._facts) for form in forms), *forms[1:]), key=size)

    def spelled(self, expression: sympy.Expr) -> Term:
        """As it stands, with nothing simplified."""
        if expression.is_Rational or expression is sympy.pi:
            return t.Constant(expression)
        if expression.is_Symbol:
            return next(term for term, symbol in self._symbols.items() if symbol == expression)
        if expression is sympy.E:
            return t.Apply("exp", t.Constant(1))
        if expression.is_Add:
            summands = sorted(expression.as_ordered_terms(), key=lambda each: each.could_extract_minus_sign())
            return t.Add(
                *(t.Neg(self.spelled(-s)) if s.could_extract_minus_sign() else self.spelled(s) for s in summands)
            )
        if expression.is_Mul and expression.could_extract_minus_sign():
            above, below = sympy.fraction(expression)
            if (turned := sympy.expand_mul(above)).is_Add and not all(
                s.could_extract_minus_sign() for s in turned.args
            ):
                return self.spelled(turned) if below == 1 else t.Div(self.spelled(turned), self.spelled(below))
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


def _is_product_of_roots(expression: sympy.Expr) -> bool:
    factors = sympy.Mul.make_args(expression)
    return all(each.is_positive or (each.is_Pow and not each.exp.is_Integer) for each in factors)


def with_roots_joined(term: Term, facts: tuple[Fact, ...]) -> Term:
    """With each scalar that holds a square root at its shortest, as s for the root of s^2 where s is positive."""
    if isinstance(term, t.Named) or not any(isinstance(p, t.Apply) and p.function == "sqrt" for p in t.subterms(term)):
        return term
    if term.shape != SCALAR:
        return t.rebuild(term, lambda child: with_roots_joined(child, facts) if isinstance(child, Term) else child)
    scalars = Scalars((), facts)
    try:
        return min(term, scalars.term(scalars.expression(term)), key=size)
    except Unsolved:
        return term


def real_roots(equations: Sequence[sympy.Expr], unknowns: Sequence[sympy.Symbol]) -> list[Root]:
    """All the points where the expressions are zero, less those that are surely not real. Raises Unsolved."""
    if sum(map(sympy.count_ops, equations)) > MAX_OPERATIONS:
        raise Unsolved("the equations are too long")
    fractions = [sympy.fraction(sympy.together(equation)) for equation in equations]
    if not all(part.is_polynomial(*unknowns) for pair in fractions for part in pair):
        if unknown := next((u for u in unknowns if _is_in_exponentials(equations, u)), None):
            logarithms = [sympy.expand(each.subs(unknown, sympy.log(unknown))) for each in equations]
            positive = (root for root in real_roots(logarithms, unknowns) if not root[unknown].is_nonpositive)
            return [root | {unknown: _logarithm(root[unknown])} for root in positive]
        return _transcendental(equations, unknowns)
    tops = [sympy.expand(above) for above, _ in fractions]
    if prod(max(sympy.total_degree(top, *unknowns), 1) for top in tops) > MAX_BEZOUT:
        raise Unsolved("the equations have too many solutions")
    guard, below = sympy.Symbol("guard"), sympy.Mul(*{below for _, below in fractions if below.has(*unknowns)})
    order = (guard, *unknowns[::-1])
    try:
        system = sympy.groebner([*tops, guard * below - 1], *order, order="lex").exprs
        if system != [1] and not all(_is_solvable(each, order[-1]) for each, _ in sympy.factor_list(system[-1])[1]):
            raise Unsolved("the solutions are the roots of a polynomial of high degree")
        found = [] if system == [1] else sympy.solve_poly_system(system, *order, strict=True) or []
    except (NotImplementedError, BasePolynomialError) as error:
        raise Unsolved("the solutions are not isolated, or have no closed form") from error
    roots = [dict(zip(order[1:], values[1:], strict=True)) for values in found if all(map(_may_be_real, values))]
    return [{unknown: sympy.radsimp(sympy.cancel(root[unknown])) for unknown in unknowns} for root in roots]


def _is_solvable(polynomial: sympy.Expr, unknown: sympy.Symbol) -> bool:
    """Whether it is at most quadratic in a power of the unknown. The formulas for other roots help no reader."""
    exponents = [count for (count,) in sympy.Poly(polynomial, unknown).monoms()]
    return max(exponents) <= 2 * gcd(*exponents)


def _is_in_exponentials(equations: Sequence[sympy.Expr], unknown: sympy.Symbol) -> bool:
    """Whether the unknown stands only in whole powers of its exponential."""
    powers = {each for equation in equations for each in equation.atoms(sympy.exp) if each.has(unknown)}
    rest = (equation.xreplace(dict.fromkeys(powers, sympy.Dummy())) for equation in equations)
    are_whole = all((each.exp / unknown).is_Integer for each in powers)
    return bool(powers) and are_whole and not any(each.has(unknown) for each in rest)


def _logarithm(value: sympy.Expr) -> sympy.Expr:
    """Half that of the square, where the value is a root."""
    is_root = any(not power.exp.is_Integer for power in value.atoms(sympy.Pow))
    square = sympy.factor(sympy.expand(value**2))
    is_plain = all(power.exp.is_Integer for power in square.atoms(sympy.Pow))
    is_positive = value.xreplace({power: 1 for power in value.atoms(sympy.Pow) if power.exp.q == 2}).is_positive
    return sympy.log(square) / 2 if is_root and is_plain and is_positive else sympy.log(value)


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
    try:
        values = sympy.S.EmptySet if is_signed else sympy.solveset(sympy.factor(equation), unknown, sympy.S.Reals)
    except (NotImplementedError, BasePolynomialError) as error:
        raise Unsolved("the equation has no closed form") from error
    if not isinstance(values, sympy.FiniteSet) and values is not sympy.S.EmptySet:
        raise Unsolved("the equation has no closed form")
    rest, others = [each for each in equations if each is not equation], [u for u in unknowns if u != unknown]
    return [
        {unknown: value, **root}
        for value in sorted(values, key=sympy.default_sort_key)
        for root in (real_roots if others else _transcendental)([each.subs(unknown, value) for each in rest], others)
    ]
