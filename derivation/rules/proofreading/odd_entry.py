"""A matrix of numbered entries in which one has the indices of another place, as a second `a_{12}` has in row 2."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from derivation.meaning.names import subscripts
from derivation.rules.proofreading.written import Notes, Suspicion, Written
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_FEWEST = 6  # entries, for the others to outvote one

_Place = tuple[int, int]


def odd_entries(written: Written, _: Notes) -> Iterator[Suspicion]:
    for node in written.nodes if s.Matrix in written.kinds else ():
        if isinstance(node, s.Matrix) and len(set(map(len, node.rows))) == 1:
            yield from _odd_entry(node)


def _odd_entry(matrix: s.Matrix) -> Iterator[Suspicion]:
    cells = {(i, j): cell for i, row in enumerate(matrix.rows) for j, cell in enumerate(row)}
    indices = {at: _indices(cell) for at, cell in cells.items() if not isinstance(cell, s.Dots | s.Empty)}
    letters = {tuple(each.base for each in _scripts(cells[at])) for at in indices}
    if len(indices) < _FEWEST or len(letters) > 1 or {len(each) for each in indices.values()} != {2}:
        return
    for turned in (indices, {at: pair[::-1] for at, pair in indices.items()}):
        if len(odd := _outvoted(turned)) == 1:
            cell = cells[odd[0]]
            yield Suspicion(cell, f"{unparse(cell)} is not numbered as the rest of its row and column are")


def _outvoted(indices: dict[_Place, list[s.Node]]) -> list[_Place]:
    """The places whose first index is not the usual one of their row, or whose second is not that of their column."""
    votes: dict[_Place, Counter[s.Node]] = defaultdict(Counter)
    for at, pair in indices.items():
        for axis in (0, 1):
            votes[axis, at[axis]][pair[axis]] += 1
    usual = {line: counts.most_common(1)[0][0] for line, counts in votes.items()}
    return [at for at, pair in indices.items() if pair != [usual[axis, at[axis]] for axis in (0, 1)]]


def _scripts(cell: s.Node) -> list[s.Script]:
    return [each for each in s.walk(cell) if isinstance(each, s.Script) and each.sub]


def _indices(cell: s.Node) -> list[s.Node]:
    return [index for each in _scripts(cell) if each.sub for index in subscripts(each.sub)]
