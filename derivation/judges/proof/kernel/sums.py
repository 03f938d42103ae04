"""The rules of the normal form, each an equation between one monomial and a sum of others.

A rule takes the summed indices and the factors, and returns the terms that replace them, or None if it does not
apply. Each holds for all values of the atoms, at all sizes, and for all free indices in range.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import floor, gcd
from typing import TYPE_CHECKING

from derivation.judges.proof import limits
from derivation.judges.proof.kernel.atoms import (
    DELTA,
    STEP,
    VALUE,
    Factor,
    Number,
    as_constant,
    renamed,
    symbols_of,
    tidy,
)
from derivation.judges.proof.kernel.errors import Exhausted
from derivation.judges.proof.kernel.indices import (
    ONE,
    PARAMETER,
    UNIT,
    ZERO,
    Lin,
    as_number,
    coefficient_of,
    is_fixed,
    minus,
    number,
    plain,
    plus,
    shifted,
    solved,
)

if TYPE_CHECKING:
    from derivation.judges.proof.kernel.space import Space

Lengths = dict[int, Lin]
Terms = list[tuple[Number, Lengths, list[Factor]]]

POWER_SUMS: dict[Number, tuple[Number, ...]] = {  # 1^p + ... + h^p, by the coefficients of h, h^2, ...
    0: (1,),
    1: (Fraction(1, 2), Fraction(1, 2)),
    2: (Fraction(1, 6), Fraction(1, 2), Fraction(1, 3)),
    3: (0, Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)),
}


def compared(atom: int, gap: Lin) -> Factor:
    """DELTA or STEP of two indices that differ by this gap."""
    return atom, (tuple(pair for pair in gap if pair[1] > 0), tuple((s, -c) for s, c in gap if c < 0)), 1


def _without(summed: Lengths, *indices: int) -> Lengths:
    return {index: length for index, length in summed.items() if index not in indices}


def _at(times: Number, summed: Lengths, factors: list[Factor], index: int, value: Lin) -> Terms:
    return [(times, _without(summed, index), renamed(factors, {index: value}))]


def _delta(space: Space, summed: Lengths, factor: Factor, rest: list[Factor]) -> Terms | None:
    gap, ranges = minus(*factor[1]), space.ranges
    if as_number(gap) is not None:
        return [] if gap else [(1, summed, rest)]
    candidates = [(s, solved(gap, s)) for s, times in reversed(gap) if s in summed and abs(times) == 1]
    for index, value in candidates:
        alike = len(value) == 1 and value[0][1] == 1 and summed.get(value[0][0]) == summed[index]
        if alike or ranges.within(value, ONE, summed[index], summed):
            return _at(1, summed, rest, index, value)
    divisor = gcd(*(times for symbol, times in gap if symbol != UNIT))
    if not divisor or coefficient_of(gap, UNIT) % divisor or ranges.nonzero(gap, summed):
        return []
    for index, value in candidates:  # the value is out of range at a few points, which are taken out again
        below = next((k for k in range(3) if ranges.nonnegative(shifted(value, k - 1), summed)), None)
        above = next((k for k in range(3) if ranges.nonnegative(shifted(minus(summed[index], value), k), summed)), None)
        if below is not None and above is not None:
            terms = _at(1, summed, rest, index, value)
            for point in [number(-k) for k in range(below)] + [shifted(summed[index], k + 1) for k in range(above)]:
                terms.append((-1, terms[0][1], [*terms[0][2], (DELTA, (value, point), 1)]))
            return terms
    reduced = compared(DELTA, tuple((symbol, times // divisor) for symbol, times in gap))
    if sorted(reduced[1]) != sorted(factor[1]) or factor[2] != 1:
        return [(1, summed, [*rest, reduced])]
    if gap and not any(symbol in summed for symbol, _ in gap):  # one name for two indices that the delta makes equal
        last, times = max((pair for pair in gap if pair[0] != UNIT), key=lambda pair: (pair[0] > 0, abs(pair[0])))
        if abs(times) == 1 and any(last in symbols_of(other) for other in rest):
            return [(1, summed, [factor, *renamed(rest, {last: solved(gap, last)})])]
    return None


def _step(space: Space, summed: Lengths, factor: Factor, rest: list[Factor]) -> Terms | None:
    gap, ranges = minus(*factor[1]), space.ranges
    if ranges.positive(gap, summed):
        return [(1, summed, rest)]
    if ranges.nonnegative(minus(ZERO, gap), summed):
        return []
    if not is_fixed(gap) and is_fixed(gap[:-1]) and gap[-1][0] in summed and abs(gap[-1][1]) == 1:
        index, times = gap[-1]
        end = shifted(gap[:-1], -1) if times < 0 else minus(ZERO, gap[:-1])
        if ranges.within(end, ZERO, summed[index]):
            return [(-times, {**summed, index: end}, rest), *([(1, summed, rest)] if times > 0 else [])]
    if 0 < abs(offset := coefficient_of(gap, UNIT)) <= limits.UNROLLED:
        sign = 1 if offset > 0 else -1
        nearer = shifted(gap, -sign)
        edge = compared(DELTA, nearer if offset > 0 else gap)
        return [(1, summed, [*rest, compared(STEP, nearer)]), (sign, summed, [*rest, edge])]
    return None if factor == compared(STEP, gap) else [(1, summed, [*rest, compared(STEP, gap)])]


def _value(space: Space, summed: Lengths, factor: Factor, rest: list[Factor]) -> Terms | None:
    _, (index,), power = factor
    if len(index) == 1 and index[0][1] == 1:
        if len(sizes := space.ranges.factors.get(index[0][0], ())) > 1:
            return [(1, summed, [*rest, *((VALUE, (plain(size),), power) for size in sizes)])]
        return [(1, summed, rest)] if index == ONE else None
    if power.denominator != 1:
        return None
    if value := as_number(index):
        return [(exact_power(value, int(power)), summed, rest)]
    if power < 0:
        return None
    return [(times, summed, [*rest, (VALUE, (index,), power - 1), (VALUE, (plain(s),), 1)]) for s, times in index]


def is_too_long(base: Number, exponent: Number) -> bool:
    return max(exponent, -exponent) * (max(abs(base.numerator), base.denominator).bit_length() - 1) > limits.DIGITS


def exact_power(base: Number, exponent: int) -> Number:
    if is_too_long(base, exponent):
        raise Exhausted
    return tidy(Fraction(base) ** exponent)


def _pair(space: Space, summed: Lengths, factor: Factor, rest: list[Factor]) -> Terms | None:
    """The atom at (i, a, b), labelled (p, q), is 1 if a is in 1..p, b is in 1..q and i = (a - 1) q + b."""
    atom, (i, a, b), power = factor
    p, q = space.atoms[atom].label
    if power != 1:
        return [(1, summed, [*rest, (atom, factor[1], 1)])]
    for position, (other, indices, _) in enumerate(rest):
        if other == atom and (indices[0] == i or indices[1:] == (a, b)):
            equal = [(DELTA, pair, 1) for pair in zip(factor[1], indices, strict=True)]
            return [(1, summed, [factor, *rest[:position], *rest[position + 1 :], *equal])]

    def alone(index: Lin, length: Lin, others: list[Factor]) -> bool:
        whole = len(index) == 1 and index[0][1] == 1 and summed.get(index[0][0]) == length
        places = [own for other in (factor, *others) for own in other[1] if whole and coefficient_of(own, index[0][0])]
        return len(places) == 1

    ranges, pq = space.ranges, space.ranges.times(p, q)
    if alone(i, pq, rest) and ranges.within(a, ONE, p, summed) and ranges.within(b, ONE, q, summed):
        return [(1, _without(summed, i[0][0]), rest)]
    if alone(a, p, rest) and alone(b, q, rest) and ranges.within(i, ONE, pq, summed):
        return [(1, _without(summed, a[0][0], b[0][0]), rest)]
    for position, (other, indices, _) in enumerate(rest):  # ((c, d), b) is (c, (d, b))
        if space.atoms[other].kind == "pair" and indices[0] == a:
            (r, s), (_, c, d) = space.atoms[other].label, indices
            others = [*rest[:position], *rest[position + 1 :]]
            if ranges.times(r, s) == p and alone(a, p, [*others, (other, (c, d), 1)]):
                tail = ranges.times(s, q)
                head = space.leaf("pair", (r, tail))
                regrouped: list[Factor] = [(head, (i, c, a), 1), (space.leaf("pair", (s, q)), (a, d, b), 1)]
                return [(1, {**summed, a[0][0]: tail}, others + regrouped)]
    return None


def _base(space: Space, summed: Lengths, factor: Factor, rest: list[Factor]) -> Terms | None:
    """The atom's value is its body, so its whole powers are multiplied out."""
    atom, indices, power = factor
    body, whole = space.atoms[atom].body, floor(power)
    if whole and (value := as_constant(body)):
        return [(exact_power(value, whole), summed, [*rest, (atom, indices, power - whole)])]
    if whole < 1:
        return None
    start, terms = max(summed, default=-1) + 1, []
    for (lengths, factors), times in body.items():
        values = {k: plain(start + k) for k in range(len(lengths))} | dict(enumerate(indices, PARAMETER))
        inner = dict(enumerate(lengths, start))
        terms.append((times, summed | inner, [*rest, (atom, indices, power - 1), *renamed(factors, values)]))
    return terms


