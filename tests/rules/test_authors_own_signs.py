"""Steps in which the author has given a sign or a letter a meaning, or uses one that few others do."""

import pytest

from derivation.results import Verdict
from derivation.rules import Options, check_text
from tests.notes import CHAPTER, last

PAIRS = r"Define $(p, q) + (r, u) = (p + r, q u)$. "
SAMPLE = r"Let $X_1, \dots, X_n$ be i.i.d. with variance $\sigma^2$."
MULTIPLES = r"For a number $k$, put $$k (p, q) = \begin{cases} (0, 0) & k = 0 \\ (k p, q / k) & k \ne 0 \end{cases}$$ "


def check(text):
    return check_text(text, options=Options())


def remarks(text):
    report = check(text)
    return [step for step in report.steps if step.verdict.is_finding] + list(report.warnings)


@pytest.mark.parametrize(
    ("setting", "right", "usual"),
    [
        (PAIRS, "(1, 2) + (3, 4) = (4, 8)", "(1, 2) + (3, 4) = (4, 6)"),
        (PAIRS + "\n\nMore.\n\n" * 12, "(1, 2) + (3, 4) = (4, 8)", "(1, 2) + (3, 4) = (4, 6)"),
        (MULTIPLES, "2 (1, 4) = (2, 2)", "2 (1, 4) = (2, 8)"),
        (r"We define addition by $p + q = p q$. ", "2 + 3 = 6", "2 + 3 = 5"),
    ],
)
def test_a_calculation_in_the_authors_own_arithmetic_is_neither_passed_nor_accused(setting, right, usual):
    assert not remarks(f"{setting}$${right}$$")
    step = last(f"{setting}$${usual}$$")
    assert not step.verdict.is_pass
    assert "define their own" in step.reason


@pytest.mark.parametrize(
    ("setting", "right", "usual"),
    [
        (r"For square matrices define $P * Q = P Q - Q P$. ", "P * I = 0", "P * I = P"),
        (r"Here $P * Q$ denotes the product entry by entry. ", r"P * I = \text{diag}(P)", "P * I = P"),
        (r"We use the form $u \cdot v = u_1 v_1 - u_2 v_2$. Let $w = (1, 1)$. ", r"w \cdot w = 0", r"w \cdot w = 2"),
        (r"We work in the max-plus algebra. ", "2 + 3 = 3", "2 + 3 = 5"),
        (r"Below, $[u]$ denotes the part of $u$ that is under 1. ", "[0.5 + 1.7] = 1", "[0.5 + 1.7] = 2.2"),
        (r"Write $|M|$ for the largest entry. Let $M = \text{diag}(2, 3)$. ", "|M| = 3", "|M| = 6"),
        (r"From now on let $\|u\|^2 := u^T M u$. ", r"\|v\|^2 = v^T M v", r"\|v\|^2 = v^T v"),
        (r"All arithmetic is modulo 3. Let $M = \text{diag}(1, 3)$. ", r"\text{rank}(M) = 1", r"\text{rank}(M) = 2"),
        (r"Let $I$ be the indicator of rain. ", "E(I) = 0.2", "I u = u"),
        (r"Let $X \sim \text{Bernoulli}(0.5)$. Now let $X$ be the number of calls. ", "E[2 X] = 6", "E[2 X] = 1"),
        (r"So $E[X] = 2$. Now let $X$ be the number of calls. ", "E[2 X] = 6", "E[2 X] = 4"),
    ],
)
def test_what_holds_only_under_the_usual_meaning_does_not_pass(setting, right, usual):
    assert not last(f"{setting}$${usual}$$").verdict.is_pass
    assert not remarks(f"{setting}$${right}$$")


@pytest.mark.parametrize(
    "text",
    [
        r"The dot product is $u \cdot v = u^T v$. $$(u + v) \cdot w = u \cdot w + v \cdot w$$",
        r"Equality means $u \cdot v = \|u\| \|v\|$. $$(u + v) \cdot w = u \cdot w + v \cdot w$$",
        r"Here $|M|$ denotes the determinant. Let $M = \text{diag}(2, 3)$. $$|M| = 6$$",
        r"Here $[n]$ denotes the set of the first integers. $$2 [u + v] = 2 u + 2 v$$",
        r"Define $(p, q) + (r, u) = (p + r, q + u)$. $$(1, 2) + (3, 4) = (4, 6)$$",
        r"Let $A + B = A B$. Then $$(I - A)(I - B) = I$$",
        PAIRS + "\n\n# Next\n\n$$(1, 2) + (3, 4) = (4, 6)$$",
    ],
)
def test_the_usual_arithmetic_stays_elsewhere(text):
    assert last(text).verdict.is_pass


