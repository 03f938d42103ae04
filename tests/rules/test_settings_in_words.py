"""Steps whose truth rests on what the words before them say."""

import pytest

from derivation.rules import Options, check_text
from tests.notes import last

SAMPLE = r"Let $U_1, \dots, U_n$ be i.i.d. "
NOISE = r"Let $w_t$ be i.i.d. with mean $0$ and variance $s^2$, and let $z_t = w_t + b w_{t-1}$. "

STEPS = [  # the setting, a right step and a wrong one
    (SAMPLE, r"E(\sum_{i=1}^n U_i) = n E(U_1)", r"E(\sum_{i=1}^n U_i) = n^2 E(U_1)"),
    (SAMPLE, r"\text{Var}(\sum_{i=1}^n U_i) = n \text{Var}(U_1)", r"\text{Var}(\sum_{i=1}^n U_i) = \text{Var}(U_1)"),
    (r"Let $X$ and $Y$ be i.i.d. ", r"E[(X - Y)^2] = 2 \text{Var}(X)", r"E[(X - Y)^2] = 4 \text{Var}(X)"),
    (
        r"Let $Y_1, \dots, Y_n$ be a random sample with mean $\mu$ and variance $\sigma^2$. ",
        r"\text{Var}(Y_1 - \bar Y) = \sigma^2 (1 - \frac{1}{n})",
        r"\text{Var}(Y_1 - \bar Y) = \sigma^2 (1 + \frac{1}{n})",
    ),
    (NOISE, r"\text{Cov}(z_t, z_{t-1}) = b s^2", r"\text{Cov}(z_t, z_{t-1}) = b^2 s^2"),
    (
        r"Let $y = a x + b w + u$, with $u$ uncorrelated with $x$ and $w$. ",
        r"\text{Cov}(w, y) = a \text{Cov}(w, x) + b \text{Var}(w)",
        r"\text{Cov}(w, y) = a \text{Cov}(w, x) + b^2 \text{Var}(w)",
    ),
    (
        r"Let $c = \frac{1}{m} \sum_i x_i$ and $v = \frac{1}{m} \sum_i (x_i - c)^2$. ",
        r"\frac{\partial v}{\partial x_k} = \frac{2}{m} (x_k - c)",
        r"\frac{\partial v}{\partial x_k} = \frac{2}{m} (x_k + c)",
    ),
    (r"Take weights $a_i$ summing to one. ", r"\sum_i a_i (x_i - c) = \sum_i a_i x_i - c", r"\sum_i a_i c = 2 c"),
    (
        r"We shift $z_1, \dots, z_K$ by a constant $c$. ",
        r"\log \sum_{k=1}^K e^{z_k} = c + \log \sum_{k=1}^K e^{z_k - c}",
        r"\log \sum_{k=1}^K e^{z_k} = c + \log \sum_{k=1}^K e^{z_k + c}",
    ),
    (
        r"Let $q_1, \dots, q_n$ be orthonormal, and $x = \sum_{i=1}^n c_i q_i$. ",
        r"\|x\|^2 = \sum_{i=1}^n c_i^2",
        r"\|x\|^2 = \sum_{i=1}^n c_i",
    ),
    (
        r"We minimise $\|y - A v\|^2 + 2 \lambda \|v\|^2$ over $v$. Setting the gradient to zero gives ",
        r"\hat v = (A^T A + 2 \lambda I)^{-1} A^T y",
        r"\hat v = (A^T A + \lambda I)^{-1} A^T y",
    ),
    (
        r"Let $B(t)$ be an invertible matrix. ",
        r"\frac{d}{dt} B(t)^{-1} = -B(t)^{-1} \dot B(t) B(t)^{-1}",
        r"\frac{d}{dt} B(t)^{-1} = B(t)^{-1} \dot B(t) B(t)^{-1}",
    ),
    (r"The events $E$ and $F$ are disjoint. ", r"P(E \cup F) = P(E) + P(F)", r"P(E \cup F) = P(E) + P(F) - P(E) P(F)"),
    (r"If $A$ and $B$ are disjoint, then ", r"P(A \mid B^c) = \frac{P(A)}{1 - P(B)}", r"P(A \mid B^c) = P(A)"),
    (r"If $A \subseteq B$, then ", r"P(B \setminus A) = P(B) - P(A)", r"P(B \setminus A) = P(B) (1 - P(A))"),
    (r"The event $C$ implies $D$. ", r"P(C \mid D) = \frac{P(C)}{P(D)}", r"P(D \mid C) = \frac{P(C)}{P(D)}"),
    (
        r"Let $u_t$ be white noise of variance $s^2$. ",
        r"\text{Var}(u_t - u_{t-1}) = 2 s^2",
        r"\text{Var}(u_t - u_{t-1}) = 0",
    ),
    (
        r"Let $T$ be an unbiased estimator of $\theta$ with variance $v$. ",
        r"E[T^2] = \theta^2 + v",
        r"E[T^2] = \theta^2",
    ),
    (
        r"Let $m$ be the average of $a_1, \dots, a_n$. ",
        r"\sum_{i=1}^n (a_i - m)^2 = \sum_{i=1}^n a_i^2 - n m^2",
        r"\sum_{i=1}^n (a_i - m)^2 = \sum_{i=1}^n a_i^2 - m^2",
    ),
    (r"The label $y$ is plus or minus one. ", r"(y - f)^2 = (1 - y f)^2", r"(y - f)^2 = (1 + y f)^2"),
    (r"The label $y$ is zero or one. ", r"y (1 - y) = 0", r"y (1 + y) = 0"),
    (r"Let $H$ be the hat matrix. ", r"(I - H)^T (I - H) = I - H", r"(I - H)^T (I - H) = I + H"),
    (r"Let $P$ be a row-stochastic matrix. ", r"P \mathbf{1} = \mathbf{1}", r"P^T \mathbf{1} = \mathbf{1}"),
    (r"The count $K$ in a day is Poisson with mean $a$. ", r"E[K^2] = a + a^2", r"E[K^2] = a^2"),
    (r"Take the SVD $X = U D V'$. ", r"X V = U D", r"X V = D"),
    (r"The gain is $K = P / (P + R)$. ", r"(1 - K) P = \frac{P R}{P + R}", r"(1 - K) P = \frac{P P}{P + R}"),
    (r"Let $P$ be an orthogonal projection on $\mathbb{R}^n$. ", r"\|P x\|^2 = x^T P x", r"\|P x\|^2 = x^T x"),
    (r"Let $T$ be exponential with rate $a$. For $t > 0$, ", r"P(T > t) = e^{-a t}", r"P(T > t) = a e^{-a t}"),
    (r"Let $A$ be positive definite. The minimiser of $x^T A x + 2 b^T x$ is ", "x^* = -A^{-1} b", "x^* = A^{-1} b"),
    ("", r"\nabla \|\mathbf{x}\|^2 = 2 \mathbf{x}", r"\nabla \|\mathbf{x}\|^2 = \mathbf{x}"),
    ("", r"|\mathsf{E} \xi| \le \mathsf{E} |\xi|", r"|\mathsf{E} \xi| \ge \mathsf{E} |\xi|"),
    (r"Let $A$ and $B$ be square. If both are skew-symmetric, then ", "(A B)^T = B A", "(A B)^T = -B A"),
    (r"Take two vectors $u$ and $v$. They are orthogonal, so ", r"(u + v)^T u = u^T u", r"(u + v)^T u = v^T v"),
    (SAMPLE, r"\text{Var}(\bar U_n) = \frac{\text{Var}(U_1)}{n}", r"\text{Var}(\bar U_n) = \text{Var}(U_1)"),
    (r"Let $X$ be normal with mean $0$ and variance $s^2$. ", r"\text{Var}(X^2) = 2 s^4", r"\text{Var}(X^2) = 3 s^4"),
    (r"Let $c < 0$. ", r"\text{SD}(c X) = -c \, \text{SD}(X)", r"\text{SD}(c X) = c \, \text{SD}(X)"),
    ("", r"\text{Corr}(X + 1, -Y) = -\text{Corr}(X, Y)", r"\text{Corr}(2 X, Y) = 2 \text{Corr}(X, Y)"),
    ("", r"\mathbf{P}(A^c \cap B^c) = 1 - \mathbf{P}(A \cup B)", r"\mathbf{P}(A^c \cap B^c) = \mathbf{P}(A \cup B)"),
    (r"Let $S$ be a symmetric matrix (see the last part). ", "x^T S y = y^T S x", "x^T S y = x^T S x"),
    ("", r"\sum_{j=1}^n (-1)^{i+j} \delta_{ij} M_{ij} = M_{ii}", r"\sum_{j=1}^n (-1)^{j} \delta_{ij} M_{ij} = M_{ii}"),
]


