"""The numeric judge's verbs."""

from collections.abc import Iterator

from derivation.crosscheck.cases import cases_of
from derivation.crosscheck.hearing import Failure, Hearing
from derivation.crosscheck.integers import Unsupported
from derivation.crosscheck.outcomes import Agreement, Counterexample, Outcome, Undecided
from derivation.crosscheck.witness import counterexample, shrunk
from derivation.terms import Claim
from numeric.precise import working_precision


def _hear(claim: Claim, seed: int, *, thorough: bool, points: int) -> Failure | Agreement | Undecided:
    """A claim fails if any of its cases does, and agrees only if all do."""
    outcomes = []
    try:
        for case in cases_of(claim):
            hearing = Hearing(case, seed)
            trials: Iterator[Failure | None] = hearing.thorough() if thorough else hearing.quick(points)
            if failure := next(filter(None, trials), None):
                return failure
            outcomes.append(hearing.conclusion(proved=not thorough))
    except Unsupported as what:
        return Undecided(f"the numeric judge cannot evaluate {what}")
    agreements = [outcome for outcome in outcomes if isinstance(outcome, Agreement)]
    if len(agreements) < len(outcomes):
        return next(outcome for outcome in outcomes if isinstance(outcome, Undecided))
    return Agreement(sum(agreement.draws for agreement in agreements), confirmed=thorough)


def crosscheck(claim: Claim, *, seed: int, proved: bool = False) -> Outcome:
    """Try a claim at points that meet its facts. For one that is `proved`, a few points in floats are enough."""
    with working_precision():
        outcome = _hear(claim, seed, thorough=not proved, points=3)
        return counterexample(outcome) if isinstance(outcome, Failure) else outcome


def screen(claim: Claim, *, seed: int) -> bool | None:
    """A first look, for searches: False is certain, True is only likely, and None is no answer."""
    with working_precision():
        outcome = _hear(claim, seed, thorough=False, points=2)
    return None if isinstance(outcome, Undecided) else isinstance(outcome, Agreement)


def shrink(claim: Claim, found: Counterexample, *, seed: int) -> Counterexample:
    """A counterexample to the same claim, with sizes and numbers as small as a short search can make them."""
    with working_precision():
        return counterexample(shrunk(found.point, seed))


def numpy_code(claim: Claim, found: Counterexample) -> str:
    """A program to paste, which prints both sides at the counterexample."""
    from derivation.crosscheck.pasting import program

    with working_precision():
        return program(found.point)
