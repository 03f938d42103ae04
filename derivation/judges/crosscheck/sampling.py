"""Trying a case at one point after another, until it fails or the evidence is enough.

There is no agreement without a point that meets the facts and at which all that is written exists.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, cycle, islice, product
from math import inf

from derivation.errors import LimitExceeded
from derivation.judges.crosscheck import styles
from derivation.judges.crosscheck.atoms import ground, names
from derivation.judges.crosscheck.cases import Case
from derivation.judges.crosscheck.drawing import Drawn, Unmet, draw_point
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.integers import Integers, Misfit
from derivation.judges.crosscheck.large_sizes import has_cases, telling_sizes
from derivation.judges.crosscheck.limits import (
    FIXED_SIZE_WORK,
    HASTY_WORK,
    PHASE_WORK,
    POINT_WORK,
    SCOUTING_WORK,
    SOLVER_WORK,
    Meter,
    OutOfWork,
    TooHeavy,
)
from derivation.judges.crosscheck.outcomes import Agreement, Undecided
from derivation.judges.crosscheck.plans import keys_in
from derivation.judges.crosscheck.points import Role
from derivation.judges.crosscheck.sizes import size_sets, sizes_near
from derivation.judges.crosscheck.solving import is_nil
from derivation.judges.crosscheck.styles import TYPICAL, Draw, Style
from derivation.judges.crosscheck.trial import OBSTACLES, Failure, Inexact, Trust, failure_at
from derivation.judges.crosscheck.worst import worst_cases
from derivation.terms import Det, Mul, Power, PseudoInverse, Rank, subterms, variables
from numeric import floats, precise
from numeric.arrays import Imprecise, Tie, Undefined

_POINTS = 2
_DESCENTS = 6
_NO_POINT = (
    (Undefined, "{} that it writes does not exist at any point tried"),
    (Unmet, "no values were found that meet the assumptions"),
    (Misfit, "at every size tried, an index is out of range or a range is empty"),
)


class Sampler:
    """Each way of sampling yields the failures that it finds. If there is none, `outcome` sums up the evidence."""

    def __init__(self, case: Case, seed: int, allowance: float) -> None:
        self.case, self.seed, self.allowance = case, seed, allowance
        self.work = 0.0
        self.agreed: list[Drawn] = []
        self.has_met_facts = self.is_telling = False
        self.cut_short: list[tuple[Integers, Draw]] = []  # for want of patience
        self.too_heavy = inf  # the total of the sizes at which the work ran out
        self.obstacles: dict[type, Exception] = {}  # the first of each kind

    @cached_property
    def _first_sizes(self) -> list[Integers]:
        return list(islice(size_sets(self.case), 4))

    @property
    def _typical(self) -> list[Drawn]:
        return [drawn for drawn in self.agreed if drawn.point.draw.style is TYPICAL]

    @property
    def _has_free_size(self) -> bool:
        return any(size.free_symbols for variable in variables(self.case.conclusion) for size in variable.shape)

    def _tells(self, drawn: Drawn) -> bool:
        """Sizes of 1 and singular matrices hide most mistakes, so they are no evidence unless the facts lead there."""
        point, style = drawn.point, drawn.point.draw.style
        is_large = max(point.sizes.values(), default=2) > 1 or len(self._first_sizes) == 1
        return is_large and (style is TYPICAL or not (style.is_thin or any(is_nil(point[key]) for key in drawn.keys)))

    @property
    def _stuck_at_one(self) -> list[str]:
        """The sizes that may be larger, and that were 1 at every telling point."""
        telling = [drawn.point.sizes for drawn in self.agreed if self._tells(drawn)]
        shapes = (size for variable in variables(self.case.conclusion) for size in variable.shape)
        named = {str(each) for size in shapes for each in size.free_symbols}
        free = {each for sizes in self._first_sizes for each in named if sizes.get(each, 1) > 1}
        return sorted(each for each in free if all(sizes.get(each) == 1 for sizes in telling))

    def _meter(self, most: float) -> Meter:
        return Meter(min(most, self.allowance - self.work))

    def _ways_in(self, case: Case, draw: Draw) -> Iterator[tuple[Case, Draw]]:
        """The draw itself, and then one that aims at the domain of the logarithms and roots.

        Facts are slow to solve from outside their domain, so there every other typical draw aims at once.
        """
        aims_at_once = draw.style is TYPICAL and draw.variant % 2 == 0 and case.has_facts_with_domains
        if not aims_at_once or case.in_domain is case:
            yield case, draw
        if case.in_domain is not case:
            yield case.in_domain, draw._replace(positive_functions=True)

    def _note(self, obstacle: Exception, sizes: Integers, style: Style, work: float) -> None:
        is_heavy = type(obstacle) is TooHeavy
        obstacle.__traceback__ = obstacle.__context__ = None  # their frames hold all that led here
        if not style.extreme:
            self.obstacles.setdefault(LimitExceeded if is_heavy else type(obstacle), obstacle)
        if style is TYPICAL and (is_heavy or (isinstance(obstacle, LimitExceeded) and work > SOLVER_WORK)):
            self.too_heavy = min(self.too_heavy, sum(sizes.values()))

    def _try(
        self, case: Case, sizes: Integers, draw: Draw, trust: Trust, patience: float = SOLVER_WORK
    ) -> Iterator[Failure]:
        if self.work >= self.allowance or sum(sizes.values()) > self.too_heavy:
            return
        for aim, aimed in self._ways_in(case, draw):
            meter = self._meter(POINT_WORK if sizes else FIXED_SIZE_WORK)
            try:
                drawn = draw_point(aim, sizes, aimed, meter, patience if sizes else FIXED_SIZE_WORK / 4)
                self.has_met_facts = True
                failure = failure_at(self.case, drawn, meter, trust)
            except OBSTACLES as obstacle:
                if case is self.case or type(obstacle) is Tie:
                    self._note(obstacle, sizes, draw.style, meter.spent)
                if type(obstacle) is OutOfWork and patience == HASTY_WORK:
                    self.cut_short.append((sizes, draw))
                if type(obstacle) in (Undefined, Unmet):
                    continue
            else:
                if failure:
                    yield failure
                elif case is self.case:
                    self.agreed.append(drawn)
                    self.is_telling = self.is_telling or self._tells(drawn)
            finally:
                self.work += meter.spent
            return

    def _rounds(self) -> Iterator[tuple[Integers, Draw, float]]:
        """Sizes, draws and patience: a hasty round, and then a patient one of the sizes that it cut short or left."""
        left = ((sizes, Draw(self.seed, TYPICAL, variant)) for variant, sizes in enumerate(size_sets(self.case)))
        for sizes, draw in left:
            yield sizes, draw, HASTY_WORK
            if self.work > PHASE_WORK / 2:
                break
        for sizes, draw in chain(self.cut_short, left):
            yield sizes, draw, SOLVER_WORK

    def quickly(self, trust: Trust) -> Iterator[Failure]:
        """Two typical points, in floats."""
        for sizes, draw, patience in self._rounds():
            yield from self._try(self.case, sizes, draw, trust, patience)
            enough = PHASE_WORK / 10 if self.is_telling else PHASE_WORK / 2 if self.agreed else self.allowance
            if len(self.agreed) >= _POINTS or self.work >= enough:
                return
        if not self.agreed:
            yield from self._scouting(styles.SPECIAL[:7])
        for variant in range(len(self.agreed) or _POINTS, _POINTS):
            yield from self._try(self.case, self.agreed[0].point.sizes, Draw(self.seed, TYPICAL, variant), trust)

    def at_special_points(self) -> Iterator[Failure]:
        """Those that are cheap to find, in floats."""
        for variant, (style, sizes) in enumerate(zip(styles.SPECIAL, cycle(self._first_sizes))):
            yield from self._try(self.case, sizes, Draw(self.seed, style, variant), Trust.AGREEMENT, SCOUTING_WORK)

    def _scouting(self, kinds: Sequence[Style]) -> Iterator[Failure]:
        """Special points, where no typical one was found. The facts may well be hopeless, so patience is short."""
        light = [sizes for sizes in self._first_sizes if sum(sizes.values()) <= self.too_heavy]
        for variant, (style, sizes) in enumerate(zip(kinds, cycle(light))):
            yield from self._try(self.case, sizes, Draw(self.seed, style, variant), Trust.NOTHING, SCOUTING_WORK)

    def _trust(self, since: float) -> Trust:
        """Precise numbers go first, until they have agreed and have had their share of the work."""
        return Trust.AGREEMENT if self.work - since > PHASE_WORK / 8 and self.is_telling else Trust.NOTHING

    def thoroughly(self) -> Iterator[Failure]:
        """Typical points at all kinds of sizes, then special points, then the worst that a search can find."""
        for sizes, draw, patience in self._rounds():
            yield from self._try(self.case, sizes, draw, self._trust(0), patience)
            if self.work > PHASE_WORK * (1 if len(self.agreed) > 3 else 2.5 if self.agreed else 2):
                break
        if not self.has_met_facts:
            yield from self._scouting(styles.SPECIAL)
        if not self.has_met_facts:
            return
        usable = [drawn.point.sizes for drawn in self._typical[:8]] or self._first_sizes
        small = sorted(usable, key=lambda sizes: sum(abs(size - 2.4) for size in sizes.values()))
        yield from self._in_styles(small[:5], self._styles())
        yield from self._on_boundary(small[:3])
        yield from self._at_large_sizes()
        yield from self._at_worst()
        if self.case.has(Det, Rank, PseudoInverse) or any(map(has_cases, self.case.nodes)):
            least = sorted((drawn.point.sizes for drawn in self._typical), key=lambda sizes: sum(sizes.values()))
            yield from self._in_styles(least[:1] or small[:1], styles.CORNERS)
        if self.case.has(Rank, PseudoInverse):
            yield from self._in_styles(small[:2], (styles.SPARSE,) * 60)
        elif any(isinstance(node, Mul | Power) and names(node) for fact in self.case.facts for node in subterms(fact)):
            yield from self._in_styles(small[:2], (styles.SPARSE,) * 24)

    def _styles(self) -> tuple[Style, ...]:
        again = (TYPICAL, styles.MIXED, styles.DEFICIENT)
        if any(map(has_cases, self.case.nodes)):
            return (*styles.SPECIAL, *again * 2, *styles.around(self.case.literals), *styles.SPECIAL, *again * 2)
        return (*styles.SPECIAL, *again * (4 if self.case.facts else 1))

    def _in_styles(self, sizes: Sequence[Integers], kinds: Sequence[Style]) -> Iterator[Failure]:
        start = self.work
        for variant, (style, chosen) in enumerate(zip(kinds, cycle(sizes))):
            yield from self._try(self.case, chosen, Draw(self.seed, style, variant), self._trust(start))
            if self.work - start > PHASE_WORK * (1 if variant > 6 else 1.5):
                return

    def _on_boundary(self, sizes: Sequence[Integers]) -> Iterator[Failure]:
        for boundary in self.case.boundaries:
            start = self.work
            for variant, chosen in enumerate(sizes):
                if self.work - start < PHASE_WORK / 4:
                    yield from self._try(boundary, chosen, Draw(self.seed, TYPICAL, variant), Trust.NOTHING)

    def _at_large_sizes(self) -> Iterator[Failure]:
        """A bound with a number in it, where sizes have outgrown the number: at random, at ones, and at identities."""
        for size in telling_sizes(self.case.conclusion)[0][: None if self.case.symbols else 1]:
            for sizes, style in product(sizes_near(self.case, size), (TYPICAL, styles.CORNERS[0])):
                meter = Meter(PHASE_WORK / 2)
                with suppress(*OBSTACLES):
                    drawn = draw_point(self.case, sizes, Draw(self.seed, style), meter, SCOUTING_WORK)
                    for tried in (drawn,) if style is TYPICAL else (self._with_identities(drawn, meter), drawn):
                        if failure := failure_at(self.case, tried, meter, Trust.AGREEMENT):
                            yield failure

    def _with_identities(self, drawn: Drawn, meter: Meter) -> Drawn:
        """The point with an identity, cut to shape, for each matrix of which nothing is assumed."""
        atoms = ground(self.case.conclusion, environment_at(drawn.point, floats, meter))
        keys = {key for atom in atoms for key in keys_in(atom, drawn.point, meter)}.difference(drawn.keys)
        free = (key for key in keys if key.role is Role.VARIABLE and min(key.rows, key.cols) > 1)
        values = {key: precise.identity(max(key.rows, key.cols))[: key.rows, : key.cols] for key in free}
        return replace(drawn, point=drawn.point.with_values(values))

    def _at_worst(self) -> Iterator[Failure]:
        """Descend from points of all sizes, the largest twice."""
        by_size = sorted(self._typical, key=lambda drawn: sum(drawn.point.sizes.values()))
        starts = by_size[:: 1 + len(by_size) // _DESCENTS][: _DESCENTS - 2] + by_size[-1:] * 2
        for turn, start in enumerate(starts):
            meter = self._meter(PHASE_WORK / 3)
            with suppress(*OBSTACLES):
                atoms = ground(self.case.conclusion, environment_at(start.point, floats, meter))
                if not (orders := [atom for atom in atoms if atom.has_slack]):
                    return
                for point in worst_cases(orders[-turn % len(orders)], start, meter, relative=turn % 2 == 1):
                    with suppress(Undefined):
                        if failure := failure_at(self.case, replace(start, point=point), meter):
                            yield failure
            self.work += meter.spent

    def outcome(self, *, thorough: bool) -> Agreement | Undecided:
        if Inexact in self.obstacles:
            return Undecided("an expectation over a Gaussian is taken exactly only for polynomials")
        if thorough and Tie in self.obstacles:
            return Undecided("two of its values come too close to tell whether they differ")
        if thorough and self.agreed and self.case.is_too_fine_for_floats:
            return Undecided("it writes a number too fine for the search for a worst case, which is in floats")
        if thorough and self.agreed and self._has_free_size and not telling_sizes(self.case.conclusion)[1]:
            return Undecided("it is a bound that may first fail at sizes too large to try")
        if thorough and self.is_telling and (stuck := self._stuck_at_one):
            return Undecided(f"it could be tried only where {stuck[0]} is 1")
        if self.is_telling or (self.agreed and not thorough):
            return Agreement(len(self.agreed), confirmed=thorough)
        if limit := self.obstacles.get(LimitExceeded) or (
            Unmet not in self.obstacles and self.obstacles.get(OutOfWork)
        ):
            return Undecided(f"it is past {limit}")
        if Imprecise in self.obstacles:
            return Undecided("its values are too large or too small for the numeric judge's precision")
        if self.agreed:
            return Undecided(
                "it could be tried only where every size is 1, or at special values such as singular matrices"
            )
        kinds = self.obstacles.keys() - ({Unmet} if self.has_met_facts and Misfit in self.obstacles else set())
        reasons = (reason.format(self.obstacles[kind]) for kind, reason in _NO_POINT if kind in kinds)
        return Undecided(next(reasons, "no sizes meet the assumptions and fit what is written"), vacuous=True)
