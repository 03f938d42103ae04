"""The mean and the covariance of an affine function of independent Gaussians. The judges check that it is one."""

from derivation import terms as t
from derivation.courses.lecture.coefficients import in_lowest_terms
from derivation.errors import DerivationError
from derivation.terms import algebra
from derivation.terms.typeset import latex
from derivation.writing import calculus


def worked_out(term: t.Term, facts: tuple[t.Fact, ...]) -> t.Term:
    """E[A x + b] as A mu + b, and Cov(A x + B y) as A Cov(x) A^T + B Cov(y) B^T, wherever they stand."""
    if not isinstance(term, t.Expectation | t.Covariance):
        return term if isinstance(term, t.Named) else t.rebuild(term, lambda part: worked_out(part, facts))
    present = t.variables(term)
    laws = [fact.proposition for fact in facts if isinstance(fact.proposition, t.Normal)]
    laws = [law for law in laws if law.variable in present]
    match term:
        case t.Expectation(operand) if laws:
            return algebra.simplify(t.substitute(_unfolded(operand), {law.variable: law.mean for law in laws}))
        case t.Covariance(left, right) if laws and left == right:
            parts = [_spread(_unfolded(left), law) for law in laws]
            return t.Add(*parts) if len(parts) > 1 else parts[0]
    raise DerivationError(f"{latex(term)} is not the mean or the covariance of something made of `normal` variables")


def _unfolded(term: t.Term) -> t.Term:
    return _unfolded(term.body) if isinstance(term, t.Named) else t.rebuild(term, _unfolded)


def _spread(function: t.Term, law: t.Normal) -> t.Term:
    slope = calculus.grad(function, law.variable).result
    jacobian = t.Transpose(slope) if function.shape == t.SCALAR != slope.shape else slope
    spread = algebra.simplify(t.Mul(jacobian, law.covariance, t.Transpose(jacobian)))
    return min(spread, in_lowest_terms(spread), key=algebra.size)
