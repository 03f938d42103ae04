"""How a step fared: the reading that was heard, and what the judges said of it."""

from dataclasses import replace
from enum import Enum, auto

from derivation.frozen import frozen
from derivation.judges import Judgement
from derivation.meaning.faults import Mismatch, Misreading, Unreadable
from derivation.meaning.readings import Reading, Readings
from derivation.meaning.reasons import Doubt, Gap
from derivation.terms import Claim, Proposition


class Result(Enum):
    PASSED = auto()
    FAILED = auto()
    ILL_SHAPED = auto()
    UNDECIDED = auto()


@frozen
class Outcome:
    result: Result
    reason: str = ""
    readings: Readings[Proposition] | None = None
    reading: Reading[Proposition] | None = None
    claim: Claim | None = None
    judgement: Judgement | None = None
    fault: Misreading | None = None
    is_objected: bool = False  # the judges passed it, but the notes forbid what they take for granted
    is_bare: bool = False  # the claim leaves out definitions and assumptions that the judges could not cope with
    is_partial: bool = False  # it failed with less than the notes say, and with all of that it was not decided

    @property
    def passed(self) -> bool:
        return self.result is Result.PASSED


def doubting(outcome: Outcome, why: str) -> Outcome:
    reading = outcome.reading
    doubted = reading and replace(reading, doubts=(Doubt(why, Gap.ASSUMPTION), *reading.doubts))
    return replace(outcome, reading=doubted, is_partial=True)


def unreadable(readings: Readings[Proposition]) -> Outcome:
    """The outcome where no reading is well shaped."""
    if readings.is_ill_shaped:
        return Outcome(Result.ILL_SHAPED, str(readings.faults[0]), fault=readings.faults[0])
    fault = next((fault for fault in readings.faults if isinstance(fault, Unreadable)), readings.faults[0])
    reason = f"no reading was found in which the shapes fit: {fault}" if isinstance(fault, Mismatch) else str(fault)
    return Outcome(Result.UNDECIDED, reason, fault=fault)
