"""The body of a matrix or of cases, as rows of cells, and a row that is only spaced out."""

from collections.abc import Sequence
from itertools import pairwise

from derivation.syntax.latex import spellings
from derivation.syntax.latex.atoms import OPERAND_ENDS, OPERANDS, Atom, Kind, split
from derivation.syntax.latex.words import joining_word


def table(body: Sequence[Atom]) -> list[list[list[Atom]]]:
    rows = [split(row, Kind.COLUMN)[0] for row in split(body, Kind.ROW)[0]]
    return [row for row in rows if len(row) > 1 or row[0]]


def matrix_cells(body: Sequence[Atom]) -> list[list[list[Atom]]]:
    """Commas or bars may stand for `&`, and one may be forgotten beside dots, if the rows then come out even."""
    rows = table(body)
    parted = list(map(_columns, rows))
    return parted if len({len(row) for row in parted if not _is_gap(row)}) == 1 else rows


def _is_gap(row: list[list[Atom]]) -> bool:
    return all(atom.kind is Kind.DOTS for cell in row for atom in cell)


def _columns(row: list[list[Atom]]) -> list[list[Atom]]:
    if len(row) == 1:
        pieces = split([part for atom in row[0] for part in _as_commas(atom, row[0])], Kind.SEPARATOR)[0]
        row = pieces if all(pieces) and not any(atom.text in (":", ";", ".") for atom in row[0]) else row
    return [piece for cell in row for piece in _beside_dots(cell, is_alone=len(row) == 1)]


def _as_commas(atom: Atom, cell: list[Atom]) -> list[Atom]:
    """One bar that is left over shows that those which were paired are separators too."""
    comma = Atom(Kind.SEPARATOR, ",", atom.extent)
    if atom.text != "|":
        return [atom]
    if atom.kind is Kind.BAR:
        return [comma]
    return [comma, *atom.parts[0], comma] if any(other.kind is Kind.BAR for other in cell) else [atom]


def _beside_dots(cell: list[Atom], *, is_alone: bool) -> list[list[Atom]]:
    """Dots between two factors are a product."""
    pieces, dots = split(cell, Kind.DOTS)
    if is_alone or len(dots) != 1 or all(pieces):
        return [cell]
    rest = pieces[0] or pieces[1]
    if not (rest and rest[0].kind in OPERANDS and rest[-1].kind in OPERAND_ENDS):
        return [cell]
    return [rest, dots] if pieces[0] else [dots, rest]


def with_cells_apart(body: list[Atom]) -> list[Atom]:
    """In a ruled table with equations in it, two neighbouring cells are no product."""
    if len(body) < 3 or not any(atom.kind is Kind.RELATION for atom in body):
        return body
    inside = (
        Atom(Kind.SEPARATOR, ",", atom.extent)
        if atom.kind is Kind.COLUMN and before.kind in OPERAND_ENDS and after.kind in (*OPERANDS, Kind.OPEN)
        else atom
        for before, atom, after in zip(body, body[1:], body[2:], strict=False)
    )
    return [body[0], *inside, body[-1]]


def is_column(atoms: Sequence[Atom]) -> bool:
    """Whether aligned rows are the entries of a vector, and not one long sum."""
    rows = table(atoms)
    return len(rows) > 1 and all(Kind.SIGN not in (row[0][0].kind, row[0][-1].kind) for row in rows)


def is_ruled(atoms: Sequence[Atom]) -> bool:
    """Whether the dashes in a cell stand only at its ends, as in `- x^T -`."""
    inside = [at for at, atom in enumerate(atoms) if atom.text != "-"]
    return inside[-1] - inside[0] + 1 == len(inside)


def value_and_condition(cells: list[list[Atom]]) -> tuple[list[Atom], list[Atom]]:
    """The value and the condition of one row of cases."""
    if not cells:
        return [], []
    value, condition = cells[0], [atom for cell in cells[1:] for atom in cell]
    if not condition:
        cut = next((at for at, atom in enumerate(value) if at and _starts_condition(atom)), len(value))
        value, condition = value[:cut], value[cut:]
    while condition and (condition[0].kind in (Kind.SEPARATOR, Kind.JOIN) or _is_filler(condition[0])):
        condition = condition[1:]
    return value, condition


def _starts_condition(atom: Atom) -> bool:
    return atom.text == "," or atom.space >= spellings.WIDE_SPACE or _is_filler(atom)


def _is_filler(atom: Atom) -> bool:
    word = atom.text.lower().strip(" .,")
    return atom.kind is Kind.TEXT and (joining_word(word) is not None or word in spellings.OTHERWISE)


def with_spaces_as_commas(atoms: Sequence[Atom], bracket: str) -> Sequence[Atom]:
    r"""`[a \quad b]` and `[x_1 \; \cdots \; x_n]` as lists."""
    if any(atom.kind in (Kind.SEPARATOR, Kind.BAR, Kind.RELATION, Kind.ROW) for atom in atoms):
        return atoms
    plain = not any(atom.kind in (Kind.SIGN, Kind.OPERATOR, Kind.WORD, Kind.INFIX) for atom in atoms)
    dotted = any(atom.kind is Kind.DOTS for atom in atoms)
    enough = 1 if dotted and plain else 2 if bracket == "[" and plain else spellings.WIDE_SPACE
    result = list(atoms[:1])
    for before, atom in pairwise(atoms):
        if atom.space >= enough and before.kind in OPERAND_ENDS and atom.kind in OPERANDS:
            result.append(Atom(Kind.SEPARATOR, ",", atom.extent))
        result.append(atom)
    return result
