"""A numeric optimiser as the judge of an optimum: on random data, it looks for a feasible point that does better.

It evaluates the objective and the constraints as they were written, and knows nothing of how the optimum was derived.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from itertools import islice

import numpy as np

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.judges.crosscheck.atoms import STRICT, ground
from derivation.judges.crosscheck.cases import cases_of
from derivation.judges.crosscheck.derivatives import bounds
from derivation.judges.crosscheck.drawing import draw_point
from derivation.judges.crosscheck.environment import Environment
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.limits import FIXED_SIZE_WORK, MAX_UNKNOWNS, SOLVER_WORK, Meter, at_most
from derivation.judges.crosscheck.points import Key, Layout, Point
from derivation.judges.crosscheck.sizes import size_sets
from derivation.judges.crosscheck.styles import POSITIVE, TYPICAL, Draw
from derivation.terms import Fact, Optimum, Term
from numeric import floats
from numeric.arrays import Array
from numeric.descent import Values, minima
from numeric.precise import working_precision

_INSTANCES = 4  # sets of data on which a problem is solved
_SIZES = 8
_STYLES = (TYPICAL, POSITIVE, TYPICAL, TYPICAL)
_WORK = 5_000_000  # for one set of data
_ENOUGH_WORK = 400_000  # after which no further set is tried
_STARTS = 10
_POOL = 40  # random points at each distance, from which the starts are taken
_DISTANCES = (0.03, 0.3, 1, 3, 20)
_REACH = 1e4  # further out, rounding could make a point seem better
_NEAR = 1e-2
_TOLERANCE = 1e-6
_ROUGHLY = 2e-3  # the agreement of two results of a search


class Opinion(Enum):
    AGREES = auto()
    BETTER = auto()  # a feasible point does better
    INFEASIBLE = auto()
    UNDEFINED = auto()  # the point is not real, or the objective has no value there
    UNTRIED = auto()  # no data were found that meet the assumptions, or the work ran out


class _Instance:
    """A problem with numbers for its data, as a function of the entries of its unknowns, which is to be least."""

    def __init__(self, problem: Optimum, data: Point, meter: Meter) -> None:
        self.problem, self.data, self.meter = problem, data, meter
        self.sign = 1 if problem.kind == "min" else -1
        env = environment_at(data, floats, meter)
        self.atoms = [atom for constraint in problem.constraints for atom in ground(constraint, env)]
        env(problem.objective)
        for atom in self.atoms:
            atom.touch(env)
        self.owners = {key: unknown for key in env.shared.seen for unknown in problem.variables if _has(unknown, key)}
        self.layout = Layout(tuple(self.owners))
        at_most(self.layout.size, MAX_UNKNOWNS, "unknown entries")
        self.drawn = floats.convert(self.layout.flat(data))
        self.moves = np.concatenate([self._moving(key, env).ravel() for key in self.layout.keys])
        ordered = (atom.proposition for atom in self.atoms if atom.sign in t.LOEWNER_ORDERS)
        self.symmetric = {side.name for each in ordered for side in t.children(each) if isinstance(side, t.Var)}
        self.centre, self.reach = np.zeros(self.moves.sum()), _REACH
        self.random = np.random.default_rng(data.draw.variant)

    def _moving(self, key: Key, env: Environment) -> Array:
        mask = np.zeros((key.rows, key.cols), dtype=bool)
        for unknown in (each for each in self.problem.variables if _has(each, key)):
            mask[bounds(env, unknown) if isinstance(unknown, t.Slice) else ...] = True
        return mask

    def environment(self, rows: Array) -> Environment:
        entries = np.tile(self.drawn, (len(rows), 1))
        entries[:, self.moves] = rows
        matrices = self.layout.matrices(entries, self.data.space)
        even = {key: (value + value.mT) / 2 for key, value in matrices.items() if key.name in self.symmetric}
        return environment_at(self.data, floats, self.meter, matrices | even)

    def __call__(self, rows: Array) -> Values:
        env = self.environment(rows)

        def stacked(parts: list[Array]) -> Array:
            return np.hstack([rows[:, :0], *(self.data.space.unstacked(part, len(rows)) for part in parts)])

        strict = [atom for atom in self.atoms if atom.sign in STRICT and atom.has_slack]
        weak = [atom for atom in self.atoms if atom.sign not in STRICT]
        objective = self.sign * stacked([env(self.problem.objective)])[:, 0]
        inside = (stacked([atom.slack(env) for atom in strict]) > floats.NOISE).all(axis=1)
        inside &= np.isfinite(objective) & (np.abs(rows - self.centre).max(axis=1) < self.reach)
        return Values(
            np.where(inside, objective, np.inf),
            stacked([atom.gap(env) for atom in weak if atom.has_gap]),
            stacked([atom.slack(env) for atom in weak if atom.has_slack]),
        )

    def entries(self, point: Mapping[Term, Term]) -> Array:
        """The point in numbers. A formula for a family gives each of its members."""
        env, parts = environment_at(self.data, floats, self.meter), []
        for key in self.layout.keys:
            matrix = floats.convert(self.data[key]).copy()
            for unknown in (each for each in self.problem.variables if _has(each, key)):
                if isinstance(unknown, t.Slice):
                    matrix[bounds(env, unknown)] = env(point[unknown])
                else:
                    own = zip(unknown.indices, key.indices, strict=True)
                    at = env.at({index.name: value for index, value in own if index.is_Symbol})
                    matrix[...] = at(point[unknown]).reshape(matrix.shape)
            parts.append(matrix.ravel())
        return np.concatenate(parts)[self.moves]

    def starts(self, distances: tuple[float, ...] = _DISTANCES) -> Array:
        """Random points of the domain, some near the centre and some far from it."""
        noise = self.random.normal(size=(_POOL, len(distances), len(self.centre))) * np.array(distances)[:, None]
        pool = (self.centre + noise).reshape(-1, len(self.centre))
        pool = np.vstack([pool, np.abs(pool)])
        inside: Array = pool[np.isfinite(self(pool).objective)][:_STARTS]
        return inside

    def search(self, *more: Array) -> tuple[Array, Array]:
        starts = np.vstack([*more, self.starts()])
        return minima(self, starts) if len(starts) else (starts, starts[:, 0])


def _has(unknown: Term, key: Key) -> bool:
    whole = unknown.operand if isinstance(unknown, t.Slice) else unknown
    if not isinstance(whole, t.Var) or (whole.name, len(whole.indices)) != (key.name, len(key.indices)):
        return False
    return all(own == value for own, value in zip(whole.indices, key.indices, strict=True) if own.is_Integer)


def _opinions(
    problem: Optimum, facts: tuple[Fact, ...], beside: tuple[Term, ...], ask: Callable[[_Instance], Opinion]
) -> list[Opinion]:
    """What `ask` says on each of a few sets of data that meet the facts. `beside` are terms that it will evaluate."""
    opinions, spent = list[Opinion](), 0.0
    with working_precision(), suppress(DerivationError):
        for data in _data(problem, facts, beside):
            meter = Meter(_WORK)
            with suppress(ArithmeticError, DerivationError, np.linalg.LinAlgError):
                opinions.append(ask(_Instance(problem, data, meter)))
            opinions, spent = [each for each in opinions if each is not Opinion.UNTRIED], spent + meter.spent
            if len(opinions) == _INSTANCES or spent > (_ENOUGH_WORK if opinions else _WORK):
                break
    return opinions


def _data(problem: Optimum, facts: tuple[Fact, ...], beside: tuple[Term, ...]) -> Iterator[Point]:
    written = (t.equal(term, term) for term in (problem.objective, *problem.variables, *beside))
    sides = (part for constraint in problem.constraints for part in t.subterms(constraint))
    mentioned = (t.equal(part, part) for part in sides if isinstance(part, t.Var) and not part.indices)
    spans = (_trivial(constraint) for constraint in problem.constraints)
    (case,) = cases_of(t.Claim(t.And(*written, *mentioned, *spans), facts))
    sizes = list(islice(size_sets(case), _SIZES))
    sizes = [each for each in sizes if max(each.values(), default=2) > 1] or sizes
    for variant in range(max(len(sizes), 2 * len(_STYLES)) if sizes else 0):
        draw = Draw(0, _STYLES[variant % len(_STYLES)], variant)
        patience = SOLVER_WORK if case.symbols else FIXED_SIZE_WORK / 4
        with suppress(ArithmeticError, DerivationError):
            yield draw_point(case, sizes[variant % len(sizes)], draw, Meter(FIXED_SIZE_WORK), patience).point


def _trivial(constraint: t.Proposition) -> t.Proposition:
    """A true statement with the ranges and the terms of the constraint."""
    if isinstance(constraint, t.ForAll):
        return t.ForAll(_trivial(constraint.body), *constraint.args[1:])
    return t.And(
        *(t.equal(side, side) if isinstance(side, Term) else _trivial(side) for side in t.children(constraint))
    )


def _objection(opinions: list[Opinion]) -> Opinion:
    return next((each for each in opinions if each is not Opinion.AGREES), opinions[0] if opinions else Opinion.UNTRIED)


def on_point(problem: Optimum, facts: tuple[Fact, ...], point: Mapping[Term, Term], *, nearby: bool = False) -> Opinion:
    """Whether the point is real and feasible, and no feasible point beats it; with `nearby`, none close to it."""

    def ask(instance: _Instance) -> Opinion:
        x = instance.entries(point)
        instance.centre = np.nan_to_num(x)
        here = instance(x[None])
        if not np.isfinite(here.objective[0]):
            if not len(instance.starts()):
                return Opinion.UNTRIED  # the data themselves are outside the domain
            is_real = np.isfinite(instance.environment(x[None])(problem.objective)).all()
            return Opinion.INFEASIBLE if is_real else Opinion.UNDEFINED
        if here.violation[0] > _TOLERANCE * (1 + np.abs(x).max()) ** 2:
            return Opinion.INFEASIBLE
        if nearby:
            instance.reach = _NEAR * (_NEAR + np.abs(x).max())
        _, values = instance.search(x[None], instance.starts((instance.reach / 4,)) if nearby else x[None])
        margin = _TOLERANCE * (_NEAR**2 if nearby else 1) * (1 + abs(here.objective[0]))
        return Opinion.BETTER if len(values) and values[0] < here.objective[0] - margin else Opinion.AGREES

    return _objection(_opinions(problem, facts, tuple(point.values()), ask))


def on_absence(problem: Optimum, facts: tuple[Fact, ...]) -> Opinion:
    """BETTER if the best descent comes to rest at a point with nothing better round it, though there is to be none."""

    def ask(instance: _Instance) -> Opinion:
        points, values = instance.search()
        if not len(points) or np.abs(points[0]).max() > _DISTANCES[-1]:
            return Opinion.AGREES
        steps = instance.random.normal(size=(_POOL, 1, len(points[0]))) * np.array([[_NEAR], [1]])
        around = instance((points[0] + steps).reshape(-1, len(points[0])))
        is_inner = np.isfinite(around.objective[::2]).all() and not around.violation[::2].any()
        rests = is_inner and around.objective[around.violation == 0].min() > values[0]
        return Opinion.BETTER if rests else Opinion.AGREES

    opinions = _opinions(problem, facts, (), ask)
    return Opinion.BETTER if opinions and Opinion.AGREES not in opinions else Opinion.AGREES


def on_eigenvectors(
    problem: Optimum, facts: tuple[Fact, ...], vectors: Term, matrix: Term, metric: Term, *, largest: bool
) -> Opinion:
    """Whether the best point that is found spans the eigenvectors of the largest eigenvalues, or of the smallest."""

    def ask(instance: _Instance) -> Opinion:
        points, _ = instance.search()
        if not len(points):
            return Opinion.UNTRIED
        env = instance.environment(points[:1])
        v, a, m = (value.reshape(value.shape[-2:]) for value in map(env, (vectors, matrix, metric)))
        spectrum = np.sort(np.linalg.eigvals(np.linalg.solve(m, a)).real)
        wanted = (spectrum[::-1] if largest else spectrum)[: v.shape[1]].sum()
        if v.shape[0] <= v.shape[1] or np.linalg.cond(v) > 1 / _ROUGHLY:
            return Opinion.UNTRIED  # all the eigenvectors are taken, or fewer than were asked for
        found = np.trace(np.linalg.solve(v.T @ m @ v, v.T @ a @ v))
        return Opinion.AGREES if abs(found - wanted) < _ROUGHLY * np.abs(spectrum).max() else Opinion.BETTER

    return _majority(_opinions(problem, facts, (vectors, matrix, metric), ask))


def on_dual(problem: Optimum, facts: tuple[Fact, ...], dual: Optimum) -> Opinion:
    """Whether the two problems are found to have the same value."""

    def ask(instance: _Instance) -> Opinion:
        (_, low), (_, high) = instance.search(), _Instance(dual, instance.data, instance.meter).search()
        if not len(low) or not len(high) or max(abs(low[0]), abs(high[0])) > _REACH / 10:
            return Opinion.UNTRIED
        return Opinion.AGREES if abs(low[0] + high[0]) < _ROUGHLY * (1 + abs(low[0])) else Opinion.BETTER

    return _majority(_opinions(problem, facts, (dual.objective,), ask))


def _majority(opinions: list[Opinion]) -> Opinion:
    """Agreement here needs a search to converge, so one that falls short does not outweigh one that arrives."""
    return Opinion.AGREES if 2 * opinions.count(Opinion.AGREES) >= max(len(opinions), 1) else _objection(opinions)
