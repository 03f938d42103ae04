"""A link: one relation sign in the notes, with its two sides and all that surrounds it."""

from collections.abc import Mapping
from dataclasses import field, replace
from enum import IntEnum
from typing import Any

from derivation.frozen import cached_property, frozen
from derivation.meaning.chains import Chain
from derivation.meaning.directives import spelling
from derivation.meaning.records import Statement
from derivation.results import Caution, Mark, Step, Verdict
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Formula, Source
from derivation.syntax.prose.cues import Cues, Role

_ASSERTING = (None, Role.CLAIM, Role.CONSEQUENCE)
_LEAD = 400  # characters


class Length(IntEnum):
    """The fewest formulas in notes of each kind."""

    PASSAGE = 0
    PAGES = 30
    CHAPTER = 60

    @classmethod
    def of(cls, formulas: int, *, are_words_read: bool) -> "Length":
        """Notes in a language that is not read count as a chapter, since no more of their setting is known."""
        return max(each for each in cls if each <= formulas) if are_words_read else cls.CHAPTER


@frozen
class Side:
    node: s.Node
    latex: str
    formula: Formula


class Lead:
    """The text just before a link, which is all that a decision may read outside its own formulas.

    Few decisions read it, so an edit there leaves the others standing.
    """

    def __init__(self, source: Source | None = None, end: int = 0) -> None:
        self._source, self._end = source, end
        self.was_read = False

    def read(self) -> str:
        self.was_read = True
        return self._source.text[max(0, self._end - _LEAD) : self._end] if self._source else ""


@frozen
class Link:
    left: Side
    sign: s.Sign
    right: Side
    statement: Statement
    chain: Chain
    cues: Cues
    is_first: bool  # of its chain
    is_last: bool
    follows: bool  # it stands under or after another equation of the same formula
    left_is_sound: bool  # the link before it in the chain has passed
    order: str | None = None  # the directive before its formula: "claim" or "given"
    leads: bool = False  # an arrow leads from its chain to the next
    is_listed: bool = False  # its formula is a table of identities, each about its own letters
    next_side: s.Node | None = None  # the C of A = B = C
    has_new_symbols: bool = False  # none of them was written before the last few paragraphs
    has_discussed_symbols: bool = False  # one of them stands in many formulas among the words
    has_undecided_symbols: bool = False  # one of them stands in a recent step that is unread or was set aside
    follows_many_undecided: bool = False  # several earlier steps of the notes are unread
    has_unit: bool = False  # one stood after a number, and was taken off
    length: Length = Length.PASSAGE  # of the notes
    are_words_read: bool = True  # the notes are in English or Chinese
    lead: Lead = field(default_factory=Lead, compare=False, repr=False)

    @property
    def is_in_long_notes(self) -> bool:
        """Whether they are no passage or page that states its whole setting."""
        return self.length is Length.CHAPTER

    @property
    def is_in_a_chapter(self) -> bool:
        """Whether the notes are so long, or so much of them is unread, that their setting may have been missed."""
        return self.is_in_long_notes or self.follows_many_undecided

    @property
    def formula(self) -> Formula:
        return self.right.formula

    @property
    def is_alone(self) -> bool:
        return self.is_first and self.is_last

    @property
    def is_implied(self) -> bool:
        """Whether an arrow leads to it, which makes it a claim whatever its form."""
        return self.is_first and self.chain.statement.join in (s.Join.IMPLIES, s.Join.IFF)

    @property
    def is_questioned(self) -> bool:
        """Whether the author may well know it to be false."""
        return self.cues.is_questioned or Role.NEGATED in self.cues.roles

    @property
    def role(self) -> Role | None:
        """What the nearest word says that the statement is for."""
        if self.chain.statement.join in (s.Join.IMPLIES, s.Join.IFF):
            return Role.CONSEQUENCE
        if self.chain.statement.join == s.Join.WHERE:
            return Role.DEFINITION
        return self.cues.roles[0] if self.cues.roles else None

    @property
    def is_stipulated(self) -> bool:
        """Whether a word such as "let", "if" or "subject to" brings it in."""
        return (self.role not in _ASSERTING or self.cues.hedged) and not self.follows

    @property
    def text(self) -> str:
        return f"{self.left.latex} {spelling(self.sign.name)} {self.right.latex}"

    @property
    def line(self) -> int:
        return self.formula.source.position(self.sign.span.start)[0]

    def with_left(self, side: s.Node) -> "Link":
        """The link with its left side spelt out as this. A report still shows what the author wrote."""
        return replace(self, statement=replace(self.statement, lhs=side), left=replace(self.left, node=side))

    def with_right(self, side: s.Node) -> "Link":
        return replace(self, statement=replace(self.statement, rhs=side), right=replace(self.right, node=side))

    def step(self, verdict: Verdict, reason: str) -> Step:
        return Step(verdict=verdict, reason=reason, **self.whereabouts)

    @cached_property
    def whereabouts(self) -> Mapping[str, Any]:
        """The fields of its step that say what it is and where."""
        return _whereabouts(self.left, spelling(self.sign.name), self.sign.span, self.right)

    def warning(self, rule: str, message: str) -> Caution:
        at = self.step(Verdict.UNREAD, message)
        return Caution(rule, message, at.cell, at.line, at.column, at.first_line, at.last_line, mark=at.sign)


def step_between(left: Side, relation: str, sign: s.Span, right: Side, verdict: Verdict, reason: str) -> Step:
    return Step(verdict=verdict, reason=reason, **_whereabouts(left, relation, sign, right))


def _whereabouts(left: Side, relation: str, sign: s.Span, right: Side) -> dict[str, Any]:
    source = right.formula.source
    line, column = source.position(sign.start)
    start = left.node.span.start if left.formula.source is source else sign.start
    return {
        "lhs": left.latex,
        "relation": relation,
        "rhs": right.latex,
        "cell": source.cell,
        "line": line,
        "column": column,
        "first_line": min(line, source.position(start)[0]),
        "last_line": max(line, source.position(max(right.node.span.end - 1, 0))[0]),
        "sign": Mark(*sign),
    }
