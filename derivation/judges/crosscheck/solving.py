"""Finding values that meet a group of facts at given sizes.

Known structures are constructed, linear equations are solved exactly, and what is left is solved numerically and
refined to balls. Whatever is returned has been checked against every fact in precise numbers. Different draws solve
for different matrices, and so reach different parts of the set that the facts allow. Failure proves nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
from flint import fmpq

from derivation.judges.crosscheck import plans
from derivation.judges.crosscheck.atoms import VANISHING, Atom
from derivation.judges.crosscheck.contradictions import are_contradictory
from derivation.judges.crosscheck.environment import Environment
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.limits import FIXED_SIZE_WORK, MAX_UNKNOWNS, POINT_WORK, Meter, TooHeavy, at_most
from derivation.judges.crosscheck.plans import Equation, Plan, Stage
from derivation.judges.crosscheck.points import Key, Layout, Point
from derivation.judges.crosscheck.structure import recognise
from derivation.judges.crosscheck.styles import TYPICAL, Draw
from derivation.terms import LOEWNER_ORDERS, Apply, Softmax, subterms
from numeric import floats, precise, solve
from numeric.arrays import Array, Undefined

_DIRECT_ATTEMPTS = 4
_ROUNDS = 30
_NIL = fmpq(1, 10**11)
_SATURATED = 100  # beyond this, tanh(x) = 1 seems to have a solution
_MARGINS = (0.1, 1e-3, 0.0)  # how far inside its inequalities a solution is sought
DENOMINATORS = (1, 12, 60 * 64, 60 * 2**24)
_LINEAR_QUALITIES = ("symmetric", "succ", "succeq", *VANISHING)


class System:
    """Atoms that must hold together. `blank` gives their sizes and their probability space."""

    def __init__(self, atoms: Sequence[Atom], blank: Point) -> None:
        self.blank = blank
        self.preparation = Meter(POINT_WORK if blank.sizes else FIXED_SIZE_WORK, TooHeavy)
        self.structure = recognise(atoms, environment_at(blank, precise, self.preparation))
        self.atoms = sorted(atoms, key=self.structure.built_in.__contains__)  # the likeliest to fail come first
        self.rigid = self.structure.rigid
        self.is_possible = self.structure.is_possible and not are_contradictory(atoms, blank, self.preparation)
        self._plans: dict[tuple[Key, ...], Plan] = {}

    @cached_property
    def keys_of(self) -> dict[Atom, tuple[Key, ...]]:
        return {atom: plans.keys_in(atom, self.blank, self.preparation) for atom in self.atoms}

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        return tuple(dict.fromkeys(key for keys in self.keys_of.values() for key in keys))

    @cached_property
    def equations(self) -> list[Equation]:
        """Those that construction does not already meet."""
        unmet = (atom for atom in self.atoms if atom.has_gap and atom not in self.structure.built_in)
        return [plans.probe(atom, self.keys_of[atom], self.blank, self.preparation) for atom in unmet]

    def _has(self, key: Key, *qualities: str) -> bool:
        return key in self.structure.traits and self.structure.traits[key].has(*qualities)

    def movable(self, keys: Iterable[Key]) -> Layout:
        """Small steps change a rank, so matrices of a stated rank stay as they were drawn."""
        return Layout(tuple(key for key in dict.fromkeys(keys) if not self._has(key, "rank")))

    def plan(self, draw: Draw, meter: Meter) -> Plan:
        order = list(
            dict.fromkeys(key for equation in self.equations for key in equation.keys if key not in self.rigid)
        )
        meter.spend(len(self.equations) * (100 + len(order) * (len(order) + len(self.equations)) / 2))
        if draw.variant:
            draw.source("plan").random.shuffle(order)
        else:
            isolated = {key for equation in self.equations for key in equation.isolated}
            order.sort(key=lambda key: (key not in isolated, self._has(key, "succ", "succeq", "bounded"), -key.size))
        if (known := tuple(order)) not in self._plans:
            self._plans[known] = plans.plan(self.equations, order)
        return self._plans[known]

    def is_met(self, point: Point, meter: Meter, atoms: Iterable[Atom] | None = None) -> bool:
        env = environment_at(point, precise, meter)
        try:
            for atom in self.atoms if atoms is None else atoms:
                if not atom.holds(env):
                    return False
                if point.draw.style.extreme and atom.sign in ("=", "<=", ">=") and _is_unsure(atom, env):
                    return False
        except Undefined:
            return False
        return True

    # Exact stages.

    def _staged(self, point: Point, plan: Plan, meter: Meter) -> Point | None:
        """The point after every stage, if it then meets all the facts."""
        with suppress(Undefined):
            for stage in plan.stages:
                if (values := self._solve_stage(point, stage, meter)) is None:
                    return None
                point = point.with_values(values)
            return point if self.is_met(point, meter) else None
        return None

    def _solve_stage(self, point: Point, stage: Stage, meter: Meter) -> dict[Key, Array] | None:
        first = stage.keys[0]
        if len(stage.equations) == 1 and (body := stage.equations[0].isolated.get(first)) is not None:
            value = stage.equations[0].atom.within(environment_at(point, precise, meter))(body)
            values = {first: value.reshape(first.rows, first.cols)}
            if self.is_met(point.with_values(values), meter, self._linear_traits([first])):
                return values
            if not stage.equations[0].is_linear_in(stage.keys):
                return None
        atoms = [equation.atom for equation in stage.equations] + self._linear_traits(stage.keys)
        layout = Layout(stage.keys)
        start = layout.flat(point)
        count = at_most(layout.size, MAX_UNKNOWNS, "unknown entries in the facts")
        probes = np.vstack([start, start + precise.identity(count)])
        env = environment_at(point, precise, meter, layout.matrices(probes, point.space))
        gaps = np.hstack([point.space.unstacked(atom.gap(env), count + 1) for atom in atoms])
        meter.spend(gaps.size * (2 if precise.is_exact(gaps) else min(gaps.shape) / 2))
        step = solve.linear_step((gaps[1:] - gaps[0]).T, gaps[0])
        return None if step is None else layout.matrices(start + step)

    def _linear_traits(self, keys: Iterable[Key]) -> list[Atom]:
        qualities = (self.structure.traits[key].qualities for key in keys if key in self.structure.traits)
        return [atom for known in qualities for quality in _LINEAR_QUALITIES for atom in known.get(quality, ())]

    # Numerical search.

    def residuals(
        self, point: Point, layout: Layout, atoms: Sequence[Atom], margin: float, meter: Meter
    ) -> solve.Residuals:
        at_most(layout.size, MAX_UNKNOWNS, "unknown entries in the facts")

        def residuals(rows: Array) -> Array:
            env = environment_at(point, floats, meter, layout.matrices(rows, point.space))
            parts = [atom.gap(env) for atom in atoms if atom.has_gap]
            parts += [np.minimum(atom.slack(env) - margin, 0) for atom in atoms if atom.has_slack]
            values = np.hstack([rows[:, :1] * 0, *(point.space.unstacked(part, len(rows)) for part in parts)])
            meter.spend(120 + 30 * len(parts) + 5 * len(layout.keys) + values.size * min(values.shape) / 1000)
            return values

        return residuals

    def descend(self, point: Point, layout: Layout, atoms: Sequence[Atom], x: Array, meter: Meter) -> Array | None:
        """A float solution near x."""
        for margin in _MARGINS if any(atom.has_slack for atom in atoms) else _MARGINS[-1:]:
            x, length = solve.least_squares(self.residuals(point, layout, atoms, margin, meter), x, _ROUNDS)
            if length < solve.SOLVED:
                return None if np.abs(x).max() > _SATURATED and any(map(_may_saturate, atoms)) else x
            if length > 10 * margin:  # so the margin is not to blame
                break
        return None

    def _refined(self, point: Point, layout: Layout, atoms: Sequence[Atom], x: Array, meter: Meter) -> Iterator[Point]:
        equations = [atom for atom in atoms if atom.has_gap]

        def exact(entries: Array) -> Array:
            env = environment_at(point.with_values(layout.matrices(entries)), precise, meter)
            return np.concatenate([[precise.ZERO], *(atom.gap(env).ravel() for atom in equations)])

        def rough(rows: Array) -> Array:
            env = environment_at(point, floats, meter, layout.matrices(rows, point.space))
            return np.hstack([rows[:, :1] * 0, *(point.space.unstacked(a.gap(env), len(rows)) for a in equations)])

        with suppress(Undefined):
            if (balls := solve.refine(rough, exact, x)) is not None:
                yield point.with_values(layout.matrices(balls))

    def settled(
        self, point: Point, layout: Layout, x: Array, plan: Plan, meter: Meter, denominators: Sequence[int]
    ) -> Iterator[Point]:
        """Precise points near a float solution that meet the facts: rational ones first."""
        for denominator in denominators:
            if found := self._staged(point.with_values(layout.matrices(solve.rounded(x, denominator))), plan, meter):
                yield found
        yield from (found for found in self._refined(point, layout, self.atoms, x, meter) if self.is_met(found, meter))

    def _numerically(self, start: Point, plan: Plan, meter: Meter) -> Iterator[Point]:
        """Move as little as will do: the core's matrices, or those that are not rigid, and only then all."""
        everything = self.movable(self.keys)
        if plan.core:
            layout = self.movable(key for equation in plan.core for key in equation.keys)
            late = {key for stage in plan.stages for key in stage.keys}
            atoms = [
                atom for atom, keys in self.keys_of.items() if late.isdisjoint(keys) and set(keys) & set(layout.keys)
            ]
            if plan.stages and layout.keys:
                if (x := self.descend(start, layout, atoms, floats.convert(layout.flat(start)), meter)) is None:
                    return
                solved = (self._staged(point, plan, meter) for point in self._refined(start, layout, atoms, x, meter))
                yield from filter(None, solved)
        loose = self.movable(key for key in self.keys if key not in self.rigid)
        for layout in dict.fromkeys([everything] if plan.core else [loose, everything]):
            if not layout.keys:
                continue
            if (x := self.descend(start, layout, self.atoms, floats.convert(layout.flat(start)), meter)) is not None:
                yield from self.settled(start, layout, x, plan, meter, DENOMINATORS[2:])

    def solutions(self, draw: Draw, meter: Meter) -> Iterator[Point]:
        """The cheapest first."""
        for attempt in range(_DIRECT_ATTEMPTS):
            meter.spend(100 * (1 + len(self.structure.traits)))
            start = self._start(draw.retry(attempt))
            if attempt == 1:
                start = self._with_positive_scales(start)
            if self.is_met(start, meter):
                yield start
            elif (
                (plan := self.plan(start.draw, meter)).stages
                and not plan.core
                and (found := self._staged(start, plan, meter))
            ):
                yield found
        if not draw.style.plain and any(atom.has_slack for atom in self.atoms) + len(self.equations):
            for attempt in range(2 if draw.style is TYPICAL else 1):
                start = self._start(draw.retry(attempt))
                yield from self._numerically(start, self.plan(start.draw, meter), meter)

    def _start(self, draw: Draw) -> Point:
        return Point(self.blank.sizes, draw, self.structure.draw(draw), self.blank.space)

    def _with_positive_scales(self, start: Point) -> Point:
        """Q diag(d) Q^T and its like are definite when their scalars and diagonal matrices are positive."""
        if not any(equation.atom.sign in LOEWNER_ORDERS for equation in self.equations):
            return start
        scales = (key for key in self.keys if key.size == 1 or self._has(key, "diagonal"))
        return start.with_values({key: abs(start[key]) for key in scales if not self._has(key, "bounded")})

    def solve(self, draw: Draw, meter: Meter) -> dict[Key, Array] | None:
        """A typical draw is not content with a zero matrix, such as the eigenvector 0, while it has other ways."""
        best, fewest = None, len(self.keys) + 1
        for point in self.solutions(draw, meter):
            values = {key: point[key] for key in self.keys}
            zeros = sum(map(is_nil, values.values()))
            if draw.style is not TYPICAL or not zeros:
                return values
            if zeros < fewest:
                best, fewest = values, zeros
            if all(not equation.products for equation in self.equations):
                break
        return best


def is_nil(matrix: Array) -> bool:
    return all(abs(value) < _NIL for value in matrix.flat)


def _may_saturate(atom: Atom) -> bool:
    return atom.has_gap and any(
        isinstance(node, Softmax) or (isinstance(node, Apply) and node.function in ("exp", "tanh", "sigmoid"))
        for node in subterms(atom.proposition)
    )


def _is_unsure(atom: Atom, env: Environment) -> bool:
    """Whether the sides only seem equal, as tanh(1000) and 1 do."""
    excess = atom.excess(env)
    return not precise.is_exact(excess) and not all(map(precise.side, excess.flat))
