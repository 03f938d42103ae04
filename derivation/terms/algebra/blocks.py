"""Multiplying out block matrices. The inverse of one with four blocks is written through a Schur complement."""

from collections.abc import Callable
from functools import reduce

from derivation import terms as t
from derivation.terms import SCALAR, Block, Term

Grid = tuple[tuple[Term, ...], ...]
Complement = Callable[[Block], tuple[int, Term]]
"""Which corner, 0 or 1, has its Schur complement taken, and a term for that complement."""


def schur_complement(matrix: Block, corner: int) -> Term:
    grid, other = matrix.grid, 1 - corner
    return t.minus(grid[corner][corner], t.Mul(grid[corner][other], t.Inverse(grid[other][other]), grid[other][corner]))


def has_corners(term: t.Node) -> bool:
    """Whether it has two rows of two blocks, with square ones on the diagonal."""
    is_four = isinstance(term, Block) and [len(row) for row in term.grid] == [2, 2]
    return is_four and all(term.grid[i][i].shape.rows == term.grid[i][i].shape.cols for i in (0, 1))


def multiplied_out(term: Term, complement: Complement) -> Term:
    """The term with its block matrices combined wherever their blocks fit. Matrices of numbers are left as they are."""
    if not any(isinstance(part, Block) and t.variables(part) for part in t.subterms(term)):
        return term
    if isinstance(term, t.Named):
        return multiplied_out(term.body, complement)
    if isinstance(term, t.Mul):
        return _product([each for factor in term.factors for each in _factors(factor, complement)]) or term
    term = t.rebuild(term, lambda child: multiplied_out(child, complement) if isinstance(child, Term) else child)
    match term:
        case t.Transpose(Block(grid)):
            return _block(tuple(tuple(_transposed(block) for block in column) for column in zip(*grid, strict=True)))
        case t.Neg(Block(grid)):
            return _block(tuple(tuple(map(t.Neg, row)) for row in grid))
        case t.Add(summands) if len({_shapes(each) for each in summands}) == 1 and isinstance(summands[0], Block):
            rows = zip(*(each.grid for each in summands), strict=True)
            return _block(tuple(tuple(t.Add(*blocks) for blocks in zip(*row, strict=True)) for row in rows))
        case t.Power(t.Norm(Block(grid) as whole, kind), t.Constant(2)) if kind == "F" or (kind, 1) == (
            "2",
            whole.shape.cols,
        ):
            return t.Add(*(t.Power(t.Norm(block, kind), t.Constant(2)) for row in grid for block in row))
        case t.Trace(matrix) if has_corners(matrix):
            return t.Add(*(t.Trace(matrix.grid[i][i]) for i in (0, 1)))
    return term


def _shapes(term: Term) -> tuple[tuple[t.Shape, ...], ...] | None:
    return tuple(tuple(block.shape for block in row) for row in term.grid) if isinstance(term, Block) else None


def _block(grid: Grid) -> Term:
    return grid[0][0] if len(grid) == len(grid[0]) == 1 else Block(*grid)


def _transposed(term: Term) -> Term:
    return term if term.shape == SCALAR else term.operand if isinstance(term, t.Transpose) else t.Transpose(term)


def _factors(factor: Term, complement: Complement) -> list[Term]:
    """An inverse is a triangular, a diagonal and a triangular factor, which is what completes a square."""
    factor = multiplied_out(factor, complement)
    if not (isinstance(factor, t.Inverse) and has_corners(matrix := factor.operand)):
        return [factor]
    (own, schur), grid = complement(matrix), matrix.grid
    other = 1 - own
    inverse = t.Inverse(grid[other][other])

    def with_blocks(changes: dict[tuple[int, int], Term]) -> Term:
        plain = {
            (i, j): t.Zeros(*grid[i][j].shape) if i != j else t.Identity(grid[i][i].shape.rows)
            for i in (0, 1)
            for j in (0, 1)
        }
        return Block(*([(plain | changes)[i, j] for j in (0, 1)] for i in (0, 1)))

    return [
        with_blocks({(other, own): t.Neg(t.Mul(inverse, grid[other][own]))}),
        with_blocks({(own, own): t.Inverse(schur), (other, other): inverse}),
        with_blocks({(own, other): t.Neg(t.Mul(grid[own][other], inverse))}),
    ]


def _product(factors: list[Term]) -> Term | None:
    """From both ends inwards, so that a quadratic form keeps its brackets. None if the blocks do not fit."""
    scalars, matrices = ([each for each in factors if (each.shape == SCALAR) == kind] for kind in (True, False))
    if not any(isinstance(each, Block) for each in matrices):
        return t.Mul(*factors)
    middle = (len(matrices) + 1) // 2
    try:
        left = reduce(_times, matrices[:middle])
        total = _times(left, reduce(lambda b, a: _times(a, b), matrices[: middle - 1 : -1])) if matrices[1:] else left
    except (t.ShapeError, ValueError):
        return None
    if not scalars or not isinstance(total, Block):
        return t.Mul(*scalars, total) if scalars else total
    return _block(tuple(tuple(t.Mul(*scalars, block) for block in row) for row in total.grid))


def _times(left: Term, right: Term) -> Term:
    rows, columns = (side.grid if isinstance(side, Block) else ((side,),) for side in (left, right))

    def entry(row: tuple[Term, ...], column: tuple[Term, ...]) -> Term:
        pairs = list(zip(row, column, strict=True))
        if any(a.shape.cols != b.shape.rows for a, b in pairs):
            raise t.ShapeError("the blocks do not fit")
        kept = [(a, b) for a, b in pairs if not isinstance(a, t.Zeros) and not isinstance(b, t.Zeros)]
        terms = [b if isinstance(a, t.Identity) else a if isinstance(b, t.Identity) else t.Mul(a, b) for a, b in kept]
        return t.Add(*terms) if terms[1:] else terms[0] if terms else t.Zeros(row[0].shape.rows, column[0].shape.cols)

    return _block(tuple(tuple(entry(row, column) for column in zip(*columns, strict=True)) for row in rows))
