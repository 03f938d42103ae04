"""The kinds of variable that a random claim may assume: what is said of each, and how to draw it exactly."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from flint import fmpq

from derivation import terms as t
from derivation.terms import Identity, Is, Mul, Neg, Ones, Relation, Transpose, Zeros, equal
from tests.soundness.arithmetic import Undefined, entrywise, eye, inverse, pseudo_inverse


@dataclass(frozen=True)
class Sampler:
    draw: Callable  # (point, rows, cols, *indices) -> matrix
    coins: tuple = ()  # of a random variable: the coins that its value depends on


@dataclass(frozen=True)
class Structure:
    facts: Callable  # variable -> propositions
    draw: Callable
    weaker: tuple = ()  # the kinds that are left when a fact is dropped
    square: bool = True


def general(point, rows, cols, *_):
    return point.matrix(rows, cols)


def _orthonormal(point, rows, cols):
    """Cayley's rotation, perhaps reflected."""
    if rows < cols:
        raise Undefined
    a = point.matrix(rows, rows)
    rotation = (eye(rows) - a + a.T) @ inverse(eye(rows) + a - a.T)
    rotation[0] *= point.rng.choice((1, -1))
    return rotation[:, :cols]


def _projector(point, size, *, oblique):
    a = point.matrix(size, point.rng.randint(1, size))
    b = point.matrix(*a.shape) if oblique else a
    return a @ pseudo_inverse(b.T @ a) @ b.T


def _gram(a):
    return a @ a.T


def _symmetric(variable):
    return equal(Transpose(variable), variable)


def _above_zero(sign):
    return lambda v: [Relation(sign, v, Zeros(*v.shape))]


STRUCTURES = {
    "symmetric": Structure(lambda v: [_symmetric(v)], lambda p, n, _: (a := p.matrix(n, n)) + a.T),
    "skew": Structure(lambda v: [equal(Transpose(v), Neg(v))], lambda p, n, _: (a := p.matrix(n, n)) - a.T),
    "diagonal": Structure(lambda v: [Is("diagonal", v)], lambda p, n, _: eye(n) * p.matrix(n, 1)),
    "triangular": Structure(
        lambda v: [Is("lower triangular", v)], lambda p, n, _: p.matrix(n, n) * np.tri(n, dtype=int).astype(object)
    ),
    "invertible": Structure(lambda v: [Is("invertible", v)], general),
    "idempotent": Structure(lambda v: [equal(Mul(v, v), v)], lambda p, n, _: _projector(p, n, oblique=True)),
    "projector": Structure(
        lambda v: [equal(Mul(v, v), v), _symmetric(v)],
        lambda p, n, _: _projector(p, n, oblique=False),
        weaker=("idempotent", "symmetric"),
    ),
    "definite": Structure(_above_zero("succ"), lambda p, n, _: _gram(p.matrix(n, n)) + eye(n) / 4, ("symmetric",)),
    "semidefinite": Structure(_above_zero("succeq"), lambda p, n, _: _gram(p.matrix(n, p.rng.randint(1, n)))),
    "orthonormal": Structure(lambda v: [equal(Mul(Transpose(v), v), Identity(v.cols))], _orthonormal, square=False),
    "full rank": Structure(lambda v: [Is("full column rank", v)], general, square=False),
    "positive": Structure(_above_zero(">"), lambda p, n, m: entrywise(abs, p.matrix(n, m)) + fmpq(1, 3), square=False),
    "centred": Structure(
        lambda v: [equal(Mul(Ones(t.ONE, v.rows), v), Zeros(t.ONE, v.cols))],
        lambda p, n, m: (a := p.matrix(n, m)) - a.sum(axis=0) / n,
        square=False,
    ),
}
