"""Matrices that are written out: literal, in blocks, or with dots."""

from collections.abc import Sequence

from derivation import terms as t
from derivation.meaning import operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED
from derivation.meaning.context import Draft, Reader
from derivation.meaning.ellipsis import Run, contract, has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer, new_range
from derivation.meaning.names import ZERO, items_of
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.sizes import Dimension, Unknown, total
from derivation.syntax.latex import syntax as s
from derivation.terms import ONE, Index, Term


def matrix(reader: Reader, node: s.Matrix) -> Draft:
    rows = [row for row in node.rows if not all(isinstance(cell, s.Empty) for cell in row)]
    if not rows:
        raise Unreadable("a matrix is empty", at=node.span)
    if diagonal := _dotted_diagonal(rows):
        return operations.diagonal_matrix(operations.as_column(reader, across(reader, diagonal)))
    if not any(has_dots(row) for row in rows):
        return _grid(reader, _without_rules(rows))
    lines: list[s.Node] = []
    for row in rows:
        cells = [cell for cell in row if not isinstance(cell, s.Empty)]
        if all(isinstance(cell, s.Dots) for cell in cells):
            lines.append(cells[0])
        else:
            if len(cells) == 3 and has_dots(cells[:1]) and has_dots(cells[2:]):
                cells = cells[1:2]  # dots drawn through a row vector
            lines.append(cells[0] if len(cells) == 1 else s.Matrix((tuple(cells),), span=node.span))
    if len(lines) == 3 and has_dots(lines[:1]) and has_dots(lines[2:]):
        lines = lines[1:2]  # dots drawn through column vectors
    if len(lines) == 1 and isinstance(lines[0], s.Matrix):
        return across(reader, lines[0].rows[0])
    return down(reader, lines)


def _without_rules(rows: list[tuple[s.Node, ...]]) -> list[list[s.Node]]:
    width = max(map(len, rows))
    padded = [[*row, *(s.Empty(),) * (width - len(row))] for row in rows]
    kept = [j for j in range(width) if not all(isinstance(row[j], s.Empty) for row in padded)]
    return [[row[j] for j in kept] for row in padded]


def _dotted_diagonal(rows: list[tuple[s.Node, ...]]) -> list[s.Node] | None:
    """The diagonal of a matrix that is blank elsewhere. With one cell in each row, it may have lost an `&`."""
    filled = [[j for j, cell in enumerate(row) if not isinstance(cell, s.Empty)] for row in rows]
    if all(len(each) == 1 for each in filled) and filled == sorted(filled) and len({j for (j,) in filled}) > 2:
        cells = [row[j] for row, (j,) in zip(rows, filled, strict=True)]
        return cells if has_dots(cells) else None
    if len(rows) < 3 or any(len(row) <= i for i, row in enumerate(rows)):
        return None
    diagonal = [row[i] for i, row in enumerate(rows)]
    others = [cell for i, row in enumerate(rows) for j, cell in enumerate(row) if i != j]
    is_blank = all(isinstance(cell, s.Empty | s.Dots) or cell == ZERO for cell in others)
    return diagonal if is_blank and has_dots(diagonal) and len(rows[-1]) == len(rows) else None


def _cell(reader: Reader, node: s.Node) -> Draft:
    if isinstance(node, s.Empty):
        return operations.zeros(reader)
    draft = reader.read(node)
    is_blank = draft.number == 0 and not isinstance(node, s.Sum | s.Infix | s.Juxtaposition)  # 1 - 1 is no block
    return reader.at(node, operations.zeros(reader)) if is_blank else draft


def _grid(reader: Reader, rows: Sequence[Sequence[s.Node]]) -> Draft:
    grid = [[_cell(reader, cell) for cell in row] for row in rows]
    if len(grid) > 1 and len(grid[0]) == 1:
        return _stacked(reader, [row[0] for row in grid])
    return _assembled(reader, grid)


def _assembled(reader: Reader, grid: list[list[Draft]]) -> Draft:
    if len(grid) == len(grid[0]) == 1:
        return grid[0][0]
    for row in grid:
        for cell, head in zip(row, grid[0], strict=True):
            reader.require(cell.rows, row[0].rows, "{} cannot stand beside {}", row[0], cell, doubtful=len(grid) == 1)
            reader.require(cell.cols, head.cols, "{} cannot stand over {}", head, cell)
    cells = [cell for row in grid for cell in row]
    single = [cell for cell in cells if not (isinstance(cell.node, Run) and _is_a_line(reader, cell, grid))]
    if all(reader.is_scalar(cell) or cell.node in (ZERO, None) for cell in single):
        for cell in single:
            reader.sizes.unify(cell.rows, ONE)
            reader.sizes.unify(cell.cols, ONE)
    rows = total((reader.sizes.find(row[0].rows) for row in grid), is_sum=True)
    cols = total((reader.sizes.find(cell.cols) for cell in grid[0]), is_sum=True)
    return Draft(rows, cols, lambda: t.Block(*([_plain(cell.term) for cell in row] for row in grid)))


def _is_a_line(reader: Reader, run: Draft, grid: list[list[Draft]]) -> bool:
    """Whether it is a run of numbers along a column or a row, beside which a 0 is one more number."""
    return reader.sizes.is_one(run.cols if len(grid) > 1 else run.rows)


