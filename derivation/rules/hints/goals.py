"""The relation at the heart of a goal, under its quantifiers and premises."""

from derivation.terms import LOEWNER_ORDERS, ORDERS, Claim, ForAll, Implies, Proposition, Relation, Zeros, equal


def core(proposition: Proposition) -> Proposition:
    while isinstance(proposition, ForAll | Implies):
        proposition = proposition.body if isinstance(proposition, ForAll) else proposition.conclusion
    return proposition


def with_core(proposition: Proposition, new: Proposition) -> Proposition:
    if isinstance(proposition, ForAll):
        return ForAll(with_core(proposition.body, new), *proposition.args[1:])
    if isinstance(proposition, Implies):
        return Implies(proposition.premise, with_core(proposition.conclusion, new))
    return new


def vanishing(goal: Proposition) -> Proposition | None:
    """That the left side of an equation is zero, under the same quantifiers and premises."""
    match core(goal):
        case Relation("=", left, _):
            return with_core(goal, equal(left, Zeros(*left.shape)))
    return None


def is_inequality(claim: Claim) -> bool:
    """Whether it is an inequality. Many false ones pass a first look, and both judges are slow to give up on them."""
    relation = core(claim.goal)
    return isinstance(relation, Relation) and relation.sign in ORDERS + LOEWNER_ORDERS
