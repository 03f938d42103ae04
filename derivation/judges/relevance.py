"""Which of a claim's facts can bear on its goal. Leaving a fact out can lose a proof, and never makes a false one."""

from collections.abc import Callable
from functools import lru_cache

from derivation.terms import Claim, Node, free_symbols, unknown_names


def relevant(claim: Claim) -> Claim:
    """The claim with the facts that reach its goal through shared unknowns, and what is assumed of their sizes."""
    return _connected(claim, lambda fact: unknown_names(fact) or free_symbols(fact))


def sharing_sizes(claim: Claim) -> Claim:
    """As `relevant`, but a shared size links too: B^T B = I says that c <= n, even to a goal without B."""
    return _connected(claim, _mentions)


@lru_cache(maxsize=4096)
def _mentions(node: Node) -> frozenset[object]:
    return unknown_names(node) | free_symbols(node)


def _connected(claim: Claim, handles: Callable[[Node], frozenset[object]]) -> Claim:
    if not claim.facts:
        return claim
    reached = _mentions(claim.goal)
    waiting = list(dict.fromkeys(claim.facts))
    kept = set()
    while joining := [fact for fact in waiting if reached & handles(fact.proposition)]:
        kept.update(joining)
        waiting = [fact for fact in waiting if fact not in kept]
        reached = reached.union(*(_mentions(fact.proposition) for fact in joining))
    return Claim(claim.goal, tuple(fact for fact in dict.fromkeys(claim.facts) if fact in kept))
