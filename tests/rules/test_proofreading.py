"""Warnings about formulas as they are written. Each slip stands beside its correction, which must draw none."""

import pytest

from derivation.rules import Options, check_text
from derivation.rules.proofreading.limits import MOST_NODES
from derivation.rules.proofreading.warnings import RULES


def warnings(text):
    text = text if "$" in text else f"$${text}$$"
    return [each for each in check_text(text, options=Options()).warnings if each.rule in RULES]


SLIPS = [
    ("broken-pattern", r"v = c_1 e_1 + \dots + c_r e_«1»", "r"),
    ("broken-pattern", r"D = (u_1, v_«2»), \dots, (u_m, v_m)", "1"),
    ("broken-pattern", r"r = c_{31} u_«2» + c_{32} u_2 + \dots + c_{3m} u_m", "1"),
    ("broken-pattern", r"h_s = b_1 h_«s» + \dots + b_q h_{s-q}", "{s-1}"),
    ("broken-pattern", r"u = (u_1, «u_1», \dots, u_m)", "u_2"),
    ("broken-pattern", r"g = c_0 + c_1 z + c_2 z^2 + \dots + «C»_m z^m", "c"),
    ("broken-pattern", r"M = d_1 p_1 q_1^T + d_2 p_2 «p»_2^T + \dots + d_r p_r q_r^T", "q"),
    (
        "odd-entry",
        r"B = \begin{pmatrix} b_{11} & b_{12} & b_{13} \\ b_{21} & «b_{12}» & b_{23} \end{pmatrix}",
        "b_{22}",
    ),
    ("misplaced-sign", r"\hat w = «\arg\min_w =» L(w)", r"\arg\min_w"),
    ("missing-arg", r"\hat w = «\min_w» \|X w - y\|^2", r"\arg\min_w"),
    ("missing-index", r"g = \sum_i (w^T x_i - y_i) «x»", "x_i"),
    ("stray-index", r"\sum_k F(a_k) = \sum_l G(b_l, a_«k»)", "l"),
    ("stray-index", r"r_a = \sum_{«a»=1}^n C_{ab}", "b"),
    ("stray-index", r"\sum_{«j» \in J} F_{ij} = d_j", "i"),
    ("stray-index", r"R = \sum_{i=1}^n (u_i - v_«j»)^2", "i"),
    ("unchanged-copy", r"\sum_k |p_k - «p_k»|", "q_k"),
    ("unchanged-copy", r"p_1 = p_0 + h u \\ «p_1» = q_0 + h v", "q_1"),
    ("unchanged-copy", "D = f(u_1) - «f(u_1)»", "f(u_2)"),
    ("unused-index", r"p_k = \frac{e^{a_k}}{«\sum_j» e^{a_k}}", r"\sum_k"),
    ("wrong-limit", r"\bar c = \frac{1}{m} \sum_{i=1}^«n» c_i", "m"),
    ("wrong-limit", r"Given $u_1, \dots, u_N$, $$S = \sum_{i=1}^«n» u_i$$", "N"),
    ("wrong-limit", r"\bar e = \frac{1}{T} \sum_{s=1}^«K» e_s", "T"),
    ("wrong-limit", r"Z = \sum_{k=1}^«k» e^{a_k}", "K"),
    (
        "wrong-variable",
        r"\frac{\partial L}{\partial u} = \frac{\partial L}{\partial a} «\frac{\partial a}{\partial v}»",
        r"\frac{\partial a}{\partial u}",
    ),
]


@pytest.mark.parametrize(("rule", "marked", "correction"), SLIPS)
def test_a_slip_is_warned_of_and_its_correction_is_not(rule, marked, correction):
    before, rest = marked.split("«")
    slip, after = rest.split("»")
    (warning,) = warnings(before + slip + after)
    assert (warning.rule, warning.column) == (rule, len(before) + 1 + 2 * ("$" not in marked))
    if edit := warning.edit:
        assert (warning.suggestion or edit.new) == correction
    assert not warnings(before + correction + after)


