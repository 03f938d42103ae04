"""Solutions that are read off a decomposition: the polar factor of Procrustes, and a factor W of W W^T + s I."""

from dataclasses import replace

from derivation import terms as t
from derivation.judges import plausible
from derivation.terms import SCALAR, Claim, Derivative, Fact, Named, Relation, Term, Var, equal
from derivation.terms.algebra import Algebra, simplify
from derivation.writing.calculus import phrases
from derivation.writing.calculus.conditions import SEED, signed
from derivation.writing.calculus.dependence import depends, is_zero, put, unfolded
from derivation.writing.calculus.differentiation import Differentiation
from derivation.writing.calculus.obligations import holds, plainest
from derivation.writing.calculus.phrases import say
from derivation.writing.calculus.problem import Eigenproblem, Extremum, Outcome, Task
from derivation.writing.calculus.setting import Letters
from derivation.writing.handout import (
    Argument,
    Assumption,
    Chain,
    Definition,
    Inference,
    Link,
    Mark,
    Piece,
    Prose,
    Scope,
)

_HALF = t.Constant(t.ONE / 2)


def by_singular_vectors(solution: Named, letters: Letters) -> tuple[Piece, ...]:
    """Where the solution is M (M^T M)^{-1/2}, the same in terms of the singular value decomposition of M."""
    match solution.body:
        case t.Mul((*factors, t.Power(gram, t.Constant(exponent)))) | t.Mul(
            (t.Power(gram, t.Constant(exponent)), *factors)
        ) if 2 * exponent == -1:
            matrix = t.Mul(*factors) if factors[1:] else factors[0]
        case _:
            return ()
    rows, cols = matrix.shape
    if gram.shape.rows != cols or not Algebra().is_zero(t.minus(gram, t.Mul(t.Transpose(matrix), matrix))):
        return ()
    left, right = Var(letters.fresh("U", "P"), rows, cols), Var(letters.fresh("V", "R", "W"), cols, cols)
    values = Var(letters.fresh("D", r"\Sigma"), cols, cols)
    orthonormal = [equal(t.Mul(t.Transpose(each), each), t.Identity(cols)) for each in (left, right)]
    decomposition = t.And(equal(matrix, t.Mul(left, values, t.Transpose(right))), *orthonormal, signed(values))
    root = t.Mul(right, t.Inverse(values), t.Transpose(right))
    links = (
        Link(
            t.Mul(left, values, t.Transpose(right), root),
            phrases.filled(phrases.ROOT_OF_GRAM, root=t.Mul(right, values, t.Transpose(right))),
        ),
        Link(t.Mul(left, t.Transpose(right)), phrases.SIMPLIFY),
    )
    introduction = phrases.introduce(phrases.SVD, left, values, right)
    return (Scope((*introduction, Assumption(decomposition), Prose(phrases.IN_SVD), Chain(solution, links))),)


