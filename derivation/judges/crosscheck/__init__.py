"""The numeric judge: it evaluates a claim as written, at points that meet its facts. See docs/numeric-judge.md."""

from derivation.judges.crosscheck.cases import domain_conditions
from derivation.judges.crosscheck.large_sizes import SMALL_SIZE, at_all_sizes, small_sizes_suffice
from derivation.judges.crosscheck.outcomes import Agreement, Counterexample, Outcome, Undecided, Value
from derivation.judges.crosscheck.verdicts import (
    crosscheck,
    fails_like,
    numpy_code,
    screen,
    shrink,
    special_counterexample,
)

__all__ = [
    "SMALL_SIZE",
    "Agreement",
    "Counterexample",
    "Outcome",
    "Undecided",
    "Value",
    "at_all_sizes",
    "crosscheck",
    "domain_conditions",
    "fails_like",
    "numpy_code",
    "screen",
    "shrink",
    "small_sizes_suffice",
    "special_counterexample",
]
