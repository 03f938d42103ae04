"""The atoms of one side to a tree, one level of precedence at a time. A side that cannot be read is Broken, whole."""

import fractions
from collections.abc import Sequence
from dataclasses import replace

from derivation.syntax.latex import limits, spellings, syntax
from derivation.syntax.latex.atoms import LAYOUT, OPERAND_ENDS, TOO_DEEP, Atom, Kind, ends_with_head, span_of, split
from derivation.syntax.latex.brackets import is_matched
from derivation.syntax.latex.cells import (
    is_column,
    is_ruled,
    matrix_cells,
    table,
    value_and_condition,
    with_spaces_as_commas,
)
from derivation.syntax.latex.syntax import Node, Span

_LABELS = {Kind.SIGN: ("+", "-"), Kind.INFIX: ("*", "cdot", "circ", "odot"), Kind.RELATION: ("perp",)}
_SEVERAL = (syntax.Juxtaposition, syntax.Sum, syntax.Infix, syntax.Sequence, syntax.Relation)
_PADDING = (Kind.BAR, Kind.SIGN)  # rules drawn in a matrix to show its columns or rows


class _Unreadable(Exception):
    def __init__(self, cause: str, at: Span, help: str = "") -> None:
        self.cause, self.at, self.help = cause, at, help


def read_side(atoms: Sequence[Atom]) -> Node:
    """The tree of some atoms, of which there is at least one."""
    span = span_of(atoms)
    try:
        for atom in atoms:
            if atom.kind is Kind.BAR and atom.text == "||":
                raise _Unreadable("a norm is never closed", atom.span)
        return _ungrouped(_Parser(0, False).expression(atoms, span))
    except _Unreadable as problem:
        return syntax.Broken(problem.cause, problem.help, problem.at, span=span)


