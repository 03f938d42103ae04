"""Things side by side: which of them are operators or functions, and what each one takes."""

import functools
from collections.abc import Callable, Sequence

from derivation import terms as t
from derivation.meaning import calls, customs, derivatives, measures, operations, scripts, sums
from derivation.meaning.analysis.factors import analysis_factor
from derivation.meaning.applications import applied, function_at
from derivation.meaning.arguments import is_a_time, is_array_function
from derivation.meaning.bracketed_entries import bracketed_entry
from derivation.meaning.brackets import is_call
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.gradients import (
    derivative_of,
    directional_derivative,
    is_of_a_product,
    nabla,
    partial,
    primed,
    slope_at,
)
from derivation.meaning.increments import increment, is_variation
from derivation.meaning.indices import integer
from derivation.meaning.names import MINUS_ONE, TRANSPOSE, TWO, ZERO, Mention, Name, items_of, letters_in
from derivation.meaning.probability.factors import probability_factor
from derivation.meaning.probability.totals import over_region
from derivation.meaning.reasons import Loss
from derivation.meaning.tokens import TIMES, Readers, Taken, Token, Tokens, fence_of, syntax_of, with_scripts
from derivation.meaning.unknown_functions import unknown_operator
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_BINARY: dict[str, Callable[[Reader, Draft, Draft], Draft]] = {
    "odot": operations.hadamard,
    "circ": operations.circled,
    "otimes": operations.tensor_product,
    "oslash": operations.divided,
    "/": operations.divided,
}
_PREFIXES = customs.INCREMENT.set | {"d", "E", "V", "I", "delta", "Re", "Im"}  # letters that act with no brackets


def product(reader: Reader, node: s.Node) -> Draft:
    return _chain(reader, _tokens(node), node if isinstance(node, s.Juxtaposition) else None)


def _tokens(node: s.Node) -> list[Token]:
    if not isinstance(node, s.Infix):
        return list(items_of(node))
    tokens: list[Token] = list(items_of(node.operands[0]))
    for operator, operand in zip(node.operators, node.operands[1:], strict=True):
        if operator == "/" and (fraction := _slashed_derivative(tokens, operand)):
            tokens = [fraction]
        else:
            tokens += [operator, *items_of(operand)]
    return tokens


def _slashed_derivative(tokens: Tokens, operand: s.Node) -> s.Node | None:
    if any(isinstance(token, str) for token in tokens):
        return None
    fraction = s.Fraction(syntax_of(tokens), operand, span=s.Span(syntax_of(tokens).span.start, operand.span.end))
    return fraction if derivatives.leibniz(fraction) else None


def _chain(reader: Reader, tokens: Tokens, whole: s.Node | None = None) -> Draft:
    """Operands with written operators between them. A dot binds tighter than the others, as a product does."""
    nodes = [token for token in tokens if isinstance(token, s.Node)]
    if not nodes:
        raise Unreadable("an operator has nothing to act on")
    if has_dots(nodes):
        return _dotted_product(reader, tokens)
    whole = whole or syntax_of(tokens)
    value, tokens = _dotted(reader, tokens)
    while tokens:
        operator = tokens[0]
        if operator not in _BINARY:
            raise Unreadable(f"the operator \\{operator} is not supported", at=whole.span)
        right, tokens = _dotted(reader, tokens[1:])
        value = _BINARY[str(operator)](reader, value, right)
    return reader.at(whole, value)


def _dotted(reader: Reader, tokens: Tokens) -> Taken:
    factors, tokens = _run(reader, tokens)
    while tokens and tokens[0] in (*TIMES, "/"):
        operator, left = str(tokens[0]), operations.multiplied(reader, factors)
        if operator == "/":
            right, others, tokens = _denominator(reader, left, tokens[1:])
            factors = [operations.divided(reader, left, right), *others]
        else:
            others, tokens = _run(reader, tokens[1:])
            factors = [operations.dotted(reader, left, operations.multiplied(reader, others), operator)]
    return operations.multiplied(reader, factors), tokens


