"""All that a review uses of the inside of `rules`: the relations of a document, and one statement's test in a scope."""

from dataclasses import dataclass

from derivation.errors import DerivationError
from derivation.judges import judge, satisfiable
from derivation.meaning.faults import Mismatch
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.scope import Scope, Statement
from derivation.results import Caution, FileReport, Step, Verdict
from derivation.rules import Memory, Options, steps
from derivation.rules.catalogue import Rule
from derivation.rules.explanations.rounding import is_rounding
from derivation.rules.files import examine
from derivation.rules.judging import judge_step
from derivation.rules.links import Link
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.passing import spared
from derivation.syntax.notes.document import Document
from derivation.terms import Fact

__all__ = ["Link", "Relation", "Rule", "Trial", "relations_in", "trial"]


@dataclass(frozen=True, eq=False)
class Relation:
    """One relation sign of the notes, whether or not a report shows it."""

    link: Link
    scope: Scope  # before it
    step: Step  # as `check` decides it with no review
    signs: tuple[int, ...]  # the offsets at which a report may place it: its arrow, if it has one, and its own sign
    warning: Caution | None  # that `check` gives for it
    ignored: frozenset[str]  # the rules whose remarks on it a directive dismisses

    @property
    def is_open(self) -> bool:
        """Whether it is unread or set aside, through no fault of the product's."""
        step = self.step
        return (step.verdict is Verdict.UNREAD or step.set_aside) and not (step.disagreement or step.internal_error)


def relations_in(
    document: Document, path: str | None, options: Options, memory: Memory | None
) -> tuple[tuple[FileReport, ...], tuple[Relation, ...]]:
    reports, records = examine(document, path, options, memory)
    relations = []
    for record in records:
        link = record.link
        arrow = (link.chain.statement.join_span.start,) if record.premise else ()
        signs, decision = (*arrow, link.sign.span.start), record.decision
        relations.append(Relation(link, record.before, decision.step, signs, decision.warning, record.ignored))
    return reports, tuple(relations)


@dataclass(frozen=True)
class Trial:
    """How a statement fared in a scope."""

    _outcome: Outcome
    _scope: Scope
    _options: Options

    @property
    def passed(self) -> bool:
        return self._outcome.passed

    @property
    def failed(self) -> bool:
        """Whether a first look found it false. Only a `finding` is certain."""
        return self._outcome.result is Result.FAILED

    @property
    def is_ill_shaped(self) -> bool:
        return self._outcome.result is Result.ILL_SHAPED

    @property
    def is_well_shaped(self) -> bool:
        return self._outcome.reading is not None

    @property
    def is_impossible(self) -> bool:
        """Whether it is ill-shaped, or cannot hold together with the assumptions that it was tried under."""
        claim, seed = self._outcome.claim, self._options.seed
        if not (self.failed and claim and claim.facts):
            return self.is_ill_shaped
        return satisfiable(claim.facts, seed=seed) and not satisfiable((*claim.facts, Fact(claim.goal)), seed=seed)

    @property
    def reason(self) -> str:
        if not self.failed:
            return self._outcome.reason or "it holds"
        doubts = self._outcome.reading.doubts[:1] if self._outcome.reading else ()
        return ", but ".join(["it does not hold as it was read", *map(str, doubts)])

    def passing_step(self, link: Link) -> Step:
        return steps.passed(link, self._outcome, self._options)

    def finding(self, link: Link) -> Step | None:
        """The link as a finding, unless exact arithmetic, rounding or another reading of its notation spares it."""
        outcome, seed = self._outcome, self._options.seed
        if self.is_ill_shaped and isinstance(outcome.fault, Mismatch):
            return steps.ill_shaped(link, outcome.fault, self._scope)
        if not self.failed or outcome.is_bare or outcome.claim is None or outcome.reading is None:
            return None
        if any(doubt.gravity is Gravity.GRAVE for doubt in outcome.reading.doubts):
            return None
        written = (link.left.node, link.right.node, *(each.body for each in outcome.reading.definitions))
        if (link.statement.sign == "=" and is_rounding(outcome.claim, written, seed)) or spared(outcome, seed):
            return None
        judgement = judge(outcome.claim, seed=seed)
        return steps.refuted(link, outcome, judgement, None, seed) if judgement.failed else None


def trial(statement: Statement, scope: Scope, options: Options) -> Trial:
    try:
        outcome = judge_step(Goal(statement), scope, seed=options.seed)
    except (DerivationError, RecursionError) as error:
        reason = str(error) if isinstance(error, DerivationError) else "it is nested too deeply to read"
        outcome = Outcome(Result.UNDECIDED, reason)
    return Trial(outcome, scope, options)
