"""The places in a step's syntax trees where a slip can sit, and how to put something else there."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, TypeAlias

from derivation.copying import replace
from derivation.frozen import frozen
from derivation.rules.hints.trees import (
    TRANSPOSE,
    factors,
    is_density,
    is_derivative,
    is_head,
    is_remainder,
    multiplied,
    signed,
)
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node

Path: TypeAlias = tuple[int | str, ...]  # the side, then field names and positions
Sides: TypeAlias = tuple[Node, Node]


class Role(Enum):
    SUM = auto()  # a whole side or what brackets hold, with one term or several
    PRODUCT = auto()  # one term of a sum, with one factor or several
    FACTOR = auto()
    SYMBOL = auto()  # a letter that stands for a value, without its scripts
    HEAD = auto()  # a function's name or a big operator, with its scripts
    INDEX = auto()  # an index or a limit
    EXPONENT = auto()


@frozen
class Site:
    path: Path
    role: Role
    node: Node
    indices: tuple[Node, ...] = ()  # those that the enclosing sums bind
    head: Node | None = None  # the function whose argument it is
    settled: bool = False  # in a term that both sides share, where a slip would cancel

    @property
    def shown(self) -> Node:
        return multiplied(self.head, self.node) if self.head else self.node


def sites(sides: Sides) -> list[Site]:
    shared = set(signed(sides[0])) & set(signed(sides[1]))
    found: list[Site] = []
    for side in (1, 0):
        settled = [(side, "terms", position) for position, term in enumerate(signed(sides[side])) if term in shared]
        found += (
            replace(site, settled=True) if site.path[:3] in settled else site for site in _sum((side,), sides[side], ())
        )
    return found


def nested(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]


def found_at(holder: Any, path: Path) -> Any:
    for key in path:
        holder = holder[key] if isinstance(key, int) else getattr(holder, key)
    return holder


def put(holder: Any, path: Path, node: Node) -> Any:
    if not path:
        return node
    key, rest = path[0], path[1:]
    if isinstance(key, int):
        return (*holder[:key], put(holder[key], rest, node), *holder[key + 1 :])
    return replace(holder, **{key: put(getattr(holder, key), rest, node)})


def _sum(path: Path, node: Node, indices: tuple[Node, ...]) -> Iterator[Site]:
    yield Site(path, Role.SUM, node, indices)
    if isinstance(node, syntax.Sum):
        for position, term in enumerate(node.terms):
            yield from _term((*path, "terms", position), term, indices)
            indices += _bound(term)  # a sum may reach on past a plus sign
    else:
        yield from _term(path, node, indices)


def _term(path: Path, node: Node, indices: tuple[Node, ...]) -> Iterator[Site]:
    if isinstance(node, syntax.Sum):
        yield from _sum(path, node, indices)
        return
    indices += _bound(node)
    yield Site(path, Role.PRODUCT, node, indices)
    if isinstance(node, syntax.Infix):
        for position, operand in enumerate(node.operands):
            yield from _term((*path, "operands", position), operand, indices)
    elif isinstance(node, syntax.Juxtaposition):
        for position, item in enumerate(node.items):
            before = node.items[position - 1] if position else None
            head = before if isinstance(before, syntax.Word) or (before and is_density(before, item)) else None
            if before and is_remainder(before, item):
                continue
            if not any(is_density(item, after) for after in node.items[position + 1 : position + 2]):
                yield from _factor((*path, "items", position), item, indices, head)
    else:
        yield from _factor(path, node, indices)


def _factor(path: Path, node: Node, indices: tuple[Node, ...], function: Node | None = None) -> Iterator[Site]:
    head = is_head(node)
    yield Site(path, Role.HEAD if head else Role.FACTOR, node, indices, function)
    while isinstance(node, syntax.Script):
        if node.sub is not None and _takes_an_index(node.base):
            yield from _index((*path, "sub"), node.sub, indices)
        if node.sup is not None and node.sup != TRANSPOSE and not head and not _is_label(node.sup):
            yield Site((*path, "sup"), Role.EXPONENT, node.sup, indices)
        elif node.sup is not None and (head or _is_label(node.sup)):
            yield from _index((*path, "sup"), node.sup, indices)
        path, node = (*path, "base"), node.base
    if not head:
        yield from _inside(path, node, indices)


def _inside(path: Path, node: Node, indices: tuple[Node, ...]) -> Iterator[Site]:
    match node:
        case syntax.Symbol():
            yield Site(path, Role.SYMBOL, node, indices)
        case syntax.Fence():
            for position, item in enumerate(node.items):
                yield from _sum((*path, "items", position), item, indices)
        case syntax.Fraction() if not is_derivative(node):
            yield from _sum((*path, "numerator"), node.numerator, indices)
            yield from _sum((*path, "denominator"), node.denominator, indices)
        case syntax.Root() | syntax.Group() | syntax.Brace() | syntax.Accent():
            yield from _sum((*path, "body"), node.body, indices)
        case syntax.Matrix():
            for i, row in enumerate(node.rows):
                for j, cell in enumerate(row):
                    yield from _sum((*path, "rows", i, j), cell, indices)


def _index(path: Path, node: Node, indices: tuple[Node, ...]) -> Iterator[Site]:
    match node:
        case syntax.Juxtaposition() | syntax.Sequence() | syntax.Fence():
            for position, item in enumerate(node.items):
                if item != TRANSPOSE:
                    yield from _index((*path, "items", position), item, indices)
        case syntax.Relation():
            for position, item in enumerate(node.sides):
                yield from _index((*path, "sides", position), item, indices)
        case syntax.Symbol() | syntax.Number() | syntax.Sum():
            yield Site(path, Role.INDEX, node, indices)


def _takes_an_index(base: Node) -> bool:
    """What stands under a norm, a gradient or a minimum is no index."""
    if isinstance(base, syntax.Fence):
        return base.open != "||"
    return base in _BINDERS or not isinstance(base, syntax.Word | syntax.Operator)


def _is_label(script: Node) -> bool:
    """Whether a superscript is an index in brackets, as in x^{(i)}."""
    return isinstance(factors(script)[0], syntax.Fence)


def _bound(term: Node) -> tuple[Node, ...]:
    heads = (item for item in factors(term) if isinstance(item, syntax.Script) and item.base in _BINDERS)
    subs = (head.sub.sides[0] if isinstance(head.sub, syntax.Relation) else head.sub for head in heads)
    return tuple(sub for sub in subs if isinstance(sub, syntax.Symbol))


_BINDERS = (syntax.Operator("sum"), syntax.Operator("prod"))
