"""The order in which the rules of analysis are tried on a claim."""

from derivation import terms as t
from derivation.judges.proof.analysis import rules
from derivation.judges.proof.analysis.premises import Premises
from derivation.judges.proof.kernel.derivatives import explicit


def _has(node: t.Node, kind: type) -> bool:
    return any(isinstance(part, kind) for part in t.subterms(node))


def _is_recurrence(fact: t.Node) -> bool:
    members = [each for each in t.variables(fact) if each.indices]
    shifted = {each.name for each in members if any(index.is_Add for index in each.indices)}
    return isinstance(fact, t.ForAll) and len([each for each in members if each.name in shifted]) > len(shifted)


def applies(claim: t.Claim) -> bool:
    if _has(claim.goal, t.Nonstrict):
        return True
    if any(isinstance(part, t.Apply) and part.function == "gamma" for part in t.subterms(claim.goal)):
        return True
    return isinstance(claim.goal, t.ForAll) and any(_is_recurrence(fact.proposition) for fact in claim.facts)


def settles(goal: t.Proposition, premises: Premises) -> bool:
    """Derivatives are carried out first, since a value that holds under the facts may not hold around them."""
    if isinstance(goal, t.ForAll) and not _has(goal, t.Nonstrict):
        parts = rules.induction(goal, premises)
        return bool(parts) and all(own.holds(part) for part, own in parts)
    goal = explicit(goal)
    premises = premises.granting(goal)
    valued = rules.evaluated(goal, premises)
    if parts := rules.cases(valued, premises):
        return all(settles(*part) for part in parts)
    if not _has(valued, t.Nonstrict) and rules.with_gamma_recurrences(valued, premises).holds(valued):
        return True
    return _has(goal, t.Integral) and premises.holds(rules.as_weighted_sums(goal, premises))
