"""Pages of homework: numbers that outlast a heading, results that words name, and laws that words tell.

Each passage has its right text and a slip in its last step, as <right|slip>.
"""

# ruff: noqa: E501

import re

import pytest
import sympy

from derivation import terms as t
from derivation.rules import Options, check_text
from derivation.rules.worked.glossary import RESULTS
from derivation.syntax.prose.quantities import WORDS

NEXT = "\n\n## Next\n\n"
MATRIX = r"Let $$M = \begin{pmatrix} 4 & 2 \\ 2 & 10 \end{pmatrix}.$$ "
CHAIN = r"The chain has $$T = \begin{pmatrix} 0.9 & 0.1 \\ 0.4 & 0.6 \end{pmatrix}.$$ "
WAIT = r"Let $W \sim \text{Exp}(\lambda)$. "
SAMPLE = r"The sample $y_1, \dots, y_n$ has the density $f(y; a) = a y^{a - 1}$ for $0 < y < 1$, with $a > 0$. "
DATA = "We measured 2, 4, 4 and 6. "

FLAGGED = {
    "numbers from before a heading": rf"We have $u = 6$ and $v = 4$.{NEXT}$$r = \frac{{u}}{{2 v}} = <0.75|0.85>$$",
    "the end of an undecided chain": r"Let $d = g - h = (1, 2)^T$ and $B = d d^T$. Then $\operatorname{tr} B = <5|3>$.",
    "the number of an expression": rf"We found $q(7) = 3$.{NEXT}$$c = 2 q(7)^2 + 1 = <19|13>$$",
    "an acronym": r"With $TP = 30$ and $FN = 10$, $$r = \frac{TP}{TP + FN} = <0.75|0.25>$$",
    "an iterate": r"Let $z_{k+1} = z_k / 2 + 1$ and $z_0 = 6$. Then $z_2 = <3|4>$.",
    "a closed form": r"Let $b_{n+1} = 3 b_n + 2$ and $b_0 = 0$. Then $b_n = 3^n <-|+> 1$.",
    "unknowns that cancel": r"Let $u \in \mathbb R^3$ and $G = I - 2 u u^T / (u^T u)$. So $\det G = <-1|1>$.",
    "a unit": r"$$\log_2 12 \approx <3.585|2.585>\ \text{bits}$$",
    "a false alarm": r"The chance of a false alarm is $$1 - 0.8^3 \approx <0.488|0.512>$$",
    "a product that is no size": r"The margin is $2.5 \times 1.3 \approx <3.25|3.75>$.",
    "an integral called I": r"Let $I = \int_0^1 x \, dx$. Then $$I^2 = \frac{1}{<4|2>}$$",
    "whole periods": r"$$c_m = \int_0^\pi u \cos(m u) \, du = \frac{(-1)^m <-|+> 1}{m^2}$$",
    "a prime on tanh": r"$$\tanh'(a) = 1 <-|+> \tanh^2(a)$$",
    "cases in words": r"Let $g(u) = u$ if $u > 0$, else $u / 4$. Then $g(-8) = <-2|-8>$.",
    "a sequence in brackets": r"Let $w[n] = 3^{-n}$. Then $$\sum_{n=0}^\infty w[n] = \frac{3}{<2|4>}$$",
    "entries of an argument": r"Let $g(v) = v_1 v_2$. Then $$g((2, 3)^T) = <6|5>$$",
    "columns in words": r"Let $C$ be the matrix with columns $u = (1, 2)^T$ and $v = (0, 3)^T$. Then $$\det C = <3|6>$$",
    "angle brackets": r"Let $U \sim N(0, a^2)$. $$\langle U^4\rangle=<3|2>a^4$$",
    "a scale": r"Let $U \sim N(0, a^2)$. $$\int_0^\infty e^{-r^2 / a^2} \, dr = \frac{a \sqrt\pi}{<2|4>}$$",
    "the unit square": r"Take $f_{UV}(u, v) = 4 u v$ on the unit square. $$E[U V] = \frac{4}{<9|7>}$$",
    "short names on both sides": r"Take $f_{XY}(x, y) = x + y$ on the unit square. $$\sigma_{X-Y}^2 = \sigma_X^2 + \sigma_Y^2 <-|+> 2 C_{XY}$$",
    "listed values": r"$V$ takes the values $0$, $2$ and $4$ with probabilities $0.5$, $0.25$ and $0.25$. $$E[V] = <1.5|2.5>$$",
    "a die": r"Let $Z$ be the outcome of a fair die. $$E[Z^2] = \frac{<91|81>}{6}$$",
    "heads": r"Let $K$ be the number of heads in $m$ tosses of a fair coin. $$\operatorname{Var}(K) = \frac{m}{<4|2>}$$",
    "an endless sample": r"Let $Y_1, Y_2, \dots$ be iid with mean $\mu$ and variance $\tau^2$. $$\operatorname{Var}(\sum_{i=1}^m Y_i) = <m|m^2> \tau^2$$",
    "a random count": r"Let $S = \sum_{i=1}^K Y_i$. $$\operatorname{Var}(K a) + E[K] = <a^2|a> \operatorname{Var}(K) + E[K]$$",
    "an eigenvalue after a heading": rf"$$B = \begin{{pmatrix}} 2 & 1 \\ 1 & 2 \end{{pmatrix}}$${NEXT}The larger eigenvalue is $\lambda_1 = <3|4>$.",
    "a root": r"We need $$u^3 + u = 10$$ so $u = <2|3>$.",
    "a positive part": r"$$(2 - 7)^+ + (4 - 1)_+ = <3|2>$$",
    "a third derivative": r"Let $g(u) = u^4$. Then $$g'''(u) = <24|12> u$$",
    "a dot": r"Let $y(t) = \cos t$. Then $$\dot y(t) = <-|+>\sin t$$",
    "a partial derivative at a point": r"Let $g(u, v) = u^2 v$. $$\frac{\partial g}{\partial u}(1, 2) = <4|2>$$",
    "degrees": r"$$\arctan(0.75) \approx <36.9|53.1>^\circ$$",
    "digits that are cut off": r"$$\ln 2 = <0.6931|0.6831>\ldots$$",
    "a sum over members": r"Let $y_1 = 1$, $y_2 = 2$, $y_3 = 6$. $$\sum_{i=1}^3 y_i^2 = <41|39>$$",
    "a median": WAIT + r"The median is $m = \frac{\ln <2|3>}{\lambda}$.",
    "a survival function": WAIT + r"The survival function is $S(t) = e^{<-|>\lambda t}$.",
    "a log-likelihood": SAMPLE + r"The log-likelihood is $$\ell(a) = n \ln a + (a <-|+> 1) \sum_{i=1}^n \ln y_i$$",
    "a normalising constant": r"Let $p(y) = c y^3$ for $0 < y < 2$. The constant is $c = \frac{1}{<4|8>}$.",
    "an inverse function": r"Let $g(u) = 2 u + 6$. The inverse is $h(v) = v / 2 <-|+> 3$.",
    "an antiderivative": r"Let $g(u) = u e^u$. An antiderivative is $G(u) = (u <-|+> 1) e^u$.",
    "a Taylor polynomial": r"Let $g(u) = \cos u$. The Taylor polynomial is $T_2(u) = 1 <-|+> u^2 / 2$.",
    "a stationary distribution": CHAIN + r"The stationary distribution is $\pi = (<4/5, 1/5|1/5, 4/5>)$.",
    "an entry of a power": CHAIN + r"$$p_{12}^{(n)} = 0.2 <-|+> 0.2 (0.5)^n$$",
    "a characteristic polynomial": MATRIX + r"The characteristic polynomial is $q(z) = z^2 <-|+> 14 z + 36$.",
    "a Cholesky factor": MATRIX + r"The Cholesky factor is $L = \begin{pmatrix} 2 & 0 \\ 1 & <3|2> \end{pmatrix}$.",
    "a minimiser": r"Let $g(u) = u^2 - 6 u$. The minimiser is $v = <3|6>$.",
    "a singular value": MATRIX + r"The singular value is $\sigma_1 = 7 + \sqrt{<13|15>}$.",
    "a solution": MATRIX + r"With $b = (6, 12)^T$, the solution is $x = (1, <1|2>)^T$.",
    "a sample mean": DATA + r"The mean is $\bar y = <4|5>$.",
    "a sample variance": DATA + r"The variance is $s^2 = \frac{<8|10>}{3}$.",
}

