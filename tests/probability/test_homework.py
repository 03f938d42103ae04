"""Passages as a student writes them. Each has its right text and a slip, as <right|slip>."""

# ruff: noqa: E501

import re

import pytest

from derivation import check

FOUND = {
    "a density by its formula": r"Let $X$ have density $$f(x) = 3x^2, \quad 0 \le x \le 1.$$ Then $$E[X] = \frac{3}{<4|5>}.$$",
    "a density by cases": r"The density is $$f(y) = \begin{cases} 2y & 0 < y < 1 \\ 0 & \text{otherwise} \end{cases}$$ "
    r"so that $$\operatorname{Var}(Y) = \frac{1}{<18|19>}.$$",
    "a triangle": r"They have the joint density $$f(x, y) = 8xy, \quad 0 < x < y < 1.$$ Hence $$E[Y] = \frac{<4|3>}{5}.$$",
    "a table": r"Let $P(Z = 1) = 0.25$ and $P(Z = 3) = 0.75$. Then $$E[Z^2] = <7|6>.$$",
    "a tail": r"Let $T \sim \text{Exp}(\lambda)$. For $t > 0$, $$P(T > t) = e^{<-|>\lambda t}.$$",
    "a tail of counts": r"Let $K \sim \text{Poisson}(\lambda)$. Then $$P(K \ge 1) = 1 <-|+> e^{-\lambda}.$$",
    "a bare law": r"Let $q = \mathcal N(m, s^2)$. Then $$E_q[x^2] = m^2 <+|-> s^2.$$",
    "a sample": r"Let $Y_1, \dots, Y_n \overset{iid}{\sim} \text{Poisson}(\theta)$. Then $$E[Y_1^2] = \theta <+|-> \theta^2.$$",
    "a sample in words": r"Let $Y_1, \dots, Y_m$ be i.i.d. with mean $\mu$ and variance $\tau^2$. "
    r"Then $$\operatorname{Var}\Big(\frac{1}{m} \sum_{j=1}^m Y_j\Big) = \frac{\tau^2}{m<|^2>}.$$",
    "a posterior law": r"Suppose $w \mid y \sim \text{Beta}(a + y, b)$. Then $$E[w \mid y] = \frac{a + y}{a + b <+|-> y}.$$",
    "a posterior by Bayes": r"Let $y \mid r \sim \text{Poisson}(r)$ and $r \sim \text{Exp}(\lambda)$. "
    r"Then $$p(r \mid y) \propto r^y e^{-(\lambda <+|-> 1) r}.$$",
    "worked moments": r"We found $$E[W] = \frac{a}{2}, \qquad E[W^2] = \int_0^a \frac{u^2}{a} du = \frac{a^2}{3}.$$ "
    r"So $$\operatorname{Var}(W) = E[W^2] - E[W]^2 = \frac{a^2}{<12|13>}.$$",
    "a vector mean": r"For $v \sim \mathcal N(m, C)$ and a square $B$, $$\operatorname{Cov}(B v) = <B C B^T|B^T C B>.$$",
    "a Markov property": r"Assume $p(c \mid b, a) = p(c \mid b)$. Then $$p(a, b, c) = p(c \mid b) p(<b \mid a|a \mid b>) p(a).$$",
    "a lost dependence": r"The error $e$ depends on $u$. So $$\frac{d}{du}(u e) = e<+ u \frac{de}{du}|>.$$",
    "a supposed shape": r"Suppose that $M$ and $N$ are square: $$(M N)^T = <N^T M^T|M^T N^T>.$$",
    "a variance": r"Let $$\ell(\sigma^2) = -n \log \sigma - \frac{R}{2 \sigma^2}$$ for a number $R > 0$. "
    r"Setting its derivative to zero gives $$\hat\sigma^2 = \frac{R}{<n|2n>}.$$",
    "a value at an optimum": r"Let $g(u) = u^2 - 2 c u$ and $u^* = c$. Then $$g(u^*) = <-|>c^2.$$",
    "given probabilities": r"We know $P(A) = 0.2$ and $P(B \mid A) = 0.5$. So $$r = P(B \mid A) P(A) = <0.1|0.2>.$$",
    "rounded terms": r"We get $$\sqrt{2} + \sqrt{3} \approx 1.414 + <1.732|1.832>.$$",
}
FLAGGED = {
    "an additive activation": r"Let $h$ be a nonlinear function. Then $$h(u - v) = <h(-v + u)|h(u) - h(v)>.$$",
    "a condition number": r"The condition number $\kappa(B)$ obeys, for $t > 0$, $$\kappa(t B) = <|t> \kappa(B).$$",
    "a mode": r"Let $a > 1$ and $b, t > 0$, and $$p(t) \propto t^{a - 1} e^{-b t}.$$ The mode is $$t^* = <\frac{a - 1}{b}|\frac{b}{a}>.$$",
    "an M-step": r"Let $$Q = \sum_{i=1}^n \sum_{k=1}^K w_{ik} (y_i - c_k)^2.$$ Then "
    r"$$\frac{\partial Q}{\partial c_k} = -2 \sum_{i=1}^n w_{ik} (y_i - c_k).$$ "
    r"Setting this to zero gives $$c_k = \frac{\sum_{i=1}^n w_{ik} y_i}{<\sum_{i=1}^n w_{ik}|n>}.$$",
    "a simplification": r"For $a, b > 0$ we get $$g = \frac{1}{a} + \frac{1}{b} = <\frac{a + b}{a b}|\frac{3}{a + b}>.$$",
}


