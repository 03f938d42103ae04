r"""Complex matrices as pairs of real ones.

A reader may write `sympy.I` in a Constant, and the functions of PARTS in an Apply. `Splitting` then puts the claim as
one about real and imaginary parts, so that no judge meets a complex number. A complex variable z becomes the two real
variables `\Re z` and `\Im z`. An inverse or a norm is that of the real matrix [[Re, -Im], [Im, Re]].
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms import SCALAR, Term

PARTS = ("conj", "Re", "Im")
_LINEAR = (
    *(t.Neg, t.Transpose, t.Trace, t.Diag, t.Diagonal, t.Vec, t.Slice, t.Sum, t.Columns, t.Expectation),
    *(t.Series, t.SequenceLimit, t.Integral, t.Limit),
)
_HALF, _TWO = t.Constant(sympy.S.Half), t.Constant(2)
_MULTIPLIED_OUT = 6  # the highest power that is


class NotReal(DerivationError):
    """This operation is not worked out for complex numbers."""


class Pair(NamedTuple):
    real: Term
    imaginary: Term  # Zeros, if it is known to vanish

    @property
    def is_real(self) -> bool:
        return isinstance(self.imaginary, t.Zeros)

    @property
    def conjugate(self) -> "Pair":
        return Pair(self.real, _made(t.Neg, self.imaginary))

    @property
    def embedded(self) -> Term:
        return t.Block([self.real, _made(t.Neg, self.imaginary)], [self.imaginary, self.real])

    @property
    def squares(self) -> Term:
        """The squared modulus of each entry."""
        return _sum(*(_made(t.Mul if part.shape == SCALAR else t.Hadamard, part, part) for part in self))


def _real(term: Term) -> Pair:
    return Pair(term, t.Zeros(*term.shape))


def _made(kind: Callable[..., Term], *arguments: Any) -> Term:
    """An operation that is linear in each of the terms that it may vanish with."""
    term = kind(*arguments)
    operands = arguments if kind in (t.Mul, t.Hadamard, t.Kron, t.Inner) else arguments[:1]
    return t.Zeros(*term.shape) if any(isinstance(operand, t.Zeros) for operand in operands) else term


def _sum(*summands: Term) -> Term:
    kept = [summand for summand in summands if not isinstance(summand, t.Zeros)]
    return t.Add(*kept) if len(kept) > 1 else (kept or summands)[0]


def _product(kind: Callable[..., Term], left: Pair, right: Pair) -> Pair:
    (a, b), (c, d) = left, right
    return Pair(_sum(_made(kind, a, c), _made(t.Neg, _made(kind, b, d))), _sum(_made(kind, a, d), _made(kind, b, c)))


def _quotient(top: Pair, bottom: Pair) -> Pair:
    if bottom.is_real:
        return Pair(*(_made(t.Div, part, bottom.real) for part in top))
    scaled = _product(t.Mul if bottom.real.shape == SCALAR else t.Hadamard, top, bottom.conjugate)
    return Pair(*(_made(t.Div, part, bottom.squares) for part in scaled))


def _through_embedding(function: Callable[[Term], Term], z: Pair, shape: t.Shape) -> Pair:
    whole, (rows, cols) = function(z.embedded), shape
    return Pair(t.Slice(whole, 1, rows, 1, cols), t.Slice(whole, rows + 1, 2 * rows, 1, cols))


def _polar(size: Term, angle: Term) -> Pair:
    times = t.Mul if size.shape == SCALAR else t.Hadamard
    return Pair(*(times(size, t.Apply(name, angle)) for name in ("cos", "sin")))


def _principal_angle(z: Pair) -> Term:
    """By the half-angle formula, which has no value on the negative axis."""
    return t.Mul(_TWO, t.Apply("arctan", t.Div(z.imaginary, t.Add(z.real, t.Apply("sqrt", z.squares)))))


def _angle(z: Pair) -> Term:
    """Up to a whole turn. Near the negative axis it is that of -z, and half a turn more."""
    opposite = t.Add(_principal_angle(Pair(*map(t.Neg, z))), t.Constant(sympy.pi))
    is_right = t.Relation(">", z.real, t.Div(t.Apply("sqrt", z.squares), t.Constant(-sympy.pi)))
    return t.Cases([_principal_angle(z), opposite], [is_right])


def _indexed_product(z: Pair, *limits: Any) -> Pair:
    return _polar(t.Apply("sqrt", t.Product(z.squares, *limits)), t.Sum(_angle(z), *limits))


def eigenvalue(matrix: Term, rank: t.Index) -> Term:
    """Of any square real matrix, in no stated order."""
    spectrum = t.Spectrum(matrix, t.Zeros(*matrix.shape))
    return t.Add(t.entry(spectrum, rank, 1), t.Mul(t.Constant(sympy.I), t.entry(spectrum, rank, 2)))


def _determinant(z: Pair) -> Pair:
    size = z.real.shape.rows
    if size == 2:
        a, b, c, d = (Pair(*(_made(t.entry, part, i, j) for part in z)) for i in (1, 2) for j in (1, 2))
        return Pair(*map(t.minus, _product(t.Mul, a, d), _product(t.Mul, b, c)))
    k = t.fresh_index(sympy.Symbol("k"), t.free_symbols(z.embedded))
    return _indexed_product(Pair(*(t.entry(t.Spectrum(*z), k, part) for part in (1, 2))), k, 1, size)


def _norm(z: Pair, kind: str) -> Term:
    if kind == "F" or (kind == "2" and 1 in z.real.shape):
        return t.Apply("sqrt", _sum(*(_made(t.Inner, part, part) for part in z)))
    if kind in ("1", "inf"):
        return t.Norm(t.Apply("sqrt", z.squares), kind)
    return t.Norm(z.embedded, kind) if kind == "2" else t.Mul(_HALF, t.Norm(z.embedded, kind))


def _is_whole(count: sympy.Expr) -> bool:
    return all(part.is_Integer for part in count.atoms() - count.free_symbols) and bool(count.is_polynomial())


def is_part(term: t.Node) -> bool:
    return isinstance(term, t.Apply) and term.function in PARTS


def is_imaginary(term: t.Node) -> bool:
    return isinstance(term, t.Constant) and term.value.has(sympy.I)


@dataclass
class Splitting:
    """`names` are those of the complex variables."""

    names: Container[str]
    conjugates_first: bool = True  # of the two arguments of an inner product
    _pairs: dict[Term, Pair] = field(default_factory=dict)

    def is_untouched(self, node: t.Node) -> bool:
        return not any(
            is_part(part) or is_imaginary(part) or (isinstance(part, t.Var) and part.name in self.names)
            for part in t.subterms(node)
        )

    def proposition(self, node: Any) -> Any:
        if self.is_untouched(node):
            return node
        match node:
            case t.Relation(sign, lhs, rhs):
                return self._relation(sign, self.pair(lhs), self.pair(rhs))
            case t.Is(quality, subject) if "rank" in quality or quality == "invertible":
                return t.Is(quality, self.pair(subject).embedded)
            case t.Is(quality, subject):
                return t.And(*(t.Is(quality, part) for part in self.pair(subject)))
            case t.Random(variable):
                return t.And(*map(t.Random, self.pair(variable)))
            case t.And() | t.ForAll() | t.Implies() | t.Iff():
                return t.rebuild(node, self.proposition)
        raise NotReal("this kind of statement is not judged for complex numbers")

    def _relation(self, sign: str, left: Pair, right: Pair) -> t.Proposition:
        if left.is_real and right.is_real:
            return t.Relation(sign, left.real, right.real)
        if sign in t.LOEWNER_ORDERS or sign == "!=":
            return t.Relation(sign, left.embedded, right.embedded)
        return t.And(t.Relation(sign, left.real, right.real), t.equal(left.imaginary, right.imaginary))

    def pair(self, term: Term) -> Pair:
        if term not in self._pairs:
            self._pairs[term] = _real(term) if self.is_untouched(term) else self._split(term)
        return self._pairs[term]

    def _split(self, term: Term) -> Pair:
        match term:
            case t.Var(name, rows, cols, indices):
                return Pair(*(t.Var(rf"\{part} {name}", rows, cols, indices) for part in ("Re", "Im")))
            case t.Named(_, body):
                return self.pair(body)
            case t.Constant(value):
                real, imaginary = value.expand().as_independent(sympy.I, as_Add=True)
                parts = (real, (imaginary / sympy.I).expand())
                return Pair(*(t.Constant(part) if part != 0 else t.Zeros(1, 1) for part in parts))
            case t.Add(summands):
                return Pair(*map(_sum, *map(self.pair, summands)))
            case t.Block(grid):
                return Pair(*(t.Block(*([self.pair(b)[part] for b in row] for row in grid)) for part in (0, 1)))
            case t.Mul() | t.Hadamard() | t.Kron():
                return reduce(lambda a, b: _product(type(term), a, b), map(self.pair, term.args))
            case t.Inner(left, right):
                z, w = self.pair(left), self.pair(right)
                return _product(t.Inner, *((z.conjugate, w) if self.conjugates_first else (z, w.conjugate)))
            case t.Div(top, bottom):
                return _quotient(self.pair(top), self.pair(bottom))
            case t.Apply(function, (operand,)) if function in PARTS:
                z = self.pair(operand)
                return z.conjugate if function == "conj" else _real(z[function == "Im"])
            case t.Derivative(operand, variable):
                return self._derivative(self.pair(operand), variable)
        first, *others = t.children(term)
        if not all(map(self.is_untouched, others)):
            if isinstance(term, t.Power) and all(self.pair(part).is_real for part in term.args):
                return _real(t.Power(*(self.pair(part).real for part in term.args)))
            raise NotReal("this operation is not worked out for complex numbers")
        if (z := self.pair(first)).is_real:
            return _real(t.rebuild(term, lambda child: z.real if child == first else child))
        if isinstance(term, _LINEAR):
            return Pair(*(_made(type(term), part, *term.args[1:]) for part in z))
        return self._function(term, z)

    def _function(self, term: Term, z: Pair) -> Pair:
        match term:
            case t.Inverse() if term.shape == SCALAR:
                return _quotient(_real(t.Constant(1)), z)
            case t.Inverse() | t.PseudoInverse() | t.MatrixExp():
                return _through_embedding(type(term), z, term.shape)
            case t.Power(_, t.Constant(count)) if count.is_Integer and 0 < count <= _MULTIPLIED_OUT:
                return reduce(lambda a, b: _product(t.Mul, a, b), [z] * int(count))
            case t.Power(t.Apply("exp", (operand,)), exponent) if term.shape == SCALAR:
                return self.pair(t.Apply("exp", t.Mul(exponent, operand)))
            case t.Power(_, t.Constant(count) as exponent) if _is_whole(count):
                return _through_embedding(lambda matrix: t.Power(matrix, exponent), z, term.shape)
            case t.Apply("exp"):
                return _polar(t.Apply("exp", z.real), z.imaginary)
            case t.Apply("log") if term.shape == SCALAR:
                return Pair(t.Mul(_HALF, t.Apply("log", z.squares)), _principal_angle(z))
            case t.Apply("sqrt") if term.shape == SCALAR:
                return _polar(t.Apply("sqrt", t.Apply("sqrt", z.squares)), t.Mul(_HALF, _principal_angle(z)))
            case t.Apply("abs"):
                return _real(t.Apply("sqrt", z.squares))
            case t.Apply("sin" | "cos" as name) if term.shape == SCALAR:
                sin, cos = (t.Apply(each, z.real) for each in ("sin", "cos"))
                value, slope = (sin, cos) if name == "sin" else (cos, t.Neg(sin))
                cosh, sinh = (t.scalar_function(each, z.imaginary) for each in ("cosh", "sinh"))
                return Pair(t.Mul(value, cosh), t.Mul(slope, sinh))
            case t.Norm(_, kind):
                return _real(_norm(z, kind))
            case t.Rank():
                return _real(t.Mul(_HALF, t.Rank(z.embedded)))
            case t.Det():
                return z if z.real.shape == SCALAR else _determinant(z)
            case t.Product():
                return _indexed_product(z, *term.args[1:])
            case t.Spectrum():
                return _real(t.Spectrum(*z))
        raise NotReal("this operation is not worked out for complex numbers")

    def _derivative(self, z: Pair, variable: Term) -> Pair:
        """By a complex variable or its conjugate, it is Wirtinger's: (d/dx -+ i d/dy) / 2."""
        if isinstance(variable, t.Transpose) and z.real.shape == SCALAR:
            return Pair(*(_made(t.Transpose, part) for part in self._derivative(z, variable.operand)))
        is_conjugate = isinstance(variable, t.Apply) and variable.function == "conj"
        by = self.pair(variable.arguments[0] if is_conjugate else variable)
        along, across = (Pair(*(_made(t.Derivative, part, axis) for part in z)) for axis in by)
        if by.is_real:
            return along
        turned = _product(t.Mul, Pair(t.Zeros(1, 1), t.Constant(1 if is_conjugate else -1)), across)
        return Pair(*(_made(t.Mul, _HALF, _sum(*parts)) for parts in zip(along, turned, strict=True)))
