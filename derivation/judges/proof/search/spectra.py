"""Which lemmas about ranks, eigenvalues and the spectral norm to try, for those that are written."""

from derivation import terms as t
from derivation.judges.proof.search.determinants import chain_of, cuts
from derivation.judges.proof.search.matrix_functions import norms, shifted_eigenvalues
from derivation.judges.proof.search.tactics import Tactics


def ranks_and_eigenvalues(state: Tactics) -> None:
    if any(atom.kind == "rank" for atom in state.space.atoms):
        for term in state.subterms(t.Rank):
            _ranks(state, term.operand)
    if any(state.found("eigenvalue", "norm")):
        shifted_eigenvalues(state)
        norms(state)
        for term in state.subterms(t.Eigenvalue):
            state.use("sum of eigenvalues", term.operand)
            state.use("Rayleigh quotient", term.operand)
        for term in state.subterms(t.Norm):
            for side in (
                (term.operand, t.Transpose(term.operand)) if term.kind == "2" and 1 not in term.operand.shape else ()
            ):
                state.use("spectral norm", side)
    state.basic_lemmas()


def _ranks(state: Tactics, matrix: t.Term) -> None:
    state.use("rank of a projection", matrix)
    for side in (matrix, t.Transpose(matrix)):
        state.use("rank of a Gram matrix", side)
        if not state.use("full rank", side, False):
            state.use("full rank", side, True)
    for left, right in cuts(chain_of(matrix)):
        state.use("rank of a product", left, right)
        state.use("rank after an injection", left, right)
        state.use("rank after an injection", t.Transpose(right), t.Transpose(left))
