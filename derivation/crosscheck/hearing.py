"""Trying a case at one point after another, until it fails or the evidence is enough.

Floats only nominate: a failure counts once precise numbers confirm it, and so does an agreement that no proof backs.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice

from derivation.crosscheck import styles
from derivation.crosscheck.atoms import Atom, Tie, ground
from derivation.crosscheck.cases import Case
from derivation.crosscheck.drawing import Drawn, Unmet, draw_point
from derivation.crosscheck.evaluate import scope_at
from derivation.crosscheck.integers import Integers, Misfit
from derivation.crosscheck.limits import POINT_WORK, SEARCH_WORK, THOROUGH_WORK, Meter
from derivation.crosscheck.outcomes import Agreement, Undecided
from derivation.crosscheck.sizes import size_sets
from derivation.crosscheck.styles import TYPICAL, Draw, Style
from derivation.crosscheck.worst import worst_cases
from derivation.errors import LimitExceeded
from derivation.terms import Apply, Constant, Norm, Rank, Relation
from numeric import floats, precise
from numeric.arrays import Undefined

_QUICK_POINTS = 3
_DESCENTS = 6
_KINKED = ("abs", "sign", "relu", "max", "min")


@dataclass(frozen=True)
class Failure:
    """An atom of the conclusion that is false, in precise numbers, at a point that meets the facts."""

    case: Case
    drawn: Drawn
    atom: Atom


class Inexact(ArithmeticError):
    """The sides differ, but an expectation in them was not taken exactly."""


def failing_atom(case: Case, drawn: Drawn, meter: Meter, *, trust_floats: bool = False) -> Atom | None:
    """An instance for which something written does not exist is passed over, unless all of its relation's are."""
    scope = scope_at(drawn.point, precise, meter)
    atoms = ground(case.conclusion, scope)
    if not atoms:
        raise Misfit
    if trust_floats:
        rough = scope_at(drawn.point, floats, meter)
        with suppress(Undefined):
            if all(atom.seems_to_hold(rough) for atom in atoms):
                return None
    failures, defined, missing = [], set(), {}
    for atom in atoms:
        try:
            if not atom.holds(scope):
                failures.append(atom)
            defined.add(id(atom.proposition))
        except Tie:
            raise
        except Undefined as undefined:
            missing[id(atom.proposition)] = undefined
    for relation, absence in missing.items():
        if relation not in defined:
            raise absence
    if failures and not drawn.point.space.exact:
        raise Inexact
    return failures[0] if failures else None


