"""Findings as errors, warnings as warnings, and the unread steps that the author can cure as hints."""

from collections.abc import Iterator

from lsprotocol import types

from derivation.frontends.lsp.pages import Checked
from derivation.frontends.report.wording import (
    FINDINGS_ONLY,
    Place,
    Remark,
    WarningPlace,
    culprits,
    is_unread,
    needs_attention,
    remarks,
    warning_mark,
    warning_remarks,
)
from derivation.frozen import frozen
from derivation.results import Caution, Mark, Step
from derivation.rules.catalogue import Rule

_SOURCE = "derivation"
_IN_MESSAGE = ("bug", "review", "where", "holds if", "help", "add")  # the labels of remarks; hover gives the others
_Severity = types.DiagnosticSeverity


@frozen
class Shown:
    """A remark, the stretch that the editor underlines for it, and its diagnostic."""

    remark: Step | Caution
    mark: Mark
    diagnostic: types.Diagnostic


def by_uri(checked: Checked) -> dict[str, list[types.Diagnostic]]:
    """Every buffer of the page is there, so that old diagnostics are cleared."""
    found: dict[str, list[types.Diagnostic]] = {each.uri: [] for each in checked.page.buffers.values()}
    if checked.report.error and found:
        first = checked.page.buffer(None)
        found[first.uri].append(
            types.Diagnostic(first.range(0, 0), checked.report.error, _Severity.Error, source=_SOURCE)
        )
    for each in shown(checked):
        found[checked.page.buffer(each.remark.cell).uri].append(each.diagnostic)
    return found


def shown(checked: Checked) -> Iterator[Shown]:
    file = checked.report
    for step in file.steps:
        is_curable = is_unread(step) and (step.directive or step.rule == Rule.OMITTED) and not step.set_aside
        if needs_attention(step) or is_curable:
            place = Place(file, step)
            message = _message(f"{step.verdict}: {step.reason}", [culprits(place), *remarks(place, FINDINGS_ONLY)])
            severity = _Severity.Error if needs_attention(step) else _Severity.Hint
            yield _shown(checked, step, step.sign or Mark(0, 0), message, severity)
    for warning in file.warnings:
        if not warning.dismissed:
            message = _message(warning.message, warning_remarks(warning))
            yield _shown(checked, warning, warning_mark(WarningPlace(file, warning)), message, _Severity.Warning)


def _shown(checked: Checked, remark: Step | Caution, mark: Mark, message: str, severity: _Severity) -> Shown:
    where, code = checked.page.location(remark.cell, mark).range, remark.rule and str(remark.rule)
    return Shown(remark, mark, types.Diagnostic(where, message, severity, code, source=_SOURCE))


def _message(headline: str, details: list[Remark]) -> str:
    lines = (f"{each.label}: {line}" for each in details if each.label in _IN_MESSAGE for line in each.lines)
    return "\n".join([headline, *lines])
