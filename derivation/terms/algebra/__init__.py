"""An untrusted simplifier that writes terms as a person would: collected, factored, and with their names put back."""

from collections.abc import Iterable

from derivation.errors import DerivationError
from derivation.terms import Fact, Named, Term
from derivation.terms.algebra.factoring import common_scalars, content, denominators
from derivation.terms.algebra.knowledge import statements, states_symmetry
from derivation.terms.algebra.polynomials import Factor, Monomial, Polynomial, Word, collect, single
from derivation.terms.algebra.simplifier import Algebra, unshadowed
from derivation.terms.algebra.spelling import size

__all__ = [
    "Algebra",
    "Factor",
    "Monomial",
    "Polynomial",
    "Word",
    "collect",
    "common_scalars",
    "content",
    "denominators",
    "expand",
    "simplify",
    "single",
    "size",
    "statements",
    "states_symmetry",
    "unshadowed",
]


def simplify(term: Term, facts: Iterable[Fact] = (), names: Iterable[Named] = ()) -> Term:
    """The shortest form found, with `names` and the term's own names put back. A lone name stands for its body.

    A term that is too large, or that divides by zero, is returned as it is.
    """
    hidden = (term,) if isinstance(term, Named) else ()
    try:
        return Algebra(facts, names, hidden).simplify(term.body if isinstance(term, Named) else term)
    except DerivationError:
        return term


def expand(term: Term, facts: Iterable[Fact] = (), keep: Iterable[Named] = ()) -> Term:
    """Multiplied out and collected, with every name unfolded but those in `keep`."""
    keep = tuple(keep)
    kept = {name.name for name in keep}
    algebra = Algebra(facts, keep)
    return algebra.spelled(algebra.polynomial(term, lambda part: not (isinstance(part, Named) and part.name in kept)))
