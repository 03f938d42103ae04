"""Neighbours that are read as one: digits as a number, letters as a name, `:` and `=` as one sign.

Bare letters make a name only if a table lists it or it is too long and too pronounceable to be a product.
"""

import re
from itertools import pairwise

from derivation.syntax.latex import spellings
from derivation.syntax.latex.atoms import (
    LAYOUT,
    OPERAND_ENDS,
    OPERANDS,
    Atom,
    Extent,
    Kind,
    ends_with_head,
    fault,
    is_signed_brace,
    spread,
)

_LONGEST_NAME = max(map(len, spellings.FUNCTION_NAMES))
_PRONOUNCEABLE = re.compile(r"(?=.{5})(?!.*[^aeiouy]{4})(?!abc|.*cba|ijk|(?:d.)+$)[A-Za-z][a-z]*[aeiou][a-z]*")
_BARE_JOINS = frozenset("where with for and if or then when to all any that such".split())
_DOT_HELP = r"write \cdot for a product, and 0.5 for .5"


def joining_word(text: str) -> str | None:
    """How a word such as "where" or "s.t." joins two statements, if it does."""
    return spellings.JOINING_WORDS.get(text.lower().strip(" ,.:;()"))


def noted(sign: Atom, note: str) -> Atom:
    """A sign with something written over or under it."""
    defines = sign.text == "=" and note.lstrip("\\").lower() in spellings.DEFINING_NOTES
    return sign._replace(text=":=") if defines else sign._replace(detail=note)


def join_neighbours(atoms: list[Atom]) -> list[Atom]:
    atoms = _with_signs_of_braces(_dissolve_groups(atoms))
    joined: list[Atom] = []
    at = 0
    while at < len(atoms):
        atom = atoms[at]
        if _is_latin(atom):
            stop = _end_of_letters(atoms, at)
            found = _names(atoms[at:stop], atoms[stop] if stop < len(atoms) else None) if stop > at + 1 else [atom]
        elif atom.kind is Kind.NUMBER or (atom.text == "." and _starts_decimal(atoms, at, joined)):
            stop = _end_of_number(atoms, at)
            found = [_merged(Kind.NUMBER, atoms[at:stop], detail=atom.detail)]
        elif atom.text == "." and _may_start_decimal(atoms, at) and joined[-1].kind is not Kind.LETTER:
            stop, found = at + 1, [fault("the dot may be a product or a decimal point", atom.extent, _DOT_HELP)]
        else:
            stop, found = at + 1, [atom]
        for item in found:
            _append(joined, item)
        at = stop
    return joined


def _dissolve_groups(atoms: list[Atom]) -> list[Atom]:
    result: list[Atom] = []
    for atom in atoms:
        if atom.kind is Kind.GROUP and atom.text and result and _is_argument(atom, result[-1]):
            result.append(atom._replace(kind=Kind.FENCE, text="(", detail=")"))
        elif atom.kind is Kind.GROUP and atom.text:
            result.extend(spread(atom.parts[0], atom.extent, atom.space))
        else:
            result.append(atom)
    return result


def _is_argument(group: Atom, head: Atom) -> bool:
    r"""Whether braces hold an event or a column for a macro that is defined elsewhere: `\P{X = 1}`, `\col{1 \\ 2}`."""
    inside = group.parts[0]
    is_head = head.kind in (Kind.FAULT, Kind.WORD) or head.detail == "blackboard"
    is_whole = inside[0].kind in OPERANDS and not any(atom.kind in LAYOUT for atom in inside)
    is_event = any(atom.kind in (Kind.RELATION, Kind.BAR) for atom in inside)
    is_column = head.kind is Kind.FAULT and not is_event and any(atom.kind is Kind.ROW for atom in inside)
    return is_head and ((is_whole and is_event) or is_column) and head.touches(group)


def _with_signs_of_braces(atoms: list[Atom]) -> list[Atom]:
    r"""A brace is no bracket, so `a \underbrace{- b}_c` is a difference."""
    result: list[Atom] = []
    for atom in atoms:
        if is_signed_brace(atom) and result and result[-1].kind in OPERAND_ENDS and not ends_with_head(result):
            start, first = atom.extent.start, atom.extent.first
            result.append(Atom(Kind.SIGN, "+", Extent(start, start, first, first)))
        result.append(atom)
    return result


