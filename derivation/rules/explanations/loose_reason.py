"""One ordinary assumption makes the step hold, and a word such as "by symmetry", said of no formula, may mean it.

The word stands in the step's own sentence, or names that very assumption in one of the last few.
"""

import re

from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure


def explain(failure: Failure) -> Explanation | None:
    cues = failure.link.cues
    if not (cues.loose_reason or cues.loose_words) or not (needed := failure.assumption):
        return None
    naming = (each.text for each in cues.loose_words if re.search(each.meaning, needed.words))
    if not (word := cues.loose_reason or next(naming, None)):
        return None
    reason = f'it holds if {needed.fact.text}, which "{word}" may mean'
    return Explanation(Rule.LOOSE_REASON, reason, directive=f"assume {needed.fact.text}")
