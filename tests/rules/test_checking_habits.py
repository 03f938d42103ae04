"""Habits of real notes that no directive explains. Each right step passes, and its near miss does not."""

import pytest

from derivation.rules import Options, check_text

LAYERS = r"$$z^l = W^l a^{l-1} + b^l$$ $$a^l = \sigma(z^l)$$ $$\delta^l = \frac{\partial C}{\partial z^l}$$"
LIKELIHOOD = r"$$\log p(y|w,\sigma^2) = -\frac{1}{2\sigma^2} \|y - Xw\|^2 - \frac n2 \log \sigma^2 + \text{const}$$"
GAUSSIANS = r"$$w \sim \mathcal{N}(0, \alpha^{-1} I)$$ $$y | x, w \sim \mathcal{N}(w^T x, \sigma^2)$$"

# What comes before, the left side, a true right side and a false one.
PAIRS = {
    "a loss that is never defined": (
        "$$z = W x + b$$",
        r"\frac{\partial J}{\partial x} =",
        r"W^T \frac{\partial J}{\partial z}",
        r"W \frac{\partial J}{\partial z}",
    ),
    "a loss of a whole family": (
        r"$$y_i = \gamma x_i + \beta$$",
        r"\frac{\partial J}{\partial \gamma} =",
        r"\sum_i x_i \frac{\partial J}{\partial y_i}",
        r"\sum_i \frac{\partial J}{\partial y_i}",
    ),
    "a chain of unknown functions": (
        "",
        r"\frac{\partial J}{\partial w} =",
        r"\frac{\partial J}{\partial y} \frac{\partial y}{\partial w}",
        r"\frac{\partial J}{\partial y} + \frac{\partial y}{\partial w}",
    ),
    "the next layer": (
        LAYERS,
        r"\delta^l =",
        r"((W^{l+1})^T \delta^{l+1}) \odot \sigma'(z^l)",
        r"((W^{l})^T \delta^{l+1}) \odot \sigma'(z^l)",
    ),
    "a derivative by an expression": ("", r"\frac{\partial y^T \log(p)}{\partial \log(p)} =", "y", "p"),
    "a derivative by an inverse": (
        r"Let $S \succ 0$.",
        r"\frac{\partial}{\partial S^{-1}} (\log |S| + x^T S^{-1} x) =",
        "x x^T - S",
        "x x^T",
    ),
    "a display that goes on after words": (
        r"$$(C^T x)^T C^T x$$ and since $C^T C = I$, it is",
        "=",
        "x^T C C^T x",
        "x^T x",
    ),
    "a prime on brackets": (
        "",
        r"(\frac{f(x)}{g(x)})' =",
        r"\frac{f'(x) g(x) - f(x) g'(x)}{g(x)^2}",
        r"\frac{f'(x) g(x) + f(x) g'(x)}{g(x)^2}",
    ),
    "a sign after a derivative": ("", r"\frac{\partial}{\partial x} -A x =", "-A", "A"),
    "a sum over a class": (
        r"$$\mu_i = \frac{1}{N_i} \sum_{x \in C_i} x$$",
        r"\frac{1}{N_1} \sum_{x \in C_1} w^T x =",
        r"w^T \mu_1",
        r"w^T \mu_2",
    ),
    "a sum with no index": ("", r"\sum (w^T x)^2 =", r"w^T \sum x x^T w", r"(w^T \sum x)^2"),
    "an integral": ("", r"\int (a x + b) p(x) dx =", r"a \int x p(x) dx + b \int p(x) dx", r"a x \int p(x) dx + b"),
    "an indicator": (
        "",
        r"\sum_i 1\{y_i = k\} (x_i - \mu) =",
        r"\sum_i 1\{y_i = k\} x_i - \mu \sum_i 1\{y_i = k\}",
        r"\sum_i 1\{y_i = k\} x_i - \mu",
    ),
    "a conditional expectation": ("", "E[A y | X] =", "A E[y | X]", "A E[y]"),
    "a law under an expectation": ("", r"E_{z \sim q}[A z] =", r"A E_{z \sim q}[z]", r"A E_{z \sim p}[z]"),
    "Bayes' rule": (
        "",
        r"p(w | t, \alpha) =",
        r"\frac{p(t | w) p(w | \alpha)}{p(t | \alpha)}",
        r"\frac{p(t | w) p(t | \alpha)}{p(w | \alpha)}",
    ),
    "a condition that is no parameter": ("", "p(a | y, z) p(z | y) =", "p(a, z | y)", "p(a, z)"),
    "the density of a law": (
        GAUSSIANS,
        r"\log \prod_{i=1}^N p(y_i | x_i, w) =",
        r"-\frac{N}{2} \log(2 \pi \sigma^2) - \frac{1}{2 \sigma^2} \sum_{i=1}^N (y_i - w^T x_i)^2",
        r"-\frac{1}{2} \log(2 \pi \sigma^2) - \frac{1}{2 \sigma^2} \sum_{i=1}^N (y_i - w^T x_i)^2",
    ),
    "a density up to a factor": (
        r"$$p(w) \propto \exp(-a w^T w)$$",
        r"\log p(w) =",
        "-a w^T w + C",
        "a w^T w + C",
    ),
    "a log-likelihood": (
        LIKELIHOOD,
        r"\nabla \log p(y|w,\sigma^2) =",
        r"\frac{1}{\sigma^2} X^T (y - X w)",
        r"\frac{1}{\sigma^2} X^T (X w - y)",
    ),
    "a solution with no equation": (
        r"$$L = \|y - X w\|^2$$ Setting the gradient to zero gives",
        r"w_{ML} =",
        "(X^T X)^{-1} X^T y",
        "2 (X^T X)^{-1} X^T y",
    ),
    "a hat on what is solved for": (
        r"$$\frac{\partial}{\partial w} \|y - X w\|^2 = 0$$",
        r"X^T X \hat{w} =",
        "X^T y",
        "-X^T y",
    ),
    "a logarithm of a density": (
        "",
        r"\log \frac{1}{a} \exp(-b) =",
        r"\log \frac{1}{a} - b",
        r"\log \frac{1}{a} + b",
    ),
    "a factor after a product": ("", r"\prod_{i=1}^n x_i \, c =", r"c \prod_{i=1}^n x_i", r"\prod_{i=1}^n x_i"),
    "problems with no variable": ("", r"\min \|x - y\|^2 =", r"\min x^T x - 2 x^T y + y^T y", r"\min x^T x + y^T y"),
    "a word as a superscript": ("", "(A w^{(old)})^T =", "w^{(old)T} A^T", "w^{(new)T} A^T"),
    "numbers as superscripts": ("", "(w^1)^T w^2 =", "(w^2)^T w^1", "(w^1)^T w^1"),
    "a minus before a transpose": ("$$P^- = A B$$", "P^{-T} =", "B^T A^T", "A^T B^T"),
    "division by a matrix": ("", r"\frac{P H^T}{H P H^T + R} (H P H^T + R) =", "P H^T", "H P"),
    "the entries of a capital": (
        r"$$Y = (y_1, \dots, y_N)^T$$",
        r"\sum_{i=1}^N y_i^2 =",
        "Y^T Y",
        r"Y^T \mathbf{1}",
    ),
    "the twelfth entry": ("", "x_{10} + x_{11} + x_{12} =", r"\sum_{i=10}^{12} x_i", r"\sum_{i=10}^{11} x_i"),
    "the usual factors": (
        r"Its eigendecomposition is $$S = U \Lambda U^T$$",
        "S^2 =",
        r"U \Lambda^2 U^T",
        r"U \Lambda U^T",
    ),
    "data under a model": (
        r"$$y = X w + \epsilon$$",
        r"\nabla_w \|y - X w\|^2 =",
        "-2 X^T (y - X w)",
        "0",
    ),
    "a primed entry": (
        r"$$(X'X)' = X'X$$",
        r"\sum_k X'_{ik} A_{kj} =",
        r"\sum_k X_{ki} A_{kj}",
        r"\sum_k X_{ik} A_{kj}",
    ),
    "dots that lack a sign": ("", r"x_1 + x_2 + \dots x_n =", r"\sum_{i=1}^n x_i", r"\sum_{i=2}^n x_i"),
    "bars that are typed as conditions": ("", r"2 \mid A B \mid =", r"2 \det A \det B", r"\det A \det B"),
    "a bar for a mean": (
        "",
        r"\sum_{i=1}^n (x_i - \bar x)^2 =",
        r"\sum_{i=1}^n x_i^2 - n \bar x^2",
        r"\sum_{i=1}^n x_i^2",
    ),
    "a parameter in a subscript": (
        "",
        r"\frac{\partial}{\partial \theta_j} \frac12 (h_\theta(x) - y)^2 =",
        r"(h_\theta(x) - y) \frac{\partial}{\partial \theta_j} h_\theta(x)",
        r"(h_\theta(x) + y) \frac{\partial}{\partial \theta_j} h_\theta(x)",
    ),
    "a definition from an earlier section": (
        "# Model\n\nLet $r = y - X w$.\n\n# Gradient\n\n",
        r"\nabla_w (r^T X w) =",
        "X^T r - X^T X w",
        "X^T r",
    ),
    "a constant that prose explains": (
        r"Dropping the terms that do not depend on $w$,",
        r"\|y - X w\|^2 =",
        r"w^T X^T X w - 2 y^T X w + \text{const}",
        r"y^T y - 2 y^T X w + \text{const}",
    ),
    "two branches": (
        "Let $u = A x$ and $v = B x$.",
        r"\frac{\partial L}{\partial x} =",
        r"A^T \frac{\partial L}{\partial u} + B^T \frac{\partial L}{\partial v}",
        r"A^T \frac{\partial L}{\partial u}",
    ),
    "a layer that is defined one ahead": (
        r"Let $z^{l+1} = W^{l+1} a^l$ and $\delta^l = \frac{\partial J}{\partial z^l}$.",
        r"\frac{\partial J}{\partial W^{l+1}} =",
        r"\delta^{l+1} (a^l)^T",
        r"\delta^{l+1} (a^{l+1})^T",
    ),
    "a standard deviation": (
        r"Let $x \sim \mathcal N(\mu, \sigma)$.",
        r"\log p(x) =",
        r"-\frac{(x - \mu)^2}{2 \sigma^2} + \text{const}",
        r"-\frac{(x - \mu)^2}{\sigma^2} + \text{const}",
    ),
    "lists of eigenvectors": (
        r"Let $\lambda_1 \ge \dots \ge \lambda_n$ be the eigenvalues of $A^T A$. "
        r"Its eigenvectors are $v_1, \dots, v_n$.",
        r"v_i^T A^T A v_j =",
        r"\lambda_j v_i^T v_j",
        r"\lambda_j^2 v_i^T v_j",
    ),
    "entries from zero": ("", r"\sum_{j=0}^d \theta_j x_j =", r"\theta^T x", r"x^T x"),
    "the mean of a sample": ("", r"\hat{\mathbb{E}}[W^T x] =", r"W^T \hat{\mathbb{E}}[x]", r"W^T \mathbb{E}[x]"),
    "a transpose on a font's braces": ("", r"{\bf U \Sigma V}^T x =", r"{\bf U} {\bf \Sigma} {\bf V}^T x", "x"),
    "a condition after a comma": (
        r"Assume $u_i^T u_j = 0, (i \neq j)$ and $u_i^T u_i = 1$.",
        r"\|\sum_{i=1}^k a_i u_i\|^2 =",
        r"\sum_{i=1}^k a_i^2",
        "0",
    ),
}


