"""The ways to get from one line of a lecture to the next. Each takes its reason in English and, if wished, in Chinese.

A move acts on a term, or on both sides of an equation. None is trusted: the judges hear the line that it makes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from derivation import terms as t
from derivation.courses.lecture.coefficients import in_lowest_terms
from derivation.courses.lecture.formulas import Formula, Operand
from derivation.courses.lecture.moments import worked_out
from derivation.terms import algebra
from derivation.writing.handout import Text

Facts = tuple[t.Fact, ...]


@dataclass(frozen=True)
class Move:
    make: Callable[[Any, Facts], Any]  # the next line, from this line and the assumptions
    reason: Text
    sign: str = "="
    is_minor: bool = False
    is_cited: bool = False

    @property
    def minor(self) -> "Move":
        """Left out when only the main steps are asked for."""
        return replace(self, is_minor=True)

    @property
    def cited(self) -> "Move":
        """Resting on the theorem that the reason names."""
        return replace(self, is_cited=True)

    def then(self, other: "Move") -> "Move":
        """Both moves as one line, with the reason of the first."""
        return replace(self, make=lambda line, facts: other.make(self.make(line, facts), facts))


def _sidewise(change: Callable[[t.Term, Facts], t.Term], en: str, zh: str) -> Move:
    def make(line: t.Term | t.Relation, facts: Facts) -> t.Term | t.Relation:
        if isinstance(line, t.Relation):
            return t.Relation(line.sign, change(line.lhs, facts), change(line.rhs, facts))
        return change(line, facts)

    return Move(make, Text(en, zh))


def _stated(sign: str) -> Callable[..., Move]:
    def move(value: Operand, en: str, zh: str = "") -> Move:
        return Move(lambda line, _: Formula(line).matching(value), Text(en, zh), sign)

    return move


equals, at_most, at_least = map(_stated, ("=", "<=", ">="))


def hence(conclusion: t.Proposition, en: str, zh: str = "") -> Move:
    return Move(lambda *_: conclusion, Text(en, zh))


def expand(
    en: str = "multiply out", zh: str = "展开", *, keep: Sequence[Formula] = (), using: Sequence[t.Proposition] = ()
) -> Move:
    """Multiply out and collect, using no assumption but these. The defined names in `keep` stay folded."""
    kept = [name.term for name in keep]
    return _sidewise(lambda term, _: algebra.expand(term, map(t.Fact, using), kept), en, zh)


def simplify(
    en: str, zh: str = "", *, names: Sequence[Formula] = (), using: Sequence[t.Proposition] | None = None
) -> Move:
    """The shortest form, with these defined names put back. It may use all the assumptions, or only `using`."""

    def shortest(term: t.Term, facts: Facts) -> t.Term:
        return algebra.simplify(term, facts if using is None else map(t.Fact, using), [name.term for name in names])

    return _sidewise(shortest, en, zh)


def together(en: str = "common denominator", zh: str = "通分") -> Move:
    """Write each scalar coefficient as one fraction in lowest terms."""
    return _sidewise(lambda term, _: in_lowest_terms(term), en, zh)


def moments(en: str, zh: str = "") -> Move:
    """Work out the mean or the covariance of an affine function of independent `normal` variables."""
    return _sidewise(worked_out, en, zh)


def put(old: Formula, new: Operand, en: str, zh: str = "") -> Move:
    """Put one formula for another, wherever it stands."""
    return apply(lambda side: side.replace(old, new), en, zh)


def unfold(*names: Formula) -> Move:
    """Put the definitions for these names."""
    values = {name.term: name.body.term for name in names}
    holes = [f"${place}$" for place in range(len(names))]
    parts = tuple((str(place), name.term) for place, name in enumerate(names))
    reason = Text("definition of " + " and ".join(holes), "由 " + " 与 ".join(holes) + " 的定义", parts)
    return replace(_sidewise(lambda term, _: t.substitute(term, values), "", ""), reason=reason)


def apply(change: Callable[[Formula], Formula], en: str, zh: str = "") -> Move:
    """Do the same to both sides."""
    return _sidewise(lambda term, _: change(Formula(term)).term, en, zh)
