"""Counted work, which bounds a search in the same way on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from derivation.judges.proof.kernel.errors import Exhausted, Rejected, Unsupported
from derivation.terms import ShapeError


@dataclass(slots=True)
class Meter:
    allowance: float
    spent: float = 0

    def spend(self, amount: float = 1) -> None:
        self.spent += amount
        if self.spent > self.allowance:
            raise Exhausted

    @contextmanager
    def attempt(self, allowance: float) -> Iterator[None]:
        """Give up quietly after this much more work, or at what has no rule or is not justified."""
        outer, self.allowance = self.allowance, min(self.allowance, self.spent + allowance)
        try:
            with suppress(Exhausted, Unsupported, Rejected, ShapeError):
                yield
        finally:
            self.spent, self.allowance = min(self.spent, self.allowance + 1), outer  # what was refused was not done

    @contextmanager
    def grace(self, amount: float) -> Iterator[None]:
        """Allow this much more for a while, so that what was found is not lost for want of work to check it."""
        self.allowance += amount
        try:
            yield
        finally:
            self.allowance -= amount
