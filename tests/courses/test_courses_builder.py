import re
import runpy
from pathlib import Path

import pytest

from derivation.courses.lecture import Lecture, equals, exp, norm, simplify, sizes, total
from derivation.errors import DerivationError
from derivation.rules import Options, check_text
from derivation.terms.typeset import latex

m, n = sizes("m n")


@pytest.fixture
def lecture():
    return Lecture("Title")


def test_the_example_in_the_docs_runs_and_passes_the_checker(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "writing.md").read_text(encoding="utf-8")
    program, printed = re.search(r"(?s)```python\n(.*?)```.*?```text\n(.*?)```", page).groups()
    (tmp_path / "example.py").write_text(program, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    runpy.run_path("example.py")
    assert capsys.readouterr().out == printed
    steps = check_text(
        Path("weighted.md").read_text(encoding="utf-8"), kind="markdown", path=None, options=Options()
    ).steps
    assert {step.verdict for step in steps} == {"proved", "given"}


def test_a_formula_prints_as_it_was_typed(lecture):
    k = lecture.index("k", m)
    A, x = lecture.let("A", n, n), lecture.let("x", n, over=k)
    typed = total(k, norm(A @ x - 0.5 * x) ** 2) / m + m * A[1, 2] - x.at(k, 1).T @ A[:, 1]
    expected = r"\frac{1}{m} \sum_{k=1}^m \Bigl\lVert A x_k - \frac{1}{2} x_k \Bigr\rVert^2 + m A_{12} - x_1^T A_{:,1}"
    assert latex(typed.term) == expected


def test_a_shape_is_displayed_unless_the_prose_gives_it(lecture):
    lecture.say(r"Take $x \in \mathbb{R}^n$ and $y \in \mathbb{R}^m$.")
    lecture.let("x", n), lecture.let("y", n)
    assert re.findall(r"(?s)\$\$\n(.*?)\n\$\$", lecture.handout().markdown()) == [r"y \in \mathbb{R}^n"]


def test_a_wrong_line_is_reported_and_not_raised(lecture):
    x = lecture.let("x", n)
    lecture.chain(x + x, equals(3 * x, "count"))
    assert [step.verdict for step in lecture.handout().failures] == ["refuted"]


MISUSES = {
    "cannot multiply n×1 by n×1": lambda lecture, x: x @ x,
    "cannot compare": lambda lecture, x: lecture.chain(x, equals(x.T, "why")),
    "no move changes": lambda lecture, x: lecture.chain(x, simplify("why")),
    "cannot be assumed": lambda lecture, x: lecture.assume(m < n),
    "not a formula": lambda lecture, x: x + "1",
    "whole row or column": lambda lecture, x: x[1:2],
    "made by `define`": lambda lecture, x: x.body,
    "cannot solve": lambda lecture, x: lecture.solve(exp(x) + x == 0, x),
    "no closed form": lambda lecture, x: lecture.minimize(norm(exp(x)) ** 2 + norm(x) ** 2, x)[x],
}


@pytest.mark.parametrize("message", MISUSES)
def test_misuse_gets_a_message(lecture, message):
    with pytest.raises(DerivationError, match=message):
        MISUSES[message](lecture, lecture.let("x", n))
