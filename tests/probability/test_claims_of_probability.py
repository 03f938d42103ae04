"""Claims of probability through `prove`: reading, both judges, and the laws that a proof cites."""

from pathlib import Path

import pytest

from derivation import prove
from derivation.judges.proof.kernel.probability import LAWS_OF_PROBABILITY

HERE = Path(__file__).parent
LINES = [line for line in (HERE / "claims.txt").read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
VERDICTS = {
    "proved": {"proved"},
    "passed": {"proved", "tested"},
    "failed": {"refuted", "conditional"},
    "unread": {"unread"},
}


@pytest.fixture(autouse=True)
def _without_hints(monkeypatch):
    """The search for a repair takes most of the time of a refutation, and has tests of its own."""
    monkeypatch.setattr("derivation.rules.repairing.find", lambda *_, **__: None)


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_a_claim_gets_its_verdict(line):
    expected, text = line.split(" ", 1)
    claim, *given = text.split(" @ ")
    let = [each.removeprefix("let ") for each in given if each.startswith("let ")]
    ruling = prove(claim, let=let, assume=[each for each in given if not each.startswith("let ")])
    assert str(ruling.verdict) in VERDICTS[expected], f"{text}: {ruling.reason}"


@pytest.mark.parametrize(
    ("claim", "assume", "law"),
    [
        (r"p(x) = \sum_z p(x, z)", [], "marginalisation"),
        (r"\mathrm{KL}(p \| q) \ge 0", [], "Jensen's inequality"),
        (r"E[E[X \mid Y]] = E[X]", [], "tower rule"),
    ],
)
def test_a_proof_names_its_law(claim, assume, law):
    assert any(law in line for line in prove(claim, assume=assume).proof)


def test_a_counterexample_gives_the_densities():
    found = prove(r"p(y \mid x) = p(x \mid y)").counterexample
    assert 0 < found[r"p(y \mid x)"] != found[r"p(x \mid y)"] > 0


def test_the_manual_lists_every_law():
    manual = (HERE.parents[1] / "docs" / "probability.md").read_text(encoding="utf-8")
    assert [name for name in LAWS_OF_PROBABILITY if f"**{name}**" not in manual] == []
