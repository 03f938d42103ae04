"""The untyped tree of a formula: what was written, with spelling and spacing normalised away.

Nodes compare and hash without their spans, so two spellings of one expression are equal. The tree says nothing of
meaning: whether `f(x)` is a call, how far a sum reaches and what a subscript stands for are left open.

From loosest to tightest: Sequence (`,` `;` `|` `:`), Relation, Sum, Infix, Juxtaposition, Script.
"""

import fractions
from collections.abc import Callable, Iterable
from dataclasses import field, fields
from enum import StrEnum
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from derivation.copying import replace
from derivation.frozen import frozen


class Span(NamedTuple):
    """Offsets into the text of a file or cell. What a macro's body yields has the span of the macro's use."""

    start: int
    end: int


NOWHERE = Span(0, 0)


class _Worked:
    """Room for what a node works out once, apart from its fields: every search hashes and walks the same trees."""

    __slots__ = ("_children", "_descendants", "_key", "_kinds")
    _children: "tuple[Node, ...]"
    _descendants: "tuple[Node, ...]"
    _key: str
    _kinds: frozenset[type]


@frozen(eq=False)
class Node(_Worked):
    span: Span = field(default=NOWHERE, compare=False, repr=False, kw_only=True)

    def __eq__(self, other: object) -> bool:
        if self is other or type(other) is not type(self):
            return self is other
        try:
            return self._key == other._key
        except AttributeError:
            return _key(self) == _key(other)

    def __hash__(self) -> int:
        try:
            return hash(self._key)
        except AttributeError:
            return hash(_key(self))

    def __repr__(self) -> str:
        return _key(self)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)


class _Parts(dict[type[Node], Callable[[Any], object]]):
    """For each kind of node, the function that gives all that tells two such nodes apart."""

    def __missing__(self, kind: type[Node]) -> Callable[[Any], object]:
        names = (each.name for each in fields(kind) if each.compare)
        return self.setdefault(kind, attrgetter("__class__.__name__", *names))


_PARTS = _Parts()


def _key(node: Node) -> str:
    """A node, spelt out. Two strings are compared at once, and two trees node by node."""
    if not (key := getattr(node, "_key", "")):
        parts = _PARTS[type(node)](node)
        object.__setattr__(node, "_key", key := f"{parts[0]}{parts[1:]}" if type(parts) is tuple else f"{parts}()")
    return key


@frozen(eq=False)
class Symbol(Node):
    r"""One letter. In a superscript, every spelling of a transpose is the plain `Symbol("T")`."""

    letter: str  # "x", or a command's name: "lambda", "Sigma", "ell", "infty"
    font: str = ""  # "", "bold", "blackboard", "calligraphic", "fraktur", "sans" or "roman"
    accents: tuple[str, ...] = ()  # innermost first: "hat", "bar", "tilde", "vec", "dot", "ddot", "check", ...


@frozen(eq=False)
class Word(Node):
    r"""A name of several letters: `\log`, `\operatorname{tr}`, `\text{const}`, `argmin`, or `Var` typed as letters."""

    text: str


@frozen(eq=False)
class Operator(Node):
    """The head of a big operator. It is an item of a Juxtaposition, under a Script if it has limits."""

    name: str  # "sum", "prod", "int", "nabla", "partial", "bigcup", ...


@frozen(eq=False)
class Number(Node):
    value: fractions.Fraction  # never negative
    font: str = ""  # "bold" or "blackboard" for a vector of ones or zeros
    places: int = field(default=0, compare=False, repr=False)  # how many digits stand after the point


@frozen(eq=False)
class Dots(Node):
    direction: str = "across"  # "across", "down" or "diagonal"


@frozen(eq=False)
class Label(Node):
    r"""A mark that stands where an operand would: `x'`, `w^*`, `P^-`, `B^\perp`, `A_{:,j}`, `f(\cdot)`, `n!`."""

    mark: str  # "'", "''", "*", "-", "+", "++", "dagger", "perp", "parallel", ":", "cdot", "circ", "odot", "!", "%"


@frozen(eq=False)
class Empty(Node):
    """Nothing: an empty cell, or the missing side of a statement that starts or ends with a relation."""


@frozen(eq=False)
class Script(Node):
    """`x_i^2` and `x^2_i` are one Script; `{x_i}^2` and `x'^2` are a Script on a Script."""

    base: Node
    sub: Node | None = None
    sup: Node | None = None


@frozen(eq=False)
class Accent(Node):
    r"""An accent over more than one symbol, as in `\overline{x + y}`."""

    name: str
    body: Node


@frozen(eq=False)
class Juxtaposition(Node):
    r"""Two or more things side by side: `\sum_i f(x_i) y` has the items `\sum_i`, `f`, `(x_i)` and `y`.

    A sign straight after a big operator, `\min`, `\exp` or the like starts a last item that is a Sum of one term.
    """

    items: tuple[Node, ...]


@frozen(eq=False)
class Infix(Node):
    r"""Operands with a written operator between each two, flat and all at one precedence, looser than juxtaposition.

    `\sum_i a_i \cdot b_i / 2 c` has the operands `\sum_i a_i`, `b_i` and `2 c`. In `a \cdot -b` the second is a Sum.
    """

    operands: tuple[Node, ...]
    operators: tuple[str, ...]  # "cdot", "times", "/", "odot", "circ", "otimes", "*", "oslash", "oplus", "cup", ...


