"""The rows of a display: one relation and one reason to a line, broken to fit the page."""

from typing import NamedTuple

from derivation.terms.typeset import broken, width

PAGE = 40.0  # ems
_GUTTER = 2.0
_NARROWEST = 16.0  # of the formulas, before the reasons give up their column


class Entry(NamedTuple):
    sign: str
    formula: str
    remark: str = ""
    remark_width: float = 0.0
    boxed: bool = False


class Row(NamedTuple):
    text: str
    sign: str = ""  # of the step that starts on this row


def chain(start: str, entries: list[Entry]) -> list[Row]:
    """start = ... = ..., where a long start has a row of its own."""
    formulas = [entry._replace(formula=f"{entry.sign} {_boxed(entry).formula}") for entry in entries]
    needed = max(width(entry.formula) for entry in formulas) + max(entry.remark_width for entry in entries) + _GUTTER
    if len(entries) == 1 and width(start) + needed <= PAGE:
        return statement(entries[0]._replace(formula=f"{start} {entries[0].sign} {entries[0].formula}"))
    if width(start) < 5 or width(start) + needed <= PAGE:
        return _rows([f"{start} &"] + ["&"] * (len(entries) - 1), formulas, PAGE - width(start))
    return _rows(["&"] * (len(entries) + 1), [Entry("", start), *formulas], PAGE)


def argument(premise: str, entries: list[Entry]) -> list[Row]:
    margins = ["&", *(rf"{entry.sign} \quad &" for entry in entries)]
    return _rows(margins, [Entry("", premise), *map(_boxed, entries)], PAGE - 3)


def listed(formulas: list[Entry]) -> list[Row]:
    """Statements side by side, on as few rows as hold them."""
    rows: list[Row] = []
    for entry in formulas:
        if rows and width(joined := rf"{rows[-1].text}, \qquad {entry.formula}") <= PAGE:
            rows[-1] = rows[-1]._replace(text=joined)
        else:
            rows.append(Row(entry.formula, entry.sign))
    return rows if len(rows) == 1 else [row._replace(text="& " + row.text) for row in rows]


def stacked(above: list[Row], below: list[Row]) -> list[Row]:
    """Two displays as one, with definitions aligned at their signs and all else on the left."""

    def aligned(row: Row) -> Row:
        if row.text.startswith("&") or " & := " in row.text:
            return row
        return row._replace(text=row.text.replace(" := ", " & := ", 1) if row.sign == ":=" else "& " + row.text)

    return [aligned(row) for row in (*above, *below)]


def statement(entry: Entry) -> list[Row]:
    entry = _boxed(entry)
    if width(entry.formula) + entry.remark_width + _GUTTER <= PAGE:
        return [Row(entry.formula + (rf" \qquad {entry.remark}" if entry.remark else ""), entry.sign)]
    rows = _rows(["&"], [entry], PAGE)
    return rows if len(rows) > 1 else [Row(entry.formula, entry.sign)]


def problem(formula: str) -> list[Row]:
    """The constraints get a row of their own where the whole is too wide."""
    objective, words, constraints = formula.partition(r"\quad \text{s.t.}")
    if not words or width(formula) <= PAGE - _GUTTER:
        return statement(Entry("", formula))
    return _rows(["&", "&"], [Entry("", objective.rstrip()), Entry("", words + constraints)], PAGE)


def _boxed(entry: Entry) -> Entry:
    """A box cannot be broken, so a formula that is too wide for one line goes without."""
    fits = entry.boxed and width(entry.formula) <= PAGE - 4 * _GUTTER
    return entry._replace(formula=rf"\boxed{{{entry.formula}}}") if fits else entry


def _rows(margins: list[str], entries: list[Entry], room: float) -> list[Row]:
    """Reasons stand in a column on the right or, where that would leave the formulas no room, under them."""
    narrow = room - max(entry.remark_width for entry in entries) - _GUTTER
    cuts = [broken(entry.formula, narrow) for entry in entries]
    beside = all(
        all(width(line) <= narrow for line in lines) and len(lines) <= (2 if narrow >= _NARROWEST else 1)
        for lines in cuts
    )
    rows: list[Row] = []
    for margin, entry, cut in zip(margins, entries, cuts, strict=True):
        first, *others = cut if beside else broken(entry.formula, room - _GUTTER)
        rows += [Row(f"{margin} {first}", entry.sign), *(Row(rf"& \qquad {line}") for line in others)]
        if entry.remark and beside:
            rows[-1] = rows[-1]._replace(text=rf"{rows[-1].text} && \quad {entry.remark}")
        elif entry.remark:
            rows.append(Row(rf"& \qquad \qquad {entry.remark}"))
    return rows
