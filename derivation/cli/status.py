"""Exit statuses, and the one line that stands for an exception."""

import os

from derivation.errors import DerivationError

CLEAN = 0
FINDING = 1
UNUSABLE = 2
DISAGREEMENT = 3
INTERRUPTED = 130
CLOSED_PIPE = 141


def explain(error: Exception) -> str:
    """What to tell the user. A fault of the product's own is raised again where DERIVATION_DEBUG is set."""
    if isinstance(error, DerivationError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "out of memory"
    if os.environ.get("DERIVATION_DEBUG"):
        raise error
    return f"a bug in derivation ({type(error).__name__}: {error}); set DERIVATION_DEBUG=1 to see where"
