"""Worked examples: what is computed from a definition is judged, for as long as the prose stays with it."""

import pytest

from derivation.rules import Options, check_text
from tests.notes import last

SQUARES = r"Let $A, B \in \mathbb{R}^{n \times n}$. "
NUMBERS = r"Let $A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$. Then "
LAGRANGIAN = (
    r"$$L(w, b, \alpha) = \frac12 \|w\|^2 - \sum_{i=1}^m \alpha_i [y_i (w^T x_i + b) - 1]$$ Setting the derivatives"
    r" to zero gives $$w = \sum_{i=1}^m \alpha_i y_i x_i, \qquad \sum_{i=1}^m \alpha_i y_i = 0$$ Substituting back,"
    r" $$L(w, b, \alpha) = \sum_{i=1}^m \alpha_i @ \frac12 \sum_{i=1}^m \sum_{j=1}^m \alpha_i \alpha_j y_i y_j"
    r" x_i^T x_j$$"
)
NETWORK = (
    r"Let $z = W_1 x + b$, $h = \tanh(z)$, $p = W_2 h$ and $L = \frac12 \|p - y\|^2$."
    r" $$\delta = \frac{\partial L}{\partial z} = (@ (p - y)) \odot (1 - h^2)$$"
)


@pytest.mark.parametrize(
    "text",
    [
        NUMBERS + r"singular matrices have $\det A = 0$.",
        NUMBERS + r"swapping the rows gives $\det A = 2$.",
        NUMBERS + "we stop.\n\n**Problem 2.** A matrix $A$ has eigenvalues 2 and 5. Then $$\\det A = 10$$",
        NUMBERS + "we stop.\n\n**Problem 2.** A matrix $A$ has eigenvalues 2 and 5. Then $$\\det A = -2$$",
        NUMBERS + r"$\det(A - \lambda I) = 0$.",
        "Let $f(x) = x^2$. Adding a linear term, we get $f'(x) = 2x + 3$.",
        r"For large $z$ it is $$w^* = z - \lambda$$ For small $z$ it is $$w^* = z + \lambda$$",
    ],
)
def test_a_step_that_has_moved_on_is_not_judged_by_the_example(text):
    verdict = last(text).verdict
    assert verdict in ("given", "unread")


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (NUMBERS + r"$\det A = @$.", "-2", "2"),
        (NUMBERS + r"$A^2 = \begin{pmatrix} 7 & 10 \\ 15 & @ \end{pmatrix}$.", "22", "21"),
        ("Let $f(x) = x^2 - 2$. Then $f'(x) = @$.", "2x", "x"),
        (r"Let $f(w) = \frac12 \|X w - y\|^2$. The Hessian is $\nabla^2 f = @ X^T X$.", "", "2"),
        (SQUARES + "Then $(AB)^{-1} = @$.", "B^{-1} A^{-1}", "A^{-1} B^{-1}"),
        (r"Let $f(x, y) = x^2 + 3xy$. $$\nabla f(x, y) = \begin{pmatrix} 2x + 3y \\ @ \end{pmatrix}$$", "3x", "3y"),
        (r"Let $f(x, y) = x^2 + 3xy$. $$\nabla f(1, 2) = \begin{pmatrix} @ \\ 3 \end{pmatrix}$$", "8", "5"),
        (r"Let $X$ be a random variable. $$Var(aX + b) = @ Var(X)$$", "a^2", "a"),
        (NUMBERS + r"$\det(A - t I) = t^2 - 5t - @$.", "2", "3"),
        ("Let $f(x) = x^3 - 3x$. Then $f(2) = @$.", "2", "3"),
        (r"Let $f(x, y) = x^2 + 3xy$. Then $$\frac{\partial f}{\partial x} = 2x + 3@$$", "y", ""),
        (LAGRANGIAN, "-", "+"),
        (NETWORK, "W_2^T", "W_2"),
        (
            r"Let $J(w) = (X w - y)^T D (X w - y)$ with $D$ diagonal. We get $$\hat w = (X^T D X)^{-1} X^T @ y$$",
            "D",
            "",
        ),
    ],
)
def test_a_worked_example_passes_and_its_slip_is_found(text, right, wrong):
    assert last(text.replace("@", right)).verdict.is_pass
    assert last(text.replace("@", wrong)).verdict.is_finding


def test_the_covariance_of_an_estimator_needs_only_that_of_the_noise():
    model = r"Let $y = X \beta + e$ with $Var(e) = \sigma^2 I$, and $\hat\beta = (X^T X)^{-1} X^T y$. "
    assert last(model + r"$$Var(\hat\beta) = \sigma^2 (X^T X)^{-1}$$").verdict == "proved"


def test_an_inline_step_that_fails_is_counted_even_where_it_is_not_accused():
    assert last(r"We see that $\nabla_x x^T A x = 3 A y + z$.").verdict == "unread"


@pytest.mark.parametrize(
    ("text", "nonsense"),
    [
        (r"Let $u = (1, 1, 0)^T$. $$\frac{u}{\|u\|} = \frac12 (1, 1, 0)^T$$", r"\sqrt{\frac12 (1"),
        (r"Let $u \in \mathbb{R}^n$ and $A \in \mathbb{R}^{n \times n}$. $$A u = 0 \Rightarrow u = 0$$", "A u = 0$"),
    ],
)
def test_a_repair_evades_nothing(text, nonsense):
    suggestions = [f"{step.suggestion}$" for step in check_text(text, options=Options()).steps]
    assert not any(nonsense in each for each in suggestions)


def test_the_hessian_of_a_function_of_two_numbers():
    step = r"Let $f(x, y) = x^3 + 3xy$. $$\nabla^2 f = \begin{pmatrix} @ & 3 \\ 3 & 0 \end{pmatrix}$$"
    assert last(step.replace("@", "6x")).verdict == "proved"
    assert last(step.replace("@", "3x")).verdict == "refuted"
