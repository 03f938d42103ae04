"""Sizes and indices as integer linear forms, and what is known of their ranges.

`Ranges.nonnegative` says True only of a form that is so at all sizes and all indices in range. It is blind to what
needs more than a few size facts added together, and to products: n * m is just one more size.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

import sympy

from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.meter import Meter

Lin: TypeAlias = tuple[tuple[int, int], ...]
"""Pairs of a symbol and its coefficient, in the order of the symbols.

Symbol -1 is the number one, and those below it are fixed: sizes, and the indices of the goal. From 0 come the
indices that a monomial sums, from PARAMETER those of an atom's body, and from FREE those that have a range here.
"""
Summed: TypeAlias = Mapping[int, Lin]
"""Each summed index runs from 1 to its length, which is fixed and not negative."""

UNIT, PARAMETER, FREE = -1, 1000, 2000
ZERO: Lin = ()
ONE: Lin = ((UNIT, 1),)
NOTHING: Summed = {}


def number(value: int) -> Lin:
    return ((UNIT, value),) if value else ZERO


def plain(symbol: int) -> Lin:
    return ((symbol, 1),)


@lru_cache(maxsize=16384)
def plus(first: Lin, second: Lin, times: int = 1) -> Lin:
    total = dict(first)
    for symbol, coefficient in second:
        total[symbol] = total.get(symbol, 0) + times * coefficient
    return tuple(sorted(pair for pair in total.items() if pair[1]))


def minus(first: Lin, second: Lin) -> Lin:
    return plus(first, second, -1)


def shifted(form: Lin, by: int) -> Lin:
    return plus(form, ONE, by)


def coefficient_of(form: Lin, symbol: int) -> int:
    return dict(form).get(symbol, 0)


def as_number(form: Lin) -> int | None:
    return 0 if not form else form[0][1] if len(form) == 1 and form[0][0] == UNIT else None


def is_fixed(form: Lin) -> bool:
    return not form or form[-1][0] < 0


def put(form: Lin, values: Mapping[int, Lin]) -> Lin:
    if len(form) == 1 and form[0][1] == 1:
        return values.get(form[0][0], form)
    result = form
    for symbol, coefficient in form:
        if symbol in values:
            result = plus(plus(result, ((symbol, 1),), -coefficient), values[symbol], coefficient)
    return result


def put_in_each(forms: Iterable[Lin], values: Mapping[int, Lin]) -> tuple[Lin, ...]:
    result = []
    for form in forms:
        is_plain = len(form) == 1 and form[0][1] == 1  # as nearly all are
        result.append(values.get(form[0][0], form) if is_plain else put(form, values))
    return tuple(result)


@lru_cache(maxsize=4096)
def solved(form: Lin, symbol: int) -> Lin:
    """The value of a symbol, whose coefficient is 1 or -1, that makes the form zero."""
    return plus(plain(symbol), form, -coefficient_of(form, symbol))


@lru_cache(maxsize=1024)
def _nameless(symbol: int) -> sympy.Symbol:
    return sympy.Symbol(f"#{symbol}")


class Ranges:
    """The fixed symbols with the facts about them, and the free indices with their limits."""

    def __init__(self, consulted: dict[object, None], meter: Meter) -> None:
        self.limits: dict[int, tuple[Lin, Lin]] = {}
        self.names: dict[int, sympy.Expr] = {UNIT: sympy.S.One}
        self.factors: dict[int, tuple[int, ...]] = {}  # of each size: itself, or the sizes whose product it is
        self._consulted, self._meter = consulted, meter
        self._meanings: dict[sympy.Expr, Lin] = {sympy.S.One: ONE}
        self.axes: dict[tuple[int, Lin], Lin] = {}
        self._facts: list[tuple[Lin, object]] = []
        self._nonzero: dict[Lin, object] = {}
        self._decided: dict[Lin, tuple[object, ...] | None] = {}

    def fix(self, name: sympy.Expr, *, size: bool) -> int:
        symbol = -2 - len(self.names)
        self.names[symbol], self._meanings[name] = name, plain(symbol)
        if size:
            self.factors[symbol] = (symbol,)
        return symbol

    def free(self, low: Lin, high: Lin, name: sympy.Symbol | None = None) -> int:
        symbol = FREE + len(self.limits)
        name = _nameless(symbol) if name is None else name
        self.limits[symbol], self.names[symbol], self._meanings[name] = (low, high), name, plain(symbol)
        return symbol

    def axis(self, which: int, length: Lin) -> Lin:
        """The free index of the rows (0) or the columns (1) of every matrix of this length."""
        if length == ONE:
            return ONE
        if (axis := self.axes.get((which, length))) is None:
            if not is_fixed(length):
                raise Unsupported("a shape depends on a running index")
            axis = self.axes[which, length] = plain(self.free(ONE, length))
        return axis

    def knows(self, name: sympy.Expr) -> bool:
        return name in self._meanings

    def identify(self, symbol: int, value: Lin, source: object) -> None:
        """Read this fixed symbol as that value from now on. No form that holds the symbol may have been kept."""
        self._meanings = {name: put(form, {symbol: value}) for name, form in self._meanings.items() if name.is_Symbol}
        self._facts = [(put(fact, {symbol: value}), origin) for fact, origin in self._facts]
        self._consulted[source] = None
        if symbol in self.factors:
            self.assume(shifted(value, -1), source)

    def read(self, expression: sympy.Expr) -> Lin:
        if (form := self._meanings.get(expression)) is None:
            if expression.is_Integer:
                form = number(int(expression))
            elif expression.is_Add:
                form = ZERO
                for summand in expression.args:
                    form = plus(form, self.read(summand))
            elif expression.is_Mul or (expression.is_Pow and expression.exp in (2, 3, 4)):
                form = ONE
                for factor in expression.args if expression.is_Mul else [expression.base] * int(expression.exp):
                    form = self.times(form, self.read(factor))
            else:
                raise Unsupported(f"{expression} is not a size or an index")
            self._meanings[expression] = form
        return form

    def written(self, form: Lin) -> sympy.Expr:
        return sympy.Add(*(coefficient * self.names[symbol] for symbol, coefficient in form))

    def times(self, first: Lin, second: Lin) -> Lin:
        product = ZERO
        for symbol, a in first:
            for other, b in second:
                product = plus(product, plain(self._product(symbol, other)), a * b)
        return product

    def _product(self, first: int, second: int) -> int:
        if UNIT in (first, second):
            return first if second == UNIT else second
        if first not in self.factors or second not in self.factors:
            raise Unsupported("an index is multiplied by a symbol")
        return self.product_of(self.factors[first] + self.factors[second])

    def product_of(self, sizes: Iterable[int]) -> int:
        factors = tuple(sorted(own for size in sizes for own in self.factors[size]))
        symbol = next((symbol for symbol, own in self.factors.items() if own == factors), None)
        if symbol is None:
            symbol = self.fix(sympy.Mul(*(self.names[size] for size in factors)), size=True)
            self.factors[symbol] = factors
        return symbol

    def assume(self, form: Lin, source: object) -> None:
        """The form, which is fixed, is not negative."""
        if self._derive(form, 3) != ():
            self._facts.insert(0 if source is None else len(self._facts), (form, source))
            self._decided.clear()

    def assume_nonzero(self, form: Lin, source: object) -> None:
        self._nonzero[form] = self._nonzero[minus(ZERO, form)] = source

    def least(self, form: Lin, summed: Summed = NOTHING) -> Lin | None:
        """A fixed lower bound, which the form attains unless a range is empty."""
        while not is_fixed(form):
            symbol, coefficient = form[-1]
            limits = (ONE, summed[symbol]) if symbol in summed else self.limits.get(symbol)
            if limits is None:
                return None
            form = plus(form[:-1], limits[coefficient < 0], coefficient)
        return form

    def nonnegative(self, form: Lin, summed: Summed = NOTHING) -> bool:
        bound = self.least(form, summed)
        if bound is None:
            return False
        if bound not in self._decided:
            self._decided[bound] = self._derive(bound, 4)
        if sources := self._decided[bound]:
            self._consulted.update(dict.fromkeys(sources))
        return sources is not None

    def _derive(self, form: Iterable[tuple[int, int | Fraction]], depth: int) -> tuple[object, ...] | None:
        """The sources of facts that leave a sum of sizes, and a large enough constant, when taken from the form."""
        rest = dict(form)
        wrong = [s for s, c in rest.items() if c and s != UNIT and (c < 0 or s not in self.factors)]
        if not wrong and sum(rest.values()) >= 0:
            return ()
        for symbol in (wrong[:1] or [s for s in rest if s != UNIT]) if depth else ():
            self._meter.spend(len(self._facts) / 64)
            for fact, source in self._facts:
                if (own := coefficient_of(fact, symbol)) * rest[symbol] > 0:
                    self._meter.spend(1 / 4)
                    left, times = dict(rest), rest[symbol] * own if own in (1, -1) else Fraction(rest[symbol], own)
                    for other, coefficient in fact:
                        left[other] = left.get(other, 0) - coefficient * times
                    if (sources := self._derive(left.items(), depth - 1)) is not None:
                        return sources if source is None else (source, *sources)
        return None

    def positive(self, form: Lin, summed: Summed = NOTHING) -> bool:
        return self.nonnegative(shifted(form, -1), summed)

    def nonzero(self, form: Lin, summed: Summed = NOTHING) -> bool:
        if form in self._nonzero:
            self._consulted[self._nonzero[form]] = None
            return True
        return self.positive(form, summed) or self.positive(minus(ZERO, form), summed)

    def within(self, form: Lin, low: Lin, high: Lin, summed: Summed = NOTHING) -> bool:
        return self.nonnegative(minus(form, low), summed) and self.nonnegative(minus(high, form), summed)

    def inhabited(self, index: int) -> bool:
        low, high = self.limits[index]
        return self.nonnegative(minus(high, low))

    def scope(self, indices: Iterable[int]) -> tuple[int, ...]:
        """These free indices and those on which their limits depend, outermost first."""
        found = {index for index in indices if index >= FREE}
        inner = {symbol for index in found for limit in self.limits[index] for symbol, _ in limit if symbol >= FREE}
        return tuple(sorted(found)) if inner <= found else self.scope(found | inner)

    def instance(
        self, pattern: tuple[Lin, ...], scope: tuple[int, ...], actual: tuple[Lin, ...], summed: Summed = NOTHING
    ) -> dict[int, Lin] | None:
        """Values in range for the free indices of a pattern, which holds throughout `scope`, that make it `actual`."""
        values: dict[int, Lin] = {}
        if not pattern and not scope:
            return values
        for form, target in zip(pattern, actual, strict=True):
            unknown = [pair for pair in form if pair[0] >= FREE and pair[0] not in values]
            if len(unknown) == 1 and unknown[0][1] == 1:
                values[unknown[0][0]] = minus(target, put(minus(form, plain(unknown[0][0])), values))
        values = {symbol: plain(symbol) for form in pattern for symbol, _ in form if symbol >= FREE} | values
        if put_in_each(pattern, values) != actual:
            return None
        for index in self.scope([*scope, *values]):
            low, high = put_in_each(self.limits[index], values)
            if not self.within(values.setdefault(index, high), low, high, summed):
                return None
        return values
