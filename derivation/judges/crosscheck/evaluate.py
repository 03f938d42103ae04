"""The evaluator: one row for each kind of term, the same for floats, precise numbers and dual numbers.

It evaluates a term as written. The one liberty it takes is with an even power of a Euclidean norm, where it leaves
out the root, so that the value is rational and has a derivative at zero.
"""

import operator
from collections.abc import Callable, Mapping
from functools import partial, reduce

import numpy as np
from flint import fmpq

from derivation import terms
from derivation.judges.crosscheck import densities, derivatives, gaussian_integrals, nonstrict
from derivation.judges.crosscheck.environment import Environment, Evaluation, Rule
from derivation.judges.crosscheck.integers import number, span
from derivation.judges.crosscheck.limits import MAX_ENTRIES, MAX_EXPONENT, Meter, at_most
from derivation.judges.crosscheck.points import Key, Point, Role, key_of
from derivation.terms import SCALAR, Binder, Term
from numeric import functions, special
from numeric.arrays import Array, Numbers
from numeric.dual import Dual, Matrix, identity_like, join, linear, matmul, reshape, split, tame, zeros_like
from numeric.functions import entrywise, reciprocal, total
from numeric.precise import ONE, ZERO


def environment_at(
    point: Point, numbers: Numbers, meter: Meter, instead: Mapping[Key, Array] | None = None
) -> Environment:
    """Call the result on a term to get its value. Matrices in `instead` may be stacks, to try many points at once."""
    return Environment(Evaluation(RULES, point, numbers, meter, dict(instead) if instead else {}), point.sizes, {})


def _mul(env: Environment, node: terms.Mul) -> Matrix:
    factors = map(env, node.factors)
    product = next(factors)
    for factor in factors:
        left, right = product.shape, factor.shape
        if left[-2] * right[-1] > MAX_ENTRIES:
            env.dimensions(node)
        is_scaling = left[-2] == left[-1] == 1 or right[-2] == right[-1] == 1
        product = product * factor if is_scaling else matmul(product, factor)
    return tame(product)


def _is_euclidean(term: Term) -> bool:
    return isinstance(term, terms.Norm) and (term.kind == "F" or (term.kind == "2" and 1 in term.operand.shape))


def _whole(x: Matrix) -> int | None:
    """The integer that x is, if it is a single one."""
    if type(x) is Dual or x.size != 1:
        return None
    value = x.item()
    whole = value.is_integer() if isinstance(value, float) else type(value) is fmpq and value.q == 1
    return int(value) if whole else None


def _power(env: Environment, node: terms.Power) -> Matrix:
    exponent = env(node.exponent)
    count = _whole(exponent)
    if count is None:
        return (functions.power if node.shape == SCALAR else functions.real_power)(env(node.base), exponent)
    at_most(abs(count), MAX_EXPONENT, "for an exponent")
    if count % 2 == 0 and _is_euclidean(node.base):
        vector = env(node.base.operand)
        base, count = total(vector * vector), count // 2
    else:
        base = env(node.base)
    if count < 0 and node.shape == SCALAR:
        base, count = reciprocal(base), -count
    return functions.integer_power(base, count)


def _norm(env: Environment, node: terms.Norm) -> Matrix:
    x = env(node.operand)
    if _is_euclidean(node):
        return entrywise("sqrt", total(x * x))
    if node.kind in ("1", "inf"):
        is_row = node.operand.shape.rows == 1
        return functions.largest_column_sum(x if (node.kind == "1") != is_row else x.mT)
    values = functions.singular_values(x)
    return values[..., :1] if node.kind == "2" else total(values)


class _Spectrum(terms.Unary):
    """All the eigenvalues, as a term, so that an environment remembers them."""


def _eigenvalue(env: Environment, node: terms.Eigenvalue) -> Matrix:
    place, _ = derivatives.bounds(env, terms.entry(node.operand, node.rank))
    return env(_Spectrum(node.operand))[..., place]


