"""Moments where the notes define a density as a named law, perhaps of a vector or under conditions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from derivation.meaning import customs
from derivation.meaning.context import Draft, Reader
from derivation.meaning.names import TRANSPOSE, Name, items_of, subscripts
from derivation.meaning.probability import expectations, laws
from derivation.meaning.probability.arguments import named_in, parted
from derivation.meaning.probability.given_densities import is_by_formulas
from derivation.meaning.records import Definition
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality

_MOST_VARIABLES = 2
_UNSAID = customs.LAW_PARAMETER.set | customs.HYPERPARAMETER.set  # conditions that a moment need not write


class Formula(NamedTuple):
    """The definition of a density."""

    definition: Definition
    variables: list[s.Symbol]
    random: list[Name]  # the X of each x
    conditions: list[s.Node]

    @property
    def names(self) -> set[Name]:
        return {*self.random, *(Name(each.letter, each.font) for each in self.variables)}


def _as_formula(scope: Scope, definition: Definition) -> Formula | None:
    """Of p(x), of f_X(x), and of an f(x) that prose calls a density."""
    head, *rest = items_of(definition.head or s.Empty())
    named = scope.survey.mention(head) if rest else None
    if not (named and named.name.letter in customs.QUOTED_DENSITY and isinstance(rest[0], s.Fence)):
        return None
    subjects, conditions = parted(rest[0])
    variables = [each for each in subjects if isinstance(each, s.Symbol)]
    below = subscripts(head.sub) if isinstance(head, s.Script) and head.sub else ()
    capitals = [Name(each.letter) for each in below if isinstance(each, s.Symbol) and each.letter.isupper()]
    if not (named.name.letter == "p" or capitals or scope.trait(named.name, Quality.DENSITY)):
        return None
    is_plain = all(
        not each.font and each.letter.islower() and each.letter not in scope.survey.indices for each in variables
    )
    if variables != subjects or len(variables) > _MOST_VARIABLES or not (is_plain or laws.law_in(definition.body)):
        return None
    random = capitals[: len(variables)] or [Name(each.letter, each.font).capital for each in variables]
    return Formula(definition, variables, random, conditions) if len(random) == len(variables) else None


def names_in(scope: Scope, node: s.Node) -> frozenset[Name]:
    """With a T that is no superscript, which is then a random variable such as a waiting time."""
    nodes = s.walk(node)
    is_raised = any(isinstance(each, s.Script) and each.sup == TRANSPOSE for each in nodes)
    return scope.survey.names(node).union([Name("T")] * (TRANSPOSE in nodes and not is_raised))


def with_named_laws(scope: Scope) -> set[Name]:
    laws = (each for each in scope.assumptions if getattr(each.content, "sign", "") == "sim")
    subjects = (each.nodes[0] for each in laws if not isinstance(each.nodes[0], s.Sequence))
    return {name for each in subjects for name in names_in(scope, each)}


def formula_for(scope: Scope, operand: s.Node, given: Sequence[s.Node] = ()) -> Formula | None:
    """The latest density of all that is random in the operand, under just these conditions."""
    formulas = [each for found in scope.definitions.values() if (each := _as_formula(scope, found[0]))]
    if not formulas:
        return None

    def names_of(nodes: Sequence[s.Node]) -> list[Name]:
        sides = (each.sides[0] if isinstance(each, s.Relation) else each for each in nodes)
        return [named.name if (named := scope.survey.mention(each)) else Name("?") for each in sides]

    stems, lawful = {each.stem for each in names_of(given)}, with_named_laws(scope)
    described = lawful.union(*(each.names for each in formulas))
    random = {
        each
        for each in scope.closure(names_in(scope, operand))
        if each.stem not in stems
        and (each in described or (each.letter in customs.RANDOM_VARIABLE and each not in scope.definitions))
    }
    if not random or (random & lawful and not given):
        return None

    def fits(formula: Formula) -> bool:
        own = names_of(formula.conditions)
        unsaid = (each for each in own if each.stem not in stems)
        is_parameter = all(each.letter in _UNSAID and each not in lawful for each in unsaid)
        return random <= formula.names and stems <= {each.stem for each in own} and is_parameter

    def rank(formula: Formula) -> tuple[int, int, int]:
        return -len(formula.variables), formula.definition.place.paragraph, formula.definition.place.line or 0

    return max(filter(fits, formulas), key=rank, default=None)


def _at_conditions(reader: Reader, formula: Formula, given: Sequence[s.Node]) -> Reader:
    """Given X = a, both X and the x of f(y | x) stand for a."""
    values: dict[Name, Draft] = {}
    for each in given:
        if (named := named_in(reader, each)) and (isinstance(each, s.Relation) or each not in formula.conditions):
            value = reader.read(each.sides[-1] if isinstance(each, s.Relation) else each)
            values |= {named.name: value, named.name.stem: value}
    return replace(reader, arguments={**reader.arguments, **values})


def moment(reader: Reader, key: str, operands: Sequence[s.Node], given: Sequence[s.Node]) -> Draft | None:
    operand = s.Sequence(tuple(operands), (",",) * (len(operands) - 1))
    formula = None if reader.progress.strict else formula_for(reader.scope, operand, given)
    if formula is None or formula.definition in reader.expanding:
        return None
    head, law = formula.definition.head, laws.law_in(formula.definition.body)
    if not (head and law):
        return None
    if not is_by_formulas(reader):
        return None
    laws.rely_on(reader, formula.definition, law)
    inner, own = _at_conditions(reader, formula, given), expectations.distribution(reader, head)
    if len(operands) == 1 and reader.scope.survey.mention(operands[0]) in [(each, (), ()) for each in formula.names]:
        return laws.moment(inner, law, inner.read(formula.variables[0]), is_mean=key == "e")
    return expectations.moment(inner, key, operands, lambda outer, body: expectations.mean(outer, own, body)[0])
