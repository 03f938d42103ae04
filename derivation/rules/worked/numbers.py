"""A number that is given to a few digits, a step of row reduction, and a square that is given a number."""

from dataclasses import replace

from derivation.meaning import customs
from derivation.meaning.analysis.approximations import shows_a_number
from derivation.meaning.analysis.row_operations import is_row_reduction, shows_its_rows
from derivation.meaning.learning import define, head_of
from derivation.meaning.names import TWO, without_superscript
from derivation.meaning.readings import Goal
from derivation.meaning.records import Statement
from derivation.meaning.scope import Scope
from derivation.rules import repairing, steps
from derivation.rules.catalogue import Rule
from derivation.rules.conclusions import weighed
from derivation.rules.decisions import Decision, accused, given
from derivation.rules.failure import Failure
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.worked.known_numbers import filled_in
from derivation.rules.worked.values import is_numeric
from derivation.syntax.latex import syntax as s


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


def as_named_square(link: Link, scope: Scope, _: Options) -> Decision | None:
    """`s^2 = 2.5` gives s a value, where nothing else does."""
    left, right = link.statement.lhs, link.statement.rhs
    if not (link.is_first and link.statement.sign == "=" and isinstance(left, s.Script) and left.sup == TWO):
        return None
    head = head_of(root := without_superscript(left), scope)
    if not head or head.name.letter not in customs.SQUARED or link.order or link.cues.hedged or link.is_implied:
        return None
    is_stated = any(head.name in scope.names_in(each) for each in scope.assumptions if not scope.is_stale(each.place))
    is_array = "array" in scope.survey.uses[head.name] or any(isinstance(each, s.Matrix) for each in s.walk(right))
    if is_stated or is_array or scope.is_bound(head.name) or link.is_alone:
        return None
    if not is_numeric(right, filled_in(Statement(right, "=", TWO), scope).scope):
        return None
    after = define(scope, head, Statement(root, "=", s.Root(right, span=right.span)), link.text)
    return given(link, after, Rule.DEFINITION, "a definition")
