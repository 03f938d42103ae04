"""The two sides of a claim, and the unknowns in them."""

from derivation import terms as t
from derivation.meaning.derivatives import STAND_IN
from derivation.terms import Claim

_BINDING = (t.At, t.Integral, t.Limit)
_OWN = (STAND_IN, "{")  # how the name of a variable starts that stands nowhere but under what binds it


def sides_of(claim: Claim) -> tuple[t.Term, t.Term]:
    goal = claim.goal
    while isinstance(goal, t.ForAll | t.Implies | t.Iff):
        goal = goal.body if isinstance(goal, t.ForAll) else goal.conclusion
    if isinstance(goal, t.Distributed):
        return goal.subject, t.Opaque("", 1, 1, goal.parameters)
    return (goal.lhs, goal.rhs) if hasattr(goal, "lhs") else (goal, goal)


def unknowns(node: t.Node) -> frozenset[str]:
    """Without the variables that an integral, a limit or a total binds, and the stand-ins of derivatives at a point."""
    parts = t.subterms(node)
    names = frozenset(part.name for part in parts if isinstance(part, t.Var | t.Opaque | t.Activation))
    bound = (each for part in parts if isinstance(part, t.Total | t.Mean) for each in t.outcomes_of(part.over))
    return (
        names
        - {""}
        - {each.value.name for each in bound if isinstance(each.value, t.Var) and not each.indices}
        - {name for part in parts if isinstance(part, _BINDING) and (name := part.variable.name).startswith(_OWN)}
    )