UNACCUSED = {
    "another unit": r"With $U = 5$ and $R = 2000$, $$J = U / R = 2.5\ \text{mA}$$",
    "two units": r"$$2^{20} \times 8\text{ bytes} = 8\text{ MiB}$$",
    "a number called I": r"The exact value is $I = e - 2 \approx 0.718$.",
    "an observed value": r"Let $u \sim N(0, 1)$. We see $u = 2 \cdot 1$. Still $E[u^2] = 1$.",
    "values that words gave": r"Let $L(p) = p^a (1 - p)^b$. With three heads and one tail, its mode is $\hat p = 3/4$.",
    "an equation to be solved": r"Take $u = 3$." + NEXT + r"Now solve $u^2 + u = 0$.",
    "a new problem": rf"Let $B = 2 \cdot 3$.{NEXT}Let $B$ be a matrix. Here $\det B = 5$.",
    "one unknown of two": r"We get $$2 x_1 + 3 x_2 = 5$$ and so $$x_2 = 1$$",
    "one case of a function": r"For small arguments $g(u) = u^2 / (2 c)$. Otherwise $$g(u) = u - c / 2$$ With $c = 2$ we have $g(1) = 1/4$.",
    "a modulus": r"Work modulo 7. $$3 \cdot 5 = 15 = 1$$",
    "a whole quotient": r"With integer division, $$\frac{7}{2} = 3$$",
    "a sine of degrees": r"$$\sin 30 = 0.5$$",
    "an angle in degrees": r"We have $\theta = 30$ degrees, so $$\sin\theta = 0.5$$",
    "a rate in percent": r"The rate is $r = 5$ percent, so $$1000 (1 + r) = 1050$$",
    "a sum of waves": r"$$\sum_{k=0}^{N-1} e^{2 \pi i k / N} = 0$$",
    "an update": r"Let $w = (1, 2)$ and $x = (1, 1)$. $$w = w + x = (2, 3)$$ and now $$w \cdot x = 5$$",
    "a generator": r"Take $$Q = \begin{pmatrix} -2 & 2 \\ 1 & -1 \end{pmatrix}$$ The stationary distribution is $\pi = (1/3, 2/3)$.",
    "a discrete median": r"Let $K \sim \text{Bin}(3, 0.4)$. The median is $m = 1$.",
    "a quantity of something else": WAIT + r"The median of the sample is $m = 4$.",
}

