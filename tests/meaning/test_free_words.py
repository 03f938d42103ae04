"""Words that are not understood in full, and must still keep a step from passing under the usual reading."""

# ruff: noqa: E501

import pytest

from derivation.rules import Options, check_text
from tests.notes import last

NOT_PASSED = {
    "a supposition, and then another setting": r"If $C$ is symmetric, little is left. For directed graphs, $$C^T u = C u$$",
    "a supposition, and then a long lead": r"When $C$ is symmetric, little is left. Markov chains give us no luck: $$C^T u = C u$$",
    "the past": r"Last week we had $M^T M = I$. Real sensors are coupled, so that $$\|M u\|^2 = \|u\|^2$$",
    "a second case": "Case 1: $\\|w\\| = 1$.\n\nCase 2: any $w$. Then $$(w^T w) u = u$$",
    "another part of an exercise": r"(a) Suppose $C D = D C$. (b) Show the rest. Then $$C D u = D C u$$",
    "a wish": r"It would be handy to have $C u = 0$. Then $$\|C u + w\| = \|w\|$$",
    "a criterion": r"They share eigenvectors iff $C D = D C$. Hence $$C D u = D C u$$",
    "an absurd supposition": r"Suppose for contradiction that $C$ is symmetric. Then it fits, which is absurd. So $$C^T u = C u$$",
    "a zero that has ended": r"Setting $k = 0$ gives the plain fit. For positive $k$, $$u + k w = u$$",
    "any other choice": r"The best is $k = m$. Any other choice of $k$ gives $$(u - k)^2 = (u - m)^2$$",
    "the first half of a criterion": r"We have $u^2 = u$ iff it is a bit. So $$u^3 = u$$",
    "the next matrix": r"A rotation $G$ has $\det G = 1$. Next let $G$ be a reflection. $$\det(G C) = \det C$$",
    "a range in words": r"Let $\bar u$ be the mean. Here $j$ runs over all points except one. $$\sum_j (u_j - \bar u) = 0$$",
    "a length": r"Denote by $s$ the length of $u$. Then $$\frac{\partial}{\partial u} (s u) = s I$$",
    "an apposition": r"We scale by $g$, the output of a second branch. Then $$\frac{d}{du} (g u) = g$$",
    "a verb": r"The price $k$ drifts with demand. Then $$\frac{d}{du} (k u) = k$$",
    "a given thing that names the variable": r"Here $k$ is the same number as $u$. Then $$\frac{d}{du} (k u) = k$$",
    "no longer a constant": r"Now $k$ is not constant. Then $$\frac{d}{dt} (k t) = k$$",
    "a description in Chinese": r"记 $s$ 为各项之和，则 $$\frac{d}{du} (s u) = s$$",
    "a description under a mean": r"The mask $a$ flips like a coin. Then $$E[a X] = a E[X]$$",
    "columns": r"The points $u_1, \dots, u_k$ are the columns of $U$. Then $$\sum_{i=1}^k u_i u_i^T = U^T U$$",
    "rows": r"Each row of $U$ is one $u_i^T$. Then $$\sum_{i=1}^k u_i u_i^T = U U^T$$",
    "a norm in words": r"Here $\|\cdot\|$ is the largest entry in size. For $u \in \mathbb{R}^k$, $$\|u\|^2 = u^T u$$",
    "a norm by a formula": r"Put $\|u\| = \sum_i |u_i|$. For $w \in \mathbb{R}^k$, $$\|w\|^2 = w^T w$$",
    "an inner product by a formula": r"We use $\langle u, w \rangle = u^T G w$. $$\langle C u, w \rangle = \langle u, C^T w \rangle$$",
    "the spectral norm": r"$\|C\|$ will mean the largest singular value. Words. More. $$\|C\|^2 = \operatorname{tr}(C^T C)$$",
    "vec by rows": r"Our vec goes row by row. $$\operatorname{vec}(C D) = (I \otimes C) \operatorname{vec}(D)$$",
    "a scale": r"Let $\sigma$ be the noise level. $$\frac{d}{du} \sigma(u) = \sigma(u) (1 - \sigma(u))$$",
    "complex values": r"The vector $u$ holds complex amplitudes, so $$\|u\|^2 = u^T u$$",
    "an equivalence in words": r"We stop when $u^3 > 8$, or equivalently when $u > 1$.",
    "a wide matrix": r"Let $C \in \mathbb{R}^{k \times m}$ have full rank, where $k < m$. $$\operatorname{rank}(C) = m$$",
    "full column rank": r"Here $C^T (u - C w) = 0$. As $C$ has full column rank, $$w = C^T u (C^T C)^{-1}$$",
    "the inverse beside a projector": r"Let $Q^2 = Q$. Then $$(I - Q)^{-1} = I + Q$$",
    "a matrix that depends on its argument": r"Let $G \in \mathbb{R}^{k \times k}$, which depends on $u$. $$G(u + w) = G(u) + G(w)$$",
    "a finite difference": r"$$\Delta(u w) = u \Delta w$$",
}

