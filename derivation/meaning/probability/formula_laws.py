"""Moments and probabilities as integrals, where the notes give the density of their variable by a formula."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.analysis.bound import function_of, point
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.definitions import expand
from derivation.meaning.names import Name, items_of, subscripts
from derivation.meaning.probability import expectations, laws
from derivation.meaning.probability.arguments import named_in, parted
from derivation.meaning.probability.supports import Ends, ends_of, formula_and_orders, orders_in
from derivation.meaning.probability.totals import Body
from derivation.meaning.probability.unknown_laws import is_by_formulas, named_law
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.scope import Definition, Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality

Average = Callable[[Reader, Body], Draft]
_MOST_VARIABLES = 2


class _Density(NamedTuple):
    definition: Definition
    variables: list[s.Node]
    random: list[Name]  # the X of each x
    conditions: list[s.Node]

    @property
    def names(self) -> set[Name]:
        return {*self.random, *(Name(each.letter) for each in self.variables if isinstance(each, s.Symbol))}


def _as_density(scope: Scope, definition: Definition) -> _Density | None:
    """Of p(x), of f_X(x), and of an f(x) that prose calls a density."""
    head, *rest = items_of(definition.head or s.Empty())
    named = scope.survey.mention(head)
    if not (named and named.name.letter in customs.QUOTED_DENSITY and rest and isinstance(rest[0], s.Fence)):
        return None
    variables, conditions = parted(rest[0])
    letters = [each.letter for each in variables if isinstance(each, s.Symbol) and not each.font]
    if len(letters) != len(variables) or len(letters) > _MOST_VARIABLES or any(map(str.isupper, letters)):
        return None
    below = subscripts(head.sub) if isinstance(head, s.Script) and head.sub else ()
    capitals = [Name(each.letter) for each in below if isinstance(each, s.Symbol) and each.letter.isupper()]
    is_density = named.name.letter == "p" or capitals or scope.trait(named.name, Quality.DENSITY)
    if not is_density or (not capitals and {*letters} & scope.survey.indices):  # a sum runs over its values
        return None
    random = capitals[: len(letters)] or [Name(each).capital for each in letters]
    return _Density(definition, variables, random, conditions) if len(random) == len(letters) else None


def _density_for(reader: Reader, operand: s.Node, given: Sequence[s.Node]) -> _Density | None:
    """The latest density of all that is random in the operand, under just these conditions."""
    scope = reader.scope
    densities = [each for found in scope.definitions.values() if (each := _as_density(scope, found[0]))]
    if not densities:
        return None
    stems = {named.name.stem if (named := named_in(reader, each)) else None for each in given}
    names = {each for each in scope.closure(scope.survey.names(operand)) if each.font != "word"}
    described = set[Name]().union(*(each.names for each in densities))
    lawful = {
        name
        for each in scope.assumptions
        if getattr(each.content, "sign", "") == "sim"
        for name in scope.survey.names(each.nodes[0])
    }
    random = {
        each
        for each in names
        if each.stem not in stems
        and (each in described | lawful or (each.letter in customs.RANDOM_VARIABLE and each not in scope.definitions))
    }
    if not random or any("array" in scope.survey.uses[each] for each in random) or (random & lawful and not given):
        return None

    def fits(density: _Density) -> bool:
        own = [named.name for each in density.conditions if (named := named_in(reader, each))]
        unsaid = [each for each in own if each.stem not in stems]
        return (
            random <= density.names
            and stems <= {each.stem for each in own}
            and all(each.letter in customs.LAW_PARAMETER.set | customs.HYPERPARAMETER.set for each in unsaid)
        )

    def rank(density: _Density) -> tuple[int, int, int]:
        return -len(density.variables), density.definition.place.paragraph, density.definition.place.line or 0

    return max(filter(fits, densities), key=rank, default=None)


def _at_conditions(reader: Reader, density: _Density, given: Sequence[s.Node]) -> Reader:
    """Given X = a, both X and the x of f(y | x) stand for a."""
    values = {}
    for each in given:
        if (named := named_in(reader, each)) and (isinstance(each, s.Relation) or each not in density.conditions):
            value = reader.read(each.sides[-1] if isinstance(each, s.Relation) else each)
            values |= {named.name: value, named.name.stem: value}
    return replace(reader, arguments={**reader.arguments, **values})


def _end(reader: Reader, node: s.Node | None, far: t.Term) -> Draft:
    return scalar(lambda: far) if node is None else point(reader, node, "the end of a range")


def _integral(reader: Reader, variables: Sequence[tuple[s.Node, Name, Ends]], body: Body) -> Draft:
    """The last variable is the outermost."""
    if not variables:
        return body(reader)
    *others, (variable, random, ends) = variables

    def read(inner: Reader) -> Draft:
        return _integral(replace(inner, arguments={**inner.arguments, random: inner.read(variable)}), others, body)

    low, high = _end(reader, ends.low, t.MINUS_INFINITY), _end(reader, ends.high, t.INFINITY)
    return function_of(reader, variable, read).draft(lambda term, x: t.Integral(term, x, low.term, high.term))


def _weighted(reader: Reader, density: _Density) -> tuple[Definition, list[Ends]] | None:
    """The formula without its unknown factor, and its range. Only an exponential may cover the whole line unsaid."""
    formula, orders = formula_and_orders(reader.scope, density.definition, density.variables)
    if density.definition.up_to_a_factor:
        formula = items_of(formula)[-1]
    ends = ends_of(density.variables, orders)
    if ends and Ends(None, None) in ends:
        if not {s.Word("exp"), s.Symbol("e")} & {*s.walk(formula)}:
            return None
        reader.doubt("it is not said where the formula of the density holds", Gap.LAW, Gravity.GRAVE)
    return (replace(density.definition, body=formula), ends) if ends else None


def _share(
    reader: Reader, density: _Density, formula: Definition, ends: list[Ends], part: list[Ends], body: Body
) -> Draft:
    """An integral over a part of the range, divided by that of the formula over all of it."""

    def weight(inner: Reader) -> Draft:
        return operations.as_scalar(inner, expand(inner, formula, ()), "a density")

    def over(limits: list[Ends], read: Body) -> Draft:
        return _integral(reader, list(zip(density.variables, density.random, limits, strict=True)), read)

    above = over(part, lambda inner: operations.multiplied(inner, [weight(inner), body(inner)]))
    return operations.divided(reader, above, over(ends, weight))


def average(reader: Reader, operand: s.Node, given: Sequence[s.Node]) -> Average | None:
    """What takes the expectation of a body that is made from the operand."""
    density = None if reader.progress.strict else _density_for(reader, operand, given)
    if density is None or density.definition in reader.expanding:
        return None
    head = density.definition.head
    if head and laws.law_in(density.definition.body):
        law = expectations.distribution(reader, head)
        return (lambda outer, body: expectations.mean(outer, law, body)[0]) if is_by_formulas(reader) else None
    if not (found := _weighted(reader, density)) or not is_by_formulas(reader):
        return None
    formula, ends = found
    return lambda outer, body: _share(_at_conditions(outer, density, given), density, formula, ends, ends, body)


def of_interval(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """P(X > a) or P(a < X < b) of a continuous variable. An end that is a formula is taken to lie in the support."""
    scope, event = reader.scope, fence.items[0]
    named, orders = scope.survey.mention(head), list(orders_in(event))
    if not (named and orders and len(fence.items) == 1 and isinstance(event, s.Relation)):
        return None
    variable = event.sides[len(event.sides) == 3]
    own, part = scope.survey.mention(variable), ends_of([variable], orders)
    if own is None or own.powers or part is None or any(end and scope.leads_to(end, own.name) for end in part[0]):
        return None
    if found := named_law(scope, named, replace(fence, items=(variable,))):
        assumption, law = found
        if not (support := laws.continuous_support(law)) or not is_by_formulas(reader):
            return None
        reader.remark(f"{assumption.text}{assumption.place}")
        ends = Ends(*map(_clipped, part[0], support, ("max", "min")))
        return _integral(
            reader, [(variable, own.name, ends)], lambda inner: laws.density(inner, law, inner.read(variable))
        )
    density = _density_for(reader, variable, ())
    if not density or own.name not in density.random or len(density.variables) > 1:
        return None
    if not (weighted := _weighted(reader, density)) or not is_by_formulas(reader):
        return None
    formula, (whole,) = weighted
    ends = Ends(*map(_clipped, part[0], whole, ("max", "min")))
    return _share(reader, density, formula, [whole], [ends], lambda _: scalar(lambda: t.Constant(1)))


def _clipped(end: s.Node | None, bound: s.Node | None, word: str) -> s.Node | None:
    if end is None or bound is None or any(isinstance(each, s.Symbol) for each in s.walk(end)):
        return end or bound
    return s.Juxtaposition((s.Word(word), s.Fence("(", ")", (end, bound), (",",))))
