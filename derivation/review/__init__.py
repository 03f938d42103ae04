"""Checks with a companion file, requests to a reviewer, and the judges' test of its proposals. See docs/review.md."""

from derivation.review.checking import check, check_document, read_context
from derivation.review.companion import companion_path
from derivation.review.dismissals import dismiss

__all__ = ["check", "check_document", "companion_path", "dismiss", "read_context"]
