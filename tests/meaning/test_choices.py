"""Overrides that change no answer of a reading would only repeat it."""

import pytest

from derivation.meaning.choices import NATURAL, PLAUSIBLE, Chooser, Question

KIND, REACH, UNASKED = Question("kind", "x"), Question("reach"), Question("kind", "y")


@pytest.mark.parametrize(
    ("overrides", "repeats"),
    [
        ({KIND: "column"}, True),
        ({KIND: "column", UNASKED: "matrix"}, True),
        ({KIND: "column", REACH: "all"}, True),
        ({KIND: "column", REACH: "no option"}, True),
        ({KIND: "column", REACH: "one"}, False),
        ({UNASKED: "matrix"}, False),
    ],
)
def test_a_reading_is_repeated_only_if_every_answer_is_the_same(overrides, repeats):
    chooser = Chooser({KIND: "column"}, {})
    chooser.ask(KIND, {"scalar": NATURAL, "column": PLAUSIBLE})
    chooser.ask(REACH, {"all": NATURAL, "one": PLAUSIBLE})
    assert chooser.is_repeated_by(overrides) is repeats
