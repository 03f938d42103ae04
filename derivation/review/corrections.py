"""The judges' test of one correction, outside any review. It is read as a reply is, and nothing is saved."""

import re
from collections.abc import Sequence

from derivation.errors import DerivationError
from derivation.review.checking import Notes
from derivation.review.companion import one_line
from derivation.review.mistakes import Ruling, rule_on
from derivation.review.proposals import Mistake, resolve
from derivation.review.reply import read_reply
from derivation.review.request import edition

_CITED_LINES = re.compile(r"(?<=^use:)[\d ,-]+$|(?<=@)[\d ]+$")


def try_correction(notes: Notes, cell: int | None, line: int, old: str, new: str, premises: Sequence[str]) -> Ruling:
    """Lines, in the premises too, count from the start of the cell or the file."""
    index = notes.index
    source = next((each for each in index.document.sources if each.cell == cell), None)
    if source is None:
        raise DerivationError("a notebook needs the number of a Markdown cell, and any other file has no cells")
    if not 0 < line <= source.text.count("\n") + 1:
        raise DerivationError(f"there is no line {line}")
    shift = index.number(source, 0) - 1

    def renumbered(cited: re.Match[str]) -> str:
        return re.sub(r"\d{1,7}", lambda number: str(int(number[0]) + shift), cited[0])

    if strays := [each for each in premises if not re.match(r"(?!why|old|new)[a-z]+:", each.strip())]:
        raise DerivationError(f"`{one_line(strays[0])}` is no premise: write the likes of `assume: A = A^T`")
    grounds = (_CITED_LINES.sub(renumbered, one_line(each)) for each in premises)
    entry = [f"mistake {line + shift}", *grounds, "why: a correction", f"old: {one_line(old)}", f"new: {one_line(new)}"]
    reply = read_reply("\n".join([f"review {edition(index)}", *entry, "end"]), notes, "")
    mistake = resolve(reply.entries[0][1], index, source.path) if reply.entries and not reply.problems else None
    if not isinstance(mistake, Mistake):
        raise DerivationError("; ".join(reply.problems) or "the correction could not be placed")
    return rule_on(mistake, index, notes.relations, notes.options)
