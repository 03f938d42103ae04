"""Ordinary SymPy expressions as terms, and terms as ordinary SymPy expressions in the user's own symbols."""

from derivation.terms.bridge.from_sympy import to_term
from derivation.terms.bridge.statements import implied_facts, to_proposition
from derivation.terms.bridge.to_sympy import to_sympy
from derivation.terms.bridge.vocabulary import Vocabulary, vocabulary

__all__ = ["Vocabulary", "implied_facts", "to_proposition", "to_sympy", "to_term", "vocabulary"]
