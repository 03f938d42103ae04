"""The order in which the tactics are tried for a goal: the cheap and common first."""

from collections.abc import Iterator

from derivation import terms as t
from derivation.judges.proof.kernel import scalars
from derivation.judges.proof.kernel.atoms import Poly, atoms_of
from derivation.judges.proof.kernel.laws import constant_value, unnamed
from derivation.judges.proof.kernel.theory import Signed
from derivation.judges.proof.search.determinants import determinants_in_turn
from derivation.judges.proof.search.inequalities import inequality
from derivation.judges.proof.search.inverses import (
    expand_inverses,
    full_rank_pseudo_inverses,
    known_inverses,
    one_sided_inverses,
)
from derivation.judges.proof.search.matrix_functions import exponentials, reversed_sums
from derivation.judges.proof.search.spectra import ranks_and_eigenvalues
from derivation.judges.proof.search.tactics import GLANCE, TRY, Tactics

HALVES = (t.ONE / 2, -t.ONE / 2)


def search(state: Tactics, goal: t.Proposition) -> None:
    """Try to establish the goal. Whether that worked is for the kernel to say."""
    for part in state.theory.parts(goal, ()):
        if isinstance(part, Signed):
            reached = inequality(state, goal, part)
        else:
            reached = any(state.zero(part, rounds) for rounds in _equation(state, goal, part))
        if not reached:
            return


def _equation(state: Tactics, goal: t.Proposition, poly: Poly) -> Iterator[int]:
    """Add to what is known, and after each addition say with how much effort to try the goal."""
    if not poly:
        yield 0
    state.attend_to(poly)
    yield 0
    state.basic_lemmas()
    yield 0
    state.simplify_arguments(1)
    yield 0
    state.simplify_arguments()
    one_sided_inverses(state)
    state.adjacent_powers(poly)
    state.order_of_indices(poly)
    state.split_products()
    state.geometric_sums()
    yield 1
    sides = [(goal.lhs, goal.rhs), (goal.rhs, goal.lhs)] if isinstance(goal, t.Relation) and goal.sign == "=" else []
    if any(_by_uniqueness(state, *pair, 0) for pair in sides):
        yield 0
    ranks_and_eigenvalues(state)
    if any(state.found("pseudo-inverse")):
        full_rank_pseudo_inverses(state)
        yield 0
        known_inverses(state)
    _expectations(state, poly)
    if any(state.found("iterate")):
        state.similar_powers()
        reversed_sums(state)
    if any(state.found("exponential")):
        exponentials(state)
        yield 1
    for _ in range(2):
        state.simplify_arguments()
        yield from (0 for _ in determinants_in_turn(state))
    if any(state.found("abs", "sign")):
        state.settle_signs()
    state.simplify_arguments()
    yield 2
    expand_inverses(state)
    state.zero_forms()
    known_inverses(state)
    one_sided_inverses(state)
    state.compare_arguments()
    state.simplify_arguments()
    yield 2
    if any(_by_uniqueness(state, *pair, 2) for pair in sides):
        yield 1
    if sides and _indirectly(state, *sides[0]):
        yield 0
    known_inverses(state)
    state.simplify_arguments()
    yield 3
    state.simplify_arguments()
    yield 4


def _by_uniqueness(state: Tactics, side: t.Term, other: t.Term, rounds: int) -> bool:
    """An inverse or a root is whatever does its work."""
    match unnamed(side):
        case t.Inverse(matrix) if side.shape != t.SCALAR:
            name = "unique inverse"
        case t.PseudoInverse(matrix):
            name = "unique pseudo-inverse"
        case t.Power(matrix, exponent) if side.shape != t.SCALAR and (value := constant_value(exponent)) in HALVES:
            return state.use("unique root", matrix, other, value == HALVES[1], rounds=rounds, allowance=TRY)
        case _:
            return False
    return state.use(name, matrix, other, rounds=rounds, allowance=TRY)


def _indirectly(state: Tactics, lhs: t.Term, rhs: t.Term) -> bool:
    if any(state.found("log")) and state.use("equal exponentials", lhs, rhs, rounds=1):
        return True
    if any(state.found("exp")) and state.use("equal logarithms", lhs, rhs, rounds=1):
        return True
    if lhs.shape == t.SCALAR and any(
        state.use("equal squares", *own, rounds=1) for own in ((lhs, rhs), (t.Neg(lhs), t.Neg(rhs)))
    ):
        return True
    gap = t.minus(lhs, rhs)
    with state.attempt(GLANCE):
        square = state.translator.poly(t.Inner(gap, gap))
        if state.rewriter.rules and state.equal(square, {}, (), 1):
            state.ledger.bound(square, (), scalars.UNITY, [])
            return state.use("zero norm", gap)
    return False


def _expectations(state: Tactics, poly: Poly) -> None:
    """Equations between random variables hold for their expectations."""
    if any(state.space.atoms[atom].kind == "moment" for atom in atoms_of(poly)):
        for term in state.subterms(t.Expectation):
            with state.attempt(GLANCE):
                matrix = state.translator.matrix(term.operand)
                simpler = state.simplified(matrix.entries, state.ledger.scope_of(term) + state.theory.axes(matrix))
                if simpler != matrix.entries:
                    state.use("equal expectations", term.operand, state.quote(matrix._replace(entries=simpler)))