def _plain(term: Term) -> Term:
    return t.Constant(0) if term == t.Zeros(1, 1) else term


def _stacked(reader: Reader, parts: list[Draft]) -> Draft:
    return _assembled(reader, [[part] for part in parts])


def across(reader: Reader, items: Sequence[s.Node]) -> Draft:
    """Items side by side."""
    parts = [
        _run(reader, item, is_down=False) if isinstance(item, Run) else _cell(reader, item) for item in contract(items)
    ]
    return _assembled(reader, [parts])


def down(reader: Reader, items: Sequence[s.Node]) -> Draft:
    """Items one under another."""
    parts = [
        _run(reader, item, is_down=True) if isinstance(item, Run) else _cell(reader, item) for item in contract(items)
    ]
    return _stacked(reader, parts)


def listed(reader: Reader, fence: s.Fence) -> Draft:
    """A list in brackets. With commas, its numbers may be a row or a column, and in braces so may its vectors."""
    if set(fence.separators) == {";"}:
        return down(reader, fence.items)
    if not set(fence.separators) <= {",", "|"} or ("|" in fence.separators and fence.open != "["):
        raise Unreadable("a set or a conditional is not an expression that can be judged", at=fence.span)
    draft = across(reader, fence.items)
    if len(fence.items) == 2 and not reader.is_row(draft) and _is_a_whole_term(reader, fence):
        reader.doubt("two arrays in brackets may be an inner product or a commutator", Gap.NOTATION, Gravity.GRAVE)
    if reader.is_row(draft):
        turned = reader.ask("list of numbers", fence, {"row": NATURAL, "column": NATURAL}) == "column"
    elif fence.open == "{":
        turned = reader.ask("set of vectors", fence, {"columns": NATURAL, "rows": NATURAL}) == "rows"
    else:
        turned = reader.ask("list of vectors", fence, {"columns": NATURAL}, {"rows": STRAINED}) == "rows"
    return Draft(draft.cols, draft.rows, lambda: transpose(draft.term)) if turned else draft


def _is_a_whole_term(reader: Reader, fence: s.Fence) -> bool:
    """Whether the brackets are a term of a side, in a step whose terms all end in brackets or in a number."""
    sides = reader.progress.sides
    terms = [each for side in sides for each in (side.terms if isinstance(side, s.Sum) else (side,))]
    lasts = (items_of(each)[-1] for each in terms)
    return fence in terms and all(isinstance(each, s.Fence | s.Number) for each in lasts)


def bind_run(reader: Reader, run: Run) -> tuple[Reader, Index, Index, Dimension]:
    """The reader inside a run, with its index and the limits of that."""
    low = integer(reader, run.low, is_size=True)
    high = Unknown() if run.high is None else integer(reader, run.high, is_size=True)
    found = new_range(reader, run.letter, low, high)
    return reader.binding({run.letter: found.symbol}), found.symbol, low, high


def _run(reader: Reader, run: Run, is_down: bool) -> Draft:
    inner, index, low, high = bind_run(reader, run)
    body = inner.read(run.template)
    count = high if isinstance(high, Unknown) else t.length(low, high)
    if is_down and reader.is_column(body):
        if reader.ask("stacked columns", run.template, {"rows": PLAUSIBLE, "no": STRAINED}) == "no":
            raise Unreadable("columns stacked with dots are not supported", at=run.span)
        reader.doubt("stacked vectors are read as rows")
    elif is_down and not reader.is_matrix(body):
        body = operations.transposed(body)
    if not reader.sizes.is_one(body.cols):
        if reader.is_row(body):
            raise reader.mismatch("{} cannot be a column of a matrix", body, doubtful=True)
        raise Unreadable("blocks with dots are not supported", at=run.span)

    def build() -> Term:
        gathered = _columns(body.term, index, low, reader.sizes.value(high))
        return transpose(gathered) if is_down else gathered

    return Draft(count, body.rows, build, run) if is_down else Draft(body.rows, count, build, run)


def transpose(term: Term) -> Term:
    if term.shape == t.SCALAR:
        return term
    return term.operand if isinstance(term, t.Transpose) else t.Transpose(term)


def _columns(body: Term, index: Index, low: Index, high: Index) -> Term:
    """Columns side by side. All the columns of a matrix, in order, are just a way to write that matrix."""
    turned = False
    while isinstance(body, t.Transpose) and (isinstance(body.operand, t.Transpose | t.Slice)):
        body, turned = body.operand, not turned
    if isinstance(body, t.Slice) and low == 1 and index not in t.free_symbols(body.operand):
        whole, (rows, cols) = body.operand, body.operand.shape
        if (body.left, body.right) == (index, index) and high == cols and index not in (body.top, body.bottom):
            return whole if (body.top, body.bottom) == (1, rows) else t.Slice(whole, body.top, body.bottom, 1, cols)
        if (body.top, body.bottom) == (index, index) and high == rows and index not in (body.left, body.right):
            return transpose(
                whole if (body.left, body.right) == (1, cols) else t.Slice(whole, 1, rows, body.left, body.right)
            )
    return t.Columns(transpose(body) if turned else body, index, low, high)
