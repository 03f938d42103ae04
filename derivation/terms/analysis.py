"""The operators that look beyond one value of their variables: derivatives, moments and optima."""

from typing import Any

from derivation.terms.base import SCALAR, Shape, Term, common_shape, part, require, several, word
from derivation.terms.nodes import Binary, Unary, Var


class Derivative(Term):
    """By a Var, a Named, or a Slice of one, whose entries count as independent; assumptions apply only afterwards.

    Of a scalar it has the shape of `variable`, and by a scalar the shape of `operand`. Of a column by a column it
    is the Jacobian, with a row for each entry of `operand`; so a Hessian is the derivative of a derivative.
    By a Named, all Named of that name and those arguments vary, at the value of their bodies, and nothing else does.
    Members of a family are independent: x_j varies with x_k exactly where j = k.
    """

    __match_args__ = ("operand", "variable")
    operand: Term = part(0)
    variable: Term = part(1)

    def _shape(self) -> Shape:
        of, by = self.operand.shape, self.variable.shape
        if SCALAR in (of, by):
            return by if of == SCALAR else of
        require(of.cols == 1 and by.cols == 1, "the derivative of {} by {} is not a matrix", *self.args)
        return Shape(of.rows, by.rows)


class Differential(Term):
    """The first-order change in `operand` when `variable` (as in Derivative) moves by `direction`."""

    __match_args__ = ("operand", "variable", "direction")
    operand: Term = part(0)
    variable: Term = part(1)
    direction: Term = part(2)

    def _shape(self) -> Shape:
        common_shape((self.variable, self.direction), "match")
        return self.operand.shape


class At(Term):
    """`operand` where the Var `variable` has this value, as in a gradient taken at x + h."""

    __match_args__ = ("operand", "variable", "value")
    operand: Term = part(0)
    variable: Var = part(1)
    value: Term = part(2)

    def _shape(self) -> Shape:
        common_shape((self.variable, self.value), "match")
        return self.operand.shape


class Expectation(Unary):
    """Over all the variables that the claim's assumptions call Random. The others are constants."""

    linear = True


class Covariance(Binary):
    """E[(a - E a)(b - E b)^T] of two columns. A variance has equal operands."""

    multilinear = True

    def _shape(self) -> Shape:
        require(self.left.shape.cols == self.right.shape.cols == 1, "{} and {} are not both vectors", *self.args)
        return Shape(self.left.shape.rows, self.right.shape.rows)


class Largest(Unary):
    """The largest entry. A maximum over an index is that of `Columns`."""

    def _shape(self) -> Shape:
        return SCALAR


class Optimum(Term):
    """The "min" or "max" of a scalar over these Vars under these propositions, or its "argmin" or "argmax".

    It stands only as a whole side of a relation. The judge reduces such a step to ordinary claims, so neither the
    prover nor the numeric judge meets it.
    """

    __match_args__ = ("kind", "objective", "variables", "constraints")
    kind: str = word(0)
    objective: Term = part(1)
    variables: tuple[Var, ...] = several(2)
    constraints: tuple[Any, ...] = several(3)

    def _shape(self) -> Shape:
        require(self.objective.shape == SCALAR, "an objective must be a scalar, not {}", self.objective)
        return self.variables[0].shape if self.kind.startswith("arg") else SCALAR
