"""The table of slips: each kind says what else its author may have meant at one place in a formula.

A kind only proposes. Most of what it proposes is ill-shaped or false, and the search sorts that out.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from derivation.hints.sites import Role, Site
from derivation.hints.trees import (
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
    fenced,
    grouped,
    has,
    is_head,
    multiplied,
    neighbours,
    rescaled,
    scaled,
    signed,
    toggled,
    transposed,
)
from derivation.hints.vocabulary import Vocabulary
from derivation.latex import syntax
from derivation.latex.syntax import Node, Number, Script, Symbol, Word

_INVERTED: dict[Node | None, Node | None] = {
    None: INVERSE,
    INVERSE: None,
    TRANSPOSE: INVERSE_TRANSPOSE,
    INVERSE_TRANSPOSE: TRANSPOSE,
}
_IDLE = (ONE, Number(Fraction(0)))  # as exponents
_NORMS = (Symbol("F"), TWO, ONE)
_CONFUSED = (
    *(("min", "max"), ("argmin", "argmax"), ("tr", "det"), ("sin", "cos"), ("log", "exp")),
    *(("sum", "prod"), ("Var", "Cov")),
)


class Option(NamedTuple):
    node: Node
    words: str  # with a place for each of the quoted nodes
    quoted: tuple[Node, ...] = ()
    rarity: float = 0.0


@dataclass(frozen=True)
class Slip:
    role: Role
    options: Callable[[Site, Vocabulary], Iterator[Option]]
    if_false: float | None  # how unlikely it is in a false step, or None if it cannot be the cause
    if_ill_shaped: float | None


def _is_value(factor: Node) -> bool:
    return not isinstance(factor, Number | syntax.Fraction | syntax.Dots | syntax.Empty | syntax.Label)


def _has_two_indices(factor: Node) -> bool:
    sub = factor.sub if isinstance(factor, Script) else None
    return isinstance(sub, syntax.Juxtaposition | syntax.Sequence) and len(sub.items) == 2


def _signs(site: Site, known: Vocabulary) -> Iterator[Option]:
    terms = signed(site.node)

    def flipping(*chosen: int) -> Node:
        return added([(FLIPPED.get(s, s) if i in chosen else s, term) for i, (s, term) in enumerate(terms)])

    inner = len(site.path) > 1
    for i, (_, term) in enumerate(terms):
        yield Option(
            flipping(i), "change the sign of {}", (term,), inner * (1.5 if len(terms) == 1 else 0.5 * (i == 0))
        )
    if len(terms) > 1:
        yield Option(flipping(*range(len(terms))), "change the sign of {}", (site.node,), 0.3)
    if 2 < len(terms) <= 5:
        for i, j in combinations(range(len(terms)), 2):
            yield Option(flipping(i, j), "change the signs of {} and {}", (terms[i][1], terms[j][1]), 2.5)


def _numbers(site: Site, known: Vocabulary) -> Iterator[Option]:
    if isinstance(site.node, syntax.Infix):
        return
    depth = 0.0 if len(site.path) <= 3 else 1.0
    for by, verb in ((Fraction(2), "multiply"), (Fraction(1, 2), "divide")):
        yield Option(scaled(site.node, by), f"{verb} {{}} by 2", (site.node,), depth)
    for size in known.sizes:
        for divide, verb in ((True, "divide"), (False, "multiply")):
            node = scaled(site.node, Fraction(1), size, divide=divide)
            yield Option(node, f"{verb} {{}} by {{}}", (site.node, size), depth + 1.2)


def _whole_numbers(site: Site, known: Vocabulary) -> Iterator[Option]:
    if len(signed(site.node)) > 1 and len(site.path) == 1:
        for by, verb in ((Fraction(2), "multiply"), (Fraction(1, 2), "divide")):
            yield Option(rescaled(site.node, by), f"{verb} the whole side by 2")


def _transposes(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if isinstance(factor, syntax.Matrix) and len(set(map(len, factor.rows))) == 1:
        yield Option(syntax.Matrix(tuple(zip(*factor.rows, strict=True))), "transpose the matrix")
    if _is_value(factor) and not known.is_scalar(factor):
        words = "drop the transpose from {}" if has(factor, TRANSPOSE, INVERSE_TRANSPOSE) else "transpose {}"
        yield Option(transposed(factor), words, (site.shown,), 3.0 * known.is_oblong(factor) + _has_two_indices(factor))


def _inverses(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if isinstance(factor, syntax.Fraction):
        flipped = syntax.Fraction(factor.denominator, factor.numerator)
        yield Option(
            bracketed(factor.denominator) if factor.numerator == ONE else flipped, "invert {}", (site.shown,), 1
        )
    elif _is_value(factor) and not known.is_oblong(factor) and site.head != Word("exp"):
        words = "drop the inverse from {}" if has(factor, INVERSE, INVERSE_TRANSPOSE) else "invert {}"
        yield Option(toggled(factor, _INVERTED), words, (site.shown,))
        if has(factor, INVERSE, TRANSPOSE):
            yield Option(toggled(factor, {INVERSE: TRANSPOSE, TRANSPOSE: INVERSE}), _INSTEAD, (), 1.5)


def _powers(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if isinstance(factor, syntax.Root):
        yield Option(grouped(factor.body), "drop the root from {}", (site.shown,))
    if _is_value(factor) and not known.is_oblong(factor) and not has(factor, TRANSPOSE):
        words = "drop the square from {}" if has(factor, TWO) else "square {}"
        yield Option(toggled(factor, {None: TWO, TWO: None}), words, (site.shown,), 0.5 * (not has(factor, TWO)))
        if not isinstance(factor, Script) or factor.sup is None:
            yield Option(syntax.Root(factor), "take the root of {}", (site.shown,), 2.0)
            for size in known.sizes:
                yield Option(toggled(factor, {None: size}), "raise {} to the power {}", (site.shown, size), 1.8)


def _norms(site: Site, known: Vocabulary) -> Iterator[Option]:
    norm = bare(site.node)
    if isinstance(norm, syntax.Fence) and norm.open == "||" and isinstance(site.node, Script) and site.node.sub:
        yield from (Option(replace(site.node, sub=kind), _INSTEAD) for kind in _NORMS)


def _exponents(site: Site, known: Vocabulary) -> Iterator[Option]:
    terms = signed(site.node)
    if site.node != INVERSE:
        yield Option(added([(FLIPPED.get(sign, sign), term) for sign, term in terms]), _EXPONENT)
        yield from (Option(node, _EXPONENT) for node in neighbours(site.node) if node not in _IDLE)
    if isinstance(site.node, Symbol):
        yield from (Option(size, _EXPONENT, (), 0.5) for size in known.sizes)
    if len(terms) == 1 and site.node != INVERSE:
        yield from (Option(rescaled(site.node, by), _EXPONENT, (), 1.0) for by in (Fraction(2), Fraction(1, 2)))
    if site.node == INVERSE:
        yield Option(added([("-", TWO)]), _EXPONENT, (), 1.0)
        yield Option(added([("-", syntax.Fraction(ONE, TWO))]), _EXPONENT, (), 1.5)


def _orders(site: Site, known: Vocabulary) -> Iterator[Option]:
    if isinstance(site.node, syntax.Infix) and len(site.node.operands) == 2:
        yield Option(replace(site.node, operands=site.node.operands[::-1]), "swap {} and {}", site.node.operands)
    items = factors(site.node)
    movable = [i for i, item in enumerate(items) if _is_value(item) and not is_head(item) and not known.is_scalar(item)]
    if len(movable) < 2:
        return

    def arranged(placed: list[Node]) -> Node:
        positions = dict(zip(movable, placed, strict=True))
        return multiplied(*(positions.get(i, item) for i, item in enumerate(items)))

    chain = [items[i] for i in movable]
    yield Option(arranged([transposed(item) for item in reversed(chain)]), _INSTEAD, (), 0.2)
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
            yield Option(arranged(turned), _INSTEAD, (), 0.4 + far)


def _extra_factors(site: Site, known: Vocabulary) -> Iterator[Option]:
    items = factors(site.node)
    for i, item in enumerate(items if len(items) > 1 else ()):
        if not (i and is_head(items[i - 1]) and i == len(items) - 1):
            rest = multiplied(*items[:i], *items[i + 1 :])
            yield Option(rest, "drop {} from {}", (item, site.node), 3.0 * known.is_oblong(item) + 0.5 * is_head(item))


def _missing_factors(site: Site, known: Vocabulary) -> Iterator[Option]:
    if isinstance(site.node, syntax.Infix):
        return
    items = factors(site.node)
    gaps = [i for i in range(len(items) + 1) if not (i < len(items) and isinstance(items[i], Number | syntax.Fraction))]
    gaps = [i for i in gaps if not (i and isinstance(bare(items[i - 1]), Word) and i < len(items))] or [len(items)]
    inner = [i for i in gaps if not any(map(is_head, items[i:]))]
    for factor, rarity in _spare_factors(site, known):
        if not known.is_oblong(factor):
            for gap in (inner or gaps)[:1] if known.is_scalar(factor) or rarity < 0 else inner or gaps:
                node = multiplied(*items[:gap], factor, *items[gap:])
                last = gap == len(items)
                words = "insert {} after {}" if last else "insert {} before {}"
                yield Option(node, words, (factor, items[gap - last]), abs(rarity) + 0.4 * last)


def _spare_factors(site: Site, known: Vocabulary) -> Iterator[tuple[Node, float]]:
    """Factors that may have been lost here, each with its rarity. That of an entry, which commutes, is negative."""
    yield from ((factor, 0.1) for factor in known.factors)
    for symbol in known.symbols:
        yield symbol, 0.5
        if not known.is_scalar(symbol):
            yield transposed(symbol), 1.2
            yield toggled(symbol, {None: INVERSE}), 1.8
            shape = known.shape(symbol)
            if isinstance(symbol, Symbol) and (shape is None or shape.cols == 1):
                yield from ((Script(symbol, index), -0.8) for index in site.indices or known.indices[:2])


def _wrong_symbols(site: Site, known: Vocabulary) -> Iterator[Option]:
    own = known.shape(site.node)
    for symbol in known.sizes if site.node in known.sizes else known.symbols:
        if own is None or known.shape(symbol) in (None, own):
            kin = getattr(symbol, "letter", "").lower() == getattr(site.node, "letter", "").lower()
            alike = own is not None and known.shape(symbol) == own
            yield Option(symbol, _INSTEAD, (), 0.0 if kin or alike else 1.2)


def _wrong_indices(site: Site, known: Vocabulary) -> Iterator[Option]:
    if site.path[-2:] == ("sides", 0):  # the index that a sum binds
        yield from (Option(index, _INDEX, (), 1.0) for index in known.indices if index not in known.sizes)
        return
    if isinstance(site.node, Symbol):
        for index in dict.fromkeys((*site.indices, *known.indices, *known.sizes)):
            yield Option(index, _INDEX, (), 0.6 * ((index in known.sizes) != (site.node in known.sizes)))
    if "items" not in site.path[-2:]:
        yield from (Option(node, _INDEX, (), 0.4) for node in neighbours(site.node))


def _subscripts(site: Site, known: Vocabulary) -> Iterator[Option]:
    factor = site.node
    if not isinstance(bare(factor), Symbol | syntax.Fence):
        return
    script = factor if isinstance(factor, Script) else Script(factor)
    if isinstance(script.sub, syntax.Juxtaposition | syntax.Sequence) and len(script.sub.items) == 2:
        yield Option(replace(script, sub=replace(script.sub, items=script.sub.items[::-1])), _INSTEAD)
    if script.sub is not None:
        yield Option(replace(script, sub=None) if script.sup else script.base, _INSTEAD, (), 1.8)
    elif isinstance(script.base, Symbol):
        for index in site.indices or known.indices[:2]:
            yield Option(replace(script, sub=index), _INSTEAD, (), 1.2)


def _operations(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A plus or a minus written for a product."""
    terms = signed(site.node)
    for i, ((sign, first), (_, second)) in enumerate(pairwise(terms)):
        product = syntax.Infix((first, second), ("cdot",))
        yield Option(added([*terms[:i], (sign, product), *terms[i + 2 :]]), "multiply {} by {}", (first, second))


