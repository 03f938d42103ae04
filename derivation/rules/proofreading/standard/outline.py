r"""An expression as arithmetic on numbers, so that two spellings of one formula have the same value.

Matrices are numbers here, a transpose does nothing, and a sum has two terms. All else that is written, such as
`p(x | y)` or `\nabla L`, is a Quantity. An outline only tells formulas apart: no verdict rests on one.
"""

import cmath
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

from derivation.meaning import customs
from derivation.meaning.names import (
    MINUS_ONE,
    TRANSPOSE,
    UNIT,
    ZERO,
    bare,
    items_of,
    joined,
    letter_of,
    letters_in,
    without_superscript,
)
from derivation.meaning.sums import bound_letters, operator_of
from derivation.syntax.latex import syntax as s


class Quantity(NamedTuple):
    node: s.Node
    is_running: bool  # it differs from term to term of a sum


class Operation(NamedTuple):
    name: str  # "+", "*", "^", "sum", or a key of FUNCTIONS
    operands: "tuple[Outline, ...]"


Outline = float | Quantity | Operation
Values = Mapping[Quantity, tuple[float, float]]

FUNCTIONS: Mapping[str, Callable[[complex], complex]] = {
    "-": lambda x: -x,
    "exp": cmath.exp,
    "log": cmath.log,
    "sin": cmath.sin,
    "cos": cmath.cos,
    "abs": lambda x: cmath.sqrt(x * x + x**4),  # even, and not undone by a square
    "!": lambda x: 2 + x * cmath.exp(x),
    "E": lambda x: x + x**3 / 7,  # of more than a name
    "max": lambda x: cmath.log(1 + 2 * cmath.exp(x)),  # of 0 and its operand
    "softmax": lambda x: cmath.exp(x) / (3 + cmath.exp(x)),
}
_WORDS = {"ln": "log", "lg": "log", "Softmax": "softmax"} | {
    name: name for name in FUNCTIONS if name not in ("max", "E")
}
_COUNTS = frozenset(("TP", "TN", "FP", "FN", "SS", "SE", "SD"))  # two letters that are one name
_RATES = frozenset(("alpha", "beta", "delta", "gamma", "lambda", "rho"))  # a letter above one is a power
_TIMES = frozenset(("cdot", "times", "*", "odot", "circ"))


class NoOutline(Exception):
    """The expression holds notation that is no arithmetic."""


def outline(node: s.Node, running: frozenset[str] = frozenset()) -> Outline:
    """`running` are the indices of the sums that it stands under."""
    match node := bare(node):
        case s.Number(value):
            return float(value)
        case s.Sum():
            return Operation("+", tuple(_terms(node.terms, node.signs, running)))
        case s.Fraction(over, under) if not is_derivative(node):
            return Operation("*", (outline(over, running), power(outline(under, running), -1.0)))
        case s.Root(body, None):
            return power(outline(body, running), 0.5)
        case s.Fence("[" | "{", _, (body,)) | s.Brace(body):
            return outline(body, running)
        case s.Fence("|" | "||", _, (body,)):
            return Operation("abs", (outline(body, running),))
        case s.Script(s.Fence("|" | "||") as norm, s.Node(), sup):
            return outline(norm if sup is None else s.Script(norm, None, sup), running)
        case s.Script(sup=s.Label("!")):
            return Operation("!", (outline(without_superscript(node), running),))
        case s.Script(s.Symbol("e"), None, s.Node() as exponent):
            return Operation("exp", (outline(exponent, running),))
        case s.Script(sup=s.Node() as sup) if _is_exponent(node):
            base = outline(without_superscript(node), running)
            return base if sup in (TRANSPOSE, s.Label("'")) else power(base, outline(sup, running))
        case s.Juxtaposition() | s.Infix():
            return Operation("*", tuple(_factors(_flat(node), running)))
        case s.Symbol("I"):
            return 1.0
        case s.Symbol("pi"):
            return cmath.pi
        case s.Symbol() | s.Word() | s.Script() | s.Accent() | s.Fraction() | s.Fence("<"):
            return _quantity(node, running)
    raise NoOutline


def power(base: Outline, exponent: Outline) -> Operation:
    return Operation("^", (base, exponent))