class _Parser:
    def __init__(self, depth: int, raised: bool) -> None:
        self.depth = depth
        self.raised = raised  # inside a superscript

    def inner(self, at: Span, raised: bool = False) -> "_Parser":
        if self.depth >= limits.NESTING:
            raise _Unreadable(TOO_DEEP, at)
        return _Parser(self.depth + 1, raised)

    def expression(self, atoms: Sequence[Atom], around: Span) -> Node:
        items, separators = self.items(atoms, around)
        if not items:
            raise _Unreadable("an argument is empty", around)
        return items[0] if len(items) == 1 else syntax.Sequence(items, separators, span=_over(items))

    def items(self, atoms: Sequence[Atom], around: Span) -> tuple[tuple[Node, ...], tuple[str, ...]]:
        """What stands between the separators, and the separators."""
        atoms = [atom for atom in atoms if atom.kind not in LAYOUT]
        _refuse_faults(atoms)
        if len(atoms) == 1:
            return (self.lone(atoms[0]),), ()
        halves, overs = split(atoms, Kind.OVER)
        if overs:
            if len(overs) > 1:
                raise _Unreadable("\\over stands twice in one group", overs[1].span)
            return (self.fraction(overs[0].text, halves, span_of(atoms)),), ()
        pieces, cuts = split(_with_separators(atoms), Kind.SEPARATOR)
        if cuts and not pieces[-1] and cuts[-1].text == ",":
            pieces.pop(), cuts.pop()
        if not cuts:
            return ((self.relation(pieces[0]),) if pieces[0] else ()), ()
        for piece, cut in zip(pieces, [*cuts, cuts[-1]], strict=True):
            if not piece:
                raise _Unreadable(f"nothing stands beside {cut.text}", cut.span)
        if all(cut.text == "," for cut in cuts):
            pieces = [part for piece in pieces for part in _apart_from_dots(piece)]
            cuts = cuts[:1] * (len(pieces) - 1)
        return tuple(self.relation(piece) for piece in pieces), tuple(cut.text for cut in cuts)

    def lone(self, atom: Atom) -> Node:
        if atom.text in _LABELS.get(atom.kind, ()) or atom.text == ":":
            return syntax.Label(atom.text, span=atom.span)
        if atom.kind is Kind.BAR and atom.text == "||":
            return syntax.Label("parallel", span=atom.span)
        return self.primary(atom)

    def relation(self, atoms: Sequence[Atom]) -> Node:
        if len(atoms) == 1:
            return self.lone(atoms[0])
        if self.raised:
            atoms = _with_marks(atoms)
        sides, signs = split(atoms, Kind.RELATION)
        if not signs:
            return self.sum(atoms)
        nodes = tuple(self.sum(side) if side else syntax.Empty(span=signs[0].span) for side in sides)
        return syntax.Relation(nodes, tuple(sign.text for sign in signs), span=span_of(atoms))

    def sum(self, atoms: Sequence[Atom]) -> Node:
        terms: list[list[Atom]] = [[]]
        signs = ["+"]
        signed = atoms[0].kind is Kind.SIGN
        for at, atom in enumerate(atoms):
            if atom.kind is Kind.SIGN and at == 0:
                signs[0] = atom.text
            elif (
                atom.kind is Kind.SIGN
                and atoms[at - 1].kind not in (Kind.SIGN, Kind.INFIX)
                and not ends_with_head(terms[-1])
            ):
                terms.append([])
                signs.append(atom.text)
            elif not (atom.text == "+" == atoms[at - 1].text and atom.kind is Kind.SIGN):
                terms[-1].append(atom)
        if not terms[-1]:
            raise _Unreadable(f"nothing follows {_shown(atoms[-1])}", atoms[-1].span)
        if len(terms) > 1:
            parts = [(part, sign) for term, sign in zip(terms, signs, strict=True) for part in _apart_from_dots(term)]
            terms, signs = [part for part, _ in parts], [sign for _, sign in parts]
        nodes = tuple(self.infix(term) for term in terms)
        return syntax.Sum(nodes, tuple(signs), span=span_of(atoms)) if signed or len(nodes) > 1 else nodes[0]

    def infix(self, atoms: Sequence[Atom]) -> Node:
        operands, operators = split(atoms, Kind.INFIX)
        if not operators:
            return self.juxtaposition(atoms)
        for operand, operator in zip(operands, [*operators, operators[-1]], strict=True):
            if not operand:
                raise _Unreadable(f"{_shown(operator)} lacks an operand", operator.span)
        nodes = tuple(self.juxtaposition(operand) for operand in operands)
        return syntax.Infix(nodes, tuple(operator.text for operator in operators), span=span_of(atoms))

    def juxtaposition(self, atoms: Sequence[Atom]) -> Node:
        items: list[Node] = []
        scripts = 0
        for at, atom in enumerate(atoms):
            if atom.kind is Kind.SIGN:
                items.append(self.inner(atom.span, self.raised).sum(atoms[at:]))
                break
            if atom.kind is Kind.BAR and items:
                items = [syntax.Fence(".", "|", (_side_by_side(items),), span=Span(items[0].span.start, atom.span.end))]
                scripts += 1
            elif atom.kind is Kind.SCRIPT or (items and not self.raised and atom.kind in (Kind.MARK, Kind.TRANSPOSE)):
                if not items:
                    raise _Unreadable("a script has nothing before it", atom.span)
                items[-1] = self.scripted(items[-1], atom)
                scripts += 1
            else:
                items.append(self.primary(atom))
                if len(items) > 1 and isinstance(items[0], syntax.Fence) and items[0].open == ".":
                    continue
                scripts = 0
            if self.depth + scripts > limits.NESTING:
                raise _Unreadable(TOO_DEEP, atom.span)
        return _side_by_side(items)

    def scripted(self, base: Node, atom: Atom) -> Node:
        span = Span(min(base.span.start, atom.span.start), max(base.span.end, atom.span.end))
        lowered = atom.text == "_"
        if isinstance(base, syntax.Brace) and isinstance(base.label, syntax.Empty) and atom.parts:
            return replace(base, label=read_side(atom.parts[0]) if atom.parts[0] else base.label, span=span)
        if atom.parts and not atom.parts[0]:
            return base
        if atom.parts:
            script = self.inner(atom.span, raised=not lowered).script(atom.parts[0], atom.span)
        elif atom.kind is Kind.TRANSPOSE:
            script = syntax.Symbol("T", span=atom.span)
        else:
            script = syntax.Label(atom.text, span=atom.span)
        if isinstance(base, syntax.Script):
            if lowered and base.sub is None:
                return replace(base, sub=script, span=span)
            if not lowered and base.sup is None:
                return replace(base, sup=script, span=span)
            if not lowered and _is_primes(base.sup) and _is_primes(script):
                return replace(base, sup=_primes([base.sup, script]), span=span)
        return syntax.Script(base, script if lowered else None, None if lowered else script, span=span)

    def script(self, atoms: Sequence[Atom], around: Span) -> Node:
        if len(atoms) > 1 and all(atom.kind is Kind.LETTER for atom in atoms):
            name = "".join(atom.text for atom in atoms)
            if name in spellings.SCRIPT_NAMES:
                return syntax.Word(name, span=span_of(atoms))
        if len(atoms) > 1 and all(atom.text == "+" for atom in atoms):
            return syntax.Label("++", span=span_of(atoms))
        if self.raised and atoms[0].kind is Kind.SCRIPT and len(atoms) == 1 and atoms[0].text == "^":
            return (
                self.inner(around, raised=True).script(atoms[0].parts[0], around)
                if atoms[0].parts[0]
                else syntax.Empty()
            )
        atoms = [
            atom._replace(kind=Kind.MARK) if atom.text == "'" and at == 0 else atom for at, atom in enumerate(atoms)
        ]
        if not self.raised and len(atoms) == 2:  # A_{i \cdot} is a row
            atoms = [atom._replace(kind=Kind.MARK) if atom.text in ("cdot", "*") else atom for atom in atoms]
            if Kind.MARK in (atoms[0].kind, atoms[1].kind) and atoms[1].text != "'":
                return syntax.Sequence(tuple(map(self.lone, atoms)), (",",), span=span_of(atoms))
        node = self.expression(atoms, around)
        if isinstance(node, syntax.Juxtaposition) and all(map(_is_primes, node.items)):
            return _primes(node.items)
        return node.body if isinstance(node, syntax.Group) else node

    def primary(self, atom: Atom) -> Node:
        span, text = atom.span, atom.text
        match atom.kind:
            case Kind.LETTER:
                plain = atom.detail == "italic" or (self.raised and text == "T")
                return syntax.Symbol(text, "" if plain else atom.detail, span=span)
            case Kind.TRANSPOSE:
                return syntax.Symbol("T", span=span)
            case Kind.NUMBER:
                return _number(atom)
            case Kind.WORD | Kind.TEXT:
                return syntax.Word(text, span=span)
            case Kind.OPERATOR:
                return syntax.Operator(text, span=span)
            case Kind.DOTS:
                return syntax.Dots(text, span=span)
            case Kind.MARK:
                return syntax.Label(text, span=span)
            case Kind.FENCE:
                return self.inner(span).fence(atom)
            case Kind.FRACTION:
                return self.fraction(text, atom.parts, span)
            case Kind.ENVIRONMENT:
                return self.inner(span).environment(atom)
            case Kind.GROUP | Kind.ROOT | Kind.ACCENT | Kind.BRACE:
                return self.inner(span, self.raised).wrapped(atom)
        raise _Unreadable(f"{_shown(atom)} stands where an operand should", span)

    def wrapped(self, atom: Atom) -> Node:
        span = atom.span
        body = self.expression(atom.parts[0], span)
        if atom.kind is Kind.GROUP:
            return syntax.Group(body, span=span) if isinstance(body, _SEVERAL) else replace(body, span=span)
        if atom.kind is Kind.ROOT:
            return syntax.Root(body, self.expression(atom.parts[1], span) if atom.parts[1] else None, span=span)
        if atom.kind is Kind.BRACE:
            return syntax.Brace(body, syntax.Empty(span=span), span=span)
        return _accented(atom.text, body, span)

    def fraction(self, name: str, parts: Sequence[Sequence[Atom]], span: Span) -> Node:
        over, under = (_ungrouped(self.inner(span).expression(part, span)) for part in parts)
        if name == "binom":
            return syntax.Fence(name, name, (over, under), (",",), span=span)
        return syntax.Fraction(over, under, span=span)

    def fence(self, atom: Atom) -> Node:
        inside, span = atom.parts[0], atom.span
        if not is_matched(atom):
            raise _Unreadable(f"the bracket {atom.text} is closed by {atom.detail}", span)
        if len(inside) == 1 and inside[0].kind is Kind.ENVIRONMENT:
            if atom.text + atom.detail == "{.":
                return self.cases(inside[0].parts[0], span)
            if atom.text in "([" and inside[0].text in ("array", "matrix", "smallmatrix"):
                return self.matrix(inside[0].parts[0], span)
            column = [item for item in inside[0].parts[0] if item.kind is not Kind.COLUMN]
            if atom.text in "([" and inside[0].text in spellings.DISPLAYS and is_column(column):
                return self.matrix(column, span)
        if atom.text in "([":
            inside = with_spaces_as_commas(inside, atom.text)
        items, separators = self.items(inside, span)
        return syntax.Fence(atom.text, atom.detail, tuple(map(_ungrouped, items)), separators, span=span)

    def environment(self, atom: Atom) -> Node:
        name, body, span = atom.text, atom.parts[0], atom.span
        if name in spellings.CASES:
            return self.cases(body, span)
        if name in spellings.DISPLAYS:
            if is_column([item for item in body if item.kind is not Kind.COLUMN]):
                raise _Unreadable(f"the rows of {name} inside an expression are not read", span)
            return self.expression(body, span)
        if name not in spellings.MATRICES:
            raise _Unreadable(f"unknown environment {name}", span)
        matrix, bar = self.matrix(body, span), spellings.MATRICES[name]
        return syntax.Fence(bar, bar, (matrix,), span=span) if bar else matrix

    def matrix(self, body: Sequence[Atom], span: Span) -> Node:
        rows = [tuple(self.cell(cell, span) for cell in row) for row in matrix_cells(body)]
        if not rows:
            raise _Unreadable("a matrix is empty", span)
        return syntax.Matrix(tuple(rows), span=span)

    def cell(self, atoms: Sequence[Atom], around: Span) -> Node:
        while atoms and atoms[-1].kind is Kind.SEPARATOR and atoms[-1].text != ":":
            atoms = atoms[:-1]
        if all(atom.kind in _PADDING for atom in atoms):
            return syntax.Empty(span=span_of(atoms) if atoms else around)
        if len(atoms) > 2 and atoms[0].text == atoms[-1].text == "-":
            atoms = [atom for atom in atoms if atom.text != "-"] if is_ruled(atoms) else atoms
        return _ungrouped(self.expression(atoms, around))

    def cases(self, body: Sequence[Atom], span: Span) -> Node:
        values, conditions = [], []
        for row in table(body):
            value, condition = value_and_condition([cell for cell in row if cell])
            values.append(self.cell(value, span))
            conditions.append(self.cell(condition, span))
        return syntax.Cases(tuple(values), tuple(conditions), span=span)


