r"""A sign that has dropped out of a formula, or slipped into it: `f(x) 2 g(x)`, or `\arg\min_w = L(w)`."""

from collections.abc import Iterator
from itertools import pairwise

from derivation.meaning.names import items_of
from derivation.meaning.sums import operator_of
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_NEEDING_AN_OPERAND = ("sum", "prod", "min", "max", "argmin", "argmax")


def misplaced_signs(written: Written, _: Notes) -> Iterator[Suspicion]:
    for statement in written.statements:
        for side, sign in zip(statement.sides[1:], statement.signs[1:], strict=False):
            if (
                isinstance(side, s.Script)
                and side.sub
                and operator_of(side) in _NEEDING_AN_OPERAND
                and sign.name != "->"
            ):
                yield Suspicion(side, f"a relation sign stands between {unparse(side)} and its operand")
    for node in written.nodes:
        if isinstance(node, s.Sum) and node.terms[1:]:
            yield from (found for term in node.terms for found in _run_together(items_of(term), node))


def _run_together(factors: tuple[s.Node, ...], whole: s.Sum) -> Iterator[Suspicion]:
    """A factor starts a term of its own: a number between two calls of moments, or the next coefficient of a model."""
    for before, brackets, number, after in zip(factors, factors[1:], factors[2:], factors[3:], strict=False):
        is_between = isinstance(before, s.Word) and isinstance(brackets, s.Fence) and isinstance(after, s.Word)
        if is_between and isinstance(number, s.Number):
            yield Suspicion(number, f"no sign stands before {unparse(number)} {unparse(after)}")
    first = items_of(whole.terms[0])[0]
    numbered = [
        (at, each.sub.value)
        for at, each in enumerate(factors[:-1])
        if isinstance(each, s.Script) and isinstance(each.sub, s.Number) and each.base == getattr(first, "base", None)
    ]
    for (at, number), (later, next_number) in pairwise(numbered):
        if (at, next_number) == (0, number + 1) and later > 1 and factors[0] is not first:
            yield Suspicion(
                factors[later], f"no sign stands before {unparse(factors[later])}, which starts the next term"
            )
