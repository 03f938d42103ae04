"""From the normal form back to terms, in matrix notation where the indices allow. Nothing relies on its being right."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import sympy

from derivation import terms as t
from derivation.judges.proof.kernel import congruence
from derivation.judges.proof.kernel.atoms import DELTA, VALUE, Factor, Matrix, Monomial, Number, renamed
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.judges.proof.kernel.indices import ONE, Lin, plain
from derivation.judges.proof.kernel.signs import SignedSpace
from derivation.judges.proof.search.search_state import MATRIX_VALUED
from derivation.terms import Term

OF_ARGUMENT: dict[str, Callable[[Term], Term]] = {
    **{name: lambda x, name=name: t.Apply(name, x) for name in ("exp", "log", "abs", "sign", "sin", "cos")},
    "inverse": t.Inverse,
    "pseudo-inverse": t.PseudoInverse,
    "exponential": t.MatrixExp,
    "det": t.Det,
    "rank": t.Rank,
}


class _Tensor(NamedTuple):
    """A matrix, and the indices at which it is taken."""

    term: Term
    row: Lin
    col: Lin


def _rational(value: Number) -> Term:
    return t.Constant(sympy.Rational(value.numerator, value.denominator))


def _product(factors: list[Term]) -> Term:
    flat = [
        own
        for factor in factors
        for own in (factor.factors if isinstance(factor, t.Mul) and factor.shape != t.SCALAR else [factor])
    ]
    return t.Mul(*flat) if len(flat) > 1 else flat[0] if flat else t.Constant(1)


def _coefficient(times: Number, scalars: list[Term]) -> list[Term]:
    """The scalars as a person writes them: like factors as a power, roots as roots, and reciprocals under a line."""
    above, below = ([t.Constant(part)] * (part != 1) for part in (times.numerator, times.denominator))
    for factor, repeats in Counter(scalars).items():
        rational = (
            isinstance(factor, t.Power)
            and isinstance(factor.exponent, t.Constant)
            and factor.exponent.value.is_Rational
        )
        base, power = (factor.base, repeats * factor.exponent.value) if rational else (factor, sympy.Integer(repeats))
        size = abs(power)
        written = base if size == 1 else t.Apply("sqrt", base) if 2 * size == 1 else t.Power(base, t.Constant(size))
        (above if power > 0 else below).append(written)
    return [t.Div(_product(above), _product(below))] if below else above


class Readback:
    def __init__(self, space: SignedSpace) -> None:
        self.space, self.ranges = space, space.ranges
        self._symmetric: set[Term] = set()

    def term(self, matrix: Matrix) -> Term:
        summands = []
        for monomial, times in matrix.entries.items():
            scalars, value = self._monomial(monomial, matrix)
            summand = _product(_coefficient(max(times, -times), scalars) + value)
            summands.append(summand if times > 0 else t.Neg(summand))
        summands.sort(key=lambda summand: isinstance(summand, t.Neg))
        zero = t.Zeros(self.ranges.written(matrix.rows), self.ranges.written(matrix.cols))
        return t.Add(*summands) if len(summands) > 1 else summands[0] if summands else zero

    def _monomial(self, monomial: Monomial, matrix: Matrix) -> tuple[list[Term], list[Term]]:
        """The scalar factors, and the matrix if the whole is not a scalar."""
        ranges, ends = self.ranges, self.space.axes(matrix.rows, matrix.cols)
        lengths = dict(enumerate(monomial[0])) | {e[0][0]: n for e, n in zip(ends, matrix[1:], strict=True) if e != ONE}
        inner = {symbol: ranges.free(ONE, length) for symbol, length in lengths.items()}
        factors = renamed(monomial[1], {symbol: plain(index) for symbol, index in inner.items()})
        tensors = [tensor for factor in factors for tensor in self._tensors(factor)]
        tensors += [
            _Tensor(t.Identity(ranges.written(n)), e, plain(inner[e[0][0]]))
            for e, n in zip(ends, matrix[1:], strict=True)
            if e != ONE
        ]
        uses = Counter(
            index
            for own in tensors
            for index, size in zip(own[1:], own.term.shape, strict=True)
            if self._spans(index, size)
        )
        hidden = {name for own in tensors for name in t.free_symbols(own.term)}
        hidden |= {
            ranges.names[s]
            for own in tensors
            for index, size in zip(own[1:], own.term.shape, strict=True)
            if not self._spans(index, size)
            for s, _ in index
        }
        written = [
            index for index in inner.values() if uses[plain(index)] not in (1, 2) or ranges.names[index] in hidden
        ]
        links = {plain(index) for index in inner.values() if index not in written}
        tensors += [
            _Tensor(t.Ones(ranges.written(ranges.limits[i[0][0]][1]), 1), i, ONE) for i in sorted(links) if uses[i] == 1
        ]
        chains = self._joined([self._sliced(own, (links | set(ends)) - {ONE}) for own in tensors], links)
        scalars = [chain.term for chain in chains if chain.term.shape == t.SCALAR]
        outer = [
            c if c.row == ends[0] != ONE or c.col == ends[1] != ONE else self._turned(c)
            for c in chains
            if c.term.shape != t.SCALAR
        ]
        value = [_product([chain.term for chain in sorted(outer, key=lambda chain: chain.row == ONE)])] if outer else []
        for index in written:
            name, (_, high) = ranges.names[index], ranges.limits[index]
            inside = [factor for factor in scalars + value if name in t.free_symbols(factor)]
            total = t.Sum(_product(inside), name, 1, ranges.written(high))
            scalars, value = ([factor for factor in own if factor not in inside] for own in (scalars, value))
            (scalars if total.shape == t.SCALAR else value).append(total)
        return scalars, value

    def _turned(self, tensor: _Tensor) -> _Tensor:
        return _Tensor(self._transposed(tensor.term), tensor.col, tensor.row)

    def _transposed(self, term: Term) -> Term:
        if isinstance(term, t.Mul) and all(factor.shape != t.SCALAR for factor in term.factors):
            return t.Mul(*map(self._transposed, reversed(term.factors)))
        if isinstance(term, t.Transpose):
            return term.operand
        return (
            term
            if isinstance(term, t.Identity) or term.shape == t.SCALAR or term in self._symmetric
            else t.Transpose(term)
        )

    def _spans(self, index: Lin, size: t.Size) -> bool:
        whole = len(index) == 1 and index[0][1] == 1
        return whole and self.ranges.limits.get(index[0][0]) == (ONE, self.ranges.read(size))

    def _sliced(self, tensor: _Tensor, links: set[Lin]) -> _Tensor:
        term, row, col = tensor
        (rows, cols), (i, j) = term.shape, map(self.ranges.written, (row, col))
        across, down = row not in links and rows != 1, col not in links and cols != 1
        if across and down and isinstance(term, t.Identity):
            return _Tensor(t.Delta(i, j), ONE, ONE)
        if across or down:
            term = t.Slice(term, *((i, i) if across else (1, rows)), *((j, j) if down else (1, cols)))
        return _Tensor(term, ONE if across else row, ONE if down else col)

    def _joined(self, tensors: list[_Tensor], links: set[Lin]) -> list[_Tensor]:
        for link in sorted(links):
            holding = [own for own in tensors if link in own[1:]]
            tensors = [own for own in tensors if link not in own[1:]]
            if len(holding) == 1:
                tensors.append(_Tensor(t.Trace(holding[0].term), ONE, ONE))
                continue
            options = [
                (a if a.col == link else self._turned(a), b if b.row == link else self._turned(b))
                for a, b in (holding, holding[::-1])
            ]
            left, right = min(
                options, key=lambda pair: sum(isinstance(n, t.Transpose) for own in pair for n in t.subterms(own.term))
            )
            factors = [own.term for own in (left, right) if not isinstance(own.term, t.Identity)] or [left.term]
            tensors.append(_Tensor(_product(factors), left.row, right.col))
        return tensors

    def _tensors(self, factor: Factor) -> list[_Tensor]:
        tensor, power = self._tensor(factor), factor[2]
        if (
            any(order[0] == 1 for order in self.space.atoms[factor[0]].symmetries)
            and self.space.atoms[factor[0]].kind != "moment"
        ):
            self._symmetric.add(tensor.term)
        if power == 1 or (tensor.term.shape != t.SCALAR and power == 2):
            return [tensor] * int(power)
        if tensor.term.shape == t.SCALAR:
            return [tensor._replace(term=t.Power(tensor.term, _rational(power)))]
        return [tensor._replace(term=t.Apply("pow", tensor.term, _rational(power)))]

    def _tensor(self, factor: Factor) -> _Tensor:
        number, indices, _ = factor
        atom, written = self.space.atoms[number], self.ranges.written
        if number == DELTA:
            sizes = [self.ranges.limits[i[0][0]][1] for i in indices if len(i) == 1 and i[0][0] in self.ranges.limits]
            if sizes:
                return _Tensor(t.Identity(written(sizes[0])), *indices)
        if number in (DELTA, VALUE):
            return _Tensor((t.Delta if number == DELTA else t.Constant)(*map(written, indices)), ONE, ONE)
        if atom.kind == "variable":
            name, rows, cols, members, _ = atom.label
            axes = iter(indices[members:])
            term = t.Var(name, written(rows), written(cols), [written(index) for index in indices[:members]])
            return _Tensor(term, *(ONE if size == ONE else next(axes) for size in (rows, cols)))
        if atom.kind == "probe":
            return _Tensor(t.Var(r"\xi", written(atom.label)), indices[0], ONE)
        if atom.kind == "moment":
            slots, parts = iter(indices), []
            for inner, arity, power in atom.label:
                parts += self._tensors((inner, tuple(islice(slots, arity)), power))
            if len(parts) == 1:
                return parts[0]._replace(term=t.Expectation(parts[0].term))
            if len(parts) == 2 and parts[0].col == parts[1].col == ONE:
                return _Tensor(
                    t.Expectation(t.Mul(parts[0].term, self._transposed(parts[1].term))), parts[0].row, parts[1].row
                )
            return _Tensor(t.Expectation(_product([self._sliced(part, set()).term for part in parts])), ONE, ONE)
        if atom.kind == "pi":
            return _Tensor(t.Constant(sympy.pi), ONE, ONE)
        if atom.kind == "base":
            return _Tensor(self.term(Matrix(self.space.body(factor), ONE, ONE)), ONE, ONE)
        arguments = [self.term(argument) for argument in congruence.arguments(self.space, (number, indices, 1))]
        if atom.kind in OF_ARGUMENT:
            term = OF_ARGUMENT[atom.kind](*arguments)
        elif atom.kind == "power":
            term = t.Power(*arguments)
        elif atom.kind in ("root", "iterate"):
            exponent = sympy.Rational(1, atom.label[1]) if atom.kind == "root" else written(indices[2])
            term = t.Power(*arguments, t.Constant(exponent))
        else:
            raise Unsupported(f"a {atom.kind} is not read back")
        return _Tensor(term, *(indices[:2] if atom.kind in MATRIX_VALUED else (ONE, ONE)))
