"""Ordinary SymPy expressions as terms, operator by operator. Nothing is simplified, and no string is parsed."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.matrices import expressions as matrices
from sympy.matrices.expressions.applyfunc import ElementwiseApplyFunction
from sympy.matrices.expressions.matexpr import MatrixElement

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.bridge.held import Held
from derivation.terms.bridge.vocabulary import Vocabulary, latex_name, plain_symbol

FUNCTIONS = {
    sympy.exp: "exp",
    sympy.log: "log",
    sympy.tanh: "tanh",
    sympy.sin: "sin",
    sympy.cos: "cos",
    sympy.Abs: "abs",
    sympy.sign: "sign",
    sympy.Max: "max",
    sympy.Min: "min",
}
UNIT = t.Constant(1)


def to_term(expression: sympy.Basic, words: Vocabulary) -> t.Term:
    for kind in type(expression).__mro__:
        if kind in OF_OPERANDS:
            return OF_OPERANDS[kind](*(to_term(argument, words) for argument in expression.args))
        if kind in RULES:
            return RULES[kind](expression, words)
    name = type(expression).__name__
    raise DerivationError(f"cannot use {expression}: SymPy's {name} is not among the supported real expressions")


def _shape(matrix: Any, words: Vocabulary) -> tuple[t.Size, ...]:
    return tuple(map(words.plain, matrix.shape))


def _symbol(symbol: sympy.Symbol, words: Vocabulary) -> t.Term:
    if words.is_integer(symbol):
        return t.Constant(words.plain(symbol))
    if symbol.is_real is False or not symbol.is_commutative:
        raise DerivationError(f"{symbol} is not a real number: for a matrix, use MatrixSymbol")
    if symbol.is_integer:
        raise DerivationError(f"the integer {symbol} is neither a size nor an index: declare it positive, or real")
    return t.Var(latex_name(plain_symbol(symbol)))


def _fold(operator: Callable[[t.Term, t.Term], t.Term], first: t.Term, *others: t.Term) -> t.Term:
    return _fold(operator, operator(first, others[0]), *others[1:]) if others else first


def _joined(operator: type[t.Term], operands: list[t.Term]) -> t.Term:
    return operator(*operands) if len(operands) > 1 else operands[0] if operands else UNIT


def _sum(expression: sympy.Expr, words: Vocabulary) -> t.Term:
    summands = [to_term(argument, words) for argument in expression.args]
    return _joined(t.Add, sorted(summands, key=lambda summand: isinstance(summand, t.Neg)))


def _product(expression: sympy.Expr, words: Vocabulary) -> t.Term:
    """SymPy keeps a sign and a divisor as factors. They become what a person writes."""
    first, *others = expression.args
    negative = bool(first.is_Number and first.is_negative)
    above, below = [], []
    for factor in (-first if negative else first, *others):
        if isinstance(factor, sympy.Pow) and factor.exp == -1:
            below.append(to_term(factor.base, words))
        elif factor != 1:
            above.append(to_term(factor, words))
    product = _joined(t.Mul, above)
    quotient = t.Div(product, _joined(t.Mul, below)) if below else product
    return t.Neg(quotient) if negative else quotient


def _power(base: t.Term, exponent: t.Term) -> t.Term:
    if exponent == t.Constant(-1):
        return t.Div(UNIT, base) if base.shape == t.SCALAR else t.Inverse(base)
    if exponent == t.Constant(sympy.S.Half) and base.shape == t.SCALAR:
        return t.Apply("sqrt", base)
    return t.Power(base, exponent)


def _function(call: sympy.Expr, words: Vocabulary) -> t.Term:
    name, arguments = FUNCTIONS[call.func], [to_term(argument, words) for argument in call.args]
    if any(argument.shape != t.SCALAR for argument in arguments):
        if name == "exp":
            return t.MatrixExp(*arguments)
        raise DerivationError(f"cannot use {call}: to act on each entry of a matrix A, write A.applyfunc({call.func})")
    if t.ENTRYWISE[name] == 2:
        return _fold(lambda left, right: t.Apply(name, left, right), *arguments)
    return _fold(t.Div, *(t.Apply(name, argument) for argument in arguments))  # a logarithm may have a base


def _entrywise(applied: ElementwiseApplyFunction, words: Vocabulary) -> t.Term:
    (argument,), matrix = applied.function.variables, to_term(applied.expr, words)

    def spread(body: sympy.Expr) -> t.Term:
        if body == argument:
            return matrix
        if not body.has(argument):
            return t.Mul(to_term(body, words), t.Ones(*matrix.shape))
        if isinstance(body, sympy.Add | sympy.Mul):
            return _fold(t.Add if body.is_Add else t.Hadamard, *map(spread, body.args))
        if isinstance(body, sympy.Pow):
            exponent = spread(body.exp) if body.exp.has(argument) else to_term(body.exp, words)
            return _entrywise_power(spread(body.base), exponent)
        if isinstance(body, AppliedUndef) and len(body.args) == 1:
            return t.Activation(latex_name(body), 0, spread(body.args[0]))
        if body.func in FUNCTIONS and len(body.args) == t.ENTRYWISE[FUNCTIONS[body.func]]:
            return t.Apply(FUNCTIONS[body.func], *map(spread, body.args))
        raise DerivationError(f"cannot apply {body.func} to each entry: it is not among the supported functions")

    return spread(applied.function.expr)


def _entrywise_power(base: t.Term, exponent: t.Term) -> t.Term:
    if exponent == t.Constant(-1):
        return t.Div(t.Ones(*base.shape), base)
    return t.Apply("sqrt", base) if exponent == t.Constant(sympy.S.Half) else t.Apply("pow", base, exponent)


def _position(index: sympy.Expr, size: t.Size, words: Vocabulary) -> t.Index:
    """Counted from 1. A negative number counts from the end."""
    position = words.plain(index + 1) + (size if index.is_Integer and index < 0 else 0)
    if (position - size).is_positive or position.is_nonpositive:
        raise DerivationError(
            f"the index {index} lies outside a matrix with {size} rows or columns: SymPy counts from 0"
        )
    return position


def _element(element: MatrixElement, words: Vocabulary) -> t.Term:
    matrix = to_term(element.parent, words)
    if matrix.shape == t.SCALAR and element.args[1:] == (0, 0):
        return matrix
    return t.entry(
        matrix, _position(element.i, matrix.shape.rows, words), _position(element.j, matrix.shape.cols, words)
    )


def _slice(piece: sympy.MatrixSlice, words: Vocabulary) -> t.Term:
    (top, bottom, down), (left, right, across) = piece.rowslice, piece.colslice
    if (down, across) != (1, 1):
        raise DerivationError(f"cannot use {piece}: a slice with a step is not supported")
    return t.Slice(to_term(piece.parent, words), *map(words.plain, (top + 1, bottom, left + 1, right)))


def _bound(binder: type[t.Term]) -> Callable[[Any, Vocabulary], t.Term]:
    def rule(expression: Any, words: Vocabulary) -> t.Term:
        term = to_term(expression.function, words)
        for index, low, high in expression.limits:
            if low.is_infinite or high.is_infinite:
                raise DerivationError(f"cannot use {expression}: its limits must be finite")
            shift = int(index in words.ranges)
            term = binder(term, plain_symbol(index), words.plain(low + shift), words.plain(high + shift))
        return term

    return rule


def _derivative(derivative: sympy.Derivative, words: Vocabulary) -> t.Term:
    term = to_term(derivative.expr, words)
    for variable, count in derivative.variable_count:
        by = to_term(variable, words)
        if not count.is_Integer or not isinstance(by.operand if isinstance(by, t.Slice) else by, t.Var):
            raise DerivationError(
                f"cannot use {derivative}: differentiate by a symbol or an entry, a fixed number of times"
            )
        for _ in range(count):
            term = t.Derivative(term, by)
    return term


def _grid(matrix: sympy.MatrixBase, words: Vocabulary) -> t.Term:
    if 0 in matrix.shape:
        raise DerivationError("an empty matrix is not supported: sizes are at least 1")
    return t.Block(*([to_term(block, words) for block in row] for row in matrix.tolist()))


def _column(vector: t.Term) -> t.Term:
    return vector if vector.shape.cols == 1 else t.Transpose(vector)


def _held(held: Held, words: Vocabulary) -> t.Term:
    return t.reindex(held.term, {own: words.plain(own) for own in words.integers.values()})


OF_OPERANDS: dict[type, Callable[..., t.Term]] = {
    sympy.Pow: _power,
    sympy.MatPow: _power,
    sympy.Transpose: t.Transpose,
    sympy.Adjoint: t.Transpose,
    sympy.transpose: t.Transpose,
    sympy.Trace: t.Trace,
    sympy.Determinant: t.Det,
    sympy.UnevaluatedExpr: lambda operand: operand,
    sympy.HadamardProduct: lambda *factors: _fold(t.Hadamard, *factors),
    sympy.HadamardPower: _entrywise_power,
    sympy.KroneckerProduct: lambda *factors: _fold(t.Kron, *factors),
    sympy.DotProduct: lambda left, right: t.Inner(_column(left), _column(right)),
    matrices.DiagMatrix: lambda vector: t.Diag(_column(vector)),
    matrices.DiagonalOf: t.Diagonal,
    matrices.DiagonalMatrix: lambda matrix: t.Diag(t.Diagonal(matrix)),
    type(sympy.E): lambda: t.Apply("exp", UNIT),
}

RULES: dict[type, Callable[[Any, Vocabulary], t.Term]] = {
    sympy.Symbol: _symbol,
    sympy.MatrixSymbol: lambda e, words: t.Var(latex_name(e), *_shape(e, words)),
    sympy.Indexed: lambda e, words: t.Var(latex_name(e.base), 1, 1, tuple(map(words.plain, e.indices))),
    sympy.Rational: lambda e, words: t.Constant(e),
    sympy.Float: lambda e, words: t.Constant(sympy.Rational(*Fraction(str(e)).as_integer_ratio())),
    type(sympy.pi): lambda e, words: t.Constant(e),
    sympy.Identity: lambda e, words: t.Identity(words.plain(e.rows)),
    sympy.ZeroMatrix: lambda e, words: t.Zeros(*_shape(e, words)),
    sympy.OneMatrix: lambda e, words: t.Ones(*_shape(e, words)),
    sympy.KroneckerDelta: lambda e, words: t.Delta(*(words.plain(index + 1) for index in e.args[:2])),
    sympy.Add: _sum,
    sympy.Mul: _product,
    sympy.Inverse: lambda e, words: t.Inverse(to_term(e.arg, words)),
    sympy.BlockMatrix: lambda e, words: _grid(e.blocks, words),
    sympy.MatrixBase: _grid,
    MatrixElement: _element,
    sympy.MatrixSlice: _slice,
    sympy.Sum: _bound(t.Sum),
    sympy.Product: _bound(t.Product),
    sympy.Derivative: _derivative,
    ElementwiseApplyFunction: _entrywise,
    AppliedUndef: lambda e, words: t.Opaque(
        latex_name(e), 1, 1, tuple(to_term(argument, words) for argument in e.args)
    ),
    Held: _held,
    **dict.fromkeys(FUNCTIONS, _function),
}
