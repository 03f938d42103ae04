"""Bounds on the simplifier's work. They are counted, so that its results are the same on every machine."""

MAX_MONOMIALS = 200  # in one product, when it is multiplied out
MAX_PRODUCTS = 200_000  # of two monomials, over the life of one Algebra
MAX_EXPONENT = 8  # a higher power is not multiplied out
MAX_DETOURS = 12  # rewritings that shorten nothing, tried in the hope that a later one will
MAX_INSTANCES = 16  # of one assumption or definition about a family
MAX_LITERAL_SIDE = 12  # of a matrix of numbers whose products and inverses are worked out
