"""The step holds with an assumption that seems to have ended, or that is itself suspected, and may still be meant."""

from dataclasses import replace

from derivation.meaning.records import Statement
from derivation.meaning.relevance import with_conditions
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.judging import Effort, judge_step


def explain(failure: Failure) -> Explanation | None:
    scope = failure.scope
    names = scope.closure(failure.goal.names(scope))
    lapsed = tuple(each for each in scope.lapsed if scope.names_in(each) & names)
    if not lapsed:
        return None
    restored = replace(scope, assumptions=(*lapsed, *scope.assumptions))
    if set(lapsed).isdisjoint(with_conditions(restored, failure.goal.names(scope))):
        return None
    outcome = judge_step(failure.goal, restored, seed=failure.seed, effort=Effort.BRIEF)
    if not (outcome.passed and outcome.judgement):
        return None
    used = {fact.text for fact in outcome.judgement.uses}
    needed = next((each for each in lapsed if each.text in used), lapsed[-1])
    directive = f"assume {needed.text}" if isinstance(needed.content, Statement) else "assume ..."
    reason = f"it holds with {needed.text}{needed.place}, but that may no longer be meant"
    return Explanation(Rule.LAPSED_ASSUMPTION, reason, directive=directive)
