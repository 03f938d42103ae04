"""Notation that was once misread, so that a false step passed or its true twin was accused."""

import pytest

from derivation.rules import Options, check_text

PASSES = {"proved", "tested"}
FINDINGS = {"refuted", "ill-shaped", "conditional"}

# What is let, the left side, a true right side and a false one.
UNDERSTOOD = [
    (r"a \in \mathbb{R}; u_0 = 1; u_k = k a", "u_0 =", "1", "0"),
    ("f(a) = a^2", "f[b] =", "b^2", "a^2 b"),
    (r"g(a) = \frac{d}{da} (a b)", "g(b) =", "b", "2 b"),
    ("", "e^2 e^a =", "e^{a+2}", "e^{2a}"),
    ("", "I_{ij} =", r"\delta_{ij}", "1"),
    (r"f(n) = n + \sum_{i=1}^n i", "f(3) =", "9", r"3 + \sum_{i=1}^n i"),
    (r"x, y \in \mathbb{R}^n; f(k) = k x_k", "f(2) =", "2 x_2", "2 x_k"),
    ("f(k) = k^2", r"\sum_{k=1}^3 f(k+1) =", "29", "14"),
    ("f(k) = k^2", r"\sum_{k=1}^n f(2k) =", r"4 \sum_{k=1}^n k^2", r"\sum_{k=1}^n k^2"),
    (r"x, y \in \mathbb{R}^n; f(k) = k^2", "x_k f(2) =", "4 x_k", "k^2 x_k"),
    (r"a, b \in \mathbb{R}; f(x_1, x_2) = x_1 - x_2", "f(a, b) =", "a - b", "0"),
    ("f(x_1, x_2) = x_1 x_2^2", "f(x_2, x_1) =", "x_2 x_1^2", "x_1^3"),
    ("f(x_1, x_2) = x_1 + x_2", "f(3, x_2) =", "3 + x_2", "6"),
    (r"x, y \in \mathbb{R}^n; f(x) = x^T y", r"\nabla f(y) =", "y", "2 y"),
    (r"x, y \in \mathbb{R}^n; f(x) = x^T x", r"\nabla_x f(y) =", "2 y", "0"),
    (r"x, y \in \mathbb{R}^n; f(x) = x \cdot x", "f(2 y) =", "4 y^T y", r"4 y \odot y"),
    (r"a, b \in \mathbb{R}; f(a) = a^2", r"\frac{df}{da}(3) =", "6", "6 a"),
    (r"a, b \in \mathbb{R}; f(a) = a^2", r"\frac{\partial f}{\partial a}(a) =", "2 a", "2 a^2"),
    (r"a, b \in \mathbb{R}; f(a,b) = a^2 b", r"\frac{\partial f}{\partial a}(a, b) =", "2 a b", "2 a"),
    (r"a, b \in \mathbb{R}; f(a) = 2 a", "f^3(b) =", "8 b^3", "8 a^3 b"),
    (r"a, b \in \mathbb{R}; h(a) = 2 a", "h^2(b) =", "4 b^2", "4 a^2 b"),
    (r"x, y \in \mathbb{R}^n; A \in \mathbb{R}^{n \times n}; f(x) = A x", "f'(x) =", "A", r"A \mathbf{1}"),
    (r"x, y \in \mathbb{R}^n; k \in \mathbb{R}; z = k x", r"\sum_{k=1}^3 z =", "3 z", "6 x"),
    (r"x, y \in \mathbb{R}^n", r"\sum_{i \neq j} x_i x_j =", r"(\sum_i x_i)^2 - x^T x", "0"),
    (
        r"x, y \in \mathbb{R}^n",
        r"\prod_{i=1}^n x_i \prod_{i=1}^n y_i =",
        r"\prod_{i=1}^n (x_i y_i)",
        r"\prod_{i=1}^n (x_i y_i^n)",
    ),
    (
        r"x, y \in \mathbb{R}^n",
        r"\prod_{i=1}^n x_i / \prod_{j=1}^n y_j =",
        r"\prod_{i=1}^n \frac{x_i}{y_i}",
        r"\prod_{i=1}^n \frac{x_i}{y_i^n}",
    ),
    (r"x, y \in \mathbb{R}^n", r"x_1 + \dots + x_{n-2} + x_n =", r"\sum_{i=1}^n x_i - x_{n-1}", r"\sum_{i=1}^n x_i"),
    (r"x, y \in \mathbb{R}^n", r"x_n + x_1 + \dots + x_{n-1} =", r"\sum_{i=1}^n x_i", "0"),
    (r"x, y \in \mathbb{R}^n", r"x_1 + \dots + x_m + x_n =", r"x_n + \sum_{i=1}^m x_i", r"\sum_{i=1}^n x_i"),
    (r"x, y \in \mathbb{R}^n", "|x|_2^2 =", "x^T x", "x_2^2"),
    (r"x, y \in \mathbb{R}^n", "|x|_1 =", r"\sum_i |x_i|", "|x_1|"),
    (
        r"A \in \mathbb{R}^{n \times n}",
        r"\delta_{ij} =",
        r"0, \quad 1 \le i < j \le n",
        r"0, \quad 1 \le i \le j \le n",
    ),
    (r"x_i \in \mathbb{R}^n; k(x_i, x_j) = x_i^T A x_j", "k(x_j, x_i) =", "x_j^T A x_i", "x_i^T A x_i"),
    (r"a, b \in \mathbb{R}", r"\log_2^2 8 =", "9", "3"),
    (r"A \in \mathbb{R}^{n \times n}", r"A^{\dagger}_{ij} =", r"(A^{\dagger})_{ij}", "1/A_{ij}"),
]
REFUSED = [
    (r"a, b \in \mathbb{R}; f(a) = 2 a", "f^{-1}(a) =", "a/2", "1/2"),
    (r"a, b \in \mathbb{R}", r"\tan^{-1}(\tan 1) =", "1", r"1/\tan(\tan 1)"),
    (r"a, b \in \mathbb{R}", r"\tanh^{-1}(\tanh a) =", "a", r"1/\tanh(\tanh a)"),
    (r"x, y \in \mathbb{R}^n", r"x_m + x_{m+2} + \dots + x_n =", "", r"\sum_{i=m}^n x_i"),
    (r"x, y \in \mathbb{R}^n", r"x_n + x_{n-1} + \dots + x_m =", r"\sum_{i=m}^n x_i", r"\sum_{i=n}^m x_i"),
    ("", r"n + 1 + 2 + \dots + m =", r"n + \sum_{i=1}^m i", r"\sum_{i=n}^m i"),
    ("", "(-1)^i =", r"1, \quad i = 2, 4, \dots, 2n", ""),
    (r"a, b \in \mathbb{R}", r"\frac{d^3}{da^3} a^4 =", "24 a", "d^2 a"),
    (r"a, b \in \mathbb{R}; f(a) = a^2", "f(a)' =", "2 a", "a^2"),
    (r"a, b \in \mathbb{R}", "(a^2)' =", "2 a", "a^2"),
    (r"a, b \in \mathbb{R}", r"\sin'(a) =", r"\cos a", r"\sin a"),
    (r"a, b \in \mathbb{R}", r"\tanh'(a) =", r"1 - \tanh^2 a", r"\tanh a"),
    ("", r"1 + 3 + \dots + n =", "", r"\sum_{i=1}^n i"),
    ("", r"n + \dots + 1 =", r"\sum_{i=1}^n i", r"\sum_{i=n}^1 i"),
]


def verdict(lets, claim):
    lines = [f"<!-- derivation: let {each} -->" for each in lets.split("; ") if each]
    text = "\n".join([*lines, "<!-- derivation: claim -->", f"$$ {claim} $$", ""])
    return next(step.verdict.value for step in check_text(text, options=Options()).steps if step.line > len(lines))


@pytest.mark.parametrize(("lets", "left", "true", "false"), UNDERSTOOD)
def test_the_true_side_passes_and_the_false_one_is_found(lets, left, true, false):
    assert verdict(lets, f"{left} {true}") in PASSES
    assert verdict(lets, f"{left} {false}") in FINDINGS


@pytest.mark.parametrize(("lets", "left", "true", "false"), REFUSED)
def test_what_is_not_understood_is_neither_accused_nor_passed(lets, left, true, false):
    assert not true or verdict(lets, f"{left} {true}") not in FINDINGS
    assert not false or verdict(lets, f"{left} {false}") not in PASSES


def test_a_range_holds_after_another_qualifier():
    assert verdict("", r"\delta_{i1} \delta_{ij} + \delta_{i1} = 0, \quad i \neq j, \quad i = 2, \dots, n") in PASSES
