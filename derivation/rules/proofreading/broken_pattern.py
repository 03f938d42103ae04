r"""A list with dots whose last member is out of step, as in `c_1 x_1 + \dots + c_m x_n`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from derivation.meaning.names import bare, letter_of, subscripts
from derivation.rules.proofreading.trees import changed_leaves
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


class _Slot(NamedTuple):
    """One of the indices of a letter."""

    letter: s.Node
    place: int  # in its subscript, or -1 for a superscript in brackets
    among: int  # how many indices that script has


def broken_patterns(written: Written, _: Notes) -> Iterator[Suspicion]:
    """A bound often puts the first coefficient in place of all, and a row of a matrix keeps one index."""
    signs = (sign.name for each in written.statements for sign in each.signs)
    if s.Dots in written.kinds and {"<", "<=", ">", ">="}.isdisjoint(signs):
        lists = (node for node in written.nodes if isinstance(node, s.Sum | s.Sequence | s.Fence))
        yield from (found for each in lists for found in _round_the_dots(s.children(each)))


def _round_the_dots(members: Sequence[s.Node]) -> Iterator[Suspicion]:
    dots = [at for at, each in enumerate(members) if isinstance(each, s.Dots)]
    if len(dots) != 1 or dots[0] not in range(1, len(members) - 1):
        return
    earlier, before, after = members[max(dots[0] - 2, 0)], members[dots[0] - 1], members[dots[0] + 1]
    if changed_leaves(before, after) is None:
        return
    first, start, end = _indices(earlier), _indices(before), _indices(after)
    shared = [slot for slot in start if slot in end]
    moving = [slot for slot in shared if isinstance(start[slot], s.Number) and letter_of(end[slot])]
    if not moving:
        return
    last = end[moving[0]]
    for slot in shared:
        is_in_step = start[slot] == start[moving[0]] and (earlier is before or first.get(slot) == first.get(moving[0]))
        is_own = slot.letter != moving[0].letter and (slot.among == 1 or earlier is not before)
        if is_in_step and is_own and end[slot] != last and not isinstance(end[slot], s.Sum):
            message = (
                f"the list numbers {unparse(slot.letter)} and {unparse(moving[0].letter)} alike, but not at its end"
            )
            yield Suspicion(end[slot], message, last)


def _indices(member: s.Node) -> dict[_Slot, s.Node]:
    """Those that have one value all through the member."""
    found: dict[_Slot, list[s.Node]] = defaultdict(list)
    for each in s.walk(member):
        if isinstance(each, s.Script) and isinstance(letter := bare(each.base), s.Symbol):
            parts = subscripts(each.sub) if each.sub else ()
            for at, part in enumerate(parts):
                found[_Slot(letter, at, len(parts))].append(part)
            if isinstance(each.sup, s.Fence) and len(each.sup.items) == 1:
                found[_Slot(letter, -1, 1)].append(each.sup.items[0])
    return {slot: values[0] for slot, values in found.items() if len(set(values)) == 1}
