"""One ordinary assumption makes the step hold, and a word such as "by symmetry", said of no formula, may mean it.

The word stands in the step's own sentence, or names that very assumption in one of the last few. Or a remark beside the
step, such as "if X and Y are independent", sets a condition or has such a word.
"""

import re

from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.syntax.prose import vocabulary

_TELLING = re.compile("|".join((rf"^\W*(?:{vocabulary.SUBORDINATE})(?![a-z])", *vocabulary.REASONS)), re.IGNORECASE)


def explain(failure: Failure) -> Explanation | None:
    cues = failure.link.cues
    remark = next(filter(_TELLING.search, failure.link.chain.statement.remarks), None)
    if not (remark or cues.loose_reason or cues.loose_words) or not (needed := failure.assumption):
        return None
    naming = (each.text for each in cues.loose_words if re.search(each.meaning, needed.words))
    if not (word := remark or cues.loose_reason or next(naming, None)):
        return None
    reason = f'it holds if {needed.fact.text}, which "{word}" may mean'
    return Explanation(Rule.LOOSE_REASON, reason, directive=f"assume {needed.fact.text}")
