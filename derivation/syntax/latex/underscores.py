r"""Subscripts whose underscore a Markdown converter took for emphasis: `\lambda{ik}`, `\sum{i=1}`, `\hat{x}k`.

Braces after a symbol are harmless unless they hold what only an index would, so `\alpha{x}` is left alone.
"""

from collections.abc import Sequence
from itertools import pairwise

from derivation.syntax.latex.atoms import Atom, Kind, fault

_CAUSE = "a subscript has lost its underscore"
_HELP = "a Markdown converter may have taken it for emphasis: put the _ back"
_INDICES = frozenset("ijklmnt")
_SURE_INDICES = frozenset("ijk")
_BIG_OPERATORS = frozenset({"sum", "prod", "int", "min", "max", "lim"})


def mark_lost_underscores(atoms: list[Atom], texts: Sequence[str]) -> list[Atom]:
    """The atoms with a fault in the place of each stranded subscript. `texts` are the formula's tokens."""
    marked = atoms[:1]
    for at, (before, atom) in enumerate(pairwise(atoms), 2):
        after = atoms[at] if at < len(atoms) else None
        if not before.touches(atom):
            lost = False
        elif atom.kind is Kind.GROUP:
            lost = _stranded_group(before, atom, after)
        elif atom.text == "*":  # some formatters turn the emphasis into asterisks
            lost = (
                texts[before.extent.last - 1] == "}" and after is not None and atom.touches(after) and _is_index(after)
            )
        else:
            lost = _stranded_letter(before, atom, texts)
        marked.append(fault(_CAUSE, before.extent.to(atom.extent), _HELP) if lost else atom)
    return marked


def _is_index(atom: Atom) -> bool:
    inside = atom.parts[0] if atom.kind is Kind.GROUP else [atom]
    return (
        any(item.kind is Kind.LETTER for item in inside)
        and all(
            item.kind in (Kind.NUMBER, Kind.SIGN, Kind.SEPARATOR) or (item.text in _INDICES and not item.detail)
            for item in inside
        )
        and (atom.kind is Kind.GROUP or atom.text in _SURE_INDICES)
    )


def _stranded_group(before: Atom, group: Atom, after: Atom | None) -> bool:
    inside = group.parts[0]
    if before.extent.end > group.extent.start:
        return False  # the braces come from a macro's body
    if before.kind is Kind.BRACE:
        return True
    if before.kind in (Kind.OPERATOR, Kind.WORD, Kind.INFIX) and before.text in _BIG_OPERATORS | {"*"}:
        return any(atom.kind is Kind.RELATION for atom in inside)
    if before.text == "nabla":
        return (
            len(inside) == 1
            and after is not None
            and after.kind in (Kind.LETTER, Kind.WORD, Kind.OPERATOR, Kind.FRACTION)
        )
    if before.kind not in (Kind.LETTER, Kind.ACCENT) or before.text in ("d", "Delta", "pi"):
        return False
    if len(inside) == 1 and before.kind is Kind.LETTER and not before.detail:
        return _is_index(inside[0])
    return _is_index(group)


def _stranded_letter(before: Atom, atom: Atom, texts: Sequence[str]) -> bool:
    """A bare i, j or k hard against a bold or accented symbol, in a formula that has it as a subscript elsewhere."""
    if atom.text not in _SURE_INDICES or atom.kind is not Kind.LETTER or atom.detail:
        return False
    if not (before.kind is Kind.ACCENT or (before.kind is Kind.LETTER and before.detail == "bold")):
        return False
    at = atom.extent.first
    nearby = "".join(texts[max(0, at - 200) : at + 200])
    return (
        texts[at - 1] == "}"
        and texts[at + 1 : at + 2] != ["_"]
        and (f"_{atom.text}" in nearby or f"_{{{atom.text}" in nearby)
    )