def _append(joined: list[Atom], atom: Atom) -> None:
    """Add an atom, merged with those before it where they spell one thing."""
    if atom.kind in (Kind.WORD, Kind.TEXT):
        if name := spellings.OPTIMISERS.get(atom.text.replace(" ", "").rstrip(":")):
            atom = atom._replace(kind=Kind.WORD, text=name)
        elif atom.text in spellings.FUNCTION_NAMES:
            atom = atom._replace(kind=Kind.WORD)
    if atom.kind is Kind.SCRIPT and atom.parts and joined and joined[-1].kind in (Kind.RELATION, Kind.JOIN):
        sign = joined.pop()
        atom = noted(sign._replace(extent=sign.extent.to(atom.extent)), "".join(part.text for part in atom.parts[0]))
    joined.append(atom)
    if len(joined) < 2 or atom.kind in (Kind.LETTER, Kind.NUMBER, Kind.SCRIPT):
        return
    before = joined[-2]
    pair = before.text + atom.text
    if before.text == "arg" and atom.text in ("min", "max") and atom.kind is Kind.WORD:
        joined[-2:] = [_merged(Kind.WORD, joined[-2:])]
    elif before.kind is Kind.CLOSE:
        return  # the end of angle brackets is no part of a sign
    elif atom.text == ">" and (arrow := _typed_arrow(joined)):
        length, name = arrow
        joined[-length:] = [_merged(Kind.JOIN if name in ("implies", "iff") else Kind.RELATION, joined[-length:], name)]
    elif pair in spellings.DIGRAPHS and (before.touches(atom) or before.text == ":") and before.text and atom.text:
        joined[-2:] = [_merged(Kind.RELATION, joined[-2:], spellings.DIGRAPHS[pair])]
    elif pair == "!=" and before.text == "!" and before.touches(atom) and len(joined) > 2:
        if not joined[-3].touches(before):
            joined[-2:] = [_merged(Kind.RELATION, joined[-2:])]
    elif pair in ("..", "across.", "acrossacross") and (before.touches(atom) or atom.kind is Kind.DOTS):
        joined[-2:] = [_merged(Kind.DOTS, joined[-2:], "across")]
    elif before.kind is atom.kind is Kind.TEXT and joining_word(f"{before.text} {atom.text}"):
        joined[-2:] = [_merged(Kind.TEXT, joined[-2:], f"{before.text} {atom.text}")]
    elif pair == "||" and before.detail == atom.detail == "middle":
        joined[-2:] = [_merged(Kind.BAR, joined[-2:], detail="middle")]
    elif pair == "perpperp":
        joined[-2:] = [_merged(Kind.RELATION, joined[-2:], "perp")]
    elif [item.text for item in joined[-3:]] == ["cdot"] * 3:
        joined[-3:] = [_merged(Kind.DOTS, joined[-3:], "across")]
    elif atom.text == "." and (spelt := "".join(item.text for item in joined[-4:])) in ("s.t.", "i.e."):
        joined[-4:] = [_merged(Kind.TEXT, joined[-4:], spelt)]


def _typed_arrow(atoms: list[Atom]) -> tuple[int, str] | None:
    """How many of the last atoms spell an arrow such as `<-->`, and which."""
    for length in (4, 3, 2):
        tail = atoms[-length:]
        name = spellings.TYPED_ARROWS.get(" ".join(each.text for each in tail))
        if name and all(one.touches(other) for one, other in pairwise(tail)):
            return len(tail), name
    return None


def _merged(kind: Kind, atoms: list[Atom], text: str = "", detail: str = "") -> Atom:
    extent = atoms[0].extent.to(atoms[-1].extent)
    return Atom(kind, text or "".join(atom.text for atom in atoms), extent, detail, space=atoms[0].space)


def _may_start_decimal(atoms: list[Atom], at: int) -> bool:
    follows = at + 1 < len(atoms) and atoms[at + 1].kind is Kind.NUMBER and atoms[at].touches(atoms[at + 1])
    return follows and atoms[at].kind not in (Kind.OPEN, Kind.CLOSE)  # the dot of `\left.` is no point


