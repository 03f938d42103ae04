"""Terms as ordinary SymPy expressions, built with SymPy's operators so that they equal what a user would type.

A 1 x 1 product stays a matrix until it has to be a scalar. What SymPy cannot express is `Held`.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy
from sympy.matrices import expressions as matrices
from sympy.matrices.expressions.matexpr import MatrixElement

from derivation import terms as t
from derivation.terms.bridge.from_sympy import FUNCTIONS
from derivation.terms.bridge.held import Held
from derivation.terms.bridge.vocabulary import Vocabulary, plain_symbol

SCALAR_FUNCTIONS: dict[str, Callable[..., sympy.Expr]] = {
    **{name: function for function, name in FUNCTIONS.items()},
    **{name: getattr(sympy, name) for name in ("sqrt", "floor", "gamma", "digamma", "trigamma", "erf")},
    "arcsin": sympy.asin,
    "arctan": sympy.atan,
    "pow": sympy.Pow,
    "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
    "relu": lambda x: sympy.Max(x, 0),
}


def to_sympy(term: t.Term, words: Vocabulary, *, like: sympy.Basic | None = None) -> sympy.Expr:
    """A 1 x 1 result is a scalar or a matrix as `like` is."""
    from_zero = t.reindex(term, {plain_symbol(index): plain_symbol(index) + 1 for index in words.ranges})
    expression = _convert(from_zero, words)
    if like is None or term.shape != t.SCALAR:
        return expression
    return _matrix(expression) if isinstance(like, sympy.MatrixExpr) else _scalar(expression)


def _convert(term: t.Term, words: Vocabulary) -> sympy.Expr:
    expression = None
    if type(term) in OF_OPERANDS:
        expression = OF_OPERANDS[type(term)](*(_convert(operand, words) for operand in term.args))
    elif type(term) in RULES:
        expression = RULES[type(term)](term, words)
    return Held(t.reindex(term, words.integers)) if expression is None else expression


def _is_matrix(expression: sympy.Expr) -> bool:
    return isinstance(expression, sympy.MatrixExpr)


def _is_small(expression: sympy.Expr) -> bool:
    return not _is_matrix(expression) or expression.shape == (1, 1)


def _scalar(expression: sympy.Expr) -> sympy.Expr:
    return MatrixElement(expression, 0, 0) if _is_matrix(expression) else expression


def _matrix(expression: sympy.Expr) -> sympy.Expr:
    if isinstance(expression, MatrixElement) and expression.parent.shape == (1, 1):
        return expression.parent
    return expression if _is_matrix(expression) else expression * sympy.Identity(1)


def _either(of_scalars: Callable[..., Any], of_matrices: Callable[..., Any]) -> Callable[..., Any]:
    def rule(*operands: sympy.Expr) -> Any:
        small = all(map(_is_small, operands))
        return of_scalars(*map(_scalar, operands)) if small else of_matrices(*map(_matrix, operands))

    return rule


def _add(*summands: sympy.Expr) -> sympy.Expr:
    return reduce(operator.add, summands if all(map(_is_matrix, summands)) else map(_scalar, summands))


def _multiply(*factors: sympy.Expr) -> sympy.Expr:
    scale, product = sympy.S.One, None
    for factor in factors:
        if _is_small(factor):
            scale *= _scalar(factor)
        elif product is None or _is_small(product):
            scale, product = (scale if product is None else scale * _scalar(product)), factor
        else:
            product *= factor
    return scale if product is None else scale * product


def _divide(numerator: sympy.Expr, denominator: sympy.Expr) -> sympy.Expr:
    if _is_small(denominator):
        return _multiply(1 / _scalar(denominator), numerator)
    return sympy.HadamardProduct(numerator, sympy.HadamardPower(denominator, -1))


def _inner(left: sympy.Expr, right: sympy.Expr) -> sympy.Expr:
    return left.T * right if left.cols == 1 else sympy.Trace(left.T * right)


def _variable(variable: t.Var, words: Vocabulary) -> sympy.Expr | None:
    own, name = (
        words.unknowns.get(variable.name),
        variable.name.removeprefix("\\") if variable.name[1:].isalpha() else variable.name,
    )
    if variable.indices:
        family = own if isinstance(own, sympy.IndexedBase) else sympy.IndexedBase(name)
        return family[tuple(map(words.own, variable.indices))] if variable.shape == t.SCALAR else None
    if own is not None:
        return own
    return (
        sympy.Symbol(name) if variable.shape == t.SCALAR else sympy.MatrixSymbol(name, *map(words.own, variable.shape))
    )


def _power(power: t.Power, words: Vocabulary) -> sympy.Expr:
    if isinstance(power.base, t.Norm) and power.exponent == t.Constant(2) and _is_euclidean(power.base):
        return _convert(t.Inner(power.base.operand, power.base.operand), words)
    base, exponent = _convert(power.base, words), _scalar(_convert(power.exponent, words))
    return (_scalar(base) if _is_small(base) else base) ** exponent


def _is_euclidean(norm: t.Norm) -> bool:
    return norm.kind == "F" or (norm.kind == "2" and t.ONE in norm.operand.shape)


def _norm(norm: t.Norm, words: Vocabulary) -> sympy.Expr | None:
    return sympy.sqrt(_scalar(_convert(t.Inner(norm.operand, norm.operand), words))) if _is_euclidean(norm) else None


def _apply(call: t.Apply, words: Vocabulary) -> sympy.Expr | None:
    function, arguments = SCALAR_FUNCTIONS[call.function], [_convert(argument, words) for argument in call.arguments]
    if call.function in ("max", "min", "relu") and any(a.is_extended_real is False for a in map(_scalar, arguments)):
        return None
    if call.shape == t.SCALAR:
        return function(*map(_scalar, arguments))
    first, *others = arguments
    if not all(map(_is_small, others)):
        return None
    entry = sympy.Dummy("d")
    return first.applyfunc(sympy.Lambda(entry, function(entry, *map(_scalar, others))))


def _slice(piece: t.Slice, words: Vocabulary) -> sympy.Expr:
    matrix = _matrix(_convert(piece.operand, words))
    top, bottom, left, right = map(words.own, piece.args[1:])
    if piece.shape == t.SCALAR:
        return MatrixElement(matrix, top - 1, left - 1)
    return sympy.MatrixSlice(matrix, (top - 1, bottom), (left - 1, right))


def _block(block: t.Block, words: Vocabulary) -> sympy.Expr:
    grid = [[_convert(part, words) for part in row] for row in block.grid]
    if all(_is_small(part) for row in grid for part in row):
        return sympy.ImmutableMatrix([list(map(_scalar, row)) for row in grid])
    return sympy.BlockMatrix([list(map(_matrix, row)) for row in grid])


def _bound(binder: type[sympy.Expr]) -> Callable[[Any, Vocabulary], sympy.Expr | None]:
    """SymPy's sum of matrices is no matrix expression, so only sums of scalars are converted."""

    def rule(term: Any, words: Vocabulary) -> sympy.Expr | None:
        if term.shape != t.SCALAR:
            return None
        slices = (part for part in t.subterms(term.body) if isinstance(part, t.Slice))
        shift = int(any(term.index in (piece.top, piece.left) for piece in slices))
        body = _scalar(_convert(t.reindex(term.body, {term.index: term.index + shift}), words))
        return binder(body, tuple(map(words.own, (term.index, term.low - shift, term.high - shift))))

    return rule


