"""A formula for `x_t` that goes back to `x_0`, just after a recurrence for x, claims to unroll it."""

from dataclasses import replace
from functools import reduce

import sympy

from derivation.judges import judge
from derivation.meaning.ellipsis import distance
from derivation.meaning.names import Mention, Name, letter_of, letters_in
from derivation.meaning.readings import Goal
from derivation.meaning.records import Assumption, Definition, Statement
from derivation.meaning.scope import Scope
from derivation.meaning.sums import operator_of
from derivation.rules import repairing, steps
from derivation.rules.conclusions import weighed
from derivation.rules.decisions import Decision, accused
from derivation.rules.failure import Failure
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.worked.values import doubted, has_decimals, is_near
from derivation.syntax.latex import parse
from derivation.syntax.latex import syntax as s


def _as_an_equation(recurrence: Definition) -> Statement | None:
    written = parse(recurrence.text)
    return Statement(written[0].sides[0], "=", recurrence.body) if written and written[0].signs else None


def _supposing(family: Name, scope: Scope) -> tuple[Scope, Definition] | None:
    """The scope in which the recurrence of a family and its starts are assumed, and that recurrence."""
    definitions = scope.definitions.get(family, ())
    recurrences = [
        each for each in definitions if family in scope.survey.names(each.body) and not scope.is_stale(each.place)
    ]
    recurrence = next((each for each in recurrences if not isinstance(each.indices[0], s.Number)), None)
    if recurrence is None or (equation := _as_an_equation(recurrence)) is None:
        return None
    starts = [each for each in definitions if each not in recurrences and isinstance(each.indices[0], s.Number)]
    said = [(equation, recurrence), *((own, each) for each in starts if (own := _as_an_equation(each)))]
    others = {name: each for name, each in scope.definitions.items() if name != family}
    assumed = tuple(
        Assumption(own, each.text, replace(each.place, by_directive=True), is_stated=True) for own, each in said
    )
    return replace(scope, definitions=others, assumptions=(*scope.assumptions, *assumed)), recurrence


def _members(side: s.Node, scope: Scope) -> list[Mention]:
    return [named for node in s.walk(side) if (named := scope.survey.mention(node)) and len(named.indices) == 1]


def _as_substitution(link: Link, scope: Scope, options: Options) -> Decision | None:
    """A later link of an unrolling, such as `A x_1 = A^2 x_0`, puts one numbered member for another."""
    left, right = (
        {(each.name, each.indices) for each in _members(side, scope) if isinstance(each.indices[0], s.Number)}
        for side in (link.statement.lhs, link.statement.rhs)
    )
    for family in sorted({name for name, _ in left - right} & {name for name, _ in right}):
        if found := _supposing(family, scope):
            outcome = judge_step(Goal(link.statement), found[0], seed=options.seed)
            if outcome.passed:
                return Decision(steps.passed(link, outcome, options), scope, outcome)
    return None


def _as_closed_form(member: Mention, link: Link, scope: Scope, options: Options) -> Decision | None:
    """`a_n = 2^n - 1` passes by induction: it meets the recurrence, and gives the first members."""
    letter, statement = letter_of(member.indices[0]), link.statement
    if not (
        link.is_first and letter and letter in letters_in(statement.rhs) and (found := _supposing(member.name, scope))
    ):
        return None
    recurrence, known = found[1], (*scope.definitions[member.name], *scope.values)
    starts = [each for each in known if each.name == member.name and each.numbers and each.head]
    earlier = (each.indices[0] for each in _members(recurrence.body, scope) if each.name == member.name)
    order = max((distance(index, recurrence.indices[0]) for index in earlier), key=str, default=sympy.S.Zero)
    first = sorted(starts, key=lambda each: each.numbers or ())[: int(order) if order.is_Integer else 0]
    if not (first and len(first) == order and (equation := _as_an_equation(recurrence))):
        return None
    solved = Definition(member.name, member.indices, None, statement.rhs, link.text, scope.place, general=True)
    there = scope.undefining(member.name).defining(solved)
    there = replace(there, assumptions=tuple(x for x in there.assumptions if member.name not in there.names_in(x)))
    for test in (*(Statement(each.head, "=", each.body) for each in first if each.head), equation):
        outcome = judge_step(Goal(test), there, seed=options.seed)
        if not outcome.passed and (
            others := [each for each in scope.values if each.name in _only_in(recurrence, solved, scope)]
        ):
            outcome = judge_step(Goal(test), reduce(Scope.defining, others, there), seed=options.seed)
        if not outcome.passed:
            return _not_a_solution(link, scope, outcome, recurrence, options.seed)
    step = replace(steps.passed(link, outcome, options), reading=(f"it solves {recurrence.text}{recurrence.place}",))
    return Decision(step, scope, outcome)


def _only_in(recurrence: Definition, solved: Definition, scope: Scope) -> frozenset[Name]:
    return scope.closure(scope.survey.names(recurrence.body)) - scope.survey.names(solved.body) - {solved.name}


def _not_a_solution(link: Link, scope: Scope, outcome: Outcome, recurrence: Definition, seed: int) -> Decision | None:
    """A warning, where the formula has no letters but those of the recurrence."""
    others = scope.survey.names(link.statement.rhs) - scope.closure(scope.survey.names(recurrence.body))
    is_own = {each.letter for each in others} <= {*letters_in(link.statement.lhs), "e"}
    is_sure = (
        outcome.result is Result.FAILED
        and outcome.reading
        and not outcome.reading.doubts
        and not (link.is_stipulated or link.cues.is_changed)
    )
    if not (is_own and is_sure and outcome.claim and is_near(recurrence.place, scope)) or has_decimals(
        link.statement.rhs
    ):
        return None
    if not judge(outcome.claim, seed=seed).failed:
        return None
    reason = f"this does not solve {recurrence.text}{recurrence.place} from its first members"
    return doubted(link, scope, reason)


def as_unrolling(link: Link, scope: Scope, options: Options) -> Decision | None:
    statement = link.statement
    if statement.sign != "=" or link.order:
        return None
    head = scope.survey.mention(statement.lhs)
    if not head or len(head.indices) != 1 or head.powers:
        return _as_substitution(link, scope, options)
    members = [each for each in _members(statement.rhs, scope) if each.name == head.name]
    is_summed = any(operator_of(node) in ("sum", "prod") for node in s.walk(statement.rhs))
    if not (members or is_summed):
        return _as_closed_form(head, link, scope, options)
    if not all(isinstance(each.indices[0], s.Number) for each in members):
        return None
    if not (found := _supposing(head.name, scope)):
        return None
    supposed, recurrence = found
    outcome = judge_step(Goal(statement), supposed, seed=options.seed)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if outcome.result is not Result.FAILED or not members:
        return None
    if outcome.reading and not outcome.reading.doubts and is_near(recurrence.place, scope) and is_summed:
        repair = repairing.find(link, Goal(statement), supposed, outcome, options.seed)
        return accused(link, scope, outcome, repair, options.seed)
    decision = weighed(Failure(link, supposed, outcome, options.seed, is_solution=True), options)
    return replace(decision, scope=scope) if decision.is_remark else None
