"""A proof as others see it: what it used, and how it reads."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from derivation.judges.proof import limits
from derivation.judges.proof.analysis import strategy
from derivation.judges.proof.analysis.premises import Premises
from derivation.judges.proof.attempts import Success, settle
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.ledger import Reason
from derivation.judges.proof.kernel.lemmas import LEMMAS
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sequents import sequents
from derivation.judges.proof.provenance import all_sources, leaner
from derivation.terms import Claim, Fact, Node


@dataclass(frozen=True, eq=False)
class Proof:
    """Each step of it has been checked by the kernel."""

    claim: Claim
    _found: tuple[Success, ...]
    _rules: tuple[tuple[str, Node], ...] = ()  # of analysis, each with what it gave or was applied to

    @cached_property
    def _parts(self) -> tuple[Success, ...]:
        return tuple(map(leaner, self._found))

    @cached_property
    def uses(self) -> tuple[Fact, ...]:
        """The claim's facts on which the proof rests, in the claim's order."""
        used = [source for part in self._parts for source in all_sources(part) if isinstance(source, Fact)]
        return tuple(dict.fromkeys(fact for fact in self.claim.facts if fact in used))

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        """The names, as in docs/lemmas.md, of the lemmas and laws that it cites."""
        used = [source for part in self._parts for source in all_sources(part)]
        names = (source.rule if isinstance(source, Reason) and source.rule in LEMMAS else source for source in used)
        return tuple(
            dict.fromkeys([*(rule for rule, _ in self._rules), *(name for name in names if isinstance(name, str))])
        )

    def explain(self) -> tuple[str, ...]:
        """The proof in sentences, with mathematics as LaTeX between dollar signs."""
        from derivation.judges.proof.explanation import explain, explain_rule

        return (
            *(explain_rule(*cited) for cited in self._rules),
            *explain(self._parts[-1:] if self._rules else self._parts),
        )


def prove(claim: Claim) -> Proof | None:
    """A proof that the claim holds at all sizes, or None if none is found. That says nothing of its being false."""
    meter = Meter(limits.WORK)
    if (found := _settled(claim, meter)) is not None:
        return Proof(claim, found)
    return _by_analysis(claim, Meter(limits.WORK)) if strategy.applies(claim) else None


def _settled(claim: Claim, meter: Meter) -> tuple[Success, ...] | None:
    found: list[Success] = []
    try:
        parts = list(islice(sequents(claim), limits.SEQUENTS + 1))
    except Unsupported:
        return None
    if len(parts) > limits.SEQUENTS:
        return None
    for sequent in parts:
        try:
            successes = settle(sequent, meter)
        except RecursionError:  # a term that is nested too deeply
            return None
        if successes is None:
            return None
        found += successes
    return tuple(found)


def _by_analysis(claim: Claim, meter: Meter) -> Proof | None:
    """All the premises share one allowance, and each has a small part of it."""
    found: list[Success] = []
    cited: dict[tuple[str, Node], None] = {}

    @cache
    def holds(premise: Claim) -> bool:
        successes = None
        with meter.attempt(limits.WORK / 4):
            successes = _settled(premise, meter)
        found.extend(successes or ())
        return successes is not None

    premises = Premises(holds, lambda rule, node: cited.setdefault((rule, node)), claim.facts)
    with suppress(Unsupported, RecursionError):
        if strategy.settles(claim.goal, premises):
            return Proof(claim, tuple(found), tuple(cited))
    return None
