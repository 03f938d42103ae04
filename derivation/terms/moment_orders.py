"""The degree of a term as a polynomial in random variables, which tells how much of their laws a claim can see."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import inf

from derivation import terms
from derivation.terms import Node, Var, children, unknown_names

AVERAGES = (terms.Expectation, terms.Covariance, terms.ConditionalExpectation)


def degree_of(term: Node, degrees: Mapping[str, float]) -> float:
    """A bound on the degree of a term in which each name has the given degree."""
    return _degree(term, tuple(degrees.items()))


@lru_cache(maxsize=8192)
def _degree(term: Node, known: tuple[tuple[str, float], ...]) -> float:
    degrees = dict(known)
    if unknown_names(term).isdisjoint(degrees) or isinstance(term, AVERAGES):
        return 0
    match term:
        case Var(name):
            return degrees[name]
        case terms.Power(base, terms.Constant(count)) if count.is_Integer and count >= 0:
            squared = (
                isinstance(base, terms.Norm)
                and count % 2 == 0
                and (base.kind == "F" or (base.kind == "2" and 1 in base.operand.shape))
            )
            return int(count) * _degree(base.operand if squared else base, known) if count else 0
        case terms.Div(numerator, denominator) if not _degree(denominator, known):
            return _degree(numerator, known)
    parts = [_degree(child, known) for child in children(term)]
    if getattr(term, "linear", False) or isinstance(term, terms.Named | terms.Derivative):
        return max(parts)
    if getattr(term, "multilinear", False) or isinstance(term, terms.Differential):
        return sum(parts)
    return inf if any(parts) else 0


def highest_moment(nodes: Iterable[Node], degrees: Mapping[str, float]) -> float:
    """The highest degree of anything that is averaged among the nodes, or 0."""
    averaged = (
        children(node)[: 1 + isinstance(node, terms.Covariance)] for node in nodes if isinstance(node, AVERAGES)
    )
    return max((sum(degree_of(part, degrees) for part in parts) for parts in averaged), default=0)
