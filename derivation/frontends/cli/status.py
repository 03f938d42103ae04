"""Exit statuses."""

CLEAN = 0
FINDING = 1
UNUSABLE = 2
BUG = 3  # an internal error, or a disagreement of the judges
INTERRUPTED = 130
CLOSED_PIPE = 141
