"""The numeric judge: it evaluates a claim as written, at points that meet its facts."""

from derivation.crosscheck.outcomes import Agreement, Counterexample, Outcome, Undecided, Value
from derivation.terms import Claim

__all__ = [
    "Agreement",
    "Counterexample",
    "Outcome",
    "Undecided",
    "Value",
    "crosscheck",
    "numpy_code",
    "screen",
    "shrink",
]


def crosscheck(claim: Claim, *, seed: int, proved: bool = False) -> Outcome:
    return Undecided("the numeric judge is not built yet")


def screen(claim: Claim, *, seed: int) -> bool | None:
    return None


def shrink(claim: Claim, counterexample: Counterexample, *, seed: int) -> Counterexample:
    return counterexample


def numpy_code(claim: Claim, counterexample: Counterexample) -> str:
    return ""
