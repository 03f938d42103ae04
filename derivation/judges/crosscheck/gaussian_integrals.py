"""Integrals over all of space of a polynomial times the exponential of a quadratic, by a cubature rule.

The rule is fitted to the integrand's Gaussian factors. That the rest is a polynomial is not read off its form: two
rules of different degrees must give the same sum.
"""

from typing import Any

import numpy as np
import sympy
from flint import fmpq

from derivation import terms as t
from derivation.judges.crosscheck.densities import along_new_axis, summed
from derivation.judges.crosscheck.environment import Environment, Rule
from derivation.judges.crosscheck.integers import Unsupported
from derivation.judges.crosscheck.limits import MAX_OUTCOMES, at_most
from derivation.judges.crosscheck.points import key_of
from derivation.terms.base import Shape, part, several
from numeric import cubature, functions, precise
from numeric.arrays import Array
from numeric.dual import Matrix, primal

_DEGREES = (4, 6, 8)
_TOLERANCE = 1e-9  # in floats


class GaussianIntegral(t.Term):
    """Of `body` over the column `variable`. `exponent` is the logarithm of its Gaussian factors, up to a constant.

    Where the rule does not fit, the value is that of the term in `otherwise`, if there is one.
    """

    body: t.Term = part(0)
    variable: t.Var = part(1)
    exponent: t.Term = part(2)
    otherwise: tuple[t.Term, ...] = several(3)

    def _shape(self) -> Shape:
        return self.body.shape


def _weights(size: int, degree: int, points: Array) -> Array:
    """Those of the rule of this degree, at the points of a rule that is no lower."""
    own = {tuple(point): weight for point, weight in zip(*cubature.normal_rule(size, degree), strict=True)}
    return np.array([[[own.get(tuple(point), fmpq(0))]] for point in points], dtype=object)


def _agree(first: Array, second: Array) -> bool:
    if first.dtype.hasobject:
        return not any(map(precise.side, (first - second).flat))
    return not (abs(first - second) > _TOLERANCE * abs(first).max()).any()


def _integral(env: Environment, node: GaussianIntegral) -> Matrix:
    x, size = node.variable, env.dimensions(node.variable)[0]
    key, gradient = key_of(x, env.integers), t.Derivative(node.exponent, x)
    at_zero = env.moving(key, env.shared.numbers.filled(size, 1), env.level)
    covariance = functions.inverse(-at_zero(t.Derivative(gradient, x)))
    centre, root = covariance @ at_zero(gradient), functions.cholesky(covariance)
    volume = functions.det(root) * env(t.Power(t.Constant(2 * sympy.pi), t.Constant(x.shape.rows / 2)))
    for degree in _DEGREES:
        at_most(cubature.point_count(size, degree), MAX_OUTCOMES, "outcomes of random variables")
        points = cubature.normal_rule(size, degree)[0]
        noise = along_new_axis(env, points[:, :, None])
        values: Any = env.moving(key, centre + root @ noise, env.level + 1)(node.body)
        values = values * functions.entrywise("exp", functions.total(noise * noise) / 2)
        fine, coarse = (
            summed(values * along_new_axis(env, _weights(size, each, points))) * volume for each in (degree, degree - 2)
        )
        if _agree(primal(fine), primal(coarse)):
            return fine
    if not node.otherwise:
        raise Unsupported("an integral over a vector, unless it is of a polynomial times a Gaussian")
    return env(node.otherwise[0])


RULES: dict[type, Rule] = {GaussianIntegral: _integral}
