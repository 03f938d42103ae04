"""The simplifier: it tries a term with its brackets and names, and with all multiplied out, and keeps the shorter.

It is untrusted, and whatever it returns goes before the judges. It takes every written inverse to exist and every
index to lie in its range.
"""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache

import sympy

from derivation.errors import LimitExceeded
from derivation.terms import (
    SCALAR,
    Binder,
    Block,
    Expectation,
    Fact,
    Named,
    Node,
    Opaque,
    Relation,
    Sum,
    Term,
    Var,
    free_symbols,
    fresh_index,
    rebuild,
    reindex,
    subterms,
    variables,
)
from derivation.terms.algebra.factoring import content, factor_once
from derivation.terms.algebra.knowledge import equations, instances, random_variables, statements, symmetric_subject
from derivation.terms.algebra.limits import MAX_DETOURS
from derivation.terms.algebra.literals import evaluated
from derivation.terms.algebra.polynomials import Factor, Monomial, Number, Polynomial, is_scalar, ranks, single
from derivation.terms.algebra.reader import Reader
from derivation.terms.algebra.ring import Ring
from derivation.terms.algebra.spelling import positive_first, size, spell

_INDEX_LETTERS = tuple(map(sympy.Symbol, "jlikrst"))


class Algebra:
    """Simplifies terms under one set of facts. It folds back `names`, and every name that it has been shown."""

    def __init__(self, facts: Iterable[Fact] = (), names: Iterable[Named] = (), hidden: Iterable[Named] = ()) -> None:
        """The `hidden` names are never put back."""
        self.ring = Ring()
        self.equations: dict[Relation, None] = {}
        self.names: dict[Named, None] = {}
        self._statements = list(statements(facts))
        self.random = frozenset(v.name for p, _ in self._statements for v in random_variables(p))
        self._symmetric = {_label(s) for p, _ in self._statements if (s := symmetric_subject(p)) is not None}
        self._patterns = dict.fromkeys(names)
        self._hidden = {name.name for name in hidden}
        self._scales: dict[Hashable, Number] = {}
        self._operands: dict[Hashable, Term] = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._kept = Reader(self, lambda _: False, gather=False)
        self._opened = Reader(self, lambda _: True, gather=True)
        self._best: dict[Hashable, Polynomial] = {}

    def _learn(self, term: Term) -> None:
        """Take in the names in a term, and the assumptions about the members of families that it mentions."""
        before = len(self.equations), len(self.names)
        letters = _letters(term)
        for proposition, indices in self._statements:
            for equation in equations(proposition) if letters & _letters(proposition) else ():
                self.equations |= dict.fromkeys(instances(equation, indices, term))
        letters = letters.union(*map(_letters, self.equations))
        for source in (*self._patterns, term):
            for name in subterms(source)[::-1]:
                if isinstance(name, Named) and name.name not in self._hidden and _letters(name) <= letters:
                    indices = tuple(index for index in name.indices if index.is_Symbol)
                    self.names |= dict.fromkeys(instances(name, indices, term))
        if before != (len(self.equations), len(self.names)):
            self._start_afresh()

    def simplify(self, term: Term) -> Term:
        """The shortest form found, which is the term itself unless another is as short.

        Expectations are worked out, however long that makes it, if the facts give them all.
        """
        self._learn(term)
        if self.random and _has_expectation(term) and not _has_expectation(moments := self._averaged(term)):
            term = moments
        best = self._presented(self._shortest(self._kept.read(term)))
        return min(self._in_numbers(best), best, term, key=size)

    def _in_numbers(self, term: Term) -> Term:
        """Written matrices are multiplied out, also those that only meet once the brackets are opened."""
        if not any(isinstance(part, Block) for part in subterms(term)):
            return term
        return min(
            evaluated(term), evaluated(spell(self._expanded(self._kept.read(term)) or self._kept.read(term))), key=size
        )

    def _averaged(self, term: Term) -> Term:
        def is_random(part: Term) -> bool:
            return bool(_letters(part) & self.random)

        return self.spelled(self.polynomial(term, is_random, gather=True))

    def tidy(self, term: Term) -> Term:
        """Like terms collected, and no bracket opened or made."""
        return self._presented(self.polynomial(term, lambda _: False))

    def polynomial(self, term: Term, opens: Callable[[Term], bool], gather: bool = False) -> Polynomial:
        """The term with those brackets multiplied out and those names unfolded that `opens` accepts."""
        self._learn(term)
        reader = Reader(self, opens, gather)
        return reader.shortened(reader.read(term))

    def spelled(self, polynomial: Polynomial) -> Term:
        return unshadowed(spell(polynomial))

    def without(self, term: Term, names: Iterable[str]) -> Term | None:
        """An equal term in which no variable has one of these names, if the facts give one."""
        unwanted = set(names)

        def holds(part: Term) -> bool:
            return bool(_letters(part) & unwanted)

        self._learn(term)
        reader = Reader(self, holds, gather=True)
        polynomial = reader.read(term)
        for _ in range(MAX_DETOURS):
            polynomial = reader.shortened(polynomial)
            if not holds(spelling := self.spelled(polynomial)):
                return spelling
            for factor in polynomial.factors:
                factor.weight += MAX_DETOURS * holds(factor.term)
        return None

    def is_zero(self, term: Term) -> bool:
        self._learn(term)
        return not self._shortest(self._kept.read(term))

    def _presented(self, polynomial: Polynomial) -> Term:
        return self.spelled(positive_first(self._without_minus(polynomial)))

    def _without_minus(self, polynomial: Polynomial) -> Polynomial:
        """Turn -(a - b) into (b - a), where that spares a leading minus sign."""
        if not polynomial or polynomial.first[1] > 0:
            return polynomial
        (scalars, word), coefficient = polynomial.first
        once = [factor for factor in word if sum(other in (factor, factor.T) for other in word) == 1]
        for factor in (*once, *(scalar for scalar, exponent in scalars if exponent == 1)):
            if (negative := self._negative(factor.T if factor.flipped else factor)) is not None:
                (turned,) = self.ring.atom(negative, factor.T is factor).factors
                new = turned.T if factor.flipped else turned
                lead = Monomial(
                    tuple((new if s is factor else s, e) for s, e in scalars),
                    tuple(new if f is factor else f for f in word),
                )
                return Polynomial(polynomial.shape, {lead: -coefficient} | dict(list(polynomial)[1:]))
        return polynomial

    def _negative(self, factor: Factor) -> Term | None:
        """Minus this factor, if that can be written with no sign in front."""
        if factor.inside and any(coefficient < 0 for _, coefficient in factor.inside):
            return spell(positive_first(factor.inside.scaled(-1)))
        if isinstance(total := factor.term, Sum):
            body = positive_first(self._without_minus(self._kept.read(total.body).scaled(-1)))
            return Sum(spell(body), total.index, total.low, total.high) if body and body.first[1] > 0 else None
        return None

    def _shortest(self, polynomial: Polynomial) -> Polynomial:
        if polynomial.key not in self._best:
            self._best[polynomial.key] = polynomial
            best = self._factored(polynomial)
            if (expanded := self._expanded(best)) is not None and expanded != best:
                folded = self._opened.shortened(expanded, fold=True)
                rival = self._factored(folded)
                best = rival if rival.weight < best.weight or not rival else best
            self._best[polynomial.key] = best
        return self._best[polynomial.key]

    def _expanded(self, polynomial: Polynomial) -> Polynomial | None:
        try:
            return self._opened.shortened(self._opened.read(spell(polynomial)))
        except LimitExceeded:
            return None

    def _factored(self, polynomial: Polynomial) -> Polynomial:
        polynomial = self._kept.shortened(polynomial)
        while (factored := factor_once(self.ring, polynomial, self._bracket_of_part)) is not None:
            polynomial = self._kept.shortened(factored)
        return polynomial

    def _bracket_of_part(self, polynomial: Polynomial) -> Polynomial:
        return self._enclosed(self._factored(polynomial))

    def bracket(self, polynomial: Polynomial) -> Polynomial:
        """The polynomial at its shortest, as one monomial or as zero."""
        return self._enclosed(self._shortest(polynomial))

    def _enclosed(self, polynomial: Polynomial) -> Polynomial:
        """Sums that are multiples or transposes of each other share one factor."""
        if len(polynomial) < 2:
            return polynomial
        if not is_scalar(polynomial.shape) and not any(monomial.word for monomial in polynomial.terms):
            return self.ring.product(self._enclosed(Polynomial(SCALAR, polynomial.terms)), single(polynomial.shape))
        if not is_scalar(polynomial.shape) and (polynomial.shape.rows == 1 or _is_lighter(polynomial.T, polynomial)):
            return self._enclosed(polynomial.T).T
        expanded = self._expanded(polynomial) or polynomial
        (key, scale), (transposed_key, transposed_scale) = _normalised(expanded), _normalised(expanded.T)
        if key == transposed_key and scale != transposed_scale:
            transposed_key = (key, "skew")
        shared = Fraction(content(polynomial))
        inside = positive_first(polynomial.scaled(1 / shared))
        is_new = self.ring.known(key) is None
        factor = self.ring.intern(key, transposed_key, lambda: spell(inside))
        if is_new:
            factor.T.inside, factor.inside = inside.T, inside
            self._scales |= {transposed_key: transposed_scale / shared, key: scale / shared}
        return self.ring.of(factor).scaled(scale / self._scales[key])

    def monomial(self, term: Term) -> Polynomial:
        return self.bracket(self._kept.read(term))

    def operand(self, term: Term) -> Term:
        """The term at its shortest, and spelled as any equal operand was before."""
        best = self._shortest(self._kept.read(term))
        key = (self._expanded(best) or best).key
        spelling = self._presented(best)
        if key not in self._operands or size(spelling) < size(self._operands[key]):
            self._operands[key] = spelling
        return self._operands[key]

    def is_symmetric(self, term: Term) -> bool:
        if term.shape.rows != term.shape.cols:
            return False
        if isinstance(term, Var | Opaque) or _label(term) in self._symmetric:
            return _label(term) in self._symmetric
        try:
            expanded = self._opened.read(term)
        except LimitExceeded:
            return False
        return expanded == expanded.T


