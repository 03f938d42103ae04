"""Numbering the summed indices of a monomial, so that equal monomials look equal.

The result is always a renaming of the input, so no choice made here can make a proof wrong. Indices are told apart
by colour refinement; a tie that survives it is taken for a symmetry, and if it is none a proof may be missed.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from derivation.judges.proof.kernel.atoms import Atom, Factor, Monomial, Permutation, connected
from derivation.judges.proof.kernel.indices import Lin, Summed, plain, put_in_each

Symmetries = tuple[Permutation, ...]
Links = list[tuple[int, list[tuple[int, int]]]]


@lru_cache(maxsize=4096)
def least_order(indices: tuple[Lin, ...], symmetries: Symmetries) -> tuple[Lin, ...]:
    return min(indices, *(tuple([indices[slot] for slot in order]) for order in symmetries))


def labelled(summed: Summed, factors: Sequence[Factor], atoms: Sequence[Atom]) -> Monomial:
    symmetries = tuple([atoms[factor[0]].symmetries for factor in factors])
    if len(summed) < 2:
        return _numbered(list(summed), summed, factors, symmetries)
    return _least(tuple(summed.items()), tuple(factors), symmetries)


@lru_cache(maxsize=8192)
def _least(
    lengths: tuple[tuple[int, Lin], ...], factors: tuple[Factor, ...], symmetries: tuple[Symmetries, ...]
) -> Monomial:
    summed = dict(lengths)
    links = [_links(factor, summed, own) for factor, own in zip(factors, symmetries, strict=True)]
    colours = _refined({index: hash(length) for index, length in lengths}, links)
    if len(set(colours.values())) == len(colours):
        return _numbered(sorted(colours, key=colours.__getitem__), summed, factors, symmetries)
    for held, members in connected(factors, summed):  # refinement cannot tell cycles of different lengths apart
        colours.update({index: hash((colours[index], len(members))) for index in held})
    branch = any(own and len(own[0]) > 2 for own in symmetries) and len(summed) < 7
    return min(_numbered(order, summed, factors, symmetries) for order in _orders(colours, links, branch))


def _links(factor: Factor, summed: Summed, symmetries: Symmetries) -> tuple[int, list[tuple[int, int]]]:
    """What a factor looks like without its summed indices, and the place that each of them has in it."""
    look, places = hash((factor[0], 12 * factor[2])), []
    for slot, index in enumerate(factor[1]):
        orbit = min(slot, *[order[slot] for order in symmetries]) if symmetries else slot
        if len(index) == 1 and index[0][1] == 1 and index[0][0] in summed:
            places.append((index[0][0], orbit))
        else:
            rest = hash((orbit, *[(symbol, 2 * times) for symbol, times in index if symbol not in summed]))
            look += rest
            places += [(symbol, hash((rest, 2 * times))) for symbol, times in index if symbol in summed]
    return look, places


def _refined(colours: dict[int, int], links: Links) -> dict[int, int]:
    count = 0
    while count < (count := len(set(colours.values()))) < len(colours):
        following = dict(colours)
        for look, places in links:
            seen = look
            for index, place in places:
                seen += hash((place, colours[index])) ** 2
            for index, place in places:
                following[index] += hash((seen, place)) ** 2
        colours = following
    return colours


def _orders(colours: dict[int, int], links: Links, branch: bool) -> list[list[int]]:
    order = sorted(colours, key=colours.__getitem__)
    tie = next((colours[a] for a, b in pairwise(order) if colours[a] == colours[b]), None)
    if tie is None:
        return [order]
    tied = [index for index in order if colours[index] == tie]
    choices = (_refined({**colours, index: hash((tie, 1))}, links) for index in (tied if branch else tied[:1]))
    return [order for choice in choices for order in _orders(choice, links, branch)]


def _numbered(
    order: list[int], summed: Summed, factors: Sequence[Factor], symmetries: Sequence[Symmetries]
) -> Monomial:
    values = {index: plain(position) for position, index in enumerate(order) if index != position}
    result = []
    for (atom, indices, power), own in zip(factors, symmetries, strict=True):
        indices = put_in_each(indices, values) if values else indices
        result.append((atom, least_order(indices, own) if own else indices, power))
    return tuple([summed[index] for index in order]), tuple(sorted(result))
