r"""Sums, products and integrals whose variable does nothing: `\sum_i x_j`, `\sum_i \sum_i a_{ij}`, `\int f(z) dx`."""

from collections.abc import Iterator
from itertools import pairwise

from derivation.meaning.names import items_of, letter_of, letters_in
from derivation.meaning.sums import bound_letters, free_letters, operator_of
from derivation.meaning.survey import Survey
from derivation.rules.proofreading.letters import index_of
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_NOUNS = {"sum": "sum", "prod": "product"}


def unused_indices(written: Written, _: Notes) -> Iterator[Suspicion]:
    for statement in written.statements:
        asides = [side for other in written.statements if other is not statement for side in other.sides[:1]]
        for side in statement.sides:
            others = [each for each in (*statement.sides, *asides) if each is not side]
            for product in (node for node in s.walk(side) if isinstance(node, s.Juxtaposition)):
                yield from _bound_twice(product)
                yield from _never_integrated(product)
                if not statement.continues:
                    yield from _never_used(product, side, others, written.survey)


def _bound_twice(product: s.Juxtaposition) -> Iterator[Suspicion]:
    for outer, inner in pairwise(product.items):
        if (index := index_of(inner)) and index == index_of(outer):
            yield Suspicion(
                inner, f"two {_NOUNS[operator_of(inner) or '']}s in a row run over the same index {index.letter}"
            )


def _never_used(product: s.Juxtaposition, side: s.Node, others: list[s.Node], survey: Survey) -> Iterator[Suspicion]:
    for at, head in enumerate(product.items[:-1]):
        if (index := index_of(head)) is None:
            continue
        later = (node for node in s.walk(side) if node.span.start >= head.span.end or node.span == head.span)
        if any(_is_letter(node, index) and node is not index for node in later):
            continue
        explained = {letter for node in s.walk(side) if _is_big(node) for letter in letters_in(node)}
        explained |= {letter for each in others for letter in _outside_sums(each)}
        explained |= {letter for item in product.items[:at] for letter in letters_in(item)}
        strays = sorted(_indices(product.items[at + 1 :], survey) & free_letters(side) - explained)
        if len(strays) == 1:
            noun, own = _NOUNS[operator_of(head) or ""], index.letter
            message = f"the {noun} runs over {own}, but its terms have the index {strays[0]} and no {own}"
            yield Suspicion(head, message, s.Symbol(strays[0]) if len(strays[0]) == 1 else None, index)


def _never_integrated(product: s.Juxtaposition) -> Iterator[Suspicion]:
    heads = [at for at, item in enumerate(product.items) if operator_of(item) == "int"]
    *_, d, variable = product.items
    if len(heads) != 1 or getattr(d, "letter", "") != "d" or not isinstance(variable, s.Symbol):
        return
    body = product.items[heads[0] + 1 : -2]
    arguments = {each for item in body if isinstance(item, s.Fence) for each in item.items if letter_of(each)}
    if len(arguments) == 1 and not any(_is_letter(node, variable) for item in body for node in s.walk(item)):
        own, other = unparse(variable), arguments.pop()
        yield Suspicion(
            variable, f"the integral is over {own}, but its integrand has {unparse(other)} and no {own}", other
        )


def _is_big(node: s.Node) -> bool:
    return isinstance(node, s.Script) and operator_of(node) is not None


def _is_letter(node: s.Node, index: s.Symbol) -> bool:
    """A letter that was set as text, or in another font, is still a use."""
    is_text = isinstance(node, s.Word) and len(node.text) < 3 and index.letter in node.text
    return is_text or getattr(node, "letter", None) == index.letter


def _outside_sums(node: s.Node) -> set[str]:
    """The letters of an expression that none of its own sums binds."""
    return set(letters_in(node)).difference(*(bound_letters(part) for part in s.walk(node) if _is_big(part)))


def _indices(items: tuple[s.Node, ...], survey: Survey) -> set[str]:
    """The letters that number the symbols of these items, and are no sizes."""
    mentions = (survey.mention(node) for item in items for node in s.walk(item))
    indices = (part for named in mentions if named for index in named.indices for part in items_of(index))
    return {letter for index in indices if (letter := letter_of(index))} - (survey.sizes - survey.indices)
