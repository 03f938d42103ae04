"""The two ways in which a reading can fail."""

from derivation.errors import DerivationError
from derivation.meaning.choices import Question
from derivation.syntax.latex.syntax import NOWHERE, Node, Span

SCALAR = "a scalar"  # the shape of a number, in words


class Misreading(DerivationError):
    """`suspects` are the questions whose other answers might avoid the failure."""

    suspects: tuple[Question, ...] | None = None
    is_doubtful = False  # in notes it more often means a reused name, or a notation of the author's own, than a slip


class Unreadable(Misreading):
    """The notation is outside what the product understands. This says nothing against the step."""

    def __init__(self, cause: str, help: str = "", at: Span = NOWHERE) -> None:
        super().__init__(cause)
        self.cause, self.help, self.at = cause, help, at


class Shapeless(Unreadable):
    """A term has more than two axes. That is unknown notation only where no guess at a shape has led to it."""


class Mismatch(Misreading):
    """The shapes do not fit. Each culprit is a piece of the formula, with its shape in words."""

    kinds_differ = False  # a matrix stands against a vector or a number, so no renaming of sizes would do

    def __init__(self, complaint: str, culprits: tuple[tuple[Node | None, str], ...] = (), rigid: bool = False) -> None:
        super().__init__(complaint)
        self.culprits = culprits
        self.is_near = False  # the likes of p against p_0 + p_1, or d against d + 1
        self.rigid = rigid  # two named sizes clash, which an answer given anywhere in the step may have caused

    @property
    def is_with_declaration(self) -> bool:
        """Whether one culprit is a declared shape, and no piece of the formula."""
        return any(node is None for node, _ in self.culprits)
