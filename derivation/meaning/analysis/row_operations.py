r"""An arrow or a tilde between two matrices: `M \xrightarrow{R_2 - 2 R_1} N`.

With operations written on the sign, N is what they make of M. With none, the two have one row space.
"""

from collections.abc import Callable
from dataclasses import replace

import sympy

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.choices import NATURAL
from derivation.meaning.context import Draft, Reader
from derivation.meaning.faults import Unreadable
from derivation.meaning.names import Name, bare, items_of
from derivation.meaning.records import Statement
from derivation.syntax.latex import parse_expression, unparse
from derivation.syntax.latex import syntax as s
from derivation.terms import ONE

Rows = dict[int, Draft]


def is_row_reduction(statement: Statement) -> bool:
    """Whether it leads to a matrix of several rows, from one of the same shape or from a name."""
    before, after = bare(statement.lhs), bare(statement.rhs)
    if statement.sign not in ("->", "sim") or not isinstance(after, s.Matrix) or len(after.rows) < 2:
        return False
    if isinstance(before, s.Matrix):
        return list(map(len, before.rows)) == list(map(len, after.rows)) and len(after.rows[0]) > 1
    return bool(_named_rows(parse_expression(statement.note))) if statement.note else False


def _row_number(node: s.Node) -> int | None:
    match bare(node):
        case s.Script(s.Symbol(letter), s.Number(number), None) if letter in customs.ROW:
            return int(number)
    return None


def _named_rows(node: s.Node) -> list[int]:
    return [number for each in s.walk(node) if isinstance(each, s.Script) and (number := _row_number(each))]


def _changed_rows(statement: Statement) -> list[int]:
    before, after = bare(statement.lhs), bare(statement.rhs)
    pairs = (
        zip(before.rows, after.rows, strict=True)
        if isinstance(before, s.Matrix) and isinstance(after, s.Matrix)
        else ()
    )
    return [number for number, (old, new) in enumerate(pairs, 1) if old != new]


def _assignments(operation: s.Node, changed: list[int]) -> dict[int, s.Node]:
    """The new value of each row that one operation changes. Where it names none, that is the one that has changed."""
    if not isinstance(operation, s.Relation):
        named = _named_rows(operation)
        terms = operation.terms if isinstance(operation, s.Sum) else ()
        whole = [number for term in terms if (number := _row_number(term))]
        candidates = [number for number in (*whole, *named) if number in changed] or named
        return {candidates[0]: operation} if candidates else {}
    if len(operation.sides) != 2:
        return {}
    left, right = map(_without_words, operation.sides)
    first, second = _row_number(left), _row_number(right)
    if first and second and operation.signs != ("<-",):
        return {first: right, second: left}
    return {first: right} if first else {second: left} if second else {}


def _without_words(side: s.Node) -> s.Node:
    """The row after a word such as "swap"."""
    *words, row = items_of(side)
    return row if all(isinstance(each, s.Word) for each in words) else side


def _combined(reader: Reader, node: s.Node, rows: Rows) -> Draft:
    if any(isinstance(each, s.Word) for each in s.walk(node)):
        raise Unreadable(f"the row operation {unparse(node)} is not understood")
    written = {each: _row_number(each) for each in s.walk(node) if isinstance(each, s.Script) and _row_number(each)}
    values: dict[Name, Draft] = {}
    for each, number in written.items():
        named = reader.scope.survey.mention(each)
        if named is None or number not in rows:
            raise Unreadable(f"the matrix has no row {unparse(each)}")
        values[named.name.member(named.indices)] = rows[number]
    return replace(reader, arguments={**reader.arguments, **values}).read(node)


def _operated(reader: Reader, statement: Statement, before: Draft) -> Draft:
    """Operations on one sign may be meant one after another, or all on the rows as they were."""
    note, changed = parse_expression(statement.note), _changed_rows(statement)
    listed = note.items if isinstance(note, s.Sequence) else (note,)

    def row(number: int) -> Draft:
        return Draft(ONE, before.cols, lambda: t.row(before.term, number))

    count = reader.sizes.find(before.rows)
    if not isinstance(count, sympy.Integer):
        raise Unreadable("row operations are understood only on a matrix that is written out")
    first = rows = {number: row(number) for number in range(1, int(count) + 1)}
    in_turn = (
        len(listed) < 2 or reader.ask("row operations", note, {"in turn": NATURAL, "at once": NATURAL}) == "in turn"
    )
    for operation in listed:
        if not (assigned := _assignments(operation, changed)):
            raise Unreadable(f"the row operation {unparse(operation)} is not understood")
        changed = [number for number in changed if number not in assigned] or changed
        rows = rows | {
            number: _combined(reader, value, rows if in_turn else first) for number, value in assigned.items()
        }
    parts = operations.alike(reader, list(rows.values()), "one row is {} but another is {}")
    return Draft(before.rows, before.cols, lambda: t.Block(*([part.term] for part in parts)))


def row_reduction(reader: Reader, statement: Statement) -> Callable[[], t.Proposition] | None:
    if not is_row_reduction(statement):
        return None
    before, after = operations.alike(
        reader, [reader.read(statement.lhs), reader.read(statement.rhs)], "the matrix is {} before and {} after"
    )
    if statement.note and _named_rows(parse_expression(statement.note)):
        result = _operated(reader, statement, before)
        reader.remark(f"the left side is the matrix after {statement.note}")
        return lambda: t.equal(result.term, after.term)
    if statement.note and not statement.note.lstrip("\\").startswith(("text", "math")):
        raise Unreadable(f"the operation {statement.note} is not understood")

    def build() -> t.Proposition:
        if t.variables(before.term) or t.variables(after.term):
            raise Unreadable("row operations on letters are judged only where they are written on the arrow")
        reader.remark("the rank of the two matrices, one over the other, is compared with the rank of each")
        both, ranks = t.Rank(t.Block([before.term], [after.term])), [t.Rank(before.term), t.Rank(after.term)]
        return t.equal(t.Block([both, both]), t.Block(ranks))

    return build


def shows_its_rows(statement: Statement) -> bool:
    """Whether it is surely about rows: its sign names some, or one of them is left as it was."""
    if statement.note and _named_rows(parse_expression(statement.note)):
        return True
    after = bare(statement.rhs)
    return isinstance(after, s.Matrix) and len(_changed_rows(statement)) < len(after.rows)
