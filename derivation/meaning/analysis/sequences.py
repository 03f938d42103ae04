r"""Limits, infinite sums, and the largest or least of a family: `\lim_{x \to 0}`, `\sum_{k=0}^\infty`, `\max_i`."""

from collections.abc import Callable
from dataclasses import replace

import sympy

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.analysis.bound import function_of, infinity, point
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.ellipsis import has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer, new_range
from derivation.meaning.names import UNIT, ZERO, items_of, joined, letter_of, letters_in, rebuilt
from derivation.meaning.optima import indices_under
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Statement
from derivation.meaning.sizes import Unknown
from derivation.meaning.sums import free_letters, operator_of
from derivation.meaning.tokens import Readers, Taken, Tokens, syntax_of
from derivation.syntax.latex import syntax as s
from derivation.terms import ONE, Index

_SIDES: dict[s.Node | None, str] = {s.Label("+"): "+", s.Label("-"): "-"}


def _tending(head: object) -> tuple[s.Node, s.Node] | None:
    """The variable and the point under a `lim`."""
    match head:
        case s.Script(s.Word("lim"), s.Relation((variable, target), ("->",)), None):
            return variable, target
    return None


def as_powers(written: s.Node, letter: str) -> s.Node:
    """With the i of r^i marked as an exponent, where it could be taken for the number of an example."""
    node = rebuilt(written, lambda child: as_powers(child, letter))
    if isinstance(node, s.Script) and (sup := node.sup) and letter_of(sup) == letter and not operator_of(node):
        return replace(node, sup=s.Sum((sup,), ("+",), span=sup.span))
    return node


def _members(reader: Reader, letter: str, low: Index, tokens: Tokens, readers: Readers) -> tuple[Draft, sympy.Symbol]:
    index = new_range(reader, letter, low, Unknown()).symbol
    body = [token if isinstance(token, str) else as_powers(token, letter) for token in tokens]
    return readers.chain(reader.binding({letter: index}), body), index


def limit(reader: Reader, tokens: Tokens, readers: Readers) -> Taken | None:
    if not (found := _tending(tokens[0])) or len(tokens) < 2:
        return None
    (variable, target), body = found, tokens[1:]
    letter, survey = letter_of(variable), reader.scope.survey
    is_whole = letter in survey.sizes | survey.indices or letter in customs.INDEX or letter in customs.EXPONENT
    if letter and infinity(target) == t.INFINITY and is_whole and _counts(reader, letter, syntax_of(body)):
        member, index = _members(reader, letter, ONE, body, readers)
        return operations.mapped(lambda term: _of_sequence(reader, term, index), member), ()
    side = ""
    if isinstance(target, s.Script) and target.sub is None and target.sup in _SIDES:
        side, target = _SIDES[target.sup], target.base
    function = function_of(reader, variable, lambda inner: readers.chain(inner, body))
    where = point(reader, target, "the point of a limit")
    return function.draft(lambda term, bound: t.Limit(term, bound, where.term, side)), ()


def _counts(reader: Reader, letter: str, body: s.Node) -> bool:
    """Whether the letter must be whole: it numbers something, or is the power of a matrix or of a sign."""
    for node in s.walk(body):
        if isinstance(node, s.Script) and node.sub and letter in letters_in(node.sub):
            return True
        if isinstance(node, s.Script) and node.sup and letter in letters_in(node.sup):
            is_array = any(name.is_capital for name in reader.scope.survey.names(node.base))
            if is_array or operator_of(node) or letter not in letters_in(node.base):
                return True
    return False


def _of_sequence(reader: Reader, term: t.Term, index: sympy.Symbol) -> t.Term:
    if any(each.indices for each in t.variables(term)) or index in t.free_symbols(sympy.Tuple(*term.shape)):
        raise Unreadable("the limit of a sequence that no formula gives is not judged")
    if any(isinstance(part, t.Expectation | t.Covariance) for part in t.subterms(term)):
        reader.doubt("a limit of expectations is taken with one law for all", Gap.LAW, Gravity.GRAVE)
    return t.SequenceLimit(term, index, 1, sympy.oo)


def infinite_limit(reader: Reader, statement: Statement) -> Callable[[], t.Proposition] | None:
    r"""`\lim f = \infty` says that 1/f tends to 0 and that f ends up positive."""
    head, *body = items_of(statement.lhs)
    far = infinity(statement.rhs)
    if statement.sign != "=" or far is None or not (body and _tending(head)):
        return None
    value = operations.as_scalar(reader, reader.read(statement.lhs), "what tends to infinity")

    def build() -> t.Proposition:
        tending = value.term
        if not isinstance(tending, t.Limit | t.SequenceLimit):
            raise Unreadable("this limit is not understood")
        squeezed = type(tending)(t.Apply("arctan", tending.body), *tending.args[1:])
        reader.remark("a limit is infinite where that of its arctangent is a right angle")
        return t.equal(squeezed, t.Constant(sympy.pi / (2 if far == t.INFINITY else -2)))

    return build


