from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derivation.frontends.report.mathml import typeset


def tree(latex):
    return fromstring(typeset(latex, display=True))


@pytest.mark.parametrize(
    "latex",
    [
        r"\begin{aligned} a &= b \\ &= c \end{aligned}",
        r"\begin{align} a &= b \label{one} \\[2pt] &= c \nonumber \end{align}",
        r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}",
        r"\begin{align} a &= \color{blue} b \displaystyle \\ &= \textcolor{red}{c} \end{align}",
        r"\begin{alignat}{2} a &= b \\ &= c \end{alignat}",
        "a &= b \\\\\\\\ % a remark\n &= c",
    ],
)
def test_rows_and_columns_survive_every_spelling(latex):
    rows = [["".join(cell.itertext()) for cell in row] for row in tree(latex).iter("mtr")]
    assert rows == [["a", "=b"], ["", "=c"]]


def test_alphabets_become_letters_that_a_browser_draws():
    assert "".join(tree(r"\mathbf{X 1} \boldsymbol{\lambda} \mathbb{R E} \mathcal{N}").itertext()) == "𝐗𝟏𝝀ℝ𝔼𝒩"


def test_a_matrix_with_a_script_is_one_base():
    [power] = tree(r"\begin{pmatrix} 1 & 2 \end{pmatrix}^T").iter("msup")
    assert ["".join(part.itertext()) for part in power] == ["(12)", "T"]


def test_text_links_and_styles_carry_no_markup():
    markup = typeset(r'\text{<img src=x>&#x3C;b>} \href{javascript:f()}{x} \style{position:fixed}{y} \hspace{"a="}')
    assert {element.tag for element in fromstring(markup).iter()} <= {"math", "mrow", "mtext", "mi", "mspace"}
    assert "javascript" not in markup
    assert "fixed" not in markup


@pytest.mark.parametrize("latex", ["x^", "{" * 10_000, r"\def\a{\a\a}\a", "x" * 30_000])
def test_what_cannot_be_converted_is_declined(latex):
    assert typeset(latex) is None


PIECES = [
    *"x1{}^_&<>\"'",
    r"\\",
    r"\frac",
    r"\text",
    r"\left(",
    r"\right)",
    r"\begin{aligned}",
    r"\end{aligned}",
    r"\hat",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_the_markup_is_always_well_formed(latex):
    markup = typeset(latex)
    assert markup is None or fromstring(markup).tag == "math"
