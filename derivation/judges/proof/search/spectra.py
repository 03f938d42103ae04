"""Which lemmas about ranks, eigenvalues and the spectral norm to try, for those that are written."""

from derivation import terms as t
from derivation.judges.proof.search.determinants import chain_of, cuts
from derivation.judges.proof.search.tactics import Tactics


def ranks_and_eigenvalues(shop: Tactics) -> None:
    if any(atom.kind == "rank" for atom in shop.space.atoms):
        for term in shop.subterms(t.Rank):
            _ranks(shop, term.operand)
    if any(shop.found("eigenvalue", "norm")):
        for term in shop.subterms(t.Eigenvalue):
            shop.use("sum of eigenvalues", term.operand)
            shop.use("Rayleigh quotient", term.operand)
        for term in shop.subterms(t.Norm):
            for side in (
                (term.operand, t.Transpose(term.operand)) if term.kind == "2" and 1 not in term.operand.shape else ()
            ):
                shop.use("spectral norm", side)
    shop.basic_lemmas()


def _ranks(shop: Tactics, matrix: t.Term) -> None:
    shop.use("rank of a projection", matrix)
    for side in (matrix, t.Transpose(matrix)):
        shop.use("rank of a Gram matrix", side)
        if not shop.use("full rank", side, False):
            shop.use("full rank", side, True)
    for left, right in cuts(chain_of(matrix)):
        shop.use("rank of a product", left, right)
        shop.use("rank after an injection", left, right)
        shop.use("rank after an injection", t.Transpose(right), t.Transpose(left))