def series(reader: Reader, tokens: Tokens, readers: Readers) -> Taken | None:
    match tokens[0]:
        case s.Script(s.Operator("sum"), s.Relation((counted, first), ("=",)), sup) if infinity(sup) == t.INFINITY:
            pass
        case s.Script(s.Operator("sum"), s.Relation((counted, s.Number() as first), (">=",)), None):
            pass
        case _:
            return None
    if not (letter := letter_of(counted)) or len(tokens) < 2:
        return None
    low = integer(reader, first)
    member, index = _members(reader, letter, low, tokens[1:], readers)
    return operations.mapped(lambda term: t.Series(term, index, low, sympy.oo), member), ()


def extreme(reader: Reader, tokens: Tokens, readers: Readers) -> Taken | None:
    """The largest or the least value over some indices."""
    head = tokens[0]
    if isinstance(head, str) or len(tokens) < 2 or not operator_of(head):
        return None
    if not (ranges := indices_under(head, syntax_of(tokens[1:]))):
        return None
    signed = operations.negated if operator_of(head) == "min" else lambda draft: draft

    def over(outer: Reader, left: list[tuple[str, s.Node | None, s.Node | None]]) -> Draft:
        if not left:
            return signed(operations.as_scalar(outer, readers.chain(outer, tokens[1:]), "each value that is compared"))
        letter, *ends = left[0]
        low, high = (None if end is None else integer(outer, end, is_size=True) for end in ends)
        found = new_range(outer, letter, ONE if low is None else low, high)
        each = over(outer.binding({letter: found.symbol}), left[1:])
        return scalar(lambda: t.Largest(t.Columns(each.term, found.symbol, found.low, outer.sizes.value(found.high))))

    return signed(over(reader, ranges)), ()


def with_reach_bracketed(node: s.Sum) -> s.Sum:
    r"""`\lim_{x \to 0} a + x` as `\lim_{x \to 0} (a + x)`, and so for `\max_i a + x_i`."""
    for first, term in enumerate(node.terms[:-1]):
        items = items_of(term)
        for at, head in enumerate(items[:-1]):
            if tending := _tending(head):
                uses = [tending[0] in s.walk(each) and not any(map(_tending, s.walk(each))) for each in node.terms]
            elif ranges := indices_under(head, node):
                is_own = [any(operator_of(item) in ("max", "min") for item in s.walk(each)) for each in node.terms]
                uses = [ranges[0][0] in free_letters(a) and not own for a, own in zip(node.terms, is_own, strict=True)]
            else:
                continue
            if last := max((place for place in range(first + 1, len(uses)) if uses[place]), default=0):
                parts = (joined(items[at + 1 :]), *node.terms[first + 1 : last + 1])
                span = s.Span(parts[0].span.start, parts[-1].span.end)
                body = s.Fence(
                    "(", ")", (s.Sum(parts, ("+", *node.signs[first + 1 : last + 1]), span=span),), span=span
                )
                terms = (*node.terms[:first], joined((*items[: at + 1], body)), *node.terms[last + 1 :])
                return replace(node, terms=terms, signs=node.signs[: first + 1] + node.signs[last + 1 :])
    return node


def with_powers_summed(node: s.Sum) -> s.Sum:
    """`a + a r + a r^2 + ... + a r^n` as a sum over an index. Its first two terms do not show their exponents."""
    gap = next((at for at, term in enumerate(node.terms) if isinstance(term, s.Dots)), 0)
    if not gap or has_dots(node.terms[gap + 1 :]) or gap == len(node.terms) - 1 or set(node.signs) != {"+"}:
        return node
    *factors, last = items_of(node.terms[-1])
    if not (isinstance(last, s.Script) and last.sup and last.sub is None):
        return node

    def exponent(term: s.Node) -> s.Node | None:
        *own, power = items_of(term)
        if list(items_of(term)) == factors or (not factors and term in (UNIT, s.Symbol("I"), s.Symbol("I", "bold"))):
            return ZERO
        is_power = isinstance(power, s.Script) and power.base == last.base and power.sub is None
        return (
            None
            if own != factors
            else UNIT
            if power == last.base
            else getattr(power, "sup", None)
            if is_power
            else None
        )

    shown = [exponent(term) for term in node.terms[:gap]]
    values = [each.value for each in shown if isinstance(each, s.Number)]
    if len(values) < len(shown) or values != [values[0] + step for step in range(len(values))] or values[0] > 1:
        return node
    if None in map(exponent, node.terms[gap + 1 :]):
        return node
    letter = s.Symbol(next(each for each in "kjilpq" if each not in letters_in(node)))
    head = s.Script(s.Operator("sum"), s.Relation((letter, shown[0] or ZERO), ("=",)), last.sup, span=node.span)
    power = replace(last, sup=s.Sum((letter,), ("+",)))
    return replace(node, terms=(s.Juxtaposition((head, *factors, power), span=node.span),), signs=("+",))