def last_verdict(text):
    return check_text(text, options=Options()).steps[-1].verdict


@pytest.mark.parametrize(("before", "left", "true", "false"), PAIRS.values(), ids=PAIRS)
def test_the_right_step_passes_and_its_near_miss_does_not(before, left, true, false):
    assert last_verdict(f"{before} $${left} {true}$$").is_pass
    assert not last_verdict(f"{before} $${left} {false}$$").is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"$$\operatorname{Cov}(x) = E[x^T x] - E[x]^T E[x]$$",
        r"$$L = \|r\|^2$$ $$\frac{\partial L}{\partial w} = 0$$",
        r"$$\lim_{x \to 0} x = 0$$ $$l^T \nabla{J(\theta)} = 0$$",
        r"Let $x \in \mathbb{R}^3$. $$S = x x^T$$ $$S^{-1} S x = S^{-1} S x$$",
        r"$$\frac{\partial}{\partial \mu} \mathbb{E}_{z \sim \mathcal N(\mu, 1)}[z^2] = 0$$",
        r"Let $p(x) \propto \exp(-\lambda x)$. $$\frac{\partial}{\partial \lambda} \log p(x) = -x$$",
        r"For $a, b > 0$, $$\log ab = b \log a$$",
        r"Its eigenvalues give $A = U \Lambda U^T$, where $U$ is not orthogonal. $$A^2 = U \Lambda^2 U^T$$",
        r"Let $A, B \in \mathbb{R}^{n \times n}$. $$\frac{A B}{A} = B$$",
        r"$$\sum_{i=1}^n a_i = a_1 + a_2 - \dots + a_n$$",
        r"Suppose $m = 0$. $$m (a x + b) = m (a x - b)$$",
        r"$$w = w + \lambda \|w\|^2$$ $$w = w - \lambda \|w\|^2$$",
        r"$$\mathbf{x}^T \mathbf{y} = \operatorname{tr}(\mathbf{x} \mathbf{y})$$",
        r"$$\langle \phi(x), \phi(z) \rangle = \phi(x) \phi(z)$$",
        r"$$\nabla_\theta \log \pi_\theta(a | s) (r - b) = \nabla_\theta \log \pi_\theta(a | s) (r + b)$$",
        r"$$(f(x))' g(x) = h(x)$$ $$(\frac{f(x)}{g(x)})' = \frac{f'(x) g(x) + f(x) g'(x)}{g(x)^2}$$",
        r"$$\frac{\partial}{\partial x} (a f + b g) = \frac{\partial (a f - b g)}{\partial x}$$",
        r"$$\frac{\partial}{\partial x^k} (a f + b g) = \frac{\partial (a f - b g)}{\partial x^k}$$",
        r"$$x = k a$$ $$f = x^T A x$$ $$f = x A x$$",
        r"Let $P$ be a matrix. $$u^T P = P^T u$$",
        r"Set the gradient to zero: $X^T X w = X^T y$, so $\hat w = (X^T X)^{-1} X^T y$. $$\hat w - w = 0$$",
    ],
)
def test_no_degenerate_reading_passes_a_step(text):
    assert not last_verdict(text).is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X \in \mathbb{R}^{N \times D}$ and $\mu \in \mathbb{R}^{1 \times D}$. $$Z = X - \mu$$",
        r"Let $X \in \mathbb{R}^{n \times p}$, $A \in \mathbb{R}^{n \times q}$, $B \in \mathbb{R}^{n \times r}$."
        r" $$X = \begin{bmatrix} A & B \end{bmatrix}$$",
        r"Take $n = 50^2$. Then check that, for $n = 5$, it works.",
        r"Then $$R R^T = R^T R = I$$",
        r"$$\prod_{i=1}^N \mathcal{N}(y_i | \mu, \sigma^2) = \frac{1}{(2\pi)^{N/2} \sigma^N}"
        r" \exp(-\frac{1}{2\sigma^2} \sum_{i=1}^N (y_i - \mu)^2)$$",
    ],
)
def test_loose_but_usual_notation_is_not_accused(text):
    assert not any(step.verdict.is_finding for step in check_text(text, options=Options()).steps)


