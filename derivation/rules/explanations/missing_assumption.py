r"""The step is false, but true under one ordinary assumption: `\nabla_x x^T A x = 2 A x` if A is symmetric."""

from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure


def explain(failure: Failure) -> Explanation | None:
    evidence = {
        "its symbols are all new": failure.link.has_new_symbols,
        "the prose says much of a symbol": failure.link.has_discussed_symbols,
    }
    is_hopeful = len(failure.unrelated) <= 1 and failure.could_matter(Rule.MISSING_ASSUMPTION, evidence)
    return Explanation(Rule.MISSING_ASSUMPTION, evidence=evidence) if is_hopeful and failure.assumption else None
