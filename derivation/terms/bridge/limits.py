"""How large a SymPy expression may be."""

NESTING = 100  # operators inside one another
