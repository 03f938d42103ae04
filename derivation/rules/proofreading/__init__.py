"""Warnings that need no judge: what is amiss in a formula as it is written, whether or not it claims anything."""

from derivation.rules.proofreading.warnings import proofread, without_repeats
from derivation.rules.proofreading.written import Notes, Written

__all__ = ["Notes", "Written", "proofread", "without_repeats"]
