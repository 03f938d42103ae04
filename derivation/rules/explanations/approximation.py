"""A word such as "approximately" or "to first order" says that the sides are not meant to be equal."""

from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.syntax.prose.cues import Role


def explain(failure: Failure) -> Explanation | None:
    if failure.link.role is not Role.APPROXIMATION or not failure.link.is_first or failure.head:
        return None
    return Explanation(Rule.APPROXIMATION, "its sides differ, and the words before it call it an approximation")
