"""A link with its decision, and the steps that a report shows for it."""

from collections.abc import Iterable

from derivation.copying import replace
from derivation.frozen import frozen
from derivation.meaning.chains import COMPARISONS
from derivation.meaning.scope import Scope
from derivation.results import Caution, Step, Verdict
from derivation.rules.catalogue import Rule
from derivation.rules.decisions import Decision
from derivation.rules.links import Link, step_between
from derivation.rules.outcomes import Result
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Source

ARROWS = {s.Join.IMPLIES: r"\Rightarrow", s.Join.IFF: r"\iff"}


@frozen
class Record:
    link: Link
    before: Scope
    decision: Decision
    premise: Link | None = None
    ignored: frozenset[str] = frozenset()  # the rules whose remarks on it the author has dismissed

    @property
    def is_finding(self) -> bool:
        return self.decision.step.verdict.is_finding


def is_shown(record: Record) -> bool:
    """Inline mathematics gives a step only where it was understood and says something."""
    step, link = record.decision.step, record.link
    if link.formula.display or link.order or step.disagreement or step.internal_error:
        return True
    outcome = record.decision.outcome
    is_understood = (
        step.verdict is not Verdict.UNREAD
        or (outcome is not None and outcome.result is Result.FAILED)
        or record.decision.is_remark
    )
    return is_understood and (link.statement.sign in COMPARISONS or outcome is not None)


def steps_of(record: Record) -> list[Step]:
    """The link's step. After an arrow, the verdict is that of the arrow."""
    step, link, premise = record.decision.step, record.link, record.premise
    statement = link.chain.statement
    if step.verdict.is_finding and step.rule in record.ignored:
        step = replace(step, dismissed=True)
    if premise is None or statement.join_span == s.NOWHERE:
        return [step]
    left, right = replace(premise.left, latex=premise.text), replace(link.right, latex=link.text)
    at = step_between(left, ARROWS[statement.join], statement.join_span, right, step.verdict, step.reason)
    suggestion = step.suggestion and f"{premise.text} {at.relation} {step.suggestion}"
    arrow = replace(step, lhs=at.lhs, relation=at.relation, rhs=at.rhs, line=at.line, column=at.column, sign=at.sign)
    arrow = replace(arrow, first_line=at.first_line, suggestion=suggestion)
    if step.verdict.is_pass and at.line != step.line:
        return [arrow, step]
    return [arrow, replace(link.step(Verdict.GIVEN, "the conclusion of an implication"), rule=Rule.NO_CLAIM)]


def warnings_of(record: Record) -> list[Caution]:
    warning = record.decision.warning
    return [replace(warning, dismissed=warning.rule in record.ignored)] if warning else []


def remarked_spans(records: Iterable[Record]) -> dict[Source, list[s.Span]]:
    """Where the links stand that have a finding or a warning."""
    found: dict[Source, list[s.Span]] = {}
    for link in (each.link for each in records if each.decision.is_remark):
        start = link.left.node.span.start if link.left.formula is link.formula else link.sign.span.start
        found.setdefault(link.formula.source, []).append(s.Span(start, link.right.node.span.end))
    return found
