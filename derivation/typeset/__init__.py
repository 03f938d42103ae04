"""Terms and propositions as LaTeX, in the author's notation."""

from derivation.typeset.breaking import broken, text_width, width
from derivation.typeset.like import notation_like
from derivation.typeset.notation import LAYOUTS, TRANSPOSES, Alias, Notation, require_choice
from derivation.typeset.rules import SIGNS, is_gradient, latex, space, span

__all__ = [
    "LAYOUTS",
    "SIGNS",
    "TRANSPOSES",
    "Alias",
    "Notation",
    "broken",
    "is_gradient",
    "latex",
    "notation_like",
    "require_choice",
    "space",
    "span",
    "text_width",
    "width",
]
