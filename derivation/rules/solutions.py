"""`w^* = ...` defines a name, and also claims that it solves the equation or the problem before it."""

from dataclasses import replace

from derivation.meaning import customs
from derivation.meaning.learning import Head
from derivation.meaning.names import ZERO, Name, items_of
from derivation.meaning.optima import split_optimum
from derivation.meaning.probability.worked_moments import is_worked_moment
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Assumption, Definition, Scope, Statement
from derivation.rules import steps, stipulations
from derivation.rules.conclusions import concluded
from derivation.rules.decisions import Decision
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Result
from derivation.rules.ruling import Level, rule_on
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Role

_ONLY_STATIONARY = "the gradient vanishes there, and whether it is a minimum or a maximum is not judged"


def as_solution(head: Head, link: Link, scope: Scope, options: Options) -> Decision | None:
    name, unknown = head.name, head.name.unmarked
    is_open = all(each.constraints is not None for each in scope.definitions.get(name, ()))
    is_solved = Role.CONDITION in link.cues.roles and link.role in (Role.CONDITION, Role.CONSEQUENCE)
    if (
        (name.arity and not (is_solved and name == unknown))
        or unknown.sub
        or head.parameters
        or not (is_open and link.formula.display)
    ):
        return None
    if unknown in scope.definitions.keys() - {name} or unknown in scope.survey.names(link.statement.rhs):
        return None
    symbol = link.statement.lhs if name.arity else s.Symbol(unknown.letter, unknown.font, unknown.accents)
    latest = [scope.names_in(each) for each in stipulations.equations(scope) if each.passing][-1:]
    is_stated = bool(latest) and unknown in latest[0] and name not in latest[0] - {unknown}
    supposed = scope if is_stated else _stationary(symbol, unknown, link, scope)
    if supposed is None or (is_stated and name == unknown) or split_optimum(link.statement.rhs):
        return None
    if name != unknown:
        words = f"{name.latex} is the {unknown.latex} that is solved for"
        supposed = supposed.defining(Definition(name, (), None, symbol, words, scope.place))
    outcome = judge_step(Goal(link.statement), supposed, seed=options.seed, effort=Effort.BRIEF)
    if outcome.passed:
        step = steps.passed(link, outcome, options)
        step = step if is_stated else replace(step, reason=f"{step.reason}; {_ONLY_STATIONARY}")
        return Decision(step, stipulations.stipulate(link, scope).scope, outcome)
    is_claimed = is_stated or is_solved or (name != unknown and link.role is not Role.DEFINITION)
    if outcome.result is not Result.FAILED or not is_claimed:
        return None
    failure = Failure(link, supposed, outcome, options.seed, is_solution=True)
    ruling = rule_on(failure)
    if ruling.level is Level.SILENCE:
        return None
    decision = replace(concluded(failure, ruling, options), ruling=ruling)
    return replace(
        decision, scope=scope if decision.step.verdict.is_finding else stipulations.stipulate(link, scope).scope
    )


def _stationary(symbol: s.Node, unknown: Name, link: Link, scope: Scope) -> Scope | None:
    """The scope with the condition that the latest objective in the unknown has no slope, which prose often skips."""
    if link.role not in (Role.CONDITION, Role.CONSEQUENCE) and link.statement.lhs == symbol:
        return None
    objectives = [
        found[0]
        for name, found in scope.definitions.items()
        if (name.letter in customs.OBJECTIVE or name.font in ("word", "density") or found[0].constraints == ())
        and not (name.arity or (name.is_bold and found[0].constraints is None) or scope.is_stale(found[0].place))
        and not is_worked_moment(found[0])
        and scope.leads_to(found[0].body, unknown)
    ]
    if not objectives:
        return None
    body = max(objectives, key=lambda each: (each.place.paragraph, each.place.line or 0)).body
    first, *rest = items_of(body)
    objective = (
        problem[1]
        if (problem := split_optimum(body))
        else rest[0]
        if first == s.Word("exp") and len(rest) == 1
        else body
    )
    slope = s.Juxtaposition((s.Script(s.Operator("nabla"), symbol), s.Fence("(", ")", (objective,))))
    condition = Assumption(Statement(slope, "=", ZERO), f"{unparse(slope)} = 0", scope.place, passing=True)
    return replace(scope, assumptions=(*(each for each in scope.assumptions if not each.passing), condition))
