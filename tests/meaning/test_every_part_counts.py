"""No limit, region, index or mark that an author wrote is left out of the reading."""

import pytest

from derivation import prove
from tests.notes import last

# A false step, and a true one that differs from it in the part that must count.
PAIRS = [
    (r"$$\int_{-\infty}^0 p(u) du = 1$$", r"$$\int_{-\infty}^{\infty} p(u) du = 1$$"),
    (r"$$\int_0^1 p(u) du = 1$$", r"Let $u \in [0, 1]$. $$\int_0^1 p(u) du = 1$$"),
    (r"$$E[U] = \int_0^\infty u p(u) du$$", r"Let $U$ be non-negative. $$E[U] = \int_0^\infty u p(u) du$$"),
    (r"$$\int_{u > c} c p(u) du = c$$", r"$$\int_{u} c p(u) du = c$$"),
    (r"$$\int_{\mathbb{R}_+} p(u) du = 1$$", r"$$\int_{\mathbb{R}} p(u) du = 1$$"),
    (r"$$\int_{\Omega_1} p(u) du = 1$$", r"$$\int_{\Omega} p(u) du = 1$$"),
    (r"$$\sum_{u \in \mathcal{U}_1} p(u) = 1$$", r"$$\sum_{u_1 \in \mathcal{U}_1} p(u_1) = 1$$"),
    (
        r"$$\sum_{u \in \mathcal{A}} p(u) + \sum_{u \in \mathcal{B}} p(u) = 2$$",
        r"$$\sum_{u \in \mathcal{A}} p(u) + \sum_{v \in \mathcal{B}} p(v) = 2$$",
    ),
    (r"$$2 P(Y_1 = 0) - P(Y_2 = 0) = P(Y_1 = 0)$$", r"$$2 P(Y_1 = 0) - P(Y_1 = 0) = P(Y_1 = 0)$$"),
    (r"$$\sum_{j=0}^m q^j = \frac{1 - q^m}{1 - q}$$", r"$$\sum_{j=0}^m q^j = \frac{1 - q^{m+1}}{1 - q}$$"),
    (
        r"$$c_0 + c_1 t + c_2 t^2 + \dots + c_n t^n = \sum_{i=1}^n c_i t^i$$",
        r"$$c_0 + c_1 t + c_2 t^2 + \dots + c_n t^n = \sum_{i=0}^n c_i t^i$$",
    ),
    (
        r"Let $h(u) = \sum_{i=0}^2 c_i u^i$. Then $$h(3) = c_0 + 3 c_1 + 6 c_2$$",
        r"Let $h(u) = \sum_{i=0}^2 c_i u^i$. Then $$h(3) = c_0 + 3 c_1 + 9 c_2$$",
    ),
    (r"$$r^1 (1 - r)^0 + r^2 = r (1 - r)$$", r"$$r^1 (1 - r)^0 + r^2 = r (1 + r)$$"),
    (r"Let $h(u) = e^{2u}$. Then $$h(u)' = h(u)$$", r"Let $h(u) = e^{2u}$. Then $$h(u)' = 2 h(u)$$"),
    (r"$$\sum_{i=1}^3 v_i = v^T v$$", r"$$\sum_{i=1}^3 v_i^2 = v^T v$$"),
    (r"Let $v \in \mathbb{R}^n$. $$\|v\|^2 = v_1^2 + v_2^2$$", r"$$\|v\|^2 = v_1^2 + v_2^2$$"),
    (r"$$\|v\|^2 \le v_1^2 + v_2^2$$", r"$$\|v\|^2 \ge v_1^2 + v_2^2$$"),
    (r"$$\det M = m_{11} m_{22} + m_{12} m_{21}$$", r"$$\det M = m_{11} m_{22} - m_{12} m_{21}$$"),
    (
        r"$$(\mathbf{a} \otimes \mathbf{b}) \mathbf{c} = (\mathbf{a} \cdot \mathbf{c}) \mathbf{b}$$",
        r"$$(\mathbf{a} \otimes \mathbf{b}) \mathbf{c} = (\mathbf{b} \cdot \mathbf{c}) \mathbf{a}$$",
    ),
    (
        r"$$\begin{bmatrix} 0 & 5 \\ 7 & 1 \end{bmatrix} \xrightarrow{\text{swap } r_1 \leftrightarrow r_2}"
        r"\begin{bmatrix} 7 & 1 \\ 5 & 0 \end{bmatrix}$$",
        r"$$\begin{bmatrix} 0 & 5 \\ 7 & 1 \end{bmatrix} \xrightarrow{\text{swap } r_1 \leftrightarrow r_2}"
        r"\begin{bmatrix} 7 & 1 \\ 0 & 5 \end{bmatrix}$$",
    ),
    (r"Let $f = u^2$. Then $$f(u_1) = u^2$$", r"Let $f = u^2$. Then $$f(u_1) = u_1^2$$"),
    (
        r"Let $g = u^2$. Then $$g(u + h) - g(u) = u^2 (h - 1) + u^3$$",
        r"Let $g = u^2$. Then $$g(u + h) - g(u) = 2 u h + h^2$$",
    ),
    (r"Let $I = \int_0^2 u du$. Then $$3 I = 3$$", r"Let $I = \int_0^2 u du$. Then $$3 I = 6$$"),
    (
        r"Let $G(u) = \int_1^{u^2} e^{t^2} dt$. Then $$G'(u) = e^{u^4}$$",
        r"Let $G(u) = \int_1^{u^2} e^{t^2} dt$. Then $$G'(u) = 2 u e^{u^4}$$",
    ),
    (r"Let $\dot u = 3$. $$\frac{d}{dt} (u + t) = 1$$", r"Let $\dot u = 3$. $$\frac{d}{dt} (c + t) = 1$$"),
    (r"Suppose $h^2 = 0$. Then $$(1 + h)^2 = 1 + h$$", r"Suppose $h^2 = 0$. Then $$(1 + h)^2 = 1 + 2 h + h^2$$"),
    (
        r"Let $s_a = v_a - \sum_b v_b$. $$\frac{\partial s_a}{\partial v_a} = 1$$",
        r"Let $s_a = v_a - \sum_b v_b$. $$\frac{\partial s_a}{\partial v_a} = 0$$",
    ),
    (r"Put $\sigma = 3$. $$\sigma(1 - 1) = \frac12$$", r"Put $\sigma = 3$. $$\sigma(1 - 1) = 0$$"),
    (r"Put $\Gamma = 5$. $$\Gamma(3) = 2$$", r"Put $\Gamma = 5$. $$\Gamma (4 - 1) = 15$$"),
    (r"Let $T = 2$ and $c = 3$. $$c^T = 3$$", r"Let $T = 2$ and $c = 3$. $$c^T = 9$$"),
    (
        r"First $h(u) = u^2$. Next, $h(u) = 3 \ln u$. This time $$h'(1) = 2$$",
        r"First $h(u) = u^2$. Next, $h(u) = 3 \ln u$. This time $$h'(1) = 3$$",
    ),
    (
        r"$f(u) = 3 u^2 \mathbf{1}_{[0, 1]}(u)$. $$\int_0^2 f(u) du = 8$$",
        r"$f(u) = 3 u^2 \mathbf{1}_{[0, 1]}(u)$. $$\int_0^1 f(u) du = 1$$",
    ),
    (
        r"$$\frac{\partial}{\partial w_j} \sum_i w^T u^{(i)} = \sum_i u_i^{(j)}$$",
        r"$$\frac{\partial}{\partial w_j} \sum_i w^T u^{(i)} = \sum_i u_j^{(i)}$$",
    ),
    (
        r"Let $Z = U V$, with $U$ and $V$ orthogonal. $$(U V)^{-1} Z Z = Z V' U$$",
        r"Let $Z = U V$, with $U$ and $V$ orthogonal. $$(U V)^{-1} Z Z = Z V' V$$",
    ),
    (
        r"$M, K \in \mathbb{R}^{n \times n}$. $$M^t M = M M^t$$",
        r"$M, K \in \mathbb{R}^{n \times n}$. $$(M K)^t = K^t M^t$$",
    ),
    (r"$M, K \in \mathbb{R}^{n \times n}$. $$(M K)^s = M^s K^s$$", r"$M \succ 0$. $$M^s M^s = M^{2 s}$$"),
    (
        r"$M, K \in \mathbb{R}^{n \times n}$. $$M * K = K * M$$",
        r"$M, K \in \mathbb{R}^{m \times n}$. $$M * K = K * M$$",
    ),
    (
        "The layers are $W^1$ and $W^2$. $$W^2 W^1 u = W^1 W^2 u$$",
        "The layers are $W^1$ and $W^2$. $$W^2 (W^1 u) = (W^2 W^1) u$$",
    ),
    (r"$u, v \in \mathbb{R}^n$. $$u . u = u . v$$", r"$u, v \in \mathbb{R}^n$. $$u . v = v . u$$"),
    (r"$$\sqrt{u - v} = \sqrt{v - u}$$", r"$$\sqrt{4 u - 4 v} = 2 \sqrt{u - v}$$"),
    (r"$$(u - v)^c = (v - u)^c$$", r"$$(u - v)^c (u - v) = (u - v)^{c + 1}$$"),
    (r"$M, K \succ 0$. $$(M K)^{1/2} = M^{1/2} K^{1/2}$$", r"$M, K \succ 0$. $$((M K M)^{1/2})^2 = M K M$$"),
    (
        "Let $S = I$.\n\n" + "# More\n\nWords.\n\n" * 12 + "$$S S u = u$$",
        "Let $S = I$.\n\n" + "# More\n\nWords.\n\n" * 2 + "$$S S u = u$$",
    ),
    (
        r"Each takes $u = 250$ ms, and $k = 8$. $$k u = 2000 \text{ s}$$",
        r"Each takes $u = 250$ ms, and $k = 8$. $$k u = 2000 \text{ ms}$$",
    ),
    (r"Let $M, K \succ 0$. $$M K = K M$$", r"Let $M, K \succ 0$. $$M + K \succ 0$$"),
    (
        r"Let $\|u\| = \|v\| = 1$. $$\|u + v\|^2 = 2 - 2 u^T v$$",
        r"Let $\|u\| = \|v\| = 1$. $$\|u + v\|^2 = 2 + 2 u^T v$$",
    ),
    (r"Let $\|u\|, \|v\| \le 2$. $$u^T v \le 2$$", r"Let $\|u\|, \|v\| \le 1$. $$u^T v \le 1$$"),
    (r"Let $0 < a, b < 1$. $$\sqrt{(a - 1)^2} = a - 1$$", r"Let $0 < a, b < 1$. $$\sqrt{(a - 1)^2 b^2} = (1 - a) b$$"),
    (r"Let $y = \pm 1$. $$y^3 w = w$$", r"Let $y = \pm 1$. $$y^2 w = w$$"),
    (
        r"Let $k > m$ and $G \in \mathbb{R}^{m \times k}$. $$(G^T G)^{-1} G^T G = I$$",
        r"Let $k < m$ and $G \in \mathbb{R}^{m \times k}$. $$(G^T G)^{-1} G^T G = I$$",
    ),
    (
        r"Let $G \in \mathbb{R}^{m \times k}$. $$(G^T G)^{-1} G^T = G^T (G G^T)^{-1}$$",
        r"Let $G \in \mathbb{R}^{m \times k}$. $$(G^T G + I)^{-1} G^T = G^T (G G^T + I)^{-1}$$",
    ),
    (
        r"Let $u \in \mathbb{R}^n$. $$(u u^T)^{-1} u u^T = I$$",
        r"Let $u \in \mathbb{R}^n$. $$(u^T u)^{-1} u^T u = 1$$",
    ),
    (
        r"Let $J(M) = u^T M v$. $$\nabla J^T = u v^T$$",
        r"Let $J(M) = u^T M v$. $$\nabla J^T = v u^T$$",
    ),
    (
        r"Let $M \in \mathbb{R}^{n \times n}$. $$(1 - M)(1 + M) = 1 + M^2$$",
        r"Let $M \in \mathbb{R}^{n \times n}$. $$(1 - M)(1 + M) = 1 - M^2$$",
    ),
    (
        r"Let $M, K \in \mathbb{R}^{n \times n}$. $$M \bullet K = \operatorname{tr}(M K)$$",
        r"Let $M, K \in \mathbb{R}^{n \times n}$. $$M \bullet K = \operatorname{tr}(M^T K)$$",
    ),
    (r"$$M^{-1'} M = I$$", r"$$M^{-1'} M^T = I$$"),
    (
        "Take $M$ to be the identity matrix.\n\n# Any matrices\n\n$$M^T M K = K M^T M$$",
        "Take $M$ to be the identity matrix. $$M^T M K = K M^T M$$",
    ),
    (
        r"Let $M = \begin{pmatrix} 0 & 5 \\ 2 & 0 \end{pmatrix}$. One singular value is $\sigma_1 = -5$.",
        r"Let $M = \begin{pmatrix} 0 & 5 \\ 2 & 0 \end{pmatrix}$. One singular value is $\sigma_1 = 5$.",
    ),
    (r"Say $E(Y) = 0$. $$D(3 Y) = 3 D(Y)$$", r"Say $E(Y) = 0$. $$D(3 Y) = 9 D(Y)$$"),
    (r"Let $M$ be an orthogonal projector. $$M^T M = I$$", r"Let $M$ be an orthogonal projector. $$M^T M = M$$"),
    (
        r"The columns of $G \in \mathbb{R}^{n \times k}$, $k < n$, are orthonormal. $$G G^T u = u$$",
        r"The columns of $G \in \mathbb{R}^{n \times k}$, $k < n$, are orthonormal. $$G^T G u = u$$",
    ),
    (
        r"Let $u$ be a random vector in $\mathbb{R}^n$ with covariance $S$. $$\operatorname{Cov}(2 u) = 2 S$$",
        r"Let $u$ be a random vector in $\mathbb{R}^n$ with covariance $S$. $$\operatorname{Cov}(2 u) = 4 S$$",
    ),
]


