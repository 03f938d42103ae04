"""The order in which the tactics are tried for a goal: the cheap and common first."""

from collections.abc import Iterator

from derivation import terms as t
from derivation.proof.kernel import scalars
from derivation.proof.kernel.atoms import HOLE, Poly, scaled
from derivation.proof.kernel.indices import plain
from derivation.proof.kernel.ledger import Summand
from derivation.proof.kernel.space import scalar
from derivation.proof.search.readback import Readback
from derivation.proof.kernel.laws import constant_value, unnamed
from derivation.proof.kernel.signs import NEGATIVE, NIL, NONNEGATIVE, NONZERO, opposite
from derivation.proof.kernel.theory import Signed
from derivation.proof.search.determinants import expand_inverses, relate_determinants
from derivation.proof.search.rewriting import atoms_of
from derivation.proof.search.spectra import ranks_and_eigenvalues
from derivation.proof.search.squares import Squares
from derivation.proof.search.tactics import GLANCE, TRY, Tactics


def search(shop: Tactics, goal: t.Proposition) -> None:
    """Try to establish the goal. Whether that worked is for the kernel to say."""
    for part in shop.theory.parts(goal, ()):
        if isinstance(part, Signed):
            reached = _inequality(shop, goal, part)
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
    shop.one_sided_inverses()
    shop.adjacent_powers(poly)
    shop.order_of_indices(poly)
    shop.split_products()
    yield 1
    sides = [(goal.lhs, goal.rhs), (goal.rhs, goal.lhs)] if isinstance(goal, t.Relation) and goal.sign == "=" else []
    if any(_by_uniqueness(shop, *pair, 0) for pair in sides):
        yield 0
    expand_inverses(shop)
    ranks_and_eigenvalues(shop)
    _expectations(shop, poly)
    if any(shop.found("iterate")):
        shop.similar_powers()
    for _ in range(2):
        shop.simplify_arguments()
        relate_determinants(shop)
    if any(shop.found("abs", "sign")):
        shop.settle_signs()
    shop.simplify_arguments()
    yield 2
    shop.known_inverses()
    shop.one_sided_inverses()
    shop.compare_arguments()
    shop.simplify_arguments()
    yield 2
    if any(_by_uniqueness(shop, *pair, 2) for pair in sides):
        yield 1
    if sides and _indirectly(shop, *sides[0]):
        yield 0
    shop.known_inverses()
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
        case t.Power(matrix, exponent) if side.shape != t.SCALAR and constant_value(exponent) == t.ONE / 2:
            name = "unique root"
        case _:
            return False
    return shop.use(name, matrix, other, rounds=rounds, allowance=TRY)


def _indirectly(shop: Tactics, lhs: t.Term, rhs: t.Term) -> bool:
    if any(shop.found("log")) and shop.use("equal exponentials", lhs, rhs, rounds=1):
        return True
    if any(shop.found("exp")) and shop.use("equal logarithms", lhs, rhs, rounds=1):
        return True
    if lhs.shape == t.SCALAR and any(shop.use("equal squares", *own, rounds=1) for own in ((lhs, rhs), (t.Neg(lhs), t.Neg(rhs)))):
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


def _inequality(shop: Tactics, goal: t.Proposition, part: Signed) -> bool:
    def tried(allowance: int) -> bool:
        with shop.attempt(allowance):
            return shop.signed(part, 1)
        return False

    if shop.signed(part, 0):
        return True
    shop.attend_to(part.poly)
    shop.basic_lemmas()
    shop.simplify_arguments()
    if tried(GLANCE):
        return True
    turned = _turned(part) if part.sign & NEGATIVE else part
    if len(part.poly) == 2 and part.sign != NONZERO and _by_monotony(shop, turned, 2):
        return tried(GLANCE)
    shop.one_sided_inverses()
    ranks_and_eigenvalues(shop)
    shop.settle_signs()
    _known_inequalities(shop, part.poly)
    shop.simplify_arguments()
    if tried(TRY):
        return True
    if isinstance(goal, t.Relation) and goal.sign == "succ" and isinstance(goal.rhs, t.Zeros):
        return shop.use("definite inverse", goal.lhs, rounds=1, allowance=TRY)
    if len(part.poly) != 2 and part.sign != NONZERO and _by_monotony(shop, turned, 2):
        return tried(GLANCE)
    relate_determinants(shop)
    shop.known_inverses()
    with shop.attempt(GLANCE):
        while shop.rewriter.complete():
            pass
    return tried(TRY)


