"""Relating determinants: by factoring their matrices, by Sylvester's identity, and by blocks."""

from collections.abc import Iterator

from derivation import terms as t
from derivation.judges.proof import limits
from derivation.judges.proof.kernel.atoms import STEP, atoms_of
from derivation.judges.proof.kernel.laws import unnamed
from derivation.judges.proof.kernel.lemmas import LEMMAS
from derivation.judges.proof.search.readback import Readback
from derivation.judges.proof.search.tactics import GLANCE, Tactics
from derivation.terms import SCALAR, Term
from derivation.terms.traversal import written_size


def relate_determinants(state: Tactics) -> None:
    for _ in determinants_in_turn(state):
        pass


def determinants_in_turn(state: Tactics) -> Iterator[None]:
    """Pauses after each determinant, since one is often enough."""
    matrices = [unnamed(term.operand) for term in state.subterms(t.Det)] if any(state.found("det")) else []
    for factor, (matrix,) in list(state.found("det")):
        with state.attempt(GLANCE):
            if state.first_time("read back", factor) and not any(
                state.translator.matrix(own) == matrix for own in matrices
            ):
                matrices.append(Readback(state.space).term(matrix))
                if isinstance(matrices[-1], t.Mul | t.Inverse | t.Transpose | t.Power):
                    _equate(state, "equal determinants", state.quote(matrix), matrices[-1])
    for term in matrices:
        if term.shape != SCALAR and state.first_time("determinant", term):
            with state.attempt(3 * GLANCE):
                _relate(state, term)
            yield
    state.basic_lemmas()


def _relate(state: Tactics, matrix: Term) -> None:
    if any(STEP in atoms_of(rule.equation.poly) for rule in state.rewriter.rules):
        for side in (matrix, t.Transpose(matrix)):
            _equate(state, "triangular determinant", side)
    if isinstance(matrix, t.Block) and [len(row) for row in matrix.grid] == [2, 2]:
        (a, b), (c, d) = matrix.grid
        if not _equate(state, "block triangular determinant", a, b, c, d):
            _equate(state, "Schur complement", a, b, c, d)
            _equate(state, "Schur complement", d, c, b, a)
    elif isinstance(matrix, t.Mul):
        for left, right in cuts(chain_of(matrix)):
            _equate(state, "narrow product", left, right)
    elif len(summands := summands_of(matrix)) > 1:
        _common_factor(state, matrix, [chain_of(summand) for summand in summands])
        for position, summand in enumerate(summands):
            others = summands[:position] + summands[position + 1 :]
            _update(state, matrix, others[0] if len(others) == 1 else t.Add(*others), summand)
            _conjugate(state, matrix, chain_of(summand)[1:])


def _common_factor(state: Tactics, matrix: Term, chains: list[list[Term]]) -> None:
    for end in (1, -1):
        factor = chains[0][end]
        if factor.shape == matrix.shape and all(chain[end] == factor for chain in chains):
            rests = ([*chain[:1], *(chain[2:] if end == 1 else chain[1:-1])] for chain in chains)
            rest = t.Add(*(t.Mul(scale, t.Mul(*others, t.Identity(matrix.shape.rows))) for scale, *others in rests))
            _equate(state, "equal determinants", matrix, t.Mul(*(factor, rest)[::end]))


def _update(state: Tactics, matrix: Term, base: Term, change: Term) -> None:
    """The matrix determinant lemma: A + UV is A (I + A^-1 U V), and Sylvester's identity turns the product round."""
    if not state.use("inverse", base):
        return
    scale, *chain = chain_of(change)
    chain = [scale, t.Inverse(base), *chain]
    inner = t.Add(t.Identity(matrix.shape.rows), t.Mul(scale, t.Mul(*chain[1:])))
    if _equate(state, "equal determinants", matrix, t.Mul(base, inner)):
        for left, right in cuts(chain):
            _equate(state, "Sylvester's determinant identity", left, right)


def _conjugate(state: Tactics, matrix: Term, chain: list[Term]) -> None:
    """Take out the invertible factors with which a summand begins and ends, if that leaves a simpler matrix."""
    identity = t.Identity(matrix.shape.rows)
    if len(chain) < 2:
        return
    ends = [[own] if own.shape == matrix.shape and state.use("inverse", own) else [] for own in (chain[0], chain[-1])]
    for left, right in [(a, b) for a in (*ends[0], identity) for b in (*ends[1], identity)][:-1]:
        inner = state.translator.matrix(t.Mul(t.Inverse(left), matrix, t.Inverse(right)))
        inner = inner._replace(
            entries=state.simplified(inner.entries, state.ledger.scope_of(matrix) + state.theory.axes(inner))
        )
        before, after = (sum(len(m[1]) for m in own) for own in (state.translator.poly(matrix), inner.entries))
        if after <= before and _equate(state, "equal determinants", matrix, t.Mul(left, state.quote(inner), right)):
            return


def _equate(state: Tactics, name: str, *arguments: Term) -> bool:
    """Use a lemma whose conclusions give a determinant a value, and take their logarithms if the goal has any."""
    if not state.use(name, *arguments):
        return False
    for conclusion in LEMMAS[name].statement(*arguments)[1]:
        left, right = conclusion.lhs, conclusion.rhs
        prefer_value(state, "det", left, right)
        if any(state.found("log")):
            state.use("logarithms of equals", left, right)
    return True


def prefer_value(state: Tactics, kind: str, term: Term, value: Term) -> None:
    for atom in [
        atom for atom in sorted(atoms_of(state.translator.poly(term))) if state.space.atoms[atom].kind == kind
    ][:1]:
        state.prefer_to_replace(atom, state.theory.difference(term, value).entries)


def _opened(term: Term) -> Term:
    """A name stays closed if it is vast, as one is whose definitions each use the last one twice."""
    return unnamed(term) if written_size(term) <= limits.WRITTEN_OUT else term


def summands_of(term: Term) -> list[Term]:
    term = _opened(term)
    if isinstance(term, t.Neg):
        return [t.Neg(own) for own in summands_of(term.operand)]
    return [own for summand in term.summands for own in summands_of(summand)] if isinstance(term, t.Add) else [term]


def chain_of(term: Term) -> list[Term]:
    """A scalar, and then matrices, whose product the term is."""
    match _opened(term):
        case own if own.shape == SCALAR:
            return [own]
        case t.Neg(operand):
            return chain_of(t.Mul(t.Constant(-1), operand))
        case t.Div(top, bottom) if bottom.shape == SCALAR:
            return chain_of(t.Mul(t.Inverse(bottom), top))
        case t.Mul(factors):
            chains = [chain_of(factor) for factor in factors]
            return [t.Mul(*(chain[0] for chain in chains)), *(matrix for chain in chains for matrix in chain[1:])]
        case own:
            return [t.Constant(1), own]


def cuts(chain: list[Term]) -> Iterator[tuple[Term, Term]]:
    scale, *matrices = chain
    for cut in range(1, len(matrices)):
        yield t.Mul(scale, t.Mul(*matrices[:cut])), t.Mul(*matrices[cut:])
