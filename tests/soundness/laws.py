"""Known laws. Each builds its two sides, of the shape asked for, from random terms.

A law is `pointwise` if it rests on an assumption or is not smooth, so that it may not be used under a derivative.
"""

from collections.abc import Callable
from dataclasses import dataclass

from derivation import terms as t
from derivation.terms import ONE, Add, Det, Hadamard, Identity, Inner, Inverse, Kron, Mul, Neg, Trace, equal, minus
from derivation.terms import Transpose as T
from tests.soundness.arithmetic import eye, filled, pseudo_inverse
from tests.soundness.generator import anything, column, matrix, number, scalar


@dataclass(frozen=True)
class Law:
    name: str
    sides: Callable
    fits: Callable
    pointwise: bool


LAWS = []


def law(fits, *, pointwise=False):
    return lambda sides: LAWS.append(Law(sides.__name__, sides, fits, pointwise))


def squared(x):
    return t.Power(x, number(2))


def norm(x):
    return t.Norm(x, "2" if x.shape.cols == 1 else "F")


def zero(x):
    return t.Zeros(*x.shape)


def framed(g, r, c, *sides):
    """Equal sides of any shape, each put between the same two terms."""
    rows, cols = sides[0].shape
    left, right = [g.term(r, rows)] if rows != r else [], [g.term(cols, c)] if cols != c else []
    return [Mul(*left, side, *right) if left or right else side for side in sides]


@law(anything)
def ring(g, r, c):
    k, l = g.any_size(), g.size()
    a, b, x, y, s = g.term(r, k), g.term(r, k), g.term(k, c), g.term(k, c), g.term()
    u, v = g.term(k, l), g.term(l, c)
    return g.pick(
        (Mul(Add(a, b), x), Add(Mul(a, x), Mul(b, x))),
        (Mul(minus(a, b), minus(x, y)), Add(Mul(a, x), Neg(Mul(a, y)), Neg(Mul(b, x)), Mul(b, y))),
        (Mul(Mul(a, u), v), Mul(a, Mul(u, v))),
        (Mul(a, Mul(s, x)), Mul(s, Mul(a, x))),
        (T(Mul(T(x), T(a))), Mul(a, x)),
        (Mul(a, Identity(k), x), Neg(Mul(a, Neg(x)))),
        (t.Div(Mul(a, x), number(2)), Mul(number(0.5), Mul(a, x))),
    )


@law(anything)
def entrywise_product(g, r, c):
    a, b, d, x, y = g.term(r, c), g.term(r, c), g.term(r, c), g.term(r), g.term(c)
    return g.pick(
        (Hadamard(a, Add(b, d)), Add(Hadamard(d, a), Hadamard(a, b))),
        (Hadamard(a, Mul(x, T(y))), Mul(t.Diag(x), a, t.Diag(y))),
        (Hadamard(a, t.Ones(r, c)), a),
        (t.Apply("pow", a, number(2)), Hadamard(a, a)),
    )


@law(scalar)
def traces(g, *_):
    a, b = g.term(k := g.size(), l := g.any_size()), g.term(k, l)
    s, x = g.term(k, k), g.term(k)
    return g.pick(
        (Trace(Mul(s, a, T(b))), Trace(Mul(T(b), s, a))),
        (Inner(a, b), Trace(Mul(T(a), b))),
        (squared(norm(minus(a, b))), Add(squared(norm(a)), Neg(Mul(number(2), Inner(a, b))), Trace(Mul(b, T(b))))),
        (Mul(T(x), s, x), Trace(Mul(T(s), Mul(x, T(x))))),
        (Trace(Add(s, Identity(k))), Add(t.Constant(k), Mul(t.Ones(1, k), t.Diagonal(s)))),
        (Trace(s), g.over(t.Sum, k, lambda i: t.entry(s, i, i))),
    )


