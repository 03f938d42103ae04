"""The facts that the kernel takes on trust beyond its normal form: one table, which docs/lemmas.md repeats.

A lemma is a function from terms to premises and conclusions. Where the terms exist and the premises hold, the
conclusions exist and hold. Terms of the wrong shapes raise ShapeError.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import sympy

from derivation import terms as t
from derivation.judges.proof.kernel.conditions import NowhereZero, against_zero
from derivation.terms import Det, Inner, Inverse, Mul, Term, Transpose, equal, minus
from derivation.terms.base import require

Statement = tuple[list[t.Proposition], list[t.Proposition]]
ONE = t.Constant(1)
I, J, K = sympy.symbols("i j k")


class Lemma(NamedTuple):
    words: str
    statement: Callable[..., Statement]


LEMMAS: dict[str, Lemma] = {}


def lemma(name: str, words: str) -> Callable[[Callable[..., Statement]], None]:
    return lambda statement: LEMMAS.update({name: Lemma(words, statement)})


def _invertible(a: Term) -> t.Proposition:
    return t.Is("invertible", a)


def _symmetric(a: Term) -> t.Proposition:
    return equal(Transpose(a), a)


def _times(*factors: Term) -> Term:
    """A true matrix product: no factor is taken for a scalar."""
    for left, right in pairwise(factors):
        require(left.shape.cols == right.shape.rows, "cannot multiply {} by {}", left, right)
    return Mul(*factors)


def _at_most(a: Term, b: Term, strict: bool = False) -> t.Proposition:
    return t.Relation("<" if strict else "<=", a, b)


# Inverses


@lemma("inverse", "a matrix times its inverse is the identity")
def _(a: Term) -> Statement:
    identity = t.Identity(a.shape.rows)
    return [_invertible(a)], [equal(Mul(a, Inverse(a)), identity), equal(Mul(Inverse(a), a), identity)]


@lemma("one-sided inverse", "if square matrices have AB = I, then each is the inverse of the other")
def _(a: Term, b: Term) -> Statement:
    identity = t.Identity(a.shape.rows)
    conclusions = [_invertible(a), _invertible(b), equal(Mul(b, a), identity), equal(Mul(Det(a), Det(b)), ONE)]
    return [equal(_times(a, b), identity)], conclusions


@lemma("unique inverse", "if square matrices have AB = I, then B is the inverse of A")
def _(a: Term, b: Term) -> Statement:
    return [equal(_times(a, b), t.Identity(a.shape.rows))], [equal(Inverse(a), b)]


@lemma("Penrose equations", "the pseudo-inverse has A A⁺ A = A and A⁺ A A⁺ = A⁺, and A A⁺ and A⁺ A are symmetric")
def _(a: Term) -> Statement:
    p = t.PseudoInverse(a)
    products = [equal(Mul(Transpose(x), _times(x, y)), Transpose(x)) for x, y in ((a, p), (p, a))]
    products += [equal(Mul(_times(y, x), Transpose(x)), Transpose(x)) for x, y in ((a, p), (p, a))]
    return [], [*_penrose(a, p), *products]


@lemma("unique pseudo-inverse", "only the pseudo-inverse meets the four Penrose equations")
def _(a: Term, x: Term) -> Statement:
    return _penrose(a, x), [equal(t.PseudoInverse(a), x)]


def _penrose(a: Term, x: Term) -> list[t.Proposition]:
    return [equal(_times(a, x, a), a), equal(_times(x, a, x), x), _symmetric(_times(a, x)), _symmetric(_times(x, a))]


# Determinants


@lemma("equal determinants", "equal matrices have equal determinants")
def _(a: Term, b: Term) -> Statement:
    return [equal(a, b)], [equal(Det(a), Det(b))]


@lemma("Sylvester's determinant identity", "det(I + UV) = det(I + VU)")
def _(u: Term, v: Term) -> Statement:
    sides = (Det(t.Add(t.Identity(x.shape.rows), _times(x, y))) for x, y in ((u, v), (v, u)))
    return [], [equal(*sides)]


@lemma("Schur complement", "a block determinant is that of an invertible corner times that of its Schur complement")
def _(a: Term, b: Term, c: Term, d: Term) -> Statement:
    value = Mul(Det(a), Det(minus(d, _times(c, Inverse(a), b))))
    return [_invertible(a)], [equal(Det(block), value) for block in (t.Block([a, b], [c, d]), t.Block([d, c], [b, a]))]


@lemma("block triangular determinant", "with a zero block off the diagonal, a determinant is that of the two corners")
def _(a: Term, b: Term, c: Term, d: Term) -> Statement:
    return [against_zero("=", t.Mul(Inner(b, b), Inner(c, c)))], [
        equal(Det(t.Block([a, b], [c, d])), Mul(Det(a), Det(d)))
    ]


@lemma("triangular determinant", "the determinant of a triangular matrix is the product of its diagonal")
def _(a: Term) -> Statement:
    k = t.fresh_index(K, t.free_symbols(a))
    return [t.Is("lower triangular", a)], [equal(Det(a), t.Product(t.entry(a, k, k), k, 1, a.shape.rows))]


@lemma("narrow product", "a product through a smaller size is singular")
def _(u: Term, v: Term) -> Statement:
    return [_at_most(t.Constant(u.shape.cols), t.Constant(u.shape.rows), True)], [against_zero("=", Det(_times(u, v)))]


# Powers


@lemma("matrix root", "the q-th root of a semidefinite matrix is semidefinite, and its q-th power is the matrix")
def _(a: Term, degree: int) -> Statement:
    root = t.Power(a, t.Constant(sympy.Rational(1, abs(degree))))
    power = equal(t.Power(root, t.Constant(abs(degree))), a)
    return [against_zero("succeq", a)], [power, against_zero("succeq", root)]


@lemma("unique root", "a matrix, or its inverse, has only one semidefinite square root")
def _(a: Term, root: Term, inverted: bool) -> Statement:
    square = equal(_times(root, root, a), t.Identity(a.shape.rows)) if inverted else equal(_times(root, root), a)
    exponent = t.Constant(sympy.Rational(-1 if inverted else 1, 2))
    return [against_zero("succeq", root), square], [equal(t.Power(a, exponent), root)]


@lemma("powers of similar matrices", "if A X = X B, then A^p X = X B^p for whole p ≥ 0")
def _(a: Term, x: Term, b: Term, p: t.Index) -> Statement:
    premises = [against_zero(">=", t.Constant(p)), equal(_times(a, x), _times(x, b))]
    return premises, [equal(Mul(t.Power(a, t.Constant(p)), x), Mul(x, t.Power(b, t.Constant(p))))]


@lemma("sum of exponents", "A^p A^q = A^(p + q) for whole p, q ≥ 0")
def _(a: Term, p: t.Index, q: t.Index) -> Statement:
    first, second, both = (t.Power(a, t.Constant(count)) for count in (p, q, p + q))
    premises = [against_zero(">=", t.Constant(count)) for count in (p, q)]
    return [*premises], [equal(Mul(first, second), both), equal(Mul(second, first), both)]


@lemma("exponential of a sum", "if AB = BA, then exp A exp B = exp(A + B)")
def _(a: Term, b: Term) -> Statement:
    return [equal(_times(a, b), _times(b, a))], [equal(Mul(t.MatrixExp(a), t.MatrixExp(b)), t.MatrixExp(t.Add(a, b)))]


@lemma("exponentials of similar matrices", "if A X = X B, then exp(A) X = X exp(B)")
def _(a: Term, x: Term, b: Term) -> Statement:
    return [equal(_times(a, x), _times(x, b))], [equal(Mul(t.MatrixExp(a), x), Mul(x, t.MatrixExp(b)))]


@lemma("reversed sum", "a sum may be taken from its last term to its first")
def _(whole: t.Sum) -> Statement:
    body, index, low, high = whole.args
    return [], [equal(whole, t.Sum(t.reindex(body, {index: low + high - index}), index, low, high))]


# Scalars


@lemma("zero norm", "a matrix whose squared entries sum to zero is zero")
def _(a: Term) -> Statement:
    return [against_zero("<=", Inner(a, a))], [against_zero("=", a)]


@lemma("zero form", "if S is semidefinite and xᵀSx = 0, then Sx = 0")
def _(s: Term, x: Term) -> Statement:
    return [against_zero("succeq", s), against_zero("=", Inner(x, _times(s, x)))], [against_zero("=", Mul(s, x))]


@lemma("geometric sum", "(1 − A)(A^p + ... + A^q) = A^p − A^(q + 1) for whole q + 1 ≥ p ≥ 0")
def _(a: Term, p: t.Index, q: t.Index) -> Statement:
    k = t.fresh_index(K, t.free_symbols(t.Add(t.Trace(a), t.Delta(p, q))))
    first, each, beyond = (t.Power(a, t.Constant(count)) for count in (p, k, q + 1))
    conclusion = equal(Mul(minus(t.Identity(a.shape.rows), a), t.Sum(each, k, p, q)), minus(first, beyond))
    return [against_zero(">=", t.Constant(count)) for count in (p, q + 1 - p)], [conclusion]


@lemma("equal squares", "nonnegative numbers with equal squares are equal")
def _(a: Term, b: Term) -> Statement:
    return [against_zero(">=", a), against_zero(">=", b), equal(t.Hadamard(a, a), t.Hadamard(b, b))], [equal(a, b)]


@lemma("absolute value of a product", "|a| |b| = ab if ab ≥ 0")
def _(a: Term, b: Term) -> Statement:
    product = t.Hadamard(a, b)
    return [against_zero(">=", product)], [equal(t.Hadamard(t.Apply("abs", a), t.Apply("abs", b)), product)]


@lemma("split product", "a product over a range is the product over its first part times that over the rest")
def _(whole: t.Product, middle: t.Index) -> Statement:
    body, index, low, high = whole.args
    premises = [against_zero(">=", t.Constant(gap)) for gap in (middle - low + 1, high - middle)]
    return premises, [equal(whole, Mul(t.Product(body, index, low, middle), t.Product(body, index, middle + 1, high)))]


@lemma("one factor of a product", "a product is any one of its factors times the product of the others")
def _(whole: t.Product) -> Statement:
    body, index, low, high = whole.args
    k = t.fresh_index(K, t.free_symbols(whole) | {index})
    here = t.Delta(index, k)
    others = t.Product(t.Add(here, Mul(minus(ONE, here), body)), index, low, high)
    return [], [t.ForAll(equal(whole, Mul(t.reindex(body, {index: k}), others)), k, low, high)]


@lemma("equal logarithms", "positive numbers with equal logarithms are equal")
def _(a: Term, b: Term) -> Statement:
    return [against_zero(">", a), against_zero(">", b), equal(t.Apply("log", a), t.Apply("log", b))], [equal(a, b)]


@lemma("logarithms of equals", "equal numbers other than zero have equal logarithms of their absolute values")
def _(a: Term, b: Term) -> Statement:
    return [NowhereZero(a), equal(a, b)], [equal(*(t.Apply("log", t.Apply("abs", side)) for side in (a, b)))]


@lemma("equal exponentials", "numbers with equal exponentials are equal")
def _(a: Term, b: Term) -> Statement:
    return [equal(t.Apply("exp", a), t.Apply("exp", b))], [equal(a, b)]


@lemma("Pythagorean identity", "sin² x + cos² x = 1")
def _(x: Term) -> Statement:
    squares = (t.Hadamard(t.Apply(name, x), t.Apply(name, x)) for name in ("sin", "cos"))
    return [], [equal(t.Add(*squares), t.Ones(*x.shape))]


@lemma("absolute value", "|x| = x sign x, and -|x| ≤ x ≤ |x|")
def _(x: Term) -> Statement:
    size, sign = t.Apply("abs", x), t.Apply("sign", x)
    return [], [
        equal(t.Hadamard(x, sign), size),
        equal(t.Hadamard(size, sign), x),
        _at_most(x, size),
        _at_most(t.Neg(x), size),
    ]


@lemma("order of indices", "of two indices, either one is the smaller or they are equal")
def _(size: t.Size) -> Statement:
    i, j, k = (t.fresh_index(index, t.free_symbols(size)) for index in (I, J, K))
    cases = t.Add(t.Sum(t.Delta(k, j), k, 1, i - 1), t.Sum(t.Delta(k, i), k, 1, j - 1), t.Delta(i, j))
    return [], [t.ForAll(t.ForAll(equal(cases, ONE), j, 1, size), i, 1, size)]


# Inequalities


@lemma("order of squares", "a number is at most a nonnegative number whose square is at least its own")
def _(a: Term, b: Term) -> Statement:
    return [against_zero(">=", b), _at_most(t.Hadamard(a, a), t.Hadamard(b, b))], [_at_most(a, b)]


@lemma("triangle inequality", "‖x + y‖ ≤ ‖x‖ + ‖y‖, in every norm")
def _(first: t.Norm, second: t.Norm) -> Statement:
    x, y, kind = first.operand, second.operand, first.kind
    return [], [
        _at_most(t.Norm(both, kind), t.Add(t.Norm(x, kind), t.Norm(y, kind))) for both in (t.Add(x, y), minus(x, y))
    ]


@lemma("norm of a multiple", "‖c x‖ = |c| ‖x‖, in every norm")
def _(scale: Term, norm: t.Norm) -> Statement:
    require(scale.shape == t.SCALAR, "{} is no number", scale)
    return [], [equal(t.Norm(Mul(scale, norm.operand), norm.kind), Mul(t.Apply("abs", scale), norm))]


@lemma("norm of a product", "‖AB‖ ≤ ‖A‖ ‖B‖, in the spectral and the Frobenius norm")
def _(a: Term, b: Term, is_spectral: bool) -> Statement:
    kind = "2" if is_spectral else "F"
    return [], [_at_most(t.Norm(_times(a, b), kind), Mul(t.Norm(a, kind), t.Norm(b, kind)))]


@lemma("tangent of the exponential", "1 + x ≤ exp x")
def _(x: Term) -> Statement:
    return [], [_at_most(t.Add(t.Ones(*x.shape), x), t.Apply("exp", x))]


@lemma("increasing logarithm", "the logarithm keeps the order of positive numbers")
def _(a: Term, b: Term, strict: bool) -> Statement:
    return [against_zero(">", a), _at_most(a, b, strict)], [_at_most(t.Apply("log", a), t.Apply("log", b), strict)]


@lemma("increasing exponential", "the exponential keeps the order of numbers")
def _(a: Term, b: Term, strict: bool) -> Statement:
    return [_at_most(a, b, strict)], [_at_most(t.Apply("exp", a), t.Apply("exp", b), strict)]


@lemma("definite determinant", "a definite matrix has a positive determinant, trace and diagonal")
def _(a: Term, strict: bool) -> Statement:
    definite = against_zero("succ" if strict else "succeq", a)
    return [definite], [definite]


@lemma("definite inverse", "an invertible semidefinite matrix is definite, and so is its inverse")
def _(a: Term) -> Statement:
    return [against_zero("succeq", a), _invertible(a)], [against_zero("succ", a), against_zero("succ", Inverse(a))]


@lemma("trace of semidefinite matrices", "the product of two semidefinite matrices has a nonnegative trace")
def _(a: Term, b: Term) -> Statement:
    return [against_zero("succeq", a), against_zero("succeq", b)], [against_zero(">=", t.Trace(_times(a, b)))]


# Ranks and eigenvalues


@lemma("rank of a product", "the rank of a product is at most that of either factor, and at most the size between them")
def _(a: Term, b: Term) -> Statement:
    return [], [_at_most(t.Rank(_times(a, b)), bound) for bound in (t.Rank(a), t.Rank(b), t.Constant(a.shape.cols))]


@lemma("rank after an injection", "a factor of full column rank, on the left, does not change a rank")
def _(a: Term, b: Term) -> Statement:
    return [_invertible(Mul(Transpose(a), a))], [equal(t.Rank(_times(a, b)), t.Rank(b))]


@lemma("rank of a Gram matrix", "A and AᵀA have one rank, which is at most either size of A")
def _(a: Term) -> Statement:
    bounds = [_at_most(t.Rank(a), t.Constant(size)) for size in a.shape]
    return [], [equal(t.Rank(Mul(Transpose(a), a)), t.Rank(a)), *bounds]


@lemma("rank of a projection", "the rank of an idempotent matrix is its trace")
def _(a: Term) -> Statement:
    return [equal(_times(a, a), a)], [equal(t.Rank(a), t.Trace(a))]


@lemma("full rank", "a matrix has rank equal to its number of columns exactly if AᵀA is invertible")
def _(a: Term, from_rank: bool) -> Statement:
    sides = equal(t.Rank(a), t.Constant(a.shape.cols)), _invertible(Mul(Transpose(a), a))
    return ([sides[0]], [sides[1]]) if from_rank else ([sides[1]], [sides[0]])


@lemma(
    "sum of eigenvalues", "the eigenvalues of a symmetric matrix have its trace for sum and its determinant for product"
)
def _(a: Term) -> Statement:
    k = t.fresh_index(K, t.free_symbols(a))
    each = (t.Eigenvalue(a, k), k, 1, a.shape.rows)
    return [_symmetric(a)], [equal(t.Sum(*each), t.Trace(a)), equal(t.Product(*each), Det(a))]


@lemma("shifted eigenvalues", "for symmetric A and c ≥ 0, the eigenvalues of cA + dI are cλ + d, in the same order")
def _(value: t.Eigenvalue, scale: Term, shift: Term) -> Statement:
    a = value.operand
    require(scale.shape == shift.shape == t.SCALAR, "{} and {} are not both numbers", scale, shift)
    moved = t.Eigenvalue(t.Add(Mul(scale, a), Mul(shift, t.Identity(a.shape.rows))), value.rank)
    return [_symmetric(a), against_zero(">=", scale)], [equal(moved, t.Add(Mul(scale, value), shift))]


@lemma("Rayleigh quotient", "a symmetric matrix lies between the identity times its least and its greatest eigenvalue")
def _(a: Term) -> Statement:
    least, greatest = (Mul(t.Eigenvalue(a, rank), t.Identity(a.shape.rows)) for rank in (a.shape.rows, 1))
    return [_symmetric(a)], [t.Relation("preceq", least, a), t.Relation("preceq", a, greatest)]


@lemma("spectral norm", "the square of the spectral norm of A is the greatest eigenvalue of AᵀA, and bounds it")
def _(a: Term) -> Statement:
    gram, square = Mul(Transpose(a), a), t.Power(t.Norm(a, "2"), t.Constant(2))
    return [], [equal(t.Eigenvalue(gram, 1), square), t.Relation("preceq", gram, Mul(square, t.Identity(a.shape.cols)))]


# Expectations


@lemma("equal expectations", "equal random variables have equal expectations")
def _(a: Term, b: Term) -> Statement:
    return [equal(a, b)], [equal(t.Expectation(a), t.Expectation(b))]


@lemma("nonnegative expectation", "the expectation of a nonnegative variable is nonnegative")
def _(a: Term) -> Statement:
    return [against_zero(">=", a)], [against_zero(">=", t.Expectation(a))]


@lemma("semidefinite covariance", "a covariance matrix is semidefinite")
def _(x: Term) -> Statement:
    second_moment = t.Expectation(_times(x, Transpose(x)))
    return [], [against_zero("succeq", t.Covariance(x, x)), against_zero("succeq", second_moment)]
