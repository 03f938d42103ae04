"""The warning about a step that holds only if less is meant than the notes have just said of its symbols."""

from derivation.meaning.reasons import Loss
from derivation.results import Caution
from derivation.rules.catalogue import Rule
from derivation.rules.links import Link
from derivation.rules.outcomes import Outcome

_TELLING = (Loss.RECTANGLE, Loss.RANDOMNESS, Loss.DEPENDENCE, Loss.DOMAIN, Loss.INDEPENDENCE)


def unsupported_reading(link: Link, outcome: Outcome) -> Caution | None:
    """Of symbols with a longer past, the notes may well have said the rest in words that were not read."""
    weakenings = outcome.reading.weakenings if outcome.reading else ()
    if link.formula.display and link.has_new_symbols and any(each.loss in _TELLING for each in weakenings):
        return link.warning(Rule.UNSUPPORTED_READING, outcome.reason)
    return None
