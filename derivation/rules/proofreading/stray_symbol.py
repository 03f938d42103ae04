r"""A letter that stands where another is meant: `f(u) = x^2`, or "where c is" after a formula that has b and no c."""

import re
from collections.abc import Iterator
from itertools import pairwise

from derivation.meaning import customs
from derivation.meaning.names import ZERO, bare, items_of, unbolded
from derivation.rules import sentences
from derivation.rules.proofreading.letters import Place, Use, is_sum
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.notes.document import Prose

_INTRODUCING = re.compile(r"(where|here|and|,|其中|这里|，)\W*$", re.IGNORECASE)
_DESCRIBING = re.compile(r"\s*(is|are|denotes?|represents?|是|为|表示)")
_SENTENCE = 12  # blocks between a display and a symbol that is explained after it
_MEMORY = 60  # blocks in which a symbol that was written counts as known


def stray_symbols(written: Written, notes: Notes) -> Iterator[Suspicion]:
    for equation in written.equations:
        yield from _for_the_argument(equation, written)
        yield from _for_the_variable(equation)
    yield from _explained_in_vain(written, notes)


def _for_the_argument(equation: s.Statement, written: Written) -> Iterator[Suspicion]:
    """The argument of a function is not in its formula, and another variable is."""
    match items_of(equation.sides[0]), equation.sides[1:]:
        case (head, s.Fence("(", ")", (s.Symbol() as argument, *others))), (body,) if written.survey.mention(head):
            known = {use.letter.lower() for use in written.uses_in(equation.sides[0])}
            uses = list(written.uses_in(body))
        case _:
            return
    if any(use.symbol.letter.lower() == argument.letter.lower() for use in uses) or written.survey.mention(body):
        return
    strays = [use for use in uses if use.is_free and use.letter.lower() not in known and use.place is not Place.LIMIT]
    match items_of(body):
        case (_, s.Fence("(", ")", (s.Symbol() as point, *_), ("|" | ";", *_))):
            strays = [use for use in strays if use.node is point]
        case _ if not others and _is_plain_function(head, argument, body) and len(written.statements) == 1:
            strays = [use for use in strays if use.letter in customs.POINT]
        case _:
            return
    if len({use.letter for use in strays}) == 1 and not any(getattr(use.node, "sub", None) for use in strays):
        own, other = unparse(argument), unparse(strays[0].symbol)
        yield Suspicion(
            strays[0].symbol, f"the left side is a function of {own}, but the right has {other} and no {own}"
        )


def _is_plain_function(head: s.Node, argument: s.Symbol, body: s.Node) -> bool:
    """Not a moment, nor a density after a change of variable, nor one function in terms of another."""
    is_letter = isinstance(head, s.Symbol) and not head.font and head.letter not in ("E", "p", "P")
    calls = (node for node in s.walk(body) if isinstance(node, s.Juxtaposition))
    is_composed = any(
        isinstance(item, s.Fence) and isinstance(item.items[:1] and item.items[0], s.Symbol)
        for call in calls
        for item in call.items[1:]
    )
    return is_letter and argument.letter in customs.POINT and not is_composed


def _for_the_variable(equation: s.Statement) -> Iterator[Suspicion]:
    """A derivative is worked out, or put as a product of derivatives, and none of those is by its variable."""
    for left, right in pairwise(equation.sides):
        factors = [each for each in _factors(right) if not is_sum(each)]
        if (own := _variable(left)) is None or not factors or _is_a_bias(own):
            continue
        is_applied = len(factors) == 2 and getattr(factors[0], "numerator", None) == s.Operator("partial")
        variables = [_variable(each) for each in (factors[:1] if is_applied else factors)]
        others = [each for each in s.walk(right) if _variable(each)]
        if len(factors) > 1 and all(variables) and not any(_variable(each) == own for each in others):
            message = f"the derivative on the left is by {unparse(own)}, and none on the right is"
            yield Suspicion(others[0 if is_applied else -1], message)


def _factors(node: s.Node) -> list[s.Node]:
    return [each for operand in (node.operands if isinstance(node, s.Infix) else (node,)) for each in items_of(operand)]


def _variable(node: s.Node) -> s.Node | None:
    """That of a partial derivative, whatever its font."""
    under = items_of(node.denominator) if isinstance(node, s.Fraction) else ()
    return unbolded(bare(under[1])) if len(under) == 2 and under[0] == s.Operator("partial") else None


def _is_a_bias(variable: s.Node) -> bool:
    """The last factor of its chain rule is 1, and is left out."""
    return any(getattr(each, "letter", "") in ("b", "c", "beta", "theta") or each == ZERO for each in s.walk(variable))


def _explained_in_vain(written: Written, notes: Notes) -> Iterator[Suspicion]:
    """The words after a display explain a symbol that it lacks, while a like one in it is never explained."""
    if (explained := _explained(written, notes)) is None:
        return
    display = next((each for each in reversed(notes.around(written, _SENTENCE, 0)) if each.formula.display), None)
    if (
        display is None
        or not display.equations
        or explained.symbol.letter in {each.rstrip("'") for each in display.letters}
    ):
        return
    following = sentences.trailing(notes.blocks, display.position)
    if written.position not in following:
        return
    others = [each for each in notes.around(display, _MEMORY, _SENTENCE * 2) if each is not written]
    known = {letter for each in others for letter in each.letters}
    subjects = {use.letter for use in display.uses_in(*(each.sides[0] for each in display.statements))}
    unexplained = known | subjects | {use.letter for use in written.uses_in(*written.sides)}
    rivals = [
        uses[0]
        for letter, uses in display.letters.items()
        if letter not in unexplained and _is_like(uses[0], explained)
    ]
    if explained.letter not in known and len(rivals) == 1:
        own, other = unparse(explained.node), unparse(rivals[0].node)
        message = f"the formula above has no {own}, and nothing explains its {other}"
        yield Suspicion(explained.symbol, message, rivals[0].symbol)


def _explained(written: Written, notes: Notes) -> Use | None:
    """The x of "where x = 1" or "and x is"."""
    if written.formula.display or not written.statements or not written.position:
        return None
    before, *after = notes.blocks[written.position - 1], *notes.blocks[written.position + 1 : written.position + 2]
    is_described = any(isinstance(each, Prose) and _DESCRIBING.match(each.text) for each in after)
    if not (isinstance(before, Prose) and _INTRODUCING.search(before.text[-20:])):
        return None
    first = written.statements[0]
    use = next(written.uses_in(first.sides[0]), None)
    return use if use and use.node is items_of(first.sides[0])[0] and (first.signs or is_described) else None


def _is_like(one: Use, other: Use) -> bool:
    """Whether two symbols are written alike but for their letters. A capital may stand for its small letter's kind."""
    marks = [
        (use.symbol.font, use.symbol.accents, use.letter.count("'"), getattr(use.node, "sub", None))
        for use in (one, other)
    ]
    is_constant = one.letter in ("d", "e", "pi", "infty", "E", "I", "T")
    return marks[0] == marks[1] and one.place is Place.OPERAND and one.is_free and not is_constant
