"""The functions that everyone knows by name, in one table."""

from collections.abc import Callable, Sequence
from functools import reduce

import sympy

from derivation import terms as t
from derivation.meaning import operations, scripts
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.faults import Unreadable
from derivation.meaning.sizes import total
from derivation.syntax.latex import syntax as s
from derivation.terms import ONE

Function = Callable[[Reader, Sequence[Draft]], Draft]


def _unary(rule: Callable[[Reader, Draft], Draft]) -> Function:
    def function(reader: Reader, arguments: Sequence[Draft]) -> Draft:
        if len(arguments) != 1:
            raise Unreadable("a function of one argument is given several")
        return rule(reader, arguments[0])

    return function


def _entrywise(name: str) -> Function:
    return _unary(lambda _, operand: operations.apply(name, operand))


def _of_square(node: type[t.Unary], noun: str) -> Function:
    def rule(reader: Reader, operand: Draft) -> Draft:
        operations.square(reader, operand, noun)
        return scalar(lambda: node(operand.term))

    return _unary(rule)


def _extreme(name: str) -> Function:
    def pair(reader: Reader, left: Draft, right: Draft) -> Draft:
        model = right if reader.is_scalar(left) else left
        if not (reader.is_scalar(left) or reader.is_scalar(right)):
            operations.alike(reader, (left, right), "cannot compare {} and {}")
        return Draft(model.rows, model.cols, lambda: t.Apply(name, left.term, right.term))

    def function(reader: Reader, arguments: Sequence[Draft]) -> Draft:
        if len(arguments) < 2:
            raise Unreadable(f"it is not said over what the {name} is taken")
        return reduce(lambda left, right: pair(reader, left, right), arguments)

    return function


def _diag(reader: Reader, arguments: Sequence[Draft]) -> Draft:
    if len(arguments) > 1:
        return block_diagonal(reader, arguments)
    operand = arguments[0]
    if reader.is_scalar(operand):
        raise Unreadable("diag of one scalar is not understood")
    if not reader.is_matrix(operand):
        return operations.diagonal_matrix(operations.as_column(reader, operand))
    operations.square(reader, operand, "diagonal")
    diagonal = Draft(operand.rows, ONE, lambda: t.Diagonal(operand.term))
    is_vector = reader.ask("diag of a matrix", None, {"vector": NATURAL, "matrix": PLAUSIBLE}) == "vector"
    return diagonal if is_vector else operations.diagonal_matrix(diagonal)


def block_diagonal(reader: Reader, blocks: Sequence[Draft]) -> Draft:
    def build() -> t.Term:
        parts = [block.term for block in blocks]
        return t.Block(
            *(
                [b if i == j else t.Zeros(a.shape.rows, b.shape.cols) for j, b in enumerate(parts)]
                for i, a in enumerate(parts)
            )
        )

    return Draft(total((b.rows for b in blocks), is_sum=True), total((b.cols for b in blocks), is_sum=True), build)


def _vec(_: Reader, operand: Draft) -> Draft:
    return Draft(total((operand.cols, operand.rows), is_sum=False), ONE, lambda: t.Vec(operand.term))


def _softmax(reader: Reader, operand: Draft) -> Draft:
    if not (reader.is_column(operand) or reader.is_row(operand)):
        raise Unreadable("softmax is understood only of a vector")
    return operations.mapped(t.Softmax, operand)


def _logarithm(term: t.Term) -> t.Term:
    """Of a name that was defined by its logarithm, that definition."""
    body = term.body if isinstance(term, t.Named) else None
    return body.arguments[0] if isinstance(body, t.Apply) and body.function == "exp" else t.Apply("log", term)


def _softplus(reader: Reader, operand: Draft) -> Draft:
    return operations.apply("log", operations.added(reader, (constant(ONE), operations.apply("exp", operand))))


def _hyperbolic(is_even: bool) -> Function:
    def rule(reader: Reader, operand: Draft) -> Draft:
        falling = operations.apply("exp", operations.negated(operand))
        both = (operations.apply("exp", operand), falling if is_even else operations.negated(falling))
        return operations.divided(reader, operations.added(reader, both), constant(sympy.Integer(2)))

    return _unary(rule)