@pytest.mark.parametrize(("setting", "right", "wrong"), STEPS)
def test_only_the_right_step_passes(setting, right, wrong):
    assert last(f"{setting}$${right}$$").verdict.is_pass
    assert not last(f"{setting}$${wrong}$$").verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X$ and $Y$ be i.i.d. $$E[X^4] = E[Y^4]$$",
        r"$$\frac{\partial h_t}{\partial h_k} = \frac{\partial h_t}{\partial h_m} \frac{\partial h_m}{\partial h_k}$$",
        r"The residuals $r_i = y_i - f_i$ are orthogonal to the fit. Hence $$\sum_i y_i r_i = \sum_i r_i^2$$",
        r"Here $p_1$ and $p_2$ are conjugate with respect to the symmetric matrix $A$. For $z = a p_1 + b p_2$,"
        r" $$z^T A z = a^2 p_1^T A p_1 + b^2 p_2^T A p_2$$",
        r"Suppose that $A$ can only occur when $B$ does. Then $$P(A \mid B) = \frac{P(A)}{P(B)}$$",
        r"Take events $A$ and $B$. No two of them can occur together. So $$P(A \cup B) = P(A) + P(B)$$",
        r"Let $x$ and $y$ be vectors. Suppose they are perpendicular. Then $$\|x + y\|^2 = \|x\|^2 + \|y\|^2$$",
        r"Let $(M_n)$ be a martingale. Then $$E[M_n] = E[M_0]$$",
        r"$$1_{A \cup E} = 1_A + 1_E - 1_A 1_E$$",
        r"If $A$ has $n$ columns, then $$\operatorname{rank} A + \operatorname{nullity} A = n$$",
        r"Let $\hat p$ maximise $p^k (1 - p)^{n - k}$. Then $$\hat p = \frac{k}{n}$$",
        r"Let $A^2 - A - 2 E = O$, where $E$ is the identity matrix. Then $$A^{-1} = \frac{1}{2} (A - E)$$",
        r"Let $A$ be $m \times m$ and $B$ be $n \times n$."
        r" $$\begin{vmatrix} O & A \\ B & O \end{vmatrix} = (-1)^{m n} |A| |B|$$",
        r"The matrix $N$ is nilpotent of index two. It follows that $$(I - N)^{-1} = I + N$$",
        r"Let $h_t = \tanh(w h_{t-1})$. $$\frac{\partial h_T}{\partial h_k} = \prod_{t=k+1}^{T} w (1 - h_t^2)$$",
        r"Take the SVD $X = \sum_j d_j u_j v_j^T$. Then $$X^T X = \sum_j d_j^2 v_j v_j^T$$",
        r"We minimise $\|v\|^2 + c^T v$ subject to $a^T v = 1$. This gives $$v^* = \frac{a}{a^T a}$$",
    ],
)
def test_a_step_whose_setting_is_not_fully_read_is_no_finding(text):
    assert not any(step.verdict.is_finding for step in check_text(text, options=Options()).steps)


