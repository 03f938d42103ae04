"""Whatever is typeset must mean the same when it is read back."""

from random import Random

import pytest
import sympy

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning import read_term
from derivation.terms.typeset import Notation, latex, space

n, m, k = sympy.symbols("n m k")
SCALAR, VECTOR, MATRIX = t.SCALAR, t.Shape(n, t.ONE), t.Shape(n, n)
LEAVES = {
    SCALAR: [t.Var(r"\alpha"), t.Var("s"), *map(t.Constant, (2, -3, sympy.Rational(1, 2), 1 / n, n - 1))],
    VECTOR: [t.Var("x", n), t.Var(r"\hat{y}", n), t.Var(r"\mu_0", n)],
    MATRIX: [t.Var("A", n, n), t.Var(r"\Sigma", n, n), t.Var("S_W", n, n)],
}
member = t.Var("z", n, 1, (k,))


def term(random, shape, depth):
    if depth == 0:
        return random.choice(LEAVES[shape])

    def a(kind=shape):
        return term(random, kind, random.randrange(depth))

    anywhere = [
        lambda: t.Add(a(), a()),
        lambda: t.minus(a(), a()),
        lambda: t.Neg(a()),
        lambda: t.Mul(a(SCALAR), a()),
        lambda: t.Mul(a(), a(SCALAR)),
        lambda: t.Mul(t.Transpose(a(VECTOR)), a(VECTOR), a()),
        lambda: t.Div(a(), t.Apply("exp", a(SCALAR))),
        lambda: t.Apply("tanh", a()),
        lambda: t.Sum(t.Mul(t.Mul(t.Transpose(member), a(VECTOR)), a()), k, 1, m),
    ]
    particular = {
        SCALAR: [
            lambda: t.Mul(t.Transpose(a(VECTOR)), a(MATRIX), a(VECTOR)),
            lambda: t.Trace(a(MATRIX)),
            lambda: t.Det(a(MATRIX)),
            lambda: t.Power(a(), t.Constant(2)),
            lambda: t.Norm(a(VECTOR), "2"),
            lambda: t.Norm(a(MATRIX), "F"),
            lambda: t.Inner(a(VECTOR), a(VECTOR)),
            lambda: t.entry(t.Mul(a(MATRIX), a(MATRIX)), 1, n),
        ],
        VECTOR: [
            lambda: t.Mul(a(MATRIX), a()),
            lambda: t.Hadamard(a(), a()),
            lambda: t.Softmax(a()),
            lambda: t.column(a(MATRIX), 1),
            lambda: t.Derivative(t.Mul(t.Transpose(a()), LEAVES[VECTOR][0]), LEAVES[VECTOR][0]),
        ],
        MATRIX: [
            lambda: t.Mul(a(), a(), a()),
            lambda: t.Mul(a(VECTOR), t.Transpose(a(VECTOR))),
            lambda: t.Transpose(a()),
            lambda: t.Inverse(t.Add(a(), LEAVES[MATRIX][0])),
            lambda: t.Diag(a(VECTOR)),
            lambda: t.Power(a(), t.Constant(2)),
        ],
    }
    return random.choice(anywhere + particular[shape] * 2)()


@pytest.mark.parametrize("shape", LEAVES, ids=str)
def test_random_terms_are_read_back_with_their_value(shape):
    symbols = [member, *(leaf for leaves in LEAVES.values() for leaf in leaves if isinstance(leaf, t.Var))]
    let = [rf"{latex(symbol)} \in {space(symbol.shape)}" for symbol in symbols]
    as_read = {symbol: read_term(latex(symbol), let=let) for symbol in symbols[1:]}
    random, looks = Random(str(shape)), {}
    for _ in range(60):
        written = t.substitute(term(random, shape, 4), as_read)
        text = latex(written, Notation(transpose=random.choice(["T", "top", "mathsf"])))
        looks[text] = plausible(t.Claim(t.equal(read_term(text, let=let), written)), seed=0)
    assert [text for text, look in looks.items() if look is False] == []
    assert sum(look is True for look in looks.values()) > 0.8 * len(looks)
