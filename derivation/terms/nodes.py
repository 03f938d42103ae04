"""The leaves and the algebraic operators of the term language, each with its shape rule and its meaning.

An inverse, quotient, logarithm, root or slice that is written is taken to exist, and a written range is taken not
to run backwards (it may be empty). A claim speaks only of the points where all that it writes exists.
"""

from typing import Any, Self

import sympy

from derivation.terms.base import (
    ONE,
    SCALAR,
    Index,
    Node,
    Shape,
    ShapeError,
    Size,
    Term,
    common_shape,
    length,
    part,
    require,
    rest,
    several,
    size_product,
    square_shape,
    table,
    word,
)

ENTRYWISE = {
    **dict.fromkeys(("exp", "log", "sqrt", "tanh", "sigmoid", "sin", "cos", "abs", "sign", "relu"), 1),
    **dict.fromkeys(("max", "min", "pow"), 2),
}
"""The functions that `Apply` knows, with the number of their arguments."""

NORMS = ("2", "F", "1", "inf", "nuclear")


class Var(Term):
    """An unknown matrix, named by its LaTeX. With indices it is one of a family that has a member for any integers."""

    __match_args__ = ("name", "rows", "cols", "indices")
    name: str = word(0)
    rows: Size = part(1)
    cols: Size = part(2)
    indices: tuple[Index, ...] = several(3)

    def __new__(cls, name: object, rows: object = 1, cols: object = 1, indices: object = ()) -> Self:
        return super().__new__(cls, name, rows, cols, indices)

    def _shape(self) -> Shape:
        return Shape(self.rows, self.cols)


class Named(Term):
    """A defined name, such as S, z_k or f(x). It means `body`, in which the indices and arguments are already put."""

    __match_args__ = ("name", "body", "indices", "arguments")
    name: str = word(0)
    body: Term = part(1)
    indices: tuple[Index, ...] = several(2)
    arguments: tuple[Term, ...] = several(3)

    def __new__(cls, name: object, body: Term, indices: object = (), arguments: object = ()) -> Self:
        return super().__new__(cls, name, body, indices, arguments)

    def _shape(self) -> Shape:
        return self.body.shape


class Opaque(Term):
    """An unknown smooth function or density, applied. Equal names, indices and arguments give equal values."""

    __match_args__ = ("name", "rows", "cols", "arguments", "indices")
    name: str = word(0)
    rows: Size = part(1)
    cols: Size = part(2)
    arguments: tuple[Term, ...] = several(3)
    indices: tuple[Index, ...] = several(4)

    def __new__(cls, name: object, rows: object, cols: object, arguments: object, indices: object = ()) -> Self:
        return super().__new__(cls, name, rows, cols, arguments, indices)

    def _shape(self) -> Shape:
        return Shape(self.rows, self.cols)


class Activation(Term):
    """The derivative of this order (0 for itself) of an unknown smooth scalar function, applied to each entry."""

    __match_args__ = ("name", "order", "operand")
    name: str = word(0)
    order: sympy.Integer = part(1)
    operand: Term = part(2)

    def _shape(self) -> Shape:
        return self.operand.shape


class _Scalar(Term):
    def _shape(self) -> Shape:
        return SCALAR


class Constant(_Scalar):
    """A rational number, pi, or a rational function of sizes and indices."""

    __match_args__ = ("value",)
    value: sympy.Expr = part(0)


class Delta(_Scalar):
    __match_args__ = ("first", "second")
    first: Index = part(0)
    second: Index = part(1)


class Identity(Term):
    __match_args__ = ("size",)
    size: Size = part(0)

    def _shape(self) -> Shape:
        return Shape(self.size, self.size)


class _Filled(Term):
    __match_args__ = ("rows", "cols")
    rows: Size = part(0)
    cols: Size = part(1)

    def _shape(self) -> Shape:
        return Shape(self.rows, self.cols)


class Zeros(_Filled):
    pass


class Ones(_Filled):
    pass