class Hearing:
    def __init__(self, case: Case, seed: int) -> None:
        self.case, self.seed = case, seed
        self.work = 0.0
        self.agreed: list[Drawn] = []
        self.usable: list[Integers] = []  # sizes at which a typical point agreed
        self.obstacles: dict[type, Exception] = {}  # the first of each kind
        self.aims_at_domain = False

    def _try(self, case: Case, sizes: Integers, draw: Draw, trust_floats: bool) -> Failure | None:
        meter = Meter(POINT_WORK)
        try:
            drawn = draw_point(case, sizes, draw, meter)
            if atom := failing_atom(case, drawn, meter, trust_floats=trust_floats):
                return Failure(self.case, drawn, atom)
            self.agreed.append(drawn)
            return None
        finally:
            self.work += meter.spent

    def _attempts(self, draw: Draw) -> Iterator[tuple[Case, Draw]]:
        """The draw itself, and then ways to get into the domain of logarithms and roots."""
        yield self.case, draw
        if self.case.in_domain is not self.case:
            yield self.case.in_domain, replace(draw, positive_functions=True)

    def hear_at(self, sizes: Integers, style: Style, variant: int, *, trust_floats: bool) -> Failure | None:
        for case, draw in self._attempts(Draw(self.seed, style, variant)):
            try:
                failure = self._try(case, sizes, draw, trust_floats)
            except (Misfit, Inexact, LimitExceeded, Tie) as obstacle:
                if not style.extreme:
                    self.obstacles.setdefault(type(obstacle), obstacle)
                return None
            except (Undefined, Unmet) as obstacle:
                if case is self.case:
                    self.obstacles.setdefault(type(obstacle), obstacle)
            else:
                if style is TYPICAL and sizes not in self.usable:
                    self.usable.append(sizes)
                return failure
        return None

    def quick(self, points: int = _QUICK_POINTS) -> Iterator[Failure | None]:
        """A few typical points, in floats."""
        for variant, sizes in enumerate(size_sets(self.case)):
            yield self.hear_at(sizes, TYPICAL, variant, trust_floats=True)
            if len(self.agreed) >= points or self._is_spent(THOROUGH_WORK / 6):
                return
        for variant, sizes in zip(range(len(self.agreed), points), cycle(self.usable[:1]), strict=False):
            yield self.hear_at(sizes, TYPICAL, 100 + variant, trust_floats=True)
        if not self.agreed:
            yield from self._special(list(islice(size_sets(self.case), 3)), styles.SPECIAL[:7])

    def _is_spent(self, allowance: float) -> bool:
        return self.work > (allowance if self._is_telling() else SEARCH_WORK)

    def _is_telling(self) -> bool:
        """Sizes of 1 hide most mistakes, so they are no evidence by themselves."""
        if not self.agreed:
            return False
        ones = min(map(_ones, islice(size_sets(self.case), 3)))
        return any(_ones(drawn.point.sizes) <= ones or max(drawn.point.sizes.values()) > 1 for drawn in self.agreed)

    def thorough(self) -> Iterator[Failure | None]:
        """Typical points at all kinds of sizes, then special points, then the worst that a search can find."""
        for variant, sizes in enumerate(size_sets(self.case)):
            yield self.hear_at(
                sizes, TYPICAL, variant, trust_floats=self.work > THOROUGH_WORK / 6 and len(self.agreed) > 1
            )
            if len(self.agreed) > 3 and self._is_spent(THOROUGH_WORK) or self.work > SEARCH_WORK:
                break
        small = sorted(
            self.usable[:8] or islice(size_sets(self.case), 4),
            key=lambda sizes: sum(abs(size - 2.4) for size in sizes.values()),
        )
        yield from self._special(small[:5], self._styles())
        yield from self._searched(small)

    def _styles(self) -> tuple[Style, ...]:
        """More of them for a claim that may hold at typical points and still be false."""
        nodes = self.case.nodes
        has_kinks = any(isinstance(node, Apply) and node.function in _KINKED for node in nodes)
        has_order = any(
            isinstance(node, Relation)
            and node.sign != "="
            and not isinstance(node.lhs, Constant)
            or isinstance(node, Rank | Norm)
            for node in nodes
        )
        again = (TYPICAL, styles.MIXED, styles.DEFICIENT) * (4 if self.case.facts or has_order or has_kinks else 1)
        near = styles.around(self.case.literals) if has_kinks or has_order else ()
        return (*styles.SPECIAL, *again, *near, *(styles.SPECIAL if has_kinks or has_order else ()))

    def _special(self, sizes: list[Integers], kinds: tuple[Style, ...]) -> Iterator[Failure | None]:
        start = self.work
        for variant, (style, chosen) in enumerate(zip(kinds, cycle(sizes), strict=False)):
            yield self.hear_at(
                chosen, style, 200 + variant, trust_floats=self.work - start > THOROUGH_WORK / 6 and bool(self.agreed)
            )
            if self.work - start > THOROUGH_WORK * (1 if variant > 6 else 2):
                return

    def _searched(self, sizes: list[Integers]) -> Iterator[Failure | None]:
        if boundary := self.case.on_boundary:
            start = self.work
            for variant, chosen in enumerate(sizes[:3]):
                with suppress(Misfit, Inexact, LimitExceeded, Undefined, Unmet):
                    yield (
                        self._try(boundary, chosen, Draw(self.seed, TYPICAL, variant), trust_floats=False)
                        if self.work - start < THOROUGH_WORK / 4
                        else None
                    )
        typical = [drawn for drawn in self.agreed if drawn.point.draw.style is TYPICAL]
        by_size = sorted(typical, key=lambda drawn: sum(drawn.point.sizes.values()))
        starts = by_size[:: max(1, len(by_size) // (_DESCENTS - 2))][: _DESCENTS - 2] + by_size[-1:] + by_size[:1]
        for turn, drawn in enumerate(starts):
            meter = Meter(THOROUGH_WORK / 2)
            with suppress(Misfit, Inexact, LimitExceeded, Undefined):
                scope = scope_at(drawn.point, floats, meter)
                if orders := [atom for atom in ground(self.case.conclusion, scope) if atom.has_slack]:
                    for point in worst_cases(orders[-turn % len(orders)], drawn, meter, relative=turn % 2 == 1):
                        moved = replace(drawn, point=point)
                        with suppress(Undefined):
                            if atom := failing_atom(self.case, moved, meter):
                                yield Failure(self.case, moved, atom)

    def conclusion(self, *, proved: bool) -> Agreement | Undecided:
        """What the points amount to, when none has failed."""
        obstacles = self.obstacles
        if Inexact in obstacles:
            return Undecided("an expectation of a Gaussian is taken exactly only for polynomials")
        if self.agreed and proved:
            return Agreement(len(self.agreed), confirmed=False)
        if Tie in obstacles:
            return Undecided("the two sides come too close to tell whether they differ")
        if self._is_telling():
            return Agreement(len(self.agreed), confirmed=True)
        if LimitExceeded in obstacles:
            return Undecided(f"it is past {obstacles[LimitExceeded]}")
        if self.agreed:
            return Undecided("it could be tried only where every size is 1")
        if Undefined in obstacles:
            return Undecided(f"{obstacles[Undefined]} that it writes does not exist at any point tried", vacuous=True)
        if Unmet in obstacles:
            return Undecided("no values were found that meet the assumptions", vacuous=True)
        if Misfit in obstacles:
            return Undecided("at every size tried, an index is out of range or a range is empty", vacuous=True)
        return Undecided("no sizes meet the assumptions and fit what is written", vacuous=True)


def _ones(sizes: Integers) -> int:
    return sum(size == 1 for size in sizes.values())