UNPASSED = {
    "a number that is said again": r"We found $q(7) = 3$." + NEXT + "So $q(7) = 3$.",
    "a value whose input has changed": rf"With $a = 1$, $y = a + c = 2$.{NEXT}Take $a = 5$. Now $2 y = 4$.",
    "a function of entries": r"Let $g(v) = v_1^2 + v_2^2$. Then $g(a) = g(b)$.",
    "a maximum for a minimiser": r"Let $g(u) = 4 u - u^2$. The minimiser is $v = 2$.",
    "a minimum that is only local": r"Let $g(u) = 3 u^4 - 4 u^3 - 12 u^2$. The minimiser is $v = -1$.",
    "the wrong singular value": MATRIX + r"The largest singular value is $\sigma_1 = 7 - \sqrt{13}$.",
    "a full factor": r"Let $$M = \begin{pmatrix} 5 & 4 \\ 4 & 5 \end{pmatrix}.$$ The Cholesky factor is $L = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}$.",
    "a point that is denied": r"Let $g(u) = u^3$. It is not maximised at $v = 0$.",
}


def checked(text, choice=1):
    return check_text(re.sub(r"<([^<>|]*)\|([^<>|]*)>", rf"\{choice}", text), options=Options())


@pytest.mark.parametrize("kind", FLAGGED)
def test_the_right_step_passes_and_its_slip_is_flagged(kind):
    right, wrong = checked(FLAGGED[kind], 1), checked(FLAGGED[kind], 2)
    assert right.steps[-1].verdict.is_pass
    assert not right.warnings
    assert not any(step.verdict.is_finding for step in right.steps)
    assert wrong.warnings or wrong.steps[-1].verdict.is_finding


@pytest.mark.parametrize("kind", UNACCUSED)
def test_what_may_be_right_is_not_accused(kind):
    report = checked(UNACCUSED[kind])
    assert not report.warnings
    assert not any(step.verdict.is_finding for step in report.steps)


@pytest.mark.parametrize("kind", UNPASSED)
def test_what_was_not_shown_does_not_pass(kind):
    assert not checked(UNPASSED[kind]).steps[-1].verdict.is_pass


def test_a_value_after_words_of_change_is_no_finding():
    text = r"Let $\theta \sim \text{Beta}(2, 2)$. After 7 heads and 3 tails, $$E[\theta] = \frac{9}{14}$$"
    assert not any(step.verdict.is_finding for step in checked(text).steps)


def test_a_named_result_is_cited_in_the_reading():
    assert "it is the median of W" in checked(FLAGGED["a median"]).steps[-1].reading[0]


def test_each_result_has_words_or_is_known_by_its_letters():
    assert all(each.name in WORDS or each.is_customary for each in RESULTS)
    assert set(WORDS) <= {each.name for each in RESULTS}


def test_the_terms_of_a_series_have_one_shape():
    n = sympy.Symbol("n")
    with pytest.raises(t.ShapeError):
        t.Series(t.Var("a", n, 1), n, 0, sympy.oo)


def test_an_expansion_is_no_fault_beside_a_series_of_derivatives():
    series = r"$$g(u) = \sum_{n=0}^\infty \frac{g^{(n)}(a)}{n!} (u - a)^n$$ "
    report = checked(series + r"So $$g(u + h) \approx g(u) + g'(u) h$$")
    assert not any(step.internal_error for step in report.steps)


def test_an_expansion_in_a_vector_passes():
    text = r"Let $a, h \in \mathbb R^n$. $$e^{a^T h} \approx 1 <+|-> a^T h$$"
    assert checked(text, 1).steps[-1].verdict.is_pass
    assert not checked(text, 2).steps[-1].verdict.is_pass
