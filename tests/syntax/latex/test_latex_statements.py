import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivation.syntax.latex import NO_MACROS, define, expand, parse, parse_expression, unparse
from derivation.syntax.latex.syntax import Broken, walk


def outline(text, macros=NO_MACROS):
    lines = []
    for statement in parse(text, macros):
        sides = [unparse(side) for side in statement.sides]
        chain = sides[0] + "".join(
            f" {sign.name} {side}" for sign, side in zip(statement.signs, sides[1:], strict=True)
        )
        lines.append(("" if statement.join == "start" else f"[{statement.join}] ") + chain.strip())
    return " ".join(lines)


LAYOUTS = {
    r"a &= b \\ &= c.": "a = b = c",
    r"a = b \\\\ c = d": "a = b [row] c = d",
    r"a &= b \\ &\quad - c \\ &\le d": "a = b - c <= d",
    r"a = b + \\ c": "a = b + c",
    r"a = b \\ -c = d": "a = b [row] -c = d",
    r"a = \\ = b": "a = b",
    r"a &= \left( b + \right. \\ & \left. c \right) d": "a = (b + c) d",
    r"a = \frac12 & b + \\ & c": r"a = \frac{1}{2} b + c",
    r"a &=& b \\ &=& c": "a = b = c",
    r"&a \\ =& b =& \text{by definition} \\ =& c & \text{rearrange}": "a = b = c",
    r"a &= b & c &= d \\ &= e & &= f": "a = b = e [comma] c = d = f",
    r"a &= b \quad \text{since } x = y \\ &= c": "a = b = c [implied by] x = y",
    r"a \stackrel{\textcircled{1}}{=} b \qquad (2.1)": "a = b",
    r"a \overset{\text{def}}{=} b := c \triangleq d": "a := b := c := d",
    r"a \mathop{=}\limits_{iid} b": "a = b",
    r"a = b, c = d; e = f \quad g = h": "a = b [comma] c = d [comma] e = f [comma] g = h",
    r"x, y \in V": "x, y in V",
    r"a = b, x, y \in V": "a = b [comma] x, y in V",
    r"i = 1, \dots, n, j = 1, 2": r"i = 1, \dots, n [comma] j = 1, 2",
    r"x_k (k = 1, \dots, m) \in V": r"x_k in V [for] k = 1, \dots, m",
    r"a = b \Rightarrow c = d \iff e = f": "a = b [implies] c = d [iff] e = f",
    r"a = b \to c = d": "a = b [implies] c = d",
    r"f: A \to B": "f:A -> B",
    r"\min_x \quad & -y \\ \text{s.t.} \quad & x \ge 0 \; \forall i": r"\min_x -y [subject to] x >= 0 [for] i",
    r"a = b \text{, where } c = d \wedge e \ne f": "a = b [where] c = d [and] e != f",
    r"a = b，\text{其中} c = d。": "a = b [where] c = d",
    r"\left\{\begin{aligned} a &= b \\ c &= d \end{aligned}\right.": "a = b [and] c = d",
    r"\begin{cases} a = b \\ c = d \end{cases}": "a = b [and] c = d",
    r"\begin{array}{rcl} a & = & b \\ & = & c \end{array}": "a = b = c",
    r"\color{blue}{a = b} \\ \boxed{c = d} \\ \underline{e = f}": "a = b [row] c = d [row] e = f",
    r"a = b + \text{const}": r"a = b + \operatorname{const}",
    r"a = (b \\ &= c \\ &= d)": "a = ? = c = ?",
    r"a = \frac{b}{c = d": "a = ? = d",
    r"a = \foo = b": "a = ? = b",
    r"a &= b & \text{as required} \\ &= c & \text{since it is square} \\ d &= e": "a = b = c [row] d = e",
    r"a &= b && \text{by } x = y \\ &= c": "a = b = c [implied by] x = y",
    r"\text{s.t.} & a = b \\ & c = d": "[subject to] a = b [subject to] c = d",
    r"a = b \cdots (1) \\ c = d ①": "a = b [row] c = d",
    r"a = b \qquad \text{$H$ 的定义} \\ \iff c = d && \text{$\mu$'s}": "a = b [iff] c = d",
    r"a = b \text{ for $i < n$}": "a = b [for] i < n",
    "a = b % = c": "a = b",
    r"a &= b \\ &\vdots \\ &= c": "a = b = c",
    r"a &= b + d \\ &= \cdots \\ &= c": "a = b + d = c",
    r"x_1 = \cdots = x_n = 0": r"x_1 = \dots = x_n = 0",
    r"a &= b \\ &\vdots \\ c &= d": r"a = b [row] \vdots [row] c = d",
    r"a &= b + c \\ & \ldots \\ & + d": r"a = b + c + \dots + d",
    r"V^T V = I, S: N \times p, y : n \times 1": (
        r"V^T V = I [comma] S in \mathbb{R}^{N \times p} [comma] y in \mathbb{R}^{n \times 1}"
    ),
    r"X \in 3 \times n": r"X in \mathbb{R}^{3 \times n}",
    r"z \in X \times Y": r"z in X \times Y",
    r"f: m \times n \to V": r"f:m \times n -> V",
    r"a &= b \quad (1) c = d \\ &= e": "a = b = e [comma] c = d",
    r"a = V \ (\text{suppose} \ y = V h)": "a = V [where] y = V h",
    r"a = P \, (\text{coin} = 1)": r"a = P (\operatorname{coin} = 1)",
    r"a &= b \\ \mathop{argmax}\limits_w L &= c": r"a = b [row] \operatorname{argmax}_w L = c",
}


