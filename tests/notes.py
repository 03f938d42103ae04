"""Helpers for tests that check a few lines of notes."""

from derivation.rules import Options, check_text

CHAPTER = "".join(f"Let $c_{{{n}}} > 0$.\n\n" for n in range(100, 160)) + "## Next\n\n"
"""Enough formulas that what follows is weighed as part of a chapter."""


def last(text, kind="markdown"):
    return check_text(text, kind=kind, options=Options()).steps[-1]
