"""The small edits of a step, likeliest first: one slip, the same slip wherever it recurs, or two slips."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from derivation.frozen import frozen
from derivation.rules.hints import limits
from derivation.rules.hints.sites import Path, Role, Sides, Site, nested, put
from derivation.rules.hints.slips import SLIPS, Option
from derivation.rules.hints.trees import bare, transposed
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import syntax
from derivation.syntax.latex.syntax import Node

USUAL = 2.0  # the greatest rarity of a sign, a next digit, a factor of 2, a transpose, an order or an index
COMMONPLACE = 3.4  # the rarity past which an edit that happens to pass is no sign of a slip
ON_THE_LEFT = 1.8  # a chain's left side was checked by the link before
_IN_A_SHARED_TERM = 2.5
_RECURRING = -0.1  # what is written twice is usually copied, slip and all
_PAIRED = 0.4


@frozen
class Remark:
    """One part of an edit, in words."""

    option: Option
    old: Node
    everywhere: bool = False


class Replacement(NamedTuple):
    """A stretch of the source, and the text to put there."""

    start: int
    end: int
    new: str


@frozen
class Candidate:
    """An edit that may mend a step."""

    rarity: float
    kind: str
    changes: tuple[tuple[Path, Node], ...]
    remarks: tuple[Remark, ...]
    replacement: Replacement | None = None  # where the edit was made in the text, and not in the tree

    def applied(self, sides: Sides) -> Sides:
        for path, node in self.changes:
            sides = put(sides, path, node)
        return sides


def side_cost(side: int | str, editable: tuple[int, ...]) -> float:
    return ON_THE_LEFT if side == 0 and 1 in editable else 0.0


def edits(
    found: list[Site],
    known: Vocabulary,
    *,
    ill_shaped: bool,
    editable: tuple[int, ...] = (1, 0),
    kinds: tuple[str, ...] | None = None,
) -> list[Candidate]:
    """The edits of the sides that are `editable`. With `kinds`, only the single slips of these kinds."""
    found = [site for site in found if site.path[0] in editable]
    twins: dict[tuple[Role, Node], list[Site]] = {}
    for site in found:
        twins.setdefault((site.role, site.node), []).append(site)
    singles: list[Candidate] = []
    alike: list[list[Candidate]] = []
    for slip in SLIPS:
        base = slip.if_ill_shaped if ill_shaped else slip.if_false
        if base is not None and (kinds is None or slip.kind in kinds):
            own = [
                edit
                for site in found
                if site.role is slip.role
                for rarity in [base + side_cost(site.path[0], editable) + _IN_A_SHARED_TERM * site.settled]
                for option in slip.options(site, known)
                if option.node != site.node
                for edit in _placed(option, slip.kind, twins[site.role, site.node], site, rarity, ill_shaped)
            ]
            singles += own
            alike += [own] if slip.repeats else []
    if kinds is not None:
        return sorted(singles, key=lambda edit: edit.rarity)
    singles += _turned_symbols(found, 1.6 if ill_shaped else 2.4)
    singles += _exchanged_symbols(found, known, (Role.SYMBOL,), 2.6)
    singles += _exchanged_symbols(found, known, (Role.INDEX, Role.EXPONENT), 2.6)
    doubles = [pair for group in (singles, *alike) for pair in _pairs(group, alike=group is not singles)]
    return sorted(singles + doubles, key=lambda edit: edit.rarity)


def _placed(
    option: Option, kind: str, twins: list[Site], site: Site, base: float, ill_shaped: bool
) -> Iterator[Candidate]:
    """An edit of both sides of a false step would change its subject, so only an ill-shaped one gets those."""
    rarity, everywhere = base + option.rarity, (Remark(option, site.node, everywhere=True),)
    yield Candidate(rarity, kind, ((site.path, option.node),), (Remark(option, site.node),))
    same_side = [twin for twin in twins if twin.path[0] == site.path[0]]
    if len(same_side) > 1 and site is same_side[0]:
        yield Candidate(rarity + _RECURRING, kind, tuple((twin.path, option.node) for twin in same_side), everywhere)
    if ill_shaped and len(twins) > len(same_side) and site is twins[0] and site.role in (Role.FACTOR, Role.PRODUCT):
        yield Candidate(rarity + ON_THE_LEFT, kind, tuple((twin.path, option.node) for twin in twins), everywhere)


def _turned_symbols(found: list[Site], rarity: float) -> Iterator[Candidate]:
    """A matrix that is used as its own transpose throughout, on the right or on both sides."""
    uses: dict[Node, list[Site]] = {}
    for site in found:
        if site.role is Role.FACTOR and isinstance(bare(site.node), syntax.Symbol):
            uses.setdefault(bare(site.node), []).append(site)
    for symbol, everywhere in uses.items():
        remark = Remark(Option(symbol, "transpose {}", (symbol,)), symbol, everywhere=True)
        for group, extra in (([site for site in everywhere if site.path[0] == 1], 0), (everywhere, 0.8)):
            if len(group) > 1:
                yield Candidate(
                    rarity + extra, "transpose", tuple((site.path, transposed(site.node)) for site in group), (remark,)
                )


def _exchanged_symbols(
    found: list[Site], known: Vocabulary, roles: tuple[Role, ...], rarity: float
) -> Iterator[Candidate]:
    """Two symbols of the right side that stand in each other's places."""
    places = [
        site for site in found if site.role in roles and site.path[0] == 1 and isinstance(site.node, syntax.Symbol)
    ]
    symbols = list(dict.fromkeys(site.node for site in places))[: limits.SYMBOLS]
    for first, second in combinations(symbols, 2):
        if known.shape(first) == known.shape(second):
            other = {first: second, second: first}
            changes = tuple((site.path, other[site.node]) for site in places if site.node in other)
            yield Candidate(
                rarity, "exchange", changes, (Remark(Option(first, "exchange {} and {}", (first, second)), first),)
            )


def _pairs(group: list[Candidate], *, alike: bool) -> Iterator[Candidate]:
    """Two slips of one kind are little rarer than one."""
    plain = (edit for edit in group if len(edit.changes) == 1 and not isinstance(edit.changes[0][1], syntax.Symbol))
    likeliest = sorted(group if alike else plain, key=lambda edit: edit.rarity)[
        : limits.PAIRED // 2 if alike else limits.PAIRED
    ]
    for first, second in combinations(likeliest, 2):
        one_side = len({path[0] for path, _ in first.changes + second.changes}) == 1
        if one_side and not any(nested(one, other) for one, _ in first.changes for other, _ in second.changes):
            rarity = second.rarity + _PAIRED + (first.rarity / 2 if alike else first.rarity + 1)
            yield Candidate(rarity, "two slips", first.changes + second.changes, first.remarks + second.remarks)
