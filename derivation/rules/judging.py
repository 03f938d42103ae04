"""How much of the notes a step is judged with: ever more of their assumptions, and then only what is near."""

from dataclasses import replace
from enum import Enum, auto
from itertools import islice

from derivation import terms as t
from derivation.meaning import relevance
from derivation.meaning.choices import PLAUSIBLE
from derivation.meaning.faults import Mismatch, Unreadable
from derivation.meaning.limits import FEW_ATTEMPTS, MOST_ATTEMPTS
from derivation.meaning.optima import split_optimum
from derivation.meaning.readings import Goal, Reading, Readings, readings_of
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Assumption, Declaration, Definition, Statement
from derivation.meaning.scope import Scope
from derivation.rules.outcomes import Outcome, Result, doubting, unreadable
from derivation.rules.passing import failing_bare, judge_reading, passing_otherwise
from derivation.terms import Proposition

_MOST_SINGLES = 3  # assumptions that are tried one by one, where they cannot be met together
_MOST_RIVALS = 4  # attempts at a reading that can use all the recent assumptions
_LARGE = 120  # subterms of a claim whose conditions are dear to solve


class Effort(Enum):
    BRIEF = auto()  # the cheapest reading alone, for a relation that is probably no claim
    SECOND_LOOK = auto()  # fewer readings, and no patience with assumptions that are dear to meet
    FULL = auto()


def judge_step(goal: Goal, scope: Scope, *, seed: int, strict: bool = False, effort: Effort = Effort.FULL) -> Outcome:
    """The step in the light of all the notes so far, and then of the last few paragraphs alone."""
    outcome = _in_scope(goal, scope, seed, strict, effort)
    if strict:
        return _unless_unknown(outcome)
    if outcome.passed or effort is not Effort.FULL or not _draws_on_the_past(goal, scope, outcome):
        return outcome
    nearby = scope.nearby(keeping_shapes=outcome.result is Result.FAILED)
    if outcome.result is Result.FAILED and not outcome.is_partial and _reads_alike(goal, nearby, outcome):
        return outcome
    local = _in_scope(goal, nearby, seed, strict, Effort.SECOND_LOOK)
    if local.passed:
        return local
    fits = isinstance(local.fault, Unreadable) or (local.reading is not None and not local.reading.strains)
    if outcome.result is Result.FAILED or (outcome.result is Result.ILL_SHAPED and not fits):
        return outcome
    if local.result is Result.FAILED:
        return doubting(local, "what earlier sections say of its symbols could not be used")
    return local if outcome.result is Result.ILL_SHAPED else outcome


def _reads_alike(goal: Goal, nearby: Scope, failed: Outcome) -> bool:
    """Whether the step means the same there, so that it can only fail again, with fewer assumptions."""
    reading = readings_of(goal, nearby, _premises(goal, nearby, False)[0], attempts=1).first
    return reading is not None and failed.reading is not None and reading.meaning is failed.reading.meaning


def _unless_unknown(outcome: Outcome) -> Outcome:
    """A counterexample that gives arbitrary values to an unknown function, operator or law refutes nothing."""
    doubts = outcome.reading.doubts if outcome.reading and outcome.result is Result.FAILED else ()
    if grave := next((each for each in doubts if each.gravity is Gravity.GRAVE), None):
        cure = f"; add `{grave.directive}`" if grave.directive else ""
        return replace(outcome, result=Result.UNDECIDED, reason=f"it could not be decided, since {grave}{cure}")
    return outcome


def _draws_on_the_past(goal: Goal, scope: Scope, outcome: Outcome) -> bool:
    """Whether what was said far back may be why the step did not pass."""
    if outcome.reading is None or outcome.readings is None:
        names = scope.closure(goal.names(scope))
        return isinstance(outcome.fault, Mismatch) or any(map(scope.is_bound, names))
    said: tuple[Declaration | Definition | Assumption, ...] = (
        *outcome.reading.declarations,
        *outcome.reading.definitions,
        *outcome.readings.assumptions,
    )
    local = scope.survey.of_section(scope.place.section)
    return any(scope.is_stale(each.place) for each in said) or any(
        "array" in scope.survey.uses[name] - local.uses[name] for name in goal.names(scope) if not name.is_bold
    )


def _in_scope(goal: Goal, scope: Scope, seed: int, strict: bool, effort: Effort) -> Outcome:
    """The most natural reading under ever more assumptions, and then the next few readings."""
    outcomes = _climb(goal, scope, seed, strict, effort)
    if outcomes[-1].passed or effort is Effort.BRIEF:
        return outcomes[-1]
    return next(filter(None, (passing_otherwise(each, seed) for each in outcomes[:2])), outcomes[-1])


