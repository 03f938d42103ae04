"""The parameters of a function that computes some terms: an array for each symbol, and how their sizes are found."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

import sympy

from derivation import terms as t
from derivation.frozen import frozen
from derivation.terms.numpy_names import identifier
from derivation.terms.typeset import latex
from derivation.writing.code.helpers import HELPERS
from derivation.writing.handout import Range

_RESERVED = frozenset((*HELPERS, *"np torch like sum range len float min max gradient solution".split()))
Bounds = Mapping[sympy.Symbol, tuple[t.Index, t.Index]]


class Identifiers:
    """Gives each thing one Python name, and no two things the same."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}

    def of(self, thing: Hashable, like: str) -> str:
        if thing not in self._given:
            self._given[thing] = identifier(like, {*_RESERVED, *self._given.values()})
        return self._given[thing]


@frozen
class Parameter:
    """A scalar is a number, a row or a column has one axis, and a family has one more in front for each index."""

    name: str
    symbol: t.Var
    firsts: tuple[int, ...]  # the value of each index at the start of its axis
    axes: tuple[t.Size | None, ...]  # None where nothing says how far an index runs


def axes_of(term: t.Term) -> tuple[t.Size, ...]:
    return tuple(size for size in term.shape if size != 1)


def family(symbol: t.Var) -> Hashable:
    return symbol.name, len(symbol.indices)


def with_members_apart(nodes: Sequence[t.Term]) -> Mapping[t.Term, t.Term]:
    """A symbol of its own for each member of a family that is only ever numbered, as in W_1 and W_2."""
    symbols = [symbol for node in nodes for symbol in t.variables(node) if symbol.indices]
    running = {family(symbol) for symbol in symbols if not all(index.is_Integer for index in symbol.indices)}
    return {symbol: t.Var(latex(symbol), *symbol.shape) for symbol in symbols if family(symbol) not in running}


def parameters(nodes: Sequence[t.Term], over: Sequence[Range], names: Identifiers) -> tuple[Parameter, ...]:
    """In the order in which the symbols are first written."""
    uses: dict[Hashable, list[tuple[t.Var, Bounds]]] = {}
    for node in nodes:
        for symbol, bounds in _uses(node, {span.index: (span.low, span.high) for span in over}):
            uses.setdefault(family(symbol), []).append((symbol, bounds))
    found = []
    for key, members in uses.items():
        symbol = members[0][0]
        spans = [_span([(member.indices[n], bounds) for member, bounds in members]) for n in range(len(symbol.indices))]
        lengths = (None if last is None else t.length(sympy.Integer(first), last) for first, last in spans)
        firsts = tuple(first for first, _ in spans)
        found.append(Parameter(names.of(key, symbol.name), symbol, firsts, (*lengths, *axes_of(symbol))))
    return tuple(found)


def _uses(node: t.Node, bounds: Bounds) -> Iterator[tuple[t.Var, Bounds]]:
    if isinstance(node, t.Var):
        yield node, bounds
    if isinstance(node, t.Binder):
        bounds = {**bounds, node.index: (_at_end(node.low, bounds, 0), _at_end(node.high, bounds, 1))}
    for child in t.children(node):
        yield from _uses(child, bounds)


def _at_end(index: t.Index, bounds: Bounds, end: int) -> t.Index:
    """The least (0) or the greatest (1) value of an index."""
    extremes = {symbol: ends[end if index.coeff(symbol) != -1 else 1 - end] for symbol, ends in bounds.items()}
    return index.xreplace(extremes).expand()


def _span(uses: list[tuple[t.Index, Bounds]]) -> tuple[int, t.Index | None]:
    """The first value of an index, which is at most 1, and the last if a sum shows it."""
    lows = [_at_end(index, bounds, 0) for index, bounds in uses]
    highs = [_at_end(index, bounds, 1) for index, bounds in uses if index.free_symbols & bounds.keys()]
    highs += [index for index, _ in uses if highs and (index - highs[0]).is_Integer]
    is_known = highs and all((high - highs[0]).is_Integer for high in highs)
    last = max(highs, key=lambda high: high - highs[0]) if is_known else None
    return min(1, *(int(low) for low in lows if low.is_Integer), 1), last


@frozen
class Measure:
    """A size is the length of this axis of this parameter, less the rest of what that length is."""

    size: sympy.Symbol
    parameter: Parameter
    axis: int
    rest: t.Size


def measures(given: Sequence[Parameter]) -> tuple[Measure, ...]:
    """How to find each size that the arrays show, each after those that it needs."""
    found: dict[sympy.Symbol, Measure] = {}
    axes = [(each, axis, size) for each in given for axis, size in enumerate(each.axes) if size is not None]
    for each, axis, size in sorted(axes, key=lambda place: len(place[2].free_symbols)):
        unknown = size.free_symbols - found.keys()
        if len(unknown) == 1 and (symbol := unknown.pop()) not in (size - symbol).free_symbols:
            found[symbol] = Measure(symbol, each, axis, size - symbol)
    return tuple(found.values())
