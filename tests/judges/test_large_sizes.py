"""A claim is not passed because it holds at the small sizes that are cheap to draw."""

import pytest

from derivation.judges import judge
from derivation.meaning import read_claim

STATED = (r"A \in \mathbb{R}^{512 \times 64}", r"B \in \mathbb{R}^{64 \times 512}", r"x \in \mathbb{R}^{900}")
SYMBOLIC = (r"A, B \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}^n")


def judged(text, let, *assume):
    return judge(read_claim(text, let=let, assume=assume), seed=0)


@pytest.mark.parametrize(
    "text",
    [
        r"\operatorname{rank}(AB) \le 8",
        r"\operatorname{rank}(A) < 63",
        r"\|A\|_F \le 2 \|A\|_2",
        r"\|x\|_1 \le 9 \|x\|_2",
    ],
)
def test_a_stated_size_is_not_shrunk_to_pass(text):
    assert not judged(text, STATED).passed


def test_nor_under_an_assumption():
    assert not judged(r"\|x\|_1 \le 25", STATED, r"\|x\|_2 = 1").passed


@pytest.mark.parametrize(
    "text", [r"\operatorname{rank}(AB) \le 64", r"(3 AB)^T = 3 B^T A^T", r"\|A\|_2 \le \|A\|_F", r"\|x\|_2 \le \|x\|_1"]
)
def test_what_holds_at_all_sizes_still_passes(text):
    assert judged(text, STATED).passed


@pytest.mark.parametrize("text", [r"\operatorname{rank}(AB) \le 8", r"\|A\|_F \le 3 \|A\|_2", r"\|x\|_1 \le 6 \|x\|_2"])
def test_a_bound_is_tried_at_sizes_that_outgrow_its_number(text):
    assert judged(text, SYMBOLIC).failed


def test_a_size_may_be_an_exponent_in_a_bound():
    assert judged(r"\|x\|_1 \le 3^n \|x\|_2", SYMBOLIC).passed


def test_a_bound_that_fails_only_beyond_all_sizes_tried_is_not_passed():
    assert not judged(r"\operatorname{rank}(A) \le 100", SYMBOLIC).passed
