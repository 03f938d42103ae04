"""The order in which the tactics are tried for an inequality, and the known inequalities that may help."""

from itertools import combinations

from derivation import terms as t
from derivation.judges.proof.kernel import matrices, scalars
from derivation.judges.proof.kernel.atoms import HOLE, Poly, atoms_of, scaled
from derivation.judges.proof.kernel.indices import plain
from derivation.judges.proof.kernel.signs import NEGATIVE, NIL, NONNEGATIVE, NONZERO, opposite
from derivation.judges.proof.kernel.space import scalar
from derivation.judges.proof.kernel.theory import Signed
from derivation.judges.proof.search.determinants import relate_determinants
from derivation.judges.proof.search.inverses import known_inverses, one_sided_inverses
from derivation.judges.proof.search.readback import Readback
from derivation.judges.proof.search.spectra import ranks_and_eigenvalues
from derivation.judges.proof.search.squares import Squares
from derivation.judges.proof.search.tactics import GLANCE, TRY, Tactics
from derivation.judges.proof.search.termwise import term_by_term


def inequality(state: Tactics, goal: t.Proposition, part: Signed) -> bool:
    def tried(allowance: int) -> bool:
        with state.attempt(allowance):
            return state.signed(part, 1)
        return False

    if state.signed(part, 0):
        return True
    state.attend_to(part.poly)
    state.basic_lemmas()
    ranks_and_eigenvalues(state)
    state.simplify_arguments()
    if tried(GLANCE):
        return True
    with state.attempt(2 * TRY):
        if term_by_term(state, goal):
            return True
    turned = _turned(part) if part.sign & NEGATIVE else part
    if len(part.poly) == 2 and part.sign != NONZERO and _by_monotony(state, turned, 2):
        return tried(GLANCE)
    one_sided_inverses(state)
    state.settle_signs()
    _known_inequalities(state, part.poly)
    state.simplify_arguments()
    if tried(TRY):
        return True
    if isinstance(goal, t.Relation) and goal.sign == "succ" and isinstance(goal.rhs, t.Zeros):
        return state.use("definite inverse", goal.lhs, rounds=1, allowance=TRY)
    if len(part.poly) != 2 and part.sign != NONZERO and _by_monotony(state, turned, 2):
        return tried(GLANCE)
    _take_roots(state, part.poly)
    relate_determinants(state)
    known_inverses(state)
    with state.attempt(GLANCE):
        while state.rewriter.complete():
            pass
    return tried(TRY)


def _take_roots(state: Tactics, poly: Poly) -> None:
    """Write a semidefinite matrix as the square of its root, so that its forms become plain squares."""
    for matrix, _ in list(state.theory.definite):
        atoms = atoms_of(matrix.entries)
        single = len(matrix.entries) == len(atoms) == 1 and atoms <= atoms_of(poly)
        if single and state.use("matrix root", state.quote(matrix), 2):
            state.basic_lemmas()
            root = matrices.root(state.space, matrix, 2)
            state.rewriter.weigh_down(atoms.pop(), state.space.product(root, root).entries)


def _turned(part: Signed) -> Signed:
    return Signed(scaled(part.poly, -1), opposite(part.sign), part.scope)


def _known_inequalities(state: Tactics, poly: Poly) -> None:
    space = state.space
    for factor, (argument,) in list(state.found("exp", "log", "abs")):
        kind = space.atoms[factor[0]].kind
        value = space.of(factor) if kind == "log" else argument.entries
        for times in (1, -1):
            state.use(
                "absolute value" if kind == "abs" else "tangent of the exponential", state.quote(scaled(value, times))
            )
    for term in state.subterms(t.Apply):
        for side in {"log": (term, t.Neg(term)), "exp": term.arguments}.get(term.function, ()):
            state.use("tangent of the exponential", side)
    for first, second in combinations(state.subterms(t.Norm), 2):
        if first.kind == second.kind and first.operand.shape == second.operand.shape and _has_roots(state, poly):
            state.use("triangle inequality", first, second)
    _contract_equations(state)
    _projections(state)
    if any(space.atoms[atom].kind == "moment" for atom in atoms_of(poly)):
        for term in state.subterms(t.Expectation):
            state.use("nonnegative expectation", term.operand, rounds=1)
        for term in state.subterms(t.Covariance):
            state.use("semidefinite covariance", term.left)
        for term in state.subterms(t.Var):
            if term.name in state.translator.world.names:
                state.use("semidefinite covariance", term)
    for monomial in poly:
        with state.attempt(GLANCE):
            for trace in t.subterms(Readback(space).term(scalar({monomial: 1}))) if len(monomial[0]) > 1 else ():
                chain = trace.operand.factors if isinstance(trace, t.Trace) and isinstance(trace.operand, t.Mul) else ()
                for k, factor in enumerate(chain):
                    if state.theory.definite and factor.shape.rows == factor.shape.cols:
                        state.use(
                            "trace of semidefinite matrices", factor, t.Mul(*chain[k + 1 :], *chain[:k]), rounds=1
                        )