@pytest.mark.parametrize("text", LAYOUTS)
def test_layout(text):
    assert outline(text) == LAYOUTS[text]


def test_a_formula_that_starts_with_a_sign_continues():
    assert [statement.continues for statement in parse(r"= a \\ b = c")] == [True, False]


def test_remarks_and_signs_are_kept():
    text = r"a \leq b \quad \text{(by convexity)}"
    (statement,) = parse(text)
    assert statement.remarks == ("(by convexity)",)
    assert text[slice(*statement.signs[0].span)] == r"\leq"


def test_sides_are_latex_that_stands_alone():
    macros = define(r"\newcommand{\x}{\mathbf{x}}")
    (statement,) = parse(r"\begin{aligned} \x^\top &= a \label{e} \\ &\quad + \color{red}{b} \end{aligned}", macros)
    assert statement.latex == (r"\mathbf{x}^\top", r"a \quad + {b}")
    assert expand(r"\def\y{\x} \y = \norm a \tag{1}", macros) == r"\mathbf{x} = \left\lVert a \right\rVert"


@pytest.mark.parametrize(
    ("definition", "use", "meaning"),
    [
        (r"\newcommand{\ip}[2]{\langle #1, #2 \rangle}", r"\ip{a}b", r"\langle a, b \rangle"),
        (r"\newcommand*\s[2][n]{\sum^{#1} #2}", r"\s{a} + \s[m]{b}", r"\sum^n a + \sum^m b"),
        (r"\def\f#1#2{#2 #1}", r"\f ab", "b a"),
        (r"\DeclareMathOperator*{\am}{arg\,max}", r"\am_x y", r"\arg\max_x y"),
        (r"\DeclarePairedDelimiter\n{\lVert}{\rVert}", r"\n*{a} \n[\big]{b}", r"\|a\| \|b\|"),
        (r"\let\arrow\vec \renewcommand{\vec}[1]{\arrow{\mathbf #1}}", r"\vec x", r"\vec{\mathbf x}"),
        (r"\def\a{x} \providecommand{\a}{y}", r"\a", "x"),
        (r"\renewcommand{\R}{Q}", r"\R", "Q"),
        (r"\def\abs{\@ifstar{\a}{\b}}", r"\abs{x}", "|x|"),
    ],
)
def test_macro(definition, use, meaning):
    assert parse_expression(use, define(definition)) == parse_expression(meaning)
    assert parse_expression(f"{definition} {use}") == parse_expression(meaning)


def test_defining_leaves_the_old_table_alone():
    old = define(r"\def\a{x}")
    define(r"\def\a{y}", old)
    assert outline(r"\a", old) == "x"


@pytest.mark.parametrize("definition", [r"\def\a{\a}", r"\def\a{\a\a}", r"\def\b#1{#1#1}\def\a{\b\b}", r"\def\a{x\a}"])
def test_a_recursive_macro_breaks_only_its_side(definition):
    (statement,) = parse(r"y = \a", define(definition))
    assert unparse(statement.sides[0]) == "y"
    assert "past the limit" in statement.sides[1].cause


def test_a_formula_past_the_limit_is_one_broken_link():
    (statement,) = parse("a = " + "b" * 60_000)
    assert all(isinstance(side, Broken) and "50,000 characters" in side.cause for side in statement.sides)


PIECES = r"""a x T 1 0 . , ; : ' ! + - * / = < > ^ _ & | \| ( ) [ ] { } { } \{ \} $ % # ~ \\ \quad \, \left \right \big
\frac \sqrt \hat \mathbf \mathrm \text \text{ \text{if} \text{ab} \operatorname \sum \min \dots \cdot \top \prime \over
\not \in \to \implies \forall \mid \perp \underbrace \overset \underset \substack \color \hspace \begin{aligned} \rm
\end{aligned} \begin{cases} \end{cases} \begin{bmatrix} \end{bmatrix} \begin \end \def \newcommand \let \pdv \norm \foo
tr 其中 α ² \ """.split()


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.text(max_size=20))
def test_any_text_parses_with_spans_inside_it(text):
    for statement in parse(text, offset=7):
        assert len(statement.sides) == len(statement.signs) + 1 == len(statement.latex)
        for node in (node for side in statement.sides for node in walk(side)):
            assert 7 <= node.span.start <= node.span.end <= 7 + len(text)
            assert isinstance(unparse(node), str)
