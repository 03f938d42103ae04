"""Recognising A u = s M u, or A U = M U S, in a stationarity condition."""

from collections.abc import Iterator
from fractions import Fraction

from derivation import terms as t
from derivation.terms import SCALAR, Term
from derivation.terms.algebra import Algebra, Factor, Monomial, Polynomial, Word, collect, content, single
from derivation.writing.calculus.dependence import depends
from derivation.writing.calculus.problem import Eigenproblem

Side = tuple[Monomial, Polynomial]  # what may vary, in front of the vectors or behind them, and the fixed matrix


def eigenproblems(
    condition: Term, unknown: Term, multipliers: tuple[Term, ...], algebra: Algebra
) -> Iterator[Eigenproblem]:
    """The readings of `condition` = 0 as an eigenproblem, first that whose eigenvalue is most plainly a multiplier."""

    def varies(term: Term) -> bool:
        return any(depends(term, variable) for variable in (unknown, *multipliers))

    polynomial = algebra.polynomial(condition, varies, gather=True)
    for equation, vectors in ((polynomial, unknown), (polynomial.T, t.Transpose(unknown))):
        groups: dict[Monomial, list[tuple[Monomial, Fraction | int]]] = {}
        for monomial, number in equation:
            scalars, word = _ending_in(monomial, vectors)
            place = next((place for place, factor in enumerate(word) if varies(factor.term)), None)
            if (
                place is None
                or word[place].term != vectors
                or any(f.term not in multipliers for f in word[place + 1 :])
            ):
                break
            key = Monomial(tuple(pair for pair in scalars if varies(pair[0].term)), word[place + 1 :])
            fixed = Monomial(tuple(pair for pair in scalars if not varies(pair[0].term)), word[:place])
            groups.setdefault(key, []).append((fixed, number))
        else:
            square = t.Shape(vectors.shape.rows, vectors.shape.rows)
            sides = sorted(((key, collect(square, terms)) for key, terms in groups.items()), key=_how_varying)
            if len(sides) == 2:
                yield from (_problem(a, b, vectors, algebra) for a, b in (sides, sides[::-1]) if not a[0].word)


def _ending_in(monomial: Monomial, vector: Term) -> tuple[tuple[tuple[Factor, Fraction | int], ...], Word]:
    """(a^T u) b is read as b a^T u."""
    if vector.shape.cols == 1 and not any(depends(factor.term, _bare(vector)) for factor in monomial.word):
        for scalar, exponent in monomial.scalars:
            for form in (scalar.cycle, tuple(factor.T for factor in reversed(scalar.cycle))):
                if exponent >= 1 and form and form[-1].term == vector and form[0].T.term != vector:
                    (scalars, _), _ = single(SCALAR, monomial.scalars).scaled(1, ((scalar, -1),)).first
                    return scalars, monomial.word + form
    return monomial


def _bare(vector: Term) -> Term:
    return vector.operand if isinstance(vector, t.Transpose) else vector


def _factors(matrix: Term) -> tuple[Term, ...]:
    return matrix.factors if isinstance(matrix, t.Mul) else (matrix,)


def _how_varying(side: Side) -> Fraction | int:
    return len(side[0].word) + sum(exponent for _, exponent in side[0].scalars)


def _problem(first: Side, second: Side, vectors: Term, algebra: Algebra) -> Eigenproblem:
    (own, matrix), (other, metric) = first, second
    scales = [Fraction(content(matrix)), Fraction(content(metric))]
    a, m = (
        algebra.simplify(algebra.spelled(side.scaled(1 / scale)))
        for side, scale in zip((matrix, metric), scales, strict=True)
    )
    shape = other.word[0].term.shape if other.word else SCALAR
    ratio = single(shape, other.scalars, other.word, -scales[1] / scales[0]).scaled(
        1, tuple((s, -e) for s, e in own.scalars)
    )
    values = algebra.simplify(algebra.spelled(ratio))
    weighted = [vectors] if isinstance(m, t.Identity) else [*_factors(m), vectors]
    rhs = t.Mul(values, *weighted) if shape == SCALAR else t.Mul(*weighted, values)
    return Eigenproblem(
        a, m if len(weighted) > 1 else None, vectors, values, t.equal(t.Mul(*_factors(a), vectors), rhs)
    )