def _denominator(reader: Reader, numerator: Draft, tokens: Tokens) -> tuple[Draft, list[Draft], Tokens]:
    """`1/2 x` halves x, but `x / 2 s` divides by 2 s."""
    factors, rest = _run(reader, tokens)
    if len(factors) > 1:
        is_short = numerator.number is not None and factors[0].number is not None
        costs = {"short": NATURAL if is_short else PLAUSIBLE, "long": PLAUSIBLE if is_short else NATURAL}
        if reader.ask("denominator", factors[0].node, costs) == "short":
            return factors[0], factors[1:], rest
    return operations.multiplied(reader, factors), [], rest


def _splits_a_numeral(first: Token, second: Token) -> bool:
    r"""As `1 500`, `2^10` and `\sqrt 16` do."""
    if isinstance(first, s.Script):
        return second == ZERO
    is_numeral = isinstance(first.body if isinstance(first, s.Root) else first, s.Number)
    return is_numeral and isinstance(second, s.Number) and not second.font


def _run(reader: Reader, tokens: Tokens) -> tuple[list[Draft], Tokens]:
    factors = []
    while tokens and not isinstance(tokens[0], str):
        draft, rest = _factor(reader, tokens)
        taken = len(tokens) - len(rest)
        if taken == 1 and rest and _splits_a_numeral(tokens[0], rest[0]):
            reader.weaken("digits that stand side by side are two factors", Loss.NOTATION)
        factors.append(draft if taken == 1 and draft.node is tokens[0] else reader.at(syntax_of(tokens[:taken]), draft))
        tokens = rest
    if not factors:
        raise Unreadable("an operator has nothing to act on")
    return factors, tokens


def _dotted_product(reader: Reader, tokens: Tokens) -> Draft:
    if any(isinstance(token, str) and token not in TIMES for token in tokens):
        raise Unreadable("dots in this product are not understood")
    items = contract(items_of(syntax_of(tokens)))
    return operations.multiplied(
        reader, [sums.run_of(reader, item, t.Product) if isinstance(item, Run) else reader.read(item) for item in items]
    )


def _is_plain(head: s.Node, rest: Tokens) -> bool:
    """Whether it is a letter, or round brackets, that cannot act on what follows. Most factors are."""
    base = head.base if isinstance(head, s.Script) else head
    if isinstance(base, s.Fence):
        return base.open in ("(", "||")
    return isinstance(base, s.Symbol) and base.letter not in _PREFIXES and not (rest and fence_of(rest[0]))


def _factor(reader: Reader, tokens: Tokens) -> Taken:
    head, rest = tokens[0], tokens[1:]
    assert isinstance(head, s.Node)
    if rest and fence_of(rest[0]) and (taken := bracketed_entry(reader, head, rest)):
        return taken
    if len(rest) > 2 and (taken := directional_derivative(reader, tokens)):
        return taken
    if _is_plain(head, rest):
        return reader.read(head), rest
    if taken := probability_factor(reader, tokens, _chain):
        return taken
    if taken := analysis_factor(reader, tokens, Readers(_chain, _factor)):
        return taken
    if rest and is_variation(reader, head):
        return _differential(reader, rest)
    if taken := increment(reader, tokens):
        return taken
    operator = sums.operator_of(head)
    if operator in ("sum", "prod") and rest:
        end = _end_of_product(reader, head, rest) if operator == "prod" else len(rest)
        body = rest[:end]
        return sums.big_operator(reader, head, lambda inner: _chain(inner, body), syntax_of(body)), rest[end:]
    if operator == "int" and (stop := _end_of_integrand(rest)):
        variable = syntax_of(rest[stop + 1 : stop + 2])
        return over_region(
            reader, head, variable, lambda inner: _chain(inner, rest[:stop]), syntax_of(rest[:stop])
        ), rest[stop + 2 :]
    if indicator := measures.indicated(head, rest[0] if rest else None):
        return measures.weight(reader, indicator[0]), tokens[indicator[1] :]
    if operator == "nabla" and rest:
        return nabla(reader, head, rest, functools.partial(_differentiated, is_nabla=True))
    if operator == "partial" and rest and isinstance(head, s.Script) and head.sub and not head.sup:
        return partial(reader, head.sub, rest, _differentiated)
    if (found := derivatives.leibniz(head)) and found[0] is None:
        operand_draft, rest = _differentiated(reader, rest, found[1])
        return derivative_of(reader, operand_draft, found[1]), rest
    if found and rest and (slope := slope_at(reader, head, *found, rest[0])):
        return with_scripts(reader, slope, rest[0]), rest[1:]
    if rest and derivatives.is_differential(reader, head):
        return _differential(reader, rest)
    if rest and (key := function_at(reader, head, rest[0])):
        return applied(reader, key, head, rest, _factor)
    if operator:
        raise Unreadable(_UNSUPPORTED.get(operator, f"this use of {unparse(head)} is not supported"), at=head.span)
    named = reader.scope.survey.mention(head)
    fence = fence_of(rest[0]) if rest else None
    if named and fence and _may_be_called(reader, named, fence) and is_call(reader, named, fence):
        if _is_primed_afterwards(reader, named, rest[0]):
            return _call(reader, named._replace(name=named.name._replace(sup="'")), fence), rest[1:]
        return with_scripts(reader, _call(reader, named, fence), rest[0]), rest[1:]
    if named and named.name.font == "word" and rest and isinstance(rest[0], s.Node):
        unknown_operator(reader, named.name)
    return reader.read(head), rest


