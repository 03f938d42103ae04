"""`w^* = ...` defines a name, and also claims that it solves the equation or the problem before it."""

from dataclasses import replace

from derivation.judges import judge
from derivation.meaning import customs
from derivation.meaning.learning import Head, define, head_of
from derivation.meaning.names import TWO, ZERO, Name, items_of, without_superscript
from derivation.meaning.optima import split_optimum
from derivation.meaning.probability.worked_moments import is_worked_moment
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Assumption, Definition, Scope, Statement
from derivation.rules import steps, stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.conclusions import concluded
from derivation.rules.decisions import Decision, undecided
from derivation.rules.explanations.assertion import is_constrained, is_varied
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.ruling import Level, rule_on
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Role

_NEAR = 2  # paragraphs, of which words between two displays are one
_DRAWING = (Role.CONDITION, Role.CONSEQUENCE)
_ONLY_STATIONARY = "the gradient vanishes there, and whether it is a minimum or a maximum is not judged"


def unknown_in(link: Link, scope: Scope) -> Head | None:
    """A left side that can be solved for although it cannot be defined: a variance, or a member that recurs."""
    lhs = link.statement.lhs
    if not link.is_first or link.statement.sign != "=":
        return None
    if isinstance(lhs, s.Script) and lhs.sup == TWO:
        head = head_of(without_superscript(lhs), scope)
        return head if head and head.name.letter in customs.DEVIATION else None
    head = head_of(lhs, scope)
    return head if head and head.indices else None


def as_solution(head: Head, link: Link, scope: Scope, options: Options) -> Decision | None:
    name, unknown, rhs = head.name, head.name.unmarked, link.statement.rhs
    is_open = all(each.constraints is not None for each in scope.definitions.get(name, ()))
    if unknown.sub or head.parameters or not (is_open and link.formula.display) or split_optimum(rhs):
        return None
    if unknown in scope.definitions.keys() - {name} or unknown in scope.survey.names(rhs):
        return None
    if name.arity and (name != unknown or link.role not in _DRAWING):
        return None
    latest = [scope.names_in(each) for each in stipulations.equations(scope) if each.passing][-1:]
    is_stated = bool(latest) and unknown in latest[0] and name not in latest[0] - {unknown}
    if is_stated and name == unknown:
        return _as_consequence(unknown, link, scope, options)
    symbol = link.statement.lhs if name.arity else s.Symbol(unknown.letter, unknown.font, unknown.accents)
    is_said = Role.CONDITION in link.cues.roles and link.role in _DRAWING
    if not (
        supposed := scope if is_stated else (is_said or not name.arity) and _stationary(symbol, unknown, link, scope)
    ):
        return None
    if name != unknown:
        words = f"{name.latex} is the {unknown.latex} that is solved for"
        supposed = supposed.defining(Definition(name, (), None, symbol, words, scope.place))
    outcome = judge_step(Goal(link.statement), supposed, seed=options.seed, effort=Effort.BRIEF)
    if outcome.passed:
        return _upheld(link, scope, outcome, options, is_stated=is_stated)
    failure = Failure(link, supposed, outcome, options.seed, is_solution=True)
    if not (is_stated or is_said or (name != unknown and link.role is not Role.DEFINITION)):
        return None
    if is_stated or not (is_said and head_of(link.statement.lhs, scope)):
        return _remarked_on(failure, scope, options)
    put_in = _by_substitution(head._replace(name=unknown), symbol, failure, scope)
    if put_in.passed:
        return _upheld(link, scope, put_in, options, is_stated=False)
    return _remarked_on(failure, scope, options) or _warned_of(unknown, link, scope, put_in, options)


def _upheld(link: Link, scope: Scope, outcome: Outcome, options: Options, *, is_stated: bool) -> Decision:
    step = steps.passed(link, outcome, options)
    step = step if is_stated else replace(step, reason=f"{step.reason}; {_ONLY_STATIONARY}")
    return Decision(step, stipulations.stipulate(link, scope).scope, outcome)


