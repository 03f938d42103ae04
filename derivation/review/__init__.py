"""Checks with a companion file, requests to a reviewer, and the judges' test of its proposals. See docs/review.md."""

from derivation.review.checking import check
from derivation.review.companion import companion_path
from derivation.review.dismissals import dismiss

__all__ = ["check", "companion_path", "dismiss"]
