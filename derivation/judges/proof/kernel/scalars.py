"""Scalar functions of polynomials, each in a form in which its laws hold by arithmetic.

Each function takes for granted that its value exists. A logarithm is kept as log |x| and a root as a power of |x|:
these split over products whatever the signs, and are what was written wherever that exists.
"""

from collections.abc import Callable
from fractions import Fraction

from derivation.judges.proof import limits
from derivation.judges.proof.kernel.atoms import (
    DELTA,
    EMPTY,
    Factor,
    Matrix,
    Number,
    Poly,
    added,
    as_constant,
    constant,
    free_indices,
    is_summed,
    scaled,
    summation,
    symbols_of,
    tidy,
)
from derivation.judges.proof.kernel.errors import Exhausted, Unsupported
from derivation.judges.proof.kernel.indices import (
    ONE,
    UNIT,
    Lin,
    as_number,
    is_fixed,
    minus,
    number,
    plain,
    plus,
    shifted,
)
from derivation.judges.proof.kernel.signs import (
    NEGATIVE,
    NIL,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    SignedSpace,
    implies,
    linear_form,
)
from derivation.judges.proof.kernel.space import scalar
from derivation.judges.proof.kernel.sums import exact_power, is_too_long

UNITY = constant(1)
HALF = Fraction(1, 2)


def _primes(space: SignedSpace, value: Number) -> list[Factor]:
    """|value| as a product of powers of small primes, and of what is left."""
    powers: dict[int, int] = {}
    for whole, direction in ((abs(value.numerator), 1), (value.denominator, -1)):
        for divisor in range(2, min(whole + 1, 100)):
            while whole % divisor == 0:
                whole, powers[divisor] = whole // divisor, powers.get(divisor, 0) + direction
        if whole > 1:
            powers[whole] = direction
    return [(space.compound("base", None, constant(prime))[0], (), power) for prime, power in powers.items()]


def _nonzero_factors(space: SignedSpace, poly: Poly) -> tuple[Number, list[Factor]]:
    times, factors = space.factorised(poly)
    if not times:
        raise Unsupported("this divides by zero or takes its logarithm")
    return times, factors


def _magnitude(space: SignedSpace, factor: Factor, exponent: Number) -> Poly:
    sign, power = space.sign_of_atom(factor), tidy(factor[2] * exponent)
    if implies(sign, NONNEGATIVE):
        return space.of((*factor[:2], power))
    if implies(sign, NONPOSITIVE) and isinstance(power, int):
        return scaled(space.of((*factor[:2], power)), -1 if power % 2 else 1)
    return space.of((*space.wrapped("abs", factor)[:2], power))


def absolute(space: SignedSpace, poly: Poly, exponent: Number = 1) -> Poly:
    if not poly and exponent > 0:
        return {}
    if exponent.denominator == 1 and space.has_sign(poly, NONNEGATIVE):
        return power(space, poly, exponent)
    times, factors = _nonzero_factors(space, poly)
    return space.times(UNITY, *(_magnitude(space, factor, exponent) for factor in _primes(space, times) + factors))


def power(space: SignedSpace, poly: Poly, exponent: Number) -> Poly:
    if exponent.denominator != 1:
        return absolute(space, poly, exponent)
    if exponent and (value := as_constant(poly)):
        return constant(exact_power(value, int(exponent)))
    if max(exponent, -exponent) > limits.EXPONENT and (len(poly) > 1 or any(lengths for lengths, _ in poly)):
        raise Exhausted
    if any(is_too_long(times, exponent) for times in poly.values()):
        raise Exhausted
    if exponent >= 0 and (exponent <= limits.EXPONENT or not poly):
        return space.times(UNITY, *[poly] * min(int(exponent), limits.EXPONENT))
    times, factors = _nonzero_factors(space, poly)
    return scaled(space.of(*((a, i, own * exponent) for a, i, own in factors)), exact_power(times, int(exponent)))


def raised(space: SignedSpace, base: Poly, exponent: Poly) -> Poly:
    """A power with any exponent. It is split over the factors of the base only where that holds for all signs."""
    if (value := as_constant(exponent)) is not None:
        return power(space, base, value)
    times, factors = space.factorised(base)
    whole = linear_form(exponent)
    if whole is None and (times < 0 or not all(implies(space.sign_of_atom(f), NONNEGATIVE) for f in factors)):
        return _power_atom(space, base, exponent)
    if not times or any(f[2].denominator != 1 and space.sign_of_atom(f) & NEGATIVE for f in factors):
        return _power_atom(space, base, exponent)
    parts = [_factor_power(space, factor, exponent, whole) for factor in _primes(space, times) + factors]
    if times < 0 and whole is not None:
        parts += [_power_atom(space, constant(-1), space.value(plain(s))) for s, own in whole if own % 2 and s != UNIT]
        parts += [constant(-1) for symbol, own in whole if own % 2 and symbol == UNIT]
    return space.times(UNITY, *parts)


