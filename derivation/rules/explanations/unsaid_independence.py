"""A relation between densities holds if some of its variables are independent, as `p(x, y) = p(x) p(y)` does.

Notes often leave that, a Markov property, or the conditioning on a parameter unsaid. A wrong Bayes' rule is not
excused, since no independence mends it.
"""

from itertools import combinations, islice

from derivation import terms as t
from derivation.judges import judge, plausible
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.sides import sides_of
from derivation.terms import Claim

_MOST_PAIRS = 10
_ONE = t.Constant(1)


def explain(failure: Failure) -> Explanation | None:
    facts = tuple(fact for fact in failure.claim.facts if not t.holds_any(fact.proposition, t.Density))
    claim, seed = Claim(failure.claim.goal, facts), failure.seed
    if not t.holds_any(claim.goal, t.Density) or _fails(apart := _independent(claim), seed):
        return None
    if _vanishes(apart, seed) and not _is_zero(claim):
        quantities = dict.fromkeys(each for each in t.subterms(claim.goal) if isinstance(each, t.Quantity))
        models = (_independent(claim, frozenset(pair)) for pair in islice(combinations(quantities, 2), _MOST_PAIRS))
        if not any(not (_fails(each, seed) or _vanishes(each, seed)) for each in models):
            return None
    reason = "it holds if some of its variables are independent, or independent given others"
    return Explanation(Rule.UNSAID_INDEPENDENCE, reason, directive=r"assume ... \perp ... \mid ...")


def _fails(claim: Claim, seed: int) -> bool:
    look = plausible(claim, seed=seed)
    return look is False or (
        not (look and getattr(claim.goal, "sign", "") == "=") and judge(claim, seed=seed, cited=True).failed
    )


def _independent(claim: Claim, but: frozenset[t.Quantity] = frozenset()) -> Claim:
    """The claim where all quantities are independent, but for these."""

    def factored(density: t.Density) -> t.Term:
        def kept(parts: tuple[t.Part, ...], is_tied: bool) -> list[t.Part]:
            pairs = zip(parts, t.outcomes_of(parts), strict=True)
            return [part for part, outcome in pairs if (outcome.quantity in but) is is_tied]

        tied, others = kept(density.subjects, True), kept(density.subjects, False)
        own = [t.Density(density.name, tied, kept(density.conditions, True), density.indices)] if tied else []
        return t.Mul(
            *own, t.as_if_independent(t.Density(density.name, others, (), density.indices)) if others else _ONE
        )

    return claim.changed(t.rewriting(t.Density, factored))


def _is_zero(claim: Claim) -> bool:
    return any(side == t.Constant(0) or isinstance(side, t.Zeros) for side in sides_of(claim))


def _vanishes(claim: Claim, seed: int) -> bool:
    """Whether the model takes away all that the step is about, as it does a mutual information or a score."""
    left, right = sides_of(claim)
    if not isinstance(claim.goal, t.Relation) or claim.goal.sign != "=":
        return False
    is_nil = [plausible(Claim(t.equal(side, t.Zeros(*side.shape)), claim.facts), seed=seed) for side in (left, right)]
    return all(is_nil)