_UNSUPPORTED = {"int": "an integral is understood only with its differential at its end"}


def _end_of_integrand(tokens: Tokens) -> int | None:
    """Where the differential stands that closes an integral."""
    depth = 0
    for at, token in enumerate(tokens[:-1]):
        if isinstance(token, s.Node):
            depth += (sums.operator_of(token) == "int") - (
                isinstance(token, s.Symbol) and derivatives.order_of(token) == 1
            )
            if depth < 0:
                return at if isinstance(tokens[at + 1], s.Node) else None
    return None


def _end_of_product(reader: Reader, head: s.Node, tokens: Tokens) -> int:
    """A product over an index stops before a later sum or product that is free of it, and may before any factor."""
    letters = sums.bound_letters(head)
    for at, token in enumerate(tokens):
        if at and isinstance(token, s.Node) and sums.operator_of(token) in ("sum", "prod"):
            later = set(letters_in(syntax_of(tokens[at:]))) - sums.bound_letters(token)
            is_whole = letters & (sums.bound_letters(token) | sums.free_letters(syntax_of(tokens[:at])))
            if letters.isdisjoint(later) and is_whole:
                return at - isinstance(tokens[at - 1], str)
    holding = [at for at, token in enumerate(tokens) if isinstance(token, s.Node) and letters & set(letters_in(token))]
    end = holding[-1] + 1 if holding else len(tokens)
    end += end < len(tokens) and fence_of(tokens[end]) is not None  # the argument of f_i(x)
    if end < len(tokens) and reader.ask("reach", head, {"all": PLAUSIBLE}, {"index": NATURAL}) == "index":
        return end
    return len(tokens)


def _may_be_called(reader: Reader, named: Mention, fence: s.Fence) -> bool:
    if len(named.powers) == 1 and reader.scope.parameters_of(named.name):
        return not (named.name.is_capital and isinstance(fence.items[0] if fence.items else None, s.Sum))
    is_turned = named.powers in ((TRANSPOSE,), (MINUS_ONE,)) and len(fence.items) == 1
    if is_turned and is_a_time(reader.scope, fence.items[0]) and is_array_function(reader, named.name, fence.items[0]):
        return True
    if named.powers == (TRANSPOSE,) and "array-valued" in reader.scope.survey.uses[named.name]:
        return True
    return not named.powers or (named.name.letter in customs.SURE_FUNCTION and named.powers == (TWO,))


