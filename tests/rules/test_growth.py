"""Long chains and large families of definitions meet a counted limit, and no right step is accused for it."""

import pytest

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


@pytest.mark.parametrize(
    ("start", "step", "verdict"),
    [
        ("$g_0 = u$", r"\int_0^1 g_{40} \, du = \frac{1}{2} (1 + a)^{40}", "tested"),
        ("$g_0 = u$", r"\lim_{u \to 0} g_{40} = 0", "tested"),
        (r"$u \sim \mathcal{N}(0, 1)$ and $g_0 = u$", r"\mathbb{E}_{p(u)}[g_{40}] = \int p(u) g_{40} \, du", "proved"),
        (r"$u \sim \mathcal{N}(0, 1)$ and $g_0 = u$", r"g_{40} \sim \mathcal{N}(0, a)", "unread"),
        (r"$g_0 = \frac{\partial L}{\partial u}$", "g_{40} = (1 + a) g_{39}", "proved"),
    ],
)
def test_no_notation_walks_shared_definitions_as_a_tree(start, step, verdict):
    chain = "".join(f"$$g_{{{k}}} = g_{{{k - 1}}} + a g_{{{k - 1}}}$$\n\n" for k in range(1, 41))
    notes = rf"Let $a \in \mathbb{{R}}$, $u \in \mathbb{{R}}$, {start}." + f"\n\n{chain}Therefore\n\n$${step}$$\n"
    assert check_text(notes, options=Options()).steps[-1].verdict == verdict
