from fractions import Fraction as Rational

import pytest

from derivation.syntax.latex import parse, parse_expression, unparse
from derivation.syntax.latex.syntax import (
    Brace,
    Broken,
    Cases,
    Empty,
    Fence,
    Fraction,
    Group,
    Infix,
    Juxtaposition,
    Label,
    Matrix,
    Number,
    Operator,
    Relation,
    Script,
    Sequence,
    Sum,
    Symbol,
    Word,
    walk,
)

a, b, c, i, x, y, A, T = map(Symbol, "abcixyAT")
one, two = Number(Rational(1)), Number(Rational(2))

TREES = {
    "a b + c": Sum((Juxtaposition((a, b)), c), ("+", "+")),
    "-a": Sum((a,), ("-",)),
    r"a b \cdot c / 2": Infix((Juxtaposition((a, b)), c, two), ("cdot", "/")),
    r"a \cdot -b": Infix((a, Sum((b,), ("-",))), ("cdot",)),
    r"\sum_{i=1} -x": Juxtaposition((Script(Operator("sum"), Relation((i, one), ("=",))), Sum((x,), ("-",)))),
    "x^12": Juxtaposition((Script(x, None, one), two)),
    "0.25": Number(Rational(1, 4)),
    r"\mathbf 1": Number(Rational(1), "bold"),
    r"\hat{\boldsymbol\beta}": Symbol("beta", "bold", ("hat",)),
    r"A^{-\top}": Script(A, None, Sum((T,), ("-",))),
    "x_i^-": Script(x, i, Label("-")),
    "x'^2": Script(Script(x, None, Label("'")), None, two),
    "A_{:,i}": Script(A, Sequence((Label(":"), i), (",",))),
    r"A_{i\cdot}": Script(A, Sequence((i, Label("cdot")), (",",))),
    "(y = c | x)": Fence("(", ")", (Relation((y, c), ("=",)), x), ("|",)),
    r"(a \| b)": Fence("(", ")", (a, b), ("||",)),
    "|a||b|": Juxtaposition((Fence("|", "|", (a,)), Fence("|", "|", (b,)))),
    "||a| - |b||": Fence("|", "|", (Sum((Fence("|", "|", (a,)), Fence("|", "|", (b,))), ("+", "-")),)),
    r"\left. y \right|_a": Script(Fence(".", "|", (y,)), a),
    "{a b}^T": Script(Group(Juxtaposition((a, b))), None, T),
    r"\underbrace{a}_{b}": Brace(a, b),
    r"\begin{vmatrix} a & \\ & b \end{vmatrix}": Fence("|", "|", (Matrix(((a, Empty()), (Empty(), b))),)),
    r"\begin{cases} a & \text{if } x > y \\ b & \text{otherwise} \end{cases}": Cases(
        (a, b), (Relation((x, y), (">",)), Empty())
    ),
    r"\frac ab": Fraction(a, b),
    "Var[x]": Juxtaposition((Word("Var"), Fence("[", "]", (x,)))),
    "t r": Juxtaposition((Symbol("t"), Symbol("r"))),
    "abcd": Juxtaposition((a, b, c, Symbol("d"))),
}

SPELLINGS = {
    "x^T": [
        r"x^\top",
        r"x^{\mathrm T}",
        r"x^\text{T}",
        r"x^\mathsf{T}",
        r"x^\intercal",
        "x^⊤",
        "xᵀ",
        r"x\T",
        r"x^\T",
        r"x^{\!\top}",
        r"x^{\rm T}",
        r"x^{\operatorname{T}}",
        r"{x}{}^T",
    ],
    r"\mathbf{X}^T \mathbf{X}": [r"\bm{X^T X}", r"{\bf X}^T{\bf X}", r"\textbf{X}^T\pmb X", "𝐗ᵀ𝐗"],
    r"\hat x_i": [r"\hat{x_i}", r"\widehat{x}_{i}", r"{\hat x}_i", "x̂ᵢ", r"\hat{x}\_i"],
    r"\mathbf{v}_1": [r"\bm{v_1}"],
    r"\|x\|_2^2": [
        r"||x||^2_2",
        r"\left\lVert x \right\rVert_2^2",
        r"\norm{x}_2^2",
        "‖x‖₂²",
        r"\left|\left|x\right|\right|_2^2",
    ],
    r"\operatorname{tr}(A)": [
        "tr(A)",
        r"\mathrm{tr}\left(A\right)",
        r"\text{tr}\big(A\big)",
        r"\tr(A)",
        r"\mathbf{tr}（A）",
    ],
    r"\operatorname{dist}(a)": ["d i s t(a)"],
    r"\operatorname{argmin}_x y": [r"\arg\min_x y", r"\underset{x}{\arg\min}\, y", r"\mathop{argmin}\limits_{x} y"],
    r"\frac{\partial y}{\partial x}": [r"\pdv{y}{x}", r"{\partial y \over \partial x}", r"\dfrac{∂y}{∂x}"],
    r"\frac{\mathrm{d}^2 y}{\mathrm{d} x^2}": [r"\dv[2]{y}{x}"],
    r"\langle a, b \rangle": ["<a, b>", r"\left< a, b \right>", "⟨a，b⟩"],
    r"a + b": [
        r"\color{blue}{a} + \textcolor{red}{b}",
        r"\boxed{a + b}",
        r"a \phantom{c} + \, b \tag{1}",
        r"a {\color{red} + b}",
    ],
    r"\begin{bmatrix} a \\ b \end{bmatrix}": [
        r"\left(\begin{array}{c} a \\[2pt] b \\ \end{array}\right)",
        r"\left[\begin{aligned} &a \\ &b \end{aligned}\right]",
    ],
    r"[x_1, \dots, x_n]": ["[x_1,…,x_n]", "[x_1,...,x_n]", r"[x_1 \; \cdots \; x_n]"],
    r"\mathbb{R}^{n \times c}": ["ℝ^{n×c}", r"\R^{n\times c}"],
    r"\alpha x": [r"\alpha{x}", "αx", "𝛼𝑥"],
    r"2 \cdot 10^{-3} + 1000": ["2e-3 + 1,000"],
    r"\{x \mid \lvert x \rvert\}": [r"\{x \mid |x|\}"],
    "x''": [r"x^{\prime\prime}", "x″"],
}

