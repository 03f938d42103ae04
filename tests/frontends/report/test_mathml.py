from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derivation.frontends.report.html_text import sentence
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


def test_text_carries_no_markup():
    assert "".join(tree(r"\text{<img>} \operatorname{<b>} \ref{<i>}").itertext()) == "<img><b>[<i>]"


@pytest.mark.parametrize(
    ("latex", "drawn"),
    [
        (r"x \not= 0", "x≠0"),
        (r"a \not\in B", "a∉B"),
        (r"\bigl\lVert x \bigr\rVert", "‖x‖"),
        (r"1,000 + 1e-3 ≝ 5%", "1,000+1e−3≝5%"),
        (r"\text{if $x>0$ or }y", "if\xa0x>0\xa0or\xa0y"),
        (r"a \tag{2} \label{two}", "a(2)"),
    ],
)
def test_it_draws_what_was_written(latex, drawn):
    assert "".join(tree(latex).itertext()) == drawn


def test_an_argument_without_braces_is_one_digit():
    assert [part.text for part in next(tree(r"\frac123").iter("mfrac"))] == ["1", "2"]


def test_strokes_and_rules_are_kept():
    styles = [e.get("class") for e in tree(r"\overline{x} \cancel{y} \textcircled{1}").iter() if e.get("class")]
    assert styles == ["overline", "cancel", "circled"]
    cells = tree(r"\begin{array}{l|r} 1 & 2 \\ \hline 3 \end{array}").iter("mtd")
    assert [cell.get("class") for cell in cells] == ["l rule-right", "r", "l rule-right rule-top", "r rule-top"]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("swap A^T and B^T", ["AT", "BT"]),
        ("assuming a + 1 = 2 (line 18)", ["a+1=2"]),
        ("a value by cases is a B^T, in notes.md", ["BT"]),
        ("name it with --macros, at 50% of 3", []),
    ],
)
def test_a_sentence_keeps_its_words(text, formulas):
    assert ["".join(each.itertext()) for each in fromstring(f"<p>{sentence(text)}</p>").iter("math")] == formulas


@pytest.mark.parametrize(
    "latex",
    ["x^", "x^a^b", r"\href{javascript:f()}{x}", r"\left( x", "a}", "{" * 10_000, r"\def\a{\a\a}\a", "x" * 30_000],
)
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
    *r"\hat \not $ \sqrt [ ] \over \hline \substack \begin{array} \end{array} \tag \color \operatorname \big".split(),
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_the_markup_is_always_well_formed(latex):
    markup = typeset(latex)
    assert markup is None or fromstring(markup).tag == "math"
