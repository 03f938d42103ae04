"""How a formula uses each name: transposed, differentiated, under a trace. That suggests what kind of thing it is."""

import itertools
from collections.abc import Callable, Container, Iterator, Sequence

from derivation.meaning import customs
from derivation.meaning.names import (
    MINUS_ONE,
    MOMENT_WORDS,
    TRANSPOSE,
    UNIT,
    ZERO,
    Mention,
    Name,
    bare,
    items_of,
)
from derivation.syntax.latex import syntax as s

_E, _NABLA = s.Symbol("e"), s.Operator("nabla")
_LOGS_OF_E, _PI_E = ((s.Word("ln"), _E), (s.Word("log"), _E)), (s.Symbol("pi"), _E)
_OF_ANALYSIS = frozenset((s.Word("lim"), s.Operator("int"), s.Symbol("infty")))  # beside which e is Euler's number
WAVES = frozenset(map(s.Word, ("sin", "cos")))
_OF_MATRICES = frozenset(("tr", "trace", "det", "rank", "vec"))
_OF_SQUARES = _OF_MATRICES - {"vec"}
Uses = dict[Name, set[str]]
MentionIn = Callable[[s.Node], Mention | None]


def uses_in(node: s.Node, mention_in: MentionIn, sizes: Container[str]) -> list[tuple[Name, str]]:
    """What one node shows, apart from the nodes under it."""
    found = []

    def note(subject: s.Node, use: str) -> None:
        subject = bare(subject)
        if isinstance(subject, s.Sum) and use in ("array", "measured", "square", "applied"):
            for term in subject.terms:
                note(term, "measured" if use == "array" else use)
        elif (named := mention_in(subject)) and (
            not named.powers or use in ("seen", "array", "varied", "factor", "last", "inverted")
        ):
            found.append((named.name, use))

    note(node, "seen")
    if not s.children(node):
        return found
    for subject, use in _placings(node, mention_in):
        note(subject, use)
    is_analytic = isinstance(node, s.Relation) and ("approx" in node.signs or not _OF_ANALYSIS.isdisjoint(s.walk(node)))
    if (is_analytic and _E in s.walk(node)) or items_of(node)[-2:] in _LOGS_OF_E:
        note(_E, "exponential")
    if isinstance(node, s.Relation) and set(node.signs) <= {"=", "approx"} and _is_a_number(node.sides[-1]):
        note(node.sides[0], "scalar")
    if _PI_E in itertools.pairwise(items_of(node)):  # as in the entropy of a Gaussian
        note(_E, "exponential")
    match node:
        case s.Script(s.Operator("nabla") | s.Word("min" | "max" | "argmin" | "argmax"), s.Node() as variable, _):
            note(variable, "varied")
        case s.Script(s.Symbol("e", "", ()) as base, None, sup) if (
            sup and not isinstance(sup, s.Number | s.Label) and sup != TRANSPOSE
        ):
            note(base, "exponential")
        case s.Script(base, _, s.Symbol("H")) if "H" not in sizes:
            for part in s.walk(base):
                if (named := mention_in(part)) and named.name.letter not in customs.DISCOUNT:
                    found += [(named.name, "adjoint"), (named.name, "conjugated")]
                    note(base, "array")
        case s.Script(s.Fence(_, _, (s.Juxtaposition() | s.Sum(),)) as base, None, s.Label("*")):
            for part in s.walk(base):
                note(part, "conjugated")
        case s.Script(base, _, sup) if sup:
            named = mention_in(node)
            powers = named.powers if named else (sup,)
            is_power = "T" in sizes and named is not None and named.name.letter in customs.DISCOUNT
            is_entry = named is not None and named.name.arity == 2 and not named.name.is_bold
            is_slope = sup == s.Label("'") and isinstance(base, s.Fence) and mention_in(bare(base)) is not None
            if not (is_power or is_entry or is_slope) and any(
                TRANSPOSE in items_of(power) or power == s.Label("'") for power in powers
            ):
                note(node if named else base, "array")
        case s.Sum((s.Number(1), s.Symbol("pi") as share), ("+", "-")):
            note(share, "probability")
        case s.Sum(terms, signs) if "-" in signs and any(isinstance(term, s.Juxtaposition) for term in terms):
            for term in terms:
                note(term, "compared")
        case s.Fence("<", _, (item,)):
            note(item, "averaged")
        case s.Fence("||" | "<", _, items):
            for item in items:
                note(item, "measured")
        case s.Relation((head, value, *_), ("=" | ":=" | "equiv", *_)) if _is_a_plain_i(head) and _is_a_quantity(value):
            note(s.Symbol("I"), "quantity")
        case s.Sum(terms) if len({each for each in terms if _is_a_plain_i(each) and isinstance(each, s.Script)}) > 1:
            note(s.Symbol("I"), "quantity")  # identities of two sizes are never added
        case s.Relation((s.Symbol("I") as head, s.Matrix() | s.Fence() | s.Script(s.Symbol("R")), *_)):
            note(head, "reused")
        case s.Relation((s.Juxtaposition((vector, matrix)), same, *_), ("=", *_)) | s.Relation(
            (same, s.Juxtaposition((vector, matrix))), ("=",)
        ) if vector == same and _is_capital(mention_in(matrix)) and not _is_capital(mention_in(vector)):
            note(vector, "stationary")
        case s.Relation((s.Juxtaposition((matrix, vector)), s.Symbol("pi") as same), ("=",)) if vector == same:
            note(vector, "array")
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
        case s.Fraction(_, s.Sum(terms)) if all((named := mention_in(each)) and not named.name.font for each in terms):
            for term in terms:
                note(term, "scalar")
        case s.Fraction(_, below) | s.Root(s.Juxtaposition() as below):
            are_plain = all(
                isinstance(x, s.Number | s.Root) or (isinstance(x, s.Symbol) and not x.font) for x in items_of(below)
            )
            for factor in items_of(below) if are_plain else (below,):
                note(factor, "scalar")
        case s.Juxtaposition(items):
            for item, following in itertools.pairwise(items):
                named, after = mention_in(item), mention_in(following)
                if isinstance(item, s.Word) and item.text.lower() in _OF_MATRICES:
                    note(following, "square")
                elif (
                    named
                    and (named.name.is_capital or TRANSPOSE in named.powers)
                    and not named.name.arity > 1
                    and not (named.name.letter in customs.OF_NUMBERS and isinstance(following, s.Fence))
                    and (TRANSPOSE in named.powers or not isinstance(following, s.Fence) or len(s.walk(following)) > 2)
                ):
                    note(following, "applied")
                if _are_capital_factors(named, after, sizes):
                    found += [
                        (each.name, use) for each in (named, after) if each for use in ("applied", "beside a capital")
                    ]
                if named and after and named.name.letter in customs.VARIATION.set | customs.INCREMENT.set:
                    note(item, f"before {after.name.latex}")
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
                if (item.base if isinstance(item, s.Script) else item) == _NABLA:
                    note(following, "differentiated")
    return found