def _label(term: Term) -> Hashable:
    """A family is symmetric as a whole."""
    return (term.name, len(term.indices)) if isinstance(term, Var | Named) and term.indices else term


@lru_cache(maxsize=4096)
def _letters(node: Node) -> frozenset[str]:
    return frozenset(variable.name for variable in variables(node))


def _has_expectation(term: Term) -> bool:
    return any(isinstance(part, Expectation) for part in subterms(term))


def _is_lighter(first: Polynomial, second: Polynomial) -> bool:
    return first.shape.rows != 1 and first.weight < second.weight


def _normalised(polynomial: Polynomial) -> tuple[Hashable, Fraction]:
    """A key that all multiples of the polynomial share, and which multiple this is."""
    lead = min(polynomial.terms, key=lambda m: (ranks(m.word), [(s.rank, e) for s, e in m.scalars]))
    scale = Fraction(polynomial.terms[lead])
    return polynomial.scaled(1 / scale).key, scale


def unshadowed(term: Term, taken: frozenset[sympy.Symbol] | None = None) -> Term:
    """The term with no sum running over a letter that already means something there."""
    if not any(isinstance(part, Binder) for part in subterms(term)) or isinstance(term, Named):
        return term
    used = free_symbols(term) if taken is None else taken
    if isinstance(term, Binder):
        plain = sympy.Symbol(term.index.name.rstrip("'"))
        if plain != term.index and plain not in used | free_symbols(term):
            term = type(term)(reindex(term.body, {term.index: plain}), plain, term.low, term.high)
        if term.index in used:
            spare = next((letter for letter in _INDEX_LETTERS if letter not in used), fresh_index(term.index, used))
            term = type(term)(reindex(term.body, {term.index: spare}), spare, term.low, term.high)
        used |= {term.index}

    def visit(child: Node) -> Node:
        return unshadowed(child, used) if isinstance(child, Term) else child

    return rebuild(term, visit)
