"""Terms written with Python's operators, as in NumPy. Nothing is evaluated: a formula prints as it was typed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias, cast

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.typeset import escaped, latex
from derivation.writing.handout import Range

Number: TypeAlias = int | float | Fraction | sympy.Expr
Position: TypeAlias = int | Range | sympy.Expr


@dataclass(frozen=True, eq=False)
class Formula:
    """`@` and `*` both multiply. The comparisons give propositions."""

    term: t.Term
    _op_priority = 100.0  # SymPy then leaves `m * formula` to this class

    def __str__(self) -> str:
        return latex(self.term)

    def _repr_latex_(self) -> str:
        return f"${self}$"

    def __add__(self, other: Operand) -> Formula:
        return Formula(t.Add(*_spread(self.term, t.Add), self.matching(other)))

    def __radd__(self, other: Operand) -> Formula:
        return formula(other) + self

    def __sub__(self, other: Operand) -> Formula:
        return self + -formula(other)

    def __rsub__(self, other: Operand) -> Formula:
        return formula(other) - self

    def __neg__(self) -> Formula:
        return Formula(t.Neg(self.term))

    def __mul__(self, other: Operand) -> Formula:
        """A number at the head of the right factor moves to the front."""
        right = formula(other).term
        if isinstance(right, t.Mul) and isinstance(right.factors[0], t.Constant):
            return Formula(t.Mul(right.factors[0], *_spread(self.term, t.Mul), *right.factors[1:]))
        return Formula(cast(t.Term, _unbracketed(t.Mul(*_spread(self.term, t.Mul), right))))

    __matmul__ = __mul__

    def __rmul__(self, other: Operand) -> Formula:
        return Formula(t.Mul(formula(other).term, *_spread(self.term, t.Mul)))

    def __truediv__(self, other: Operand) -> Formula:
        """A number or a size goes in front, as 1/m."""
        divisor = formula(other).term
        if isinstance(divisor, t.Constant):
            return self.__rmul__(1 / divisor.value)
        return Formula(t.Div(self.term, divisor))

    def __rtruediv__(self, other: Operand) -> Formula:
        return Formula(t.Div(formula(other).term, self.term))

    def __pow__(self, exponent: Operand) -> Formula:
        return Formula(t.Power(self.term, formula(exponent).term))

    def __eq__(self, other: Operand) -> t.Relation:
        return t.equal(self.term, self.matching(other))

    def __lt__(self, other: Operand) -> t.Relation:
        return t.Relation("<", self.term, self.matching(other))

    def __le__(self, other: Operand) -> t.Relation:
        return t.Relation("<=", self.term, self.matching(other))

    def __gt__(self, other: Operand) -> t.Relation:
        return t.Relation(">", self.term, self.matching(other))

    def __ge__(self, other: Operand) -> t.Relation:
        return t.Relation(">=", self.term, self.matching(other))

    def __getitem__(self, where: Position | tuple[Position | slice, Position | slice]) -> Formula:
        """x[i], A[i, j], A[:, j] or A[i, :], counted from 1."""
        places = where if isinstance(where, tuple) else (where, 1)
        if any(isinstance(place, slice) and place != slice(None) for place in places):
            raise DerivationError("a slice takes a whole row or column: write A[i, :] or A[:, j]")
        rows, cols = (
            (1, size) if isinstance(place, slice) else (index_of(place),) * 2
            for place, size in zip(places, self.term.shape, strict=True)
        )
        return Formula(t.Slice(self.term, *rows, *cols))

    @property
    def T(self) -> Formula:
        return Formula(self.term.operand if isinstance(self.term, t.Transpose) else t.Transpose(self.term))

    @property
    def body(self) -> Formula:
        """What a defined name stands for."""
        if not isinstance(self.term, t.Named):
            raise DerivationError("only a name made by `define` has a definition")
        return Formula(self.term.body)

    def replace(self, old: Formula, new: Operand) -> Formula:
        """A member of a family stands for them all. Any other formula is replaced only as it is written."""
        value = formula(new).term

        def visit(node: t.Node) -> t.Node:
            if isinstance(node, t.Mul) and isinstance(old.term, t.Mul) and node != old.term:
                run, factors = old.term.factors, node.factors
                for place in range(len(factors)):
                    if factors[place : place + len(run)] == run:
                        return visit(t.Mul(*factors[:place], old.term, *factors[place + len(run) :]))
            return value if node == old.term else t.rebuild(node, visit)

        is_symbol = isinstance(old.term, t.Var | t.Named)
        return Formula(
            cast(t.Term, _unbracketed(t.substitute(self.term, {old.term: value}) if is_symbol else visit(self.term)))
        )

    def at(self, index: Range, value: Position) -> Formula:
        """With another index: x.at(k, j) is x_j."""
        return Formula(t.reindex(self.term, {index.index: index_of(value)}))

    def matching(self, other: Operand) -> t.Term:
        """A zero takes this formula's shape."""
        return t.Zeros(*self.term.shape) if isinstance(other, int) and other == 0 else formula(other).term


