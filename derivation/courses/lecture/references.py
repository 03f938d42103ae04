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


def citing(piece: h.Piece, earlier: list[h.Piece]) -> h.Piece:
    """A derivative that stops, and cites them, as soon as all that is left are derivatives with a number."""
    if not isinstance(piece, h.Chain):
        return piece
    numbered = {_arrives_at(each): each.mark.key for each in earlier if isinstance(each, h.Markable) and each.mark.key}
    keys = {each.start: numbered.get(_arrives_at(each)) for each in earlier if isinstance(each, h.Chain)}
    for count, link in enumerate(piece.links[:-1], 1):
        cited = [keys.get(part) for part in t.subterms(link.term) if isinstance(part, t.Derivative)]
        if cited and all(cited):
            numbers = ", ".join(str(Reference(key)) for key in dict.fromkeys(cited) if key)
            last = h.Link(piece.links[-1].term, h.Text(f"by {numbers}", f"由 {numbers}"))
            return replace(piece, links=(*piece.links[: count - 1], replace(link, minor=False), last))
    return piece
