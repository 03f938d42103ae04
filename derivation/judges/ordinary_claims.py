"""An ordinary claim before the prover and the numeric judge.

A pass always has the numeric judge's agreement, at points that meet the facts. A claim that the first look finds
false goes to the prover only in an audit, so outside one a wrong proof of a plainly false claim stays unseen, and
harmless: the verdict is `refuted`.
"""

from dataclasses import replace
from functools import lru_cache

from derivation.judges.crosscheck import (
    SMALL_SIZE,
    Agreement,
    Counterexample,
    Outcome,
    Undecided,
    at_all_sizes,
    crosscheck,
    screen,
    small_sizes_suffice,
    special_counterexample,
)
from derivation.judges.judgement import Judgement, unread
from derivation.judges.proof import Proof, prove
from derivation.judges.relevance import relevant, sharing_sizes
from derivation.results import Verdict
from derivation.terms import (
    INFINITY,
    LOEWNER_ORDERS,
    MINUS_INFINITY,
    ORDERS,
    Claim,
    Constant,
    Fact,
    Integral,
    Relation,
    Term,
    Var,
    equal,
    holds_any,
    substitute,
    subterms,
)

_TRUTH = equal(Constant(1), Constant(1))
_VACUOUS = Judgement(Verdict.UNREAD, "no point was found that meets all the assumptions", vacuous=True)
_LOOKS = {
    look: Judgement(verdict, "a first look")
    for look, verdict in ((True, Verdict.TESTED), (False, Verdict.REFUTED), (None, Verdict.UNREAD))
}


@lru_cache(maxsize=1024)
def satisfiable(facts: tuple[Fact, ...], *, seed: int) -> bool:
    """Whether the numeric judge finds a point that meets all the facts."""
    return not facts or isinstance(crosscheck(Claim(_TRUTH, facts), seed=seed, proved=True), Agreement)


def glance(claim: Claim, *, seed: int) -> Judgement:
    """A first look in floats. It guides a search, and is never shown as a verdict."""
    narrow = relevant(claim)
    look = screen(narrow, seed=seed)
    if look is False and not satisfiable(tuple(fact for fact in claim.facts if fact not in narrow.facts), seed=seed):
        return _VACUOUS
    return _LOOKS[look]


def _runs_upwards(low: Term, high: Term) -> bool:
    are_numbers = (
        isinstance(low, Constant) and isinstance(high, Constant) and (high.value - low.value).is_extended_positive
    )
    return bool(are_numbers) or low == MINUS_INFINITY or high == INFINITY


def _inner_integral(claim: Claim) -> Claim | None:
    """That the integrands are equal, where a double integral over an infinite range is reduced to a single one."""
    match claim.goal:
        case Relation("=", Integral(body, x, low, high), Integral() as other) if (low, high) == (other.low, other.high):
            ends = {end for each in subterms(claim.goal) if isinstance(each, Integral) for end in (each.low, each.high)}
        case _:
            return None
    infinities = {INFINITY, MINUS_INFINITY}
    if ends.isdisjoint(infinities) or not holds_any(body, Integral) or not _runs_upwards(low, high):
        return None
    free = Var(f"{x.name}'")
    inside = [
        Fact(Relation(sign, free, end), "it is in range")
        for sign, end in ((">", low), ("<", high))
        if end not in infinities
    ]
    sides = substitute(body, {x: free}), substitute(other.body, {other.variable: free})
    return Claim(equal(*sides), (*claim.facts, *inside))


