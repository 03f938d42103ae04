"""A claim with large declared sizes, such as 784 x 100, as a claim about all sizes that stand in the same order.

The general claim implies the declared one, so a pass carries over. A counterexample does not.
"""

from dataclasses import replace
from itertools import pairwise

import sympy

from derivation.terms import Claim, Constant, Fact, Node, Relation, ShapeError, free_symbols, fresh_index, variables

_SMALL = 4  # sizes up to this are kept, since a step may well rest on them


def at_all_sizes(claim: Claim) -> Claim | None:
    nodes = (claim.goal, *(fact.proposition for fact in claim.facts))
    declared = sorted({size for node in nodes for var in variables(node) for size in var.shape if size.is_Integer})
    taken = frozenset().union(*map(free_symbols, nodes))
    symbols = {size: fresh_index(sympy.Symbol(f"n_{{{size}}}"), taken) for size in declared if size > _SMALL}
    if not symbols:
        return None

    def general(part: sympy.Basic) -> sympy.Basic:
        if part.is_Rational:
            sign = -1 if part < 0 else 1
            return sign * symbols.get(abs(part.p), sympy.Integer(abs(part.p))) / symbols.get(part.q, part.q)
        if isinstance(part, sympy.Tuple):
            return sympy.Tuple(*map(general, part.args), sympify=False)
        return type(part)(*map(general, part.args)) if isinstance(part, Node) else part

    sizes = [Constant(symbols.get(size, size)) for size in declared[-len(symbols) - 1 :]]
    order = tuple(Fact(Relation("<", smaller, larger)) for smaller, larger in pairwise(sizes))
    try:
        facts = tuple(replace(fact, proposition=general(fact.proposition)) for fact in claim.facts)
        return Claim(general(claim.goal), facts + order)
    except ShapeError:
        return None
