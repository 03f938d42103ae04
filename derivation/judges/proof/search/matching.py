"""Finding one monomial of an equation inside another monomial, and the ways in which two of them overlap."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from derivation.judges.proof.kernel.atoms import HOLE, Factor, Monomial, Number, renamed, symbols_of, tidy
from derivation.judges.proof.kernel.indices import ONE, PARAMETER, Lin, is_fixed, minus, plain, put
from derivation.judges.proof.kernel.space import Space

Match = tuple[tuple[Lin, ...], Monomial]
"""The indices at which an equation is taken, and the context by which it is multiplied."""


class Pattern(NamedTuple):
    lengths: tuple[Lin, ...]
    factors: tuple[Factor, ...]
    hole: tuple[Lin, ...]
    private: frozenset[int]  # the summed indices that the hole does not see
    atoms: frozenset[int]


@lru_cache(maxsize=8192)
def pattern_of(monomial: Monomial) -> Pattern:
    lengths, factors = monomial
    (hole,) = (factor for factor in factors if factor[0] == HOLE)
    rest = sorted((factor for factor in factors if factor[0] != HOLE), reverse=True)
    ordered: list[Factor] = []
    seen: set[int] = set()
    while rest:  # each next factor shares an index with those before it, if one does
        factor = next((own for own in rest if any(symbol >= 0 for symbol in seen & symbols_of(own))), rest[0])
        rest.remove(factor)
        ordered.append(factor)
        seen |= symbols_of(factor)
    private = frozenset(range(len(lengths))) - symbols_of(hole)
    return Pattern(lengths, tuple(ordered), hole[1], private, frozenset(factor[0] for factor in ordered))


def _orders(space: Space, factor: Factor) -> Sequence[tuple[Lin, ...]]:
    indices, symmetries = factor[1], space.atoms[factor[0]].symmetries
    return (
        list(dict.fromkeys([indices, *(tuple(indices[s] for s in order) for order in symmetries)]))
        if symmetries
        else [indices]
    )


def _compact(lengths: Sequence[Lin], gone: set[int], at: tuple[Lin, ...], factors: list[Factor]) -> Match | None:
    """The match without the summed indices that are gone, unless it still needs one."""
    if not gone:
        return at, (tuple(lengths), tuple(factors))
    if any(s in gone for indices in (at, *(f[1] for f in factors)) for index in indices for s, _ in index):
        return None
    kept = [index for index in range(len(lengths)) if index not in gone]
    values = {index: plain(position) for position, index in enumerate(kept)}
    return tuple(put(index, values) for index in at), (tuple(lengths[k] for k in kept), tuple(renamed(factors, values)))


def matches(space: Space, pattern: Pattern, target: Monomial) -> Iterator[Match]:
    lengths, factors = target
    left: list[Number] = [factor[2] for factor in factors]

    def extend(position: int, values: dict[int, Lin]) -> Iterator[Match]:
        if position == len(pattern.factors):
            if not pattern.private <= values.keys():
                return
            gone = {values[index][0][0] for index in pattern.private}
            full = dict.fromkeys(range(len(pattern.lengths)), ONE) | values
            rest = [(f[0], f[1], tidy(power)) for f, power in zip(factors, left, strict=True) if power]
            at = tuple(put(index, full) for index in pattern.hole)
            if len(gone) == len(pattern.private) and (match := _compact(lengths, gone, at, rest)):
                yield match
            return
        space.spend(1 / 16)
        atom, indices, power = pattern.factors[position]
        for slot, factor in enumerate(factors):
            if factor[0] == atom and (
                left[slot] >= power > 0
                or left[slot] <= power < 0
                or (power < 0 and left[slot] < 0 and space.atoms[atom].kind == "base")
            ):
                for order in _orders(space, factor):
                    if (following := _unified(pattern, indices, order, values, lengths)) is not None:
                        left[slot] -= power
                        yield from extend(position + 1, following)
                        left[slot] += power

    return extend(0, {})


def _unified(
    pattern: Pattern,
    indices: tuple[Lin, ...],
    actual: tuple[Lin, ...],
    values: dict[int, Lin],
    lengths: tuple[Lin, ...],
) -> dict[int, Lin] | None:
    values = dict(values)
    for form, target in zip(indices, actual, strict=True):
        if form and 0 <= (index := form[-1][0]) < PARAMETER and index not in values:
            if form[-1][1] != 1 or not is_fixed(form[:-1]):
                return None
            value = values[index] = target if len(form) == 1 else minus(target, form[:-1])
            if index in pattern.private:
                summed = len(value) == 1 and value[0][1] == 1 and 0 <= value[0][0] < len(lengths)
                if not summed or lengths[value[0][0]] != pattern.lengths[index]:
                    return None
        elif put(form, values) != target:
            return None
    return values


def overlaps(space: Space, first: Pattern, second: Pattern) -> Iterator[Monomial]:
    """The monomials, each with a hole, made of the two patterns with some factors in common."""
    start = len(first.lengths)
    lengths = first.lengths + second.lengths
    others = renamed(second.factors, {k: plain(start + k) for k in range(len(second.lengths))})
    private = first.private | {start + k for k in second.private}

    def glue(position: int, shared: dict[int, int], values: dict[int, Lin]) -> Iterator[Monomial]:
        space.spend(1 / 4)
        if position == len(others):
            if shared and (monomial := glued(shared, values)):
                yield monomial
            return
        yield from glue(position + 1, shared, values)
        atom, indices, power = others[position]
        for slot, factor in enumerate(first.factors):
            if factor[0] == atom and slot not in shared.values() and factor[2] * power > 0:
                for order in _orders(space, factor):
                    if (following := _joined(indices, order, values, private, lengths)) is not None:
                        yield from glue(position + 1, {**shared, position: slot}, following)

    def glued(shared: dict[int, int], values: dict[int, Lin]) -> Monomial | None:
        hidden = [{values.get(k, plain(k))[0][0] for k in private if (k >= start) == side} for side in (False, True)]
        own = renamed((f for slot, f in enumerate(first.factors) if slot not in shared.values()), values)
        foreign = renamed((f for position, f in enumerate(others) if position not in shared), values)
        if any(hidden[1] & symbols_of(f) for f in own) or any(hidden[0] & symbols_of(f) for f in foreign):
            return None
        common = [
            (*first.factors[s][:2], max(first.factors[s][2], others[p][2], key=lambda e: e * e))
            for p, s in shared.items()
        ]
        visible = tuple(plain(k) for k in range(len(lengths)) if k not in values and k not in hidden[0] | hidden[1])
        match = _compact(lengths, set(values), (), [(HOLE, visible, 1), *own, *foreign, *renamed(common, values)])
        return match[1] if match and len(visible) <= 4 else None

    return glue(0, {}, {})


def _joined(
    first: tuple[Lin, ...],
    second: tuple[Lin, ...],
    values: dict[int, Lin],
    private: frozenset[int],
    lengths: Sequence[Lin],
) -> dict[int, Lin] | None:
    for pair in zip(first, second, strict=True):
        a, b = (put(form, values) for form in pair)
        if a == b:
            continue
        movable = [
            (x[-1][0], x, y) for x, y in ((a, b), (b, a)) if not is_fixed(x) and x[-1][1] == 1 and is_fixed(x[:-1])
        ]
        if not movable:
            return None
        index, form, other = min(movable, key=lambda option: option[0] in private)
        value = minus(other, form[:-1])
        if any(symbol == index for symbol, _ in value):
            return None
        if index in private and not (len(value) == 1 and value[0][0] >= 0 and lengths[value[0][0]] == lengths[index]):
            return None
        values = {own: put(old, {index: value}) for own, old in values.items()} | {index: value}
    return values
