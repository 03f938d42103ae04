"""Derivations as data, the hearing of their steps, and their text."""

from derivation.writing.handout.handout import DETAILS, Handout
from derivation.writing.handout.pieces import (
    Argument,
    Assumption,
    Chain,
    Declaration,
    Definition,
    Figure,
    Heading,
    Inference,
    Link,
    Partition,
    Piece,
    Problem,
    Prose,
    Range,
    Recipe,
    Scope,
    Text,
    text,
)
from derivation.writing.handout.scopes import facts_of
from derivation.writing.handout.wording import LANGUAGES, gives_shape

__all__ = [
    "DETAILS",
    "LANGUAGES",
    "Argument",
    "Assumption",
    "Chain",
    "Declaration",
    "Definition",
    "Figure",
    "Handout",
    "Heading",
    "Inference",
    "Link",
    "Partition",
    "Piece",
    "Problem",
    "Prose",
    "Range",
    "Recipe",
    "Scope",
    "Text",
    "facts_of",
    "gives_shape",
    "text",
]
