"""From terms to the normal form: one table, with a rule to a node. Derivatives must already be carried out.

A term is read as if all that it writes exists; `conditions.py` says what that is.
"""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any, NamedTuple

import sympy

from derivation import terms as t
from derivation.judges.proof import limits
from derivation.judges.proof.kernel import matrices, scalars
from derivation.judges.proof.kernel.atoms import (
    Matrix,
    Number,
    Poly,
    added,
    as_constant,
    constant,
    quotient,
    scaled,
    summation,
)
from derivation.judges.proof.kernel.derivatives import Partial, Unwritten
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.indices import ONE, Lin, as_number, plus, shifted
from derivation.judges.proof.kernel.laws import law, unnamed
from derivation.judges.proof.kernel.moments import Randomness, Variable, expectation
from derivation.judges.proof.kernel.scalars import FUNCTIONS, HALF, UNITY
from derivation.judges.proof.kernel.signs import NONNEGATIVE, SignedSpace, linear_form
from derivation.judges.proof.kernel.space import SWAP
from derivation.judges.proof.kernel.special import special_value
from derivation.terms import SCALAR, Term
from derivation.terms.base import part, several


class Quoted(Term):
    """A matrix that is already in normal form, so that a lemma can be said of it. `Ledger.quote` makes one."""

    number: sympy.Integer = part(0)
    rows: t.Size = part(1)
    cols: t.Size = part(2)
    indices: tuple[sympy.Symbol, ...] = several(3)

    def _shape(self) -> t.Shape:
        return t.Shape(self.rows, self.cols)


class Meaning(NamedTuple):
    """An assumption that is applied wherever these members of a variable are read."""

    members: tuple[Lin, ...]
    scope: tuple[int, ...]
    value: Term | str  # a term, "diagonal" or "symmetric"
    source: object


class Translator:
    def __init__(self, space: SignedSpace, world: Randomness) -> None:
        self.space, self.world = space, world
        self.meanings: dict[Variable, list[Meaning]] = {}
        self.quoted: list[tuple[Quoted, Matrix]] = []
        self._indices: dict[tuple[sympy.Symbol, Lin, Lin], list[int]] = {}
        self._settled: dict[Term, Matrix] = {}
        self._provisional: dict[Term, Matrix] = {}  # these depend on what is known of signs

    def reconsider(self) -> None:
        self._provisional.clear()

    def matrix(self, term: Term) -> Matrix:
        if (settled := self._settled.get(term)) is not None:
            return settled
        self.space.spend(1 / 4)
        before = self.space.lookups
        if term in self._provisional:
            self.space.lookups += 1
            return self._provisional[term]
        if rewritten := law(term):
            self.space.consulted[rewritten[0]] = None
            entries = self.poly(rewritten[1])
        elif type(term) in RULES:
            entries = RULES[type(term)](self, term)
        else:
            raise Unsupported(f"the prover has no rule for {type(term).__name__}")
        result = Matrix(entries, *map(self.index, term.shape))
        (self._settled if self.space.lookups == before else self._provisional)[term] = result
        return result

    def poly(self, term: Term) -> Poly:
        return self.matrix(term).entries

    def index(self, expression: sympy.Expr) -> Lin:
        return self.space.ranges.read(expression)

    def axes(self, term: Term) -> tuple[Lin, Lin]:
        return self.space.axes(*map(self.index, term.shape))

    def variable(self, term: t.Var) -> Variable:
        return Variable(term.name, self.index(term.rows), self.index(term.cols), len(term.indices))

    def enter(self, binder: t.Binder) -> tuple[int, Any]:
        """A free index with the binder's range, that occurs nowhere else in it, and the body in that index."""
        ranges, low, high = self.space.ranges, self.index(binder.low), self.index(binder.high)
        around = ranges.scope(symbol for name in t.free_symbols(binder) for symbol, _ in self.index(name))
        candidates = self._indices.setdefault((binder.index, low, high), [])
        index = next((candidate for candidate in candidates if candidate not in around), None)
        if index is None:
            name = binder.index
            while ranges.knows(name):
                name = sympy.Symbol(f"{name.name}'")
            candidates.append(index := ranges.free(low, high, name))
        return index, t.reindex(binder.body, {binder.index: ranges.names[index]})

    def cases(self, binder: t.Binder) -> list[Any] | None:
        """The body at each value of the index, if short ranges are written out and this is one."""
        low, high = as_number(self.index(binder.low)), as_number(self.index(binder.high))
        if low is None or high is None or high - low >= (limits.UNROLLED if self.space.unroll else 1):
            return None
        return [t.reindex(binder.body, {binder.index: sympy.Integer(value)}) for value in range(low, high + 1)]

    def factored(self, term: Term) -> Iterator[tuple[Poly, Number]]:
        """Powers whose product is each entry, as the author wrote it. The base of a root is not negative."""
        self.space.spend(1 / 16)
        match unnamed(term):
            case t.Hadamard(left, right):
                yield from (*self.factored(left), *self.factored(right))
            case t.Mul(factors) if sum(factor.shape != SCALAR for factor in factors) <= 1:
                yield from (power for factor in factors for power in self.factored(factor))
            case t.Div(top, bottom):
                yield from (*self.factored(top), *((base, -power) for base, power in self.factored(bottom)))
            case t.Power(base, exponent) if base.shape == SCALAR and (value := as_constant(self.poly(exponent))):
                bases = self.factored(base) if isinstance(value, int) else [(self.poly(base), 1)]
                yield from ((own, power * value) for own, power in bases)
            case t.Apply("sqrt", (operand,)):
                yield self.poly(operand), HALF
            case t.Norm(operand, kind) if kind == "F" or (kind == "2" and 1 in operand.shape):
                square = self.space.inner(self.matrix(operand), self.matrix(operand))
                self.space.note(square, NONNEGATIVE)
                yield square, HALF
            case other:
                yield self.poly(other), 1

    def powers(self, term: Term, exponent: Number, *, absolute: bool = False) -> Poly:
        raise_to = scalars.absolute if absolute or exponent.denominator != 1 else scalars.power
        parts = []
        for base, power in self.factored(term):
            total = power * exponent
            plainly = raise_to is scalars.power and total.denominator == 1 and total >= 0
            parts.append(raise_to(self.space, base, total) if plainly else self.each(base, raise_to, total))
        return self.space.times(*parts)

    def each(self, poly: Poly, function: Callable[..., Poly], *more: object) -> Poly:
        return scalars.entrywise(self.space, lambda entry: function(self.space, entry, *more), poly)


