"""The atoms of a formula to chains: which rows, columns, commas and words end a statement, and which do not.

This is blind to meaning. It goes by what a reader sees: an `&`, a wide space, a row that starts with a sign.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from derivation.syntax.latex import spellings
from derivation.syntax.latex.atoms import LAYOUT, OPERAND_ENDS, OPERANDS, Atom, Kind, ends_with_head, split
from derivation.syntax.latex.syntax import NOWHERE, Join, Span
from derivation.syntax.latex.words import joining_word

_OPERATIONS = (Kind.SIGN, Kind.INFIX)
_BINDING = (Kind.RELATION, *_OPERATIONS)
_MAIN = (Join.START, Join.ROW, Join.IMPLIES, Join.IFF)
_ARROWS = {"->": Join.IMPLIES, "<->": Join.IFF}
_CONNECTIVES = {"wedge": Join.AND, "vee": Join.OR}
_COMPARISONS = ("=", ":=", "<", "<=", ">", ">=", "approx", "!=")
_LOOKAHEAD = 200  # atoms; it keeps the work linear


@dataclass
class Chain:
    """A statement whose sides are not yet parsed."""

    join: Join
    join_span: Span = NOWHERE
    sides: list[list[Atom]] = field(default_factory=lambda: [[]])
    signs: list[Atom] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        """Whether it could end here: its last side ends with an operand, and not with the head of a big operator."""
        side = self.sides[-1]
        return bool(side) and side[-1].kind in OPERAND_ENDS and not ends_with_head(side)


def read_chains(atoms: Sequence[Atom]) -> list[Chain]:
    layout = _Layout()
    rows = [row for row in split(_flattened(atoms), Kind.ROW)[0] if any(atom.kind not in LAYOUT for atom in row)]
    for row, following in zip(rows, [*rows[1:], []], strict=False):
        skips_steps = _only_dots(row) and following and _first(following).kind is Kind.RELATION
        if not skips_steps:
            layout.add_row(row, following)
    return [_tidied(chain) for chain in layout.finish()]


def _tidied(chain: Chain) -> Chain:
    r"""`a = \dots = b` links a to b, unless it lists a family. `X \in n \times p` gives a shape."""
    sides, signs = chain.sides, chain.signs
    for at in range(len(signs) - 1, 0, -1):
        is_gap = [atom.kind for atom in sides[at]] == [Kind.DOTS] and signs[at - 1].text == signs[at].text == "="
        if is_gap and not (_is_name(sides[at - 1]) and _is_name(sides[at + 1])):
            del sides[at], signs[at - 1]
    if signs and signs[-1].text == "in" and _is_shape(sides[-1]):
        whole = sides[-1][0].extent.to(sides[-1][-1].extent)
        sides[-1] = [Atom(Kind.LETTER, "R", whole, "blackboard"), Atom(Kind.SCRIPT, "^", whole, parts=(sides[-1],))]
    return chain


class _Layout:
    """The chains so far. `current` is the one being written, or None between two."""

    def __init__(self) -> None:
        self.chains: list[Chain] = []
        self.current: Chain | None = None
        self.join, self.join_span = Join.START, NOWHERE  # of the next chain
        self.remarks: list[str] = []  # that came before any chain
        self.main: dict[int, Chain] = {}  # by pair of columns, the chain that a row starting with a sign continues
        self.column = 0
        self.hanging = False  # the main chain began left of an `&`, so that an indented row belongs to it
        self.constrained = False  # an indented row is one more constraint
        self.ranges: list[Chain] = []  # met inside the current chain, to be listed after it

    def add_row(self, row: list[Atom], following: list[Atom]) -> None:
        if not self._goes_on(row, following):
            self._end(Join.ROW)
            if self.join is Join.ROW and self.constrained and row[0].kind is Kind.COLUMN:
                self.join = Join.SUBJECT_TO
        elif self.current is None:
            self.current = self.main[0]
        self.column = 0
        aligned = False
        for at, atom in enumerate(row):
            if atom.kind is Kind.COLUMN:
                self.column += 1
            elif atom.kind is Kind.RELATION:
                beside = Kind.COLUMN in [item.kind for item in row[max(at - 1, 0) : at + 2]]
                self._relation(row, at, beside and not aligned)
                aligned = aligned or beside
            elif atom.kind is Kind.JOIN:
                self._end(Join(atom.text), atom.span)
            elif atom.text in _CONNECTIVES and self.current and self.current.signs and _states(_clause(row, at)):
                self._end(_CONNECTIVES[atom.text], atom.span)
            elif atom.kind is Kind.SEPARATOR:
                self._separator(row, at)
            elif atom.kind is Kind.TEXT and self._is_remark(row, at):
                self._remark(atom, ends_row=all(item.kind is Kind.COLUMN for item in row[at + 1 : at + 4]))
            elif not (atom.kind is Kind.FENCE and self._aside(row, at)):
                if (atom.kind in OPERANDS or _starts_bounds(row, at)) and self._stands_apart(row, at):
                    self._end(Join.COMMA)
                self._chain().sides[-1].append(atom)

    def finish(self) -> list[Chain]:
        self._end(Join.ROW)
        return self.chains

    def _chain(self) -> Chain:
        if self.current is None:
            self.current = Chain(self.join, self.join_span, remarks=self.remarks)
            self.chains.append(self.current)
            self.constrained = self.join is Join.SUBJECT_TO or (self.constrained and self.join not in _MAIN)
            is_in_a_reason = self.column > 2 and any(each is not self.main.get(0) for each in self.chains[-2:-1])
            if (self.join in _MAIN and not is_in_a_reason) or not self.main:
                self.main[0], self.hanging = self.current, self.column == 0
            self.join, self.join_span, self.remarks = Join.COMMA, NOWHERE, []
        return self.current

    def _end(self, join: Join, span: Span = NOWHERE) -> None:
        """End the current chain. Of several things between two chains, the most telling is the join."""
        self.chains.extend(self.ranges)
        self.current, self.ranges = None, []
        if join not in (Join.ROW, Join.COMMA):
            if join is not Join.AND or self.join in (Join.START, Join.ROW, Join.COMMA):
                self.join, self.join_span = join, span
        elif self.join is Join.COMMA:
            self.join = join

    def _goes_on(self, row: list[Atom], following: list[Atom]) -> bool:
        """Whether a row carries on the side that the row above left off."""
        chain = self.current or self.main.get(0)
        if chain is None or self.join is not Join.COMMA:
            return False
        first = _first(row)
        if first.kind in (Kind.RELATION, Kind.JOIN) or (first.kind is Kind.TEXT and joining_word(first.text)):
            return self.current is not None and first.kind is Kind.RELATION and not chain.sides[-1]
        if not chain.sides[-1] or chain.sides[-1][-1].kind in _OPERATIONS:
            return self.current is not None
        signs = [at for at, atom in enumerate(row) if atom.kind is Kind.RELATION]
        indented = first.space >= spellings.WIDE_SPACE or (first is not row[0] and self.hanging)
        if first.kind in _OPERATIONS:
            aligned = any(row[at - 1].kind is Kind.COLUMN for at in signs[:1])
            return first.text != "-" or not signs or (indented and not aligned)
        adds = (*row, _first(following)) if following and _only_dots(row) else row
        if first.kind is Kind.DOTS and not signs and any(atom.kind is Kind.SIGN for atom in adds):
            if self.current:
                chain.sides[-1].append(first._replace(kind=Kind.SIGN, text="+"))
            return self.current is not None
        if signs or self.current is None or first.kind in (Kind.TEXT, Kind.DOTS):
            return False
        restarts = bool(following) and _first(following).kind is Kind.RELATION
        return not chain.is_complete or (
            bool(chain.signs) and (indented or (first.kind is Kind.FENCE and not restarts))
        )

    def _relation(self, row: list[Atom], at: int, aligned: bool) -> None:
        sign = row[at]
        if sign.text in _ARROWS and self._is_implication(row, at):
            self._end(_ARROWS[sign.text], sign.span)
            return
        has_link = self.current is not None and bool(self.current.signs and self.current.sides[-1])
        if has_link and _only_remarks(row[at + 1 : at + _LOOKAHEAD]) and _states(row[max(0, at - _LOOKAHEAD) : at]):
            return  # `=& b =& \text{why}`: the second sign only opens the column of remarks
        if self.column > 2 and row[at - 1].kind is row[at - 2].kind is Kind.COLUMN and self.column // 2 in self.main:
            self._end(Join.COMMA)
        if self.current is None and self.column > 1 and row[at - 1].kind is Kind.TEXT:
            self._chain().sides[-1].append(row[at - 1])  # `& \text{since its mass} = 1` is a part of the reason
        if self.current is None and self.main:
            self.current = self.main.get(self.column // 2, self.main[0])
            self.join, self.join_span = Join.COMMA, NOWHERE
        chain = self._chain()
        if chain.signs and not chain.sides[-1]:
            chain.signs[-1] = sign  # written at the end of one row and again at the start of the next
        else:
            chain.signs.append(sign._replace(text="->") if sign.text == "<->" else sign)
            chain.sides.append([])
        if aligned:
            self.main[0] = chain
        elif self.column > 2 and chain is not self.main[0] and row[at - 1].kind is Kind.COLUMN:
            self.main[self.column // 2] = chain

    def _is_implication(self, row: list[Atom], at: int) -> bool:
        before = self.current is None or any(sign.text in _COMPARISONS for sign in self.current.signs[-3:])
        return before and any(atom.kind is Kind.RELATION and atom.text in _COMPARISONS for atom in _clause(row, at + 1))

    def _separator(self, row: list[Atom], at: int) -> None:
        chain, atom = self.current, row[at]
        if chain is None:
            return
        rest = _clause(row, at + 1)
        if not chain.signs and _gives_a_shape([*chain.sides[-1], atom, *rest]):
            chain.signs.append(atom._replace(kind=Kind.RELATION, text="in"))
            chain.sides.append([])
        elif _is_inside_a_side(chain, atom, rest) and not (chain.signs and _gives_a_shape(rest)):
            chain.sides[-1].append(atom)
        elif chain.sides[-1]:
            self._end(Join.COMMA)

    def _is_remark(self, row: list[Atom], at: int) -> bool:
        """Whether words are said about the mathematics, and are not a name in it."""
        atom = row[at]
        after = next((item for item in row[at + 1 : at + 4] if item.kind is not Kind.COLUMN), None)
        if joining_word(atom.text):
            return after is None or after.kind is not Kind.SCRIPT
        side = self.current.sides[-1] if self.current else []
        if self.current and (not side or side[-1].kind in _OPERATIONS):
            return False
        apart = atom.space >= spellings.WIDE_SPACE or (at > 0 and row[at - 1].kind is Kind.COLUMN)
        one_word = atom.text.replace("-", "").replace("\\_", "").isalnum() and atom.text.isascii()
        if after is not None and (after.kind in (*_BINDING, Kind.SCRIPT) or (after.kind is Kind.FENCE and one_word)):
            return bool(side) and not one_word
        if not one_word or atom.detail == "padded":
            return True
        return apart and (after is None or bool(side)) and bool(self.chains)

    def _remark(self, atom: Atom, ends_row: bool) -> None:
        words = atom.text.split()
        join = joining_word(atom.text)
        if join is None:
            target = self.current or (self.chains[-1] if self.chains and self.join is not Join.ROW else None)
            (target.remarks if target else self.remarks).append(atom.text)
            join = joining_word(" ".join(words[-2:])) or joining_word(words[-1])
            join = join or (None if ends_row else joining_word(words[0]))
        self._end(Join(join) if join else Join.COMMA, atom.span)

    def _aside(self, row: list[Atom], at: int) -> bool:
        """Take a bracket that is no operand: a range such as `(i = 1, ..., n)`, or a note set apart."""
        atom, inside = row[at], row[at].parts[0]
        if _numbers_its_row(row, at):
            return True
        if atom.text not in "([" or not inside or not self.chains:
            return False
        last = all(item.kind in (Kind.SEPARATOR, Kind.COLUMN) for item in row[at + 1 : at + 4])
        apart = atom.space >= spellings.WIDE_SPACE or (at > 0 and row[at - 1].kind is Kind.COLUMN)
        after_statement = self.current.is_complete and apart if self.current else self.join is Join.COMMA
        starts_row = _first(row) is atom
        side = self.current.sides[-1] if self.current else []
        numbers = last and len(side) > 1 and side[-1].kind is Kind.DOTS and side[-2].kind in OPERAND_ENDS
        if numbers and [item.kind for item in inside] == [Kind.NUMBER]:  # dots that lead to the equation's number
            side.pop()
            return True
        if [item.kind for item in inside] == [Kind.NUMBER] and self._opens_a_statement(row, at):
            self._end(Join.COMMA)
            return True
        is_said = atom.space > 0 and len(inside) > 2 and inside[0].kind is Kind.TEXT and inside[1].kind in OPERANDS
        after_statement |= is_said and _states(inside) and self.current is not None and self.current.is_complete
        if not (_is_range(inside) or (last and after_statement and not starts_row)):
            return False
        chains = read_chains(inside[1:] if is_said and not joining_word(inside[0].text) else inside)
        if not any(chain.signs for chain in chains):
            (self.current or self.chains[-1]).remarks.extend(item.text for item in inside if item.kind is Kind.TEXT)
            return True
        if chains[0].join is Join.START:
            chains[0].join = Join.FOR if _is_range(inside) else Join.WHERE
        self.ranges.extend(chains)
        return True

    def _opens_a_statement(self, row: list[Atom], at: int) -> bool:
        """Whether a bracket, set apart from a finished link, stands straight before another relation."""
        rest, chain = _clause(row, at + 1), self.current
        is_apart = bool(chain and chain.signs and chain.is_complete) and row[at].space >= spellings.WIDE_SPACE
        return is_apart and _states(rest) and rest[0].kind in OPERANDS - {Kind.NUMBER, Kind.FENCE}

    def _stands_apart(self, row: list[Atom], at: int) -> bool:
        """Whether a column or a wide space before an operand starts a new statement."""
        chain = self.current
        if chain is None or not chain.is_complete or _first(row) is row[at]:
            return False
        in_new_column = row[at - 1].kind is Kind.COLUMN
        if not in_new_column and row[at].space < spellings.WIDE_SPACE:
            return False
        states = _states(_clause(row, at))
        if not chain.signs and row[at].space < spellings.WIDE_SPACE:
            return states and chain.sides[0][0].kind in (Kind.WORD, Kind.TEXT)
        return states or (bool(chain.signs) and in_new_column and self.column > 1)


def _numbers_its_row(row: list[Atom], at: int) -> bool:
    r"""Whether it is the (2) that opens `(2)\ P(A) = 1`: a space follows, and then a capital with its argument.

    Before anything else it may be a factor.
    """
    atom, following = row[at], row[at + 1 : at + 3]
    is_number = atom.text == "(" and [(x.kind, x.text.isdigit()) for x in atom.parts[0]] == [(Kind.NUMBER, True)]
    if not (is_number and [each.kind for each in following] == [Kind.LETTER, Kind.FENCE] and _first(row) is atom):
        return False
    return following[0].text.isupper() and following[0].space >= spellings.SPACES["\\ "]


def _flattened(atoms: Sequence[Atom]) -> list[Atom]:
    """The atoms with every environment that only lays out statements replaced by its rows."""
    result: list[Atom] = []
    for atom in atoms:
        before = next((item for item in reversed(result[-3:]) if item.kind is not Kind.COLUMN), None)
        is_value = before is not None and before.kind in (*_BINDING, *OPERAND_ENDS) and before.kind is not Kind.TEXT
        braced = atom.kind is Kind.FENCE and atom.text == "{" and len(atom.parts[0]) == 1
        inner = atom.parts[0][0] if braced else atom
        if inner.kind is not Kind.ENVIRONMENT:
            result.append(atom)
            continue
        body = inner.parts[0]
        system = braced or inner.text in spellings.CASES
        if inner.text in spellings.DISPLAYS and not system:
            if before is not None and before.kind in OPERAND_ENDS and body and _first(body).kind is not Kind.RELATION:
                result.append(Atom(Kind.ROW, "", atom.extent))
            result.extend(_flattened(body))
        elif not (is_value and before and before.kind in _BINDING) and _holds_statements(body, system, is_value):
            if is_value:
                result.append(Atom(Kind.ROW, "", atom.extent))
            result.extend(_system(_flattened(body)) if system else _flattened(body))
        else:
            result.append(atom)
    return result


def _holds_statements(body: Sequence[Atom], system: bool, is_value: bool) -> bool:
    if system and is_value:  # values by cases have their relations in the second column
        first_row = split(body, Kind.ROW)[0][0]
        cut = next((at for at, atom in enumerate(first_row) if atom.kind is Kind.COLUMN or atom.text == ","), len(body))
        body = first_row[: cut + 2]
        return _states(body)
    return any(
        atom.kind is Kind.RELATION or (atom.kind is Kind.ENVIRONMENT and atom.text in spellings.DISPLAYS)
        for atom in body
    )


def _system(atoms: list[Atom]) -> list[Atom]:
    """Equations under one brace, joined by "and"."""
    rows, cuts = split(atoms, Kind.ROW)
    result = list(rows[0])
    for cut, row in zip(cuts, rows[1:], strict=True):
        result.append(cut)
        if _states(row) and _first(row).kind not in (Kind.RELATION, Kind.JOIN):
            result.append(Atom(Kind.JOIN, "and", cut.extent))
        result.extend(row)
    return result


def _states(atoms: Sequence[Atom]) -> bool:
    return any(atom.kind is Kind.RELATION for atom in atoms)


def _first(row: Sequence[Atom]) -> Atom:
    return next((atom for atom in row if atom.kind not in LAYOUT), row[0])


def _clause(row: list[Atom], start: int) -> list[Atom]:
    """The atoms from a place up to the next thing that surely ends a statement."""
    clause = row[start : start + _LOOKAHEAD]
    for at, atom in enumerate(clause):
        if atom.kind is Kind.JOIN or atom.text == ";" or (atom.kind is Kind.TEXT and joining_word(atom.text)):
            return clause[:at]
    return clause


def _only_remarks(rest: list[Atom]) -> bool:
    return len(rest) > 1 and rest[0].kind is Kind.COLUMN and all(atom.kind in (Kind.COLUMN, Kind.TEXT) for atom in rest)


def _only_dots(row: Sequence[Atom]) -> bool:
    return all(atom.kind in (Kind.DOTS, Kind.COLUMN) for atom in row)


def _is_name(atoms: Sequence[Atom]) -> bool:
    """Whether some atoms are one letter, with its accent and scripts."""
    is_letter = bool(atoms) and atoms[0].kind in (Kind.LETTER, Kind.ACCENT)
    return is_letter and all(atom.kind is Kind.SCRIPT for atom in atoms[1:])


def _is_shape(atoms: Sequence[Atom]) -> bool:
    r"""Whether some atoms read `n \times p`. Two capitals are as likely to be sets."""
    if len(atoms) != 3 or atoms[1].text != "times":
        return False
    are_sizes = all(atom.kind in (Kind.LETTER, Kind.NUMBER) and not atom.detail for atom in atoms[::2])
    return are_sizes and not all(atom.text[0].isupper() for atom in atoms[::2])


def _gives_a_shape(atoms: Sequence[Atom]) -> bool:
    r"""Whether some atoms begin with `X : n \times p`, and then end or come to a comma."""
    pieces, cuts = split(atoms, Kind.SEPARATOR)
    return bool(cuts) and cuts[0].text == ":" and _is_name(pieces[0]) and _is_shape(pieces[1])


def _is_range(atoms: Sequence[Atom]) -> bool:
    """Whether some atoms read `i = 1, ..., n`."""
    kinds = [atom.kind for atom in atoms]
    starts = kinds[:3] == [Kind.LETTER, Kind.RELATION, Kind.NUMBER] and atoms[1].text == "="
    return starts and Kind.DOTS in kinds and Kind.BAR not in kinds and Kind.SCRIPT not in kinds


def _starts_bounds(row: list[Atom], at: int) -> bool:
    """Whether a sign after a wide space is that of the first bound in `-1 < x < 1`."""
    kinds = [atom.kind for atom in row[at : at + 5]]
    is_wide = row[at].space >= spellings.WIDE_SPACE
    return is_wide and kinds[:1] == [Kind.SIGN] and kinds[2:] == [Kind.RELATION, Kind.LETTER, Kind.RELATION]


def _is_inside_a_side(chain: Chain, separator: Atom, rest: list[Atom]) -> bool:
    """Whether a comma, colon or stop belongs to a list in one side, given the clause that follows it."""
    side = chain.sides[-1]
    if separator.text == ";" or not side or not rest or rest[0].kind in (Kind.COLUMN, Kind.RELATION, Kind.SEPARATOR):
        return False
    if rest[0].kind is Kind.TEXT:
        return False
    wide = rest[0].space >= spellings.WIDE_SPACE
    upto = next((at for at, atom in enumerate(rest) if atom.kind is Kind.RELATION), None)
    if separator.text == ".":
        return not rest[0].space and (separator.touches(rest[0]) or not side[-1].touches(separator))
    if separator.text == ":":
        return rest[upto].text in ("->", "mapsto") if upto is not None else bool(chain.signs) and not wide
    listed = rest[:upto]
    dotted = side[-1].kind is Kind.DOTS or any(atom.kind is Kind.DOTS for atom in listed)
    if upto is None:
        return dotted or not (wide or (rest[0].kind is Kind.FENCE and _is_range(rest[0].parts[0])))
    if not chain.signs:
        if chain.join is Join.FOR and rest[upto].text == "=":
            return any(atom.kind is Kind.DOTS for atom in rest[upto:]) and upto == 1
        computed = any(atom.kind in (Kind.WORD, Kind.OPERATOR, Kind.SIGN) for atom in side[-_LOOKAHEAD:])
        return (dotted or not wide) and not computed and [atom.kind for atom in side[:2]] != [Kind.DOTS]
    pieces = split(listed, Kind.SEPARATOR)[0]
    if len(pieces) == 1:
        return False
    range_goes_on = any(atom.kind is Kind.DOTS for piece in pieces[:-2] for atom in piece)
    return side[-1].kind is Kind.DOTS or range_goes_on or (rest[0].kind is Kind.NUMBER and len(pieces[0]) == 1)
