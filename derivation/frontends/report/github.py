"""Annotations for GitHub Actions. No text of the author's can end an annotation or start another command."""

from collections.abc import Iterator

from derivation.frontends.report.snippet import printable
from derivation.frontends.report.wording import (
    FINDINGS_ONLY,
    Detail,
    Place,
    culprits,
    needs_attention,
    places,
    remarks,
    statement,
    summary,
)
from derivation.results import Report, Verdict

_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ord(":"): "%3A", ord(","): "%2C"}


def render(report: Report, detail: Detail = FINDINGS_ONLY) -> str:
    return "".join(f"{line}\n" for line in (*_annotations(report, detail), summary(report)))


def _annotations(report: Report, detail: Detail) -> Iterator[str]:
    for file in report.files:
        if file.error is not None:
            yield _command("error", {"file": file.path, "title": "derivation: unreadable"}, [file.error])
    for place in places(report):
        unread = place.step.verdict is Verdict.UNREAD
        if needs_attention(place.step) or (unread and detail.strict):
            yield _annotation("error", place, detail)
        elif unread and detail.steps:
            yield _annotation("notice", place, detail)


def _annotation(level: str, place: Place, detail: Detail) -> str:
    step = place.step
    # GitHub counts the lines of a notebook's JSON, not those of a cell, so there the message alone gives the place.
    position = {"line": step.line, "col": step.column} if step.cell is None else {}
    lines = [f"{place}: {step.reason}", statement(step)]
    notes = (culprits(place), *remarks(place, detail))
    lines += [f"{remark.label}: {line}" for remark in notes for line in remark.lines]
    return _command(level, {"file": place.file.path, **position, "title": f"derivation: {step.verdict}"}, lines)


def _command(level: str, properties: dict[str, object], lines: list[str]) -> str:
    settings = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{level} {printable(settings)}::{message}"
