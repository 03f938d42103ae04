"""An edit that is read in the state of the step's own reading means what a full reading gives, or is left to one."""

import pytest

from derivation.meaning import relevance
from derivation.meaning.directives import stated
from derivation.meaning.readings import Goal, readings_of
from derivation.meaning.records import Statement
from derivation.meaning.rereading import Rereading
from derivation.syntax.latex import parse_expression

LET = (r"X \in \mathbb{R}^{m \times n}", r"w \in \mathbb{R}^n", r"y \in \mathbb{R}^m", "r = y - X w")


def goal_of(text):
    lhs, rhs = map(parse_expression, text.split(" == "))
    return Goal(Statement(lhs, "=", rhs))


def both_ways(step, *edits):
    scope = stated([step.replace("==", "=")], LET)
    assumptions = relevance.standing(scope, goal_of(step).names(scope))
    rereading = Rereading(goal_of(step), scope, assumptions, strict=False, attempts=2)
    return [(rereading.edited(goal), readings_of(goal, scope, assumptions).first) for goal in map(goal_of, edits)]


@pytest.mark.parametrize(
    ("step", "edits"),
    [
        ("r^T r == y^T y + 2 y^T X w", ["r^T r == y^T y - 2 y^T X w", "r^T r == y^T y + 3 w^T X^T y"]),
        (r"\|r\|^2 == \sum_{i=1}^m (y_i + 1)^2", [r"\|r\|^2 == \sum_{i=1}^m (y_i - 1)^2"]),
        (r"w^T w == \sum_i w_i^3", [r"w^T w == \sum_i w_i^2", r"w^T w == \sum_i 2 w_i^3"]),
        ("X (I + X^T X) == (I - X X^T) X", ["X (I + X^T X) == (I + X X^T) X"]),
    ],
)
def test_an_edit_means_what_a_full_reading_gives(step, edits):
    for quick, full in both_ways(step, *edits):
        assert quick.meaning is full.meaning


@pytest.mark.parametrize("edit", ["X^T r == X^T y + X y", "X^T r == X^T y + z"])
def test_an_edit_with_other_shapes_or_symbols_is_left_to_a_full_reading(edit):
    (quick, _), (after, full) = both_ways("X^T r == X^T y + w", edit, "X^T r == X^T y - w")
    assert quick is None
    assert after.meaning is full.meaning
