"""Functions of a whole matrix: each is written out where the matrix is small or diagonal, and is else a new atom.

Each takes for granted that its value exists. What such an atom satisfies (M W = I, say) comes from the lemmas.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate

from derivation.judges.proof import limits
from derivation.judges.proof.kernel import scalars
from derivation.judges.proof.kernel.atoms import DELTA, Factor, Matrix, Number, Poly, quotient, scaled, summation
from derivation.judges.proof.kernel.indices import ONE, PARAMETER, ZERO, Lin, as_number, number, plain, plus, shifted
from derivation.judges.proof.kernel.scalars import UNITY
from derivation.judges.proof.kernel.signs import NIL, SignedSpace, content
from derivation.judges.proof.kernel.space import Space, spread

Grid = list[list[Poly]]


def identity(space: Space, size: Lin) -> Matrix:
    return Matrix(space.delta(*space.axes(size, size)), size, size)


def multiplied(space: Space, matrix: Matrix, factor: Poly) -> Matrix:
    return matrix._replace(entries=space.times(factor, matrix.entries))


def product(space: Space, factors: Iterable[Matrix]) -> Matrix:
    """From the left, where a 1 x 1 operand scales the other. A run of single terms is put in normal form at once."""
    chain: list[Matrix] = []

    def whole() -> Matrix:
        return space.product(*chain) if len(chain) > 1 else chain[0]

    for factor in factors:
        if not chain:
            chain = [factor]
        elif chain[0].rows == chain[-1].cols == ONE:
            chain = [multiplied(space, factor, whole().entries)]
        elif factor.rows == factor.cols == ONE:
            chain = [multiplied(space, whole(), factor.entries)]
        elif not space.unroll and all(len(own.entries) == 1 for own in (*chain, factor)):
            chain.append(factor)
        else:
            chain = [space.product(whole(), factor)]
    return whole()


def diagonal_of(space: Space, matrix: Matrix) -> Poly | None:
    """The diagonal, in the index of the rows, of a square matrix that is plainly diagonal."""
    i, j = space.axes(matrix.rows, matrix.cols)
    delta = (DELTA, (min(i, j), max(i, j)), 1)
    return space.at(matrix, i, i) if i == j or all(delta in factors for _, factors in matrix.entries) else None


def _on_diagonal(space: SignedSpace, matrix: Matrix, function: Callable[[Poly], Poly]) -> Matrix | None:
    diagonal = diagonal_of(space, matrix)
    if diagonal is None:
        return None
    return multiplied(space, identity(space, matrix.rows), scalars.entrywise(space, function, diagonal))


def _grid(space: Space, matrix: Matrix) -> Grid | None:
    size = as_number(matrix.rows)
    if not space.unroll or size is None or size > limits.COFACTORS:
        return None
    return [[space.at(matrix, number(i + 1), number(j + 1)) for j in range(size)] for i in range(size)]


def _cofactor(space: Space, grid: Grid, i: int, j: int) -> Poly:
    minor = [row[:j] + row[j + 1 :] for row in grid[:i] + grid[i + 1 :]]
    return scaled(_laplace(space, minor), -1 if (i + j) % 2 else 1)


def _laplace(space: Space, grid: Grid) -> Poly:
    if not grid:
        return UNITY
    return summation(space.times(entry, _cofactor(space, grid, 0, j)) for j, entry in enumerate(grid[0]) if entry)


def _primitive(space: SignedSpace, matrix: Matrix, *, invertibly: bool) -> tuple[Poly, Matrix]:
    """A scalar and a matrix whose product this is."""
    axes = frozenset(axis[0][0] for axis in space.axes(matrix.rows, matrix.cols) if axis != ONE)
    common = space.common_factors(matrix.entries, axes)
    common = [factor for factor in common if not invertibly or factor[2] < 0 or not space.sign_of_atom(factor) & NIL]
    entries = space.divided(matrix.entries, common) if common else matrix.entries
    times = content(entries) * (-1 if all(own < 0 for own in entries.values()) else 1) if entries else 1
    return scaled(space.of(*common), times), matrix._replace(entries=scaled(entries, quotient(1, times)))


def _atom(space: Space, kind: str, matrix: Matrix, own: tuple[Lin, ...], *label: object) -> Factor:
    """A function that commutes with transposition. Its first own indices, if it has any, are its row and column."""
    key = (kind, frozenset(matrix.entries.items()), matrix[1:], own, label)
    if key in space.functions:
        return space.functions[key]
    turned = space.transposed(matrix)
    bodies = space.marked(matrix), space.marked(turned)
    symmetric = own and (kind == "root" or (matrix.rows == matrix.cols and bodies[0] == bodies[1]))
    symmetries = [(1, 0, *range(2, len(own)))] if symmetric else []
    space.functions[key] = min(
        space.compound(kind, ((matrix.rows, matrix.cols), *label), bodies[0], own, symmetries),
        space.compound(kind, ((turned.rows, turned.cols), *label), bodies[1], own[1::-1] + own[2:], symmetries),
    )
    return space.functions[key]


def _square_function(space: Space, kind: str, matrix: Matrix, *label: object, also: tuple[Lin, ...] = ()) -> Matrix:
    own = space.axes(matrix.rows, matrix.cols) + also
    return matrix._replace(entries=space.of(_atom(space, kind, matrix, own, *label)))


def determinant(space: SignedSpace, matrix: Matrix) -> Poly:
    if matrix.rows == ONE:
        return matrix.entries
    if (grid := _grid(space, matrix)) is not None:
        return _laplace(space, grid)
    if (diagonal := diagonal_of(space, matrix)) is not None:
        return scalars.product(space, diagonal, space.ranges.axis(0, matrix.rows)[0][0])
    times, matrix = _primitive(space, matrix, invertibly=False)
    return space.times(
        scalars.raised(space, times, space.value(matrix.rows)), space.of(_atom(space, "det", matrix, ()))
    )


def inverse(space: SignedSpace, matrix: Matrix) -> Matrix:
    if (result := _on_diagonal(space, matrix, lambda entry: scalars.power(space, entry, -1))) is not None:
        return result
    if (grid := _grid(space, matrix)) is not None:
        row, col = space.axes(matrix.rows, matrix.cols)
        adjugate = summation(
            space.times(space.delta(row, number(j + 1)), space.delta(col, number(i + 1)), _cofactor(space, grid, i, j))
            for i in range(len(grid))
            for j in range(len(grid))
        )
        return multiplied(space, matrix._replace(entries=adjugate), scalars.power(space, _laplace(space, grid), -1))
    times, matrix = _primitive(space, matrix, invertibly=True)
    return multiplied(space, _square_function(space, "inverse", matrix), scalars.power(space, times, -1))


def pseudo_inverse(space: SignedSpace, matrix: Matrix) -> Matrix:
    if not matrix.entries:
        return Matrix({}, matrix.cols, matrix.rows)
    times, matrix = _primitive(space, matrix, invertibly=True)
    atom = _atom(space, "pseudo-inverse", matrix, space.axes(matrix.cols, matrix.rows))
    return Matrix(space.times(space.of(atom), scalars.power(space, times, -1)), matrix.cols, matrix.rows)


def root(space: SignedSpace, matrix: Matrix, degree: Number) -> Matrix:
    """The semidefinite root of a semidefinite matrix."""
    result = _on_diagonal(space, matrix, lambda entry: scalars.power(space, entry, 1 / Fraction(degree)))
    return _square_function(space, "root", matrix, degree) if result is None else result


def iterate(space: SignedSpace, matrix: Matrix, count: Lin) -> Matrix:
    """A power whose exponent is a number, a size or an index."""
    if (times := as_number(count)) is not None and 0 <= times <= limits.EXPONENT:
        return product(space, [matrix] * times) if times else identity(space, matrix.rows)
    result = _on_diagonal(space, matrix, lambda entry: scalars.raised(space, entry, space.value(count)))
    return _square_function(space, "iterate", matrix, also=(count,)) if result is None else result


def exponential(space: SignedSpace, matrix: Matrix) -> Matrix:
    result = _on_diagonal(space, matrix, lambda entry: scalars.exp(space, entry))
    return _square_function(space, "exponential", matrix) if result is None else result


def invariant(space: SignedSpace, matrix: Matrix, kind: str, name: str = "") -> Poly:
    """A scalar, such as the rank, of which nothing is known but that transposition leaves it as it is."""
    return space.of(_atom(space, kind, matrix, (), name))


def trace(space: Space, matrix: Matrix) -> Poly:
    return space.contract((matrix.rows,), space.entry(matrix, plain(0), plain(0)))


def _part(atom: int, *indices: Lin) -> tuple[Poly, dict[int, Lin]]:
    """One factor, whose indices may be summed ones, as a part for `contract`."""
    slots = range(PARAMETER, PARAMETER + len(indices))
    return {((), ((atom, tuple(map(plain, slots)), 1),)): 1}, dict(zip(slots, indices, strict=True))


def stacked(space: Space, grid: list[list[Matrix]]) -> Poly:
    """Each block is put in its place by deltas."""
    tops = list(accumulate((row[0].rows for row in grid), plus, initial=ZERO))
    lefts = list(accumulate((block.cols for block in grid[0]), plus, initial=ZERO))
    i, j = space.axes(tops[-1], lefts[-1])

    def placed(block: Matrix, top: Lin, left: Lin) -> Poly:
        lengths, (a, b) = spread(block.rows, block.cols)
        deltas = _part(DELTA, i, plus(top, a)), _part(DELTA, j, plus(left, b))
        return space.contract(lengths, *deltas, space.entry(block, a, b))

    return summation(
        placed(block, top, left)
        for row, top in zip(grid, tops, strict=False)
        for block, left in zip(row, lefts, strict=False)
    )


def _paired(space: Space, axis: int, lengths: tuple[Lin, Lin], a: Lin, b: Lin) -> tuple[Poly, dict[int, Lin]]:
    """The index of this axis is the pair (a, b), of these lengths."""
    (p, q), index = lengths, space.ranges.axis(axis, space.ranges.times(*lengths))
    if ONE in lengths:
        return _part(DELTA, index, b if p == ONE else a)
    if space.unroll and as_number(p) and (count := as_number(q)):
        return _part(DELTA, index, plus(b, shifted(a, -1), count))
    return _part(space.leaf("pair", lengths), index, a, b)


def kronecker(space: Space, left: Matrix, right: Matrix) -> Poly:
    rows, cols, (a, b, c, d) = (left.rows, right.rows), (left.cols, right.cols), map(plain, range(4))
    pairs = _paired(space, 0, rows, a, b), _paired(space, 1, cols, c, d)
    return space.contract(rows + cols, *pairs, space.entry(left, a, c), space.entry(right, b, d))


def vectorised(space: Space, matrix: Matrix) -> Poly:
    lengths, a, b = (matrix.cols, matrix.rows), plain(0), plain(1)
    return space.contract(lengths, _paired(space, 0, lengths, a, b), space.entry(matrix, b, a))
