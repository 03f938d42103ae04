"""The step is meant as an identity and has a counterexample, though no small edit and no usual assumption mends it."""

from derivation import terms as t
from derivation.meaning.reasons import Gap, Gravity
from derivation.rules import forms
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure


def explain(failure: Failure) -> Explanation:
    is_of_a_law = failure.is_law or t.holds_any(failure.claim.goal, t.Density)
    evidence = {
        "it is plain arithmetic": forms.is_arithmetic(failure.claim),
        "it is about a density or a law": is_of_a_law and not failure.is_determined,
        "the laws that the notes give determine it": failure.is_determined,
        "it is about numbers alone": not (failure.left | failure.right or t.free_symbols(failure.claim.goal)),
        "a factor may be a function": any(each.gap is Gap.FUNCTION for each in failure.doubts(Gravity.MODERATE)),
        "it uses no definition": not failure.reading.definitions,
        "the prose says much of a symbol": failure.link.has_discussed_symbols,
        "something that it rests on was left out": failure.outcome.is_partial,
    }
    return Explanation(Rule.FALSE_IDENTITY, evidence=evidence)
