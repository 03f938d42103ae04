"""The base of all terms: SymPy objects that know their shape, and whose constructors evaluate nothing.

Every term is a real matrix: a vector is a column and a scalar is 1 x 1. Sizes and indices are ordinary SymPy
expressions in plain symbols, and indices count from 1. Sizes fit only where they are equal as polynomials, so a
term that could be built is well shaped at all sizes. Equal nodes are one object, so they are compared and hashed by
identity, and the order of a set of them differs from run to run.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias
from weakref import WeakValueDictionary

import sympy
from sympy.core.symbol import Str

from derivation.errors import DerivationError

Size: TypeAlias = sympy.Expr
Index: TypeAlias = sympy.Expr
ONE: Size = sympy.S.One


@lru_cache(maxsize=1024)
def _spelt(size: Size) -> str:
    return f"({size})" if size.is_Add else str(size)


class Shape(NamedTuple):
    rows: Size
    cols: Size

    def __str__(self) -> str:
        return "×".join(map(_spelt, self))

    @property
    def transposed(self) -> "Shape":
        return Shape(self.cols, self.rows)


SCALAR = Shape(ONE, ONE)


class ShapeError(DerivationError):
    """The operands do not fit the operation."""


@lru_cache(maxsize=4096)
def length(low: Index, high: Index) -> Size:
    """How many integers lie from `low` to `high`, both included."""
    if low == high:
        return ONE
    return high if low is ONE else sympy.expand(high - low + 1)


@lru_cache(maxsize=4096)
def size_product(first: Size, second: Size) -> Size:
    if ONE in (first, second):
        return first if second is ONE else second
    return sympy.expand(first * second)


def _lift(value: object) -> sympy.Basic:
    if isinstance(value, sympy.Basic):
        return value
    if isinstance(value, tuple | list):
        return _tuple(*map(_lift, value))
    if isinstance(value, str | int):
        return _atom(value)
    raise TypeError(f"{value!r} cannot be part of a term")


@lru_cache(maxsize=4096)
def _atom(value: str | int) -> sympy.Basic:
    return Str(value) if isinstance(value, str) else sympy.Integer(value)


@lru_cache(maxsize=16384)
def _tuple(*items: sympy.Basic) -> sympy.Tuple:
    return sympy.Tuple(*items, sympify=False)


_NODES: WeakValueDictionary[tuple[object, ...], "Node"] = WeakValueDictionary()


@lru_cache(maxsize=16384)
def _shared(kind: type["Node"], *parts: object) -> Any:
    """The one node with these parts. The table finds it for as long as it lives, and the cache does so faster."""
    arguments = tuple(map(_lift, parts))
    node = sympy.Basic.__new__(kind, *arguments)
    node._settle()
    return _NODES.setdefault((kind, *arguments), node)


class _Field:
    """A view of a node's arguments, which becomes a plain attribute when it is first read."""

    def __init__(self, view: Callable[[tuple[Any, ...]], object]) -> None:
        self._view = view

    def __set_name__(self, kind: type, name: str) -> None:
        self._name = name

    def __get__(self, node: Any, kind: type) -> Any:
        if node is None:
            return self
        setattr(node, self._name, value := self._view(node._args))
        return value


def part(position: int) -> Any:
    """A field that is one of the node's arguments."""
    return _Field(lambda arguments: arguments[position])


def word(position: int) -> Any:
    """A field that is a string."""
    return _Field(lambda arguments: arguments[position].name)


def several(position: int) -> Any:
    """A field that is a tuple."""
    return _Field(lambda arguments: arguments[position].args)


def rest(position: int = 0) -> Any:
    """A field that is all the arguments from this position on."""
    return _Field(lambda arguments: arguments[position:])


def table() -> Any:
    """A field that is all the arguments, each a tuple."""
    return _Field(lambda arguments: tuple(row.args for row in arguments))


def _nodes_in(arguments: Iterable[sympy.Basic]) -> Iterator["Node"]:
    for argument in arguments:
        if isinstance(argument, Node):
            yield argument
        elif isinstance(argument, sympy.Tuple):
            yield from _nodes_in(argument.args)


class Node(sympy.Basic):
    """A term or a proposition. Its annotated fields are its arguments, in order, and its `match` pattern."""

    __slots__ = ()
    __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__
    _children = _Field(lambda arguments: tuple(_nodes_in(arguments)))

    def __new__(cls, *parts: object) -> Self:
        if list in map(type, parts):
            parts = tuple([tuple(own) if type(own) is list else own for own in parts])
        node: Self = _shared(cls, *parts)  # type: ignore[arg-type]
        return node

    def _settle(self) -> None:
        """Raise ShapeError if the parts do not fit."""

    def _sympystr(self, printer: Any) -> str:
        """Keeps SymPy from printing a node as its own class of the same name."""
        return f"{type(self).__name__}({', '.join(map(printer._print, self.args))})"


class Term(Node):
    """Its class says how its value depends on its children, for all who differentiate it or bound its degree."""

    __slots__ = ("shape",)
    shape: Shape
    linear: ClassVar[bool] = False  # in all its children together, as a sum or a transpose is
    multilinear: ClassVar[bool] = False  # in each child while the others are held, as a product is

    def _settle(self) -> None:
        self.shape = self._shape()

    def _shape(self) -> Shape:
        raise NotImplementedError


def require(holds: bool, complaint: str, *operands: Term) -> None:
    if not holds:
        raise ShapeError(complaint.format(*(operand.shape for operand in operands)))


def common_shape(operands: tuple[Term, ...], verb: str) -> Shape:
    first = operands[0]
    for other in operands[1:]:
        if first.shape != other.shape:
            raise ShapeError(f"cannot {verb} {first.shape} and {other.shape}")
    return first.shape


def square_shape(operand: Term, noun: str) -> Shape:
    require(operand.shape.rows == operand.shape.cols, f"{{}} is not square, so it has no {noun}", operand)
    return operand.shape
