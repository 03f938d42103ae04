"""Fills in a refuted step with what its author can act on."""

from dataclasses import replace

from derivation.judges import Judgement, optional_work, recorded_errors
from derivation.judges.crosscheck import Counterexample, numpy_code, shrink
from derivation.results import Step, Verdict, Witness
from derivation.rules.hints.assumptions import find_assumption
from derivation.rules.hints.differences import difference
from derivation.rules.hints.repairs import Repair
from derivation.terms import Claim


def advise(step: Step, claim: Claim, judgement: Judgement, *, seed: int, repair: Repair | None = None) -> Step:
    """Give the step its `suggestion` first, if there is one: a repair outranks all but the commonest assumptions.

    A `repair` of a sign or a digit outranks these too, since an assumption could only make the wrong term vanish.
    """
    with recorded_errors() as errors:
        step = _advised(step, claim, judgement, seed, repair)
    return replace(step, internal_error=True) if errors or judgement.internal_error else step


def _advised(step: Step, claim: Claim, judgement: Judgement, seed: int, repair: Repair | None) -> Step:
    if not judgement.failed or judgement.refuted is None or judgement.counterexample is None:
        return step
    step = replace(step, counterexample=judgement.counterexample.as_json())
    with optional_work():
        example = shrink(judgement.refuted, judgement.counterexample, seed=seed)
        step = replace(step, counterexample=example.as_json(), witness=_witness(judgement.refuted, example))
    if repair and repair.kind in ("sign", "digit"):
        return step
    if assumption := find_assumption(claim, seed=seed, common_only=step.suggestion is not None):
        return replace(
            step,
            verdict=Verdict.CONDITIONAL,
            reason=f"false as stated, and true if {assumption.words}",
            holds_if=assumption.fact.text,
            directive=f"assume {assumption.fact.text}",
        )
    with optional_work():
        return step if step.suggestion else replace(step, difference=difference(claim, seed=seed))
    return step


def _witness(claim: Claim, example: Counterexample) -> Witness:
    integers = ((name, str(number)) for name, number in (*example.sizes, *example.indices))
    named = dict([*integers, *((name, value.text) for name, value in example.values)])
    values = ((name, text) for name, text in named.items() if name not in example.assumed_only)
    remarks = (("with", remark) for remark in example.remarks)
    return Witness((*values, *remarks), example.lhs.text, example.rhs.text, numpy_code(claim, example))
