"""The sign that a term has by its form: squares, congruences and sums of what the facts call positive.

It says nothing rather than guess. Random draws would call nearly any square matrix invertible, so they are not asked.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from derivation import terms as t
from derivation.terms import SCALAR, Fact, Term
from derivation.terms.algebra import Algebra, Factor, Monomial, Polynomial, Word, statements


class Sign(NamedTuple):
    """Of a scalar, of a symmetric matrix as a quadratic form, or of every entry of a vector."""

    direction: int  # 1, -1, or 0 where it is not known
    strict: bool = False


UNKNOWN, POSITIVE, NOT_NEGATIVE = Sign(0), Sign(1, True), Sign(1)
STATED = {
    **dict.fromkeys((">", "succ"), POSITIVE),
    **dict.fromkeys((">=", "succeq"), NOT_NEGATIVE),
    **dict.fromkeys(("<", "prec"), Sign(-1, True)),
    **dict.fromkeys(("<=", "preceq"), Sign(-1)),
}
_FUNCTIONS = {"exp": POSITIVE, "sigmoid": POSITIVE, "sqrt": NOT_NEGATIVE, "abs": NOT_NEGATIVE, "relu": NOT_NEGATIVE}


def _product(signs: Iterable[Sign]) -> Sign:
    total = POSITIVE
    for sign in signs:
        total = Sign(total.direction * sign.direction, total.strict and sign.strict)
    return total if total.direction else UNKNOWN


def _sum(signs: list[Sign]) -> Sign:
    directions = {sign.direction for sign in signs}
    return Sign(directions.pop(), any(sign.strict for sign in signs)) if len(directions) == 1 else UNKNOWN


def _power(sign: Sign, exponent: float, is_nonzero: bool) -> Sign:
    """What is divided by is taken not to be zero."""
    direction = sign.direction if exponent % 2 == 1 else 1
    return Sign(direction, bool(direction) and (sign.strict or is_nonzero or exponent < 0))


class Signs:
    def __init__(self, facts: tuple[Fact, ...], nonzero: Term | None = None, hidden: tuple[t.Named, ...] = ()) -> None:
        """`nonzero` is a direction, so a form that is definite in it counts as strictly signed."""
        self._facts, self._nonzero, self._hidden = facts, nonzero, hidden
        self._algebra = Algebra(facts, hidden=hidden)
        self._stated: dict[Hashable, Sign] = {}
        self._injective: set[Hashable] = set()
        for proposition, _ in statements(facts):
            self._learn(proposition)

    def _learn(self, proposition: t.Proposition) -> None:
        match proposition:
            case t.Relation(sign, lhs, rhs) if sign in STATED:
                if lhs.shape == SCALAR or (sign in t.LOEWNER_ORDERS) == (lhs.shape.rows == lhs.shape.cols):
                    self._state(t.minus(lhs, rhs), STATED[sign])
            case t.Normal(_, _, covariance):
                self._state(covariance, NOT_NEGATIVE)
            case t.Is("invertible", subject):
                self._injective |= {self._key(subject), self._key(t.Transpose(subject))}
            case t.Is("full column rank", subject) | t.Relation("!=", subject, t.Zeros() | t.Constant(0)):
                if isinstance(proposition, t.Is) or subject.shape.cols == 1:
                    self._injective.add(self._key(subject))
            case t.Is("full row rank", subject):
                self._injective.add(self._key(t.Transpose(subject)))

    def _state(self, term: Term, sign: Sign) -> None:
        if whole := self._algebra.monomial(term):
            monomial, number = whole.first
            self._stated[_label(monomial)] = sign if number > 0 else sign._replace(direction=-sign.direction)
        polynomial = self._algebra.polynomial(term, lambda _: False)
        varying = [pair for pair in polynomial if pair[0] != Monomial()]
        if len(varying) == 1 and polynomial.terms.get(Monomial(), 0) * sign.direction < 0:  # as in x > 1
            ((monomial, number),) = varying
            self._stated[_label(monomial)] = Sign(sign.direction if number > 0 else -sign.direction, True)

    def _key(self, term: Term) -> Hashable:
        whole = self._algebra.monomial(term)
        return _label(whole.first[0]) if whole else None

    def of(self, term: Term) -> Sign:
        whole = self._algebra.monomial(term)
        sign = self._of_sum(whole) if whole else UNKNOWN
        return sign if sign.direction or not whole else self._of_sum(self._algebra.polynomial(term, _is_bracket))

    def is_invertible(self, term: Term) -> bool:
        if not t.variables(term) and isinstance(determinant := self._algebra.simplify(t.Det(term)), t.Constant):
            return bool(determinant.value.is_nonzero)
        return self._key(term) in self._injective or self.of(term).strict

    def _of_sum(self, polynomial: Polynomial) -> Sign:
        is_square = polynomial.shape.rows == polynomial.shape.cols
        signs = [_product((Sign(1 if c > 0 else -1, True), self._of_monomial(m, is_square))) for m, c in polynomial]
        return _sum(signs)

    def _of_monomial(self, monomial: Monomial, is_square: bool) -> Sign:
        if (stated := self._stated.get(_label(monomial))) is not None and not monomial.word:
            return stated
        scalars = (_power(self._of_factor(s), float(e), self._is_injective((s,))) for s, e in monomial.scalars)
        return _product((*scalars, (self._of_form if is_square else self._of_entries)(monomial.word)))

    def _of_form(self, word: Word) -> Sign:
        """A congruence keeps a sign, and keeps it strict if it is one to one."""
        if not word or _label(Monomial((), word)) in self._stated:
            return self._stated[_label(Monomial((), word))] if word else POSITIVE
        if len(word) == 1:
            return self._of_factor(word[0])
        if word[0] is not word[-1].T:
            return UNKNOWN
        inner = self._of_form(word[1:-1])
        strict = (inner.strict and self._is_injective(word[-1:])) or self._is_injective(word, by_sign=False)
        return Sign(inner.direction, bool(inner.direction) and strict)

    def _of_entries(self, word: Word) -> Sign:
        if len(word) != 1:
            return UNKNOWN
        factor = word[0].T if word[0].flipped else word[0]
        if factor.entries:
            return _product(_power(self._of_entries(part), count, False) for part, count in factor.entries)
        return self._of_factor(factor)

    def _is_injective(self, word: Word, by_sign: bool = True) -> bool:
        if _label(Monomial((), word)) in self._injective or len(word) > 1:
            return _label(Monomial((), word)) in self._injective
        (factor,) = word
        term = (factor.T if factor.flipped else factor).term
        is_square = term.shape.rows == term.shape.cols
        if isinstance(term, t.Inverse) or term == self._nonzero or (isinstance(term, t.Ones) and factor.opens_right):
            return True
        return by_sign and is_square and self._of_factor(factor).strict

    def _of_factor(self, factor: Factor) -> Sign:
        sign = self._stated.get(_label(Monomial((), (factor,)))) or self._by_form(factor)
        is_square = factor.term.shape.rows == factor.term.shape.cols
        return (
            Sign(sign.direction, True)
            if sign.direction and is_square and _label(Monomial((), (factor,))) in self._injective
            else sign
        )

    def _by_form(self, factor: Factor) -> Sign:
        shape = factor.term.shape
        if factor.cycle:
            return max(self._of_traces(factor.cycle), key=lambda sign: (sign.direction != 0, sign.strict))
        match factor.term:
            case t.Add((t.Constant(1) | t.Ones(), t.Neg(t.Apply("sigmoid")))) if 1 in shape:
                return POSITIVE
            case t.Add() if factor.inside:
                sign = self._of_sum(factor.inside)
                return sign if sign.direction or factor.T is not factor else self._of_projector(factor.term)
            case t.Constant(value):
                return POSITIVE if value.is_Symbol or value.is_positive else UNKNOWN
            case t.Named() as name:
                return Signs(self._facts, self._nonzero, (*self._hidden, name)).of(name.body)
            case t.Sum(body) | t.Expectation(body) | t.Diag(body):
                return self.of(body)
            case t.Inverse(operand):
                return _power(self.of(operand), -1, False)
            case t.Power(base, t.Constant(exponent)) if exponent.is_Rational and not exponent.is_Integer:
                return Sign(1, self.is_invertible(base))
            case t.Det(operand) if self.of(operand) == POSITIVE:
                return POSITIVE
            case t.Apply("sqrt", (operand,)) if shape == SCALAR:
                return Sign(1, self.of(operand).strict)
            case t.Apply(function) if 1 in shape:
                return _FUNCTIONS.get(function, UNKNOWN)
            case t.Softmax(is_by_rows=False) | t.Ones():
                return POSITIVE
            case t.Norm():
                return NOT_NEGATIVE
        return UNKNOWN

    def _of_projector(self, matrix: Term) -> Sign:
        if matrix.shape != SCALAR:
            for direction, same in ((1, matrix), (-1, t.Neg(matrix))):
                if self._algebra.is_zero(t.minus(t.Mul(matrix, matrix), same)):
                    return Sign(direction)
        return UNKNOWN

    def _of_traces(self, cycle: Word) -> Iterator[Sign]:
        """tr(P Q) is not negative if P and Q are semidefinite, and x^T A x has the sign of a congruence."""
        if cycle[0].opens_left:
            yield self._of_form(cycle)
            if len(cycle) == 2 and any(isinstance(each.term, t.Ones) for each in (cycle[0].T, cycle[1])):
                yield _product(self._of_entries((each,)) for each in cycle)
            return
        for turned in (cycle[turn:] + cycle[:turn] for turn in range(len(cycle))):
            for cut in range(len(cycle)):
                yield _product((self._of_form(turned[:cut]), self._of_form(turned[cut:])))


def _label(monomial: Monomial) -> Hashable:
    """Sizes are positive and are left out. What is said of one member of a family is taken to be said of all."""
    pairs = [*((s, e) for s, e in monomial.scalars if not _is_size(s.term)), *((f, 1) for f in monomial.word)]
    return tuple(
        ((f.term.name, len(f.term.indices)) if isinstance(f.term, t.Var) and _is_general(f.term) else f, e)
        for f, e in pairs
    )


def _is_bracket(term: Term) -> bool:
    return not isinstance(term, t.Named)


def _is_general(variable: t.Var) -> bool:
    return all(index.is_Symbol for index in variable.indices)


def _is_size(term: Term) -> bool:
    return isinstance(term, t.Constant) and term.value.is_Symbol
