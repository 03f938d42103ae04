"""A step that did not pass may do so with the definitions and adjectives that come just after it."""

from dataclasses import replace

from derivation.errors import DerivationError
from derivation.meaning.names import Name
from derivation.meaning.readings import Goal
from derivation.meaning.records import Assumption, Attribution
from derivation.meaning.scope import Scope
from derivation.rules import steps
from derivation.rules.decisions import Decision
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.records import Record


def reconsider(record: Record, later: Scope, options: Options) -> Record:
    outcome, link = record.decision.outcome, record.link
    if outcome is None or outcome.passed or outcome.reading is None or link.order or record.premise:
        return record
    if (informed := _informed(record, later)) is None:
        return record
    effort = Effort.FULL if record.decision.is_remark else Effort.SECOND_LOOK
    try:
        again = judge_step(Goal(link.statement), informed, seed=options.seed, effort=effort)
    except (DerivationError, RecursionError):
        return record
    if not again.passed:
        return record
    return replace(record, decision=Decision(steps.passed(link, again, options), record.decision.scope, again))


def _informed(record: Record, later: Scope) -> Scope | None:
    """The step's scope with what has since been said of its symbols, if anything has."""
    link, before, own = record.link, record.before, record.decision.scope
    stems = {name.stem for name in before.closure(Goal(link.statement).names(before))}
    definitions = {
        name: found
        for name, found in later.definitions.items()
        if name not in own.definitions and name.stem in stems and _may_wait(name, link, before)
    }
    adjectives = [
        each
        for each in later.assumptions
        if each not in own.assumptions
        and not each.passing
        and each.place.paragraph - before.place.paragraph <= 1
        and _explains(each, later)
        and stems & {name.stem for name in later.names_in(each)}
    ]
    arranged = [each for each in later.assumptions if each.shapes_only and each not in own.assumptions]
    renewed = {*definitions, *(name for each in arranged for name in later.survey.names(each.nodes[0]))}
    if not (adjectives or stems & {name.stem for name in renewed}):
        return None
    declarations = {name: each for name, each in before.declarations.items() if name not in renewed}
    kept = [
        each for each in before.assumptions if not (each.shapes_only and renewed & later.survey.names(each.nodes[0]))
    ]
    return replace(
        before,
        declarations=declarations,
        definitions={**before.definitions, **definitions},
        assumptions=(*kept, *arranged, *adjectives),
    )


def _may_wait(name: Name, link: Link, scope: Scope) -> bool:
    """Whether a name can be one that is defined after its use. One on both sides is an unknown, later solved for."""
    sides = (link.statement.lhs, link.statement.rhs)
    return not all(name in scope.survey.names(side) for side in sides) and not _is_declared_here(name, scope)


def _is_declared_here(name: Name, scope: Scope) -> bool:
    return name in scope.declarations and scope.place.paragraph - scope.declarations[name].place.paragraph <= 1


def _explains(assumption: Assumption, scope: Scope) -> bool:
    """An adjective or a stated property of one symbol explains a step. Another equation may only restate it."""
    if isinstance(assumption.content, Attribution):
        return True
    return assumption.is_stated and len({name for name in scope.names_in(assumption) if name.letter != "I"}) == 1