def test_a_letter_that_was_a_vector_in_another_section_may_be_a_number():
    text = "# One\n\n$$z^T z = \\|z\\|^2$$\n\n# Two\n\n$$\\frac{d}{dz} e^{-z} = -e^{-z}$$"
    assert last_verdict(text).is_pass


def test_a_wrong_letter_in_a_middle_line_is_found():
    rows = (r"A (B + C) y &= A B y + A C x", r"&= (A B + A C) y")
    text = "$$\\begin{aligned}" + r" \\ ".join(rows) + "\\end{aligned}$$"
    assert [step.verdict.value for step in check_text(text, options=Options()).steps] == ["refuted", "unread"]


def test_long_plain_algebra_is_accused_without_a_repair():
    text = r"$$0 \le (a + b)^T (a + b) + (a - b)^T (a - b) = 3 a^T a + 5 a^T b + 7 b^T b + 9 b^T a$$"
    assert last_verdict(text) == "refuted"


def test_a_false_sum_of_numbers_is_no_condition():
    assert last_verdict("$$1 + 2 + 3 = 7$$") == "refuted"


def test_a_passing_remark_does_not_replace_a_definition():
    assert last_verdict("$$x = A z + b$$ Without noise, $x = c$.\n\n$$x - b = A z$$").is_pass


