"""The author does not vouch for the relation: it stands in a quiz, under "common mistake", or before "this is wrong".

It is not assumed either.
"""

from derivation.rules import stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.syntax.prose.cues import Role


def explain(failure: Failure) -> Explanation | None:
    link = failure.link
    is_setting = link.is_stipulated and link.role not in (Role.EXAMPLE, Role.NEGATED)
    if not link.is_questioned or is_setting or stipulations.can_define(link, failure.scope):
        return None
    return Explanation(Rule.NOT_ASSERTED, "not asserted")
