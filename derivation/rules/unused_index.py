r"""Warnings about sums and products whose index does nothing: `\sum_i x_j`, and `\sum_i \sum_i a_{ij}`."""

from collections.abc import Iterator
from itertools import pairwise

from derivation.meaning.names import items_of, letter_of, letters_in
from derivation.meaning.sums import bound_letters, free_letters, operator_of
from derivation.meaning.survey import Survey
from derivation.results import Caution, Edit, Mark
from derivation.rules.catalogue import Rule
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Source

_NOUNS = {"sum": "sum", "prod": "product"}


def unused_indices(statements: tuple[s.Statement, ...], source: Source, survey: Survey) -> Iterator[Caution]:
    """For the statements of one formula."""
    for statement in statements:
        asides = [side for other in statements if other is not statement for side in other.sides[:1]]
        for side in statement.sides:
            others = [each for each in (*statement.sides, *asides) if each is not side]
            for product in (node for node in s.walk(side) if isinstance(node, s.Juxtaposition)):
                yield from _bound_twice(product, source)
                if not statement.continues:
                    yield from _never_used(product, side, others, source, survey)


def _bound_twice(product: s.Juxtaposition, source: Source) -> Iterator[Caution]:
    for outer, inner in pairwise(product.items):
        if (index := _index(inner)) and index == _index(outer):
            message = f"two {_NOUNS[operator_of(inner) or '']}s in a row run over the same index {letter_of(index)}"
            yield _caution(message, inner, source)


def _never_used(
    product: s.Juxtaposition, side: s.Node, others: list[s.Node], source: Source, survey: Survey
) -> Iterator[Caution]:
    for at, head in enumerate(product.items[:-1]):
        index = _index(head)
        later = (node for node in s.walk(side) if node.span.start >= head.span.end or node.span == head.span)
        if index is None or any(_is_letter(node, index) and node is not index for node in later):
            continue
        explained = {letter for node in s.walk(side) if _is_big(node) for letter in letters_in(node)}
        explained |= {letter for each in others for letter in _outside_sums(each)}
        explained |= {letter for item in product.items[:at] for letter in letters_in(item)}
        strays = sorted(_indices(product.items[at + 1 :], survey) & free_letters(side) - explained)
        if len(strays) == 1:
            noun, own = _NOUNS[operator_of(head) or ""], letter_of(index)
            message = f"the {noun} runs over {own}, but its terms have the index {strays[0]} and no {own}"
            yield _caution(message, head, source, _renaming(index, strays[0], source))


def _is_big(node: s.Node) -> bool:
    return isinstance(node, s.Script) and operator_of(node) is not None


def _index(head: s.Node) -> s.Node | None:
    r"""The i of `\sum_i` or `\prod_{i=1}^n`."""
    if operator_of(head) not in _NOUNS or not isinstance(head, s.Script) or len(bound_letters(head)) != 1:
        return None
    index = head.sub.sides[0] if isinstance(head.sub, s.Relation) and head.sub.signs in (("=",), ("!=",)) else head.sub
    return index if isinstance(index, s.Symbol) and letter_of(index) else None


def _is_letter(node: s.Node, index: s.Node) -> bool:
    """A letter that was set as text, or in another font, is still a use."""
    own = letter_of(index) or ""
    return getattr(node, "letter", None) == own or (
        isinstance(node, s.Word) and len(node.text) < 3 and own in node.text
    )


def _outside_sums(node: s.Node) -> set[str]:
    """The letters of an expression that none of its own sums binds."""
    return set(letters_in(node)).difference(*(bound_letters(part) for part in s.walk(node) if _is_big(part)))


def _indices(items: tuple[s.Node, ...], survey: Survey) -> set[str]:
    """The letters that number the symbols of these items, and are no sizes."""
    mentions = (survey.mention(node) for item in items for node in s.walk(item))
    indices = (part for named in mentions if named for index in named.indices for part in items_of(index))
    return {letter for index in indices if (letter := letter_of(index))} - (survey.sizes - survey.indices)


def _renaming(index: s.Node, letter: str, source: Source) -> Edit | None:
    written = source.text[index.span.start : index.span.end]
    return Edit(*index.span, written, letter) if written == letter_of(index) and len(letter) == 1 else None


def _caution(message: str, head: s.Node, source: Source, edit: Edit | None = None) -> Caution:
    line, column = source.position(head.span.start)
    text, (start, end) = source.text, head.span
    suggestion = text[start : edit.start] + edit.new + text[edit.end : end] if edit else None
    return Caution(
        Rule.UNUSED_INDEX, message, source.cell, line, column, line, line, suggestion, edit, Mark(*head.span)
    )