IDENTITIES = (
    r"|A^{-1}| &= |A|^{-1}",
    r"\operatorname{tr}(A B) &= \operatorname{tr}(B A)",
    r"(A B)^T &= B^T A^T",
    r"(A + A)^T &= 2 A^T",
    r"\nabla_x x^T A x &= (A + A^T) x",
)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $A \in \mathbb{R}^{n \times k}$. $$\begin{aligned}" + r" \\ ".join(IDENTITIES) + r"\end{aligned}$$",
        r"Let $A \in \mathbb{R}^{m \times n}$. When $A$ is invertible, then $A^\dagger = A^{-1}$.",
        r"Let $x, y \in \mathbb{R}^n$ and $A \in \mathbb{R}^{m \times n}$. Then we get $A x = A y = b$.",
        r"We see that $$(Q \Lambda Q^T)^T = Q \Lambda^T Q^T = Q \Lambda Q^T$$",
        r"$$E[(W z + \epsilon)(W z + \epsilon)^T] = W E[z z^T] W^T + E[\epsilon \epsilon^T]$$",
        r"Let $W \in \mathbb{R}^{n \times m}$ and $b \in \mathbb{R}^n$. We have $$Z = W + b$$",
        r"Let $K \in \mathbb{R}^{N \times N}$. $$C = K - 1_N K - K 1_N$$",
        "Take $b = (p - q)^2 / (p + q)^2$.\n\nThe rate $= (p - q) / (p + q)$.",
        r"Let $y \in \mathbb{R}^n$ and $g \in \mathbb{R}^n$. $$z = A y + g \odot y$$"
        r" $$\frac{\partial L}{\partial g} = \frac{\partial L}{\partial z} \frac{\partial z}{\partial g}$$",
        "# One\n\n$$u^T v = v^T u$$\n\n# Two\n\n$$(u v)' = u' v + u v'$$",
        r"Let $x \in \mathbb{R}^n$. $$\sum_{k=1}^m x^T \Sigma_k y + x^T y = \sum_{k=1}^m y^T \Sigma_k x + x^T y$$",
        r"$$\frac{1.97 \times 10^{14}}{8.20 \times 10^{11}} = 240$$",
        r"Let $A, B \in \mathbb{R}^{m \times n}$. $$A + B = [a_{ij} + b_{ij}]$$",
        r"$$\arg\min_w \beta \|y - X w\|^2 + \alpha \|w\|^2 = \arg\min_w \|y - X w\|^2 + \frac\alpha\beta \|w\|^2$$",
        r"$$\begin{cases} w^T x_i \ge 1, \quad y_i = +1 \\ w^T x_i \le -1, \quad y_i = -1 \end{cases}$$",
        r"$$\frac{d^2}{dt^2} e^{-i w t} = -w^2 e^{-i w t}$$",
        r"Let $f(x) = h(x)^T \theta$. $$E[f(x)] = E[h^T(x) \theta]$$",
        "We get $f(a, b) = a^2 + 18 b^2$.\n\nFor the other matrix we get $f(a, b) = a^2 + 7 b^2$.",
        "# One\n\n$$z = U_R^T b$$\n\n# Two\n\nRecall that $$z = U^T b$$",
    ],
)
def test_what_goes_without_saying_is_not_accused(text):
    assert not any(step.verdict.is_finding for step in check_text(text, options=Options()).steps)