def _turned(part: Signed) -> Signed:
    return Signed(scaled(part.poly, -1), opposite(part.sign), part.scope)


def _known_inequalities(shop: Tactics, poly: Poly) -> None:
    space = shop.space
    for factor, (argument,) in list(shop.found("exp", "log", "abs")):
        kind = space.atoms[factor[0]].kind
        value = space.of(factor) if kind == "log" else argument.entries
        for times in (1, -1):
            shop.use("absolute value" if kind == "abs" else "tangent of the exponential", shop.quote(scaled(value, times)))
    for term in shop.subterms(t.Apply):
        for side in {"log": (term, t.Neg(term)), "exp": term.arguments}.get(term.function, ()):
            shop.use("tangent of the exponential", side)
    _contract_equations(shop)
    if any(space.atoms[atom].kind == "moment" for atom in atoms_of(poly)):
        for term in shop.subterms(t.Expectation):
            shop.use("nonnegative expectation", term.operand, rounds=1)
        for term in shop.subterms(t.Covariance):
            shop.use("semidefinite covariance", term.left)
        for term in shop.subterms(t.Var):
            if term.name in shop.reader.world.names:
                shop.use("semidefinite covariance", term)
    for monomial in poly:
        with shop.attempt(GLANCE):
            for trace in t.subterms(Readback(space).term(scalar({monomial: 1}))) if len(monomial[0]) > 1 else ():
                chain = trace.operand.factors if isinstance(trace, t.Trace) and isinstance(trace.operand, t.Mul) else ()
                for k, factor in enumerate(chain):
                    if shop.theory.definite and factor.shape.rows == factor.shape.cols:
                        shop.use("trace of semidefinite matrices", factor, t.Mul(*chain[k + 1 :], *chain[:k]), rounds=1)


def _contract_equations(shop: Tactics) -> None:
    """From S v = λ v comes v^T S v = λ v^T v, and the sign of one side is that of the other."""
    space = shop.space
    for rule in list(shop.rewriter.rules):
        for atom, indices, _ in rule.pattern.factors:
            if len(rule.pattern.hole) == 1 == len(indices) and space.atoms[atom].kind == "variable":
                length = space.atoms[atom].label.rows
                vector = ((length,), ((atom, (plain(0),), 1),))
                with shop.attempt(GLANCE):
                    form = space.filled({rule.lead: 1}, HOLE, (plain(0),), vector)
                    Squares(shop, (), NONNEGATIVE).pass_on(form)


def _by_monotony(shop: Tactics, part: Signed, depth: int) -> bool:
    """Compare the positive terms with the negative ones by their squares, exponentials or logarithms."""
    space, strict, poly = shop.space, not part.sign & NIL, part.poly
    larger, smaller = ({m: sign * c for m, c in poly.items() if sign * c > 0} for sign in (1, -1))
    kinds = {space.atoms[atom].kind for atom in atoms_of(poly)}
    with shop.attempt(TRY):
        if "log" in kinds:
            sides = (shop.quote(scalars.exp(space, side)) for side in (smaller, larger))
            return shop.use("increasing logarithm", *sides, strict, rounds=1)
        if "exp" in kinds and len(larger) == len(smaller) == 1:
            sides = (shop.quote(scalars.log(space, side)) for side in (smaller, larger))
            return shop.use("increasing exponential", *sides, strict, rounds=1)
        if strict or not ("abs" in kinds or any(f[2].denominator != 1 for _, factors in poly for f in factors)):
            return False
        sides = (shop.quote(smaller), shop.quote(larger))
        if shop.use("order of squares", *sides, rounds=1):
            return True
        gap = shop.theory.difference(*(t.Mul(side, side) for side in reversed(sides))).entries
        if depth and _by_monotony(shop, part._replace(poly=gap), depth - 1):
            return shop.use("order of squares", *sides, rounds=2)
    return False
