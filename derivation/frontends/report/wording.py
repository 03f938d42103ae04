"""What every format says about a step, a group of unread steps and a whole report, before any markup."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from derivation.results import FileReport, Report, Step, Verdict

DISAGREEMENT = "the prover and the numeric judge disagree; this is a bug in derivation, not in the notes"


@dataclass(frozen=True)
class Detail:
    """What to show beyond the findings."""

    steps: bool = False  # every step
    strict: bool = False  # an unread step counts as a finding
    proofs: bool = False
    code: bool = False  # counterexamples as NumPy code


FINDINGS_ONLY = Detail()


@dataclass(frozen=True)
class Remark:
    """A labelled fact about a step."""

    label: str
    lines: tuple[str, ...]
    is_latex: bool = False


@dataclass(frozen=True)
class Place:
    file: FileReport
    step: Step

    def __str__(self) -> str:
        cell = "" if self.step.cell is None else f":cell {self.step.cell}"
        return f"{self.file.path}{cell}:{self.step.line}:{self.step.column}"


def places(report: Report) -> Iterator[Place]:
    return (Place(file, step) for file in report.files for step in file.steps)


def needs_attention(step: Step) -> bool:
    return step.verdict.is_finding or step.disagreement


def unread_groups(report: Report) -> list[list[Place]]:
    """The unread steps, grouped by cause. Causes that the author can cure come first, then the commonest."""
    groups: dict[str, list[Place]] = {}
    for place in places(report):
        if place.step.verdict is Verdict.UNREAD and not place.step.disagreement:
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
    )
    return [remark for remark in every if remark.lines]


def culprits(place: Place) -> Remark:
    """The offending factors, for a format that cannot underline them."""
    source = dict(place.file.sources).get(place.step.cell, "")
    lines = (f"{source[mark.start : mark.end]}: {mark.label}" for mark in place.step.marks if mark.label)
    return Remark("where", tuple(lines))


def summary(report: Report) -> str:
    """One line that says what was found and how much was understood."""
    if not report.files:
        return "No files of notes were found, so nothing was checked."
    counts = report.summary
    kinds = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if verdict.is_finding and counts[verdict])
    found = f"{counted(len(report.findings), 'finding')} ({kinds})" if kinds else "No findings"
    unreadable = sum(file.error is not None for file in report.files)
    disputed = sum(step.disagreement for step in report.steps)
    files = f" of {len(report.files) - unreadable} files" if len(report.files) - unreadable > 1 else ""
    clauses = [
        f"{found} in {counted(len(report.steps), 'step')}{files}: {counts['proved']} proved, "
        f"{counts['tested']} tested, {counts['given']} given, {counts['unread']} unread"
    ]
    if unreadable:
        clauses.append(f"{counted(unreadable, 'file')} could not be read")
    if disputed:
        clauses.append(f"the judges disagree on {counted(disputed, 'step')}")
    return "; ".join(clauses) + "."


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
    elif PurePath(path).suffix.lower() == ".tex":
        return f"% derivation: {directive}"
    return f"<!-- derivation: {directive} -->"
