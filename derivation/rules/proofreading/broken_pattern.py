r"""A numbered list or a matrix of entries in which one member is out of step, as in `x_1, x_1, \dots, x_n`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from derivation.meaning.names import bare, items_of, letter_of, subscripts
from derivation.rules.proofreading.letters import Place, uses_in
from derivation.rules.proofreading.trees import changed_leaves
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_FEWEST_ENTRIES = 6  # of a matrix that shows a pattern


class _Slot(NamedTuple):
    """One of the indices of a letter."""

    letter: s.Node
    place: int  # in its subscript, or -1 for a superscript in brackets
    among: int  # how many indices that script has


def broken_patterns(written: Written, _: Notes) -> Iterator[Suspicion]:
    is_bound = any(sign.name in ("<", "<=", ">", ">=") for each in written.statements for sign in each.signs)
    for node in written.nodes:
        match node:
            case s.Matrix(rows) if len(rows) > 1 and len(rows[0]) > 1:
                yield from _in_a_grid(rows)
            case s.Matrix() | s.Sum() | s.Sequence() | s.Fence() if not is_bound:
                yield from _round_the_dots(s.children(node))
        if isinstance(node, s.Sum) and set(node.signs) == {"+"}:
            yield from _among_coefficients(node.terms)
    if len({each.sides[1:] for each in written.equations}) == len(written.equations) == len(written.statements):
        yield from _counting([each.sides[0] for each in written.equations])


def _counting(names: Sequence[s.Node]) -> Iterator[Suspicion]:
    """Members of one family that count up from 0 or 1, but for one."""
    if len(names) < 3 or not all(isinstance(each, s.Script) and isinstance(each.sub, s.Number) for each in names):
        return
    scripts = [each for each in names if isinstance(each, s.Script)]
    numbers = [each.sub for each in scripts if isinstance(each.sub, s.Number)]
    if len({(bare(each.base), each.sup) for each in scripts}) > 1 or numbers[0].value not in (0, 1):
        return
    wrong = [at for at, number in enumerate(numbers) if number.value != numbers[0].value + at]
    if len(wrong) == 1 and wrong[0] > 1 and 0 < numbers[wrong[0]].value <= numbers[0].value + len(names):
        listed = ", ".join(map(unparse, numbers))
        expected = s.Number(numbers[0].value + wrong[0])
        yield Suspicion(numbers[wrong[0]], f"the {unparse(bare(scripts[0].base))} are numbered {listed}", expected)


def _among_coefficients(terms: Sequence[s.Node]) -> Iterator[Suspicion]:
    """Each term of a model has a coefficient of its own."""
    if len({items_of(term)[1:] for term in terms}) == len(terms):
        yield from _counting([bare(items_of(term)[0]) for term in terms])


def _round_the_dots(members: Sequence[s.Node]) -> Iterator[Suspicion]:
    dots = [at for at, each in enumerate(members) if isinstance(each, s.Dots)]
    if len(dots) != 1 or dots[0] not in range(1, len(members) - 1):
        return
    earlier, before, after = members[max(dots[0] - 2, 0)], members[dots[0] - 1], members[dots[0] + 1]
    if changed_leaves(before, after) is None:
        return
    if len(members) == 3 and before == after and any(isinstance(each, s.Number) for each in _indices(before).values()):
        yield Suspicion(before, f"the list starts and ends with {unparse(before)}")
    yield from _other_letter([each for each in members if changed_leaves(each, after) is not None])
    first, start, end = _indices(earlier), _indices(before), _indices(after)
    shared = [slot for slot in start if slot in end]
    moving = [slot for slot in shared if isinstance(start[slot], s.Number) and letter_of(end[slot])]
    if not moving:
        return
    if dots[0] == 2 and earlier == before:
        yield Suspicion(before, f"the list starts with {unparse(before)} twice")
    last = end[moving[0]]
    for slot in shared:
        is_in_step = start[slot] == start[moving[0]] and (earlier is before or first.get(slot) == first.get(moving[0]))
        is_own = slot.letter != moving[0].letter and (slot.among == 1 or earlier is not before)
        if is_in_step and is_own and end[slot] != last and not isinstance(end[slot], s.Sum):
            message = (
                f"the list numbers {unparse(slot.letter)} and {unparse(moving[0].letter)} alike, but not at its end"
            )
            yield Suspicion(end[slot], message, last)


def _other_letter(members: Sequence[s.Node]) -> Iterator[Suspicion]:
    """Members that are built alike from several letters, and one of which has another letter in one place."""
    letters = [[use.symbol for use in uses_in(each) if use.place is Place.OPERAND] for each in members]
    columns = list(zip(*letters, strict=True)) if members[2:] and len(set(map(len, letters))) == 1 else []
    odd = [(each, max(own, key=own.count)) for own in columns for each in own if own.count(each) == 1]
    if len(columns) > 1 and len(odd) == 1 and odd[0][0].letter != odd[0][1].letter:
        yield Suspicion(odd[0][0], f"the other members of the list have {unparse(odd[0][1])} here", odd[0][1])


def _in_a_grid(rows: Sequence[Sequence[s.Node]]) -> Iterator[Suspicion]:
    """Each index is that of the row or of the column, in all entries but one."""
    slots: dict[_Slot, list[tuple[tuple[int, int], s.Node]]] = defaultdict(list)
    entries = [((i, j), cell) for i, row in enumerate(rows) for j, cell in enumerate(row) if _indices(cell)]
    if len(entries) < _FEWEST_ENTRIES or any(changed_leaves(entries[0][1], cell) is None for _, cell in entries):
        return
    for place, cell in entries:
        for slot, index in _indices(cell).items():
            slots[slot].append((place, index))
    for indices in (each for each in slots.values() if len(each) == len(entries)):
        odd = min((_odd_ones(indices, axis) for axis in (0, 1)), key=len)
        if len(odd) == 1 and (usual := odd[0][1]):
            yield Suspicion(odd[0][0], f"this index is {unparse(usual)} in the other entries of its line", usual)


def _odd_ones(indices: list[tuple[tuple[int, int], s.Node]], axis: int) -> list[tuple[s.Node, s.Node | None]]:
    """Each index that differs from the commonest in its row or column, with that one if it has a majority."""
    lines: dict[int, Counter[s.Node]] = defaultdict(Counter)
    for place, index in indices:
        lines[place[axis]][index] += 1
    usual = ((index, *lines[place[axis]].most_common(1)[0]) for place, index in indices)
    return [(index, common if count > 1 else None) for index, common, count in usual if index != common]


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