@pytest.mark.parametrize(
    "text",
    [
        r"\int_0^1 c \, dx",
        r"\bar X_n = \frac{1}{n} \sum_{i=1}^N Z_i x_i",
        r"p_i = \frac{e^{a_i}}{\sum_i e^{a_i}}",
        r"E[X_i] = \frac{1}{n} \sum_{i=1}^n x_i",
        r"a_t = \sum_{h_t} f(h_t)",
        r"V = \sum_{s'} P(s' \mid s) v(s')",
        r"f(x) = \sum_i a_i K(x, x_i)",
        r"p_i = |d_i| + \epsilon",
        r"w_t \leftarrow w_t - g",
        r"\lambda_1 c_1 + \dots + \lambda_n c_n \le \lambda_1 c_1 + \dots + \lambda_1 c_n",
        r"C = \begin{pmatrix} c_0 & c_1 & c_2 \\ c_2 & c_0 & c_1 \\ c_1 & c_2 & c_0 \end{pmatrix}",
        r"C_{11} + C_{12} + \dots + C_{nn}",
        r"F = (f_1(x_1, \dots, x_n), \dots, f_n(x_1, \dots, x_n))",
        r"c = a_0 b_n + a_1 b_{n-1} + \dots + a_n b_0",
        r"S = \begin{pmatrix} s_{11}&s_{12}&s_{13} \\ s_{12}&s_{22}&s_{23} \\ s_{13}&s_{23}&s_{33} \end{pmatrix}",
        r"w = c_1 M_1 u_1 + \dots + c_n M_1 u_n",
        r"v = c_0 + u_1 c_1 + \dots + u_1^n c_n",
        r"R = \sum_{i=1}^n g(x_i) \Delta x",
        r"(s_1, a_1, \dots, s_T, a_T)",
        r"x_1 = 2, \quad x_1 = 3",
        r"f(x) = \frac{1}{n} \sum_i y_i",
        r"$$E = m g + k$$ where $k$ is the offset and $c$ is not used.",
        r"s = \sum_i \sum_j (\bar y_i - \bar y)^2",
        r"\frac{\partial L}{\partial b} = \frac{\partial L}{\partial a} \frac{\partial a}{\partial z}",
        r"\bar y = \frac{1}{n} \sum_{i=1}^K \sum_{j=1}^{n_i} y_{ij}",
        r"\hat y_{ij} = \mu + a_i",
        r"v = 2 a + -1 b",
        r"x_{max} = \max_x x",
        r"\sum_{n=1}^N k(x, x_n) = 1",
        r"E_{in} = \frac{1}{N} \sum_{n=1}^N e_n",
        r"s = \sum_{i=1}^n \sum_{i \neq j} a_i a_j",
        r"$$N = \sum_{i=1}^m r_i$$ $$c = \frac{1}{N} \sum_{i=1}^m r_i u_i$$",
        r"q = u^{k} (1 - u)^{n - k} u^{a - 1} (1 - u)^{b - 1}",
    ],
)
def test_usual_notation_draws_no_warning(text):
    assert not warnings(text)


def test_a_warning_can_be_dismissed_and_a_skipped_formula_has_none():
    formula = r"$$\hat w = \min_w L(w)$$"
    assert [each.dismissed for each in warnings(f"<!-- derivation: ignore missing-arg -->\n{formula}")] == [True]
    assert not warnings(f"<!-- derivation: skip -->\n{formula}")


def test_a_formula_past_the_limit_is_not_proofread():
    assert not warnings(r"\sum_{k=1}^k " + " + ".join(["a b"] * (MOST_NODES // 3)))


def test_a_slip_that_the_judges_report_is_not_told_twice():
    report = check_text(r"$$\sum_{i=1}^n (a_i + b_i)^2 = \sum_{i=1}^n (a_i^2 + 2 a_i b_j + b_i^2)$$", options=Options())
    assert [step.verdict.is_finding for step in report.steps] == [True]
    assert not report.warnings


def test_a_habit_is_warned_of_once():
    (warning,) = warnings("\n\n".join(rf"$$\hat w = \min_w L_{n}(w)$$" for n in range(5)))
    assert (warning.line, warning.message.partition("; ")[2]) == (1, "likewise in 4 more places")
