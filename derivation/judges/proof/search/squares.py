"""The search for a sum of squares: take away one nonnegative thing after another until nothing doubtful is left.

It completes squares, and uses the inequalities and semidefinite matrices that are known. It solves no semidefinite
program, so it misses inequalities whose squares it cannot guess from the monomials.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, islice

from derivation.judges.proof.kernel import matrices, scalars
from derivation.judges.proof.kernel.atoms import (
    DELTA,
    Factor,
    Matrix,
    Monomial,
    Poly,
    accumulate,
    added,
    alone,
    atoms_of,
    connected,
    constant,
    free_indices,
    is_summed,
    renamed,
    scaled,
    symbols_of,
)
from derivation.judges.proof.kernel.conditions import IndexScope
from derivation.judges.proof.kernel.indices import ONE, Lin, plain, put
from derivation.judges.proof.kernel.labelling import labelled
from derivation.judges.proof.kernel.ledger import Summand
from derivation.judges.proof.kernel.scalars import HALF, UNITY
from derivation.judges.proof.kernel.signs import NIL, NONNEGATIVE, NONZERO, POSITIVE, implies, sign_of_sum
from derivation.judges.proof.search.matching import matches, pattern_of
from derivation.judges.proof.search.search_state import SearchState

DEPTH = 5


class Squares:
    def __init__(self, state: SearchState, scope: IndexScope, wanted: int) -> None:
        self.state, self.space, self.scope, self.wanted = state, state.space, scope, wanted
        self._cut_short = False
        self._squares: dict[Monomial, list[Summand]] = {}

    def prove(self, poly: Poly) -> bool:
        space = self.space
        if self._by_factors(poly):
            return True
        common = [f for f in space.common_factors(poly) if f[2] < 0 and space.sign_of_atom(f) == POSITIVE]
        multiplier = [(atom, indices, -power) for atom, indices, power in common]
        for times in [UNITY, space.of(*multiplier)] if multiplier else [UNITY]:
            target = space.times(times, poly)
            self.state.attend_to(target)
            start = self.state.simplified(target, self.scope)
            for depth in range(DEPTH):
                self._cut_short = False
                for summands in self._descend(start, [], depth):
                    if self._accept(poly, times, target, summands):
                        return True
                if not self._cut_short:
                    break
        return False

    def pass_on(self, poly: Poly) -> None:
        """If the polynomial is plainly a sum of squares, what the rules make of it has its sign."""
        for summands in self._descend(poly, [], 0):
            self._accept(simpler := self.state.simplified(poly, self.scope), UNITY, simpler, summands)

    def _by_factors(self, poly: Poly) -> bool:
        """Where all tensors have one scalar coefficient, up to a number, take the signs of the two in turn."""
        groups: dict[Monomial, Poly] = {}
        for (lengths, factors), times in poly.items():
            tensor, scalar = (tuple(f for f in factors if is_summed(f) == side) for side in (True, False))
            for monomial, own in self.space.normal(lengths, tensor).items():
                groups[monomial] = added(groups.get(monomial, {}), {((), scalar): times * own})
        first = next(iter(groups.values()), {})
        if len(first) < 2 or len(groups) < 2:
            return False
        key = next(iter(first))
        rest: Poly = {monomial: Fraction(own.get(key, 0), first[key]) for monomial, own in groups.items()}
        if any(scaled(first, rest[monomial]) != own for monomial, own in groups.items()):
            return False
        for sign in (1, -1):
            parts = (scaled(first, sign), scaled(rest, sign))
            if all(self.space.has_sign(part, self.wanted) or self.prove(part) for part in parts):
                return self._accept(poly, UNITY, poly, [Summand((), parts)])
        return False

    def _accept(self, poly: Poly, times: Poly, target: Poly, summands: list[Summand]) -> bool:
        total, sign = constant(0), NIL
        for summand in summands:
            value, own = self.state.ledger.summed(summand, self.scope)
            total, sign = added(total, value), sign_of_sum(sign, own)
        if not implies(sign, self.wanted) or not self.state.equal(target, total, self.scope, 1):
            return False
        self.state.ledger.bound(poly, self.scope, times, summands)
        return True

    def _descend(self, rest: Poly, taken: list[Summand], depth: int) -> Iterator[list[Summand]]:
        space = self.space
        if space.has_sign(rest, NONNEGATIVE):
            yield [*taken, Summand((), (rest,))]
        good, bad = [], []
        for monomial, times in rest.items():
            if implies(space.sign_of_monomial(monomial, times), NONNEGATIVE):
                good.append(Summand((), ({monomial: times},)))
            elif times > 0 and (squares := self._as_squares(monomial)):
                good.append(_times(squares[0], constant(times)))
            else:
                bad.append(monomial)
        if not bad:
            yield taken + good
        if not depth:
            self._cut_short = True
            return
        for target in bad[:1] if bad else rest:  # with nothing doubtful left, it is strictness that is missing
            for summand in self._moves(rest, target):
                value, sign = self.state.ledger.summed(summand, self.scope)
                if value and implies(sign, NONNEGATIVE):
                    following = self.state.simplified(added(rest, value, -1), self.scope)
                    if following.get(target) != rest[target]:
                        yield from self._descend(following, [*taken, summand], depth - 1)

    def _moves(self, rest: Poly, target: Monomial) -> Iterator[Summand]:
        for square in self._as_squares(target):  # all the multiples of one square, whose sum may have a sign
            if (
                not square.metric
                and len(weight := self._cofactor(rest, self.space.times(square.root, square.root), square.over)) > 1
            ):
                yield square._replace(weights=(weight,))
        yield from self._known_bounds(target, rest[target])
        for matrix, summand in self._known_forms(target):
            value = self.state.simplified(self.state.ledger.summed(summand, self.scope)[0], self.scope)
            if len(matrix.entries) > 1 and value.get(target, 0) * rest[target] > 0:
                yield _times(summand, constant(Fraction(rest[target], value[target])))
        for monomial, times in rest.items():
            for square in self._as_squares(monomial) if times > 0 else ():
                yield from self._completed(_times(square, constant(times)), added(rest, {monomial: times}, -1))
        for monomial, times in rest.items():
            yield from (_times(own, constant(times)) for own in self._other_terms(monomial, target))
        yield from self._quadratic_forms(rest)
        for monomial, times in rest.items():
            for square in self._as_squares(monomial) if times > 0 else ():
                yield from self._differences(_times(square, constant(times)), rest)

    # Seeing a monomial as a square

    def _as_squares(self, monomial: Monomial) -> list[Summand]:
        if monomial not in self._squares:
            forms = (summand for matrix, summand in self._known_forms(monomial) if len(matrix.entries) == 1)
            halves = sorted(
                islice(self._halves(monomial, ()), 12), key=lambda own: sum(len(m[0]) for w in own.weights for m in w)
            )
            found = [*halves[:2], *islice(forms, 2)]
            values = [self.state.ledger.summed(summand, self.scope) for summand in found]
            self._squares[monomial] = [
                _times(summand, constant(1 / Fraction(value[monomial])))
                for summand, (value, sign) in zip(found, values, strict=True)
                if list(value) == [monomial] and value[monomial] > 0 and implies(sign, NONNEGATIVE)
            ]
        return self._squares[monomial]

    def _halves(self, monomial: Monomial, ends: tuple[int, ...], kept: tuple[int, ...] = ()) -> Iterator[Summand]:
        """The ways to cut the monomial into two equal halves and a nonnegative rest. A metric joins the `ends`."""
        space, (lengths, factors) = self.space, monomial
        others = [index for index in range(len(lengths)) if index not in ends + kept]
        for cut in (kept + own for size in range(min(len(others), 4) + 1) for own in combinations(others, size)):
            space.spend(1 + len(factors) / 4)
            inner = [index for index in others if index not in cut]
            values = {k: self.state.standard(10 + k, ONE, lengths[k]) for k in cut}
            values |= {k: self.state.standard(9, ONE, lengths[k]) for k in ends}
            halves: Counter[Monomial] = Counter()
            sides: list[list[Monomial]] = [[], []]
            weights = []
            for held, members in connected(factors, inner):
                touched = [side for side, end in enumerate(ends) if any(end in symbols_of(f) for f in members)]
                group = labelled({k: lengths[k] for k in sorted(held)}, renamed(members, values), space.atoms)
                if touched:
                    sides[touched[0]] += [group] * len(touched)
                elif (
                    not held
                    and members[0][2] % 2 == 0
                    and not (lengths and space.sign_of_atom(group[1][0]) == POSITIVE)
                ):
                    halves[(), ((*group[1][0][:2], members[0][2] // 2),)] += 2
                elif not held and implies(space.sign_of_monomial(group), NONNEGATIVE):
                    weights.append(group)
                else:
                    halves[group] += 1
            weights += [group for group, times in halves.items() if times % 2]
            if sorted(sides[0]) == sorted(sides[1]) and all(
                implies(space.sign_of_monomial(w), NONNEGATIVE) for w in weights
            ):
                root = [*sides[0], *(group for group, times in halves.items() for _ in range(times // 2))]
                if root:
                    over = tuple(sorted(values[k][0][0] for k in cut))
                    yield Summand(over, tuple(map(alone, weights)), space.times(UNITY, *map(alone, root)))

    def _known_forms(self, monomial: Monomial) -> Iterator[tuple[Matrix, Summand]]:
        """The forms u^T M u, of a matrix known to be semidefinite, that have this monomial among their terms."""
        space, present = self.space, {factor[0] for factor in monomial[1]}
        for matrix, scope in list(self.state.theory.definite):
            for own in space.closed(matrix.entries, scope + self.state.theory.axes(matrix)):
                if not (pattern := pattern_of(own)).factors or not pattern.atoms <= present:
                    continue
                for (*members, a, b), context in matches(space, pattern, monomial):
                    kept = tuple(sorted({s for member in members for s, _ in member if 0 <= s < len(context[0])}))
                    if a == b or not all(len(e) == 1 and 0 <= e[0][0] < len(context[0]) for e in (a, b)):
                        continue
                    values = {k: self.state.standard(10 + k, ONE, context[0][k]) for k in kept}
                    member = space.put(matrix.entries, {i: put(m, values) for i, m in zip(scope, members, strict=True)})
                    metric = (matrix._replace(entries=member), self.state.standard(9, ONE, matrix.rows)[0][0])
                    for half in islice(self._halves(context, (a[0][0], b[0][0]), kept), 1):
                        yield matrix, half._replace(metric=metric)

    # Moves

    def _known_bounds(self, target: Monomial, times: Fraction | int) -> Iterator[Summand]:
        space, present = self.space, {factor[0] for factor in target[1]}
        for poly, _, scope in list(self.state.theory.bounds):
            if len(poly) < 2 or not self.state.concerns(poly):
                continue
            for own, coefficient in self.state.rewriter.reduce(space.closed(poly, scope))[0].items():
                if coefficient * times > 0 and (pattern := pattern_of(own)).atoms <= present:
                    for at, context in matches(space, pattern, target):
                        if not space.defined(context):
                            continue
                        values = {k: self.state.standard(10 + k, ONE, n) for k, n in enumerate(context[0])}
                        bound = space.put(poly, {i: put(index, values) for i, index in zip(scope, at, strict=True)})
                        ratio = constant(Fraction(times, coefficient))
                        over = tuple(sorted(value[0][0] for value in values.values()))
                        yield Summand(over, (bound, ratio, space.of(*renamed(context[1], values))))
                        kept = tuple(sorted({s for index in at for s, _ in index if s in values}))
                        for square in islice(self._halves(context, (), kept), 2):
                            yield _times(square, bound, ratio)

    def _other_terms(self, monomial: Monomial, target: Monomial) -> Iterator[Summand]:
        """A sum of nonnegative terms, without the one term that the target takes away."""
        space, (lengths, factors) = self.space, monomial
        if len(lengths) == 1 and not target[0]:
            here = self.state.standard(10, ONE, lengths[0])
            for index in dict.fromkeys(index for factor in target[1] for index in factor[1]):
                if space.ranges.within(index, ONE, lengths[0]):
                    term = space.of(*renamed(factors, {0: here}))
                    yield Summand((here[0][0],), (term,), added(UNITY, space.delta(here, index), -1))

    def _cofactor(self, rest: Poly, factor: Poly, indices: IndexScope) -> Poly:
        """A polynomial v such that factor * v, summed over the indices, is the part of `rest` with the factor."""
        space, result = self.space, constant(0)
        closed = space.closed(factor, indices)
        for own, coefficient in closed.items() if len(closed) == 1 and not free_indices(closed) else ():
            for monomial, times in rest.items():
                found = list(matches(space, pattern_of(own), monomial))
                found = [match for match in found if len(set(match[0])) == len(match[0])] or found
                for at, (lengths, factors) in found:
                    deltas = [(DELTA, (plain(index), value), 1) for index, value in zip(indices, at, strict=True)]
                    accumulate(
                        result, space.normal(lengths, [*factors, *deltas]), Fraction(times, coefficient * len(found))
                    )
        return result

    def _completed(self, square: Summand, others: Poly) -> Iterator[Summand]:
        """c u^2 + u v is c (u + v / 2c)^2 and more; u + v / c is tried too, which suits projections."""
        space, weight = self.space, self.space.times(*square.weights)
        divisible = space.sign(weight) == POSITIVE
        factor, indices = square.root if divisible else space.times(weight, square.root), square.over
        if square.metric:
            matrix, index = square.metric
            end = self.state.standard(8, ONE, matrix.rows)
            factor = space.contract((matrix.rows,), (factor, {index: plain(0)}), space.entry(matrix, plain(0), end))
            indices = (*indices, end[0][0])
        shared = tuple(index for index in self.scope if index in free_indices(factor))
        cross = (
            self._cofactor(others, factor, indices) if not shared else self._cofactor_in_scope(others, factor, indices)
        )
        if square.metric:
            cross = space.put(cross, {indices[-1]: plain(square.metric[1])})
        if cross:
            cross = space.times(cross, scalars.power(space, weight, -1)) if divisible else cross
            for step, share in ((HALF, 1), (1, 1), (1, HALF)):
                yield _times(square._replace(root=added(square.root, cross, step)), constant(share))

    def _cofactor_in_scope(self, rest: Poly, factor: Poly, indices: IndexScope) -> Poly:
        """The same for a single factor that has indices of the scope, and none of its own."""
        ((lengths, factors),) = factor
        if indices or lengths:
            return {}
        holding = {
            m: c for m, c in rest.items() if all(any(f[:2] == g[:2] and g[2] >= f[2] for g in m[1]) for f in factors)
        }
        return scaled(self.space.divided(holding, list(factors)), 1 / Fraction(factor[lengths, factors]))

    def _vectors(self, rest: Poly) -> list[tuple[int, Lin]]:
        labels = [(atom, self.space.atoms[atom]) for atom in sorted(atoms_of(rest))]
        return [
            (n, a.label.rows)
            for n, a in labels
            if a.kind == "variable" and not a.label.members and a.label.cols == ONE != a.label.rows
        ]

    def _quadratic_forms(self, rest: Poly) -> Iterator[Summand]:
        """w^T M w + b^T w is the form of M at w + M^-1 b / 2, and more."""
        space, state = self.space, self.state
        for atom, size in self._vectors(rest):
            (i, j), here = space.axes(size, size), state.standard(9, ONE, size)
            degrees = {monomial: sum(f[2] for f in monomial[1] if f[0] == atom) for monomial in rest}
            parts = [{monomial: rest[monomial] for monomial in rest if degrees[monomial] == k} for k in (1, 2)]
            matrix = Matrix(
                self._cofactor(parts[1], space.of((atom, (i,), 1), (atom, (j,), 1)), (i[0][0], j[0][0])), size, size
            )
            if not all(parts) or not matrix.entries or not space.has_sign(matrices.determinant(space, matrix), NONZERO):
                continue
            form = state.theory.form(matrix)
            if space.has_sign(form, NONNEGATIVE) or (
                state.first_time("form", frozenset(form.items()))
                and Squares(state, self.scope, NONNEGATIVE).prove(form)
            ):
                if state.first_time("inverse", frozenset(matrix.entries.items())):
                    state.ledger.cite("inverse", state.ledger.quote(matrix))
                slope = Matrix(self._cofactor(parts[0], space.of((atom, (i,), 1)), (i[0][0],)), size, ONE)
                shift = space.at(space.product(matrices.inverse(space, matrix), slope), here, ONE)
                yield Summand((), (), added(space.of((atom, (here,), 1)), shift, HALF), (matrix, here[0][0]))

    def _differences(self, square: Summand, rest: Poly) -> Iterator[Summand]:
        """The square of u(w) - u(w'), for another variable w' of the shape of w."""
        atoms = self.space.atoms
        variables = [atom for atom in sorted(atoms_of(rest)) if atoms[atom].kind == "variable"]
        ((lengths, factors),) = square.root
        for position, (atom, indices, power) in enumerate(factors):
            for other in variables if atom in variables and power == 1 else ():
                if other != atom and atoms[other].label[1:] == atoms[atom].label[1:]:
                    swapped: list[Factor] = [*factors[:position], (other, indices, 1), *factors[position + 1 :]]
                    yield square._replace(root=added(square.root, self.space.normal(lengths, swapped), -1))


def _times(summand: Summand, *weights: Poly) -> Summand:
    return summand._replace(weights=(*summand.weights, *weights))