def quantities(tree: Outline) -> list[Quantity]:
    if isinstance(tree, Operation):
        return list(dict.fromkeys(each for operand in tree.operands for each in quantities(operand)))
    return [tree] if isinstance(tree, Quantity) else []


def size(tree: Outline) -> int:
    """How many quantities, numbers and sums are written in it."""
    return sum(map(size, tree.operands), tree.name == "sum") if isinstance(tree, Operation) else 1


def value_of(tree: Outline, values: Values, term: int = 0) -> complex:
    """Raises ArithmeticError or ValueError where it has none."""
    if not isinstance(tree, Operation):
        return complex(values[tree][term * tree.is_running] if isinstance(tree, Quantity) else tree)
    if tree.name == "sum":
        return value_of(tree.operands[0], values, 0) + value_of(tree.operands[0], values, 1)
    operands = [value_of(each, values, term) + 0j for each in tree.operands]
    match tree.name:
        case "+":
            return sum(operands)
        case "*":
            return prod(operands)
        case "^":
            return operands[0] ** operands[1]
    return FUNCTIONS[tree.name](operands[0])


def is_derivative(node: s.Node) -> bool:
    first = items_of(node)[0]
    if isinstance(first, s.Fraction):
        heads = [s.walk(items_of(part)[0])[:2] for part in s.children(first)]
        is_marked = all(any(each == s.Operator("partial") or letter_of(each) == "d" for each in own) for own in heads)
        return is_marked and isinstance(first.denominator, s.Juxtaposition)
    return operator_of(first) in ("nabla", "partial")


def _quantity(node: s.Node, running: frozenset[str]) -> Quantity:
    symbols = (each.letter for each in s.walk(node) if isinstance(each, s.Symbol))
    return Quantity(node, not running.isdisjoint((*letters_in(node), *symbols)))


def _is_exponent(script: s.Script) -> bool:
    """A prime is a transpose only on a capital or on brackets."""
    base = bare(script.base)
    if script.sup == s.Label("'"):
        return not isinstance(base, s.Symbol) or base.letter.isupper()
    is_number = not letters_in(script.sup or script) and not isinstance(script.sup, s.Label | s.Word | s.Fence)
    is_plain = isinstance(base, s.Symbol) and base.letter not in _RATES
    return script.sup == TRANSPOSE or is_number or not (is_plain or isinstance(script.sup, s.Label | s.Fence))


def _terms(terms: Sequence[s.Node], signs: Sequence[str], running: frozenset[str]) -> Iterator[Outline]:
    """A sum with no brackets reaches over the later terms, if they hold its index and no sum."""
    for at, (term, sign) in enumerate(zip(terms, signs, strict=True)):
        items, later = _flat(term), [each for other in terms[at + 1 :] for each in s.walk(other)]
        start = next((place for place, item in enumerate(items[:-1], 1) if operator_of(item) == "sum"), 0)
        is_open = start and s.Operator("sum") not in later
        if reaches := is_open and not bound_letters(items[start - 1]).isdisjoint(map(letter_of, later)):
            body = s.Sum((joined(tuple(items[start:])), *terms[at + 1 :]), ("+", *signs[at + 1 :]))
            term = s.Juxtaposition((*items[:start], body))
        found = outline(term, running)
        yield Operation("-", (found,)) if sign == "-" else found
        if reaches:
            return


def _flat(node: s.Node) -> list[s.Node]:
    """The factors of a product. A slash divides by all that follows it, as far as a sum or a function."""
    if not isinstance(node, s.Infix):
        return list(items_of(node))
    found = _flat(node.operands[0])
    for operator, operand in zip(node.operators, node.operands[1:], strict=True):
        items = items_of(operand)
        if operator == "/":
            ends = (at for at, each in enumerate(items) if at and (operator_of(each) or isinstance(each, s.Word)))
            end = next(ends, len(items))
            found += [s.Fraction(UNIT, joined(items[:end])), *items[end:]]
        elif operator in _TIMES:
            found += [s.Group(items[0]), *items[1:]] if _brackets(items[0]) else items  # which are no argument
        else:
            raise NoOutline
    return found


def _factors(items: Sequence[s.Node], running: frozenset[str]) -> Iterator[Outline]:
    while items:
        factor, count = _first_factor(items[0], items[1:], running)
        yield factor
        items = items[1 + count :]


