"""The shapes of a syntax tree, worked out from those of its symbols: a guess, far cheaper than a reading.

It knows sums, products, brackets, transposes and powers. All else has an unknown shape, which fits anywhere.
"""

from collections.abc import Mapping
from functools import reduce

from derivation.rules.hints.trees import (
    INVERSE,
    INVERSE_TRANSPOSE,
    TRANSPOSE,
    TWO,
    bare,
    factors,
    is_derivative,
    is_head,
)
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node, Script
from derivation.terms import SCALAR, Shape

_SCALAR_FUNCTIONS = (syntax.Word("tr"), syntax.Word("det"))


class Clash(Exception):
    """The shapes do not fit."""


class Shapes:
    def __init__(self, symbols: Mapping[tuple[Node, int], Shape]) -> None:
        """`symbols` has the shape of each name with so many indices."""
        self.symbols = symbols
        self._known: dict[Node, Shape | None] = {}

    def of(self, node: Node) -> Shape | None:
        if node not in self._known:
            self._known[node] = self.symbols.get((node, 0)) or self._worked_out(node)
        return self._known[node]

    def fit(self, *terms: Node) -> bool:
        """Whether the terms could be added, or compared."""
        try:
            self._common(terms)
        except Clash:
            return False
        return True

    def _worked_out(self, node: Node) -> Shape | None:
        match node:
            case syntax.Number(value, ""):
                return SCALAR if value else None
            case syntax.Sum(terms):
                return self._common(terms)
            case syntax.Juxtaposition(items):
                return self._product(items)
            case syntax.Infix(operands, operators) if set(operators) == {"cdot"}:
                return self._product(tuple(factor for operand in operands for factor in factors(operand)))
            case syntax.Fraction(numerator, denominator) if not is_derivative(node):
                return self.of(numerator) if self.of(denominator) == SCALAR else None
            case syntax.Fence("(" | "[", _, (body,)) | syntax.Group(body) | syntax.Brace(body):
                return self.of(body)
            case syntax.Fence("||", _, (body,)) | Script(syntax.Fence("||", _, (body,))):
                self.of(body)
                return SCALAR
            case Script():
                return self._scripted(node)
        return None

    def _common(self, terms: tuple[Node, ...]) -> Shape | None:
        if len(shapes := set(map(self.of, terms)) - {None}) > 1:
            raise Clash
        return shapes.pop() if shapes else None

    def _product(self, items: tuple[Node, ...]) -> Shape | None:
        shapes: list[Shape | None] = []
        for before, item in zip((None, *items), items, strict=False):
            shape = self.of(item)
            if before in _SCALAR_FUNCTIONS and isinstance(item, syntax.Fence):
                shapes[-1] = SCALAR
            elif before is not None and is_head(before) and bare(before) != syntax.Operator("sum"):
                shapes.append(None)
            elif bare(item) != syntax.Operator("sum"):
                shapes.append(shape)
        return reduce(_times, shapes) if shapes else None

    def _scripted(self, script: Script) -> Shape | None:
        base, sub, sup = script.base, script.sub, script.sup
        if sup is None:
            count = len(sub.items) if isinstance(sub, syntax.Juxtaposition | syntax.Sequence) else 1
            return self.symbols.get((base, count))
        if isinstance(sup, syntax.Fence):
            return None if sub else self.symbols.get((base, 1))
        shape = self.of(Script(base, sub) if sub else base)
        if shape is None or sup not in (TRANSPOSE, INVERSE, INVERSE_TRANSPOSE, TWO):
            return SCALAR if shape == SCALAR else None
        if sup == TRANSPOSE:
            return shape.transposed
        if shape.rows != shape.cols and sup != TWO:
            raise Clash
        return shape if shape.rows == shape.cols else None


def _times(left: Shape | None, right: Shape | None) -> Shape | None:
    if left is None or right is None:
        return None
    if SCALAR in (left, right):
        return right if left == SCALAR else left
    if left.cols != right.rows:
        raise Clash
    return Shape(left.rows, right.cols)