def _is_a_plain_i(node: s.Node) -> bool:
    is_numbered = isinstance(node, s.Script) and node.sup is None and not isinstance(node.sub, s.Infix)
    return (s.children(node)[0] if is_numbered else node) == s.Symbol("I")


def _is_a_quantity(value: s.Node) -> bool:
    """Whether it can hardly be an identity matrix: it has an integral, or only numbers and small plain letters.

    A square table or a diag(...) is such a value if each entry of its diagonal is, and is no sum, which may come to 1.
    """
    if isinstance(value, s.Matrix) and {len(row) for row in value.rows} == {len(value.rows)}:
        diagonal = [row[at] for at, row in enumerate(value.rows)]
    else:
        word, *lists = items_of(value)
        diagonal = [each for listed in lists for each in s.children(listed)] if word == s.Word("diag") else []
    if diagonal:
        return all(_is_a_quantity(each) and not isinstance(each, s.Dots) and not _has_a_sum(each) for each in diagonal)
    nodes = s.walk(value)
    return s.Operator("int") in nodes or not (value in (UNIT, s.Empty()) or any(map(_may_show_an_array, nodes)))


def _has_a_sum(value: s.Node) -> bool:
    return any(isinstance(each, s.Sum) and len(each.terms) > 1 for each in s.walk(value))


def _is_a_number(value: s.Node) -> bool:
    """Whether it is made of numbers, and is not the 0 or the 1 that may stand for a matrix."""
    nodes = s.walk(value)
    has_letters = any(getattr(each, "letter", "e") not in ("e", "pi") or getattr(each, "font", "") for each in nodes)
    has_gap = any(isinstance(each, s.Dots | s.Broken | s.Empty | s.Word) for each in nodes)
    return not (has_letters or has_gap or value in (ZERO, UNIT) or any(map(_may_show_an_array, nodes)))


def _may_show_an_array(node: s.Node) -> bool:
    if isinstance(node, s.Symbol):
        return bool(node.font or node.accents or node.letter[0].isupper())
    return isinstance(node, s.Matrix | s.Label | s.Sequence) or (isinstance(node, s.Fence) and len(node.items) > 1)


def _are_capital_factors(first: Mention | None, second: Mention | None, sizes: Container[str]) -> bool:
    """As in E F, where neither is likely to be a number."""
    pair = (first, second)
    return all(each and each.name.is_capital and not each.name.arity and each.name.letter not in sizes for each in pair)


