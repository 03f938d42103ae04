"""Proofs of claims with integrals, limits, series, expansions, cases or recurrences.

Each such term is replaced by an ordinary one, by a rule whose premises the kernel proves. The rules are trusted, and
docs/lemmas.md lists them. `antiderivatives.py` only proposes.
"""
