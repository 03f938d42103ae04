"""What a user may name as an unknown, turned into a variable by which one can differentiate."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from derivation import terms as t
from derivation.terms import SCALAR, Fact, Node, Term, Var
from derivation.writing.calculus import phrases
from derivation.writing.calculus.dependence import put, whole
from derivation.writing.calculus.setting import Letters
from derivation.writing.handout import Piece

N = TypeVar("N", bound=Node)


def as_written(unknown: Term, objective: Term) -> Term:
    """The letter p stands for p_i where the objective has that family and no p."""
    if not isinstance(unknown, Var) or unknown.indices or unknown in t.variables(objective):
        return unknown
    members = (each for each in t.variables(objective) if each.name == unknown.name)
    return next((member for member in members if all(index.is_Symbol for index in member.indices)), unknown)


@dataclass(frozen=True)
class Change:
    """A new letter for an unknown such as sigma^2 or Sigma^{-1}."""

    written: Term
    old: Var
    new: Var

    @classmethod
    def of(cls, unknown: Term, letters: Letters) -> "Change | None":
        match unknown:
            case t.Power(Var(indices=()) as old, t.Constant(2)) if old.shape == SCALAR:
                return cls(unknown, old, Var(letters.fresh("v", "s", "u")))
            case t.Inverse(Var(indices=()) as old):
                return cls(unknown, old, Var(letters.fresh("P", "Q", "W"), *old.shape))
        whole(unknown)
        return None

    def forth(self, node: N) -> N:
        node = put(node, self.old, self.old)  # for the names that hide it
        if isinstance(self.written, t.Inverse):
            return t.substitute(node, {self.written: self.new, self.old: t.Inverse(self.new)})
        return t.substitute(node, {self.written: self.new, self.old: t.Apply("sqrt", self.new)})

    def back(self, node: N) -> N:
        return t.substitute(node, {self.new: self.written})

    def facts(self, facts: Iterable[Fact]) -> tuple[Fact, ...]:
        """A sign or a symmetry carries over to the new letter, and a square is positive."""
        changed = [Fact(self._carried(fact.proposition)) for fact in facts]
        positive = [Fact(t.Relation(">", self.new, t.Constant(0)))] if isinstance(self.written, t.Power) else []
        return tuple(dict.fromkeys((*changed, *positive)))

    def _carried(self, proposition: t.Proposition) -> t.Proposition:
        plain = (self.old, t.Transpose(self.old), t.Zeros(*self.old.shape), t.Constant(0))
        if isinstance(proposition, t.Relation) and proposition.lhs in plain and proposition.rhs in plain:
            keeps_sign = isinstance(self.written, t.Inverse) or proposition.sign == ">"
            if keeps_sign:
                return t.substitute(proposition, {self.old: self.new})
        return self.forth(proposition)

    @property
    def told(self) -> Piece:
        return phrases.say(phrases.NEW_LETTER, new=self.new, written=self.written)
