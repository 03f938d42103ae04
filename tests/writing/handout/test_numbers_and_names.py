import re

import pytest
import sympy

from derivation import DerivationError, Lecture, Notation, grad
from derivation.courses.lecture import at_least, equals, expand, matrix, norm, sizes
from derivation.rules import Options, check_text
from derivation.terms.typeset import escaped
from derivation.typeset import notation_like

(n,) = sizes("n")


def verdicts(page, kind="markdown"):
    return {str(step.verdict) for step in check_text(page, kind=kind, path=None, options=Options()).steps}


@pytest.fixture
def lecture():
    """A minor passage with one numbered equation, and then a boxed one."""
    lecture = Lecture("Title")
    a = lecture.let("a")
    with lecture.scope(minor=True):
        lecture.chain(a + a, equals(2 * a, "count"))
        lecture.detour = lecture.number()
    lecture.chain((a + 1) ** 2, equals((a + 1) * (a + 1), "square"), expand())
    square = lecture.box()
    lecture.say(f"See {square}.", f"见 {square}。")
    lecture.chain((a + 1) ** 2 - 1, equals(a**2 + 2 * a, f"by {square}"))
    return lecture


@pytest.mark.parametrize(("detail", "number"), [("full", 2), ("main", 1)])
def test_numbers_count_what_is_shown(lecture, detail, number):
    handout = lecture.handout(detail=detail)
    assert rf"\end{{aligned}} \tag{{{number}}}" in handout.latex()
    assert rf"\end{{aligned}} \qquad \text{{({number})}}" in handout.markdown()
    assert f"See ({number})." in handout.markdown()
    assert handout.steps[-1].reason == f"by ({number})"


def test_a_page_with_numbers_and_boxes_passes_the_checker(lecture):
    handout = lecture.handout()
    assert r"& = \boxed{a^2 + 2 a + 1}" in handout.markdown()
    assert verdicts(handout.markdown()) == verdicts(handout.latex(), "latex") == {"given", "proved"}


def test_an_equation_that_is_left_out_cannot_be_cited(lecture):
    lecture.say(f"Recall {lecture.detour}.")
    assert "Recall (1)." in lecture.handout().markdown()
    with pytest.raises(DerivationError, match="does not show"):
        lecture.handout(detail="main").markdown()


def test_a_false_result_gets_no_box(lecture):
    b = lecture.let("b")
    lecture.chain(b + b, equals(3 * b, "slip"), equals(b + 2 * b, "split"))
    lecture.box()
    assert lecture.handout().markdown().count(r"\boxed") == 1


def test_a_result_is_recalled_only_under_its_assumptions(lecture):
    b = lecture.let("b")
    with lecture.scope():
        lecture.assume(b > 1)
        lecture.chain(b**2, at_least(b, "b is large"), equals(b + 1 - 1, "why"))
        bound = lecture.number()
        lecture.recall(bound)
    assert r"assume b^2 \ge b + 1 - 1" in lecture.handout().markdown()
    with pytest.raises(DerivationError, match="still hold"):
        lecture.recall(bound)


def test_a_clean_page_lacks_the_directives_and_nothing_else(lecture):
    handout = lecture.handout()
    for page, clean in (
        (handout.markdown(), handout.markdown(clean=True)),
        (handout.latex(), handout.latex(clean=True)),
    ):
        assert [line for line in page.splitlines() if line and "derivation:" not in line] == [
            *filter(None, clean.splitlines())
        ]
        assert "\n\n\n" not in clean


def test_a_listing_stays_text(lecture):
    lecture.code('fence = "```"  # $1 = 2$')
    assert '````python\nfence = "```"  # $1 = 2$\n````' in lecture.handout().markdown()
    assert verdicts(lecture.handout().latex(), "latex") == {"given", "proved"}


def test_github_finds_no_row_break_in_the_middle_of_a_line():
    lecture = Lecture("Title")
    v = lecture.define("v", matrix([[3], [4]]))
    lecture.chain(norm(v), equals(5, "arithmetic"))
    page = lecture.handout().markdown()
    assert r"3 \cr 4" in page
    assert not re.search(r"\\\\.", page)
    assert verdicts(page) == {"given", "proved"}


@pytest.mark.parametrize("name", ["x", "X'", r"\hat{w}_1", r"B_\perp", r"\mu_{\text{new}}", "W^{(l+1)}", r"\tilde x"])
def test_a_symbol_keeps_its_name(name):
    assert escaped(name) == name


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("rate", r"\mathrm{rate}"),
        ("top_5%", r"\mathrm{top\_5\%}"),
        ("x_1_2", r"\mathrm{x\_1\_2}"),
        (r"\input{x}", r"\mathrm{\backslash input\lbrace x\rbrace }"),
        ("a-->", r"\mathrm{a{-}{-}{>}}"),
        ("价格", r"\mathrm{\text{价格}}"),
    ],
)
def test_any_other_name_is_text(name, printed):
    assert str(Lecture("Title").let(name)) == printed


def test_sympy_names_are_escaped_too():
    price = sympy.MatrixSymbol("unit price", sympy.Symbol("n_items"), 1)
    assert r"\mathrm{unit\ price} \in \mathbb{R}^{n_{\mathrm{items}}}" in grad(price.T * price, price).latex()


def test_the_authors_accents_and_names_are_taken(tmp_path):
    (tmp_path / "a.md").write_text(r"$\mathcal L = \|x - \widetilde x\|$, where $B^\perp$ and $\hat y$ are given.")
    lecture = Lecture("Title")
    lecture.say(r"Take $\tilde{z}$.")
    x, C, y = lecture.let(r"\tilde{x}", n), lecture.let(r"B_\perp", n, n), lecture.let(r"\hat{y}", n)
    lecture.grad(lecture.define("L", y.T @ C.T @ x), x)
    page = lecture.handout(notation=notation_like(tmp_path / "a.md")).markdown()
    assert r"\mathcal{L} := \hat{y}^T (B^\perp)^T \widetilde{x}" in page
    assert r"Take $\widetilde{z}$." in page
    assert verdicts(page) == {"given", "proved"}


def test_a_spelling_never_merges_two_symbols():
    lecture = Lecture("Title")
    lecture.define(r"\mathcal{L}", lecture.define("L", lecture.let("a") ** 2) + 1)
    page = lecture.handout(notation=Notation(spellings=(("L", r"\mathcal{L}"),))).latex()
    assert r"\mathcal{L} & := L + 1" in page
