"""Which terms of a sum belong together, where a brace under them or a bar after them takes the place of brackets."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

from derivation.meaning import customs
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Reader
from derivation.meaning.names import letters_in
from derivation.syntax.latex import syntax as s

_Terms = tuple[list[s.Node], list[str]]  # with their signs


def without_braces(reader: Reader, node: s.Sum) -> _Terms:
    """A brace under a sum is no bracket, though some authors use it for one after a minus."""
    terms: list[s.Node] = []
    signs: list[str] = []
    for term, sign in zip(node.terms, node.signs, strict=True):
        match term, sign:
            case s.Brace(s.Sum(own, ("+", *others))), "-" if "pm" not in others and not _is_a_bracket(reader, term):
                terms += own
                signs += (sign, *others)
            case _:
                terms.append(term)
                signs.append(sign)
    return terms, signs


def _is_a_bracket(reader: Reader, brace: s.Node) -> bool:
    return reader.ask("brace", brace, {"label": NATURAL, "bracket": PLAUSIBLE}) == "bracket"


def with_bars(reader: Reader, terms: list[s.Node], signs: list[str]) -> _Terms:
    r"""The bar of `x^2 + x \big|_a^b` most likely takes in the terms before it in which its letter is free."""
    for stop, term in enumerate(terms):
        if not (isinstance(term, s.Script) and isinstance(bar := term.base, s.Fence) and bar.open == "."):
            continue
        letters = set(letters_in(bar)) & customs.INTEGRATED.set
        if not (term.sub and term.sup and len(letters) == 1):
            continue
        letter = s.Symbol(letters.pop())
        count = len(list(takewhile(partial(_has_free, letter), reversed(terms[:stop]))))
        if count and _covers_earlier_terms(reader, term, count):
            start, span = stop - count, s.Span(terms[stop - count].span.start, term.span.end)
            body = s.Sum((*terms[start:stop], *bar.items), tuple(signs[start : stop + 1]), span=span)
            low = term.sub if isinstance(term.sub, s.Relation) else s.Relation((letter, term.sub), ("=",))
            whole = replace(term, base=replace(bar, items=(body,), span=span), sub=low, span=span)
            terms, signs = [*terms[:start], whole, *terms[stop + 1 :]], [*signs[:start], "+", *signs[stop + 1 :]]
            return with_bars(reader, terms, signs)
    return terms, signs


def _covers_earlier_terms(reader: Reader, term: s.Node, count: int) -> bool:
    is_wide = reader.ask("bar", term, {"sum": NATURAL}, {"term": PLAUSIBLE}) == "sum"
    reader.remark(f"the bar covers the {count + 1} terms before it" if is_wide else "the bar covers only its own term")
    return is_wide


def _has_free(letter: s.Symbol, term: s.Node) -> bool:
    """Whether it has the letter, and no integral or pair of ends that binds it."""
    nodes = s.walk(term)
    has_ends = any(isinstance(each, s.Script) and each.sub and each.sup for each in nodes)
    return letter in nodes and not (has_ends or s.Operator("int") in nodes)
