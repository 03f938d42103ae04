"""A problem of finding an extremum, and its answer, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from derivation.terms import Fact, Named, Proposition, Relation, Term
from derivation.writing.calculus.setting import Letters
from derivation.writing.handout import Piece, Text


class Outcome(StrEnum):
    GLOBAL = "global"  # the solutions are a global minimum or maximum
    LOCAL = "local"
    STATIONARY = "stationary"  # the solutions are a stationary point, of a kind that is left open
    EIGENPROBLEM = "eigenproblem"
    NO_CLOSED_FORM = "no closed form"
    NONE = "none"  # there is no extremum of the kind asked for


@dataclass(frozen=True)
class Eigenproblem:
    """matrix vectors = metric vectors values"""

    matrix: Term
    metric: Term | None  # None for the identity
    vectors: Term
    values: Term
    equation: Relation
    wanted: str | None = None  # "largest" or "smallest", where the objective's value shows which


@dataclass(frozen=True)
class Extremum:
    outcome: Outcome
    solutions: Mapping[Term, Term] = field(default_factory=dict)  # of those unknowns that have a closed form
    conditions: tuple[Relation, ...] = ()  # of stationarity
    value: Term | None = None
    eigenproblem: Eigenproblem | None = None
    needs: tuple[Fact, ...] = ()  # what had to be assumed besides the facts
    parts: tuple[Piece, ...] = ()  # the steps alone, for a derivation that has its own setting
    pieces: tuple[Piece, ...] = ()  # a whole derivation


@dataclass(frozen=True)
class Task:
    objective: Named
    direction: int  # 1 for a minimum, -1 for a maximum
    facts: tuple[Fact, ...]
    names: tuple[Named, ...]
    letters: Letters

    def assuming(self, *propositions: Proposition) -> "Task":
        return replace(self, facts=(*self.facts, *map(Fact, propositions)))

    def either(self, words: tuple[Text, Text]) -> Text:
        """The words for a minimum or those for a maximum."""
        return words[self.direction < 0]