def _remarked_on(failure: Failure, scope: Scope, options: Options) -> Decision | None:
    if failure.outcome.result is not Result.FAILED or (ruling := rule_on(failure)).level is Level.SILENCE:
        return None
    decision = concluded(failure, ruling, options)
    after = scope if decision.step.verdict.is_finding else stipulations.stipulate(failure.link, scope).scope
    return replace(decision, scope=after, ruling=ruling)


def _as_consequence(unknown: Name, link: Link, scope: Scope, options: Options) -> Decision | None:
    """A name that "solving" draws from the equation just before is not being defined. If it holds, it is any step."""
    if not (link.role is Role.CONSEQUENCE and link.is_alone and _is_just_stated(unknown, scope)):
        return None
    outcome = judge_step(Goal(link.statement), scope, seed=options.seed)
    return _remarked_on(Failure(link, scope, outcome, options.seed, is_solution=True), scope, options)


def _by_substitution(unknown: Head, symbol: s.Node, failure: Failure, scope: Scope) -> Outcome:
    """Whether the gradient vanishes at the written point, which may be one of many, or hard to solve for."""
    link, (*others, condition) = failure.link, failure.scope.assumptions
    assert isinstance(condition.content, Statement)
    there = define(replace(scope, assumptions=tuple(others)), unknown, replace(link.statement, lhs=symbol), link.text)
    return judge_step(Goal(condition.content), there, seed=failure.seed, effort=Effort.BRIEF)


def _warned_of(unknown: Name, link: Link, scope: Scope, put_in: Outcome, options: Options) -> Decision | None:
    """Where the notes have differentiated by the unknown, and that derivative is not zero at the written point."""
    if put_in.result is not Result.FAILED or not (put_in.claim and put_in.reading) or put_in.reading.doubts:
        return None
    if is_constrained(unknown, scope) or not (
        is_varied(unknown, scope) and judge(put_in.claim, seed=options.seed).failed
    ):
        return None
    after = stipulations.provisional(scope, stipulations.stipulate(link, scope).scope)
    reason = f"the derivative by {unknown.latex} is not zero there"
    return replace(undecided(link, after, put_in, reason), warning=link.warning(Rule.FALSE_IDENTITY, reason))


def _is_just_stated(unknown: Name, scope: Scope) -> bool:
    """Whether the latest equation stands just before, and does more than give the unknown a value."""
    latest = [each for each in stipulations.equations(scope) if each.passing][-1]
    is_value = any((named := scope.survey.mention(side)) and named.name == unknown for side in latest.nodes)
    return scope.place.paragraph - latest.place.paragraph <= _NEAR and not is_value


def _stationary(symbol: s.Node, unknown: Name, link: Link, scope: Scope) -> Scope | None:
    """The scope with the condition that the latest objective in the unknown has no slope, which prose often skips."""
    if link.role not in _DRAWING and link.statement.lhs == symbol:
        return None
    links = scope.survey.links_in(scope.place.section) if is_varied(unknown, scope) else ()
    differentiated = {name for name, variable in links if variable == unknown}
    objectives = [
        found[0]
        for name, found in scope.definitions.items()
        if (name.letter in customs.OBJECTIVE or name.font in ("word", "density") or found[0].constraints == ())
        and not (name.arity or (name.is_bold and found[0].constraints is None))
        and (not scope.is_stale(found[0].place) or {name, name._replace(sup="'")} & differentiated)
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
    if s.Operator("prod") in s.walk(objective):  # a likelihood is too small to solve for, unlike its logarithm
        objective = s.Juxtaposition((s.Word("ln"), s.Fence("(", ")", (objective,))))
    slope = s.Juxtaposition((s.Script(s.Operator("nabla"), symbol), s.Fence("(", ")", (objective,))))
    condition = Assumption(Statement(slope, "=", ZERO), f"{unparse(slope)} = 0", scope.place, passing=True)
    return replace(scope, assumptions=(*(each for each in scope.assumptions if not each.passing), condition))