@law(anything)
def inverses(g, r, c):
    k, l = g.size(), g.size()
    a, b, u, v = g.regular(k), g.regular(k), g.term(k, l), g.term(l, k)
    inner = Inverse(Add(Identity(l), Mul(v, Inverse(a), u)))
    sides = g.pick(
        (Inverse(Mul(a, b)), Mul(Inverse(b), Inverse(a))),
        (T(Inverse(a)), Inverse(T(a))),
        (Mul(a, Inverse(a)), Identity(k)),
        (minus(Inverse(a), Inverse(b)), Mul(Inverse(a), minus(b, a), Inverse(b))),
        (Mul(Inverse(Add(Identity(k), Mul(u, v))), u), Mul(u, Inverse(Add(Identity(l), Mul(v, u))))),
        (Inverse(Add(a, Mul(u, v))), minus(Inverse(a), Mul(Inverse(a), u, inner, v, Inverse(a)))),
        (t.Power(a, number(-2)), Inverse(Mul(a, a))),
    )
    return framed(g, r, c, *sides)


@law(anything, pointwise=True)
def pseudo_inverses(g, r, c):
    a = g.term(r, c)
    plus = t.PseudoInverse(a)
    return g.pick((Mul(a, plus, a), a), (T(plus), t.PseudoInverse(T(a))), (Mul(T(plus), T(a), a), a))


@law(scalar)
def determinants(g, *_):
    k, l = g.size(), g.any_size()
    a, b, u, v, s, d = g.regular(k), g.term(k, k), g.term(k, l), g.term(l, k), g.variable(ONE, ONE), g.term(l, l)
    return g.pick(
        (Det(Mul(a, b)), Mul(Det(T(b)), Det(a))),
        (Det(Inverse(a)), t.Div(number(1), Det(a))),
        (Det(Mul(s, b)), Mul(t.Power(s, t.Constant(k)), Det(b))),
        (Det(Add(Identity(k), Mul(u, v))), Det(Add(Identity(l), Mul(v, u)))),
        (Det(t.Block((a, u), (v, d))), Mul(Det(a), Det(minus(d, Mul(v, Inverse(a), u))))),
        (Det(t.Diag(t.Diagonal(b))), g.over(t.Product, k, lambda i: t.entry(b, i, i))),
    )


@law(anything)
def sums(g, r, c):
    k = g.size()
    (x, y), i = g.bind(k, lambda _: (g.term(r, c), g.term(r, c)))
    a, u, v = g.term(r, r), g.term(r, k), g.term(k, c)

    def total(body, low=1, high=k):
        return t.Sum(body, i, low, high)

    return g.pick(
        (total(Add(x, y)), Add(total(y), total(x))),
        (total(Mul(a, x)), Mul(a, total(x))),
        (total(Mul(u, v)), Mul(t.Constant(k), Mul(u, v))),
        (Mul(u, v), total(Mul(t.column(u, i), t.row(v, i)))),
        (total(x), Add(total(x, high=k - 1), t.reindex(x, {i: k}))),
        (total(x), total(t.reindex(x, {i: i + 1}), 0, k - 1)),
        (total(Mul(t.Delta(i, j := g.index(k)), x)), t.reindex(x, {i: j})),
    )


@law(anything)
def double_sums(g, r, c):
    k, l = g.size(), g.size()
    (x, j), i = g.bind(k, lambda _: g.bind(l, lambda _: g.term(r, c)))
    if k == l and g.pick(0, 1):
        return t.Sum(t.Sum(x, j, 1, i), i, 1, k), t.Sum(t.Sum(x, i, j, k), j, 1, k)
    return t.Sum(t.Sum(x, j, 1, l), i, 1, k), t.Sum(t.Sum(x, i, 1, k), j, 1, l)


@law(anything, pointwise=True)
def split_range(g, r, c):
    k, part = g.size(), g.size()
    x, i = g.bind(k, lambda _: g.term(r, c))
    if k != part:
        g.facts[t.Relation("<", t.Constant(part), t.Constant(k))] = None
    return t.Sum(x, i, 1, k), Add(t.Sum(x, i, 1, part), t.Sum(x, i, part + 1, k))


