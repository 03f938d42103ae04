"""The way in: any claim to a judgement, and never to an exception.

An audit also sends refuted claims to the prover, gives proved ones the numeric judge's whole effort, and lets an
internal error through. Setting DERIVATION_AUDIT in the environment makes every judgement an audit.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from derivation.errors import DerivationError
from derivation.judges.crosscheck import fails_like
from derivation.judges.internal_errors import auditing, optional_work, record
from derivation.judges.judgement import Judgement, unread
from derivation.judges.ordinary_claims import glance, judge_ordinary
from derivation.judges.recursion import deep_recursion
from derivation.judges.reduction import is_ordinary, reduced
from derivation.judges.relevance import relevant
from derivation.judges.subclaims import Context, Irreducible
from derivation.results import Verdict
from derivation.terms import Claim, unknown_names
from derivation.terms.laws import moved_laws


def judge(claim: Claim, *, seed: int, audit: bool = False, cited: bool = False) -> Judgement:
    """A step that is `cited` rests on a named theorem. It is at best tested, so the prover is not asked."""
    audit = audit or auditing()
    ordinary = partial(judge_ordinary, seed=seed, audit=audit)
    context = Context(partial(ordinary, cited=cited), partial(ordinary, cited=True), partial(glance, seed=seed))
    try:
        return _within_limits(claim, context)
    except Exception as error:
        if audit:
            raise
        return Judgement(Verdict.UNREAD, record(error), internal_error=True)


def plausible(claim: Claim, *, seed: int) -> bool | None:
    """Whether the claim seems to hold at a first look in floats, or None where that cannot tell."""
    with optional_work():
        return _first_look(claim, seed)
    return None


def failing_as(wrong: Claim, *, seed: int) -> Callable[[Claim], bool]:
    """A test of whether a claim plainly fails at the very point where this one does.

    That is cheaper than a first look, and the parts that the claims share are evaluated once.
    """
    usable, known = _usable(wrong), dict[object, Any]()

    def fails(claim: Claim) -> bool:
        with optional_work():
            if is_ordinary(claim.goal) and is_ordinary(wrong.goal):
                return fails_like(_usable(claim), usable, known, seed=seed)
        return False

    return fails


def _usable(claim: Claim) -> Claim:
    return relevant(Claim(claim.goal, tuple(fact for fact in claim.facts if is_ordinary(fact.proposition))))


@lru_cache(maxsize=4096)
def _first_look(claim: Claim, seed: int) -> bool | None:
    look = partial(glance, seed=seed)
    judgement = _within_limits(claim, Context(look, look, look))
    return judgement.passed if judgement.passed or judgement.failed else None


def _within_limits(claim: Claim, context: Context) -> Judgement:
    try:
        with deep_recursion():
            return _decided(claim, context)
    except (Irreducible, DerivationError) as error:
        return unread(str(error))
    except RecursionError:
        return unread("the step is nested too deeply to judge")


def _decided(claim: Claim, context: Context) -> Judgement:
    if moved := next((moved for moved in moved_laws(claim) if not moved.is_explicit), None):
        return unread(
            f"it varies {moved.parameter}, on which the law of {moved.random} depends; the judges can follow that only "
            f"in a derivative, and where the law is written in {moved.parameter}, as a Gaussian or by a definition"
        )
    facts = tuple(fact for fact in claim.facts if is_ordinary(fact.proposition))
    if is_ordinary(claim.goal):
        judgement = context.verdict_on(Claim(claim.goal, facts))
    else:
        taken = unknown_names(claim.goal).union(*(unknown_names(fact.proposition) for fact in claim.facts))
        judgement = reduced(claim.goal, replace(context, facts=facts, taken=taken))
        cited = {(fact.text, fact.line) for fact in judgement.uses if fact.text}
        uses = tuple(fact for fact in facts if fact in judgement.uses or (fact.text, fact.line) in cited)
        judgement = replace(judgement, uses=uses)
    if judgement.failed and facts != claim.facts and not set(relevant(claim).facts) <= set(facts):
        return unread("it may rest on an assumption about an optimum or a proportion, which the judges cannot use")
    return judgement
