"""A proof as others see it: what it used, and how it reads."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field, replace
from functools import cache, cached_property
from itertools import islice

from derivation.frozen import frozen
from derivation.judges.proof import limits
from derivation.judges.proof.analysis import strategy
from derivation.judges.proof.analysis.premises import Premises
from derivation.judges.proof.attempts import Success, settle
from derivation.judges.proof.kernel import probability
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.ledger import Reason
from derivation.judges.proof.kernel.lemmas import LEMMAS
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sequents import sequents
from derivation.judges.proof.provenance import all_sources, leaner
from derivation.terms import Claim, Fact, Node
from derivation.terms.traversal import written_size


@frozen(eq=False)
class Proof:
    """Each step of it has been checked by the kernel."""

    claim: Claim
    _found: tuple[Success, ...]
    _rules: tuple[tuple[str, Node], ...] = ()  # of analysis, each with what it gave or was applied to
    _origins: Mapping[Fact, Fact | str] = field(default_factory=dict)  # of the facts that stood for others, or for laws

    @cached_property
    def _parts(self) -> tuple[Success, ...]:
        return tuple(map(leaner, self._found))

    @cached_property
    def _sources(self) -> list[object]:
        used = (source for part in self._parts for source in all_sources(part))
        return [self._origins.get(each, each) if isinstance(each, Fact) else each for each in used]

    @cached_property
    def uses(self) -> tuple[Fact, ...]:
        """The claim's facts on which the proof rests, in the claim's order."""
        return tuple(dict.fromkeys(fact for fact in self.claim.facts if fact in self._sources))

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        """The names, as in docs/lemmas.md, of the lemmas and laws that it cites."""
        names = (each.rule if isinstance(each, Reason) and each.rule in LEMMAS else each for each in self._sources)
        return tuple(
            dict.fromkeys([*(rule for rule, _ in self._rules), *(name for name in names if isinstance(name, str))])
        )

    def explain(self) -> tuple[str, ...]:
        """The proof in sentences, with mathematics as LaTeX between dollar signs."""
        from derivation.judges.proof.explanation import explain, explain_rule

        if probability.is_of_probability(self.claim):  # the kernel's steps are about other terms than the author's
            laws = ((name, words) for name, words in probability.LAWS_OF_PROBABILITY.items() if name in self.lemmas)
            return (*(f"By {name}: {words}." for name, words in laws), probability.THE_REST)
        return (
            *(explain_rule(*cited) for cited in self._rules),
            *explain(self._parts[-1:] if self._rules else self._parts),
        )


def prove(claim: Claim, *, briefly: bool = False) -> Proof | None:
    """A proof that the claim holds at all sizes, or None if none is found. That says nothing of its being false."""
    work = limits.BRIEF if briefly else limits.WORK
    if not probability.is_of_probability(claim):
        return _prove_ordinary(claim, work)
    if written_size(claim.whole) > limits.ANALYSED:
        return None
    try:
        ordinary, origins = probability.lowered(claim)
    except Unsupported:
        return None
    proof = _prove_ordinary(ordinary, work)
    return proof and replace(proof, claim=claim, _origins=origins)


def _prove_ordinary(claim: Claim, work: float) -> Proof | None:
    if (found := _settled(claim, Meter(work))) is not None:
        return Proof(claim, found)
    is_analytic = strategy.applies(claim) and written_size(claim.whole) <= limits.ANALYSED
    return _by_analysis(claim, Meter(work)) if is_analytic else None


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
