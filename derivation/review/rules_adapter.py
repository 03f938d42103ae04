"""All that a review uses of the inside of `rules`: the relations of a document, and one statement's test in a scope."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.judges import judge, satisfiable
from derivation.meaning.chains import Chain
from derivation.meaning.faults import Mismatch
from derivation.meaning.limits import MOST_ATTEMPTS
from derivation.meaning.readings import Goal, explanation, readings_of
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Statement
from derivation.meaning.scope import Scope
from derivation.meaning.survey import Survey, survey
from derivation.results import Caution, FileReport, Mark, Step, Verdict
from derivation.rules import Memory, Options, steps
from derivation.rules.catalogue import Rule
from derivation.rules.explanations.rounding import is_rounding
from derivation.rules.files import examine
from derivation.rules.judging import judge_step
from derivation.rules.links import Link, Side
from derivation.rules.outcomes import Outcome, Result, unreadable
from derivation.rules.passing import spared
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Document, Formula
from derivation.syntax.prose.cues import Cues
from derivation.terms import Fact

__all__ = ["Link", "Relation", "Rule", "Trial", "first_look", "relations_in", "stand_in", "surveying", "trial"]


@frozen(eq=False)
class Relation:
    """One relation sign of the notes, whether or not a report shows it."""

    link: Link
    scope: Scope  # before it
    after: Scope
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
        relations.append(
            Relation(link, record.before, decision.scope, decision.step, signs, decision.warning, record.ignored)
        )
    return reports, tuple(relations)


def stand_in(formula: Formula, quote: Mark, document: Document, relations: Sequence[Relation]) -> Relation:
    """A relation with no sign at a quotation, in the scope of the last relation before it."""
    order = {id(block): at for at, block in enumerate(document.blocks)}
    earlier = [each for each in relations if order.get(id(each.link.formula), 0) <= order[id(formula)]]
    later = [each for each in relations if order.get(id(each.link.formula), 0) > order[id(formula)]]
    scope = earlier[-1].after if earlier else Scope(later[0].scope.survey if later else survey(()))
    if later and later[0].scope.place.paragraph - scope.place.paragraph <= 1:
        scope = later[0].scope
    span = s.Span(max(quote.start, formula.start), min(quote.end, formula.end))
    node, sign = s.Empty(span=span), s.Sign("", span=span)
    text = " ".join(formula.source.text[span.start : span.end].split())
    chain, statement = Chain(s.Statement((node, node), (sign,))), Statement(node, "", node)
    sides = Side(node, text, formula), sign, Side(node, "", formula)
    link = Link(*sides, statement, chain, Cues(), is_first=True, is_last=True, follows=False, left_is_sound=False)
    ignored = frozenset().union(*(each.ignored for each in earlier if each.link.formula is formula))
    return Relation(link, scope, scope, link.step(Verdict.GIVEN, ""), (), None, ignored)


@frozen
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
        """What came of it, and what was not understood, with the premise that would cure that."""
        reading = self._outcome.reading
        if not (self.failed and reading):
            return self._outcome.reason or "it holds"
        doubts = sorted(reading.doubts, key=lambda doubt: -doubt.gravity)[:2]
        gaps = [f"{each} (add `{each.directive}`)" if each.directive else str(each) for each in doubts]
        read = f" ({'; '.join(explanation(reading)[:4])})" if not doubts and explanation(reading) else ""
        return ", but ".join([f"it does not hold as it was read{read}", *([" and ".join(gaps)] if gaps else [])])

    def passing_step(self, link: Link) -> Step:
        return steps.passed(link, self._outcome, self._options)

    def finding(self, link: Link, mended: "Trial | None" = None, *, is_formal: bool = False) -> Step | None:
        """The link as a finding, unless exact arithmetic, rounding or another reading of its notation spares it.

        An unknown function may take any values if the `mended` text holds whatever they are. Anything unknown may if
        the comparison `is_formal`, and asks only whether two expressions say the same.
        """
        outcome, seed = self._outcome, self._options.seed
        if self.is_ill_shaped and isinstance(outcome.fault, Mismatch):
            return steps.ill_shaped(link, outcome.fault, self._scope)
        if not self.failed or outcome.is_bare or outcome.claim is None or outcome.reading is None:
            return None
        grave = [doubt for doubt in outcome.reading.doubts if doubt.gravity is Gravity.GRAVE]
        shared = mended._outcome.reading.doubts if mended and mended.passed and mended._outcome.reading else ()
        if not (is_formal or all(doubt.gap is Gap.FUNCTION and doubt in shared for doubt in grave)):
            return None
        written = (link.left.node, link.right.node, *(each.body for each in outcome.reading.definitions))
        if (link.statement.sign == "=" and is_rounding(outcome.claim, written, seed)) or spared(outcome, seed):
            return None
        judgement = judge(outcome.claim, seed=seed)
        if not judgement.failed:
            return None
        step = steps.refuted(link, outcome, judgement, None, seed)
        return replace(step, reading=(*step.reading, *(f"{doubt}, and is taken to be arbitrary" for doubt in grave)))


def surveying(scope: Scope, statements: Sequence[Statement]) -> Scope:
    """The scope that also knows what these relations, which the notes do not hold, show of letters that are new."""
    known, new = scope.survey, survey([s.Statement((each.lhs, each.rhs), (s.Sign(each.sign),)) for each in statements])
    uses = {name: own for name, own in new.uses.items() if own and not known.uses.get(name)}
    if not uses and new.indices <= known.indices and new.sizes <= known.sizes:
        return scope
    parts: dict[str, Any] = {each.name: getattr(known, each.name) for each in fields(known) if each.name[0] != "_"}
    parts |= {name: getattr(known, name) | getattr(new, name) for name in ("indices", "sizes")}
    parts |= {"uses": known.uses | uses, "uses_by_section": [each | uses for each in known.uses_by_section]}
    return replace(scope, survey=Survey(**parts))


def first_look(node: s.Node, scope: Scope, options: Options) -> Trial:
    """Whether an expression can be read, and its shapes fit. No judge is asked."""
    try:
        readings = readings_of(Goal(Statement(node, "=", node)), scope, (), attempts=MOST_ATTEMPTS)
        outcome = Outcome(Result.UNDECIDED, reading=readings.first) if readings.first else unreadable(readings)
    except (DerivationError, RecursionError):
        outcome = Outcome(Result.UNDECIDED, "it cannot be read")
    return Trial(outcome, scope, options)


def trial(statement: Statement, scope: Scope, options: Options) -> Trial:
    try:
        outcome = judge_step(Goal(statement), scope, seed=options.seed)
    except (DerivationError, RecursionError) as error:
        reason = str(error) if isinstance(error, DerivationError) else "it is nested too deeply to read"
        outcome = Outcome(Result.UNDECIDED, reason)
    return Trial(outcome, scope, options)
