"""The rows of a matrix or of an aligned display as a MathML table, with the alignment and the rules of its columns."""

import re
from collections.abc import Sequence
from itertools import cycle

from derivation.frozen import frozen

_EMPTY = "<mrow></mrow>"


@frozen
class Row:
    cells: tuple[str, ...]  # each as one MathML element
    is_ruled: bool = False  # above


@frozen
class Layout:
    columns: str = "c"  # repeated as often as needed
    opener: str = ""
    closer: str = ""
    is_display: bool = False


_FENCES = {"": ("", ""), "p": ("(", ")"), "b": ("[", "]"), "B": ("{", "}"), "v": ("|", "|"), "V": ("‖", "‖")}
LAYOUTS = {
    **{
        f"{kind}{size}matrix": Layout("c", left, right)
        for kind, (left, right) in _FENCES.items()
        for size in ("", "small")
    },
    **dict.fromkeys(("array", "subarray"), Layout()),
    **dict.fromkeys("align aligned alignat alignedat flalign split".split(), Layout("rl", is_display=True)),
    **dict.fromkeys(("eqnarray", "IEEEeqnarray"), Layout("rcl", is_display=True)),
    **dict.fromkeys("equation displaymath math dmath gather gathered".split(), Layout(is_display=True)),
    **dict.fromkeys(("multline", "multlined"), Layout(is_display=True)),
    **dict.fromkeys(("cases", "dcases"), Layout("l", opener="{")),
    "rcases": Layout("l", closer="}"),
}


def table(rows: Sequence[Row], environment: str, specification: str = "") -> str | None:
    """The rows of an environment, or of a bare formula if that is "". None if an array's columns are not understood."""
    is_closed = False
    if len(rows) > 1 and rows[-1].cells == (_EMPTY,):
        rows, is_closed = rows[:-1], rows[-1].is_ruled
    is_aligned = any(len(row.cells) > 1 for row in rows)
    layout = LAYOUTS[environment or ("align" if is_aligned else "gather")]
    if layout.is_display and len(rows) == 1 and not is_aligned:
        return rows[0].cells[0]
    columns = re.sub(r"@\{\}", "", specification) if environment in ("array", "subarray") else layout.columns
    if not re.fullmatch(r"[|:]*(?:[lcr][|:]*)+", columns):
        return None
    styles = [
        f"{letter}{' rule-left' * bool(before)}{' rule-right' * bool(after)}"
        for before, letter, after in re.findall(r"(^[|:]*)?([lcr])([|:]*)", columns)
    ]
    lines = []
    for number, row in enumerate(rows, 1):
        rules = " rule-top" * row.is_ruled + " rule-bottom" * (is_closed and number == len(rows))
        missing = len(styles) - len(row.cells) if environment == "array" else 0
        cells = zip((*row.cells, *[_EMPTY] * missing), cycle(styles))
        lines.append("<mtr>" + "".join(f'<mtd class="{style}{rules}">{cell}</mtd>' for cell, style in cells) + "</mtr>")
    kind = (
        ' class="aligned" displaystyle="true"' if layout.is_display else ' class="stack"' * (environment == "subarray")
    )
    return f"<mtable{kind}>{''.join(lines)}</mtable>"
