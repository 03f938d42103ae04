"""Inequalities, kinks, blocks and the other objectives of a course, each in the form that textbooks print."""

import numpy as np
import pytest
from scipy import optimize

import derivation
from derivation.rules import Options, check_text
from tests.writing.calculus.objectives import DATA, real

SVM = real(w="n", x_i="n", b="")
DUAL = r"\sum_{i=1}^m \alpha_i - \frac{1}{2} \sum_{i=1}^m \sum_{j=1}^m \alpha_i \alpha_j y_i y_j x_i^T x_j"
CROSS_ENTROPY = r"-y^T \log \sigma(X w) - (1 - y)^T \log(1 - \sigma(X w))"
SOFTPLUS = r"\mathbf{1}^T \log(1 + \exp(X w)) - y^T X w"
WEIGHTED = r"X^T \operatorname{diag}(\sigma(X w) \odot (\mathbf{1} - \sigma(X w))) X"


def asked(verb, objective, wrt, let="", **more):
    lists = {name: text.split("; ") for name, text in {"wrt": wrt, "let": let, **more}.items() if text}
    answer = getattr(derivation, verb)(objective, **lists)
    assert answer.handout.failures == ()
    assert getattr(answer, "verified", True)
    assert not any(internal in answer.markdown() for internal in ("I_{:", r"[\cdot", "#"))
    return answer


def assert_reads_back(answer):
    report = check_text(answer.markdown(), kind="markdown", options=Options())
    assert [step for step in report.steps if not step.verdict.is_pass and step.verdict != "given"] == []


@pytest.mark.parametrize(
    ("constraint", "slack", "data"),
    [
        (r"\|x\| \le r", lambda x: 2 - np.linalg.norm(x), {"r": 2.0}),
        (r"a^T x \le b", lambda x: 1 - x @ [2, 1], {"a": np.array([2.0, 1.0]), "b": 1.0}),
        (r"x \ge 0", lambda x: x, {}),
    ],
)
def test_a_projection_is_the_one_that_scipy_finds(constraint, slack, data):
    found = asked("minimize", r"\|x - p\|^2", "x", real(x="n", a="n"), subject_to=constraint)
    limit = {"type": "ineq", "fun": slack}
    for centre in np.array([[3.0, -4.0], [0.3, 0.1]]):
        best = optimize.minimize(lambda x, p: (x - p) @ (x - p), [0.1, 0.1], (centre,), constraints=limit, tol=1e-12)
        assert np.ravel(found(p=centre, **data)) == pytest.approx(best.x, abs=1e-5)


def test_a_linear_program_in_numbers_goes_through_its_corners():
    found = asked("maximize", "3 x + 2 y", "x; y", subject_to=r"x + y \le 4; x \le 3; y \ge 0")
    assert (found.solution, found.value) == ((3, 1), 11)


def test_the_dual_of_the_hard_margin():
    found = asked("minimize", r"\frac12 \|w\|^2", "w; b", SVM, subject_to=r"y_i (w^T x_i + b) \ge 1")
    assert found.result_latex.startswith(r"w = \sum_{i=1}^m \alpha_i y_i x_i")
    assert DUAL in found.dual
    assert r"\sum_{i=1}^m \alpha_i y_i = 0" in found.dual
    assert found.solution is None


def test_the_soft_margin_only_bounds_the_multipliers():
    objective, margins = r"\frac12 \|w\|^2 + C \sum_{i=1}^m \xi_i", r"y_i (w^T x_i + b) \ge 1 - \xi_i; \xi_i \ge 0"
    found = asked("minimize", objective, r"w; b; \xi", SVM, assume="C > 0", subject_to=margins)
    assert DUAL in found.dual
    assert r"\alpha_i \le C" in found.dual
    assert r"\mu" not in found.dual


def test_nonnegative_factors_are_fixed_points_of_the_multiplicative_update():
    found = asked("minimize", r"\|V - W H\|_F^2", "W; H", real(W="m k", H="k n"), subject_to=r"W \ge 0; H \ge 0")
    assert r"H = H \odot ((W^T V) \oslash (W^T W H))" in found.markdown()
    assert "global" not in found.markdown()


