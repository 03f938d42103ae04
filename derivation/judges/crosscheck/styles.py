"""The kinds of random values that are tried: typical ones, and the special ones at which careless claims fail."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from flint import fmpq

from derivation.frozen import frozen
from numeric.precise import Number
from numeric.structured import Source

_FEW = 5  # values


@frozen(eq=False)
class Kind:
    pool: tuple[Number, ...]
    deficient: bool = False


@frozen(eq=False)
class Style:
    """Each matrix is of one of these kinds, chosen at random."""

    name: str
    kinds: tuple[Kind, ...]
    extreme: bool = False  # functions such as tanh may come closer to their limits than any precision can tell
    plain: bool = False  # simple enough to check by hand, and nothing is solved numerically

    @property
    def is_thin(self) -> bool:
        """Whether its points may be singular, sparse or all alike."""
        return any(kind.deficient or len(kind.pool) <= _FEW for kind in self.kinds)


class Draw(NamedTuple):
    """All that decides the values at a point, given its sizes and facts."""

    seed: int
    style: Style
    variant: int = 0
    positive_functions: bool = False

    def source(self, label: object) -> Source:
        random = Random(f"{self.seed} {self.style.name} {self.variant} {label}")
        kind = random.choice(self.style.kinds)
        return Source(random, kind.pool, kind.deficient, self.style.plain)

    def retry(self, attempt: int) -> "Draw":
        return self._replace(variant=self.variant + 1000 * attempt) if attempt else self


def _integers(*values: int) -> Kind:
    return Kind(tuple(map(fmpq, values)))


def _scaled(kind: Kind, *factors: Number) -> Kind:
    return Kind(tuple(value * factor for value in kind.pool[:: 1 + len(kind.pool) // 50] for factor in factors))


_TYPICAL = Kind(tuple(fmpq(k, 64) for k in range(-160, 161) if k))
_FRACTIONS = Kind(tuple(fmpq(k, 64) for k in range(1, 64)))
_NEGATIVE = _scaled(_FRACTIONS, -1, -3)
_DEFICIENT = Kind(_TYPICAL.pool, deficient=True)
_SMALL, _WIDE, _LARGE = _scaled(_TYPICAL, fmpq(1, 100)), _scaled(_TYPICAL, 5), _scaled(_TYPICAL, 100, 10_000)
_SPREAD = _scaled(_TYPICAL, fmpq(1, 1000), fmpq(1, 10), 1, 30)
_ZERO, _ONE, _WHOLE, _SPARSE = _integers(0), _integers(1), _integers(-2, -1, 0, 1, 2), _integers(0, 0, 0, 1, -1)

TYPICAL = Style("typical", (_TYPICAL,))
POSITIVE = Style("positive", (_FRACTIONS,))
DEFICIENT = Style("deficient", (_DEFICIENT,))
MIXED = Style("mixed", (_TYPICAL, _TYPICAL, _DEFICIENT, _ZERO, _WHOLE, _SPARSE, _NEGATIVE))

SPARSE = Style("sparse", (_SPARSE,), plain=True)

SPECIAL = (
    DEFICIENT,
    Style("zero", (_ZERO,)),
    Style("large", (_LARGE,), extreme=True),
    Style("negative", (_NEGATIVE,)),
    MIXED,
    Style("whole", (_WHOLE, _SPARSE)),
    POSITIVE,
    Style("ones", (_ONE,)),
    Style("small", (_SMALL,)),
    Style("wide", (_WIDE,), extreme=True),
    Style("partly deficient", (_TYPICAL, _DEFICIENT)),
    Style("partly zero", (_TYPICAL, _ZERO)),
    Style("uneven", (_TYPICAL, _SMALL, _LARGE, _SPREAD), extreme=True),
)

PLAIN = (
    Style("binary", (_integers(0, 1, 1), _integers(1, 2)), plain=True),
    Style("digits", (_integers(-1, 0, 1, 1, 2), _integers(1, 2, 3), Kind(_WHOLE.pool, deficient=True)), plain=True),
    Style("halves", (Kind((fmpq(1, 2), fmpq(1, 4), fmpq(1, 3), fmpq(-1, 2), fmpq(1), fmpq(2))),), plain=True),
)

CORNERS = (
    Style("ones", (_ONE,)),
    *(Style("partly zero", (_TYPICAL, _TYPICAL, _ZERO)), Style("units", (_ONE, _ZERO, _integers(-1)))) * 10,
)
"""For the smallest sizes, where a strict inequality is likeliest to be tight and a rank to drop."""


@lru_cache(maxsize=256)
def around(literals: tuple[Number, ...]) -> tuple[Style, ...]:
    """Styles that land on, beside and far beyond the numbers that a claim writes, where its cases may change."""
    styles = []
    for literal in literals:
        beside = Kind(tuple(literal + step * min(1, abs(literal)) for step in (*_FRACTIONS.pool[::8], fmpq(-1, 3))))
        for name, kind in (("at", Kind((literal,))), ("beside", beside), ("beyond", _scaled(_FRACTIONS, 50 * literal))):
            styles += [Style(f"{name} {sign * literal}", (_scaled(kind, sign),), extreme=True) for sign in (1, -1)]
    return tuple(styles)
