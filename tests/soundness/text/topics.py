"""Equations that notes might state, right or wrong, and random worlds in which to find out which they are."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from tests.soundness.text.formulas import Formula, operators, slots, value

A, B, C, R, x, y, a, t, p, f, F, G, X, Y = slots("A B C R x y a t p f F G X Y")
inverse, trace, det, length, top, slope, gradient = operators("inverse trace det length top slope gradient")
mean, variance, covariance, sin, cos, exp, tanh = operators("mean variance covariance sin cos exp tanh")

KINDS = {
    **dict.fromkeys("ABC", "matrix"),
    "R": "matrix",
    **dict.fromkeys("xy", "vector"),
    **dict.fromkeys("atp", "number"),
    "f": "function",
    **dict.fromkeys("FG", "matrix function"),
    **dict.fromkeys("XY", "random"),
}


@dataclass(frozen=True)
class Topic:
    """A left side with several right sides. Which of them hold depends on whether the premise is in force."""

    left: Formula
    rights: tuple[Formula, ...]
    premise: str | None = None  # a key of PREMISES


def topic(left, *rights, premise=None):
    return Topic(left, rights, premise)


TOPICS = (
    topic((A * B).T, B.T * A.T, A.T * B.T),
    topic(inverse(A * B), inverse(B) * inverse(A), inverse(A) * inverse(B)),
    topic((A + B) ** 2, A**2 + A * B + B * A + B**2, A**2 + 2 * A * B + B**2),
    topic(trace(A * B * C), trace(C * A * B), trace(B * A * C)),
    topic(det(A * B), det(A) * det(B), det(A) + det(B)),
    topic(det(a * A), det(a * A.T), a * det(A)),
    topic(A * (x + y), A * x + A * y, A * x + y),
    topic(a * (t + p), a * t + a * p, a * t + p),
    topic(length(x - y), length(x) - 2 * x.T * y + length(y), length(x) - length(y)),
    topic(x.T * A * y, y.T * A.T * x, y.T * A * x, premise="symmetric"),
    topic((A * B).T, B.T * A.T, B.T * A, premise="symmetric"),
    topic(gradient(x.T * A * x, x), (A + A.T) * x, 2 * A * x, A * x, premise="symmetric"),
    topic(length(A * x), x.T * A.T * A * x, length(x), premise="orthogonal"),
    topic(trace(A.T * B * A), trace(B * A * A.T), trace(B), premise="orthogonal"),
    topic((A + B) * (A - B), A**2 - A * B + B * A - B**2, A**2 - B**2, premise="commuting"),
    topic(top(A + B), top(B + A), top(A) + top(B), premise="both symmetric"),
    topic(inverse(R.T * R) * R.T * R * x, x, inverse(R) * R * x, premise="tall"),
    topic(det(R.T * R), det((R.T * R).T), det(R) ** 2, premise="tall"),
    topic(gradient(x.T * x, x), 2 * x, x),
    topic(gradient(y.T * A * x, x), A.T * y, A * y),
    topic(slope(t * sin(t), t), sin(t) + t * cos(t), sin(t)),
    topic(slope(sin(t) * exp(t), t), (cos(t) + sin(t)) * exp(t), cos(t) * exp(t)),
    topic(slope(tanh(t), t), 1 - tanh(t) ** 2, 1 - tanh(t)),
    topic(slope(t * p, t), p + t * slope(p, t), p, premise="dependent"),
    topic(slope(p**2 + t**2, t), 2 * p * slope(p, t) + 2 * t, 2 * t, premise="dependent"),
    topic(slope(t * p, t), p, p + t * cos(t), premise="held fixed"),
    topic(f(a + t), f(t + a), f(a) + f(t)),
    topic(f(a * t), f(t * a), a * f(t)),
    topic(f(a) - f(t), 2 * f(a) - f(t) - f(a), f(a - t)),
    topic(slope(f(t) * sin(t), t), slope(f(t), t) * sin(t) + f(t) * cos(t), slope(f(t), t) * sin(t)),
    topic(F(t) * G(t), (G(t).T * F(t).T).T, G(t) * F(t)),
    topic((F(t) * G(t)).T, G(t).T * F(t).T, F(t).T * G(t).T),
    topic(det(F(t) + G(t)), det(G(t) + F(t)), det(F(t)) + det(G(t))),
    topic(slope(F(t) ** 2, t), F(t) * slope(F(t), t) + slope(F(t), t) * F(t), 2 * F(t) * slope(F(t), t)),
    topic(mean(X * Y), mean(X) * mean(Y) + covariance(X, Y), mean(X) * mean(Y), premise="independent"),
    topic(
        variance(X + Y),
        variance(X) + variance(Y) + 2 * covariance(X, Y),
        variance(X) + variance(Y),
        variance(X) - variance(Y),
        premise="independent",
    ),
    topic(variance(X), mean(X**2) - mean(X) ** 2, mean(X**2), premise="zero mean"),
    topic(variance(a * X), a**2 * variance(X), a * variance(X), premise="constant"),
    topic(mean(p * X), mean(X * p), p * mean(X), mean(p) * mean(X), premise="made from"),
    topic(mean(X + Y), mean(X) + mean(Y), mean(X) + Y),
)


def _symmetric(matrix):
    return matrix + matrix.T


def _independent(world, rng):
    firsts, seconds = (list(zip(rng.dirichlet([3] * 3), rng.normal(size=3), strict=True)) for _ in range(2))
    return {"outcomes": [(u * v, {"X": one, "Y": other}) for (u, one), (v, other) in product(firsts, seconds)]}


def _centred(world, rng):
    shift = sum(weight * outcome["X"] for weight, outcome in world["outcomes"])
    return {"outcomes": [(weight, {**outcome, "X": outcome["X"] - shift}) for weight, outcome in world["outcomes"]]}


# What each premise changes in a random world, while it is in force.
PREMISES = {
    "symmetric": lambda world, rng: {"A": _symmetric(world["A"])},
    "both symmetric": lambda world, rng: {"A": _symmetric(world["A"]), "B": _symmetric(world["B"])},
    "orthogonal": lambda world, rng: {"A": np.linalg.qr(world["A"])[0]},
    "commuting": lambda world, rng: {"B": world["A"] @ world["A"] + np.eye(3)},
    "tall": lambda world, rng: {"R": rng.normal(size=(5, 3))},
    "dependent": lambda world, rng: {"p": lambda point: np.exp(point["t"]) + 1},
    "held fixed": lambda world, rng: {"p": np.sin(world["t"])},
    "independent": _independent,
    "zero mean": _centred,
    "constant": lambda world, rng: {},
    "made from": lambda world, rng: {"p": lambda point: point["X"] ** 3 + 1},
}


def _world(premise, seed):
    rng = np.random.default_rng(seed)
    shapes = {"matrix": (3, 3), "vector": (3, 1), "number": (1, 1), "random": (1, 1)}
    world = {slot: rng.normal(size=shapes[kind]) for slot, kind in KINDS.items() if kind in shapes}
    for slot, size in (("f", 1), ("F", 3), ("G", 3)):
        first, second = rng.normal(size=(2, size, size))
        world[slot] = lambda argument, first=first, second=second: first * np.sin(argument) + second * argument**2 + 1
    world["outcomes"] = [(weight, {"X": rng.normal(), "Y": rng.normal()}) for weight in rng.dirichlet([3] * 4)]
    return world | (PREMISES[premise](world, rng) if premise else {})


@cache
def holds(left, right, premise):
    """Whether the sides agree in three random worlds that meet the premise. One with no value there does not."""
    worlds = [_world(premise, seed) for seed in range(3)]
    try:
        return all(np.allclose(value(left, world), value(right, world), rtol=1e-6, atol=1e-6) for world in worlds)
    except np.linalg.LinAlgError:
        return False
