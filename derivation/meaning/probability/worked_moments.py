"""Moments whose values the notes have worked out, as in E[M] = ... = n/(n+1), where the law of M was not understood.

Later steps that have only such moments are about those values.
"""

from dataclasses import replace

from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader
from derivation.meaning.definitions import expand
from derivation.meaning.functions import function_named
from derivation.meaning.names import Name, angled, bare, items_of, joined
from derivation.meaning.probability.calls import behind_step
from derivation.meaning.probability.expectations import MOMENTS
from derivation.meaning.records import Definition, Statement
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import Token
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_HEADS: dict[str, s.Node] = {"e": s.Symbol("E", "blackboard"), "var": s.Word("Var"), "cov": s.Word("Cov")}
_KIND, _E = "moment", s.Symbol("E")


def _name(head: s.Node, following: Token) -> Name | None:
    """One name for all the spellings of a moment."""
    base, sub = (head.base, head.sub) if isinstance(head, s.Script) and head.sup is None else (head, None)
    if isinstance(base, s.Symbol):
        is_mean = base.letter == "E" and not base.accents
        key = "e" if is_mean else "var" if base.letter == "V" and not base.accents else None
    else:
        key = function_named(base.text) if isinstance(base, s.Word) else None
    while isinstance(following, s.Script):
        following = following.base
    if key not in MOMENTS or not isinstance(following, s.Fence):
        return None
    fence = following if following.open != "|" else s.Fence("[", "]", (following,))
    usual = s.Script(_HEADS[key], sub) if sub else _HEADS[key]
    return Name(unparse(s.Juxtaposition((usual, replace(fence, open="[", close="]")))), "density", sub=_KIND)


def moment_name(node: s.Node) -> Name | None:
    """The name of the moment that is all of this expression."""
    if operand := angled(node):
        return _name(_HEADS["e"], s.Fence("[", "]", (operand,)))
    head, *rest = items_of(bare(node))
    return _name(head, rest[0]) if len(rest) == 1 and isinstance(rest[0], s.Fence) else None


def bracketed_moment(scope: Scope, node: s.Node) -> s.Node:
    """Var(X) for `Var X`, and E(X^2) for `E X^2` in notes whose E is a mean, or for angle brackets."""
    if operand := angled(node):
        return s.Juxtaposition((_HEADS["e"], s.Fence("[", "]", (operand,), span=node.span)), span=node.span)
    head, *rest = items_of(node)
    if not rest or isinstance(rest[0], s.Fence) or (head == _E and "average" not in scope.survey.uses[Name("E")]):
        return node
    call = s.Juxtaposition((head, s.Fence("(", ")", (joined(tuple(rest)),))))
    return call if moment_name(call) and head != s.Symbol("V") and not _names_in([call.items[1]]) else node


def is_worked_moment(definition: Definition) -> bool:
    return definition.name.sub == _KIND


def _names_in(nodes: list[s.Node]) -> set[Name]:
    parts = [each for node in nodes for each in s.walk(node)]
    angles = {name for each in parts if angled(each) and (name := moment_name(each))}
    return angles | {name for pair in s.adjacent(parts) if (name := _name(*pair))}


def with_value(scope: Scope, moment: s.Node, value: s.Node) -> Scope:
    name = moment_name(moment)
    if name is None or _names_in([value]):
        return scope
    return scope.defining(Definition(name, (), None, value, f"{unparse(moment)} = {unparse(value)}", scope.place))


def _in_force(scope: Scope, name: Name, operand: s.Node) -> Definition | None:
    """A value ends where its variable gets a law, a shape or a definition."""
    value = next(iter(scope.definitions.get(name, ())), None)
    if value is None:
        return None
    names = scope.survey.names(operand)
    laws = (each for each in scope.assumptions if each.quality or getattr(each.content, "sign", "") == "sim")
    places = [each.place for each in laws if names & scope.survey.names(each.nodes[0])]
    places += [scope.declarations[each].place for each in names & scope.declarations.keys()]
    places += [scope.definitions[each][0].place for each in names & scope.definitions.keys()]
    return None if any(each.passage > value.place.passage for each in places) else value


def worked_value(reader: Reader, head: s.Node, following: Token) -> Draft | None:
    """A step that evaluates the moment anew, or has other moments too, may pass by the value but is not held to it."""
    scope, goal = reader.scope, reader.progress.goal
    name = _name(head, following)
    if goal is None or name is None or reader.progress.strict or not isinstance(following, s.Node):
        return None
    if (value := _in_force(scope, name, following)) is None or _repeats(goal, name, value):
        return None
    values = [scope.definitions.get(each) for each in _names_in(behind_step(reader))]
    is_natural = moment_name(goal.lhs) is None and all(each and not scope.is_stale(each[0].place) for each in values)
    costs = {"as worked out": NATURAL, "by its law": PLAUSIBLE}
    if not is_natural:
        costs = {"by its law": NATURAL, "as worked out": PLAUSIBLE}
    return expand(reader, value, ()) if reader.ask("densities' moments", None, costs) == "as worked out" else None


def _repeats(goal: Statement, name: Name, value: Definition) -> bool:
    """What was taken on trust is not proved by saying it again."""
    return moment_name(goal.lhs) == name and goal.rhs == value.body
