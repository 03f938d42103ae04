"""A derivation as data: a tuple of immutable pieces, in reading order.

Nothing here is trusted. `verification` puts every claim before the judges, and `writing` prints the same pieces.
"""

from typing import TypeAlias

import sympy

from derivation.frozen import frozen
from derivation.terms import Index, Named, Node, Proposition, Term, Var


@frozen
class Text:
    """Plain words in each language. `$name$` stands for the term, proposition or size of that name in `parts`."""

    en: str
    zh: str = ""  # if empty, the English serves
    parts: tuple[tuple[str, Node | sympy.Expr], ...] = ()


def text(en: str, zh: str = "", /, **parts: Node | sympy.Expr) -> Text:
    return Text(en, zh, tuple(parts.items()))


@frozen
class Range:
    """For index = low, ..., high."""

    index: sympy.Symbol
    low: Index
    high: Index


@frozen
class Mark:
    """Sets a display apart. One with a key gets a number, which `$\\ref{key}$` in any later Text stands for."""

    key: int | None = None
    boxed: bool = False


@frozen
class Heading:
    title: Text
    level: int = 2  # 1 is the title of the whole


@frozen
class Prose:
    """A paragraph. Its mathematics only mentions things: whatever is claimed belongs in a display."""

    words: Text


@frozen
class Recipe:
    """A numbered list."""

    items: tuple[Text, ...]


@frozen
class Code:
    """A listing in Python. It is shown, and neither run nor judged."""

    source: str


@frozen
class Figure:
    path: str
    caption: Text


@frozen
class Declaration:
    """Shows the shapes of these variables. One with indices stands for its family."""

    variables: tuple[Var, ...]
    over: tuple[Range, ...] = ()
    shown: bool = True  # False where the prose has already given the shapes


@frozen
class Partition:
    """Names the "columns" of a matrix, B = [b_1, ..., b_c], or its "rows". Those slices then print by that name."""

    matrix: Var
    name: str
    into: str = "columns"
    shown: bool = True  # False where the prose has already said it


@frozen
class Definition:
    """Shows name = body."""

    named: Named
    over: tuple[Range, ...] = ()
    shown: bool = True  # False where the next display starts by saying it
    mark: Mark = Mark()


@frozen
class Assumption:
    """An assumption, or a condition to be solved. Later steps may use it, to the end of the Scope that holds it."""

    proposition: Proposition
    over: tuple[Range, ...] = ()
    remark: Text | None = None
    shown: bool = True  # False where the prose or a premise has already said it
    mark: Mark = Mark()


@frozen
class Problem:
    """Shows what is to be done, such as an Optimum with its constraints. Nothing is claimed."""

    task: Term


@frozen
class Link:
    """One line of a Chain. The sign is that of a Relation."""

    term: Term
    reason: Text
    sign: str = "="
    minor: bool = False  # left out when only the main steps are asked for, unless it is the last
    cited: bool = False  # the reason names a theorem on which the step rests, so at best it is `tested`


@frozen
class Chain:
    start: Term
    links: tuple[Link, ...]
    over: tuple[Range, ...] = ()
    mark: Mark = Mark()


@frozen
class Inference:
    """One line of an Argument. It follows from the line above, or with `reversible` is equivalent to it."""

    conclusion: Proposition
    reason: Text
    reversible: bool = False
    minor: bool = False
    cited: bool = False


@frozen
class Argument:
    """Stacked statements joined by arrows. The premise is neither claimed nor assumed afterwards."""

    premise: Proposition
    inferences: tuple[Inference, ...]
    over: tuple[Range, ...] = ()
    mark: Mark = Mark()


@frozen
class Scope:
    """What is declared, defined or assumed in these pieces is forgotten after them."""

    pieces: tuple["Piece", ...]
    minor: bool = False  # left out when only the main steps are asked for


Markable: TypeAlias = Definition | Assumption | Chain | Argument

Piece: TypeAlias = (
    Heading
    | Prose
    | Recipe
    | Code
    | Figure
    | Declaration
    | Partition
    | Definition
    | Assumption
    | Problem
    | Chain
    | Argument
    | Scope
)