class Add(Term):
    """A sum of equal shapes. A difference is a sum with a `Neg`."""

    linear = True
    __match_args__ = ("summands",)
    summands: tuple[Term, ...] = rest()

    def _shape(self) -> Shape:
        return common_shape(self.summands, "add")


class Mul(Term):
    """A product from the left. A 1 x 1 operand scales the other: (x^T y) A needs no grouping, but A (x^T y) does."""

    multilinear = True
    __match_args__ = ("factors",)
    factors: tuple[Term, ...] = rest()

    def _shape(self) -> Shape:
        shape = SCALAR
        for factor in self.factors:
            if shape == SCALAR:
                shape = factor.shape
            elif factor.shape != SCALAR:
                if shape.cols != factor.shape.rows:
                    raise ShapeError(f"cannot multiply {shape} by {factor.shape}")
                shape = Shape(shape.rows, factor.shape.cols)
        return shape


class Div(Term):
    """A quotient by a scalar, or entry by entry where the shapes are equal."""

    __match_args__ = ("numerator", "denominator")
    numerator: Term = part(0)
    denominator: Term = part(1)

    def _shape(self) -> Shape:
        require(self.denominator.shape in (SCALAR, self.numerator.shape), "cannot divide {} by {}", *self.args)
        return self.numerator.shape


class Power(Term):
    """A real power of a scalar. Of a square matrix: an integer power, or a rational power of a semidefinite one."""

    __match_args__ = ("base", "exponent")
    base: Term = part(0)
    exponent: Term = part(1)

    def _shape(self) -> Shape:
        require(self.exponent.shape == SCALAR, "an exponent cannot be {}", self.exponent)
        return square_shape(self.base, "powers")


class Unary(Term):
    __match_args__ = ("operand",)
    operand: Term = part(0)

    def _shape(self) -> Shape:
        return self.operand.shape


class Neg(Unary):
    linear = True


class Transpose(Unary):
    linear = True

    def _shape(self) -> Shape:
        return self.operand.shape.transposed


class Inverse(Unary):
    def _shape(self) -> Shape:
        return square_shape(self.operand, "inverse")


class PseudoInverse(Unary):
    def _shape(self) -> Shape:
        return self.operand.shape.transposed


class MatrixExp(Unary):
    def _shape(self) -> Shape:
        return square_shape(self.operand, "exponential")


class Trace(Unary):
    linear = True

    def _shape(self) -> Shape:
        square_shape(self.operand, "trace")
        return SCALAR


class Det(Unary):
    def _shape(self) -> Shape:
        square_shape(self.operand, "determinant")
        return SCALAR


class Rank(Unary):
    def _shape(self) -> Shape:
        return SCALAR


class Softmax(Unary):
    """Of a column or a row. Of a matrix, that of each row."""

    @property
    def is_by_rows(self) -> bool:
        return ONE not in self.shape


class Diag(Unary):
    """The diagonal matrix made from a column."""

    linear = True

    def _shape(self) -> Shape:
        rows, cols = self.operand.shape
        require(cols == 1, "diag takes a vector, not {}", self.operand)
        return Shape(rows, rows)


class Diagonal(Unary):
    """The diagonal of a square matrix, as a column."""

    linear = True

    def _shape(self) -> Shape:
        return Shape(square_shape(self.operand, "diagonal").rows, ONE)


class Vec(Unary):
    """The columns, stacked."""

    linear = True

    def _shape(self) -> Shape:
        return Shape(size_product(*self.operand.shape), ONE)


class Norm(_Scalar):
    """One of NORMS. "2", "1" and "inf" are the vector norms of a row or a column, and else the induced norms."""

    __match_args__ = ("operand", "kind")
    operand: Term = part(0)
    kind: str = word(1)


class Eigenvalue(Term):
    """The eigenvalue of a symmetric matrix that has this rank, counted from the largest."""

    __match_args__ = ("operand", "rank")
    operand: Term = part(0)
    rank: Index = part(1)

    def _shape(self) -> Shape:
        square_shape(self.operand, "eigenvalues")
        return SCALAR


