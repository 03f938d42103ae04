"""How much the prover does for one claim. All are counts, so that a verdict is the same on every machine.

Putting a short monomial in normal form is about one unit of work.
"""

WORK = 7_000  # for one claim in all
BRIEF = 800  # for a first attempt at an inequality, before a counterexample is searched for
SEARCH = 4_000  # of that, for one search
FIRST_TRY = 300  # for a first search, which leaves defined names closed
FACT, FACTS = 700, 1_500  # for reading one assumption, and all of them; those that do not fit are passed over
REPLAY = 10_000  # for taking the steps of a certificate again
TRIMMING = 1_500  # for finding out which of the assumptions that a proof looked at it can do without
EXPLAINING = 20_000  # for the formulas of an explanation
SEQUENTS = 64  # goals into which one claim is split
UNROLLED = 8  # the longest range of fixed length that is written out
COFACTORS = 4  # the largest fixed size at which a determinant or an inverse is written out
EXPONENT = 64  # the largest constant power that is multiplied out
DIGITS = 20_000  # bits in the power of a number, or of a coefficient
DIFFERENTIATED = 5_000  # distinct subterms in what is differentiated
ANALYSED = 20_000  # nodes, with definitions written out, of a claim for the rules of analysis or of probability
WRITTEN_OUT = 500  # nodes in a defined name that a tactic takes apart
PARTIALS = 6  # the highest order of a partial derivative of an unknown function
