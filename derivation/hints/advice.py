"""Fills in a refuted step with what its author can act on."""

from dataclasses import replace

from derivation.crosscheck import Counterexample, numpy_code, shrink
from derivation.hints import limits
from derivation.hints.assumptions import find_assumption
from derivation.judge import Judgement
from derivation.results import Step, Verdict, Witness
from derivation.terms import Claim, ForAll, Implies, Relation, Zeros, minus
from derivation.typeset import latex


def advise(step: Step, claim: Claim, judgement: Judgement, *, seed: int) -> Step:
    """Give the step its `suggestion` first, if there is one: a repair outranks all but the commonest assumptions."""
    if not judgement.failed or judgement.refuted is None or judgement.counterexample is None:
        return step
    example = shrink(judgement.refuted, judgement.counterexample, seed=seed)
    step = replace(step, counterexample=example.as_json(), witness=_witness(judgement.refuted, example))
    if assumption := find_assumption(claim, seed=seed, common_only=step.suggestion is not None):
        return replace(
            step,
            verdict=Verdict.CONDITIONAL,
            reason=f"false as stated, and true if {assumption.words}",
            holds_if=assumption.fact.text,
            directive=f"assume {assumption.fact.text}",
        )
    return step if step.suggestion else replace(step, difference=difference(claim))


def difference(claim: Claim) -> str | None:
    """The left side less the right, simplified, where that is shorter than writing one after the other."""
    from derivation.algebra import simplify, size

    goal = claim.goal
    while isinstance(goal, ForAll | Implies):
        goal = goal.body if isinstance(goal, ForAll) else goal.conclusion
    if not isinstance(goal, Relation) or goal.sign != "=" or isinstance(goal.rhs, Zeros):
        return None
    gap = minus(goal.lhs, goal.rhs)
    simplified = simplify(gap, claim.facts)
    text = latex(simplified)
    return text if size(simplified) < size(gap) and len(text) <= limits.DIFFERENCE_LENGTH else None


def _witness(claim: Claim, example: Counterexample) -> Witness:
    integers = ((name, str(number)) for name, number in (*example.sizes, *example.indices))
    values = ((name, value.text) for name, value in example.values)
    remarks = (("with", remark) for remark in example.remarks)
    return Witness((*integers, *values, *remarks), example.lhs.text, example.rhs.text, numpy_code(claim, example))