@pytest.mark.parametrize(("false", "true"), PAIRS)
def test_the_part_decides_whether_the_step_passes(false, true):
    assert not last(false).verdict.is_pass
    assert last(true).verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"$$E[g(u)] = \int_{-\infty}^0 g(u) p(u) du + \int_0^\infty g(u) p(u) du$$",
        r"Let $K \in \mathbb{R}^{3 \times 3}$ and $M \in \mathbb{R}^{5 \times 5}$. $$N = K * M$$",
        r"$$0 \frac{1}{5} + 1 \frac{1}{5} + 1 \frac{2}{5} = \frac{3}{5}$$",
        "The curves $v = 2 u$ and $v = 2 u^2$ meet twice.",
        r"Let $I_n = \int_0^1 u^n e^u du$. By parts, $$I_n = e - n I_{n-1}$$",
        r"$$\sum_k q_k \log (n q_k) = \log n + \sum_k q_k \log q_k$$",
        r"The two errors are uncorrelated with one another. Then $$\operatorname{Var}(a - b) = \operatorname{Var}(a)"
        r" + \operatorname{Var}(b)$$",
        "There are $I = 7$ schools.",
        r"$$(M K)^2 = M^2 K^2 \quad \text{when the two commute}$$",
        r"Hence these rules: $$\begin{aligned} E[\eta] &= \eta \\ E[\eta U] &= \eta E[U] \end{aligned}$$",
        r"Let $U \in R^{m \times p}$, $W \in R^{p \times k}$ and $b \in R^k$. $$Z = U W + b$$",
        r"$$\begin{aligned} c = 0 &\Rightarrow u^T v + d \ge 1 \\ c = 2 &\Rightarrow u^T v + d \le 1 \end{aligned}$$",
        "Let $K = Q^{-1} S Q^{-1}$ and $S = Q s^2$. Then $$K = K^0 = Q^{-1} s^2$$",
        "If $u < 2$ then $h(u) = u^2$. Otherwise $h(u) = 4 u - 4$. So $$h(1) = 1$$",
        r"Let $u, v \in \mathbb{R}^n$. $$(u + v, u) = (u, u) + (v, u)$$",
        r"Let $M, K \in \mathbb{R}^{n \times n}$. $$[M, K] = -[K, M]$$",
        r"Let $M, K \in \mathbb{R}^{n \times n}$. $$(M * K)^T = M^T * K^T$$",
        r"Let $V, D \in \mathbb{R}^{n \times n}$. $$(V D V^{-1})^t = V D^t V^{-1}$$",
        r"Let $w = u v$. $$\frac{\delta w}{\delta t} = \frac{\delta w}{\delta u} \frac{\delta u}{\delta t}"
        r" + \frac{\delta w}{\delta v} \frac{\delta v}{\delta t}$$",
        r"Let $F : \mathbb{R}^n \to \mathbb{R}^m$ and $G : \mathbb{R}^m \to \mathbb{R}^p$. $$G \circ F(v) = G(F(v))$$",
    ],
)
def test_a_right_step_in_such_notation_is_no_finding(text):
    assert not last(text).verdict.is_finding