def _first_factor(head: s.Node, rest: Sequence[s.Node], running: frozenset[str]) -> tuple[Outline, int]:
    """With the number of the later items that it takes up."""
    if not rest:
        return outline(head, running), 0
    word = getattr(head.base if isinstance(head, s.Script) and head.sup is None else head, "text", "")
    call = _brackets(rest[0])
    count = 2 if not call and rest[1:] and _is_call(*rest[:2]) else 1  # of an operand such as `x` or `f(x)`
    letters = "".join(getattr(each, "letter", "?") for each in (head, rest[0]))
    if operator_of(head) == "sum":
        inner = running | (bound_letters(head) or customs.CASE_INDEX.set)
        return Operation("sum", (Operation("*", tuple(_factors(rest, inner))),)), len(rest)
    if operator_of(head) == "int" and rest[2:] and letter_of(rest[-2]) == "d":
        inner = running | {each.letter for each in s.walk(rest[-1]) if isinstance(each, s.Symbol)}
        return Operation("sum", (Operation("*", tuple(_factors(rest[:-2], inner))),)), len(rest)
    if isinstance(head, s.Script) and isinstance(head.sup, s.Number) and call and _is_call(head, call):
        called, _ = _first_factor(without_superscript(head), rest[:1], running)
        return power(called, float(head.sup.value)), 1
    if call and call is rest[0] and _is_a_mean(head, call):
        return Operation("E", (outline(call.items[0], running),)), 1
    if word == "max" and call and call.items[:-1] == (ZERO,):
        return Operation("max", (outline(call.items[1], running),)), 1
    if word in _WORDS:
        return Operation(_WORDS[word], (outline(joined(tuple(rest[:count])), running),)), count
    if letters in _COUNTS:
        return _quantity(s.Word(letters), running), 1
    if word in ("max", "min") or head == s.Symbol("Delta") or _takes_an_operand(head):
        if count == 2 and getattr(rest[1], "sup", None) == MINUS_ONE:  # the inverse of a Hessian, as it is written
            return power(_quantity(s.Juxtaposition((head, rest[0], s.children(rest[1])[0])), running), -1.0), count
        return _quantity(s.Juxtaposition((head, *rest[:count])), running), count
    if call and _is_call(head, rest[0]):
        called, exponent = _quantity(s.Juxtaposition((head, call)), running), getattr(rest[0], "sup", None)
        return called if exponent is None or exponent == TRANSPOSE else power(called, outline(exponent, running)), 1
    return outline(head, running), 0


def _is_a_mean(head: s.Node, call: s.Fence) -> bool:
    """`E[X]` is a quantity, and `E[X^2]` an operation."""
    letter = getattr(head.base if isinstance(head, s.Script) else head, "letter", "")
    inside = call.items[0] if len(call.items) == 1 else s.Symbol("X")
    return letter == "E" and not isinstance(inside, s.Symbol) and getattr(inside, "sup", inside) is not None


def _takes_an_operand(head: s.Node) -> bool:
    return is_derivative(head) and not (isinstance(head, s.Fraction) and items_of(head.numerator)[1:])


def _brackets(node: s.Node) -> s.Fence | None:
    fence = node.base if isinstance(node, s.Script) and node.sub is None else node
    return fence if isinstance(fence, s.Fence) and fence.open in ("(", "[") else None


def _is_call(head: s.Node, argument: s.Node) -> bool:
    """A name before a list, a lone name or a call is a function. Before more, only if it is one by custom."""
    while isinstance(head, s.Script):
        head = bare(head.base)
    if (call := _brackets(argument)) is None or not isinstance(head, s.Symbol | s.Word):
        return False
    if isinstance(head, s.Word) or len(call.items) != 1 or head.letter in (*customs.SURE_FUNCTION.letters, "E"):
        return True
    inner, *rest = items_of(call.items[0])
    is_composed = len(rest) == 1 and _is_call(inner, rest[0])
    is_function = is_composed or head.letter in customs.FUNCTION or head.letter in customs.LAW
    return not isinstance(call.items[0], s.Sum if is_function else s.Sum | s.Juxtaposition | s.Fraction | s.Infix)
