"""Notes on probability: what is a model, what is a claim, and which failures are the author's."""

import pytest

from derivation import check

BAYES = r"By Bayes' rule, $$p(w \mid y) = \frac{p(y \mid w) p(w)}{%s}.$$"
JENSEN = r"For any distribution $q(z)$, $$\log p(x) = \log \sum_z q(z) \frac{p(x, z)}{q(z)} %s \sum_z q(z) \log \frac{p(x, z)}{q(z)}.$$"  # noqa: E501
GAUSSIAN = r"The normal density is $$f(x) = \frac{1}{\sigma \sqrt{2 \pi}} e^{-\frac{(x - \mu)^2}{%s \sigma^2}}.$$"
POISSON = r"A Poisson variable has $$P(X = k) = \frac{\lambda^k e^{%s\lambda}}{k!}.$$"
VARIANCE = r"Let $U \sim \mathrm{Uniform}(a, b)$. Then $$\operatorname{Var}(U) = \frac{(b %s a)^2}{12}.$$"
IN_WORDS = r"Let $T$ be exponentially distributed with rate $\lambda$. Then $$E[T^2] = \frac{%s}{\lambda^2}.$$"
AFFINE = r"Let $Y \sim N(\mu, \sigma^2)$. Then $$a Y + b \sim N(a \mu %s b, a^2 \sigma^2).$$"


@pytest.fixture
def steps(folder):
    return lambda text: check(folder("notes.md", text)).files[0]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (BAYES, "p(y)", "p(w)"),
        (JENSEN, r"\ge", r"\le"),
        (GAUSSIAN, "2", ""),
        (POISSON, "-", ""),
        (VARIANCE, "-", "+"),
        (IN_WORDS, "2", "1"),
        (AFFINE, "+", "-"),
    ],
    ids=["Bayes", "Jensen", "Gaussian", "Poisson", "variance", "in words", "affine"],
)
def test_a_slip_is_found_and_its_correction_passes(steps, text, right, wrong):
    assert steps(text % right).steps[-1].verdict.is_pass
    assert steps(text % wrong).steps[-1].verdict.is_finding


@pytest.mark.parametrize(
    "text",
    [
        r"So $$p(x, y \mid z) = p(x \mid z) p(y \mid z).$$",
        r"So $$p(x \mid y, z) p(z) = p(x \mid z) p(z).$$",
        r"We get $$p(y \mid x) = \int p(y \mid h) p(h \mid x) dh.$$",
        r"Hence $$\log p(D \mid \theta) = \sum_{i=1}^n \log p(x_i \mid \theta).$$",
        r"Thus $$\nabla_\theta \log p(x, z \mid \theta) = \nabla_\theta \log p(x \mid z, \theta).$$",
        r"The boundary is $$p(x \mid y = 1) p(y = 1) = p(x \mid y = 0) p(y = 0).$$",
        r"We predict 1 for $$p(y = 1 \mid x) > p(y = 0 \mid x).$$",
        r"So $$p(x) T(x' \mid x) = p(x') T(x \mid x').$$",
        r"So $$q(a, b \mid x) = q_1(a \mid x) q_2(b \mid x).$$",
        r"Therefore $$H(X, Y) = H(X) + H(Y).$$",
        r"The difference of two Gaussians has $$f(x) = \frac{1}{\sqrt{4 \pi \sigma^2}} e^{-\frac{x^2}{4 \sigma^2}}.$$",
        r"By a change of variable, $$p_Y(y) = p_X(2 y) \cdot 2.$$",
    ],
)
def test_what_rests_on_something_unsaid_is_neither_passed_nor_remarked_on(steps, text):
    file = steps(text)
    assert not file.warnings
    assert [step.verdict for step in file.steps if step.verdict.is_pass or step.verdict.is_finding] == []


def test_a_parameter_may_be_left_out_of_a_prior(steps):
    (step,) = steps(r"$$p(w \mid X, y) = \frac{p(y \mid X, w) p(w)}{p(y \mid X)}$$").steps
    assert step.verdict.is_pass


def test_the_variable_of_a_density_stays_put_although_it_has_a_model(steps):
    text = r"Let $y = a w + e$. By Bayes' rule, $$p(w \mid y) \propto p(y \mid w) p(w).$$"
    assert steps(text).steps[-1].verdict.is_pass


def test_a_density_that_is_an_exponential_function_is_no_exponential_law(steps):
    text = r"Let $p(x) = \exp(-x^2 / 2 - c)$. Then $$\frac{\partial}{\partial x} \log p(x) = -x.$$"
    assert steps(text).steps[-1].verdict.is_pass


def test_a_derivative_moves_the_law_of_what_is_averaged(steps):
    text = r"Let $z \sim N(m, 1)$. Then $$\frac{\partial}{\partial m} E[z^3] = %s.$$"
    assert steps(text % "3 m^2 + 3").steps[-1].verdict.is_pass
    assert not steps(text % r"E[\frac{\partial}{\partial m} z^3]").steps[-1].verdict.is_pass


def test_densities_with_formulas_are_integrated(steps):
    text = r"""Let $q(z) = \mathcal{N}(\mu, \sigma^2)$ and $p(z) = \mathcal{N}(0, 1)$. Then
$$\int q(z) \log p(z) dz = -\frac{1}{2} \log(2 \pi) - \frac{1}{2} (\mu^2 + \sigma^2).$$"""
    assert steps(text).steps[-1].verdict.is_pass


def test_the_probability_of_a_complement_follows_from_that_of_its_event(steps):
    assert steps(r"Let $P(A) = 0.3$. Then $$P(A^c) = 0.7.$$").steps[-1].verdict.is_pass
