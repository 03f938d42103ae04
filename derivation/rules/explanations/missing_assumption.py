r"""The step is false, but true under one ordinary assumption: `\nabla_x x^T A x = 2 A x` if A is symmetric."""

from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure


def explain(failure: Failure) -> Explanation | None:
    if len(failure.unrelated) > 1 or not failure.assumption:
        return None
    evidence = {
        "its symbols are all new": failure.link.has_new_symbols,
        "the prose says much of a symbol": failure.link.has_discussed_symbols,
    }
    return Explanation(Rule.MISSING_ASSUMPTION, evidence=evidence)
