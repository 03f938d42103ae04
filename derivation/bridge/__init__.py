"""Ordinary SymPy expressions as terms, and terms as ordinary SymPy expressions in the user's own symbols."""

from derivation.bridge.from_sympy import to_term
from derivation.bridge.statements import implied_facts, to_proposition
from derivation.bridge.to_sympy import to_sympy
from derivation.bridge.vocabulary import Vocabulary, vocabulary

__all__ = ["Vocabulary", "implied_facts", "to_proposition", "to_sympy", "to_term", "vocabulary"]