STILL_PASSED = {
    "a supposition that the words go on from": r"If $C$ is symmetric, little is left. In that case we find $$C^T u = C u$$",
    "a short lead": r"If $C$ is symmetric, little is left. We get $$C^T u = C u$$",
    "what is said to last": r"In this section $C$ is symmetric. For directed graphs, $$C^T u = C u$$",
    "a firm assumption": r"Let $C$ be symmetric. Many fine things follow for graphs of all sizes: $$C^T u = C u$$",
    "a supposition that the words name again": r"If $C$ is symmetric, little is left. A fine thing about symmetric matrices: $$C^T u = C u$$",
    "a main clause after a symbol": r"For any $k$, the slope of this line is $$\frac{d}{du} (k u) = k$$",
    "a given thing": r"Here $k$ is the learning rate of the method. Then $$\frac{d}{du} (k u) = k$$",
    "a description, and a word that holds it": r"The price $k$ drifts with demand. Hold $k$ fixed. $$\frac{d}{du} (k u) = k$$",
    "the usual norm": r"Here $\|\cdot\|$ is the Euclidean norm. For $u \in \mathbb{R}^k$, $$\|u\|^2 = u^T u$$",
    "the usual norm by a formula": r"Put $\|u\| := \sqrt{u^T u}$. For $w \in \mathbb{R}^k$, $$\|w\|^2 = w^T w$$",
    "an equivalence in words": r"We stop when $3 u > 6$, or equivalently when $u > 2$.",
    "a definition after by": r"Define $g$ by $g(u) = u^3$. Then $$g'(u) = 3 u^2$$",
    "a bound between commas": r"Let $W \in \mathbb{R}^{m \times k}$, $k < m$, have orthonormal columns. $$\|W u\| = \|u\|$$",
    "two predicates": r"Say $U$ has mean zero and is independent of $W$. $$E[U W] = 0$$",
    "a centred variable": r"The noise $U$ is centred. $$E[U^2] = \operatorname{Var}(U)$$",
    "constants beside a random variable": r"For constants $a, b$ and a random variable $U$, $$\operatorname{Var}(a U + b) = a^2 \operatorname{Var}(U)$$",
    "sizes in words": r"Let $C$ be $r \times r$. $$\det(2 C) = 2^r \det C$$",
    "a size at the end of a chain": r"Let $C \in \mathbb{R}^{m \times k}$. $$\operatorname{tr}(C (C^T C)^{-1} C^T) = \operatorname{tr}((C^T C)^{-1} C^T C) = k$$",
    "a bound beside an update": r"Gradient descent with step $s > 0$ is simple. Note that $$|s| = s$$",
    "the name of a mean": r"Let $m$ denote the mean of the random vector $u$. $$E[u - m] = 0$$",
    "a one-hot label": r"With one-hot label $u$, $$\sum_j u_j = 1$$",
    "write for": r"Write $G$ for the $k \times k$ matrix whose entries are all one. $$G^2 = k G$$",
    "an adjective with no verb": r"Take $C$ real and skew-symmetric. $$C + C^T = 0$$",
    "a law with no verb": r"Take $U$ standard normal. $$E[U^4] = 3$$",
    "a matrix before brackets": r"Here $G$ is a symmetric matrix. $$\nabla_u (u - c)^T G (u - c) = 2 G (u - c)$$",
    "the value of a minimum": r"Let $C$ be positive definite. $$\min_u (u^T C u - 2 w^T u) = -w^T C^{-1} w$$",
    "a Cholesky factor": r"With the Cholesky factorisation $C = L L^T$, $$\det C = \prod_i L_{ii}^2$$",
    "a QR factorisation": r"With the QR factorisation $C = Q R$, $$C (C^T C)^{-1} C^T = Q Q^T$$",
}

