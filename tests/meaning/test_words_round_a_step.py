"""The words round a step can make it false: they give a sign another meaning, or assume less than a formula says."""

import pytest

from derivation.rules import Options, check_text


def passes(words, step):
    report = check_text(f"{words}\n\n$$\n{step}\n$$\n", options=Options())
    assert not any(each.internal_error for each in report.steps)
    return report.steps[-1].verdict.is_pass


# A step, words after which it is false, and words after which it is true.
BY_ITS_WORDS = [
    (r"p \times q = q \times p", "For the cross product,", "For numbers,"),
    (r"(p \cdot q) r = p (q \cdot r)", "For vectors,", "Clearly"),
    ("(u + v)^2 = u^2 + 2 u v + v^2", "Let $u$ and $v$ be linear operators. Then", "Expanding,"),
    ("(u + v) + w = u + (v + w)", "In floating point,", "Regrouping,"),
    (r"\frac{d}{dt} \cos t = -\sin t", "With angles in degrees,", "With angles in radians,"),
    (r"\frac{d}{dt} \log t = 1 / t", r"Here $\log$ is the logarithm to base 10.", r"Here $\log$ is natural."),
    (r"\log 1000 = 3", r"Here $\log$ is natural.", r"Here $\log$ is the logarithm to base 10."),
    ("[3 t] = 3 [t]", "Let $[t]$ be the integer part of $t$.", "Clearly"),
    (r"\|M\|^2 = \operatorname{tr}(M M^T)", "In the spectral norm,", "In the Frobenius norm,"),
    (r"\|v\|^2 = v^T v", r"Let $\|\cdot\|$ be any norm.", r"Let $\|\cdot\|$ be the Euclidean norm."),
    (r"\langle u, v \rangle = u^T v", r"Let $\langle \cdot, \cdot \rangle$ be some inner product.", "Recall that"),
    (r"(\sqrt{M})_{ij} = \sqrt{M_{ij}}", "For the matrix square root,", "Entry by entry,"),
    (r"\exp(M + B) = \exp(M) \odot \exp(B)", "For the matrix exponential,", "Entry by entry,"),
    ("(M + B)^* = M^* + B^*", "星号表示伴随矩阵，则", "Conjugating,"),
    ("|p + q i|^2 = (p + q i)^2", "Recall that $i^2 = -1$.", "Let $i$ be a real number."),
    (r"\sigma(-t) = 1 - \sigma(t)", r"Let $\sigma$ be the ReLU.", r"Let $\sigma$ be the sigmoid."),
    ("I^{-1} = I", "Let $I$ be the Fisher information matrix.", "Let $I$ be the identity matrix."),
    (r"\cos \pi = -1", r"Let $\pi$ be the prior weight.", "Recall that"),
    (r"\sum_i (y_i - \bar y) = 0", r"Let $\bar y$ be the median.", r"Let $\bar y$ be the mean."),
    ("|u|^2 = u^2", "Over the complex numbers,", "Over the real numbers,"),
    (r"\det(M B) = \det M \det B", "For rectangular matrices,", "For square matrices,"),
    (r"\operatorname{Cov}(u, v) = \operatorname{Cov}(v, u)", "For random vectors,", "For random variables,"),
    (r"\min_v \|M v\|^2 = 0", "Over unit vectors,", "Over all vectors,"),
    ("(M - B) + B = M", "For sets,", "Adding back,"),
    ("v^T v = 1", "Let $v$ be a unit Gaussian vector.", "Let $v$ be a unit normal vector."),
    # What moves, and what is random
    (r"\frac{d}{dx} (x y) = y", "Differentiating implicitly,", "Clearly"),
    (r"\frac{d}{dx} (x y) = y", "On the curve $x^3 + y^3 = 1$,", "Clearly"),
    (r"\frac{d}{dt} (v t) = v", "Let $v$ be a differentiable function.", "Let $v$ be a constant."),
    (r"\int_0^2 v \, dt = 2 v", "The speed $v$ depends on $t$.", "Let $v$ be a constant."),
    (r"E[Z Y] = Z E[Y]", "Clearly", "Let $Z$ be a constant."),
    # Domains
    (r"\ln t^2 = 2 \ln t", r"For all $t \neq 0$,", "For $t > 0$,"),
    (r"\sum_{k=0}^\infty q^k = \frac{1}{1 - q}", "For every real $q$,", "For $|q| < 1$,"),
    (r"\sum_{k=0}^\infty q^k = \frac{1}{1 - q}", "For $|q| > 1$,", "For $|q| < 1$,"),
    ("g(-3) = -6", "Let $g(t) = 2 t$ for $t > 0$. Then", "Let $g(t) = 2 t$ for $t < 0$. Then"),
    # What has ended
    ("|t| = t", r"If $t > 0$, then $\sqrt{t^2} = t$. Otherwise,", r"If $t > 0$, then $\sqrt{t^2} = t$. So"),
    ("e^t = 1 + t", "When $t = 0$ we get $e^t = 1$. For all real $t$,", "Assume $e^t = 1$. Then"),
    ("v^T M v = 0", "Suppose $M v = 0$. That is special. For every vector $v$,", "Suppose $M v = 0$. Then"),
    ("G^T = G", "Let $G = Z^T Z$. That is special. For any matrix $G$,", "Let $G = Z^T Z$. For any matrix $Z$,"),
    ("3^m = 3 m", "Base case: $m = 1$. Inductive step:", "Base case: $m = 1$. Then"),
    ("e^{b t} = e^t b", "Setting $b = 1$ gives the usual curve. In general,", "Setting $b = 1$, we get"),
    # What was never assumed
    ("|t| = t", "We cannot assume $t > 0$. We have", "We can assume $t > 0$. We have"),
    ("(M B)^2 = M^2 B^2", "Prove that $M B = B M$. Solution:", "Assume that $M B = B M$. Then"),
    ("t^3 = -27", "We reject $t = -3$. So", "We take $t = -3$. So"),
    ("p^2 = q^2", "Except when $p = q$,", "When $p = q$,"),
    ("p^2 + q^2 = 0", "So $p = 0$ or $q = 0$. Hence", "So $p = 0$ and $q = 0$. Hence"),
    ("t^3 = -8", "The roots are $t = 2$ and $t = -2$. For each,", "The root is $t = -2$. For it,"),
    (r"\|M v - c\| = 0", "The system $M v = c$ has no solution. Thus", "Suppose $M v = c$. Thus"),
    (r"\|M v - c\| = 0", "方程 $M v = c$ 无解。于是", "设 $M v = c$。于是"),
    (r"\sum_j c_j^2 = 0", "Suppose $c_j = 0$ for some $j$. Then", "Suppose $c_j = 0$ for all $j$. Then"),
    (r"\sum_{j=1}^m c_j = 0", "Suppose $c_j = 0$ for $j > r$. Then", "Suppose $c_j = 0$ for all $j$. Then"),
    (r"\sum_j c_j > 0", "Suppose some $c_j$ is positive. Then", "Suppose each $c_j$ is positive. Then"),
    ("|p q| = p q", "Let $p$ and $q$ be positive and negative respectively.", "Let $p$ and $q$ be positive."),
    ("M^T = M", "Let $M$ be a matrix with positive diagonal.", "Let $M$ be a positive diagonal matrix."),
    ("M^T = M", "设 $M$ 为三对角矩阵，则", "设 $M$ 为对角矩阵，则"),
    ("E[(U - V)^2] = 0", r"Let $U \overset{d}{=} V$. Then", "Let $U = V$. Then"),
]