@pytest.mark.parametrize(
    ("setting", "right", "wrong"),
    [
        (r"$$I = \begin{pmatrix} 0 & 2 \\ 3 & 0 \end{pmatrix}$$", "I^3 = 6 I", "I^3 = I"),
        (r"$$I = \text{diag}(2, 3)$$", r"\det I = 6", r"\det I = 1"),
        (SAMPLE, r"\text{Var}(\bar X) = \sigma^2 / n", r"\text{Var}(\bar X) = \sigma^2 / n^2"),
        (
            "",
            r"\text{Cov}(X + Y, X - Y) = \text{Var} X - \text{Var} Y",
            r"\text{Cov}(X + Y, X - Y) = \text{Var} X + \text{Var} Y",
        ),
        (
            "",
            r"\int_0^1 du \int_u^1 u \, dv = \int_0^1 u (1 - u) du",
            r"\int_0^1 du \int_u^1 u \, dv = \int_0^1 u (1 + u) du",
        ),
        ("", r"(3)\ P(A \cup B) = P(A) + P(B) - P(A B)", r"(3)\ P(A \cup B) = P(A) + P(B) + P(A B)"),
        (r"Let $g(X) = X^2$.", "Dg(X)[H] = X H + H X", "Dg(X)[H] = 2 X H"),
        (r"Let $g(X) = \log \det X$.", r"Dg(X)[H] = \text{tr}(X^{-1} H)", r"Dg(X)[H] = \text{tr}(X H)"),
        (r"Let $g(u) = u^T M u$.", "Dg(u)[v] = u^T (M + M^T) v", "Dg(u)[v] = u^T (M - M^T) v"),
    ],
)
def test_the_right_step_passes_and_the_wrong_one_is_found(setting, right, wrong):
    assert last(f"{setting} $${right}$$").verdict.is_pass
    assert last(f"{setting} $${wrong}$$").verdict.is_finding


@pytest.mark.parametrize(
    "text",
    [
        r"$$(p + U) + (q + U) :\equiv (p + q) + U$$",
        r"$$\column{2 \\ 1} \cdot \column{3 \\ 5} = 6 + 5$$",
        r"$$\frac{2}{7} \cdot 1000 = 286$$",
        r"By Chebyshev's inequality, $P(|X - 50| \ge 10) \le \frac{1}{4}$.",
        r"$$m (m - 1) \cdots (m - k + 1) = \frac{m!}{(m - k)!}$$",
        r"$I$ is the square matrix with 1s on the diagonal. $$I = \begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}$$",
        r"$$\begin{pmatrix} a_1 & & \\ & a_2 & \\ & \ddots \\ & & a_n \end{pmatrix} = \text{diag}(a_1, \dots, a_n)$$",
        r"$$(2)\ (3) = 6$$ $$(2)\ u = 2 u$$",
        r"$$(2)\ \sin u \cos u = \sin 2u$$ $$(2)\ M = M + M$$",
        r"The currents meet at a node. $$I_1 = I_2 + I_3$$",
        r"$$P(y = 1 | x) = \frac{P(x | y = 1) P(y = 1)}{P(x)} \propto P(x | y = 1) P(y = 1)$$",
        r"Let $U = c T V$. $$\left(\frac{\partial U}{\partial T}\right)_{V, N} = c V$$",
        r"$$P(\{H \text{ in one}\} \cap \{H \text{ in two}\}) = P(\{H \text{ in one}\}) P(\{H \text{ in two}\})$$",
        r"$$\begin{pmatrix} 1800 / 7 \\ \frac{4500}{7} \end{pmatrix} = \begin{pmatrix} 257 \\ 643 \end{pmatrix}$$",
        r"Let $U_1, \dots, U_n \sim \text{Pois}(m)$. $$\text{Var}(\sum_{i=1}^n U_i) = \sum_{i=1}^n \text{Var}(U_i)$$",
    ],
)
def test_a_right_step_draws_no_remark(text):
    assert not remarks(text)


