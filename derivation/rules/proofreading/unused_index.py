r"""Sums and products whose index does nothing: `\sum_i x_j`, and `\sum_i \sum_i a_{ij}`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from derivation.meaning.names import items_of
from derivation.meaning.sums import operator_of
from derivation.rules.proofreading.letters import Place, Use, index_of
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s

_NOUNS = {"sum": "sum", "prod": "product"}


def unused_indices(written: Written, _: Notes) -> Iterator[Suspicion]:
    if not written.has_sums:
        return
    for product in (node for node in written.nodes if isinstance(node, s.Juxtaposition)):
        yield from _bound_twice(product)
    for statement in written.statements:
        if not statement.continues:
            yield from _never_used(statement, written)


def _bound_twice(product: s.Juxtaposition) -> Iterator[Suspicion]:
    for outer, inner in pairwise(product.items):
        if (index := index_of(inner)) and index == index_of(outer) and not _relates_two(inner):
            yield Suspicion(
                inner, f"two {_NOUNS[operator_of(inner) or '']}s in a row run over the same index {index.letter}"
            )


def _relates_two(head: s.Node) -> bool:
    r"""The inner sum of `\sum_i \sum_{i \neq j}` runs over j."""
    under = getattr(head, "sub", None)
    return isinstance(under, s.Relation) and getattr(head, "sup", None) is None and under.signs != ("in",)


def _never_used(statement: s.Statement, written: Written) -> Iterator[Suspicion]:
    """Its terms have one index that nothing else explains. In a denominator, that may be the numerator's."""
    idle = list(_idle_sums(statement, written))
    inside = {id(use) for _, _, body in idle for use in body}
    fractions = (node for node in written.nodes if isinstance(node, s.Fraction)) if idle else ()
    divisors = {id(each) for fraction in fractions for each in items_of(fraction.denominator)[:1]}
    divisors |= {
        id(items_of(node.terms[0])[0]) for node in written.nodes if id(node) in divisors and isinstance(node, s.Sum)
    }
    for head, index, body in idle:
        strays = {use.letter for use in body if _is_index(use, written)}
        if id(head) not in divisors:
            uses = {letter: written.letters[letter] for letter in strays}
            strays = {letter for letter in strays if all(_is_unexplained(use, inside, body) for use in uses[letter])}
        if len(strays) == 1 or (strays and id(head) in divisors):
            noun, own, stray = _NOUNS[operator_of(head) or ""], index.letter, min(strays)
            message = f"the {noun} runs over {own}, but its terms have the index {stray} and no {own}"
            is_renamed = len(stray) == 1 and id(head) not in divisors
            yield Suspicion(head, message, s.Symbol(stray) if is_renamed else None, index)


def _idle_sums(statement: s.Statement, written: Written) -> Iterator[tuple[s.Script, s.Symbol, list[Use]]]:
    """Each sum or product whose terms lack its index, with that index and the letters of its terms."""
    heads, bodies = {}, defaultdict(list)
    for use in written.uses_in(*statement.sides):
        for head in (each for each in use.binders if each is not use.owner):
            heads[id(head)] = head
            bodies[id(head)].append(use)
    for key, head in heads.items():
        if (index := index_of(head)) and all(use.symbol.letter != index.letter for use in bodies[key]):
            words = (node for node in s.walk(bodies[key][0].side) if isinstance(node, s.Word))
            if not any(len(word.text) < 3 and index.letter in word.text for word in words):  # a letter set as text
                yield head, index, bodies[key]


def _is_unexplained(use: Use, inside: set[int], body: list[Use]) -> bool:
    """Another sum may bind the same letter, as long as it is not this use of it."""
    return use.place is not Place.LIMIT and id(use) in inside if use.is_free else all(use is not each for each in body)


def _is_index(use: Use, written: Written) -> bool:
    named = written.survey.mention(use.owner) if use.owner and use.place is Place.SUBSCRIPT else None
    is_size = use.letter in written.survey.sizes - written.survey.indices
    return named is not None and any(use.node in items_of(each) for each in named.indices) and not is_size
