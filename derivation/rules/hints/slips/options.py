"""What a kind of slip proposes."""

from typing import NamedTuple

from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node, Number


class Option(NamedTuple):
    node: Node
    words: str  # with a place for each of the quoted nodes
    quoted: tuple[Node, ...] = ()
    rarity: float = 0.0
    is_long_shot: bool = False
    adds_a_minus: bool = False  # which no edit of a written token does


INSTEAD = "write {new} for {old}"


def is_value(factor: Node) -> bool:
    return not isinstance(factor, Number | syntax.Fraction | syntax.Dots | syntax.Empty | syntax.Label)
