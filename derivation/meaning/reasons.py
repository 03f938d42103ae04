"""Why a reading may not be what the author wrote.

A `Doubt` is something that was not understood, so the step may be right although it fails. A `Weakening` makes the
claim weaker with no support in the notes, so the step may be wrong although it holds.
"""

from enum import IntEnum, StrEnum

from derivation.frozen import frozen


class Gap(StrEnum):
    """What kind of thing was not understood."""

    FUNCTION = "unknown function"
    OPERATOR = "unknown operator"
    LAW = "unknown law"
    DESCRIPTION = "unread description"  # of a symbol, in prose or in a formula
    ASSUMPTION = "unusable assumption"
    DEFINITION = "unusable definition"
    DEPENDENCE = "unknown dependence"
    NOTATION = "ambiguous notation"
    UNSUPPORTED = "unsupported notation"
    MEANING = "another meaning"  # that the notes suggest for a sign or a symbol


class Gravity(IntEnum):
    SLIGHT = 1  # it seldom explains the failure of a long step
    MODERATE = 2  # it may well explain a failure
    GRAVE = 3  # something stands with arbitrary values that it does not have, so a counterexample refutes nothing


@frozen
class Doubt:
    message: str
    gap: Gap = Gap.NOTATION
    gravity: Gravity = Gravity.MODERATE
    symbol: str | None = None  # in LaTeX
    line: int | None = None  # of what was not understood, where that is not the step itself
    directive: str | None = None  # that would cure it, with "..." for what only the author knows

    def __str__(self) -> str:
        return self.message


class Loss(StrEnum):
    """What a weakening leaves out."""

    MATRIX = "a matrix for a number"
    CALL = "a call for a product"
    RECTANGLE = "a rectangular matrix for a square one"
    RANDOMNESS = "a random symbol for a constant"
    DEPENDENCE = "a dependent symbol for a constant"
    DESCRIPTION = "a symbol that is described in free words for a constant"
    REACH = "a derivative that stops at the first factor"
    VARIABLE = "a derivative by a variable that is not written"
    ADJOINT = "a conjugate for an adjoint"
    DOMAIN = "a narrower domain"
    SUPPORT = "a part of the values of a random variable for all of them"
    DECLARATION = "a dropped declaration"
    INDEPENDENCE = "more independence than was stated"
    NOTATION = "an unlikely meaning of a sign"


@frozen
class Weakening:
    """The message completes "it holds only if"."""

    message: str
    loss: Loss
    symbol: str | None = None
    line: int | None = None  # where the notes say otherwise
    directive: str | None = None  # that would support the reading, if it is what the author means

    def __str__(self) -> str:
        return self.message
