"""A student's formula for a result of the context is a claim, whatever its form and the words round it.

It is judged with the context's assumptions alone, and with the student's definitions of the student's own names.
"""

from collections.abc import Sequence
from dataclasses import replace

from derivation.meaning import learning
from derivation.meaning.names import ZERO, Name
from derivation.meaning.optima import split_optimum
from derivation.meaning.readings import Goal
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.results import Standing
from derivation.rules import repairing, steps
from derivation.rules.catalogue import Rule
from derivation.rules.conclusions import stipulated
from derivation.rules.context import Context, Expected
from derivation.rules.decisions import Decision, accused, given, undecided
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link, Side
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.records import Record
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Role


def marked(link: Link, scope: Scope, options: Options) -> Decision | None:
    """The decision on a link that gives a formula for a result, and None for any other link."""
    if options.context is None:
        return None
    if not link.is_first and link.statement.rhs == ZERO and scope.survey.varies(link.statement.subject or ZERO):
        return stipulated(link, scope, options)  # a derivative is worked out, and then set to zero
    if not (found := _answer_in(link, scope, options.context, options.seed)):
        return None
    _, whole, fair = found
    if split_optimum(whole.rhs):
        return given(link, scope, Rule.NO_CLAIM, "the problem that it solves")
    link = replace(link, order="claim")
    outcome = _judged(link.statement, fair, options.seed)
    is_later = not link.is_first and whole.rhs is link.statement.rhs
    if is_later and (outcome.result is Result.UNDECIDED or split_optimum(link.left.node)):
        link = replace(link, left=Side(whole.lhs, unparse(whole.lhs), link.left.formula), statement=whole)
        outcome = _judged(whole, fair, options.seed)
    if outcome.passed:
        decision = Decision(steps.passed(link, outcome, options), scope)
    elif _is_special_case(link, scope):
        return None
    elif outcome.result is Result.UNDECIDED:
        decision = undecided(link, scope, outcome)
    elif _needs_own_terms(link.statement, scope, options.context, options.seed):
        decision = undecided(link, scope, outcome, "it holds under what this file says, and not by the context alone")
    else:
        sought = replace(link, left_is_sound=link.left_is_sound or whole.lhs is link.statement.lhs)
        repair = repairing.find(sought, Goal(link.statement), fair, outcome, options.seed)
        decision = accused(link, scope, outcome, repair, options.seed)
    return replace(decision, outcome=None)  # with no outcome, no second look passes it or sets it aside


def standings(records: Sequence[Record], context: Context, seed: int) -> tuple[tuple[str, Standing], ...]:
    """For each result of the context, how the last formula that a file gives for it fares."""
    found: dict[str, Standing] = {}
    for record in reversed(records):
        expected, whole, fair = _answer_in(record.link, record.before, context, seed) or (None, None, None)
        if not (expected and whole and fair) or expected.label in found or _restates(whole, expected, fair):
            continue
        outcome = _judged(whole, fair, seed)
        if not outcome.passed and _is_special_case(record.link, record.before):
            continue
        chain = (each for each in records if each.link.statement.subject is record.link.statement.subject)
        is_wrong = outcome.result is not Result.UNDECIDED and any(each.is_finding for each in chain)
        found[expected.label] = Standing.RIGHT if outcome.passed else Standing.WRONG if is_wrong else Standing.UNDECIDED
    return tuple((each.label, found.get(each.label, Standing.MISSING)) for each in context.results)


def asserted(link: Link) -> Statement | None:
    """`w = B` for the last link of `w = A = B`. None for a condition, or for what is denied."""
    statement = link.statement
    if statement.sign != "=" or link.chain.is_aside or link.role is Role.NEGATED:
        return None
    before = (sign for sign in link.chain.statement.signs if sign.span < link.sign.span)
    if any(sign.name not in ("=", ":=", "=:") for sign in before):
        return None
    if statement.rhs == ZERO and (not link.is_first or link.role is Role.CONDITION or link.is_stipulated):
        return None
    return replace(statement, lhs=statement.subject or statement.lhs)


def is_derivative(whole: Statement, scope: Scope) -> bool:
    """Whether it works out a derivative of a defined name, and does not set one to zero."""
    is_of_a_name = not scope.survey.names(whole.lhs).isdisjoint(scope.definitions)
    return is_of_a_name and scope.survey.varies(whole.lhs) and not split_optimum(whole.lhs) and whole.rhs != ZERO


