"""Links that are claims about what stands just before them, although they look like definitions or like no equation."""

from derivation.meaning.scope import Scope
from derivation.rules.decisions import Decision
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.worked import eigenpairs, limits, numbers, recurrences, slopes, systems

_KINDS = (
    numbers.as_approximation,
    numbers.as_row_reduction,
    numbers.as_named_square,
    limits.as_truncated_series,
    slopes.as_partial_derivative,
    limits.as_limit,
    eigenpairs.as_eigenvalue,
    eigenpairs.as_eigenvector,
    systems.as_solution,
    recurrences.as_unrolling,
)


def as_worked_example(link: Link, scope: Scope, options: Options) -> Decision | None:
    if link.order == "given" or link.is_questioned or link.sign.name in (":=", "=:"):
        return None
    return next(filter(None, (kind(link, scope, options) for kind in _KINDS)), None)
