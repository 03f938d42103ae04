"""Long chains and large families of definitions meet a counted limit, and no right step is accused for it."""

from derivation.meaning.limits import MOST_DEPTH, MOST_MEMBERS
from derivation.rules import Options, check_text
from tests.benchmark.hard_shapes import chained_definitions, long_sentence


def test_a_chain_past_the_limit_names_it_and_a_later_slip_is_still_found():
    steps = check_text(chained_definitions(MOST_DEPTH + 4), options=Options()).steps
    assert [str(MOST_DEPTH) in step.reason for step in steps if step.verdict == "unread"] == [True]
    assert steps[-1].verdict == "refuted"


def test_a_forgotten_member_is_no_ground_for_a_finding():
    last = MOST_MEMBERS + 1
    claims = f"So\n\n$$a_{{{last}}} - c = {last} b$$\n\nand\n\n$$a_{{{last}}} - a_{{1}} = {last - 1} b$$\n"
    *_, kept, forgotten = check_text(f"{long_sentence(last)}\n{claims}", options=Options()).steps
    assert kept.verdict == "proved"
    assert not forgotten.verdict.is_finding
