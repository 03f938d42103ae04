"""Atoms: the things that a reader sees on the page, after spelling and before grammar."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from derivation.syntax.latex import limits, spellings
from derivation.syntax.latex.syntax import Span


class Kind(Enum):
    LETTER = auto()
    NUMBER = auto()
    WORD = auto()
    TEXT = auto()  # words that may be a name or a remark
    OPERATOR = auto()
    DOTS = auto()
    MARK = auto()
    TRANSPOSE = auto()
    GROUP = auto()
    FENCE = auto()  # its text opens it, and its detail closes it
    FRACTION = auto()
    ROOT = auto()
    ACCENT = auto()
    BRACE = auto()
    ENVIRONMENT = auto()
    FAULT = auto()  # its text is the cause, and its detail the help
    SCRIPT = auto()
    SIGN = auto()
    INFIX = auto()
    OVER = auto()
    RELATION = auto()  # its detail is the note set over it
    JOIN = auto()
    SEPARATOR = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()  # its detail is the side that its spelling suggests
    ROW = auto()
    COLUMN = auto()


class Extent(NamedTuple):
    """Where an atom is: in the source, and among the expanded tokens."""

    start: int
    end: int
    first: int
    last: int  # exclusive

    def to(self, other: "Extent") -> "Extent":
        return Extent(min(self.start, other.start), max(self.end, other.end), self.first, other.last)


class Atom(NamedTuple):
    kind: Kind
    text: str
    extent: Extent
    detail: str = ""  # of a letter or a number, its font
    parts: tuple[Sequence["Atom"], ...] = ()
    space: int = 0  # the width of the explicit space before it, in thin spaces

    @property
    def span(self) -> Span:
        return Span(self.extent.start, self.extent.end)

    def touches(self, following: "Atom") -> bool:
        """Whether nothing at all was typed between the two."""
        return self.extent.last == following.extent.first


OPERANDS = frozenset(
    {Kind.LETTER, Kind.NUMBER, Kind.WORD, Kind.TEXT, Kind.OPERATOR, Kind.DOTS, Kind.GROUP, Kind.FENCE}
    | {Kind.FRACTION, Kind.ROOT, Kind.ACCENT, Kind.BRACE, Kind.ENVIRONMENT, Kind.FAULT}
)
OPERAND_ENDS = OPERANDS | {Kind.SCRIPT, Kind.MARK, Kind.TRANSPOSE, Kind.CLOSE}
LAYOUT = frozenset({Kind.ROW, Kind.COLUMN})
TOO_DEEP = f"nesting goes past the limit of {limits.NESTING} levels"


def span_of(atoms: Sequence[Atom]) -> Span:
    return Span(min(atom.extent.start for atom in atoms), max(atom.extent.end for atom in atoms))


def ends_with_head(atoms: Sequence[Atom]) -> bool:
    r"""Whether the last thing still waits for its operand, as `\sum_i`, `\min_w` and `\exp` do."""
    head = next((atom for atom in reversed(atoms[-3:]) if atom.kind is not Kind.SCRIPT), None)
    return head is not None and (
        head.kind is Kind.OPERATOR or (head.kind is Kind.WORD and head.text in spellings.HEADS)
    )


def is_signed_brace(atom: Atom) -> bool:
    return atom.kind is Kind.BRACE and any(each.kind is Kind.SIGN for each in atom.parts[0][:1])


def fault(cause: str, extent: Extent, help: str = "") -> Atom:
    return Atom(Kind.FAULT, cause, extent, help)


def split(atoms: Sequence[Atom], kind: Kind) -> tuple[list[list[Atom]], list[Atom]]:
    """The stretches between the atoms of one kind, and those atoms."""
    pieces: list[list[Atom]] = [[]]
    cuts = []
    for atom in atoms:
        if atom.kind is kind:
            pieces.append([])
            cuts.append(atom)
        else:
            pieces[-1].append(atom)
    return pieces, cuts


def spread(atoms: Sequence[Atom], extent: Extent, space: int = 0) -> list[Atom]:
    """The atoms of a dissolved group. The outer two take in its braces, so that a span over all of them is whole."""
    result = list(atoms)
    if result:
        head = result[0].extent
        result[0] = result[0]._replace(
            extent=head._replace(start=min(head.start, extent.start), first=extent.first),
            space=result[0].space + space,
        )
        tail = result[-1].extent
        result[-1] = result[-1]._replace(extent=tail._replace(end=max(tail.end, extent.end), last=extent.last))
    return result
