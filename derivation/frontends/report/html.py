"""One page that needs no network: the notes, with each step marked by a sign and a word as well as by colour.

The author's text is always escaped. As a second guard, the page's policy lets only its own script run.
"""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import count

from derivation.frontends.report.html_notes import SIGNS, WARNING, Entry, badge, notes
from derivation.frontends.report.html_text import sentence
from derivation.frontends.report.wording import (
    FINDINGS_ONLY,
    Detail,
    Place,
    WarningPlace,
    counted,
    summary,
    unread_groups,
)
from derivation.results import REVIEW_CONFIRMED, REVIEW_OPINION, FileReport, Report, Verdict

_LEGEND = {
    Verdict.PROVED: "The prover found a proof, and the numeric judge did not object.",
    Verdict.TESTED: "It held on random data, but has no proof.",
    Verdict.CONDITIONAL: "It holds only with an assumption that the notes do not make.",
    Verdict.REFUTED: "There is a counterexample.",
    Verdict.ILL_SHAPED: "The shapes do not fit.",
    Verdict.GIVEN: "A definition, an assumption or a condition. It is not checked.",
    Verdict.UNREAD: "It was not understood or not decided. It may be right or wrong.",
    WARNING: "A place that is worth a look. It changes no verdict.",
}
_OF_REVIEW = {REVIEW_CONFIRMED: "Findings that rest on a review", REVIEW_OPINION: "A reviewer's opinions"}

_Files = list[tuple[FileReport, list[Entry]]]


def render(report: Report, detail: Detail = FINDINGS_ONLY) -> str:
    script = _asset("page.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    named = _named(report)
    entries = [entry for _, own in named for entry in own]
    sections = "\n".join(
        f'<section id="file-{number}"><h2>{escape(file.path or "")}</h2>\n{notes(file, own, detail)}</section>'
        for number, (file, own) in enumerate(named, 1)
    )
    return f"""<!DOCTYPE html>
<html class="derivation-page">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>derivation: {escape(summary(report))}</title>
<style>{_asset("page.css")}</style>
</head>
<body class="derivation page">
<header><h1>derivation</h1><p>{escape(summary(report))}</p>
<ul class="files">{"".join(_file_list(named))}</ul>
{"".join(_remark_lists(entries))}{_unread(report, entries)}{_legend()}</header>
<nav><div class="filters" role="radiogroup" aria-label="Filter by verdict">{"".join(_filters(entries))}</div>
<div class="moves"><button value="-1" aria-label="Previous remark" title="Previous remark (p)">↑ previous</button>
<button value="1" aria-label="Next remark" title="Next remark (n)">↓ next</button></div></nav>
<main>
{sections}
</main>
<script>{script}</script>
</body>
</html>
"""


def fragment(report: Report) -> str:
    """The same view to embed in a notebook: with no script and no filter."""
    shown = "".join(notes(file, entries, FINDINGS_ONLY) for file, entries in _named(report))
    total = f'<p class="total">{escape(summary(report))}</p>'
    return f'<div class="derivation"><style>{_asset("page.css")}</style>{shown}{total}</div>'


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _named(report: Report) -> _Files:
    steps, warnings = count(1), count(1)
    return [
        (
            file,
            [Entry(f"step-{next(steps)}", Place(file, step)) for step in file.steps]
            + [Entry(f"warning-{next(warnings)}", WarningPlace(file, warning)) for warning in file.warnings],
        )
        for file in report.files
    ]


def _file_list(named: _Files) -> Iterator[str]:
    for number, (file, entries) in enumerate(named, 1):
        counts = Counter(entry.kind for entry in entries if not entry.item.dismissed)
        state = " ".join(f'<span class="count">{badge(kind)} {counts[kind]}</span>' for kind in SIGNS if counts[kind])
        if file.error is not None:
            state = f'<span class="error">✗ {escape(file.error)}</span>'
        elif not entries:
            state = "<small>no mathematics to check</small>"
        yield f'<li><a href="#file-{number}">{escape(file.path or "notes")}</a> {state}</li>'


def _link(entry: Entry) -> str:
    return f'<a href="#{entry.name}">{escape(str(entry.place))}</a>'


def _remark_lists(entries: list[Entry]) -> Iterator[str]:
    lists: dict[str, list[str]] = {heading: [] for heading in ("Findings", "Warnings", *_OF_REVIEW.values())}
    for entry in (entry for entry in entries if entry.is_remark):
        heading = _OF_REVIEW.get(entry.item.rule or "", "Warnings" if entry.kind == WARNING else "Findings")
        lists[heading].append(f"<li>{badge(entry.kind)} {_link(entry)} {sentence(entry.message)}</li>")
    for heading, items in lists.items():
        if items:
            yield f"<details open><summary>{heading} ({len(items)})</summary><ul>{''.join(items)}</ul></details>"


def _unread(report: Report, entries: list[Entry]) -> str:
    by_step = {id(entry.item): entry for entry in entries}
    groups, items = unread_groups(report), []
    for group in groups:
        step = group[0].step
        cure = f" <em>{sentence(step.help)}</em>" if step.help else ""
        cure += f" <code>derivation: {escape(step.directive)}</code>" if step.directive else ""
        links = ", ".join(_link(by_step[id(place.step)]) for place in group)
        items.append(
            f"<li>{sentence(step.reason)}.{cure}<br><small>{counted(len(group), 'step')}: {links}</small></li>"
        )
    heading = f"Unread steps, by cause ({sum(map(len, groups))})"
    return f'<details class="causes"><summary>{heading}</summary><ul>{"".join(items)}</ul></details>' if items else ""


def _legend() -> str:
    rows = "".join(f"<dt>{badge(kind)}</dt><dd>{meaning}</dd>" for kind, meaning in _LEGEND.items())
    return f'<details class="legend"><summary>Legend</summary><dl>{rows}</dl></details>'


def _filters(entries: list[Entry]) -> Iterator[str]:
    counts = Counter(entry.kind for entry in entries)
    findings = sum(entry.is_remark and entry.kind != WARNING for entry in entries)
    choices = {"": f"all {len(entries)}", "finding": f"findings {findings}"}
    choices |= {kind: f"{badge(kind)} {counts[kind]}" for kind in SIGNS if counts[kind]}
    for kind, label in choices.items():
        yield f'<label><input type="radio" name="show" value="{kind}"{"" if kind else " checked"}>{label}</label>'
