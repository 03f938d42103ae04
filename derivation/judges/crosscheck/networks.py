"""Assumptions of independence between the quantities of a density, met by a Bayesian network.

An assumption such as p(x | a, b) = p(x | a) is meant at all values, so it cannot be solved at one point. It is taken
apart into statements of independence, and each density is written as a marginal of a network that has just those.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, permutations
from typing import NamedTuple

from derivation import terms as t
from derivation.terms import Density, Node, Outcome, Term

MOST_QUANTITIES = 5

_Member = tuple[t.Quantity, tuple[t.Index, ...]]


class _Apart(NamedTuple):
    """Two quantities are independent, given some others."""

    pair: frozenset[_Member]
    given: frozenset[_Member]


class Factorisation(NamedTuple):
    """That a density is the product of these, each of whose conditions are among those before it."""

    whole: Density
    factors: tuple[Density, ...]


def _members(parts: Iterable[t.Part]) -> list[_Member]:
    return [(each.quantity, each.indices) for each in t.outcomes_of(parts)]


def _flat(term: Term) -> list[Term]:
    return [each for factor in term.factors for each in _flat(factor)] if isinstance(term, t.Mul) else [term]


def factorisation(fact: t.Proposition) -> Factorisation | None:
    """What the fact says, if it only leaves conditions out of the chain rule, at any values."""
    while isinstance(fact, t.ForAll):
        fact = fact.body
    if not (isinstance(fact, t.Relation) and fact.sign == "="):
        return None
    for whole, product in ((fact.lhs, fact.rhs), (fact.rhs, fact.lhs)):
        waiting = _flat(product)
        if not all(isinstance(each, Density) and each.name == getattr(whole, "name", "") for each in (whole, *waiting)):
            continue
        if not all(isinstance(each.value, t.Var) for each in t.outcomes_of(whole.subjects + whole.conditions)):
            continue
        known, ordered = list(whole.conditions), []
        while ready := next((each for each in waiting if set(each.conditions) <= set(known)), None):
            waiting.remove(ready)
            ordered.append(ready)
            known += ready.subjects
        are_distinct = len(known) == len(set(_members(known)))
        if not waiting and are_distinct and set(known) == {*whole.subjects, *whole.conditions}:
            return Factorisation(whole, tuple(ordered))
    return None


def _subsets(members: Iterable[_Member]) -> Iterator[frozenset[_Member]]:
    listed = list(members)
    return map(frozenset, chain.from_iterable(combinations(listed, size) for size in range(len(listed) + 1)))


def _apart(left: Sequence[_Member], right: Sequence[_Member], given: Iterable[_Member]) -> set[_Apart]:
    """The independence of two groups, as that of their pairs."""
    return {
        _Apart(frozenset((a, b)), frozenset(given) | more)
        for a in left
        for b in right
        for more in _subsets({*left, *right} - {a, b})
    }


def _closure(stated: set[_Apart]) -> set[_Apart]:
    """With all that follows by the semigraphoid rule: a, b apart given c, and a, c apart, may swap b and c."""
    known = set(stated)
    while True:
        new = {
            each
            for pair, given in known
            for a, b in permutations(pair)
            for c in given
            if _Apart(frozenset((a, c)), given - {c}) in known
            for each in (_Apart(frozenset((a, c)), given - {c} | {b}), _Apart(pair, given - {c}))
        }
        if new <= known:
            return known
        known |= new


def _stated(fact: Factorisation) -> Iterator[_Apart]:
    earlier = _members(fact.whole.conditions)
    for factor in fact.factors:
        own, given = _members(factor.subjects), _members(factor.conditions)
        yield from _apart(own, [each for each in earlier if each not in given], given)
        earlier += own


def _parents(order: Sequence[_Member], known: set[_Apart]) -> dict[_Member, list[_Member]]:
    """The fewest earlier quantities that each is known to depend on alone."""
    found = {}
    for place, member in enumerate(order):
        earlier = order[:place]
        enough = next(
            some for some in _subsets(earlier) if _apart([member], [e for e in earlier if e not in some], some) <= known
        )
        found[member] = [each for each in earlier if each in enough]
    return found


class Network(NamedTuple):
    law: str
    parents: dict[_Member, list[_Member]]
    typical: dict[_Member, Outcome]

    def density(self, node: Density) -> Term:
        if node.name != self.law:
            return node
        joint = self._marginal(node.subjects + node.conditions, node.indices)
        return t.Div(joint, self._marginal(node.conditions, node.indices)) if node.conditions else joint

    def _marginal(self, parts: tuple[t.Part, ...], indices: tuple[t.Index, ...]) -> Term:
        written = {member: part for member, part in zip(_members(parts), parts, strict=True) if member in self.parents}
        hidden = {
            member: Outcome(member[0], t.Var(rf"\tilde{{{place}}}", *own.value.shape), member[1])
            for place, (member, own) in enumerate(self.typical.items())
            if member not in written
        }
        outcomes = written | hidden
        factors = [
            Density(f"{self.law}_{{{place}}}", [outcomes[member]], [outcomes[each] for each in parents], indices)
            for place, (member, parents) in enumerate(self.parents.items())
        ]
        if others := [part for part in parts if part not in written.values()]:
            factors.append(Density(self.law, others, [outcomes[each] for each in self.parents], indices))
        return t.Total(t.Mul(*factors), list(hidden.values())) if hidden else t.Mul(*factors)


def network(facts: Sequence[Factorisation], claim: Node) -> Network | None:
    """The network that has the stated independences and no others, if there is one."""
    parts = [part for fact in facts for part in fact.whole.subjects + fact.whole.conditions]
    typical = dict(zip(_members(parts), t.outcomes_of(parts), strict=True))
    quantities = {quantity for quantity, _ in typical}
    has_others = any(
        isinstance(each, t.Outcomes)
        or (isinstance(each, Outcome) and each.quantity in quantities and (each.quantity, each.indices) not in typical)
        for each in t.subterms(claim)
    )
    has_letters = any(t.free_symbols(index) for _, indices in typical for index in indices)
    if has_others or has_letters or len(typical) > MOST_QUANTITIES or len({fact.whole.name for fact in facts}) > 1:
        return None
    known = _closure({each for fact in facts for each in _stated(fact)})
    for order in permutations(typical):
        parents = _parents(order, known)
        local = (
            _apart([member], [each for each in order[:place] if each not in parents[member]], parents[member])
            for place, member in enumerate(order)
        )
        if _closure(set().union(*local)) == known:
            return Network(facts[0].whole.name, parents, typical)
    return None
