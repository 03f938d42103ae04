"""Claims about matrices of large stated sizes, such as 784 x 128, restated for all sizes so that small ones will do."""

from functools import lru_cache
from itertools import pairwise

import sympy

from derivation.terms import Claim, Constant, Fact, Proposition, Relation, ShapeError, variables

_LARGE = 10


@lru_cache(maxsize=4096)
def _stated_sizes(proposition: Proposition) -> frozenset[int]:
    return frozenset(size.p for variable in variables(proposition) for size in variable.shape if size.is_Integer)


def at_any_size(claim: Claim) -> Claim | None:
    """A claim that implies this one, with symbols for its large sizes, which keep their order. None if it has none."""
    propositions = [claim.goal, *(fact.proposition for fact in claim.facts)]
    stated = sorted(frozenset().union(*map(_stated_sizes, propositions)))
    if not stated or stated[-1] < _LARGE:
        return None
    symbols = {sympy.Integer(size): sympy.Symbol(f"size {size}") for size in stated if size >= _LARGE}
    try:
        goal, *facts = (proposition.xreplace(symbols) for proposition in propositions)
    except ShapeError:  # the shapes fit only at the stated sizes, as where 784 is 28 times 28
        return None
    chain = [max((size for size in stated if size < _LARGE), default=1), *symbols.values()]
    facts += [Relation("<", Constant(smaller), Constant(larger)) for smaller, larger in pairwise(chain)]
    return Claim(goal, tuple(map(Fact, facts)))
