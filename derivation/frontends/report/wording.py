"""What every format says about a step, a warning, a group of unread steps and a whole report, before any markup."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from derivation.frozen import frozen
from derivation.results import (
    REVIEW_CONFIRMED,
    REVIEW_OPINION,
    REVIEW_READING,
    REVIEW_ROLE,
    Caution,
    Edit,
    FileReport,
    Mark,
    Report,
    Step,
    Verdict,
)

DISAGREEMENT = "the prover and the numeric judge disagree; this is a bug in derivation, not in the notes"
INTERNAL_ERROR = "an internal error kept this step from being checked; this is a bug in derivation, not in the notes"

REVIEW_LABELS = {
    **dict.fromkeys((REVIEW_CONFIRMED, REVIEW_READING, REVIEW_ROLE), "rests on a review"),
    REVIEW_OPINION: "a reviewer's opinion",
}
_OF_REVIEW = {
    REVIEW_CONFIRMED: "the judges decided this under a reading that a reviewer proposed",
    REVIEW_OPINION: "only a reviewer's opinion, which the judges could not confirm",
}
_DISMISSED = "by the author, so it sets no exit status"
_NAMES_SHOWN = 4
_KIND_OF_SUFFIX = {".tex": "latex", ".rst": "rst"}
_COMMENTS = {"markdown": "<!-- {} -->", "latex": "% {}", "rst": ".. {}"}


@frozen
class Detail:
    """What to show beyond the findings."""

    steps: bool = False  # every step
    strict: bool = False  # an unread step counts as a finding
    proofs: bool = False
    code: bool = False  # counterexamples as NumPy code
    deny_warnings: bool = False  # a warning counts as a finding


FINDINGS_ONLY = Detail()


@frozen
class Remark:
    """A labelled fact about a step."""

    label: str
    lines: tuple[str, ...]
    is_latex: bool = False


@frozen
class Place:
    file: FileReport
    step: Step

    def __str__(self) -> str:
        return _address(self.file, self.step)


@frozen
class WarningPlace:
    file: FileReport
    warning: Caution

    def __str__(self) -> str:
        return _address(self.file, self.warning)


def _address(file: FileReport, at: Step | Caution) -> str:
    cell = "" if at.cell is None else f":cell {at.cell}"
    return f"{file.path}{cell}:{at.line}:{at.column}"


def places(report: Report) -> Iterator[Place]:
    return (Place(file, step) for file in report.files for step in file.steps)


def warning_places(report: Report, *, dismissed: bool = False) -> list[WarningPlace]:
    """The warnings that stand, or else those that the author has dismissed."""
    return [WarningPlace(file, each) for file in report.files for each in file.warnings if each.dismissed == dismissed]


def is_bug(step: Step) -> bool:
    return step.disagreement or step.internal_error


def needs_attention(step: Step) -> bool:
    return (step.verdict.is_finding and not step.dismissed) or is_bug(step)


def is_unread(step: Step) -> bool:
    """Whether the step is among the unread ones that a report lists by cause."""
    return step.verdict is Verdict.UNREAD and not step.dismissed and not is_bug(step)


def unread_groups(report: Report) -> list[list[Place]]:
    """The unread steps, grouped by cause. Causes that the author can cure come first, then the commonest."""
    groups: dict[str, list[Place]] = {}
    for place in places(report):
        if is_unread(place.step):
            groups.setdefault(place.step.cause or place.step.reason, []).append(place)
    return sorted(groups.values(), key=lambda group: (not (group[0].step.help or group[0].step.directive), -len(group)))


def statement(step: Step) -> str:
    return " ".join(f"{step.lhs} {step.relation} {step.rhs}".split())


def remarks(place: Place, detail: Detail) -> list[Remark]:
    """The evidence for a verdict, then the help."""
    step, witness = place.step, place.step.witness
    values = tuple(f"{name} = {value}" for name, value in witness.values) if witness else ()
    every = (
        Remark("bug", _one(DISAGREEMENT if step.disagreement else None)),
        Remark("bug", _one(INTERNAL_ERROR if step.internal_error else None)),
        Remark("review", _one(_OF_REVIEW.get(step.rule or ""))),
        Remark("read with", step.reading),
        Remark("uses", step.uses, is_latex=True),
        Remark("proof", step.proof if detail.proofs else ()),
        Remark("counterexample", values),
        Remark("left side", (witness.lhs,) if witness else ()),
        Remark("right side", (witness.rhs,) if witness else ()),
        Remark("in NumPy", tuple(witness.code.splitlines()) if witness and detail.code else ()),
        Remark("left - right", _one(step.difference), is_latex=True),
        Remark("holds if", _one(step.holds_if)),
        Remark("help", _one(step.help)),
        Remark("try", _one(step.suggestion), is_latex=True),
        Remark("add", _one(step.directive and _comment(step.directive, place.file.path))),
        Remark("set aside", _one("it fails as it was read, but may not be meant so" if step.set_aside else None)),
        Remark("dismissed", _one(_DISMISSED if step.dismissed else None)),
        Remark("rule", _one(step.rule if step.verdict.is_finding or step.set_aside or step.dismissed else None)),
    )
    return [remark for remark in every if remark.lines]


def warning_remarks(warning: Caution) -> list[Remark]:
    every = (
        Remark("review", _one(_OF_REVIEW.get(warning.rule))),
        Remark("try", _one(warning.suggestion), is_latex=True),
        Remark("edit", _one(in_words(warning.edit) if warning.edit and not warning.suggestion else None)),
        Remark("dismissed", _one(_DISMISSED if warning.dismissed else None)),
        Remark("rule", (warning.rule,)),
    )
    return [remark for remark in every if remark.lines]


def warning_mark(place: WarningPlace) -> Mark:
    """The stretch that a warning is about: its mark, or else the character at its line and column."""
    if place.warning.mark:
        return place.warning.mark
    lines = dict(place.file.sources).get(place.warning.cell, "").split("\n")
    start = sum(len(line) + 1 for line in lines[: place.warning.line - 1]) + place.warning.column - 1
    return Mark(start, start + 1)


def in_words(edit: Edit) -> str:
    if edit.old and edit.new:
        return f"write {edit.new} for {edit.old}"
    return f"insert {edit.new}" if edit.new else f"delete {edit.old}"


def culprits(place: Place) -> Remark:
    """The offending factors, for a format that cannot underline them."""
    source = dict(place.file.sources).get(place.step.cell, "")
    lines = (f"{source[mark.start : mark.end]}: {mark.label}" for mark in place.step.marks if mark.label)
    return Remark("where", tuple(lines))


def without_mathematics(report: Report) -> str | None:
    """A sentence that names the files in which there was nothing to check."""
    names = [file.path or "the text" for file in report.files if not (file.steps or file.warnings or file.error)]
    return f"No mathematics to check was found in {first_few(names)}." if names else None


def first_few(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def summary(report: Report) -> str:
    """One line that says what was found and how much was understood."""
    if not report.files:
        return "No files of notes were found, so nothing was checked."
    if not any(file.steps or file.warnings or file.error is not None for file in report.files):
        return f"No mathematics to check was found in {counted(len(report.files), 'file')}."
    counts, steps = report.summary, report.steps
    readable = sum(file.error is None for file in report.files)
    files = f" of {readable} files" if readable > 1 else ""
    understood = (
        f"{_found(report)} {counted(len(steps), 'step')}{files}: {counts['proved']} proved, "
        f"{counts['tested']} tested, {counts['given']} given, {counts['unread']} unread"
    )
    opinions = sum(warning.rule == REVIEW_OPINION for warning in report.warnings)
    unreadable = sum(file.error is not None and not file.internal_error for file in report.files)
    tallies = (
        (len(report.warnings), "warning", "{}" + (f" ({opinions} only a reviewer's opinion)" if opinions else "")),
        (sum(step.rule == REVIEW_READING for step in steps), "step", "{} passed under a reviewer's reading"),
        (sum(step.set_aside for step in steps), "failing step", "{} set aside"),
        (len(report.dismissed), "remark", "{} dismissed"),
        (unreadable, "file", "{} could not be read"),
        (sum(step.disagreement for step in steps), "step", "the judges disagree on {}"),
        (report.internal_errors, "internal error", "{}"),
    )
    return "; ".join([understood, *(form.format(counted(n, noun)) for n, noun, form in tallies if n)]) + "."


def _found(report: Report) -> str:
    """The words before the number of steps."""
    findings = report.findings
    if not findings:
        return "Incomplete check of" if report.internal_errors else "No findings in"
    counts = Counter(step.verdict for step in findings)
    kinds = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    reviewed = sum(step.rule == REVIEW_CONFIRMED for step in findings)
    return f"{counted(len(findings), 'finding')} ({kinds}{f'; {reviewed} resting on a review' if reviewed else ''}) in"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _one(line: str | None) -> tuple[str, ...]:
    return (line,) if line else ()


def _comment(directive: str, path: str | None) -> str:
    """A directive as it is written in this file, or as an option where there is no file."""
    if path is None:
        word, _, argument = directive.partition(" ")
        if word in ("let", "assume"):
            return f"--{word} '{argument}'"
    return as_comment(directive, _KIND_OF_SUFFIX.get(PurePath(path or "").suffix.lower(), "markdown"))


def as_comment(directive: str, kind: str) -> str:
    return _COMMENTS[kind].format(f"derivation: {directive}")
