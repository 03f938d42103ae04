"""How far what the prose says of a symbol reaches, and what it forbids."""

import pytest

from derivation.rules import Options, check_text
from tests.notes import last

SYMMETRIC = "Let $A$ be symmetric.\n\n"
SWAP = "$$x^T A y = y^T A x$$"
SQUARES = r"Let $A, B \in \mathbb{R}^{n \times n}$. "
LEAST_SQUARES = r"We minimise $J(w) = \|y - X w\|^2 + \lambda \|w\|^2$. The minimiser is "
ESTIMATOR = r"Let $y = X \beta + e$, $e \sim \mathcal{N}(0, \sigma^2 I)$ and $\hat\beta = (X^T X)^{-1} X^T y$. Then "
SAMPLE = r"Let $x_1, \dots, x_n$ be i.i.d. with mean $\mu$ and variance $\sigma^2$. "


@pytest.mark.parametrize(
    "text",
    [
        SYMMETRIC + "Let $A$ be any matrix. " + SWAP,
        SYMMETRIC + "Let $A$ be a square matrix, not necessarily symmetric. " + SWAP,
        SYMMETRIC + "For a non-symmetric $A$, " + SWAP,
        SYMMETRIC + "Now drop the assumption that $A$ is symmetric. " + SWAP,
        SYMMETRIC + "对任意矩阵 $A$，" + SWAP,
        "If $A$ is symmetric, all is well. In general, however, " + SWAP,
        "Let $u$ be a unit vector. For any vector $u$, $$(u u^T)^2 = u u^T$$",
        "Let $X$ and $Y$ be independent.\n\nLet $X$ and $Y$ be correlated. $$Var(X + Y) = Var(X) + Var(Y)$$",
    ],
)
def test_an_adjective_that_is_plainly_over_spares_no_step(text):
    assert last(text).verdict == "conditional"


@pytest.mark.parametrize(
    "text",
    [
        SYMMETRIC + "# Two\n\nLet $A$ be an orthogonal matrix. $$A^2 = I$$",
        SYMMETRIC + "# Two\n\nLet $A$ be invertible. " + SWAP,
        "Assume that $A$ is symmetric. This contradicts our intuition.\n\n" + SWAP,
        "Suppose for contradiction that $A$ is symmetric and $v = 0$. That is a contradiction. So " + SWAP,
        SYMMETRIC + "If $A$ is not symmetric, take its symmetric part.\n\n" + SWAP,
        "- Let $A$ and $B$ be symmetric.\n- Let $A$ and $B$ be invertible matrices. $$(A B)^T = B A$$",
        "Let $A$ be positive definite.\n\nLet $A$ be a positive semidefinite matrix. $$\\det A > 0$$",
    ],
)
def test_an_adjective_that_may_be_over_spares_a_step_and_passes_none(text):
    step = last(text)
    assert step.verdict == "unread"
    assert "(line 1), but that may no longer be meant" in step.reason


@pytest.mark.parametrize(
    "between",
    ["Now let $A$ be invertible.", "Assume also that $A$ is an invertible matrix.", "Consider the matrix $A$."],
)
def test_an_adjective_outlasts_more_talk_of_its_symbol(between):
    assert last(f"{SYMMETRIC}{between} {SWAP}").verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        SYMMETRIC + "Now $A$ is skew-symmetric. $$x^T A y = 0$$",
        "Here $U^T U$ is an identity matrix. $$U A U = A$$",
        "$$e = x - z$$ If $K = 0$, then $x = z$.\n\nThat is one case.\n\nIn the others, $$e e^T = (x - z) (x + z)^T$$",
        "Set $\\theta = 0$ at first. Later $$\\theta = \\sum_i b_i x_i$$ $$\\theta^T z = -\\sum_i b_i x_i^T z$$",
        "Let $U \\in \\mathbb{R}^{d \\times k}$ be orthonormal, and $x \\in \\mathbb{R}^d$.\n\n# Two\n\n"
        "$$\\|U x\\|^2 = x^T x$$",
        r"Let $x \in \mathbb{C}^n$. Then $$x^T x \ge 0$$",
        r"Let $x$ be a complex vector. Then $$x^T x = \|x\|^2$$",
    ],
)
def test_what_no_longer_holds_passes_no_step(text):
    assert not last(text).verdict.is_pass


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"Let $a < 0$. Then $$\log(a^2) = 2 \log a$$", "does not exist where a < 0"),
        (r"Let $A \in \mathbb{R}^{n \times n}$ be singular. Then $$A^{-1} A = I$$", "A is singular"),
        (r"All logarithms are base 2. $$\frac{d}{dx} \log x = \frac{1}{x}$$", "unlikely reading"),
    ],
)
def test_the_notes_can_forbid_what_the_judges_take_for_granted(text, reason):
    step = last(text)
    assert step.verdict == "unread"
    assert reason in step.reason