def _factor_power(space: SignedSpace, factor: Factor, exponent: Poly, whole: Lin | None) -> Poly:
    sign, base, own = space.sign_of_atom(factor), space.of((*factor[:2], 1)), factor[2]
    if sign == POSITIVE:
        return exp(space, space.times(exponent, _log_factor(space, factor)))
    if whole is not None and own.denominator == 1:  # x^n is x x^(n-1), so that no exponent is ever negative
        steps = {s: shifted(plain(s), -1 if space.ranges.positive(plain(s)) else 0) for s, _ in whole if s != UNIT}
        counts, rest = {s: int(own) * times for s, times in whole if s != UNIT}, plus((), whole, int(own))
        for symbol, step in steps.items():
            rest = plus(rest, step, -counts[symbol])
        left = as_number(rest) or 0
        if not sign & NIL or (min(left, *counts.values()) >= 0 and all(map(space.ranges.nonnegative, steps.values()))):
            atoms = [(_power_factor(space, base, space.value(steps[s])), count) for s, count in counts.items()]
            return space.of((*factor[:2], left), *((atom, indices, count) for (atom, indices, _), count in atoms))
    offset = scaled(exponent, own).get(EMPTY, 0) if not sign & NIL else 0
    offset = offset if isinstance(offset, int) else 0
    rest_power = _power_atom(space, base, added(scaled(exponent, own), constant(-offset)))
    return space.times(space.of((*factor[:2], offset)), rest_power)


def _power_factor(space: SignedSpace, base: Poly, exponent: Poly) -> Factor:
    factor = space.compound("power", ((ONE, ONE), (ONE, ONE)), space.marked(scalar(base), scalar(exponent)))
    sign = space.sign(base)
    space.note(space.of(factor), POSITIVE | sign)
    return factor


def _power_atom(space: SignedSpace, base: Poly, exponent: Poly) -> Poly:
    return space.of(_power_factor(space, base, exponent))


def exp(space: SignedSpace, poly: Poly) -> Poly:
    parts = []
    for (lengths, factors), times in poly.items():
        atom = space.atoms[factors[0][0]] if len(factors) == 1 and not lengths and factors[0][2] == 1 else None
        if atom and atom.kind == "log" and not space.sign_of_atom((atom.label, factors[0][1], 1)) & NIL:
            parts.append(_magnitude(space, (atom.label, factors[0][1], 1), times))
        else:
            parts.append(space.of((*space.compound("exp", None, {(lengths, factors): 1})[:2], times)))
    return space.times(UNITY, *parts)


def log(space: SignedSpace, poly: Poly) -> Poly:
    times, factors = _nonzero_factors(space, poly)
    return summation(_log_factor(space, factor) for factor in _primes(space, times) + factors)


def _log_factor(space: SignedSpace, factor: Factor) -> Poly:
    atom = space.atoms[factor[0]]
    if atom.kind == "abs":
        return _log_factor(space, (atom.label, *factor[1:]))
    if atom.kind == "exp":
        result = space.body(factor)
    elif atom.kind == "power":
        base, exponent = arguments(space, factor)
        result = space.times(exponent.entries, log(space, base.entries))
    elif atom.kind == "product":
        (column,) = arguments(space, factor)
        index = space.ranges.free(ONE, column.rows)
        result = space.total(entrywise(space, lambda x: log(space, x), space.at(column, plain(index), ONE)), index)
    else:
        result = space.of(space.wrapped("log", factor))
    return scaled(result, factor[2])


def arguments(space: SignedSpace, factor: Factor) -> list[Matrix]:
    """Of an atom whose label begins with the shapes of the matrices that its body holds."""
    body = space.body(factor)
    shapes = [shape for shape in space.atoms[factor[0]].label if isinstance(shape, tuple)]
    return [space.unmarked(body, position, *shape) for position, shape in enumerate(shapes)]


def signum(space: SignedSpace, poly: Poly) -> Poly:
    times, factors = space.factorised(poly)
    parts = [constant((times > 0) - (times < 0))]
    for factor in factors:
        if not space.sign_of_atom(factor) & NIL:
            parts += [_magnitude(space, factor, 1), space.of((*factor[:2], -factor[2]))]
        else:
            parts.append(space.of((*space.wrapped("sign", factor)[:2], 1 if factor[2] % 2 else 2)))
    return space.times(*parts)


