"""What it takes for a term to exist. The author is granted it for what is written; a lemma must show it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import sympy

from derivation import terms as t
from derivation.judges.proof.kernel.derivatives import Unwritten
from derivation.judges.proof.kernel.indices import Lin, minus, shifted
from derivation.judges.proof.kernel.laws import constant_value, law
from derivation.judges.proof.kernel.translation import Translator
from derivation.terms import SCALAR, Term
from derivation.terms.base import part

IndexScope = tuple[int, ...]
Order = tuple[t.Index, t.Index, int]
"""The first is at most the second plus the third."""


class Condition(NamedTuple):
    """A proposition, or a size that is not negative, throughout a scope."""

    need: Any
    scope: IndexScope
    written: bool = True


class NowhereZero(t.Proposition):
    """No entry of the subject is zero."""

    __match_args__ = ("subject",)
    subject: Term = part(0)


def walk(translator: Translator, root: t.Node) -> list[tuple[Any, IndexScope]]:
    """All that the node holds, and what the laws turn that into, each with the free indices that it lies under."""
    found: dict[tuple[t.Node, IndexScope], None] = {}

    def visit(node: t.Node, scope: IndexScope) -> None:
        if (node, scope) in found:
            return
        found[node, scope] = None
        translator.space.spend(1 / 16)
        if isinstance(node, t.Nonstrict):
            return
        if isinstance(node, t.Binder):
            index, body = translator.enter(node)
            visit(body, (*scope, index))
        elif isinstance(node, t.Implies):  # what the conclusion writes need exist only where the premise holds
            visit(node.premise, scope)
        else:
            for child in t.children(node):
                visit(child, scope)
            if isinstance(node, Term) and (rewritten := law(node)):
                visit(rewritten[1], scope)

    visit(root, ())
    return list(found)


def conditions(translator: Translator, root: t.Node) -> list[Condition]:
    return [
        Condition(need if isinstance(need, t.Node) else _gap(translator, *need), scope, not isinstance(node, Unwritten))
        for node, scope in walk(translator, root)
        for need in _all_needs(node)
    ]


def _gap(translator: Translator, low: t.Index, high: t.Index, slack: int) -> Lin:
    return shifted(minus(translator.index(high), translator.index(low)), slack)


@lru_cache(maxsize=8192)
def _all_needs(node: t.Node) -> tuple[Order | t.Proposition, ...]:
    return (*_orders(node), *_needs(node))


def _orders(node: t.Node) -> Iterator[Order]:
    if isinstance(node, t.Binder):
        yield node.low, node.high, 1
    elif isinstance(node, t.Slice):
        for first, last, size in zip(node.args[1::2], node.args[2::2], node.operand.shape, strict=True):
            yield from ((t.ONE, first, 0), (last, size, 0), (first, last, 1))
    elif isinstance(node, t.Var | t.Identity | t.Zeros | t.Ones):
        yield from ((t.ONE, size, 1) for size in node.shape if size.is_Add)


def against_zero(sign: str, term: Term) -> t.Relation:
    return t.Relation(sign, term, t.Zeros(*term.shape))


def _needs(node: t.Node) -> Iterator[t.Proposition]:
    match node:
        case t.Div(_, bottom):
            yield NowhereZero(bottom)
        case t.Inverse(operand):
            yield t.Is("invertible", operand)
        case t.Apply("log" | "sqrt" as name, (operand,)):
            yield against_zero(">" if name == "log" else ">=", operand)
        case t.Power(base, exponent) | t.Apply("pow", (base, exponent)):
            value, entrywise = constant_value(exponent), isinstance(node, t.Apply) or base.shape == SCALAR
            if value is not None and value.is_Rational:
                if value.q != 1:
                    yield against_zero(">=" if entrywise else "succeq", base)
                if value < 0 and entrywise:
                    yield NowhereZero(base)
        case t.Constant(value) if not value.is_Atom:
            for power in sympy.preorder_traversal(value):
                if power.is_Pow and power.exp.is_Rational:
                    yield from _needs(t.Power(t.Constant(power.base), t.Constant(power.exp)))