@pytest.mark.parametrize(
    "text",
    [
        r"$$i \sim j \iff P(i) = P(j)$$ $$P(l) = P(r + 1) - k$$ $$a_i a_j = a_j a_i, \quad i \sim j$$",
        r"$|\mathbf{u}|^2 = \overline{\mathbf{u}}^T \mathbf{u} = \mathbf{u}^H \mathbf{u}$",
        r"Let $p = P(X = 1)$ and $X \sim B(n, p)$. $$P(X = 2) = 3 p$$",
    ],
)
def test_odd_or_circular_notation_is_no_internal_error(text):
    assert not any(step.internal_error for step in check(text).steps)


def test_a_proportion_is_in_the_value_of_an_event():
    setting = r"$$P(y = c | x) = \frac{P(x | y = c) P(y = c)}{P(x)} \propto "
    assert last(setting + "P(x | y = c) P(y = c)$$").verdict.is_pass
    assert not last(setting + "P(x | y = c) / P(x)$$").verdict.is_pass


def test_no_repair_sets_a_term_over_itself():
    step = last(r"$$c = \frac{u - v}{u - v} = \frac{u - w}{u + w}$$")
    assert r"\frac{u + w}{u + w}" not in (step.suggestion or "")
    assert r"\frac{u - w}{u - w}" not in (step.suggestion or "")
    assert not step.verdict.is_pass


def test_a_number_in_brackets_before_a_sum_is_not_dropped():
    assert not last(r"$$(3)\ \sum_{i=1}^n a_i = \sum_{i=1}^n a_i$$").verdict.is_pass


def test_a_whole_number_that_is_not_the_nearest_is_found():
    assert last(r"$$\frac{2}{7} \cdot 1000 = 287$$").verdict.is_finding


@pytest.mark.parametrize(("typed", "usual"), [("<=>", r"\iff"), ("==>", r"\implies"), ("<-->", r"\leftrightarrow")])
def test_an_arrow_that_is_typed_in_plain_signs_is_read_as_one(typed, usual):
    verdicts = [[x.verdict for x in check(f"$$2 u = 6 {arrow} u = 3$$").steps] for arrow in (typed, usual)]
    assert verdicts[0] == verdicts[1]
    assert not any(each is Verdict.UNREAD for each in verdicts[0])


@pytest.mark.parametrize(
    "step",
    [
        r"(p + W) + (q + W) = (p + q) + W",
        r"h = \begin{pmatrix} 1 \\ 3 \\ 0.8 \end{pmatrix} = \begin{pmatrix} 1.25 \\ 3.75 \\ 1 \end{pmatrix}",
        r"h = \sqrt{(1 - u^2) \cos^2 v} = \sqrt{1 - u^2} \cos v",
        r"\exp(p u^T + p u) = W",
        r"E(y_i \mid \mathbf{x}_i) + 1 = \mathbf{x}_i \boldsymbol{\beta} + 1",
        r"P_{ij}^{-1} = P_{ij}",
        r"y_{it} = \mathbf{x}_{it} \boldsymbol{\beta} + u_{it}",
    ],
)
def test_what_a_chapter_may_explain_in_words_is_no_finding(step):
    unread = "".join(f"$$\\mystery{{{n}}} + 1 = u + v + p + q + W$$\n\n" for n in range(4))
    assert not any(each.verdict.is_finding for each in check(f"{CHAPTER}{unread}$${step}$$").steps)


def test_in_another_language_only_a_broken_identity_is_a_finding():
    words = "Wir betrachten nun die folgende Gleichung, und es ist nicht schwer zu sehen, dass sie auch gilt. " * 4
    assert last(words + r"$$c = (u + v)^2 = u^2 - 2 u v + v^2$$").verdict.is_finding
    report = check(words + r"$$z = u + v$$ $$c = z^2 - u^2 = v^2 - 2 u v$$")
    assert not any(step.verdict.is_finding for step in report.steps)
    assert [each.rule for each in report.warnings] == ["typo"]
