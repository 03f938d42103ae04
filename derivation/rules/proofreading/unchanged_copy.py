"""A line or a term that was copied from its neighbour and not changed: `a_1 = x + 1` over `a_1 = y + 1`."""

from collections.abc import Iterator
from itertools import pairwise

from derivation.rules.proofreading.trees import changed_leaves
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_SIDE_BY_SIDE = (s.Join.ROW, s.Join.COMMA, s.Join.AND)


def unchanged_copies(written: Written, _: Notes) -> Iterator[Suspicion]:
    plain = {id(each) for each in written.equations if len(each.sides) == 2 and not each.remarks}
    for one, other in pairwise(written.statements):
        if {id(one), id(other)} <= plain and other.join in _SIDE_BY_SIDE and one.signs == other.signs:
            yield from _of_neighbours(one, other, written)
    if len(written.statements) == 1 and len(written.sides) <= 2 and not written.statements[0].continues:
        yield from _of_operands(written)


def _of_neighbours(one: s.Statement, other: s.Statement, written: Written) -> Iterator[Suspicion]:
    """Rows that all have one left side are a derivation, and numbers side by side are alternatives."""
    (name, value), (next_name, next_value) = one.sides, other.sides
    if name != next_name or not _subscripts(name) or not (changes := changed_leaves(value, next_value)):
        return
    has_others = any(each.sides[0] != name for each in written.statements)
    is_derivation = other.join == s.Join.ROW and not (
        written.survey.mention(name) and (has_others or len(written.statements) == 2)
    )
    is_alternative = isinstance(value, s.Number) and not has_others
    if not (is_derivation or is_alternative or _are_substituted(changes, written)):
        yield Suspicion(next_name, f"{unparse(name)} is given two values, one after the other")


def _are_substituted(changes: list[tuple[s.Node, s.Node]], written: Written) -> bool:
    """Whether the second line may be the first with a value put in, or with two factors in the other order."""
    olds, news = ({each[side] for each in changes} for side in (0, 1))
    is_evaluated = any(isinstance(old, s.Number) != isinstance(new, s.Number) for old, new in changes)
    is_estimate = any("hat" in getattr(each, "accents", ()) for each in olds | news)
    return olds == news or is_evaluated or is_estimate or any(each.sides[0] in olds for each in written.statements)


def _of_operands(written: Written) -> Iterator[Suspicion]:
    """`d_2 + d_2` or `f(x_1) - f(x_1)`, in a formula that does not go on to simplify it."""
    is_simplified = any(isinstance(each, s.Number) for each in written.sides)
    for node in () if is_simplified else written.nodes:
        operands = s.children(node) if type(node) in (s.Sum, s.Fraction) else ()
        if len(operands) == 2 and operands[0] == operands[1] and (indices := _subscripts(operands[0])):
            is_numbered = any(isinstance(each, s.Number) for each in indices)
            if is_numbered or written.survey.mention(operands[0]):
                yield Suspicion(operands[1], f"{unparse(operands[0])} stands twice, with the same index")


def _subscripts(node: s.Node) -> list[s.Node]:
    """All that is written under the letters of an expression."""
    scripts = (each for each in s.walk(node) if isinstance(each, s.Script) and isinstance(each.base, s.Symbol))
    return [part for each in scripts if each.sub for part in s.walk(each.sub)]
