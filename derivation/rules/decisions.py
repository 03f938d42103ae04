"""A decision on a link: the step to report, and the scope that the next link sees."""

from dataclasses import dataclass, replace

from derivation.judges import judge
from derivation.meaning.faults import Mismatch
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Scope
from derivation.results import Step, Verdict
from derivation.rules import hints, steps
from derivation.rules.customs import is_rounding
from derivation.rules.links import Link
from derivation.rules.misfits import excuse_for, introduces_notation
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result

_SHAPE_EDITS = 80  # tried on an ill-shaped step


@dataclass(frozen=True)
class Decision:
    step: Step
    scope: Scope
    outcome: Outcome | None = None  # where the link was weighed


def given(link: Link, scope: Scope, reason: str) -> Decision:
    return Decision(link.step(Verdict.GIVEN, reason), scope)


def undecided(link: Link, scope: Scope, outcome: Outcome, reason: str | None = None) -> Decision:
    return Decision(steps.undecided(link, outcome, reason), scope, outcome)


def accused(link: Link, scope: Scope, outcome: Outcome, repair: hints.Repair | None, options: Options) -> Decision:
    """A finding, provided that the judges confirm what a first look in floats has seen."""
    if isinstance(outcome.fault, Mismatch):
        return Decision(steps.mended(link, steps.ill_shaped(link, outcome.fault, scope), repair), scope, outcome)
    assert outcome.claim
    assert outcome.reading
    written = (link.left.node, link.right.node, *(each.body for each in outcome.reading.definitions))
    if not link.order and link.statement.sign == "=" and is_rounding(outcome.claim, written, options.seed):
        return undecided(link, scope, outcome, "its sides agree only if numbers are rounded")
    judgement = judge(outcome.claim, seed=options.seed)
    if judgement.failed:
        return Decision(steps.refuted(link, outcome, judgement, repair, options.seed), scope, outcome)
    reason = "rounding hides whether it holds" if judgement.passed else judgement.reason
    return undecided(link, scope, replace(outcome, judgement=judgement, result=Result.UNDECIDED), reason)


def unfit(link: Link, scope: Scope, outcome: Outcome, options: Options, *, is_claim: bool) -> Decision:
    """A link that has no well-shaped reading. Only a claim can be repaired: of a definition, any edit would pass."""
    if outcome.result is Result.UNDECIDED:
        return undecided(link, scope, outcome)
    if not link.order and (excuse := excuse_for(link, scope, outcome, is_claim)):
        return undecided(link, scope, outcome, f"{excuse}: {outcome.reason}")
    if not link.order and introduces_notation(link, scope):
        return given(link, scope, "a definition")
    repair = steps.find_repair(link, Goal(link.statement), scope, outcome, options, _SHAPE_EDITS) if is_claim else None
    return accused(link, scope, outcome, repair, options)
