"""The step holds under another reading of its notation, which is too strained to pass it."""

from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.hearing import spared


def explain(failure: Failure) -> Explanation | None:
    if (outcome := spared(failure.outcome, failure.seed)) is None:
        return None
    evidence = {"its unknowns were all declared nearby": failure.is_declared}
    return Explanation(Rule.RIVAL_READING, outcome.reason, evidence, outcome=outcome)
