import pytest
import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.typeset import Alias, Notation, broken, latex, space, width
from derivation.terms.typeset.rules import RULES

m, n, c, i, k = sympy.symbols("m n c i k")
A, B = t.Var("A", n, n), t.Var("B", n, c)
x, y, a = t.Var("x", n), t.Var("y", n), t.Var(r"\alpha")
x_k, code = t.Var("x", n, 1, (k,)), t.Var(r"\lambda", c, 1, (k,))
T, C = t.Transpose, t.Constant
dot = t.Mul(T(x), y)
total = t.Sum(x_k, k, 1, m)

WRITTEN = [
    (t.Mul(C(2), T(A), t.minus(t.Mul(A, x), y)), "2 A^T (A x - y)"),
    (t.minus(x, t.minus(x, y)), "x - (x - y)"),
    (t.Add(x, t.Add(t.Neg(x), y)), "x + (-x + y)"),
    (t.Add(x, t.Mul(C(-2), y)), "x - 2 y"),
    (t.minus(x, t.Mul(C(-1), y)), "x - (-y)"),
    (t.Mul(t.Neg(t.Add(A, A)), x), "-(A + A) x"),
    (t.Mul(A, t.Neg(x)), "A (-x)"),
    (t.Mul(A, dot), "A (x^T y)"),
    (t.Mul(T(x), y, A), "(x^T y) A"),
    (t.Mul(dot, A), "(x^T y) A"),
    (t.Mul(A, t.Mul(a, x)), r"A (\alpha x)"),
    (t.Apply("log", t.Det(A)), r"\log \det(A)"),
    (t.Mul(t.Apply("log", t.Det(A)), a), r"(\log \det(A)) \alpha"),
    (t.Mul(a, dot), r"\alpha x^T y"),
    (t.Mul(C(2), C(3), a), r"2 \cdot 3 \alpha"),
    (t.Mul(C(2), C(1 / m)), r"2 \cdot \frac{1}{m}"),
    (t.Power(dot, C(2)), "(x^T y)^2"),
    (t.Power(A, C(sympy.Rational(-1, 2))), "A^{-1/2}"),
    (t.Power(t.Trace(A), C(2)), r"(\operatorname{tr}(A))^2"),
    (T(t.Inverse(A)), "(A^{-1})^T"),
    (T(t.Var(r"B^\perp", n, c)), r"(B^\perp)^T"),
    (t.Mul(total, T(y)), r"\biggl( \sum_{k=1}^m x_k \biggr) y^T"),
    (t.Mul(A, total), r"A \sum_{k=1}^m x_k"),
    (t.Add(total, x_k), r"\biggl( \sum_{k=1}^m x_k \biggr) + x_k"),
    (t.Add(total, y), r"\sum_{k=1}^m x_k + y"),
    (t.Hadamard(t.Mul(A, x), y), r"(A x) \odot y"),
    (t.Mul(A, t.Hadamard(x, y)), r"A (x \odot y)"),
    (t.Power(t.Norm(x, "2"), C(2)), r"\lVert x \rVert^2"),
    (t.Norm(A, "2"), r"\lVert A \rVert_2"),
    (t.entry(A, i, k + 1), "A_{i,k+1}"),
    (t.entry(x_k, i), "(x_k)_i"),
    (t.column(B, i), "B_{:,i}"),
    (t.Columns(x_k, k, 1, m), r"[x_1, \dots, x_m]"),
    (t.Derivative(dot, x), r"\frac{\partial}{\partial x} (x^T y)"),
    (t.Derivative(t.Derivative(t.Named("f", dot), x), x), r"\nabla^2_x f"),
    (C((n - c) / (2 * m)), r"\frac{n - c}{2 m}"),
    (t.ForAll(t.equal(x_k, y), k, 1, m), r"x_k = y \quad \text{for } k = 1, \dots, m"),
    (t.Relation("succeq", A, t.Zeros(n, n)), r"A \succeq 0"),
]


@pytest.mark.parametrize(("term", "text"), WRITTEN, ids=[text for _, text in WRITTEN])
def test_brackets_stand_only_where_they_are_needed(term, text):
    assert latex(term) == text


def test_every_class_of_node_has_a_rule():
    exported = [getattr(t, name) for name in t.__all__]
    nodes = {cls for cls in exported if isinstance(cls, type) and issubclass(cls, t.Node)}
    assert {cls for cls in nodes if not nodes & set(cls.__subclasses__())} - {t.Node, t.Proposition} == set(RULES)


def test_bold_is_for_vectors_and_matrices():
    term = t.Mul(a, T(t.Var(r"\tilde{x}", n)), B, code)
    expected = r"\alpha \tilde{\mathbf{x}}^\top \mathbf{B} \boldsymbol{\lambda}_k"
    assert latex(term, Notation(bold=True, transpose="top")) == expected
    assert latex(t.Var(r"\mathbf{x}", n), Notation(bold=True)) == r"\mathbf{x}"


def test_a_row_gradient_is_the_transpose_of_a_column_gradient():
    gradient, rows = t.Derivative(t.Named("f", dot), x), Notation(layout="rows")
    assert latex(T(gradient), rows) == latex(gradient) == r"\frac{\partial f}{\partial x}"
    assert latex(gradient, rows) == latex(T(gradient))


def test_slices_take_their_own_names():
    notation = Notation(aliases=(Alias("B", "columns", "b"), Alias(r"\lambda", "entries", r"\lambda")))
    assert latex(t.Mul(t.entry(code, i), t.column(B, i)), notation) == r"\lambda_{ik} b_i"
    rows = Notation(aliases=(Alias("B", "rows", "r"),))
    assert (latex(t.row(B, i), rows), latex(T(t.row(B, i)), rows)) == ("r_i^T", "r_i")


def test_a_difference_of_sizes_is_bracketed_in_a_shape():
    assert space(t.Shape(n, n - c)) == r"\mathbb{R}^{n \times (n - c)}"


def test_an_unknown_notation_is_refused():
    with pytest.raises(DerivationError, match="choose from columns, rows"):
        Notation(layout="diagonal")


def test_lines_break_at_outer_signs_and_lose_nothing():
    formula = latex(t.Add(*[t.Mul(A, t.Add(x, y))] * 9))
    lines = broken(formula, 15)
    assert " ".join(lines) == formula
    assert all(width(line) <= 15 and line.count("(") == line.count(")") for line in lines)


def test_a_fraction_is_never_broken():
    formula = latex(t.Div(t.Add(*[a] * 30), a))
    assert broken(formula, 10) == [formula]
