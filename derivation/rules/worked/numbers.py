"""A number that is given to a few digits, and a step of row reduction. No later step rests on either."""

from dataclasses import replace

from derivation.meaning.analysis.approximations import shows_a_number
from derivation.meaning.analysis.row_operations import is_row_reduction, shows_its_rows
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Scope
from derivation.rules import repairing, steps
from derivation.rules.catalogue import Rule
from derivation.rules.conclusions import weighed
from derivation.rules.decisions import Decision, accused
from derivation.rules.failure import Failure
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result


def _accused(link: Link, scope: Scope, outcome: Outcome, seed: int) -> Decision:
    return accused(link, scope, outcome, repairing.find(link, Goal(link.statement), scope, outcome, seed), seed)


def as_approximation(link: Link, scope: Scope, options: Options) -> Decision | None:
    if link.statement.sign != "approx" or not shows_a_number(link.statement):
        return None
    outcome = judge_step(Goal(link.statement), scope, seed=options.seed, strict=link.order == "claim")
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if outcome.result is not Result.FAILED:
        return None
    if link.order == "claim":
        return _accused(link, scope, outcome, options.seed)
    return replace(weighed(Failure(link, scope, outcome, options.seed), options), scope=scope)


def as_row_reduction(link: Link, scope: Scope, options: Options) -> Decision | None:
    if not is_row_reduction(link.statement):
        return None
    outcome = judge_step(Goal(link.statement), scope, seed=options.seed)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if outcome.result is not Result.FAILED or not (link.order == "claim" or shows_its_rows(link.statement)):
        return None
    decision = _accused(link, scope, outcome, options.seed)
    if not decision.step.verdict.is_finding:
        return decision
    note = link.statement.note
    reason = f"this is not what {note} gives" if note else "no row operations lead from one matrix to the other"
    return replace(decision, step=replace(decision.step, reason=reason, rule=Rule.WORKED_EXAMPLE, difference=None))
