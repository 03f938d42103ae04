"""A brief run of the claims of analysis that `make soundness` judges at length."""

from tests.soundness import analysis, run


def test_no_claim_of_analysis_is_misjudged():
    records = [analysis.trial(number) for number in range(2 * len(analysis.KINDS))]
    assert [record["digest"] for record in records if run.faults(record) or record["verdict"] == "unread"] == []