def _products(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A product written for a plus, or for another kind of product."""
    terms = signed(site.node)
    for i, (sign, term) in enumerate(terms):
        if isinstance(term, syntax.Infix) and len(term.operands) == 2:
            splits = [term.operands]
            others = [multiplied(*term.operands), replace(term, operators=("odot",))]
        else:
            items = factors(term)
            cuts = [k for k in range(1, len(items)) if not is_head(items[k - 1]) and _is_value(items[k - 1])]
            splits = [(multiplied(*items[:k]), multiplied(*items[k:])) for k in cuts]
            others = [syntax.Infix(split, ("odot",)) for split in splits if not known.shapes]
        for first, second in splits:
            yield Option(added([*terms[:i], (sign, first), (sign, second), *terms[i + 1 :]]), _INSTEAD, (), 1.0)
        yield from (Option(added([*terms[:i], (sign, other), *terms[i + 1 :]]), _INSTEAD) for other in others)


def _extra_terms(site: Site, known: Vocabulary) -> Iterator[Option]:
    terms = signed(site.node)
    for i, (_, term) in enumerate(terms if len(terms) > 1 else ()):
        yield Option(added(terms[:i] + terms[i + 1 :]), "drop the term {}", (term,))


def _brackets(site: Site, known: Vocabulary) -> Iterator[Option]:
    """Brackets that were left out round a sum, or that close too early or too late."""
    terms = signed(site.node)
    for i, (sign, term) in enumerate(terms):
        items = factors(term)
        for j in range(i + 1, min(i + 3, len(terms))):
            for cut in range(sign == "+", len(items)):
                inside = bracketed(added([("+", multiplied(*items[cut:])), *terms[i + 1 : j + 1]]))
                yield Option(added([*terms[:i], (sign, multiplied(*items[:cut], inside)), *terms[j + 1 :]]), _BRACKETS)
            last = factors(terms[j][1])
            for cut in range(1, len(last)):
                inside = bracketed(added([*terms[i:j], (terms[j][0], multiplied(*last[:cut]))]))
                yield Option(added([*terms[:i], ("+", multiplied(inside, *last[cut:])), *terms[j + 1 :]]), _BRACKETS)
        if isinstance(fence := items[-1], syntax.Fence) and len(fence.items) == 1 and fence.open in "([":
            *kept, (last_sign, last_term) = signed(fence.items[0])
            if kept:
                shorter = multiplied(*items[:-1], replace(fence, items=(added(kept),)))
                yield Option(added([*terms[:i], (sign, shorter), (last_sign, last_term), *terms[i + 1 :]]), _BRACKETS)


def _wrong_numbers(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A size that is off by one, as with m and m - 1, or a number written for a size."""
    terms = signed(site.node)
    if len(site.path) > 1 and terms[0][1] in known.sizes and all(isinstance(term, Number) for _, term in terms[1:]):
        yield from (Option(node, _INSTEAD) for node in neighbours(site.node))
    if isinstance(site.node, Number):
        yield from (Option(size, _INSTEAD, (), 0.5) for size in known.sizes)


def _traces(site: Site, known: Vocabulary) -> Iterator[Option]:
    items = factors(site.node)
    start = next((i for i, item in enumerate(items) if _is_value(item)), len(items))
    if start < len(items) and not any(map(is_head, items)):
        product = multiplied(*items[start:])
        yield Option(multiplied(*items[:start], Word("tr"), fenced(product)), "take the trace of {}", (product,))
        yield Option(multiplied(site.node, Symbol("I")), "multiply {} by the identity", (site.node,), 0.2)


def _wrappers(site: Site, known: Vocabulary) -> Iterator[Option]:
    """Something lost from round a whole side."""
    if len(site.path) == 1 and not isinstance(site.node, Number):
        side = site.node
        yield Option(Script(fenced(side), sup=TWO), "square {}", (side,))
        yield Option(Script(fenced(side), sup=INVERSE), "invert {}", (side,))
        yield Option(Script(fenced(side), sup=TRANSPOSE), "transpose {}", (side,))
        yield Option(syntax.Root(side), "take the root of {}", (side,), 0.3)
        yield Option(syntax.Fence("|", "|", (side,)), "take the absolute value of {}", (side,), 0.3)
        for name in ("tr", "log", "diag"):
            yield Option(multiplied(Word(name), fenced(side)), f"apply {name} to {{}}", (side,), 0.8)


def _heads(site: Site, known: Vocabulary) -> Iterator[Option]:
    head = bare(site.node)
    name = head.text if isinstance(head, Word) else getattr(head, "name", "")
    for pair in _CONFUSED:
        if name in pair:
            other = (Word if isinstance(head, Word) else syntax.Operator)(pair[name == pair[0]])
            node = replace(site.node, base=other) if isinstance(site.node, Script) else other
            yield Option(node, f"write {pair[name == pair[0]]} for {name}")
    if name in ("min", "max") and isinstance(site.node, Script):
        yield Option(replace(site.node, base=Word(f"arg{name}")), f"write arg{name} for {name}", (), 0.5)


_INSTEAD = "write {new} for {old}"
_BRACKETS = "set the brackets as in {new}"
_EXPONENT = "change the exponent {old} to {new}"
_INDEX = "change the index or limit {old} to {new}"

SLIPS = (
    Slip(Role.SUM, _signs, 1.0, None),
    Slip(Role.PRODUCT, _numbers, 1.1, None),
    Slip(Role.SUM, _whole_numbers, 1.3, None),
    Slip(Role.FACTOR, _transposes, 1.5, 1.0),
    Slip(Role.FACTOR, _norms, 1.0, None),
    Slip(Role.HEAD, _heads, 1.2, 3.0),
    Slip(Role.PRODUCT, _orders, 1.7, 1.4),
    Slip(Role.FACTOR, _inverses, 1.8, 3.5),
    Slip(Role.INDEX, _wrong_indices, 1.8, 1.3),
    Slip(Role.FACTOR, _subscripts, 1.9, 1.3),
    Slip(Role.FACTOR, _powers, 2.0, 3.5),
    Slip(Role.EXPONENT, _exponents, 2.2, None),
    Slip(Role.PRODUCT, _extra_factors, 2.2, 1.8),
    Slip(Role.SYMBOL, _wrong_symbols, 2.3, 1.9),
    Slip(Role.SUM, _wrong_numbers, 2.0, None),
    Slip(Role.SUM, _brackets, 2.6, 2.2),
    Slip(Role.SUM, _extra_terms, 2.6, 3.2),
    Slip(Role.SUM, _operations, 2.7, 3.0),
    Slip(Role.SUM, _wrappers, 2.7, 2.4),
    Slip(Role.PRODUCT, _missing_factors, 2.8, 2.3),
    Slip(Role.SUM, _products, 3.0, 2.4),
    Slip(Role.PRODUCT, _traces, 4.0, 1.7),
)
