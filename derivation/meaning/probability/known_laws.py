"""Probabilities of intervals, and f_X and F_X, where X has a named law, a density or a table of probabilities."""

from collections.abc import Sequence
from dataclasses import replace

import sympy

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.definitions import expand
from derivation.meaning.indices import integer, new_range
from derivation.meaning.names import Name, bare, is_numeral, items_of, letter_of
from derivation.meaning.probability import expectations, laws
from derivation.meaning.probability.formula_laws import formula_for, names_in, weight_of, with_named_laws
from derivation.meaning.probability.given_densities import is_by_formulas, named_law
from derivation.meaning.probability.spellings import WrittenLaw
from derivation.meaning.probability.supports import Ends, ends_of, integral, orders_in
from derivation.meaning.probability.totals import Body
from derivation.meaning.scope import Definition, Scope
from derivation.syntax.latex import syntax as s
from derivation.terms import ONE
from derivation.terms.distributions import LAWS

_P = s.Symbol("P")
_TAILS = {"<=": (0, False), "<": (1, False), ">": (0, True), ">=": (1, True)}  # how far before the bound, and if beyond


def _holds(scope: Scope, end: s.Node, variable: Name) -> bool:
    """The w of P(Z < w) is a plain number, although W is made from Z."""
    names = names_in(scope, end)
    return variable in names | scope.closure(names.intersection(scope.definitions))


def _variable_of(scope: Scope, fence: s.Fence) -> tuple[s.Node, Name] | None:
    """The X of (X > a) or of (a < X < b)."""
    event = fence.items[0] if len(fence.items) == 1 else None
    if not (isinstance(event, s.Relation) and set(event.signs) <= set(t.ORDERS) and len(event.signs) < 3):
        return None
    variable = event.sides[len(event.signs) - 1]
    named = scope.survey.mention(variable)
    if (
        named is None
        or named.powers
        or any(_holds(scope, each, named.name) for each in event.sides if each != variable)
    ):
        return None
    return variable, named.name


def is_known_interval(scope: Scope, node: s.Node) -> bool:
    """Whether the expression is a probability such as P(X > a), of a variable whose law the notes may give."""
    fence = items_of(node)[-1]
    found = _variable_of(scope, fence) if isinstance(fence, s.Fence) else None
    return found is not None and (found[1] in with_named_laws(scope) or formula_for(scope, found[0]) is not None)


def _law_of(reader: Reader, variable: s.Node) -> WrittenLaw | None:
    head = reader.scope.survey.mention(_P)
    found = named_law(reader.scope, head, s.Fence("(", ")", (variable,))) if head else None
    if not found or LAWS[found[1].key].support is None or not is_by_formulas(reader):
        return None
    laws.rely_on(reader, *found)
    return found[1]


def _clipped(part: Ends, whole: Ends) -> Ends:
    """An end that is a formula is taken to lie in the support."""

    def clipped(end: s.Node | None, bound: s.Node | None, word: str) -> s.Node | None:
        if end is None or bound is None or any(isinstance(each, s.Symbol) for each in s.walk(end)):
            return end or bound
        return s.Juxtaposition((s.Word(word), s.Fence("(", ")", (end, bound), (",",))))

    return Ends(*map(clipped, part, whole, ("max", "min")))


def of_interval(reader: Reader, fence: s.Fence) -> Draft | None:
    """P(X > a) or P(a < X < b)."""
    found, event = _variable_of(reader.scope, fence), fence.items[0]
    part = ends_of([found[0]], list(orders_in(event))) if found else None
    if not (found and part and isinstance(event, s.Relation)):
        return None
    variable, name = found
    if law := _law_of(reader, variable):
        if not (support := laws.continuous_support(law)):
            return _tail(reader, law, event)
        limits = [(variable, name, _clipped(part[0], Ends(*support)))]
        return integral(reader, limits, lambda inner: laws.density(inner, law, inner.read(variable)))
    formula = formula_for(reader.scope, variable)
    weight = weight_of(reader, formula) if formula and formula.random == [name] else None
    return weight.share(reader, lambda _: constant(ONE), [_clipped(part[0], weight.ends[0])]) if weight else None


def _tail(reader: Reader, law: WrittenLaw, event: s.Relation) -> Draft | None:
    """Of a law of whole numbers, by a finite sum."""
    bound = event.sides[-1]
    is_whole = isinstance(bound, s.Number) and bound.value.denominator == 1
    if len(event.signs) > 1 or not (is_whole or letter_of(bound) in reader.scope.survey.sizes):
        return None
    before, is_beyond = _TAILS[event.signs[0]]
    low, high = sympy.Integer(law.key == "geometric"), integer(reader, bound, is_size=True) - before
    k = new_range(reader, "k", low, high).symbol
    member = laws.density(reader, law, constant(k))
    total = scalar(lambda: t.Sum(member.term, k, low, high))
    return operations.added(reader, [constant(ONE), operations.negated(total)]) if is_beyond else total


def of_variable(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """The density f_X(a) or the distribution function F_X(a), where the notes do not define them."""
    match head, fence.items:
        case s.Script(s.Symbol("f" | "F" as letter), s.Symbol(capital) as variable, None), (point,) if (
            capital.isupper()
        ):
            if letter == "F":
                return of_interval(reader, replace(fence, items=(s.Relation((variable, point), ("<=",)),)))
            law = _law_of(reader, variable)
            return laws.density(reader, law, reader.read(point)) if law else None
    return None


def _table(scope: Scope, variable: s.Node) -> list[tuple[s.Node, Definition]]:
    """The values that P(X = 2) = 0.3 and its like give a probability."""
    rows = []
    for definition in (each for name, found in scope.definitions.items() if name.font == "density" for each in found):
        match items_of(definition.head or s.Empty()):
            case (_, s.Fence(items=(s.Relation((own, value), ("=",)),))) if own == variable and is_numeral(value):
                rows.append((value, definition))
    return rows


def tabled_moment(reader: Reader, key: str, operands: Sequence[s.Node]) -> Draft | None:
    """Of one variable whose listed probabilities are numbers that sum to 1."""
    scope = reader.scope
    names = scope.closure(frozenset().union(*map(scope.survey.names, operands))) - scope.definitions.keys()
    random = [each for each in names if each.letter in customs.RANDOM_VARIABLE]
    name = random[0] if len(random) == 1 else None
    rows = _table(scope, s.Symbol(name.letter)) if name and name == Name(name.letter) else []
    if not (name and rows) or name in with_named_laws(scope) or any(scope.survey.names(each.body) for _, each in rows):
        return None
    if operations.added(reader, [reader.read(bare(each.body)) for _, each in rows]).number != 1:
        return None

    def average(outer: Reader, body: Body) -> Draft:
        def term(value: s.Node, probability: Definition) -> Draft:
            inner = replace(outer, arguments={**outer.arguments, name: outer.read(value)})
            return operations.multiplied(outer, [expand(outer, replace(probability, indices=()), ()), body(inner)])

        return operations.added(outer, [term(*row) for row in rows])

    return expectations.moment(reader, key, operands, average)
