"""Where a term is evaluated: at a point, in a number system, with values for indices, and perhaps perturbed."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, TypeAlias

import sympy

from derivation import terms
from derivation.judges.crosscheck.integers import Integers, Unsupported, dimensions, integer, symbols_in
from derivation.judges.crosscheck.limits import Meter
from derivation.judges.crosscheck.points import Key, Law, Point, Role
from derivation.terms import Term
from numeric import functions, precise
from numeric.arrays import Array, Numbers, Undefined
from numeric.dual import Matrix, primal
from numeric.precise import Number

Rule: TypeAlias = Callable[["Environment", Any], Matrix]
Values: TypeAlias = dict[object, Matrix]

_NO_INDICES = frozenset[str]()
_NODE_WORK = 9
_ENTRY_WORK = {True: 1.0, False: 0.02}  # precise or not
_COSTLY: dict[type, int] = {
    **dict.fromkeys((terms.Mul, terms.Apply, terms.Div), 2),
    **dict.fromkeys((terms.Inverse, terms.Det, terms.Power, terms.Derivative, terms.Norm, terms.Rank), 5),
    **dict.fromkeys((terms.Opaque, terms.Activation, terms.PseudoInverse, terms.Eigenvalue, terms.MatrixExp), 12),
}


@dataclass(eq=False, slots=True)
class Evaluation:
    """What all the environments at one point share."""

    rules: Mapping[type, Rule]
    point: Point
    numbers: Numbers
    meter: Meter
    seen: dict[Key, Array]  # the matrices asked for so far, in this number system


_getter = cache(itemgetter)  # one for each set of names, so that it can stand for them in a key


@lru_cache(maxsize=16384)
def _chooser(term: Term, indices: frozenset[str]) -> Callable[[Integers], object] | None:
    """What picks out the values of those indices that the term uses, or None if it uses none."""
    used = indices & symbols_in(term)
    return _getter(*sorted(used)) if used else None


class Environment:
    """It remembers each term's value. So do those within it, together, for the indices that the term uses."""

    __slots__ = ("_bound", "_outer", "chance", "integers", "level", "moved", "shared", "values")

    def __init__(
        self,
        shared: Evaluation,
        integers: Integers,
        moved: Mapping[object, Matrix],
        level: int = 0,
        chance: "Environment | None" = None,
    ) -> None:
        self.shared, self.integers = shared, integers
        self.moved = moved  # new values of variables, and what is added to defined names
        self.level = level  # of the innermost derivative
        self.chance = chance  # the environment in which distributions take their parameters, unless it is this one
        self._outer: Environment | None = None  # the nearest that `at` did not make
        self._bound: frozenset[str] = _NO_INDICES  # since that one
        self.values: Values = {}

    def __call__(self, term: Term) -> Matrix:
        instance: object = term
        if self._outer:
            if (choose := _chooser(term, self._bound)) is None:
                return self._outer(term)
            instance = term, choose, choose(self.integers)
        if (value := self.values.get(instance)) is not None:
            return value
        shared, kind = self.shared, type(term)
        if (rule := shared.rules.get(kind)) is None:
            raise Unsupported(f"a term of the kind {kind.__name__}")
        value = self.values[instance] = rule(self, term)
        shared.meter.spend((_NODE_WORK + value.size * _ENTRY_WORK[shared.numbers is precise]) * _COSTLY.get(kind, 1))
        return value

    def once(self, key: Hashable, work: Callable[[], Matrix]) -> Matrix:
        """A value that is no term's, and that several terms need."""
        if (value := self.values.get(instance := (key, *self.integers.items()))) is None:
            value = self.values[instance] = work()
        return value

    def at(self, indices: Integers) -> "Environment":
        inner = Environment(self.shared, {**self.integers, **indices}, self.moved, self.level, self.chance or self)
        inner._outer, inner._bound, inner.values = self._outer or self, self._bound.union(indices), self.values
        return inner

    def moving(self, what: object, value: Matrix, level: int) -> "Environment":
        return Environment(self.shared, self.integers, {**self.moved, what: value}, level, self.chance or self)

    def precisely(self) -> "Environment":
        """This environment, in precise numbers and with nothing moved."""
        return Environment(replace(self.shared, numbers=precise, seen={}), self.integers, {})

    def integer(self, expression: sympy.Expr) -> int:
        return integer(expression, self.integers)

    def dimensions(self, term: Term) -> tuple[int, int]:
        return dimensions(term.shape, self.integers)

    def convert(self, exact: Array) -> Array:
        return self.shared.numbers.convert(exact)

    def filled(self, term: Term, value: Number) -> Array:
        return self.shared.numbers.filled(*dimensions(term.shape, self.integers), value)

    def identity(self, size: int) -> Array:
        return self.shared.numbers.identity(size)

    def matrix(self, key: Key) -> Matrix:
        if self.moved and key in self.moved:
            return self.moved[key]
        shared = self.shared
        if law := shared.point.space.laws.get(key):
            home = self.chance or self
            if key not in home.values:
                home.values[key] = home._outcomes(key, law)
            return home.values[key]
        if (value := shared.seen.get(key)) is None:
            value = shared.seen[key] = shared.point.matrix(key, shared.numbers)
        return value

    def _outcomes(self, key: Key, law: Law) -> Matrix:
        """A random variable's value at every outcome."""
        if law.mean is None:
            return self._tabled(key, law)
        env = Environment(self.shared, law.integers, self.moved, self.level, self)
        if law.covariance is None or law.noise is None:
            return env(law.mean)
        covariance = env(law.covariance)
        if self.shared.numbers is precise and not precise.is_symmetric(primal(covariance)):
            raise Undefined("a covariance")
        return env(law.mean) + functions.cholesky(covariance) @ self.convert(law.noise)

    def _tabled(self, key: Key, law: Law) -> Matrix:
        weights = self.shared.point.space.weights[law.axis]
        count = max(law.rows) + 1 if law.rows else weights.size
        table = self.matrix(key._replace(rows=count, cols=key.size, role=Role.OUTCOMES))
        table = table[..., law.rows, :] if law.rows else table
        values = table.reshape(*table.shape[: -weights.ndim], *weights.shape[:-2], key.rows, key.cols)
        if law.noise is None:
            return values
        coupling = self.matrix(key._replace(rows=key.size, cols=law.noise.shape[-2], role=Role.COUPLING))
        following = coupling @ self.convert(law.noise)
        return values + following.reshape(*following.shape[:-2], key.rows, key.cols)
