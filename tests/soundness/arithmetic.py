"""The oracle's numbers: rationals, dual numbers over them, and matrices of either. Nothing comes from the product.

Rational operations are exact. An irrational value is rounded to DIGITS digits, so `sign` takes anything below TINY
for zero. A kink or a pole raises Undefined: the oracle would rather say nothing than guess.
"""

import mpmath
import numpy as np
from flint import fmpq

DIGITS = 200
TINY = fmpq(1, 10**80)
ZERO, UNIT = fmpq(0), fmpq(1)
mp = mpmath.mp.clone()
mp.dps = DIGITS


class Undefined(Exception):
    """Something that is written does not exist at this point."""


class Dual:
    """value + slope·ε, where ε² = 0. Both parts hold only infinitesimals of a lower level."""

    __slots__ = ("level", "slope", "value")

    def __init__(self, level, value, slope):
        self.level, self.value, self.slope = level, value, slope

    def __add__(self, other):
        if level_of(other) > self.level:
            return other + self
        value, slope = split(other, self.level)
        return Dual(self.level, self.value + value, self.slope + slope)

    def __mul__(self, other):
        if level_of(other) > self.level:
            return other * self
        value, slope = split(other, self.level)
        return Dual(self.level, self.value * value, self.slope * value + self.value * slope)

    def __neg__(self):
        return Dual(self.level, -self.value, -self.slope)

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    __radd__, __rmul__ = __add__, __mul__


def level_of(x):
    return x.level if isinstance(x, Dual) else 0


def split(x, level):
    return (x.value, x.slope) if level_of(x) == level else (x, ZERO)


def standard(x):
    return standard(x.value) if isinstance(x, Dual) else x


def sign(x):
    x = standard(x)
    return 0 if abs(x) < TINY else 1 if x > 0 else -1


def to_real(x):
    if isinstance(x, Dual):
        raise Undefined
    return mp.mpf(int(x.p)) / int(x.q)


def rounded(real):
    negative, mantissa, exponent, _ = mp.mpf(real)._mpf_
    return fmpq(-int(mantissa) if negative else int(mantissa)) * fmpq(2) ** int(exponent)


def smooth(value, slope, domain=lambda x: True):
    """A function of dual numbers, from its values on rationals and its derivative."""

    def function(x):
        if isinstance(x, Dual):
            return Dual(x.level, function(x.value), slope(x.value) * x.slope)
        if not domain(x):
            raise Undefined
        return value(x)

    return function


def irrational(name, slope, domain):
    return smooth(lambda x: rounded(getattr(mp, name)(to_real(x))), slope, domain)


def away_from_zero(x):
    if not sign(x):
        raise Undefined
    return fmpq(sign(x))


def moderate(x):
    return abs(x) < 40


reciprocal = smooth(lambda x: 1 / x, lambda x: -reciprocal(x * x), sign)
exp = irrational("exp", lambda x: exp(x), moderate)
log = irrational("log", reciprocal, lambda x: sign(x) > 0)
sin = irrational("sin", lambda x: cos(x), moderate)
cos = irrational("cos", lambda x: -sin(x), moderate)
sqrt = smooth(
    lambda x: rounded(mp.sqrt(to_real(x))) if sign(x) else ZERO,
    lambda x: reciprocal(2 * sqrt(x)),
    lambda x: sign(x) >= 0,
)
absolute = smooth(abs, away_from_zero)
signum = smooth(lambda x: fmpq(sign(x)), lambda x: 0 * away_from_zero(x))


def power(base, exponent):
    if isinstance(exponent, Dual) or exponent.q != 1:
        return exp(exponent * log(base))
    if abs(exponent) > 40 or (exponent <= 0 and not sign(base)):
        raise Undefined
    result, factor = UNIT, base if exponent > 0 else reciprocal(base)
    for _ in range(abs(int(exponent.p))):
        result = result * factor
    return result


def maximum(a, b):
    return (a + b + absolute(a - b)) * fmpq(1, 2)


