"""A proof as others see it: what it used, and how it reads."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from derivation.judges.proof import limits
from derivation.judges.proof.attempts import Success, settle
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.ledger import Reason
from derivation.judges.proof.kernel.lemmas import LEMMAS
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sequents import sequents
from derivation.judges.proof.provenance import all_sources, leaner
from derivation.terms import Claim, Fact


@dataclass(frozen=True, eq=False)
class Proof:
    """Each step of it has been checked by the kernel."""

    claim: Claim
    _found: tuple[Success, ...]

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
        return tuple(dict.fromkeys(name for name in names if isinstance(name, str)))

    def explain(self) -> tuple[str, ...]:
        """The proof in sentences, with mathematics as LaTeX between dollar signs."""
        from derivation.judges.proof.explanation import explain

        return tuple(explain(self._parts))


def prove(claim: Claim) -> Proof | None:
    """A proof that the claim holds at all sizes, or None if none is found. That says nothing of its being false."""
    found: list[Success] = []
    meter = Meter(limits.WORK)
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
    return Proof(claim, tuple(found))
