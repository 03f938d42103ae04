"""Points that meet the facts of a case.

Facts that share no name are solved apart, and their solutions are remembered, since neighbouring steps of a document
have the same facts. A remembered solution is charged the work that it took, so the memory never changes an outcome.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from derivation.errors import LimitExceeded
from derivation.frozen import frozen
from derivation.judges.crosscheck.atoms import DISTRIBUTIONS, Atom, ground, names
from derivation.judges.crosscheck.cases import Case
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.groups import linked
from derivation.judges.crosscheck.integers import Integers, symbols_in
from derivation.judges.crosscheck.limits import POINT_WORK, SOLVER_WORK, Meter, OutOfWork, TooHeavy
from derivation.judges.crosscheck.points import Key, Point
from derivation.judges.crosscheck.probability_space import random_setting
from derivation.judges.crosscheck.solving import System
from derivation.judges.crosscheck.styles import TYPICAL, Draw
from derivation.terms import Proposition, subterms
from numeric import precise
from numeric.arrays import Array

_REFUSAL_WORK = 400


class Unmet(ArithmeticError):
    """No values were found that meet the facts."""


@frozen(eq=False)
class Group:
    """Facts that are linked by the names in them."""

    facts: tuple[Proposition, ...]
    names: frozenset[str]
    symbols: tuple[str, ...]
    is_random: bool


@lru_cache(maxsize=1024)
def _group(facts: tuple[Proposition, ...]) -> Group:
    symbols = frozenset().union(*map(symbols_in, facts))
    is_random = any(isinstance(node, DISTRIBUTIONS) for fact in facts for node in subterms(fact))
    return Group(facts, frozenset().union(*map(names, facts)), tuple(sorted(symbols)), is_random)


@lru_cache(maxsize=1024)
def _groups(facts: tuple[Proposition, ...]) -> list[Group]:
    return [_group(group) for group in linked(filter(names, facts), names)]


@lru_cache(maxsize=2048)
def _system(group: Group, sizes: tuple[int, ...]) -> System:
    blank = Point(dict(zip(group.symbols, sizes, strict=True)), Draw(0, TYPICAL))
    env = environment_at(blank, precise, Meter(POINT_WORK, TooHeavy))
    return System([atom for fact in group.facts for atom in ground(fact, env)], blank)


class _Solution:
    """Values for a system, sought again only by a caller who allows more work than the last one did."""

    def __init__(self, system: System, draw: Draw) -> None:
        self.system, self.draw = system, draw
        self.values: dict[Key, Array] | None = None
        self.work, self.is_finished = 0.0, False
        self.refusal: tuple[type[LimitExceeded], tuple[str, ...]] | None = None  # with no frames to keep alive

    def within(self, meter: Meter, patience: float) -> dict[Key, Array]:
        allowance = min(patience, meter.allowance - meter.spent)
        if not self.is_finished and self.work <= allowance:
            own = Meter(allowance)
            try:
                self.values = self.system.solve(self.draw, own)
            except LimitExceeded as limit:
                self.refusal = (type(limit), limit.args) if own.spent <= allowance else None
            self.work, self.is_finished = own.spent, own.spent <= allowance
        meter.spend(self.work if self.work <= allowance else allowance + 1)
        if self.work > allowance:
            raise OutOfWork("the numeric judge's limit on the work to meet the assumptions")
        if self.refusal:
            raise self.refusal[0](*self.refusal[1])
        if self.values is None:
            raise Unmet
        return self.values


_solution = lru_cache(maxsize=2048)(_Solution)


@frozen
class Drawn:
    point: Point
    facts: Sequence[Atom]  # those that bear on the conclusion
    keys: Sequence[Key]  # the matrices in them


@lru_cache(maxsize=256)
def _random_system(case: Case, sizes: tuple[int, ...], draw: Draw) -> tuple[System, float]:
    """The facts about random variables, on a space that suits the whole case, and the work of making it."""
    integers, meter = dict(zip(case.symbols, sizes, strict=True)), Meter(POINT_WORK, TooHeavy)
    facts = [fact for group in _groups(case.facts) if group.is_random for fact in group.facts]
    space, atoms = random_setting(case, facts, integers, draw, meter)
    return System(atoms, Point(integers, Draw(0, TYPICAL), space=space)), meter.spent


def _possible(system: System, meter: Meter) -> System:
    if not system.is_possible:
        meter.spend(_REFUSAL_WORK + _REFUSAL_WORK / 10 * len(system.atoms))
        raise Unmet
    return system


def draw_point(case: Case, sizes: Integers, draw: Draw, meter: Meter, patience: float = SOLVER_WORK) -> Drawn:
    """Facts that do not bear on the conclusion must be met too, but one solution of them serves all draws.

    `patience` is the most work that one group of facts may take.
    """
    if not case.facts and not case.is_random:
        return Drawn(Point(sizes, draw), (), ())
    point, wanted = Point(sizes, draw), names(case.conclusion)
    systems = [
        (_possible(_system(group, tuple([sizes[name] for name in group.symbols])), meter), bool(group.names & wanted))
        for group in _groups(case.facts)
        if not (case.is_random and group.is_random)
    ]
    if case.is_random:
        system, work = _random_system(case, tuple([sizes[symbol] for symbol in case.symbols]), draw)
        meter.spend(work)
        point = replace(point, space=system.blank.space)
        systems.append((_possible(system, meter), True))
    facts, keys = list[Atom](), list[Key]()
    for system, bears in systems:
        values = _solution(system, draw if bears else Draw(draw.seed, TYPICAL)).within(meter, patience)
        if bears:
            point = point.with_values(values)
            facts += system.atoms
            keys += values
    return Drawn(point, facts, keys)
