"""Sums over the members of a set, and indicators, each read with arbitrary weights.

What holds for all weights holds for the true ones. Blind to what depends on them: a value.
"""

from collections.abc import Callable
from dataclasses import replace

from derivation import terms as t
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.faults import Mismatch, Unreadable
from derivation.meaning.indices import extent, integer, new_range
from derivation.meaning.kinds import shape_of
from derivation.meaning.names import is_unit, letter_of, rebuilt
from derivation.meaning.reasons import Gap, Gravity
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import ONE, Index

Body = Callable[[Reader], Draft]


def weight(reader: Reader, condition: s.Node, also: tuple[Index, ...] = ()) -> Draft:
    """1 where the condition is met and else 0: exactly so between two indices, and otherwise an unknown."""
    sides, signs = (condition.sides, condition.signs) if isinstance(condition, s.Relation) else ((), ())
    if signs in (("=",), ("!=",)) and all(_counts(reader, side) for side in sides) and not also:
        delta = t.Delta(*(integer(reader, side) for side in sides))
        return scalar(lambda: delta if signs == ("=",) else t.minus(t.Constant(1), delta))
    indices: list[Index] = []
    label = unparse(_anonymous(reader, condition, indices))
    reader.doubt(f"the condition {unparse(condition)} is read as an arbitrary weight", Gap.OPERATOR, Gravity.GRAVE)
    return scalar(lambda: t.Var(f"[{label}]", 1, 1, (*indices, *also)))


def _counts(reader: Reader, node: s.Node) -> bool:
    survey = reader.scope.survey
    return letter_of(node) in (*reader.indices, *reader.progress.free, *survey.indices, "i", "j", "k")


def _anonymous(reader: Reader, node: s.Node, indices: list[Index]) -> s.Node:
    """With a dot for each index, which is listed instead, so that `i in C_k` and `j in C_1` name one weight."""
    if _counts(reader, node) or (isinstance(node, s.Number) and node.value.denominator == 1):
        indices.append(integer(reader, node))
        return s.Label("cdot")

    return rebuilt(node, lambda child: _anonymous(reader, child, indices))


def indicated(head: s.Node, following: object) -> tuple[s.Relation, int] | None:
    """The condition of an indicator such as 1{y = k}, I_{y = k} or [y = k], and how many tokens it takes."""
    if isinstance(head, s.Fence) and head.open == "[":
        inside, length = head, 1
    elif isinstance(head, s.Script) and is_unit(head.base) and head.sub and not head.sup:
        inside, length = s.Fence("{", "}", (head.sub,)) if isinstance(head.sub, s.Relation) else head.sub, 1  # type: ignore[assignment]
    elif is_unit(head) and isinstance(following, s.Fence):
        inside, length = following, 2
    else:
        return None
    items = inside.items if isinstance(inside, s.Fence) else ()
    return (items[0], length) if len(items) == 1 and isinstance(items[0], s.Relation) else None


def over_points(reader: Reader, variable: s.Node, domain: s.Node, body: Body) -> Draft:
    """The sum of the body over the values of a variable that is no index."""
    named = reader.scope.survey.mention(variable)
    own = tuple(integer(reader, index) for index in named.indices) if named else ()
    shape = shape_of(reader, named.name, own, named.name) if named and not named.powers else None
    if named is None or shape is None:
        raise Unreadable(f"{unparse(variable)} is not understood as a variable that runs", at=variable.span)
    name, (rows, cols), size = named.name.member(named.indices), shape, reader.sizes.value
    count = extent(reader, ("points", name.plain))
    index = new_range(reader, "u", ONE, count).symbol
    point = Draft(rows, cols, lambda: t.Var(rf"{{{name.latex}}}_{{\ast}}", size(rows), size(cols), (*own, index)))
    factor = weight(reader, s.Relation((s.Word(name.latex), domain), ("in",)), (*own, index))
    inner = replace(reader.binding({f"point {index}": index}), arguments={**reader.arguments, name: point})
    try:
        value = body(inner)
    except Mismatch as fault:
        fault.is_doubtful |= name not in reader.scope.declarations and not name.is_bold  # its shape is a guess
        raise
    return Draft(value.rows, value.cols, lambda: t.Sum(t.Mul(factor.term, value.term), index, ONE, size(count)))