@pytest.mark.parametrize(("step", "false_after", "true_after"), BY_ITS_WORDS)
def test_the_words_decide_whether_a_step_passes(step, false_after, true_after):
    assert not passes(false_after, step)
    assert passes(true_after, step)


@pytest.mark.parametrize(
    ("false", "true"),
    [
        ("E[Z]^2 = E[Z^2]", "E[Z - c]^2 = E[Z^2] - 2 c E[Z] + c^2"),
        (r"\exp(t)^2 = \exp(t^2)", r"\exp(t)^2 = \exp(2 t)"),
        (r"2\,000 \cdot 3 = 5\,000", r"2\,500 \cdot 2 = 5000"),
        (r"1~200 \cdot 2 = 2~200", "2.5e2 = 250"),
        (r"\sqrt 19 = 9", r"\sqrt{16} = 4"),
        ("2^10 = 3^10", "2^{10} = 1024"),
        ("|p + i q|^2 = (p + i q)^2", "|p + i q|^2 = p^2 + q^2"),
        (r"t = 3 \Leftarrow t^2 = 9", r"t^2 = 9 \Leftarrow (t - 1)^2 = t^2 - 2 t + 1"),
        (r"g \circ h = h \circ g", r"M \circ B = B \circ M"),
        (r"\frac{\partial}{\partial v_2} \|v\|^2 = 0", r"\frac{\partial}{\partial v_i} \|v\|^2 = 2 v_i"),
        (r"E[Y Z \mid Z] = Y E[Z \mid Z]", r"E[Y Z \mid Z] = Z E[Y \mid Z]"),
        (r"\int_{-2}^2 \frac{dt}{t} = 0", r"\int_{-2}^2 \sin t^3 \, dt = 0"),
    ],
)
def test_a_careless_reading_passes_nothing(false, true):
    assert not passes("We have", false)
    assert passes("We have", true)


def test_a_passing_topic_ends_with_the_next_sentence():
    assert passes("A cross product is no number. We leave it there. For numbers,", r"p \times q = q \times p")


def test_a_lasting_topic_ends_with_its_section():
    words = "Let $[t]$ be the integer part of $t$. It jumps. It is no smooth function.\n\n"
    assert not passes(f"{words}Clearly", "[3 t] = 3 [t]")
    assert passes(f"{words}# Algebra\n\nClearly", "[3 t] = 3 [t]")
