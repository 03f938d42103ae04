"""A step passes only as it was written, and is accused only where it was understood."""

import re

import pytest

from derivation import prove
from derivation.meaning import customs
from derivation.rules import Options, check_text

SQUARE, VECTOR = r"\in \mathbb{R}^{n \times n}", r"\in \mathbb{R}^n"


def steps(text):
    return check_text(re.sub("«(.*?)»", r"\n<!-- derivation: \1 -->\n", text), options=Options()).steps


# Notes, the left side of a step, a false right side and a true one.
IN_NOTES = [
    (f"Let $M {SQUARE}$ be symmetric.", r"\nabla_v v^T M v =", "M v", "2 M v"),
    ("", r"\frac{d}{ds} s^2 \cos s =", r"2 s \cos s", r"2 s \cos s - s^2 \sin s"),
    (f"Let $P(s), Q(s) {SQUARE}$.", "(P(s) Q(s))^T =", "P(s)^T Q(s)^T", "Q(s)^T P(s)^T"),
    (f"Let $A(t), B(t) {SQUARE}$.", "A(t) B(t) =", "B(t) A(t)", "(B(t)^T A(t)^T)^T"),
    (r"Take $F : \mathbb{R} \to \mathbb{R}^{n \times n}$.", "(F(s) F(t))^T =", "F(s)^T F(t)^T", "F(t)^T F(s)^T"),
    (
        r"Say $\operatorname{Var}(u) = s^2$, and let $\xi \sim \mathcal{N}(0, \tau^2)$ be independent noise.",
        r"\operatorname{Var}(u + \xi) =",
        r"\tau^2 - s^2",
        r"\tau^2 + s^2",
    ),
    ("Let $C$ and $D$ be symmetric.", r"\lambda_1(C + D) =", r"\lambda_1(C) + \lambda_1(D)", r"\lambda_1(D + C)"),
    ("", r"\Gamma(u + 1) =", r"\Gamma(u) + \Gamma(1)", r"\Gamma(1 + u)"),
    ("", r"\Psi(2 u + 2) =", r"2 \Psi(u + 1)", r"\Psi(2 + 2 u)"),
    ("The matrix $Z$ has far more rows than columns.", "(Z^T Z)^{-1} Z^T b =", "Z^{-1} b", "Z^+ b"),
    ("", "(Z^T Z)^{-1} Z^T b =", "Z^{-1} b", "Z^+ b"),
    ("Let $B$ have full row rank.", "I =", "B^+ B", "B B^+"),
    (
        "Let $S$ be symmetric.\n\n# Next\n\nWe drop the symmetry requirement.",
        r"\nabla_u (u^T S u) =",
        "2 S u",
        "(S + S^T) u",
    ),
    ("设 $S$ 是对称矩阵。现在去掉对称性假设。", r"\nabla_u (u^T S u) =", "2 S u", "(S + S^T) u"),
    ("If $S$ is symmetric, this is easy. If not, it is", r"\nabla_u (u^T S u) =", "2 S u", "(S + S^T) u"),
    ("# Problem 1\n\nLet $S$ be symmetric.\n\n# Problem 2\n\n", "u^T S v =", "v^T S u", "v^T S^T u"),
    ("Neither $R$ nor $S$ is symmetric.", "u^T S v =", "v^T S u", "v^T S^T u"),
    ("Suppose $u > 0$. That case is easy. Now suppose $u < 0$.", "|u| =", "u", "-u"),
    (
        "Take $m = 1$, for example. With more terms,",
        r"\sum_{i=1}^m (a_i + c) =",
        r"c + \sum_{i=1}^m a_i",
        r"m c + \sum_{i=1}^m a_i",
    ),
    ("The gain $g$ depends on $s$.", r"\frac{d}{ds}(s g) =", "g", r"g + s \frac{dg}{ds}"),
    ("$g$ 是 $s$ 的函数。", r"\frac{d}{ds}(s g) =", "g", "g + s g'"),
    ("The layer maps $s$ to $g$.", r"\frac{d}{ds}(s g) =", "g", r"g + s \frac{dg}{ds}"),
    (
        r"«depends Z on \beta»",
        r"\frac{\partial}{\partial \beta} \log Z =",
        "0",
        r"\frac{1}{Z} \frac{\partial Z}{\partial \beta}",
    ),
    ("Let $e$ be the error $b - A u$.", r"\nabla_u (e^T e + u^T u) =", "2 u", "2 u - 2 A^T e"),
    (r"Let $c = \exp(m)$. With $c$ held fixed,", r"\frac{d}{dm}(c m) =", "c + c m", "c"),
    (r"«fixed c» Let $c = \exp(m)$.", r"\frac{d}{dm}(c m) =", "c + c m", "c"),
    ("«random u» «random e»", "E[e u] =", "e E[u]", r"E[e] E[u] + \operatorname{Cov}(e, u)"),
    ("Let $U$ be a random variable. The loss $c$ depends on $U$.", "E[c U] =", "c E[U]", "E[U c]"),
    ("Let $U$ and $V$ be independent of $W$.", "E[U V] + E[U W] =", "E[U] (E[V] + E[W])", "E[U V] + E[U] E[W]"),
    (
        "The state $s_k$ and the noise $v_k$ are independent.",
        "E[s_k] E[v_k] =",
        "E[s_k] E[v_k] + Cov(s_{k+1}, v_k)",
        "E[s_k v_k]",
    ),
    (r"Let $c = \exp(m)$. From now on $c$ is held fixed.", r"\frac{d}{dm}(c m) =", r"c + m \exp(m)", "c"),
    ("Let $R$ and $S$ commute. In general $R$ and $S$ do not commute.", "(R S)^T =", "R^T S^T", "S^T R^T"),
    ("For symmetric $R$ and $S$,", "(R S)^T =", "R S", "S R"),
    ("Let $v$ be an $n$-dimensional vector and $Z$ a tall matrix.", "(Z^T Z)^{-1} Z^T Z v =", "Z^{-1} Z v", "v"),
    ("", "d(U V) =", "(dU) V", "(dU) V + U (dV)"),
    ("For all real $u$,", r"\log(u^4) =", r"4 \log u", r"4 \log |u|"),
    ("Let $G$ be the Gram matrix.", r"\nabla_a (a^T G a) =", "G a", "2 G a"),
    ("The rows of $M$ sum to one.", r"\mathbf{1} =", r"M^T \mathbf{1}", r"M \mathbf{1}"),
    ("For invertible $E$ and $F$,", "(E F)^{-1} =", "E^{-1} F^{-1}", "F^{-1} E^{-1}"),
]


