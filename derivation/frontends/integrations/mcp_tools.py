"""The verbs as tools of an assistant. Each docstring is shown to it, and each result is short and structured."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

from derivation import review, rules
from derivation.errors import DerivationError
from derivation.frontends.cli.settings import Settings, find_settings
from derivation.frontends.report.wording import summary
from derivation.results import Caution, FileReport, Report, Step, Verdict
from derivation.review import limits
from derivation.review.corrections import try_correction
from derivation.review.rounds import Review
from derivation.syntax.notes import find_notes
from derivation.syntax.notes.confinement import require_allowed

Result = dict[str, Any]

_MOST_REMARKS = 40  # of each kind in one result
_MOST_CAUSES = 8


def check(path: str) -> Result:
    """Check the mathematics in a file or folder of notes (.md, .tex, .ipynb, ...), with any saved review of them."""
    settings = _settings(path)
    paths = find_notes([path], exclude=settings.exclude, rst=settings.rst)
    return _brief([file for each in paths for file in review.check(each, _options(settings))])


def review_request(path: str, again: bool = False) -> Result:
    """Get the request to proofread a file of notes. Answer it yourself, and pass your answer to review_reply.

    `request` is null if nothing has changed since the last review; `again` asks for it all the same.
    """
    opened = Review(path, _options(_settings(path)))
    batches = opened.pending(limits.MODEL_CHARACTERS, again=again)
    return {"request": opened.request(batches[0]) if batches else None, "requests_left": max(len(batches) - 1, 0)}


def review_reply(path: str, reply: str) -> Result:
    """Have the judges test your answer to review_request, and save it beside the notes, in PATH.derivation.

    `still_open` says what failed and why, and may be answered once more. The notes are never changed.
    """
    opened = Review(path, _options(_settings(path)))
    answered = opened.answer(reply, "an assistant")
    left = len(opened.pending(limits.MODEL_CHARACTERS))
    return _brief(answered.judged.reports) | {"still_open": answered.follow_up, "requests_left": left}


def judge_correction(
    path: str, line: int, old: str, new: str, cell: int | None = None, premises: Sequence[str] = ()
) -> Result:
    r"""Test a correction to the notes, and write nothing. `old` is quoted from that line, and `new` should replace it.

    Each premise is like `let: P = B B^T`, `assume: B^T B = I` or `use: 12`, which takes the equation on line 12.
    `must: \sum_i ? = 1` names a property that `old` must have, and `means: \bx => x` says what a macro stands for.
    The outcome is `confirmed` (the text fails, and the correction holds), `dropped` (the text holds) or `undecided`.
    """
    ruling = try_correction(Review(path, _options(_settings(path))).notes, cell, line, old, new, premises)
    if ruling.finding:
        return {"outcome": "confirmed", **_step(ruling.finding[1])}
    return {"outcome": "dropped" if ruling.is_dropped else "undecided", "reason": ruling.reason}


def prove(claim: str, let: Sequence[str] = (), assume: Sequence[str] = ()) -> Result:
    r"""Judge an equation, inequality or chain in LaTeX, at all sizes.

    `let` declares or defines symbols, as `B \in R^{n \times c}` and `P = B B^T` do; `assume` lists what is known.
    """
    from derivation.frontends.api.checks import weakest

    steps = rules.prove(claim, let=let, assume=assume, options=rules.Options(proofs=False)).steps
    return {"verdict": weakest(steps).verdict.value, "steps": [_step(step) for step in steps[:_MOST_REMARKS]]}


def grad(expression: str, wrt: str, let: Sequence[str] = (), assume: Sequence[str] = ()) -> Result:
    """The gradient of an expression in LaTeX with respect to a symbol, with every step verified."""
    from derivation.frontends import api

    answer = api.grad(expression, wrt, let=let, assume=assume)
    return _present(result=answer.result_latex, verdict=answer.verdict.value, note=answer.note)


def minimize(
    objective: str, wrt: list[str], subject_to: Sequence[str] = (), let: Sequence[str] = (), assume: Sequence[str] = ()
) -> Result:
    """The minimum of an objective in LaTeX over the symbols `wrt`, with every step verified.

    `outcome` says what kind of point was found, and `needs` what had to be assumed.
    """
    from derivation.frontends import api

    answer = api.minimize(objective, wrt, subject_to=subject_to, let=let, assume=assume)
    verdict, outcome = answer.verdict.value, str(answer.outcome)
    return _present(result=answer.result_latex, outcome=outcome, verdict=verdict, needs=list(answer.needs))


TOOLS = (check, review_request, review_reply, judge_correction, prove, grad, minimize)


def _settings(path: str) -> Settings:
    if "\0" in path:
        raise DerivationError("a path cannot hold a null character")
    require_allowed(path)
    return find_settings([os.path.realpath(path)])


def _options(settings: Settings) -> rules.Options:
    return rules.Options(macros=settings.macros, layout=settings.layout, matrix_norm=settings.matrix_norm, proofs=False)


def _brief(files: Sequence[FileReport]) -> Result:
    report = Report(tuple(files))
    if report.files and all(file.error for file in files):
        raise DerivationError("; ".join(f"{file.path}: {file.error}" for file in files[:_MOST_CAUSES]))
    steps = [(file, step) for file in files for step in file.steps if not step.dismissed]
    findings = [_place(file, step) | _step(step) for file, step in steps if step.verdict.is_finding]
    cautions = ((file, each) for file in files for each in file.warnings if not each.dismissed)
    warnings = [
        _place(file, each) | _present(rule=each.rule, message=each.message, suggestion=each.suggestion)
        for file, each in cautions
    ]
    unread = Counter(step.cause or step.reason for _, step in steps if step.verdict is Verdict.UNREAD)
    return {
        "summary": summary(report),
        "findings": findings[:_MOST_REMARKS],
        "warnings": warnings[:_MOST_REMARKS],
        **_present(
            left_out=sum(len(each[_MOST_REMARKS:]) for each in (findings, warnings)),
            unread=dict(unread.most_common(_MOST_CAUSES)),
            errors={file.path: file.error for file in files if file.error},
        ),
    }


def _place(file: FileReport, remark: Step | Caution) -> Result:
    return _present(path=file.path, cell=remark.cell, line=remark.line)


def _step(step: Step) -> Result:
    return _present(
        step=f"{step.lhs} {step.relation} {step.rhs}",
        verdict=step.verdict.value,
        reason=step.reason,
        rule=step.rule,
        uses=list(step.uses),
        counterexample=step.witness and [f"{name} = {value}" for name, value in step.witness.values],
        holds_if=step.holds_if,
        suggestion=step.suggestion,
    )


def _present(**fields: object) -> Result:
    return {name: value for name, value in fields.items() if value}
