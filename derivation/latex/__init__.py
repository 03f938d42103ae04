"""LaTeX mathematics to an untyped tree (see `syntax`).

parse(text, macros=NO_MACROS, offset=0) -> tuple[Statement, ...]   never raises: a bad side is a Broken node
parse_expression(text, macros=NO_MACROS, offset=0) -> Node         one expression, or Broken
define(text, macros=NO_MACROS) -> Macros                           the table after the definitions in the text
expand(text, macros=NO_MACROS) -> str                              LaTeX that needs no macro of the author's
unparse(node) -> str                                               plain LaTeX for messages and names
"""
