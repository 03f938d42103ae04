"""The statements in the formulas and directives of a document."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from derivation.rules.memory import Memory
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import (
    Block,
    Directive,
    Formula,
)


def statements_of(blocks: Sequence[Block], memory: Memory) -> dict[int, tuple[s.Statement, ...]]:
    """By the position of their block."""
    parsed = {at: found for at, block in enumerate(blocks) if (found := _parsed(block, memory)) is not None}
    _carry_signs(blocks, parsed)
    return parsed


def _parsed(block: Block, memory: Memory) -> tuple[s.Statement, ...] | None:
    if isinstance(block, Formula):
        return memory.parse(block.text, block.macros, block.start)
    if isinstance(block, Directive) and block.word in ("let", "assume"):
        return memory.parse(block.argument, block.macros, block.offset)
    return None


def _carry_signs(blocks: Sequence[Block], parsed: dict[int, tuple[s.Statement, ...]]) -> None:
    """A display that ends with a relation sign goes on in the next, which is read as if it began with that sign."""
    displays = [at for at in parsed if getattr(blocks[at], "display", False) and parsed[at]]
    for at, after in pairwise(displays):
        *kept, last = parsed[at]
        first, *others = parsed[after]
        if last.signs and isinstance(last.sides[-1], s.Empty) and blocks[at].source is blocks[after].source:
            parsed[at] = (*kept, replace(last, sides=last.sides[:-1], signs=last.signs[:-1], latex=last.latex[:-1]))
            if not first.continues:
                opening = {"sides": (s.Empty(), *first.sides), "latex": ("", *first.latex)}
                parsed[after] = (replace(first, signs=(last.signs[-1], *first.signs), **opening), *others)  # type: ignore[arg-type]
