r"""A list with dots in which one member is out of step, as in `c_1 x_1 + \dots + c_m x_n`.

The members round the dots are laid out as the rows of a table, with a column for each index. One column counts them,
and each other must follow from that count.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from derivation.meaning.ellipsis import distance, is_integer
from derivation.meaning.names import bare, letter_of, letters_in, rebuilt, subscripts
from derivation.rules.proofreading.trees import changed_leaves
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


class _Cell(NamedTuple):
    letter: s.Symbol
    value: s.Node
    among: int  # how many indices its letter has


class _Column(NamedTuple):
    """One index, in the two members before the dots and in the one after them."""

    earlier: _Cell | None
    before: _Cell
    after: _Cell

    @property
    def counts(self) -> bool:
        is_next = self.earlier is None or distance(self.earlier.value, self.before.value) == 1
        return is_next and isinstance(self.before.value, s.Number) and bool(letter_of(self.after.value))


def broken_patterns(written: Written, _: Notes) -> Iterator[Suspicion]:
    """A bound often puts the first coefficient in place of all, and a row of a matrix keeps one index."""
    signs = (sign.name for each in written.statements for sign in each.signs)
    if s.Dots in written.kinds and {"<", "<=", ">", ">="}.isdisjoint(signs):
        lists = (node for node in written.nodes if isinstance(node, s.Sum | s.Sequence | s.Fence))
        yield from (found for each in lists for found in _round_the_dots(each))


def _round_the_dots(whole: s.Node) -> Iterator[Suspicion]:
    members = s.children(whole)
    dots = [at for at, each in enumerate(members) if isinstance(each, s.Dots)]
    if len(dots) != 1 or dots[0] not in range(1, len(members) - 1):
        return
    before, after = members[dots[0] - 1], members[dots[0] + 1]
    earlier = members[dots[0] - 2] if dots[0] > 1 and _build(members[dots[0] - 2]) == _build(before) else None
    columns = _columns(earlier, before, after) if _build(before) == _build(after) else []
    if earlier == before and any(each._replace(earlier=None).counts for each in columns):
        yield Suspicion(before, f"the list has {unparse(before)} twice")
    counter = next((each for each in columns if each.counts), None)
    if counter is None:
        return
    if odd := [each for each in columns if len({cell.letter.letter for cell in each if cell}) > 1]:
        yield from _odd_letter(odd[0]) if isinstance(whole, s.Sum) and len(odd) == 1 else ()
        return
    own = [each for each in columns if each.after.letter == counter.after.letter]
    letters = [each.after.letter for each in columns]
    single = [each for each in columns if each not in own and letters.count(each.after.letter) == each.after.among]
    if changed_leaves(before, after) is None:  # a letter that keeps its index may count by its power
        single = [each for each in single if each.before.value != each.after.value]
    if sum(each.after.value == counter.after.value for each in own) == 1:  # or it runs over pairs
        yield from (found for each in single for found in _out_of_step(each, counter))


def _odd_letter(column: _Column) -> Iterator[Suspicion]:
    """The first member of a sum may well differ from the others."""
    if column.earlier:
        usual, others = column.earlier.letter, (column.before.letter, column.after.letter)
        if len(odd := [each for each in others if each.letter != usual.letter]) == 1:
            yield Suspicion(odd[0], f"the other terms of the sum have {unparse(usual)} in this place", usual)


def _out_of_step(column: _Column, counter: _Column) -> Iterator[Suspicion]:
    last, end = counter.after.value, column.after.value
    pairs = [(own.value, count.value) for own, count in zip(column[:2], counter, strict=False) if own and count]
    alike = f"the list numbers {unparse(column.after.letter)} and {unparse(counter.after.letter)} alike"
    if letter_of(last) not in letters_in(end):
        is_plain = (column.after.among == 1 or column.earlier) and not isinstance(end, s.Sum)
        is_one_matrix = end == column.before.value and column.after.letter.letter.isupper()  # applied to each member
        if is_plain and not is_one_matrix and all(own == count for own, count in pairs):
            yield Suspicion(end, f"{alike}, but not at its end", last)
    elif is_integer(end) and all(own != end and is_integer(own) for own, _ in pairs):
        for own, count in pairs:
            if distance(own, due := _put(end, last, count)) != 0:
                yield Suspicion(own, f"to judge by the end of the list, this index should be {unparse(due)}", due)


def _put(index: s.Node, letter: s.Node, value: s.Node) -> s.Node:
    return value if index == letter else rebuilt(index, lambda child: _put(child, letter, value))


def _columns(earlier: s.Node | None, before: s.Node, after: s.Node) -> list[_Column]:
    rows = [_cells(before), _cells(after)]
    first: Sequence[_Cell | None] = _cells(earlier) if earlier else [None] * len(rows[0])
    return list(map(_Column, first, *rows))


def _cells(member: s.Node) -> list[_Cell]:
    scripts = (each for each in s.walk(member) if isinstance(each, s.Script))
    indexed = [(letter, _indices(each)) for each in scripts if isinstance(letter := bare(each.base), s.Symbol)]
    return [_Cell(letter, index, len(own)) for letter, own in indexed for index in own]


def _indices(script: s.Script) -> tuple[s.Node, ...]:
    """The parts of its subscript, and a superscript in brackets."""
    raised = script.sup.items if isinstance(script.sup, s.Fence) and len(script.sup.items) == 1 else ()
    return (*(subscripts(script.sub) if script.sub else ()), *raised)


def _build(member: s.Node) -> s.Node:
    """The member without its powers, with one letter for all, and with the number of their indices."""
    if isinstance(member, s.Script) and isinstance(bare(member.base), s.Symbol):
        return s.Number(Fraction(len(_indices(member))))
    return s.Number(Fraction(0)) if isinstance(member, s.Symbol | s.Number) else rebuilt(member, _build)
