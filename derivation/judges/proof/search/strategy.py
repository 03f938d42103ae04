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
from derivation.judges.proof.search.spectra import ranks_and_eigenvalues
from derivation.judges.proof.search.tactics import GLANCE, TRY, Tactics

HALVES = (t.ONE / 2, -t.ONE / 2)


def search(shop: Tactics, goal: t.Proposition) -> None:
    """Try to establish the goal. Whether that worked is for the kernel to say."""
    for part in shop.theory.parts(goal, ()):
        if isinstance(part, Signed):
            reached = inequality(shop, goal, part)
        else:
            reached = any(shop.zero(part, rounds) for rounds in _equation(shop, goal, part))
        if not reached:
            return


def _equation(shop: Tactics, goal: t.Proposition, poly: Poly) -> Iterator[int]:
    """Add to what is known, and after each addition say with how much effort to try the goal."""
    if not poly:
        yield 0
    shop.attend_to(poly)
    yield 0
    shop.basic_lemmas()
    yield 0
    shop.simplify_arguments(1)
    yield 0
    shop.simplify_arguments()
    one_sided_inverses(shop)
    shop.adjacent_powers(poly)
    shop.order_of_indices(poly)
    shop.split_products()
    shop.geometric_sums()
    yield 1
    sides = [(goal.lhs, goal.rhs), (goal.rhs, goal.lhs)] if isinstance(goal, t.Relation) and goal.sign == "=" else []
    if any(_by_uniqueness(shop, *pair, 0) for pair in sides):
        yield 0
    ranks_and_eigenvalues(shop)
    if any(shop.found("pseudo-inverse")):
        full_rank_pseudo_inverses(shop)
        yield 0
        known_inverses(shop)
    _expectations(shop, poly)
    if any(shop.found("iterate")):
        shop.similar_powers()
    for _ in range(2):
        shop.simplify_arguments()
        yield from (0 for _ in determinants_in_turn(shop))
    if any(shop.found("abs", "sign")):
        shop.settle_signs()
    shop.simplify_arguments()
    yield 2
    expand_inverses(shop)
    shop.zero_forms()
    known_inverses(shop)
    one_sided_inverses(shop)
    shop.compare_arguments()
    shop.simplify_arguments()
    yield 2
    if any(_by_uniqueness(shop, *pair, 2) for pair in sides):
        yield 1
    if sides and _indirectly(shop, *sides[0]):
        yield 0
    known_inverses(shop)
    shop.simplify_arguments()
    yield 3
    shop.simplify_arguments()
    yield 4


def _by_uniqueness(shop: Tactics, side: t.Term, other: t.Term, rounds: int) -> bool:
    """An inverse or a root is whatever does its work."""
    match unnamed(side):
        case t.Inverse(matrix) if side.shape != t.SCALAR:
            name = "unique inverse"
        case t.PseudoInverse(matrix):
            name = "unique pseudo-inverse"
        case t.Power(matrix, exponent) if side.shape != t.SCALAR and (value := constant_value(exponent)) in HALVES:
            return shop.use("unique root", matrix, other, value == HALVES[1], rounds=rounds, allowance=TRY)
        case _:
            return False
    return shop.use(name, matrix, other, rounds=rounds, allowance=TRY)


def _indirectly(shop: Tactics, lhs: t.Term, rhs: t.Term) -> bool:
    if any(shop.found("log")) and shop.use("equal exponentials", lhs, rhs, rounds=1):
        return True
    if any(shop.found("exp")) and shop.use("equal logarithms", lhs, rhs, rounds=1):
        return True
    if lhs.shape == t.SCALAR and any(
        shop.use("equal squares", *own, rounds=1) for own in ((lhs, rhs), (t.Neg(lhs), t.Neg(rhs)))
    ):
        return True
    gap = t.minus(lhs, rhs)
    with shop.attempt(GLANCE):
        square = shop.reader.poly(t.Inner(gap, gap))
        if shop.rewriter.rules and shop.equal(square, {}, (), 1):
            shop.ledger.bound(square, (), scalars.UNITY, [])
            return shop.use("zero norm", gap)
    return False


def _expectations(shop: Tactics, poly: Poly) -> None:
    """Equations between random variables hold for their expectations."""
    if any(shop.space.atoms[atom].kind == "moment" for atom in atoms_of(poly)):
        for term in shop.subterms(t.Expectation):
            with shop.attempt(GLANCE):
                matrix = shop.reader.matrix(term.operand)
                simpler = shop.simplified(matrix.entries, shop.ledger.scope_of(term) + shop.theory.axes(matrix))
                if simpler != matrix.entries:
                    shop.use("equal expectations", term.operand, shop.quote(matrix._replace(entries=simpler)))
