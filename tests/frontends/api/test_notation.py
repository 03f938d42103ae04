"""docs/notation.md is true."""

import re
from pathlib import Path

import pytest

import derivation

PAGE = (Path(__file__).parents[3] / "docs" / "notation.md").read_text(encoding="utf-8")
EXAMPLES = [line for block in re.findall(r"```latex\n(.*?)```", PAGE, re.DOTALL) for line in block.splitlines()]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.partition("%")[0].strip())
def test_an_example_passes(example):
    claim, _, granted = example.partition("%")
    orders = [order.strip().partition(" ") for order in granted.split(";")]
    let, assume = ([text for word, _, text in orders if word == wanted] for wanted in ("let", "assume"))
    ruling = derivation.prove(claim.strip(), let=let, assume=assume)
    assert ruling, f"{ruling.verdict}: {ruling.reason}"
