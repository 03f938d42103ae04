"""A brief run of what `make soundness` does at length."""

from tests.soundness import run

BRIEF = range(240)


def test_no_claim_is_misjudged_and_most_true_ones_are_proved(tmp_path):
    records = run.run(BRIEF, tmp_path / "ledger.jsonl", every=6)
    assert {record["number"]: run.faults(record) for record in records if run.faults(record)} == {}
    assert sum(record["verdict"] == "proved" for record in records) >= 0.85 * len(BRIEF) / 2
    assert sum(record["verdict"] == "refuted" for record in records) >= 0.98 * len(BRIEF) / 2


def test_a_stopped_run_goes_on_where_it_was(tmp_path, monkeypatch):
    ledger, heard, trial = tmp_path / "ledger.jsonl", [], run.trial
    first = run.run(range(0, 4, 2), ledger)
    monkeypatch.setattr(run, "trial", lambda number, every: heard.append(number) or trial(number, every))
    again = run.run(range(0, 6, 2), ledger)
    assert heard == [4]
    assert [record["verdict"] for record in again[:2]] == [record["verdict"] for record in first]
