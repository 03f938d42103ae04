"""How a formula uses each name: transposed, differentiated, under a trace. That suggests what kind of thing it is."""

import itertools
from collections.abc import Callable, Container

from derivation.meaning import customs
from derivation.meaning.names import (
    TRANSPOSE,
    Mention,
    Name,
    bare,
    items_of,
)
from derivation.syntax.latex import syntax as s

_OF_MATRICES = frozenset(("tr", "trace", "det", "rank", "vec"))
Uses = dict[Name, set[str]]


def uses_in(
    node: s.Node, mention_in: Callable[[s.Node], Mention | None], sizes: Container[str]
) -> list[tuple[Name, str]]:
    """What one node shows, apart from the nodes under it."""
    found = []

    def note(subject: s.Node, use: str) -> None:
        subject = bare(subject)
        if isinstance(subject, s.Sum) and use in ("array", "measured", "square", "applied"):
            for term in subject.terms:
                note(term, "measured" if use == "array" else use)
        elif (named := mention_in(subject)) and (not named.powers or use in ("seen", "array", "varied")):
            found.append((named.name, use))

    note(node, "seen")
    match node:
        case s.Script(s.Operator("nabla") | s.Word("min" | "max" | "argmin" | "argmax"), s.Node() as variable, _):
            note(variable, "varied")
        case s.Script(s.Symbol("e", "", ()) as base, None, sup) if (
            sup and not isinstance(sup, s.Number | s.Label) and sup != TRANSPOSE
        ):
            note(base, "exponential")
        case s.Script(base, _, sup) if sup:
            named = mention_in(node)
            powers = named.powers if named else (sup,)
            is_power = "T" in sizes and named is not None and named.name.letter in customs.DISCOUNT
            is_entry = named is not None and named.name.arity == 2 and not named.name.is_bold
            if not (is_power or is_entry) and any(
                TRANSPOSE in items_of(power) or power == s.Label("'") for power in powers
            ):
                note(node if named else base, "array")
        case s.Sum(terms, signs) if "-" in signs and any(isinstance(term, s.Juxtaposition) for term in terms):
            for term in terms:
                note(term, "compared")
        case s.Fence("||" | "<", _, items):
            for item in items:
                note(item, "measured")
        case s.Relation((s.Symbol("I") as head, s.Matrix() | s.Fence() | s.Script(s.Symbol("R")), *_)):
            note(head, "reused")
        case s.Relation((head, s.Fence("(" | "[", _, items)), ("=",)) if len(items) > 2:
            note(head, "listed")
        case s.Fraction(
            s.Juxtaposition((s.Operator("partial") | s.Symbol("d"), operand, *_)),
            s.Juxtaposition((s.Operator("partial") | s.Symbol("d"), variable, *_)),
        ):
            note(operand, "differentiated")
            note(variable, "varied")
        case s.Fraction(s.Operator("partial") | s.Symbol("d"), s.Juxtaposition((_, variable))):
            note(variable, "varied")
        case s.Fraction(_, denominator):
            note(denominator, "scalar")
        case s.Juxtaposition(items):
            for item, following in itertools.pairwise(items):
                named, after = mention_in(item), mention_in(following)
                if isinstance(item, s.Word) and item.text.lower() in _OF_MATRICES:
                    note(following, "square")
                elif (
                    named
                    and (named.name.is_capital or TRANSPOSE in named.powers)
                    and not named.name.arity > 1
                    and (TRANSPOSE in named.powers or not isinstance(following, s.Fence) or len(s.walk(following)) > 2)
                ):
                    note(following, "applied")
                if named and after and after.name.is_capital and not named.name.is_capital:
                    note(item, "coefficient")
                if (
                    isinstance(following, s.Script)
                    and isinstance(following.base, s.Fence)
                    and following.sup == TRANSPOSE
                ):
                    note(item, "array-valued")
                is_e = isinstance(item, s.Symbol) and item.letter == "E" and isinstance(following, s.Fence)
                if is_e and (getattr(following, "open", "") == "[" or not all(map(mention_in, s.children(following)))):
                    note(item, "average")
                if item == s.Operator("nabla") or (isinstance(item, s.Script) and item.base == s.Operator("nabla")):
                    note(following, "differentiated")
    return found
