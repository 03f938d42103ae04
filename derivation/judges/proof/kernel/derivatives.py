"""Matrix differentiation: from terms to terms, by a node's linearity or else by its rule in one table.

The rules hold wherever each operation in the term is differentiable. They know no assumptions, so a constraint is
applied only to their result. The rule for a determinant writes an inverse, whose existence the caller must justify.
There is no rule for a pseudo-inverse, a matrix root, most matrix exponentials, a rank, an eigenvalue or an
induced norm.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, reduce
from typing import Any

import sympy

from derivation import terms as t
from derivation.judges.proof import limits
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.laws import constant_value, determinant_of, square_factors
from derivation.terms import SCALAR, Term
from derivation.terms.base import part, several

Change = Callable[[Term], Term]
ONE, TWO, HALF = t.Constant(1), t.Constant(2), t.Constant(sympy.S.Half)


class Partial(Term):
    """A partial derivative of an Opaque, by each (position of an argument, row, column) in `by`."""

    function: t.Opaque = part(0)
    by: tuple[sympy.Tuple, ...] = several(1)

    def _shape(self) -> t.Shape:
        return self.function.shape


class Unwritten(t.Inverse):
    """An inverse that the author did not write, and whose existence must therefore be shown."""


Rules = Mapping[type, Callable[[Any, Change, frozenset[sympy.Symbol]], Term]]


def differential(term: Term, directions: Mapping[Term, Term]) -> Term:
    """The first-order change in `term` when each variable (a Var, a Named or a Slice of one) moves in its direction.

    Zero parts are dropped, and a term that does not change gives `Zeros`. Raises Unsupported for want of a rule.
    """
    return _differential(term, directions, RULES)


def _differential(term: Term, directions: Mapping[Term, Term], rules: Rules) -> Term:
    moves = [_whole(variable, direction) for variable, direction in directions.items()]
    taken = frozenset().union(*(t.free_symbols(side) for move in moves for side in move))

    @lru_cache(maxsize=None)  # noqa: UP033
    def moving(node: t.Node) -> bool:
        return any(_same_family(node, variable) for variable, _ in moves) or any(map(moving, t.children(node)))

    @lru_cache(maxsize=None)  # noqa: UP033
    def d(node: Term) -> Term:
        if not moving(node):
            return t.Zeros(*node.shape)
        if moving.cache_info().currsize > limits.DIFFERENTIATED:
            raise Unsupported("the term is too large to differentiate")
        if isinstance(node, t.Var | t.Named):
            own = [_member(node, variable, direction) for variable, direction in moves if _same_family(node, variable)]
            return _add(node, [*own, d(node.body)] if isinstance(node, t.Named) else own)
        if isinstance(node, t.Binder) and node.index in taken:
            index = t.fresh_index(node.index, taken | t.free_symbols(node.body))
            node = type(node)(t.reindex(node.body, {node.index: index}), index, node.low, node.high)
        rule = rules.get(type(node)) or (_linear if node.linear else _multilinear if node.multilinear else None)
        if rule is None:
            raise Unsupported(f"there is no rule for the derivative of {type(node).__name__}")
        return rule(node, d, taken | t.free_symbols(node))

    return d(term)


@lru_cache(maxsize=4096)
def explicit(node: Any) -> Any:
    """The term or proposition with every Derivative, Differential and At in it carried out."""
    node = t.rebuild(node, explicit)
    match node:
        case t.Differential(operand, variable, direction):
            return _differential(operand, {variable: direction}, _GUARDED)
        case t.Derivative(operand, variable):
            return _derivative(operand, variable, t.free_symbols(node))
        case t.At(operand, variable, value):
            if not isinstance(variable, t.Var) or variable.indices:
                raise Unsupported("a value can be put only for a variable without indices")
            return t.substitute(operand, {variable: value})
    return node


def _derivative(operand: Term, variable: Term, taken: frozenset[sympy.Symbol]) -> Term:
    """Entry by entry: the differential in the direction of each unit matrix."""
    rows, cols = variable.shape
    if variable.shape == SCALAR:
        return _differential(operand, {variable: ONE}, _GUARDED)
    i, j = _indices(taken, "p", "q")
    down, across = t.column(t.Identity(rows), i), t.row(t.Identity(cols), j)
    unit = down if cols == 1 else across if rows == 1 else t.Mul(down, across)
    change = _differential(operand, {variable: unit}, _GUARDED)
    total: Term = t.Mul(change, unit if operand.shape == SCALAR else t.Transpose(unit))
    for index, size in ((i, rows), (j, cols)):
        total = total if size == 1 else t.Sum(total, index, 1, size)
    return total


def _indices(taken: frozenset[sympy.Symbol], *names: str) -> list[sympy.Symbol]:
    return [t.fresh_index(sympy.Symbol(name), taken) for name in names]


def _whole(variable: Term, direction: Term) -> tuple[Any, Term]:
    """A move of a slice is a move of the whole matrix that is zero elsewhere."""
    while isinstance(variable, t.Slice):
        whole = variable.operand
        rows, cols = whole.shape
        if (variable.top, variable.bottom) != (1, rows):
            direction = _mul(t.Slice(t.Identity(rows), 1, rows, variable.top, variable.bottom), direction)
        if (variable.left, variable.right) != (1, cols):
            direction = _mul(direction, t.Slice(t.Identity(cols), variable.left, variable.right, 1, cols))
        variable = whole
    if not isinstance(variable, t.Var | t.Named):
        raise Unsupported("a derivative is taken by a variable, a defined name or a part of one")
    return variable, direction


def _same_family(node: Any, variable: t.Var | t.Named) -> bool:
    if type(node) is not type(variable) or node.name != variable.name or node.shape != variable.shape:
        return False
    return len(node.indices) == len(variable.indices) and (isinstance(node, t.Var) or node.args[3] == variable.args[3])


def _member(node: t.Var | t.Named, variable: t.Var | t.Named, direction: Term) -> Term:
    pairs = [(own, other) for own, other in zip(node.indices, variable.indices, strict=True) if own != other]
    if any((own - other).is_number for own, other in pairs):
        return t.Zeros(*node.shape)
    return _mul(*(t.Delta(own, other) for own, other in pairs), direction)


def _add(like: Term, parts: Iterable[Term]) -> Term:
    kept = [summand for summand in parts if not isinstance(summand, t.Zeros)]
    return t.Add(*kept) if len(kept) > 1 else kept[0] if kept else t.Zeros(*like.shape)


def _mul(*factors: Term) -> Term:
    kept = [factor for factor in factors if factor != ONE] or [ONE]
    return kept[0] if len(kept) == 1 else _unless_zero(t.Mul(*kept), *kept)


def _unless_zero(result: Term, *operands: Term) -> Term:
    return t.Zeros(*result.shape) if any(isinstance(operand, t.Zeros) for operand in operands) else result


def _neg(operand: Term) -> Term:
    return _unless_zero(t.Neg(operand), operand)


def _each(left: Term, right: Term) -> Term:
    """The product of matching entries, where a scalar matches all."""
    return (
        _mul(left, right) if SCALAR in (left.shape, right.shape) else _unless_zero(t.Hadamard(left, right), left, right)
    )


def _over(numerator: Term, denominator: Term) -> Term:
    return _unless_zero(t.Div(numerator, denominator), numerator)


def _ones(like: Term) -> Term:
    return ONE if like.shape == SCALAR else t.Ones(*like.shape)


def _squared(operand: Term) -> Term:
    return t.Power(operand, TWO) if operand.shape == SCALAR else t.Hadamard(operand, operand)


def _less_one(exponent: Term) -> Term:
    return t.Constant(exponent.value - 1) if isinstance(exponent, t.Constant) else t.minus(exponent, _ones(exponent))


def _raised(base: Term, exponent: Term) -> Term:
    return base if exponent == ONE else ONE if exponent == t.Constant(0) else t.Power(base, exponent)


def _linear(node: Any, d: Change, _: object) -> Term:
    change = t.rebuild(node, d)
    return t.Zeros(*node.shape) if all(isinstance(child, t.Zeros) for child in t.children(change)) else change


def _multilinear(node: Any, d: Change, _: object) -> Term:
    operands = t.children(node)
    changes = ((*operands[:k], d(operand), *operands[k + 1 :]) for k, operand in enumerate(operands))
    return _add(node, (_unless_zero(type(node)(*own), *own) for own in changes))


def _product(node: t.Mul, d: Change, _: object) -> Term:
    factors = node.factors
    return _add(node, (_mul(*factors[:k], d(factor), *factors[k + 1 :]) for k, factor in enumerate(factors)))


def _quotient(node: t.Div, d: Change, _: object) -> Term:
    top, bottom = node.args
    return _add(node, (_over(d(top), bottom), _neg(_over(_each(top, d(bottom)), _squared(bottom)))))


def _power(node: t.Power, d: Change, taken: frozenset[sympy.Symbol]) -> Term:
    base, exponent = node.args
    value = constant_value(exponent)
    exponent = exponent if value is None else t.Constant(value)
    if value == 0:
        return t.Zeros(*node.shape)
    if _is_euclidean(base) and value is not None and value.is_even and value > 0:
        smooth = _raised(base, t.Constant(value - 2))
        return _mul(exponent, smooth, _inner(base.operand, d(base.operand)))
    if base.shape == SCALAR:
        by_base = _mul(exponent, _raised(base, _less_one(exponent)), d(base))
        return _add(node, (by_base, _mul(node, t.Apply("log", base), d(exponent))))
    if value is not None and value.is_Integer and abs(value) <= limits.EXPONENT:
        return d(t.Mul(*[base if value > 0 else t.Inverse(base)] * abs(int(value))))
    if value is not None and value.is_Symbol:
        (k,) = _indices(taken, "r")
        before, after = t.Power(base, t.Constant(k - 1)), t.Power(base, t.Constant(value - k))
        return t.Sum(t.Mul(before, d(base), after), k, 1, value)
    raise Unsupported("there is no rule for the derivative of this power of a matrix")


def _trace(node: t.Trace, d: Change, taken: frozenset[sympy.Symbol]) -> Term:
    power = node.operand
    if isinstance(power, t.Power) and (value := constant_value(power.exponent)) is not None and value.is_Symbol:
        return _mul(power.exponent, t.Trace(_mul(t.Power(power.base, t.Constant(value - 1)), d(power.base))))
    return _linear(node, d, taken)


def _is_euclidean(node: Term) -> bool:
    return isinstance(node, t.Norm) and (node.kind == "F" or (node.kind == "2" and 1 in node.operand.shape))


def _inner(left: Term, right: Term) -> Term:
    return _unless_zero(t.Inner(left, right), right)


def _norm(node: t.Norm, d: Change, _: object) -> Term:
    if _is_euclidean(node):
        return _over(_inner(node.operand, d(node.operand)), node)
    if node.kind == "1" and 1 in node.operand.shape:
        return _inner(t.Apply("sign", node.operand), d(node.operand))
    raise Unsupported("there is no rule for the derivative of this norm")


def _entrywise(node: t.Apply, d: Change, _: object) -> Term:
    if len(node.arguments) == 1:
        if (slope := t.SCALAR_FUNCTIONS[node.function].slope) is None:
            raise Unsupported(f"there is no rule for the derivative of {node.function}")
        return _each(slope(node.arguments[0], node), d(node.arguments[0]))
    x, y = (side if side.shape == node.shape else _mul(side, _ones(node)) for side in node.arguments)
    if node.function == "pow":
        by_base = reduce(_each, (y, t.Apply("pow", node.arguments[0], _less_one(node.arguments[1])), d(x)))
        return _add(node, (by_base, reduce(_each, (node, t.Apply("log", x), d(y)))))
    gap = t.Apply("abs", t.minus(x, y))
    return _mul(HALF, d(t.Add(x, y, gap if node.function == "max" else t.Neg(gap))))


def _softmax(node: t.Softmax, d: Change, _: object) -> Term:
    change = d(node.operand)
    if node.is_by_rows:
        means = _mul(_each(node, change), t.Ones(node.shape.cols, node.shape.cols))
        return _add(node, (_each(node, change), _neg(_each(node, means))))
    return _add(node, (_each(node, change), _neg(_mul(_inner(node, change), node))))


def _indexed_product(node: t.Product, d: Change, taken: frozenset[sympy.Symbol]) -> Term:
    """Each factor in turn is differentiated, and stands as 1 in the product of the others."""
    (k,) = _indices(taken | {node.index}, "r")
    here = t.Delta(node.index, k)
    others = t.Product(t.Add(here, t.Mul(t.minus(ONE, here), node.body)), *node.args[1:])
    return t.Sum(t.Mul(t.reindex(d(node.body), {node.index: k}), others), k, node.low, node.high)


def _opaque(node: t.Opaque | Partial, d: Change, taken: frozenset[sympy.Symbol]) -> Term:
    function, by = (node, ()) if isinstance(node, t.Opaque) else (node.function, node.by)
    i, j = _indices(taken, "u", "v")
    parts = []
    for position, argument in enumerate(function.arguments):
        if not isinstance(change := d(argument), t.Zeros):
            summand = t.Mul(t.entry(change, i, j), Partial(function, (*by, (position, i, j))))
            parts.append(t.Sum(t.Sum(summand, j, 1, argument.shape.cols), i, 1, argument.shape.rows))
    return _add(node, parts)


def _matrix_exponential(node: t.MatrixExp, d: Change, _: object) -> Term:
    """Of a matrix that moves only by a number that scales it, and so commutes with its change."""
    factors = node.operand.factors if isinstance(node.operand, t.Mul) else (node.operand,)
    if not all(factor.shape == SCALAR or isinstance(d(factor), t.Zeros) for factor in factors):
        raise Unsupported("there is no rule for the derivative of this matrix exponential")
    return _mul(d(node.operand), node)


def _may_break(node: t.Node) -> Term | None:
    """The part at some value of which the node may have a jump, a kink or a pole."""
    match node:
        case t.Add() | t.Neg() | t.Mul() | t.Transpose() | t.Opaque() | t.Apply("exp" | "sin" | "cos"):
            return None
        case t.Power(base, exponent):
            is_whole = isinstance(exponent, t.Constant) and exponent.value.is_integer and exponent.value.is_positive
            return None if is_whole else base
        case t.Div(_, denominator):
            return denominator
    return node if isinstance(node, Term) else None


def _integral(node: t.Integral, d: Change, _: object) -> Term:
    """Leibniz's rule, where the integrand has no break that moves along the range."""
    parts = list(t.subterms(node.body))
    breaks = (own for own in map(_may_break, parts) if own is not None and node.variable in t.subterms(own))
    moves = (d(part) for own in breaks for part in t.subterms(own) if isinstance(part, t.Var))
    if any(isinstance(part, t.Nonstrict) for part in parts) or not all(isinstance(own, t.Zeros) for own in moves):
        raise Unsupported("there is no rule for the derivative of this integral")
    low, high = (
        _mul(d(end), node.body if isinstance(d(end), t.Zeros) else t.substitute(node.body, {node.variable: end}))
        for end in (node.low, node.high)
    )
    change = d(node.body)
    return _add(node, (_unless_zero(t.Integral(change, node.variable, node.low, node.high), change), high, _neg(low)))