@pytest.mark.parametrize(
    "text",
    [
        r"Let $A \in \mathbb{C}^{n \times n}$. $$(A x)^T y = x^T A^T y$$",
        "Let $x \\in \\mathbb{C}^n$.\n\nBack to $x \\in \\mathbb{R}^n$: $$x^T x \\ge 0$$",
        r"All logarithms are base 2. $$\frac{d}{dx} \log x = \frac{1}{x \ln 2}$$",
        r"Entropy is measured in bits. $$-\log \frac{1}{8} = 3$$",
        r"Entropy is measured in bits. $$\frac{d}{dx} \log x = \frac{1}{x}$$",
        SAMPLE + r"$$Var(\frac{1}{n} \sum_{i=1}^n x_i) = \sigma^2 / n$$",
        r"Let $X$ be a random variable with mean $\mu$ and variance $\sigma^2$. $$E[X^2] = \sigma^2 + \mu^2$$",
        ESTIMATOR + r"$$E[\hat\beta] = \beta$$",
        ESTIMATOR + r"$$Cov(\hat\beta) = \sigma^2 (X^T X)^{-1}$$",
    ],
)
def test_a_step_passes_by_what_the_prose_says(text):
    assert last(text).verdict == "proved"


@pytest.mark.parametrize("wrong", [r"Var(\frac{1}{n} \sum_{i=1}^n x_i) = \sigma^2", r"E[x_1^2] = \sigma^2"])
def test_moments_in_words_pass_no_wrong_step(wrong):
    assert not last(f"{SAMPLE}$${wrong}$$").verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        SQUARES + r"Note that $AB \neq BA$ in general.",
        SQUARES + r"$$\det(A + B) \neq \det A + \det B$$",
        r"$$\frac{1}{6} = 0.17$$",
        r"$$-\frac{1}{\sqrt 2} = -0.7$$",
        r"$$\frac{7}{2} = 3 \frac{1}{2}$$",
        r"$$\log 100 = 2$$",
        r"Let $x \in \mathbb{C}^n$. In general $$x^T x \neq \|x\|^2$$",
        r"Test $$H_0: b = 0$$ against $$b \neq 0$$",
        r"Let $X \in \mathbb{R}^{n \times h}$ and $b \in \mathbb{R}^h$. With broadcasting, $$Z = X + b$$",
    ],
)
def test_everyday_looseness_is_not_accused(text):
    assert not last(text).verdict.is_finding


@pytest.mark.parametrize(
    "text",
    [
        r"$$x^T y \neq y^T x$$",
        r"$$0.3 + 0.4 = 0.8$$",
        r"$$\log 8 = 4$$",
        LEAST_SQUARES + r"$$\hat w = (X^T X - \lambda I)^{-1} X^T y$$",
        SQUARES + r"Let $x \in \mathbb{R}^n$ and $f(x) = x^T A x$. Then $\nabla f(x) = A x$.",
    ],
)
def test_its_near_misses_are(text):
    assert last(text).verdict == "refuted"


def test_a_stationary_point_is_not_called_a_minimum():
    step = last(r"We minimise $J(w) = -w^T w + a^T w$. The minimiser is $$\hat w = a / 2$$")
    assert "whether it is a minimum or a maximum is not judged" in step.reason


def test_a_wrong_middle_line_of_school_algebra_needs_no_repair():
    text = r"$$\det \begin{pmatrix} 2 - t & 1 \\ 1 & 2 - t \end{pmatrix} = (2 - t)^2 - 1"
    text += " = t^2 - 4t + 5 = (t - 1)(t - 3)$$"
    assert [step.verdict.value for step in check_text(text, options=Options()).steps] == ["proved", "refuted", "unread"]


@pytest.mark.parametrize(
    "text",
    [
        "True or false?\n\n1. $(AB)^T = A^T B^T$\n2. $(AB)^{-1} = A^{-1} B^{-1}$",
        "**Common mistake.** Students often write\n$$(A + B)^{-1} = A^{-1} + B^{-1}$$",
        "$$(A + B)^{-1} = A^{-1} + B^{-1}.$$\nThis is wrong.",
        "(a) $$(AB)^T = A^T B^T$$\n**False.**",
        "很多同学误以为\n$$(A + B)^2 = A^2 + 2AB + B^2$$",
        "It is tempting to expand $(A - B)^2 = A^2 - 2AB + B^2$, but matrices do not commute.",
    ],
)
def test_what_the_author_does_not_vouch_for_is_neither_accused_nor_assumed(text):
    assert last(f"{SQUARES}\n\n{text}").reason == "not asserted"


@pytest.mark.parametrize(
    "before",
    [
        "# Quiz\n\nTrue or false?\n\n# Lecture",
        "A common mistake is to forget the order.\n\nThat said, we go on.",
        "$$A = A$$ False positives are rare.",
    ],
)
def test_a_doubt_does_not_reach_later_steps(before):
    assert last(f"{before}\n\n{SQUARES}$$(AB)^T = A^T B^T$$").verdict == "refuted"


def test_a_contradiction_ends_its_supposition():
    text = "Suppose for contradiction that $v = c u$. Assume $c = 0$. Then $v = 0$, a contradiction.\n\n"
    assert last(text + r"Now $\|u + v\|^2 = \|u\|^2 + u^T v + \|v\|^2$.").verdict == "refuted"


EXPANSION = " $(A + B)^2 = A^2 + 2AB + B^2$."


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("Since $A$ and $B$ commute,", "proved"),
        ("Since $A$ commutes with $B$,", "proved"),
        ("Let $A$ and $B$ be commuting matrices. Then", "proved"),
        ("因为 $A$ 与 $B$ 可交换，所以", "proved"),
        ("The matrices commute, so", "unread"),
        ("For diagonal matrices,", "unread"),
        ("The matrices do not commute, and yet", "conditional"),
        ("Give a counterexample to", "given"),
        ("Many students wrote", "given"),
    ],
)
def test_the_words_before_an_identity_decide_what_its_failure_means(words, verdict):
    assert last(words + EXPANSION).verdict == verdict
