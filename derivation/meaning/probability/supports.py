"""The range on which a density's formula holds, by the conditions that stand beside it, and integrals over it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from derivation import terms as t
from derivation.meaning import customs
from derivation.meaning.analysis.bound import function_of, infinity, point
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.ellipsis import distance, has_dots
from derivation.meaning.names import UNIT, ZERO, Name, bare, is_numeral, is_unit, items_of, joined
from derivation.meaning.records import Assumption, Definition, Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality

Order = tuple[s.Node, s.Node]  # the lesser and the greater


class Ends(NamedTuple):
    """None is infinite."""

    low: s.Node | None
    high: s.Node | None


def orders_in(node: s.Node) -> Iterator[Order]:
    """Those of `0 < x < 1`, of `x \\in [0, 1]`, or of a list of such."""
    node = bare(node)
    if isinstance(node, s.Sequence):
        yield from (each for item in node.items for each in orders_in(item))
    links = zip(node.sides, node.signs, node.sides[1:], strict=False) if isinstance(node, s.Relation) else ()
    for left, sign, right in links:
        if infinity(left) or infinity(right):
            continue
        if isinstance(left, s.Sequence):
            yield from (each for item in left.items for each in orders_in(s.Relation((item, right), (sign,))))
        elif sign in t.ORDERS:
            yield (left, right) if sign.startswith("<") else (right, left)
        elif sign == "in" and isinstance(right, s.Fence) and right.open in "([" and len(right.items) == 2:
            yield from ((right.items[0], left), (left, right.items[1]))


def _assumed(assumption: Assumption) -> list[Order]:
    said = assumption.content
    if isinstance(said, Statement):
        return list(orders_in(s.Relation((said.lhs, said.rhs), (said.sign,))))
    return [(ZERO, each) for each in said.subjects if said.quality in (Quality.POSITIVE, Quality.NONNEGATIVE)]


def stays_within(scope: Scope, variable: Name, high: s.Node | None) -> bool:
    """Whether the notes say that a variable, or the X of an x, lies between 0 and `high`. None is infinite."""

    def is_meant(node: s.Node) -> bool:
        return (named := scope.survey.mention(node)) is not None and named.name.stem == variable.stem

    orders = [order for each in scope.assumptions for order in _assumed(each)]
    is_above = any(low == ZERO and is_meant(value) for low, value in orders)
    return is_above and (high is None or any(is_meant(value) and top == high for value, top in orders))


def _holds(node: s.Node, variables: Sequence[s.Node]) -> bool:
    return any(each in variables for each in s.walk(node))


def _hull(cases: s.Cases, variable: s.Node) -> list[Order]:
    """Of pieces that follow one another, from the start of the first to the end of the last."""
    orders = [
        order
        for value, condition in zip(cases.values, cases.conditions, strict=False)
        for order in (orders_in(condition) if value not in (ZERO, UNIT) else ())
    ]
    lows, highs = ([order[side] for order in orders if order[1 - side] == variable] for side in (0, 1))
    return [(each, variable) for each in lows if each not in highs] + [(variable, x) for x in highs if x not in lows]


def without_indicator(head: s.Node, body: s.Node) -> tuple[s.Node, tuple[s.Relation, ...]]:
    """The formula of a density and its range, where the last factor is the likes of 1_{[0, 1]}(x) or 1{x > 0}."""
    items, (letter, *arguments) = items_of(body), items_of(head)
    at = next((at for at, each in enumerate(items) if at and is_unit(getattr(each, "base", each))), 0)
    mark, *rest = items[at:]
    inside = mark.sub if isinstance(mark, s.Script) else rest[0] if rest else None
    if not (at and arguments and _is_a_law(letter)) or rest[1:] or inside is None:
        return body, ()
    ranges = tuple(each for each in (inside, *s.children(inside)) if isinstance(each, s.Relation))
    ranges = ranges or (s.Relation((s.children(arguments[0])[0], inside), ("in",)),)
    return (joined(items[:at]), ranges) if all(any(orders_in(each)) for each in ranges) else (body, ())


def _is_a_law(head: s.Node) -> bool:
    return getattr(getattr(head, "base", head), "letter", "") in customs.QUOTED_DENSITY


def _shared(variables: Sequence[s.Node], orders: list[Order]) -> list[Order]:
    """`0 < x, y < 1` bounds both at both ends."""
    match orders:
        case [(low, first), (second, high)] if {first, second} == set(variables) and first != second:
            return [order for each in variables for order in ((low, each), (each, high))]
    return orders


def _formula_and_orders(scope: Scope, density: Definition, variables: Sequence[s.Node]) -> tuple[s.Node, list[Order]]:
    """The conditions are those of its one case, or those after it, or of its paragraph, or else the first."""
    body = density.body
    if isinstance(body, s.Cases) and body.values[1:] == (ZERO,):
        return body.values[0], list(orders_in(body.conditions[0]))
    if isinstance(body, s.Cases):
        return body, _hull(body, variables[0]) if len(variables) == 1 else []
    if beside := [order for each in density.ranges for order in orders_in(each)]:
        return body, beside
    said = [
        (each.place.paragraph, order)
        for each in scope.assumptions
        for order in _assumed(each)
        if any(_holds(side, variables) for side in order)
    ]
    paragraphs = [paragraph for paragraph, _ in said]
    chosen = density.place.paragraph if density.place.paragraph in paragraphs else min(paragraphs, default=None)
    return body, [order for paragraph, order in said if paragraph == chosen]


def ends_of(variables: Sequence[s.Node], orders: Sequence[Order]) -> list[Ends] | None:
    """For one variable, or for an inner and an outer one. None where the conditions give no such limits."""
    if any(set(variables).isdisjoint(order) and _holds(s.Sequence(order, (",",)), variables) for order in orders):
        return None
    found: list[Ends] = []
    for at, variable in enumerate(variables):
        inner, ends = variables[:at], list[s.Node | None]()
        for side in (0, 1):
            bounds = list(dict.fromkeys(order[side] for order in orders if order[1 - side] == variable))
            own = [each for each in bounds if not _holds(each, inner)]
            own = [each for each in own if _holds(each, variables)] or own
            if len(own) > 1 or (bounds and not own and bounds != list(inner)):
                return None
            ends.append(own[0] if own else found[0][side] if bounds else None)  # y > x > 0 gives y the end 0
        found.append(Ends(*ends))
    return found


def range_of(scope: Scope, density: Definition, variables: Sequence[s.Node]) -> tuple[s.Node, list[Ends] | None]:
    """The formula of a density, and the ends of each of its variables."""
    formula, orders = _formula_and_orders(scope, density, variables)
    return formula, ends_of(variables, _shared(variables, orders))


def counted_range(masses: Definition, letter: s.Node) -> Ends | None:
    """The values of the k of P(X = k): as they were said, or as a factorial or a power in the formula shows them."""
    if masses.head and (said := counted_values(masses.head, masses.ranges, letter)):
        return said
    nodes = s.walk(masses.body)
    tops = [x.items[0] for x in nodes if isinstance(x, s.Fence) and x.open == "binom" and x.items[1] == letter]
    if tops and letter not in s.walk(tops[0]):
        return Ends(ZERO, tops[0])
    if s.Script(letter, None, s.Label("!")) in nodes:
        return Ends(ZERO, None)
    before = s.Sum((letter, UNIT), ("+", "-"))
    return Ends(UNIT, None) if any(isinstance(each, s.Script) and each.sup == before for each in nodes) else None


def counted_values(head: s.Node, ranges: Sequence[s.Relation], only: s.Node | None = None) -> Ends | None:
    """The whole numbers that a range gives to the k of P(X = k), or lists for a letter of p(j, k), or `only` one."""
    letter, *rest = items_of(head)
    if not (len(rest) == 1 and isinstance(rest[0], s.Fence) and rest[0].items):
        return None
    arguments = [each for each in rest[0].items[:2] if only in (None, each, *s.children(each))]
    is_equation = isinstance(argument := arguments[0], s.Relation) and argument.signs == ("=",)
    is_law = is_equation or _is_a_law(letter)
    listed = (each for each in ranges if is_equation or each.signs == ("=",) or has_dots(s.walk(each)))
    values = [each.sides[1] if isinstance(each, s.Relation) else each for each in arguments]
    return next(filter(None, (_listed_range(*each) for each in product(listed, values))), None) if is_law else None


def _listed_range(relation: s.Relation, letter: s.Node) -> Ends | None:
    r"""Of `k \ge 1`, `0 \le k \le n`, `k = 0, 1, \dots` or `k \in \{1, \dots, n\}`."""
    items: Sequence[s.Node] = getattr(relation.sides[-1], "items", ())
    is_listed = relation.sides[0] == letter and relation.signs in (("=",), ("in",)) and items and is_numeral(items[0])
    if is_listed and (has_dots(items) or _are_consecutive(items)):
        return Ends(items[0], None if has_dots(items[-1:]) or infinity(items[-1]) else items[-1])
    ends = ends_of([letter], list(orders_in(relation))) if set(relation.signs) <= {"<=", ">="} else None
    return ends[0] if ends and ends[0].low else None


def _are_consecutive(items: Sequence[s.Node]) -> bool:
    return len(items) > 1 and all(distance(*pair) == 1 for pair in pairwise(items))


def _end(reader: Reader, node: s.Node | None, far: t.Term) -> Draft:
    return scalar(lambda: far) if node is None else point(reader, node, "the end of a range")


def integral(reader: Reader, variables: Sequence[tuple[s.Node, Name, Ends]], body: Callable[[Reader], Draft]) -> Draft:
    """Each variable x comes with the X that stands for it too. The last is the outermost."""
    if not variables:
        return body(reader)
    *others, (variable, random, ends) = variables

    def read(inner: Reader) -> Draft:
        return integral(replace(inner, arguments={**inner.arguments, random: inner.read(variable)}), others, body)

    low, high = _end(reader, ends.low, t.MINUS_INFINITY), _end(reader, ends.high, t.INFINITY)
    return function_of(reader, variable, read).draft(lambda term, x: t.Integral(term, x, low.term, high.term))
