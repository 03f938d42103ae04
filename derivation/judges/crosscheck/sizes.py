"""The sizes at which a claim is tried: all different, in each order, of both parities, equal, and 1.

Each of these targets is moved to the nearest sizes that obey the facts about sizes and keep every shape, range and
slice sensible. Blind spot: a claim that first fails at a size above about 6, unless it writes that number.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, combinations, islice, permutations, product
from random import Random
from typing import NamedTuple

import numpy as np
import sympy

from derivation.judges.crosscheck.atoms import all_hold, names
from derivation.judges.crosscheck.cases import Case
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.groups import linked
from derivation.judges.crosscheck.integers import Integers, Misfit, integer, symbols_in
from derivation.judges.crosscheck.limits import POINT_WORK, Meter
from derivation.judges.crosscheck.points import Point
from derivation.judges.crosscheck.styles import TYPICAL, Draw
from derivation.terms import (
    ONE,
    ORDERS,
    SCALAR,
    Add,
    Binder,
    Constant,
    Eigenvalue,
    ForAll,
    Implies,
    Node,
    Proposition,
    Relation,
    Slice,
    Term,
    Var,
    equal,
    subterms,
)
from numeric import precise
from numeric.arrays import Array, Undefined

_GRID = 4096  # sets of sizes that are searched for those that obey the facts
_LARGEST = 16
_LARGEST_WRITTEN = 8
_LARGEST_MATRIX = 6  # in a condition on sizes, such as |I| > 2


class _AtMost(NamedTuple):
    low: sympy.Expr
    high: sympy.Expr
    slack: int = 0


_Condition = _AtMost | Proposition


@lru_cache(maxsize=4096)
def _implied(proposition: Proposition) -> tuple[_AtMost, ...]:
    """What the sizes must obey for all that is written to make sense. Evaluation checks the rest."""
    found = dict.fromkeys(chain.from_iterable(map(_needs, subterms(proposition))))
    symbols = symbols_in(proposition)
    return tuple(
        condition
        for condition in found
        if condition.low != condition.high
        and not (condition.low is ONE and condition.high.is_Symbol)
        and frozenset() < _symbols(condition) <= symbols
    )


@lru_cache(maxsize=16384)
def _needs(node: Node) -> tuple[_AtMost, ...]:
    needs = [_AtMost(ONE, size) for size in node.shape if not size.is_Atom] if isinstance(node, Term) else []
    if isinstance(node, Binder) and node.high is not sympy.oo:
        needs += (_AtMost(node.low, node.high, 1), *_reached(node))
    elif isinstance(node, Slice):
        rows, cols = node.operand.shape
        needs += (
            _AtMost(ONE, node.top),
            _AtMost(node.bottom, rows),
            _AtMost(ONE, node.left),
            _AtMost(node.right, cols),
        )
    elif isinstance(node, Eigenvalue):
        needs.append(_AtMost(node.rank, node.operand.shape.rows))
    return tuple(needs)


def _reached(binder: Binder) -> list[_AtMost]:
    """An index that surely runs up to a size, and picks rows or columns, needs that many of them."""
    within = subterms(binder.body)
    if binder.low is not ONE or not binder.high.is_Atom or any(isinstance(node, Implies) for node in within):
        return []
    slices = (node for node in within if isinstance(node, Slice))
    ends = (pair for node in slices for pair in zip((node.bottom, node.right), node.operand.shape, strict=True))
    return [_AtMost(binder.high, size) for end, size in ends if end == binder.index]


def _symbols(condition: _Condition) -> frozenset[str]:
    if isinstance(condition, _AtMost):
        return symbols_in(condition.low) | symbols_in(condition.high)
    return symbols_in(condition)


def _has_matrices(condition: _Condition) -> bool:
    return isinstance(condition, Node) and any(isinstance(n, Term) and n.shape != SCALAR for n in subterms(condition))


def _written(condition: _Condition) -> set[int]:
    if isinstance(condition, _AtMost):
        parts = [condition.low, condition.high]
    else:
        parts = [node.value for node in subterms(condition) if isinstance(node, Constant)]
    return {abs(int(number)) for part in parts for number in part.atoms(sympy.Integer)}


@lru_cache(maxsize=16384)
def _obeys(condition: _Condition, values: tuple[tuple[str, int], ...]) -> bool:
    sizes = dict(values)
    try:
        if isinstance(condition, _AtMost):
            return integer(condition.low, sizes) <= integer(condition.high, sizes) + condition.slack
        return all_hold(condition, environment_at(Point(sizes, Draw(0, TYPICAL)), precise, Meter(POINT_WORK)))
    except (Misfit, Undefined):
        return False


class _Region:
    """The sizes that obey some conditions, explored only as far as it takes to find the nearest."""

    def __init__(self, conditions: tuple[_Condition, ...], indices: tuple[str, ...]) -> None:
        self.conditions = sorted(((each, _symbols(each)) for each in conditions), key=lambda pair: len(pair[1]))
        self.symbols, self.indices = sorted(frozenset().union(*map(_symbols, conditions))), indices
        self.obeyed: dict[tuple[int, ...], bool] = {}
        self.nearest_to: dict[tuple[int, ...], tuple[int, ...] | None] = {}

    @cached_property
    def grid(self) -> Array:
        most = _LARGEST_MATRIX if any(_has_matrices(condition) for condition, _ in self.conditions) else _LARGEST
        largest = max(4, min(most, int(_GRID ** (1 / max(1, len(self.symbols))))))
        near_written = {n + step for c, _ in self.conditions for n in _written(c) for step in (-1, 0, 1, 2)}
        values = sorted({*range(1, largest + 1), *(n for n in near_written if 0 < n < 2**31)})
        axes = [[0, *values] if symbol in self.indices else values for symbol in self.symbols]
        if len(values) ** len(axes) <= 4 * _GRID:
            return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
        random = Random(0)
        return np.array(
            [[size] * len(axes) for size in values] + [list(map(random.choice, axes)) for _ in range(_GRID)]
        )

    def _allows(self, values: tuple[int, ...]) -> bool:
        if values not in self.obeyed:
            sizes = tuple(zip(self.symbols, values, strict=True))
            self.obeyed[values] = all(
                _obeys(condition, tuple(size for size in sizes if size[0] in own)) for condition, own in self.conditions
            )
        return self.obeyed[values]

    def nearest(self, target: tuple[int, ...]) -> tuple[int, ...] | None:
        if self._allows(target):
            return target
        if target and target not in self.nearest_to:
            distance = np.abs(self.grid - target).sum(axis=1) + 2.5 * ((self.grid == 1) & (np.array(target) > 1)).sum(
                axis=1
            )
            candidates = (tuple(self.grid[row].tolist()) for row in np.argsort(distance, kind="stable"))
            self.nearest_to[target] = next(filter(self._allows, candidates), None)
        return self.nearest_to.get(target)


_region = lru_cache(maxsize=256)(_Region)


def _fitted(case: Case, targets: Iterator[Sequence[int]]) -> Iterator[Integers]:
    implied = (condition for part in (case.conclusion, *case.facts) for condition in _implied(part))
    conditions: list[_Condition] = [*dict.fromkeys(implied), *(fact for fact in case.facts if not names(fact))]
    if isinstance(goal := case.conclusion, ForAll) and _symbols(nonempty := _AtMost(goal.low, goal.high)):
        conditions += [] if goal.low is ONE and goal.high.is_Symbol else [nonempty]
    regions = [_region(group, case.indices) for group in linked(conditions, _symbols)]
    seen = set()
    for target in targets:
        sizes = dict(zip(case.symbols, target, strict=True))
        for region in regions:
            if (nearest := region.nearest(tuple(sizes[symbol] for symbol in region.symbols))) is None:
                return
            sizes.update(zip(region.symbols, nearest, strict=True))
        if (values := tuple(sizes.values())) not in seen:
            seen.add(values)
            yield sizes


def _targets(case: Case) -> Iterator[Sequence[int]]:
    count = len(case.symbols)
    different = [3] if count == 1 else [2 + place % 6 for place in range(count)]
    if count > 3:  # quicker to start with, and any two of nine sizes differ in one or the other
        yield [2 + place % 3 for place in range(count)]
        yield [2 + (2 - place + place // 3) % 3 for place in range(count)]
        yield [2] * count
    yield from (different, different[::-1], [2] * count, [1] * count, [3] * count)
    if count < 4:
        yield from permutations(different)
    else:
        yield from (Random(turn).sample(different, count) for turn in range(8))
    for place in range(count):
        yield [1 if other == place else size for other, size in enumerate(different)]
    for place in range(count):
        yield [5 if other == place else 2 + (other < place - 1) for other in range(count)]
    for first, second in islice(combinations(range(count), 2), 10):
        yield [different[first] if other == second else size for other, size in enumerate(different)]
    yield from ([4] * count, [size + 3 for size in different[:2]] + different[2:])
    is_order = isinstance(case.conclusion, Relation) and case.conclusion.sign in ORDERS
    if is_order and count < 3 and all(node.cols == 1 for node in case.nodes if isinstance(node, Var)):
        yield [_LARGEST] * count  # a bound on vectors may hold in low dimensions only
    if case.indices:
        yield [0 if symbol in case.indices else 2 for symbol in case.symbols]
    largest = _LARGEST_WRITTEN if names(case.conclusion) else 10**6
    whole = [int(literal) for literal in case.literals if literal.q == 1 and literal <= largest]
    yield from ([literal + step] * count for literal in whole for step in (0, 1))


def size_sets(case: Case) -> Iterator[Integers]:
    """The most telling first. Last come sizes at which a sum of sizes in a fact, such as n - 2c, is zero."""
    yield from _fitted(case, _targets(case))
    nodes = (node for fact in case.facts if names(fact) for node in subterms(fact))
    sums = (node for node in nodes if isinstance(node, Add) or (isinstance(node, Constant) and node.value.is_Add))
    for node in islice((node for node in sums if node.shape == SCALAR and not names(node)), 3):
        if frozenset() < symbols_in(node) <= set(case.symbols):
            yield from islice(_fitted(case.assuming(equal(node, Constant(0))), _targets(case)), 1)


def sizes_near(case: Case, size: int) -> Iterator[Integers]:
    """The one set, if there is any, in which all sizes are as near to this as the facts allow."""
    return _fitted(case, iter([[size] * len(case.symbols)]))


def small_size_sets(case: Case) -> Iterator[Integers]:
    """The smallest first."""
    count = len(case.symbols)
    targets = product(range(1, 4 if count < 5 else 3), repeat=count) if count < 10 else [(1,) * count, (2,) * count]
    return _fitted(case, iter(sorted(targets, key=sum)))
