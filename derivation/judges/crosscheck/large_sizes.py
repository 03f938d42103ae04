"""Claims that may behave otherwise at large sizes than at the small ones that are drawn.

A claim about stated sizes, such as 784 x 128, is restated for all sizes in the same order. That implies it, so a
proof carries over and a counterexample does not. Agreement at small sizes carries over only where no number that the
claim writes could tell small sizes from large ones, as 8 does in rank(AB) <= 8.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

import sympy

from derivation.judges.crosscheck.atoms import names
from derivation.terms import (
    ONE,
    Apply,
    Claim,
    Constant,
    Fact,
    Node,
    Power,
    Rank,
    Relation,
    ShapeError,
    Term,
    children,
    free_symbols,
    fresh_index,
    size_product,
    subterms,
    variables,
)

EVALUATED_SIZE = 9
"""Stated sizes up to this are cheap to evaluate as they stand."""

SMALL_SIZE = 4
"""Stated sizes up to this are always kept, since a step may well rest on them."""

_HARMLESS = 2  # a number up to this cannot put off a failure beyond the sizes that are tried
_SEARCHED = 100  # entries of a matrix under assumptions, among which a worst case can still be sought
_KINKED = ("abs", "sign", "relu", "max", "min")
_LARGEST_MATRIX, _LARGEST_VECTOR = 27, 402


@lru_cache(maxsize=4096)
def _stated_sizes(node: Node) -> frozenset[sympy.Integer]:
    return frozenset(size for variable in variables(node) for size in variable.shape if size.is_Integer)


def at_all_sizes(claim: Claim, kept: int) -> Claim | None:
    """The claim with a symbol for each stated size above `kept`, and its facts in their order. None if it has none."""
    nodes = (claim.goal, *(fact.proposition for fact in claim.facts))
    stated = sorted(frozenset().union(*map(_stated_sizes, nodes)) | {ONE}, key=int)
    if stated[-1].p <= kept:
        return None
    taken = frozenset().union(*map(free_symbols, nodes))
    symbols = {size: fresh_index(sympy.Symbol(f"n_{{{size}}}"), taken) for size in stated if size > kept}

    @cache
    def general(part: sympy.Basic) -> sympy.Basic:
        if part.is_Rational:
            sign = -1 if part < 0 else 1
            return sign * symbols.get(abs(part.p), sympy.Integer(abs(part.p))) / symbols.get(part.q, part.q)
        if isinstance(part, sympy.Tuple):
            return sympy.Tuple(*map(general, part.args), sympify=False)
        return type(part)(*map(general, part.args)) if isinstance(part, Node) else part.xreplace(symbols)

    sizes = [Constant(symbols.get(size, size)) for size in stated[-len(symbols) - 1 :]]
    order = tuple(Fact(Relation("<", smaller, larger)) for smaller, larger in pairwise(sizes))
    try:
        restated = claim.changed(general)
    except ShapeError:  # the shapes fit only at the stated sizes, as where 784 is 28 times 28
        return None
    return replace(restated, facts=restated.facts + order)


def has_cases(node: Node) -> bool:
    """Whether a claim with this node can hold at all typical points and still be false."""
    if isinstance(node, Relation):
        return node.sign != "=" and bool(names(node))
    return isinstance(node, Apply) and node.function in _KINKED


def small_sizes_suffice(general: Claim) -> bool:
    """Whether agreement with a claim that `at_all_sizes` made is evidence for the sizes that were stated."""
    said = [fact.proposition for fact in general.facts if names(fact.proposition)]
    return bool(_threshold(general.goal, tuple(said), _stated_sizes(general.whole)) <= _HARMLESS)


def is_beyond_search(claim: Claim) -> bool:
    """Whether something large is under an assumption, so that only a few special values of it can be drawn."""
    assumed = (variable for fact in claim.facts for variable in variables(fact.proposition))
    return any(
        entries.is_Integer and entries > _SEARCHED for entries in (size_product(*each.shape) for each in assumed)
    )


def telling_sizes(goal: Node) -> tuple[list[int], bool]:
    """Sizes at which a bound that writes a number may first fail, and whether all of them can be afforded.

    A rank passes the number k at size k + 1, and a ratio of norms at k^2 + 1. One more leaves room for sizes
    that must differ.
    """
    if not (bound := int(sympy.ceiling(_threshold(goal, (), frozenset())))):
        return [], True
    has_matrices = any(isinstance(node, Term) and ONE not in node.shape for node in subterms(goal))
    most = _LARGEST_MATRIX if has_matrices else _LARGEST_VECTOR
    sizes = sorted({bound + 1, bound**2 + 2})
    return [size for size in sizes if _HARMLESS < size <= most], sizes[-1] <= most


def _threshold(goal: Node, facts: tuple[Node, ...], sizes: frozenset[sympy.Integer]) -> sympy.Rational:
    """The largest of the numbers and their reciprocals that are not among the sizes. It is 0 for a plain identity."""
    if not any(has_cases(node) or isinstance(node, Rank) for node in subterms(goal)):
        return sympy.S.Zero
    numbers = (abs(number) for root in (goal, *facts) for number in _numbers(root) if number and number not in sizes)
    return max((max(number, 1 / number) for number in numbers), default=ONE)


def _numbers(root: Node) -> Iterator[sympy.Rational]:
    """Those that are written as values, and not as exponents."""
    for node in subterms(root):
        for child in (node.base,) if isinstance(node, Power) else children(node):
            if isinstance(child, Constant) and child.value.is_Rational:
                yield child.value