@pytest.mark.parametrize(("notes", "left", "false", "true"), IN_NOTES)
def test_a_false_step_does_not_pass_and_its_correction_does(notes, left, false, true):
    assert not steps(f"{notes} $${left} {false}$$")[-1].verdict.is_pass
    assert steps(f"{notes} $${left} {true}$$")[-1].verdict.is_pass


@pytest.mark.parametrize(
    ("claim", "let", "assume", "verdict"),
    [
        (r"\nabla_x x^T A x = A x", [], ["A^T = A"], "refuted"),
        ("A(t) B(t) = B(t) A(t)", [f"A(t), B(t) {SQUARE}"], [], "refuted"),
        (r"Var(x + e) = \sigma^2 - s^2", [], ["Var(x) = s^2", r"e \sim \mathcal{N}(0, \sigma^2)"], "refuted"),
        (r"\lambda_1(A + B) = \lambda_1(A) + \lambda_1(B)", [], ["A^T = A", "B^T = B"], "refuted"),
        ("(X^T X)^{-1} X^T y = X^{-1} y", [r"X \in \mathbb{R}^{n \times d}"], [], "ill-shaped"),
        ("(X^T X)^{-1} X^T y = X^{-1} y", [], [], "unread"),
        (r"\nabla_x (x^T A x) = 2 A x", [], [], "conditional"),
        (r"\frac{d}{dw} p^2 = 5 \frac{dp}{dw}", [], [], "refuted"),
        ("f(a + b) = f(a) + f(b)", [], [], "refuted"),
        (r"\det(e^A) = e^{\operatorname{tr} A}", [f"A {SQUARE}"], [], "pass"),
        ("e^{A + B} = e^A e^B", [f"A, B {SQUARE}"], [], "finding"),
    ],
)
def test_prove_judges_what_was_written(claim, let, assume, verdict):
    found = prove(claim, let=let, assume=assume).verdict
    assert {"pass": found.is_pass, "finding": found in ("refuted", "conditional")}.get(verdict, found == verdict)