def _guarded_determinant(node: t.Det, d: Change, _: object) -> Term:
    """Jacobi's formula, where the inverse that it writes cannot be done without."""
    matrix, size = node.operand, node.operand.shape.rows
    if size == 1:
        return d(matrix)
    if size.is_Integer and size <= limits.COFACTORS:
        columns = [t.column(matrix, j + 1) for j in range(size)]
        return t.Add(*(t.Det(t.Block([*columns[:j], d(columns[j]), *columns[j + 1 :]])) for j in range(size)))
    if isinstance(matrix, t.Mul) and (factors := square_factors(matrix)):
        return d(determinant_of(factors, size))
    return _mul(node, t.Trace(_mul(Unwritten(matrix), d(matrix))))


RULES: Rules = {
    **dict.fromkeys((t.Derivative, t.Differential, t.At), lambda node, d, _: d(explicit(node))),
    **dict.fromkeys((t.Opaque, Partial), _opaque),
    t.Add: lambda node, d, _: _add(node, map(d, node.summands)),
    **dict.fromkeys((t.Inverse, Unwritten), lambda node, d, _: _neg(_mul(node, d(node.operand), node))),
    t.Det: lambda node, d, _: _mul(node, t.Trace(_mul(t.Inverse(node.operand), d(node.operand)))),
    t.Activation: lambda node, d, _: _each(t.Activation(node.name, node.order + 1, node.operand), d(node.operand)),
    t.Trace: _trace,
    t.Mul: _product,
    t.Div: _quotient,
    t.Power: _power,
    t.Norm: _norm,
    t.Apply: _entrywise,
    t.Softmax: _softmax,
    t.Product: _indexed_product,
    t.Integral: _integral,
    t.MatrixExp: _matrix_exponential,
}
_GUARDED: Rules = {**RULES, t.Det: _guarded_determinant}
