"""Findings and warnings that the author has dismissed, each by its rule and the content of its formula."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from derivation.errors import DerivationError
from derivation.results import Caution, FileReport, Step
from derivation.review import companion
from derivation.review.anchors import Index, Place
from derivation.review.companion import Entry
from derivation.syntax.notes.document import Document

Remark = TypeVar("Remark", Step, Caution)


def dismiss(document: Document, path: str, remarks: Iterable[Step | Caution]) -> int:
    """Adds remarks on the file at `path` to its companion, and gives the number of new entries.

    `document` is the text that they were made on, from `syntax.notes.load` or `scan`.
    """
    index, entries = Index(document), companion.load(path)
    new: dict[Entry, None] = {}
    for remark in remarks:
        if (place := _place(remark, index, path)) is None:
            raise DerivationError(f"{path} has no line {remark.line}")
        new[Entry("dismiss", index.anchor(place), (("rule", _rule(remark)),))] = None
    if added := [each for each in new if each not in entries]:
        companion.save(path, [*entries, *added])
    return len(added)


def with_dismissals(report: FileReport, entries: Sequence[Entry], index: Index) -> FileReport:
    found = ((index.find(each.head, report.path), each.get("rule")) for each in entries if each.kind == "dismiss")
    dismissed = {(id(place), rule) for place, rule in found if place}

    def marked(remark: Remark) -> Remark:
        is_dismissed = (id(_place(remark, index, report.path)), _rule(remark)) in dismissed
        return replace(remark, dismissed=True) if is_dismissed else remark

    if not dismissed:
        return report
    steps = tuple(step if step.verdict.is_pass else marked(step) for step in report.steps)
    return replace(report, steps=steps, warnings=tuple(map(marked, report.warnings)))


def _rule(remark: Step | Caution) -> str:
    return remark.rule if isinstance(remark, Caution) else remark.rule or remark.verdict.value


def _place(remark: Step | Caution, index: Index, path: str | None) -> Place | None:
    """The formula that a remark starts in, or else its line."""
    source = next((each for each in index.document.sources if (each.path, each.cell) == (path, remark.cell)), None)
    line = index.line(index.number(source, 0) + remark.line - 1) if source else None
    if line is None or line.source is not source:
        return None
    offset = line.start + remark.column - 1
    return index.formula_at(line.source, offset, offset) or line
