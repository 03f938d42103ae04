"""From syntax to terms: shapes, scopes, and the choice among the readings of ambiguous notation."""

from derivation.meaning.directives import Problem, read_claim, read_problem, read_term

__all__ = ["Problem", "read_claim", "read_problem", "read_term"]
