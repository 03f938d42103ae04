"""Propositions with values for their indices: whether one holds, and how far it is from holding."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from derivation import terms
from derivation.judges.crosscheck.environment import Environment
from derivation.judges.crosscheck.integers import Integers, Unsupported, span, symbols_in
from derivation.judges.crosscheck.limits import MAX_INSTANCES, at_most
from derivation.terms import (
    LOEWNER_ORDERS,
    ORDERS,
    And,
    ForAll,
    Iff,
    Implies,
    Is,
    Node,
    Proposition,
    Relation,
    subterms,
)
from numeric import floats, functions, precise
from numeric.arrays import Array, Tie
from numeric.floats import magnitude

STRICT = ("<", ">", "prec", "succ", "!=")
DISTRIBUTIONS = (terms.Random, terms.Normal, terms.Independent)
_UNKNOWNS = (terms.Var, terms.Opaque, terms.Activation, terms.Density)
_REVERSED = ("<", "<=", "prec", "preceq")
_TOLERANCE = 1e-8

VANISHING: dict[str, Callable[[int, int], Array]] = {
    # The entries that each of these properties makes zero.
    "diagonal": lambda rows, cols: ~np.eye(rows, cols, dtype=bool),
    "lower triangular": lambda rows, cols: ~np.tri(rows, cols, dtype=bool),
    "upper triangular": lambda rows, cols: np.tri(rows, cols, -1, dtype=bool),
}
_FULL_RANK: dict[str, Callable[[int, int], int]] = {
    "invertible": max,
    "full column rank": lambda rows, cols: cols,
    "full row rank": lambda rows, cols: rows,
}


@lru_cache(maxsize=8192)
def names(node: Node) -> frozenset[str]:
    """Of the variables and unknown functions in a node. With none, it depends only on sizes and indices."""
    return frozenset([term.name for term in subterms(node) if isinstance(term, _UNKNOWNS)])


def _sign(proposition: Proposition) -> str:
    """Of a relation; of a property, its name."""
    if isinstance(proposition, Relation):
        return proposition.sign
    return proposition.quality if isinstance(proposition, Is) else "if"


class Atom:
    """A Relation or an Is. As a fact it may also be a conditional, which is checked but never solved."""

    __slots__ = ("has_gap", "has_slack", "indices", "proposition", "sign")

    def __init__(self, proposition: Proposition, indices: Integers) -> None:
        self.proposition, self.indices = proposition, indices
        self.sign = sign = _sign(proposition)
        self.has_gap = sign == "=" or sign in VANISHING or sign in LOEWNER_ORDERS
        self.has_slack = sign in ORDERS or sign in LOEWNER_ORDERS

    def within(self, env: Environment) -> Environment:
        return env.at(self.indices) if self.indices else env

    def sides(self, env: Environment) -> tuple[Array, Array]:
        """A property is an equation: between a matrix and its allowed part, or between a rank and the full one."""
        env = self.within(env)
        match self.proposition:
            case Relation() as relation:
                return env(relation.lhs), env(relation.rhs)
            case Is(quality, subject) if quality in VANISHING:
                x = env(subject)
                return x, np.where(VANISHING[quality](*x.shape[-2:]), 0 * x, x)
            case Is(quality, subject):
                x = env(subject)
                return functions.rank(x), env.identity(1) * _FULL_RANK[quality](*x.shape[-2:])
        raise Unsupported(f"a proposition of the kind {type(self.proposition).__name__}")

    def touch(self, env: Environment) -> None:
        """Evaluate all that is written, so that the environment sees which matrices matter."""
        if isinstance(self.proposition, Implies | Iff):
            for atom in ground(And(*self.proposition.args), inner := self.within(env)):
                atom.touch(inner)
        else:
            self.sides(env)

    def excess(self, env: Environment) -> Array:
        """The side that should be larger, less the other."""
        lhs, rhs = self.sides(env)
        difference: Array = rhs - lhs if self.sign in _REVERSED else lhs - rhs
        return difference

    def gap(self, env: Environment) -> Array:
        """What must be zero."""
        excess = self.excess(env)
        return excess - excess.mT if self.sign in LOEWNER_ORDERS else excess

    def slack(self, env: Environment) -> Array:
        """What must not be negative, in floats."""
        excess = self.excess(env)
        return floats.symmetric_spectrum(excess) if self.sign in LOEWNER_ORDERS else excess

    def holds(self, env: Environment) -> bool:
        """In precise numbers. Raises Undefined where something written does not exist."""
        if isinstance(self.proposition, Implies | Iff):
            inner = self.within(env)
            premise, conclusion = (all_hold(part, inner) for part in self.proposition.args)
            return conclusion == premise or (conclusion and isinstance(self.proposition, Implies))
        excess = self.excess(env)
        exact = precise.is_exact(excess)
        if not exact:
            excess = excess / max(1, *(abs(value).abs_lower() for value in precise.balls(self.sides(env)[0]).flat))
        if self.sign in LOEWNER_ORDERS:
            matrices = excess.reshape(-1, *excess.shape[-2:])
            least = min(map(precise.definiteness, matrices)) if precise.is_symmetric(excess) else -1
        elif self.sign in ORDERS:
            least = min(map(precise.side, excess.flat))
            exact = any(value == 0 for value in excess.flat)
        else:
            differs = any(map(precise.side, excess.flat))
            least = 0 if not differs else 1 if self.sign == "!=" else -1
        if least == 0 and self.sign in STRICT and not exact:
            raise Tie
        return least > 0 if self.sign in STRICT else least >= 0

    def seems_to_hold(self, env: Environment) -> bool:
        """In floats. False means only that precise numbers must decide."""
        lhs, rhs = self.sides(env)
        smaller, larger = sorted((magnitude(lhs), magnitude(rhs)))
        tolerance = _TOLERANCE * (larger if smaller else 1e-3)
        if self.sign == "!=":
            return magnitude(lhs - rhs) > tolerance
        if not self.has_slack:
            return magnitude(lhs - rhs) < tolerance
        if self.has_gap and not magnitude(self.gap(env)) < tolerance:
            return False
        return bool(self.slack(env).min() > (tolerance if self.sign in STRICT else -tolerance))

    def seems_to_fail(self, env: Environment) -> bool:
        """In floats, and by far more than rounding usually explains."""
        if self.sign != "=" and not self.has_slack:
            return False
        miss = -self.slack(env).min() if self.has_slack else magnitude(self.excess(env))
        return bool(miss > 1e-4 * (1 + magnitude(self.sides(env)[0])))


def ground(proposition: Proposition, env: Environment) -> list[Atom]:
    """The atoms whose conjunction is the proposition. A premise about sizes and indices is settled here."""
    if isinstance(proposition, Relation):
        return [Atom(proposition, {})]
    atoms = []
    for atom in _ground(proposition, {}, env):
        atoms.append(atom)
        at_most(len(atoms), MAX_INSTANCES, "instances of a relation")
    return atoms


def _ground(proposition: Proposition, indices: Integers, env: Environment) -> Iterator[Atom]:
    match proposition:
        case Relation():
            yield Atom(proposition, indices)
        case And(parts):
            for part in parts:
                yield from _ground(part, indices, env)
        case ForAll(body, index):
            values = span(proposition, {**env.integers, **indices})
            for value in values if index.name in symbols_in(body) else values[:1]:
                yield from _ground(body, {**indices, index.name: value}, env)
        case Implies() as rule if not names(rule.premise):
            if all_hold(rule.premise, env.at(indices).precisely()):
                yield from _ground(rule.conclusion, indices, env)
        case terms.Random() | terms.Normal() | terms.Independent():
            pass
        case _:
            yield Atom(proposition, indices)


def all_hold(proposition: Proposition, env: Environment) -> bool:
    return all(atom.holds(env) for atom in ground(proposition, env))
