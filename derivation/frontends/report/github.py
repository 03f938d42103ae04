"""Annotations and the job summary for GitHub Actions.

No text of the author's can end an annotation, start another command, or be read as markup in the summary.
"""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from derivation.frontends.report.snippet import printable
from derivation.frontends.report.wording import (
    FINDINGS_ONLY,
    REVIEW_LABELS,
    Detail,
    Place,
    Remark,
    WarningPlace,
    culprits,
    is_unread,
    needs_attention,
    places,
    remarks,
    statement,
    summary,
    warning_places,
    warning_remarks,
)
from derivation.frozen import frozen
from derivation.results import Caution, FileReport, Report, Step

_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ord(":"): "%3A", ord(","): "%2C"}
_SUMMARY_BYTES = 900_000  # GitHub drops a summary of more than 1 MiB


@frozen
class _Annotation:
    level: str
    title: str
    path: str | None
    address: str
    message: str
    details: Sequence[str] = ()
    at: Step | Caution | None = None


def render(report: Report, detail: Detail = FINDINGS_ONLY) -> str:
    return "".join(f"{line}\n" for line in (*map(_command, _annotations(report, detail)), summary(report)))


def job_summary(report: Report, detail: Detail = FINDINGS_ONLY) -> str:
    """Markdown that lists every annotation, since GitHub shows only ten of each level for a step of a job."""
    annotations = list(_annotations(report, detail))
    lines, room = ["### derivation", "", summary(report), ""], _SUMMARY_BYTES
    if annotations:
        lines += ["| Where | What | Why |", "|---|---|---|"]
    for done, each in enumerate(annotations):
        why = "<br>".join(map(_code, (each.message, *each.details)))
        row = f"| {_code(each.address)} | {each.title} | {why} |"
        if (room := room - len(row.encode(errors="replace")) - 1) < 0:
            lines += ["", f"… and {len(annotations) - done} more, which the log of the job lists."]
            break
        lines.append(row)
    return "\n".join(lines) + "\n\n"


def from_root(report: Report, workspace: str | None) -> Report:
    """The report with each path from the root of its repository, which is how GitHub knows a file."""
    return Report(tuple(replace(file, path=_from_root(file.path, workspace)) for file in report.files))


def _from_root(path: str | None, workspace: str | None) -> str | None:
    if path is None or not os.path.exists(path):
        return path
    file = Path(os.path.realpath(path))
    top = Path(os.path.realpath(workspace)) if workspace else None
    root = next((folder for folder in file.parents if folder == top or (folder / ".git").exists()), None)
    return file.relative_to(root).as_posix() if root else path


def _annotations(report: Report, detail: Detail) -> Iterator[_Annotation]:
    yield from (_of_file(file) for file in report.files if file.error is not None)
    for place in places(report):
        step = place.step
        if needs_attention(step) or (is_unread(step) and detail.strict):
            yield _of_step("error", place, detail)
        elif detail.steps and (is_unread(step) or step.set_aside):
            yield _of_step("notice", place, detail)
    yield from (_of_warning("error" if detail.deny_warnings else "warning", at) for at in warning_places(report))


def _of_file(file: FileReport) -> _Annotation:
    title = "internal error" if file.internal_error else "unreadable"
    return _Annotation("error", title, file.path, file.path or "", file.error or "")


def _of_step(level: str, place: Place, detail: Detail) -> _Annotation:
    step = place.step
    title = "internal error" if step.internal_error else _title(step.verdict, step.rule)
    details = [statement(step), *_labelled([culprits(place), *remarks(place, detail)])]
    return _Annotation(level, title, place.file.path, str(place), step.reason, details, step)


def _of_warning(level: str, place: WarningPlace) -> _Annotation:
    warning = place.warning
    title, details = _title("warning", warning.rule), _labelled(warning_remarks(warning))
    return _Annotation(level, title, place.file.path, str(place), warning.message, details, warning)


def _title(kind: str, rule: str | None) -> str:
    return f"{kind} ({REVIEW_LABELS[rule]})" if rule in REVIEW_LABELS else kind


def _labelled(notes: list[Remark]) -> list[str]:
    return [f"{remark.label}: {line}" for remark in notes for line in remark.lines]


def _command(annotation: _Annotation) -> str:
    at = annotation.at
    # GitHub counts the lines of a notebook's JSON, not those of a cell, so there the message alone gives the place.
    position = {"line": at.line, "col": at.column} if at and at.cell is None else {}
    properties = {"file": annotation.path, **position, "title": f"derivation: {annotation.title}"}
    settings = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    lines = [f"{annotation.address}: {annotation.message}" if at else annotation.message, *annotation.details]
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{annotation.level} {printable(settings)}::{message}"


def _code(text: str) -> str:
    """Text in a cell of a table, with each punctuation mark as a character reference, which is never markup."""
    return (
        "<code>"
        + re.sub(r"[!-/:-@\[-`{-~](?<![,.()/=+-])", lambda mark: f"&#{ord(mark[0])};", printable(text))
        + "</code>"
    )
