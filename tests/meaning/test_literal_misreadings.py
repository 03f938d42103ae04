"""Notation whose most literal reading is not what its author means."""

import pytest

from derivation.rules import Options, check_text
from tests.notes import CHAPTER, last

CUBE = "Let $g(u) = u^3$. "
LOSS = r"Let $$J(\mathbf v) = \|M \mathbf v - \mathbf c\|^2.$$ "
PLANE = "Let $g(u, v) = u^2 v$. "

STEPS = [
    (CUBE + r"$$\frac{d g(u_0)}{d u} = «»$$", "3 u_0^2", "0"),
    (CUBE + r"$$\frac{d}{d u} g(\hat u) = «»$$", r"3 \hat u^2", "0"),
    (CUBE + r"$$\frac{d^2 g(u^*)}{d u^2} = «»$$", "6 u^*", "0"),
    (CUBE + r"$$\frac{d g(2)}{d u} = «»$$", "12", "0"),
    (CUBE + r"$$\frac{d g(\hat\beta)}{d \beta} = «»$$", r"3 \hat\beta^2", "0"),
    (LOSS + r"$$\frac{\partial J(\mathbf v_t)}{\partial \mathbf v} = «»$$", r"2 M^T (M \mathbf v_t - \mathbf c)", "0"),
    (PLANE + r"$$\frac{\partial g(u_0, v_0)}{\partial v} = «»$$", "u_0^2", "0"),
    (CUBE + r"$$\frac{d}{d u} (g(u) - g(u_0)) = «»$$", "3 u^2", "3 u^2 - 3 u_0^2"),
    (r"$$p \begin{pmatrix} 1 - 0 \\ 2 - 2 \end{pmatrix} = «»$$", "(p, 0)^T", "(p, p)^T"),
    (r"$$\|(0, u_1, \dots, u_n) + (1, u_1, \dots, u_n)\|^2 = «» + 4 \sum_{i=1}^n u_i^2$$", "1", "2"),
    (r"$$p \underbrace{- q}_{r} = «»$$", "p - q", "-p q"),
    (r"$$p^2 \textcolor{red}{\overbrace{+ q - q}^{0}} = «»$$", "p p", "0"),
    (r"$$\exp \underbrace{-q}_{r} = «»$$", "1 / e^q", "e^q"),
]


@pytest.mark.parametrize(("text", "right", "wrong"), STEPS)
def test_only_the_right_value_passes(text, right, wrong):
    assert last(text.replace("«»", right)).verdict.is_pass
    assert not last(text.replace("«»", wrong)).verdict.is_pass


def test_a_matrix_of_numbers_from_many_sections_back_is_no_longer_meant():
    start = r"$$C = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}$$" + "\n\n## More\n\nWords.\n\n" * 12
    assert not last(start + "$$(C D)^T = D^T C$$").verdict.is_pass
    assert last(start + "$$(C D)^T = D^T C^T$$").verdict.is_pass


@pytest.mark.parametrize("heading", [r"\problem{Traces}", r"\newcommand{\topic}[1]{\section{#1}} \topic{Traces}"])
def test_a_condition_ends_at_a_heading_of_the_authors_own(heading):
    condition, step = r"If $C D = D C$, it is simple." + "\n\n", "\n\n" + r"\[ (C + D)^2 = C^2 + 2 C D + D^2 \]"
    assert last(condition + step, "latex").verdict.is_pass
    assert not last(condition + heading + step, "latex").verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"$$\frac{d}{dt} (u^2 + v^2) = 0$$",
        r"$$\frac{\partial}{\partial \theta} (y - \hat y)^2 = 0$$",
        r"$$\frac{\partial}{\partial \beta} (y - \hat\beta u)^2 = 0$$",
        r"$$(C D)^* = C^* D^*$$",
        r"For linear maps $C$ and $D$, $$C \circ D = D \circ C$$",
        r"$$h^{\langle t \rangle} h = h^{\langle t + 1 \rangle}$$",
    ],
)
def test_a_step_that_holds_only_as_it_is_not_meant_is_neither_passed_nor_accused(text):
    report = check_text(text, options=Options())
    assert report.steps[-1].verdict in ("given", "unread")
    assert not report.warnings


@pytest.mark.parametrize(
    "text",
    [r"$$\frac{\partial}{\partial u} v^2 = 0$$", r"$$\frac{d}{dx} c^2 = 0$$", r"$$(C D)^* = D^* C^*$$"],
)
def test_their_plain_neighbours_still_pass(text):
    assert last(text).verdict.is_pass


def test_no_expansion_is_mended_by_lowering_the_order_of_its_remainder():
    step = last(r"$$\sqrt{1 + h} = 1 + \frac{h}{7} + O(h^2)$$")
    assert step.verdict.is_finding
    assert "O(h^2)" in step.suggestion


def test_a_slip_is_mended_under_the_symmetry_that_a_letter_suggests():
    left = r"(\mathbf u - \mathbf v)^T \Omega (\mathbf u - \mathbf v)"
    text = rf"$${left} = \mathbf u^T \Omega \mathbf u - 2 \mathbf u^T \Omega \mathbf v + \mathbf v^T «» \mathbf v$$"
    assert last(text.replace("«»", "")).help.endswith(r"given that \Omega is symmetric")
    assert last(text.replace("«»", r"\Omega")).verdict == "unread"


