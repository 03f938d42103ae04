"""The probabilities of events that follow from those which the notes give as numbers.

Each given probability, conditional or not, is a linear equation in the chances of the ways in which the simple events
can be true or false. Another is determined where elimination leaves its numerator a multiple of its denominator.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from derivation.meaning.analysis.approximations import exact_value
from derivation.meaning.names import is_numeral, items_of
from derivation.meaning.probability.arguments import parted
from derivation.meaning.probability.calls import ONE_LAW
from derivation.meaning.probability.events import POSITIVE, Event, event_of
from derivation.meaning.records import Definition
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality

_MOST_EVENTS = 6
Row = list[Fraction]  # a coefficient for each way


class _Chance(NamedTuple):
    subjects: tuple[Event, ...]
    conditions: tuple[Event, ...]

    @property
    def simple(self) -> set[s.Node]:
        return {each for event in (*self.subjects, *self.conditions) for each in event.simple}


class _Given(NamedTuple):
    chance: _Chance
    value: Fraction
    said: Definition


def _is_simple(scope: Scope, node: s.Node) -> bool:
    """A name, a word or a sign, or an equation such as X = 1."""
    if isinstance(node, s.Relation):
        return node.signs == ("=",) and is_numeral(node.sides[1]) and scope.survey.mention(node.sides[0]) is not None
    named = scope.survey.mention(node)
    is_name = named and (named.name.is_capital or named.name.font == "word") and all(map(is_numeral, named.indices))
    return node == POSITIVE or bool(is_name and named and not named.powers)


def _chance(scope: Scope, head: s.Node, fence: s.Node) -> _Chance | None:
    if getattr(head, "letter", getattr(head, "text", "")) not in ONE_LAW or not isinstance(fence, s.Fence):
        return None
    if any(isinstance(each, s.Dots) for each in fence.items) or ";" in fence.separators or _is_mixed(fence):
        return None
    found = _Chance(*(tuple(map(event_of, nodes)) for nodes in parted(fence)))
    return found if all(_is_simple(scope, each) for each in found.simple) else None


def _is_mixed(fence: s.Fence) -> bool:
    return any(isinstance(each, s.Infix) and len({*each.operators}) > 1 for each in s.walk(fence))


@remembered
def _given(scope: Scope) -> list[_Given]:
    """Those of the last section that has any, and since one was last revised: a new problem may reuse the letters."""
    found = [
        _Given(chance, value, said)
        for name, definitions in scope.definitions.items()
        for said in (definitions if name.font == "density" else ())
        if len(call := items_of(said.head or s.Empty())) == 2
        and (value := exact_value(said.body)) is not None
        and (chance := _chance(scope, *call))
    ]
    last = max((each.said.place.section for each in found), default=0)
    start = max((each.said.place.paragraph for each in found if each.said.is_revised), default=0)
    return [each for each in found if each.said.place.section == last and each.said.place.paragraph >= start]


def _alternatives(given: Sequence[_Given], simple: Sequence[s.Node]) -> Iterator[tuple[list[s.Node], bool]]:
    """The groups of events of which at most one happens, and whether one must.

    They are the values of one variable, or else the causes of one event, if their probabilities sum to 1.
    """
    alone = {each.chance.subjects[0].simple[0]: each.value for each in given if _is_plain(each.chance)}
    values: dict[s.Node, list[s.Node]] = {}
    for event in (each for each in simple if isinstance(each, s.Relation)):
        values.setdefault(event.sides[0], []).append(event)
    yield from ((group, sum(alone.get(each, 0) for each in group) == 1) for group in values.values())
    causes: dict[tuple[s.Node, ...], dict[s.Node, None]] = {}
    for subjects, conditions in (each.chance for each in given):
        if len(subjects) == 1 and _is_plain(_Chance(conditions, ())):
            causes.setdefault(subjects[0].simple, {})[conditions[0].simple[0]] = None
    for group in causes.values():
        if len(group) > 1 and group.keys() <= alone.keys() and sum(map(alone.__getitem__, group)) == 1:
            yield list(group), True


def _is_plain(chance: _Chance) -> bool:
    """Whether it is of one simple event, and not of its complement."""
    (first, *others), conditions = chance if chance.subjects else ((None,), ())
    return bool(
        first and not (others or conditions) and len(first.simple) == 1 and first.holds({first.simple[0]: True})
    )


class _System:
    def __init__(self, simple: Sequence[s.Node], groups: Sequence[tuple[list[s.Node], bool]]) -> None:
        ways = (dict(zip(simple, each, strict=True)) for each in product((True, False), repeat=len(simple)))
        self.ways = [way for way in ways if all(must <= sum(map(way.__getitem__, x)) <= 1 for x, must in groups)]
        self.pivots: list[tuple[int, Row]] = []

    def _row(self, events: Sequence[Event]) -> Row:
        return [Fraction(all(each.holds(way) for each in events)) for way in self.ways]

    def _reduced(self, row: Row) -> Row:
        for at, pivot in self.pivots:
            row = [a - row[at] * b for a, b in zip(row, pivot, strict=True)] if row[at] else row
        return row

    def add(self, chance: _Chance, value: Fraction) -> None:
        above, below = self._row(chance.subjects + chance.conditions), self._row(chance.conditions)
        row = self._reduced([a - value * b for a, b in zip(above, below, strict=True)])
        if (at := next((at for at, each in enumerate(row) if each), None)) is not None:
            self.pivots.append((at, [each / row[at] for each in row]))

    def value(self, chance: _Chance) -> Fraction | None:
        """None too where the equations contradict each other, which leaves nothing of the denominator."""
        above, below = (self._reduced(self._row(each + chance.conditions)) for each in (chance.subjects, ()))
        ratio = next((a / b for a, b in zip(above, below, strict=True) if b), None)
        is_multiple = ratio is not None and all(a == ratio * b for a, b in zip(above, below, strict=True))
        return ratio if is_multiple and any(self._reduced(self._row(()))) else None


def _listed(node: s.Node) -> Sequence[s.Node]:
    return node.items if isinstance(node, s.Sequence) else (node,)


def _independent(scope: Scope, system: _System, simple: Sequence[s.Node]) -> None:
    """Each event of such a list has its own probability, whatever is true of those before it."""
    for said in (each for each in scope.assumptions if each.quality == Quality.INDEPENDENT):
        members = [each for node in said.nodes for each in _listed(node) if each in simple]
        for at, member in enumerate(members):
            if (value := system.value(_Chance((event_of(member),), ()))) is not None:
                for truths in product((True, False), repeat=at):
                    before = dict(zip(members, truths, strict=False))
                    case = Event(tuple(before), lambda way, own=before: own.items() <= way.items())  # type: ignore[misc]
                    system.add(_Chance((event_of(member),), (case,)), value)


@remembered
def determined(scope: Scope, head: s.Node, fence: s.Fence) -> tuple[Fraction, list[Definition]] | None:
    """The value of a probability that was not given itself, with what it follows from."""
    given = _given(scope)
    wanted = _chance(scope, head, fence) if given else None
    if not wanted or any(items_of(each.said.head or fence)[-1] == fence for each in given):
        return None
    simple = list(
        dict.fromkeys(x for each in (*(y.chance for y in given), wanted) for x in sorted(each.simple, key=repr))
    )
    if len(simple) > _MOST_EVENTS:
        return None
    system = _System(simple, list(_alternatives(given, simple)))
    for each in given:
        system.add(each.chance, each.value)
    _independent(scope, system, simple)
    value = system.value(wanted)
    return (value, [each.said for each in given]) if value is not None and 0 <= value <= 1 else None
