"""What a caller may choose about a check."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    seed: int = 0
    macros: tuple[str, ...] = ()  # files of macro definitions
    layout: str | None = None  # of gradients: "columns" or "rows"
    matrix_norm: str | None = None  # what a 2-norm of a matrix means: "spectral" or "frobenius"
    passages: bool = False  # keep the notes themselves, for a page that shows them
    symbols: bool = False  # give the symbol table too
    proofs: bool = True  # put each proof into words