@pytest.mark.parametrize(
    "text",
    [
        r"Fix $s > 0$. From both sides of $X \ge t$ we get $$P(X \ge t) \le e^{-s t} e^{s E[X]}$$",
        r"$$P(A \cap B) < P(A)$$",
        r"The bilinear model is $M = U D V^T$, with learned factors. $$M V = U D$$",
        r"Let $m$ be the geometric mean of $a_1, \dots, a_n$. $$\sum_{i=1}^n (a_i - m) = 0$$",
        r"Let $m$ be the mean of $a_1, \dots, a_n$ with weights $w_i$. $$\sum_{i=1}^n (a_i - m) = 0$$",
        r"Let $H$ be the hat matrix of ridge regression. $$H^2 = H$$",
        r"Suppose $T$ is an unbiased estimator of $\theta$ only in the limit. $$E[T] = \theta$$",
        r"The label $y$ is zero or one or two. $$y^2 = y$$",
        r"The pairs $(x_i, y_i)$ are i.i.d. $$p(x_i, y_i) = p(x_i) p(y_i)$$",
        r"The pairs $(x, y)$ are drawn independently. $$p(x, y) = p(x) p(y)$$",
        r"The pairs $(X_i, Y_i)$ are i.i.d. $$E[X_i] = E[Y_i]$$",
        r"The pairs $(X_i, Y_i)$ are i.i.d. $$E[X_i Y_i] = E[X_i] E[Y_i]$$",
        r"Let $(X_1, Y_1), \dots, (X_n, Y_n)$ be i.i.d. $$E[X_i Y_i] = E[X_i] E[Y_i]$$",
        r"Let $(X_1, Y_1)$ and $(X_2, Y_2)$ be i.i.d. $$E[X_1] = E[Y_1]$$",
        r"Let $(X, Y)$ be drawn i.i.d. $$E[X] = E[Y]$$",
        r"The data $(X, Y)$ are i.i.d. $$E[X] = E[Y]$$",
        r"The data $(X, Y)$ are i.i.d. $$E[X Y] = E[X] E[Y]$$",
        r"Let $(X_1, Y_1)$ and $(X_2, Y_2)$ be i.i.d. $$E[X_1 Y_1] = E[X_1] E[Y_1]$$",
        r"The errors $u$ and the regressors $x$ are each i.i.d. $$E[u] = E[x]$$",
        r"Let $A$ and $B$ be square. If they commute, all is well. In general, $$A B = B A$$",
        r"Let $A$ and $B$ be square. They commute. Now we drop all assumptions. $$A B = B A$$",
        r"Let $h$ be a bounded function. $$E(h(X) Y \mid X) = E(h(X)) E(Y \mid X)$$",
        r"Let $X \sim \text{Geom}(p)$ count the failures before the first success. $$E(X) = \frac{1}{p}$$",
        r"Let $L = (x + c) - c + x^2$. Setting the derivative to zero gives $$c^* = 3 x$$",
        r"If $U$ is a complex unitary matrix, then $$U^T U = I$$",
        "If $A$ and $B$ are disjoint, their chances add.\n\nFor any events $A$ and $B$, $$P(A \\cup B) = P(A) + P(B)$$",
        r"If $A \subset B$, it is clear. In general, $$P(A \cap B) = P(A)$$",
        r"The events $A$ and $B$ are not disjoint. $$P(A \cup B) = P(A) + P(B)$$",
        r"Take a family $A(t)$ with $A(t) A(t)^{-1} = I$. $$\frac{d}{dt} A(t)^{-1} = -A(t)^{-2} \dot A(t)$$",
        r"The $X_i$ have mean $\mu$, and the number of claims $N$ is independent of them."
        r" $$E[\sum_{i=1}^N X_i] = \mu N$$",
        r"Let $X$ and $Y$ be identically distributed. $$\text{Var}(X + Y) = 2 \text{Var}(X)$$",
        r"Let $X$ and $Y$ be independent, but not identically distributed. $$E[X] = E[Y]$$",
        r"Let $n_k$ be the size of class $k$. $$\frac{1}{n} \sum_k n_k^0 = 1$$",
    ],
)
def test_a_false_step_does_not_pass(text):
    assert not last(text).verdict.is_pass


def test_what_a_pronoun_supposes_does_not_reach_back_over_a_step():
    text = r"For matrices $A$ and $B$, $$(A + B)^2 = A^2 + 2 A B + B^2$$ If they commute, all is well."
    assert not last(text).verdict.is_pass


def test_an_intervention_is_no_event():
    step = last(r"Let $Y \sim \text{Bernoulli}(1/2)$. $$E(Y \mid Y := 1) = 2$$")
    assert not step.internal_error
    assert not step.verdict.is_pass
