"""`check --accept`: today's remarks are dismissed in the companion files, so that only new ones fail."""

from dataclasses import replace

from derivation import review
from derivation.errors import DerivationError
from derivation.frontends.cli.batch import Checked
from derivation.frontends.report.wording import is_bug
from derivation.results import Caution, FileReport, Step, Verdict
from derivation.rules import Options
from derivation.rules.catalogue import Rule
from derivation.syntax.notes import load, load_macros


def accepted(path: str, checked: Checked, options: Options, *, strict: bool) -> Checked:
    """The reports of a file and its inputs, once their remarks are dismissed. `strict` takes unread steps too."""

    def is_taken(remark: Step | Caution) -> bool:
        if isinstance(remark, Caution):
            return not remark.dismissed and remark.rule != Rule.STALE_ENTRY
        is_remark = remark.verdict.is_finding or (strict and remark.verdict is Verdict.UNREAD)
        return is_remark and not remark.dismissed and not is_bug(remark)

    def remarks(file: FileReport) -> list[Step | Caution]:
        every: list[Step | Caution] = [*file.steps, *file.warnings]
        return sorted(filter(is_taken, every), key=lambda each: (each.cell or 0, each.line))

    if not any(map(remarks, checked)):
        return checked
    document, reports = load(path, macros=load_macros(options.macros)), []
    for file in checked:
        try:
            if file.sources != tuple((each.cell, each.text) for each in document.sources if each.path == file.path):
                raise DerivationError("it has changed while it was checked, so nothing is accepted")
            review.dismiss(document, file.path or path, remarks(file))
        except DerivationError as error:
            reports.append(replace(file, error=str(error)))
            continue
        steps = tuple(replace(each, dismissed=True) if is_taken(each) else each for each in file.steps)
        warnings = tuple(replace(each, dismissed=True) if is_taken(each) else each for each in file.warnings)
        reports.append(replace(file, steps=steps, warnings=warnings))
    return tuple(reports)
