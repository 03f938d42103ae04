"""Brackets that hold an argument and no factor, after a name that was declared or defined with no parameter.

So it is in x(0), A(t), x[k + 1] and R(theta). One sure argument makes the name a function throughout the step.
"""

from collections.abc import Iterator, Sequence

from derivation.meaning import customs
from derivation.meaning.context import Reader
from derivation.meaning.names import EULER_AND_PI, UNIT, Name, items_of, letter_of, unsigned
from derivation.meaning.records import Definition
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import fence_of
from derivation.syntax.latex import syntax as s


def is_array_function(reader: Reader, name: Name, argument: s.Node) -> bool:
    scope = reader.scope
    if not is_declared_an_array(scope, name):
        return False
    may_act = scope.declarations[name].cols != UNIT
    arguments = (argument, *_arguments_of(scope, name, _nodes(reader)))
    return any(is_a_time(scope, each) or _is_lone(scope, each, may_act=may_act) for each in arguments)


def is_formula_function(reader: Reader, name: Name, argument: s.Node) -> bool:
    """Whether it is the likes of y(a) after y = x^2. A number is sure in a side y(3), but not in p(1) + q(0)."""
    scope = reader.scope
    definition = next(iter(scope.definitions.get(name, ())), None)
    if not (definition and open_letters(scope, definition)):
        return False
    whole_sides = [each for each in reader.progress.sides if len(items_of(each)) == 2]
    if any(isinstance(each, s.Number) for each in _arguments_of(scope, name, whole_sides)):
        return True
    arguments = (argument, *_arguments_of(scope, name, _nodes(reader)))
    return any(_is_lone(scope, each, may_act=name.is_capital) for each in arguments)


def open_letters(scope: Scope, definition: Definition) -> list[Name]:
    """The letters behind a definition that are neither defined nor given a value."""
    behind = scope.closure(scope.survey.names(definition.body)) - EULER_AND_PI
    letters = (name for name in behind if name.font != "word")
    return [name for name in letters if not (name in scope.definitions or scope.has_a_value(name))]


def _arguments_of(scope: Scope, name: Name, nodes: Sequence[s.Node]) -> Iterator[s.Node]:
    return (each for head, each in _bracketed(nodes) if _is_named(scope, head, name))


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
    own = sum(_is_named(scope, head, name) for head in heads)
    said = [node for each in scope.assumptions for node in each.nodes]
    said += [each.body for found in scope.definitions.values() for each in found[:1]]
    return (
        isinstance(argument, s.Symbol)
        and nodes.count(argument) == len(heads)
        and nodes.count(s.Symbol(name.letter, name.font, name.accents)) == own > 0
        and not any(map(scope.survey.varies, nodes))
        and not any(argument in scope.survey.leaves(each) for each in said)
    )


def _is_lone(scope: Scope, argument: s.Node, *, may_act: bool) -> bool:
    """`may_act` says that it follows what may be a matrix, which acts on a lone vector in brackets, as in T(v)."""
    lone = unsigned(argument)
    if may_act:
        return _is_one_of(scope, lone, customs.ANGLE.set | customs.TIME.set)
    is_raised = isinstance(lone, s.Script) and lone.sup is not None  # as in (a^l)^T, which needs its brackets
    return scope.survey.mention(lone) is not None and not is_raised


def _is_named(scope: Scope, node: s.Node, name: Name) -> bool:
    return (named := scope.survey.mention(node)) is not None and named.name == name


def _is_one_of(scope: Scope, node: s.Node, letters: frozenset[str]) -> bool:
    letter = letter_of(node) or ""
    return letter in letters and not is_declared_an_array(scope, Name(letter))


def is_declared_an_array(scope: Scope, name: Name) -> bool:
    declared = scope.declarations.get(name)
    return declared is not None and declared.parameters is None and not declared.is_of_a_number


def _nodes(reader: Reader) -> list[s.Node]:
    return [node for side in reader.progress.sides for node in s.walk(side)]


def _bracketed(nodes: Sequence[s.Node]) -> Iterator[tuple[s.Node, s.Node]]:
    """Each factor that stands before brackets with one item, and that item."""
    for head, after in s.adjacent(nodes):
        if (fence := fence_of(after)) and fence.open != "{" and len(fence.items) == 1:
            yield head, fence.items[0]