def _refuse_faults(atoms: Sequence[Atom]) -> None:
    for atom in atoms:
        if atom.kind is Kind.FAULT:
            raise _Unreadable(atom.text, atom.span, atom.detail)
        if atom.kind is Kind.OPEN:
            raise _Unreadable(f"the bracket {atom.text} is never closed", atom.span)
        if atom.kind is Kind.CLOSE:
            raise _Unreadable(f"the bracket {atom.text} was never opened", atom.span)


def _apart_from_dots(item: list[Atom]) -> list[list[Atom]]:
    """An item of a list or a sum, without the dots at either end that lack their own comma or sign."""
    if len(item) < 2 or any(atom.kind is Kind.RELATION for atom in item):
        return [item]
    if item[0].kind is Kind.DOTS and item[1].kind not in (Kind.SIGN, Kind.INFIX, Kind.SCRIPT):
        return [item[:1], item[1:]]
    return [item[:-1], item[-1:]] if item[-1].kind is Kind.DOTS and item[-2].kind in OPERAND_ENDS else [item]


def _with_separators(atoms: Sequence[Atom]) -> list[Atom]:
    """The atoms with each bar, colon and full stop made the separator, mark or operator that its place shows."""
    result: list[Atom] = []
    for at, atom in enumerate(atoms):
        after_operand = bool(result) and result[-1].kind in OPERAND_ENDS
        following = atoms[at + 1] if at + 1 < len(atoms) else None
        if atom.kind is Kind.SIGN and not result and following and following.kind is Kind.BAR:
            atom = atom._replace(kind=Kind.MARK)  # the result of a test, as in P(+ | D)
        elif atom.kind is Kind.BAR:
            if (not after_operand and not (result and result[-1].text == "cdot")) or following is None:
                raise _Unreadable("a bar is never closed" if following else "a bar was never opened", atom.span)
            if not (following.text == "_" and atom.text == "|" and after_operand):
                atom = atom._replace(kind=Kind.SEPARATOR)
        elif atom.kind is Kind.SEPARATOR and atom.text == ":":
            if not after_operand or following is None or following.kind is Kind.SEPARATOR:
                atom = atom._replace(kind=Kind.MARK)
        elif atom.kind is Kind.SEPARATOR and atom.text == ".":
            atom = atom._replace(kind=Kind.INFIX, text="cdot")
        elif atom.kind is Kind.JOIN and atom.text in ("for", "and"):
            if not after_operand:
                continue
            atom = atom._replace(kind=Kind.SEPARATOR, text=",")
        result.append(atom)
    return result


