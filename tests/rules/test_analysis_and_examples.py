"""Steps of analysis and worked examples with a slip in them. docs/notation.md has right ones, which are tested too."""

import pytest

import derivation
from derivation.judges import judge
from derivation.meaning import read_claim


@pytest.mark.parametrize(
    "text",
    [
        r"\int_0^2 3 x^2 - 1 \, dx = 7",
        r"\int_{-1}^2 |x| \, dx = \frac{3}{2}",
        r"\int \ln x \, dx = x \ln x + x + C",
        r"\lim_{n \to \infty} (1 + 2/n)^n = e",
        r"\lim_{x \to -\infty} \tanh x = 1",
        r"\sum_{k=1}^\infty \frac{1}{k (k + 1)} = 2",
        r"\cos x = 1 - x^2 + O(x^4)",
        r"\frac{1}{1 + x} = 1 - x - x^2 + \cdots",
        r"\frac{d}{dx} \cos^{-1} x = \frac{1}{\sqrt{1 - x^2}}",
        r"\log_{1/3} x = \log_3 x",
        r"\Gamma(5) = 5!",
        r"\sqrt[3]{-8} = 2",
        r"\sqrt{3} \approx 1.74",
        r"\frac{7}{2} = 7\frac{1}{2}",
        r"y^3 = 1 % y \in \{-1, 1\}",
        r"\max_i (x_i + y_i) = \max_i x_i + \max_i y_i",
        r"(A B)^H = B^H A^T",
        r"e^{i \pi} = 1",
        r"x_k = A^{k+1} x_0 % x_{k+1} = A x_k",
    ],
)
def test_a_wrong_step_is_refuted(text):
    claim, *facts = text.split(" % ")
    assert judge(read_claim(claim, assume=facts), seed=0).failed


@pytest.mark.parametrize(
    "claim",
    [
        r"\sin x \approx x",
        r"n^2 + n = n^2 + O(n)",
        r"\sum_{k=1}^\infty \frac{1}{k} = 5",
        r"\sum_{k=0}^\infty (-1)^k = \frac{1}{2}",
        r"\int_0^1 \frac{1}{x} dx = 0",
        r"\lim_{x \to 0} \frac{|x|}{x} = 1",
    ],
)
def test_what_has_no_value_or_no_exact_meaning_is_unread(claim):
    assert derivation.prove(claim).verdict == "unread"


def matrix(*rows):
    return r"\begin{bmatrix} " + r" \\ ".join(" & ".join(map(str, row)) for row in rows) + r" \end{bmatrix}"


LET_A = f"Let $$A = {matrix((4, 1), (2, 3))}$$ "
AUGMENTED = matrix((1, 1, 3), (2, -1, 0))
EXAMPLES = {
    "named row operation": (f"$${AUGMENTED} \\xrightarrow{{R_2 - 2R_1}} {matrix((1, 1, 3), (0, -3, '?'))}$$", -6, 6),
    "row equivalence": (f"$${AUGMENTED} \\sim {matrix((1, 1, 3), (0, 1, '?'))}$$", 2, 3),
    "eigenvalue": (LET_A + r"Its eigenvalues are $\lambda_1 = 5$ and $\lambda_2 = ?$.", 2, 3),
    "rounded eigenvalue": (
        f"The matrix $$A = {matrix((1, 1), (1, 0))}$$ has the eigenvalue $\\lambda = ?$.",
        1.618,
        1.628,
    ),
    "eigenvector": (LET_A + r"An eigenvector is $v_1 = (1, ?)^T$.", 1, 2),
    "second eigenvector": (LET_A + r"An eigenvector is $v_1 = (1, 1)^T$. Likewise $$v_2 = (1, ?)^T.$$", -2, 2),
    "product": (f"We want the SVD of $$A = {matrix((1, 2), (0, 1))}$$ So $$A^T A = {matrix((1, 2), (2, '?'))}$$", 5, 4),
    "complex entries": (r"Let $z$ be a vector with complex entries. Then $$\|z\|^2 = z^? z.$$", "H", "T"),
    "substitution": (r"Let $$x_{k+1} = a x_k + u_k.$$ Then $$x_2 = a x_1 + u_1 = a^? x_0 + a u_0 + u_1.$$", 2, 3),
    "system": (r"We solve $$2x + y = 7, \quad x - y = 2.$$ The solution is $x = 3$ and $y = ?$.", 1, 2),
    "recurrence": (r"Let $$h_t = a h_{t-1} + u_t.$$ Unrolled, $$h_t = a^t h_0 + \sum_{s=1}^t a^{?} u_s.$$", "t-s", "s"),
    "rounded value": (r"The probability is $$\frac{0.02}{0.3} \approx ?.$$", 0.067, 0.076),
    "range": (r"Let $0 < p < 1$. Then $$p^2 ? p.$$", "<", ">"),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_worked_example_passes_and_its_slip_is_flagged(name, folder):
    text, right, wrong = EXAMPLES[name]
    (good,) = derivation.check(folder("right.md", text.replace("?", str(right)))).files
    assert good.steps[-1].verdict.is_pass
    assert not good.warnings
    assert not any(step.verdict.is_finding for step in good.steps)
    (bad,) = derivation.check(folder("wrong.md", text.replace("?", str(wrong)))).files
    assert bad.steps[-1].verdict.is_finding or bad.warnings


@pytest.mark.parametrize(
    "text",
    [
        LET_A + r"We regularise with $\lambda = 0.1$.",
        r"We solve $$x^2 - x = 6.$$ One root is $x = 3$, and the other is $x = -2$.",
        r"On the line $$2x + y = 7$$ lies the point with $x = 1$.",
        f"The map sends $${matrix((1, 0), (0, 0))} \\to {matrix((0, 2), (3, 0))}$$",
    ],
)
def test_a_value_that_claims_nothing_is_not_accused(text, folder):
    (file,) = derivation.check(folder("notes.md", text)).files
    assert not file.warnings
    assert not any(step.verdict.is_finding for step in file.steps)
