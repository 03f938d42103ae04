"""Which of the user's symbols is which unknown, size or index.

SymPy counts rows and columns from 0 and terms count from 1. So a symbol that picks entries stands for one less than
the index of the same name, and the sum of A[i, i] from 0 to n - 1 becomes that of A_ii from 1 to n.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import sympy
from sympy.concrete.expr_with_limits import ExprWithLimits
from sympy.matrices.expressions.matexpr import MatrixElement

from derivation.errors import DerivationError, LimitExceeded
from derivation.terms import free_symbols
from derivation.terms.bridge import limits
from derivation.terms.bridge.held import Held
from derivation.terms.typeset import escaped, is_symbol

_NAME = re.compile(r"[\w\\{}^'*+,() -]+")
_WORD = re.compile(r"^[A-Za-z]{2,}|(?<=[_^]\{)[A-Za-z]{3,}(?=\})")


@dataclass(frozen=True)
class Vocabulary:
    unknowns: Mapping[str, sympy.Basic] = field(default_factory=dict)  # by LaTeX name
    integers: Mapping[sympy.Symbol, sympy.Symbol] = field(default_factory=dict)  # the user's, by the plain symbol
    ranges: Mapping[sympy.Symbol, sympy.Expr] = field(default_factory=dict)  # of the user's symbols that pick entries

    def is_integer(self, symbol: sympy.Basic) -> bool:
        return symbol in self.integers.values()

    def plain(self, expression: sympy.Expr) -> sympy.Expr:
        """A size or an index of the user's, in the symbols of terms."""
        values = {own: plain - int(own in self.ranges) for plain, own in self.integers.items()}
        return (sympy.S.Zero + expression).xreplace(values).expand()

    def own(self, expression: sympy.Expr) -> sympy.Expr:
        return expression.xreplace(self.integers)


def latex_name(symbol: sympy.Basic) -> str:
    """`lambda` is \\lambda, and a word is one name, not a product of letters."""
    if not _NAME.fullmatch(symbol.name) or symbol.name.count("{") != symbol.name.count("}"):
        raise DerivationError(f"the name {symbol.name!r} cannot be typeset: use letters, digits and plain LaTeX")
    name = _WORD.sub(lambda word: rf"\mathrm{{{word[0]}}}", sympy.latex(sympy.Symbol(symbol.name)))
    return name if is_symbol(name) else escaped(symbol.name)


def plain_symbol(symbol: sympy.Symbol) -> sympy.Symbol:
    name = f"{symbol.name.lstrip('_')}_{symbol.dummy_index}" if symbol.is_Dummy else symbol.name
    return sympy.Symbol(name if name.isidentifier() else escaped(name))


def _parts(expression: sympy.Basic, depth: int = 0) -> Iterator[sympy.Basic]:
    if depth > limits.NESTING:
        raise LimitExceeded(f"the expression is nested more than {limits.NESTING} deep")
    yield expression
    if isinstance(expression, sympy.Lambda):
        yield from (part for part in _parts(expression.expr, depth + 1) if part not in expression.variables)
    elif not isinstance(expression, sympy.IndexedBase | sympy.MatrixSymbol | Held):
        for argument in expression.args:
            yield from _parts(argument, depth + 1)


def _counted(part: sympy.Basic) -> tuple[sympy.Basic, ...]:
    """The sizes and indices that the part itself holds."""
    match part:
        case Held():
            return tuple(free_symbols(part.term))
        case sympy.MatrixSymbol() | sympy.Identity() | sympy.ZeroMatrix() | sympy.OneMatrix():
            return tuple(part.shape)
        case MatrixElement() | sympy.MatrixSlice() | sympy.Indexed() | ExprWithLimits():
            return tuple(part.args[1:])
        case sympy.KroneckerDelta():
            return tuple(part.args)
    return (part,) if part.is_Symbol and part.is_integer and part.is_positive else ()


def _picks(part: sympy.Basic) -> Iterator[tuple[sympy.Expr, sympy.Expr]]:
    """Each index that picks one row or one column, with the number of them."""
    if isinstance(part, MatrixElement):
        yield from zip(part.args[1:], part.parent.shape, strict=True)
    elif isinstance(part, sympy.MatrixSlice):
        for (start, stop, _), size in zip(part.args[1:], part.parent.shape, strict=True):
            if stop - start == 1:
                yield start, size


def _ranges(parts: list[sympy.Basic]) -> dict[sympy.Symbol, sympy.Expr]:
    """How many values each picking symbol takes: i has n in x[i], and n - 1 once x[i + 1] is written too."""
    sizes = sympy.Tuple(*(size for part in parts if isinstance(part, sympy.MatrixSymbol) for size in part.shape))
    picks = [(*index.as_coeff_Add(), size) for part in parts for index, size in _picks(part)]
    return {
        symbol: size - max(offset, 0)
        for offset, symbol, size in sorted(picks, key=lambda pick: pick[0])
        if symbol.is_Symbol and symbol not in sizes.free_symbols
    }


def vocabulary(*expressions: sympy.Basic) -> Vocabulary:
    parts = list(dict.fromkeys(part for expression in expressions for part in _parts(expression)))
    integers = {symbol for part in parts for count in _counted(part) for symbol in count.free_symbols}
    symbols = [part for part in parts if isinstance(part, sympy.Symbol | sympy.MatrixSymbol | sympy.IndexedBase)]
    named: dict[str, sympy.Basic] = {}
    for symbol in (*symbols, *sorted(integers, key=str)):
        name = latex_name(plain_symbol(symbol) if symbol.is_Dummy else symbol)
        if named.setdefault(name, symbol) != symbol:
            raise DerivationError(
                f"two different symbols are named {symbol.name}: they differ in kind, shape or assumptions"
            )
    return Vocabulary(
        {name: symbol for name, symbol in named.items() if symbol not in integers},
        {plain_symbol(symbol): symbol for symbol in named.values() if symbol in integers},
        _ranges(parts),
    )
