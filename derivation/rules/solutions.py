"""`w^* = ...` defines a name, and also claims that it solves the equation or the problem before it."""

from dataclasses import replace
from functools import partial

from derivation import terms as t
from derivation.judges import judge
from derivation.meaning import customs
from derivation.meaning.learning import Head, define, head_of
from derivation.meaning.names import TWO, Name, without_superscript
from derivation.meaning.optima import split_optimum
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Assumption, Definition, Statement
from derivation.meaning.scope import Scope
from derivation.rules import steps, stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.conclusions import concluded, warned_if_mended
from derivation.rules.decisions import Decision, undecided
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.ruling import Level, rule_on
from derivation.rules.sides import unknowns
from derivation.rules.stationarity import is_constrained, stationary, supposing_zero, written_derivative
from derivation.syntax.latex import syntax as s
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
    is_said = Role.CONDITION in link.cues.roles and link.role in _DRAWING
    is_drawn = link.role is Role.CONSEQUENCE or (is_said and written_derivative(unknown, scope))
    is_put_forward = link.formula.display or name != unknown or is_drawn
    if unknown.sub or head.parameters or not (is_open and is_put_forward) or split_optimum(rhs):
        return None
    if unknown in scope.definitions.keys() - {name} or unknown in scope.survey.names(rhs):
        return None
    if name.arity and (name != unknown or link.role not in _DRAWING):
        return None
    stated = scope.names_in(latest) if (latest := _latest(scope)) else frozenset()
    is_stated = unknown in stated and name not in stated - {unknown}
    if is_stated and name == unknown:
        return _as_consequence(head, link, scope, options)
    symbol = link.statement.lhs if name.arity else unknown.symbol
    is_unknown = is_said or (not name.arity and (link.role in _DRAWING or link.statement.lhs != symbol))
    is_unknown &= link.formula.display or name != unknown or written_derivative(unknown, scope) is not None
    if not (supposed := scope if is_stated else is_unknown and stationary(symbol, unknown, scope)):
        return None
    if name != unknown:
        words = f"{name.latex} is the {unknown.latex} that is solved for"
        supposed = supposed.defining(Definition(name, (), None, symbol, words, scope.place))
    outcome = judge_step(Goal(link.statement), supposed, seed=options.seed, effort=Effort.BRIEF)
    if outcome.passed:
        return _upheld(link, scope, outcome, options, is_stated=is_stated)
    failure = Failure(link, supposed, outcome, options.seed, is_solution=True)
    if _has_unseen_values(failure) or not (
        is_stated or is_said or (name != unknown and link.role is not Role.DEFINITION)
    ):
        return None
    put_in = _by_substitution(head._replace(name=unknown), symbol, failure, scope)
    if put_in.passed:
        return _upheld(link, scope, put_in, options, is_stated=is_stated)
    if not (is_stated or is_said):
        return _remarked_on(failure, scope, options)
    remark = _remarked_on(failure, scope, options) or _mended(failure, scope)
    return remark if remark or is_stated else _warned_of(unknown, link, scope, put_in, options)


def _has_unseen_values(failure: Failure) -> bool:
    """Whether it is a number, while its equation has other unknowns, to which words may have given values."""
    if failure.outcome.claim is None or failure.right:
        return False
    return any(unknowns(fact.proposition) - failure.left for fact in failure.claim.facts)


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


def _mended(failure: Failure, scope: Scope) -> Decision | None:
    """Later steps may build on the value, but do not pass by it."""
    return warned_if_mended(failure, stipulations.provisional(scope, stipulations.stipulate(failure.link, scope).scope))


def as_rearranged_condition(link: Link, scope: Scope, options: Options) -> Decision | None:
    """What "setting this to zero" gives, such as the normal equations, follows from the derivative before it."""
    statement = link.statement
    if not (link.is_alone and statement.sign == "=" and Role.CONDITION in link.cues.roles and link.role in _DRAWING):
        return None
    names = sorted(Goal(statement).names(scope))
    near = (x for name in names if (x := written_derivative(name.unmarked, scope)))
    slope = next((each for each in near if scope.place.paragraph - each.place.paragraph <= _NEAR), None)
    if slope is None or any(map(scope.survey.varies, (statement.lhs, statement.rhs))):
        return None
    supposed = supposing_zero(slope.body, scope)
    outcome = judge_step(Goal(statement), supposed, seed=options.seed, effort=Effort.BRIEF)
    if outcome.passed:
        return _upheld(link, scope, outcome, options, is_stated=True)
    return _mended(Failure(link, supposed, outcome, options.seed, is_solution=True), scope)


