r"""Values by cases, and membership of an interval or a finite set: `x \in [0, 1)`, `y \in \{-1, +1\}`."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from derivation import terms as t
from derivation.meaning import operations
from derivation.meaning.analysis.bound import infinity
from derivation.meaning.context import Draft, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import ZERO, bare, is_numeral
from derivation.meaning.records import Statement
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Quality

Build = Callable[[], t.Proposition]
_MOST_MEMBERS = 4


def _all(parts: list[Build]) -> Build:
    return parts[0] if len(parts) == 1 else lambda: t.And(*(part() for part in parts))


def _compared(reader: Reader, left: Draft, sign: str, right: Draft) -> Build:
    left, right = (
        operations.spread(reader, own, other) if reader.is_scalar(own) and not reader.is_scalar(other) else own
        for own, other in ((left, right), (right, left))
    )
    operations.alike(reader, (left, right), "cannot compare {} and {}")
    return lambda: t.Relation(sign, left.term, right.term)


def _bounded(space: s.Node) -> s.Fence | None:
    fence = space.base if isinstance(space, s.Script) and space.sub is None else space
    return fence if isinstance(fence, s.Fence) and set(fence.separators) == {","} else None


def restricts(space: s.Node) -> bool:
    """Whether it is an interval between numbers, or a few numbers in braces, or a power of either."""
    fence = _bounded(space)
    if fence is None or not all(is_numeral(item) or infinity(item) for item in fence.items):
        return False
    is_set = fence.open == "{" and len(fence.items) <= _MOST_MEMBERS and not any(map(infinity, fence.items))
    return is_set or (fence.open in "([" and len(fence.items) == 2 and not all(map(infinity, fence.items)))


def _within(reader: Reader, value: Draft, fence: s.Fence) -> list[Build]:
    """In each entry."""
    if fence.open != "{":
        signs = (">" if fence.open == "(" else ">=", "<" if fence.close == ")" else "<=")
        ends = zip(signs, fence.items, strict=True)
        return [_compared(reader, value, sign, reader.read(end)) for sign, end in ends if not infinity(end)]
    members = [operations.spread(reader, reader.read(item), value) for item in fence.items]

    def build() -> t.Proposition:
        gaps = [t.minus(value.term, member.term) for member in members]
        product = t.Mul(*gaps) if value.term.shape == t.SCALAR else reduce(t.Hadamard, gaps)
        return t.equal(product, t.Zeros(*product.shape))

    return [build]


def membership(reader: Reader, statement: Statement) -> Build | None:
    if statement.sign != "in" or not restricts(statement.rhs) or not (fence := _bounded(statement.rhs)):
        return None
    subjects = statement.lhs.items if isinstance(statement.lhs, s.Sequence) else (statement.lhs,)
    return _all([part for subject in subjects for part in _within(reader, reader.read(subject), fence)])


def _condition(reader: Reader, node: s.Node) -> list[Build]:
    node = bare(node)
    if isinstance(node, s.Sequence) and set(node.separators) == {","}:
        return [part for item in node.items for part in _condition(reader, item)]
    if isinstance(node, s.Relation):
        fence = _bounded(node.sides[1])
        if node.signs == ("in",) and fence and fence.open in "([" and len(fence.items) == 2:
            return _within(reader, operations.as_scalar(reader, reader.read(node.sides[0]), "a condition"), fence)
        if set(node.signs) <= {"=", "!=", *t.ORDERS}:
            sides = [reader.read(side) for side in node.sides]
            if all(map(reader.is_scalar, sides)):
                return [_compared(reader, *link) for link in zip(sides, node.signs, sides[1:], strict=False)]
    raise Unreadable(f"the case {unparse(node)} is not understood", at=node.span)


def _is_density_of_data(reader: Reader, node: s.Cases) -> bool:
    """Whether it is the body of a density that is 0 outside its one case, and is taken at a member such as x_i."""
    own = (each.name for each in reader.expanding if each.body is node)
    is_density = any(name.font == "density" or reader.scope.trait(name, Quality.DENSITY) for name in own)
    points = (reader.scope.survey.mention(each.node) for each in reader.arguments.values() if each.node)
    return is_density and node.values[1:] == (ZERO,) and any(named and named.indices for named in points)


def by_cases(reader: Reader, node: s.Cases) -> Draft:
    written = node.conditions[:-1] if isinstance(node.conditions[-1], s.Empty) else node.conditions
    if not written or any(isinstance(each, s.Empty) for each in written):
        raise Unreadable("a case has no condition", at=node.span)
    if _is_density_of_data(reader, node):
        reader.remark("the data are read as lying where their density is not zero")
        return reader.read(node.values[0])
    conditions = [_all(_condition(reader, each)) for each in written]
    values = operations.alike(reader, [reader.read(value) for value in node.values], "the cases are {} and {}")

    def build() -> t.Term:
        return t.Cases([value.term for value in values], [condition() for condition in conditions])

    return replace(values[0], number=None, build=build)