@law(scalar)
def entries(g, *_):
    k, l, p = g.size(), g.size(), g.size()
    a, b, i, j = g.term(k, l), g.term(l, p), g.index(k), g.index(p)
    return g.pick(
        (t.entry(Mul(a, b), i, j), g.over(t.Sum, l, lambda q: Mul(t.entry(a, i, q), t.entry(b, q, j)))),
        (t.entry(T(Mul(a, b)), j, i), Mul(t.row(a, i), t.column(b, j))),
        (t.entry(Identity(k), i, other := g.index(k)), t.Delta(other, i)),
    )


@law(anything)
def stacks(g, r, c):
    k, l = g.size(), g.any_size()
    a, b, x, y = g.term(r, k), g.term(r, l), g.term(k, c), g.term(l, c)
    (u, v), i = g.bind(k, lambda _: (g.term(r), g.term(c)))
    return g.pick(
        (Mul(t.Block((a, b)), t.Block((x,), (y,))), Add(Mul(a, x), Mul(b, y))),
        (Mul(t.Columns(u, i, 1, k), T(t.Columns(v, i, 1, k))), t.Sum(Mul(u, T(v)), i, 1, k)),
        (Mul(t.Slice(t.Block((b, a)), 1, r, l + 1, l + k), x), Mul(a, x)),
    )


@law(scalar)
def kronecker(g, *_):
    k, l = g.size(), g.size()
    a, b, x, y, d = g.term(k, k), g.term(l, l), g.term(k, l), g.term(k, l), g.term(k, k)
    return g.pick(
        (Trace(Kron(a, b)), Mul(Trace(a), Trace(b))),
        (Mul(T(t.Vec(y)), Kron(T(b), a), t.Vec(x)), Inner(y, Mul(a, x, b))),
        (Trace(Mul(Kron(a, b), T(Kron(d, b)))), Trace(Kron(Mul(a, T(d)), Mul(b, T(b))))),
    )


@law(anything)
def functions(g, r, c):
    def f(name, *arguments):
        return t.Apply(name, *arguments)

    a, b, p, one = g.term(r, c), g.term(r, c), f("exp", g.leaf(r, c)), t.Ones(r, c)
    return g.pick(
        (f("exp", Add(a, b)), Hadamard(f("exp", a), f("exp", b))),
        (f("log", f("exp", a)), a),
        (f("log", t.Div(one, p)), Neg(f("log", p))),
        (f("sigmoid", Neg(a)), minus(one, f("sigmoid", a))),
        (f("sigmoid", a), t.Div(one, Add(one, f("exp", Neg(a))))),
        (f("tanh", a), minus(Mul(number(2), f("sigmoid", Add(a, a))), one)),
        (Hadamard(f("sin", a), f("sin", a)), minus(one, Hadamard(f("cos", a), f("cos", a)))),
        (Hadamard(f("sqrt", p), f("sqrt", p)), p),
    )


@law(anything, pointwise=True)
def kinks(g, r, c):
    a, b, p, q = g.term(r, c), g.term(r, c), g.positive(r, c), g.positive(r, c)
    return g.pick(
        (t.Apply("sqrt", Hadamard(a, a)), t.Apply("abs", a)),
        (t.Apply("abs", a), Hadamard(t.Apply("sign", a), a)),
        (minus(t.Apply("relu", a), t.Apply("relu", Neg(a))), a),
        (Add(t.Apply("max", a, b), t.Apply("min", a, b)), Add(a, b)),
        (t.Apply("abs", Hadamard(p, a)), Hadamard(p, t.Apply("abs", a))),
        (t.Apply("log", Hadamard(p, q)), Add(t.Apply("log", p), t.Apply("log", q))),
    )