def _is_primed_afterwards(reader: Reader, named: Mention, brackets: Token) -> bool:
    """Whether it is the g(z)' that means g'(z)."""
    survey, name = reader.scope.survey, named.name
    match brackets:
        case s.Script(s.Fence("(", _, (s.Symbol(_, ""),)), None, s.Label("'")):
            return name.letter in customs.PRIMED_FUNCTION and not (name.sup or name.font or survey.primes_transpose)
    return False


def _call(reader: Reader, named: Mention, fence: s.Fence) -> Draft:
    name = named.name
    primes = len(name.sup) - len(name.sup.rstrip("'")) if not name.whole.sup.strip("'") else 0
    function, primes = reader.scope.differentiated(name) or (
        name._replace(sup=name.sup.rstrip("'")),
        primes * (primes <= 2),
    )
    if primes and len(fence.items) == 1 and name not in reader.scope.definitions:
        point = reader.read(fence.items[0])
        indices = tuple(integer(reader, index) for index in named.indices)
        return primed(reader, function, indices, point, primes)
    if named.powers == (MINUS_ONE,) and not name.is_capital:
        raise Unreadable("an inverse function is not supported", at=fence.span)
    value = calls.call(reader, named, fence)
    return scripts.raised(reader, value, named.powers[0]) if named.powers else value


def _differentiated(reader: Reader, tokens: Tokens, variables: Sequence[s.Node], *, is_nabla: bool = False) -> Taken:
    """What a derivative acts on: one function, or else the rest of the product."""
    if not tokens or isinstance(tokens[0], str):
        raise Unreadable("a derivative has nothing to act on")
    scope, is_nabla = reader.scope, is_nabla and not is_of_a_product(reader, tokens, variables)
    named, varied = (
        scope.survey.mention(tokens[0]),
        {name.stem for each in variables for name in scope.survey.names(each)},
    )
    is_function = (
        named is not None
        and not named.powers
        and (named.name in scope.definitions or (len(tokens) > 1 and fence_of(tokens[1]) is not None))
    )
    is_chain = any(
        isinstance(token, s.Node) and (derivatives.leibniz(token) or sums.operator_of(token) == "nabla")
        for token in tokens[1:]
    )
    is_followed = _moves(reader, tokens[2 if len(tokens) > 1 and fence_of(tokens[1]) else 1 :], varied)
    may_stop = is_function or (len(tokens) > 1 and isinstance(tokens[1], str))
    if named and named.name.stem in varied and not is_chain:
        options = {"all": NATURAL}  # nobody differentiates x alone, and then multiplies
    elif is_chain or (may_stop and (is_nabla or not is_followed)):
        options = {"one": NATURAL, "all": PLAUSIBLE}
    else:
        options = {"all": NATURAL, "one": PLAUSIBLE}
    if len(tokens) > 1 and reader.ask("differentiated", syntax_of(tokens), options) == "all":
        return _chain(reader, tokens), ()
    draft, rest = _factor(reader, tokens)
    first = syntax_of(tokens[: len(tokens) - len(rest)])
    if not (is_chain or (is_nabla and may_stop)) and _moves(reader, rest, varied):
        reader.weaken(f"the derivative acts on {unparse(first)} alone, as brackets would show", Loss.REACH)
    return reader.at(first, draft), rest


def _moves(reader: Reader, tokens: Tokens, stems: set[Name]) -> bool:
    names = frozenset().union(*(reader.scope.survey.names(each) for each in tokens if isinstance(each, s.Node)))
    return any(name.stem in stems for name in reader.scope.closure(names))


def _differential(reader: Reader, tokens: Tokens) -> Taken:
    """dX^T is the transpose of dX, but d(X)^{-1} and dX^{-1} are the differential of the inverse."""
    if isinstance(tokens[0], str):
        raise Unreadable("a differential has nothing to act on")
    first = tokens[0]
    if isinstance(first, s.Script) and first.sup == TRANSPOSE and first.sub is None:
        return operations.transposed(derivatives.differential(reader, reader.read(first.base))), tokens[1:]
    draft, rest = _factor(reader, tokens)
    return derivatives.differential(reader, reader.at(syntax_of(tokens[: len(tokens) - len(rest)]), draft)), rest
