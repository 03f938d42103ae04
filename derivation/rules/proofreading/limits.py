"""How much is proofread."""

MOST_NODES = 3_000  # of a formula, since some rules compare each of its parts with each