def _climb(goal: Goal, scope: Scope, seed: int, strict: bool, effort: Effort) -> list[Outcome]:
    """The outcome under each tier of assumptions, until one passes or the judges cannot tell."""
    outcomes: list[Outcome] = []
    tiers, attempts = _premises(goal, scope, strict), MOST_ATTEMPTS if effort is Effort.FULL else FEW_ATTEMPTS
    for assumptions in tiers:
        readings = readings_of(goal, scope, assumptions, strict=strict, attempts=attempts)
        if readings.first is None:
            return outcomes or [unreadable(readings)]
        is_hasty = effort is Effort.SECOND_LOOK or (bool(outcomes) and _size(readings.first) > _LARGE)
        outcome = judge_reading(readings, _most_fitting(readings, readings.first), seed, hastily=is_hasty)
        if outcome.is_objected:
            return [outcome]
        if outcome.result is Result.UNDECIDED:  # more assumptions are only harder to meet
            simpler = None if strict else _with_less(goal, scope, tiers[-1], outcomes, seed)
            return [simpler] if simpler else _ending_in(outcome, outcomes, seed, strict)
        outcomes.append(outcome)
        if outcome.passed:
            break
    return outcomes


def _most_fitting(readings: Readings[Proposition], first: Reading[Proposition]) -> Reading[Proposition]:
    """The first reading, unless it cannot use a recent assumption that the next one can."""

    def is_unfit(reading: Reading[Proposition]) -> bool:
        return any(each.gap is Gap.ASSUMPTION and each.gravity is Gravity.MODERATE for each in reading.doubts)

    rivals = (
        islice(readings.within(PLAUSIBLE, _MOST_RIVALS), 1, None) if is_unfit(first) and not readings.strict else ()
    )
    return next((each for each in rivals if each.cost <= first.cost and not is_unfit(each)), first)


def _ending_in(undecided: Outcome, failures: list[Outcome], seed: int, strict: bool) -> list[Outcome]:
    """Where the judges cannot tell, a failure with fewer assumptions still counts, but as a doubtful one."""
    if not failures:
        return [undecided if strict else failing_bare(undecided, seed) or undecided]
    if strict and undecided.judgement and not undecided.judgement.vacuous:
        return [*failures, undecided]
    return [*failures[:-1], doubting(failures[-1], "the equations before it could not all be met")]


def _size(reading: Reading[Proposition]) -> int:
    return len(
        {term for each in (reading.meaning, *(fact.proposition for fact in reading.facts)) for term in t.subterms(each)}
    )


def _with_less(
    goal: Goal, scope: Scope, assumptions: tuple[Assumption, ...], failures: list[Outcome], seed: int
) -> Outcome | None:
    """Assumptions gathered over many pages may contradict each other, and a step may need one of them at most."""
    kept = tuple(each for each in assumptions if each.place.by_directive or each.shapes_only)
    others = [each for each in assumptions if each not in kept]
    singles = [(*kept, each) for each in reversed(others[-_MOST_SINGLES:]) if len(others) > 1]
    too_few = [set(each.readings.assumptions) for each in failures if each.readings]
    for fewer in [kept, *singles] if others else ():
        if any(each.issuperset(fewer) for each in too_few):
            continue
        readings = readings_of(goal, scope, fewer)
        if readings.first and (outcome := judge_reading(readings, readings.first, seed, hastily=True)).passed:
            return outcome
    return None


def _compares_optima(goal: Goal) -> bool:
    """The equations that a solution meets say nothing of the variable inside a problem."""
    return bool(split_optimum(goal.conclusion.lhs) and split_optimum(goal.conclusion.rhs))


def _is_old_stationarity(assumption: Assumption, scope: Scope) -> bool:
    """A bound on a gradient is seldom meant only where the gradient vanishes."""
    return scope.place.paragraph - assumption.place.paragraph > 1 and any(map(scope.survey.varies, assumption.nodes))


def _premises(goal: Goal, scope: Scope, strict: bool) -> list[tuple[Assumption, ...]]:
    """Ever more assumptions: the standing ones, with the latest condition, and with the others."""
    names = goal.names(scope)
    plain, wider = relevance.standing(scope, names), relevance.with_conditions(scope, names, however_old=strict)
    if goal.conclusion.sign != "=" and not strict:
        wider = tuple(each for each in wider if each in plain or not _is_old_stationarity(each, scope))
    if _compares_optima(goal):
        recent = tuple(each for each in plain if each.shapes_only or not scope.is_stale(each.place))
        return list(dict.fromkeys((recent, plain, wider)))
    conditions = [each for each in wider if each not in plain and isinstance(each.content, Statement)]
    latest = tuple(each for each in wider if each not in conditions[:-1])
    return list(dict.fromkeys((plain, latest, wider)))
