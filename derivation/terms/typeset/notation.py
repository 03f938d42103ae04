"""The choices of notation that differ from one author to the next."""

from dataclasses import dataclass

from derivation.errors import DerivationError

TRANSPOSES = {"T": "T", "top": r"\top", "mathsf": r"\mathsf{T}", "mathrm": r"\mathrm{T}", "intercal": r"\intercal"}
LAYOUTS = ("columns", "rows")


@dataclass(frozen=True)
class Alias:
    """The "columns", "rows" or "entries" of the matrix of this name print as members of the family `name`."""

    matrix: str
    parts: str
    name: str


@dataclass(frozen=True)
class Notation:
    bold: bool = False  # vectors and matrices
    transpose: str = "T"  # a key of TRANSPOSES
    layout: str = "columns"  # with "rows", the derivative of a scalar has the transposed shape of its variable
    aliases: tuple[Alias, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()  # ours and the author's, of an accent, a script or a defined scalar

    def __post_init__(self) -> None:
        require_choice("transpose", self.transpose, tuple(TRANSPOSES))
        require_choice("layout", self.layout, LAYOUTS)


def require_choice(what: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise DerivationError(f"unknown {what} {value!r}: choose from {', '.join(choices)}")
