"""Brackets and bars paired into fences. What finds no partner is left as it is, and so breaks only its own side."""

from collections.abc import Sequence
from itertools import pairwise

from derivation.syntax.latex.atoms import LAYOUT, OPERAND_ENDS, OPERANDS, Atom, Kind
from derivation.syntax.latex.spellings import PARTNERS

_ANGLES = {"<": Kind.OPEN, ">": Kind.CLOSE}


def pair_brackets(atoms: list[Atom]) -> list[Atom]:
    if not any(atom.kind in (Kind.OPEN, Kind.CLOSE, Kind.BAR) or atom.text == "<" for atom in atoms):
        return atoms
    atoms = _typed_angles(atoms)
    reopened = max((at for at, atom in enumerate(atoms) if atom.kind is Kind.OPEN and atom.text == "."), default=-1)
    result: list[Atom] = []
    opened: list[int] = []
    for at, atom in enumerate(atoms):
        top = result[opened[-1]].text if opened else None
        if atom.kind is Kind.OPEN:
            if atom.text != ".":
                opened.append(len(result))
                result.append(atom)
        elif atom.kind is not Kind.CLOSE:
            if atom.kind is Kind.RELATION and top != "{" and _is_aligned(atoms, at):
                opened.clear()
            result.append(atom)
        elif top and (atom.text != "." or (top == "{" and at > reopened)):
            start = opened.pop()
            result[start:] = [_fence(result[start], _pair_bars(result[start + 1 :]), atom)]
        elif atom.text != "." and not (atom.text == "}" and result and result[-1].kind is Kind.ENVIRONMENT):
            result.append(atom)
    for start in reversed(opened):  # a lone brace before a system of equations
        if result[start].text == "{" and [atom.kind for atom in result[start + 1 : start + 2]] == [Kind.ENVIRONMENT]:
            system = result[start + 1]
            result[start : start + 2] = [_fence(result[start], [system], system._replace(text="."))]
    return _pair_bars(result)


def is_matched(fence: Atom) -> bool:
    """Whether a fence closes as it opens, or is a half-open interval."""
    if PARTNERS.get(fence.text, fence.text) == fence.detail or fence.detail == ".":
        return True
    return fence.text + fence.detail in ("(]", "[)") and any(atom.text == "," for atom in fence.parts[0])


def _fence(opener: Atom, inside: Sequence[Atom], closer: Atom) -> Atom:
    return Atom(Kind.FENCE, opener.text, opener.extent.to(closer.extent), closer.text, (inside,), opener.space)


def _is_aligned(atoms: list[Atom], at: int) -> bool:
    """Whether a sign starts a row or stands by an `&`. No bracket reaches across such a sign."""
    return (at > 0 and atoms[at - 1].kind in LAYOUT) or (at + 1 < len(atoms) and atoms[at + 1].kind is Kind.COLUMN)


def _typed_angles(atoms: list[Atom]) -> list[Atom]:
    """`<x, y>` with its signs made brackets, unless both have an operand on their outer side."""
    result = list(atoms)
    opener, starts, has_comma = None, False, False
    for at, atom in enumerate(atoms):
        if atom.kind is Kind.RELATION:
            ends = at + 1 == len(atoms) or (
                atoms[at + 1].kind not in OPERANDS | {Kind.OPEN, Kind.BAR} and atoms[at + 1].text != "-"
            )
            if atom.text == ">" and opener is not None and has_comma and (starts or ends):
                for index in (opener, at):
                    result[index] = atoms[index]._replace(kind=_ANGLES[atoms[index].text])
            starts = at == 0 or atoms[at - 1].kind not in OPERAND_ENDS or atoms[at - 1].kind is Kind.NUMBER
            opener, has_comma = (at if atom.text == "<" else None), False
        elif atom.kind is Kind.ROW:
            opener = None
        has_comma = has_comma or atom.text == ","
    return result


def _pair_bars(atoms: list[Atom]) -> list[Atom]:
    """The first way to pair the bars that leaves none over, or else the plainest way."""
    if not any(atom.kind is Kind.BAR for atom in atoms):
        return atoms
    attempts = []
    for doubling, trusting in ((True, True), (False, True), (True, False)):
        attempts.append(_try_bars(atoms, doubling, trusting))
        if not any(atom.kind is Kind.BAR for atom in attempts[-1]):
            return attempts[-1]
    ends = (atom for atom, after in pairwise([*attempts[0], None]) if after is None or after.kind is Kind.RELATION)
    if any(atom and atom.kind is Kind.BAR and atom.detail == "middle" for atom in ends):  # no condition ends so
        return _pair_bars([atom._replace(detail="") if atom.kind is Kind.BAR else atom for atom in atoms])
    return attempts[0]


def _try_bars(atoms: list[Atom], doubling: bool, trusting: bool) -> list[Atom]:
    """Pair bars greedily. `doubling` reads `||` as one bar, and `trusting` believes `\\left` and `\\right`."""
    result: list[Atom] = []
    opened: list[int] = []
    at = 0
    while at < len(atoms):
        atom = atoms[at]
        at += 1
        if atom.kind is not Kind.BAR:
            if atom.kind in (Kind.RELATION, Kind.JOIN):
                opened.clear()
            result.append(atom)
            continue
        top = result[opened[-1]] if opened else None
        after_operand = bool(result) and (
            result[-1].kind in OPERAND_ENDS or (result[-1].text == "cdot" and opened[-1:] == [len(result) - 2])
        )
        closes_single = top is not None and top.text == "|" and after_operand and atom.detail != "left"
        twin = atoms[at] if at < len(atoms) else None
        if (
            doubling
            and twin
            and twin.kind is Kind.BAR
            and atom.text == twin.text == "|"
            and not closes_single
            and atom.detail != "middle"
        ):
            atom = atom._replace(text="||", extent=atom.extent.to(twin.extent))
            at += 1
        side = atom.detail if trusting or atom.detail == "middle" else ""
        fits = top is not None and top.text == atom.text and (side != "middle" or top.detail == "middle")
        if fits and after_operand and side != "left":
            start = opened.pop()
            result[start:] = [_fence(result[start], result[start + 1 :], atom)]
            continue
        if side != "right" and not (side == "middle" and after_operand and atom.text == "|"):
            opened.append(len(result))
        result.append(atom)
    return result
