"""The table of factors, and the products and traces of polynomials over them.

Equal terms give the same Factor. A stretch of a word that is 1 x 1 becomes a scalar, which is the same for every
rotation and transpose of it and keeps the spelling in which it was first met.
"""

from collections.abc import Callable, Hashable, Iterator

import sympy

from derivation.errors import LimitExceeded
from derivation.terms import (
    ONE,
    SCALAR,
    Constant,
    Delta,
    Identity,
    Index,
    Ones,
    Shape,
    Size,
    Term,
    Transpose,
    column,
    free_symbols,
)
from derivation.terms.algebra.limits import MAX_MONOMIALS, MAX_PRODUCTS
from derivation.terms.algebra.polynomials import (
    Factor,
    Monomial,
    Number,
    Polynomial,
    Word,
    collect,
    is_scalar,
    merged,
    ranks,
    single,
    transposed,
    word_shape,
)
from derivation.terms.algebra.spelling import fraction, size, spell_cycle

UNITY = single(SCALAR)


class Ring:
    def __init__(self) -> None:
        self._factors: dict[Hashable, Factor] = {}
        self._forms: dict[Word, Polynomial] = {}
        self._count = 0
        self._products = 0

    def known(self, key: Hashable) -> Factor | None:
        return self._factors.get(key)

    def intern(self, key: Hashable, transposed_key: Hashable, spelling: Callable[[], Term]) -> Factor:
        """The factor with this key, which is symmetric if the two keys are equal."""
        if key not in self._factors:
            term = spelling()
            factor = self._factors[key] = self._new(term)
            factor.T = factor
            if key != transposed_key and not is_scalar(term.shape):
                factor.T = self._factors[transposed_key] = self._new(Transpose(term))
                factor.T.T, factor.T.flipped = factor, True
        return self._factors[key]

    def _new(self, term: Term) -> Factor:
        self._count += 1
        return Factor(term, self._count, size(term), free_symbols(term))

    def atom(self, term: Term, symmetric: bool = False) -> Polynomial:
        return self.of(self.intern(term, term if symmetric else (term,), lambda: term))

    def of(self, factor: Factor) -> Polynomial:
        shape = factor.term.shape
        return single(SCALAR, ((factor, 1),)) if is_scalar(shape) else single(shape, word=(factor,))

    def constant(self, value: sympy.Expr) -> Polynomial:
        if value.is_Rational:
            return single(SCALAR, coefficient=fraction(value))
        if value.is_Add:
            return collect(SCALAR, (term for summand in value.args for term in self.constant(summand)))
        if value.is_Mul:
            return self.product(*map(self.constant, value.args))
        base, exponent = value.as_base_exp()
        if not exponent.is_Integer:
            base, exponent = value, ONE
        return single(SCALAR, ((self.atom(Constant(base)).first[0].scalars[0][0], int(exponent)),))

    def ones(self, shape: Shape) -> Polynomial:
        left, right = (UNITY if side is ONE else self.atom(Ones(side, 1)) for side in shape)
        return self.product(left, right.T)

    def unit(self, length: Size, index: Index) -> Polynomial:
        if length is ONE:
            return UNITY
        vector = self.atom(column(Identity(length), index))
        (factor,) = vector.factors
        factor.unit = factor.T.unit = index
        factor.weight = factor.T.weight = 1
        return vector

    def delta(self, first: Index, second: Index) -> Polynomial:
        gap = first - second
        if gap.is_number:
            return single(SCALAR, coefficient=int(gap == 0))
        return self.of(self.intern(frozenset((first, second)), None, lambda: Delta(first, second)))

    def word(self, word: Word, size: Size) -> Polynomial:
        """The product of these factors, or with none the identity of this size."""
        if not word:
            return single(Shape(size, size))
        return collect(word_shape(word), self._settled(Monomial((), word), 1))

    def product(self, *operands: Polynomial) -> Polynomial:
        total = operands[0]
        for operand in operands[1:]:
            total = self._times(total, operand)
        return total

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self._products += len(left) * len(right)
        if len(left) * len(right) > MAX_MONOMIALS:
            raise LimitExceeded(f"multiplying this out gives more than {MAX_MONOMIALS} terms")
        if self._products > MAX_PRODUCTS:
            raise LimitExceeded(f"simplifying this takes more than {MAX_PRODUCTS} multiplications")
        if is_scalar(left.shape) or is_scalar(right.shape):
            shape = right.shape if is_scalar(left.shape) else left.shape
        else:
            shape = Shape(left.shape.rows, right.shape.cols)
        pairs = ((Monomial(merged(m.scalars, n.scalars), m.word + n.word), c * d) for m, c in left for n, d in right)
        return collect(shape, (term for pair in pairs for term in self._settled(*pair)))

    def _settled(self, monomial: Monomial, coefficient: Number) -> Iterator[tuple[Monomial, Number]]:
        """The monomial with its 1 x 1 stretches moved among the scalars."""
        word, start = monomial.word, None
        for position, factor in enumerate(word):
            if factor.opens_left:
                start = position
            elif factor.opens_right and start is not None:
                rest = word[:start] + word[position + 1 :]
                for form, scale in self._closed(word[start : position + 1]):
                    yield from self._settled(
                        Monomial(merged(monomial.scalars, form.scalars), rest), coefficient * scale
                    )
                return
        yield monomial, coefficient

    def trace(self, polynomial: Polynomial) -> Polynomial:
        if is_scalar(polynomial.shape):
            return polynomial
        traces = (self._trace(m.word, polynomial.shape.rows).scaled(c, m.scalars) for m, c in polynomial)
        return collect(SCALAR, (term for trace in traces for term in trace))

    def _trace(self, word: Word, size: Size) -> Polynomial:
        if not word:
            return self.constant(size)
        start = next((position for position, factor in enumerate(word) if factor.opens_left), None)
        return self._closed(word) if start is None else self.word(word[start:] + word[:start], ONE)

    def _closed(self, cycle: Word) -> Polynomial:
        if cycle not in self._forms:
            self._forms[cycle] = self._form(cycle)
        return self._forms[cycle]

    def _form(self, cycle: Word) -> Polynomial:
        if len(cycle) == 2 and all(f.unit is not None or isinstance(f.term, Ones) for f in (cycle[0].T, cycle[1])):
            i, j = cycle[0].unit, cycle[1].unit
            if i is None and j is None:
                return self.constant(cycle[1].term.shape.rows)
            return UNITY if i is None or j is None else self.delta(i, j)
        turns = range(1 if cycle[0].opens_left else len(cycle))
        spellings = [word[turn:] + word[:turn] for word in (cycle, transposed(cycle)) for turn in turns]
        best = min(spellings, key=_clumsiness)
        factor = self.intern(min(map(ranks, spellings)), None, lambda: spell_cycle(best))
        factor.cycle = factor.cycle or best
        return self.of(factor)


def _clumsiness(cycle: Word) -> tuple[bool, bool, int, bool]:
    """People write tr(B^T S B) rather than tr(S B B^T), b_i^T x rather than x^T b_i, and few transposes."""
    mirrored = cycle == transposed(cycle)
    selects = cycle[0].unit is not None or isinstance(cycle[0].T.term, Ones)
    return not mirrored, not selects, sum(factor.flipped for factor in cycle), len(cycle) > 1 and not cycle[0].flipped
