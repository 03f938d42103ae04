"""Equations in one scalar that are not linear in it, nor in one function of it."""

from typing import TypeVar

from derivation import terms as t
from derivation.terms import SCALAR, Fact, Node, Relation, Term
from derivation.terms.algebra import Algebra, collect, single
from derivation.writing.calculus.dependence import depends, put
from derivation.writing.calculus.obligations import Standing, existence, standing
from derivation.writing.calculus.scalars import Scalars, Unsolved, real_roots

N = TypeVar("N", bound=Node)


def only_root(equation: Relation, unknown: Term, facts: tuple[Fact, ...]) -> Term | None:
    """The one solution, if the facts rule out all the others."""
    data = tuple(fact for fact in facts if not depends(fact.proposition, unknown))
    scalars = Scalars((unknown,), data)
    try:
        symbol = scalars.expression(unknown)
        roots = real_roots([scalars.expression(t.minus(equation.lhs, equation.rhs))], [symbol])
        values = [scalars.term(root[symbol]) for root in roots]
    except Unsolved:
        return None
    duties = [
        *(fact.proposition for fact in facts if fact not in data),
        *existence(equation, lambda part: depends(part, unknown)),
    ]

    def is_possible(value: Term) -> bool:
        own = (*existence(value, lambda _: True), *(put(duty, unknown, value) for duty in duties))
        return all(standing(each, data) is not Standing.NEVER for each in own)

    possible = list(filter(is_possible, values))
    return possible[0] if len(possible) == 1 else None


def with_exponentials_split(node: N, unknown: Term) -> N:
    """With exp(z_i - u) as exp(-u) exp(z_i) under a sum, and likewise for a vector, so that exp(-u) can move out."""
    if unknown.shape != SCALAR or not depends(node, unknown):
        return node
    node = t.rebuild(node, lambda child: with_exponentials_split(child, unknown))
    if not (isinstance(node, t.Apply) and node.function == "exp") or (
        node.shape == SCALAR and not t.free_symbols(node)
    ):
        return node
    algebra = Algebra()
    exponent, ones = algebra.polynomial(node.arguments[0], lambda _: True), algebra.ring.ones(node.shape).first[0].word
    shared = [(m, c) for m, c in exponent if m.word == ones and not any(s.symbols for s, _ in m.scalars)]
    own = exponent - collect(node.shape, shared)
    if not own or depends(rest := algebra.spelled(own), unknown):
        return node
    offset = collect(SCALAR, (pair for m, c in shared for pair in single(SCALAR, m.scalars, (), c)))
    return t.Mul(t.Apply("exp", algebra.spelled(offset)), t.Apply("exp", rest))