@law(column)
def softmax(g, r, _):
    x, one = g.term(r), t.Ones(r, 1)
    shifted = t.Softmax(Add(x, Mul(g.term(), one)))
    return t.Softmax(x), g.pick(shifted, t.Div(t.Apply("exp", x), Inner(one, t.Apply("exp", x))))


@law(scalar, pointwise=True)
def norms_and_spectra(g, *_):
    a, s, kind = g.term(k := g.size(), g.any_size()), g.term(), g.pick(*t.NORMS)
    gram = Mul(a, T(a))
    return g.pick(
        (t.Norm(Mul(s, a), kind), Mul(t.Apply("abs", s), t.Norm(a, kind))),
        (t.Rank(gram), t.Rank(a)),
        (t.Eigenvalue(gram, 1), squared(t.Norm(a, "2"))),
        (g.over(t.Sum, k, lambda i: t.Eigenvalue(gram, i)), Trace(gram)),
        (Det(t.MatrixExp(b := g.variable(k, k))), t.Apply("exp", Trace(b))),
    )


@law(anything)
def definition(g, r, c):
    name = g.named(r, c)
    return name, name.body


SQUARE_FACTS = {
    "symmetric": lambda s, x: [(T(s), s), (T(Inverse(s)), Inverse(s)), (Trace(Mul(s, x)), Trace(Mul(s, T(x))))],
    "skew": lambda s, x: [(T(Mul(s, s)), Mul(s, s)), (Trace(Mul(T(x), s, x)), number(0))],
    "diagonal": lambda d, x: [(d, t.Diag(t.Diagonal(d))), (Trace(Mul(d, x)), Trace(Hadamard(d, x))), (T(d), d)],
    "triangular": lambda l, x: [(Det(l), Det(t.Diag(t.Diagonal(l)))), (Trace(Mul(l, l)), Trace(Hadamard(l, l)))],
    "invertible": lambda a, x: [(t.PseudoInverse(a), Inverse(a)), (t.Rank(Mul(a, x)), t.Rank(x))],
    "idempotent": lambda p, x: [
        (t.Power(p, number(3)), p),
        (Mul(minus(x, Mul(x, p)), p), zero(p)),
        (Trace(p), t.Rank(p)),
    ],
    "projector": lambda p, x: [(Mul(T(p), p), p), (squared(norm(Mul(p, x))), Inner(x, Mul(p, x)))],
    "definite": lambda s, x: [
        (Mul(root := t.Power(s, number(0.5)), T(root)), s),
        (t.Apply("log", Det(Inverse(s))), Neg(t.Apply("log", Det(s)))),
        (t.Apply("abs", Trace(Mul(T(x), s, x))), Inner(x, Mul(T(s), x))),
    ],
}


def _assumed(kind):
    def sides(g, r, c):
        k = r if r != 1 else g.size()
        return framed(g, r, c, *g.pick(*SQUARE_FACTS[kind](g.structured(kind, k, k), g.term(k, k))))

    return Law(kind, sides, anything, pointwise=True)


LAWS += map(_assumed, SQUARE_FACTS)


@law(anything, pointwise=True)
def orthonormal(g, r, c):
    b = g.structured("orthonormal", k := g.size(), l := g.any_size())
    x, y = g.term(l), g.term(k)
    residual = minus(y, Mul(b, T(b), y))
    options = [
        (Mul(T(b), b, x), x),
        (norm(Mul(b, x)), norm(x)),
        (Trace(Mul(b, T(b))), t.Constant(l)),
        (squared(norm(residual)), minus(Mul(T(y), y), squared(norm(Mul(T(b), y))))),
        (t.PseudoInverse(b), T(b)),
    ]
    if k == l:
        options += [(Mul(b, T(b)), Identity(k)), (Inverse(b), T(b)), (squared(Det(b)), number(1))]
    return framed(g, r, c, *g.pick(*options))


