"""Sizes that are not yet known, and the unification that finds the most general ones that fit."""

from collections.abc import Iterable
from itertools import chain, count
from typing import TypeAlias

import sympy

from derivation.frozen import frozen
from derivation.terms import ONE, Size


class Unknown:
    """A size to be inferred. A proper one is never 1, so that no matrix shrinks to a scalar to make a step fit."""

    __slots__ = ("proper",)

    def __init__(self, proper: bool = True) -> None:
        self.proper = proper


@frozen
class Compound:
    """The sum of the sizes of blocks, or the product of those of Kronecker factors, kept in order."""

    is_sum: bool
    parts: tuple["Dimension", ...]


Dimension: TypeAlias = Size | Unknown | Compound


def total(parts: Iterable[Dimension], *, is_sum: bool) -> Dimension:
    kept = tuple(part for part in parts if is_sum or part is not ONE)
    if is_sum and all(isinstance(part, sympy.Integer) for part in kept):
        return sympy.Add(*kept)
    return Compound(is_sum, kept) if len(kept) > 1 else kept[0] if kept else ONE


class Sizes:
    """What one reading has found out about its unknown sizes."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._bound: dict[Unknown, Dimension] = {}
        self._postponed: list[tuple[Dimension, Dimension]] = []
        self._taken = set(taken)

    def reserve(self, letters: Iterable[str]) -> None:
        """No unknown size is given one of these letters, which would make it equal to a size that prose has named."""
        self._taken.update(letters)

    @property
    def has_unknowns(self) -> bool:
        """Whether any size was inferred, and so might have come out otherwise."""
        return bool(self._bound)

    def find(self, size: Dimension) -> Dimension:
        while type(size) is Unknown and size in self._bound:
            size = self._bound[size]
        return size

    def is_one(self, size: Dimension) -> bool:
        return size is ONE or self.find(size) is ONE

    def is_known(self, size: Dimension) -> bool:
        return not self._unknowns(size)

    def unify(self, first: Dimension, second: Dimension) -> bool:
        """Make two sizes equal, if they can be."""
        if first is second or (first := self.find(first)) is (second := self.find(second)):
            return True
        if isinstance(second, Unknown) and not (isinstance(first, Unknown) and not first.proper):
            first, second = second, first
        if isinstance(first, Unknown):
            if (first.proper and second is ONE) or first in self._unknowns(second):
                return False
            self._bound[first] = second
            return True
        if self.is_known(first) and self.is_known(second):
            return bool(self.value(first) == self.value(second))
        if first is ONE or second is ONE:
            return False
        if not self._pair_up(first, second):
            self._postponed.append((first, second))
        return True

    def _pair_up(self, first: Dimension, second: Dimension) -> bool:
        if not (isinstance(first, Compound) and isinstance(second, Compound)):
            return False
        if first.is_sum != second.is_sum or len(first.parts) != len(second.parts):
            return False
        mark = self.mark()
        if all(map(self.unify, first.parts, second.parts)):
            return True
        self.undo(mark)
        return False

    def mark(self) -> tuple[int, int]:
        return len(self._bound), len(self._postponed)

    def undo(self, mark: tuple[int, int]) -> None:
        """Forget all that was found since the mark was made."""
        while len(self._bound) > mark[0]:
            self._bound.popitem()
        del self._postponed[mark[1] :]

    def is_consistent(self) -> bool:
        """Whether the compound sizes that could not be matched part by part have come out equal."""
        return all(self.value(first) == self.value(second) for first, second in self._postponed)

    def value(self, size: Dimension) -> Size:
        """The size as an expression. One that is still unknown gets a letter that the step does not use."""
        if size is ONE:
            return ONE
        size = self.find(size)
        if isinstance(size, Compound):
            return sympy.expand((sympy.Add if size.is_sum else sympy.Mul)(*map(self.value, size.parts)))
        if isinstance(size, Unknown):
            letters = chain("nmpqrd", (f"n_{{{number}}}" for number in count(1)))
            letter = next(letter for letter in letters if letter not in self._taken)
            self._taken.add(letter)
            symbol = self._bound[size] = sympy.Symbol(letter)
            return symbol
        return size

    def _unknowns(self, size: Dimension) -> set[Unknown]:
        size = self.find(size)
        if isinstance(size, Compound):
            return set().union(*map(self._unknowns, size.parts))
        return {size} if isinstance(size, Unknown) else set()
