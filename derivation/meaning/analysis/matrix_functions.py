"""`sin A`, `cos A` and `log A` as power series of a square matrix, and eigenvalues that may be complex."""

from collections.abc import Callable

import sympy

from derivation import terms as t
from derivation.meaning import operations
from derivation.meaning.choices import NATURAL
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.indices import is_summed
from derivation.meaning.names import Name
from derivation.syntax.prose.cues import Topic
from derivation.terms.complex_numbers import eigenvalue


def _part_of_a_turn(part: str) -> Callable[[t.Term], t.Term]:
    return lambda matrix: t.Apply(part, t.MatrixExp(t.Mul(t.Constant(sympy.I), matrix)))


def _logarithm(matrix: t.Term) -> t.Term:
    """The integral of the derivative of the logarithm along the line from I."""
    identity, share = t.Identity(matrix.shape.rows), t.Var(r"\tau_{\log}")
    step = t.minus(matrix, identity)
    slope = t.Mul(step, t.Inverse(t.Add(identity, t.Mul(share, step))))
    return t.integral(slope, share, t.Constant(0), t.Constant(1))


_FUNCTIONS = {"sin": _part_of_a_turn("Im"), "cos": _part_of_a_turn("Re"), "log": _logarithm}


def of_the_whole_matrix(reader: Reader, name: str, operand: Draft) -> Draft | None:
    """None where the function acts on each entry, which is tried first unless the step has an infinite sum."""
    if name not in _FUNCTIONS or not reader.is_matrix(operand):
        return None
    is_square = reader.sizes.find(operand.rows) == reader.sizes.find(operand.cols)
    order = ("series", "entrywise") if Name("infty") in reader.progress.written else ("entrywise", "series")
    if not is_square or reader.ask("function of a matrix", None, dict.fromkeys(order, NATURAL)) == "entrywise":
        reader.weaken_under(Topic.MATRIX_FUNCTION, f"{name} acts on each entry")
        return None
    reader.remark(f"{name} of a square matrix is read as its power series")
    return operations.mapped(_FUNCTIONS[name], operand)


def any_eigenvalue(reader: Reader, matrix: Draft, rank: t.Index) -> Draft | None:
    """Under a sum or a product their order does not matter, so the matrix need not be symmetric."""
    if not is_summed(reader, rank) or reader.ask("spectrum", None, {"real": NATURAL, "any": NATURAL}) == "real":
        return None
    return scalar(lambda: eigenvalue(matrix.term, rank))
