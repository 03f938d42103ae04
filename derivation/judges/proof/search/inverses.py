"""Inverses that nobody wrote, and other forms for those that are written."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations

from derivation import terms as t
from derivation.judges.proof.kernel.atoms import (
    HOLE,
    Factor,
    Matrix,
    Poly,
    added,
    atoms_of,
    connected,
    renamed,
    scaled,
    symbols_of,
)
from derivation.judges.proof.kernel.indices import Lin, plain
from derivation.judges.proof.kernel.laws import unnamed
from derivation.judges.proof.kernel.signs import POSITIVE
from derivation.judges.proof.kernel.theory import Equation
from derivation.judges.proof.search.determinants import chain_of, prefer_value, summands_of
from derivation.judges.proof.search.matching import pattern_of
from derivation.judges.proof.search.tactics import TRY, Tactics
from derivation.terms import SCALAR


def one_sided_inverses(state: Tactics) -> None:
    isometries: list[tuple[t.Term, t.Term]] = []
    for equation in [rule.equation for rule in state.rewriter.rules] + state.rewriter.equations:
        if len(equation.poly) == 2 and "inverse" not in {state.space.atoms[a].kind for a in atoms_of(equation.poly)}:
            for left, right in _factorings_of_identity(state, equation):
                if left.rows == left.cols:
                    state.use("one-sided inverse", state.quote(left), state.quote(right))
                elif (pair := (state.quote(left), state.quote(right))) not in isometries:
                    isometries.append(pair)
    for (a, b), (c, d) in combinations(isometries, 2):
        if a.shape.cols == c.shape.cols == a.shape.rows + c.shape.rows:
            state.use("one-sided inverse", t.Block([a], [c]), t.Block([b, d]), allowance=TRY)


def _factorings_of_identity(state: Tactics, equation: Equation) -> Iterator[tuple[Matrix, Matrix]]:
    unit, chain = sorted(equation.poly, key=state.rewriter.key)
    hole, ends = pattern_of(unit).hole, pattern_of(chain).hole
    if (
        len(hole) != 2
        or hole[0] != hole[1]
        or len(unit[0]) != 1
        or not all(map(state.rewriter.is_unit, pattern_of(unit).factors))
    ):
        return
    (size,), (lengths, _), factors = unit[0], chain, pattern_of(chain).factors
    if not all(len(end) == 1 and 0 <= end[0][0] and lengths[end[0][0]] == size for end in ends):
        return
    (a, b), units = (end[0][0] for end in ends), [(f[0], f[1], -f[2]) for f in pattern_of(unit).factors]
    for cut in pattern_of(chain).private:
        groups = connected(factors, (k for k in range(len(lengths)) if k != cut))
        first = [f for held, members in groups if b not in held for f in members]
        second = [f for held, members in groups if b in held for f in members]
        if not any(a in symbols_of(f) for f in second):
            left = _piece(state, first + units, lengths, a, cut)
            yield (
                left._replace(entries=scaled(left.entries, -Fraction(equation.poly[chain], equation.poly[unit]))),
                _piece(state, second, lengths, cut, b),
            )


def _piece(state: Tactics, factors: list[Factor], lengths: tuple[Lin, ...], row: int, col: int) -> Matrix:
    inner = sorted({s for f in factors for s in symbols_of(f) if s >= 0} - {row, col})
    values = {k: plain(position) for position, k in enumerate(inner)}
    values |= dict(zip((row, col), state.space.axes(lengths[row], lengths[col]), strict=True))
    return Matrix(
        state.space.normal(tuple(lengths[k] for k in inner), renamed(factors, values)), lengths[row], lengths[col]
    )


def known_inverses(state: Tactics) -> None:
    """Of the matrices that are known to be invertible, and of the coefficients of equations."""
    for matrix, _ in state.theory.regular + state.theory.definite:
        if state.concerns(matrix.entries):
            state.use("inverse", state.quote(matrix))
    for poly, sign, _ in list(state.theory.bounds):
        if sign == POSITIVE and len(poly) == 1 and state.concerns(poly) and _is_length(poly):
            state.use("inverse", state.quote(poly))
    for rule in list(state.rewriter.rules):
        for coefficient in _coefficients(state, rule.equation.poly):
            if len(coefficient) > 1 or any(lengths for lengths, _ in coefficient):
                state.use("inverse", state.quote(coefficient))
    state.basic_lemmas()


def full_rank_pseudo_inverses(state: Tactics) -> None:
    """The pseudo-inverse of A is (A^T A)^-1 A^T, or A^T (A A^T)^-1, if that inverse is known to exist."""
    for term in state.subterms(t.PseudoInverse):
        matrix, turned = term.operand, t.Transpose(term.operand)
        for order in (1, -1):
            gram = t.Mul(*(turned, matrix)[::order])
            value = t.Mul(*(t.Inverse(gram), turned)[::order])
            with state.attempt(TRY):
                if state.theory.invertible(gram) and state.use("unique pseudo-inverse", matrix, value, allowance=TRY):
                    prefer_value(state, "pseudo-inverse", term, value)
                    break


def _is_length(poly: Poly) -> bool:
    """Whether this is x^T x, the sum of one square."""
    return all(lengths and [factor[2] for factor in factors] == [2] for lengths, factors in poly)


def _coefficients(state: Tactics, poly: Poly) -> list[Poly]:
    """The scalars that multiply each tensor in an equation, and each of its scalar unknowns."""
    found: dict[object, Poly] = {}
    for (lengths, factors), times in poly.items():
        groups = [members for _, members in connected(factors, range(len(lengths)))]
        (main,) = (members for members in groups if any(factor[0] == HOLE for factor in members))
        loose = [members for members in groups if members is not main]
        unknowns = loose if len(main) == 1 else []
        for kept in [main, *(main + own for own in unknowns)]:
            tensor, rest = (
                _part(state, lengths, [f for f in factors if (f in kept) == side]) for side in (True, False)
            )
            key = frozenset(tensor)
            found[key] = added(found.get(key, {}), rest, times)
    return list(found.values())


def _part(state: Tactics, lengths: tuple[Lin, ...], factors: list[Factor]) -> Poly:
    inner = sorted({s for f in factors for s in symbols_of(f) if s >= 0})
    values = {k: plain(position) for position, k in enumerate(inner)}
    return state.space.normal(tuple(lengths[k] for k in inner), renamed(factors, values))


def expand_inverses(state: Tactics) -> None:
    """Try Woodbury's form for the inverse of A + U C V, where the inverses that it needs are known to exist."""
    for matrix in (unnamed(term.operand) for term in state.subterms(t.Inverse) if term.shape != SCALAR):
        summands = summands_of(matrix)
        for base, change in permutations(summands) if len(summands) == 2 else ():
            scale, *chain = chain_of(change)
            for first, last in combinations_with_replacement(range(1, len(chain)), 2):
                left, right = t.Mul(scale, t.Mul(*chain[:first])), t.Mul(*chain[last:])
                middle = t.Mul(t.Identity(left.shape.cols), *chain[first:last])
                if left.shape.cols != right.shape.rows or left.shape == matrix.shape:
                    continue
                with state.attempt(TRY):
                    core = t.Add(t.Inverse(middle), t.Mul(right, t.Inverse(base), left))
                    if all(map(state.theory.invertible, (base, middle, core))):
                        value = t.minus(
                            t.Inverse(base), t.Mul(t.Inverse(base), left, t.Inverse(core), right, t.Inverse(base))
                        )
                        if state.use("unique inverse", matrix, value, allowance=TRY):
                            prefer_value(state, "inverse", t.Inverse(matrix), value)
