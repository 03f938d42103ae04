"""Propositions about terms, and the claims that go before the judges."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from derivation.terms.base import Node, Shape, Term, common_shape, part, require, rest, several, square_shape, word
from derivation.terms.nodes import Binder, Var

ORDERS = ("<", "<=", ">", ">=")
LOEWNER_ORDERS = ("prec", "preceq", "succ", "succeq")
PROPERTIES = ("diagonal", "invertible", "full column rank", "full row rank", "lower triangular", "upper triangular")


class Proposition(Node):
    __slots__ = ()


class Relation(Proposition):
    """The sign is "=", "!=", one of ORDERS (in every entry), or one of LOEWNER_ORDERS (which make lhs - rhs symmetric).

    Relations between Constants, such as c < n or i != j, restrict the sizes and the indices.
    """

    __match_args__ = ("sign", "lhs", "rhs")
    sign: str = word(0)
    lhs: Term = part(1)
    rhs: Term = part(2)

    def _settle(self) -> None:
        common_shape((self.lhs, self.rhs), "compare")
        if self.sign in LOEWNER_ORDERS:
            square_shape(self.lhs, "definiteness")


class Is(Proposition):
    """One of PROPERTIES. The others, such as symmetric, orthonormal or definite, are relations."""

    __match_args__ = ("quality", "subject")
    quality: str = word(0)
    subject: Term = part(1)


class ForAll(Proposition, Binder):
    """Every index in a claim is bound, so a free index in the notes becomes one of these."""


class And(Proposition):
    __match_args__ = ("parts",)
    parts: tuple[Proposition, ...] = rest()


class _Conditional(Proposition):
    __match_args__ = ("premise", "conclusion")
    premise: Proposition = part(0)
    conclusion: Proposition = part(1)


class Implies(_Conditional):
    pass


class Iff(_Conditional):
    pass


class _Loose(Proposition):
    """A relation up to something that does not depend on `variables`. The judge reduces it to ordinary claims."""

    __match_args__ = ("lhs", "rhs", "variables")
    lhs: Term = part(0)
    rhs: Term = part(1)
    variables: tuple[Var, ...] = several(2)

    def _settle(self) -> None:
        common_shape((self.lhs, self.rhs), "compare")


class Proportional(_Loose):
    pass


class UpToConstant(_Loose):
    pass


class Random(Proposition):
    """This Var (with indices, its whole family) is random, with any distribution that has moments.

    Random variables may depend on each other unless they are said to be Independent. What is known of their moments
    is stated in relations, such as E[x] = 0.
    """

    __match_args__ = ("variable",)
    variable: Var = part(0)


class Normal(Proposition):
    """This column is Random and Gaussian. The covariance is thereby symmetric and semidefinite."""

    __match_args__ = ("variable", "mean", "covariance")
    variable: Var = part(0)
    mean: Term = part(1)
    covariance: Term = part(2)

    def _settle(self) -> None:
        rows, _ = common_shape((self.variable, self.mean), "match a variable and a mean of shapes")
        fits = self.variable.shape.cols == 1 and self.covariance.shape == Shape(rows, rows)
        require(fits, "a variable of shape {} cannot have a covariance of shape {}", self.variable, self.covariance)


class Independent(Proposition):
    """These Vars are Random and mutually independent. A family that stands here alone has independent members."""

    __match_args__ = ("variables",)
    variables: tuple[Var, ...] = rest()


@dataclass(frozen=True)
class Fact:
    """An assumption, with the words in which to cite it."""

    proposition: Proposition
    text: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Claim:
    """The goal holds at all sizes (each at least 1) and all values that meet the facts."""

    goal: Proposition
    facts: tuple[Fact, ...] = ()

    @property
    def whole(self) -> And:
        """The goal and the facts as one node, to look through."""
        return And(self.goal, *(fact.proposition for fact in self.facts))

    def changed(self, change: Callable[[Proposition], Proposition]) -> "Claim":
        """With the change made to the goal and to each fact."""
        facts = tuple(replace(fact, proposition=change(fact.proposition)) for fact in self.facts)
        return Claim(change(self.goal), facts)


def equal(lhs: Term, rhs: Term) -> Relation:
    return Relation("=", lhs, rhs)