def test_a_letter_passes_no_step_by_custom():
    assert last_verdict(r"$$x^T \Sigma y + x^T \Sigma x = y^T \Sigma x + x^T \Sigma x$$") == "unread"


def test_a_block_off_the_diagonal_is_not_symmetric_by_custom():
    declaration = r"Let $A, \Sigma_{ab} \in \mathbb{R}^{n \times n}$. "
    assert last_verdict(declaration + r"Then $$(A \Sigma_{ab} A^T)^T = A \Sigma_{ab} A^T$$").is_finding


def test_an_old_stationarity_condition_passes_no_bound():
    text = "Set $$\\nabla J(w) = 0$$\n\nThat is hard.\n\nDescend instead.\n\n$$l^T \\nabla J(w) \\ge -\\|l\\| \\|w\\|$$"
    assert not last_verdict(text).is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"$$\mathbb{X}^T (\mathbb{Y} - \mathbb{X} w) = \mathbb{X}^T \mathbb{Y} - \mathbb{X}^T \mathbb{X} w$$",
        r"$$\|\overrightarrow{x + y}\|^2 = (x + y)^T (x + y)$$",
        r"$$x = (x_1, \dots, x_k)$$ $$w = (w_1, \dots, w_k)$$ $$\sum_{i=1}^k w_i x_i + b = x w^T + b$$",
        r"Let $U$ and $V$ be $m \times m$ and $n \times n$ matrices, and $S \in \mathbb{R}^{m \times n}$."
        r" $$(U S V^T)^T = V S^T U^T$$",
        r"$U$和$V$分别是$m\times m$和$n\times n$的正交矩阵，$S \in R^{m \times n}$。$$(U S V^T)^T = V S^T U^T$$",
        r"With $x_0 = 1$ aside, $$\sum_{k=1}^n a_{ik} x_k = (A x)_i$$",
    ],
)
def test_other_ways_to_write_arrays_pass(text):
    assert last_verdict(text).is_pass


@pytest.mark.parametrize(
    "text", [r"\frac{1.97}{8.2} = 0.34", r"\frac{200}{3} + \frac{1}{2} = \frac{401}{6}", "10^{400} + 0.5 = 10^{401}"]
)
def test_a_wrong_number_is_no_rounding(text):
    assert last_verdict(f"$${text}$$") == "refuted"
