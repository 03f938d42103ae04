"""Slips among densities: a condition that is turned round or lost, and two densities in each other's places."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, pairwise

from derivation.meaning.names import rebuilt
from derivation.rules.hints.sites import Site
from derivation.rules.hints.slips.options import Option
from derivation.rules.hints.trees import factors, is_density, multiplied
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Fence, Node

_MOST_DENSITIES = 6


def _with(node: Node, changes: Mapping[int, Node]) -> Node:
    """`changes` go by the identity of the brackets, since a density may stand twice."""
    return changes.get(id(node)) or rebuilt(node, lambda child: _with(child, changes))


def _conditioned_otherwise(fence: Fence) -> Iterator[Fence]:
    if "|" not in fence.separators:
        yield from [replace(fence, separators=("|", *fence.separators[1:]))] if fence.separators else ()
        return
    cut = fence.separators.index("|") + 1
    if cut == 1:
        yield replace(fence, items=(fence.items[1], fence.items[0], *fence.items[2:]))
    yield replace(fence, separators=tuple("," if each == "|" else each for each in fence.separators))


def densities(site: Site, known: Vocabulary) -> Iterator[Option]:
    pairs = (pair for node in syntax.walk(site.node) if len(site.path) == 1 for pair in pairwise(factors(node)))
    calls = [(head, fence) for head, fence in pairs if isinstance(fence, Fence) and is_density(head, fence)]
    for head, fence in calls[:_MOST_DENSITIES]:
        for other in _conditioned_otherwise(fence):
            quoted = multiplied(head, other), multiplied(head, fence)
            yield Option(_with(site.node, {id(fence): other}), "write {} for {}", quoted)
    for (head, first), (other_head, second) in combinations(calls[:_MOST_DENSITIES], 2):
        if first != second and head == other_head:
            quoted = multiplied(head, first), multiplied(head, second)
            yield Option(_with(site.node, {id(first): second, id(second): first}), "exchange {} and {}", quoted, 0.2)
