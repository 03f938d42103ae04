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
    "a formula for counts": r"Let $P(N = j) = (1 - r) r^j$ for $j = 0, 1, \dots$, where $0 < r < 1$. "
    r"Then $$E[N] = \frac{<r|1>}{1 - r}.$$",
    "a distribution function": r"Let $F_W(w) = w^3$ for $0 \le w \le 1$. Then $$E[W] = \frac{3}{<4|5>}.$$",
    "a range in words": r"Let $Y$ have density $f(y) = c y$ on $[0, 2]$. "
    r"Then $$P(Y \le 1) = \frac{1}{<4|2>}.$$",
    "a function of a variable": r"Let $U$ be uniform on $[0, 1]$ and $W = -\ln U$. For $w > 0$, $$f_W(w) = e^{<-|>w}.$$",
    "a lost Jacobian": r"Let $Z$ be standard normal and $Y = e^Z$. For $y > 0$ the density is "
    r"$$f(y) = \frac{e^{-(\ln y)^2 / 2}}{<y|> \sqrt{2 \pi}}.$$",
    "a condition on an event": r"Let $W \sim \text{Exp}(\lambda)$ and $c > 0$. Then $$E[W \mid W \ge c] = c <+|-> 1/\lambda.$$",
    "a sum of counts": r"Let $X, Y$ be independent and uniform on $\{1, \dots, 4\}$. Then $$P(X + Y = 5) = \frac{1}{<4|8>}.$$",
    "a race": r"Take independent times $X \sim \text{Exp}(\lambda)$ and $Y \sim \text{Exp}(2 \lambda)$. "
    r"Then $$P(X \le Y) = \frac{<1|2>}{3}.$$",
    "a least member": r"Let $Y_1, \dots, Y_n$ be iid $U(0, 1)$ and $L = \min_i Y_i$. Then $$E[L] = \frac{1}{n <+|-> 1}.$$",
    "a hierarchy": r"Let $N \sim \text{Poisson}(\lambda)$ and $X \mid N \sim \text{Bin}(N, 1/2)$. "
    r"Then $$\operatorname{Var}(X) = \frac{\lambda}{<2|4>}.$$",
    "a generating function": r"Let $Y \sim \text{Bern}(p)$. Then $$M_Y(s) = 1 <-|+> p + p e^s.$$",
    "a marginal": r"They have the joint density $f(x, y) = 2$ for $0 < x < y < 1$. So $$f_X(x) = 2 (1 <-|+> x).$$",
    "a Markdown table": "| | $Y = 0$ | $Y = 1$ |\n|---|---|---|\n| $X = 0$ | 1/8 | 3/8 |\n| $X = 1$ | 1/4 | 1/4 |\n\n"
    r"So $$P(X = 1 \mid Y = 0) = \frac{<2|1>}{3}.$$",
    "a listed entropy": r"Let $p = (1/2, 1/4, 1/4)$. Then $$H(p) = \frac{<3|5>}{2} \ln 2.$$",
    "events that are determined": r"We know $P(S) = 0.1$, $P(+ \mid S) = 0.9$ and $P(- \mid S^c) = 0.8$. "
    r"So $$P(S \mid +) = \frac{1}{<3|2>}.$$",
    "exclusive events": r"$A$ and $B$ are disjoint, with $P(A) = 0.25$ and $P(B) = 0.5$. So $$P(A \cup B) = <0.75|0.625>.$$",
    "a deviation": r"Let $X \sim \text{Bin}(16, 1/2)$. Then $$\operatorname{SD}(X) = <2|4>.$$",
    "bare moments": r"Let $X \sim \text{Poisson}(\lambda)$. Then $$E X^2 = \lambda <+|-> \lambda^2.$$",
    "a sample variance": r"Let $Y_1, \dots, Y_n$ be iid $N(\mu, \tau^2)$ and $S^2 = \frac1n \sum_i (Y_i - \bar Y)^2$. "
    r"Then $$E[S^2] = \frac{n <-|+> 1}{n} \tau^2.$$",
    "a box": r"$$\iint_{[0, 1] \times [0, 2]} x y^2 \, dx \, dy = \frac{4}{<3|5>}$$",
    "a substitution": r"Put $u = x^3$. Then $$\int x^2 \cos x^3 \, dx = \frac{1}{<3|2>} \int \cos u \, du.$$",
    "an interval": r"$$10 \pm 2 \cdot 1.25 = [7.5, <12.5|11.5>]$$",
    "a limit with an arrow": r"As $m \to \infty$, $$\frac{3m + 1}{m + 2} \to <3|2>.$$",
}
FLAGGED = {
    "a value among words": r"Let $B = \begin{pmatrix} 2 & 1 \\ 1 & 3 \end{pmatrix}$. It is invertible, with $\det B = <5|7>$.",
    "a value after its inputs": r"Let $v = a b / (a + b)$. With $a = 3$ and $b = 6$ the result is $v = <2|4>$.",
    "a partial derivative": r"Let $f(x, y) = x^2 y + 3 y$. Then $f_y = x^2 <+|-> 3$.",
    "a truncated series": r"For small $u$, $\ln(1 + u) \approx u <-|+> \frac{u^2}{2}$.",
    "normal equations": r"Let $J(w) = \|b - A w\|^2$. Then $$\nabla_w J = 2 A^T (A w - b).$$ "
    r"Setting this to zero gives $$A^T A w = <|->A^T b.$$",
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


UNACCUSED = {
    "a stationary row": r"Let $P = \begin{pmatrix} 0.5 & 0.5 \\ 1 & 0 \end{pmatrix}$. We solve $$\pi P = \pi.$$",
    "an equation for a bound": r"Let $W \sim \text{Exp}(\lambda)$. The cutoff $c$ gives $$P(W > c) = 0.1.$$",
    "a bound outside the support": r"Let $X \sim U(0, 2)$. For $x > 2$, $$P(X \le x) = 1.$$",
    "one piece of a density": r"The density is $f(x) = x$ for $0 \le x \le 1$, and so on. Then $$E[X] = 1.$$",
    "an atom": r"Let $F_X(x) = 1 - e^{-x} / 4$ for $x \ge 0$. Then $$P(X \ge 0) = 1.$$",
    "failures": r"Let $K \sim \text{Geom}(p)$. Then $$E[K] = \frac{1 - p}{p}.$$",
    "a deviation for a variance": r"Let $X \sim N(5, 3)$, with standard deviation 3. Then $$\operatorname{Var}(X) = 9.$$",
    "a normal approximation": r"We use the CLT. Let $X \sim \text{Bin}(36, 1/2)$. $$P(X \le 21) \approx 0.8413$$",
    "a second problem": "$P(A) = 0.5$, $P(B) = 0.5$, $P(A \\cap B) = 0.25$.\n\n"
    r"Here $P(A) = 0.6$, $P(B) = 0.3$ and $P(A \cup B) = 0.7$. Then $$P(A \cap B) = 0.2.$$",
    "a law of another section": "# One\n\nLet $P(X = 0) = 0.5$ and $P(X = 1) = 0.5$.\n\n# Two\n\n$$E[X] = 4$$",
    "dependent variables": r"Let $X \sim \text{Bern}(1/2)$ and $Y \sim \text{Bern}(1/2)$. $$P(X = 1, Y = 1) = 1/2$$",
    "two roots": r"Let $g(x) = x^2 - x$. Take $x = 3$. Next we solve $g(x) = 0$.",
    "a quantile": r"$$\Phi^{-1}(0.95) \approx 1.645$$",
}


@pytest.mark.parametrize("kind", UNACCUSED)
def test_what_may_be_right_is_not_accused(checked, kind):
    report = checked(UNACCUSED[kind])
    assert not report.warnings
    assert not any(step.verdict.is_finding for step in report.steps)


def test_the_value_of_one_entropy_says_nothing_of_another(checked):
    text = r"We found $H(X) = 1$ and $I(X; Y) = H(X) - H(X \mid Y)$. Then $$I(X; Z) \ge I(X; Y).$$"
    assert not checked(text).steps[-1].verdict.is_pass


def test_the_bound_of_an_event_is_no_rounded_number(checked):
    assert checked(r"Let $X \sim U(0, 3)$. $$P(X \le 1.5) \approx 0.51$$").steps[-1].verdict.is_finding


def test_a_double_integral_over_an_infinite_range_passes_by_its_inner_one(checked):
    text = r"$$\int_0^\infty \int_0^y e^{-x - y} \, dx \, dy = \int_0^\infty e^{-y} (1 <-|+> e^{-y}) \, dy$$"
    assert checked(text, 1).steps[-1].verdict.is_pass
    assert not checked(text, 2).steps[-1].verdict.is_pass


def test_an_unknown_density_changes_its_variable(checked):
    text = (
        r"Let $X$ have density $f_X$, and $Y = 2X + b$. Then $$f_Y(y) = <\frac12|> f_X\left(\frac{y - b}{2}\right).$$"
    )
    assert checked(text, 1).steps[-1].verdict.is_pass
    assert not checked(text, 2).steps[-1].verdict.is_pass
