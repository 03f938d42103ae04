"""Make a misjudged claim small, while the oracle says the same of it and it is still misjudged."""

from dataclasses import replace

from derivation import terms as t
from tests.soundness import oracle


def _smaller(claim):
    for gone in claim.facts:
        if not isinstance(gone.proposition, t.Random):
            yield t.Claim(claim.goal, tuple(fact for fact in claim.facts if fact is not gone))
    for position, term in enumerate(t.subterms(claim.goal)):
        if isinstance(term, t.Term) and not isinstance(term, t.Var):
            alike = [child for child in t.children(term) if child.shape == term.shape]
            for simpler in (t.Var(f"Z{position}{len(t.subterms(claim.goal))}", *term.shape), *alike):
                if t.free_symbols(simpler) <= t.free_symbols(term):
                    yield t.Claim(t.substitute(claim.goal, {term: simpler}), claim.facts)


def shrink(case, misjudged):
    for claim in _smaller(case.claim):
        results = list(oracle.points(claim, case.samplers, 0, 40))
        counterexample = next((point for point, holds in results if not holds), None)
        if results and (counterexample is None) == case.truth and misjudged(claim):
            return shrink(replace(case, claim=claim, counterexample=counterexample), misjudged)
    return case