def _starts_decimal(atoms: list[Atom], at: int, before: list[Atom]) -> bool:
    """Whether a dot before a digit follows no operand, or is set apart from it, as in `(1 - p) .5`."""
    return _may_start_decimal(atoms, at) and (
        not before or before[-1].kind not in OPERAND_ENDS or not before[-1].touches(atoms[at])
    )


def _end_of_number(atoms: list[Atom], at: int) -> int:
    has_point = "." in atoms[at].text
    stop = at + 1
    while stop < len(atoms) and not atoms[stop].space:
        atom = atoms[stop]
        if atom.kind is Kind.NUMBER and atom.detail == atoms[at].detail and atom.extent.last - atom.extent.first == 1:
            is_spaced_decimal = [each.text for each in atoms[at:stop]] == ["0", "."]
            if not (atoms[stop - 1].touches(atom) or is_spaced_decimal):
                break
        elif atom.text == "." and not has_point and stop + 1 < len(atoms) and atoms[stop + 1].kind is Kind.NUMBER:
            has_point = True
        else:
            break
        stop += 1
    return stop


def _is_latin(atom: Atom) -> bool:
    return atom.kind is Kind.LETTER and len(atom.text) == 1


def _end_of_letters(atoms: list[Atom], at: int) -> int:
    stop = at + 1
    while stop < len(atoms) and _is_latin(atoms[stop]) and atoms[stop].detail == atoms[at].detail:
        dressed_apart = _is_dressed(atoms[stop]) or (_is_dressed(atoms[stop - 1]) and atoms[at].detail)
        if atoms[stop].space or dressed_apart:
            break
        stop += 1
    return stop


def _is_dressed(atom: Atom) -> bool:
    """Whether a letter has braces or a font command to itself."""
    return atom.extent.last - atom.extent.first > 1


def _names(letters: list[Atom], following: Atom | None) -> list[Atom]:
    """A run of letters in one font, with the names in it made Words."""
    text = "".join(letter.text for letter in letters)
    applied = following is not None and following.kind in (Kind.OPEN, Kind.FENCE, Kind.SCRIPT, Kind.GROUP)
    font = letters[0].detail
    if font and text in spellings.FUNCTION_NAMES:
        return [_merged(Kind.WORD, letters)]
    if (font == "roman" and not re.fullmatch("d[a-zA-Z]|dtr", text)) or (font == "calligraphic" and text.isupper()):
        return [_merged(Kind.TEXT, letters)]
    if text in spellings.FUNCTION_NAMES and len(text) > 2 and (applied or len(text) > 3):
        return [_merged(Kind.WORD, letters)]
    result: list[Atom] = []
    start = 0
    for stop in range(1, len(letters) + 1):
        if stop == len(letters) or not letters[stop - 1].touches(letters[stop]):
            result.extend(_names_in_word(letters[start:stop], letters[stop] if stop < len(letters) else following))
            start = stop
    return result


def _names_in_word(letters: list[Atom], following: Atom | None) -> list[Atom]:
    text = "".join(letter.text for letter in letters)
    if text in _BARE_JOINS and (
        len(text) > 3
        or text in ("for", "and")
        or (letters[0].space and following and (following.space or following.kind is Kind.COLUMN))
    ):
        return [_merged(Kind.TEXT, letters)]
    if len(text) > 2 and text in spellings.FUNCTION_NAMES:
        return [_merged(Kind.WORD, letters)]
    if (
        len(text) < 30
        and _PRONOUNCEABLE.fullmatch(text)
        and not text[1:].startswith(("log", "exp"))
        and text[:3] != "log"
    ):
        return [_merged(Kind.TEXT, letters)]
    opens = following is not None and following.kind in (Kind.OPEN, Kind.FENCE, Kind.GROUP)
    has_operand = following is not None and following.kind in OPERANDS
    result, at = [], 0
    while at < len(text):
        for stop in range(min(len(text), at + _LONGEST_NAME), at + 1, -1):
            name, last = text[at:stop], stop == len(text)
            alone = at == 0 and name != "KL" and (text[stop].isupper() if not last else has_operand)
            if name in spellings.FUNCTION_NAMES and (len(name) > 2 or (last and opens) or alone):
                result.append(_merged(Kind.WORD, letters[at:stop]))
                at = stop
                break
        else:
            result.append(letters[at])
            at += 1
    return result
