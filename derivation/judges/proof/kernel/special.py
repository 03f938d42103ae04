"""The special functions in normal form: each is an unknown function, but for its symmetry and its known values."""

from fractions import Fraction
from math import factorial, floor, prod

from derivation.judges.proof import limits
from derivation.judges.proof.kernel import scalars
from derivation.judges.proof.kernel.atoms import Number, Poly, as_constant, constant, scaled
from derivation.judges.proof.kernel.signs import SignedSpace
from derivation.terms import SCALAR_FUNCTIONS

_ODD = ("arcsin", "arctan", "erf")
_MULTIPLES_OF_PI: dict[tuple[str, Number], Fraction] = {
    ("arctan", 1): Fraction(1, 4),
    ("arcsin", 1): Fraction(1, 2),
    ("arcsin", Fraction(1, 2)): Fraction(1, 6),
}
_LARGEST_FACTORIAL = 4 * limits.EXPONENT


def special_value(space: SignedSpace, argument: Poly, name: str) -> Poly:
    value, pi = as_constant(argument), space.of((space.leaf("pi", None), (), 1))
    if name in _ODD and not argument:
        return {}
    if name in _ODD and argument[min(argument)] < 0:
        return scaled(special_value(space, scaled(argument, -1), name), -1)
    if value is not None:
        if (name, value) in _MULTIPLES_OF_PI:
            return scaled(pi, _MULTIPLES_OF_PI[name, value])
        if name == "floor":
            return constant(floor(value))
        if name == "gamma" and 0 < value <= _LARGEST_FACTORIAL and value.denominator == 1:
            return constant(factorial(int(value) - 1))
        if name == "gamma" and 0 < value <= _LARGEST_FACTORIAL and value.denominator == 2:
            rising = prod(value - step for step in range(1, floor(value) + 1))
            return scaled(scalars.absolute(space, pi, scalars.HALF), rising)
    return space.of(space.compound("activation", (f"{{{SCALAR_FUNCTIONS[name].latex}}}", 0), argument))
