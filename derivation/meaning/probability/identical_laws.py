"""Variables that are called identically distributed, with no law given. They share a mean and a covariance."""

from collections.abc import Iterator

from derivation import terms as t
from derivation.meaning.context import Reader
from derivation.meaning.reasons import Gap, Gravity
from derivation.syntax.prose.cues import Quality
from derivation.terms.moment_orders import highest_moment

_SHARED = r"\text{common "


def shared_moment(quality: str, member: t.Var, first: t.Var) -> t.Proposition:
    """That the member has the mean, or the covariance, which is common to all that are listed with the first."""
    if quality == Quality.SAME_MEAN:
        return t.And(t.Random(member), t.equal(t.Expectation(member), _common("mean", first, member.shape)))
    moment = t.Covariance(member, member)
    if moment.shape == t.SCALAR:
        value: t.Term = t.Power(_common("deviation", first, t.SCALAR), t.Constant(2))
    else:
        value = _common("covariance", first, moment.shape)
    return t.And(t.Random(member), t.equal(moment, value))


def _common(moment: str, first: t.Var, shape: t.Shape) -> t.Var:
    return t.Var(f"{_SHARED}{moment} of }} {first.name}", *shape)


def _is_shared(fact: t.Fact) -> bool:
    return any(name.startswith(_SHARED) for name in t.unknown_names(fact.proposition))


def _stated(proposition: t.Proposition) -> Iterator[tuple[type[t.Term], str, tuple[t.Index | None, ...]]]:
    """The moments that it gives a value: each with its variable, and those of its indices that are numbers."""
    for node in t.subterms(proposition):
        match node:
            case t.Relation("=", t.Expectation(t.Var() as x) as moment):
                kinds = [type(moment)]
            case t.Relation("=", t.Covariance(t.Var() as x, other) as moment) if other == x:
                kinds = [type(moment)]
            case t.Normal(x) | t.Distributed(subject=t.Var() as x):
                kinds = [t.Expectation, t.Covariance]
            case _:
                continue
        yield from ((kind, x.name, tuple(each if each.is_Integer else None for each in x.indices)) for kind in kinds)


def with_shared_moments(reader: Reader, goal: t.Proposition, facts: tuple[t.Fact, ...]) -> tuple[t.Fact, ...]:
    """Without those that other facts give for each member. A step that sees more of the law is not accused."""
    if not (shared := [*filter(_is_shared, facts)]):
        return facts
    others = [each.proposition for each in facts if each not in shared]
    names = {name for each in shared for _, name, _ in _stated(each.proposition)}
    has_law = any(t.holds_any(each, t.Normal, t.Distributed) and names & t.unknown_names(each) for each in others)
    if not has_law and highest_moment(t.subterms(goal), dict.fromkeys(names, 1)) > 2:
        reader.doubt("of a law that variables share, only the mean and the covariance are used", Gap.LAW, Gravity.GRAVE)
    given = {moment for each in others for moment in _stated(each)}
    return tuple(each for each in facts if each not in shared or not given.issuperset(_stated(each.proposition)))
