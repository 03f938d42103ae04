"""A failed trial as a finding on the author's line."""

from dataclasses import replace

from derivation.results import Step, Verdict
from derivation.review.premises import Setting
from derivation.review.rules_adapter import Link


def confirmed(step: Step, reason: str, passing: Step | None, setting: Setting, result: str = "the shapes fit") -> Step:
    """`passing` is the step that passes with the edit. Where there is none, `result` says what the edit achieves."""
    return replace(
        step,
        reason=f"{reason}; with the reviewer's edit, {f'it is {passing.verdict}' if passing else result}",
        reading=setting.explained(step.reading),
        proof=passing.proof if passing else (),
    )


def moved(step: Step, link: Link) -> Step:
    """The evidence against another relation, as a finding on this link."""
    evidence = {name: getattr(step, name) for name in ("counterexample", "witness", "reading", "uses")}
    return replace(
        link.step(Verdict.ILL_SHAPED if step.verdict is Verdict.ILL_SHAPED else Verdict.REFUTED, ""), **evidence
    )
