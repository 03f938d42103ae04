"""Which equations to solve for which matrices, and in what order, so that each stage is linear.

Linearity is found by probing in floats, not from the form of a term, so it sees through derivatives, expectations and
definitions. A wrong guess costs only time, since every draw is verified.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from derivation.frozen import frozen
from derivation.judges.crosscheck.atoms import Atom
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.limits import MAX_STACK, MAX_UNKNOWNS, Meter, at_most
from derivation.judges.crosscheck.points import Key, Point, drawn, key_of
from derivation.judges.crosscheck.structure import plain_key
from derivation.judges.crosscheck.styles import POSITIVE, Draw
from derivation.terms import (
    Activation,
    At,
    Binder,
    Derivative,
    Inverse,
    Neg,
    Opaque,
    Outcome,
    Proposition,
    Relation,
    Term,
    Transpose,
    free_symbols,
    subterms,
    variables,
)
from numeric import floats
from numeric.arrays import Array


@frozen(eq=False)
class Equation:
    atom: Atom
    size: int
    keys: tuple[Key, ...]  # that it depends on
    products: frozenset[tuple[Key, Key]]  # the pairs in which it is not jointly linear
    isolated: dict[Key, Term]  # a matrix that is alone on one side, and the other side

    def is_linear_in(self, keys: Sequence[Key]) -> bool:
        return not any(a in keys and b in keys for a, b in self.products)


@frozen
class Stage:
    """Equations that are linear in these matrices together. The earliest matrices move first."""

    keys: tuple[Key, ...]
    equations: tuple[Equation, ...]


@frozen
class Plan:
    core: tuple[Equation, ...]  # to be solved numerically, before the stages
    stages: tuple[Stage, ...]


@lru_cache(maxsize=4096)
def _shows_its_matrices(proposition: Proposition) -> bool:
    nodes = subterms(proposition)
    bound = {node.index for node in nodes if isinstance(node, Binder)}
    is_hidden = any(isinstance(node, (Opaque, Activation, At, Derivative, Outcome)) for node in nodes)
    return not is_hidden and all(bound.isdisjoint(free_symbols(variable)) for variable in variables(proposition))


def keys_in(atom: Atom, point: Point, meter: Meter) -> tuple[Key, ...]:
    """The matrices that an atom uses. It is evaluated only where they cannot be read off."""
    if not point.space.laws and _shows_its_matrices(atom.proposition):
        integers = {**point.sizes, **atom.indices}
        return tuple(dict.fromkeys([key_of(variable, integers) for variable in variables(atom.proposition)]))
    env = environment_at(point, floats, meter)
    atom.touch(env)
    return tuple(env.shared.seen)


@lru_cache(maxsize=2048)
def _inside(key: Key, variant: int) -> Array:
    """A value in the domain of most functions: positive, and definite if it is square."""
    value = floats.convert(drawn(key, Draw(0, POSITIVE, variant))) / 3
    return (value + value.T) / key.rows + np.eye(key.rows) if key.rows == key.cols > 1 else value


def probe(atom: Atom, keys: Sequence[Key], point: Point, meter: Meter) -> Equation:
    """Take first and mixed second differences along one random direction for each matrix."""
    pairs = list(combinations_with_replacement(range(len(keys)), 2))
    at_most(len(pairs) * sum(key.size for key in keys), MAX_STACK, "entries in the unknowns of one fact")
    unit = np.eye(len(keys))
    steps = np.vstack([np.zeros(len(keys)), unit, *(unit[a] + unit[b] for a, b in pairs)])
    stacks = {
        key: point.space.stacked(_inside(key, 0) + steps[:, place, None, None] * _inside(key, 1))
        for place, key in enumerate(keys)
    }
    values = point.space.unstacked(atom.gap(environment_at(point, floats, meter, stacks)), len(steps))
    noise = 1e-10 * (1 + np.abs(values).max())
    first = values[1 : len(keys) + 1] - values[0]
    second = values[len(keys) + 1 :] - values[0] - steps[len(keys) + 1 :] @ first
    moves, bends = (~(np.abs(change).max(axis=1) < noise) for change in (first, second))
    live = tuple(key for key, moved in zip(keys, moves, strict=True) if moved)
    products = frozenset((keys[a], keys[b]) for (a, b), bent in zip(pairs, bends, strict=True) if bent)
    return Equation(atom, values.shape[1], live, products, _isolated(atom, point, meter))


def _isolated(atom: Atom, point: Point, meter: Meter) -> dict[Key, Term]:
    found = {}
    if isinstance(relation := atom.proposition, Relation) and relation.sign == "=":
        for side, other in ((relation.lhs, relation.rhs), (relation.rhs, relation.lhs)):
            while isinstance(side, Inverse | Transpose | Neg):  # each undoes itself
                side, other = side.operand, type(side)(other)
            env = atom.within(environment_at(point, floats, meter))
            key = plain_key(side, env)
            if key and env(other).size == key.size and key not in env.shared.seen:
                found[key] = other
    return found


def _touching(keys: Sequence[Key], equations: Iterable[Equation]) -> tuple[Equation, ...]:
    are_apart = frozenset(keys).isdisjoint
    return tuple([equation for equation in equations if not are_apart(equation.keys)])


def _is_roomy(stage: Stage) -> bool:
    return sum(key.size for key in stage.keys) >= sum(equation.size for equation in stage.equations)


def _grown(first: Key, order: Sequence[Key], equations: Sequence[Equation]) -> Stage | None:
    """A stage that takes every equation of `first`, and as few others as leave it enough unknowns."""
    stage = Stage((first,), _touching((first,), equations))
    if len(stage.equations) == 1 and first in stage.equations[0].isolated:
        return stage
    if not stage.equations or not all(equation.is_linear_in(stage.keys) for equation in stage.equations):
        return None
    for may_widen in (False, True):
        for key in order:
            if key in stage.keys or not _touching((key,), stage.equations) or (may_widen and _is_roomy(stage)):
                continue
            keys = (*stage.keys, key)
            touched = _touching(keys, equations)
            fits = sum(key.size for key in keys) <= MAX_UNKNOWNS and (may_widen or touched == stage.equations)
            if fits and all(equation.is_linear_in(keys) for equation in touched):
                stage = Stage(keys, touched)
    return stage


def plan(equations: Sequence[Equation], order: Sequence[Key]) -> Plan:
    """Peel off stages from the last to the first, trying the matrices in this order."""
    left, stages = [equation for equation in equations if equation.keys], list[Stage]()
    while left:
        chosen = None
        for key in order:
            if stage := _grown(key, order, left):
                if _is_roomy(stage):
                    chosen = stage
                    break
                chosen = chosen or stage
        if chosen is None:
            break
        stages.insert(0, chosen)
        left = [equation for equation in left if equation not in chosen.equations]
    return Plan(tuple(left), tuple(stages))