@pytest.mark.parametrize(
    ("verb", "objective", "wrt", "let", "more", "result"),
    [
        (
            "minimize",
            r"\frac12 (w - a)^2 + \lambda |w|",
            "w",
            "",
            {},
            r"\operatorname{sign}(a) \max(\lvert a \rvert - \lambda, 0)",
        ),
        (
            "minimize",
            r"\sum_{k=1}^K \sum_{i \in C_k} \|x_i - \mu_k\|^2",
            r"\mu_k",
            real(x_i="n"),
            {},
            r"\frac{\sum_{i \in C_k} x_i}{\sum_{i \in C_k} 1}",
        ),
        (
            "maximize",
            r"\sum_{i=1}^n p_i (z_i - \log p_i)",
            "p_i",
            real(p_i=""),
            {"subject_to": r"\sum_{i=1}^n p_i = 1"},
            r"\frac{\exp(z_i)}{\sum_{j=1}^n \exp(z_j)}",
        ),
        ("maximize", r"\theta^k (1 - \theta)^{n - k}", r"\theta", "", {"assume": "0 < k < n"}, r"\frac{k}{n}"),
        ("minimize", r"\operatorname{tr}(S P) - \log\det P", "P", "", {"assume": r"S \succ 0"}, "S^{-1}"),
        ("grad", CROSS_ENTROPY, "w", DATA, {}, r"X^T (\sigma(X w) - y)"),
        ("grad", SOFTPLUS, "w", DATA, {}, r"X^T (\sigma(X w) - y)"),
        ("grad", SOFTPLUS, "w; w", DATA, {}, WEIGHTED),
        (
            "grad",
            r"\operatorname{tr}(G^T A)",
            "S",
            real(S="m n") + r"; A = \operatorname{softmax}(S)",
            {},
            r"A \odot (G - (G \odot A) \mathbf{1} \mathbf{1}^T)",
        ),
        (
            "grad",
            r"\log\det K(\theta)",
            r"\theta",
            r"K(\theta) \in R^{n \times n}; \theta \in R",
            {},
            r"\operatorname{tr}\Bigl( K(\theta)^{-1} \frac{\partial K(\theta)}{\partial \theta} \Bigr)",
        ),
        ("grad", "W_{1,:} x", "W", real(W="m n"), {}, r"\mathbf{e}_1 x^T"),
    ],
)
def test_the_result_is_printed_as_a_textbook_prints_it(verb, objective, wrt, let, more, result):
    answer = asked(verb, objective, wrt, let, **more)
    assert answer.result_latex == result
    assert_reads_back(answer)


def test_the_hessian_of_logistic_regression_ends_with_its_weights_named():
    assert "= X^T S X" in asked("grad", CROSS_ENTROPY, "w; w", DATA).markdown()


def test_gaussian_conditioning_goes_through_the_schur_complement():
    stacked = r"\begin{bmatrix} x - a \\ y - b \end{bmatrix}"
    form = rf"{stacked}^T \begin{{bmatrix}} A & B \\ B^T & C \end{{bmatrix}}^{{-1}} {stacked}"
    found = asked("minimize", form, "x", real(x="n", y="m", B="n m"), assume=r"A = A^T; C \succ 0")
    assert (found.result_latex, found.needs) == ("a + B C^{-1} (y - b)", (r"A - B C^{-1} B^T \succ 0",))


def test_probabilistic_pca_keeps_the_largest_eigenvalues():
    let = real(W="d q") + r"; C = W W^T + v I"
    found = asked("maximize", r"-\log\det C - \operatorname{tr}(C^{-1} S)", "W", let, assume=r"S \succ 0; v > 0")
    assert found.result_latex == "S W = W (W^T W + v I)"
    assert r"U (\Lambda - v I)^{1/2}" in found.markdown()
    assert "the largest are best" in found.markdown()


def test_the_softmax_of_a_matrix_goes_by_rows():
    let = r"S \in R^{m \times n}"
    rows = r"\operatorname{softmax}(S) = \exp(S) \oslash (\exp(S) \mathbf{1}_n \mathbf{1}_n^T)"
    assert derivation.prove(rows, let=let).verdict == "proved"
    assert not derivation.prove(r"\mathbf{1}^T \operatorname{softmax}(S) = \mathbf{1}^T", let=let)


def test_a_semidefinite_unknown_keeps_its_order_in_the_conditions():
    found = asked("minimize", r"\|X - A\|_F^2", "X", real(X="n n"), assume="A = A^T", subject_to=r"X \succeq 0")
    assert found.result_latex.startswith(r"X \succeq 0, \quad 2 (X - A) \succeq 0")
