"""An objective in block matrices, multiplied out before it is differentiated, with its Schur complements named."""

from collections.abc import Iterator
from typing import NamedTuple

from derivation import terms as t
from derivation.terms import Fact, Named, Relation, Term
from derivation.terms.algebra import Algebra, statements
from derivation.terms.algebra.blocks import has_corners, multiplied_out, schur_complement
from derivation.terms.algebra.knowledge import symmetric_subject
from derivation.writing.calculus import phrases
from derivation.writing.calculus.conditions import signed
from derivation.writing.calculus.dependence import depends
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.setting import Letters
from derivation.writing.handout import Assumption, Chain, Definition, Link, Piece, Prose


class Restated(NamedTuple):
    """An objective in an easier form, and the steps that lead to it."""

    term: Term
    steps: tuple[Piece, ...]
    facts: tuple[Fact, ...] = ()  # what the facts about whole matrices say of their blocks
    names: tuple[Named, ...] = ()


def blockwise(objective: Term, unknown: Term, facts: tuple[Fact, ...], letters: Letters) -> Restated | None:
    """None unless that leaves the unknown in no block. The complement is that of the unknown's own corner."""
    held = [part for part in t.subterms(objective) if isinstance(part, t.Block) and depends(part, unknown)]
    if not held or objective.shape != t.SCALAR:
        return None
    corner = int(not depends(held[0].grid[0][0], unknown))
    names: dict[t.Block, Named] = {}

    def complement(matrix: t.Block) -> tuple[int, Term]:
        if matrix not in names:
            names[matrix] = Named(letters.fresh("S", "M", "R"), schur_complement(matrix, corner))
        return corner, names[matrix]

    opened = multiplied_out(objective, complement)
    if any(isinstance(part, t.Block) and depends(part, unknown) for part in t.subterms(opened)):
        return None
    known = tuple(dict.fromkeys(_of_blocks(facts, names)))
    steps: list[Piece] = [part for name in names.values() for part in (Prose(phrases.SCHUR), Definition(name))]
    steps += [Prose(phrases.OF_BLOCKS)] if known else []
    for each in known:
        steps += [Chain(each.lhs, (Link(each.rhs, phrases.BY_ASSUMPTIONS, each.sign),)), Assumption(each, shown=False)]
    more = tuple(map(Fact, known))
    tidy = Algebra((*facts, *more), names.values()).tidy(opened)
    reason = phrases.BLOCK_INVERSE if names else phrases.MULTIPLY_BLOCKS
    steps += [say(phrases.IN_BLOCKS), Chain(objective, (Link(tidy, reason),))]
    return Restated(tidy, tuple(steps), more, tuple(names.values()))


def _of_blocks(facts: tuple[Fact, ...], complements: dict[t.Block, Named]) -> Iterator[Relation]:
    for said, _ in statements(facts):
        matrix, sign = symmetric_subject(said), getattr(said, "sign", None)
        while isinstance(matrix, Named):
            matrix = matrix.body
        if matrix is None or not has_corners(matrix) or not isinstance(said, Relation):
            continue
        is_definite = sign == "succ" and isinstance(said.rhs, t.Zeros)
        (first, upper), (lower, second) = matrix.grid
        if not Algebra().is_zero(t.minus(lower, t.Transpose(upper))):
            yield t.equal(lower, t.Transpose(upper))
        for block in (first, second, *filter(None, [complements.get(matrix)])):
            yield signed(block) if is_definite else t.equal(t.Transpose(block), block)
