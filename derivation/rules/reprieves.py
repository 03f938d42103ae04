"""Before a step is accused, it is weighed with what the walk has put aside and the author may still mean."""

from dataclasses import replace
from functools import reduce

from derivation.meaning.readings import Goal
from derivation.meaning.scope import Scope
from derivation.rules.outcomes import Outcome
from derivation.rules.weighing import Effort, weigh


def lapsed_excuse(goal: Goal, scope: Scope, seed: int) -> str | None:
    names = scope.closure(goal.names(scope))
    lapsed = tuple(each for each in scope.lapsed if scope.names_in(each) & names)
    if not lapsed:
        return None
    restored = replace(scope, assumptions=(*lapsed, *scope.assumptions))
    outcome = weigh(goal, restored, seed=seed, effort=Effort.SECOND_LOOK)
    if not (outcome.passed and outcome.judgement):
        return None
    used = {fact.text for fact in outcome.judgement.uses}
    needed = next((each for each in lapsed if each.text in used), lapsed[-1])
    return f"it holds with {needed.text}{needed.place}, but that may no longer be meant"


def as_first_defined(goal: Goal, scope: Scope, seed: int) -> Outcome | None:
    """A pass with the definitions that were replaced by a line which could not be judged, and may hold a slip."""
    newest = (
        scope.definitions[name][0] for name in sorted(scope.closure(goal.names(scope))) if name in scope.definitions
    )
    if not (first := [each.replaces for each in newest if each.replaces]):
        return None
    outcome = weigh(goal, reduce(Scope.defining, first, scope), seed=seed, effort=Effort.SECOND_LOOK)
    return outcome if outcome.passed else None
