r"""One sign, digit or exponent is wrong, as in `\sigma' = \sigma (1 + \sigma)`.

The judges pass the step once that is changed. This seldom happens by chance, and the more seldom the longer the step.
"""

from collections import Counter

from derivation import terms as t
from derivation.rules import forms, repairing
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.sides import unknowns

_MAY_LOSE_A_SYMBOL = (t.Derivative, t.Differential, t.Expectation, t.Covariance, t.Optimum, t.UpToConstant)


def explain(failure: Failure) -> Explanation | None:
    if _has_a_lone_unknown(failure):
        return None
    repair = repairing.find(failure.link, failure.goal, failure.scope, failure.outcome, failure.seed, tokens_only=True)
    if repair is None:
        return None
    evidence = {
        **failure.length,
        "the edit is of a sign": repair.kind == "sign",
        "the edit is of the left side": repair.edits_left,
    }
    return Explanation(Rule.TYPO, evidence=evidence, repair=repair)


def _has_a_lone_unknown(failure: Failure) -> bool:
    """Whether an unknown is written once and nothing is assumed of it, so that no sign or digit can cancel it."""
    link, claim = failure.link, failure.claim
    if forms.holds_any(claim.goal, *_MAY_LOSE_A_SYMBOL) or link.statement.sign != "=":
        return False
    assumed = frozenset().union(*(unknowns(fact.proposition) for fact in claim.facts))
    holders = Counter(
        child.name for node in set(t.subterms(claim.goal)) for child in t.children(node) if isinstance(child, t.Var)
    )
    return sum(holders[name] == 1 for name in (failure.left ^ failure.right) - assumed) > 1
