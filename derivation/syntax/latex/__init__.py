"""LaTeX mathematics to an untyped tree (see `syntax`).

The stages are tokens, macros, commands (to atoms, with words and brackets), rows (to statements) and expressions.
"""

from derivation.syntax.latex.macros import NO_MACROS, Macros, define
from derivation.syntax.latex.parser import expand, parse, parse_expression
from derivation.syntax.latex.syntax import shifted
from derivation.syntax.latex.unparse import unparse

__all__ = ["NO_MACROS", "Macros", "define", "expand", "parse", "parse_expression", "shifted", "unparse"]
