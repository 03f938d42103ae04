"""Slips in which symbols are written: one that is wrong, missing or extra, an index, the name of a function."""

from collections.abc import Iterator
from dataclasses import replace

from derivation.rules.hints.sites import Role, Site
from derivation.rules.hints.slips.options import INSTEAD, Option
from derivation.rules.hints.trees import (
    INVERSE,
    ONE,
    TRANSPOSE,
    ZERO,
    bare,
    factors,
    has,
    is_head,
    multiplied,
    neighbours,
    toggled,
    transposed,
)
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node, Number, Script, Symbol, Word

_INDEX = "change the index or limit {old} to {new}"
_CONFUSED = (
    *(("min", "max"), ("argmin", "argmax"), ("tr", "det"), ("sin", "cos"), ("log", "exp")),
    *(("sum", "prod"), ("Var", "Cov")),
)


def extra_factors(site: Site, known: Vocabulary) -> Iterator[Option]:
    items = factors(site.node)
    for i, item in enumerate(items if len(items) > 1 else ()):
        if not (i and is_head(items[i - 1]) and i == len(items) - 1):
            rest = multiplied(*items[:i], *items[i + 1 :])
            yield Option(rest, "drop {} from {}", (item, site.node), 3.0 * known.is_oblong(item) + 0.5 * is_head(item))


def missing_factors(site: Site, known: Vocabulary) -> Iterator[Option]:
    if site.node == ONE and len(site.path) > 1:
        yield from (Option(factor, INSTEAD, (), abs(rarity)) for factor, rarity in _spare_factors(site, known))
    if isinstance(site.node, syntax.Infix) or site.node == ONE:
        return
    items = factors(site.node)
    gaps = [i for i in range(len(items) + 1) if not (i < len(items) and isinstance(items[i], Number | syntax.Fraction))]
    gaps = [i for i in gaps if not (i and isinstance(bare(items[i - 1]), Word) and i < len(items))] or [len(items)]
    inner = [i for i in gaps if not any(map(is_head, items[i:]))]
    for factor, rarity in _spare_factors(site, known):
        if not known.is_oblong(factor) or all(map(known.is_scalar, items)):
            for gap in (inner or gaps)[:1] if known.is_scalar(factor) or rarity < 0 else inner or gaps:
                if has(factor, INVERSE) and any(_cancels(factor, item) for item in items[max(gap - 1, 0) : gap + 1]):
                    continue
                node = multiplied(*items[:gap], factor, *items[gap:])
                last = gap == len(items)
                words = "insert {} after {}" if last else "insert {} before {}"
                yield Option(
                    node, words, (factor, items[gap - last]), abs(rarity) + 0.2 * last - _hint(factor, site, known)
                )


def missing_operators(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A gradient, a sum or a function that stands elsewhere in the step, and was not carried over to this term."""
    items = factors(site.node)
    starts = [i for i, item in enumerate(items) if not isinstance(item, Number | syntax.Fence)]
    for head in () if isinstance(site.node, syntax.Infix) else known.heads:
        for i in (i for i in starts if head not in items and not (i and is_head(items[i - 1]))):
            yield Option(multiplied(*items[:i], head, *items[i:]), "insert {} before {}", (head, items[i]))


def wrong_symbols(site: Site, known: Vocabulary) -> Iterator[Option]:
    own = known.shape(site.node)
    for symbol in known.sizes if site.node in known.sizes else known.symbols:
        if own is None or known.shape(symbol) in (None, own):
            kin = getattr(symbol, "letter", "").lower() == getattr(site.node, "letter", "").lower()
            alike = own is not None and known.shape(symbol) == own
            yield Option(symbol, INSTEAD, (), (0.0 if kin or alike else 1.2) - _hint(symbol, site, known) / 2)


def wrong_indices(site: Site, known: Vocabulary) -> Iterator[Option]:
    if site.path[-2:] == ("sides", 0):  # the index that a sum binds
        yield from (Option(index, _INDEX, (), 1.0) for index in known.indices if index not in known.sizes)
        return
    if isinstance(site.node, Symbol):
        for index in dict.fromkeys((*site.indices, *known.indices, *known.sizes)):
            is_stray = index not in site.indices and index not in known.free and index not in known.sizes
            yield Option(index, _INDEX, (), 1.8 * ((index in known.sizes) != (site.node in known.sizes)), is_stray)
    if isinstance(site.node, Symbol) and site.path[-2:] == ("sides", 1):  # a letter for the 1 of a lower limit
        yield Option(ONE, _INDEX)
    if "items" not in site.path[-2:]:
        for node in neighbours(site.node):  # who counts from one seldom meant to count from zero
            yield Option(node, _INDEX, (), 0.6 if node == ZERO else 0.4)


def subscripts(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if not isinstance(bare(factor), Symbol | syntax.Fence):
        return
    script = factor if isinstance(factor, Script) else Script(factor)
    if isinstance(script.sub, syntax.Juxtaposition | syntax.Sequence) and len(script.sub.items) == 2:
        yield Option(replace(script, sub=replace(script.sub, items=script.sub.items[::-1])), INSTEAD)
    if script.sub is not None:
        yield Option(replace(script, sub=None) if script.sup else script.base, INSTEAD, (), 1.8)
    elif isinstance(script.base, Symbol):
        for index in site.indices or known.indices[:2]:
            yield Option(replace(script, sub=index), INSTEAD, (), 1.2)


def heads(site: Site, known: Vocabulary) -> Iterator[Option]:
    head = bare(site.node)
    name = head.text if isinstance(head, Word) else getattr(head, "name", "")
    for pair in _CONFUSED:
        if name in pair:
            other = (Word if isinstance(head, Word) else syntax.Operator)(pair[name == pair[0]])
            node = replace(site.node, base=other) if isinstance(site.node, Script) else other
            yield Option(node, f"write {pair[name == pair[0]]} for {name}")
    if name in ("min", "max") and isinstance(site.node, Script):
        yield Option(replace(site.node, base=Word(f"arg{name}")), f"write arg{name} for {name}", (), 0.5)


def _spare_factors(site: Site, known: Vocabulary) -> Iterator[tuple[Node, float]]:
    """Factors that may have been lost here, each with its rarity. That of a scalar, which commutes, is negative."""
    yield from ((factor, 0.1) for factor in known.factors)
    yield from ((call, -0.6) for call in known.calls)
    for symbol in known.symbols:
        yield symbol, 0.5
        if not known.is_scalar(symbol):
            yield transposed(symbol), 0.8
            yield toggled(symbol, {None: INVERSE}), 1.8
            shape = known.shape(symbol)
            if isinstance(symbol, Symbol) and (shape is None or shape.cols == 1):
                yield from ((Script(symbol, index), -0.8) for index in site.indices or known.indices[:2])


def _cancels(inverse: Node, neighbour: Node) -> bool:
    return bare(inverse) == bare(neighbour) and not has(neighbour, INVERSE, TRANSPOSE)


def _hint(factor: Node, site: Site, known: Vocabulary) -> float:
    """How much likelier it is to be the missing symbol, for standing on the left side and not here."""
    is_expected = factor in known.expected and factor not in factors(site.node) and site.role is Role.PRODUCT
    return 1.3 * (site.path[0] == 1 and (is_expected or bare(factor) in known.lost))
