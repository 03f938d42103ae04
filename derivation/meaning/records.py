"""The entries of the symbol table: each thing that the notes have said, as syntax, with its place."""

from dataclasses import field

from derivation.frozen import cached_property, frozen
from derivation.meaning.names import UNIT, Name
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Source
from derivation.syntax.prose.cues import Quality, Topic


@frozen
class Place:
    """Where something was said."""

    line: int | None = None
    section: int = 0
    paragraph: int = 0
    passage: int = 0  # formulas share one where only connecting words stand between them
    by_directive: bool = False
    is_supposed: bool = False  # in an "if" clause, which seldom speaks for later paragraphs
    is_example: bool = False  # a value that is given here is only one case, or a start
    is_temporary: bool = False  # what is assumed here lapses when words turn to another setting
    topics: frozenset[Topic] = frozenset()
    proposed: bool = False  # by a reviewer's directive
    span: s.Span = field(default=s.NOWHERE, compare=False)  # of the formula or the directive
    source: Source | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return "" if self.line is None else f" (line {self.line})"


@frozen(eq=False)
class Declaration:
    """A shape. A size of None is some size other than 1."""

    name: Name
    rows: s.Node | None
    cols: s.Node | None
    place: Place
    indices: tuple[s.Node, ...] = ()
    square: bool = False
    parameters: tuple[s.Node, ...] | None = None  # where it is the shape of a function's values, as of A(t)
    in_prose: bool = False

    @property
    def is_of_a_number(self) -> bool:
        return self.rows == self.cols == UNIT


@frozen(eq=False)
class Trait:
    """A quality that guides the reading of a name and is no assumption: fixed, dependent, a function, a matrix."""

    quality: Quality
    place: Place
    on: tuple[s.Node, ...] = ()  # what a dependent name depends on
    is_certain: bool = True  # the words can mean nothing else


@frozen(eq=False)
class Definition:
    name: Name
    indices: tuple[s.Node, ...]
    parameters: tuple[s.Node, ...] | None  # None where it is no function
    body: s.Node
    text: str
    place: Place
    general: bool = False  # it holds for all values of its indices, and not only as they are written
    constraints: tuple[s.Relation, ...] | None = None  # None unless the body is an optimisation problem
    up_to_a_factor: bool = False
    replaces: "Definition | None" = None  # where it is only a line that could not be shown to equal that one
    head: s.Node | None = None  # as it was written
    is_revised: bool = False  # it gives another number to what had one, or another formula to a function in view
    ranges: tuple[s.Relation, ...] = ()  # that stand beside the formula of a law, such as 0 < x < 1 or k = 0, 1, ...

    @cached_property
    def numbers(self) -> tuple[int, ...] | None:
        """Its indices, where all are numbers. They tell the members of a large family apart quickly."""
        return numbers_in(self.indices)


def numbers_in(indices: tuple[s.Node, ...]) -> tuple[int, ...] | None:
    values = [each.value for each in indices if isinstance(each, s.Number) and each.value.denominator == 1]
    return tuple(map(int, values)) if len(values) == len(indices) else None


@frozen
class Statement:
    """A relation between two expressions, for the values of its free indices that meet the qualifiers."""

    lhs: s.Node
    sign: str
    rhs: s.Node
    qualifiers: tuple[s.Relation, ...] = ()
    constraints: tuple[s.Relation, ...] = ()  # of the optimisation problems that are its sides
    is_iid: bool = False  # it gives a family independent members
    subject: s.Node | None = None  # the first side of its chain, which tells in what a proportion holds
    note: str = ""  # what is written on its sign, such as a row operation


@frozen
class Attribution:
    """A quality that prose gives to its subjects."""

    quality: str  # a Quality, or one of terms.PROPERTIES
    subjects: tuple[s.Node, ...]
    of: s.Node | None = None


@frozen(eq=False)
class Assumption:
    content: Statement | Attribution
    text: str
    place: Place
    passing: bool = False  # a condition or a supposition, which lapses with its section
    is_stated: bool = False  # a word such as "assume" or "where" introduced it
    premises: frozenset[str] = frozenset()  # the texts of the assumptions from which it was shown to follow
    shapes_only: bool = False  # it only says how symbols fit together, as X = [x_1, ..., x_m] does

    @property
    def is_derived(self) -> bool:
        return bool(self.premises)

    @property
    def quality(self) -> str | None:
        return self.content.quality if isinstance(self.content, Attribution) else None

    @property
    def nodes(self) -> tuple[s.Node, ...]:
        if isinstance(self.content, Statement):
            return self.content.lhs, self.content.rhs
        return self.content.subjects + ((self.content.of,) if self.content.of else ())
