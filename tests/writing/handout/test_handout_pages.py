from dataclasses import replace

import pytest
import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.typeset import Notation
from derivation.writing.handout import (
    Argument,
    Assumption,
    Chain,
    Declaration,
    Figure,
    Handout,
    Heading,
    Inference,
    Link,
    Prose,
    Scope,
    text,
)

n, c = sympy.symbols("n c")
B, z, x = t.Var("B", n, c), t.Var("z", c), t.Var("x", n)
T, two = t.Transpose, t.Constant(2)
orthonormal = Assumption(t.equal(t.Mul(T(B), B), t.Identity(c)))
cancels = Chain(t.Mul(T(B), B, z), (Link(z, text("orthonormality", "标准正交性")),))
why = text("why")


def verdicts(*pieces, **style):
    return [step.verdict for step in Handout(pieces, **style).steps]


def test_a_step_may_use_what_was_assumed_before_it():
    _, step = Handout((orthonormal, cancels)).steps
    assert (step.verdict, step.reason, step.uses) == ("proved", "orthonormality", ("B^T B = I",))
    assert verdicts(cancels, orthonormal) == ["conditional", "given"]


def test_an_assumption_ends_with_its_scope():
    assert verdicts(Scope((orthonormal, cancels)), cancels) == ["given", "proved", "conditional"]


def test_a_premise_is_not_assumed_afterwards():
    argument = Argument(orthonormal.proposition, (Inference(t.equal(cancels.start, z), why),))
    assert verdicts(argument, cancels) == ["proved", "conditional"]


@pytest.mark.parametrize(("language", "mark"), [("en", "[FALSE]"), ("zh", "[不成立]")])
def test_a_false_step_is_marked_on_the_page(language, mark):
    handout = Handout((cancels,), language=language)
    assert len(handout.failures) == 1
    assert mark in handout.markdown()
    assert mark in handout.latex()


def test_citing_a_theorem_never_raises_a_verdict():
    cited = replace(cancels, links=(replace(cancels.links[0], cited=True),))
    assert verdicts(cited, orthonormal, cited) == ["conditional", "given", "tested"]


def test_main_steps_are_heard_as_they_are_printed():
    detour = Chain(
        x, (Link(t.Mul(two, x), why, minor=True), Link(t.Add(x, x), why), Link(t.Mul(two, x), why, minor=True))
    )
    assert verdicts(detour) == ["refuted", "proved", "proved"]
    assert verdicts(detour, detail="main") == ["refuted", "proved"]


def test_a_minor_inequality_stays_before_an_equality():
    square = t.Mul(T(x), x)
    chain = Chain(t.Mul(two, square), (Link(square, why, ">=", minor=True), Link(t.Inner(x, x), why)))
    assert [step.relation for step in Handout((chain,), detail="main").steps] == [r"\ge", "="]


def test_row_gradients_transpose_the_whole_chain():
    residual = t.minus(t.Mul(B, z), x)
    gradient = t.Derivative(t.Named("f", t.Mul(T(residual), residual)), z)
    (step,) = Handout((Chain(gradient, (Link(t.Mul(two, T(B), residual), why),)),), Notation(layout="rows")).steps
    assert (step.lhs, step.rhs, step.verdict) == (r"\frac{\partial f}{\partial z}", "2 (B z - x)^T B", "proved")


def test_a_step_points_at_its_sign_in_the_markdown():
    handout = Handout((Heading(text("Title"), 1), orthonormal, replace(cancels, links=cancels.links * 2)))
    lines = handout.markdown().splitlines()
    assert [lines[step.line - 1][step.column - 1] for step in handout.steps] == ["="] * 3


def test_prose_follows_the_notation_of_the_displays():
    prose = Prose(text(r"Take $B \in \mathbb{R}^{n \times c}$, $B^T B$, $it$ and $c$.", it=z))
    page = Handout((prose, Declaration((B,), shown=False), orthonormal), Notation(bold=True, transpose="top")).latex()
    assert r"$\mathbf{B} \in \mathbb{R}^{n \times c}$, $\mathbf{B}^\top \mathbf{B}$, $\mathbf{z}$ and $c$." in page


def test_words_stay_words():
    handout = Handout((Prose(text(r"<b>50% off</b> *a_b* \input{x} for $5 or $6")),))
    assert r"\<b\>50% off\</b\> \*a\_b\* \\input{x} for \$5 or \$6" in handout.markdown()
    assert r"50\% off" in handout.latex()
    assert r"\textbackslash{}input\{x\} for \$5 or \$6" in handout.latex()


def test_markdown_avoids_what_github_mangles():
    page = Handout((Prose(text("求$a$，$b$", a=t.Trace(t.Mul(T(B), B)), b=t.entry(B, 1, 2))),)).markdown()
    assert r"求 $\mathop{\mathrm{tr}}(B^T B)$， $B _{12}$" in page


@pytest.mark.parametrize("style", [{"language": "fr"}, {"detail": "some"}])
def test_an_unknown_style_is_refused(style):
    with pytest.raises(DerivationError, match="choose from"):
        Handout((), **style)


def test_a_failure_says_what_would_mend_it():
    (step,) = Handout((cancels,)).failures
    assert step.holds_if == "B^T B = I"
    assert step.counterexample


def test_a_path_that_latex_would_misread_is_refused():
    with pytest.raises(DerivationError, match="cannot include 50%"):
        Handout((Figure("50%/a.png", why),)).latex()
