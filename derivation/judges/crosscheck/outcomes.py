"""What the numeric judge can say of a claim, as plain data."""

from dataclasses import field
from typing import Any, TypeAlias

from derivation.frozen import frozen


@frozen
class Agreement:
    """The claim held at every point tried, and there was at least one."""

    draws: int
    confirmed: bool  # in exact or high-precision arithmetic too


@frozen
class Undecided:
    reason: str
    vacuous: bool = False  # no point was found that meets the facts and at which all that is written exists


@frozen
class Value:
    """A matrix, a vector or a scalar, both for programs and for people."""

    numbers: Any  # ready for JSON: a number, or a list of rows
    text: str  # such as `[[1, 0], [1/2, 3]]`; an irrational entry is a rounded decimal


@frozen
class Counterexample:
    """A point that meets the facts and breaks the goal, confirmed in exact or high-precision arithmetic."""

    sizes: tuple[tuple[str, int], ...]
    indices: tuple[tuple[str, int], ...]
    values: tuple[tuple[str, Value], ...]  # by LaTeX name; a member of a family is `x_{2}`
    lhs: Value  # of the relation that fails
    rhs: Value
    exact: bool  # every number is rational, and nothing was rounded
    remarks: tuple[str, ...] = ()  # what was chosen for unknown functions and distributions
    assumed_only: frozenset[str] = frozenset()  # the names that only an assumption mentions, and the step does not
    point: Any = field(default=None, compare=False, repr=False)  # for `shrink` and `numpy_code`

    def as_json(self) -> dict[str, object]:
        return {**dict(self.sizes), **dict(self.indices), **{name: value.numbers for name, value in self.values}}


Outcome: TypeAlias = Agreement | Counterexample | Undecided
