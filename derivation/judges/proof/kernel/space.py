"""The normal form, and the arithmetic of polynomials in it.

Polynomials with one normal form are equal at all sizes and for all values of their atoms, wherever their
denominators are not zero. Transposes, traces, norms and entries need no rules: in index notation they are the same.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import permutations

from derivation.judges.proof.kernel.atoms import (
    DELTA,
    EMPTY,
    HOLE,
    MARK,
    STEP,
    VALUE,
    Atom,
    Factor,
    Matrix,
    Monomial,
    Number,
    Permutation,
    Poly,
    accumulate,
    atoms_of,
    renamed,
    scaled,
    tidy,
)
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.indices import (
    NOTHING,
    ONE,
    PARAMETER,
    ZERO,
    Lin,
    Ranges,
    as_number,
    is_fixed,
    minus,
    number,
    plain,
    plus,
    shifted,
)
from derivation.judges.proof.kernel.labelling import labelled, least_order
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sums import FACTOR_RULES, Lengths, range_rules

SWAP: tuple[Permutation, ...] = ((1, 0),)
BUILT_IN = tuple(
    Atom(kind, None, {}, 0, SWAP if atom == DELTA else (), frozenset((atom,)))
    for atom, kind in ((DELTA, "delta"), (STEP, "step"), (VALUE, "value"), (HOLE, "hole"), (MARK, "mark"))
)


class Space:
    """The atoms and ranges of one goal. With `unroll`, short ranges are written out and n + 1 is split as n and 1."""

    def __init__(self, meter: Meter, *, unroll: bool) -> None:
        self.unroll = unroll
        self.meter, self.spend, self.attempt = meter, meter.spend, meter.attempt
        self.consulted: dict[object, None] = {}  # the sources of all knowledge that was looked up
        self.ranges = Ranges(self.consulted, meter)
        self.atoms = list(BUILT_IN)
        self.numbers: dict[Hashable, int] = {}  # of the atoms, by all that defines them
        self.functions: dict[Hashable, Factor] = {}  # of whole matrices, as they were first built
        self._bodies: dict[Hashable, tuple[Poly, tuple[Lin, ...], list[Permutation]]] = {}
        self._normal: dict[Monomial, Poly] = {}
        self._closed: dict[Hashable, Poly] = {}

    # Atoms

    def leaf(
        self, kind: str, label: Hashable, symmetries: tuple[Permutation, ...] = (), leaves: frozenset[int] | None = None
    ) -> int:
        """An atom without a body."""
        if (atom := self.numbers.get((kind, label))) is None:
            atom = self.numbers[kind, label] = len(self.atoms)
            self.atoms.append(Atom(kind, label, {}, 0, symmetries, frozenset((atom,)) if leaves is None else leaves))
        return atom

    def wrapped(self, kind: str, factor: Factor) -> Factor:
        """This function of the factor's atom, which is its label."""
        inner = self.atoms[factor[0]]
        return self.leaf(kind, factor[0], inner.symmetries, inner.leaves), factor[1], 1

    def compound(
        self, kind: str, label: Hashable, body: Poly, own: tuple[Lin, ...] = (), symmetries: Sequence[Permutation] = ()
    ) -> Factor:
        """The factor that is this function of the body. The body's free indices become indices of the atom."""
        if (given := frozenset(body.items())) not in self._bodies:
            self._bodies[given] = self._abstracted(body)
        general, actual, alike = self._bodies[given]
        return self.numbered(kind, label, general, len(own), symmetries, alike), own + actual, 1

    def numbered(
        self,
        kind: str,
        label: Hashable,
        body: Poly,
        own: int,
        symmetries: Sequence[Permutation],
        alike: list[Permutation],
    ) -> int:
        """The atom with a body in parameters. `alike` are their orders that keep the body, the identity first."""
        key = (kind, label, own, len(alike[0]), frozenset(body.items()), tuple(symmetries))
        if key not in self.numbers:
            firsts = [tuple(range(own)), *symmetries]
            orders = [first + tuple(own + slot for slot in second) for first in firsts for second in alike]
            self.numbers[key] = len(self.atoms)
            self.atoms.append(Atom(kind, label, body, own, tuple(orders[1:]), self.leaves(body)))
        return self.numbers[key]

    def _abstracted(self, body: Poly) -> tuple[Poly, tuple[Lin, ...], list[Permutation]]:
        """The body in parameters, what they stand for, and their permutations that leave it as it is."""
        found = {_outer(f[0] <= MARK, index) for _, factors in body for f in factors for index in f[1]}
        actual = sorted(index for index in found if index is not None)
        if not actual:
            return body, (), [()]
        versions = []
        for order in permutations(actual) if len(actual) <= 3 else [tuple(actual)]:
            names = {index: plain(symbol) for symbol, index in enumerate(order, PARAMETER)}
            version: Poly = {}
            for (lengths, factors), times in body.items():
                new = []
                for atom, indices, power in factors:
                    parts = [(index, _outer(atom <= MARK, index)) for index in indices]
                    new.append((atom, tuple(i if o is None else plus(minus(i, o), names[o]) for i, o in parts), power))
                accumulate(version, self.normal(lengths, new), times)
            versions.append((sorted(version.items()), order))
        least, chosen = min(versions)
        return dict(least), chosen, sorted(tuple(map(chosen.index, o)) for v, o in versions if v == least)

    def body(self, factor: Factor) -> Poly:
        atom = self.atoms[factor[0]]
        return self.put(atom.body, dict(enumerate(factor[1][atom.own :], PARAMETER)))

    def leaves(self, poly: Poly) -> frozenset[int]:
        return frozenset().union(*[self.atoms[atom].leaves for atom in atoms_of(poly)])

    # Normal form

    def normal(self, lengths: tuple[Lin, ...], factors: Iterable[Factor]) -> Poly:
        key = (lengths, tuple(factors))
        if (result := self._normal.get(key)) is None:
            result = {}
            pending: list[tuple[Number, Lengths, list[Factor]]] = [(1, dict(enumerate(lengths)), list(key[1]))]
            while pending:
                times, summed, rest = pending.pop()
                self.spend(0.5 + len(rest) / 8 + (len(summed) / 12) ** 2)
                rest = self._merged(rest)
                terms = self._rewritten(summed, rest)
                if terms is None:
                    accumulate(result, {labelled(summed, rest, self.atoms): times})
                else:
                    pending += [(times * own, inner, others) for own, inner, others in terms]
            self._normal[key] = result
        return result

    def _merged(self, factors: list[Factor]) -> list[Factor]:
        powers: dict[tuple[int, tuple[Lin, ...]], Number] = {}
        merged = []
        for atom, indices, power in factors:
            if symmetries := self.atoms[atom].symmetries:
                indices = least_order(indices, symmetries)
            powers[atom, indices] = powers.get((atom, indices), 0) + power
        for (atom, indices), power in powers.items():
            if power:
                merged.append((atom, indices, power if type(power) is int else tidy(power)))
        return merged

    def _rewritten(self, summed: Lengths, factors: list[Factor]) -> list[tuple[Number, Lengths, list[Factor]]] | None:
        for position, factor in enumerate(factors):
            rule = FACTOR_RULES.get(self.atoms[factor[0]].kind)
            if rule and (terms := rule(self, summed, factor, factors[:position] + factors[position + 1 :])) is not None:
                return terms
        return range_rules(self, summed, factors) if summed else None

    # Arithmetic

    def of(self, *factors: Factor) -> Poly:
        return self.normal((), factors)

    def delta(self, first: Lin, second: Lin) -> Poly:
        return self.of((DELTA, (first, second), 1))

    def value(self, index: Lin) -> Poly:
        return self.of((VALUE, (index,), 1))

    def put(self, poly: Poly, values: Mapping[int, Lin]) -> Poly:
        """Put values, which must be in range, for free indices."""
        values = {index: value for index, value in values.items() if value != ((index, 1),)}
        return self.contract((), (poly, values)) if values else poly

    def times(self, first: Poly, *others: Poly) -> Poly:
        for other in others:
            if len(other) == 1 and EMPTY in other:
                first = scaled(first, other[EMPTY])
            elif len(first) == 1 and EMPTY in first:
                first = scaled(other, first[EMPTY])
            else:
                first = self.contract((), (first, {}), (other, {}))
        return first

    def contract(self, lengths: tuple[Lin, ...], *parts: tuple[Poly, Mapping[int, Lin]]) -> Poly:
        """The sum, over the indices 0, 1, ... of these lengths, of a product of polynomials with values put in."""
        products: list[tuple[Number, tuple[Lin, ...], list[Factor]]] = [(1, lengths, [])]
        for poly, values in parts:
            self.spend(len(products) * len(poly) / 4)
            following = []
            moved: dict[int, list[tuple[Number, tuple[Lin, ...], list[Factor]]]] = {}  # by the indices summed before
            for times, outer, before in products:
                if len(outer) not in moved:
                    moved[len(outer)] = [
                        (own, inner, _moved(factors, len(inner), len(outer), values))
                        for (inner, factors), own in poly.items()
                    ]
                for own, inner, after in moved[len(outer)]:
                    following.append((times * own, outer + inner, before + after))
            products = following
        result: Poly = {}
        for times, outer, before in products:
            if not (self.unroll and _clashes(before)):
                accumulate(result, self.normal(outer, before), times)
        return result

    def total(self, poly: Poly, *indices: int) -> Poly:
        """The sum over these free indices, outermost first."""
        for index in reversed(indices):
            low, high = self.ranges.limits[index]
            if not (is_fixed(low) and is_fixed(high)):
                poly, low, high = self._widened(poly, index)
            length = shifted(minus(high, low), 1)
            if not self.ranges.nonnegative(length):
                raise Unsupported("a range may run backwards")
            poly = self.contract((length,), (poly, {index: plus(plain(0), shifted(low, -1))}))
        return poly

    def _widened(self, poly: Poly, index: int) -> tuple[Poly, Lin, Lin]:
        """Fixed limits that hold the index's own, and the polynomial cut off by steps. It is not in normal form."""
        (low, high), here = self.ranges.limits[index], plain(index)
        bottom, top = self.ranges.least(low) or ZERO, minus(ZERO, self.ranges.least(minus(ZERO, high)) or ZERO)
        bottom = ONE if self.ranges.positive(bottom) else bottom
        steps = ((STEP, (shifted(here, 1), low), 1), (STEP, (shifted(high, 1), here), 1))
        return {(lengths, factors + steps): times for (lengths, factors), times in poly.items()}, bottom, top

    def opened(self, monomial: Monomial) -> tuple[tuple[int, ...], list[Factor]]:
        """New free indices for the summed ones, and the factors in them."""
        indices = tuple(self.ranges.free(ONE, length) for length in monomial[0])
        return indices, renamed(monomial[1], dict(enumerate(map(plain, indices))))

    def filled(self, poly: Poly, atom: int, at: tuple[Lin, ...], context: Monomial = EMPTY) -> Poly:
        """The polynomial, linear in the atom, where the atom is the context times a delta for each index in `at`."""
        result: Poly = {}
        outer, around = context
        self.spend(len(poly) / 4)
        for (lengths, factors), times in poly.items():
            moved = _moved(factors, len(lengths), len(outer), NOTHING)
            (indices,) = [factor[1] for factor in moved if factor[0] == atom]
            deltas = [(DELTA, pair, 1) for pair in zip(indices, at, strict=True)]
            rest = [*deltas, *around, *[factor for factor in moved if factor[0] != atom]]
            accumulate(result, self.normal(outer + lengths, rest), times)
        return result

    # Matrices

    def entry(self, matrix: Matrix, i: Lin, j: Lin) -> tuple[Poly, dict[int, Lin]]:
        """An entry, as a part for `contract`."""
        row, col = self.axes(matrix.rows, matrix.cols)
        values = {} if row in (ONE, i) else {row[0][0]: i}
        if col not in (ONE, j):
            values[col[0][0]] = j
        return matrix.entries, values

    def at(self, matrix: Matrix, i: Lin, j: Lin) -> Poly:
        return self.put(*self.entry(matrix, i, j))

    def axes(self, rows: Lin, cols: Lin) -> tuple[Lin, Lin]:
        return self.ranges.axis(0, rows), self.ranges.axis(1, cols)

    def transposed(self, matrix: Matrix) -> Matrix:
        i, j = self.axes(matrix.cols, matrix.rows)
        return Matrix(self.at(matrix, j, i), matrix.cols, matrix.rows)

    def product(self, *chain: Matrix) -> Matrix:
        rows, cols = chain[0].rows, chain[-1].cols
        (i, j), (lengths, links) = self.axes(rows, cols), spread(*[matrix.cols for matrix in chain[:-1]])
        return Matrix(self.contract(lengths, *map(self.entry, chain, [i, *links], [*links, j])), rows, cols)

    def inner(self, left: Matrix, right: Matrix) -> Poly:
        lengths, (i, j) = spread(left.rows, left.cols)
        return self.contract(lengths, self.entry(left, i, j), self.entry(right, i, j))

    def marked(self, *arguments: Matrix) -> Poly:
        """One polynomial without rows and columns that holds these matrices, to be the body of an atom."""
        body: Poly = {}
        for position, matrix in enumerate(arguments):
            lengths, (i, j) = spread(matrix.rows, matrix.cols)
            mark: Poly = {((), ((MARK, (number(position), i, j), 1),)): 1}
            accumulate(body, self.contract(lengths, (mark, {}), self.entry(matrix, i, j)))
        return body

    def unmarked(self, body: Poly, position: int, rows: Lin, cols: Lin) -> Matrix:
        return Matrix(self.filled(body, MARK, (number(position), *self.axes(rows, cols))), rows, cols)

    def closed(self, poly: Poly, scope: Sequence[int]) -> Poly:
        """A polynomial that is zero for every HOLE exactly if this one is zero throughout the scope."""
        if (result := self._closed.get(key := (frozenset(poly.items()), *scope))) is None:
            result = self._closed[key] = self._with_hole(poly, scope)
        return result

    def _with_hole(self, poly: Poly, scope: Sequence[int]) -> Poly:
        hole: Poly = {((), ((HOLE, tuple(map(plain, scope)), 1),)): 1}
        ends = [self.ranges.limits[index] for index in scope]
        if all(low == ONE and is_fixed(high) and self.ranges.nonnegative(high) for low, high in ends):
            values = {index: plain(k) for k, index in enumerate(scope)}
            return self.contract(tuple(high for _, high in ends), (hole, values), (poly, values))
        return self.total(self.times(hole, poly), *scope)