_APPLIED: dict[str, Callable[..., Matrix]] = {
    **{name: partial(entrywise, name) for name in ("exp", "log", "sqrt", "tanh", "sin", "cos", "abs", "sign")},
    **{name: partial(special.special, name) for name in special.NAMES},
    "sigmoid": functions.sigmoid,
    "relu": lambda x: functions.maximum(x, zeros_like(x)),
    "max": functions.maximum,
    "min": lambda a, b: -functions.maximum(-a, -b),
    "pow": functions.power,
}


def _unknown_function(
    env: Environment, name: str, indices: tuple[int, ...], inputs: int, outputs: int
) -> Callable[[Matrix], Matrix]:
    width = max(inputs + 1, 4) if inputs < 8 else 4  # for a vector, enough to make the Hessian regular
    inner = env.matrix(Key(name, indices, width, inputs + 1, Role.INNER))
    return partial(functions.bumps, inner, env.matrix(Key(name, indices, outputs, width, Role.OUTER)))


def _opaque(env: Environment, node: terms.Opaque) -> Matrix:
    rows, cols = env.dimensions(node)
    arguments = [functions.vec(env(argument)) for argument in node.arguments]
    x = join(arguments, -2) if arguments else env.identity(1)
    function = _unknown_function(env, node.name, tuple(map(env.integer, node.indices)), x.shape[-2], rows * cols)
    return reshape(function(x), rows, cols)


def _activation(env: Environment, node: terms.Activation) -> Matrix:
    function = _unknown_function(env, node.name, (), 1, 1)
    rows, cols = env.dimensions(node)
    x = reshape(env(node.operand), 1, rows * cols)
    levels = range(env.level + 1, env.level + 1 + at_most(int(node.order), 6, "for the order of a derivative"))
    for level in levels:
        x = Dual(level, x, zeros_like(x) + 1)
    y = function(x)
    for level in reversed(levels):
        y = split(y, level)[1]
    return reshape(y, rows, cols)


def _instances(env: Environment, node: Binder) -> list[Matrix]:
    index, body, values = node.index.name, node.body, span(node, env.integers)
    env.shared.meter.spend(len(values) / 2)
    return [env.at({index: value})(body) for value in values]


def _folded(operation: Callable[[Matrix, Matrix], Matrix], empty: fmpq) -> Rule:
    def rule(env: Environment, node: terms.Sum | terms.Product) -> Matrix:
        values = _instances(env, node)
        return tame(reduce(operation, values)) if values else env.filled(node, empty)

    return rule


def _checked(rule: Rule) -> Rule:
    """A rule whose result may be larger than its operands, or empty."""

    def checked(env: Environment, node: Term) -> Matrix:
        env.dimensions(node)
        return rule(env, node)

    return checked


def _mean(env: Environment, x: Matrix) -> Matrix:
    def average(values: Array) -> Array:
        for weights in env.shared.point.space.weights:
            axis = int(np.argmax(weights.shape)) - weights.ndim
            if values.ndim >= -axis and values.shape[axis] > 1:
                values = (values * env.convert(weights)).sum(axis, keepdims=True)
        return values

    return linear(average, x)


def _conditional(env: Environment, node: terms.ConditionalExpectation) -> Matrix:
    """The mean over the outcomes at which the given variables have the same values."""
    space = env.shared.point.space
    for variable in node.given:
        env(variable)  # so that it counts among the matrices that the claim uses
    laws = [law for each in node.given if (law := space.laws.get(key_of(each, env.integers)))]

    def average(values: Array) -> Array:
        for place, weights in enumerate(space.weights):
            axis, chances = place - len(space.weights) - 2, weights.ravel()
            rows = np.array([[0] * len(chances), *(law.rows for law in laws if law.axis == place)])
            shares = (
                np.where((rows[:, :, None] == rows[:, None, :]).all(0), chances, ZERO)
                if len(rows) > 1
                else chances[None]
            )
            if values.ndim >= -axis and values.shape[axis] > 1:
                shares = env.convert(shares / shares.sum(1, keepdims=True))
                values = np.moveaxis(np.moveaxis(values, axis, -1) @ shares.T, -1, axis)
        return values

    return linear(average, _at_random(env)(node.operand))