def _magnitude(space: Space, summed: Lengths, factor: Factor, rest: list[Factor]) -> Terms | None:
    """|x|^2 = x^2."""
    atom, indices, power = factor
    if not (even := 2 * (power // 2)):
        return None
    return [(1, summed, [*rest, (atom, indices, power - even), (space.atoms[atom].label, indices, even)])]


FACTOR_RULES: dict[str, Callable[[Space, Lengths, Factor, list[Factor]], Terms | None]] = {
    "delta": _delta,
    "step": _step,
    "value": _value,
    "pair": _pair,
    "base": _base,
    "abs": _magnitude,
}


def range_rules(space: Space, summed: Lengths, factors: list[Factor]) -> Terms | None:
    """Sum what is known in closed form, start each index at its least use, and write out what is short."""
    uses: dict[int, list[Lin]] = {index: [] for index in summed}
    for atom, indices, _ in factors:
        for form in indices if atom > VALUE else ():
            for symbol, _ in form:
                if symbol in uses:
                    uses[symbol].append(form)
    for index, forms in uses.items():
        length = summed[index]
        if length in (ZERO, ONE):
            return _at(1, summed, factors, index, ONE) if length else []
        terms = _closed_form(summed, factors, index) if not forms else None
        if terms is None and forms and forms.count(plain(index)) < len(forms):
            terms = _shift(space, summed, factors, index, forms)
        if terms is None and space.unroll:
            terms = _peel(space, summed, factors, index)
        if terms is not None:
            return terms
    return None


def _closed_form(summed: Lengths, factors: list[Factor], index: int) -> Terms | None:
    holding = [factor for factor in factors if index in symbols_of(factor)]
    power = holding[0][2] if holding else 0
    if any(factor[:2] != (VALUE, (plain(index),)) for factor in holding) or power not in POWER_SUMS:
        return None
    rest, left = [factor for factor in factors if factor not in holding], _without(summed, index)
    return [(c, left, [*rest, (VALUE, (summed[index],), k)]) for k, c in enumerate(POWER_SUMS[power], 1) if c]


def _shift(space: Space, summed: Lengths, factors: list[Factor], index: int, forms: list[Lin]) -> Terms | None:
    length = summed[index]
    if all(coefficient_of(form, index) == -1 for form in forms) and all(is_fixed(form[:-1]) for form in forms):
        return [(1, summed, renamed(factors, {index: minus(shifted(length, 1), plain(index))}))]
    offsets = [form[:-1] for form in forms if form[-1] == (index, 1) and is_fixed(form[:-1])]
    least = next((a for a in offsets if all(a == b or minus(b, a)[0][1] > 0 for b in offsets)), ZERO)
    if not least:
        return None
    moved = renamed(factors, {index: minus(plain(index), least)})
    if space.ranges.nonnegative(least):
        return [(1, {**summed, index: plus(length, least)}, moved), (-1, {**summed, index: least}, moved)]
    if (offset := as_number(least)) is None or -offset > limits.UNROLLED:
        return None
    terms: Terms = [(1, summed, moved)]
    for k in range(offset + 1, 1):
        terms += _at(1, summed, moved, index, number(k)) + _at(-1, summed, moved, index, shifted(length, k))
    return terms


def _peel(space: Space, summed: Lengths, factors: list[Factor], index: int) -> Terms | None:
    extra = coefficient_of(summed[index], UNIT)
    main = shifted(summed[index], -extra)
    if not 0 < abs(extra) <= limits.UNROLLED or not space.ranges.nonnegative(main):
        return None
    terms: Terms = [(1, {**summed, index: main}, factors)]
    for k in range(min(extra, 0) + 1, max(extra, 0) + 1):
        terms += _at(1 if extra > 0 else -1, summed, factors, index, shifted(main, k))
    return terms