def _answer_in(link: Link, scope: Scope, context: Context, seed: int) -> tuple[Expected, Statement, Scope] | None:
    """The result that a link is about, its claim with that result on the left, and the scope to judge it in."""
    if (whole := asserted(link)) is None:
        return None
    fair = _fair(scope, context)
    turned = replace(whole, lhs=link.statement.rhs, rhs=link.statement.lhs)
    for way in (whole, turned) if link.is_last and not learning.head_of(link.statement.lhs, fair) else (whole,):
        head = learning.head_of(way.lhs, fair)
        if head and (expected := _named(head, context)) and expected.definition:
            is_unknown = head.name not in context.scope.definitions
            if not (is_unknown and fair.leads_to(way.rhs, head.name)):
                return (
                    expected,
                    way,
                    fair.defining(replace(expected.definition, name=head.name)) if is_unknown else fair,
                )
    if is_derivative(whole, replace(fair, definitions=context.scope.definitions)):
        for expected in context.results:
            if expected.subject and _is_same(whole.lhs, expected.subject, fair, seed):
                return expected, whole, fair
    return None


def _named(head: learning.Head, context: Context) -> Expected | None:
    r"""The result of that name. Where w is the variable of a function, `w`, `w^*` and `\hat w` name one solution."""
    named = [(each, each.definition) for each in context.results if each.definition]
    fitting = [(each, own.name) for each, own in named if own.general or own.indices == head.indices]
    written = head.name if head.name in context.names or head.name.twin not in context.names else head.name.twin
    exact = [each for each, name in fitting if name == written]
    scope, unknown = context.scope, written.unmarked
    variables = {
        name for each in scope.definitions for at in scope.parameters_of(each) for name in scope.survey.names(at)
    }
    is_free = written == unknown or written not in context.names
    if exact or not (unknown in variables and is_free and written.sub == unknown.sub):
        return next(iter(exact), None)
    alike = [each for each, name in fitting if name.unmarked == unknown]
    return alike[0] if len(alike) == 1 else None


def _fair(scope: Scope, context: Context) -> Scope:
    """The student's scope without the student's assumptions, and with the context's word on the context's names."""
    theirs = context.scope

    def is_own(name: Name) -> bool:
        return context.names.isdisjoint((name, name.twin, name.whole, name.whole.twin))

    return replace(
        scope,
        declarations={**scope.declarations, **theirs.declarations},
        definitions={**{name: each for name, each in scope.definitions.items() if is_own(name)}, **theirs.definitions},
        traits={**{name: each for name, each in scope.traits.items() if is_own(name)}, **theirs.traits},
        assumptions=theirs.assumptions,
        lapsed=(),
        settled={**scope.settled, **theirs.settled},
    )


def _judged(statement: Statement, scope: Scope, seed: int) -> Outcome:
    """As a claim, unless it passes only by the habits of notes, such as a bold letter for a plain one."""
    outcome = judge_step(Goal(statement), scope, seed=seed, strict=True)
    if outcome.passed:
        return outcome
    other = judge_step(Goal(statement), scope, seed=seed, effort=Effort.SECOND_LOOK)
    return other if other.passed and other.reading and not other.reading.rivals else outcome


def _is_special_case(link: Link, scope: Scope) -> bool:
    """Whether it is the second equation of "if a = 0, then w = b". A sentence may also suppose a property."""

    def narrows(assumption: Assumption) -> bool:
        said, distance = assumption.content, scope.place.paragraph - assumption.place.paragraph
        if not assumption.place.is_supposed or any(map(scope.survey.varies, assumption.nodes)):
            return False
        if link.formula.display:
            return distance <= 1 and isinstance(said, Statement) and said.sign == "="
        return distance == 0 and link.cues.hedged

    return any(map(narrows, scope.assumptions))


def _is_same(one: s.Node, other: s.Node, scope: Scope, seed: int) -> bool:
    return one == other or judge_step(Goal(Statement(one, "=", other)), scope, seed=seed, effort=Effort.BRIEF).passed


def _needs_own_terms(statement: Statement, scope: Scope, context: Context, seed: int) -> bool:
    """Whether it is written in symbols that only the student ties to the problem, as by X = U S V^T, and holds so."""
    fair = _fair(scope, context)
    loose = fair.closure(Goal(statement).names(fair)) - context.names - fair.definitions.keys()
    own = replace(scope, definitions={**scope.definitions, **context.scope.definitions})
    known = {Name("I"), *(name.plain for name in context.names)}
    return (
        any(name.unmarked.plain not in known for name in loose) and judge_step(Goal(statement), own, seed=seed).passed
    )


def _restates(whole: Statement, expected: Expected, scope: Scope) -> bool:
    """Whether the formula leaves the work undone: it holds the result itself, an optimum or the derivative."""
    if expected.definition is None:
        return scope.survey.varies(whole.rhs)
    return bool(split_optimum(whole.rhs)) or scope.leads_to(whole.rhs, expected.definition.name)