def test_prove_does_not_pass_a_call_as_a_product():
    assert not prove(r"\Gamma(x + 1) = \Gamma(x) + \Gamma(1)")


@pytest.mark.parametrize(
    ("claim", "assume", "unknown"),
    [
        (r"\operatorname{pf}(A)^2 = \det A", [], "pf"),
        (r"\operatorname{herm} A = \frac12 (A + A^T)", [], "herm"),
        (r"\Xi(s + 1) = s \Xi(s - 1)", [], r"\Xi"),
        (r"x = x^\uparrow - x^\downarrow", [], ""),
        (r"\dot{x} x = \frac12 \frac{d}{dt} x^2", [], r"\dot{x}"),
        ("E[x^2] = 2 s^2", [r"x \sim \operatorname{Rayleigh}(s)"], "Rayleigh"),
    ],
)
def test_unknown_notation_refutes_nothing_and_is_named(claim, assume, unknown):
    ruling = prove(claim, assume=assume)
    assert ruling.verdict == "unread"
    assert unknown in ruling.reason


def test_a_pass_of_e_to_a_matrix_entry_by_entry_says_so():
    ruling = prove(r"e^{A + B} = e^A \odot e^B", let=[f"A, B {SQUARE}"])
    assert ruling
    assert any("entry by entry" in line for line in ruling.step.reading)


def test_the_guesses_behind_a_pass_are_in_the_report():
    (step,) = steps("$$E[a X] = a E[X]$$")
    assert step.verdict.is_pass
    assert "a is read as not random" in step.reading


def test_the_entries_of_a_matrix_are_not_read_with_their_indices_swapped():
    layout = r"\begin{{bmatrix}} {} & \cdots & {} \\ \vdots & & \vdots \\ {} & \cdots & {} \end{{bmatrix}}"
    matrix, turned = (
        layout.format("b_{11}", "b_{1n}", "b_{m1}", "b_{mn}"),
        layout.format("c b_{11}", "c b_{m1}", "c b_{1n}", "c b_{mn}"),
    )
    assert not steps(f"$$B = {matrix}$$\n\n# Scaling\n\n$$c B = {turned}$$")[-1].verdict.is_pass


def test_a_slip_fares_alike_in_any_letters():
    pairs = ("AB", "CD", "GK", "RZ", "EF")
    assert {steps(f"$$({a} {b})^{{-1}} = {a}^{{-1}} {b}^{{-1}}$$")[-1].verdict for a, b in pairs} == {"refuted"}


@pytest.mark.parametrize("directive", ["depends Z", "fixed a = b", "random 2", "function", "link 2 let a = b", "link"])
def test_a_directive_that_cannot_be_obeyed_is_reported(directive):
    (step,) = steps(f"«{directive}»")
    assert step.verdict == "unread"
    assert directive.split()[0] in step.reason


def test_the_manual_shows_every_custom(request):
    page = (request.config.rootpath / "docs" / "reading.md").read_text(encoding="utf-8")
    assert customs.table() in page
