"""From terms to polynomials. A reader has a policy: which brackets it multiplies out, and which names it unfolds.

What it has no law for becomes one factor, with its operands tidied. It never looks inside a derivative, where an
assumption that holds only at the point must not be used.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Protocol

import sympy

from derivation.errors import DerivationError
from derivation.terms import (
    ONE,
    SCALAR,
    Add,
    Apply,
    At,
    Constant,
    Delta,
    Derivative,
    Det,
    Diag,
    Diagonal,
    Differential,
    Div,
    Expectation,
    Hadamard,
    Identity,
    Inner,
    Inverse,
    Mul,
    Named,
    Neg,
    Node,
    Norm,
    Ones,
    Opaque,
    Optimum,
    Power,
    PseudoInverse,
    Relation,
    Shape,
    Slice,
    Softmax,
    Sum,
    Term,
    Trace,
    Transpose,
    Var,
    Zeros,
    minus,
    rebuild,
)
from derivation.terms.algebra.entrywise import hadamard
from derivation.terms.algebra.limits import MAX_EXPONENT
from derivation.terms.algebra.polynomials import (
    Factor,
    Monomial,
    Number,
    Polynomial,
    Word,
    collect,
    is_scalar,
    raised,
    single,
)
from derivation.terms.algebra.rewriting import Rules, rules, shorten
from derivation.terms.algebra.ring import UNITY, Ring
from derivation.terms.algebra.spelling import fraction, number, spell
from derivation.terms.algebra.sums import Averaging, Summation

HALF = Fraction(1, 2)
_UNDOES = {"log": "exp", "exp": "log"}
_VALUES = {("log", 1): 0, ("exp", 0): 1, ("tanh", 0): 0, ("sin", 0): 0, ("cos", 0): 1}
_PIECEWISE = {"abs": sympy.Abs, "sign": sympy.sign, "max": sympy.Max, "min": sympy.Min}


class Context(Protocol):
    """What all the readers of one Algebra share."""

    ring: Ring
    equations: dict[Relation, None]
    names: dict[Named, None]
    random: frozenset[str]

    def is_symmetric(self, term: Term) -> bool: ...
    def monomial(self, term: Term) -> Polynomial: ...
    def bracket(self, polynomial: Polynomial) -> Polynomial: ...
    def operand(self, term: Term) -> Term: ...


class Reader:
    def __init__(self, context: Context, opens: Callable[[Term], bool], gather: bool) -> None:
        self.context, self.ring, self.opens, self.gather = context, context.ring, opens, gather
        self._read: dict[Term, Polynomial] = {}
        self._laws: dict[Factor, Rules] = {}
        self._assumed: Rules | None = None
        self._definitions: dict[Named, Rules] = {}

    def read(self, term: Term) -> Polynomial:
        if term not in self._read:
            self._read[term] = self._polynomial(term)
        return self._read[term]

    def shortened(self, polynomial: Polynomial, fold: bool = False) -> Polynomial:
        """Names that this reader unfolds are put back only with `fold`."""
        if self._assumed is None:
            self._assumed = {}
            self._assumed = rules([self.read(e.lhs) - self.read(e.rhs) for e in self.context.equations])
        tables = [self._assumed] + [self._definition(n) for n in self.context.names if fold or not self.opens(n)]

        def lookup(current: Polynomial) -> list[Rules]:
            factors = dict.fromkeys(part for factor in current.factors for part in (factor, *factor.cycle))
            return [table for table in (*tables, *map(self._law, factors)) if table]

        return shorten(self.ring, polynomial, lookup)

    def _definition(self, name: Named) -> Rules:
        if name not in self._definitions:
            self._definitions[name] = {}
            body = self.shortened(self.read(name.body))
            self._definitions[name] = rules([self._name(name) - body])
        return self._definitions[name]

    def _law(self, factor: Factor) -> Rules:
        factor = factor.T if factor.flipped else factor
        if factor not in self._laws:
            self._laws[factor] = {}
            self._laws[factor] = rules(list(self._zeros(factor)))
        return self._laws[factor]

    def _zeros(self, factor: Factor) -> Iterator[Polynomial]:
        """The equations that a factor brings with it."""
        ring, own = self.ring, self.ring.of(factor)
        match factor.term:
            case Inverse(operand):
                for matrix in (self.read(operand), self._factor(operand)):
                    yield ring.product(own, matrix) - single(own.shape)
                    yield ring.product(matrix, own) - single(own.shape)
            case PseudoInverse(operand):
                matrix = self._factor(operand)
                yield ring.product(matrix, own, matrix) - matrix
                yield ring.product(own, matrix, own) - own
                yield from (half - half.T for half in (ring.product(own, matrix), ring.product(matrix, own)))
            case Power(base, Constant(exponent)) if not is_scalar(own.shape) and exponent == HALF:
                yield ring.product(own, own) - self.read(base)
            case Softmax(is_by_rows=True):
                yield ring.product(own, ring.ones(Shape(own.shape.cols, ONE))) - ring.ones(Shape(own.shape.rows, ONE))
            case Softmax():
                yield ring.trace(ring.product(ring.ones(own.shape).T, own)) - UNITY
            case Diag(operand):
                yield ring.product(own, ring.ones(operand.shape)) - self.read(operand)
            case Apply("sqrt", (operand,)) if is_scalar(own.shape):
                yield ring.product(own, own) - self.read(operand)
                yield single(SCALAR, ((factor, -2),)) - self._power(operand, -1)
            case Add() if is_scalar(own.shape):
                yield self.read(factor.term).scaled(1, ((factor, -1),)) - UNITY
                match factor.term.summands:
                    case (Constant() as one, Apply("exp", (Neg(u),)) as power) if one == number(1):
                        yield self.read(minus(Div(power, factor.term), Div(one, Add(one, Apply("exp", u)))))
            case Div() if factor.opens_right:
                for word in (word for word, count in factor.entries if count < 0):
                    below = single(own.shape, word=word)
                    cleared = hadamard(ring, own, below)
                    yield ring.product(self.read(Diag(spell(below))), own) - cleared
                    yield ring.product(below.T, own) - ring.product(ring.ones(own.shape).T, cleared)

    def _factor(self, term: Term) -> Polynomial:
        """The term as an operand of a product: multiplied out, or in brackets."""
        polynomial = self.read(term)
        if len(polynomial) < 2 or self.opens(term) or any(isinstance(f.term, Delta) for f in polynomial.factors):
            return polynomial
        return self.context.bracket(polynomial)

    def _name(self, name: Named) -> Polynomial:
        return self.ring.atom(name, self.context.is_symmetric(name))

    def _polynomial(self, term: Term) -> Polynomial:
        ring = self.ring
        match term:
            case Var() | Opaque() if isinstance(term, Var) or not is_scalar(term.shape):
                return ring.atom(term, self.context.is_symmetric(term))
            case Named(_, body):
                return self.read(body) if self.opens(term) else self._name(term)
            case Constant(value):
                return ring.constant(value)
            case Identity() | Zeros():
                return single(term.shape, coefficient=int(isinstance(term, Identity)))
            case Ones():
                return ring.ones(term.shape)
            case Delta(first, second):
                return ring.delta(first, second)
            case Add(summands):
                return collect(term.shape, (pair for summand in summands for pair in self.read(summand)))
            case Neg(operand):
                return self.read(operand).scaled(-1)
            case Transpose(operand):
                return self.read(operand).T
            case Mul(factors):
                return self._with_pairs_joined(ring.product(*map(self._factor, factors)))
            case Div(numerator, denominator) if is_scalar(denominator.shape):
                return ring.product(self._factor(numerator), self._power(denominator, -1))
            case Div(numerator, denominator):
                (scalars, word), coefficient = self._nonzero(denominator).first
                below = single(term.shape, raised(scalars, -1), word, 1 / Fraction(coefficient))
                return hadamard(ring, self._shortened_factor(numerator), below, -1)
            case Hadamard(left, right) if is_scalar(term.shape):
                return self.read(Mul(left, right))
            case Hadamard(left, right):
                return hadamard(ring, self._shortened_factor(left), self._shortened_factor(right))
            case Trace(operand):
                return ring.trace(self.read(operand))
            case Inner(left, right):
                return ring.trace(ring.product(self._factor(left).T, self._factor(right)))
            case Inverse(operand):
                return self._power(operand, -1)
            case Sum(body):
                return Summation(ring, self.gather, term, self.read).of(self._shortened_factor(body))
            case Expectation(operand):
                return Averaging(ring, self.gather, self.context.random).of(self._shortened_factor(operand))
            case Slice():
                return self._slice(term)
            case Derivative() | Differential() | At() | Optimum():
                return ring.atom(term)
        return self._function(term)

    def _function(self, term: Term) -> Polynomial:
        match term:
            case Power(base, Constant(exponent)) if exponent.is_Rational:
                return self._power(base, fraction(exponent))
            case Apply("pow", (base, Constant(exponent))) if exponent.is_Rational and is_scalar(base.shape):
                return self._power(base, fraction(exponent))
            case Apply("pow", (base, Constant(exponent))) if exponent in (0, 1, 2):
                return self.read((Ones(*base.shape), base, Hadamard(base, base))[int(exponent)])
            case Apply("sqrt", (base,)) if is_scalar(base.shape):
                return self._power(base, HALF)
            case Norm() if square := _square(term):
                return self._power(square, HALF)
            case Diag(operand):
                return self._diag(operand)
            case Diagonal(operand):
                return self._diagonal(operand)
        match tidied := self._tidied(term):
            case Apply(outer, (Apply(inner, (operand,)),)) if _UNDOES.get(outer) == inner:
                return self.read(operand)
            case Apply(function, (Constant(value),)) if (function, value) in _VALUES:
                return single(SCALAR, coefficient=_VALUES[function, value])
            case Apply(function, arguments) if function in _PIECEWISE and all(map(_is_rational, arguments)):
                return self.ring.constant(_PIECEWISE[function](*(argument.value for argument in arguments)))
            case Apply("log", (Div(Constant(1), operand),)):
                return self.read(Apply("log", operand)).scaled(-1)
            case Apply("exp", (Add(summands),)) if len(rest := [s for s in summands if not _power_of(s)]) < len(
                summands
            ):
                powers = filter(None, map(_power_of, summands))
                return self.read(Mul(*powers, Apply("exp", Add(*rest)) if rest else Ones(*term.shape)))
            case Apply("exp", (operand,)) if is_scalar(term.shape) and (power := _power_of(operand)) is not None:
                return self.read(power)
            case Det(Transpose(operand)):
                return self.read(Det(operand))
            case Det(operand) if is_scalar(operand.shape):
                return self.read(operand)
            case Det(Identity()):
                return UNITY
        return self.ring.atom(tidied)

    def _tidied(self, term: Term) -> Term:
        def tidy(child: Node) -> Node:
            return self.context.operand(child) if isinstance(child, Term) else child

        return rebuild(term, tidy)

    def _shortened_factor(self, term: Term) -> Polynomial:
        return self.shortened(self._factor(term))

    def _nonzero(self, term: Term) -> Polynomial:
        if monomial := self.context.monomial(term):
            return monomial
        raise DerivationError("this divides by something that is always zero")

    def _diag(self, operand: Term) -> Polynomial:
        shape, terms = Diag(operand).shape, list[tuple[Monomial, Number]]()
        for (scalars, word), coefficient in self._shortened_factor(operand):
            vector = spell(single(operand.shape, word=word))
            plain = not word or isinstance(vector, Ones)
            terms += (single(shape) if plain else self.ring.atom(Diag(vector), True)).scaled(coefficient, scalars)
        return collect(shape, terms)

    def _with_pairs_joined(self, polynomial: Polynomial) -> Polynomial:
        for (scalars, word), coefficient in polynomial:
            for place, pair in enumerate(pairwise(word)):
                if (joined := self._joined(*pair)) is not None:
                    before, after = (self.ring.word(w, joined.shape.rows) for w in (word[:place], word[place + 2 :]))
                    change = self.ring.product(before, joined, after) - single(polynomial.shape, word=word)
                    return self._with_pairs_joined(polynomial + change.scaled(coefficient, scalars))
        return polynomial

    def _joined(self, first: Factor, second: Factor) -> Polynomial | None:
        """Two diagonal matrices make one, and so does a projector in brackets with itself."""
        if isinstance(first.term, Diag) and isinstance(second.term, Diag):
            return self._diag(Hadamard(first.term.operand, second.term.operand))
        if first is second and first.inside:
            square = self.shortened(self.ring.product(first.inside, first.inside))
            return self.ring.of(first) if square == first.inside else None
        return None

    def _diagonal(self, operand: Term) -> Polynomial:
        ring, shape, terms = self.ring, Diagonal(operand).shape, list[tuple[Monomial, Number]]()
        for (scalars, word), coefficient in self.read(operand):
            cut = next((end for end, factor in enumerate(word, 1) if factor.opens_right), None)
            if cut is not None:
                diagonal = hadamard(ring, single(shape, word=word[:cut]), single(shape.transposed, word=word[cut:]).T)
            elif all(isinstance(factor.term, Diag) for factor in word):
                diagonal = ring.product(single(operand.shape, word=word), ring.ones(shape))
            else:
                diagonal = ring.atom(Diagonal(spell(single(operand.shape, word=word))))
            terms += diagonal.scaled(coefficient, scalars)
        return collect(shape, terms)

    def _slice(self, term: Slice) -> Polynomial:
        """Rows, columns and entries are products with unit vectors."""
        operand = term.operand
        sides = []
        for low, high, size in (
            (term.top, term.bottom, operand.shape.rows),
            (term.left, term.right, operand.shape.cols),
        ):
            if low != high and (low, high) != (1, size):
                return self.ring.atom(self._tidied(term))
            sides.append(self.ring.unit(size, low) if low == high else UNITY)
        return self.ring.product(sides[0].T, self._factor(operand), sides[1])

    def _power(self, base: Term, exponent: Number) -> Polynomial:
        if isinstance(base, Norm) and is_scalar(base.operand.shape) and exponent % 2 == 0:
            return self._power(base.operand, exponent)
        if isinstance(base, Norm) and (square := _square(base)):
            return self._power(square, exponent * HALF)
        if exponent.denominator == 1 and 0 <= exponent <= MAX_EXPONENT:
            return self.ring.product(single(base.shape), *[self._factor(base)] * int(exponent))
        if is_scalar(base.shape):
            return self._scalar_power(base, exponent)
        if exponent == -1:
            return self._inverse(base)
        if exponent < 0:
            return self._inverse(Power(base, number(-exponent)))
        power = Power(self.context.operand(base), number(exponent))
        return self.ring.atom(power, exponent.denominator > 1 or self.context.is_symmetric(base))

    def _scalar_power(self, base: Term, exponent: Number) -> Polynomial:
        whole = self._nonzero(base) if exponent < 0 else self.context.monomial(base)
        if not whole:
            return whole
        (scalars, _), coefficient = whole.first
        factor = _rational_power(coefficient, exponent)
        is_simple = exponent.denominator == 1 or [own for _, own in scalars] in ([], [1])
        if factor is None or not is_simple:
            kept = Apply("sqrt", spell(whole)) if exponent == HALF else Power(spell(whole), number(exponent))
            return self.ring.atom(kept)
        total = single(SCALAR, coefficient=factor)
        for scalar, power in raised(scalars, exponent):
            plain = power.denominator == 1 and 0 < power <= MAX_EXPONENT
            own = self._power(scalar.term, power) if plain else single(SCALAR, ((scalar, power),))
            total = self.ring.product(total, own)
        return total

    def _inverse(self, base: Term) -> Polynomial:
        (scalars, word), coefficient = self._nonzero(base).first
        scale = self._power(spell(single(SCALAR, scalars, (), coefficient)), -1)
        stretches = _square_stretches(word)[::-1]
        return self.ring.product(scale, single(base.shape), *map(self._inverse_of_word, stretches))

    def _inverse_of_word(self, word: Word) -> Polynomial:
        if len(word) == 1 and word[0].flipped:
            return self._inverse_of_word((word[0].T,)).T
        if len(word) == 1 and isinstance(word[0].term, Inverse):
            return self._factor(word[0].term.operand)
        matrix = self.ring.word(word, word[0].term.shape.rows)
        if matrix.T.weight < matrix.weight:
            return self._inverse_of_word(matrix.T.first[0].word).T
        return self.ring.atom(Inverse(spell(matrix)), matrix == matrix.T)


def _power_of(exponent: Term) -> Term | None:
    """The exponential of a logarithm of a scalar, or of its negative, which may stand in every entry."""
    match exponent:
        case Apply("log", (operand,)) | Mul((Apply("log", (operand,)), Ones())) if is_scalar(operand.shape):
            return operand
        case Neg(operand) if (power := _power_of(operand)) is not None:
            return Div(number(1), power)
    return None


def _is_rational(term: Term) -> bool:
    return isinstance(term, Constant) and bool(term.value.is_Rational)


def _rational_power(base: Number, exponent: Number) -> Number | None:
    if base == 1 or not -MAX_EXPONENT <= exponent <= MAX_EXPONENT:
        return 1 if base == 1 else None
    power = number(base).value ** number(exponent).value
    return fraction(power) if power.is_Rational else None


def _square(norm: Norm) -> Term | None:
    """The square of a Euclidean norm."""
    euclidean = norm.kind == "F" or (norm.kind == "2" and 1 in norm.operand.shape)
    return Inner(norm.operand, norm.operand) if euclidean and not is_scalar(norm.operand.shape) else None


def _square_stretches(word: Word) -> list[Word]:
    """The square pieces in which a product is inverted. One such as X^T W X is left whole."""
    whole = tuple(factor.T for factor in reversed(word)) == word
    if len(word) > 1 and whole and not any(isinstance(factor.term, Inverse) for factor in word):
        return [word]
    stretches, start = [], 0
    for end, factor in enumerate(word, 1):
        if factor.term.shape.cols == word[0].term.shape.rows:
            stretches.append(word[start:end])
            start = end
    return stretches
