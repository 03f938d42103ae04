"""Dots: finds the pattern that a list such as x_1, x_2, ..., x_n abbreviates. Syntax in, syntax out."""

import dataclasses
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

import sympy

from derivation.frozen import frozen
from derivation.meaning import customs
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import letter_of, letters_in, rebuilt, subscripts
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


@frozen(eq=False)
class Run(s.Node):
    """The items that a template gives as its letter runs from `low` to `high`."""

    template: s.Node
    letter: str
    low: s.Node
    high: s.Node | None  # None where all the items are equal, so that nothing tells their number


class _Differs(Exception):
    pass


def has_dots(items: Sequence[s.Node]) -> bool:
    return s.Dots in map(type, items)


def contract(items: Sequence[s.Node]) -> list[s.Node]:
    """The items, with the dots and all that follows their pattern replaced by one Run."""
    if not has_dots(items):
        return list(items)
    return list(_contracted(tuple(items), items[0].span))


@lru_cache(maxsize=1024)
def _contracted(items: tuple[s.Node, ...], _: s.Span) -> list[s.Node]:
    gaps = [position for position, item in enumerate(items) if isinstance(item, s.Dots)]
    first = gaps[0]
    for end in range(gaps[-1] + 1, len(items)):
        start = next((start for start in range(first) if _run(items[start : start + 1], (), items[end])), None)
        run = None if start is None else _run(items[start:first], items[first:end], items[end])
        if run and not (end + 1 < len(items) and _run(items[start:first], items[first : end + 1], items[end + 1])):
            return [*items[:start], run, *items[end + 1 :]]
    raise Unreadable("the pattern of the dots is not clear", "write it as a sum or with indices", items[gaps[0]].span)


def _run(opening: Sequence[s.Node], middle: Sequence[s.Node], last: s.Node) -> Run | None:
    first = _normal(opening[0])
    taken = {letter for item in (first, last) for letter in letters_in(item)}
    letter = next(each for each in "ijklpqrstuvw" if each not in taken)
    try:
        template, ends = _template(first, _normal(last), s.Symbol(letter))
    except _Differs:
        return None
    if len(ends) > 1:
        return None
    low, high = ends.pop() if ends else (s.Number(Fraction(1)), None)
    for step, item in enumerate(opening[1:], 1):
        value = _value_in(item, first, template, letter)
        if value is None or (high and distance(low, value) != step):
            return None
    if any(not isinstance(item, s.Dots) and _value_in(item, first, template, letter) is None for item in middle):
        return None
    closing = takewhile(lambda item: not isinstance(item, s.Dots), reversed(middle))
    for step, item in enumerate(closing, 1):
        if high and distance(_value_in(item, first, template, letter) or item, high) != step:
            return None
    if high is not None and not ascends(low, high):
        return None
    return Run(template, letter, low, high, span=s.Span(opening[0].span.start, last.span.end))


def _value(node: s.Node) -> sympy.Expr:
    if isinstance(node, s.Sum):
        return sympy.Add(
            *(-_value(a) if sign == "-" else _value(a) for a, sign in zip(node.terms, node.signs, strict=True))
        )
    return sympy.Rational(node.value) if isinstance(node, s.Number) else sympy.Symbol(unparse(node))


def distance(first: s.Node, second: s.Node) -> sympy.Expr:
    return _value(second) - _value(first)


def ascends(low: s.Node, high: s.Node) -> bool:
    """Whether a run may count upwards from one to the other, as n, ..., 1 and n - 1, ..., n - k do not."""
    gap = distance(low, high)
    return bool(gap > 0) if gap.is_Number else any(gap.coeff(each) > 0 for each in gap.free_symbols)


def _value_in(item: s.Node, first: s.Node, template: s.Node, letter: str) -> s.Node | None:
    """The value of the letter for which the template gives this item."""
    try:
        own, ends = _template(first, _normal(item), s.Symbol(letter))
    except _Differs:
        return None
    return None if own != template or len(ends) > 1 else ends.pop()[1] if ends else item


def is_integer(node: s.Node) -> bool:
    if isinstance(node, s.Sum):
        return all(map(is_integer, node.terms))
    is_size = isinstance(node, s.Script) and node.sup is None and letter_of(node.base) in customs.LAST_OF_A_LIST
    return isinstance(node, s.Number) or letter_of(node) is not None or is_size


def _template(first: s.Node, last: s.Node, hole: s.Node) -> tuple[s.Node, set[tuple[s.Node, s.Node]]]:
    """With the ends of what runs. An index t - p runs as a whole, unless p runs elsewhere, as in a_p y_{t-p}."""
    ends: set[tuple[s.Node, s.Node]] = set()
    template = _generalise(first, last, hole, ends, (s.Script,))
    if len(ends) > 1:
        ends = set()
        template = _generalise(first, last, hole, ends, (s.Script, s.Sum))
    return template, ends


def _generalise(
    first: s.Node, last: s.Node, hole: s.Node, ends: set[tuple[s.Node, s.Node]], entered: tuple[type[s.Node], ...]
) -> s.Node:
    """What two items have in common, with the hole where they differ by an integer that is of no `entered` kind."""
    if first == last:
        return first
    if is_integer(first) and is_integer(last) and not (type(first) is type(last) and isinstance(first, entered)):
        ends.add((first, last))
        return hole
    if type(first) is not type(last):
        raise _Differs

    def common(ours: object, theirs: object) -> object:
        if isinstance(ours, s.Node) and isinstance(theirs, s.Node):
            return _generalise(ours, theirs, hole, ends, entered)
        if isinstance(ours, tuple) and isinstance(theirs, tuple) and len(ours) == len(theirs):
            return tuple(map(common, ours, theirs))
        if ours != theirs:
            raise _Differs
        return ours

    parts = {key: common(value, getattr(last, key)) for key, value in vars(first).items() if key != "span"}
    return dataclasses.replace(first, **parts)  # type: ignore[arg-type]


def _normal(node: s.Node) -> s.Node:
    """With each subscript split into its parts, so that a_{11} and a_{1n} can be compared."""

    node = rebuilt(node, _normal)
    if isinstance(node, s.Script) and node.sub and not isinstance(node.base, s.Operator):
        pieces = subscripts(node.sub)
        if len(pieces) > 1 and not isinstance(node.sub, s.Sequence):
            return dataclasses.replace(node, sub=s.Sequence(pieces, (",",) * (len(pieces) - 1), span=node.sub.span))
    return node
