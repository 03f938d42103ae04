"""Terms that may exist where their parts do not: integrals, limits, series, Taylor polynomials and values by cases.

A bound variable has a name that nothing outside its binder uses, so that no assumption speaks of it and no
substitution captures it. `bind` gives it one.
"""

from typing import Any

import sympy

from derivation.terms.base import SCALAR, Shape, Term, common_shape, part, require, several, word
from derivation.terms.claims import Relation
from derivation.terms.nodes import Binder, Constant, Var
from derivation.terms.traversal import substitute, unknown_names

INFINITY = Constant(sympy.oo)
MINUS_INFINITY = Constant(-sympy.oo)
"""These two stand only as an end of an Integral, or as the point of a Limit."""


class Nonstrict(Term):
    """That this term exists does not show that all that it writes exists at the point of the claim."""

    __slots__ = ()

    def _shape(self) -> Shape:
        shape: Shape = self.args[0].shape
        return shape


class Integral(Nonstrict):
    """Of `body`, as the scalar `variable` runs from `low` to `high`. It exists where it converges absolutely."""

    __match_args__ = ("body", "variable", "low", "high")
    body: Term = part(0)
    variable: Var = part(1)
    low: Term = part(2)
    high: Term = part(3)

    def _shape(self) -> Shape:
        for scalar in self.args[1:]:
            require(scalar.shape == SCALAR, "the variable and the ends of an integral are scalars, not {}", scalar)
        return self.body.shape


class Limit(Nonstrict):
    """Of `body`, as the scalar `variable` tends to `point` from the `side` "+" or "-", or from both ("")."""

    __match_args__ = ("body", "variable", "point", "side")
    body: Term = part(0)
    variable: Var = part(1)
    point: Term = part(2)
    side: str = word(3)

    def _shape(self) -> Shape:
        for scalar in (self.variable, self.point):
            require(scalar.shape == SCALAR, "the variable and the point of a limit are scalars, not {}", scalar)
        return self.body.shape


class Series(Nonstrict, Binder):
    """The sum of `body` from `low` on, where that converges. `high` is sympy.oo."""

    def _shape(self) -> Shape:
        return self.common_shape()


class SequenceLimit(Nonstrict, Binder):
    """The limit of `body` as the whole number `index` grows from `low`. `high` is sympy.oo."""

    def _shape(self) -> Shape:
        return self.common_shape()


class Taylor(Nonstrict):
    """The terms of `operand` up to this `degree` in the distance of `variables`, which are free, from `centres`."""

    __match_args__ = ("operand", "variables", "centres", "degree")
    operand: Term = part(0)
    variables: tuple[Var, ...] = several(1)
    centres: tuple[Term, ...] = several(2)
    degree: sympy.Integer = part(3)

    def _shape(self) -> Shape:
        for pair in zip(self.variables, self.centres, strict=True):
            common_shape(pair, "match")
        return self.operand.shape


class Cases(Nonstrict):
    """The first value whose condition holds. One more value than there are conditions is that of "otherwise".

    A condition is a Relation between scalars, or an And of such.
    """

    __match_args__ = ("values", "conditions")
    values: tuple[Term, ...] = several(0)
    conditions: tuple[Any, ...] = several(1)

    def _shape(self) -> Shape:
        for relation in (own for each in self.conditions for own in (each, *each.args) if isinstance(own, Relation)):
            require(relation.lhs.shape == SCALAR, "the condition of a case must compare numbers, not {}", relation.lhs)
        return common_shape(self.values, "choose between")


def bind(body: Term, variable: Var, name: str = "") -> tuple[Term, Var]:
    """The body and its variable, renamed for a binder. The new name has braces round it, so it prints as the old."""
    name = f"{{{name or variable.name}}}"
    while name in unknown_names(body):
        name = f"{{{name}}}"
    bound = Var(name, *variable.shape)
    return substitute(body, {variable: bound}), bound


def integral(body: Term, variable: Var, low: Term = MINUS_INFINITY, high: Term = INFINITY) -> Integral:
    """The integral over a variable that may also stand outside it, or in its ends."""
    return Integral(*bind(body, variable), low, high)