def _variable(translator: Translator, term: t.Var) -> Poly:
    space, label, (i, j) = translator.space, translator.variable(term), translator.axes(term)
    members = tuple(map(translator.index, term.indices))
    for meaning in translator.meanings.get(label, ()):
        if (values := space.ranges.instance(meaning.members, meaning.scope, members)) is not None:
            space.consulted[meaning.source] = None
            if isinstance(meaning.value, Term):
                return space.put(translator.poly(meaning.value), values)
            if meaning.value == "diagonal":
                return space.times(space.delta(i, j), space.of((space.leaf("variable", label), (*members, i, i), 1)))
            swap = (*range(len(members)), *(len(members) + slot for slot in SWAP[0]))
            return space.of((space.leaf("variable", label._replace(symmetric=True), (swap,)), (*members, i, j), 1))
    return space.of((space.leaf("variable", label), (*members, *(axis for axis in (i, j) if axis != ONE)), 1))


def _number(translator: Translator, value: sympy.Expr) -> Poly:
    space = translator.space
    if value.is_Rational:
        return constant(quotient(value.p, value.q))
    if value.is_Symbol:
        return space.value(translator.index(value))
    if value is sympy.pi or value is sympy.E:
        return space.of((space.leaf("pi", None), (), 1)) if value is sympy.pi else scalars.exp(space, UNITY)
    if not (value.is_Add or value.is_Mul or value.is_Pow):
        raise Unsupported(f"the prover has no rule for {value}")
    parts = [_number(translator, argument) for argument in value.args]
    return summation(parts) if value.is_Add else space.times(*parts) if value.is_Mul else scalars.raised(space, *parts)


def _power(translator: Translator, term: t.Power) -> Poly:
    space, exponent = translator.space, translator.poly(term.exponent)
    value = as_constant(exponent)
    if term.shape == SCALAR:
        return (
            scalars.raised(space, translator.poly(term.base), exponent)
            if value is None
            else translator.powers(term.base, value)
        )
    if (count := linear_form(exponent)) is not None and space.ranges.nonnegative(count):
        return matrices.iterate(space, translator.matrix(term.base), count).entries
    if value is not None and value.numerator == 1:
        return matrices.root(space, translator.matrix(term.base), value.denominator).entries
    raise Unsupported("the prover has no rule for this power of a matrix")


