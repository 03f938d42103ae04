"""One ordinary assumption makes the step hold, and a word such as "by symmetry", said of no formula, may mean it."""

from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure


def explain(failure: Failure) -> Explanation | None:
    if not (word := failure.link.cues.loose_reason) or not (needed := failure.assumption):
        return None
    reason = f'it holds if {needed.text}, which "{word}" may mean'
    return Explanation(Rule.LOOSE_REASON, reason, directive=f"assume {needed.text}")
