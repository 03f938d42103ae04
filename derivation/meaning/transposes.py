"""Whether a document writes its transposes with a prime or a small t."""

from itertools import pairwise

from derivation.meaning import customs
from derivation.meaning.names import TRANSPOSE, items_of, letter_of, without_superscript
from derivation.syntax.latex import syntax as s

SMALL_T = s.Symbol("t")


def small_t_transposes(nodes: list[s.Node]) -> bool:
    """Whether t only ever stands alone as a superscript, and nothing is transposed with a T."""
    raised = sum(isinstance(node, s.Script) and node.sup == SMALL_T for node in nodes)
    return raised > 0 and raised == nodes.count(SMALL_T) and not _has_a_capital_t(nodes)


def _has_a_capital_t(nodes: list[s.Node]) -> bool:
    return any(isinstance(node, s.Script) and node.sup and TRANSPOSE in items_of(node.sup) for node in nodes)


def primes_transpose(nodes: list[s.Node]) -> bool:
    """Whether the document writes the likes of X'X, x'Ax or (AB)': often, or else once and with no T anywhere."""
    has_t = _has_a_capital_t(nodes)
    products = [node.items for node in nodes if isinstance(node, s.Juxtaposition)]
    primed = [
        (item, items[at + 1 :]) for items in products for at, item in enumerate(items) if isinstance(item, s.Script)
    ]
    signs = sum(
        item.sup == s.Label("'")
        and bool(later)
        and (without_superscript(item) in later or isinstance(item.base, s.Fence))
        for item, later in primed
    )
    signs += sum(
        after == s.Script(item.base, item.sub, s.Label("'")) and (letter_of(item.base) or "").isupper()
        for items in products
        for item, after in pairwise(items)
        if isinstance(item, s.Script) and item.sup is None
    )
    signs += sum(map(_has_a_primed_factor, products)) * (not has_t and not _defines_a_primed_capital(nodes))
    has_slope = any(
        item.sup == s.Label("'")
        and letter_of(item.base) in customs.GENERIC_FUNCTION
        and later
        and isinstance(later[0], s.Fence)
        for item, later in primed
    )
    return signs > (2 if has_t or has_slope else 0)


def _primed_capital(node: s.Node) -> bool:
    is_primed = isinstance(node, s.Script) and node.sup == s.Label("'")
    return is_primed and getattr(s.children(node)[0], "letter", "x")[0].isupper()


def _has_a_primed_factor(items: tuple[s.Node, ...]) -> bool:
    """Whether it is the likes of U S V', where two capitals with no prime stand beside one that has it."""
    bases = (each.base if isinstance(each, s.Script) else each for each in items if not _primed_capital(each))
    return (
        sum(getattr(each, "letter", "x")[0].isupper() for each in bases) > 1 and sum(map(_primed_capital, items)) == 1
    )


def _defines_a_primed_capital(nodes: list[s.Node]) -> bool:
    return any(isinstance(node, s.Relation) and _primed_capital(node.sides[0]) for node in nodes)
