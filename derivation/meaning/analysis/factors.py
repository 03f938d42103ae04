"""The kinds of notation that this package reads inside an expression: whole nodes, and factors of a product."""

from collections.abc import Callable
from math import gcd
from typing import Any

from derivation.meaning import operations
from derivation.meaning.analysis import complex_entries, integrals, letters, marks, repeated_indices, sequences
from derivation.meaning.choices import NATURAL, STRAINED, UNLIKELY
from derivation.meaning.context import Draft, Reader
from derivation.meaning.tokens import Readers, Taken, Tokens
from derivation.syntax.latex import syntax as s


def _mixed_number(reader: Reader, tokens: Tokens, _: Readers) -> Taken | None:
    r"""`2\frac{1}{2}` is two and a half, unless more factors follow, the fraction is not reduced or the 2 cancels."""
    match tokens[:2]:
        case [s.Number(whole) as first, s.Fraction(s.Number(top), s.Number(bottom)) as second] if top < bottom:
            if any(value.denominator != 1 for value in (whole, top, bottom)):
                return None
            cancels = whole == 1 or gcd(int(whole), int(bottom)) > 1
            if not whole or gcd(int(top), int(bottom)) > 1:
                return None
            if len(tokens) > 2 and not isinstance(tokens[2], str):
                answer = reader.ask("mixed number", False, {"product": NATURAL}, {"sum": STRAINED})
            else:
                options = {"sum": NATURAL, "product": STRAINED if cancels else UNLIKELY}
                answer = reader.ask("mixed number", True, options)
            if answer == "sum":
                return operations.added(reader, [reader.read(first), reader.read(second)]), tokens[2:]
    return None


_FACTORS = (
    _mixed_number,
    integrals.integral,
    sequences.limit,
    sequences.series,
    sequences.extreme,
    letters.lettered_function,
    complex_entries.real_or_imaginary_part,
)
_NODES: dict[Callable[[Reader, s.Node], Draft | None], tuple[type, ...]] = {  # with the nodes that each may take
    repeated_indices.summed: (s.Node,),
    marks.marked_number: (s.Script, s.Fence, s.Root, s.Matrix),
    integrals.between_ends: (s.Script,),
    complex_entries.complex_symbol: (s.Symbol, s.Script, s.Accent),
    complex_entries.conjugated: (s.Script,),
}


def before(kind: type, rule: Callable[[Reader, Any], Draft]) -> Callable[[Reader, Any], Draft]:
    """The rule for a kind of node, for those nodes that are of none of these kinds."""
    specials = [special for special, kinds in _NODES.items() if issubclass(kind, kinds)]

    def read(reader: Reader, node: s.Node) -> Draft:
        for special in specials:
            if draft := special(reader, node):
                return draft
        return rule(reader, node)

    return read


def analysis_factor(reader: Reader, tokens: Tokens, readers: Readers) -> Taken | None:
    """The first factor of a product, if it is of one of these kinds."""
    for read in _FACTORS:
        if taken := read(reader, tokens, readers):
            return taken
    return None


def regrouped(node: s.Sum) -> s.Sum:
    """With brackets round what an integral, a limit or a maximum reaches over, and dotted powers as a sum."""
    if len(node.terms) < 2:
        return node
    return sequences.with_powers_summed(sequences.with_reach_bracketed(integrals.with_integrands_bracketed(node)))
