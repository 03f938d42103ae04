"""What the notes say that adds no assumption, and yet forbids a pass.

The judges take entries to be real, and what is written to exist. The notes may have said otherwise.
"""

from derivation import terms as t
from derivation.judges import Judgement, plausible, satisfiable
from derivation.meaning.scope import Assumption, Scope
from derivation.rules.sides import unknowns
from derivation.syntax.prose.cues import Quality
from derivation.terms import Claim, Fact

_OF_REALS = (t.Norm, t.Inner, t.Optimum, t.Rank, t.Expectation, t.Covariance)  # over C, they hide a conjugate
_ANALYTIC = ("exp", "sin", "cos")


def objection(claim: Claim, judgement: Judgement, scope: Scope, seed: int) -> str | None:
    """Why the pass of a claim does not answer what the author wrote."""
    for said in scope.assumptions:
        quality = said.quality
        if quality is Quality.COMPLEX and (name := _complex_in(claim, said, scope)) and _needs_reals(claim, judgement):
            return f"it holds for real entries, but {name} is complex{said.place}"
        if quality is Quality.SINGULAR and not scope.is_stale(said.place) and (name := _inverted(claim, said, scope)):
            return f"{name} is singular{said.place}, so it has no inverse"
    if fact := _outside_the_domain(claim, judgement, seed):
        return f"something in it does not exist where {fact.text}"
    return None


def _complex_in(claim: Claim, said: Assumption, scope: Scope) -> str | None:
    for name in sorted(scope.names_in(said)):
        declaration = scope.declarations.get(name)
        is_real_again = declaration is not None and declaration.place.paragraph > said.place.paragraph
        if name.latex in unknowns(claim.goal) and not is_real_again:
            return name.latex
    return None


def _needs_reals(claim: Claim, judgement: Judgement) -> bool:
    """An identity between analytic functions that holds on the reals holds on the complex numbers too."""
    return bool(judgement.uses) or any(
        isinstance(node, _OF_REALS)
        or (isinstance(node, t.Relation) and node.sign != "=")
        or (isinstance(node, t.Apply) and node.function not in _ANALYTIC)
        for node in t.subterms(claim.goal)
    )


def _inverted(claim: Claim, said: Assumption, scope: Scope) -> str | None:
    operands = (t.children(node)[0] for node in t.subterms(claim.goal) if isinstance(node, t.Inverse))
    inverted = {operand.name for operand in operands if isinstance(operand, t.Var | t.Named)}
    return min(inverted & {name.latex for name in scope.names_in(said)}, default=None)


def _outside_the_domain(claim: Claim, judgement: Judgement, seed: int) -> Fact | None:
    """An unused assumption such as a < 0 or det A = 0, under which the step has no value."""
    for fact in claim.facts:
        if fact not in judgement.uses and _may_exclude(fact.proposition) and satisfiable((fact,), seed=seed):
            exists = plausible(Claim(claim.goal, judgement.uses), seed=seed)
            if exists and plausible(Claim(claim.goal, (*judgement.uses, fact)), seed=seed) is None:
                return fact
    return None


def _may_exclude(proposition: t.Proposition) -> bool:
    match proposition:
        case t.Relation("<" | "<=", t.Var(), t.Constant(0)) | t.Relation("=", t.Det(), t.Constant(0)):
            return True
    return False