def _filled(value: int, matrix: type[sympy.Expr]) -> Callable[[Any, Vocabulary], sympy.Expr]:
    return lambda term, words: sympy.Integer(value) if term.shape == t.SCALAR else matrix(*map(words.own, term.args))


def _opaque(call: t.Opaque, words: Vocabulary) -> sympy.Expr | None:
    if call.shape != t.SCALAR or call.indices:
        return None
    return sympy.Function(call.name.removeprefix("\\"))(*(_convert(argument, words) for argument in call.arguments))


def _negated(operand: sympy.Expr) -> sympy.Expr:
    return -operand


def _same(operand: sympy.Expr) -> sympy.Expr:
    return operand


OF_OPERANDS: dict[type, Callable[..., Any]] = {
    t.Add: _add,
    t.Mul: _multiply,
    t.Div: _divide,
    t.Neg: _negated,
    t.Transpose: _either(_same, lambda matrix: matrix.T),
    t.Inverse: _either(lambda x: 1 / x, lambda matrix: matrix.inverse()),
    t.Trace: _either(_same, sympy.Trace),
    t.Det: _either(_same, sympy.Determinant),
    t.Diag: _either(_same, matrices.DiagMatrix),
    t.Diagonal: _either(_same, matrices.DiagonalOf),
    t.Inner: _either(operator.mul, _inner),
    t.Hadamard: _either(operator.mul, sympy.HadamardProduct),
    t.Kron: _either(operator.mul, sympy.KroneckerProduct),
}

RULES: dict[type, Callable[[Any, Vocabulary], Any]] = {
    t.Var: _variable,
    t.Named: lambda term, words: _convert(term.body, words),
    t.Opaque: _opaque,
    t.Constant: lambda term, words: words.own(term.value),
    t.Delta: lambda term, words: sympy.KroneckerDelta(words.own(term.first - 1), words.own(term.second - 1)),
    t.Identity: _filled(1, sympy.Identity),
    t.Zeros: _filled(0, sympy.ZeroMatrix),
    t.Ones: _filled(1, sympy.OneMatrix),
    t.Power: _power,
    t.Norm: _norm,
    t.Apply: _apply,
    t.Slice: _slice,
    t.Block: _block,
    t.Sum: _bound(sympy.Sum),
    t.Product: _bound(sympy.Product),
}
