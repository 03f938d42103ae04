import pytest
import sympy
from sympy import Eq, Identity, MatrixSymbol, Q, Sum, Trace, ZeroMatrix
from sympy.matrices.expressions import DiagMatrix, DiagonalOf

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.bridge import Vocabulary, implied_facts, to_proposition, to_sympy, to_term, vocabulary
from tests.soundness import oracle
from tests.soundness.generator import OPERATORS, random_term

n, c = sympy.symbols("n c", integer=True, positive=True)
i, j, a, b = sympy.symbols("i j a b")
A, B, x, z = MatrixSymbol("A", n, n), MatrixSymbol("B", n, c), MatrixSymbol("x", n, 1), MatrixSymbol("lambda", c, 1)
w = sympy.IndexedBase("w")
N, C = sympy.symbols("n c")
A_, B_, x_, z_ = t.Var("A", N, N), t.Var("B", N, C), t.Var("x", N), t.Var(r"\lambda", C)


def term(expression):
    return to_term(expression, vocabulary(expression))


def proposition(statement):
    return to_proposition(statement, vocabulary(statement))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (x - B * z, t.minus(x_, t.Mul(B_, z_))),
        (x.T * x / n, t.Div(t.Mul(t.Transpose(x_), x_), t.Constant(N))),
        (A.I, t.Inverse(A_)),
        (A / a, t.Div(A_, t.Var("a"))),
        (0.1 * A, t.Mul(t.Constant(sympy.Rational(1, 10)), A_)),
        (sympy.exp(A), t.MatrixExp(A_)),
        (A.applyfunc(sympy.exp), t.Apply("exp", A_)),
        (A[0, n - 1], t.entry(A_, 1, N)),
        (Sum(A[i, i], (i, 0, n - 1)), t.Sum(t.entry(A_, i, i), i, 1, N)),
        (Sum(w[i], (i, 1, n)), t.Sum(t.Var("w", 1, 1, (i,)), i, 1, N)),
        (B[:, j], t.column(B_, j)),
        (A[:, c:], t.Slice(A_, 1, N, C + 1, N)),
        (sympy.Derivative(Trace(A), A), t.Derivative(t.Trace(A_), A_)),
        (sympy.Symbol("loss"), t.Var(r"\mathrm{loss}")),
    ],
    ids=str,
)
def test_an_expression_becomes_the_term_that_a_person_would_write(expression, expected):
    assert term(expression) == expected


@pytest.mark.parametrize(
    "expression",
    [
        B.T * x,
        -2 * B.T * (x - B * z),
        (B.T * B + a * Identity(c)).I * B.T * x,
        Trace(A * A.T) / n + sympy.log(sympy.Determinant(A)),
        sympy.HadamardProduct(A, A.T),
        sympy.KroneckerProduct(A, B),
        sympy.BlockMatrix([[A, B], [B.T, ZeroMatrix(c, c)]]),
        sympy.ImmutableMatrix([[a, 1], [b, a * b]]),
        DiagMatrix(x) * DiagonalOf(A),
        Sum(B[i, j] * x[i, 0], (i, 0, n - 1)),
        Sum(w[i] ** 2, (i, 0, n)),
        sympy.Function("f")(a) * A**3,
    ],
    ids=str,
)
def test_an_expression_comes_back_as_it_went(expression):
    words = vocabulary(expression)
    assert to_sympy(to_term(expression, words), words) == expression


@pytest.mark.parametrize(
    "build",
    [
        lambda M: M.applyfunc(lambda d: 1 / (1 + sympy.exp(-d))),
        lambda M: M.applyfunc(lambda d: 3 * d**2 - sympy.Abs(d) + 2**d),
        lambda M: sympy.HadamardPower(M, 3) + M**-2,
        lambda M: sympy.Product(M[i, 1 - i], (i, 0, 1)) * M[0:1, :],
        lambda M: sympy.Max(M[0, 0], M[1, 0], -2) * sympy.log(Trace(M.T * M), 2) * M,
    ],
)
def test_a_term_has_the_value_that_sympy_gives(build):
    symbol, numbers = MatrixSymbol("M", 2, 2), sympy.ImmutableMatrix([[1, -2], [3, 5]])
    value = oracle.Point(None, {}, {}).value(t.substitute(term(build(symbol)), {term(symbol): term(numbers)}))
    expected = sympy.Matrix(build(symbol).as_explicit().subs(symbol, numbers).doit())
    assert list(map(float, value.flat)) == pytest.approx(list(map(float, expected)))


