"""The ways in which an attempt at a proof ends without one."""

from derivation.errors import DerivationError


class Unsupported(DerivationError):
    """The kernel has no rule for this term."""


class Rejected(Exception):
    """A step of a certificate is not justified."""


class Exhausted(Exception):
    """The counted work is spent."""
