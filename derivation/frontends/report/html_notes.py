"""One file's notes as HTML: each paragraph, display, list and table, followed by the panels of its steps."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape

from derivation.frontends.report import mathml
from derivation.frontends.report.html_text import formula, sentence, title
from derivation.frontends.report.wording import (
    REVIEW_LABELS,
    Detail,
    Place,
    Remark,
    WarningPlace,
    culprits,
    needs_attention,
    remarks,
    statement,
    warning_mark,
    warning_remarks,
)
from derivation.frozen import frozen
from derivation.results import Caution, FileReport, Passage, Step, Verdict

WARNING = "warning"
SIGNS = {
    Verdict.PROVED: "✓",
    Verdict.TESTED: "≈",
    Verdict.CONDITIONAL: "!",
    Verdict.REFUTED: "✗",
    Verdict.ILL_SHAPED: "▲",
    Verdict.GIVEN: "○",
    Verdict.UNREAD: "?",
    WARNING: "⚑",
}
_VERBATIM = ("add", "in NumPy", "rule", "edit")  # the labels of remarks that are to be pasted
_ROWS = {"head": "th", "row": "td"}


@frozen
class Entry:
    """A step or a warning, with the name that links to it."""

    name: str
    place: Place | WarningPlace

    @property
    def item(self) -> Step | Caution:
        return self.place.step if isinstance(self.place, Place) else self.place.warning

    @property
    def kind(self) -> str:
        return self.item.verdict if isinstance(self.item, Step) else WARNING

    @property
    def message(self) -> str:
        return self.item.reason if isinstance(self.item, Step) else self.item.message

    @property
    def is_remark(self) -> bool:
        """Whether it asks for the author's attention."""
        return needs_attention(self.item) if isinstance(self.item, Step) else not self.item.dismissed

    @property
    def offset(self) -> int | None:
        mark = self.place.step.sign if isinstance(self.place, Place) else warning_mark(self.place)
        return mark.start if mark else None


def badge(kind: str) -> str:
    return f'<span class="badge {kind}">{SIGNS[kind]} {kind}</span>'


def notes(file: FileReport, entries: list[Entry], detail: Detail) -> str:
    if file.error is not None:
        return f'<p class="error">✗ {escape(file.error)}</p>'
    page = _Page(file, entries, detail)
    for passage in file.passages:
        page.add(passage)
    return page.finish()


class _Page:
    def __init__(self, file: FileReport, entries: list[Entry], detail: Detail) -> None:
        self.sources, self.detail = dict(file.sources), detail
        self.homes = _homes(file, entries)
        self.parts: list[str] = []
        self.text: list[str] = []  # of the paragraph or table cell so far
        self.entries: list[Entry] = []  # of that paragraph, or of the whole table
        self.lists: list[str] = []  # the tag of each open list
        self.rows: list[tuple[str, list[str]]] = []  # of the open table: the tag of each row's cells, and the cells

    def add(self, passage: Passage) -> None:
        kind = passage.kind
        if kind in ("prose", "inline") or (kind == "display" and self.rows):
            self.text.append(self._shown(passage))
        elif kind in _ROWS or (kind == "cell" and self.rows):
            self._end_text()
            if kind in _ROWS:
                self.rows.append((_ROWS[kind], []))
        elif not (kind == "break" and self.rows):
            self._end_text()
            self._end_table()
            if kind == "heading":
                level = min(passage.depth + 2, 6)
                self.parts.append(f'<h{level} class="block">{title(passage.text)}</h{level}>')
            elif kind == "display":
                self._block("display", self._shown(passage))
            elif kind in ("item", "depth"):
                self._nest(passage)

    def finish(self) -> str:
        self.add(Passage("depth", ""))
        for entry in self.homes.get(None, ()):
            self.entries.append(entry)
            written = formula(statement(entry.item), True) if isinstance(entry.item, Step) else ""
            self._block("display", written)
        return "\n".join(self.parts)

    def _shown(self, passage: Passage) -> str:
        source = self.sources.get(passage.cell, "")
        if passage.kind == "prose":
            edges = (source[max(offset - 1, 0) : offset + 1] for offset in (passage.start, passage.end))
            before, after = (" " * any(map(str.isspace, edge)) for edge in edges)
            return before + escape(passage.text) + after
        entries = self.homes.pop(_position(passage), [])
        self.entries += entries
        marks: dict[int, str] = defaultdict(str)
        for entry in entries:
            marks[entry.offset or 0] += _mark(entry, "mtext")
        if passage.tokens is not None and (
            drawn := mathml.typeset_tokens(passage.tokens, display=passage.kind == "display", marks=marks)
        ):
            return drawn
        pieces, at = [], passage.start
        for entry in sorted(entries, key=lambda entry: entry.offset or 0):
            pieces += [escape(source[at : entry.offset]), _mark(entry, "span")]
            at = entry.offset or at
        return f'<code class="source">{"".join(pieces)}{escape(source[at : passage.end])}</code>'

    def _end_text(self) -> None:
        text, self.text = "".join(self.text), []
        if self.rows:
            self.rows[-1][1].append(text)
        elif text:
            self._block("prose", text)

    def _end_table(self) -> None:
        rows = (
            "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"
            for tag, cells in self.rows
            if any(cells)
        )
        if self.rows:
            self._block("prose", f"<table>{''.join(rows)}</table>")
        self.rows = []

    def _nest(self, passage: Passage) -> None:
        """Close or open lists as far as the passage's depth, and start its item."""
        tag = "ol" if any(map(str.isalnum, passage.text)) else "ul"
        is_item = passage.kind == "item"
        while len(self.lists) > passage.depth or (is_item and self.lists[passage.depth - 1 :] not in ([], [tag])):
            self.parts.append(f"</li></{self.lists.pop()}>")
        if is_item:
            self.parts.append("</li>" if len(self.lists) == passage.depth else f"<{tag}>")
            self.lists += [tag] * (len(self.lists) < passage.depth)
            self.parts.append(f'<li data-marker="{escape(passage.text)}">')

    def _block(self, kind: str, markup: str) -> None:
        panels = "".join(_panel(entry, self.detail) for entry in self.entries)
        self.parts.append(f'<div class="block"><div class="{kind}">{markup}</div>{panels}</div>')
        self.entries = []


