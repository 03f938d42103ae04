"""What an edit may draw on: the symbols, sizes and indices at hand, with their shapes where the step can be read."""

from collections.abc import Iterable

from derivation.frozen import frozen
from derivation.rules.hints import limits
from derivation.rules.hints.goals import core
from derivation.rules.hints.shapes import Shapes
from derivation.rules.hints.sites import Path, Role, Site
from derivation.rules.hints.trees import bare, bracketed, multiplied
from derivation.syntax.latex import parse_expression, syntax
from derivation.syntax.latex.syntax import Node
from derivation.terms import SCALAR, Claim, Named, Relation, Shape, Var, free_symbols, subterms


@frozen
class Vocabulary:
    symbols: tuple[Node, ...]  # likeliest first
    factors: tuple[Node, ...]  # symbols as the step writes them, with their scripts
    calls: tuple[Node, ...]  # the determinant or trace of each symbol, where the step takes one
    heads: tuple[Node, ...]  # the operators and functions of the step that need no brackets
    lost: frozenset[Node]  # what the left side depends on and the right does not
    expected: frozenset[Node]  # the factors of the left side that just one term of the right side lacks
    sizes: tuple[Node, ...]
    indices: tuple[Node, ...]
    free: frozenset[Node]  # the indices that stand somewhere outside a sum over them
    shapes: Shapes  # it knows no symbol where the step is ill-shaped

    def shape(self, factor: Node) -> Shape | None:
        return self.shapes.of(factor) if self.shapes.fit(factor) else None

    def is_scalar(self, factor: Node) -> bool:
        return self.shape(factor) == SCALAR

    def is_oblong(self, factor: Node) -> bool:
        """Whether adding, dropping or turning this factor is known to spoil shapes that fit."""
        shape = self.shape(factor)
        return shape is not None and shape.rows != shape.cols


def vocabulary(found: list[Site], readings: tuple[Claim, ...], names: Iterable[str]) -> Vocabulary:
    def written(role: Role) -> list[Node]:
        return list(dict.fromkeys(site.node for site in found if site.role is role))

    parts = [part for claim in readings[:1] for part in subterms(claim.goal) if isinstance(part, Var | Named)]
    shapes = {(parse_expression(part.name), len(part.indices)): part.shape for part in parts}
    size_names = sorted({size.name for claim in readings[:1] for size in free_symbols(claim.goal)})
    in_scope = [parse_expression(name) for name in names]
    indices = [node for node in written(Role.INDEX) if isinstance(node, syntax.Symbol)]
    sizes = [size for size in map(parse_expression, size_names) if isinstance(size, syntax.Symbol)]
    shapes |= {(size, 0): SCALAR for size in sizes}
    behind = [parse_expression(part.name) for part in parts]
    symbols = [
        symbol
        for symbol in dict.fromkeys((*written(Role.SYMBOL), *behind, *in_scope))
        if isinstance(bare(symbol), syntax.Symbol) and symbol not in sizes
    ]
    factors = [factor for factor in written(Role.FACTOR) if isinstance(bare(factor), syntax.Symbol)]
    scalar_functions = [head for head in written(Role.HEAD) if head in (syntax.Word("det"), syntax.Word("tr"))]
    calls = [multiplied(head, bracketed(symbol)) for head in scalar_functions for symbol in written(Role.SYMBOL)]
    lost = _mentioned(0, found, readings) - _mentioned(1, found, readings)
    free = frozenset(site.node for site in found if site.role is Role.INDEX and site.node not in site.indices)
    return Vocabulary(
        tuple(symbols[: limits.SYMBOLS]),
        tuple(factors),
        tuple(calls),
        tuple(head for head in written(Role.HEAD) if _is_a_prefix(bare(head))),
        lost,
        _expected(found),
        tuple(sizes),
        tuple(indices),
        free,
        Shapes(shapes),
    )


def _mentioned(side: int, found: list[Site], readings: tuple[Claim, ...]) -> frozenset[Node]:
    """The unknowns behind one side or, where it cannot be read, the symbols that it writes."""
    goals = [goal for claim in readings[:1] if isinstance(goal := core(claim.goal), Relation)]
    parts = [part for goal in goals for part in subterms((goal.lhs, goal.rhs)[side]) if isinstance(part, Var)]
    written = (site.node for site in found if site.role is Role.SYMBOL and site.path[0] == side)
    return frozenset((parse_expression(part.name) for part in parts) if goals else written)


def _expected(found: list[Site]) -> frozenset[Node]:
    terms: dict[Path, set[Node]] = {}
    for site in (each for each in found if each.role is Role.FACTOR):
        is_of_a_term = site.path[:2] == (1, "terms")
        terms.setdefault(site.path[:3] if is_of_a_term else site.path[:1], set()).add(site.node)
    return frozenset(x for x in terms.pop((0,), ()) if sum(x not in each for each in terms.values()) == 1)


def _is_a_prefix(head: Node) -> bool:
    """Whether it needs no brackets, and nothing after its operand as an integral does."""
    return head.text in ("log", "ln") if isinstance(head, syntax.Word) else head != syntax.Operator("int")
