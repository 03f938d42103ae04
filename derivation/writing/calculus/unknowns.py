"""What a user may name as an unknown, turned into a variable by which one can differentiate."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms import SCALAR, Fact, Node, Term, Var
from derivation.writing.calculus import phrases
from derivation.writing.calculus.conditions import closed, signed
from derivation.writing.calculus.dependence import depends, is_member, put, whole
from derivation.writing.calculus.setting import Letters
from derivation.writing.handout import Piece

N = TypeVar("N", bound=Node)


def as_written(unknown: Term, objective: Node) -> Term:
    """The letter p stands for p_i where the objective has that family and no p."""
    if not isinstance(unknown, Var) or unknown.indices or unknown in t.variables(objective):
        return unknown
    members = (each for each in t.variables(objective) if each.name == unknown.name)
    return next((member for member in members if all(index.is_Symbol for index in member.indices)), unknown)


def all_as_written(unknowns: tuple[Term, ...], stated: tuple[Node, ...]) -> dict[Term, tuple[Term, ...]]:
    """What each unknown means in the objective and the facts. The letter x may also stand for x_1, x_2 and so on."""
    present = dict.fromkeys(variable for node in stated for variable in t.variables(node))
    meant = {}
    for unknown in unknowns:
        is_absent = isinstance(unknown, Var) and unknown not in present
        members = (member for node in stated if (member := as_written(unknown, node)) != unknown)
        numbered = (each for each in present if re.fullmatch(rf"{re.escape(unknown.name)}_\{{\d+\}}", each.name))
        found = is_absent and (tuple(members)[:1] or tuple(sorted(numbered, key=lambda each: each.name)))
        meant[unknown] = found or (unknown,)
    return meant


def of_covariances(objective: Term, unknowns: tuple[Term, ...], facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """That an unknown is definite, where its log-determinant is taken and nothing is said of it."""
    logarithms = (part for part in t.subterms(objective) if isinstance(part, t.Apply) and part.function == "log")
    matrices = [det.operand for part in logarithms if isinstance(det := part.arguments[0], t.Det)]
    return tuple(
        Fact(closed(signed(unknown), objective))
        for unknown in unknowns
        if isinstance(unknown, Var) and any(is_member(matrix, unknown) for matrix in matrices)
        if not any(depends(fact.proposition, unknown) for fact in facts)
    )


@frozen
class Change:
    """New letters for an unknown such as sigma^2 or Sigma^{-1}, or for the entries of a short vector."""

    written: Term
    old: Var
    new: tuple[Var, ...]
    value: Term  # of the old variable, in the new letters

    @classmethod
    def of(cls, unknown: Term, letters: Letters, stated: tuple[Node, ...] = ()) -> "Change | None":
        """A vector is taken apart where what is `stated` names nothing of it but its entries, by number."""
        match unknown:
            case t.Power(Var(indices=()) as old, t.Constant(2)) if old.shape == SCALAR:
                new = Var(letters.fresh("v", "s", "u"))
                return cls(unknown, old, (new,), t.Apply("sqrt", new))
            case t.Inverse(Var(indices=()) as old):
                new = Var(letters.fresh("P", "Q", "W"), *old.shape)
                return cls(unknown, old, (new,), t.Inverse(new))
            case Var(name, rows, t.ONE, ()) if rows.is_Integer and rows > 1 and _has_only_entries(unknown, stated):
                entries = tuple(Var(f"{name}_{{{place + 1}}}") for place in range(rows))
                return cls(unknown, unknown, entries, t.Block(*([entry] for entry in entries)))
        whole(unknown)
        return None

    def forth(self, node: N) -> N:
        node = put(node, self.old, self.old)  # for the names that hide it
        if self.new[1:]:
            return t.substitute(node, {t.entry(self.old, place): new for place, new in enumerate(self.new, 1)})
        return t.substitute(node, {self.written: self.new[0], self.old: self.value})

    def solution(self, solutions: Mapping[Term, Term]) -> Term | None:
        """The best value of what was written, if all the new letters have one."""
        if not all(new in solutions for new in self.new):
            return None
        return t.substitute(self.value, solutions) if self.new[1:] else solutions[self.new[0]]

    def facts(self, facts: Iterable[Fact]) -> tuple[Fact, ...]:
        """A sign or a symmetry carries over to the new letter, and a square is positive."""
        changed = [Fact(self._carried(fact.proposition)) for fact in facts]
        positive = [Fact(t.Relation(">", self.new[0], t.Constant(0)))] if isinstance(self.written, t.Power) else []
        return tuple(dict.fromkeys((*changed, *positive)))

    def _carried(self, proposition: t.Proposition) -> t.Proposition:
        plain = (self.old, t.Transpose(self.old), t.Zeros(*self.old.shape), t.Constant(0))
        if isinstance(proposition, t.Relation) and proposition.lhs in plain and proposition.rhs in plain:
            keeps_sign = isinstance(self.written, t.Inverse) or proposition.sign == ">"
            if keeps_sign:
                return t.substitute(proposition, {self.old: self.new[0]})
        return self.forth(proposition)

    @property
    def told(self) -> tuple[Piece, ...]:
        return () if self.new[1:] else (phrases.say(phrases.NEW_LETTER, new=self.new[0], written=self.written),)


def _has_only_entries(vector: Var, stated: tuple[Node, ...]) -> bool:
    holders = [part for node in stated for part in t.subterms(node) if vector in t.children(part)]
    is_entry = (isinstance(part, t.Slice) and part.shape == SCALAR and part.top.is_Integer for part in holders)
    return bool(holders) and all(is_entry) and len(holders) >= vector.shape.rows
