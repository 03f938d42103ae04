r"""One sign, digit or exponent is wrong, as in `\sigma' = \sigma (1 + \sigma)`.

The judges pass the step once that is changed. This seldom happens by chance, and the more seldom the longer the step.
An inequality is left to `slip`, since many a wrong edit would make it hold.
"""

from collections import Counter
from itertools import chain

from derivation import terms as t
from derivation.rules import forms, hints
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Evidence, Explanation, Failure
from derivation.rules.sides import sides_of, unknowns

_MAY_LOSE_A_SYMBOL = (t.Derivative, t.Differential, t.Expectation, t.Covariance, t.Optimum, t.UpToConstant)


def explain(failure: Failure) -> Explanation | None:
    if failure.link.statement.sign not in ("=", "propto"):
        return None
    hopeful = (each for each in chain(failure.versions, failure.otherwise_read) if not _has_a_lone_unknown(each))
    return next((_weighed(each, repair) for each in hopeful if (repair := _repair(each))), None)


def _repair(failure: Failure) -> hints.Repair | None:
    known = {**failure.grounds, "it gives an unknown a number": bool(failure.left) != bool(failure.right)}
    if failure.source is None:
        known["it rearranges an earlier equation"] = False
    if t.holds_any(failure.claim.goal, t.Named):
        known["the edit makes it an identity"] = False
    if not failure.could_matter(Rule.TYPO, known):
        return None
    return failure.repair(
        tokens_only=True, is_wanted=lambda change: failure.could_matter(Rule.TYPO, {**known, **_signs_of(change)})
    )


def _signs_of(change: hints.Change) -> Evidence:
    return {
        "the edit is of an index": change.kind == "index digit",
        "the edit is a rare one": not change.is_usual,
        "the edit is of the left side": change.edits_left,
    }


def _weighed(failure: Failure, repair: hints.Repair) -> Explanation:
    is_identity = forms.is_identity(repair.claim)
    is_about_zero = repair.edit is not None and "0" in (repair.edit.old, repair.edit.new)
    evidence = {
        **failure.grounds,
        **_signs_of(repair),
        "the edit makes it an identity": is_identity,
        "it rearranges an earlier equation": failure.source and not is_identity,
        "the edit makes or removes a zero among unknowns": is_about_zero and bool(failure.left | failure.right),
        "it gives an unknown a number": bool(failure.left) != bool(failure.right),
    }
    return Explanation(Rule.TYPO, evidence=evidence, repair=repair)


def _has_a_lone_unknown(failure: Failure) -> bool:
    """Whether one side has an unknown of its own that no sign or digit can cancel, and nothing is assumed of."""
    claim = failure.claim
    own = (failure.left ^ failure.right) - failure.constrained
    for side in sides_of(claim) if failure.link.statement.sign == "=" else ():
        if not t.holds_any(side, *_MAY_LOSE_A_SYMBOL):
            holders = Counter(name for node in set(t.subterms(side)) for name in _names_under(node))
            holders.update(name for name in unknowns(side) if name not in holders)
            if any(holders[name] == 1 for name in own):
                return True
    return False


def _names_under(node: t.Node) -> list[str]:
    return [child.name for child in t.children(node) if isinstance(child, t.Var | t.Opaque)]
