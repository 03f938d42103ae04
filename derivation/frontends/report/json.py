"""The JSON report, one step to a line. Fields may be added to version 1; none is ever removed or changed."""

import json

from derivation.frontends.report.wording import FINDINGS_ONLY, Detail
from derivation.results import FileReport, Report, Step

VERSION = 1

_FIELDS = (
    *("cell", "line", "column", "first_line", "last_line", "lhs", "relation", "rhs", "verdict", "reason", "uses"),
    *("counterexample", "holds_if", "suggestion", "difference", "help", "directive", "reading"),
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
    steps = _array([_encode(_step(step, detail)) for step in file.steps], indent=4)
    return f'{{"path": {_encode(file.path)}, "error": {_encode(file.error)}, "steps": {steps}}}'


def _step(step: Step, detail: Detail) -> dict[str, object]:
    fields = {name: getattr(step, name) for name in _FIELDS}
    if detail.proofs:
        fields["proof"] = step.proof
    if detail.code:
        fields["numpy"] = step.witness.code if step.witness else None
    return fields


def _array(items: list[str], indent: int) -> str:
    return "[" + ",".join(f"\n{' ' * indent}{item}" for item in items) + "]"
