"""What is left when one side of an equation is taken from the other. The judges vouch for the result."""

from derivation.judges import judge, relevant
from derivation.rules.hints import limits
from derivation.rules.hints.goals import core, with_core
from derivation.terms import Claim, Derivative, Relation, Term, Zeros, equal, minus, subterms
from derivation.terms.traversal import written_size
from derivation.terms.typeset import latex


def difference(claim: Claim, *, seed: int) -> str | None:
    gap = simplified_difference(claim, seed=seed)
    return latex(gap) if gap is not None and len(latex(gap)) <= limits.DIFFERENCE_LENGTH else None


def simplified_difference(claim: Claim, *, seed: int) -> Term | None:
    """The left side less the right, or None where simplifying does not shorten it, or leaves a derivative."""
    from derivation.terms.algebra import simplify, size

    goal = core(claim.goal)
    if not isinstance(goal, Relation) or goal.sign != "=" or written_size(goal) > limits.DIFFERENCE_TERMS:
        return None
    written = goal.lhs if isinstance(goal.rhs, Zeros) else minus(goal.lhs, goal.rhs)
    gap = simplify(written, relevant(claim).facts)
    if size(gap) >= size(written) or any(isinstance(part, Derivative) for part in subterms(gap)):
        return None
    if not judge(Claim(with_core(claim.goal, equal(written, gap)), claim.facts), seed=seed).passed:
        return None
    return gap
