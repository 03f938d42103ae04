"""A decision on a link: the step to report, a warning perhaps, and the scope that the next link sees."""

from dataclasses import replace

from derivation.frozen import frozen
from derivation.judges import judge
from derivation.meaning.faults import Mismatch
from derivation.meaning.scope import Scope
from derivation.results import Caution, Step, Verdict
from derivation.rules import hints, steps
from derivation.rules.catalogue import Rule
from derivation.rules.links import Link
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.ruling import Ruling


@frozen
class Decision:
    step: Step
    scope: Scope
    outcome: Outcome | None = None  # where the link was judged
    warning: Caution | None = None
    ruling: Ruling | None = None  # where it failed, and the rules were weighed

    @property
    def is_remark(self) -> bool:
        return self.step.verdict.is_finding or self.warning is not None


def given(link: Link, scope: Scope, rule: Rule, reason: str) -> Decision:
    return Decision(replace(link.step(Verdict.GIVEN, reason), rule=rule), scope)


def undecided(link: Link, scope: Scope, outcome: Outcome, reason: str | None = None) -> Decision:
    return Decision(steps.undecided(link, outcome, reason), scope, outcome)


def accused(link: Link, scope: Scope, outcome: Outcome, repair: hints.Repair | None, seed: int) -> Decision:
    """A finding, provided that the judges confirm what a first look in floats has seen."""
    if isinstance(outcome.fault, Mismatch):
        return Decision(steps.mended(link, steps.ill_shaped(link, outcome.fault, scope), repair), scope, outcome)
    assert outcome.claim
    judgement = judge(outcome.claim, seed=seed)
    if judgement.failed:
        return Decision(steps.refuted(link, outcome, judgement, repair, seed), scope, outcome)
    reason = "rounding hides whether it holds" if judgement.passed else judgement.reason
    return undecided(link, scope, replace(outcome, judgement=judgement, result=Result.UNDECIDED), reason)


def crashed(link: Link, decision: Decision, message: str) -> Decision:
    """After a fault of the product's own. What the judges confirmed in spite of it stands."""
    step = replace(decision.step, reason=f"{decision.step.reason}; but {message}")
    if not (step.verdict.is_pass or step.verdict.is_finding):
        step = replace(link.step(Verdict.UNREAD, message), rule=Rule.INTERNAL_ERROR)
    return replace(decision, step=replace(step, internal_error=True))
