"""An inequality between sums, shown term by term: in each range, the terms of the difference are products with a sign.

The normal form multiplies out, and writes a sum from c + 1 to n as one from 1 to n less one from 1 to c. That hides
the sign of the sum of (d_c - d_j) w_j over j > c, so this tactic starts from the terms as they are written.
"""

from collections.abc import Iterator
from typing import NamedTuple

from derivation import terms as t
from derivation.judges.proof.kernel.atoms import Poly, added, constant, scaled
from derivation.judges.proof.kernel.conditions import IndexScope
from derivation.judges.proof.kernel.ledger import Summand
from derivation.judges.proof.kernel.scalars import UNITY
from derivation.judges.proof.kernel.signs import NONNEGATIVE
from derivation.judges.proof.kernel.theory import Signed
from derivation.judges.proof.search.tactics import GLANCE, Tactics


class _Product(NamedTuple):
    sign: int
    factors: tuple[t.Term, ...]  # scalars

    def without(self, factor: t.Term) -> "_Product":
        place = self.factors.index(factor)
        return self._replace(factors=self.factors[:place] + self.factors[place + 1 :])

    @property
    def term(self) -> t.Term:
        return t.Mul(t.Constant(self.sign), *self.factors)


def term_by_term(state: Tactics, goal: t.Proposition) -> bool:
    """Try to establish `a <= b` or `a >= b` of scalars, where all that does not cancel is under sum signs."""
    if not (isinstance(goal, t.Relation) and goal.sign in ("<=", ">=") and goal.lhs.shape == t.SCALAR):
        return False
    gap = t.minus(goal.lhs, goal.rhs) if goal.sign == ">=" else t.minus(goal.rhs, goal.lhs)
    summands = []
    for total, bodies in _by_range(_uncancelled(gap)) or ():
        index, _ = state.translator.enter(total)
        values = {total.index: state.space.ranges.names[index]}
        weights = _weights(state, [t.reindex(factor, values) for factor in _factored(bodies)], (index,))
        if weights is None:
            return False
        summands.append(Summand((index,), weights))
    if not summands:
        return False
    poly = state.translator.poly(gap)
    if not state.equal(poly, _value(state, summands), (), 1):
        return False
    state.ledger.bound(poly, (), UNITY, summands)
    return True


def _products(term: t.Term, sign: int = 1) -> Iterator[_Product]:
    match term:
        case t.Add(summands):
            yield from (product for summand in summands for product in _products(summand, sign))
        case t.Neg(operand):
            yield from _products(operand, -sign)
        case t.Zeros() | t.Constant(0):
            pass
        case _:
            yield _Product(sign, _factors(term))


def _factors(term: t.Term) -> tuple[t.Term, ...]:
    if isinstance(term, t.Mul) and all(factor.shape == t.SCALAR for factor in term.factors):
        return tuple(part for factor in term.factors for part in _factors(factor))
    return (term,)


def _uncancelled(gap: t.Term) -> list[_Product]:
    left: list[_Product] = []
    for product in _products(gap):
        if (opposite := product._replace(sign=-product.sign)) in left:
            left.remove(opposite)
        else:
            left.append(product)
    return left


def _by_range(products: list[_Product]) -> list[tuple[t.Sum, list[_Product]]] | None:
    """One sum for each range, and the terms under all sums of that range. None if a product holds no sum."""
    ranges: dict[tuple[t.Index, t.Index], tuple[t.Sum, list[_Product]]] = {}
    for product in products:
        total = next((factor for factor in product.factors if isinstance(factor, t.Sum)), None)
        if total is None:
            return None
        first, bodies = ranges.setdefault((total.low, total.high), (total, []))
        body = t.reindex(total.body, {total.index: first.index})
        bodies.append(product._replace(factors=(*product.without(total).factors, *_factors(body))))
    return list(ranges.values())


def _factored(products: list[_Product]) -> list[t.Term]:
    """The factors that all the products share, and then the sum of what is left of them."""
    common = []
    for factor in products[0].factors:
        if all(factor in product.factors for product in products):
            common.append(factor)
            products = [product.without(factor) for product in products]
    return [*common, t.Add(*(product.term for product in products))]


def _weights(state: Tactics, factors: list[t.Term], scope: IndexScope) -> tuple[Poly, ...] | None:
    """Polynomials that are shown not to be negative and that have the product of the factors, or None."""
    weights, turns = [], 1
    for poly in map(state.translator.poly, factors):
        tries = ((turn, rounds) for rounds in (0, 1) for turn in (1, -1))
        turn = next((turn for turn, rounds in tries if _is_nonnegative(state, scaled(poly, turn), scope, rounds)), 0)
        if not turn:
            return None
        weights.append(scaled(poly, turn))
        turns *= turn
    return tuple(weights) if turns > 0 else None


def _is_nonnegative(state: Tactics, poly: Poly, scope: IndexScope, rounds: int) -> bool:
    with state.attempt(GLANCE):
        return state.signed(Signed(poly, NONNEGATIVE, scope), rounds)
    return False


def _value(state: Tactics, summands: list[Summand]) -> Poly:
    total = constant(0)
    for summand in summands:
        total = added(total, state.ledger.summed(summand, ())[0])
    return total
