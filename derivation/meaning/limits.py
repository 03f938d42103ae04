"""Bounds on the work of reading one step. Work is counted, so that verdicts are the same on every machine."""

MOST_NODES = 4000  # symbols and operators in one reading, with definitions written out
MOST_NODES_IN_ALL = 2500  # after so many, over all readings of a step, no further reading is begun
MOST_ATTEMPTS = 80  # candidate readings
MOST_FAILURES = 32  # before a first reading is found, where the step cannot be called ill-shaped
FEW_ATTEMPTS = 24  # in a second look at a step
MOST_DEPTH = 64  # definitions that rest on one another
MOST_MEMBERS = 250  # of one family that are defined one by one; the oldest is then forgotten
MOST_UNROLLED = 8  # terms of a sum with literal limits that are written out one by one
LARGEST_SIZE = 10**9  # of a literal size or index
