"""A mean, a variance, a determinant or a trace that only the words give."""

import pytest

from tests.notes import last

CASES = {
    "a variance": (r"The random variable $U$ has variance $v$. Then $$\operatorname{Var}(3 U) = %s$$", "9 v", "3 v"),
    "a spread": (
        r"The random variable $U$ has standard deviation $s$. Then $$\operatorname{Var}(2 U) = %s$$",
        "4 s^2",
        "4 s",
    ),
    "a mean": (r"Let $U$ be a random variable with mean 4. Then $$E[2 U + 1] = %s$$", "9", "8"),
    "a determinant": (r"Let $C$ be a square matrix with determinant 5. Then $$\det(C^2) = %s$$", "25", "10"),
    "a trace": (r"Let $C$ be a square matrix whose trace is 5. Then $$\operatorname{tr}(3 C) = %s$$", "15", "5"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_value_in_words_decides_the_step(name):
    notes, right, wrong = CASES[name]
    assert last(notes % right).verdict.value in ("proved", "confirmed")
    assert last(notes % wrong).verdict.value not in ("proved", "confirmed")


def test_a_conditional_variance_is_not_the_variance():
    notes = r"Given $k$, the reading $u$ is normal with mean $k$ and variance 3. So $$\operatorname{Var}(u) = 3$$"
    assert last(notes).verdict.value not in ("proved", "confirmed")


@pytest.mark.parametrize(
    "notes",
    [
        r"The inverse of $C$ has determinant 3. So $$\det(C^2) = 9$$",
        r"Let $U$ be random. The square of $U$ has mean 4. So $$E[2 U] = 8$$",
        r"Let $U$ be random. The square of $U$ has mean $m$. So $$E[2 U] = 2 m$$",
        r"Let $U$ be a random variable with mean one half. So $$E[2 U] = 2$$",
        r"Let $U$ be a random variable with variance 1,000. So $$\operatorname{Var}(2 U) = 4$$",
    ],
)
def test_a_value_of_something_else_or_a_part_of_one_passes_no_step(notes):
    assert not last(notes).verdict.is_pass
