"""A declared array before brackets that hold an argument and no factor, as in x(0), A(t), x[k + 1] or R(theta)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from derivation.meaning import customs
from derivation.meaning.context import Reader
from derivation.meaning.names import UNIT, Name, items_of, letter_of
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import fence_of
from derivation.syntax.latex import syntax as s


def is_array_function(reader: Reader, name: Name, argument: s.Node) -> bool:
    """One sure argument makes it a function throughout the step."""
    scope = reader.scope
    if not _is_declared_an_array(scope, name):
        return False
    others = (each for head, each in _bracketed(_nodes(reader)) if head == _symbol(name))
    return any(is_a_time(scope, each) or _is_a_lone_argument(scope, name, each) for each in (argument, *others))


def is_a_time(scope: Scope, argument: s.Node) -> bool:
    first, *others = argument.terms if isinstance(argument, s.Sum) else (argument,)
    *factors, last = items_of(first)
    is_counted = _is_one_of(scope, last, customs.TIME.set | customs.INDEX.set)
    lettered = (each for each in factors + others if not isinstance(each, s.Number))
    is_shifted = all(_is_one_of(scope, each, customs.DURATION.set) for each in lettered)
    return isinstance(argument, s.Number) or (is_counted and is_shifted)


def is_a_mere_label(reader: Reader, name: Name, argument: s.Node) -> bool:
    """Whether the array always has this argument, and nothing else in the step or in the notes uses it."""
    scope, nodes = reader.scope, _nodes(reader)
    heads = [head for head, each in _bracketed(nodes) if each == argument]
    said = [node for each in scope.assumptions for node in each.nodes]
    said += [each.body for found in scope.definitions.values() for each in found[:1]]
    return (
        isinstance(argument, s.Symbol)
        and nodes.count(argument) == len(heads)
        and nodes.count(_symbol(name)) == heads.count(_symbol(name)) > 0
        and not any(map(scope.survey.varies, nodes))
        and not any(argument in scope.survey.leaves(each) for each in said)
    )


def _is_a_lone_argument(scope: Scope, name: Name, argument: s.Node) -> bool:
    """A matrix may act on a lone vector in brackets, as in T(v). A column cannot."""
    lone = argument.terms[0] if isinstance(argument, s.Sum) and len(argument.terms) == 1 else argument
    if scope.declarations[name].cols == UNIT:
        return (named := scope.survey.mention(lone)) is not None and not named.powers
    return _is_one_of(scope, lone, customs.ANGLE.set)


def _is_one_of(scope: Scope, node: s.Node, letters: frozenset[str]) -> bool:
    letter = letter_of(node) or ""
    return letter in letters and not _is_declared_an_array(scope, Name(letter))


def _is_declared_an_array(scope: Scope, name: Name) -> bool:
    declared = scope.declarations.get(name)
    return declared is not None and declared.parameters is None and (declared.rows, declared.cols) != (UNIT, UNIT)


def _symbol(name: Name) -> s.Node:
    return s.Symbol(name.letter, name.font, name.accents)


def _nodes(reader: Reader) -> list[s.Node]:
    return [node for side in reader.progress.probability.sides for node in s.walk(side)]


def _bracketed(nodes: Sequence[s.Node]) -> Iterator[tuple[s.Node, s.Node]]:
    """Each factor that stands before brackets with one item, and that item."""
    products = (each.items for each in nodes if isinstance(each, s.Juxtaposition))
    for head, after in (pair for items in products for pair in pairwise(items)):
        if (fence := fence_of(after)) and fence.open != "{" and len(fence.items) == 1:
            yield head, fence.items[0]
