"""Slips in the terms of a sum: signs, numeric factors, brackets, and one operation written for another."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

from derivation.rules.hints.sites import Site
from derivation.rules.hints.slips.options import INSTEAD, Option, is_value
from derivation.rules.hints.trees import (
    FLIPPED,
    INVERSE,
    ONE,
    TRANSPOSE,
    TWO,
    added,
    bracketed,
    factors,
    fenced,
    is_head,
    multiplied,
    neighbours,
    rescaled,
    scaled,
    signed,
)
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node, Number, Script, Symbol, Word

_BRACKETS = "set the brackets as in {new}"


def signs(site: Site, known: Vocabulary) -> Iterator[Option]:
    terms = signed(site.node)

    def flipping(*chosen: int) -> Node:
        return added([(FLIPPED.get(s, s) if i in chosen else s, term) for i, (s, term) in enumerate(terms)])

    if len(terms) == 1 and terms[0][0] == "+" and _fills_a_fraction(site):
        return
    inner = len(site.path) > 1
    for i, (sign, term) in enumerate(terms):
        rarity = inner * (1.5 if len(terms) == 1 else 0.5 * (i == 0))
        yield Option(flipping(i), "change the sign of {}", (term,), rarity, adds_a_minus=i == 0 and sign == "+")
    if len(terms) > 1:
        negated = signed(flipping(*range(len(terms))))
        turned = negated[::-1] if [sign for sign, _ in negated] == ["-", "+"] else negated
        yield Option(added(turned), "change the sign of {}", (site.node,), 0.3)
    if 2 < len(terms) <= 5:
        for i, j in combinations(range(len(terms)), 2):
            yield Option(flipping(i, j), "change the signs of {} and {}", (terms[i][1], terms[j][1]), 2.5)


def numbers(site: Site, known: Vocabulary) -> Iterator[Option]:
    if isinstance(site.node, syntax.Infix) or _fills_a_fraction(site):
        return
    depth = 0.0 if len(site.path) <= 3 else 1.0
    is_idle = _is_bare_argument(site) or site.path == (0,)  # to scale the whole right side does as much
    for by, verb in ((Fraction(2), "multiply"), (Fraction(1, 2), "divide")):
        yield Option(scaled(site.node, by), f"{verb} {{}} by 2", (site.node,), depth, is_idle)
    for size in known.sizes:
        for divide, verb in ((True, "divide"), (False, "multiply")):
            node = scaled(site.node, Fraction(1), size, divide=divide)
            yield Option(node, f"{verb} {{}} by {{}}", (site.node, size), depth + 1.2, is_idle)


def whole_numbers(site: Site, known: Vocabulary) -> Iterator[Option]:
    if len(signed(site.node)) > 1 and len(site.path) == 1:
        for by, verb in ((Fraction(2), "multiply"), (Fraction(1, 2), "divide")):
            yield Option(rescaled(site.node, by), f"{verb} the whole side by 2")


def wrong_numbers(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A size that is off by one, as with m and m - 1, or a number written for a size."""
    terms = signed(site.node)
    if len(site.path) > 1 and terms[0][1] in known.sizes and all(isinstance(term, Number) for _, term in terms[1:]):
        yield from (Option(node, INSTEAD) for node in neighbours(site.node))
    if isinstance(site.node, Number) and site.path[-1] != "numerator":
        yield from (Option(size, INSTEAD, (), 0.5) for size in known.sizes)


def operations(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A plus or a minus written for a product."""
    terms = signed(site.node)
    for i, ((sign, first), (_, second)) in enumerate(pairwise(terms)):
        product = syntax.Infix((first, second), ("cdot",))
        yield Option(added([*terms[:i], (sign, product), *terms[i + 2 :]]), "multiply {} by {}", (first, second))


def products(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A product written for a plus, or for another kind of product."""
    terms = signed(site.node)
    for i, (sign, term) in enumerate(terms):
        if isinstance(term, syntax.Infix) and len(term.operands) == 2:
            splits = [term.operands]
            others = [multiplied(*term.operands), replace(term, operators=("odot",))]
        else:
            items = factors(term)
            cuts = [k for k in range(1, len(items)) if not is_head(items[k - 1]) and is_value(items[k - 1])]
            splits = [(multiplied(*items[:k]), multiplied(*items[k:])) for k in cuts]
            others = [syntax.Infix(split, ("odot",)) for split in splits if not known.shapes.symbols]
        for first, second in splits:
            yield Option(added([*terms[:i], (sign, first), (sign, second), *terms[i + 1 :]]), INSTEAD, (), 1.0)
        yield from (Option(added([*terms[:i], (sign, other), *terms[i + 1 :]]), INSTEAD) for other in others)


def extra_terms(site: Site, known: Vocabulary) -> Iterator[Option]:
    terms = signed(site.node)
    for i, (_, term) in enumerate(terms if len(terms) > 1 else ()):
        yield Option(added(terms[:i] + terms[i + 1 :]), "drop the term {}", (term,))


def brackets(site: Site, known: Vocabulary) -> Iterator[Option]:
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


def identities(site: Site, known: Vocabulary) -> Iterator[Option]:
    """A number added to a matrix, for that multiple of the identity."""
    if site.node == ONE and site.path[-2:-1] == ("terms",):
        yield Option(Symbol("I"), INSTEAD)
    elif site.path[-2:-1] == ("terms",) and len(factors(site.node)) <= 2 and not isinstance(site.node, syntax.Infix):
        yield Option(multiplied(site.node, Symbol("I")), "multiply {} by the identity", (site.node,))


def traces(site: Site, known: Vocabulary) -> Iterator[Option]:
    items = factors(site.node)
    start = next((i for i, item in enumerate(items) if is_value(item)), len(items))
    if start < len(items) and not any(map(is_head, items)):
        product = multiplied(*items[start:])
        yield Option(multiplied(*items[:start], Word("tr"), fenced(product)), "take the trace of {}", (product,))


def wrappers(site: Site, known: Vocabulary) -> Iterator[Option]:
    """Something lost from round a whole side."""
    if len(site.path) == 1 and not isinstance(site.node, Number):
        side = site.node
        if isinstance(side, syntax.Sum | syntax.Infix | syntax.Juxtaposition | syntax.Fraction):
            for script, verb in ((TWO, "square"), (INVERSE, "invert"), (TRANSPOSE, "transpose")):
                yield Option(Script(fenced(side), sup=script), f"{verb} {{}}", (side,))
        yield Option(syntax.Root(side), "take the root of {}", (side,), 0.3)
        yield Option(syntax.Fence("|", "|", (side,)), "take the absolute value of {}", (side,), 0.3)
        for name in ("tr", "log", "diag"):
            yield Option(multiplied(Word(name), fenced(side)), f"apply {name} to {{}}", (side,), 0.8)


def _is_bare_argument(site: Site) -> bool:
    """Whether it is all that some brackets or a cell hold, and has no number in front that could be the wrong one."""
    is_alone = len(site.path) > 1 and site.path[-2] != "terms"
    return is_alone and is_value(factors(site.node)[0])


def _fills_a_fraction(site: Site) -> bool:
    """A sign or a factor of such a term is one of the whole fraction, which is tried anyway."""
    return site.path[-1] in ("numerator", "denominator")
