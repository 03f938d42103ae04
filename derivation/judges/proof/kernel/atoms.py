"""The data of the normal form: polynomials in tensors whose indices are summed.

An atom is a tensor with a real value at all integer indices. Where nothing defines that value (an entry out of
range, the inverse of a singular matrix) it is arbitrary, so what is shown of it holds whatever it is.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias, TypeVar

from derivation.judges.proof.kernel.indices import PARAMETER, Lin, put_in_each

Number: TypeAlias = int | Fraction
Factor: TypeAlias = tuple[int, tuple[Lin, ...], Number]
"""The number of an atom, its indices and its exponent."""
Monomial: TypeAlias = tuple[tuple[Lin, ...], tuple[Factor, ...]]
"""The lengths of the summed indices 0, 1, ..., and the factors."""
Poly: TypeAlias = dict[Monomial, Number]
"""Never changed once it is made."""
Permutation: TypeAlias = tuple[int, ...]
K = TypeVar("K")

EMPTY: Monomial = ((), ())

DELTA, STEP, VALUE, HOLE, MARK = range(5)
"""The atoms that every space has. DELTA(a, b) is 1 if a = b, STEP(a, b) is 1 if a > b, and VALUE(a) is a.

HOLE is the arbitrary tensor by which an equation is multiplied, so that it has no free index. MARK(k, i, j) does the
same for entry (i, j) of argument k in the body of an atom.
"""


class Matrix(NamedTuple):
    """The entries are a polynomial in `Ranges.axis(0, rows)` and `Ranges.axis(1, cols)`."""

    entries: Poly
    rows: Lin
    cols: Lin


class Atom(NamedTuple):
    """A function `kind` of `body`. Its first indices are its own, and the others are the body's parameters."""

    kind: str
    label: Any
    body: Poly
    own: int
    symmetries: tuple[Permutation, ...]  # of its indices, without the identity
    leaves: frozenset[int]  # the atoms without a body on which its value depends


def tidy(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


def quotient(top: Number, bottom: Number) -> Number:
    return top * bottom if bottom in (1, -1) and type(top) is type(bottom) is int else tidy(Fraction(top, bottom))


def constant(value: Number) -> Poly:
    return {EMPTY: tidy(value)} if value else {}


def alone(monomial: Monomial) -> Poly:
    return {monomial: 1}


def as_constant(poly: Poly) -> Number | None:
    return 0 if not poly else poly.get(EMPTY) if len(poly) == 1 else None


def accumulate(total: dict[K, Number], poly: Mapping[K, Number], times: Number = 1) -> None:
    if not total and times == 1:
        total.update(poly)
        return
    for monomial, coefficient in poly.items():
        if value := total.get(monomial, 0) + times * coefficient:
            total[monomial] = value if type(value) is int else tidy(value)
        else:
            total.pop(monomial, None)


def added(first: Poly, second: Poly, times: Number = 1) -> Poly:
    total = dict(first)
    accumulate(total, second, times)
    return total


def scaled(poly: Poly, times: Number) -> Poly:
    if times == 1:
        return poly
    return {monomial: tidy(times * own) for monomial, own in poly.items()} if times else {}


def summation(polys: Iterable[Poly]) -> Poly:
    total: Poly = {}
    for poly in polys:
        accumulate(total, poly)
    return total


def renamed(factors: Iterable[Factor], values: Mapping[int, Lin]) -> list[Factor]:
    return [(atom, put_in_each(indices, values), power) for atom, indices, power in factors]


def symbols_of(factor: Factor) -> set[int]:
    return {symbol for index in factor[1] for symbol, _ in index}


def is_summed(factor: Factor) -> bool:
    return any(0 <= symbol < PARAMETER for index in factor[1] for symbol, _ in index)


def atoms_of(poly: Poly) -> set[int]:
    return {factor[0] for _, factors in poly for factor in factors}


def free_indices(poly: Poly) -> set[int]:
    return {s for _, factors in poly for factor in factors for index in factor[1] for s, _ in index if s >= PARAMETER}


def connected(factors: Iterable[Factor], through: Iterable[int]) -> list[tuple[set[int], list[Factor]]]:
    """The factors in groups that share none of these indices, each group with those that it holds."""
    links = set(through)
    groups: list[tuple[set[int], list[Factor]]] = []
    for factor in factors:
        held, members, others = symbols_of(factor) & links, [factor], []
        for group in groups:
            if held.isdisjoint(group[0]):
                others.append(group)
            else:
                held, members = held | group[0], group[1] + members
        groups = [*others, (held, members)]
    return groups
