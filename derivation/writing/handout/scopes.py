"""What is in force at each piece. The judges and the printed directives both take it from here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from typing import TypeAlias

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms.typeset import Alias, Notation, latex
from derivation.writing.handout.pieces import (
    Assumption,
    Declaration,
    Definition,
    Markable,
    Partition,
    Piece,
    Range,
    Scope,
)

Premise: TypeAlias = Declaration | Partition | Definition | Assumption
_PLAIN = Notation()


@frozen
class Placed:
    piece: Piece  # never a Scope
    standing: tuple[Premise, ...]  # all that was said before it and still holds
    notation: Notation  # with the names of the partitions that stand
    numbers: Mapping[int, int] = field(default_factory=dict)  # of the displays up to this one, by their keys


def placed(pieces: tuple[Piece, ...], notation: Notation) -> Iterator[Placed]:
    numbers: dict[int, int] = {}
    for place in _scoped(pieces, notation, ()):
        if isinstance(place.piece, Markable) and place.piece.mark.key is not None:
            numbers = {**numbers, place.piece.mark.key: max(numbers.values(), default=0) + 1}
        yield replace(place, numbers=numbers)


def _scoped(pieces: tuple[Piece, ...], notation: Notation, standing: tuple[Premise, ...]) -> Iterator[Placed]:
    for piece in pieces:
        if isinstance(piece, Scope):
            yield from _scoped(piece.pieces, notation, standing)
            continue
        if isinstance(piece, Partition):
            notation = replace(notation, aliases=(Alias(piece.matrix.name, piece.into, piece.name), *notation.aliases))
        yield Placed(piece, standing, notation)
        if isinstance(piece, Premise):
            standing = (*standing, piece)


def closed(proposition: t.Proposition, over: tuple[Range, ...]) -> t.Proposition:
    """For all values of the indices that it uses."""
    for span in reversed(over):
        if span.index in t.free_symbols(proposition):
            proposition = t.ForAll(proposition, span.index, span.low, span.high)
    return proposition


def facts_of(pieces: Iterable[Piece], notation: Notation = _PLAIN) -> tuple[t.Fact, ...]:
    """What these pieces assume, one fact to each part of a conjunction."""
    assumed = [closed(part, piece.over) for piece in pieces if isinstance(piece, Assumption) for part in _parts(piece)]
    return tuple(t.Fact(proposition, latex(proposition, notation)) for proposition in assumed)


def _parts(assumption: Assumption) -> tuple[t.Proposition, ...]:
    whole = assumption.proposition
    return whole.parts if isinstance(whole, t.And) else (whole,)
