"""The errors that reach a user. Each message names its cause, and none is shown as a traceback."""


class DerivationError(ValueError):
    """Input that the product cannot use."""


class LimitExceeded(DerivationError):
    """Input past a stated limit. The message names the limit."""
