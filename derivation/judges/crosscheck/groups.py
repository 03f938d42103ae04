"""Connected components."""

from collections.abc import Callable, Hashable, Iterable, Set
from typing import TypeVar

T = TypeVar("T")


def linked(items: Iterable[T], links: Callable[[T], Set[Hashable]]) -> list[tuple[T, ...]]:
    """The items in groups, such that two that share a link are in one group. Their order is kept."""
    groups: list[tuple[set[Hashable], list[tuple[int, T]]]] = []
    for place, item in enumerate(items):
        joined, members, apart = set(links(item)), [(place, item)], []
        for group in groups:
            if group[0].isdisjoint(joined):
                apart.append(group)
            else:
                joined |= group[0]
                members += group[1]
        groups = [*apart, (joined, sorted(members, key=lambda member: member[0]))]
    return [tuple(item for _, item in members) for _, members in groups]