def judge_ordinary(claim: Claim, *, seed: int, audit: bool, cited: bool) -> Judgement:
    if (inner := _inner_integral(claim)) and (
        peeled := judge_ordinary(inner, seed=seed, audit=audit, cited=cited)
    ).passed:
        reason = "the numeric judge agreed that the inner integral is right, and there is no proof"
        return Judgement(Verdict.TESTED, reason, tuple(each for each in peeled.uses if each in claim.facts))
    narrow = relevant(claim)
    judgement = _judge(narrow, seed, audit, cited)
    if judgement.failed and (wide := sharing_sizes(claim)) != narrow and screen(wide, seed=seed):
        second = _judge(wide, seed, audit, cited)
        judgement = second if second.passed else judgement
    is_open = judgement.verdict is Verdict.UNREAD and not judgement.disagreement
    if is_open and (general := at_all_sizes(narrow, SMALL_SIZE)):
        second = _judge(general, seed, audit, cited)
        uses = tuple(fact for fact, its in zip(narrow.facts, general.facts, strict=False) if its in second.uses)
        if second.passed and (second.proof or small_sizes_suffice(general)):
            judgement = replace(second, uses=uses)
    decided = judgement.passed or judgement.failed
    if decided and len(narrow.facts) < len(set(claim.facts)) and not satisfiable(claim.facts, seed=seed):
        return _VACUOUS
    if not judgement.uses:
        return judgement
    own = {fact: fact for fact in reversed(claim.facts)}  # equal facts may have other words and lines
    return replace(judgement, uses=tuple(own.get(fact, fact) for fact in judgement.uses))


@lru_cache(maxsize=4096)
def _judge(claim: Claim, seed: int, audit: bool, cited: bool) -> Judgement:
    outcome, proof = _evidence(claim, seed, audit, cited)
    match outcome:
        case Counterexample() if proof:
            reason = "the judges disagree: there is both a proof and a counterexample, which is a bug in derivation"
            return Judgement(Verdict.UNREAD, reason, proof.uses, proof, outcome, claim, disagreement=True)
        case Counterexample():
            reason = "there is a counterexample" + (" that meets the assumptions" if claim.facts else "")
            return Judgement(Verdict.REFUTED, reason, claim.facts, counterexample=outcome, refuted=claim)
        case Undecided():
            return Judgement(Verdict.UNREAD, outcome.reason, vacuous=outcome.vacuous)
        case Agreement() if proof:
            return Judgement(Verdict.PROVED, "proved at all sizes, and the numeric judge agreed", proof.uses, proof)
        case Agreement(confirmed=True):
            return Judgement(Verdict.TESTED, "the numeric judge agreed, and there is no proof", claim.facts)
    return unread("it holds in floating point, but that could be neither confirmed nor proved")


def _evidence(claim: Claim, seed: int, audit: bool, cited: bool) -> tuple[Outcome, Proof | None]:
    """The prover is asked only where a proof could change the verdict, or in an audit."""
    outcome = crosscheck(claim, seed=seed, proved=True)  # the few points that are enough for a claim with a proof
    thorough = isinstance(outcome, Undecided) or (isinstance(outcome, Agreement) and (audit or cited))
    if thorough:
        outcome = crosscheck(claim, seed=seed)
    elif isinstance(outcome, Agreement) and _is_inequality(claim):
        return _evidence_of_inequality(claim, outcome, seed)
    proof = prove(claim) if not cited and (audit or isinstance(outcome, Agreement)) else None
    if proof is None and isinstance(outcome, Agreement) and not thorough:
        outcome = crosscheck(claim, seed=seed)
    return outcome, proof


def _is_inequality(claim: Claim) -> bool:
    return any(isinstance(part, Relation) and part.sign in ORDERS + LOEWNER_ORDERS for part in subterms(claim.goal))


def _evidence_of_inequality(claim: Claim, agreement: Agreement, seed: int) -> tuple[Outcome, Proof | None]:
    """A false inequality often holds at a few points, and the prover is slow to give up on one. So it goes last."""
    if found := special_counterexample(claim, seed=seed):
        return found, None
    if proof := prove(claim, briefly=True):
        return agreement, proof
    outcome = crosscheck(claim, seed=seed)
    proof = None if isinstance(outcome, Counterexample) else prove(claim)
    return agreement if proof else outcome, proof