def circular(space: SignedSpace, poly: Poly) -> tuple[Poly, Poly]:
    """The cosine and the sine, by the addition formulas, from those of single terms."""
    cos, sin, pi = UNITY, constant(0), ((), ((space.leaf("pi", None), (), 1),))
    for monomial, times in poly.items():
        if monomial == pi and (2 * times).denominator == 1:
            own_cos, own_sin, turns = constant(0), UNITY, int(2 * times) % 4
        else:
            turns = abs(times.numerator) if abs(times.numerator) <= limits.UNROLLED else 1
            angle = {monomial: tidy(abs(Fraction(times, turns)))}
            own_cos = space.of(space.compound("cos", None, angle))
            own_sin = scaled(space.of(space.compound("sin", None, angle)), 1 if times > 0 else -1)
        for _ in range(turns):
            cos, sin = (
                added(space.times(cos, own_cos), space.times(sin, own_sin), -1),
                added(space.times(sin, own_cos), space.times(cos, own_sin)),
            )
    return cos, sin


def sigmoid(space: SignedSpace, poly: Poly) -> Poly:
    return power(space, added(UNITY, exp(space, scaled(poly, -1))), -1)


FUNCTIONS: dict[str, Callable[[SignedSpace, Poly], Poly]] = {
    "exp": exp,
    "log": log,
    "abs": absolute,
    "sign": signum,
    "sigmoid": sigmoid,
    "sqrt": lambda space, x: absolute(space, x, HALF),
    "tanh": lambda space, x: added(constant(-1), sigmoid(space, scaled(x, 2)), 2),
    "relu": lambda space, x: scaled(added(x, absolute(space, x)), HALF),
    "cos": lambda space, x: circular(space, x)[0],
    "sin": lambda space, x: circular(space, x)[1],
}


def entrywise(space: SignedSpace, function: Callable[[Poly], Poly], poly: Poly) -> Poly:
    """The function of a polynomial, taken case by case where the polynomial is given case by case."""
    for index in sorted(free_indices(poly)) if space.unroll else ():
        low, high = map(as_number, space.ranges.limits[index])
        if low is not None and high is not None and high - low < limits.UNROLLED:
            cases = [(number(k), space.put(poly, {index: number(k)})) for k in range(low, high + 1)]
            return summation(space.times(space.delta(plain(index), k), entrywise(space, function, p)) for k, p in cases)
    delta = next((f for _, factors in poly for f in factors if f[0] == DELTA and not is_summed(f)), None)
    if delta is None or not (apart := {monomial: own for monomial, own in poly.items() if delta not in monomial[1]}):
        return function(poly)
    met = space.times(space.of(delta), poly)
    met = summation(scaled(space.normal(n, (f for f in fs if f != delta)), own) for (n, fs), own in met.items())
    if not met or any(delta in factors for _, factors in met):
        return function(poly)
    elsewhere = entrywise(space, function, apart)
    return added(elsewhere, space.times(space.of(delta), added(entrywise(space, function, met), elsewhere, -1)))


def product(space: SignedSpace, poly: Poly, index: int) -> Poly:
    """The product over a free index."""
    low, high = space.ranges.limits[index]
    length = shifted(minus(high, low), 1)
    if not (is_fixed(low) and is_fixed(high) and space.ranges.nonnegative(length)):
        raise Unsupported("the range of a product depends on a running index")
    if (count := as_number(length)) is not None and count <= (limits.UNROLLED if space.unroll else 1):
        return space.times(UNITY, *(space.put(poly, {index: shifted(low, k)}) for k in range(count)))
    times, factors = space.factorised(poly)
    same = scaled(space.of(*(factor for factor in factors if index not in symbols_of(factor))), times)
    parts = [raised(space, same, space.value(length))]
    for factor in (factor for factor in factors if index in symbols_of(factor)):
        sign, value = space.sign_of_atom(factor), space.of((*factor[:2], 1))
        if sign == POSITIVE:
            logarithm = entrywise(space, lambda x: log(space, x), value)
            parts.append(exp(space, scaled(space.total(logarithm, index), factor[2])))
            continue
        column = Matrix(space.put(value, {index: plus(space.ranges.axis(0, length), shifted(low, -1))}), length, ONE)
        whole = space.compound("product", ((length, ONE),), space.marked(column))
        if sign in (NONNEGATIVE, NONZERO):
            space.note(space.of(whole), sign)
        parts.append(space.of((*whole[:2], factor[2])))
    return space.times(*parts)
