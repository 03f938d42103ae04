"""A brief run of the claims of probability that `make soundness` judges at length."""

import pytest

from derivation import terms as t
from tests.soundness import oracle, probability, run
from tests.soundness.structures import Sampler, general

u, v = t.Var("u"), t.Var("v")


def given_v(term):
    return t.ConditionalExpectation(term, (v,))


def test_no_claim_of_probability_is_misjudged():
    records = [probability.trial(number, every=5) for number in range(16)]
    assert {record["number"]: run.faults(record) for record in records if run.faults(record)} == {}
    assert sum(record["verdict"] == "proved" for record in records) >= 4
    assert sum(record["verdict"] == "refuted" for record in records) >= 7


@pytest.mark.parametrize(
    ("left", "right", "truth"),
    [
        (given_v(u), u, True),
        (given_v(t.Mul(v, u)), t.Mul(v, given_v(u)), True),
        (t.Mul(u, given_v(u)), t.Mul(u, u), False),
        (t.Mul(v, given_v(u)), t.Mul(v, t.Expectation(u)), False),
    ],
)
def test_a_conditional_expectation_is_judged_as_the_oracle_finds(left, right, truth):
    claim = t.Claim(t.equal(t.Expectation(left), t.Expectation(right)), (t.Fact(t.Random(u)), t.Fact(t.Random(v))))
    samplers = {"u": [Sampler(general, (0, 1))], "v": [Sampler(general, (0,))]}
    assert all(holds for _, holds in oracle.points(claim, samplers, seed=0, attempts=8)) is truth
    record = run.put_to_judges(claim, truth, alone=not truth)
    assert not run.faults(record)
    assert record["verdict"] in (("proved", "tested") if truth else ("refuted",))
