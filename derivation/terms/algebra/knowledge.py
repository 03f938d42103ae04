"""What the assumptions say that the simplifier can use: equations, and which matrices are symmetric."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import TypeVar

import sympy

from derivation.terms import (
    LOEWNER_ORDERS,
    And,
    Fact,
    ForAll,
    Identity,
    Independent,
    Index,
    Inverse,
    Is,
    Mul,
    Named,
    Node,
    Normal,
    Proposition,
    Random,
    Relation,
    Slice,
    Term,
    Transpose,
    Var,
    Zeros,
    equal,
    reindex,
    subterms,
)
from derivation.terms.algebra.limits import MAX_INSTANCES

N = TypeVar("N", bound=Node)


def statements(facts: Iterable[Fact]) -> Iterator[tuple[Proposition, tuple[sympy.Symbol, ...]]]:
    """The simple propositions in the facts, each with the indices for all of which it holds."""
    pending: list[tuple[Proposition, tuple[sympy.Symbol, ...]]] = [(fact.proposition, ()) for fact in facts]
    while pending:
        proposition, indices = pending.pop(0)
        if isinstance(proposition, ForAll):
            pending.insert(0, (proposition.body, (*indices, proposition.index)))
        elif isinstance(proposition, And):
            pending[:0] = [(part, indices) for part in proposition.parts]
        else:
            yield proposition, indices


def symmetric_subject(proposition: Proposition) -> Term | None:
    match proposition:
        case Relation("=", Transpose(a), b) | Relation("=", b, Transpose(a)) if a == b:
            return a
        case Relation(sign, a, Zeros() | Identity()) | Relation(sign, Zeros() | Identity(), a) if (
            sign in LOEWNER_ORDERS
        ):
            return a
        case Is("diagonal", a) | Normal(_, _, a):
            return a
    return None


def random_variables(proposition: Proposition) -> tuple[Var, ...]:
    match proposition:
        case Random(variable) | Normal(variable):
            return (variable,)
        case Independent(members):
            return members
    return ()


def states_symmetry(fact: Fact) -> bool:
    return all(symmetric_subject(proposition) is not None for proposition, _ in statements((fact,)))


def equations(proposition: Proposition) -> Iterator[Relation]:
    if (subject := symmetric_subject(proposition)) is not None:
        yield equal(subject, Transpose(subject))
    elif isinstance(proposition, Relation) and proposition.sign == "=":
        yield proposition
        match proposition:
            case Relation(_, Mul((a, b)), Identity() as identity) if a.shape == b.shape == identity.shape:
                yield equal(Mul(b, a), identity)
                yield equal(Inverse(b), a)
                yield equal(Inverse(a), b)


def _subscripts(node: Node) -> Iterator[tuple[object, Index]]:
    """Each index in the node, with the place in which it stands."""
    for term in subterms(node):
        if isinstance(term, Var | Named):
            yield from (((term.name, position), index) for position, index in enumerate(term.indices))
        elif isinstance(term, Slice):
            yield from (((term.operand, "row"), term.top), ((term.operand, "column"), term.left))


def instances(pattern: N, indices: tuple[sympy.Symbol, ...], context: Node) -> Iterator[N]:
    """The pattern at those values of its indices that the context puts in the same places."""
    if not indices:
        yield pattern
        return
    seen = list(_subscripts(context))
    choices = []
    for index in indices:
        places = [place for place, own in _subscripts(pattern) if own == index]
        choices.append(dict.fromkeys(value for place, value in seen if place in places) or [index])
    for values in islice(product(*choices), MAX_INSTANCES):
        yield reindex(pattern, dict(zip(indices, values, strict=True)))
