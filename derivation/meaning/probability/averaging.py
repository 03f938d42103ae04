"""Means and probabilities as sums and integrals, where the laws of the variables are known. Terms in, terms out.

An event is solved for its innermost variable, which makes its indicator a signed sum of products of steps `x <= b`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from typing import NamedTuple

import sympy

from derivation import terms as t
from derivation.frozen import frozen
from derivation.meaning.derivatives import STAND_IN
from derivation.meaning.faults import Unreadable
from derivation.terms import Term

_0, _1, _2 = map(t.Constant, range(3))
_NEGLIGIBLE = t.Constant(sympy.Rational(1, 10**6))
_INVERSES = {"exp": "log", "log": "exp", "sigmoid": "logit", "arctan": "tan"}  # of increasing functions
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


@frozen(eq=False)
class Density:
    """Of a real variable, between two ends of which None is infinite."""

    x: t.Var
    weight: Term
    low: Term | None = None
    high: Term | None = None
    below: Term | None = None  # the probability of the values up to x, where that has a closed form
    is_normalised: bool = True

    def holds(self, node: t.Node) -> bool:
        return self.x in t.variables(node)

    def total(self, body: Term, bounds: Sequence[Term]) -> Term:
        end = reduce(lambda a, b: t.Apply("min", a, b), bounds) if bounds else self.high or t.INFINITY
        if not self.holds(body) and self.is_normalised and not bounds:
            return body
        if not self.holds(body) and self.below is not None:
            return times(body, t.substitute(self.below, {self.x: end}))
        return t.Integral(*t.bind(times(body, self.weight), self.x, "x"), self.low or t.MINUS_INFINITY, end)


@frozen(eq=False)
class Masses:
    """Of a variable that counts, as the index `k` does, from `low` to `high` or for ever."""

    k: sympy.Symbol
    weight: Term
    low: t.Index
    high: t.Index | None
    is_normalised: bool = True

    def holds(self, node: t.Node) -> bool:
        return self.k in t.free_symbols(node)

    def total(self, body: Term, bounds: Sequence[Term]) -> Term:
        if not self.holds(body) and self.is_normalised and not bounds:
            return body
        end, body = bounds[0].value if bounds else self.high, times(body, self.weight)
        return t.Series(body, self.k, self.low, sympy.oo) if end is None else t.Sum(body, self.k, self.low, end)


@frozen(eq=False)
class Table:
    """Each row has a value for each variable, and then its probability."""

    variables: tuple[t.Var, ...]
    rows: tuple[tuple[Term, ...], ...]
    is_normalised: bool = True

    def holds(self, node: t.Node) -> bool:
        return not set(self.variables).isdisjoint(t.variables(node))

    def total(self, body: Term, _: Sequence[Term]) -> Term:
        terms = (times(row[-1], t.substitute(body, dict(zip(self.variables, row, strict=False)))) for row in self.rows)
        return added(list(terms)) if self.holds(body) else body

    def marginal(self, variables: Sequence[t.Var]) -> Term:
        """The probability of the values that these variables have."""
        places = [self.variables.index(each) for each in variables]
        agreeing = ([t.equal(self.variables[at], row[at]) for at in places] for row in self.rows)
        return added([times(row[-1], *map(_indicator, own)) for row, own in zip(self.rows, agreeing, strict=True)])


Law = Density | Masses | Table


class _Piece(NamedTuple):
    factor: Term
    bounds: tuple[tuple[Law, Term], ...] = ()


_SURE = [_Piece(_1)]


def times(*factors: Term) -> Term:
    kept = [each for each in factors if each != _1] or [_1]
    return kept[0] if len(kept) == 1 else t.Mul(*kept)


def added(terms: Sequence[Term]) -> Term:
    return t.Add(*terms) if len(terms) > 1 else terms[0] if terms else _0


def is_bound(term: Term) -> bool:
    """Whether it changes with the variable of an integral, a limit or a derivative at a point."""
    return any(name.startswith(STAND_IN) for name in t.unknown_names(term))


def _is_near(term: Term, value: Term) -> t.Relation:
    return t.Relation("<", t.Power(t.minus(term, value), _2), _NEGLIGIBLE)


def _indicator(event: t.Relation) -> Term:
    return t.Cases([_1, _0], [event])


def _scaled(factor: Term, pieces: list[_Piece]) -> list[_Piece]:
    return [each._replace(factor=times(factor, each.factor)) for each in pieces]


def _negated(pieces: list[_Piece]) -> list[_Piece]:
    return _scaled(t.Constant(-1), pieces)


def _opposite(pieces: list[_Piece]) -> list[_Piece]:
    return _SURE + _negated(pieces)


def _both(first: list[_Piece], second: list[_Piece]) -> list[_Piece]:
    return [_Piece(times(a.factor, b.factor), a.bounds + b.bounds) for a in first for b in second]


@dataclass
class Model:
    """The laws, innermost first: each may hold the variables of later ones, and is independent of the rest."""

    laws: Sequence[Law]
    is_divided: bool = False  # their formulas hold only up to a factor
    shared: set[str] = field(default_factory=set)  # the unknowns in which the other side of the step is a formula
    inside: list[t.Relation] = field(default_factory=list)  # the bounds that are formulas were taken to be in range
    signed: list[Term] = field(default_factory=list)  # the factors whose signs decide which way an event points

    def mean(self, body: Term, events: Sequence[t.Relation] = (), given: Sequence[t.Relation] = ()) -> Term:
        """Of the body times the indicators of the events, on condition that those of `given` happen."""
        above = self.total(body, (*events, *given))
        return t.Div(self.scaled(above), self.scaled(self.total(_1, given))) if given else self.scaled(above)

    def probability(self, events: Sequence[t.Relation], given: Sequence[t.Relation] = ()) -> Term:
        """A distribution function gives it even where its formula is one piece, unless the law starts with an atom."""
        said = [x for x in self.laws if isinstance(x, Density) and x.below is not None and not x.is_normalised]
        self.laws = [replace(each, is_normalised=True) if each in said else each for each in self.laws]
        starts = [_is_near(each.total(_1, [each.low]), _0) for each in said if each.low is not None]
        value = self.mean(_1, events, given)
        return t.Cases([value], starts[:1]) if starts else value

    def scaled(self, term: Term) -> Term:
        """A formula that does not sum to 1 is wrong, or is one piece of a law, and nothing has a value under it."""
        if all(law.is_normalised for law in self.laws):
            return term
        if self.is_divided:
            return t.Div(term, self.total(_1))
        return t.Cases([term], [_is_near(self.total(_1), _1)])

    def total(self, body: Term, events: Sequence[t.Relation] = ()) -> Term:
        def over(piece: _Piece) -> Term:
            term = times(piece.factor, body)
            for law in self.laws:
                term = law.total(term, [bound for own, bound in piece.bounds if own is law])
            return term

        return added(list(map(over, reduce(_both, map(self._pieces, dict.fromkeys(events)), _SURE))))

    def _pieces(self, event: t.Relation) -> list[_Piece]:
        law = next((each for each in self.laws if each.holds(event)), None)
        if isinstance(law, Masses) and law.high is None:
            return self._counted(law, event)
        if not isinstance(law, Density):
            return [_Piece(_indicator(event))]
        sign, side, bound = event.sign, event.lhs, event.rhs
        sign, side, bound = (sign, side, bound) if law.holds(side) else (_TURNED[sign], bound, side)
        if sign not in t.ORDERS or law.holds(bound):
            raise Unreadable("this event could not be solved for its variable")
        below = self._below(law, side, bound, is_strict=sign in ("<", ">="))
        return below if sign.startswith("<") else _opposite(below)

    def _is_clipped(self, node: t.Node) -> bool:
        """Whether it is the likes of max(X, 1), which takes one value with a probability above zero."""
        if not isinstance(node, t.Apply) or node.function not in ("max", "min", "relu"):
            return False
        return node.function == "relu" or not all(any(law.holds(x) for law in self.laws) for x in node.arguments)

    def _counted(self, law: Masses, event: t.Relation) -> list[_Piece]:
        """An event that bounds the count cuts its sum short, and any other is the opposite of one that does."""
        sides = [whole_number(event.lhs), whole_number(event.rhs)]
        gap = sympy.expand(sides[0] - sides[1])
        slope = gap.diff(law.k)
        if not (slope in (1, -1) or (slope.is_nonzero and gap.free_symbols == {law.k})):
            raise Unreadable("this event could not be solved for its variable")
        sign, end = event.sign if slope > 0 else _TURNED[event.sign], sympy.expand(law.k - gap / slope)
        counts = [each.k for each in self.laws if isinstance(each, Masses)]
        farthest = end.subs({each: 0 for each in counts if end.diff(each) == -1})
        if farthest.is_number and not farthest.is_real:
            raise Unreadable("this event could not be solved for its variable")
        cut = t.Constant(max(sympy.floor(farthest), law.low) if farthest.is_number else farthest)
        own = {">": "<=", ">=": "<", "!=": "="}.get(sign, sign)
        piece = [_Piece(_indicator(t.Relation(own, t.Constant(law.k), t.Constant(end))), ((law, cut),))]
        return piece if own == sign else _opposite(piece)

    def _below(self, law: Density, side: Term, bound: Term, *, is_strict: bool, is_main: bool = True) -> list[_Piece]:
        """The event that the side is below the bound, or at it unless `is_strict`, which matters if it is clipped.

        Of the two bounds that a square gives, the upper one `is_main`.
        """

        def then(inner: Term, limit: Term, is_strict: bool = is_strict) -> list[_Piece]:
            return self._below(law, inner, limit, is_strict=is_strict, is_main=is_main)

        def within(inner: Term, radius: Term) -> list[_Piece]:
            return then(inner, radius) + _negated(self._below(law, inner, t.Neg(radius), is_strict=True, is_main=False))

        def size() -> Term:
            return self.in_range(Density(law.x, _1, _0), bound)

        moving = [each for each in side.args if isinstance(each, Term) and law.holds(each)]
        others = [each for each in side.args if isinstance(each, Term) and not law.holds(each)]
        is_positive = law.low == _0 and moving == [law.x]
        under, over = ("<", ">=") if is_strict else ("<=", ">")
        match side:
            case t.Var():
                return [_Piece(_1, ((law, self.in_range(law, bound, is_main)),))]
            case t.Named():
                return then(side.body, bound)
            case t.Apply("max", parts):
                return reduce(_both, (self._pieces(t.Relation(under, each, bound)) for each in parts))
            case t.Apply("min", parts):
                return _opposite(reduce(_both, (self._pieces(t.Relation(over, each, bound)) for each in parts)))
            case _ if len(moving) > 1:
                pass
            case t.Add():
                return then(moving[0], t.minus(bound, added(others)))
            case t.Neg():
                return _opposite(then(moving[0], t.Neg(bound), not is_strict))
            case _ if any(map(self._is_clipped, t.subterms(side))):
                raise Unreadable("a clipped variable may equal its bound", "solve the event for that variable")
            case t.Mul():
                return self._by_sign(times(*others), then(moving[0], t.Div(bound, times(*others))))
            case t.Div() if side.numerator in moving:
                return self._by_sign(side.denominator, then(side.numerator, t.Mul(bound, side.denominator)))
            case t.Div() if is_positive:
                return self._by_sign(bound, _opposite(then(law.x, t.Div(side.numerator, bound))))
            case t.Apply("abs"):
                return within(moving[0], size())
            case t.Apply("sqrt"):
                return then(moving[0], t.Power(size(), _2))
            case t.Apply(function) if function in _INVERSES:
                return then(moving[0], t.scalar_function(_INVERSES[function], bound))
            case t.Power(base, exponent) if base in moving and exponent == _2:
                return within(base, t.Apply("sqrt", size()))
            case t.Power(base, exponent) if base in moving and is_positive:
                return self._by_sign(exponent, then(base, t.Power(bound, t.Div(_1, exponent))))
        raise Unreadable("this event could not be solved for its variable")

    def _by_sign(self, factor: Term, pieces: list[_Piece]) -> list[_Piece]:
        """The pieces where the factor is positive, and their opposite where it is negative."""
        if isinstance(factor, t.Constant) and factor.value.is_number:
            return pieces if factor.value > 0 else _opposite(pieces)
        self.signed.append(factor)
        return [*_scaled(t.Apply("sign", factor), pieces), _Piece(_indicator(t.Relation("<", factor, _0)))]

    def in_range(self, law: Density, bound: Term, is_main: bool = True) -> Term:
        """The t of P(T > t) = exp(-t) is taken to lie in the support. Other bounds are moved into it."""
        ends = [(end, sign) for end, sign in ((law.low, ">"), (law.high, "<")) if end is not None]
        is_free = not any(self._runs(each) for each in (bound, *(end for end, _ in ends)))
        is_free &= not t.unknown_names(bound) or not self.shared.isdisjoint(t.unknown_names(bound))
        moves = []  # as a sum, so that each kink of it is at the zero of one linear function
        for end, sign in ends:
            if is_main and is_free and t.unknown_names(t.minus(bound, end)):
                self.inside.append(t.Relation(sign, bound, end))
            else:
                moves += [t.Apply("max" if sign == ">" else "min", bound, end), t.Neg(bound)]
        return added(moves[:-1]) if moves else bound

    def _runs(self, term: Term) -> bool:
        return is_bound(term) or any(law.holds(term) for law in self.laws)

    def granted(self) -> Iterator[t.Relation]:
        """What the results so far take for granted of the step's own unknowns."""
        return (each for each in self.inside if t.variables(each) and not self._runs(t.minus(each.lhs, each.rhs)))


@lru_cache(maxsize=1024)
def whole_number(term: Term) -> sympy.Expr:
    if isinstance(term, t.Named):
        return whole_number(term.body)
    if isinstance(term, t.Add):
        return sympy.Add(*map(whole_number, term.args))
    if isinstance(term, t.Neg):
        return -whole_number(term.operand)
    if not isinstance(term, t.Constant):
        raise Unreadable("a bound of a count is not known to be a whole number")
    return term.value
