"""The terms of probability: densities with their conditions, sums over all values, and expectations under a law.

A density is taken to be positive wherever it is written, and every integral to converge well enough to be exchanged
with a sum or a derivative.
"""

from collections.abc import Iterable, Iterator
from typing import Self

from derivation.terms.base import SCALAR, Index, Node, Shape, Term, part, require, several, word
from derivation.terms.claims import Proposition
from derivation.terms.nodes import Binder, Mul, Product, Var

DISCRETE, CONTINUOUS, LISTED = "discrete", "continuous", "listed"


class Quantity(Node):
    """What a density can be of: the x of p(x), the Y of P(Y = 1), or an event, which is 0 or 1.

    A LISTED one takes its `values` and no others; a term with several columns there stands for each of them. The
    values of the other kinds are unknown. Only a CONTINUOUS one has densities that may exceed 1.
    """

    __match_args__ = ("name", "kind", "values")
    name: str = word(0)
    kind: str = word(1)
    values: tuple[Term, ...] = several(2)

    def __new__(cls, name: object, kind: object = CONTINUOUS, values: object = ()) -> Self:
        return super().__new__(cls, name, kind, values)


class Outcome(Node):
    """That a quantity, or the member of its family with these indices, has this value."""

    __match_args__ = ("quantity", "value", "indices")
    quantity: Quantity = part(0)
    value: Term = part(1)
    indices: tuple[Index, ...] = several(2)

    def __new__(cls, quantity: Quantity, value: Term, indices: object = ()) -> Self:
        return super().__new__(cls, quantity, value, indices)


class Outcomes(Binder):
    """An Outcome for each value of an index, as in x_{1:t}."""


Part = Outcome | Outcomes


class Density(Term):
    """The density, or the probability, of the `subjects` given the `conditions`, under an unknown law.

    All densities with one name and the same indices come from one joint distribution. A parameter is a condition
    like any other, so p_theta(x), p(x; theta) and p(x | theta) are one term.
    """

    __match_args__ = ("name", "subjects", "conditions", "indices")
    name: str = word(0)
    subjects: tuple[Part, ...] = several(1)
    conditions: tuple[Part, ...] = several(2)
    indices: tuple[Index, ...] = several(3)

    def __new__(cls, name: object, subjects: object, conditions: object = (), indices: object = ()) -> Self:
        return super().__new__(cls, name, subjects, conditions, indices)

    def _shape(self) -> Shape:
        return SCALAR


class Total(Term):
    """The sum or the integral of `operand` over all values of some quantities.

    The value of each outcome in `over` is a Var, which this term binds. That Var stands nowhere else in the claim
    but under other terms that bind it.
    """

    __match_args__ = ("operand", "over")
    operand: Term = part(0)
    over: tuple[Part, ...] = several(1)

    def _shape(self) -> Shape:
        return self.operand.shape


class Mean(Term):
    """The expectation of `operand` under a law that is written: the Total of `density` times `operand`."""

    __match_args__ = ("operand", "over", "density")
    operand: Term = part(0)
    over: tuple[Part, ...] = several(1)
    density: Term = part(2)

    def _shape(self) -> Shape:
        require(self.density.shape == SCALAR, "a density is a number, not {}", self.density)
        return self.operand.shape


class ConditionalExpectation(Term):
    """E[operand | given], which is random itself. As in an Expectation, the assumptions say what is Random."""

    __match_args__ = ("operand", "given")
    operand: Term = part(0)
    given: tuple[Var, ...] = several(1)

    def _shape(self) -> Shape:
        return self.operand.shape


class Distributed(Proposition):
    """The subject is random, with a law that terms.distributions names. As an assumption, the subject is a Var."""

    __match_args__ = ("subject", "law", "parameters")
    subject: Term = part(0)
    law: str = word(1)
    parameters: tuple[Term, ...] = several(2)


def outcomes_of(parts: Iterable[Part]) -> Iterator[Outcome]:
    """Each outcome, and of a run the typical one."""
    return (each.body if isinstance(each, Outcomes) else each for each in parts)


def as_if_independent(density: Density) -> Term:
    """What the density is where all quantities are independent, and the members of a family have one law."""

    def alone(subject: Part) -> Term:
        if isinstance(subject, Outcomes):
            return Product(alone(subject.body), *subject.args[1:])
        return Density(density.name, [Outcome(subject.quantity, subject.value)], (), density.indices)

    return Mul(*map(alone, density.subjects))