def test_agreement_where_a_size_was_never_above_one_is_no_pass():
    shapes = [r"Q \in \mathbb{R}^{n \times m}", r"R \in \mathbb{R}^{m \times m}"]
    assert not prove("(R^T Q^T Q R)^{-1} = R^{-T} R^{-1}", let=shapes, assume=["R^T Q^T Q R = R^T R"])


def test_a_gradient_of_the_wrong_shape_is_found_although_the_loss_might_be_a_matrix():
    setting = (
        r"Let $U \in \mathbb{R}^{b \times m}$, $W \in \mathbb{R}^{m \times k}$, $Z = U W$ and "
        r"$G = \partial L / \partial Z$. Then $$\frac{\partial L}{\partial U} = "
    )
    assert last(setting + "G W^T$$").verdict.is_pass
    assert last(setting + "G W$$").verdict == "ill-shaped"


@pytest.mark.parametrize(
    ("setting", "passes"),
    [
        (r"Let $K \sim \text{Poisson}(3)$.", False),
        ("Let $K$ be a stopping time.", False),
        ("Let $K$ be a random count.", False),
        ("Take $K$ random samples.", True),
    ],
)
def test_an_average_moves_into_a_sum_only_if_its_limit_is_not_random(setting, passes):
    assert last(setting + r" $$E[\sum_{j=1}^K Y_j] = \sum_{j=1}^K E[Y_j]$$").verdict.is_pass == passes


def test_a_word_that_is_taken_back_spares_no_step():
    text = "We do not assume that they commute. Expanding, $$(C + D)(C - D) = C^2 - D^2$$"
    assert last(text).verdict.is_finding