def _tan(reader: Reader, operand: Draft) -> Draft:
    return operations.divided(reader, operations.apply("sin", operand), operations.apply("cos", operand))


def _expectation(_: Reader, operand: Draft) -> Draft:
    return operations.mapped(t.Expectation, operand)


def _covariance(reader: Reader, arguments: Sequence[Draft]) -> Draft:
    if len(arguments) > 2:
        raise Unreadable("a covariance takes one argument or two")
    left, right = arguments[0], arguments[-1]
    for operand in (left, right):
        reader.require(operand.cols, ONE, "a covariance takes vectors, not {}", operand, doubtful=True)
    return Draft(left.rows, right.rows, lambda: t.Covariance(left.term, right.term))


def variance(reader: Reader, spread: Draft) -> Draft:
    """The last argument of a Gaussian. A bare sigma is more often the standard deviation."""
    if spread.node != s.Symbol("sigma") or not reader.is_scalar(spread):
        return spread
    is_root = reader.ask("spread", None, {"variance": PLAUSIBLE}, {"deviation": NATURAL}) == "deviation"
    return operations.multiplied(reader, (spread, spread)) if is_root else spread


def gaussian_density(reader: Reader, arguments: Sequence[Draft]) -> Draft:
    point, mean, spread = arguments[0], arguments[1], variance(reader, arguments[2])
    reader.require(point.cols, ONE, "a Gaussian density is of a vector, not {}", point)
    point, mean = operations.alike(reader, (point, mean), "a point of shape {} cannot have a mean of shape {}")
    for size in (spread.rows, spread.cols):
        reader.require(point.rows, size, "a point of shape {} cannot have a covariance of shape {}", point, spread)

    def build() -> t.Term:
        offset, two_pi = t.minus(point.term, mean.term), t.Mul(t.Constant(2), t.Constant(sympy.pi))
        distance = t.Mul(t.Transpose(offset), t.Inverse(spread.term), offset)
        is_scalar = reader.is_scalar(point)
        volume = (
            t.Mul(two_pi, spread.term)
            if is_scalar
            else t.Mul(t.Power(two_pi, t.Constant(offset.shape.rows)), t.Det(spread.term))
        )
        return t.Div(t.Apply("exp", t.Mul(t.Constant(-sympy.S.Half), distance)), t.Apply("sqrt", volume))

    return scalar(build)


FUNCTIONS: dict[str, Function] = {
    **{name: _entrywise(name) for name in ("sqrt", "tanh", "sigmoid", "sin", "cos", "abs", "sign", "relu")},
    "log": _unary(lambda _, operand: operations.mapped(_logarithm, operand)),
    "exp": _unary(scripts.exponential),
    "expm": _unary(
        lambda reader, operand: operations.mapped(t.MatrixExp, operations.square(reader, operand, "exponential"))
    ),
    "softplus": _unary(_softplus),
    "cosh": _hyperbolic(is_even=True),
    "sinh": _hyperbolic(is_even=False),
    "tan": _unary(_tan),
    "softmax": _unary(_softmax),
    "max": _extreme("max"),
    "min": _extreme("min"),
    "tr": _of_square(t.Trace, "trace"),
    "det": _of_square(t.Det, "determinant"),
    "rank": _unary(lambda _, operand: scalar(lambda: t.Rank(operand.term))),
    "inv": _unary(scripts.inverted),
    "diag": _diag,
    "vec": _unary(_vec),
    "e": _unary(_expectation),
    "var": _covariance,
    "cov": _covariance,
}
_SYNONYMS = {"ln": "log", "trace": "tr", "sp": "tr", "sgn": "sign", "sigm": "sigmoid", "expit": "sigmoid"}


def function_named(word: str) -> str | None:
    """The key in FUNCTIONS of a word, however it is capitalised."""
    key = _SYNONYMS.get(word.lower(), word.lower())
    return key if key in FUNCTIONS and word != "e" else None