def _homes(file: FileReport, entries: list[Entry]) -> dict[tuple[int, int] | None, list[Entry]]:
    """The entries of each formula, by its position. Those that stand in none, such as a directive's, are under None."""
    formulas = sorted((passage for passage in file.passages if passage.kind in ("inline", "display")), key=_position)
    homes: dict[tuple[int, int] | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        home, cell, offset = None, entry.item.cell, entry.offset
        if offset is not None and (index := bisect_right(formulas, (cell or 0, offset), key=_position)):
            before = formulas[index - 1]
            home = _position(before) if before.cell == cell and offset <= before.end else None
        homes[home].append(entry)
    return homes


def _position(passage: Passage) -> tuple[int, int]:
    return passage.cell or 0, passage.start


def _mark(entry: Entry, tag: str) -> str:
    classes = f"mark {entry.kind}{' dismissed' * entry.item.dismissed}"
    return f'<{tag} class="{classes}" data-for="{entry.name}">{SIGNS[entry.kind]}</{tag}>'


def _panel(entry: Entry, detail: Detail) -> str:
    item, place, loud = entry.item, entry.place, entry.is_remark
    labels = [
        f"line {item.line}" if item.cell is None else f"cell {item.cell}, line {item.line}",
        REVIEW_LABELS.get(item.rule or ""),
        "dismissed" if item.dismissed else None,
        "set aside" if isinstance(item, Step) and item.set_aside else None,
    ]
    rows = [Remark("why", () if loud else (entry.message,))]
    if isinstance(place, Place):
        step = Remark("step", (statement(place.step),), is_latex=True)
        rows = [step, *rows, culprits(place), *remarks(place, replace(detail, proofs=True))]
    else:
        rows += warning_remarks(place.warning)
    kinds = entry.kind + " finding" * (loud and entry.kind != WARNING)
    return (
        f'<details id="{entry.name}" class="step{" loud" * loud}" data-kinds="{kinds}">'
        f"<summary>{badge(entry.kind)} <small>{', '.join(filter(None, labels))}</small> "
        f"{sentence(entry.message) if loud else ''}</summary><dl>{''.join(_rows(rows))}</dl></details>"
    )


def _rows(rows: Iterable[Remark]) -> Iterator[str]:
    for remark in (remark for remark in rows if remark.lines):
        if remark.label in _VERBATIM:
            lines = ["<code>" + escape("\n".join(remark.lines)) + "</code>"]
        else:
            lines = list(map(formula if remark.is_latex and remark.label != "uses" else sentence, remark.lines))
        if remark.label == "try":
            lines.append(f"<code>{escape(remark.lines[0])}</code>")
        yield f"<dt>{remark.label}</dt>{''.join(f'<dd>{line}</dd>' for line in lines)}"