def _apply(translator: Translator, term: t.Apply) -> Poly:
    space, name, first = translator.space, term.function, term.arguments[0]
    if name in ("sqrt", "abs"):
        return translator.powers(first, HALF if name == "sqrt" else 1, absolute=True)
    if name == "log":
        return summation(
            scaled(translator.each(base, scalars.log), power) for base, power in translator.factored(first)
        )
    if name in FUNCTIONS:
        return translator.each(translator.poly(first), FUNCTIONS[name])
    if len(term.arguments) == 1:
        return translator.each(translator.poly(first), special_value, name)
    second = translator.poly(term.arguments[1])
    if name == "pow":
        value = as_constant(second)
        return (
            scalars.raised(space, translator.poly(first), second) if value is None else translator.powers(first, value)
        )
    gap = translator.each(added(translator.poly(first), second, -1), scalars.absolute)
    return scaled(added(added(translator.poly(first), second), gap, 1 if name == "max" else -1), HALF)


def _entry_sum(translator: Translator, like: Term, entries: Poly) -> Poly:
    matrix = translator.matrix(like)
    return translator.space.inner(matrix._replace(entries=entries), matrix._replace(entries=UNITY))


def _softmax(translator: Translator, term: t.Softmax) -> Poly:
    if term.is_by_rows:
        powers = t.Apply("exp", term.operand)
        return translator.poly(t.Div(powers, t.Mul(powers, t.Ones(term.shape.cols, term.shape.cols))))
    weights = translator.each(translator.poly(term.operand), scalars.exp)
    return translator.space.times(
        weights, scalars.power(translator.space, _entry_sum(translator, term.operand, weights), -1)
    )


def _norm(translator: Translator, term: t.Norm) -> Poly:
    operand, vector = term.operand, 1 in term.operand.shape
    if term.kind == "F" or (term.kind == "2" and vector):
        return translator.powers(term, 1)
    if (term.kind == "1" and vector) or operand.shape == SCALAR:
        return _entry_sum(translator, operand, translator.poly(t.Apply("abs", operand)))
    if vector or term.kind in ("2", "nuclear"):
        return matrices.invariant(translator.space, translator.matrix(operand), "norm", term.kind)
    by_columns = operand if term.kind == "1" else t.Transpose(operand)
    return _unknown(translator, "norm", "columns", [by_columns], ())


def _unknown(
    translator: Translator, kind: str, name: str, arguments: list[Term], own: tuple[Lin, ...], *symmetries: Any
) -> Poly:
    given = [translator.matrix(argument) for argument in arguments]
    label = (*((matrix.rows, matrix.cols) for matrix in given), name)
    return translator.space.of(translator.space.compound(kind, label, translator.space.marked(*given), own, symmetries))


def _opaque(translator: Translator, term: t.Opaque | Partial) -> Poly:
    """Partial derivatives may be taken in any order."""
    function, by = (term, []) if isinstance(term, t.Opaque) else (term.function, sorted(term.by, key=lambda by: by[0]))
    if len(by) > limits.PARTIALS:
        raise Unsupported("the order of a partial derivative is too high")
    own = (*translator.axes(function), *map(translator.index, function.indices))
    orders = [order for order in permutations(range(len(by))) if all(by[k][0] == by[m][0] for k, m in enumerate(order))]
    symmetries = [(*range(len(own)), *(len(own) + 2 * k + s for k in order for s in (0, 1))) for order in orders[1:]]
    own += tuple(translator.index(index) for _, i, j in by for index in (i, j))
    name = "\n".join((function.name, str(function.shape), *(str(position) for position, _, _ in by)))
    return _unknown(translator, "opaque", name, list(function.arguments), own, *symmetries)


def _activation(translator: Translator, term: t.Activation) -> Poly:
    label = (term.name, int(term.order))
    return translator.each(
        translator.poly(term.operand), lambda space, x: space.of(space.compound("activation", label, x))
    )


def _slice(translator: Translator, term: t.Slice) -> Poly:
    i, j = (
        plus(axis, shifted(translator.index(start), -1))
        for axis, start in zip(translator.axes(term), (term.top, term.left), strict=True)
    )
    return translator.space.at(translator.matrix(term.operand), i, j)


def _block(translator: Translator, term: t.Block) -> Poly:
    return matrices.stacked(translator.space, [list(map(translator.matrix, row)) for row in term.grid])


