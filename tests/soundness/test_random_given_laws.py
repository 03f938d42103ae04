"""A brief run of the notes under given laws that `make soundness` judges at length."""

from tests.soundness import given_laws


def test_no_probability_under_a_given_law_is_misjudged():
    results = [given_laws.trial(number) for number in range(2 * len(given_laws.LAWS))]
    assert not any(map(given_laws.is_fault, results))
    assert sum(outcome != "undecided" for _, outcome in results) >= len(results) // 2