def _has_roots(state: Tactics, poly: Poly) -> bool:
    kinds = {state.space.atoms[atom].kind for atom in atoms_of(poly)}
    return bool(kinds & {"abs", "norm"}) or any(factor[2].denominator != 1 for _, factors in poly for factor in factors)


def _projections(state: Tactics) -> None:
    """An equation for X^T X may make X, or I - X X^T, a projection, and so semidefinite."""
    space = state.space
    for rule in list(state.rewriter.rules):
        if len(rule.pattern.hole) == len(rule.pattern.factors) == len(rule.equation.poly) == 2:
            for x in (
                own for own in state.subterms(t.Var) if atoms_of(state.translator.poly(own)) == rule.pattern.atoms
            ):
                grams = [t.Mul(x, t.Transpose(x)), t.Mul(t.Transpose(x), x)]
                with state.attempt(GLANCE):
                    Squares(state, (), NONNEGATIVE).pass_on(state.theory.form(state.translator.matrix(grams[0])))
                for matrix in [x] * (x.shape.rows == x.shape.cols) + [
                    t.minus(t.Identity(g.shape.rows), g) for g in grams
                ]:
                    state.use("definite determinant", matrix, False, rounds=1, allowance=GLANCE // 2)
                with state.attempt(GLANCE):
                    for matrix, scope in list(state.theory.definite):
                        trace = matrices.trace(space, matrix)
                        Squares(state, scope, NONNEGATIVE).pass_on(trace)


def _contract_equations(state: Tactics) -> None:
    """From S v = λ v comes v^T S v = λ v^T v, and the sign of one side is that of the other."""
    space = state.space
    for rule in list(state.rewriter.rules):
        for atom, indices, _ in rule.pattern.factors:
            if len(rule.pattern.hole) == 1 == len(indices) and space.atoms[atom].kind == "variable":
                length = space.atoms[atom].label.rows
                vector = ((length,), ((atom, (plain(0),), 1),))
                with state.attempt(GLANCE):
                    form = space.filled({rule.lead: 1}, HOLE, (plain(0),), vector)
                    Squares(state, (), NONNEGATIVE).pass_on(form)


def _by_monotony(state: Tactics, part: Signed, depth: int) -> bool:
    """Compare the positive terms with the negative ones by their squares, exponentials or logarithms."""
    space, strict, poly = state.space, not part.sign & NIL, part.poly
    larger, smaller = ({m: sign * c for m, c in poly.items() if sign * c > 0} for sign in (1, -1))
    kinds = {space.atoms[atom].kind for atom in atoms_of(poly)}
    with state.attempt(TRY):
        if "log" in kinds:
            sides = (state.quote(scalars.exp(space, side)) for side in (smaller, larger))
            return state.use("increasing logarithm", *sides, strict, rounds=1)
        if "exp" in kinds and len(larger) == len(smaller) == 1:
            sides = (state.quote(scalars.log(space, side)) for side in (smaller, larger))
            return state.use("increasing exponential", *sides, strict, rounds=1)
        if strict or not _has_roots(state, poly):
            return False
        low, high = state.quote(smaller), state.quote(larger)
        if state.use("order of squares", low, high, rounds=1):
            return True
        gap = state.theory.difference(t.Mul(high, high), t.Mul(low, low)).entries
        if depth and _by_monotony(state, part._replace(poly=gap), depth - 1):
            return state.use("order of squares", low, high, rounds=2)
    return False
