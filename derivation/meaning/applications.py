"""Known functions such as log, tr and E: which one a word or a letter means, and how far its argument reaches."""

from dataclasses import replace

import sympy

from derivation import terms as t
from derivation.meaning import customs, matrices, operations, scripts, sums
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.derivatives import at_point
from derivation.meaning.ellipsis import has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.functions import FUNCTIONS, function_named
from derivation.meaning.names import MINUS_ONE, Name, bare, items_of, letter_of
from derivation.meaning.scope import Scope
from derivation.meaning.tokens import TIMES, Take, Taken, Token, Tokens, fence_of, syntax_of, with_scripts
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Convention, Topic

_OF_NUMBERS = frozenset((*t.SCALAR_FUNCTIONS, "softmax"))
_INVERSES = {name: function.inverse for name, function in t.SCALAR_FUNCTIONS.items()}
_BASES = {Topic.BASE_TWO: "2", Topic.BASE_TEN: "10"}
_CIRCULAR, _LEAST_DEGREES = ("sin", "cos", "tan"), 10
_MOMENTS = ("e", "var", "cov")
_E, _LOG, _LG = s.Symbol("E"), s.Word("log"), s.Word("lg")


def function_at(reader: Reader, head: s.Node, following: Token) -> str | None:
    base = head.base if isinstance(head, s.Script) else head
    if isinstance(base, s.Word):
        key = function_named(base.text)
        is_defined = Name(base.text, "word") in reader.scope.definitions and key not in ("log", "exp", "tr", "det")
        is_optimum = key in ("min", "max") and head is not base
        return None if is_defined or is_optimum else key
    is_variance = letter_of(head) in customs.VARIANCE and fence_of(following) is not None
    if is_variance and "average" in reader.scope.survey.uses[Name(unparse(head))]:
        return "var"
    if isinstance(base, s.Symbol) and base.letter in ("E", "V") and (base.font == "blackboard" or not base.accents):
        if base.font == "blackboard" or (base.letter, base.font) == ("E", "sans"):
            return "e" if base.letter == "E" else "var"
        named = reader.scope.survey.mention(head)
        if head == _E and isinstance(following, s.Node) and _takes_no_brackets(reader.scope, following):
            return "e"
        if base.letter == "E" and (fence := fence_of(following)) and named and not reader.scope.is_bound(named.name):
            if base.font == "roman" or fence.open != "(":
                return "e"
            if head is base and _is_average(reader, named.name):
                return "e"
    return None


def _takes_no_brackets(scope: Scope, following: s.Node) -> bool:
    """Whether a plain E before this is a mean, as in `E X^2`."""
    if isinstance(following, s.Fence) and following.open == "|":
        is_random = any(each.letter in customs.RANDOM_VARIABLE for each in scope.survey.names(following))
        return (
            is_random and scope.survey.uses[Name("E")].isdisjoint(("last", "array")) and not scope.is_bound(Name("E"))
        )
    named = scope.survey.mention(following)
    return named is not None and "after a bare E" in scope.survey.uses[named.name] and not scope.is_bound(Name("E"))


def _is_average(reader: Reader, name: Name) -> bool:
    """Whether E(x) is an expectation. An E that the notes differentiate is more often an error or an energy."""
    uses = reader.scope.survey.uses[name]
    usual = PLAUSIBLE if "differentiated" in uses and "average" not in uses else NATURAL
    return reader.ask("E", None, {"expectation": usual, "name": PLAUSIBLE - usual}) == "expectation"


