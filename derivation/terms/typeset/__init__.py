"""Terms and propositions as LaTeX, in the author's notation."""

from derivation.terms.typeset.breaking import broken, text_width, width
from derivation.terms.typeset.names import escaped, is_symbol, respelled, unambiguous
from derivation.terms.typeset.notation import LAYOUTS, TRANSPOSES, Alias, Notation, require_choice
from derivation.terms.typeset.rules import SIGNS, is_gradient, latex, space, span

__all__ = [
    "LAYOUTS",
    "SIGNS",
    "TRANSPOSES",
    "Alias",
    "Notation",
    "broken",
    "escaped",
    "is_gradient",
    "is_symbol",
    "latex",
    "require_choice",
    "respelled",
    "space",
    "span",
    "text_width",
    "unambiguous",
    "width",
]