def _at_random(env: Environment) -> Environment:
    """Inside an expectation, distributions follow their parameters as a derivative outside it moves them."""
    return Environment(env.shared, env.integers, env.moved, env.level) if env.moved else env


def _covariance(env: Environment, node: terms.Covariance) -> Matrix:
    left, right = map(_at_random(env), node.args)
    return _mean(env, (left - _mean(env, left)) @ (right - _mean(env, right)).mT)


def _unary(function: Callable[[Matrix], Matrix]) -> Rule:
    return lambda env, node: function(env(node.operand))


def _binary(function: Callable[[Matrix, Matrix], Matrix]) -> Rule:
    return lambda env, node: function(*map(env, node.args))


RULES: dict[type, Rule] = {
    terms.Var: lambda env, node: env.matrix(key_of(node, env.integers)),
    terms.Named: derivatives.named,
    terms.Opaque: _opaque,
    terms.Activation: _activation,
    terms.Constant: lambda env, node: env.filled(node, number(node.value, env.integers)),
    terms.Delta: lambda env, node: env.filled(node, fmpq(env.integer(node.first) == env.integer(node.second))),
    terms.Identity: lambda env, node: env.identity(env.dimensions(node)[0]),
    terms.Zeros: lambda env, node: env.filled(node, ZERO),
    terms.Ones: lambda env, node: env.filled(node, ONE),
    terms.Add: lambda env, node: reduce(operator.add, map(env, node.summands)),
    terms.Mul: _mul,
    terms.Div: _binary(lambda numerator, denominator: tame(numerator * reciprocal(denominator))),
    terms.Power: _power,
    terms.Neg: lambda env, node: -env(node.operand),
    terms.Transpose: lambda env, node: env(node.operand).mT,
    terms.Inverse: _unary(functions.inverse),
    terms.PseudoInverse: _unary(functions.pseudo_inverse),
    terms.MatrixExp: _unary(functions.matrix_exp),
    terms.Trace: _unary(functions.trace),
    terms.Det: _unary(functions.det),
    terms.Rank: _unary(functions.rank),
    terms.Softmax: lambda env, node: functions.softmax(env(node.operand), by_rows=node.is_by_rows),
    terms.Diag: _checked(_unary(lambda x: x * identity_like(x.mT))),
    terms.Diagonal: _unary(functions.diagonal),
    terms.Vec: _unary(functions.vec),
    terms.Norm: _norm,
    terms.Eigenvalue: _eigenvalue,
    _Spectrum: _unary(lambda x: functions.eigen(x)[0]),
    terms.Apply: lambda env, node: _APPLIED[node.function](*map(env, node.arguments)),
    terms.Inner: _binary(lambda left, right: tame(total(left * right))),
    terms.Hadamard: _binary(lambda left, right: tame(left * right)),
    terms.Kron: _checked(_binary(functions.kron)),
    terms.Slice: lambda env, node: env(node.operand)[(..., *derivatives.bounds(env, node))],
    terms.Block: _checked(lambda env, node: join([join(list(map(env, row)), -1) for row in node.grid], -2)),
    terms.Sum: _folded(operator.add, ZERO),
    terms.Product: _folded(operator.mul, ONE),
    terms.Columns: _checked(lambda env, node: join(_instances(env, node), -1)),
    terms.Derivative: derivatives.derivative,
    terms.Differential: derivatives.differential,
    terms.At: derivatives.at,
    terms.Expectation: lambda env, node: _mean(env, _at_random(env)(node.operand)),
    terms.Covariance: _checked(_covariance),
    terms.ConditionalExpectation: _conditional,
    **nonstrict.RULES,
    **densities.RULES,
    **gaussian_integrals.RULES,
}
