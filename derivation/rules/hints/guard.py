"""A hint is a courtesy: a search that fails or passes a limit costs the hint, and never the verdict."""

from contextlib import AbstractContextManager, suppress

from derivation.errors import DerivationError
from derivation.judges import auditing


def at_worst_no_hint() -> AbstractContextManager[None]:
    """In an audit, an internal error is raised instead."""
    return suppress(DerivationError, RecursionError) if auditing() else suppress(Exception)