def as_factor(found: Extremum, task: Task, unknown: Term, condition: Relation) -> Extremum | None:
    """Where the objective holds the unknown only in W W^T + s I, stationarity may say S W = W (W^T W + s I)."""
    if not isinstance(unknown, Var) or (shift := _shift(task.objective.body, unknown)) is None:
        return None
    rows, cols = unknown.shape
    algebra, identity = Algebra(task.facts), t.Identity(cols)
    values = algebra.tidy(t.Add(t.Mul(t.Transpose(unknown), unknown), t.Mul(shift, identity)))
    square = (each for each in t.variables(condition) if each.shape == (rows, rows) and algebra.is_symmetric(each))
    factors = (scalar.term for scalar, _ in algebra.monomial(condition.lhs).first[0].scalars)
    ordinary = (signed(each) for each in (*factors, shift) if not is_zero(each) and not depends(each, unknown))
    needs = tuple(plainest(each, task.facts) for each in ordinary if not holds(each, task.facts))
    found, task = found.assuming(say(phrases.ALSO_ASSUME), needs), task.assuming(*needs)
    for matrix in square:
        equation = equal(t.Mul(matrix, unknown), t.Mul(unknown, values))
        if plausible(Claim(t.Iff(condition, equation), task.facts), seed=SEED) is False:
            continue
        argument = Argument(condition, (Inference(equation, phrases.PUSH_THROUGH, reversible=True),))
        vectors = Var(task.letters.fresh("U", "V", "Q"), rows, cols)
        spectrum = Var(task.letters.fresh(r"\Lambda", "D"), cols, cols)
        excess = algebra.tidy(t.minus(spectrum, t.Mul(shift, identity)))
        best = task.letters.hat(unknown, t.Mul(vectors, t.Power(excess, _HALF)))
        eigen = (
            equal(t.Mul(matrix, vectors), t.Mul(vectors, spectrum)),
            equal(t.Mul(t.Transpose(vectors), vectors), identity),
        )
        check = put(equation, unknown, best)
        explicit = (
            *phrases.introduce(phrases.SOME_EIGENVECTORS, vectors, spectrum),
            Assumption(t.And(*eigen, signed(excess))),
            Prose(phrases.FACTOR_IS),
            Definition(best, mark=Mark(boxed=True)),
            Chain(check.lhs, (Link(check.rhs, phrases.SUBSTITUTE),)),
        )
        wanted, gain = _gain(task, unknown, matrix, shift)
        problem = Eigenproblem(matrix, None, unknown, values, equation, wanted)
        told = say(phrases.EIGENVECTORS, u=unknown, matrix=matrix, value=values)
        last = (say(phrases.LARGEST_ABOVE, shift=shift),) if wanted else ()
        found = found.then(Prose(phrases.SET_TO_ZERO), argument, told, Scope(explicit), *gain, *last)
        return replace(found, outcome=Outcome.EIGENPROBLEM, eigenproblem=problem, conditions=(equation,))
    return None


def _shift(objective: Term, unknown: Var) -> Term | None:
    """The s of W W^T + s I, or 0, if the unknown stands nowhere but in W W^T."""
    outer, stand_in = t.Mul(unknown, t.Transpose(unknown)), Var("#outer", unknown.shape.rows, unknown.shape.rows)
    hidden = t.substitute(unfolded(objective, unknown), {outer: stand_in})
    if depends(hidden, unknown) or stand_in.shape == SCALAR:
        return None
    for total in (part for part in t.subterms(hidden) if isinstance(part, t.Add) and stand_in in part.summands):
        rest = Algebra().monomial(t.minus(total, stand_in))
        if rest and not rest.first[0].word:
            return simplify(t.Div(t.Trace(t.minus(total, stand_in)), t.Constant(unknown.shape.rows)))
    return t.Constant(0)


def _gain(task: Task, unknown: Var, matrix: Var, shift: Term) -> tuple[str | None, tuple[Piece, ...]]:
    """What one eigenvalue gains by being kept, from the problem in one dimension, and whether more gains more."""
    eigenvalue = Var(task.letters.fresh(r"\lambda", r"\mu"))
    sizes = {side: t.ONE for side in unknown.shape if side.is_Symbol}
    body, w, s = (t.reindex(each, sizes) for each in (unfolded(task.objective.body, unknown), unknown, matrix))
    if w.shape != SCALAR:
        return None, ()
    kept, dropped = (
        t.substitute(body, {t.Mul(w, t.Transpose(w)): outer, s: eigenvalue})
        for outer in (t.minus(eigenvalue, shift), t.Constant(0))
    )
    gain = Named(task.letters.fresh("g", "h"), simplify(t.minus(*(kept, dropped)[:: -task.direction])))
    above = (Relation(">", eigenvalue, shift), *([] if is_zero(shift) else [signed(shift)]))
    facts = (*(fact for fact in task.facts if not depends(fact.proposition, matrix)), *map(Fact, above))
    slope = Differentiation(gain, eigenvalue).chain().links[-1].term
    if not holds(signed(slope, strict=False), facts):
        return None, ()
    links = (Link(slope, phrases.DIFFERENTIATE), Link(t.Constant(0), phrases.filled(phrases.SINCE, a=above[0]), ">="))
    declared, told = phrases.introduce(phrases.GAIN, eigenvalue)
    assumed = (Assumption(each, shown=False) for each in above)
    steps = (declared, told, Definition(gain), *assumed, Chain(Derivative(gain, eigenvalue), links))
    return "largest", (Scope(steps),)
