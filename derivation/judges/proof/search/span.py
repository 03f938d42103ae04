"""Whether a polynomial lies in the span of instances of equations, by Gaussian elimination.

Any monomial of an equation may be matched, not only its heaviest. That finds what rules cannot, such as a step that
goes round a trace or uses that two matrices commute.
"""

from heapq import heappop, heappush
from itertools import count

from derivation.judges.proof.kernel.atoms import Monomial, Number, Poly, accumulate, quotient
from derivation.judges.proof.kernel.ledger import Instance
from derivation.judges.proof.search.matching import matches, pattern_of
from derivation.judges.proof.search.rewriting import Rewriter

Row = tuple[Poly, dict[int, Number]]
"""A polynomial, and the multiples of the instances, by number, that were added to make it."""


def in_span(rewriter: Rewriter, goal: Poly) -> list[Instance] | None:
    """Instances that add up to the goal. The search goes outwards from the goal's monomials, the lighter first."""
    key, ticket = rewriter.key, count()
    equations = dict.fromkeys([*(rule.equation for rule in rewriter.rules), *rewriter.equations])
    patterns = [(equation, pattern_of(monomial)) for equation in equations for monomial in equation.poly]
    instances: list[Instance] = []
    pivots: dict[Monomial, Row] = {}
    rest: Row = (dict(goal), {})
    queue: list[tuple[float, int, int, Monomial]] = []
    seen, tried = set(goal), set()
    for monomial in goal:
        heappush(queue, (0, next(ticket), 0, monomial))
    while queue:
        _, _, depth, monomial = heappop(queue)
        rewriter.space.spend(len(patterns) / 128)
        present = {factor[0] for factor in monomial[1]}
        for equation, pattern in patterns:
            if not pattern.atoms <= present or not (pattern.factors or (depth == 0 and not pattern.hole)):
                continue
            for match in matches(rewriter.space, pattern, monomial):
                value = rewriter.instance(equation, *match)
                if not value or (support := frozenset(value.items())) in tried:
                    continue
                tried.add(support)
                for other in value:
                    if other not in seen:
                        seen.add(other)
                        heappush(queue, (key(other)[0] + 2 * depth, next(ticket), depth + 1, other))
                row: Row = (dict(value), {len(instances): 1})
                instances.append(Instance(1, equation, *match))
                if (pivot := _eliminate(rewriter, row, pivots)) is not None:
                    pivots[pivot] = row
                    if pivot in rest[0] and _eliminate(rewriter, rest, pivots) is None:
                        return [instances[number]._replace(times=-times) for number, times in rest[1].items()]
    return None


def _eliminate(rewriter: Rewriter, row: Row, pivots: dict[Monomial, Row]) -> Monomial | None:
    """Cancel the heaviest monomial of the row for as long as it is a pivot, and return the first that is none."""
    poly, made_of = row
    while poly:
        heaviest = max(poly, key=rewriter.key)
        if heaviest not in pivots:
            return heaviest
        other, its_parts = pivots[heaviest]
        rewriter.space.spend((len(poly) + len(other) + len(its_parts)) / 32)
        times = -quotient(poly[heaviest], other[heaviest])
        accumulate(poly, other, times)
        accumulate(made_of, its_parts, times)
    return None
