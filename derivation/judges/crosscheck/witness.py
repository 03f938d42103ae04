"""Counterexamples as people and programs read them."""

from collections.abc import Iterator
from math import inf, isfinite

from flint import arb, fmpq

from derivation.judges.crosscheck.atoms import names
from derivation.judges.crosscheck.environment import Environment
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.integers import symbols_in
from derivation.judges.crosscheck.limits import Meter
from derivation.judges.crosscheck.outcomes import Counterexample, Value
from derivation.judges.crosscheck.points import Key, Role
from derivation.judges.crosscheck.trial import Failure
from derivation.terms import At, Binder, Density, Mean, Normal, Random, Total
from derivation.terms.traversal import subterms_outside
from numeric import precise
from numeric.arrays import Array
from numeric.precise import Number

_LONGEST_FRACTION = 80  # bits


def _text(x: Number) -> str:
    if type(x) is fmpq and x.height_bits() <= _LONGEST_FRACTION:
        return str(x)
    return "0" if 0 in arb(x) else str(arb(x).mid().str(6, radius=False))


def _json(x: Number) -> int | float | str:
    if type(x) is fmpq and x.q == 1 and abs(x) < 2**53:
        return int(x)
    rough = 0.0 if 0 in arb(x) else float(arb(x))
    return rough if isfinite(rough) else _text(x)


def _value(matrices: Array) -> Value:
    """A scalar is a number and a matrix a list of rows. A random one is a list of those, one for each outcome."""
    if matrices.size > matrices.shape[-2] * matrices.shape[-1]:
        parts = [_value(matrix) for matrix in matrices.reshape(-1, *matrices.shape[-2:])]
        return Value([part.numbers for part in parts], " or ".join(part.text for part in parts))
    if matrices.size == 1:
        return Value(_json(matrices.item()), _text(matrices.item()))
    rows = matrices.reshape(matrices.shape[-2:])
    text = ", ".join(f"[{', '.join(map(_text, row))}]" for row in rows)
    return Value([list(map(_json, row)) for row in rows], f"[{text}]")


def _label(key: Key) -> str:
    return f"{key.name}_{{{','.join(map(str, key.indices))}}}" if key.indices else key.name


def evaluated(failure: Failure) -> tuple[Environment, list[Key]]:
    """The environment of a failure, and every matrix that its conclusion or its facts use."""
    env = environment_at(failure.drawn.point, precise, Meter(inf))
    failure.atom.sides(env)
    return env, sorted({*env.shared.seen, *failure.drawn.keys})


def _remarks(failure: Failure, env: Environment, keys: list[Key]) -> Iterator[str]:
    for name in dict.fromkeys(_label(key) for key in keys if key.role is Role.OUTER):
        yield f"{name} is a smooth function, chosen at random"
    if any(key.role is Role.DENSITY for key in keys):
        yield "the densities are those of a distribution on a few values, chosen at random"
    space = failure.drawn.point.space
    for key, law in space.laws.items():
        if law.covariance is not None:
            yield f"{_label(key)} is Gaussian"
        elif law.mean is None:
            chances = ", ".join(map(_text, space.weights[law.axis].flat))
            coupled = "" if law.noise is None else ", plus a part that follows the Gaussians"
            yield f"{_label(key)} takes its values with probabilities {chances}{coupled}"


def _densities(failure: Failure, env: Environment) -> Iterator[tuple[str, Value]]:
    from derivation.terms.typeset import latex

    free = subterms_outside(failure.atom.proposition, Density, Total, Mean, Binder, At)
    for density in (node for node in free if isinstance(node, Density)):
        yield latex(density), _value(failure.atom.within(env)(density))


def counterexample(failure: Failure) -> Counterexample:
    env, keys = evaluated(failure)
    point, case = failure.drawn.point, failure.case
    values = {key: point[key] for key in keys if key.role is Role.VARIABLE}
    for key in point.space.laws:
        for table in (k for k in keys if k.role is Role.OUTCOMES and k[:2] == key[:2] and k.cols == key.size):
            values[key] = point[table][point.space.laws[key].rows or slice(None), :].reshape(-1, key.rows, key.cols)
    sides = failure.atom.sides(env)
    shown = frozenset().union(
        *(symbols_in(part) for part in (case.conclusion, *case.facts) if not isinstance(part, Random | Normal))
    )
    sizes = [(symbol, size) for symbol, size in point.sizes.items() if symbol in shown]
    step = (case.conclusion, *case.premises)
    own, written = frozenset().union(*map(names, step)), frozenset().union(*map(symbols_in, step))
    return Counterexample(
        sizes=tuple((symbol, size) for symbol, size in sizes if symbol not in case.indices),
        indices=tuple(
            ({symbol: size for symbol, size in sizes if symbol in case.indices} | {**failure.atom.indices}).items()
        ),
        values=(*((_label(key), _value(value)) for key, value in values.items()), *_densities(failure, env)),
        lhs=_value(sides[0]),
        rhs=_value(sides[1]),
        exact=all(map(precise.is_exact, (*sides, *values.values()))),
        remarks=tuple(_remarks(failure, env, keys)),
        assumed_only=frozenset(
            [_label(key) for key in values if key.name not in own]
            + [symbol for symbol, _ in sizes if symbol not in written]
        ),
        point=failure,
    )