def applied(reader: Reader, key: str, head: s.Node, tokens: Tokens, factor: Take) -> Taken:
    """The function with its argument. `factor` reads one factor of an argument that has no brackets."""
    function = FUNCTIONS[key]
    if isinstance(head, s.Script) and head.sup == MINUS_ONE and head.sub is None and (inverse := _INVERSES.get(key)):
        return applied(reader, inverse, s.Word(inverse), tokens, factor)
    if isinstance(head, s.Script) and key in t.SCALAR_FUNCTIONS and head.sup == s.Label("'") and head.sub is None:
        fence = fence_of(tokens[0])
        if fence and len(fence.items) == 1 and reader.is_scalar(point := reader.read(fence.items[0])):
            return with_scripts(reader, at_point(reader, lambda x: function(reader, [x]), point, 1), tokens[0]), tokens[
                1:
            ]
    if isinstance(head, s.Script) and key in _OF_NUMBERS and head.sup in (MINUS_ONE, s.Label("'")):
        raise Unreadable(f"{unparse(head)} is not supported", at=head.span)
    if isinstance(head, s.Script) and head.sub is not None:
        if key == "log":
            value, rest = applied(reader, key, s.Word("ln"), tokens, factor)
            value = operations.divided(reader, value, function(reader, [_base(reader, head.sub)]))
            return (scripts.raised(reader, value, head.sup) if head.sup else value), rest
        if key == "softmax":
            value, rest = applied(reader, key, head.base, tokens, factor)
            return scripts.scripted(reader, value, head), rest
        if key not in _MOMENTS:
            raise Unreadable(f"the subscript of {unparse(head.base)} is not supported", at=head.span)
    fence = fence_of(tokens[0])
    if key in _MOMENTS:
        fence = _under_one_law(reader, head, fence)
    if fence and "|" in fence.separators:
        raise Unreadable(f"a bar in the argument of {key} is not understood", at=fence.span)
    if fence and (len(fence.items) > 1 or not _reaches_on(reader, key, tokens)):
        dotted = has_dots(fence.items)
        arguments = [matrices.across(reader, fence.items)] if dotted else [reader.read(item) for item in fence.items]
        value, rest = with_scripts(reader, function(reader, arguments), tokens[0]), tokens[1:]
    else:
        operand, rest = _unbracketed(reader, key, tokens, factor)
        arguments = [operand]
        value = function(reader, arguments)
    if key in _CIRCULAR and _may_be_in_degrees(reader, arguments[0]):
        value = function(reader, [operations.multiplied(reader, [arguments[0], constant(sympy.pi / 180)])])
    if (word := head.base if isinstance(head, s.Script) else head) == _LOG:
        value = in_its_base(reader, value, arguments[0])
    elif word == _LG:
        value = _in_base(reader, value, reader.ask("base of lg", None, {"10": NATURAL, "2": NATURAL}))
    return (scripts.raised(reader, value, head.sup) if isinstance(head, s.Script) and head.sup else value), rest


def _may_be_in_degrees(reader: Reader, angle: Draft) -> bool:
    """Whether this reading takes the 30 of sin 30 for degrees."""
    if angle.number is None or not angle.number.is_Rational or abs(angle.number) < _LEAST_DEGREES:
        return False
    return reader.ask("angles", None, {"radians": NATURAL}, {"degrees": STRAINED}) == "degrees"


def _base(reader: Reader, sub: s.Node) -> Draft:
    if sub == s.Symbol("e"):
        return operations.apply("exp", constant(sympy.S.One))
    return operations.as_scalar(reader, reader.read(sub), "the base of a logarithm")


def in_its_base(reader: Reader, natural: Draft, operand: Draft) -> Draft:
    """A log with no base is natural, unless the notes speak of bits. That of a number may be in any usual base."""
    conventions = reader.scope.conventions
    if said := next((base for topic, base in _BASES.items() if reader.speaks_of(topic)), None):
        base = reader.ask("base", None, {said: NATURAL}, {"e": STRAINED})
    elif Convention.BASE_TWO in conventions:
        base = reader.ask("base", None, {"2": NATURAL}, {"e": STRAINED})
    elif Convention.BITS in conventions:
        base = reader.ask("base", None, {"e": NATURAL}, {"2": PLAUSIBLE})
    elif operand.number is not None and operand.number.is_Rational:
        base = reader.ask("base", None, {"e": NATURAL}, {"2": STRAINED, "10": STRAINED})
    else:
        return natural
    return _in_base(reader, natural, base)