def test_random_terms_keep_their_value_there_and_back():
    operators = {row[0] for row in OPERATORS} - {t.Expectation, t.Covariance}
    words = Vocabulary(
        integers={size: sympy.Symbol(size.name, integer=True, positive=True) for size in sympy.symbols("n m c")}
    )
    compared = 0
    for seed in range(150):
        before = random_term(seed, operators=operators)
        results = [
            holds for _, holds in oracle.points(t.Claim(t.equal(before, term(to_sympy(before, words)))), {}, 0, 2)
        ]
        assert all(results), before
        compared += len(results)
    assert compared > 200


def test_a_small_product_is_a_scalar_or_a_matrix_as_asked():
    words, square = vocabulary(x, a), t.Mul(t.Transpose(x_), x_)
    assert to_sympy(square, words) == x.T * x
    assert not to_sympy(square, words, like=a).is_Matrix
    assert to_sympy(t.Mul(square, x_), words).shape == (n, 1)


def test_what_sympy_cannot_express_is_held():
    held = to_sympy(t.Softmax(x_), vocabulary(x))
    assert (A * held).shape == (n, 1)
    assert term(A * held) == t.Mul(A_, t.Softmax(x_))
    assert "softmax" in sympy.latex(A * held)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        (Eq(B.T * x, 0, evaluate=False), t.equal(t.Mul(t.Transpose(B_), x_), t.Zeros(C, 1))),
        (Q.eq(x.T * x, 1), t.equal(t.Mul(t.Transpose(x_), x_), t.Constant(1))),
        (c < n, t.Relation("<", t.Constant(C), t.Constant(N))),
        (Q.symmetric(A), t.equal(t.Transpose(A_), A_)),
        (Q.positive_definite(A), t.Relation("succ", A_, t.Zeros(N, N))),
        (x[i, 0] > 0, t.ForAll(t.Relation(">", t.entry(x_, i), t.Constant(0)), i, 1, N)),
        (x[i + 1, 0] > x[i, 0], t.ForAll(t.Relation(">", t.entry(x_, i + 1), t.entry(x_, i)), i, 1, N - 1)),
        (sympy.Implies(Q.diagonal(A), Q.symmetric(A)), t.Implies(t.Is("diagonal", A_), t.equal(t.Transpose(A_), A_))),
    ],
    ids=str,
)
def test_statements(statement, expected):
    assert proposition(statement) == expected


def test_a_symbol_brings_its_own_assumptions():
    alpha = sympy.Symbol("alpha", positive=True)
    assert implied_facts(vocabulary(alpha * a * A)) == (t.Relation(">", t.Var(r"\alpha"), t.Constant(0)),)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (Eq(B.T * x, 0), "bare False.*evaluate=False.*ZeroMatrix"),
        (Eq(A, A), "bare True"),
        (A * x, "not an equation"),
        (Q.orthogonal(B), r"Eq\(B.T\*B, Identity\(c\)\)"),
        (Q.fullrank(B), "Q.invertible"),
        (Q.prime(a), "Q.prime is not supported"),
        (Eq(a, sympy.I * b), "ImaginaryUnit"),
        (Eq(a, sympy.gamma(b)), "gamma"),
        (Eq(a, Sum(w[i], (i, 0, sympy.oo))), "finite"),
        (Eq(a, sympy.Symbol("a", positive=True) + b), "two different symbols are named a"),
        (Eq(a, sympy.Symbol("k", integer=True)), "neither a size nor an index"),
        (Eq(sympy.log(A), A, evaluate=False), "applyfunc"),
    ],
    ids=str,
)
def test_what_cannot_be_used_gets_a_message(statement, message):
    with pytest.raises(DerivationError, match=message):
        proposition(statement)