@frozen(eq=False)
class Sum(Node):
    """Terms with a sign each. `-x` is a Sum of one term."""

    terms: tuple[Node, ...]
    signs: tuple[str, ...]  # "+", "-", "pm" or "mp"


@frozen(eq=False)
class Fraction(Node):
    numerator: Node
    denominator: Node


@frozen(eq=False)
class Root(Node):
    body: Node
    degree: Node | None = None


@frozen(eq=False)
class Relation(Node):
    r"""A relation inside an expression: `i = 1` under a sum, `y = c` in `p(y = c | x)`."""

    sides: tuple[Node, ...]
    signs: tuple[str, ...]  # as in Sign.name


@frozen(eq=False)
class Sequence(Node):
    r"""Separated items with no brackets: `x_{i,j}`, `x_{k|k-1}`, `x_{1:n}`, or the side `x, y` of `x, y \in V`."""

    items: tuple[Node, ...]
    separators: tuple[str, ...]  # one fewer than the items: ",", ";", "|", "||" or ":"


@frozen(eq=False)
class Fence(Node):
    r"""Brackets of any size. `\left. f \right|` opens with ".", and `\binom{n}{k}` with "binom"."""

    open: str  # "(", "[", "{", "<", "|", "||", "floor", "ceil", "binom" or "."
    close: str  # ")", "]", "}", ">", "|", "||", "floor", "ceil", "binom" or "."
    items: tuple[Node, ...]
    separators: tuple[str, ...] = ()  # as in Sequence


@frozen(eq=False)
class Group(Node):
    """Braces, which do not show, round several items that have neighbours or a script: `{AB}^T`, `{a + b} c`."""

    body: Node


@frozen(eq=False)
class Matrix(Node):
    """A matrix or array, its round or square brackets folded in. A `vmatrix` is a Matrix in a Fence of bars."""

    rows: tuple[tuple[Node, ...], ...]  # short rows are not padded


@frozen(eq=False)
class Cases(Node):
    """A value by cases. A brace round a system of equations is not Cases: each equation is a Statement."""

    values: tuple[Node, ...]
    conditions: tuple[Node, ...]  # Empty for "otherwise"


@frozen(eq=False)
class Brace(Node):
    r"""`\underbrace{body}_{label}` or `\overbrace`. The label may be Empty, or Broken while the body is sound."""

    body: Node
    label: Node


@frozen(eq=False)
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


@frozen
class Sign:
    r"""A relation sign.

    Its name is one of: = := =: equiv approx != < <= > >= << >> prec preceq succ succeq propto in notin subset supset
    sim <- -> mapsto perp parallel. `\triangleq` and `\overset{def}{=}` are ":=".
    """

    name: str
    note: str = ""  # what is written over or under it, as in `\overset{!}{=}`
    span: Span = field(default=NOWHERE, compare=False, repr=False)


@frozen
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


_PLACED = (Node, Sign, Statement)


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly under a node, in reading order."""
    try:
        return node._children
    except AttributeError:
        object.__setattr__(node, "_children", tuple(_nodes(_PARTS[type(node)](node), [])))
        return node._children


def walk(node: Node) -> list[Node]:
    """A node and everything under it, parents first."""
    if (under := getattr(node, "_descendants", None)) is None:
        found, waiting = [], [*children(node)[::-1]]
        while waiting:
            found.append(part := waiting.pop())
            waiting += children(part)[::-1]
        object.__setattr__(node, "_descendants", under := tuple(found))
    return [node, *under]


def adjacent(nodes: Iterable[Node]) -> list[tuple[Node, Node]]:
    """Each factor with the one that follows it, in those of the nodes that are products."""
    return [pair for node in nodes if isinstance(node, Juxtaposition) for pair in pairwise(node.items)]


def distinct(nodes: list[Node]) -> list[Node]:
    """The first of each set of equal nodes, in order. It is several times quicker than a dict of the nodes."""
    keys = [getattr(node, "_key", "") or _key(node) for node in nodes]
    first = dict(zip(reversed(keys), reversed(nodes), strict=True))
    return [first[key] for key in dict.fromkeys(keys)]


def kinds(*nodes: Node) -> frozenset[type]:
    """The classes of all that is under these nodes, which tell at once that a search for most things is in vain."""
    found = _NO_KINDS
    for node in nodes:
        if (own := getattr(node, "_kinds", None)) is None:
            object.__setattr__(node, "_kinds", own := _joined(_NO_KINDS, frozenset(map(type, walk(node)))))
        found = _joined(found, own)
    return found


_NO_KINDS, _joined = frozenset[type](), cache(frozenset.union)  # so that equal sets are mostly one object


def shifted(statements: tuple[Statement, ...], distance: int) -> tuple[Statement, ...]:
    """Some statements as they would be parsed so much further on in their source."""

    def shift(value: Any) -> Any:
        if type(value) is tuple:
            return tuple([part if type(part) is str else shift(part) for part in value])
        if type(value) is Span:
            return value if value is NOWHERE else Span(value.start + distance, value.end + distance)
        if not isinstance(value, _PLACED):
            return value
        parts = vars(value).items()
        moved = replace(value, **{name: shift(part) for name, part in parts if part and type(part) is not str})
        if key := getattr(value, "_key", None):
            object.__setattr__(moved, "_key", key)
        return moved

    return tuple(map(shift, statements)) if distance else statements


def _nodes(parts: object, found: list[Node]) -> list[Node]:
    for part in parts if type(parts) is tuple else ():
        if isinstance(part, Node):
            found.append(part)
        elif type(part) is tuple:
            _nodes(part, found)
    return found
