"""The results that the courses compute are those that textbooks print."""

import pytest

from derivation.courses.lecture import Lecture, covariance, eye, moments, normal, sizes, together
from derivation.errors import DerivationError

BOXED = {
    "logistic-regression": ["X^T (p - y)", "X^T S X", "d = (X^T S X)^{-1} X^T (y - p)"],
    "svm": [r"\sum_{i=1}^m \alpha_i - \frac{1}{2} \sum_{i=1}^m \sum_{j=1}^m \alpha_i y_i \alpha_j y_j x_i^T x_j"],
    "gaussian-mixture": [r"r_k = \frac{q_k}{p}", r"\hat{\mu} := \frac{1}{N} \sum_{i=1}^m r_i x_i"],
    "bayesian-regression": [r"\Sigma := (\beta X^T X + \alpha I)^{-1}"],
    "probabilistic-pca": [r"v = \frac{R}{n - c}", r"s_j = \sqrt{d_j - v}", "z = (W^T W + v I)^{-1} W^T x"],
    "attention": [r"\frac{1}{\sqrt{d}} D K", r"\frac{1}{\sqrt{d}} D^T Q"],
    "diffusion": [r"\mathbb{E}[v] = \sqrt{\alpha_t} \sqrt{\bar{\alpha}_{t-1}} x_0"],
    "kalman": [r"\operatorname{Cov}(F x + w) = F P F^T + Q", r"(I - \hat{K} H) P"],
    "backprop": [r"\delta_1 x^T"],
}


@pytest.mark.parametrize("name", BOXED)
def test_the_boxed_results(handout, name):
    page = handout(name).latex()
    assert [result for result in BOXED[name] if rf"\boxed{{{result}}}" not in page] == []


def test_a_derivative_cites_the_one_that_it_goes_through(handout):
    assert [step.reason for step in handout("backprop").steps if step.rhs == r"\delta_1 x^T"] == ["by (6)"]


def test_coefficients_come_in_lowest_terms():
    lecture = Lecture("Title")
    a, x, y = lecture.let("a"), lecture.let("x", *sizes("n")), lecture.let("y", *sizes("n"))
    assert (
        str(lecture.chain(a / (1 - a) * x + x - 2 * a / a**2 * y, together())) == r"\frac{1}{1 - a} x - \frac{2}{a} y"
    )
    assert not lecture.handout().failures


def test_moments_of_variables_that_may_be_dependent_are_not_passed(monkeypatch):
    monkeypatch.setattr("derivation.rules.hints.advise", lambda step, *_, **__: step)  # the search for a cure is slow
    lecture, (n,) = Lecture("Title"), sizes("n")
    x, y, z = (lecture.let(name, n) for name in "xyz")
    lecture.assume(normal(x, 0, eye(n)), normal(y, 0, eye(n)), x == y)
    lecture.chain(covariance(x + y), moments("as if independent"))
    assert lecture.handout().failures
    with pytest.raises(DerivationError, match="`normal` variables"):
        lecture.chain(covariance(z), moments("no law"))
