"""The prover on textbook claims, written in LaTeX, and on their false neighbours."""

import pytest
import textbook

from derivation.judges.crosscheck import screen
from derivation.judges.proof import prove


@pytest.mark.parametrize("line", textbook.TRUE)
def test_a_true_claim_is_proved_and_explained(line):
    claim = textbook.claim_of(line)
    proof = prove(claim)
    assert proof is not None
    assert set(proof.uses) <= set(claim.facts)
    sentences = proof.explain()
    assert sentences
    assert all(sentence.count("$") % 2 == 0 and "#" not in sentence for sentence in sentences)


@pytest.mark.parametrize("line", textbook.MISSED)
def test_a_true_claim_beyond_the_search_gives_none(line):
    """When one of these is proved, take away its question mark."""
    assert prove(textbook.claim_of(line)) is None


@pytest.mark.parametrize("line", textbook.FALSE)
def test_a_false_claim_is_not_proved(line):
    assert prove(textbook.claim_of(line)) is None


@pytest.mark.parametrize("line", textbook.TRUE[::7])
def test_the_numeric_judge_agrees(line):
    assert screen(textbook.claim_of(line), seed=0) is not False
