"""The two sides of a claim, and the unknowns in them."""

from derivation import terms as t
from derivation.meaning.derivatives import STAND_IN
from derivation.meaning.names import rebuilt
from derivation.syntax.latex import syntax as s
from derivation.terms import Claim

_BINDING = (t.At, t.Integral, t.Limit)
_OWN = (STAND_IN, "{")  # how the name of a variable starts that stands nowhere but under what binds it


def sides_of(claim: Claim) -> tuple[t.Term, t.Term]:
    """A side of a complex claim has its real part above its imaginary part."""
    goal = claim.goal
    while isinstance(goal, t.ForAll | t.Implies | t.Iff):
        goal = goal.body if isinstance(goal, t.ForAll) else goal.conclusion
    if isinstance(goal, t.Distributed):
        return goal.subject, t.Opaque("", 1, 1, goal.parameters)
    match goal:
        case t.And((t.Relation() as real, t.Relation() as imaginary)) if real.lhs.shape == imaginary.lhs.shape:
            return t.Block([real.lhs], [imaginary.lhs]), t.Block([real.rhs], [imaginary.rhs])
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


def changed_part(left: s.Node, right: s.Node) -> tuple[s.Node, s.Node]:
    """The smallest parts of two written sides outside which they are the same."""
    ones, others = s.children(left), s.children(right)
    changed = [pair for pair in zip(ones, others, strict=False) if pair[0] != pair[1]]
    if len(ones) != len(others) or len(changed) != 1 or isinstance(left, s.Script):
        return left, right
    old, new = changed[0]
    is_all = rebuilt(left, lambda each: new if each is old else each) == right
    return changed_part(old, new) if is_all else (left, right)
