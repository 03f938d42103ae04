"""An equation that may be an earlier one rearranged, as u = (v - b) / a is v = a u + b."""

from dataclasses import replace

from derivation.meaning.names import Name
from derivation.meaning.records import Assumption, Definition, Statement
from derivation.meaning.scope import Scope
from derivation.rules import stipulations
from derivation.rules.links import Link
from derivation.syntax.latex import syntax as s

_FEWEST_SYMBOLS = 2
_NEAR = 4  # paragraphs


def source_of(link: Link, scope: Scope) -> Definition | Assumption | None:
    """The latest equation, nearby or in the section, that has the same symbols, and another left side.

    One with the same left side may well be another case, or another model.
    """
    own = _stems(scope, link.left.node, link.right.node)
    if link.statement.sign != "=" or len(own) < _FEWEST_SYMBOLS:
        return None
    equations: list[Definition | Assumption] = [each for family in scope.definitions.values() for each in family[:1]]
    equations += stipulations.equations(scope)
    found = [
        each
        for each in equations
        if (each.place.section == scope.place.section or scope.place.paragraph - each.place.paragraph <= _NEAR)
        and (sides := _sides(each))
        and sides[0] != link.left.node
        and _stems(scope, *sides) == own
    ]
    return max(found, key=lambda each: (each.place.paragraph, each.place.line or 0), default=None)


def starts_from(side: s.Node, link: Link, scope: Scope) -> bool:
    """Whether the equation that the link rearranges has this side."""
    source = source_of(link, scope)
    return source is not None and side in (_sides(source) or ())


def with_only(source: Definition | Assumption, scope: Scope) -> Scope:
    """The scope with no other definition or equation, and with this one as if it had just been written."""
    shaping = tuple(each for each in scope.assumptions if each.shapes_only)
    if isinstance(source, Definition):
        definitions = {source.name: (replace(source, place=scope.place),)}
        return replace(scope, definitions=definitions, assumptions=shaping)
    return replace(scope, definitions={}, assumptions=(*shaping, replace(source, place=scope.place, passing=False)))


def _sides(equation: Definition | Assumption) -> tuple[s.Node, s.Node] | None:
    if isinstance(equation, Definition):
        return (equation.head, equation.body) if equation.head else None
    said = equation.content
    return (said.lhs, said.rhs) if isinstance(said, Statement) and said.sign == "=" else None


def _stems(scope: Scope, *sides: s.Node) -> set[Name]:
    return {name.stem.plain for side in sides for name in scope.survey.names(side) if name.letter != "I"}