CAUSES = {
    r"a + \foo": r"unknown macro \foo",
    "f(x": "the bracket ( is never closed",
    "x)": "the bracket ) was never opened",
    "(x]": "the bracket ( is closed by ]",
    r"\frac{a}{b": "a brace is never closed",
    r"\|x": "a norm is never closed",
    "a +": "nothing follows +",
    r"\lambda{ik}": "a subscript has lost its underscore",
    r"\sum{i=1}^n x": "a subscript has lost its underscore",
    r"\tilde{\mathbf x}k + y_k": "a subscript has lost its underscore",
    r"\mathbf{x}*i": "a subscript has lost its underscore",
    r"\nabla{w} L": "a subscript has lost its underscore",
    "{" * 100 + "x" + "}" * 100: "nesting goes past the limit of 32 levels",
    "{" * 100: "nesting goes past the limit of 32 levels",
    "x" + "^a" * 100: "nesting goes past the limit of 32 levels",
    "9" * 500: "a number goes past the limit of 400 digits",
}


@pytest.mark.parametrize("text", TREES)
def test_tree(text):
    assert parse_expression(text) == TREES[text]


@pytest.mark.parametrize(("plain", "other"), [(plain, other) for plain in SPELLINGS for other in SPELLINGS[plain]])
def test_spellings_give_one_tree(plain, other):
    assert not isinstance(parse_expression(plain), Broken)
    assert parse_expression(other) == parse_expression(plain)
    assert hash(parse_expression(other)) == hash(parse_expression(plain))


@pytest.mark.parametrize("text", [*TREES, *SPELLINGS])
def test_unparse_gives_the_tree_again(text):
    tree = parse_expression(text)
    assert parse_expression(unparse(tree)) == tree


@pytest.mark.parametrize("text", CAUSES)
def test_cause(text):
    assert parse_expression(text).cause == CAUSES[text]


@pytest.mark.parametrize("text", [r"\mathbf{A}k", r"\partial{x}", r"\log{n}", r"2\pi{i}", r"\lambda{\mathbf{I}}"])
def test_harmless_braces_are_no_lost_underscore(text):
    assert isinstance(parse_expression(text), Juxtaposition)


def test_the_mean_of_a_square_is_not_the_square_of_a_mean():
    assert parse_expression(r"\overline{x^2}") != parse_expression(r"\overline{x}^2")


def test_spans_cover_what_was_typed():
    text = r"y = \mathbf{A}^\top \left( x + \norm{b} \right)"
    side = parse(text, offset=100)[0].sides[1]
    typed = {text[node.span.start - 100 : node.span.end - 100] for node in walk(side)}
    assert {r"\mathbf{A}", r"\mathbf{A}^\top", r"\left( x + \norm{b} \right)", r"\norm{b}", "b", text[4:]} <= typed


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        (r"a \mid b \mid \cdots \mid c", r"a & b & \cdots & c"),
        (r"a | b | \cdots | c", r"a & b & \cdots & c"),
        (r"a, b \\ c, d", r"a & b \\ c & d"),
        (r"a & b & \cdots c", r"a & b & \cdots & c"),
        (r"a & b \cdots & c", r"a & b & \cdots & c"),
    ],
)
def test_columns_that_no_ampersand_parts(row, meant):
    matrix = r"\begin{{bmatrix}} {} \end{{bmatrix}}".format
    assert parse_expression(matrix(row)) == parse_expression(matrix(meant))


@pytest.mark.parametrize("cell", [r"a |b| c", r"a_1 \cdots a_n", r"a + \cdots", r"f(a, b)"])
def test_a_cell_that_stays_whole(cell):
    assert parse_expression(rf"\begin{{bmatrix}} {cell} \end{{bmatrix}}") == Matrix(((parse_expression(cell),),))


def test_a_comma_that_would_make_a_matrix_ragged_parts_no_columns():
    assert list(map(len, parse_expression(r"\begin{bmatrix} 0.6 \\ 0,8 \end{bmatrix}").rows)) == [1, 1]


def test_a_hat_over_a_power_is_on_the_letter_and_a_bar_is_not():
    assert parse_expression(r"\hat{\sigma^2}") == parse_expression(r"\hat\sigma^2")
    assert parse_expression(r"\overline{x^2}") != parse_expression(r"\bar x^2")


def test_two_mids_are_a_double_bar():
    assert parse_expression(r"D(q \mid\mid p)") == parse_expression(r"D(q \| p)")
