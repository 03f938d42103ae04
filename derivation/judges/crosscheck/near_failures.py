"""A point at which one claim fails, tried on a claim that is much like it.

Most edits of a wrong step are wrong at the same point, and that point already meets the facts. So one evaluation in
floats rejects them, where a first look of their own would solve the facts again.
"""

from contextlib import suppress

from derivation.judges.crosscheck.atoms import ground, names
from derivation.judges.crosscheck.cases import Case, cases_of
from derivation.judges.crosscheck.environment import Values
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.integers import Unsupported
from derivation.judges.crosscheck.limits import SCREEN_WORK, Meter
from derivation.judges.crosscheck.models import models_of
from derivation.judges.crosscheck.points import Role
from derivation.judges.crosscheck.probability_space import highest_degree
from derivation.judges.crosscheck.trial import OBSTACLES, Failure
from derivation.terms import Claim, ConditionalExpectation
from numeric import floats


def fails_there_too(claim: Claim, failure: Failure, known: Values) -> bool:
    """Whether the claim plainly fails at the point of a failure. False wherever that point does not suit it.

    `known` has the values there of the terms of earlier claims, and gains those of this one.
    """
    with suppress(Unsupported, *OBSTACLES):
        cases = (case for model in models_of(claim) if model.may_refute for case in cases_of(model.claim))
        return any(_suits(case, failure) and _fails(case, failure, known) for case in cases)
    return False


def _conditions(case: Case) -> set[str]:
    return {each.name for node in case.nodes if isinstance(node, ConditionalExpectation) for each in node.given}


def _suits(case: Case, failure: Failure) -> bool:
    known, point = failure.case, failure.drawn.point
    if not (set(case.facts) <= set(known.facts) and set(case.symbols) <= point.sizes.keys()):
        return False
    if not case.is_random:
        return not known.is_random
    if not _conditions(case) <= _conditions(known):  # only those repeat their values at that point
        return False
    laws = point.space.laws
    has_gaussians = any(law.covariance is not None for law in laws.values())
    is_exact = not has_gaussians or highest_degree(case, laws) <= highest_degree(known, laws)
    return known.is_random and point.space.exact and is_exact


def _fails(case: Case, failure: Failure, known: Values) -> bool:
    """A matrix that the point was not made for may be one that the facts speak of, so it must not decide."""
    point = failure.drawn.point
    env = environment_at(point, floats, Meter(SCREEN_WORK))
    env.values.update(known)
    if not any(atom.seems_to_fail(env) for atom in ground(case.conclusion, env)):
        return False
    settled = {*failure.drawn.keys, *point.space.laws}
    strangers = {key.name for key in env.shared.seen if key not in settled and key.role is Role.VARIABLE}
    if not strangers.isdisjoint(key.name for key in point.space.laws):
        return False
    strangers -= names(failure.case.conclusion)
    if strangers.isdisjoint(name for fact in failure.case.facts for name in names(fact)):
        known.update(env.values)
    return strangers.isdisjoint(name for fact in case.facts for name in names(fact))
