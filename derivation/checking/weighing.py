"""Puts the readings of a step before the judges. It passes under a natural one, and fails only under them all."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from derivation.judge import Judgement, judge, plausible, relevant
from derivation.reading import relevance
from derivation.reading.choices import PLAUSIBLE, UNLIKELY
from derivation.reading.faults import Mismatch, Misreading, Unreadable
from derivation.reading.readings import Goal, Reading, Readings, claim_of, readings_of
from derivation.reading.scope import Assumption, Scope, Statement
from derivation.terms import Claim, Proposition

_MOST_HEARD = 12  # readings of one step
_DEAREST_PASS = 2 * UNLIKELY


class Result(Enum):
    PASSED = auto()
    FAILED = auto()
    ILL_SHAPED = auto()
    UNDECIDED = auto()


@dataclass(frozen=True)
class Outcome:
    result: Result
    reason: str = ""
    assumptions: tuple[Assumption, ...] = ()
    reading: Reading[Proposition] | None = None
    claim: Claim | None = None
    judgement: Judgement | None = None
    fault: Misreading | None = None

    @property
    def passed(self) -> bool:
        return self.result is Result.PASSED


def weigh(goal: Goal, scope: Scope, *, seed: int, strict: bool = False) -> Outcome:
    """The step under the standing assumptions, and then as a consequence of the equations before it."""
    names = goal.names(scope)
    plain, wider = relevance.standing(scope, names), relevance.with_conditions(scope, names)
    outcome = under(goal, scope, plain, seed=seed, strict=strict)
    if outcome.passed or outcome.reading is None or wider == plain:
        return outcome
    conditions = [each for each in wider if each not in plain and isinstance(each.content, Statement)]
    latest = tuple(each for each in wider if each not in conditions[:-1])
    for assumptions in dict.fromkeys((latest, wider)):
        further = under(goal, scope, assumptions, seed=seed, strict=strict)
        if further.passed:
            return further
        if further.result is Result.FAILED or (further.judgement and not further.judgement.vacuous):
            outcome = further
    return outcome


def under(goal: Goal, scope: Scope, assumptions: tuple[Assumption, ...], *, seed: int, strict: bool = False) -> Outcome:
    readings = readings_of(goal, scope, assumptions, strict=strict)
    first = readings.first
    if first is None:
        return unreadable(readings)
    spared: Outcome | None = None
    for reading in islice(readings, _MOST_HEARD):
        claim = heard(reading, strict)
        if plausible(claim, seed=seed) is False:
            continue
        judgement = judge(claim, seed=seed)
        is_natural = reading.cost <= min(first.cost + PLAUSIBLE, _DEAREST_PASS) and not _is_narrower(reading, first)
        if judgement.passed and is_natural and _makes_sense(reading, claim, seed):
            return Outcome(Result.PASSED, judgement.reason, assumptions, reading, claim, judgement)
        if not judgement.failed and (spared is None) and (judgement.passed or reading.cost <= first.cost):
            reason = "it holds only under an unlikely reading of its symbols" if judgement.passed else judgement.reason
            spared = Outcome(Result.UNDECIDED, reason, assumptions, reading, claim, judgement)
    if spared:
        return spared
    return Outcome(Result.FAILED, "", assumptions, first, heard(first, strict))


def heard(reading: Reading[Proposition], strict: bool) -> Claim:
    """Assumptions that were gathered from prose count only where they touch the step."""
    claim = claim_of(reading, strict=strict)
    return claim if strict else relevant(claim)


def _is_narrower(reading: Reading[Proposition], first: Reading[Proposition]) -> bool:
    """Whether it takes for a scalar what the natural reading takes for a matrix."""
    kinds = ((question, answer) for question, answer in reading.answers.items() if question.topic == "kind")
    return any(answer == "scalar" and first.answers.get(question) == "matrix" for question, answer in kinds)


def _makes_sense(reading: Reading[Proposition], claim: Claim, seed: int) -> bool:
    return all(judge(Claim(obligation, claim.facts), seed=seed).passed for obligation in reading.obligations)


def unreadable(readings: Readings[object] | Readings[Proposition]) -> Outcome:
    """The outcome where no reading is well shaped."""
    if readings.is_ill_shaped:
        return Outcome(Result.ILL_SHAPED, str(readings.faults[0]), fault=readings.faults[0])
    fault = next((fault for fault in readings.faults if isinstance(fault, Unreadable)), readings.faults[0])
    reason = f"no reading was found in which the shapes fit: {fault}" if isinstance(fault, Mismatch) else str(fault)
    return Outcome(Result.UNDECIDED, reason, fault=fault)
