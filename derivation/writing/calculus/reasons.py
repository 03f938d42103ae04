"""Simplifying as a step of a derivation, with a reason that names the assumptions it took."""

from collections.abc import Callable

from derivation import terms as t
from derivation.terms import Fact, Named, Term
from derivation.terms.algebra import Algebra, size
from derivation.writing.calculus import phrases
from derivation.writing.handout import Link, Text

_LONGEST_CITATION = 24


def because(facts: tuple[Fact, ...], term: Term, suffices: Callable[[tuple[Fact, ...]], bool]) -> Text:
    """Cites as few of the facts as suffice."""
    symbols = {variable.name for variable in t.variables(term)}
    used = tuple(fact for fact in facts if any(v.name in symbols for v in t.variables(fact.proposition)))
    for fact in used[::-1]:
        others = tuple(other for other in used if other is not fact)
        used = others if others and suffices(others) else used
    cited = [_without_quantifiers(fact.proposition) for fact in used]
    if not 0 < len(cited) < 3 or sum(map(size, cited)) > _LONGEST_CITATION:
        return phrases.BY_ASSUMPTIONS
    return phrases.filled(phrases.SINCE if len(cited) == 1 else phrases.SINCE_BOTH, a=cited[0], b=cited[-1])


def _without_quantifiers(proposition: t.Proposition) -> t.Proposition:
    return _without_quantifiers(proposition.body) if isinstance(proposition, t.ForAll) else proposition


def simplification(
    term: Term, facts: tuple[Fact, ...], names: tuple[Named, ...], hidden: tuple[Named, ...] = ()
) -> tuple[Link, ...]:
    """First without the facts, then with them. A link that would shorten nothing is left out."""

    def under(some: tuple[Fact, ...]) -> Term:
        return Algebra(some, names, hidden).simplify(term)

    plain = under(())
    best = under(facts) if facts else plain
    if size(best) >= size(plain):
        return (Link(plain, phrases.COLLECT),) if plain != term else ()
    first = (Link(plain, phrases.COLLECT, minor=True),) if size(plain) < size(term) else ()
    return (*first, Link(best, because(facts, term, lambda some: size(under(some)) <= size(best))))
