"""The untyped tree of a formula: what was written, with spelling and spacing normalised away.

Nodes compare and hash without their spans, so two spellings of one expression are equal. The tree says nothing of
meaning: whether `f(x)` is a call, how far a sum reaches and what a subscript stands for are left open.

From loosest to tightest: Sequence (`,` `;` `|` `:`), Relation, Sum, Infix, Juxtaposition, Script.
"""

import fractions
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Span(NamedTuple):
    """Offsets into the text of a file or cell. What a macro's body yields has the span of the macro's use."""

    start: int
    end: int


NOWHERE = Span(0, 0)


@dataclass(frozen=True)
class Node:
    span: Span = field(default=NOWHERE, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Symbol(Node):
    r"""One letter. In a superscript, every spelling of a transpose is the plain `Symbol("T")`."""

    letter: str  # "x", or a command's name: "lambda", "Sigma", "ell", "infty"
    font: str = ""  # "", "bold", "blackboard", "calligraphic", "fraktur", "sans" or "roman"
    accents: tuple[str, ...] = ()  # innermost first: "hat", "bar", "tilde", "vec", "dot", "ddot", "check", ...


@dataclass(frozen=True)
class Word(Node):
    r"""A name of several letters: `\log`, `\operatorname{tr}`, `\text{const}`, `argmin`, or `Var` typed as letters."""

    text: str


@dataclass(frozen=True)
class Operator(Node):
    """The head of a big operator. It is an item of a Juxtaposition, under a Script if it has limits."""

    name: str  # "sum", "prod", "int", "nabla", "partial", "bigcup", ...


@dataclass(frozen=True)
class Number(Node):
    value: fractions.Fraction  # never negative
    font: str = ""  # "bold" or "blackboard" for a vector of ones or zeros


@dataclass(frozen=True)
class Dots(Node):
    direction: str = "across"  # "across", "down" or "diagonal"


@dataclass(frozen=True)
class Label(Node):
    r"""A mark that stands where an operand would: `x'`, `w^*`, `P^-`, `B^\perp`, `A_{:,j}`, `f(\cdot)`, `n!`."""

    mark: str  # "'", "''", "*", "-", "+", "++", "dagger", "perp", "parallel", ":", "cdot", "circ", "odot" or "!"


@dataclass(frozen=True)
class Empty(Node):
    """Nothing: an empty cell, or the missing side of a statement that starts or ends with a relation."""


@dataclass(frozen=True)
class Script(Node):
    """`x_i^2` and `x^2_i` are one Script; `{x_i}^2` and `x'^2` are a Script on a Script."""

    base: Node
    sub: Node | None = None
    sup: Node | None = None


@dataclass(frozen=True)
class Accent(Node):
    r"""An accent over more than one symbol, as in `\overline{x + y}`."""

    name: str
    body: Node


@dataclass(frozen=True)
class Juxtaposition(Node):
    r"""Two or more things side by side: `\sum_i f(x_i) y` has the items `\sum_i`, `f`, `(x_i)` and `y`.

    A sign straight after a big operator, `\min`, `\exp` or the like starts a last item that is a Sum of one term.
    """

    items: tuple[Node, ...]


@dataclass(frozen=True)
class Infix(Node):
    r"""Operands with a written operator between each two, flat and all at one precedence, looser than juxtaposition.

    `\sum_i a_i \cdot b_i / 2 c` has the operands `\sum_i a_i`, `b_i` and `2 c`. In `a \cdot -b` the second is a Sum.
    """

    operands: tuple[Node, ...]
    operators: tuple[str, ...]  # "cdot", "times", "/", "odot", "circ", "otimes", "*", "oslash", "oplus", "cup", ...


@dataclass(frozen=True)
class Sum(Node):
    """Terms with a sign each. `-x` is a Sum of one term."""

    terms: tuple[Node, ...]
    signs: tuple[str, ...]  # "+", "-", "pm" or "mp"


@dataclass(frozen=True)
class Fraction(Node):
    numerator: Node
    denominator: Node


@dataclass(frozen=True)
class Root(Node):
    body: Node
    degree: Node | None = None


@dataclass(frozen=True)
class Relation(Node):
    r"""A relation inside an expression: `i = 1` under a sum, `y = c` in `p(y = c | x)`."""

    sides: tuple[Node, ...]
    signs: tuple[str, ...]  # as in Sign.name


@dataclass(frozen=True)
class Sequence(Node):
    r"""Separated items with no brackets: `x_{i,j}`, `x_{k|k-1}`, `x_{1:n}`, or the side `x, y` of `x, y \in V`."""

    items: tuple[Node, ...]
    separators: tuple[str, ...]  # one fewer than the items: ",", ";", "|", "||" or ":"


@dataclass(frozen=True)
class Fence(Node):
    r"""Brackets of any size. `\left. f \right|` opens with ".", and `\binom{n}{k}` with "binom"."""

    open: str  # "(", "[", "{", "<", "|", "||", "floor", "ceil", "binom" or "."
    close: str  # ")", "]", "}", ">", "|", "||", "floor", "ceil", "binom" or "."
    items: tuple[Node, ...]
    separators: tuple[str, ...] = ()  # as in Sequence


@dataclass(frozen=True)
class Group(Node):
    """Braces, which do not show, round several items that have neighbours or a script: `{AB}^T`, `{a + b} c`."""

    body: Node


@dataclass(frozen=True)
class Matrix(Node):
    """A matrix or array, its round or square brackets folded in. A `vmatrix` is a Matrix in a Fence of bars."""

    rows: tuple[tuple[Node, ...], ...]  # short rows are not padded


@dataclass(frozen=True)
class Cases(Node):
    """A value by cases. A brace round a system of equations is not Cases: each equation is a Statement."""

    values: tuple[Node, ...]
    conditions: tuple[Node, ...]  # Empty for "otherwise"


@dataclass(frozen=True)
class Brace(Node):
    r"""`\underbrace{body}_{label}` or `\overbrace`. The label may be Empty, or Broken while the body is sound."""

    body: Node
    label: Node


@dataclass(frozen=True)
class Broken(Node):
    """A whole side that could not be parsed. `span` is the side's, and `at` is the offending token's."""

    cause: str  # such as "unknown macro \\foo"; equal for faults that one change would cure
    help: str = field(default="", compare=False)
    at: Span = field(default=NOWHERE, compare=False, repr=False)


class Join(StrEnum):
    """What stands between a statement and the one before it, or before the first statement of a formula."""

    START = "start"
    ROW = "row"
    COMMA = "comma"  # a comma, a semicolon, a wide space, a new column or a remark
    AND = "and"
    OR = "or"
    IMPLIES = "implies"  # also \therefore, "so", "hence"
    IMPLIED_BY = "implied by"  # also \because, "since"
    IFF = "iff"
    WHERE = "where"  # also "with", "let"
    SUBJECT_TO = "subject to"
    IF = "if"
    FOR = "for"  # also \forall
    EXISTS = "exists"


@dataclass(frozen=True)
class Sign:
    r"""A relation sign.

    Its name is one of: = := =: equiv approx != < <= > >= << >> prec preceq succ succeq propto in notin subset supset
    sim <- -> mapsto perp parallel. `\triangleq` and `\overset{def}{=}` are ":=".
    """

    name: str
    note: str = ""  # what is written over or under it, as in `\overset{!}{=}`
    span: Span = field(default=NOWHERE, compare=False, repr=False)


@dataclass(frozen=True)
class Statement:
    """A chain of sides with a sign between each two, over any number of rows. A bare expression has no sign."""

    sides: tuple[Node, ...]
    signs: tuple[Sign, ...] = ()
    join: Join = Join.START
    remarks: tuple[str, ...] = ()  # the words set beside it
    latex: tuple[str, ...] = field(default=(), compare=False, repr=False)  # each side, with macros expanded
    span: Span = field(default=NOWHERE, compare=False, repr=False)
    join_span: Span = field(default=NOWHERE, compare=False, repr=False)  # the arrow or the word, if there is one

    @property
    def continues(self) -> bool:
        """Whether it starts with a relation, and so goes on from the last side of an earlier formula."""
        return bool(self.signs) and isinstance(self.sides[0], Empty)


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly under a node, in reading order."""
    return tuple(child for value in vars(node).values() for child in _nodes(value))


def walk(node: Node) -> list[Node]:
    """A node and everything under it, parents first."""
    return [node, *(below for child in children(node) for below in walk(child))]


def _nodes(value: object) -> list[Node]:
    if isinstance(value, Node):
        return [value]
    return [node for item in value for node in _nodes(item)] if type(value) is tuple else []
