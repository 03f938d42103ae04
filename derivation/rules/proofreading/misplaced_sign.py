r"""A sign, a comma or a bracket that is out of place: `f(x) 2 g(x)`, or `\arg\min_w = L(w)`."""

from collections.abc import Iterator
from itertools import pairwise

from derivation.meaning.names import items_of, letters_in
from derivation.meaning.probability.spellings import written_law
from derivation.meaning.sums import operator_of
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_LOGARITHMS = (s.Word("log"), s.Word("ln"))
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
            yield from (found for term in node.terms for found in _in_a_term(term))
        for head, operand in pairwise(node.items) if isinstance(node, s.Juxtaposition) else ():
            if isinstance(operand, s.Fence) and operand.items:
                yield from _in_a_call(head, operand)
        if isinstance(node, s.Fence) and node.separators == (",",) and isinstance(node.items[1], s.Number):
            yield from _closed_early(node)


def _in_a_term(term: s.Node) -> Iterator[Suspicion]:
    """`a - -b`, or `a + (b = c)`. Two signs are usual where a negative number has been put in."""
    match term:
        case s.Sum((inner,), _) if letters_in(inner) and not isinstance(items_of(inner)[0], s.Number):
            yield Suspicion(term, "two signs stand in a row")
        case s.Fence("(", ")", (s.Relation(_, ("=",)),)):
            yield Suspicion(term, "an equals sign stands inside a term of a sum")


def _in_a_call(head: s.Node, brackets: s.Fence) -> Iterator[Suspicion]:
    """A logarithm of a sum of logarithms, or a law with a comma too many."""
    terms = brackets.items[0].terms if isinstance(brackets.items[0], s.Sum) else ()
    if head in _LOGARITHMS and terms[1:] and all(items_of(each)[0] in _LOGARITHMS for each in terms):
        yield Suspicion(head, "this takes the logarithm of a sum of logarithms")
    is_spelt_out = isinstance(head, s.Word) and len(head.text) > 3
    if (
        is_spelt_out
        and [type(each) for each in brackets.items[-2:]] == [s.Number] * 2
        and not written_law(head, brackets)
    ):
        shorter = s.Fence("(", ")", brackets.items[:-1], brackets.separators[:-1])
        if written_law(head, shorter):
            yield Suspicion(
                brackets, f"{unparse(head)} has one parameter too many: a comma may stand for a decimal point"
            )


def _closed_early(pair: s.Fence) -> Iterator[Suspicion]:
    match items_of(pair.items[0]):
        case (s.Word("max" | "min" as word), s.Fence("(", ")", (_,))):
            yield Suspicion(pair, f"the brackets of \\{word} close before its second argument")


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
    for (at, index), (later, next_index) in pairwise(numbered):
        if (at, next_index) == (0, index + 1) and later > 1 and factors[0] is not first:
            yield Suspicion(
                factors[later], f"no sign stands before {unparse(factors[later])}, which starts the next term"
            )
