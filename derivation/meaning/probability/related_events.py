"""Events that the notes call disjoint, or of which one lies in another.

Such an event is read as a free one, cut down to where it may happen: B less A, or A and B. Every joint law that meets
the condition arises in this way, and no other does.
"""

from collections.abc import Iterator, Mapping

from derivation.meaning.context import Reader
from derivation.meaning.probability.events import Event, event_of
from derivation.meaning.records import Attribution
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality


def _limits(reader: Reader, event: s.Node) -> Iterator[tuple[s.Node, bool]]:
    """Each other event of the step that must be true, or false, for this one to happen."""
    scope = reader.scope
    for said in scope.assumptions:
        match said.content:
            case Attribution(Quality.EXCLUSIVE, listed) if event in listed:
                others, truth = listed[: listed.index(event)], False
            case Attribution(Quality.CONTAINED, (part,), s.Node() as whole) if part == event:
                others, truth = (whole,), True
            case _:
                continue
        for other in () if scope.is_stale(said.place) else others:
            if scope.survey.names(other) <= reader.progress.present:
                reader.remark(f"{said.text}{said.place}")
                yield other, truth


def _cut_down(reader: Reader, event: s.Node, seen: frozenset[s.Node]) -> Event:
    limits = [(_cut_down(reader, x, seen | {event}), truth) for x, truth in _limits(reader, event) if x not in seen]

    def holds(way: Mapping[s.Node, bool]) -> bool:
        return way[event] and all(other.holds(way) == truth for other, truth in limits)

    return Event(tuple(dict.fromkeys((event, *(each for other, _ in limits for each in other.simple)))), holds)


def related_event(reader: Reader, node: s.Node) -> Event:
    written = event_of(node)
    parts = {each: _cut_down(reader, each, frozenset()) for each in written.simple}
    simple = tuple(dict.fromkeys(each for part in parts.values() for each in part.simple))
    return Event(simple, lambda way: written.holds({each: part.holds(way) for each, part in parts.items()}))