@law(anything, pointwise=True)
def full_rank(g, r, c):
    a = g.structured("full rank", g.size(), l := g.any_size())
    plus = t.PseudoInverse(a)
    return framed(g, r, c, *g.pick((plus, Mul(Inverse(Mul(T(a), a)), T(a))), (Mul(plus, a), Identity(l))))


@law(anything, pointwise=True)
def centred(g, r, c):
    x = g.structured("centred", k := g.size(), l := g.any_size())
    return framed(g, r, c, Mul(T(x), Add(x, Mul(t.Ones(k, 1), g.term(ONE, l)))), Mul(T(x), x))


@law(anything, pointwise=True)
def centred_family(g, r, c):
    k, name, offset = g.size(), g.name(), g.term(r)
    x, i = g.bind(k, lambda i: t.Var(name, r, 1, (i,)))

    def draw(point, rows, cols, index):
        others = t.Sum(x, i, 1, k - 1)
        return -point.value(others) if index == point.sizes.get(k, k) else point.matrix(rows, cols)

    g.assume(x, [equal(t.Sum(x, i, 1, k), zero(x))], draw)
    return framed(g, r, c, t.Sum(Mul(Add(x, offset), T(x)), i, 1, k), t.Sum(Mul(x, T(x)), i, 1, k))


@law(anything, pointwise=True)
def eigenpair(g, r, c):
    k = g.size()
    s, v, value = g.fresh(k, k), g.fresh(k, ONE), g.fresh(ONE, ONE)

    def draw(point, rows, _):
        along = point.value(v) @ pseudo_inverse(point.value(v))
        return point.matrix(rows, rows) @ (eye(rows) - along) + point.value(value) * along

    g.assume(s, [equal(Mul(s, v), Mul(value, v))], draw)
    sides = g.pick(
        (Mul(squared(s), v), Mul(squared(value), v)),
        (Mul(T(v), s, v), Mul(value, squared(norm(v)))),
        (Mul(value, Inverse(s), v), v),
    )
    return framed(g, r, c, *sides)


@law(matrix, pointwise=True)
def commuting(g, r, _):
    a, b = g.variable(r, r), g.fresh(r, r)
    draw = lambda p, k, _: p.matrix(1, 1) * p.value(Mul(a, a)) + p.matrix(1, 1) * eye(k)  # noqa: E731
    g.assume(b, [equal(Mul(a, b), Mul(b, a))], draw)
    return g.pick(
        (Mul(Add(a, b), minus(a, b)), minus(squared(a), squared(b))), (Mul(Inverse(a), b), Mul(b, Inverse(a)))
    )


@law(anything, pointwise=True)
def annihilating(g, r, c):
    a, b = g.variable(r, k := g.size()), g.fresh(k, c)

    def draw(point, rows, cols):
        return (eye(rows) - pseudo_inverse(point.value(a)) @ point.value(a)) @ point.matrix(rows, cols)

    g.assume(b, [equal(Mul(a, b), t.Zeros(r, c))], draw, weaker=[lambda p, rows, cols: filled(rows, cols)])
    return Mul(a, Add(b, x := g.term(k, c))), Mul(a, x)


@law(anything, pointwise=True)
def equation(g, r, c):
    with g.setting(indices=(), laws=()):
        a, x, y = g.regular(r), g.term(r, c), g.fresh(r, c)
    g.assume(y, [equal(Mul(a, x), y)], lambda point, *_: point.value(Mul(a, x)))
    return g.pick((Mul(Inverse(a), y), x), (Mul(T(a), y), Mul(T(a), a, x)))