def _with_marks(atoms: Sequence[Atom]) -> list[Atom]:
    """A superscript such as `{*T}` or `{(k)-}`, with the operators at its ends made marks."""
    result = list(atoms)
    if result[0].text in ("*", "perp") and result[0].kind in _LABELS:
        result[0] = result[0]._replace(kind=Kind.MARK)
    if result[-1].text in _LABELS.get(result[-1].kind, ()):
        result[-1] = result[-1]._replace(kind=Kind.MARK)
    return result


def _number(atom: Atom) -> Node:
    text, span = atom.text, atom.span
    if len(text) > limits.NUMBER_LENGTH:
        raise _Unreadable(f"a number goes past the limit of {limits.NUMBER_LENGTH} digits", span)
    if len(text) > 1 and text[0] == "0" and "." not in text:  # the indices of a_{01}
        return _side_by_side([syntax.Number(fractions.Fraction(digit), span=span) for digit in text])
    font = atom.detail if text in ("0", "1") and atom.detail in ("bold", "blackboard") else ""
    return syntax.Number(
        fractions.Fraction(text if "." in text else int(text)), font, len(text.partition(".")[2]), span=span
    )


def _accented(name: str, body: Node, span: Span) -> Node:
    if isinstance(body, syntax.Symbol):
        return replace(body, accents=(*body.accents, name), span=span)
    if isinstance(body, syntax.Number) and name == "vec":
        return replace(body, font="bold", span=span)
    if isinstance(body, syntax.Script) and isinstance(body.base, syntax.Symbol):
        powered = isinstance(body.sup, syntax.Number | syntax.Sum)
        if not powered or name in ("hat", "tilde"):  # the mean of x^2 is not the square of the mean
            return replace(body, base=_accented(name, body.base, body.base.span), span=span)
    return syntax.Accent(name, body, span=span)


def _is_primes(node: Node | None) -> bool:
    return isinstance(node, syntax.Label) and node.mark[0] == "'"


def _primes(nodes: Sequence[Node | None]) -> Node:
    labels = [node for node in nodes if isinstance(node, syntax.Label)]
    return syntax.Label("".join(label.mark for label in labels), span=_over(labels))


def _ungrouped(node: Node) -> Node:
    return node.body if isinstance(node, syntax.Group) else node


def _side_by_side(items: Sequence[Node]) -> Node:
    return items[0] if len(items) == 1 else syntax.Juxtaposition(tuple(items), span=_over(items))


def _over(nodes: Sequence[Node]) -> Span:
    return Span(min(node.span.start for node in nodes), max(node.span.end for node in nodes))


def _shown(atom: Atom) -> str:
    return "\\" + atom.text if atom.text.isalpha() and atom.kind is not Kind.JOIN else atom.text
