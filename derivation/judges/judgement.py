"""What the two judges, taken together, say of a claim."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from derivation.frozen import frozen
from derivation.results import Verdict

if TYPE_CHECKING:
    from derivation.judges.crosscheck import Counterexample
    from derivation.judges.proof import Proof
    from derivation.terms import Claim, Fact


@frozen
class Reduction:
    """A proof that rests on the kernel's proofs of several ordinary claims."""

    argument: str
    parts: tuple[Proof | Reduction, ...]

    @property
    def lemmas(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(lemma for part in self.parts for lemma in part.lemmas))

    def explain(self) -> tuple[str, ...]:
        opening = f"{self.argument[0].upper()}{self.argument[1:]}."
        return (opening, *(line for part in self.parts for line in part.explain()))


@frozen
class Judgement:
    verdict: Verdict  # proved, tested, refuted or unread
    reason: str
    uses: tuple[Fact, ...] = ()
    proof: Proof | Reduction | None = None
    counterexample: Counterexample | None = None
    refuted: Claim | None = None  # the ordinary claim that the counterexample breaks
    vacuous: bool = False  # no point was found that meets the assumptions and at which all that is written exists
    disagreement: bool = False  # proved and yet confirmed false: a bug in the product
    internal_error: bool = False  # a judge crashed, and the reason says how; the verdict is unread

    @property
    def passed(self) -> bool:
        return self.verdict.is_pass

    @property
    def failed(self) -> bool:
        return self.verdict is Verdict.REFUTED

    def failing(self, reason: str) -> Judgement:
        """The same judgement, with this reason if it is a refutation."""
        return replace(self, reason=reason) if self.failed else self

    def citing(self, theorem: str) -> Judgement:
        """A pass that rests on a theorem which the kernel does not know is only tested."""
        if not self.passed:
            return self
        return Judgement(Verdict.TESTED, f"by {theorem}; the numeric judge agreed", self.uses)


def unread(reason: str) -> Judgement:
    return Judgement(Verdict.UNREAD, reason)


def together(argument: str, judgements: Iterable[Judgement]) -> Judgement:
    """The first judgement that is no pass, or else the weakest verdict. None is asked for after a failure."""
    passes = []
    for judgement in judgements:
        if not judgement.passed:
            return judgement
        passes.append(judgement)
    uses = tuple(dict.fromkeys(fact for judgement in passes for fact in judgement.uses))
    proofs = tuple(judgement.proof for judgement in passes if judgement.proof)
    if len(proofs) == len(passes):
        return Judgement(Verdict.PROVED, argument, uses, Reduction(argument, proofs))
    return Judgement(Verdict.TESTED, f"{argument}; the numeric judge agreed, and there is no proof", uses)
