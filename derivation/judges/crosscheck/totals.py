"""How each sum or integral over all values is to be worked out.

One whose integrand is a formula is a true integral, or a sum over the support of its law. One that holds an unknown
density or function is taken on a few random values, and there a failure may only show that these are not a continuum.
"""

from collections.abc import Iterator
from functools import reduce

import sympy

from derivation import terms as t
from derivation.judges.crosscheck.gaussian_integrals import GaussianIntegral
from derivation.judges.crosscheck.integers import Unsupported
from derivation.terms import Node, Term
from derivation.terms.distributions import LAWS, Support, law_of

_UNKNOWN = (t.Density, t.Opaque, t.Activation)
_KINKED = ("abs", "sign", "relu", "max", "min", "floor")
_HALF = t.Constant(sympy.S.Half)


def _holds(term: Node, variable: Term) -> bool:
    return isinstance(variable, t.Var) and variable.name in t.unknown_names(term)


def _integrand(total: t.Total | t.Mean) -> Term:
    return t.Mul(total.density, total.operand) if isinstance(total, t.Mean) else total.operand


def _totals(node: Node) -> Iterator[tuple[Term, t.Outcome]]:
    """Each integrand, with each outcome that it is summed over."""
    for total in t.subterms(node):
        if isinstance(total, t.Total | t.Mean):
            yield from ((_integrand(total), outcome) for outcome in t.outcomes_of(total.over))


def _factors(term: Term) -> Iterator[tuple[Term, int]]:
    """Each with 1 or -1 for its exponent. The density of a named law is one factor."""
    match term:
        case t.Mul(factors):
            yield from (each for factor in factors for each in _factors(factor))
        case t.Div(top, bottom):
            yield from (*_factors(top), *((factor, -sign) for factor, sign in _factors(bottom)))
        case t.Neg(inner) | t.Named(body=inner) if not law_of(term):
            yield from _factors(inner)
        case _:
            yield term, 1


def _support(integrand: Term, variable: Term) -> Support | None:
    """That of the first law whose density at the variable is a factor of the integrand."""
    for factor, sign in _factors(integrand):
        if sign > 0 and (law := law_of(factor)) and factor.arguments[0] == variable:
            if law.support is None:
                raise Unsupported(f"a sum or an integral over the support of {law.symbol}")
            return law.support(*factor.arguments[1:])
    return None


def _in_densities(node: Node) -> list[t.Outcome]:
    densities = (each for each in t.subterms(node) if isinstance(each, t.Density))
    return [outcome for each in densities for outcome in t.outcomes_of(each.subjects + each.conditions)]


def bound_values(node: Node) -> set[Term]:
    return {outcome.value for _, outcome in _totals(node)}


def sampled_quantities(claim: Node) -> frozenset[t.Quantity]:
    """Those that take a few random or listed values."""
    return frozenset(each.quantity for each in _in_densities(claim)) | {
        outcome.quantity
        for integrand, outcome in _totals(claim)
        if outcome.quantity.kind == t.LISTED
        or (outcome.quantity.kind == t.DISCRETE and _support(integrand, outcome.value) is None)
        or any(isinstance(each, _UNKNOWN) and _holds(each, outcome.value) for each in t.subterms(integrand))
    }


def needs_true_measure(claim: Node) -> bool:
    """Whether a sum over random values may fail where the true one holds: by parts, by a substitution, or by value."""
    sampled = sampled_quantities(claim)
    outcomes = _in_densities(claim)
    for integrand, (quantity, x, _) in ((term, each.args) for term, each in _totals(claim)):
        if quantity in sampled and quantity.kind != t.LISTED:
            inside = t.subterms(integrand)
            if (
                all(outcome.quantity != quantity for outcome in outcomes)
                or any(
                    _holds(each.value, x) and (each.quantity != quantity or type(each.value) is not t.Var)
                    for each in outcomes
                )
                or any(isinstance(each, t.Derivative) and _holds(each.variable, x) for each in inside)
                or any(law_of(factor) and _holds(factor.arguments[0], x) for factor, _ in _factors(integrand))
            ):
                return True
    return False


def _exponent(integrand: Term, x: t.Var) -> Term | None:
    """The logarithm of the factors that may be Gaussian in x, up to a constant."""
    parts = []
    for factor, sign in _factors(integrand):
        if not _holds(factor, x) or factor.shape != t.SCALAR:
            continue
        if law_of(factor) is LAWS["normal"]:
            point, mean, spread = factor.arguments
            offset = t.minus(point, mean)
            parts.append(t.Mul(t.Constant(-sign), _HALF, t.Transpose(offset), t.Inverse(spread), offset))
        elif isinstance(factor, t.Apply) and factor.function == "exp":
            parts.append(t.Mul(t.Constant(sign), *factor.arguments))
        elif isinstance(factor, GaussianIntegral) and _exponent(factor.body, x) is not None:
            parts.append(t.Mul(t.Constant(sign), t.Apply("log", factor)))
    return t.Add(*parts) if parts else None


def _over_whole_numbers(integrand: Term, x: t.Var, support: Support) -> Term:
    ends = [end.value for end in (support.low, support.high) if isinstance(end, t.Constant)]
    if len(ends) < 1 + (support.high is not None):
        raise Unsupported("a number of trials that is not known to be whole")
    k = t.fresh_index(sympy.Symbol("k"), t.free_symbols(integrand))
    body = t.substitute(integrand, {x: t.Constant(k)})
    return t.Series(body, k, *ends, sympy.oo) if support.high is None else t.Sum(body, k, *ends)


def _worked_out(integrand: Term, outcome: t.Part) -> Term:
    if not (isinstance(outcome, t.Outcome) and isinstance(x := outcome.value, t.Var) and x.shape.cols == 1):
        raise Unsupported("an integral over a matrix, or over a list of variables")
    support = _support(integrand, x) or Support()
    if support.is_whole:
        return _over_whole_numbers(integrand, x, support)
    low = t.MINUS_INFINITY if support.low is None else support.low
    high = t.INFINITY if support.high is None else support.high
    quadrature = (t.Integral(integrand, x, low, high),) if x.shape == t.SCALAR else ()
    functions = {each.function for each in t.subterms(integrand) if isinstance(each, t.Apply) and _holds(each, x)}
    has_kink = t.holds_any(integrand, t.Cases, t.Largest) or not functions.isdisjoint(_KINKED)
    if support == Support() and not has_kink and (exponent := _exponent(integrand, x)) is not None:
        return GaussianIntegral(integrand, x, exponent, quadrature)
    if not quadrature:
        raise Unsupported("an integral over a vector, unless it is of a polynomial times a Gaussian")
    return quadrature[0]


def with_true_integrals(claim: t.Claim) -> t.Claim:
    sampled = sampled_quantities(claim.whole)

    def worked_out(total: t.Total | t.Mean) -> Term:
        if any(each.quantity in sampled for each in t.outcomes_of(total.over)):
            return total
        return reduce(_worked_out, total.over, _integrand(total))

    return claim.changed(t.rewriting((t.Total, t.Mean), worked_out))