class Apply(Term):
    """A function of ENTRYWISE on each entry. Of two arguments, one may be a scalar."""

    __match_args__ = ("function", "arguments")
    function: str = word(0)
    arguments: tuple[Term, ...] = rest(1)

    def _shape(self) -> Shape:
        matrices = tuple(argument for argument in self.arguments if argument.shape != SCALAR)
        return common_shape(matrices, "pair the entries of") if matrices else SCALAR


class Binary(Term):
    __match_args__ = ("left", "right")
    left: Term = part(0)
    right: Term = part(1)


class Inner(Binary):
    """The sum of the products of matching entries."""

    multilinear = True

    def _shape(self) -> Shape:
        common_shape(self.args, "take the inner product of")
        return SCALAR


class Hadamard(Binary):
    multilinear = True

    def _shape(self) -> Shape:
        return common_shape(self.args, "pair the entries of")


class Kron(Binary):
    multilinear = True

    def _shape(self) -> Shape:
        return Shape(*map(size_product, self.left.shape, self.right.shape))


class Slice(Term):
    """The rows and columns between these bounds, which are included. See `entry`, `row` and `column`."""

    linear = True
    __match_args__ = ("operand", "top", "bottom", "left", "right")
    operand: Term = part(0)
    top: Index = part(1)
    bottom: Index = part(2)
    left: Index = part(3)
    right: Index = part(4)

    def _shape(self) -> Shape:
        return Shape(length(self.top, self.bottom), length(self.left, self.right))


class Block(Term):
    """A matrix of blocks, given as a sequence of rows. A literal matrix has scalar blocks."""

    linear = True
    __match_args__ = ("grid",)
    grid: tuple[tuple[Term, ...], ...] = table()

    def _shape(self) -> Shape:
        grid = self.grid
        require(len({len(row) for row in grid}) == 1, "the rows of this matrix differ in length")
        for row in grid:
            for block, head in zip(row, grid[0], strict=True):
                require(block.shape.rows == row[0].shape.rows, "{} cannot stand beside {}", block, row[0])
                require(block.shape.cols == head.shape.cols, "{} cannot stand under {}", block, head)
        return Shape(sympy.Add(*(row[0].shape.rows for row in grid)), sympy.Add(*(b.shape.cols for b in grid[0])))


class Binder(Node):
    """A node that runs `index` from `low` to `high` in `body`."""

    __slots__ = ()
    __match_args__ = ("body", "index", "low", "high")
    body: Any = part(0)
    index: sympy.Symbol = part(1)
    low: Index = part(2)
    high: Index = part(3)

    def common_shape(self) -> Shape:
        """That of the body, which must not change with the index."""
        shape: Shape = self.body.shape
        require(not any(size.has(self.index) for size in shape), "the terms of a sum cannot be {}", self.body)
        return shape


class Sum(Term, Binder):
    linear = True

    def _shape(self) -> Shape:
        return self.common_shape()


class Product(Term, Binder):
    """Of scalars."""

    def _shape(self) -> Shape:
        require(self.body.shape == SCALAR, "a product over an index takes scalars, not {}", self.body)
        return SCALAR


class Columns(Term, Binder):
    """Columns side by side: [x_1, ..., x_m]. Rows, or the entries of a column, are the transpose of this."""

    linear = True

    def _shape(self) -> Shape:
        require(self.body.shape.cols == 1, "{} is not a column", self.body)
        require(not self.body.shape.rows.has(self.index), "columns of {} differ in length", self.body)
        return Shape(self.body.shape.rows, length(self.low, self.high))


def entry(matrix: Term, i: Index | int, j: Index | int = 1) -> Slice:
    return Slice(matrix, i, i, j, j)


def row(matrix: Term, i: Index | int) -> Slice:
    return Slice(matrix, i, i, 1, matrix.shape.cols)


def column(matrix: Term, j: Index | int) -> Slice:
    return Slice(matrix, 1, matrix.shape.rows, j, j)


def minus(left: Term, right: Term) -> Add:
    return Add(left, Neg(right))