FUNCTIONS = {
    "exp": exp,
    "log": log,
    "sqrt": sqrt,
    "sin": sin,
    "cos": cos,
    "tanh": lambda x: 1 - 2 * reciprocal(exp(2 * x) + 1),
    "sigmoid": lambda x: reciprocal(1 + exp(-x)),
    "abs": absolute,
    "sign": signum,
    "relu": lambda x: maximum(x, ZERO),
    "max": maximum,
    "min": lambda a, b: -maximum(-a, -b),
    "pow": power,
}


def filled(rows, cols, value=ZERO):
    return np.full((rows, cols), value, dtype=object)


def scalar(value):
    return filled(1, 1, value)


def eye(size):
    matrix = filled(size, size)
    np.fill_diagonal(matrix, UNIT)
    return matrix


def entrywise(function, *matrices):
    return np.frompyfunc(function, len(matrices), 1)(*matrices)


def eliminate(matrix):
    """The reduced row echelon form, and its pivot columns."""
    rows, pivots = matrix.copy(), []
    for j in range(matrix.shape[1]):
        r = len(pivots)
        i = next((i for i in range(r, len(rows)) if sign(rows[i, j])), None)
        if i is not None:
            rows[[r, i]] = rows[[i, r]]
            rows[r] = rows[r] * np.array([reciprocal(rows[r, j])])
            for k in range(len(rows)):
                if k != r:
                    rows[k] = rows[k] - rows[r] * rows[k, j : j + 1]
            pivots.append(j)
    return rows, pivots


def rank(matrix):
    return len(eliminate(matrix)[1])


def inverse(matrix):
    size = len(matrix)
    rows, pivots = eliminate(np.hstack([matrix, eye(size)]))
    if pivots != list(range(size)):
        raise Undefined
    return rows[:, size:]


def characteristic(matrix):
    """The sums of the principal minors of each order (Faddeev and LeVerrier), with no division by an entry."""
    sums, running = [], eye(len(matrix))
    for order in range(1, len(matrix) + 1):
        running = matrix @ running
        sums.append(running.trace() * fmpq(1, order))
        running = eye(len(matrix)) * scalar(sums[-1]) - running
    return sums


def pseudo_inverse(matrix):
    rows, pivots = eliminate(matrix)
    if len(pivots) < min(matrix.shape) and any(map(level_of, matrix.flat)):
        raise Undefined
    if not pivots:
        return filled(*matrix.T.shape)
    left, right = matrix[:, pivots], rows[: len(pivots)]
    return right.T @ inverse(right @ right.T) @ inverse(left.T @ left) @ left.T


def is_zero(matrix):
    return not any(map(sign, matrix.flat))


def is_definite(matrix, *, strict):
    return is_zero(matrix - matrix.T) and all(sign(minors) >= strict for minors in characteristic(matrix))


def _through_reals(function, matrix):
    return entrywise(rounded, np.array(function(mp.matrix(entrywise(to_real, matrix).tolist())).tolist()))


def eigenvalues(matrix):
    """Of a symmetric matrix, from the largest."""
    if not is_zero(matrix - matrix.T):
        raise Undefined
    return sorted(_through_reals(lambda real: mp.eigsy(real, eigvals_only=True), matrix).flat, reverse=True)


def matrix_exp(matrix):
    if not all(moderate(8 * standard(x)) for x in matrix.flat):
        raise Undefined
    return _through_reals(mp.expm, matrix)


def matrix_power(matrix, exponent):
    if isinstance(exponent, Dual):
        raise Undefined
    if exponent.q == 1:
        result, factor = eye(len(matrix)), matrix if exponent >= 0 else inverse(matrix)
        for _ in range(abs(int(exponent.p))):
            result = result @ factor
        return result
    if not is_definite(matrix, strict=True):
        raise Undefined

    def root(real):
        values, vectors = mp.eigsy(real)
        return vectors * mp.diag([value ** to_real(exponent) for value in values]) * vectors.T

    return _through_reals(root, matrix)
