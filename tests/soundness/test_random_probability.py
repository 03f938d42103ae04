"""A brief run of the claims of probability that `make soundness` judges at length."""

from tests.soundness import probability, run


def test_no_claim_of_probability_is_misjudged():
    records = [probability.trial(number, every=5) for number in range(16)]
    assert {record["number"]: run.faults(record) for record in records if run.faults(record)} == {}
    assert sum(record["verdict"] == "proved" for record in records) >= 4
    assert sum(record["verdict"] == "refuted" for record in records) >= 7
