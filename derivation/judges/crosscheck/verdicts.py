"""The numeric judge's verbs."""

from contextlib import suppress
from functools import lru_cache

from derivation.judges.crosscheck.cases import cases_of
from derivation.judges.crosscheck.environment import Values
from derivation.judges.crosscheck.integers import Unsupported
from derivation.judges.crosscheck.large_sizes import EVALUATED_SIZE, at_all_sizes, is_beyond_search, small_sizes_suffice
from derivation.judges.crosscheck.limits import FIXED_SIZE_WORK, MAX_EXPORTED, PROVED_WORK, SCREEN_WORK, THOROUGH_WORK
from derivation.judges.crosscheck.models import models_of
from derivation.judges.crosscheck.near_failures import fails_there_too
from derivation.judges.crosscheck.outcomes import Agreement, Counterexample, Outcome, Undecided
from derivation.judges.crosscheck.sampling import Sampler
from derivation.judges.crosscheck.shrinking import shrunk
from derivation.judges.crosscheck.trial import Failure, Trust
from derivation.judges.crosscheck.witness import counterexample
from derivation.terms import Claim
from derivation.terms.traversal import written_size
from numeric.precise import working_precision

_WORK = {Trust.ALL: SCREEN_WORK, Trust.AGREEMENT: PROVED_WORK, Trust.NOTHING: THOROUGH_WORK}


def _sample(claim: Claim, seed: int, trust: Trust) -> Failure | Agreement | Undecided:
    try:
        models = models_of(claim)
    except Unsupported as what:
        return Undecided(f"the numeric judge cannot evaluate {what}")
    for model in models:
        outcome = _sample_model(model.claim, seed, trust)
        if isinstance(outcome, Undecided) or (model.may_refute if isinstance(outcome, Failure) else model.may_agree):
            return outcome
    return Undecided(models[-1].limit)


def _sample_model(claim: Claim, seed: int, trust: Trust) -> Failure | Agreement | Undecided:
    """A claim about large matrices holds if it holds at all sizes. Only its own sizes can refute it.

    With no proof behind it, it is tried at its own sizes first, wherever that can be afforded, and at small
    ones only if these are evidence.
    """
    if (general := at_all_sizes(claim, EVALUATED_SIZE)) is None:
        return _sample_cases(claim, seed, trust)
    own = None if trust else _sample_cases(claim, seed, trust)
    if own and not small_sizes_suffice(general):
        is_weak = isinstance(own, Agreement) and is_beyond_search(claim)
        return Undecided("it is a bound at sizes too large to search for its worst case") if is_weak else own
    if own and not (isinstance(own, Undecided) and not own.vacuous):
        return own
    outcome = _sample_cases(general, seed, trust)
    return outcome if isinstance(outcome, Agreement) else own or _sample_cases(claim, seed, trust)


def _sample_cases(claim: Claim, seed: int, trust: Trust) -> Failure | Agreement | Undecided:
    """A claim fails if any of its cases does, and agrees only if all do. The less trust in floats, the more effort."""
    outcomes = []
    try:
        for case in cases_of(claim):
            sampler = Sampler(case, seed, _WORK[trust] if case.symbols or trust is Trust.ALL else FIXED_SIZE_WORK)
            failures = sampler.quickly(trust) if trust else sampler.thoroughly()
            if failure := next(failures, None):
                return failure
            outcomes.append(sampler.outcome(thorough=not trust))
    except Unsupported as what:
        return Undecided(f"the numeric judge cannot evaluate {what}")
    agreements = [outcome for outcome in outcomes if isinstance(outcome, Agreement)]
    if len(agreements) < len(outcomes):
        return next(outcome for outcome in outcomes if isinstance(outcome, Undecided))
    return Agreement(sum(agreement.draws for agreement in agreements), confirmed=not trust)


def crosscheck(claim: Claim, *, seed: int, proved: bool = False) -> Outcome:
    """Try a claim at points that meet its facts. For one that is `proved`, a few points in floats are enough."""
    with working_precision():
        outcome = _sample(claim, seed, Trust.AGREEMENT if proved else Trust.NOTHING)
        return counterexample(outcome) if isinstance(outcome, Failure) else outcome


def special_counterexample(claim: Claim, *, seed: int) -> Counterexample | None:
    """A short search among zeros, negative numbers and the like, where most false inequalities fail."""
    with working_precision(), suppress(Unsupported):
        model = models_of(claim)[0]
        if model.may_refute and at_all_sizes(model.claim, EVALUATED_SIZE) is None:
            samplers = (Sampler(case, seed, SCREEN_WORK) for case in cases_of(model.claim))
            return next((counterexample(each) for sampler in samplers for each in sampler.at_special_points()), None)
    return None


def screen(claim: Claim, *, seed: int) -> bool | None:
    """A first look in floats, to guide a search. It is None where an answer would take more than a little work."""
    with working_precision():
        outcome = _sample(claim, seed, Trust.ALL)
    return None if isinstance(outcome, Undecided) else isinstance(outcome, Agreement)


def fails_like(claim: Claim, wrong: Claim, known: Values, *, seed: int) -> bool:
    """Whether, in floats, the claim fails at the point at which a like one was found wrong."""
    with working_precision():
        failure = _first_failure(wrong, seed)
        return failure is not None and fails_there_too(claim, failure, known)


@lru_cache(maxsize=64)
def _first_failure(claim: Claim, seed: int) -> Failure | None:
    outcomes = (_sample(claim, seed, trust) for trust in (Trust.ALL, Trust.AGREEMENT))
    outcome = next((outcome for outcome in outcomes if not isinstance(outcome, Undecided)), None)
    return outcome if isinstance(outcome, Failure) else None


def shrink(claim: Claim, found: Counterexample, *, seed: int) -> Counterexample:
    """A counterexample to the same claim, with sizes and numbers as small as a short search can make them."""
    with working_precision():
        return counterexample(shrunk(found.point, seed))


def numpy_code(claim: Claim, found: Counterexample) -> str:
    """A program to paste, which prints both sides at the counterexample. There is none for a vast term."""
    if written_size(claim.goal) > MAX_EXPORTED:
        return ""
    from derivation.judges.crosscheck.numpy_export import program

    with working_precision():
        return program(found.point)
