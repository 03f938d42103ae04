"""A step with all its sizes 1. What holds at all sizes holds there, where transposes and order count for nothing.

So once one edit fails among scalars, all that differ from it only in such things are known to fail, unread.
"""

from collections import Counter
from collections.abc import Hashable

from derivation.judges import plausible
from derivation.rules.hints.trees import INVERSE, INVERSE_TRANSPOSE, ONE, TRANSPOSE, bare, is_head
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node, Script
from derivation.terms import Binder, Claim, Constant, Fact, Term, equal, free_symbols, subterms

_SUM = syntax.Operator("sum")


def can_shrink(claim: Claim) -> bool:
    """Whether every matrix is a scalar once every size is 1."""
    terms = (part for part in subterms(claim.goal) if isinstance(part, Term))
    return all(size.is_Symbol or size == 1 for term in terms for size in term.shape)


def counts_to_one(claim: Claim) -> bool:
    """Whether every index is 1 once every size is."""
    return all(part.low == 1 and part.high.is_Symbol for part in subterms(claim.goal) if isinstance(part, Binder))


def fails_in_scalars(claim: Claim, seed: int) -> bool:
    units = (Fact(equal(Constant(size), Constant(1))) for size in sorted(free_symbols(claim.goal), key=str))
    return plausible(Claim(claim.goal, (*claim.facts, *units)), seed=seed) is False


class Images(dict[Node, Hashable]):
    """For each tree, what is left of it among scalars. It starts with the letters that are 1 there."""

    def __missing__(self, node: Node) -> Hashable:
        return self.setdefault(node, self._image(node))

    def _image(self, node: Node) -> Hashable:
        match node:
            case Script(base, sub, sup) if sup in (TRANSPOSE, INVERSE_TRANSPOSE) and not is_head(node):
                sup = None if sup == TRANSPOSE else INVERSE
                return self[Script(base, sub, sup) if sub or sup else base]
            case Script(base, sub, sup):
                return self[base], sub and self[sub], sup and self[sup]
            case syntax.Juxtaposition(items):
                return self._product(items)
            case syntax.Fraction(numerator, denominator) if self[denominator] == ONE:
                return self[numerator]
        parts = syntax.children(node)
        marks = tuple(mark for mark in vars(node).values() if _is_spelling(mark))
        return (type(node).__name__, marks, *(self[part] for part in parts)) if parts else node

    def _product(self, items: tuple[Node, ...]) -> Hashable:
        """The factors commute as far as the first function, which acts on what follows it."""
        cut = next((at for at, item in enumerate(items) if is_head(item) and bare(item) != _SUM), len(items))
        kept = [image for item in items[:cut] if (image := self[item]) != ONE]
        kept += [tuple(self[item] for item in items[cut:])] if items[cut:] else []
        return frozenset(Counter(kept).items()) if len(kept) > 1 else next(iter(kept), ONE)


def _is_spelling(value: object) -> bool:
    """Whether a field holds signs or brackets, and no nodes."""
    return isinstance(value, str) or (type(value) is tuple and all(isinstance(item, str) for item in value))