@pytest.fixture
def checked(folder):
    def run(text, version=1):
        return check(
            folder("notes.md", re.sub(r"<([^<>|$]*)\|([^<>|$]*)>", lambda choice: choice[version], text))
        ).files[0]

    return run


@pytest.mark.parametrize("kind", [*FOUND, *FLAGGED])
def test_the_right_text_passes_and_the_slip_is_flagged(checked, kind):
    right, wrong = (checked({**FOUND, **FLAGGED}[kind], version) for version in (1, 2))
    assert right.steps[-1].verdict.is_pass
    assert not right.warnings
    assert not any(step.verdict.is_finding for step in right.steps)
    assert wrong.steps[-1].verdict.is_finding or (kind in FLAGGED and wrong.warnings)


def test_a_wrong_bayes_rule_is_mended_by_exchanging_densities(checked):
    step = checked(r"By Bayes' rule, $$p(z \mid x) = \frac{p(x \mid z) p(x)}{p(z)}.$$").steps[-1]
    assert step.suggestion.replace(" ", "") == r"p(z\midx)=\frac{p(x\midz)p(z)}{p(x)}"


def test_a_worked_moment_ends_where_its_variable_gets_a_law(checked):
    text = r"Here $$E[X] = \frac{a}{3} + \frac{a}{3} = \frac{2a}{3}.$$ Now let $X \sim N(0, 1)$. Then $$3 E[X] = 2a.$$"
    assert not checked(text).steps[-1].verdict.is_pass


def test_a_new_law_replaces_the_old_one(checked):
    text = r"First $w \sim N(a, 1)$. Later $w \sim N(b, 1)$, and so $$E[w^2] = a^2 + 1.$$"
    assert not checked(text).steps[-1].verdict.is_pass


def test_an_incomplete_table_gives_no_moment(checked):
    report = checked(r"Let $P(Z = 1) = 0.25$ and $P(Z = 3) = 0.5$. Then $$E[Z] = 2.75.$$")
    assert report.steps[-1].verdict in ("given", "unread")
    assert not report.warnings


def test_a_gradient_before_two_functions_is_of_their_product(checked):
    text = r"Let $f(x) = x^T x$ and $g(x) = b^T x$. Then $$\nabla_x f(x) g(x) = 2 x g(x) <+ f(x) b|>.$$"
    assert checked(text, 1).steps[-1].verdict.is_pass
    assert checked(text, 2).steps[-1].verdict.is_finding
    assert checked(r"$$\nabla_x (f(x) g(x)) = \nabla_x f(x) g(x) + f(x) \nabla_x g(x)$$").steps[-1].verdict.is_pass


def test_a_function_of_the_condition_is_its_own_conditional_mean(checked):
    assert checked(r"Let $h$ be a function. Then $E(h(S) \mid S) = h(S)$.").steps[-1].verdict.is_pass


def test_one_of_many_stationary_points_passes(checked):
    text = r"Let $L(w) = \|A w - b\|^2$. A minimiser is $$w^* = A^T (A A^T)^{-1} b.$$"
    assert checked(text).steps[-1].verdict.is_pass


def test_pi_is_still_the_number_beside_a_policy(checked):
    text = r"Let $\pi(a) = \mathcal N(a \mid 0, 1)$. Then $$\log \pi(a) = -\frac{a^2}{2} - \frac12 \log 2\pi.$$"
    assert checked(text).steps[-1].verdict.is_pass
