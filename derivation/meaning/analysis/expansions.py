r"""Expansions about a point: `e^x = 1 + x + O(x^2)`, `... + o(\|h\|)`, `... + O(1/n)` and `1 + x + x^2 + \cdots`.

Such an equation says that its sides have one Taylor polynomial, up to the degree that the remainder leaves.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import UNIT, bare, items_of, letter_of, without_superscript
from derivation.meaning.records import Statement
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import ONE
from derivation.terms.degrees import degree

_RECIPROCAL = t.Var(r"\varepsilon")


class _Remainder(NamedTuple):
    small: s.Node  # x, or x - a
    degree: int  # the highest that must agree
    is_reciprocal: bool  # it is 1/small that tends to zero


def _argument(term: s.Node) -> tuple[s.Node, bool] | None:
    """What an O or an o holds, and whether it is the little one."""
    match items_of(term):
        case (s.Symbol("O" | "o" as letter, _, ()), s.Fence("(", ")", (argument,))):
            return argument, letter == "o"
    return None


def _remainder(argument: s.Node, is_little: bool) -> _Remainder:
    node, power = bare(argument), 1
    match node:
        case s.Fraction(top, bottom) | s.Infix((top, bottom), ("/",)) if top == UNIT:
            node, power = bare(bottom), -1
    match node:
        case s.Script(_, _, s.Number(count)) if count.denominator == 1:
            node, power = bare(without_superscript(node)), power * int(count)
        case s.Script(_, _, s.Sum((s.Number(count),), ("-",))) if count.denominator == 1:
            node, power = bare(without_superscript(node)), -power * int(count)
    measured = node.base if isinstance(node, s.Script) and isinstance(node.base, s.Fence) and not node.sup else node
    if isinstance(measured, s.Fence) and measured.open in ("|", "||") and len(measured.items) == 1:
        node = measured.items[0]
    if not power or isinstance(node, s.Number) or (power > 0 and letter_of(node) in customs.GROWING):
        raise Unreadable("a rate of growth is not judged", at=argument.span)
    return _Remainder(node, abs(power) - 1 + is_little, power < 0)


def _split(side: s.Node) -> tuple[s.Node, s.Node | None]:
    """The side without its last term, if that is a remainder or dots, and that term."""
    if not (isinstance(side, s.Sum) and len(side.terms) > 1):
        return side, None
    if isinstance(last := side.terms[-1], s.Dots) or _argument(last):
        return replace(side, terms=side.terms[:-1], signs=side.signs[:-1]), last
    return side, None


def _shown_degree(shown: t.Term, other: t.Term) -> tuple[t.Var, t.Term, int]:
    """The variable, the centre and the degree of terms that dots follow. Their degrees must rise."""
    summands = shown.summands if isinstance(shown, t.Add) else (shown,)
    for variable in t.variables(summands[-1]):
        degrees = [own for summand in summands if (own := degree(summand, variable)) is not None]
        rises = len(degrees) == len(summands) > 1 and all(a < b for a, b in pairwise(degrees))
        if rises and variable in t.variables(other):
            shifts = {part for part in t.subterms(shown) if isinstance(part, t.Add) and variable in part.summands}
            if len(shifts := shifts - {shown}) < 2:
                others = [part for shift in shifts for part in shift.summands if part != variable]
                return variable, t.Neg(t.Add(*others)) if others else t.Zeros(*variable.shape), degrees[-1]
    raise Unreadable("the pattern of the dots is not clear", "write it as a sum over an index")


def _variable_and_centre(reader: Reader, small: s.Node) -> tuple[Draft, Draft]:
    if isinstance(small, s.Sum) and small.signs == ("+", "-"):
        variable, centre = operations.alike(reader, list(map(reader.read, small.terms)), "cannot subtract {} and {}")
        return variable, centre
    if isinstance(small, s.Sum) or not reader.scope.survey.mention(small):
        raise Unreadable(f"a remainder in {unparse(small)} is not understood", at=small.span)
    variable = reader.read(small)
    return variable, operations.spread(reader, constant(ONE - 1), variable)


def expansion(reader: Reader, statement: Statement) -> Callable[[], t.Proposition] | None:
    (lhs, left_rest), (rhs, right_rest) = _split(statement.lhs), _split(statement.rhs)
    rests = [rest for rest in (left_rest, right_rest) if rest is not None]
    if not rests or statement.sign != "=":
        return None
    left, right = operations.alike(
        reader, [reader.read(lhs), reader.read(rhs)], "the left side is {} but the right side is {}"
    )
    remainders = [_remainder(*found) for rest in rests if (found := _argument(rest))]
    if len({(each.small, each.is_reciprocal) for each in remainders}) > 1 or 0 < len(remainders) < len(rests):
        raise Unreadable("the two remainders are not of one kind")

    def agreeing(variable: t.Var, centre: t.Term, highest: int) -> t.Proposition:
        reader.remark(f"the sides are compared up to degree {highest} in {variable.name}")
        return t.equal(*(t.Taylor(side.term, [variable], [centre], highest) for side in (left, right)))

    def with_dots() -> t.Proposition:
        pairs = [(left.term, right.term)] * bool(left_rest) + [(right.term, left.term)] * bool(right_rest)
        return agreeing(*min((_shown_degree(*pair) for pair in pairs), key=lambda found: found[2]))

    if not remainders:
        return with_dots
    remainder = min(remainders, key=lambda each: each.degree)
    moving, centre = _variable_and_centre(reader, remainder.small)

    def build() -> t.Proposition:
        variable, gap = moving.term, t.minus(left.term, right.term)
        if not isinstance(variable, t.Var) or variable not in t.variables(gap):
            raise Unreadable(f"nothing says how the sides depend on {unparse(remainder.small)}")
        if remainder.is_reciprocal:
            reader.remark(f"the sides are compared up to degree {remainder.degree} in 1/{variable.name}")
            near_zero = t.At(gap, variable, t.Div(t.Constant(1), _RECIPROCAL))
            return t.equal(t.Taylor(near_zero, [_RECIPROCAL], [t.Constant(0)], remainder.degree), t.Zeros(*gap.shape))
        if (degree((right if right_rest else left).term, variable) or 0) > remainder.degree + 1:
            raise Unreadable("a rate of growth is not judged")
        if any(_is_a_value(part, variable) for part in t.variables(gap)):
            reader.doubt(f"other symbols may depend on {variable.name}")
        return agreeing(variable, centre.term, remainder.degree)

    return build


def _is_a_value(other: t.Var, variable: t.Var) -> bool:
    """Whether it is a name such as x_{k+1} or y', which may well be the result of a step of that length."""
    return other != variable and (bool(other.indices) or "'" in other.name or "+" in other.name)
