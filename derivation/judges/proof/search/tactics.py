"""Which lemma to try where. Each tactic looks at what the goal holds, and gives up quietly."""

from itertools import combinations, permutations
from typing import Any

from derivation import terms as t
from derivation.judges.proof.kernel import congruence
from derivation.judges.proof.kernel.atoms import (
    STEP,
    Factor,
    Matrix,
    Poly,
    atoms_of,
    scaled,
)
from derivation.judges.proof.kernel.conditions import IndexScope, walk
from derivation.judges.proof.kernel.indices import ONE
from derivation.judges.proof.kernel.laws import constant_value
from derivation.judges.proof.kernel.ledger import Ledger
from derivation.judges.proof.kernel.lemmas import LEMMAS
from derivation.judges.proof.kernel.signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, opposite
from derivation.judges.proof.kernel.space import scalar
from derivation.judges.proof.kernel.theory import Signed
from derivation.judges.proof.search.search_state import SearchState
from derivation.judges.proof.search.squares import Squares

GLANCE, TRY = 400, 1200  # the work for a side question, and for another way to the goal


class Tactics(SearchState):
    def __init__(self, ledger: Ledger, written: t.Node) -> None:
        super().__init__(ledger)
        self._written = written
        self._subterms: list[tuple[Any, IndexScope]] | None = None

    def subterms(self, kind: type[t.Term]) -> list[Any]:
        """Those that the goal and the facts write, if they bear on the goal."""
        if self._subterms is None:
            self._subterms = walk(self.translator, self._written)
        found = []
        for term in dict.fromkeys(term for term, _ in self._subterms if type(term) is kind):
            with self.attempt(GLANCE):
                found += [term] if self.concerns(self.translator.poly(term)) else []
        return found

    def quote(self, value: Matrix | Poly) -> t.Term:
        return self.ledger.quote(value if isinstance(value, Matrix) else scalar(value))

    def use(self, name: str, *arguments: Any, rounds: int = 0, allowance: int = GLANCE) -> bool:
        """Establish the premises of a lemma, and cite it."""
        if (name, arguments) in self._done:
            return True
        if self.first_time("tried", name, arguments, rounds, len(self.rewriter.equations)):
            with self.attempt(allowance):
                self.space.spend(2)  # for building its terms
                premises, conclusions = LEMMAS[name].statement(*arguments)
                scope = self.ledger.scope_of(*premises, *conclusions)
                if all(self.establish(premise, scope, rounds) for premise in premises):
                    self.ledger.cite(name, *arguments)
                    return self.first_time(name, arguments)
        return False

    def establish(self, proposition: t.Node, scope: IndexScope, rounds: int) -> bool:
        if self.theory.support(proposition, scope) is not None:
            return True
        for part in self.theory.parts(proposition, scope):
            if isinstance(part, Signed):
                if not self.signed(part, rounds):
                    return False
            else:
                self.attend_to(part)
                self.basic_lemmas()
                if not self.zero(part, rounds):
                    return False
        return True

    def signed(self, goal: Signed, rounds: int) -> bool:
        poly, sign, scope = goal
        if self.space.has_sign(poly, sign):
            return True
        if not rounds:
            return False
        if sign == NONZERO:
            return any(self.signed(Signed(poly, own, scope), rounds) for own in (POSITIVE, NEGATIVE))
        self.attend_to(poly)
        self.basic_lemmas()
        poly, sign = (scaled(poly, -1), opposite(sign)) if sign & NEGATIVE else (poly, sign)
        return Squares(self, self.space.ranges.scope(scope), sign).prove(poly)

    # What each function brings with it

    def basic_lemmas(self) -> None:
        self.gather()
        while fresh := [factor for factor in self.occurrences if self.first_time("lemmas", factor)]:
            for factor in fresh:
                with self.attempt(TRY):
                    self._basic_lemma(factor)
            self.gather()

    def _basic_lemma(self, factor: Factor) -> None:
        atom, argument = self.space.atoms[factor[0]], congruence.arguments(self.space, factor)[0]
        if (atom.kind == "base" and factor[2] < 0) or (atom.kind == "inverse" and factor[2] == 1):
            self.use("inverse", self.quote(argument), allowance=TRY)
        elif factor[2] != 1:
            return
        elif atom.kind == "pseudo-inverse":
            self.use("Penrose equations", self.quote(argument), allowance=TRY)
        elif atom.kind == "root":
            self.rewriter.weigh_down(
                factor[0], self.space.closed(argument.entries, self.scope_of(factor) + self.theory.axes(argument))
            )
            self.use("matrix root", self.quote(argument), atom.label[1], rounds=1)
        elif atom.kind in ("sin", "cos"):
            self.use("Pythagorean identity", self.quote(argument))
        elif atom.kind == "sign":
            self.use("absolute value", self.quote(argument))
        elif atom.kind == "iterate":
            count, matrix = self.space.ranges.written(factor[1][2]), self.quote(argument)
            if self.first_time("exponent", factor[0], count):
                for lower in (count, count - 1):
                    self.use("sum of exponents", matrix, lower, t.ONE)
                for step in (1, -1):
                    self.first_time("exponent", factor[0], count + step)

    def adjacent_powers(self, goal: Poly) -> None:
        for monomial in goal:
            _, factors = self.space.opened(monomial)
            powers = [factor for factor in factors if self.space.atoms[factor[0]].kind == "iterate" and factor[2] == 1]
            for first, second in combinations(powers, 2):
                if first[0] == second[0]:
                    matrix = self.quote(congruence.arguments(self.space, first)[0])
                    self.use("sum of exponents", matrix, *(self.space.ranges.written(f[1][2]) for f in (first, second)))

    def similar_powers(self) -> None:
        """A power passes through a matrix, or an eigenvector, through which its base passes."""
        powers = [
            own for own in self.subterms(t.Power) if (p := constant_value(own.exponent)) is not None and not p.is_number
        ]
        for first, second in permutations(powers, 2):
            if first.exponent == second.exponent and first.shape != t.SCALAR:
                for between in self.subterms(t.Var):
                    if between.shape == (first.shape.rows, second.shape.rows):
                        self.use(
                            "powers of similar matrices",
                            first.base,
                            between,
                            second.base,
                            constant_value(first.exponent),
                        )

    # Reaching inside functions

    def simplify_arguments(self, passes: int = 4) -> None:
        """Apply the rules, and what is known of signs, to the argument of each function."""
        for _ in range(passes):
            before = len(self.theory.equations)
            for factor in list(self.occurrences):
                with self.attempt(GLANCE):
                    old, scope = congruence.arguments(self.space, factor), self.scope_of(factor)
                    new = [
                        own._replace(entries=self.simplified(own.entries, scope + self.theory.axes(own))) for own in old
                    ]
                    self._replace(
                        factor,
                        old if any(self._is_circular(factor, *pair) for pair in zip(old, new, strict=True)) else new,
                    )
            self.basic_lemmas()
            if len(self.theory.equations) == before:
                return

    def _is_circular(self, factor: Factor, old: Matrix, new: Matrix) -> bool:
        """A function of itself, or a root of a root, would lead to another without end."""
        if factor[0] in atoms_of(new.entries) - atoms_of(old.entries):
            return True
        roots = [{f[0] for _, factors in own.entries for f in factors if f[2].denominator != 1} for own in (old, new)]
        return any(self.space.atoms[atom].kind == "base" for atom in roots[1] - roots[0])

    def _replace(self, factor: Factor, new: list[Matrix]) -> None:
        if self.first_time(
            "replace", factor, len(self.theory.bounds), *(frozenset(own.entries.items()) for own in new)
        ):
            equation = self.ledger.replace(factor, new)
            if equation.poly and (factor[2] == 1 or self.space.atoms[factor[0]].kind == "base"):
                self.prefer_to_replace(factor[0], equation.poly)

    def prefer_to_replace(self, atom: int, poly: Poly) -> None:
        value = {monomial: times for monomial, times in poly.items() if all(f[0] != atom for f in monomial[1])}
        if len(value) == len(poly) - 1:
            self.rewriter.weigh_down(atom, value)
            self.rewriter.focus |= atoms_of(value)

    def compare_arguments(self) -> None:
        """Two functions of one kind are equal if their arguments can be shown to be."""
        atoms = self.space.atoms
        for first, second in combinations(list(self.occurrences), 2):
            alike = atoms[first[0]].kind == atoms[second[0]].kind and first[2] == second[2] and first[0] != second[0]
            if alike and self.scope_of(first) == self.scope_of(second) and self.first_time("compare", first, second):
                with self.attempt(GLANCE // 4):
                    pairs = list(zip(*(congruence.arguments(self.space, own) for own in (second, first)), strict=False))
                    scope = self.scope_of(first)
                    if all(
                        a[1:] == b[1:] and self.equal(a.entries, b.entries, scope + self.theory.axes(a), 1)
                        for a, b in pairs
                    ):
                        self._replace(second, [new for _, new in pairs])

    def settle_signs(self) -> None:
        """Find the signs that an absolute value or a semidefinite matrix leaves open."""
        for factor, (matrix,) in self.found("inverse", "det"):
            if matrix.entries == self.space.transposed(matrix).entries and self.first_time("definite", factor):
                term = self.quote(matrix)
                if self.space.atoms[factor[0]].kind == "inverse" or self.theory.invertible(term):
                    self.use("definite inverse", term, rounds=1)
                elif not self.use("definite determinant", term, True, rounds=1):
                    self.use("definite determinant", term, False, rounds=1)
        for factor, (argument,) in self.found("abs", "sign"):
            for times in (1, -1) if self.first_time("sign", factor) else ():
                with self.attempt(GLANCE):
                    if self.signed(Signed(scaled(argument.entries, times), NONNEGATIVE, self.scope_of(factor)), 1):
                        break

        for (first, (a,)), (second, (b,)) in combinations(self.found("abs"), 2):
            if self.scope_of(first) == self.scope_of(second):
                for times in (1, -1):
                    self.use("absolute value of a product", self.quote(a), self.quote(scaled(b.entries, times)))

    def split_products(self) -> None:
        products = self.subterms(t.Product) if any(self.found("product")) else []
        for whole in products:
            self.use("one factor of a product", whole)
            for middle in dict.fromkeys(end for other in products for end in (other.high, other.low - 1)):
                if middle not in (whole.high, whole.low - 1):
                    self.use("split product", whole, middle)

    def geometric_sums(self) -> None:
        for total in self.subterms(t.Sum) if any(self.found("power", "exp")) else ():
            for power in (own for own in t.subterms(total.body) if isinstance(own, t.Power)):
                exponent = constant_value(power.exponent)
                if exponent is not None and total.index in t.free_symbols(exponent) - t.free_symbols(power.base):
                    ends = (exponent.xreplace({total.index: end}) for end in (total.low, total.high))
                    self.use(
                        "geometric sum", power.base, *list(ends)[:: -1 if exponent.coeff(total.index) == -1 else 1]
                    )

    def zero_forms(self) -> None:
        for matrix, _ in list(self.theory.definite):
            for vector in self.subterms(t.Var) if self.rewriter.rules else ():
                if self.translator.matrix(vector)[1:] == (matrix.rows, ONE):
                    self.use("zero form", self.quote(matrix), vector, allowance=GLANCE // 8)

    def order_of_indices(self, goal: Poly) -> None:
        for lengths, factors in goal:
            for atom, indices, _ in factors:
                if atom == STEP and all(len(index) == 1 and index[0][0] >= 0 for index in indices):
                    self.use("order of indices", self.space.ranges.written(lengths[indices[0][0][0]]))
