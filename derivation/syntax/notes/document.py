"""A file of notes as a stream of blocks in reading order.

Offsets count characters of a Source's text, which has no byte-order mark and only "\\n" for a line end.
"""

from bisect import bisect_right
from dataclasses import field
from functools import cached_property

from derivation.frozen import frozen
from derivation.syntax.latex.macros import Macros


@frozen
class Source:
    """The text of one file, or of one cell of a notebook."""

    path: str | None  # opens from the working directory
    cell: int | None  # counts all cells from 1
    text: str = field(repr=False)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column of an offset, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n")[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return starts


@frozen
class Block:
    source: Source = field(repr=False)
    start: int
    end: int


@frozen
class Heading(Block):
    """A title. Its mathematics stays in its text, and gives no Formula."""

    level: int  # 1 is the highest
    text: str


@frozen
class Break(Block):
    """The end of a paragraph, a table cell or a notebook cell. Two never stand together."""


@frozen
class Prose(Block):
    """The words between two other blocks, without markup or link targets, and with white space collapsed."""

    text: str


@frozen
class Formula(Block):
    """Mathematics, to be read by `latex.parse(formula.text, formula.macros, formula.start)`.

    `text` is `source.text[start:end]`, but for quote prefixes and the like, which are blanked. It leaves out dollar
    signs and other delimiters, and includes the `\\begin` and `\\end` of a bare environment.
    """

    text: str
    display: bool
    macros: Macros = field(repr=False, compare=False)


@frozen
class Directive(Block):
    """A `derivation:` comment. Its argument is read by `latex.parse(d.argument, d.macros, d.offset)`."""

    word: str  # such as "let", "fixed" or "claim"; one of the directives unless there is a problem
    argument: str
    offset: int  # of the argument
    macros: Macros = field(repr=False, compare=False)
    problem: str | None = None  # why it cannot be obeyed, such as an unknown word
    link: int | None = None  # the one relation of the next formula that it is about, counted from 1
    proposed: bool = False  # by a reviewer, and not written by the author


@frozen
class Begin(Block):
    """The start of a theorem-like environment or of a list item. Each has its End."""

    kind: str  # "theorem" (lemmas and the like too), "definition", "proof", "example", "exercise", "remark" or "item"


@frozen
class End(Block):
    kind: str


@frozen
class Omission(Block):
    """Notes that were left unread, such as an `\\input` that is missing or lies outside the book."""

    reason: str


@frozen
class Layout(Block):
    """A place where a page starts a piece of a list or a table. It means nothing for the mathematics.

    Its kind is "item" (`text` is the bullet or number), "depth" (what follows is inside `depth` lists), "row" or "head"
    (a row of a table, with its first cell), "cell", or "table end".
    """

    kind: str
    text: str = ""
    depth: int = 0


@frozen
class Document:
    """A file and, in their places, the files that it inputs."""

    sources: tuple[Source, ...]  # the file itself first; of a notebook, its Markdown cells
    blocks: tuple[Block, ...]
    layout: tuple[Layout, ...] = ()