@law(anything)
def gradient(g, r, c):
    x = g.unknown(k := g.size(), l := g.any_size())
    a, b, s = g.constant_in(x, k, l), g.constant_in(x, p := g.size(), k), g.constant_in(x, k, k)
    residual = minus(Mul(b, x), g.constant_in(x, p, l))
    options = [
        (Inner(a, x), a),
        (Trace(Mul(T(x), s, x)), Mul(Add(s, T(s)), x)),
        (squared(norm(residual)), Mul(number(2), T(b), residual)),
        (Inner(a, t.Apply("exp", x)), Hadamard(a, t.Apply("exp", x))),
        (Inner(a, t.Activation(r"\phi", 0, x)), Hadamard(a, t.Activation(r"\phi", 1, x))),
        (norm(x), t.Div(x, norm(x))),
    ]
    if k == l:
        options += [
            (t.Apply("log", Det(x)), T(Inverse(x))),
            (Det(x), Mul(Det(x), T(Inverse(x)))),
            (Trace(Mul(s, Inverse(x))), Neg(T(Mul(Inverse(x), s, Inverse(x))))),
        ]
    function, slope = g.pick(*options)
    return framed(g, r, c, t.Derivative(function, x), slope)


@law(anything)
def jacobian(g, r, c):
    x = g.unknown(k := g.size(), ONE)
    a, s, p = g.constant_in(x, g.size(), k), g.constant_in(x, k, k), t.Softmax(x)
    y = t.Apply("sigmoid", Mul(a, x))
    function, slope = g.pick(
        (Mul(a, x), a),
        (y, Mul(t.Diag(minus(y, Hadamard(y, y))), a)),
        (p, minus(t.Diag(p), Mul(p, T(p)))),
        (t.Derivative(Mul(T(x), s, x), x), Add(s, T(s))),
    )
    return framed(g, r, c, t.Derivative(function, x), slope)


@law(anything)
def product_and_chain_rules(g, r, c):
    x = g.unknown(g.size(), g.any_size())
    h = g.variable(*x.shape, "direction")

    def d(term):
        return t.Differential(term, x, h)

    with g.setting(favoured=(x,), varying=True):
        a, b, f, s = g.term(r, k := g.size()), g.term(k, c), g.term(), Add(Identity(k), g.term(k, k))
    i, j = g.index(x.rows), g.index(x.cols)
    sides = g.pick(
        (d(Mul(a, b)), Add(Mul(d(a), b), Mul(a, d(b)))),
        (d(f), Inner(t.Derivative(f, x), h)),
        (d(Inverse(s)), Neg(Mul(Inverse(s), d(s), Inverse(s)))),
        (d(Det(s)), Mul(Det(s), Trace(Mul(Inverse(s), d(s))))),
        (d(t.Apply("sin", f)), Mul(t.Apply("cos", f), d(f))),
        (t.Derivative(f, t.entry(x, i, j)), t.entry(t.Derivative(f, x), i, j)),
    )
    return framed(g, r, c, *sides)


@law(anything)
def by_a_member_or_a_name(g, r, c):
    k, l, name = g.size(), g.size(), g.name()
    with g.setting(varying=True):
        a, y, j = g.term(l, l), g.named(l, ONE), g.index(k)
    x, i = g.bind(k, lambda i: t.Var(name, l, 1, (i,)))
    member = t.reindex(x, {i: j})
    sides = g.pick(
        (t.Derivative(t.Sum(Mul(T(x), a, x), i, 1, k), member), Mul(Add(a, T(a)), member)),
        (t.Derivative(Add(Mul(T(y), y), Inner(y, y.body)), y), Mul(number(3), y)),
        (t.At(t.Derivative(Mul(T(z := g.fresh(l, ONE)), z), z), z, Mul(a, y)), Mul(number(2), a, y)),
    )
    return framed(g, r, c, *sides)


