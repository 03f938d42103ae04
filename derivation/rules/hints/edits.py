"""The small edits of a step, likeliest first: one slip, the same slip wherever it recurs, or two slips."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from derivation.rules.hints import limits
from derivation.rules.hints.sites import Path, Role, Sides, Site, nested, put
from derivation.rules.hints.slips import SLIPS, Option
from derivation.rules.hints.trees import bare, transposed
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node

COMMONPLACE = 3.4  # the rarity past which an edit that happens to pass is no sign of a slip
_ON_THE_LEFT = 1.8  # a chain's left side was checked by the link before
_IN_A_SHARED_TERM = 2.5
_RECURRING = -0.1  # what is written twice is usually copied, slip and all
_PAIRED = 0.4


@dataclass(frozen=True)
class Remark:
    """One part of an edit, in words."""

    option: Option
    old: Node
    everywhere: bool = False


@dataclass(frozen=True)
class Edit:
    rarity: float
    changes: tuple[tuple[Path, Node], ...]
    remarks: tuple[Remark, ...]

    def applied(self, sides: Sides) -> Sides:
        for path, node in self.changes:
            sides = put(sides, path, node)
        return sides


def edits(found: list[Site], known: Vocabulary, *, ill_shaped: bool) -> list[Edit]:
    twins: dict[tuple[Role, Node], list[Site]] = {}
    for site in found:
        twins.setdefault((site.role, site.node), []).append(site)
    singles: list[Edit] = []
    alike: list[list[Edit]] = []
    for slip in SLIPS:
        base = slip.if_ill_shaped if ill_shaped else slip.if_false
        if base is not None:
            own = [
                edit
                for site in found
                if site.role is slip.role
                for option in slip.options(site, known)
                if option.node != site.node
                for edit in _placed(option, site, twins[site.role, site.node], base, ill_shaped)
            ]
            singles += own
            alike += [own] if slip.repeats else []
    singles += _turned_symbols(found, 1.6 if ill_shaped else 2.4)
    singles += _exchanged_symbols(found, known, (Role.SYMBOL,), 2.6)
    singles += _exchanged_symbols(found, known, (Role.INDEX, Role.EXPONENT), 2.6)
    doubles = [pair for group in (singles, *alike) for pair in _pairs(group, alike=group is not singles)]
    return sorted(singles + doubles, key=lambda edit: edit.rarity)


def _placed(option: Option, site: Site, twins: list[Site], base: float, ill_shaped: bool) -> Iterator[Edit]:
    """An edit of both sides of a false step would change its subject, so only an ill-shaped one gets those."""
    rarity = base + option.rarity + _ON_THE_LEFT * (site.path[0] == 0) + _IN_A_SHARED_TERM * site.settled
    yield Edit(rarity, ((site.path, option.node),), (Remark(option, site.node),))
    same_side = [twin for twin in twins if twin.path[0] == site.path[0]]
    if len(same_side) > 1 and site is same_side[0]:
        changes = tuple((twin.path, option.node) for twin in same_side)
        yield Edit(rarity + _RECURRING, changes, (Remark(option, site.node, everywhere=True),))
    if ill_shaped and len(twins) > len(same_side) and site is twins[0] and site.role in (Role.FACTOR, Role.PRODUCT):
        changes = tuple((twin.path, option.node) for twin in twins)
        yield Edit(rarity + _ON_THE_LEFT, changes, (Remark(option, site.node, everywhere=True),))


def _turned_symbols(found: list[Site], rarity: float) -> Iterator[Edit]:
    """A matrix that is used as its own transpose throughout, on the right or on both sides."""
    uses: dict[Node, list[Site]] = {}
    for site in found:
        if site.role is Role.FACTOR and isinstance(bare(site.node), syntax.Symbol):
            uses.setdefault(bare(site.node), []).append(site)
    for symbol, everywhere in uses.items():
        remark = Remark(Option(symbol, "transpose {}", (symbol,)), symbol, everywhere=True)
        for group, extra in (([site for site in everywhere if site.path[0] == 1], 0), (everywhere, 0.8)):
            if len(group) > 1:
                yield Edit(rarity + extra, tuple((site.path, transposed(site.node)) for site in group), (remark,))


def _exchanged_symbols(found: list[Site], known: Vocabulary, roles: tuple[Role, ...], rarity: float) -> Iterator[Edit]:
    """Two symbols of the right side that stand in each other's places."""
    places = [
        site for site in found if site.role in roles and site.path[0] == 1 and isinstance(site.node, syntax.Symbol)
    ]
    symbols = list(dict.fromkeys(site.node for site in places))[: limits.SYMBOLS]
    for first, second in combinations(symbols, 2):
        if known.shape(first) == known.shape(second):
            other = {first: second, second: first}
            changes = tuple((site.path, other[site.node]) for site in places if site.node in other)
            yield Edit(rarity, changes, (Remark(Option(first, "exchange {} and {}", (first, second)), first),))


def _pairs(group: list[Edit], *, alike: bool) -> Iterator[Edit]:
    """Two slips of one kind are little rarer than one."""
    plain = (edit for edit in group if len(edit.changes) == 1 and not isinstance(edit.changes[0][1], syntax.Symbol))
    likeliest = sorted(group if alike else plain, key=lambda edit: edit.rarity)[
        : limits.PAIRED // 2 if alike else limits.PAIRED
    ]
    for first, second in combinations(likeliest, 2):
        one_side = len({path[0] for path, _ in first.changes + second.changes}) == 1
        if one_side and not any(nested(one, other) for one, _ in first.changes for other, _ in second.changes):
            rarity = second.rarity + _PAIRED + (first.rarity / 2 if alike else first.rarity + 1)
            yield Edit(rarity, first.changes + second.changes, first.remarks + second.remarks)
