"""The relations that do not compare their two sides as they stand."""

from collections.abc import Callable

from derivation import terms as t
from derivation.meaning.analysis import approximations, cases, expansions, integrals, row_operations, sequences
from derivation.meaning.context import Reader
from derivation.meaning.records import Statement

_RELATIONS = (
    approximations.approximation,
    cases.membership,
    expansions.expansion,
    integrals.antiderivatives,
    row_operations.row_reduction,
    sequences.infinite_limit,
)


def relation(reader: Reader, statement: Statement) -> Callable[[], t.Proposition] | None:
    return next(filter(None, (read(reader, statement) for read in _RELATIONS)), None)
