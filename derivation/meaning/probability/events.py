"""Events, with their complements, unions and intersections, as sums over what is true of each simple event."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

from derivation import terms as t
from derivation.frozen import frozen
from derivation.meaning.context import Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import Name, bare, items_of, letters_in, without_superscript
from derivation.meaning.probability.state import Slot
from derivation.meaning.reasons import Gap, Gravity
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_MOST_EVENTS = 4
_NEGATIONS = {"<=": ">", "<": ">=", "!=": "="}
_COMPLEMENTS = (s.Symbol("c"), s.Symbol("C"), s.Symbol("c", "roman"), s.Symbol("c", "sans"), s.Label("'"), s.Word("c"))
POSITIVE, NEGATIVE = RESULTS = s.Label("+"), s.Label("-")  # of a test
_JOINED: dict[str, Callable[[bool, bool], bool]] = {
    **dict.fromkeys(("cap", "wedge"), lambda a, b: a and b),
    **dict.fromkeys(("cup", "vee"), lambda a, b: a or b),
    "setminus": lambda a, b: a and not b,
}


@frozen
class Event:
    simple: tuple[s.Node, ...]
    holds: Callable[[Mapping[s.Node, bool]], bool]


def _complemented(node: s.Node) -> s.Node | None:
    """The A of its complement."""
    match node:
        case s.Word(text) if text.startswith(("not ", "no ")):
            return s.Word(text.partition(" ")[2])
        case s.Label("-"):
            return POSITIVE
        case s.Script(_, _, sup) if sup in _COMPLEMENTS:
            return without_superscript(node)
        case s.Symbol(letter, font, ("bar",)):
            return s.Symbol(letter, font)
        case s.Script(s.Symbol(letter, font, ("bar",)), sub, None):
            return s.Script(s.Symbol(letter, font), sub)
        case s.Accent("bar", body) | s.Juxtaposition((s.Word("not"), body)):
            return body
        case s.Relation(sides, (sign,)) if sign in _NEGATIONS and sign != "!=":
            return s.Relation(sides, (_NEGATIONS[sign],))
    return None


def complements(node: s.Node) -> list[s.Node]:
    """The ways in which the complement of an event may be written."""
    if (inner := _complemented(node)) is not None:
        return [inner]
    if not isinstance(node, s.Symbol):
        return []
    return [s.Symbol(node.letter, node.font, ("bar",)), *(s.Script(node, None, mark) for mark in _COMPLEMENTS)]


def _operands(node: s.Node) -> tuple[Sequence[s.Node], Sequence[str]]:
    if isinstance(node, s.Infix) and set(node.operators) <= _JOINED.keys():
        return node.operands, node.operators
    items = items_of(node)
    return (items, ["cap"] * (len(items) - 1)) if items[1:] and all(map(_is_set, items)) else ((), ())


def _is_set(node: s.Node) -> bool:
    core = next((each for each in s.walk(node) if isinstance(each, s.Symbol | s.Word | s.Number)), None)
    return isinstance(core, s.Symbol) and core.letter.isupper()


def is_compound(node: s.Node) -> bool:
    """Whether it can only be an event: a complement, a union, an intersection or an inequality."""
    node = bare(node)
    if isinstance(node, s.Relation | s.Label):
        return node.signs != ("=",) if isinstance(node, s.Relation) else node in RESULTS
    is_negated = isinstance(node, s.Juxtaposition) and node.items[0] == s.Word("not")
    return is_negated or bool(_operands(node)[0]) or (_complemented(node) is not None and _is_set(node))


def event_of(node: s.Node) -> Event:
    node = bare(node.items[0] if isinstance(node, s.Fence) and len(node.items) == 1 else node)
    if (inner := _complemented(node)) is not None:
        opposite = event_of(inner)
        return Event(opposite.simple, lambda truth: not opposite.holds(truth))
    operands, operators = _operands(node)
    if not operands:
        return Event((node,), lambda truth: truth[node])
    if len(set(operators)) > 1:
        raise Unreadable("unions and intersections are mixed without brackets", at=node.span)
    first, *others = parts = list(map(event_of, operands))

    def holds(truth: Mapping[s.Node, bool]) -> bool:
        value = first.holds(truth)
        for part in others:
            value = _JOINED[operators[0]](value, part.holds(truth))
        return value

    return Event(tuple(dict.fromkeys(each for part in parts for each in part.simple)), holds)


def cases(events: Sequence[Event]) -> list[dict[s.Node, bool]]:
    """The ways for the simple events to be true or false so that all of these hold."""
    simple = tuple(dict.fromkeys(each for event in events for each in event.simple))
    if len(simple) > _MOST_EVENTS:
        raise Unreadable(f"a probability of more than {_MOST_EVENTS} events is not supported")
    truths = (dict(zip(simple, values, strict=True)) for values in product((True, False), repeat=len(simple)))
    return [truth for truth in truths if all(event.holds(truth) for event in events)]


def event_slot(reader: Reader, node: s.Node, is_true: bool) -> Slot:
    if (named := reader.scope.survey.mention(node)) and not named.powers:
        name, indices = named.name, tuple(integer(reader, index) for index in named.indices)
    else:
        if reader.progress.varies or not reader.scope.survey.names(node).isdisjoint(reader.arguments):
            raise Unreadable(f"it is not known how the probability of {unparse(node)} varies", at=node.span)
        if node != POSITIVE:
            reader.doubt(f"{unparse(node)} is read as an event of which nothing is known", Gap.LAW, Gravity.GRAVE)
        name = Name(f"[{unparse(node)}]", "density")
        indices = tuple(reader.indices[letter] for letter in letters_in(node) if letter in reader.indices)
    both = (t.Constant(0), t.Constant(1))
    return Slot(name, indices, lambda: both[is_true], listed=lambda: both, is_event=True)
