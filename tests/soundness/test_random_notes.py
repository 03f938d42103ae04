"""A brief run of what `make soundness` does at length with claims that are written as notes."""

from tests.soundness.text import run
from tests.soundness.text.topics import TOPICS, holds

BRIEF = range(300)


def test_no_false_claim_passes_and_no_true_one_is_a_finding(tmp_path):
    records = run.run(BRIEF, tmp_path / "ledger.jsonl")
    assert {record["number"]: run.faults(record) for record in records if run.faults(record)} == {}
    assert sum(record["verdict"] in ("proved", "tested") for record in records) >= 0.9 * len(BRIEF) / 2


def test_each_topic_has_a_true_side_and_a_false_one():
    for topic in TOPICS:
        premises = (topic.premise, None) if topic.premise in run.wording.ENDED else (topic.premise,)
        assert {holds(topic.left, right, premise) for right in topic.rights for premise in premises} == {True, False}