BY_WORDS = [
    (r"The second argument of $N(m, p)$ is the precision. Let $U \sim N(0, 5)$. $$E[U^2] = «»$$", "1/5", "5"),
    (r"In $N(m, s)$ the second argument is the standard deviation. Let $U \sim N(0, 5)$. $$E[U^2] = «»$$", "25", "5"),
    (r"Exponential laws are parametrised by the mean. Let $U \sim \text{Exp}(\lambda)$. $$E[U] = «»$$", r"\lambda", r"1 / \lambda"),
    (r"Every logarithm is to base two. $$\frac{d}{du} \log u = «»$$", r"\frac{1}{u \ln 2}", r"\frac{1}{u}"),
    (r"We use the denominator layout. $$\frac{\partial C \mathbf{u}}{\partial \mathbf{u}} = «»$$", "C^T", "C"),
    (r"Let $S = \operatorname{softmax}(C)$, taken along each row. $$\sum_«» S_{ij} = 1$$", "j", "i"),
]  # fmt: skip


@pytest.mark.parametrize("text", NOT_PASSED.values(), ids=NOT_PASSED)
def test_a_step_that_the_words_may_make_false_does_not_pass(text):
    assert not last(text).verdict.is_pass


@pytest.mark.parametrize("text", STILL_PASSED.values(), ids=STILL_PASSED)
def test_a_step_that_the_words_support_passes(text):
    assert last(text).verdict.is_pass


@pytest.mark.parametrize(("text", "right", "wrong"), BY_WORDS)
def test_words_choose_among_conventions(text, right, wrong):
    assert last(text.replace("«»", right)).verdict.is_pass
    assert not last(text.replace("«»", wrong)).verdict.is_pass


def test_a_described_symbol_is_named_with_the_directive_that_settles_it():
    text = r"The price $k$ drifts with demand. Then $$\frac{d}{du} (k u) = k$$"
    assert last(text).directive == "fixed k"
    assert last("<!-- derivation: fixed k -->\n" + text).verdict.is_pass


@pytest.mark.parametrize(
    "text",
    [
        r"$$\delta (u w) = \delta u \, w$$",
        r"For square matrices, $(C + D)^2 = C^2 + 2 C D + D^2$ holds if and only if $C D = D C$.",
        r"We use $\langle u, w \rangle = u^T G w$. $$\langle u, w \rangle = \langle G^{1/2} u, G^{1/2} w \rangle$$",
        r"All vectors are rows. For $u \in \mathbb{R}^3$, $$\|u\|^2 = u u^T$$",
        r"Minimise it subject to $c^T u = k$, where $c \neq 0$: $$\min_{u : c^T u = k} \|u\|^2 = \frac{k^2}{\|c\|^2}$$",
    ],
)
def test_a_right_step_that_is_not_understood_draws_no_remark(text):
    report = check_text(text, options=Options())
    assert not any(step.verdict.is_finding for step in report.steps)
    assert report.warnings == ()