Operand: TypeAlias = Formula | Number


def formula(value: Operand) -> Formula:
    if isinstance(value, Formula):
        return value
    if isinstance(value, int | float | Fraction):
        return Formula(t.Constant(sympy.Rational(*Fraction(str(value)).as_integer_ratio())))
    if isinstance(value, sympy.Expr) and not value.is_Matrix:
        return Formula(t.Constant(value))
    raise DerivationError(f"{value!r} is not a formula, a number or a size")


def index_of(position: Position) -> t.Index:
    return position.index if isinstance(position, Range) else position + sympy.S.Zero


def _spread(term: t.Term, kind: type[t.Add | t.Mul]) -> tuple[t.Term, ...]:
    return term.args if isinstance(term, kind) else (term,)


def _unbracketed(node: t.Node) -> t.Node:
    """A (B x) as A B x, wherever that is a plain product of matrices."""
    if isinstance(node, t.Named):
        return node
    match node := t.rebuild(node, _unbracketed):
        case t.Mul((*front, t.Mul(back))) if all(
            a.shape.cols == b.shape.rows != 1 for a, b in pairwise((front[-1], *back))
        ):
            return t.Mul(*front, *back)
    return node


def sizes(names: str) -> tuple[sympy.Symbol, ...]:
    """sizes("m n") gives two sizes, each at least 1 and otherwise unknown."""
    return tuple(sympy.Symbol(escaped(name)) for name in names.split())


def total(over: Range, body: Formula) -> Formula:
    return Formula(t.Sum(body.term, over.index, over.low, over.high))


def matrix(rows: Sequence[Sequence[Operand]]) -> Formula:
    return Formula(t.Block(*([formula(block).term for block in row] for row in rows)))


def first_columns(whole: Formula, count: Position) -> Formula:
    """The matrix [A[:, 1], ..., A[:, count]]."""
    index = t.fresh_index(sympy.Symbol("j"), t.free_symbols(whole.term) | t.free_symbols(index_of(count)))
    return Formula(t.Columns(t.column(whole.term, index), index, 1, index_of(count)))


def eye(size: Position) -> Formula:
    return Formula(t.Identity(size))


def ones(size: Position) -> Formula:
    return Formula(t.Ones(size, 1))


def norm(operand: Formula) -> Formula:
    """The Euclidean norm of a vector, or the Frobenius norm of a matrix."""
    return Formula(t.Norm(operand.term, "2" if 1 in operand.term.shape else "F"))


def eigenvalue(operand: Formula, rank: Position) -> Formula:
    """Of a symmetric matrix, counted from the largest."""
    return Formula(t.Eigenvalue(operand.term, index_of(rank)))


def _operator(build: Callable[..., t.Term], *first: str) -> Callable[..., Formula]:
    return lambda *operands: Formula(build(*first, *(formula(operand).term for operand in operands)))


def definite(operand: Formula) -> t.Relation:
    return t.Relation("succ", operand.term, t.Zeros(*operand.term.shape))


def invertible(operand: Formula) -> t.Is:
    return t.Is("invertible", operand.term)


def random(operand: Formula) -> t.Random:
    return t.Random(operand.term)


def normal(variable: Formula, mean: Operand, spread: Formula) -> t.Normal:
    """The variable is Gaussian, with this mean and this covariance."""
    return t.Normal(variable.term, variable.matching(mean), spread.term)


def independent(*variables: Formula) -> t.Independent:
    return t.Independent(*(variable.term for variable in variables))


def covariance(operand: Formula) -> Formula:
    """The covariance matrix of a column, or the variance of a scalar."""
    return Formula(t.Covariance(operand.term, operand.term))


inv, trace, det, rank, diag, softmax = map(_operator, (t.Inverse, t.Trace, t.Det, t.Rank, t.Diag, t.Softmax))
hadamard, partial, expectation = map(_operator, (t.Hadamard, t.Derivative, t.Expectation))
exp, log, sqrt, tanh, sigmoid = (_operator(t.Apply, name) for name in ("exp", "log", "sqrt", "tanh", "sigmoid"))
