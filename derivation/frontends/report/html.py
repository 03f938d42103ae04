"""One page that needs no network: the notes, with each step marked by a sign and a word as well as by colour.

The author's text is always escaped. As a second guard, the page's policy lets only its own script run.
"""

import re
from base64 import b64encode
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import count

from derivation.frontends.report import mathml
from derivation.frontends.report.text import render_warning
from derivation.frontends.report.wording import (
    FINDINGS_ONLY,
    Detail,
    Place,
    Remark,
    culprits,
    needs_attention,
    remarks,
    statement,
    summary,
    warning_places,
)
from derivation.results import FileReport, Passage, Report, Step, Verdict

_SIGNS = {
    Verdict.PROVED: "✓",
    Verdict.TESTED: "≈",
    Verdict.CONDITIONAL: "!",
    Verdict.REFUTED: "✗",
    Verdict.ILL_SHAPED: "▲",
    Verdict.GIVEN: "○",
    Verdict.UNREAD: "?",
}
_FORMULAS = ("inline", "display")

_Numbered = dict[int, Place]  # by a number that is unique on the page


def render(report: Report, detail: Detail = FINDINGS_ONLY) -> str:
    script = _asset("page.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    numbered = _number(report)
    sections = "\n".join(
        f"<section><h2>{escape(file.path or '')}</h2>\n{_notes(file, steps, detail)}</section>"
        for file, steps in numbered
    )
    return f"""<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>derivation: {escape(summary(report))}</title>
<style>{_asset("page.css")}</style>
</head>
<body class="derivation page">
<header><h1>derivation</h1><p>{escape(summary(report))}</p>{_contents(numbered)}</header>
<nav aria-label="Filter by verdict">{"".join(_filters(report))}</nav>
<main>
{sections}
</main>
<script>{script}</script>
</body>
</html>
"""


def fragment(report: Report) -> str:
    """The same view to embed in a notebook: with no script and no filter."""
    notes = "".join(_notes(file, steps, FINDINGS_ONLY) for file, steps in _number(report))
    total = f'<p class="total">{escape(summary(report))}</p>'
    return f'<div class="derivation"><style>{_asset("page.css")}</style>{notes}{total}</div>'


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _number(report: Report) -> list[tuple[FileReport, _Numbered]]:
    numbers = count(1)
    return [(file, {next(numbers): Place(file, step) for step in file.steps}) for file in report.files]


def _contents(numbered: list[tuple[FileReport, _Numbered]]) -> str:
    items = "".join(
        f'<li>{_badge(place.step.verdict)} <a href="#step-{number}" data-step="{number}">{escape(str(place))}</a> '
        f"{escape(place.step.reason)}</li>"
        for _, steps in numbered
        for number, place in steps.items()
        if needs_attention(place.step)
    )
    return f'<ul class="findings">{items}</ul>' if items else ""


def _filters(report: Report) -> Iterator[str]:
    findings = " ".join(verdict for verdict in Verdict if verdict.is_finding)
    choices = [("", f"all {len(report.steps)}"), (findings, f"findings {len(report.findings)}")]
    choices += [(verdict, f"{_badge(Verdict(verdict))} {total}") for verdict, total in report.summary.items() if total]
    for verdicts, label in choices:
        checked = "" if verdicts else " checked"
        yield f'<label><input type="radio" name="show" value="{verdicts}"{checked}>{label}</label>'


def _badge(verdict: Verdict) -> str:
    return f'<span class="badge {verdict}">{_SIGNS[verdict]} {verdict}</span>'


def _notes(file: FileReport, steps: _Numbered, detail: Detail) -> str:
    """Each paragraph and each display, followed by its steps."""
    if file.error is not None:
        return f'<p class="error">✗ {escape(file.error)}</p>'
    homes, sources = _homes(file, steps), dict(file.sources)
    blocks = []
    for passages in _paragraphs(file.passages):
        text = "".join(_passage(passage, sources.get(passage.cell, ""), homes.get(passage, {})) for passage in passages)
        panels = [_panel(*step, detail) for passage in passages for step in homes.get(passage, {}).items()]
        blocks.append(f'<div class="block"><div class="{passages[0].kind}">{text}</div>{"".join(panels)}</div>')
    blocks += [
        f'<div class="block"><div class="display">{_math(statement(place.step), True)}</div>'
        f"{_panel(number, place, detail)}</div>"
        for number, place in homes.get(None, {}).items()
    ]
    blocks += [f'<p class="error">{escape(render_warning(at))}</p>' for at in warning_places(Report((file,)))]
    return "\n".join(blocks)


def _homes(file: FileReport, steps: _Numbered) -> dict[Passage | None, _Numbered]:
    """The steps of each formula. Those that stand in none, such as a faulty directive, are under None."""
    formulas = sorted((passage for passage in file.passages if passage.kind in _FORMULAS), key=_position)
    homes: dict[Passage | None, _Numbered] = defaultdict(dict)
    for number, place in steps.items():
        home, step = None, place.step
        if step.sign and (index := bisect_right(formulas, (step.cell or 0, step.sign.start), key=_position)):
            before = formulas[index - 1]
            home = before if before.cell == step.cell and step.sign.start <= before.end else None
        homes[home][number] = place
    return homes


def _position(passage: Passage) -> tuple[int, int]:
    return passage.cell or 0, passage.start


def _paragraphs(passages: tuple[Passage, ...]) -> Iterator[list[Passage]]:
    """Runs of prose and inline formulas; a heading or a display stands alone."""
    run: list[Passage] = []
    for passage in passages:
        if passage.kind in ("prose", "inline"):
            run.append(passage)
            continue
        yield from filter(None, (run, [passage] if passage.kind != "break" else []))
        run = []
    if run:
        yield run


def _passage(passage: Passage, source: str, steps: _Numbered) -> str:
    if passage.kind == "heading":
        return f"<h3>{_sentence(passage.text)}</h3>"
    if passage.kind == "prose":
        edges = (source[max(offset - 1, 0) : offset + 1] for offset in (passage.start, passage.end))
        before, after = (" " * any(map(str.isspace, edge)) for edge in edges)
        return before + escape(passage.text) + after
    display = passage.kind == "display"
    marks = {number: _mark(number, place.step) for number, place in steps.items()}
    marked = mathml.typeset(_with_slots(passage, source, steps), display=display, slots=marks) if steps else None
    return marked or _math(passage.text, display)


def _mark(number: int, step: Step) -> str:
    return f'<mtext class="mark {step.verdict}" data-step="{number}">{_SIGNS[step.verdict]}</mtext>'


def _with_slots(passage: Passage, source: str, steps: _Numbered) -> str:
    """The formula with a slot over each step's sign.

    The formula has had its macros expanded, so a sign is found by its rank among the signs that are spelled like it.
    Where a macro has changed their number, it gets no slot.
    """
    slots = {}
    for number, place in steps.items():
        sign = place.step.sign
        spelling = source[sign.start : sign.end] if sign else ""
        if sign and spelling == place.step.relation:
            pattern = re.compile(re.escape(spelling) + ("(?![A-Za-z])" if spelling[-1:].isalpha() else ""))
            written = [match.start() for match in pattern.finditer(source, passage.start, passage.end)]
            expanded = [match.span() for match in pattern.finditer(passage.text)]
            if len(written) == len(expanded) and sign.start in written:
                slots[expanded[written.index(sign.start)]] = number
    latex = passage.text
    for (start, end), number in sorted(slots.items(), reverse=True):
        latex = latex[:start] + mathml.over(latex[start:end], number) + latex[end:]
    return latex


def _panel(number: int, place: Place, detail: Detail) -> str:
    step = place.step
    where = f"line {step.line}" if step.cell is None else f"cell {step.cell}, line {step.line}"
    loud = needs_attention(step)
    rows = [
        Remark("step", (statement(step),), is_latex=True),
        Remark("why", () if loud else (step.reason,)),
        culprits(place),
        *remarks(place, replace(detail, proofs=True)),
    ]
    return (
        f'<details id="step-{number}" class="step{" loud" * loud}" data-verdict="{step.verdict}">'
        f"<summary>{_badge(step.verdict)} <small>{where}</small> {escape(step.reason) if loud else ''}</summary>"
        f"<dl>{''.join(_row(row) for row in rows if row.lines)}</dl></details>"
    )


def _row(remark: Remark) -> str:
    lines = map(_math if remark.is_latex else _sentence if remark.label == "proof" else escape, remark.lines)
    to_paste = f"<dd><code>{escape(remark.lines[0])}</code></dd>" if remark.label == "try" else ""
    return f"<dt>{remark.label}</dt>{''.join(f'<dd>{line}</dd>' for line in lines)}{to_paste}"


def _sentence(text: str) -> str:
    """Words, with mathematics between dollar signs."""
    pieces = re.split(r"\$([^$]+)\$", text)
    return "".join(_math(piece) if index % 2 else escape(piece) for index, piece in enumerate(pieces))


@lru_cache(maxsize=4096)
def _math(latex: str, display: bool = False) -> str:
    return mathml.typeset(latex, display=display) or f"<code>{escape(latex)}</code>"
