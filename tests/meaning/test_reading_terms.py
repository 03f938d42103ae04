"""Notation to terms: shapes, indices and the choice among readings."""

import pytest
import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.meaning import read_claim, read_problem, read_term
from derivation.meaning.faults import Mismatch, Unreadable

n, m, c, k = sympy.symbols("n m c k")
A, B, x = t.Var("A", m, n), t.Var("B", n, c), t.Var("x", n, 1)
LET = (r"A \in \mathbb{R}^{m \times n}", r"B \in \mathbb{R}^{n \times c}", r"x, y \in \mathbb{R}^n")


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("A B", (m, c)),
        ("A x^T y", (m, n)),
        ("x^T y^T x", (1, n)),
        (r"A \otimes B", (m * n, n * c)),
        (r"\operatorname{vec}(A)", (m * n, 1)),
        (r"\begin{bmatrix} A & 0 \\ I & B \end{bmatrix}", (m + n, n + c)),
        ("A_{:,j}", (m, 1)),
        ("x_{1:c}", (c, 1)),
        (r"\nabla_B \operatorname{tr}(B^T B)", (n, c)),
        (r"\frac{\partial (A x)}{\partial x}", (m, n)),
        (r"\nabla_x^2 \|A x\|^2", (n, n)),
        (r"1 - \exp(x)", (n, 1)),
        (r"\operatorname{diag}(x_1, \dots, x_n)", (n, n)),
    ],
)
def test_shapes(text, shape):
    assert read_term(text, let=LET).shape == shape


@pytest.mark.parametrize("text", ["B A", "A + B", "A^{-1}", r"\operatorname{tr}(B)", "x y", "x + x^T y"])
def test_shapes_that_do_not_fit(text):
    with pytest.raises(Mismatch):
        read_term(text, let=LET)


def test_undeclared_shapes_are_the_most_general():
    residual = read_problem(r"\|y - X w\|^2", wrt="w")
    shapes = {variable.name: variable.shape for variable in t.variables(residual.expression)}
    assert shapes["X"].rows == shapes["y"].rows != shapes["X"].cols == shapes["w"].rows
    assert shapes["w"].cols == 1


def test_dots_are_a_sum():
    total = read_term(r"x_1^2 + x_2^2 + \dots + x_n^2", let=LET)
    assert isinstance(total, t.Sum)
    assert (total.low, total.high) == (1, n)


def test_dots_whose_pattern_breaks_are_not_guessed():
    with pytest.raises(Unreadable, match="pattern"):
        read_term(r"x_1 + x_3 + \dots + x_n", let=LET)


def test_a_sum_reaches_as_far_as_its_index():
    assert isinstance(read_term(r"\sum_{i=1}^n x_i + y_i", let=LET), t.Sum)
    assert isinstance(read_term(r"\sum_{i=1}^n x_i + 1", let=LET), t.Add)


def test_listed_columns_are_the_matrix():
    let = (*LET, r"B = [b_1, \dots, b_c]")
    goal = read_claim("B^T b_k = 0", let=let).goal
    assert goal.body.lhs == t.Mul(t.Transpose(B), t.column(B, k))
    assert goal.high == c


def test_a_definition_does_not_capture_the_index_it_is_given():
    let = (r"x_k \in \mathbb{R}^n", r"r_j = x_j - \sum_{k=1}^m x_k")
    inner = read_term(r"\sum_{k=1}^m r_k", let=let).body.body.summands[1].operand
    assert inner.index != k


def test_a_function_takes_its_argument():
    call = read_term("f(A^T A x)", let=(*LET, "f(x) = x^T x"))
    assert A in t.variables(call.body)


@pytest.mark.parametrize("order", [r"x \in V", "x + y", r"x \approx y", r"\foo = 1"])
def test_a_bad_let_says_why(order):
    with pytest.raises(DerivationError, match="let"):
        read_term("x", let=(order,))
