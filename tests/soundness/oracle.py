"""The meaning of terms and propositions at one point, written apart from both judges.

A point at which the facts hold and the goal fails shows that a claim is false. No number of points shows that it is
true. Derivatives are exact, by dual numbers. Random variables live on a space of four outcomes.
"""

import itertools
import random
from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np
import sympy
from flint import fmpq

from derivation import terms as t
from tests.soundness import arithmetic as exact
from tests.soundness.arithmetic import UNIT, ZERO, Dual, Undefined, entrywise, eye, filled, scalar, sign

COIN = {0: fmpq(1, 3), 1: fmpq(2, 3)}
SIGNS = {"=": (0,), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class Point:
    """Sizes, and values drawn when they are first asked for. `samplers` maps a name to how to draw it."""

    def __init__(self, rng, sizes, samplers, spread=5):
        self.rng, self.sizes, self.samplers, self.spread = rng, sizes, samplers, spread
        self.values = {}

    def matrix(self, rows, cols):
        entries = [
            fmpq(self.rng.randint(-self.spread, self.spread), self.rng.choice((1, 1, 2))) for _ in range(rows * cols)
        ]
        return np.array(entries, dtype=object).reshape(rows, cols)

    def remember(self, key, draw):
        if key not in self.values:
            self.values[key] = draw()
        return self.values[key]

    def value(self, term):
        return evaluate(term, Scope(self, self.sizes))

    def holds(self, proposition):
        return evaluate(proposition, Scope(self, self.sizes))


@dataclass(frozen=True)
class Scope:
    point: Point
    integers: dict  # sizes and indices
    moved: dict = field(default_factory=dict)  # a Var's value, or a Named's offset, under a derivative or an At
    level: int = 0
    outcome: tuple = (0, 0)

    def number(self, expression):
        if expression.is_Symbol:
            return fmpq(self.integers[expression])
        if expression.is_Rational:
            return fmpq(expression.p, expression.q)
        if expression is sympy.pi:
            return exact.rounded(+exact.mp.pi)
        parts = [self.number(argument) for argument in expression.args]
        if expression.is_Pow:
            return exact.power(*parts)
        return sum(parts) if expression.is_Add else reduce(fmpq.__mul__, parts)

    def integer(self, expression):
        return int(self.number(expression).p)

    def shape(self, term):
        return tuple(map(self.integer, term.shape))

    def key(self, term):
        return term.name, tuple(map(self.integer, term.indices))

    def each(self, binder):
        low, high = self.integer(binder.low), self.integer(binder.high)
        if high < low - 1:
            raise Undefined
        scopes = (replace(self, integers={**self.integers, binder.index: i}) for i in range(low, high + 1))
        return [evaluate(binder.body, scope) for scope in scopes]

    def window(self, node):
        top, bottom, left, right = map(self.integer, node.args[1:])
        rows, cols = self.shape(node.operand)
        if not (1 <= top <= bottom <= rows and 1 <= left <= right <= cols):
            raise Undefined
        return slice(top - 1, bottom), slice(left - 1, right)


def evaluate(node, scope):
    if type(node) in OF_VALUES:
        return OF_VALUES[type(node)](*(evaluate(child, scope) for child in t.children(node)))
    return IN_SCOPE[type(node)](node, scope)


def _variable(node, scope):
    key, point = scope.key(node), scope.point
    if key in scope.moved:
        return scope.moved[key]
    sampler = point.samplers.get(node.name)
    if sampler is None:
        return point.remember(key, lambda: point.matrix(*scope.shape(node)))
    coins = tuple(scope.outcome[coin] for coin in sampler.coins)
    return point.remember((*key, coins), lambda: sampler.draw(point, *scope.shape(node), *key[1]))


def _opaque(node, scope):
    """A cubic polynomial in the entries of the arguments, fixed at each point."""
    inputs = np.vstack([scalar(UNIT), *(evaluate(argument, scope).reshape(-1, 1) for argument in node.arguments)])
    rows, cols = scope.shape(node)
    weights = scope.point.remember(scope.key(node), lambda: scope.point.matrix(3 * rows * cols, len(inputs)))
    a, b, c = np.split(weights @ inputs, 3)
    return (a * b * c + a).reshape(rows, cols)


def _activation(node, scope):
    coefficients = list(scope.point.remember(node.name, lambda: scope.point.matrix(1, 5)).flat)
    for _ in range(node.order):
        coefficients = [degree * coefficient for degree, coefficient in enumerate(coefficients)][1:]
    operand = evaluate(node.operand, scope)
    return reduce(lambda total, coefficient: total * operand + coefficient, coefficients[::-1], 0 * operand)


def _slope(operand, variable, direction, scope):
    if isinstance(variable, t.Slice):
        whole = filled(*scope.shape(variable.operand))
        whole[scope.window(variable)] = direction
        return _slope(operand, variable.operand, whole, scope)
    level, key = scope.level + 1, scope.key(variable)
    start = evaluate(variable, scope) if isinstance(variable, t.Var) else scope.moved.get(key, 0 * direction)
    moved = entrywise(lambda value, slope: Dual(level, value, slope), start, direction)
    value = evaluate(operand, replace(scope, level=level, moved={**scope.moved, key: moved}))
    return entrywise(lambda x: exact.split(x, level)[1], value)


def _derivative(node, scope):
    shape = scope.shape(node.variable)
    slopes = [_slope(node.operand, node.variable, unit.reshape(shape), scope) for unit in eye(shape[0] * shape[1])]
    return np.hstack(slopes).reshape(scope.shape(node))


def _mean(function, scope):
    outcomes = itertools.product(COIN, repeat=2)
    return sum(function(replace(scope, outcome=(a, b))) * (COIN[a] * COIN[b]) for a, b in outcomes)


def _conditional_mean(node, scope):
    def indicator(inner):
        same = all(exact.is_zero(evaluate(given, inner) - evaluate(given, scope)) for given in node.given)
        return fmpq(int(same))

    return _mean(lambda inner: evaluate(node.operand, inner) * indicator(inner), scope) / _mean(indicator, scope)


def _covariance(node, scope):
    left, right = (_mean(lambda inner, side=side: evaluate(side, inner), scope) for side in node.args)
    return _mean(lambda inner: (evaluate(node.left, inner) - left) @ (evaluate(node.right, inner) - right).T, scope)


def _norm(node, scope):
    matrix, vector = evaluate(node.operand, scope), t.ONE in node.operand.shape
    if node.kind == "F" or (node.kind == "2" and vector):
        return scalar(exact.sqrt((matrix * matrix).sum()))
    if node.kind in ("2", "nuclear"):
        singular = [exact.sqrt(value) for value in exact.eigenvalues(matrix.T @ matrix)]
        return scalar(singular[0] if node.kind == "2" else sum(singular))
    sizes = entrywise(exact.absolute, matrix.reshape(-1, 1) if vector else matrix)
    return scalar(reduce(exact.maximum, sizes.sum(axis=0 if node.kind == "1" else 1)))


def _eigenvalue(node, scope):
    values, rank = exact.eigenvalues(evaluate(node.operand, scope)), scope.integer(node.rank)
    if not 1 <= rank <= len(values):
        raise Undefined
    return scalar(values[rank - 1])


def _power(node, scope):
    base, exponent = evaluate(node.base, scope), evaluate(node.exponent, scope)[0, 0]
    if node.base.shape == t.SCALAR:
        return scalar(exact.power(base[0, 0], exponent))
    return exact.matrix_power(base, exponent)


def _columns(node, scope):
    if not (columns := scope.each(node)):
        raise Undefined
    return np.hstack(columns)


def _softmax(vector):
    weights = entrywise(exact.exp, vector)
    return weights * scalar(exact.reciprocal(weights.sum()))


def _relation(node, scope):
    gap = evaluate(node.lhs, scope) - evaluate(node.rhs, scope)
    if node.sign in t.LOEWNER_ORDERS:
        return exact.is_definite(gap if node.sign.startswith("succ") else -gap, strict=not node.sign.endswith("eq"))
    return not exact.is_zero(gap) if node.sign == "!=" else all(sign(x) in SIGNS[node.sign] for x in gap.flat)


QUALITIES = {
    "diagonal": lambda a: QUALITIES["lower triangular"](a) and QUALITIES["lower triangular"](a.T),
    "invertible": lambda a: exact.rank(a) == len(a),
    "full row rank": lambda a: exact.rank(a) == len(a),
    "full column rank": lambda a: exact.rank(a) == len(a.T),
    "lower triangular": lambda a: all(j <= i or not sign(x) for (i, j), x in np.ndenumerate(a)),
    "upper triangular": lambda a: QUALITIES["lower triangular"](a.T),
}

OF_VALUES = {
    t.Add: lambda *summands: reduce(np.add, summands),
    t.Mul: lambda *factors: reduce(lambda a, b: a * b if (1, 1) in (a.shape, b.shape) else a @ b, factors),
    t.Div: lambda a, b: a * entrywise(exact.reciprocal, b),
    t.Neg: np.negative,
    t.Transpose: np.transpose,
    t.Inverse: exact.inverse,
    t.PseudoInverse: exact.pseudo_inverse,
    t.MatrixExp: exact.matrix_exp,
    t.Trace: lambda a: scalar(a.trace()),
    t.Det: lambda a: scalar(exact.characteristic(a)[-1]),
    t.Rank: lambda a: scalar(fmpq(exact.rank(a))),
    t.Softmax: _softmax,
    t.Diag: lambda a: eye(len(a)) * a,
    t.Diagonal: lambda a: a.diagonal().reshape(-1, 1),
    t.Vec: lambda a: a.T.reshape(-1, 1),
    t.Inner: lambda a, b: scalar((a * b).sum()),
    t.Hadamard: np.multiply,
    t.Kron: np.kron,
    t.And: lambda *parts: all(parts),
    t.Implies: lambda premise, conclusion: conclusion or not premise,
    t.Iff: lambda first, second: first == second,
}

IN_SCOPE = {
    t.Var: _variable,
    t.Named: lambda node, s: evaluate(node.body, s) + s.moved.get(s.key(node), ZERO),
    t.Opaque: _opaque,
    t.Activation: _activation,
    t.Constant: lambda node, s: scalar(s.number(node.value)),
    t.Delta: lambda node, s: scalar(fmpq(int(s.integer(node.first) == s.integer(node.second)))),
    t.Identity: lambda node, s: eye(s.integer(node.size)),
    t.Zeros: lambda node, s: filled(*s.shape(node)),
    t.Ones: lambda node, s: filled(*s.shape(node), UNIT),
    t.Power: _power,
    t.Norm: _norm,
    t.Eigenvalue: _eigenvalue,
    t.Apply: lambda node, s: entrywise(exact.FUNCTIONS[node.function], *(evaluate(a, s) for a in node.arguments)),
    t.Slice: lambda node, s: evaluate(node.operand, s)[s.window(node)],
    t.Block: lambda node, s: np.block([[evaluate(block, s) for block in row] for row in node.grid]),
    t.Sum: lambda node, s: sum(s.each(node), filled(*s.shape(node))),
    t.Product: lambda node, s: reduce(np.multiply, s.each(node), scalar(UNIT)),
    t.Columns: _columns,
    t.Derivative: _derivative,
    t.Differential: lambda node, s: _slope(node.operand, node.variable, evaluate(node.direction, s), s),
    t.At: lambda node, s: evaluate(
        node.operand, replace(s, moved={**s.moved, s.key(node.variable): evaluate(node.value, s)})
    ),
    t.Expectation: lambda node, s: _mean(lambda inner: evaluate(node.operand, inner), s),
    t.ConditionalExpectation: _conditional_mean,
    t.Covariance: _covariance,
    t.Relation: _relation,
    t.Is: lambda node, s: QUALITIES[node.quality](evaluate(node.subject, s)),
    t.ForAll: lambda node, s: all(s.each(node)),
    t.Random: lambda node, s: True,
    t.Independent: lambda node, s: len({s.point.samplers[v.name].coins for v in node.variables} & {(0,), (1,)}) == 2,
}


def points(claim, samplers, seed, attempts):
    """Each point tried that meets the facts and at which the goal exists, with whether the goal holds there.

    `samplers` maps a name to the ways to draw it, of which each point picks one. The facts are always checked.
    """
    rng = random.Random(seed)
    nodes = (claim.goal, *(fact.proposition for fact in claim.facts))
    names = sorted(frozenset().union(*map(t.free_symbols, nodes)), key=lambda symbol: symbol.name)
    for attempt in range(attempts):
        sizes = {name: rng.choice((1, 2, 2, 3, 3) if attempt < 12 else (1, 2, 3, 4)) for name in names}
        chosen = {name: rng.choice(ways) for name, ways in samplers.items()}
        point = Point(rng, sizes, chosen, spread=1 if attempt % 4 == 3 else 4)
        try:
            if all(point.holds(fact.proposition) for fact in claim.facts):
                yield point, point.holds(claim.goal)
        except Undefined:
            continue
