"""Sums and products over an index, and how far their reach goes."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from derivation import terms as t
from derivation.meaning import customs, measures, operations
from derivation.meaning.choices import NATURAL, STRAINED
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.grouping import with_bars, without_braces
from derivation.meaning.indices import integer, is_summed, new_range
from derivation.meaning.limits import MOST_UNROLLED
from derivation.meaning.matrices import bind_run
from derivation.meaning.measures import Body
from derivation.meaning.names import items_of, joined, letter_of, letters_in
from derivation.meaning.sizes import Dimension
from derivation.meaning.tokens import TIMES
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Topic
from derivation.terms import ONE, Index


def operator_of(item: s.Node) -> str | None:
    """The name of a big operator or an optimisation, with or without limits."""
    while isinstance(item, s.Script):
        item = item.base
    if isinstance(item, s.Word):
        return item.text if item.text in ("min", "max", "argmin", "argmax") else None
    return item.name if isinstance(item, s.Operator) else None


def signed_sum(reader: Reader, node: s.Sum) -> Draft:
    if not set(node.signs) <= {"+", "-"}:
        raise Unreadable("a sum with ± has no single value", at=node.span)
    terms, signs = _with_reach(reader, *with_bars(reader, *without_braces(reader, node)))
    if has_dots(terms):
        if any(isinstance(term, s.Dots) and signs[at] != signs[at - 1] for at, term in enumerate(terms) if at > 1):
            raise Unreadable("the signs round the dots follow no pattern", at=node.span)
        signed = [
            term if isinstance(term, s.Dots) else s.Sum((term,), (sign,), span=term.span)
            for term, sign in zip(terms, signs, strict=True)
        ]
        parts = [
            run_of(reader, term, t.Sum) if isinstance(term, Run) else reader.read(term) for term in contract(signed)
        ]
    else:
        drafts = [reader.read(term) for term in terms]
        parts = [operations.negated(draft) if sign == "-" else draft for draft, sign in zip(drafts, signs, strict=True)]
    return operations.added(reader, parts)


def run_of(reader: Reader, run: Run, kind: type[t.Sum | t.Product]) -> Draft:
    if run.high is None:
        raise Unreadable("nothing says how many terms the dots stand for", at=run.span)
    inner, index, low, high = bind_run(reader, run)
    return _bound(reader, kind, inner.read(run.template), index, low, high)


def _with_reach(reader: Reader, terms: list[s.Node], signs: list[str]) -> tuple[list[s.Node], list[str]]:
    """The terms, with brackets round all that an operator in one of them reaches over."""
    for position, term in enumerate(terms[:-1]):
        items = items_of(term)
        if signs[position + 1] == "-" and (operator_of(items[-1]) == "nabla" or _is_derivative_head(items[-1])):
            negated = s.Sum((terms[position + 1],), ("-",), span=terms[position + 1].span)
            terms[position : position + 2] = [joined((*items, negated))]
            return _with_reach(reader, terms, signs[: position + 1] + signs[position + 2 :])
        for head, operand in _operators_in(term):
            if reach := _reach(reader, head[-1], terms[position + 1 :]):
                stop = position + 1 + reach
                span = s.Span(operand.span.start, terms[stop - 1].span.end)
                inside = (operand, *terms[position + 1 : stop])
                body = s.Fence("(", ")", (s.Sum(inside, ("+", *signs[position + 1 : stop]), span=span),), span=span)
                terms[position:stop] = [joined((*head, body))]
                del signs[position + 1 : stop]
                rest = _with_reach(reader, terms[position + 1 :], signs[position + 1 :])
                return terms[: position + 1] + rest[0], signs[: position + 1] + rest[1]
    return terms, signs


def _operators_in(term: s.Node) -> Iterator[tuple[tuple[s.Node, ...], s.Node]]:
    """The factors up to each operator, and all that follows it, which may hold a written sign of multiplication."""
    dotted = term if isinstance(term, s.Infix) and set(term.operators) <= set(TIMES) else None
    items = items_of(dotted.operands[0] if dotted else term)
    for at, item in enumerate(items[:-1], 1):
        if dotted is None and (operator_of(item) or _is_derivative_head(item)):
            yield items[:at], joined(items[at:])
        elif dotted and operator_of(item) == "sum":
            span = s.Span(items[at].span.start, term.span.end)
            yield items[:at], replace(dotted, operands=(joined(items[at:]), *dotted.operands[1:]), span=span)


def _reach(reader: Reader, item: s.Node, later: list[s.Node]) -> int:
    """Over how many of the later terms an operator reaches."""
    name = operator_of(item)
    if name in ("sum", "prod") and isinstance(item, s.Script) and item.sub:
        letters = set(_counted(item.sub)) - set(reader.indices)
        needed = max((count for count, term in enumerate(later, 1) if letters & free_letters(term)), default=0)
        if needed:
            return needed if reader.ask("reach", item, {"index": NATURAL}, {"term": STRAINED}) == "index" else 0
        if name == "prod" or any(operator_of(each) == "sum" for term in later for each in items_of(term)):
            return 0
    elif name == "nabla" or _is_derivative_head(item):
        if any(operator_of(each) == "nabla" or isinstance(each, s.Fraction) for each in items_of(later[0])[:2]):
            return 0
    else:
        return 0
    is_long = reader.ask("reach", (item, later[0]), {"term": NATURAL}, {"all": STRAINED}) == "all"
    return len(later) if is_long else 0


def _is_derivative_head(item: s.Node) -> bool:
    return isinstance(item, s.Fraction) and item.numerator == s.Operator("partial")


def _counted(sub: s.Node) -> list[str]:
    """The letters that the lower limit of a sum binds."""
    if isinstance(sub, s.Sequence):
        parts = sub.items[:1] if ":" in sub.separators else sub.items
        return list(
            dict.fromkeys(
                letter for part in parts for letter in _counted(part)[: 1 if isinstance(part, s.Relation) else 2]
            )
        )
    if isinstance(sub, s.Relation) and sub.signs == ("in",) and isinstance(sub.sides[0], s.Script):
        return letters_in(sub.sides[0])[-1:]
    if isinstance(sub, s.Relation):
        return _counted(sub.sides[1 if len(sub.sides) == 3 and not letter_of(sub.sides[0]) else 0])
    return letters_in(sub)


def bound_letters(head: s.Node) -> set[str]:
    return set(_counted(head.sub)) if isinstance(head, s.Script) and head.sub else set()


def free_letters(node: s.Node) -> set[str]:
    """The letters in scripts that no sum in the expression binds."""
    if isinstance(node, s.Juxtaposition):
        found: set[str] = set()
        for item in reversed(node.items):
            if operator_of(item) in ("sum", "prod") and isinstance(item, s.Script) and item.sub:
                found -= set(_counted(item.sub))
            else:
                found |= free_letters(item)
        return found
    if isinstance(node, s.Infix):
        return free_letters(s.Juxtaposition(tuple(item for operand in node.operands for item in items_of(operand))))
    if isinstance(node, s.Script):
        return free_letters(node.base).union(*(letters_in(part) for part in (node.sub, node.sup) if part))
    return set().union(*map(free_letters, s.children(node)))


def big_operator(reader: Reader, head: s.Node, body: Body, operand: s.Node) -> Draft:
    kind = t.Sum if operator_of(head) == "sum" else t.Product
    sub, sup = (head.sub, head.sup) if isinstance(head, s.Script) else (None, None)
    sub = sub or _unnamed_index(reader, head, operand)
    if kind is t.Sum and isinstance(sub, s.Relation) and sub.signs == ("in",) and _is_point(sub.sides[0], operand):
        return measures.over_points(reader, sub.sides[0], sub.sides[1], body)
    named = reader.scope.survey.mention(sub)
    is_value = (
        named is not None and named.name.letter in customs.POINT and (bool(named.indices) or _is_point(sub, operand))
    )
    if kind is t.Sum and sup is None and is_value:
        return measures.over_points(reader, sub, s.Label("*"), body)  # over all the values of z_i
    known = {*reader.indices, *reader.progress.free}
    if isinstance(sub, s.Relation) and sub.signs == ("!=",):
        pair = {letter_of(side) for side in sub.sides}
        options = {"one": NATURAL, "both": NATURAL}
        if pair <= free_letters(operand) - known and reader.ask("summed over", sub, options) == "both":
            return _over(reader, kind, [sub.sides[1], sub], sup, body)
    return _over(reader, kind, _limits(sub, known), sup, body)


def _unnamed_index(reader: Reader, head: s.Node, operand: s.Node) -> s.Node:
    """The one index in the operand that nothing binds, or else its x."""
    survey = reader.scope.survey
    mentions = [named for node in s.walk(operand) if (named := survey.mention(node))]
    indices = {letter for named in mentions for index in named.indices for letter in letters_in(index)}
    letters = free_letters(operand) & (indices | survey.indices) - set(reader.indices)
    letters = letters - (survey.sizes - survey.indices) or letters
    if len(letters) == 1:
        return s.Symbol(letters.pop())
    data = [name for name in reader.scope.closure(survey.names(operand)) if name.is_bare and not name.arity]
    data = [name for name in data if name.letter in customs.DATA and name not in reader.scope.definitions]
    if letters or len(data) != 1 or reader.progress.strict:
        raise Unreadable("a sum does not name its index", r"write the index, as in \sum_i", head.span)
    return s.Symbol(data[0].letter, data[0].font)


def _is_point(node: s.Node, operand: s.Node) -> bool:
    """Whether a member of a set is a value of its own, as the x of `x in C` is, and numbers nothing."""
    return isinstance(node, s.Symbol) and (
        not (letter := letter_of(node)) or letter in customs.POINT.set - free_letters(operand)
    )


def _limits(sub: s.Node, known: set[str]) -> list[s.Node]:
    """One item for each index or condition: `i, j = 1` gives `i = 1` and `j = 1`."""
    if (
        isinstance(sub, s.Relation)
        and sub.signs in ((">",), (">=",))
        and all(letter_of(side) in customs.INDEX for side in sub.sides)
        and known.isdisjoint(map(letter_of, sub.sides))
    ):
        return _limits(s.Relation(sub.sides[::-1], (sub.signs[0].replace(">", "<"),), span=sub.span), known)
    if (
        isinstance(sub, s.Relation)
        and sub.signs[1:2] == ("<",)
        and len(sub.sides) == 4
        and (outer := letter_of(sub.sides[2]))
    ):
        first, inner, _, last = sub.sides  # 1 <= i < j <= n
        return [
            s.Relation((first, s.Symbol(outer), last), sub.signs[::2]),
            s.Relation((first, inner, s.Symbol(outer)), sub.signs[:2]),
        ]
    if isinstance(sub, s.Relation) and isinstance(sub.sides[0], s.Sequence):
        return [replace(sub, sides=(item, *sub.sides[1:])) for item in sub.sides[0].items]
    if (
        isinstance(sub, s.Relation)
        and sub.signs in (("<",), ("<=",))
        and all(letter_of(side) in customs.INDEX for side in sub.sides)
        and letter_of(sub.sides[1]) not in known
    ):
        return [sub.sides[1], sub]
    if isinstance(sub, s.Sequence | s.Juxtaposition):
        last = sub.items[-1]
        if (
            isinstance(last, s.Relation)
            and last.signs == ("=",)
            and all(map(letter_of, sub.items[:-1]))
            and letter_of(last.sides[0])
            and isinstance(last.sides[1], s.Number)
        ):
            return [*(replace(last, sides=(item, last.sides[1])) for item in sub.items[:-1]), last]
        return list(sub.items)
    return [sub]


def _over(
    reader: Reader,
    kind: type[t.Sum | t.Product],
    limits: list[s.Node],
    sup: s.Node | None,
    body: Body,
    mine: tuple[str, ...] = (),
) -> Draft:
    """`mine` are the letters that earlier limits of the same operator have bound."""
    if not limits:
        return body(reader)
    limit, others = limits[0], limits[1:]
    letter, low, high, condition = _range(reader, limit, sup, mine)

    def inside(inner: Reader) -> Draft:
        draft = _over(inner, kind, others, sup, body, (*mine, letter or ""))
        return _restricted(inner, kind, draft, condition) if condition else draft

    if letter is None:
        return inside(reader)
    if high is not None and low.is_Integer and high.is_Integer and 0 <= high - low < MOST_UNROLLED:
        parts = [inside(reader.binding({letter: sympy.Integer(value)})) for value in range(low, high + 1)]
        return operations.added(reader, parts) if kind is t.Sum else operations.multiplied(reader, parts)
    if high is None:
        reader.weaken_under(Topic.RANGE, f"{letter} runs from 1 over all its values")
    found = new_range(reader, letter, low, high)
    return _bound(reader, kind, inside(reader.binding({letter: found.symbol})), found.symbol, low, found.high)


def _range(
    reader: Reader, limit: s.Node, sup: s.Node | None, mine: tuple[str, ...]
) -> tuple[str | None, Index, Index | None, s.Node | None]:
    """The letter that a limit binds, its first and last value, and a condition on it."""
    sides, signs = (limit.sides, limit.signs) if isinstance(limit, s.Relation) else ((limit,), ())
    letter = letter_of(sides[0])
    if signs == ("in",) and (named := reader.scope.survey.mention(sides[0])) and len(named.indices) == 1:
        letter = letter_of(named.indices[0])  # x_i in C
    if len(sides) == 3 and (middle := letter_of(sides[1])) and set(signs) <= {"<", "<="}:
        low, high = (integer(reader, side, is_size=True) for side in (sides[0], sides[2]))
        return middle, low + (signs[0] == "<") * ONE, high - (signs[1] == "<") * ONE, None
    if (letter is None or letter in mine) and mine:
        return None, ONE, None, limit
    if letter is None:
        raise Unreadable(f"the range {unparse(limit)} is not understood", at=limit.span)
    top = None if sup is None else _upper(reader, sup)
    if isinstance(top, s.Node):
        return letter, ONE, None, s.Relation((sides[0], top), ("in",))
    match signs:
        case ():
            return letter, ONE, top, None
        case ("=",) if top is not None or isinstance(sides[1], s.Number):
            return letter, integer(reader, sides[1], is_size=True), top, None
        case ("<" | "<=",) if letter_of(sides[1]) in reader.indices or letter_of(sides[1]) in reader.scope.survey.sizes:
            return letter, ONE, integer(reader, sides[1]) - (signs[0] == "<") * ONE, None
        case (">" | ">=",) if letter_of(sides[1]) in reader.indices:
            return letter, integer(reader, sides[1]) + (signs[0] == ">") * ONE, top, None
        case ("!=" | "in",):
            return letter, ONE, top, limit
    raise Unreadable(f"the range {unparse(limit)} is not understood", at=limit.span)


def _upper(reader: Reader, sup: s.Node) -> Index | s.Node:
    """The upper limit, or its syntax where it changes with an outer index, as the size N_k of a class does."""
    if isinstance(sup, s.Script) and sup.sub:
        outer = [reader.indices[letter] for letter in letters_in(sup.sub) if letter in reader.indices]
        if any(is_summed(reader, index) for index in outer):
            return sup
    return integer(reader, sup, is_size=True)


def _restricted(reader: Reader, kind: type[t.Sum | t.Product], body: Draft, condition: s.Node) -> Draft:
    """A sum over some of a range is one over all of it, with a weight on each term."""
    weight = measures.weight(reader, condition)
    if kind is t.Product:
        return scalar(lambda: t.Power(operations.as_scalar(reader, body, "a factor").term, weight.term))
    return operations.multiplied(reader, (weight, body))


def _bound(
    reader: Reader, kind: type[t.Sum | t.Product], body: Draft, index: Index, low: Index, high: Dimension
) -> Draft:
    if kind is t.Product and not reader.is_scalar(body):
        raise Unreadable("a product of matrices over an index is not supported")
    return Draft(body.rows, body.cols, lambda: kind(body.term, index, low, reader.sizes.value(high)))
