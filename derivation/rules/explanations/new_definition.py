"""The left side is a name that is getting a meaning, or a new one, as in a second example or a second model."""

from derivation.meaning.names import is_numeral
from derivation.meaning.scope import Scope
from derivation.rules import stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.syntax.prose.cues import Role


def explain(failure: Failure) -> Explanation | None:
    link, here, head = failure.link, failure.scope.place, failure.head
    is_open = stipulations.can_define(link, failure.scope)
    if failure.is_solution or link.is_implied or failure.is_law or not (head or is_open):
        return None
    earlier = failure.definition.place if failure.definition else here
    evidence = {
        "nothing defines or constrains the name": is_open,
        "a word calls it a definition": link.is_stipulated and link.role is not Role.CONDITION,
        "it stands in an if clause": link.cues.hedged,
        "it gives a function a formula, from which an arrow leads": link.leads
        and link.is_alone
        and head
        and head.parameters,
        "the name was defined in another section": earlier.section != here.section,
        "the name was defined some paragraphs back": failure.is_defined_far_back,
        "the name is that of an estimate or an optimum": head and head.name != head.name.unmarked,
        "one line of words lists it beside the old definition": failure.definition
        and earlier.line == here.line
        and not link.formula.display
        and link.role is not Role.CONSEQUENCE
        and link.is_alone,
        "since the old definition, words have supposed something that was not read": failure.definition
        and link.is_alone
        and not failure.is_defined_far_back
        and _is_under_an_unread_supposition(failure.scope),
        "it stands alone": link.is_alone,
        "words lead on from the old definition, and none calls this a consequence": link.is_alone
        and link.role is None
        and failure.has_moved_on
        and earlier.paragraph >= here.paragraph - 1,
        "the right side is a number": is_numeral(link.right.node),
        "the right side has no unknown": not failure.right,
        "an unknown stands on one side only": failure.unrelated,
    }
    return Explanation(Rule.NEW_DEFINITION, evidence=evidence)


def _is_under_an_unread_supposition(scope: Scope) -> bool:
    before, now = scope.supposing, (scope.place.section, scope.assumptions, scope.definitions)
    return before is not None and (before.section, before.assumptions, before.definitions) == now
