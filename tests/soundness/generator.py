"""Random well-shaped terms, over all the operators that go before the judges.

Two generators with one seed make the same choices. Where they choose a law, one writes its left side and the other
its right, so the two terms that they build are equal: one is the other, rewritten. For this, no choice may depend on
a term that has been built, only on its shape.
"""

import random
from contextlib import contextmanager

import sympy

from derivation import terms as t
from derivation.terms import ONE, SCALAR, Shape
from tests.soundness.structures import STRUCTURES, Sampler, general

n, m, c = SIZES = sympy.symbols("n m c")
TWO = sympy.Integer(2)
NUMBERS = tuple(map(sympy.Rational, (2, 2, 3, 1, -1, 0.5, -1.5)))
LETTERS = "ABCDFGHJKLMNPQRSUVWXYZ"


def number(value):
    return t.Constant(sympy.Rational(value))


class Generator:
    """`operators` are the classes that it may use, where not all are wanted. `laws` are as in laws.py."""

    def __init__(self, seed, *, side=0, laws=(), operators=None):
        self.rng = random.Random(seed)
        self.side, self.laws = side, laws
        self.operators = [row for row in OPERATORS if operators is None or row[0] in operators]
        self.sizes = self.rng.choice(((n,), (n, m), (n, m), (n, c), (n, m, c), (n, TWO)))
        self.variables, self.facts, self.samplers, self.used = {}, {}, {}, []
        self.indices = ()  # those in scope, each with its upper limit
        self.avoided = ()  # variables that may not appear
        self.favoured = ()  # variables that should
        self.varying = False  # under a derivative, where assumptions do not hold and kinks do harm
        self.depth, self.count = 0, 0

    @contextmanager
    def setting(self, **values):
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(before)

    def pick(self, *options):
        return self.rng.choice(options)

    def size(self):
        return self.pick(*self.sizes)

    def any_size(self):
        return self.pick(*self.sizes, *self.sizes, ONE)

    def name(self):
        self.count += 1
        return LETTERS[self.count % len(LETTERS)] + "'" * (self.count // len(LETTERS))

    def fresh(self, rows, cols):
        return t.Var(self.name(), rows, cols)

    def assume(self, variable, propositions, draw, weaker=()):
        """`draw` meets the propositions. Once one of them is dropped, the weaker ways to draw are tried too."""
        self.facts.update(dict.fromkeys(propositions))
        self.samplers[variable.name] = (tuple(propositions), Sampler(draw), *map(Sampler, (*weaker, general)))

    def structured(self, kind, rows, cols):
        if (kind, rows, cols) not in self.variables:
            structure, variable = STRUCTURES[kind], self.fresh(rows, cols)
            weaker = [STRUCTURES[name].draw for name in structure.weaker]
            self.assume(variable, structure.facts(variable), structure.draw, weaker)
            self.variables[kind, rows, cols] = variable
        return self.variables[kind, rows, cols]

    def variable(self, rows, cols, which=None):
        key = (self.rng.randrange(3) if which is None else which, rows, cols)
        if key not in self.variables:
            self.variables[key] = self.fresh(rows, cols)
        return self.fresh(rows, cols) if self.variables[key] in self.avoided else self.variables[key]

    def member(self, rows, cols, index):
        return t.Var(self.variable(rows, cols, "family").name, rows, cols, (index,))

    def index(self, size):
        """An index that lies in 1..size."""
        return self.pick(*[index for index, high in self.indices if high == size] * 4, ONE, size)

    def bind(self, high, build):
        """The body that `build` makes of a new index in 1..high, and that index."""
        self.count += 1
        index = sympy.Symbol("ijklpqrs"[self.count % 8] + "'" * (self.count // 8))
        with self.setting(indices=(*self.indices, (index, high))):
            return build(index), index

    def over(self, binder, high, build):
        return binder(*self.bind(high, build), 1, high)

    def leaf(self, rows, cols):
        roll = self.rng.random()
        if self.favoured and roll < 0.6:
            return self.reshaped(self.pick(*self.favoured), rows, cols)
        if self.indices and roll < 0.8:
            index, high = self.pick(*self.indices)
            if cols == 1 and roll < 0.5:
                matrix = self.variable(rows, high)
                return t.column(matrix, index)
            return self.member(rows, cols, index)
        roll = self.rng.random()
        if roll < 0.12:
            if (rows, cols) == SCALAR:
                return t.Constant(self.pick(*NUMBERS, self.size(), 1 / self.size()))
            return t.Identity(rows) if rows == cols and roll < 0.09 else self.pick(t.Ones, t.Ones, t.Zeros)(rows, cols)
        if roll < 0.3 and (
            known := [v for v in self.variables.values() if v.name in self.samplers and v.shape == (rows, cols)]
        ):
            return self.pick(*known)
        return t.Transpose(self.variable(cols, rows)) if roll > 0.85 and cols != 1 else self.variable(rows, cols)

    def reshaped(self, term, rows, cols):
        """The term, between whatever matrices give it this shape."""
        if term.shape == (cols, rows) and (rows != cols or (rows != 1 and self.pick(0, 0, 1))):
            return t.Transpose(term)
        if term.shape.rows != rows:
            term = t.Mul(self.variable(rows, term.shape.rows, "frame"), term)
        return term if term.shape.cols == cols else t.Mul(term, self.variable(term.shape.cols, cols, "frame"))

    def term(self, rows=ONE, cols=ONE):
        if self.depth <= 0 or self.rng.random() < 0.25:
            return self.leaf(rows, cols)
        return self.rewritten(rows, cols) if self.laws and self.rng.random() < 0.25 else self.compound(rows, cols)

    def compound(self, rows, cols):
        shape = Shape(rows, cols)
        fitting = [row for row in self.operators if row[2](shape) and not (self.varying and row[0] in ROUGH)]
        build = self.rng.choices(fitting, [row[1] for row in fitting])[0][3]
        with self.setting(depth=self.depth - 1):
            return build(self, rows, cols)

    def rewritten(self, rows, cols):
        """One side of a law."""
        fitting = [law for law in self.laws if law.fits(Shape(rows, cols)) and not (self.varying and law.pointwise)]
        (law,) = self.rng.choices(fitting, [1 if law.fits is anything else 5 for law in fitting])
        self.used.append(law.name)
        with self.setting(depth=self.depth - 1):
            return law.sides(self, rows, cols)[self.side ^ self.pick(0, 0, 0, 1)]

    def regular(self, size):
        """A square term that is seldom singular."""
        if self.pick(0, 1):
            return self.variable(size, size)
        return t.Add(self.pick(t.Identity(size), self.variable(size, size)), self.term(size, size))

    def positive(self, rows=ONE, cols=ONE):
        if self.pick(0, 1):
            return self.structured("positive", rows, cols)
        return t.Add(t.Ones(rows, cols), t.Hadamard(x := self.term(rows, cols), x))

    def named(self, rows, cols):
        with self.setting(indices=(), laws=()):
            return t.Named(self.name(), self.term(rows, cols))

    def function_of(self, variable, rows, cols):
        with self.setting(favoured=(variable,), varying=True):
            return self.compound(rows, cols)

    def constant_in(self, variable, rows, cols):
        with self.setting(avoided=(*self.avoided, variable), favoured=(), varying=True):
            return self.term(rows, cols)

    def unknown(self, rows, cols):
        """A variable to differentiate by."""
        variable = self.variable(rows, cols)
        return self.fresh(rows, cols) if self.varying else variable

    def random_pair(self, rows, *, independent):
        """Two random columns, which are to stand only under an expectation."""
        pair = self.fresh(rows, ONE), self.fresh(rows, ONE)
        said = (t.Independent(*pair),) if independent else ()
        self.facts.update(dict.fromkeys((*map(t.Random, pair), *said)))
        for coin, variable in enumerate(pair):
            both = Sampler(general, (0, 1))
            self.samplers[variable.name] = (said, Sampler(general, (coin,)) if independent else both, both)
        return pair


def anything(shape):
    return True


def square(shape):
    return shape.rows == shape.cols


def matrix(shape):
    return shape.rows == shape.cols != 1


def scalar(shape):
    return shape == SCALAR


def column(shape):
    return shape.cols == 1 != shape.rows


def _product(g, rows, cols):
    inner = g.any_size()
    return t.Mul(g.term(rows, inner), g.term(inner, cols))


def _apply(g, rows, cols):
    function = g.pick(*(name for name in t.ENTRYWISE if not (g.varying and name in KINKED)))
    if function == "pow":
        return t.Apply(function, g.term(rows, cols), number(g.pick(2, 3)))
    argument = g.positive if function in ("log", "sqrt") else g.term
    return t.Apply(function, *(argument(rows, cols) for _ in range(t.ENTRYWISE[function])))


def _slice(g, rows, cols):
    height, width = (g.size() if size == 1 else size for size in (rows, cols))
    i, j = g.index(height), g.index(width)
    return t.Slice(g.term(height, width), *((i, i) if rows == 1 else (1, rows)), *((j, j) if cols == 1 else (1, cols)))


def _blocks(g, rows, cols):
    a, b = g.size(), g.any_size()
    return t.Mul(t.Block((g.term(rows, a), g.term(rows, b))), t.Block((g.term(a, cols),), (g.term(b, cols),)))


def _eigenvalue(g, *_):
    a = g.term(size := g.size(), size)
    return t.Eigenvalue(t.Add(a, t.Transpose(a)), g.index(size))


def _derivative(g, rows, cols):
    of, by = g.pick((SCALAR, (rows, cols)), ((rows, cols), SCALAR), ((rows, ONE), (cols, ONE)))
    if of == SCALAR:
        by = (rows, cols)
    x = g.unknown(*by)
    return t.Derivative(g.function_of(x, *of), x)


def _differential(g, rows, cols):
    x = g.unknown(g.size(), g.any_size())
    return t.Differential(g.function_of(x, rows, cols), x, g.variable(*x.shape, "direction"))


def _at(g, rows, cols):
    x = g.fresh(g.size(), ONE)
    return t.At(g.function_of(x, rows, cols), x, g.term(*x.shape))


def _expectation(g, rows, cols):
    u, v = g.random_pair(size := g.size(), independent=g.pick(True, False))
    return t.Expectation(t.Mul(g.term(rows, size), t.Mul(u, t.Transpose(g.pick(u, v))), g.term(size, cols)))


def _covariance(g, rows, cols):
    u, v = g.random_pair(size := g.size(), independent=g.pick(True, False))
    return t.Covariance(t.Mul(g.term(rows, size), u), t.Mul(g.term(cols, size), g.pick(u, v)))


KINKED = ("abs", "sign", "relu", "max", "min")
ROUGH = (t.Rank, t.Eigenvalue, t.MatrixExp, t.PseudoInverse, t.Norm, t.Expectation, t.Covariance)
OPERATORS = (  # the class, how often, the shapes that it can have, and how to build it
    (t.Add, 14, anything, lambda g, r, c: g.pick(t.Add, t.minus)(g.term(r, c), g.term(r, c))),
    (t.Mul, 18, anything, _product),
    (t.Mul, 5, anything, lambda g, r, c: t.Mul(g.term(), g.term(r, c))),
    (t.Neg, 2, anything, lambda g, r, c: t.Neg(g.term(r, c))),
    (t.Transpose, 6, anything, lambda g, r, c: t.Transpose(g.term(c, r))),
    (t.Hadamard, 3, anything, lambda g, r, c: t.Hadamard(g.term(r, c), g.term(r, c))),
    (t.Div, 2, anything, lambda g, r, c: t.Div(g.term(r, c), g.variable(*g.pick(SCALAR, SCALAR, (r, c))))),
    (t.Sum, 4, anything, lambda g, r, c: g.over(t.Sum, g.size(), lambda _: g.term(r, c))),
    (t.Apply, 3, anything, _apply),
    (t.Named, 2, anything, Generator.named),
    (t.Block, 1, anything, _blocks),
    (t.Activation, 0.5, anything, lambda g, r, c: t.Activation(r"\phi", g.pick(0, 0, 1), g.term(r, c))),
    (t.Opaque, 0.5, anything, lambda g, r, c: t.Opaque(g.name(), r, c, (g.term(g.size()),))),
    (t.PseudoInverse, 0.5, anything, lambda g, r, c: t.PseudoInverse(g.term(c, r))),
    (t.Derivative, 0.7, anything, _derivative),
    (t.Differential, 0.3, anything, _differential),
    (t.At, 0.3, anything, _at),
    (t.Expectation, 0.3, anything, _expectation),
    (t.Covariance, 0.2, anything, _covariance),
    (t.Slice, 4, lambda shape: ONE in shape, _slice),
    (t.Columns, 1, lambda shape: shape.cols != 1, lambda g, r, c: g.over(t.Columns, c, lambda _: g.term(r))),
    (t.Inverse, 4, square, lambda g, r, _: t.Inverse(g.regular(r))),
    (t.Power, 3, square, lambda g, r, _: t.Power(g.term(r, r), number(2))),
    (t.Diag, 2, matrix, lambda g, r, _: t.Diag(g.term(r))),
    (t.MatrixExp, 0.1, matrix, lambda g, r, _: t.MatrixExp(g.variable(r, r))),
    (t.Diagonal, 2, column, lambda g, r, _: t.Diagonal(g.term(r, r))),
    (t.Softmax, 1, column, lambda g, r, _: t.Softmax(g.term(r))),
    (t.Trace, 10, scalar, lambda g, *_: t.Trace(g.term(k := g.size(), k))),
    (t.Det, 3, scalar, lambda g, *_: t.Det(g.term(k := g.size(), k))),
    (t.Inner, 3, scalar, lambda g, *_: t.Inner(x := g.term(g.size(), g.any_size()), g.term(*x.shape))),
    (t.Power, 4, scalar, lambda g, *_: t.Power(t.Norm(g.term(g.size(), g.any_size()), "F"), number(2))),
    (t.Norm, 1.5, scalar, lambda g, *_: t.Norm(g.term(g.size(), g.any_size()), g.pick(*t.NORMS))),
    (t.Product, 1, scalar, lambda g, *_: g.over(t.Product, g.size(), lambda _: g.term())),
    (t.Delta, 1, scalar, lambda g, *_: t.Delta(g.index(k := g.size()), g.index(k))),
    (t.Kron, 0.7, scalar, lambda g, *_: t.Trace(t.Kron(g.term(k := g.size(), k), g.term(k := g.size(), k)))),
    (t.Vec, 0.7, scalar, lambda g, *_: t.Inner(t.Vec(x := g.term(g.size(), g.size())), t.Vec(g.term(*x.shape)))),
    (t.Rank, 0.3, scalar, lambda g, *_: t.Rank(g.term(g.size(), g.size()))),
    (t.Eigenvalue, 0.2, scalar, _eigenvalue),
)


def random_term(seed, *, depth=3, operators=None):
    """A term with no free index. Its sizes are among n, m, c, 1 and 2."""
    g = Generator(seed, operators=operators)
    g.depth = depth
    return g.compound(g.any_size(), g.any_size())
