"""A problem of finding an extremum, and its answer, as data."""

from collections.abc import Mapping
from dataclasses import field, replace
from enum import StrEnum

from derivation.frozen import frozen
from derivation.terms import Fact, Named, Node, Optimum, Proposition, Relation, Term, Var, subterms
from derivation.writing.calculus.dependence import depends
from derivation.writing.calculus.setting import OBJECTIVE_LETTERS, Letters
from derivation.writing.handout import Assumption, Piece, Prose, Text


class Outcome(StrEnum):
    GLOBAL = "global"  # the solutions are a global minimum or maximum
    LOCAL = "local"
    STATIONARY = "stationary"  # the solutions are a stationary point, of a kind that is left open
    EIGENPROBLEM = "eigenproblem"
    NO_CLOSED_FORM = "no closed form"
    NONE = "none"  # there is no extremum of the kind asked for


SOLVED = (Outcome.GLOBAL, Outcome.LOCAL, Outcome.STATIONARY)  # with a point, from the strongest to the weakest


@frozen
class Eigenproblem:
    """matrix vectors = metric vectors values"""

    matrix: Term
    metric: Term | None  # None for the identity
    vectors: Term
    values: Term
    equation: Relation
    wanted: str | None = None  # "largest" or "smallest", where the objective's value shows which


@frozen
class Dual:
    """The dual problem: the objective goes the other way, over the multipliers."""

    objective: Term
    multipliers: tuple[Var, ...]
    constraints: tuple[Proposition, ...]
    kind: str  # "max" or "min"

    @property
    def problem(self) -> Optimum:
        return Optimum(self.kind, self.objective, self.multipliers, self.constraints)


@frozen
class Extremum:
    outcome: Outcome
    solutions: Mapping[Term, Term] = field(default_factory=dict)  # of those unknowns that have a closed form
    conditions: tuple[Relation, ...] = ()  # that an extremum must meet
    value: Term | None = None
    eigenproblem: Eigenproblem | None = None
    needs: tuple[Fact, ...] = ()  # what had to be assumed besides the facts
    parts: tuple[Piece, ...] = ()  # the steps alone, for a derivation that has its own setting
    pieces: tuple[Piece, ...] = ()  # a whole derivation
    unknowns: tuple[Term, ...] = ()
    dual: Dual | None = None
    is_only: bool = False  # the solutions are the one point that meets the conditions
    doubt: Text | None = None  # why the conclusion is not verified

    @property
    def verified(self) -> bool:
        return self.doubt is None

    @property
    def established(self) -> Mapping[Term, Term]:
        """The solutions, unless they are only candidates. A local extremum stands even where it is beaten."""
        return self.solutions if self.verified or self.outcome is Outcome.LOCAL else {}

    def then(self, *parts: Piece, outcome: Outcome | None = None) -> "Extremum":
        return replace(self, parts=(*self.parts, *parts), outcome=outcome or self.outcome)

    def assuming(self, words: Prose, needs: tuple[Proposition, ...]) -> "Extremum":
        """With these needs, which the words introduce."""
        if not needs:
            return self
        return replace(self.then(words, *map(Assumption, needs)), needs=(*self.needs, *map(Fact, needs)))


@frozen
class Task:
    """An objective with what is known of its symbols."""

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


@frozen
class Posed:
    """A whole problem. `facts` speak of the data alone, and the three kinds of constraint speak of the unknowns."""

    objective: Term
    direction: int
    unknowns: tuple[Term, ...]
    facts: tuple[Fact, ...]
    domain: tuple[Fact, ...]  # strict inequalities, symmetry and other properties
    equations: tuple[Relation, ...]
    inequalities: tuple[Proposition, ...]  # weak ones, and families of constraints of either kind
    names: tuple[Named, ...]

    @property
    def constraints(self) -> tuple[Proposition, ...]:
        return (*self.equations, *self.inequalities, *(fact.proposition for fact in self.domain))

    @property
    def nodes(self) -> tuple[Node, ...]:
        stated = (fact.proposition for fact in self.facts)
        return (self.objective, *self.unknowns, *self.names, *stated, *self.constraints)

    @property
    def kind(self) -> str:
        return "min" if self.direction > 0 else "max"

    def moves(self, node: Node) -> bool:
        return any(depends(node, unknown) for unknown in self.unknowns)

    def task(self) -> Task:
        """A fresh start, with all letters free but the problem's own."""
        letters, objective = Letters(self.nodes), self.objective
        named = objective if isinstance(objective, Named) else Named(letters.fresh(*OBJECTIVE_LETTERS), objective)
        parts = (part for node in self.nodes for part in subterms(node))
        known = dict.fromkeys(part for part in parts if isinstance(part, Named) and part.name != named.name)
        return Task(named, self.direction, (*self.facts, *self.domain), tuple(known), letters)
