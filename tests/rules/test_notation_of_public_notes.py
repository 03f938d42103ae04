"""Notation and wording that is read in one way at first sight, and meant in another."""

import pytest

from derivation.rules import Options, check_text
from tests.notes import CHAPTER, last


def remarks(text):
    report = check_text(text, options=Options())
    return [*(step for step in report.steps if step.verdict.is_finding), *report.warnings]


@pytest.mark.parametrize("start", ["", CHAPTER], ids=["passage", "chapter"])
@pytest.mark.parametrize(
    "text",
    [
        r"$$\begin{aligned} g(u) &= e^u \to g'(u) = e^u \\ g(u) &= \log u \to g'(u) = \frac{1}{u} \end{aligned}$$",
        r"For a small $\delta$, $$\delta [G^{-1}] = -G^{-1} [\delta G] G^{-1}$$",
        r"The current is $$I_{pq} = g_{pq} (v_p - v_q)$$ and the balance is $$\sum_q I_{pq} = 0$$",
        r"$$\|u + v\|^2 = \|u\|^2 + \|v\|^2 + \underbrace{2 u^T v}_{0} = \|u\|^2 + \|v\|^2$$",
        r"$$Y_i = a + b D_i + e_i$$ With potential outcomes, $$Y_i = Y_i(0)(1 - D_i) + Y_i(1) D_i$$",
        r"Here $\Sigma = \operatorname{diag}(\sigma_1, \dots, \sigma_r) \in \mathbb{R}^{m \times n}$.",
        r"Let $u \in \mathbb R^m$ and $v \in \mathbb R^n$. Clearly $$u v^T \ne v^T u$$",
        r"Let $\mathbf W \in \mathbb R^{r \times n}$. $$\mathbf B^{(t + 1/2)} = \mathbf V^{(t + 1)} \mathbf W^{(t)}$$",
        r"The shapes are $$(1 \times 1) - (1 \times p)(p \times 1) = (1 \times 1)$$",
        r"If $\Sigma$ is diagonal, $$x^T \Sigma^{-1} x = \sum_{j=1}^d \frac{x_j^2}{\sigma_j^2}$$",
        r"Let $s = \text{softmax}(a)$. Where $i$ and $j$ differ, $$\frac{\partial s_i}{\partial a_j} = -s_i s_j$$",
        r"Newton's method repeats $$x_{t+1} = x_t - \nabla^2 f(x_t)^{-1} \nabla f(x_t)$$",
        r"Bayes' rule starts from $$P(A \mid B) = \frac{P(AB)}{P(B)}$$",
        r"We choose the largest $$\text{BIC} = 2 \log L - k \log n$$",
        r"$$f(x) = \frac{1}{B(\alpha)} \prod_{k=1}^K x_k^{\alpha_k - 1}$$",
        r"For the variance, $$s^2 (n - 1) = \sum_{i=1}^n (y_i - \bar y)^2$$",
        r"$$\frac{\partial^2 l}{\partial \mu^2} = \frac{\partial}{\partial \mu} [G(\mu)]$$",
        r"$$J = \sum_p (f_p - y_p)^2 = \sum_p (f_p - \overset{\,}{y}_p)^2$$",
        r"The mean is about $$m = \sum_i x_i p(x_i) dx$$",
    ],
)
def test_a_right_step_draws_no_remark(start, text):
    assert remarks(start + text) == []


def test_a_variation_in_square_brackets_is_judged():
    assert last(r"$$\delta [G^{-1}] = -G^{-1} [\delta G] G^{-1}$$").verdict.is_pass
    assert not last(r"$$\delta [G^{-1}] = G^{-1} [\delta G] G^{-1}$$").verdict.is_pass


def test_a_hessian_that_is_not_inverted_is_still_noticed():
    (warning,) = remarks(r"Newton's method repeats $$x_{t+1} = x_t - \nabla^2 f(x_t) \nabla f(x_t)$$")
    assert warning.rule == "misquoted-formula"


@pytest.mark.parametrize(
    "text",
    [
        r"$$\|u + v\|^2 = \|u\|^2 + \|v\|^2 + \underbrace{2 u^T v}_{0} = \|u\|^2 + \|v\|^2$$",
        r"The weights move with the penalty. $$\frac{dF}{d\lambda} = \frac{\partial F}{\partial \lambda}$$",
        r"Let $c_i = x_i - m$, where $m$ is the mean of the batch $x_1, \dots, x_n$."
        r" $$\frac{\partial c_i}{\partial x_i} = 1$$",
        r"We fit $y = \beta x$, with residuals $e_i = y_i - \hat\beta x_i$. $$\sum_{i=1}^n e_i = 0$$",
        r"We work over $\mathbb{F}_2$. Let $G$ be binary. $$\operatorname{rank}(G^T G) = \operatorname{rank}(G)$$",
        r"There are fewer equations than unknowns. Of the solutions of $A x = b$, one is $$x^* = (A^T A)^{-1} A^T b$$",
        r"Write $N(m, \tau)$ for the law with mean $m$ and precision $\tau$. Let $z \sim N(0, 4)$. $$E[z^2] = 4$$",
        r"Let $x, y \in \mathbb{C}^d$ and $\langle x, y \rangle = y^* x$."
        r" $$\|x + y\|^2 = \|x\|^2 + 2 \langle x, y \rangle + \|y\|^2$$",
        "Base case: for $n = 1$, it is clear.\n\n## Sums\n\n$$\\sum_{i=1}^n i = n^3$$",
        "Here $Y^* = 1$ means employed, and $Y^* = 0$ means not.\n\n$$(Y^*)^2 + Y^* = 2$$",
    ],
)
def test_a_false_step_does_not_pass(text):
    assert not last(text).verdict.is_pass


def test_a_precision_that_is_inverted_is_a_variance():
    start = r"The prior is $N(m, \tau^{-1})$, with precision $\tau$. Let $z \sim N(0, 4)$. "
    assert last(start + "$$E[z^2] = 4$$").verdict.is_pass
