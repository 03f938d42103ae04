"""The numeric judge, with no help from the prover, on claims that fool a careless sampler."""

import re
from pathlib import Path

import pytest

from derivation.judges.crosscheck import Agreement, Counterexample, Undecided, crosscheck
from derivation.meaning import read_claim


def declaration(text):
    name, _, sizes = text.partition(":")
    shape = r" \times ".join(sizes.split(","))
    return rf"{name} \in \mathbb{{R}}" + (f"^{{{shape}}}" if shape else "")


def items(text):
    return [item.strip() for item in text.split(";") if item.strip()]


def traps():
    for line in Path(__file__).with_name("traps.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            truth, let, assume, claim = (part.strip() for part in re.split(r"(?<= )\|(?= )", line, maxsplit=3))
            yield pytest.param(
                truth, list(map(declaration, items(let))), items(assume), claim, id=f"{assume} => {claim}"
            )


@pytest.mark.parametrize(("truth", "let", "assume", "claim"), list(traps()))
def test_trap(truth, let, assume, claim):
    outcome = crosscheck(read_claim(claim, let=let, assume=assume), seed=0)
    if truth == "vacuous":
        assert isinstance(outcome, Undecided)
        assert outcome.vacuous
    elif truth == "true":
        assert isinstance(outcome, Agreement)
        assert outcome.confirmed
    else:
        assert isinstance(outcome, Counterexample)
