"""Numbered equations: how a display is marked, and what it has shown."""

from dataclasses import dataclass, replace

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.writing import handout as h


@dataclass(frozen=True)
class Reference:
    """A numbered equation. In an f-string it stands for its number, which depends on what the handout leaves out."""

    key: int

    def __str__(self) -> str:
        return rf"$\ref{{{self.key}}}$"


def marked(pieces: tuple[h.Piece, ...], mark: h.Mark, result: t.Term | None) -> tuple[h.Piece, ...] | None:
    """With the mark on the last display, or on the last that arrives at this result. None if there is no such one."""
    for place, piece in reversed(list(enumerate(pieces))):
        if isinstance(piece, h.Scope) and (inner := marked(piece.pieces, mark, result)):
            return (*pieces[:place], replace(piece, pieces=inner), *pieces[place + 1 :])
        if isinstance(piece, h.Markable) and getattr(piece, "shown", True) and result in (None, _arrives_at(piece)):
            if piece.mark.key is not None:
                raise DerivationError("that display has a number already")
            return (*pieces[:place], replace(piece, mark=mark), *pieces[place + 1 :])
    return None


def _arrives_at(piece: h.Markable) -> t.Term | None:
    match piece:
        case h.Chain(links=(*_, last)):
            return last.term
        case h.Definition(named):
            return named.body
        case h.Assumption(t.Relation(rhs=rhs)) | h.Argument(inferences=(*_, h.Inference(t.Relation(rhs=rhs)))):
            return rhs
    return None


def shown_by(chain: h.Chain) -> t.Relation:
    """The relation between the two ends of a chain."""
    signs = {link.sign for link in chain.links} - {"="}
    if len(signs) > 1:
        raise DerivationError("a chain whose inequalities differ shows nothing of its two ends")
    return t.Relation(signs.pop() if signs else "=", chain.start, chain.links[-1].term)
