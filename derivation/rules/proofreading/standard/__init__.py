"""Well-known formulas, and the comparison of what the notes write with them."""

from derivation.rules.proofreading.standard.misquoted import misquoted_formulas

__all__ = ["misquoted_formulas"]
