r"""Integrals over one real variable, and the brackets of `[F(x)]_a^b`.

An integral with no limits is an antiderivative where its variable also stands outside it, as in
`\int 2x dx = x^2 + C`. Otherwise it runs over the whole line.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from derivation import terms as t
from derivation.meaning import customs, densities, operations, symbols
from derivation.meaning.analysis.bound import function_of, infinity, point
from derivation.meaning.analysis.letters import has_its_companion
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader
from derivation.meaning.derivatives import order_of
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import UNIT, Name, items_of, joined, letter_of, rebuilt
from derivation.meaning.probability.factors import arguments_of_laws
from derivation.meaning.probability.supports import ends_of, orders_in
from derivation.meaning.reasons import Gap, Loss
from derivation.meaning.records import Statement
from derivation.meaning.sums import operator_of
from derivation.meaning.tokens import TIMES, Readers, Taken, Tokens
from derivation.syntax.latex import syntax as s

_START = s.Symbol("x", accents=("check",), font="fraktur")  # of an antiderivative: a letter that no author writes
_INTEGRAL = s.Operator("int")


def _is_d(token: object) -> bool:
    return isinstance(token, s.Symbol) and order_of(token) == 1


def _with_differentials_last(tokens: Tokens) -> Tokens:
    r"""`\frac{x dx}{y}` as `\frac{x}{y} dx`, `dx f(x)` as `f(x) dx`, and `dx \int f dy` as `\int f dy dx`."""
    inner = sum(isinstance(token, s.Node) and operator_of(token) == "int" for token in tokens[2:])
    if len(tokens) > 2 and _is_d(tokens[0]) and sum(map(_is_d, tokens[2:])) in (0, inner):
        rest = tokens[2 + (tokens[2] in TIMES) :]
        return [*rest, *tokens[:2]] if tokens[2] != "/" else [UNIT, *rest, *tokens[:2]]
    for at, token in enumerate(tokens):
        if isinstance(token, s.Fraction) and not _is_d(items_of(token.denominator)[0]):
            *others, d, variable = (s.Empty(), s.Empty(), *items_of(token.numerator))[
                -len(items_of(token.numerator)) - 1 :
            ]
            if _is_d(d):
                fraction = replace(token, numerator=joined(tuple(others[1:])) if others[1:] else UNIT)
                return [*tokens[:at], fraction, d, variable, *tokens[at + 1 :]]
    return tokens


def _closing(tokens: Tokens, depth: int = 1) -> int | None:
    """Where the differential stands that closes the outermost of so many open integrals."""
    for at, token in enumerate(tokens[:-1]):
        depth += (isinstance(token, s.Node) and operator_of(token) == "int") - _is_d(token)
        if depth == 0:
            return at if isinstance(tokens[at + 1], s.Node) else None
    return None


def _row(node: s.Node) -> list[s.Node | str]:
    if not isinstance(node, s.Infix):
        return list(items_of(node))
    rows = [_row(operand) for operand in node.operands]
    return rows[0] + [token for sign, row in zip(node.operators, rows[1:], strict=True) for token in (sign, *row)]


def _node(tokens: Tokens) -> s.Node:
    operands: list[list[s.Node]] = [[]]
    for token in tokens:
        operands.append([]) if isinstance(token, str) else operands[-1].append(token)
    nodes = tuple(joined(tuple(items)) for items in operands if items)
    signs = tuple(token for token in tokens if isinstance(token, str))[: len(nodes) - 1]
    return s.Infix(nodes, signs, span=s.Span(nodes[0].span.start, nodes[-1].span.end)) if signs else nodes[0]


def with_integrands_bracketed(node: s.Sum) -> s.Sum:
    r"""`\int a + b dx` as `\int (a + b) dx`."""
    for first, term in enumerate(node.terms[:-1]):
        row = _row(term)
        heads = [at for at, token in enumerate(row) if isinstance(token, s.Node) and operator_of(token) == "int"]
        if (
            not heads
            or heads[-1] == len(row) - 1
            or _closing(_with_differentials_last(row[heads[-1] + 1 :])) is not None
        ):
            continue
        for last in range(first + 1, len(node.terms)):
            if stop := _closing(ending := _row(node.terms[last])):
                parts = (_node(row[heads[-1] + 1 :]), *node.terms[first + 1 : last], _node(ending[:stop]))
                span = s.Span(parts[0].span.start, parts[-1].span.end)
                body = s.Fence(
                    "(", ")", (s.Sum(parts, ("+", *node.signs[first + 1 : last + 1]), span=span),), span=span
                )
                terms = (
                    *node.terms[:first],
                    _node([*row[: heads[-1] + 1], body, *ending[stop:]]),
                    *node.terms[last + 1 :],
                )
                signs = node.signs[: first + 1] + node.signs[last + 1 :]
                return with_integrands_bracketed(replace(node, terms=terms, signs=signs))
    return node


def _with_sign_opened(tokens: Tokens) -> Tokens:
    r"""The parser makes all that follows the sign in `\int -x dx` one item."""
    if len(tokens) == 1 and isinstance(signed := tokens[0], s.Sum) and len(signed.terms) == 1:
        row = _with_differentials_last(_row(signed.terms[0]))
        if stop := _closing(row):
            return [replace(signed, terms=(_node(row[:stop]),)), *row[stop:]]
    return tokens


def _parts(tokens: Tokens) -> tuple[Tokens, s.Node, Tokens] | None:
    """The integrand, the variable and what follows, of the tokens after an integral sign."""
    tokens = _with_sign_opened(tokens)
    if (stop := _closing(tokens)) in (None, 0):
        tokens = _with_differentials_last(tokens)
        stop = _closing(tokens)
    if stop is None or not isinstance(variable := tokens[stop + 1], s.Node):
        return None
    body = tokens[: stop - (stop > 0 and tokens[stop - 1] in TIMES)]
    return body or [UNIT], variable, tokens[stop + 2 :]


def _has_unknown_function(reader: Reader, tokens: Tokens) -> bool:
    scope = reader.scope
    return any(
        (named := scope.survey.mention(item))
        and (named.name.letter in customs.FUNCTION or named.name.is_capital)
        and isinstance(following, s.Fence)
        and following.open == "("
        and not isinstance(following.items[0] if following.items else None, s.Sum)
        and not (named.name in scope.definitions or densities.is_defined(scope, named, following))
        and named.name.letter not in ("Gamma", "Phi", "N", "B")
        and not has_its_companion(scope, named.name.letter)
        for node in s.walk(_node(tokens))
        if isinstance(node, s.Juxtaposition)
        for item, following in zip(node.items, node.items[1:], strict=False)
    )


def _ends(head: s.Node) -> tuple[s.Node, s.Node] | None:
    """None for the whole line, or a range that is not an interval."""
    low, high = (head.sub, head.sup) if isinstance(head, s.Script) else (None, None)
    if isinstance(low, s.Fence) and len(low.items) == 2 and high is None:
        return low.items[0], low.items[1]
    if low is None or high is None:
        return None
    low, high = (end.sides[1] if isinstance(end, s.Relation) and end.signs == ("=",) else end for end in (low, high))
    return low, high


def _is_one_number(reader: Reader, variable: s.Node) -> bool:
    named = reader.scope.survey.mention(variable)
    if named is None or named.powers or named.name.is_bold or named.name.is_capital:
        return False
    declaration = reader.scope.declarations.get(named.name)
    return "array" not in reader.scope.survey.uses[named.name] and (not declaration or declaration.rows == UNIT)


def _over_a_box(head: object) -> list[s.Node]:
    """The single signs of a double integral over [a, b]^2 or [a, b] x [c, d], whose first side is the inner one."""
    match head:
        case s.Script(s.Operator("iint"), s.Script(side, None, s.Number(2)), None):
            sides: tuple[s.Node, ...] = (side, side)
        case s.Script(s.Operator("iint"), s.Infix((first, second), ("times",)), None):
            sides = (second, first)
        case _:
            return []
    ends = [each.items for each in sides if isinstance(each, s.Fence) and len(each.items) == 2]
    return [s.Script(s.Operator("int"), *each) for each in ends] if len(ends) == 2 else []


def _is_in_order(tokens: Tokens) -> bool:
    """Whether the differentials are those of dx dy, and not of dy dx."""
    letters = [letter_of(after) or "" for d, after in pairwise(tokens) if _is_d(d) and isinstance(after, s.Node)]
    return len(letters) == 2 and letters[0] < letters[1]


def integral(reader: Reader, tokens: Tokens, readers: Readers) -> Taken | None:
    """An integral of an unknown function over an infinite range has no value to work out, and is not taken here."""
    head = tokens[0]
    if (signs := _over_a_box(head)) and (signs[0] == signs[1] or _is_in_order(tokens)):
        return integral(reader, [*signs, *tokens[1:]], readers)
    if not isinstance(head, s.Node) or operator_of(head) != "int" or not (parts := _parts(tokens[1:])):
        return None
    (body, variable, rest), ends = parts, _ends(head)
    is_finite = ends is not None and not any(map(infinity, ends))
    is_ranged = ends is not None and (is_finite or not all(map(infinity, ends)))
    has_fixed_ends = not any(reader.scope.survey.names(end) - {Name("infty")} for end in ends or ())
    is_vague = _has_unknown_function(reader, body) or not (is_ranged or _is_one_number(reader, variable))
    if is_vague and has_fixed_ends and not is_finite:
        return None
    if ends is None and isinstance(head, s.Script) and head.sub != s.Symbol("R", "blackboard"):
        return None
    function = function_of(reader, variable, lambda inner: readers.chain(inner, body))
    if ends is None:
        if not isinstance(head, s.Script):
            reader.doubt("an integral with no limits is taken over the whole line")
        return function.draft(lambda term, bound: t.Integral(term, bound, t.MINUS_INFINITY, t.INFINITY)), rest
    low, high = (point(reader, end, "the end of an integral") for end in ends)
    _weaken_if_out_of_range(reader, _node(body), variable, low, high)
    return function.draft(lambda term, bound: t.Integral(term, bound, low.term, high.term)), rest


def _weaken_if_out_of_range(reader: Reader, body: s.Node, variable: s.Node, low: Draft, high: Draft) -> None:
    """A formula that was given on a range says nothing of an integral that runs past it."""
    for name in sorted(reader.scope.survey.names(body)):
        said = reader.scope.definitions.get(name, ())[:1]
        ranges = ends_of([variable], [order for each in said for x in each.ranges for order in orders_in(x)])
        first, last = (reader.read(end).number if end else None for end in (ranges[0] if ranges else (None, None)))
        gaps = (a - b for a, b in ((first, low.number), (high.number, last)) if a is not None and b is not None)
        if any(gap.is_positive for gap in gaps):
            reader.weaken(f"the formula of {name.latex} holds outside the range that was given for it", Loss.NOTATION)


def _open_integrals(node: s.Node, found: list[s.Node], outside: list[s.Node]) -> None:
    """Gathers the variables of the integrals that have no limits, and all that stands outside any integral."""
    if isinstance(node, s.Sum):
        node = with_integrands_bracketed(node)
    if not isinstance(node, s.Juxtaposition | s.Infix):
        outside.append(node)
        for child in s.children(node):
            _open_integrals(child, found, outside)
        return
    row: Tokens = _row(node)
    while row:
        head, row = row[0], row[1:]
        if isinstance(head, s.Node) and operator_of(head) == "int" and (parts := _parts(row)):
            found += [parts[1]] * isinstance(head, s.Operator)
            row = parts[2]
        elif isinstance(head, s.Node):
            _open_integrals(head, found, outside)


def _underlying(reader: Reader, letters: list[s.Node], outside: list[s.Node]) -> s.Node | None:
    """The one variable of some antiderivatives: after u = x^2 it is x, unless the step has no x."""
    scope = reader.scope
    defined = [each for each in letters if not scope.survey.names(each).isdisjoint(scope.definitions)]
    behind = scope.closure(frozenset().union(*map(scope.survey.names, defined))) - scope.definitions.keys()
    shown = {each for each in outside if letter_of(each) in customs.INTEGRATED and scope.survey.names(each) <= behind}
    found = ({*letters} - {*defined}) or shown or {*defined}
    return found.pop() if len(found) == 1 else None


def antiderivatives(reader: Reader, statement: Statement) -> Callable[[], t.Proposition] | None:
    """An equation between antiderivatives says that the two sides have one derivative."""
    sides, outside = (statement.lhs, statement.rhs), list[s.Node]()
    if statement.sign != "=" or not any(_INTEGRAL in reader.scope.survey.leaves(side) for side in sides):
        return None
    if arguments_of_laws(reader, list(sides)):  # an integral of a density is over all its values
        return None
    left, right = found = list[s.Node](), list[s.Node]()
    for side, variables in zip(sides, found, strict=True):
        _open_integrals(side, variables, outside)
    if len({*left}) > 1 or len({*right}) > 1 or not (left or right):
        return None
    letter = _underlying(reader, [*left, *right], outside)
    if letter is None or not _is_one_number(reader, letter):
        return None
    if {letter, *left, *right}.isdisjoint(outside):
        options = {"antiderivative": NATURAL, "whole": PLAUSIBLE}
        if not (left and right) or reader.ask("integral", letter, options) == "whole":
            return None
        reader.doubt("integrals with no limits are read as antiderivatives")
    named = reader.scope.survey.mention(letter)
    assert named
    if named.name in reader.scope.definitions:  # nothing in the step is written in what it was made from
        reader = replace(reader, arguments={**reader.arguments, named.name: symbols.variable(reader, named.name, ())})
    variable = operations.as_scalar(reader, reader.read(letter), "the variable of an antiderivative")

    def from_the_start(node: s.Node, ends: list[s.Node]) -> s.Node:
        if node == _INTEGRAL and ends:
            return s.Script(node, _START, ends[0], span=node.span)
        return node if operator_of(node) == "int" else rebuilt(node, lambda child: from_the_start(child, ends))

    start = Name(_START.letter, _START.font, _START.accents)
    inner = replace(reader, arguments={**reader.arguments, start: symbols.variable(reader, Name("x", sub="0"), ())})
    lhs, rhs = operations.alike(
        reader,
        [inner.read(from_the_start(*each)) for each in zip(sides, found, strict=True)],
        "the left side is {} but the right side is {}",
    )

    def build() -> t.Proposition:
        if not isinstance(variable.term, t.Var):
            raise Unreadable("an integral by a name that has a definition is not supported", at=letter.span)
        if not all(_is_summed_plainly(side.term, variable.term) for side in (lhs, rhs)):
            reader.doubt("it is not said which antiderivative is meant")
        reader.remark(f"the sides are compared by their derivatives in {variable.term.name}")
        return t.equal(t.Derivative(lhs.term, variable.term), t.Derivative(rhs.term, variable.term))

    return build


@lru_cache(maxsize=1024)
def _is_summed_plainly(term: t.Node, variable: t.Var) -> bool:
    """Whether the constants of its antiderivatives add up to a constant."""
    holders = [part for part in t.children(term) if any(isinstance(each, t.Integral) for each in t.subterms(part))]
    if isinstance(term, t.Integral) or not holders:
        return True
    others = [part for part in t.children(term) if part not in holders]
    is_scaled = isinstance(term, t.Mul | t.Div) and not any(variable in t.variables(part) for part in others)
    is_linear = isinstance(term, t.Add | t.Neg | t.Named) or (is_scaled and len(holders) == 1)
    return is_linear and all(_is_summed_plainly(part, variable) for part in holders)


def _running_letter(reader: Reader, body: s.Node, node: s.Script) -> s.Node | None:
    if isinstance(node.sub, s.Relation) and node.sub.signs == ("=",):
        return None if letter_of(node.sub.sides[0]) in customs.CASE_INDEX else node.sub.sides[0]
    written = {each for each in s.walk(body) if isinstance(each, s.Symbol)}
    written -= {each for end in (node.sub, node.sup) if end for each in s.walk(end)}
    letters = [letter for letter in map(s.Symbol, customs.INTEGRATED.letters) if letter in written]
    if len(letters) > 1:
        reader.doubt("it is not said which letter runs between the two ends", Gap.NOTATION)
    taken = {name.symbol for name in reader.arguments}  # by an outer integral, or as a function's parameter
    return min(letters, key=taken.__contains__, default=None)


def between_ends(reader: Reader, node: s.Node) -> Draft | None:
    r"""`[F(x)]_a^b` and `F(x) \big|_a^b` are F(b) - F(a), or the limit at an end where F has no value."""
    if not (isinstance(node, s.Script) and isinstance(fence := node.base, s.Fence) and len(fence.items) == 1):
        return None
    if fence.open not in ("[", ".") or not (ends := _ends(node)) or node.sup == s.Symbol("T"):
        return None
    if not (letter := _running_letter(reader, fence.items[0], node)) or not _is_one_number(reader, letter):
        return None
    has_array = any(name.is_capital or name.is_bold for name in reader.scope.survey.names(fence))
    if fence.open == "[" and has_array and not _has_unknown_function(reader, fence.items):
        return None
    function = function_of(reader, letter, lambda inner: inner.read(fence.items[0]))
    low, high = (point(reader, end, "an end") for end in ends)

    def at(term: t.Term, variable: t.Var, end: t.Term, side: str) -> t.Term:
        has_pole = end == t.Constant(0) and any(
            isinstance(part, t.Apply) and part.function == "log" for part in t.subterms(term)
        )
        if has_pole or end in (t.INFINITY, t.MINUS_INFINITY):
            return t.Limit(term, variable, end, side * has_pole)
        return t.At(term, variable, end)

    return function.draft(lambda term, x: t.minus(at(term, x, high.term, "-"), at(term, x, low.term, "+")))
