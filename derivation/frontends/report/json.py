"""The JSON report, one step to a line. Fields may be added to version 1; none is ever removed or changed."""

import json

from derivation.frontends.report.wording import FINDINGS_ONLY, Detail
from derivation.results import Caution, FileReport, Report, Step

VERSION = 1

_PLACE = ("cell", "line", "column", "first_line", "last_line")
_WARNING_FIELDS = ("rule", *_PLACE, "message", "suggestion", "dismissed")
_FIELDS = (
    *(*_PLACE, "lhs", "relation", "rhs", "verdict", "reason", "uses"),
    *("counterexample", "holds_if", "suggestion", "difference", "help", "directive", "reading"),
    *("rule", "dismissed", "set_aside", "internal_error"),
)

_encode = json.JSONEncoder(ensure_ascii=False, default=dict).encode


def render(report: Report, detail: Detail = FINDINGS_ONLY, **extra: object) -> str:
    """`extra` holds the top-level fields that a command adds, such as `result`."""
    fields = {
        "version": _encode(VERSION),
        "files": _array([_file(file, detail) for file in report.files], indent=2),
        **{name: _encode(value) for name, value in extra.items()},
        "summary": _encode(report.summary),
    }
    return "{" + ",\n ".join(f'"{name}": {value}' for name, value in fields.items()) + "}\n"


def _file(file: FileReport, detail: Detail) -> str:
    sources = dict(file.sources)
    steps = [_step(step, detail) | {"edit": _edit(step, sources)} for step in file.steps]
    warnings = [
        {name: getattr(warning, name) for name in _WARNING_FIELDS} | {"edit": _edit(warning, sources)}
        for warning in file.warnings
    ]
    fields = {
        "path": _encode(file.path),
        "error": _encode(file.error),
        "internal_error": _encode(file.internal_error),
        **({"results": _encode(dict(file.results))} if file.results else {}),
        "steps": _array(list(map(_encode, steps)), indent=4),
        "warnings": _array(list(map(_encode, warnings)), indent=4),
    }
    return "{" + ", ".join(f'"{name}": {value}' for name, value in fields.items()) + "}"


def _edit(owner: Step | Caution, sources: dict[int | None, str]) -> dict[str, object] | None:
    """An edit with its span as lines and columns. The end is the place just after the last character replaced."""
    if (edit := owner.edit) is None:
        return None
    source = sources.get(owner.cell, "")
    (line, column), (end_line, end_column) = (
        (source.count("\n", 0, offset) + 1, offset - source.rfind("\n", 0, offset)) for offset in (edit.start, edit.end)
    )
    span = {"line": line, "column": column, "end_line": end_line, "end_column": end_column}
    return {**span, "old": edit.old, "new": edit.new}


def _step(step: Step, detail: Detail) -> dict[str, object]:
    fields = {name: getattr(step, name) for name in _FIELDS}
    if detail.proofs:
        fields["proof"] = step.proof
    if detail.code:
        fields["numpy"] = step.witness.code if step.witness else None
    return fields


def _array(items: list[str], indent: int) -> str:
    return "[" + ",".join(f"\n{' ' * indent}{item}" for item in items) + "]"
