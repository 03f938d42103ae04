"""The step holds under another reading of its notation, which is too strained to pass it."""

from derivation.meaning.probability.laws import CONVENTIONS
from derivation.meaning.reasons import Loss
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.outcomes import Outcome
from derivation.rules.passing import spared

_OF_SIGNS = ("sign between matrices", "small t")


def explain(failure: Failure) -> Explanation | None:
    if (outcome := spared(failure.outcome, failure.seed)) is None:
        return None
    losses = {each.loss for each in outcome.reading.weakenings} if outcome.reading else set()
    evidence = {
        "its unknowns were all declared nearby": failure.is_declared,
        "the rival is another convention for a sign or a named law": _changes_a_convention(failure, outcome),
        "the rival takes a matrix for a number": Loss.MATRIX in losses,
        "the rival holds fixed what was just defined": Loss.DEPENDENCE in losses and failure.link.has_new_symbols,
        "its symbols are all new": failure.link.has_new_symbols,
    }
    return Explanation(Rule.RIVAL_READING, outcome.reason, evidence, outcome=outcome)


def _changes_a_convention(failure: Failure, rival: Outcome) -> bool:
    own, others = (each.reading.answers if each.reading else {} for each in (failure.outcome, rival))
    changed = (question for question, answer in others.items() if own.get(question) != answer)
    return any(question.topic in (*CONVENTIONS, *_OF_SIGNS) for question in changed)
