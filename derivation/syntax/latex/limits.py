"""How much of one formula is read. Past a limit, the side is Broken and its cause names the limit."""

FORMULA_LENGTH = 50_000  # characters
MACRO_EXPANSION = 50_000  # tokens that macros may yield in one formula
NESTING = 32  # braces, brackets, arguments and scripts inside one another
NUMBER_LENGTH = 400  # digits
