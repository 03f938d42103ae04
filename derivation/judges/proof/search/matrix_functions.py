"""Which lemmas about matrix exponentials, sums of powers, norms and shifted eigenvalues to try."""

from itertools import permutations, product

from derivation import terms as t
from derivation.judges.proof.search.determinants import chain_of, cuts
from derivation.judges.proof.search.tactics import Tactics

_ONE = t.Constant(1)


def exponentials(state: Tactics) -> None:
    matrices = [term.operand for term in state.subterms(t.MatrixExp)]
    for a, b in permutations(matrices, 2):
        if a.shape == b.shape:
            state.use("exponential of a sum", a, b, rounds=1)
    for a, b in product(matrices, repeat=2):
        for between in state.subterms(t.Var):
            if between.shape == (a.shape.rows, b.shape.rows):
                state.use("exponentials of similar matrices", a, between, b, rounds=1)


def reversed_sums(state: Tactics) -> None:
    """Of those whose index runs up in one power and down in another."""
    for total in state.subterms(t.Sum):
        powers = [own for own in t.subterms(total.body) if isinstance(own, t.Power)]
        if len([own for own in powers if total.index in t.free_symbols(own.exponent)]) > 1:
            state.use("reversed sum", total)


def _multiple(term: t.Term) -> tuple[t.Term, t.Term]:
    """A number and a matrix whose product it is."""
    if isinstance(term, t.Neg):
        scale, matrix = _multiple(term.operand)
        return t.Neg(scale), matrix
    if isinstance(term, t.Mul) and term.factors[0].shape == t.SCALAR and len(term.factors) > 1:
        return term.factors[0], t.Mul(*term.factors[1:]) if len(term.factors) > 2 else term.factors[1]
    return _ONE, term


def norms(state: Tactics) -> None:
    for norm in state.subterms(t.Norm) if any(state.found("norm")) else ():
        scale, matrix = _multiple(norm.operand)
        if scale != _ONE:
            state.use("norm of a multiple", scale, t.Norm(matrix, norm.kind))
        for left, right in cuts(chain_of(norm.operand)) if norm.kind in ("2", "F") else ():
            state.use("norm of a product", left, right, norm.kind == "2")


def shifted_eigenvalues(state: Tactics) -> None:
    for value in state.subterms(t.Eigenvalue):
        parts = list(map(_multiple, value.operand.summands if isinstance(value.operand, t.Add) else (value.operand,)))
        shifts = [scale for scale, matrix in parts if isinstance(matrix, t.Identity)]
        others = [(scale, matrix) for scale, matrix in parts if not isinstance(matrix, t.Identity)]
        if len(others) == 1 and (shifts or others[0][0] != _ONE):
            (scale, matrix), shift = others[0], t.Add(t.Constant(0), *shifts)
            state.use("shifted eigenvalues", t.Eigenvalue(matrix, value.rank), scale, shift)
