"""Entries, rows and columns of drafts."""

from derivation import terms as t
from derivation.meaning import operations
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.indices import runs_over
from derivation.terms import ONE, Index

Indices = tuple[Index, ...]


def entry(reader: Reader, whole: Draft, indices: Indices) -> Draft:
    if len(indices) == 1:
        if reader.is_scalar(whole) or reader.is_matrix(whole):
            raise reader.mismatch("one index cannot pick an entry of {}", whole, doubtful=True)
        vector = operations.as_column(reader, whole)
        runs_over(reader, indices[0], vector.rows)
        return scalar(lambda: t.entry(vector.term, indices[0]))
    if len(indices) > 2 or not reader.is_matrix(whole):
        raise reader.mismatch(f"{len(indices)} indices cannot pick an entry of {{}}", whole, doubtful=True)
    runs_over(reader, indices[0], whole.rows)
    runs_over(reader, indices[1], whole.cols)
    return scalar(lambda: t.entry(whole.term, *indices))


def column(reader: Reader, whole: Draft, index: Index) -> Draft:
    if not reader.is_matrix(whole):
        raise reader.mismatch("{} has no columns to pick from", whole, doubtful=True)
    runs_over(reader, index, whole.cols)
    return Draft(whole.rows, ONE, lambda: t.column(whole.term, index))


def row(reader: Reader, whole: Draft, index: Index) -> Draft:
    if not reader.is_matrix(whole):
        raise reader.mismatch("{} has no rows to pick from", whole, doubtful=True)
    runs_over(reader, index, whole.rows)
    return Draft(ONE, whole.cols, lambda: t.row(whole.term, index))
