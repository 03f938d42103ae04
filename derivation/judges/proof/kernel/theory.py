"""What is known while one goal is proved: equations, signs and size facts, each with its source.

`assume` adds a proposition and `holds` looks one up, and the two read a proposition in the same way. An assumption
that cannot be read is passed over, which is safe; but which variables are random is always told in full.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from derivation import terms as t
from derivation.judges.proof.kernel import matrices
from derivation.judges.proof.kernel.atoms import STEP, Matrix, Poly, added, scaled
from derivation.judges.proof.kernel.conditions import Condition, IndexScope, NowhereZero, against_zero
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.indices import ONE, ZERO, Lin, is_fixed, minus, shifted
from derivation.judges.proof.kernel.laws import constant_value
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.moments import Randomness
from derivation.judges.proof.kernel.scalars import UNITY
from derivation.judges.proof.kernel.signs import (
    NEGATIVE,
    NIL,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    SignedSpace,
    implies,
    linear_form,
    opposite,
)
from derivation.judges.proof.kernel.translation import Translator

SIGNS = {"=": NIL, "!=": NONZERO, ">": POSITIVE, ">=": NONNEGATIVE, "<": NEGATIVE, "<=": NONPOSITIVE}
LOEWNER = {"succ": POSITIVE, "succeq": NONNEGATIVE, "prec": NEGATIVE, "preceq": NONPOSITIVE}


@dataclass(frozen=True, eq=False)
class Equation:
    """The polynomial has no free index, and is zero whatever its one HOLE is."""

    poly: Poly
    source: object


class Signed(NamedTuple):
    """The polynomial has this sign throughout the scope."""

    poly: Poly
    sign: int
    scope: IndexScope


class Theory:
    def __init__(self, random: frozenset[str], meter: Meter, *, unroll: bool) -> None:
        self.space = SignedSpace(meter, unroll=unroll)
        self.translator = Translator(self.space, Randomness(random))
        self.equations: dict[frozenset[object], Equation] = {}
        self.bounds: list[Signed] = []
        self.regular: list[tuple[Matrix, IndexScope]] = []
        self.definite: list[tuple[Matrix, IndexScope]] = []

    def conjuncts(self, proposition: t.Node, scope: IndexScope) -> Iterator[tuple[t.Node, IndexScope]]:
        if isinstance(proposition, t.And):
            yield from (pair for part in proposition.parts for pair in self.conjuncts(part, scope))
        elif isinstance(proposition, t.ForAll) and (cases := self.translator.cases(proposition)) is not None:
            yield from self.conjuncts(t.And(*cases), scope)
        elif isinstance(proposition, t.ForAll):
            index, body = self.translator.enter(proposition)
            yield from self.conjuncts(body, (*scope, index))
        else:
            yield proposition, scope

    def parts(self, proposition: t.Node, scope: IndexScope, weight: Poly = UNITY) -> Iterator[Poly | Signed]:
        """Closed polynomials that are zero, and signs, which together say the same as the proposition."""
        space, translator = self.space, self.translator
        match proposition:
            case t.And() | t.ForAll():
                for conjunct, inner in self.conjuncts(proposition, scope):
                    yield from self.parts(conjunct, inner, weight)
            case t.Implies(premise, conclusion):
                yield from self.parts(conclusion, scope, space.times(weight, self._indicator(premise)))
            case t.Relation("=", lhs, rhs):
                yield self._zero(self.difference(lhs, rhs), scope, weight)
            case t.Is("diagonal" | "lower triangular" | "upper triangular" as quality, subject):
                i, j = translator.axes(subject)
                steps = {"diagonal": [(i, j), (j, i)], "lower triangular": [(j, i)], "upper triangular": [(i, j)]}
                outside = [space.of((STEP, pair, 1)) for pair in steps[quality]]
                where = outside[0] if len(outside) == 1 else added(UNITY, space.delta(i, j), -1)
                yield self._zero(translator.matrix(subject), scope, space.times(weight, where))
            case _ if weight == UNITY:
                yield from self._signs(proposition, scope)
            case _:
                raise Unsupported("only an equation may have a condition on its indices")

    def _signs(self, proposition: t.Node, scope: IndexScope) -> Iterator[Poly | Signed]:
        space, translator = self.space, self.translator
        match proposition:
            case t.Relation("!=", lhs, rhs) if lhs.shape != t.SCALAR:
                gap = self.difference(lhs, rhs)
                yield Signed(space.inner(gap, gap), POSITIVE, scope)
            case t.Relation(sign, lhs, rhs) if sign in SIGNS:
                gap = self.difference(lhs, rhs)
                yield Signed(gap.entries, SIGNS[sign], scope + self.axes(gap))
            case t.Relation(sign, lhs, rhs):
                gap = self.difference(lhs, rhs)
                yield self._zero(gap._replace(entries=added(gap.entries, space.transposed(gap).entries, -1)), scope)
                yield Signed(self.form(gap), LOEWNER[sign], scope)
            case NowhereZero(subject):
                yield Signed(translator.poly(subject), NONZERO, scope + self.axes(translator.matrix(subject)))
            case t.Is("invertible", subject) if subject.shape.rows == subject.shape.cols:
                yield Signed(translator.poly(t.Det(subject)), NONZERO, scope)
            case t.Is("full column rank", subject):
                yield from self._signs(against_zero("succ", t.Mul(t.Transpose(subject), subject)), scope)
            case t.Is("full row rank", subject):
                yield from self._signs(against_zero("succ", t.Mul(subject, t.Transpose(subject))), scope)
            case _:
                raise Unsupported(f"the prover has no rule for {type(proposition).__name__}")

    def _indicator(self, premise: t.Node) -> Poly:
        """1 where a relation between indices holds, and else 0."""
        if isinstance(premise, t.And):
            return self.space.times(*map(self._indicator, premise.parts))
        gap = self.index_gap(premise)
        if gap is None:
            raise Unsupported("an assumption is conditional on more than its indices")
        sign, space = SIGNS[premise.sign], self.space
        if sign in (NIL, NONZERO):
            return space.delta(gap, ZERO) if sign == NIL else added(UNITY, space.delta(gap, ZERO), -1)
        return space.of(
            (STEP, (shifted(gap if sign & POSITIVE else minus(ZERO, gap), 1 if sign & NIL else 0), ZERO), 1)
        )

    def index_gap(self, proposition: t.Node) -> Lin | None:
        """The left side less the right, of a relation between sizes or indices."""
        if not isinstance(proposition, t.Relation) or proposition.sign not in SIGNS:
            return None
        sides = [0 if isinstance(side, t.Zeros) else constant_value(side) for side in proposition.args[1:]]
        if None in sides or proposition.lhs.shape != t.SCALAR:
            return None
        return linear_form(self.difference(proposition.lhs, proposition.rhs).entries)

    def difference(self, lhs: t.Term, rhs: t.Term) -> Matrix:
        left = self.translator.matrix(lhs)
        return left._replace(entries=added(left.entries, self.translator.poly(rhs), -1))

    def axes(self, matrix: Matrix) -> IndexScope:
        return tuple(axis[0][0] for axis in self.space.axes(matrix.rows, matrix.cols) if axis != ONE)

    def _zero(self, matrix: Matrix, scope: IndexScope, weight: Poly = UNITY) -> Poly:
        return self.space.closed(self.space.times(weight, matrix.entries), scope + self.axes(matrix))

    def form(self, matrix: Matrix) -> Poly:
        """v^T M v, for a vector v of which nothing is known but that it is not zero."""
        space = self.space
        if matrix.rows == ONE:
            return matrix.entries
        if any(space.atoms[leaf].kind == "probe" for leaf in space.leaves(matrix.entries)):
            raise Unsupported("a matrix depends on the vector that tests it")
        probe = Matrix(
            space.of((space.leaf("probe", matrix.rows), (space.ranges.axis(0, matrix.rows),), 1)), matrix.rows, ONE
        )
        if space.ranges.positive(matrix.rows):
            space.note(space.inner(probe, probe), POSITIVE)
        return space.inner(probe, space.product(matrix, probe))

    # Looking up

    def support(self, proposition: t.Node, scope: IndexScope = ()) -> list[Equation] | None:
        """The equations by which the proposition is already known, or None if it is not known."""
        if (
            isinstance(proposition, t.Is)
            and proposition.quality == "invertible"
            and self.invertible(proposition.subject)
        ):
            return []
        found = []
        for part in self.parts(proposition, scope):
            if isinstance(part, Signed):
                if not self.space.has_sign(part.poly, part.sign):
                    return None
            elif part:
                if (equation := self.equations.get(frozenset(part.items()))) is None:
                    return None
                found.append(equation)
        return found

    def invertible(self, term: t.Term) -> bool:
        square = term.shape.rows == term.shape.cols
        return square and self.space.has_sign(matrices.determinant(self.space, self.translator.matrix(term)), NONZERO)

    def meets(self, condition: Condition) -> bool:
        if isinstance(condition.need, t.Proposition):
            return self.support(condition.need, condition.scope) is not None
        return self.space.ranges.nonnegative(condition.need)

    # Adding. Only the ledger, and the reading of a claim, may call these.

    def add_equation(self, poly: Poly, source: object) -> Equation:
        return self.equations.setdefault(frozenset(poly.items()), Equation(poly, source))

    def add_sign(self, known: Signed, source: object) -> None:
        poly, sign, scope = known
        space, gap = self.space, linear_form(poly)
        if gap is not None and is_fixed(gap) and all(map(space.ranges.inhabited, scope)):
            self.add_size_fact(gap, sign, source)
        space.learn(poly, sign, scope, source)
        if sign & NONZERO in (POSITIVE, NEGATIVE):
            self.bounds.append(known if sign & POSITIVE else Signed(scaled(poly, -1), opposite(sign), scope))
        self.translator.reconsider()

    def add_size_fact(self, gap: Lin, sign: int, source: object) -> None:
        ranges = self.space.ranges
        if not sign & NIL:
            ranges.assume_nonzero(gap, source)
        for form, own in ((gap, sign), (minus(ZERO, gap), opposite(sign))):
            if implies(own, NONNEGATIVE) or (own == NONZERO and ranges.nonnegative(form)):
                ranges.assume(form if own & NIL else shifted(form, -1), source)

    def assume(self, proposition: t.Node, scope: IndexScope, source: object) -> None:
        """One of `conjuncts`."""
        match proposition:
            case t.Normal(_, _, covariance):
                self.assume(against_zero("succeq", covariance), scope, source)
            case t.Is("full column rank" | "full row rank" as quality, subject):
                factors = (t.Transpose(subject), subject)[:: 1 if quality == "full column rank" else -1]
                self.assume(against_zero("succ", t.Mul(*factors)), scope, source)
            case t.Random() | t.Independent():
                pass
            case _:
                for part in self.parts(proposition, scope):
                    if isinstance(part, Signed):
                        self.add_sign(part, source)
                    elif part:
                        self.add_equation(part, source)
                for known in self._consequences(proposition, scope):
                    self.add_sign(known, source)

    def _consequences(self, proposition: t.Node, scope: IndexScope) -> Iterator[Signed]:
        """Signs that follow at once, and that the reading of other terms may need."""
        space, translator = self.space, self.translator
        match proposition:
            case t.Relation("=", lhs, rhs) if (
                lhs.shape == t.SCALAR and len(gap := self.difference(lhs, rhs).entries) == 2
            ):
                yield Signed(gap, NIL, scope)
            case t.Is("invertible", subject):
                self.regular.append((translator.matrix(subject), scope))
                yield Signed(matrices.determinant(space, translator.matrix(subject)), NONZERO, scope)
                yield from self._of_factors(subject, scope)
            case NowhereZero(subject) | t.Relation(">" | "<" | "!=", subject, t.Zeros()) if (
                subject.shape == t.SCALAR or getattr(proposition, "sign", "") != "!="
            ):
                yield from self._of_factors(subject, scope + self.axes(translator.matrix(subject)), entrywise=True)
            case t.Relation(sign, lhs, rhs) if sign in LOEWNER and lhs.shape != t.SCALAR:
                own, (larger, smaller) = LOEWNER[sign], (lhs, rhs) if LOEWNER[sign] & POSITIVE else (rhs, lhs)
                own, matrix = own & NIL | POSITIVE, self.difference(larger, smaller)
                self.definite.append((matrix, scope))
                row = space.ranges.axis(0, matrix.rows)
                yield Signed(space.at(matrix, row, row), own, (*scope, *self.axes(matrix)[:1]))
                yield Signed(matrices.determinant(space, matrix), own, scope)
                yield Signed(
                    matrices.trace(space, matrix), own | (0 if space.ranges.positive(matrix.rows) else NIL), scope
                )
                if not translator.poly(smaller):
                    yield Signed(translator.poly(t.Det(larger)), own, scope)

    def _of_factors(self, subject: t.Term, scope: IndexScope, *, entrywise: bool = False) -> Iterator[Signed]:
        if entrywise or subject.shape == t.SCALAR:
            yield from (Signed(base, NONZERO, scope) for base, _ in self.translator.factored(subject))
