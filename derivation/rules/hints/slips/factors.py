"""Slips in the factors of a product: their order, and the transposes, inverses and powers on them."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from derivation.rules.hints import limits
from derivation.rules.hints.sites import Site
from derivation.rules.hints.slips.options import INSTEAD, Option, is_value
from derivation.rules.hints.trees import (
    FLIPPED,
    INVERSE,
    INVERSE_TRANSPOSE,
    ONE,
    TRANSPOSE,
    TWO,
    added,
    bare,
    bracketed,
    factors,
    grouped,
    has,
    is_head,
    multiplied,
    neighbours,
    rescaled,
    signed,
    toggled,
    transposed,
)
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node, Number, Script, Symbol, Word

_EXPONENT = "change the exponent {old} to {new}"
_INVERTED: dict[Node | None, Node | None] = {
    None: INVERSE,
    INVERSE: None,
    TRANSPOSE: INVERSE_TRANSPOSE,
    INVERSE_TRANSPOSE: TRANSPOSE,
}
_IDLE = (ONE, Number(Fraction(0)))  # as exponents
_NORMS = (Symbol("F"), TWO, ONE)


def transposes(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if isinstance(factor, syntax.Matrix) and len(set(map(len, factor.rows))) == 1:
        yield Option(syntax.Matrix(tuple(zip(*factor.rows, strict=True))), "transpose the matrix")
    if is_value(factor) and not known.is_scalar(factor) and site.head not in (Word("det"), Word("tr")):
        words = "drop the transpose from {}" if has(factor, TRANSPOSE, INVERSE_TRANSPOSE) else "transpose {}"
        yield Option(transposed(factor), words, (site.shown,), 3.0 * known.is_oblong(factor) + _has_two_indices(factor))


def inverses(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if isinstance(factor, syntax.Fraction):
        flipped = syntax.Fraction(factor.denominator, factor.numerator)
        yield Option(
            bracketed(factor.denominator) if factor.numerator == ONE else flipped, "invert {}", (site.shown,), 1
        )
    elif is_value(factor) and not known.is_oblong(factor) and site.head != Word("exp") and not _has_exponent(factor):
        words = "drop the inverse from {}" if has(factor, INVERSE, INVERSE_TRANSPOSE) else "invert {}"
        yield Option(toggled(factor, _INVERTED), words, (site.shown,))
        if has(factor, INVERSE, TRANSPOSE):
            yield Option(toggled(factor, {INVERSE: TRANSPOSE, TRANSPOSE: INVERSE}), INSTEAD, (), 1.5)


def powers(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if isinstance(factor, syntax.Root):
        yield Option(grouped(factor.body), "drop the root from {}", (site.shown,))
    if is_value(factor) and not known.is_oblong(factor) and not has(factor, TRANSPOSE):
        words = "drop the square from {}" if has(factor, TWO) else "square {}"
        adds = not has(factor, TWO)
        yield Option(toggled(factor, {None: TWO, TWO: None}), words, (site.shown,), 0.5 * adds)
        if not isinstance(factor, Script) or factor.sup is None:
            yield Option(syntax.Root(factor), "take the root of {}", (site.shown,), 2.0)
            for size in known.sizes:
                yield Option(toggled(factor, {None: size}), "raise {} to the power {}", (site.shown, size), 1.8)


def denominators(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A square that was lost from a whole denominator, or numerator, of several terms."""
    if site.path[-1] in ("numerator", "denominator") and len(signed(site.node)) > 1:
        yield Option(Script(bracketed(site.node), sup=TWO), "square {}", (site.node,))


def near_sizes(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A factor n for n - 1 or n + 1."""
    if site.node in known.sizes and site.path[-2:-1] == ("items",):
        yield from (Option(bracketed(node), INSTEAD) for node in neighbours(site.node))


def norms(site: Site, known: Vocabulary) -> Iterator[Option]:
    norm = bare(site.node)
    if isinstance(norm, syntax.Fence) and norm.open == "||" and isinstance(site.node, Script) and site.node.sub:
        yield from (Option(replace(site.node, sub=kind), INSTEAD) for kind in _NORMS)


def exponents(site: Site, known: Vocabulary) -> Iterator[Option]:
    old, terms = site.node, signed(site.node)
    if old == INVERSE:
        others = [(added([("-", TWO)]), 1.0), (added([("-", syntax.Fraction(ONE, TWO))]), 1.5)]
    else:
        others = [(node, 0.0) for node in (added([(FLIPPED.get(s, s), term) for s, term in terms]), *neighbours(old))]
        others += [(size, 0.5) for size in known.sizes if isinstance(old, Symbol)]
        others += [(rescaled(old, by), 1.0) for by in (Fraction(2), Fraction(1, 2)) if len(terms) == 1]
    yield from (Option(node, _EXPONENT, (), rarity) for node, rarity in others if node not in _IDLE)


def orders(site: Site, known: Vocabulary) -> Iterator[Option]:
    if isinstance(site.node, syntax.Infix) and len(site.node.operands) == 2:
        yield Option(replace(site.node, operands=site.node.operands[::-1]), "swap {} and {}", site.node.operands)
    items = factors(site.node)
    movable = [i for i, item in enumerate(items) if is_value(item) and not is_head(item) and not known.is_scalar(item)]
    if not 2 <= len(movable) <= limits.FACTORS:
        return

    def arranged(placed: list[Node]) -> Node:
        positions = dict(zip(movable, placed, strict=True))
        return multiplied(*(positions.get(i, item) for i, item in enumerate(items)))

    chain = [items[i] for i in movable]
    yield Option(arranged([transposed(item) for item in reversed(chain)]), INSTEAD, (), 0.2)
    if len(chain) > 2:
        yield Option(arranged(chain[::-1]), "reverse the factors of {}", (site.node,), 0.5)
    for i, j in combinations(range(len(chain)), 2):
        first, second = chain[i], chain[j]
        far = 0.0 if j == i + 1 else 1.0
        awkward = 1.0 * (known.is_oblong(first) or known.is_oblong(second))
        before, between, after = chain[:i], chain[i + 1 : j], chain[j + 1 :]
        yield Option(
            arranged([*before, second, *between, first, *after]), "swap {} and {}", (first, second), far + awkward
        )
        if far:
            moves = (([*between, second, first], "move {} after {}", (first, second)),
                     ([second, first, *between], "move {} before {}", (second, first)))  # fmt: skip
            yield from (Option(arranged([*before, *middle, *after]), w, q, 1.2 + awkward) for middle, w, q in moves)
        if has(first, TRANSPOSE) != has(second, TRANSPOSE):
            turned = [*before, transposed(first), *between, transposed(second), *after]
            yield Option(arranged(turned), INSTEAD, (), 0.4 + far)


def _has_exponent(factor: Node) -> bool:
    return isinstance(factor, Script) and factor.sup not in (*_INVERTED, TWO)


def _has_two_indices(factor: Node) -> bool:
    sub = factor.sub if isinstance(factor, Script) else None
    return isinstance(sub, syntax.Juxtaposition | syntax.Sequence) and len(sub.items) == 2