def _in_base(reader: Reader, natural: Draft, base: str) -> Draft:
    if base == "e":
        return natural
    reader.remark(f"log is read in base {base}")
    return operations.divided(reader, natural, operations.apply("log", constant(sympy.Integer(base))))


def _under_one_law(reader: Reader, head: s.Node, fence: s.Fence | None) -> s.Fence | None:
    """The brackets of a moment, without what it is conditional on. Moments under one law obey the usual rules."""
    sub = head.sub if isinstance(head, s.Script) else None
    law: tuple[s.Node, ...] = () if sub is None or (reader.progress.strict and not s.children(sub)) else (sub,)
    law += tuple(node for node in s.walk(head)[:2] if isinstance(node, s.Symbol) and node.accents)  # of a sample
    if fence and "|" in fence.separators:
        cut = fence.separators.index("|")
        law += fence.items[cut + 1 :]
        fence = replace(fence, items=fence.items[: cut + 1], separators=fence.separators[:cut])
    reader.average_under(law)
    return fence


def _reaches_on(reader: Reader, key: str, tokens: Tokens) -> bool:
    """Whether the brackets after a function are only the start of its argument, as in tr (A + B) C."""
    first = tokens[0]
    goes_on = len(tokens) > 1 and isinstance(tokens[1], s.Node) and not _is_operator(reader, tokens[1])
    if isinstance(first, s.Script) and first.sup is not None and key != "softmax":
        is_lone = reader.scope.survey.mention(bare(first.base)) is not None  # which needs no brackets to be raised
        costs = {"outside": NATURAL, "inside": STRAINED if is_lone else PLAUSIBLE}
        return reader.ask("power after a function", (key, first), costs) == "inside"
    return goes_on and reader.ask("argument", (key, first), {"brackets": NATURAL}, {"more": STRAINED}) == "more"


def _is_operator(reader: Reader, token: Token) -> bool:
    return isinstance(token, s.Node) and (
        function_at(reader, token, "") is not None or sums.operator_of(token) is not None
    )


def _unbracketed(reader: Reader, key: str, tokens: Tokens, factor: Take) -> Taken:
    """The argument of a function that has no brackets: all up to the next function or written operator."""
    factors: list[Draft] = []
    while tokens:
        if factors and key == "log" and _log_goes_on(reader, tokens):
            tokens = tokens[isinstance(tokens[0], str) :]
        elif isinstance(tokens[0], str) or (factors and _ends_argument(reader, key, factors, tokens)):
            break
        draft, rest = factor(reader, tokens)
        factors.append(reader.at(syntax_of(tokens[: len(tokens) - len(rest)]), draft))
        tokens = rest
    if not factors:
        raise Unreadable(f"{key} has nothing to act on")
    return operations.multiplied(reader, factors), tokens


def _ends_argument(reader: Reader, key: str, factors: list[Draft], tokens: Tokens) -> bool:
    if _is_operator(reader, tokens[0]):
        return True
    if len(factors) > 1 or fence_of(factors[0].node or ""):
        return False
    costs = {"more": NATURAL, "one": PLAUSIBLE if any(map(fence_of, tokens)) else STRAINED}
    if fence_of(tokens[0]) and fence_of(items_of(factors[0].node or s.Empty())[-1]):  # as in log p(x) (r - b)
        costs = {"one": NATURAL, "more": STRAINED}
    is_call = len(tokens) > 1 and fence_of(tokens[1]) is not None  # the q(z) after each logarithm is read alike
    return reader.ask("argument", (key, tokens[0], "after") if is_call else (key, factors[0].node), costs) == "one"


def _log_goes_on(reader: Reader, tokens: Tokens) -> bool:
    """Whether a logarithm takes in an exponential or a product after its first factor, as it does of a density."""
    following = tokens[1] if tokens[0] in TIMES and len(tokens) > 1 else tokens[0]
    if isinstance(following, str) or not (following == s.Word("exp") or sums.operator_of(following) == "prod"):
        return False
    return reader.ask("logarithm", None, {"stops": PLAUSIBLE}, {"goes on": NATURAL}) == "goes on"
