"""The public names for choosing how a derivation is written. See docs/writing.md."""

from derivation.terms.typeset import LAYOUTS, TRANSPOSES, Alias, Notation, latex
from derivation.writing.handout.notation_like import notation_like

__all__ = ["LAYOUTS", "TRANSPOSES", "Alias", "Notation", "latex", "notation_like"]
