"""A small edit makes the step pass: a transpose, an inverse, the order of factors, an index, a symbol or a factor.

An edit that drops or adds a part is weak evidence, since that part may vanish for a reason that is given in words.
"""

from derivation import terms as t
from derivation.rules import forms, hints
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Evidence, Explanation, Failure

_WORK = 6000  # edits times subterms, in a step that may well be right
_MOST_EDITS = 180
_OF_ARRAYS = (t.Transpose, t.Inverse, t.Trace, t.Det, t.Kron, t.Vec, t.Block)


def explain(failure: Failure) -> Explanation | None:
    return next((_weighed(each, repair) for each in failure.versions if (repair := _repair(each))), None)


def _repair(failure: Failure) -> hints.Repair | None:
    def is_wanted(change: hints.Change) -> bool:
        drops = {"the edit drops or adds a symbol or a term": change.kind == "extra term"}
        return failure.could_matter(Rule.SLIP, {**failure.grounds, **_signs_of(change, failure), **drops})

    is_hopeful = failure.could_matter(Rule.SLIP, failure.grounds)
    return failure.repair(budget=_budget(failure), is_wanted=is_wanted) if is_hopeful else None


def _signs_of(change: hints.Change, failure: Failure) -> Evidence:
    is_order = failure.link.statement.sign not in ("=", "propto")
    return {
        "the edit is of the left side": change.edits_left,
        "the edit only widens an inequality": is_order and change.kind != "direction",
        "the edit is a rare one": change.cost > hints.COMMONPLACE,
        "the edit reorders what may be numbers": change.kind == "order" and not _shows_arrays(failure),
    }


def _weighed(failure: Failure, repair: hints.Repair) -> Explanation:
    claim = failure.claim
    keeps, mends = forms.keeps_its_parts(claim, repair.claim), forms.mends_a_letter(claim, repair.claim)
    evidence = {
        **failure.grounds,
        **_signs_of(repair, failure),
        "the edit drops or adds a symbol or a term": not (keeps or mends),
        "the edit drops or adds a function": forms.calls(claim.goal) != forms.calls(repair.claim.goal),
        "the edit repeats a symbol": keeps and forms.length(repair.claim.goal) > forms.length(claim.goal),
        "the edit cancels the only unknown": repair.kind == "factor" and _has_its_only_unknown_on_the_left(failure),
        "the edit replaces a stray letter": mends,
        "the edit scales a number, as some factor always can": repair.kind == "factor"
        and not (failure.left | failure.right or forms.is_arithmetic(claim)),
    }
    return Explanation(Rule.SLIP, evidence=evidence, repair=repair)


def _has_its_only_unknown_on_the_left(failure: Failure) -> bool:
    """Whether it is the likes of 2 N = 2 * 4, with one letter on the left and none on the right."""
    left, right = (failure.scope.survey.names(side.node) for side in (failure.link.left, failure.link.right))
    return len(left) == 1 and not right and forms.is_arithmetic(failure.claim) and forms.is_identity(failure.claim)


def _shows_arrays(failure: Failure) -> bool:
    """Whether a declaration, a font or an operator shows that it is about vectors or matrices."""
    is_bold = any(name.is_bold for name in failure.goal.names(failure.scope))
    return is_bold or bool(failure.reading.declarations) or t.holds_any(failure.claim.goal, *_OF_ARRAYS)


def _budget(failure: Failure) -> int:
    """How many edits to try: fewer where each is dear to judge, or where the sides have other symbols."""
    claim = failure.claim
    if failure.is_declared:
        return hints.REPAIRS
    nodes = sum(len(t.subterms(each)) for each in (claim.goal, *(fact.proposition for fact in claim.facts)))
    edits = min(_MOST_EDITS, _WORK // nodes // (4 if t.holds_any(claim.goal, t.Expectation, t.Optimum) else 1))
    is_hopeful = (failure.link.has_new_symbols or failure.link.left_is_sound) and not failure.unrelated
    return edits if is_hopeful else min(hints.ONE_SLIP, edits)