def _moved(factors: tuple[Factor, ...], count: int, by: int, values: Mapping[int, Lin]) -> list[Factor]:
    """The factors with these values put in, and with their `count` summed indices numbered from `by` on."""
    if by and count:
        values = {**values, **_shifts(count, by)}
    return renamed(factors, values) if values else list(factors)


@lru_cache(maxsize=1024)
def _shifts(count: int, by: int) -> Mapping[int, Lin]:
    return {k: plain(k + by) for k in range(count)}


@lru_cache(maxsize=4096)
def _outer(built_in: bool, index: Lin) -> Lin | None:
    """The part of an index that the body of an atom takes as a parameter."""
    kept = tuple(pair for pair in index if not 0 <= pair[0] < PARAMETER)
    return None if is_fixed(kept) and (built_in or kept != index) else kept


def _clashes(factors: list[Factor]) -> bool:
    """Whether deltas give one index two numbers for its value, as in most terms of a product of literal matrices."""
    values: dict[Lin, Lin] = {}
    for atom, indices, _ in factors:
        if (
            atom == DELTA
            and as_number(indices[0]) is not None
            and as_number(values.setdefault(indices[1], indices[0])) != as_number(indices[0])
        ):
            return True
    return False


def spread(*lengths: Lin) -> tuple[tuple[Lin, ...], list[Lin]]:
    """The lengths that need a summed index, and the index for each length."""
    kept: list[Lin] = []
    indices = []
    for length in lengths:
        if length == ONE:
            indices.append(ONE)
        else:
            indices.append(plain(len(kept)))
            kept.append(length)
    return tuple(kept), indices


def scalar(poly: Poly) -> Matrix:
    return Matrix(poly, ONE, ONE)
