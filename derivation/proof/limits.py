"""How much the prover does for one claim. All are counts, so that a verdict is the same on every machine."""

READING = 12_000  # units of work to read a claim; putting a short monomial in normal form is about one
FACT = 2_000  # of which one assumption may take this many, or is passed over
SEARCH = 4_000  # units of work in the search for one goal
FIRST_TRY = 300  # and in a first search, which leaves defined names as they are
SEQUENTS = 64  # goals into which one claim is split
UNROLLED = 8  # the longest range of fixed length that is written out
COFACTORS = 4  # the largest fixed size at which a determinant or an inverse is written out
EXPONENT = 64  # the largest constant power that is multiplied out
DIGITS = 20_000  # bits in the power of a number
