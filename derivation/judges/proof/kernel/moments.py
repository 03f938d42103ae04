"""Expectation: linear over what is not random, split over what is independent, and Isserlis' theorem for Gaussians.

Any other moment is a new atom. Every moment that this leads to is taken to exist.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations, product
from math import factorial, prod
from typing import NamedTuple

from derivation.judges.proof.kernel.atoms import Factor, Matrix, Number, Permutation, Poly, accumulate, added, summation
from derivation.judges.proof.kernel.indices import ONE, Lin
from derivation.judges.proof.kernel.scalars import UNITY
from derivation.judges.proof.kernel.space import Space

MOST_SYMMETRIES, MOST_MEMBERS = 48, 4


class Variable(NamedTuple):
    """The label of the atom of a Var. Its indices are the member's, and then each axis that is longer than 1."""

    name: str
    rows: Lin
    cols: Lin
    members: int
    symmetric: bool = False


class Gaussian(NamedTuple):
    members: tuple[Lin, ...]
    scope: tuple[int, ...]
    mean: Matrix
    covariance: Matrix
    source: object


@dataclass
class Randomness:
    names: frozenset[str]
    gaussians: dict[Variable, list[Gaussian]] = field(default_factory=dict)
    independent: dict[frozenset[str], object] = field(default_factory=dict)  # one name alone has independent members


def names_in(space: Space, leaves: frozenset[int]) -> set[str]:
    return {space.atoms[leaf].label.name for leaf in leaves if space.atoms[leaf].kind == "variable"}


def expectation(space: Space, world: Randomness, poly: Poly) -> Poly:
    result: Poly = {}
    for monomial, times in poly.items():
        indices, factors = space.opened(monomial)
        random = [f for f in factors if names_in(space, space.atoms[f[0]].leaves) & world.names]
        repeated = [g for f in random for g in ([(*f[:2], 1)] * int(f[2]) if f[2] in range(2, 9) else [f])]
        value = space.times(space.of(*(f for f in factors if f not in random)), _moment(space, world, repeated))
        accumulate(result, space.total(value, *indices), times)
    return result


def _moment(space: Space, world: Randomness, factors: list[Factor]) -> Poly:
    if not factors:
        return UNITY
    groups: list[tuple[set[str], list[Factor]]] = []
    for factor in factors:
        names = names_in(space, space.atoms[factor[0]].leaves) & world.names
        joined = [group for group in groups if group[0] & names]
        groups = [group for group in groups if not group[0] & names]
        groups.append((names.union(*(group[0] for group in joined)), [f for g in joined for f in g[1]] + [factor]))
    everything = set().union(*(names for names, _ in groups))
    for independent, source in world.independent.items():
        if len(groups) > 1 and everything <= independent:
            space.consulted[source] = None
            return space.times(*(_moment(space, world, members) for _, members in groups))
    atom = space.atoms[factors[0][0]]
    if atom.kind != "variable" or any(factor[0] != factors[0][0] for factor in factors):
        return _unknown(space, factors)
    members = list(dict.fromkeys(factor[1][: atom.label.members] for factor in factors))
    if len(members) == 1:
        return _of_one_member(space, world, factors)
    if frozenset(everything) not in world.independent or len(members) > MOST_MEMBERS:
        return _unknown(space, factors)
    space.consulted[world.independent[frozenset(everything)]] = None
    return summation(_where_equal(space, world, factors, blocks) for blocks in _partitions(members))


def _partitions(members: Sequence[tuple[Lin, ...]]) -> Iterator[list[list[tuple[Lin, ...]]]]:
    if not members:
        yield []
        return
    for blocks in _partitions(members[1:]):
        yield [[members[0]], *blocks]
        for position, block in enumerate(blocks):
            yield [*blocks[:position], [members[0], *block], *blocks[position + 1 :]]


def _where_equal(space: Space, world: Randomness, factors: list[Factor], blocks: list[list[tuple[Lin, ...]]]) -> Poly:
    """The moment in the case that members of a family are the same exactly where they share a block."""

    def same(first: tuple[Lin, ...], second: tuple[Lin, ...]) -> Poly:
        return space.times(UNITY, *map(space.delta, first, second))

    parts = [added(UNITY, same(first[0], second[0]), -1) for first, second in combinations(blocks, 2)]
    for block in blocks:
        count = len(block[0])
        own = [
            (atom, block[0] + indices[count:], power) for atom, indices, power in factors if indices[:count] in block
        ]
        parts += [*(same(block[0], member) for member in block[1:]), _of_one_member(space, world, own)]
    return space.times(*parts)


def _of_one_member(space: Space, world: Randomness, factors: list[Factor]) -> Poly:
    variable = space.atoms[factors[0][0]].label
    for law in world.gaussians.get(variable, ()) if all(factor[2] == 1 for factor in factors) else ():
        values = space.ranges.instance(law.members, law.scope, factors[0][1][: variable.members])
        if values is not None:
            space.consulted[law.source] = None
            mean, covariance = (
                own._replace(entries=space.put(own.entries, values)) for own in (law.mean, law.covariance)
            )
            return _isserlis(space, mean, covariance, [f[1][-1] if variable.rows != ONE else ONE for f in factors])
    return _unknown(space, factors)


def _isserlis(space: Space, mean: Matrix, covariance: Matrix, entries: list[Lin]) -> Poly:
    if not entries:
        return UNITY
    space.spend(1 / 16)
    first, *rest = entries
    result = space.times(space.at(mean, first, ONE), _isserlis(space, mean, covariance, rest))
    for position, other in enumerate(rest):
        remaining = _isserlis(space, mean, covariance, rest[:position] + rest[position + 1 :])
        result = added(result, space.times(space.at(covariance, first, other), remaining))
    return result


def _unknown(space: Space, factors: list[Factor]) -> Poly:
    factors = sorted(factors, key=lambda factor: (factor[0], factor[2]))
    label = tuple((atom, len(indices), power) for atom, indices, power in factors)
    return space.of((moment_atom(space, label), tuple(index for factor in factors for index in factor[1]), 1))


def moment_atom(space: Space, label: tuple[tuple[int, int, Number], ...]) -> int:
    """The label has each factor's atom, the number of its indices and its exponent."""
    inside = (leaf for atom, _, _ in label for leaf in space.atoms[atom].leaves)
    leaves = frozenset(leaf for leaf in inside if space.atoms[leaf].kind != "variable")
    return space.leaf("moment", label, _symmetries(label), leaves)


def _symmetries(label: tuple[tuple[int, int, object], ...]) -> tuple[Permutation, ...]:
    """Like factors of a moment may change places."""
    alike: dict[object, list[range]] = {}
    start = 0
    for factor in label:
        alike.setdefault(factor, []).append(range(start, start := start + factor[1]))
    if prod(factorial(len(slots)) for slots in alike.values()) > MOST_SYMMETRIES:
        return ()
    choices = product(*(permutations(slots) for slots in alike.values()))
    orders = {tuple(slot for group in choice for slots in group for slot in slots) for choice in choices}
    return tuple(sorted(orders))[1:]
