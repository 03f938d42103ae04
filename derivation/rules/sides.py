"""The two sides of a claim, and the unknowns in them."""

from derivation import terms as t
from derivation.meaning.derivatives import STAND_IN
from derivation.terms import Claim


def sides_of(claim: Claim) -> tuple[t.Term, t.Term]:
    goal = claim.goal
    while isinstance(goal, t.ForAll | t.Implies | t.Iff):
        goal = goal.body if isinstance(goal, t.ForAll) else goal.conclusion
    if isinstance(goal, t.Distributed):
        return goal.subject, t.Opaque("", 1, 1, goal.parameters)
    return (goal.lhs, goal.rhs) if hasattr(goal, "lhs") else (goal, goal)


def unknowns(node: t.Node) -> frozenset[str]:
    """Without the stand-ins by which a derivative is taken at a point."""
    parts = t.subterms(node)
    names = frozenset(part.name for part in parts if isinstance(part, t.Var | t.Opaque | t.Activation))
    bound = (each for part in parts if isinstance(part, t.Total | t.Mean) for each in t.outcomes_of(part.over))
    return (
        names
        - {""}
        - {each.value.name for each in bound if isinstance(each.value, t.Var) and not each.indices}
        - {part.variable.name for part in parts if isinstance(part, t.At) and part.variable.name.startswith(STAND_IN)}
    )
