"""A derivative as textbooks print it: entrywise products collected, and fractions as the logistic function.

Entry by entry, matrices commute as numbers do, so SymPy's factoring applies, with a symbol for all that is no
entrywise arithmetic.
"""

from functools import reduce

import sympy

from derivation import terms as t
from derivation.terms import SCALAR, Node, Term
from derivation.terms.algebra import Algebra, size
from derivation.writing.calculus.limits import MAX_OPERATIONS

_ONE = t.Constant(1)
_MOST_SYMBOLS = 8


def textbook(term: Term) -> Term:
    """An equal term, which is the same one unless another is shorter."""
    if isinstance(term, t.Named | t.Derivative) or not any(map(_invites, t.subterms(term))):
        return term
    rebuilt = t.rebuild(term, lambda child: textbook(child) if isinstance(child, Term) else child)
    if not isinstance(term, t.Add | t.Hadamard | t.Div | t.Mul | t.Neg):
        return rebuilt
    return min(term, rebuilt, *_Entries().forms(rebuilt), key=_length)


def _length(term: Term) -> tuple[int, int]:
    return size(term), sum(isinstance(part, t.Neg) for part in t.subterms(term))


def _invites(node: Node) -> bool:
    is_logistic = isinstance(node, t.Apply) and node.function == "sigmoid"
    return is_logistic or isinstance(node, t.Hadamard) or (isinstance(node, t.Div) and bool(_exponentials(node)))


def _exponentials(quotient: t.Div) -> list[Term]:
    """Those that are added to something in the denominator."""
    sums = (part for part in t.subterms(quotient.denominator) if isinstance(part, t.Add))
    return [each for total in sums for each in total.summands if isinstance(each, t.Apply) and each.function == "exp"]