@pytest.mark.parametrize(
    "text",
    [r"$$\int u \, du = \int u^2$$", r"$$\lambda_k(C^* C + D) \le \lambda_k(C^* C + D) + \|D\|_2$$"],
)
def test_half_an_integral_and_the_eigenvalues_of_a_complex_matrix_are_no_internal_error(text):
    assert not last(text).internal_error


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u = (u_1, u_2)$. $$g(u) = \frac{1}{1 + e^{-u}}, \quad g'(u) = g(u) (1 - g(u))$$",
        r"$$\delta (C^{-1}) = -C^{-1} (\delta C) C^{-1}$$",
        r"$$\langle p + i q, u \rangle = \langle p, u \rangle + i \langle q, u \rangle$$",
        r"$$\langle p + i q, u \rangle = \langle p, u \rangle - i \langle q, u \rangle$$",
        r"Let $C^* = -C$. $$(C u)^* u = -u^* C u$$",
    ],
)
def test_parameters_variations_and_both_conventions_of_complex_numbers_pass(text):
    assert last(text).verdict.is_pass


def test_a_recurrence_of_errors_is_a_condition():
    report = check_text(r"$$|e_{k+1}| = \frac{1}{2} |e_k|$$", options=Options())
    assert (report.steps[-1].verdict, report.warnings) == ("given", ())


@pytest.mark.parametrize(
    ("text", "is_finding"),
    [
        (r"$$(C + D)^{-1} = C^{-1} (D^{-1} + C^{-1}) D^{-1}$$", True),
        (r"Let $M = C D$. Hence $$M^T u = C^T D^T u$$", False),
    ],
)
def test_in_a_chapter_what_leans_on_the_notes_needs_more_evidence(text, is_finding):
    assert last(text).verdict.is_finding
    report = check_text(CHAPTER + text, options=Options())
    assert report.steps[-1].verdict.is_finding == is_finding
    assert bool(report.warnings) != is_finding


def test_a_short_aside_in_a_chapter_is_at_most_a_warning():
    aside = r"We have $(C D)^T = C^T D^T$."
    assert last(aside).verdict.is_finding
    report = check_text(CHAPTER + aside, options=Options())
    assert not report.steps[-1].verdict.is_finding
    assert report.warnings


def test_an_index_that_a_definition_leaves_free_accuses_no_sum_over_that_letter():
    assert not last(r"Take $u = c e_j$. $$\|u\|_2^2 = \sum_{j=1}^m |u_j|^2$$").verdict.is_finding


@pytest.mark.parametrize(
    "text",
    [
        r"We have $$\begin{aligned} u + 2 v &= 3 \\ 2 u + 4 v &= 7 \end{aligned}$$",
        r"$$u = c + d \quad \text{and} \quad u = -c - d$$",
        r"Let $U \in \mathbb R^n$ and $V \in \mathbb R^m$. $$\Sigma^{UV} = (\Sigma^{VU})^T$$",
        r"$$\frac{c - u}{\sqrt u} = z \quad \text{and} \quad \frac{c - u}{\sqrt u} = -z$$",
        r"$$-1.67 + (-0.67) + 2.33 + (-2.67) + 0.33 + 2.33 = 0$$",
        r"The last row reads $$0 = 4$$",
        r"$$g[p, q, r] = \frac{g[q, r] - g[p, q]}{r - p}$$",
        "If $c > 0$, then $\\cos\\theta = 1$.\n\nIf $c < 0$, then $\\theta = \\pi$.",
        r"Let $u \in \mathbb R^3$ and $T \in \mathbb R^2$. $$T(u) = [T] u$$",
        r"Let $P(h) = 1 - c h + o(h)$. $$(1 - P(h)) \frac{a}{b} = (c h + o(h)) \frac{a}{b}$$",
    ],
)
def test_systems_cases_and_square_brackets_are_no_findings(text):
    assert not any(step.verdict.is_finding for step in check_text(text, options=Options()).steps)


def test_a_step_that_no_edit_mends_is_only_a_warning_after_some_pages():
    text, pages = r"$$\frac{d}{du} \sin u = u^3 + e^u$$", "\n\n".join(CHAPTER.split("\n\n")[30:])
    assert last(text).verdict.is_finding
    report = check_text(pages + text, options=Options())
    assert not report.steps[-1].verdict.is_finding
    assert report.warnings


def test_in_a_chapter_a_definition_that_may_broadcast_draws_no_remark():
    text = r"Let $C \in \mathbb R^{n \times p}$ and $u \in \mathbb R^p$. "
    step = "Let $$G = (C - u)^T (C - u)$$"
    assert last(text + step).verdict.is_finding
    report = check_text(text + CHAPTER + step, options=Options())
    assert not report.steps[-1].verdict.is_finding
    assert not report.warnings


def test_the_cells_of_a_ruled_table_are_no_factors():
    table = r"$$\begin{array}{c|c} k & p \\ 2 & (0.5)^2 = «» \end{array}$$"
    assert not last(table.replace("«»", "0.25")).verdict.is_finding
    assert not last(table.replace("«»", "0.5")).verdict.is_pass
