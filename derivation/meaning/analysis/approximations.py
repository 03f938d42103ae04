r"""Numbers that are given to a few digits: `\sqrt{2} \approx 1.41`.

The digits that are shown must be right, rounded or cut off. An approximation between formulas is not judged.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

import sympy

from derivation import terms as t
from derivation.meaning import operations
from derivation.meaning.context import Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import TRANSPOSE, Name, bare, is_numeral, unsigned
from derivation.meaning.records import Statement
from derivation.syntax.latex import syntax as s

NOT_JUDGED = "an approximation is judged only where it compares numbers"
_ONE = Fraction(1)
_TEN = s.Number(Fraction(10))
_DEGREE = s.Script(s.Number(_ONE), None, s.Label("circ"))
_LARGEST_EXPONENT = 400
_ROUNDED_INPUT = 2  # a decimal with so many significant digits may itself have been rounded


class _Shown(NamedTuple):
    value: Fraction
    unit: Fraction  # of its last significant digit

    @property
    def digits(self) -> int:
        return len(str(int(abs(self.value) / self.unit)))


def _shown(node: s.Node) -> _Shown | None:
    r"""Of `-1.50`, `3 \times 10^{-4}` or `12\%`."""
    node = bare(node)
    match node:
        case s.Number(value) if node.places or not value:
            return _Shown(value, Fraction(1, 10**node.places))
        case s.Number(value):
            return _Shown(value, Fraction(10) ** (len(str(value)) - len(str(value).rstrip("0"))))
        case s.Sum((term,), ("+" | "-" as sign,)) if own := _shown(term):
            return own._replace(value=-own.value) if sign == "-" else own
        case s.Script(base, None, s.Label("%")) if own := _shown(base):
            return _Shown(own.value / 100, min(own.unit, _ONE) / Fraction(100))
        case s.Infix((first, s.Script(base, None, power)), ("times" | "cdot",)) if base == _TEN and power:
            own, exponent = _shown(first), _shown(power) if is_numeral(power) else None
            if own and exponent and exponent.value.denominator == 1 and abs(exponent.value) < _LARGEST_EXPONENT:
                return _Shown(*(part * Fraction(10) ** int(exponent.value) for part in own))
    return None


def _entries(node: s.Node) -> list[_Shown]:
    """The numbers that a side shows, row by row, if it shows nothing else."""
    if isinstance(node, s.Script) and node.sub is None and node.sup == TRANSPOSE and isinstance(node.base, s.Fence):
        node = node.base
    is_list = isinstance(node, s.Matrix) or (isinstance(node, s.Fence) and node.open in "([" and len(node.items) > 1)
    found = [_shown(cell) for cell in (s.children(node) if is_list else (node,))]
    entries = [entry for entry in found if entry] if all(found) else []
    finest = min((entry.unit for entry in entries), default=Fraction(1))
    return (
        [entry._replace(unit=min(entry.unit, _ONE) if entry.value else finest) for entry in entries]
        if is_list
        else entries
    )


def _calculated(node: s.Node) -> _Shown | None:
    """Of a sum, a product or a quotient of rounded decimals. Its unit is what their units may add up to."""
    node = bare(node)
    if own := _shown(node):
        return own if own.unit < 1 else own._replace(unit=Fraction(0))
    parts = [own for each in s.children(node) if (own := _calculated(each))]
    if len(parts) != len(s.children(node)):
        return None
    if isinstance(node, s.Sum) and set(node.signs) <= {"+", "-"}:
        values = (-own.value if sign == "-" else own.value for sign, own in zip(node.signs, parts, strict=True))
        return _Shown(sum(values, Fraction(0)), sum((own.unit for own in parts), Fraction(0)))
    signs = ("/",) if isinstance(node, s.Fraction) else getattr(node, "operators", ("?",))
    if not (set(signs) <= {"cdot", "times"} or signs == ("/",)) or not all(own.value for own in parts):
        return None
    value = parts[0].value / parts[1].value if signs == ("/",) else prod((own.value for own in parts), start=_ONE)
    return _Shown(value, sum((own.unit * abs(value / own.value) for own in parts), Fraction(0)))


def exact_value(node: s.Node) -> Fraction | None:
    """Of a number, or of a sum, a product or a quotient of numbers."""
    return own.value if (own := _calculated(node)) else None


def _shown_sides(statement: Statement) -> list[tuple[list[_Shown], s.Node]]:
    """The sides that are a number or a matrix of them, or else a right side that is a calculation with decimals."""
    if sides := [(entries, side) for side in (statement.rhs, statement.lhs) if (entries := _entries(side))]:
        return sides
    own = _calculated(statement.rhs)
    return [([own], statement.rhs)] if own and 0 < own.unit < 1 else []


def _as_meant(statement: Statement) -> Statement:
    """`= 0.693...` is an approximation, and one in degrees is compared in degrees."""
    match statement.sign, statement.rhs:
        case "=", s.Juxtaposition((s.Number() as digits, s.Dots())) if digits.places:
            return replace(statement, sign="approx", rhs=digits)
        case "approx", s.Script(number, None, s.Label("circ")) if _shown(number):
            return replace(statement, lhs=s.Fraction(statement.lhs, _DEGREE), rhs=number)
        case "approx", s.Sum((s.Script(number, None, s.Label("circ")),), signs) if _shown(number):
            return replace(statement, lhs=s.Fraction(statement.lhs, _DEGREE), rhs=s.Sum((number,), signs))
    return statement


def shows_a_number(statement: Statement) -> bool:
    return bool(_shown_sides(_as_meant(statement)))


def _inherited(node: s.Node) -> Fraction:
    """The relative error that the rounded decimals in a calculation may carry into its result."""
    if isinstance(unsigned(node), s.Number):
        return Fraction(0)
    exact = {x for each in s.walk(node) if isinstance(each, s.Relation) for x in s.walk(each)}  # the bounds of events
    numbers = (each for each in s.walk(node) if each not in exact)
    decimals = [own for each in numbers if isinstance(each, s.Number) and each.places and (own := _shown(each))]
    return sum((each.unit / 2 / each.value for each in decimals if each.digits >= _ROUNDED_INPUT), Fraction(0))


def _number(value: Fraction) -> t.Term:
    return t.Constant(sympy.Rational(value.numerator, value.denominator))


def _snapped(value: t.Term, shown: _Shown, slack: Fraction) -> t.Term:
    """The number shown, if the value has its digits, and else the value."""
    half, extra = shown.unit / 2, slack * abs(shown.value)
    is_cut = shown.unit < 1 or shown.digits > 1
    low, high = (half * (2 if is_cut and shown.value * way > 0 else 1) + extra for way in (-1, 1))
    above = t.Relation("<" if low > half + extra else "<=", _number(shown.value - low), value)
    below = t.Relation("<" if high > half + extra else "<=", value, _number(shown.value + high))
    return t.Cases([_number(shown.value), value], [t.And(above, below)])


def with_values(reader: Reader, wanted: frozenset[Name]) -> Reader:
    """With the numbers that the notes have lately given to these names, as in "take p = 0.3"."""
    scope, values = reader.scope, {}
    for said in scope.assumptions:
        if isinstance(given := said.content, Statement) and given.sign == "=" and exact_value(given.rhs) is not None:
            named = scope.survey.mention(given.lhs)
            if named and not named.powers and named.name in wanted and not scope.is_stale(said.place):
                values[named.name.member(named.indices)] = reader.read(given.rhs)
                reader.remark(f"{said.text}{said.place}")
    return replace(reader, arguments={**values, **reader.arguments})


def approximation(reader: Reader, statement: Statement) -> Callable[[], t.Proposition] | None:
    statement = _as_meant(statement)
    if statement.sign != "approx":
        return None
    if not (sides := _shown_sides(statement)):
        return None
    shown, side = max(sides, key=lambda pair: max(entry.unit for entry in pair[0]))
    other = statement.lhs if side is statement.rhs else statement.rhs
    valued = with_values(reader, reader.scope.closure(reader.scope.survey.names(other)))
    value, number = operations.alike(
        reader, [valued.read(other), reader.read(side)], "one side is {} but the other is {}"
    )
    slack = _inherited(other)

    def build() -> t.Proposition:
        rows, cols = value.term.shape
        if _has_unknowns(value.term) or rows * cols != len(shown):
            raise Unreadable(NOT_JUDGED)
        reader.remark("a number is compared to the digits that it shows")
        if len(shown) == 1:
            snapped = _snapped(value.term, shown[0], slack)
        else:
            places = [[(i, j) for j in range(cols)] for i in range(rows)]
            snapped = t.Block(
                *(
                    [_snapped(t.entry(value.term, i + 1, j + 1), shown[i * cols + j], slack) for i, j in row]
                    for row in places
                )
            )
        return t.equal(snapped, number.term) if side is statement.rhs else t.equal(number.term, snapped)

    return build


def _has_unknowns(term: t.Term) -> bool:
    bound = {part.variable.name for part in t.subterms(term) if isinstance(part, t.Integral | t.Limit | t.At)}
    return bool(t.unknown_names(term) - bound or t.free_symbols(term))