@law(anything, pointwise=True)
def moments(g, r, c):
    independent = g.pick(True, False)
    u, v = g.random_pair(k := g.size(), independent=independent)
    a, b, mean, variance = g.term(k, k), g.term(k), t.Expectation(u), t.Covariance(u, u)
    affine = Add(Mul(a, u), b)
    if independent:
        options = [
            (t.Expectation(Mul(u, T(v))), Mul(mean, T(t.Expectation(v)))),
            (t.Covariance(minus(u, v), minus(u, v)), Add(variance, t.Covariance(v, v))),
        ]
    else:
        options = [
            (t.Expectation(affine), Add(Mul(a, mean), b)),
            (t.Covariance(affine, v), Mul(a, T(t.Covariance(v, u)))),
            (t.Expectation(Mul(T(u), a, u)), Add(Trace(Mul(a, variance)), Mul(T(mean), a, mean))),
        ]
    return framed(g, r, c, *g.pick(*options))


def inequality(g):
    """A true inequality, as its sign and its sides."""
    k, l = g.size(), g.any_size()
    a, b, x, s = g.term(k, l), g.term(k, l), g.term(k), g.term()
    kind = g.pick(*t.NORMS)

    def assumed(structure):
        return g.structured(structure, k, k)

    return g.pick(
        lambda: (">=", Add(squared(norm(a)), Inner(b, b)), Mul(number(2), Inner(a, b))),
        lambda: ("<=", squared(Inner(a, b)), Mul(Inner(a, a), Inner(b, b))),
        lambda: ("<=", t.Norm(Add(a, b), kind), Add(t.Norm(a, kind), t.Norm(b, kind))),
        lambda: (">", Add(squared(s), number(1)), s),
        lambda: (">=", t.Apply("exp", a), Add(t.Ones(k, l), a)),
        lambda: ("<", t.Apply("sigmoid", g.leaf(k, l)), t.Ones(k, l)),
        lambda: ("succeq", Mul(a, T(a)), t.Zeros(k, k)),
        lambda: ("succ", Add(Mul(a, T(a)), Mul(g.positive(), Identity(k))), t.Zeros(k, k)),
        lambda: ("preceq", Add(Mul(a, T(b)), Mul(b, T(a))), Add(Mul(a, T(a)), Mul(b, T(b)))),
        lambda: (">=", Mul(T(x), assumed(g.pick("semidefinite", "definite")), x), number(0)),
        lambda: ("succeq", Mul(T(a), Inverse(assumed("definite")), a), t.Zeros(l, l)),
        lambda: (">", g.pick(Det, Trace)(assumed("definite")), number(0)),
        lambda: ("<=", squared(norm(Mul(assumed("projector"), a))), squared(norm(a))),
        lambda: ("<=", squared(norm(Mul(T(g.structured("orthonormal", k, g.size())), x))), Inner(x, x)),
        lambda: (">=", Mul(g.positive(), squared(s)), number(0)),
    )()


def equivalence(g):
    """Two equations of which each gives the other, where a new variable may be drawn to meet them."""
    k, l = g.size(), g.any_size()
    with g.setting(laws=()):
        a, b, y, s = g.term(k, l), g.term(k, l), g.fresh(k, l), g.variable(k, k)
    premise, conclusion, value = g.pick(
        lambda: (equal(Add(y, a), b), equal(y, minus(b, a)), minus(b, a)),
        lambda: (equal(Mul(s, y), b), equal(y, Mul(Inverse(s), b)), Mul(Inverse(s), b)),
        lambda: (equal(Mul(p := g.positive(), y), Mul(p, a)), equal(y, a), a),
        lambda: (equal(Mul(q := g.structured("definite", k, k), y), Mul(q, a)), equal(y, a), a),
        lambda: (equal(Mul(q := g.structured("full rank", g.size(), k), y), Mul(q, a)), equal(T(y), T(a)), a),
        lambda: (equal(squared(norm(minus(y, a))), number(0)), equal(y, a), a),
        lambda: (equal(Mul(T(s), s, y), Mul(T(s), s, a)), equal(Mul(s, y), Mul(s, a)), a),
    )()
    g.assume(y, [], lambda point, *_: point.value(value), weaker=[lambda point, *_: point.value(value)] * 2)
    return premise, conclusion
