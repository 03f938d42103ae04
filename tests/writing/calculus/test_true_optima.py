"""A stated optimum is real, feasible and best, and nothing else is called the solution."""

import json

import numpy as np
import pytest

import derivation
from derivation import terms as t
from derivation.frontends import cli
from derivation.judges.crosscheck import optimiser
from derivation.judges.crosscheck.optimiser import Opinion
from derivation.meaning import read_problem
from derivation.writing.calculus import elimination, extrema
from numeric.descent import Values, minima
from tests.writing.calculus.objectives import DATA, real

SCALARS = real(x="", a="").split("; ")


@pytest.mark.parametrize(
    ("objective", "subject_to", "assume"),
    [
        ("(x-1)^2", "x > 2", ()),
        ("e^x + x", (), ()),
        ("x^3", (), ()),
        ("(x-a)^2", "x > 0", "a < 0"),
        ("e^x + a x", (), "a > 0"),
        (r"-x - \log x", (), ()),
        ("x", "0 < x < 1", ()),
    ],
)
def test_where_there_is_no_minimum_none_is_stated(objective, subject_to, assume):
    found = derivation.minimize(objective, "x", subject_to=subject_to, assume=assume, let=SCALARS)
    assert (found.outcome, found.solution, found.value, found.verified) == ("none", None, None, True)
    assert "no minimum" in found.markdown()
    assert "solution" not in found.markdown()


@pytest.mark.parametrize(
    ("objective", "wrt", "let", "subject_to", "result", "needs"),
    [
        ("(x-a)^2", "x", SCALARS, "x > 0", "a", ["a > 0"]),
        ("(x-a)^2", "x", SCALARS, "x < 3", "a", ["a < 3"]),
        (r"a x - \log x", "x", SCALARS, (), r"\frac{1}{a}", ["a > 0"]),
        ("e^x - a x", "x", SCALARS, (), r"\log(a)", ["a > 0"]),
        (
            r"\|y - X w\|^2",
            "w",
            DATA.split("; "),
            r"\|w\|^2 < 1",
            "(X^T X)^{-1} X^T y",
            [r"X^T X \text{ is invertible}", r"\lVert (X^T X)^{-1} X^T y \rVert^2 < 1"],
        ),
        (r"\frac12 (w-1)^2 + 2|w|", "w", (), (), "0", []),
        (r"\sqrt{x}", "x", (), (), "0", []),
    ],
)
def test_all_that_a_solution_needs_is_listed_and_on_the_page(objective, wrt, let, subject_to, result, needs):
    found = derivation.minimize(objective, wrt, let=let, subject_to=subject_to)
    assert (found.outcome, found.verified, found.result_latex, list(found.needs)) == ("global", True, result, needs)
    assert all(f"\n{need}\n" in found.markdown() for need in needs)


def test_a_local_maximum_on_the_constraint_is_not_taken_for_the_minimum():
    found = derivation.minimize("x^2 + y^2", ["x", "y"], subject_to="y = x^2 - 1")
    x, y = found.solution
    assert (found.outcome, str(found.value), str(x**2), str(y)) == ("global", "3/4", "1/2", "-1/2")


def test_a_local_minimum_that_is_beaten_is_not_the_solution():
    found = derivation.minimize("x^3 + y^3 - 3 x y", ["x", "y"])
    assert (found.outcome, found.verified, found.solution) == ("local", False, (1, 1))
    assert "saddle" in found.markdown()
    assert "The solution" not in found.markdown()


def test_a_stationary_point_of_an_unknown_kind_is_only_a_candidate():
    found = derivation.minimize("a x^3", "x", let=SCALARS)
    assert (found.outcome, found.verified, found.solution, found.solutions) == ("stationary", False, None, {})
    assert list(found.candidates.values()) == [0]
    assert "The solution" not in found.markdown()


def test_the_optimiser_stops_a_wrong_conclusion_whose_steps_are_all_right(monkeypatch):
    def careless(task, unknowns, constraints):
        found = elimination.eliminated(task, unknowns, constraints)
        return type(found)(found.outcome, {unknowns[0]: t.Zeros(*unknowns[0].shape)}, parts=found.parts)

    monkeypatch.setattr(extrema, "eliminated", careless)
    found = derivation.minimize(r"\|w - y\|^2", "w", let=r"w \in R^n")
    assert (found.verdict, found.verified, found.solution) == ("proved", False, None)
    assert "does better" in found.doubt
    assert "The solution" not in found.markdown()
    assert "global minimum" not in found.markdown()


@pytest.mark.parametrize(
    ("objective", "constraint", "point", "opinion"),
    [
        ("(x-1)^2", "x > 2", "1", Opinion.INFEASIBLE),
        ("(x-1)^2", r"x \ge 2", "2", Opinion.AGREES),
        ("(x-1)^2", r"x \ge 2", "3", Opinion.BETTER),
        ("e^x + x", "x < 9", r"\log(-1)", Opinion.UNDEFINED),
        ("x^3", "x < 9", "0", Opinion.BETTER),
        ("(x-a)^2", "x > 0", "a", Opinion.INFEASIBLE),
    ],
)
def test_the_optimiser_judges_a_point_on_the_problem_as_written(objective, constraint, point, opinion):
    read = read_problem(objective, wrt=["x"], let=SCALARS, subject_to=[constraint])
    problem = t.Optimum("min", read.expression, read.unknowns, read.constraints)
    assert optimiser.on_point(problem, (), {read.unknowns[0]: read_problem(point, let=SCALARS).expression}) is opinion


def test_descent_finds_the_best_point_on_a_curve():
    def parabola(rows):
        x, y = rows.T
        return Values(x**2 + y**2, (y - x**2 + 1)[:, None], -x[:, None])

    with np.errstate(all="ignore"):
        points, values = minima(parabola, np.array([[-2.0, 1.0], [1.0, -3.0]]))
    assert values[0] == pytest.approx(0.75)
    assert points[0] == pytest.approx([-(0.5**0.5), -0.5], abs=1e-3)


@pytest.mark.parametrize(
    ("objective", "status", "outcome"), [("x^2 - x", 0, "global"), ("x^3", 0, "none"), ("x^3 - 3 x", 1, "local")]
)
def test_the_command_exits_1_where_the_conclusion_is_not_verified(capsys, objective, status, outcome):
    assert cli.main(["minimize", objective, "--wrt", "x", "--format", "json"]) == status
    out, err = capsys.readouterr()
    assert (json.loads(out)["outcome"], json.loads(out)["verified"]) == (outcome, not status)
    assert ("not verified" in err) == bool(status)


@pytest.mark.parametrize(
    ("objective", "is_said"),
    [(r"-\sum_{j=1}^c y_j \log \frac{\exp(z_j)}{\sum_{k=1}^c \exp(z_k)}", False), (r"\sum_{j=1}^c y_j z_j^2", True)],
)
def test_only_one_term_is_said_to_hold_the_variable_only_if_it_does(objective, is_said):
    assert ("only one term" in derivation.grad(objective, "z_i").markdown()) == is_said