def _placings(node: s.Node, mention_in: MentionIn) -> Iterator[tuple[s.Node, str]]:
    """Which names stand before brackets, which as plain factors or terms, and which under an inverse or an average."""
    match node:
        case s.Juxtaposition(items):
            for at, item in enumerate(items):
                yield from ((item, use) for use in _beside_brackets(items, at, mention_in))
                if getattr(item, "letter", getattr(item, "text", "")) in ("P", "Pr") and items[at + 1 :]:
                    events = (each for each in s.children(items[at + 1]) if isinstance(each, s.Relation))
                    yield from ((side, "compared with") for each in events for side in each.sides)
                if getattr(item, "base", item) in WAVES:
                    yield from ((each, "in a wave") for later in items[at + 1 :] for each in s.walk(later))
                if _is_average(item) and isinstance(fence := items[at + 1 : at + 2] and items[at + 1], s.Fence):
                    yield from ((each, "averaged") for each in fence.items if "|" not in fence.separators)
                    yield from ((each, "variate") for inside in fence.items for each in _variates(inside, mention_in))
                elif isinstance(item, s.Word) and _is_average(item):
                    yield from ((each, "averaged") for each in items[at + 1 : at + 2])
                if isinstance(item, s.Word) and item.text.lower() in _OF_SQUARES and items[at + 1 :]:
                    operand = items_of(bare(items[at + 1])) if isinstance(items[at + 1], s.Fence) else items[at + 1 :]
                    yield from ((each, "square-valued") for each in operand if _is_capital(mention_in(each)))
        case s.Sum() | s.Infix() | s.Fraction() | s.Fence() | s.Root():
            yield from ((child, use) for child in s.children(node) for use in ("factor", "last"))
        case s.Script(s.Fence("(", ")", (base,)), None, s.Node() as power) if base == MINUS_ONE:
            yield from ((each, "in a wave") for each in s.walk(power))
        case s.Script(base, _, sup) if sup == MINUS_ONE:
            yield from ((each, "inverted") for each in (node, *items_of(bare(base))))


def _variates(averaged: s.Node, mention_in: MentionIn) -> tuple[s.Node, ...]:
    """The factors of E[X Y], where all have the letters of random variables."""
    factors = items_of(averaged)
    are_usual = all(each and each.name.letter in customs.VECTOR for each in map(mention_in, factors))
    return factors if are_usual else ()


def _beside_brackets(items: Sequence[s.Node], at: int, mention_in: MentionIn) -> Iterator[str]:
    named, following = mention_in(items[at]), items[at + 1] if at + 1 < len(items) else None
    fence = following.base if isinstance(following, s.Script) else following
    if named is None:
        return
    if not (isinstance(fence, s.Fence) and fence.open in ("(", "[") and fence.items):
        before = items[at - 1].base if isinstance(items[at - 1], s.Script) else items[at - 1]  # type: ignore[attr-defined]
        if not (at and (isinstance(before, s.Operator) and before.name in ("nabla", "partial"))):
            yield from ("factor",) if following else ("factor", "last")
    elif not named.powers:
        yield "bracketed"
        inner = mention_in(fence.items[0])
        if isinstance(fence.items[0], s.Number) or (inner and not inner.powers):
            yield "called"
        elif fence is following and not isinstance(fence.items[0], s.Sum):
            yield "needless"
        if any(_is_capital(mention_in(other)) for other in (*items[:at], *items[at + 2 :])):
            yield "multiplied"


def _is_capital(named: Mention | None) -> bool:
    return named is not None and named.name.is_capital


def _is_average(head: s.Node) -> bool:
    if isinstance(head, s.Word):
        return head.text.lower() in ("e", *MOMENT_WORDS)
    return isinstance(head, s.Symbol) and head.letter == "E" and not head.accents


def links_in(node: s.Node, mention_in: MentionIn) -> Iterator[tuple[Name, Name]]:
    """The pairs of a name and a variable that a node writes as x(t), as dx/dt or as x with a dot."""
    pairs: list[tuple[s.Node, s.Node]] = []
    match node:
        case s.Fraction(
            s.Juxtaposition((s.Operator("partial") | s.Symbol("d"), operand)),
            s.Juxtaposition((s.Operator("partial") | s.Symbol("d"), variable)),
        ):
            pairs = [(operand, variable)]
        case s.Symbol(letter, font, (*accents, "dot" | "ddot")):
            pairs = [(s.Symbol(letter, font, tuple(accents)), s.Symbol("t"))]
        case s.Juxtaposition(items):
            calls = ((head, fence) for head, fence in itertools.pairwise(items) if getattr(fence, "open", "") == "(")
            pairs = [(head, argument) for head, fence in calls for argument in s.children(fence)]
    for one, other in (map(mention_in, pair) for pair in pairs):
        if one and other and not (one.powers or other.powers):
            yield one.name, other.name
