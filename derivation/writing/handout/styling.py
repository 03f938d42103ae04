"""Changes of style that change the steps themselves, and so come before the judges hear them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from derivation import terms as t
from derivation.terms.typeset import is_gradient
from derivation.writing.handout.pieces import Argument, Assumption, Chain, Inference, Link, Piece, Scope

Line = TypeVar("Line", Link, Inference)


def abridged(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """Without the minor passages and lines. A line that stays then claims all that those before it did."""
    return _mapped(_abridged, _without_minor_scopes(pieces))


def with_row_gradients(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """With every equation for a gradient transposed."""
    return _mapped(_with_row_gradients, pieces)


def _mapped(change: Callable[[Piece], Piece], pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    return tuple(
        replace(piece, pieces=_mapped(change, piece.pieces)) if isinstance(piece, Scope) else change(piece)
        for piece in pieces
    )


def _without_minor_scopes(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    kept = (piece for piece in pieces if not (isinstance(piece, Scope) and piece.minor))
    return tuple(Scope(_without_minor_scopes(piece.pieces)) if isinstance(piece, Scope) else piece for piece in kept)


def _abridged(piece: Piece) -> Piece:
    match piece:
        case Chain(links=links):
            return replace(piece, links=_main(links, lambda link: link.sign))
        case Argument(inferences=inferences):
            return replace(piece, inferences=_main(inferences, lambda inference: inference.reversible))
    return piece


def _main(lines: tuple[Line, ...], relation: Callable[[Line], object]) -> tuple[Line, ...]:
    """A line can go only if the next has its relation, and if it cites no theorem."""
    changes = [relation(line) != relation(below) for line, below in pairwise(lines)] + [True]
    return tuple(line for line, change in zip(lines, changes, strict=True) if change or line.cited or not line.minor)


def _with_row_gradients(piece: Piece) -> Piece:
    match piece:
        case Chain(start, links) if is_gradient(start):
            links = tuple(replace(link, term=_transposed(link.term)) for link in links)
            return replace(piece, start=_transposed(start), links=links)
        case Argument(premise, inferences):
            inferences = tuple(replace(line, conclusion=_across(line.conclusion)) for line in inferences)
            return replace(piece, premise=_across(premise), inferences=inferences)
        case Assumption(proposition):
            return replace(piece, proposition=_across(proposition))
    return piece


def _across(proposition: t.Proposition) -> t.Proposition:
    match proposition:
        case t.Relation("=", lhs, rhs) if is_gradient(lhs):
            return t.equal(_transposed(lhs), _transposed(rhs))
    return proposition


def _transposed(term: t.Term) -> t.Term:
    """The transpose, as a person would write it: 2 X^T (X w - y) becomes 2 (X w - y)^T X."""
    match term:
        case t.Identity() | t.Diag():
            return term
        case _ if term.shape == t.SCALAR:
            return term
        case t.Transpose(operand):
            return operand
        case t.Zeros(rows, cols):
            return t.Zeros(cols, rows)
        case t.Add() | t.Neg() | t.Div():
            return type(term)(*map(_transposed, term.args))
        case t.Sum(body, index, low, high):
            return t.Sum(_transposed(body), index, low, high)
        case t.Mul(factors):
            scalars: list[t.Term] = []
            matrices: list[t.Term] = []
            for factor in factors:
                (scalars if factor.shape == t.SCALAR else matrices).append(factor)
                if matrices and t.Mul(*matrices).shape == t.SCALAR:
                    scalars, matrices = [*scalars, t.Mul(*matrices)], []
            turned = (t.Transpose(part) if isinstance(part, t.Add) else _transposed(part) for part in matrices[::-1])
            return t.Mul(*scalars, *turned)
    return t.Transpose(term)
