"""A row for each file, for a marker: as columns of text, and as CSV that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata

from derivation.frontends.report.snippet import printable
from derivation.results import FileReport, Report

_COUNTED = ("proved", "tested", "given", "unread")
_FORMULA_STARTS = ("=", "+", "-", "@")


def rows(report: Report) -> list[list[str]]:
    """The head, then the files. Each result of the context has a column."""
    results = list(dict.fromkeys(name for file in report.files for name, _ in file.results))
    head = ["file", *results, "findings", "warnings", *_COUNTED, "error"]
    return [[printable(cell) for cell in row] for row in (head, *(_row(file, results) for file in report.files))]


def as_text(report: Report) -> str:
    """An error, which the report has already given, is only pointed at."""
    head, *body = rows(report)
    table = [head[:-1], *([row[0], "not read"] if row[-1] else row[:-1] for row in body)]
    widths = [max(_width(row[at]) for row in table if at < len(row)) for at in range(len(head) - 1)]
    lines = ("  ".join(cell + " " * (widths[at] - _width(cell)) for at, cell in enumerate(row)) for row in table)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def as_csv(report: Report) -> str:
    page = io.StringIO()
    csv.writer(page, lineterminator="\n").writerows([_inert(cell) for cell in row] for row in rows(report))
    text = page.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # without the mark, Excel does not read it as UTF-8


def _row(file: FileReport, results: list[str]) -> list[str]:
    alone, standings = Report((file,)), dict(file.results)
    counts = (len(alone.findings), len(alone.warnings), *(alone.summary[each] for each in _COUNTED))
    cells = [*(standings.get(name, "") for name in results), *("" if file.error else str(count) for count in counts)]
    return [file.path or "", *cells, file.error or ""]


def _inert(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits a row at each semicolon."""
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS)
    first, *others = cell.split(";")
    return ";".join([f"'{first}" if is_formula else first, *map(_inert, others)])


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
