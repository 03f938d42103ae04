"""The errors that reach a user. Each message names its cause, and none is shown as a traceback."""

import os


class DerivationError(ValueError):
    """Input that the product cannot use."""


class LimitExceeded(DerivationError):
    """Input past a stated limit. The message names the limit."""


def missing_extra(feature: str, extra: str) -> DerivationError:
    """The error for an optional dependency that is not installed.

    It names a clone, since on the public package index the name `derivation` belongs to an unrelated project.
    """
    advice = f"run `pip install '.[{extra}]'` in a clone of derivation's repository"
    return DerivationError(f"{feature} needs the {extra} extra: {advice}")


def is_internal(error: Exception) -> bool:
    """Whether the error is a fault of the product's own, and not one of the input or the machine."""
    return not isinstance(error, DerivationError | MemoryError) and not (isinstance(error, OSError) and error.strerror)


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