def _sum(translator: Translator, term: t.Sum) -> Poly:
    if (cases := translator.cases(term)) is not None:
        return summation(map(translator.poly, cases))
    index, body = translator.enter(term)
    return translator.space.total(translator.poly(body), index)


def _indexed_product(translator: Translator, term: t.Product) -> Poly:
    if (cases := translator.cases(term)) is not None:
        return translator.space.times(UNITY, *map(translator.poly, cases))
    index, body = translator.enter(term)
    return scalars.product(translator.space, translator.poly(body), index)


def _columns(translator: Translator, term: t.Columns) -> Poly:
    if cases := translator.cases(term):
        return translator.poly(t.Block(cases))
    index, body = translator.enter(term)
    return translator.space.put(
        translator.poly(body), {index: plus(translator.axes(term)[1], shifted(translator.index(term.low), -1))}
    )


def _quoted(translator: Translator, term: Quoted) -> Poly:
    known, matrix = translator.quoted[term.number]
    if known != term:
        raise Unsupported("the indices of a quoted matrix cannot be changed")
    return matrix.entries


def _covariance(translator: Translator, term: t.Covariance) -> Poly:
    left, right = term.left, t.Transpose(term.right)
    return translator.poly(t.minus(t.Expectation(t.Mul(left, right)), t.Mul(t.Expectation(left), t.Expectation(right))))


def _of_matrix(function: Callable[[SignedSpace, Matrix], Matrix]) -> Callable[[Translator, Any], Poly]:
    return lambda translator, term: function(translator.space, translator.matrix(term.operand)).entries


RULES: dict[type, Callable[[Translator, Any], Poly]] = {
    t.Var: _variable,
    t.Named: lambda r, term: r.poly(term.body),
    Quoted: _quoted,
    t.Constant: lambda r, term: _number(r, term.value),
    t.Delta: lambda r, term: r.space.delta(r.index(term.first), r.index(term.second)),
    t.Identity: lambda r, term: r.space.delta(*r.axes(term)),
    t.Zeros: lambda r, term: {},
    t.Ones: lambda r, term: UNITY,
    t.Add: lambda r, term: summation(map(r.poly, term.summands)),
    t.Neg: lambda r, term: scaled(r.poly(term.operand), -1),
    t.Mul: lambda r, term: matrices.product(r.space, map(r.matrix, term.factors)).entries,
    t.Div: lambda r, term: r.space.times(r.poly(term.numerator), r.powers(term.denominator, -1)),
    t.Power: _power,
    t.Hadamard: lambda r, term: r.space.times(r.poly(term.left), r.poly(term.right)),
    t.Inner: lambda r, term: r.space.inner(r.matrix(term.left), r.matrix(term.right)),
    t.Transpose: lambda r, term: r.space.transposed(r.matrix(term.operand)).entries,
    t.Trace: lambda r, term: matrices.trace(r.space, r.matrix(term.operand)),
    t.Diag: lambda r, term: r.space.times(r.space.delta(*r.axes(term)), r.poly(term.operand)),
    t.Diagonal: lambda r, term: r.space.at(r.matrix(term.operand), r.axes(term)[0], r.axes(term)[0]),
    t.Slice: _slice,
    t.Block: _block,
    t.Kron: lambda r, term: matrices.kronecker(r.space, r.matrix(term.left), r.matrix(term.right)),
    t.Vec: lambda r, term: matrices.vectorised(r.space, r.matrix(term.operand)),
    t.Sum: _sum,
    t.Product: _indexed_product,
    t.Columns: _columns,
    t.Apply: _apply,
    t.Softmax: _softmax,
    t.Norm: _norm,
    t.Det: lambda r, term: matrices.determinant(r.space, r.matrix(term.operand)),
    **dict.fromkeys((t.Inverse, Unwritten), _of_matrix(matrices.inverse)),
    t.PseudoInverse: _of_matrix(matrices.pseudo_inverse),
    t.MatrixExp: _of_matrix(matrices.exponential),
    t.Rank: lambda r, term: matrices.invariant(r.space, r.matrix(term.operand), "rank"),
    t.Eigenvalue: lambda r, term: _unknown(r, "eigenvalue", "", [term.operand], (r.index(term.rank),)),
    **dict.fromkeys((t.Opaque, Partial), _opaque),
    t.Activation: _activation,
    t.Expectation: lambda r, term: expectation(r.space, r.world, r.poly(term.operand)),
    t.Covariance: _covariance,
}
