"""Random values at which some terms exist and some facts hold, for testing other people's code against them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

import numpy as np

from derivation import terms as t
from derivation.frozen import frozen
from derivation.judges.crosscheck.cases import cases_of
from derivation.judges.crosscheck.drawing import draw_point
from derivation.judges.crosscheck.limits import POINT_WORK, Meter
from derivation.judges.crosscheck.points import Point, key_of
from derivation.judges.crosscheck.sizes import size_sets, small_size_sets
from derivation.judges.crosscheck.styles import PLAIN, TYPICAL, Draw
from derivation.judges.crosscheck.trial import OBSTACLES
from numeric import floats
from numeric.precise import working_precision

_SMALL_SIZES, _OTHER_SIZES = 27, 6
_STYLES = (*(style for style in PLAIN[:2] for _ in range(3)), *PLAIN[2:], TYPICAL, TYPICAL)


@frozen
class Sample:
    _point: Point

    @property
    def sizes(self) -> Mapping[str, int]:
        return self._point.sizes

    def __getitem__(self, symbol: t.Var) -> np.ndarray:
        """Its value, with two axes."""
        return np.array(self._point.matrix(key_of(symbol, self.sizes), floats), dtype=float)


def samples(goal: t.Proposition, facts: Sequence[t.Fact], *, seed: int) -> Iterator[Sample]:
    """Values for all that the goal writes. The smallest sizes come first, and at each size the plainest numbers."""
    case = cases_of(t.Claim(goal, tuple(facts)))[0].in_domain
    found = chain(islice(small_size_sets(case), _SMALL_SIZES), islice(size_sets(case), _OTHER_SIZES))
    for sizes in sorted({tuple(each.items()) for each in found}, key=lambda each: (sum(dict(each).values()), each)):
        for variant, style in enumerate(_STYLES):
            try:
                with working_precision():
                    drawn = draw_point(case, dict(sizes), Draw(seed, style, variant), Meter(POINT_WORK))
            except OBSTACLES:
                continue
            yield Sample(drawn.point)