def _as_consequence(head: Head, link: Link, scope: Scope, options: Options) -> Decision | None:
    """A name that "solving" draws from the equation just before is not being defined. If it holds, it is any step."""
    if not (link.role is Role.CONSEQUENCE and link.is_alone and _is_just_stated(head.name, scope)):
        return None
    outcome = judge_step(Goal(link.statement), scope, seed=options.seed)
    failure = Failure(link, scope, outcome, options.seed, is_solution=True)
    if outcome.result is not Result.FAILED:
        return None
    symbol = (
        without_superscript(link.left.node)
        if isinstance(link.left.node, s.Script) and link.left.node.sup == TWO
        else link.left.node
    )
    if _by_substitution(head, symbol, failure, scope).passed:
        return None
    return _remarked_on(failure, scope, options) or _mended(failure, scope)


def _by_substitution(unknown: Head, symbol: s.Node, failure: Failure, scope: Scope) -> Outcome:
    """Whether the written point meets the latest equation. It may be one of several that do, or hard to solve for."""
    link, equation = failure.link, _latest(failure.scope)
    assert equation
    assert isinstance(equation.content, Statement)
    value = link.statement.rhs if head_of(link.statement.lhs, scope) else s.Root(link.statement.rhs)
    others = tuple(each for each in failure.scope.assumptions if each is not equation)
    there = define(replace(scope, assumptions=others), unknown, Statement(symbol, "=", value), link.text)
    judged = partial(judge_step, Goal(equation.content), seed=failure.seed, effort=Effort.BRIEF)
    outcome = judged(there)
    is_met_anywhere = outcome.passed and judged(replace(scope, assumptions=others)).passed
    return Outcome(Result.UNDECIDED, "every point meets the equation") if is_met_anywhere else outcome


def _latest(scope: Scope) -> Assumption | None:
    return next((each for each in reversed(stipulations.equations(scope)) if each.passing), None)


def _warned_of(unknown: Name, link: Link, scope: Scope, put_in: Outcome, options: Options) -> Decision | None:
    """Where the derivative is not zero at the written point, and is surely the one that is meant."""
    if put_in.result is not Result.FAILED or not (put_in.claim and put_in.reading) or is_constrained(unknown, scope):
        return None
    if any(each.gravity > Gravity.SLIGHT and each.gap is not Gap.NOTATION for each in put_in.reading.doubts):
        return None
    is_meant = written_derivative(unknown, scope) or _has_the_same_symbols(put_in.claim.goal, unknown)
    if not (is_meant and judge(put_in.claim, seed=options.seed).failed):
        return None
    after = stipulations.provisional(scope, stipulations.stipulate(link, scope).scope)
    reason = f"the derivative by {unknown.latex} is not zero there"
    return replace(undecided(link, after, put_in, reason), warning=link.warning(Rule.FALSE_IDENTITY, reason))


def _has_the_same_symbols(equation: t.Proposition, unknown: Name) -> bool:
    """Whether the point that was put in is made of just the other symbols of the equation."""
    points = [each for each in t.subterms(equation) if isinstance(each, t.Named) and each.name == unknown.latex]
    rest = t.substitute(equation, {each: t.Var("", *each.shape) for each in points})
    return bool(points) and unknowns(points[0]) == unknowns(rest)


def _is_just_stated(unknown: Name, scope: Scope) -> bool:
    """Whether the latest equation stands just before, and does more than give the unknown a value."""
    latest = _latest(scope)
    assert latest
    is_value = any((named := scope.survey.mention(side)) and named.name == unknown for side in latest.nodes)
    return scope.place.paragraph - latest.place.paragraph <= _NEAR and not is_value