class _Entries:
    def __init__(self) -> None:
        self._symbols: dict[Term, sympy.Symbol] = {}

    def forms(self, term: Term) -> list[Term]:
        if isinstance(term, t.Add) and (diagonal := _diagonal(term)) is not None:
            return [t.Diag(textbook(diagonal))]
        expression = self._expression(term)
        if sympy.count_ops(expression) > MAX_OPERATIONS or len(self._symbols) > _MOST_SYMBOLS:
            return []
        variants = [expression]
        for power in dict.fromkeys(
            e for part in t.subterms(term) if isinstance(part, t.Div) for e in _exponentials(part)
        ):
            for operand, sign in ((power.arguments[0], 1), (Algebra().tidy(t.Neg(power.arguments[0])), -1)):
                logistic = self._symbol(t.Apply("sigmoid", operand))
                variants.append(expression.xreplace({self._symbol(power): (logistic / (1 - logistic)) ** sign}))
        for logistic in [each for each in self._symbols if isinstance(each, t.Apply) and each.function == "sigmoid"]:
            if isinstance(operand := logistic.arguments[0], t.Neg):
                mirrored = 1 - self._symbol(t.Apply("sigmoid", operand.operand))
                variants.append(expression.xreplace({self._symbol(logistic): mirrored}))
        return [self._term(sympy.factor(variant), term.shape) for variant in variants]

    def _symbol(self, term: Term) -> sympy.Symbol:
        return self._symbols.setdefault(term, sympy.Symbol(f"s{len(self._symbols):03}"))

    def _expression(self, term: Term) -> sympy.Expr:
        match term:
            case t.Constant(value) if value.is_Rational:
                return value
            case t.Ones():
                return sympy.S.One
            case t.Add(summands):
                return sympy.Add(*map(self._expression, summands))
            case t.Neg(operand):
                return -self._expression(operand)
            case t.Hadamard(left, right):
                return self._expression(left) * self._expression(right)
            case t.Div(numerator, denominator):
                return self._expression(numerator) / self._expression(denominator)
            case t.Power(base, t.Constant(exponent)) if term.shape == SCALAR and exponent.is_Integer:
                return self._expression(base) ** exponent
            case t.Mul(factors):
                scalars, matrices = ([f for f in factors if (f.shape == SCALAR) == kind] for kind in (True, False))
                if len(matrices) < 2:
                    return sympy.Mul(*map(self._expression, factors))
                if len(scalars) and factors[: len(scalars)] == tuple(scalars):
                    return sympy.Mul(*map(self._expression, scalars), self._symbol(t.Mul(*matrices)))
        return self._symbol(term)

    def _is_scalar(self, expression: sympy.Expr) -> bool:
        return all(term.shape == SCALAR for term, symbol in self._symbols.items() if expression.has(symbol))

    def _term(self, expression: sympy.Expr, shape: t.Shape) -> Term:
        if (
            expression.is_Symbol
            and (term := next(k for k, v in self._symbols.items() if v == expression)).shape == shape
        ):
            return term
        if expression.is_Add:
            ordered = sorted(expression.as_ordered_terms(), key=lambda each: each.could_extract_minus_sign())
            return t.Add(*(self._term(each, shape) for each in ordered))
        if expression.is_Rational and shape == SCALAR:
            return t.Neg(t.Constant(-expression)) if expression < 0 else t.Constant(expression)
        number, factors = expression.as_coeff_mul()
        powers = [factor.as_base_exp() for factor in factors]
        for place, (base, count) in enumerate(powers):  # -s (s - 1) is s (1 - s), and (s - 1)^2 is (1 - s)^2
            is_mixed = base.is_Add and len({each.could_extract_minus_sign() for each in base.args}) == 2
            if is_mixed and (base.as_coeff_Add()[0] < 0 or (number < 0 and count % 2 and not base.as_coeff_Add()[0])):
                powers[place], number = (-base, count), number * (-1) ** count
        scalars = [pair for pair in powers if self._is_scalar(pair[0])]
        weight = self._product(scalars, SCALAR, abs(number))
        if shape == SCALAR:
            total = weight
        else:
            entries = self._product([pair for pair in powers if pair not in scalars], shape, sympy.S.One)
            total = entries if weight == _ONE else t.Mul(weight, *_factors(entries))
        return t.Neg(total) if number < 0 else total

    def _product(self, powers: list[tuple[sympy.Expr, sympy.Expr]], shape: t.Shape, number: sympy.Expr) -> Term:
        def side(sign: int, whole: int) -> list[Term]:
            own = [(self._term(base, shape), int(count * sign)) for base, count in powers if count * sign > 0]
            own.sort(key=lambda pair: (isinstance(pair[0], t.Add), isinstance(pair[0], t.Mul)))
            if shape != SCALAR:
                return [term for term, count in own for _ in range(count)]
            return [t.Constant(whole)] * (whole != 1) + [b if n == 1 else t.Power(b, t.Constant(n)) for b, n in own]

        def joined(parts: list[Term]) -> Term:
            if not parts[1:]:
                return parts[0] if parts else _ONE if shape == SCALAR else t.Ones(*shape)
            return t.Mul(*parts) if shape == SCALAR else reduce(t.Hadamard, parts)

        above, below = side(1, number.p), side(-1, number.q)
        return t.Div(joined(above), joined(below)) if below else joined(above)


def _factors(term: Term) -> tuple[Term, ...]:
    return term.factors if isinstance(term, t.Mul) else (term,)


def _is_diagonal(term: Term) -> bool:
    """Whether it is a sum of multiples of diagonal matrices."""
    return isinstance(term, t.Add) and all(_diagonal(summand) is not None for summand in term.summands)


def _diagonal(term: Term) -> Term | None:
    match term:
        case t.Diag(operand):
            return operand
        case t.Add(summands):
            return t.Add(*map(_diagonal, summands)) if _is_diagonal(term) else None
        case t.Neg(operand) if (inner := _diagonal(operand)) is not None:
            return t.Neg(inner)
        case t.Mul((*scalars, t.Diag(operand))) if all(each.shape == SCALAR for each in scalars):
            return t.Mul(*scalars, operand)
    return None
