"""What words, and the way a law is written, add to the scope about random variables and events."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import combinations

from derivation.meaning import customs, learning, traits
from derivation.meaning.learning import is_density
from derivation.meaning.names import (
    MINUS_ONE,
    TWO,
    ZERO,
    Name,
    bare,
    is_numeral,
    items_of,
    letter_of,
    without_superscript,
)
from derivation.meaning.probability.laws import has_scalar_spread, is_of_a_number, law_in
from derivation.meaning.qualities import PROBABILISTIC
from derivation.meaning.records import Assumption, Attribution, Statement
from derivation.meaning.scope import Scope
from derivation.syntax.latex import parse_expression, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality


def with_support(scope: Scope, density: s.Node, support: s.Node) -> Scope:
    """After "the density f(x) = ... on [0, 1]", or on the square of an interval."""
    interval = support.base if isinstance(support, s.Script) and support.sup == TWO else support
    head, fence = learning.head_of(density, scope), items_of(density)[-1]
    said = learning.definition_for(head, scope) if head else None
    if not (said and isinstance(fence, s.Fence) and isinstance(interval, s.Fence) and set(fence.separators) <= {","}):
        return scope
    ranges = (s.Relation((each, interval), ("in",)) for each in fence.items)
    return scope.defining(replace(said, ranges=(*said.ranges, *ranges)))


def with_exclusive_events(scope: Scope, subjects: Sequence[s.Node | None], *, is_hedged: bool) -> Scope:
    """No two of these events happen together."""
    events = [x for each in subjects if each for x in (each.items if isinstance(each, s.Sequence) else (each,))]
    if not (events and all(map(scope.survey.mention, events))):
        return scope
    for pair in () if is_hedged else combinations(events, 2):
        both = s.Juxtaposition((s.Symbol("P"), s.Fence("(", ")", (s.Infix(pair, ("cap",)),))))
        if head := learning.head_of(both, scope):
            scope = learning.define(scope, head, Statement(both, "=", ZERO), f"{unparse(both)} = 0")
    said, text = Attribution(Quality.EXCLUSIVE, tuple(events)), f"{', '.join(map(unparse, events))} are disjoint"
    return scope.assuming(Assumption(said, text, scope.place, passing=is_hedged))


def with_contained_event(scope: Scope, part: s.Node, whole: s.Node, *, is_hedged: bool) -> Scope:
    """After A ⊆ B, of two plain capitals, which may be events."""
    names = [named.name for each in (part, whole) if (named := scope.survey.mention(each)) and not named.powers]
    if len(names) < 2 or not all(each.is_capital and not each.font for each in names):
        return scope
    said, text = Attribution(Quality.CONTAINED, (part,), whole), rf"{unparse(part)} \subseteq {unparse(whole)}"
    return scope.assuming(Assumption(said, text, scope.place, passing=is_hedged))


def with_listed_law(scope: Scope, variable: s.Node, written: Sequence[s.Node | None], implied: Sequence[str]) -> Scope:
    """After "X takes the values 0 and 1 with probabilities a and b": the values, and then their probabilities."""
    listed = [x for each in written if each for x in (each.items if isinstance(each, s.Sequence) else (each,))]
    listed += map(parse_expression, implied)
    values, chances = listed[: len(listed) // 2], listed[len(listed) // 2 :]
    if len(values) != len(chances) or not all(map(is_numeral, values)) or not scope.survey.mention(variable):
        return scope
    for value, chance in zip(values, chances, strict=True):
        event = s.Juxtaposition((s.Symbol("P"), s.Fence("(", ")", (s.Relation((variable, value), ("=",)),))))
        if head := learning.head_of(event, scope):
            scope = learning.define(scope, head, Statement(event, "=", chance), f"{unparse(event)} = {unparse(chance)}")
    return learning.expect(scope, variable, "scalar")


def is_of_numbers(scope: Scope, subject: s.Node) -> bool:
    """Whether the law that it was just given is one of numbers, and it is not written as more."""
    said = scope.assumptions[-1].nodes[-1] if scope.assumptions and scope.assumptions[-1].place == scope.place else None
    law = law_in(said, is_sure=True) if said else None
    is_plain = not any(each.is_bold or "array" in scope.survey.uses[each] for each in scope.survey.names(subject))
    return is_plain and law is not None and has_scalar_spread(law)


def with_independent_noise(scope: Scope, noise: s.Node) -> Scope:
    """ "Let e be independent noise" makes it independent of each variable that was given a law or a moment before."""
    own = scope.survey.mention(noise)
    if own is None or own.indices:
        return scope
    for other in dict.fromkeys(
        node for each in scope.assumptions if not scope.is_stale(each.place) for node in _random_in(each, scope)
    ):
        named = scope.survey.mention(other)
        if named and not (
            named.indices or named.name in (own.name, *scope.definitions) or scope.trait(named.name, Quality.DEPENDENT)
        ):
            pair = Attribution(Quality.INDEPENDENT, (noise, other))
            scope = scope.assuming(Assumption(pair, f"{unparse(noise)}, {unparse(other)}: independent", scope.place))
    return scope


def _random_in(assumption: Assumption, scope: Scope) -> Sequence[s.Node]:
    content = assumption.content
    if isinstance(content, Attribution):
        return content.subjects if content.quality in PROBABILISTIC else ()
    if content.sign == "sim":
        return (content.lhs,)
    uses = scope.survey.uses_under(content.lhs)
    mentions = ((node, scope.survey.mention(node)) for node in s.walk(content.lhs))
    return [node for node, named in mentions if named and "averaged" in uses.get(named.name, ())]


def gaussian_spreads(scope: Scope, statement: s.Statement) -> Scope:
    """The last argument of a Gaussian law or density is symmetric, and the s of a variance s^2 is positive."""
    sides = filter(_has_a_gaussian, statement.sides)
    for law, fence in (pair for side in sides for pair in s.adjacent(s.walk(side))):
        if isinstance(fence, s.Fence) and len(fence.items) > 1 and _is_gaussian(law):
            spreads = fence.items[-2 if unparse(law).endswith("MN}") else -1 :]
            scope = reduce(_as_spread, spreads, scope)
    return scope


@lru_cache(maxsize=1024)
def _has_a_gaussian(side: s.Node) -> bool:
    return any(map(_is_gaussian, s.walk(side)))


def _is_gaussian(law: s.Node) -> bool:
    return getattr(law, "letter", None) == "N" or getattr(law, "text", None) in ("Normal", "MN")


def _as_spread(scope: Scope, spread: s.Node) -> Scope:
    """Sees through an inverse and a scalar factor, as in (t P)^{-1}."""
    if isinstance(spread, s.Script) and spread.sup == MINUS_ONE:
        spread = bare(without_superscript(spread))
    factors = [(factor, named) for factor in items_of(spread) if (named := scope.survey.mention(factor))]
    matrices = [factor for factor, named in factors if named.name.is_capital and named.name.letter != "I"]
    for factor, named in factors if len(factors) == len(items_of(spread)) and len(matrices) < 2 else ():
        base = without_superscript(factor) if isinstance(factor, s.Script) and named.powers else factor
        if factor in matrices and named.powers in ((), (MINUS_ONE,)):
            scope = traits.assumed(scope, base, Quality.COVARIANCE)
        elif named.powers == (TWO,) and (named.name.letter in customs.DEVIATION or factor == spread):
            scope = traits.assumed(scope, base, Quality.POSITIVE)
    return scope


def named_density(scope: Scope, statement: s.Statement) -> Scope:
    """A named law, with or without a condition, gives its variable a density."""
    subject, law = statement.sides[0], items_of(statement.sides[-1])
    letter: s.Node = s.Symbol("p")
    written = (
        law_in(statement.sides[-1], is_sure=law[0] == s.Word("Exp"))
        if [sign.name for sign in statement.signs] == ["sim"]
        else None
    )
    is_variate = letter_of(subject) in customs.VECTOR and "array" not in scope.survey.uses[Name(unparse(subject))]
    is_number = written and (has_scalar_spread(written) if is_variate else is_of_a_number(written))
    if is_number and not isinstance(subject, s.Sequence):
        scope = learning.expect(scope, subject, "scalar")
    if (
        written is None
        or written.point
        or written.key in ("categorical", "uniform", "equally-likely", "student", "chi-squared")
    ):
        return scope
    if is_density(subject, scope) and isinstance(fence := items_of(subject)[-1], s.Fence):
        letter, subject = items_of(subject)[0], s.Sequence(fence.items, fence.separators)  # p(x | z) ~ N(...)
    items, separators = (subject.items, subject.separators) if isinstance(subject, s.Sequence) else ((subject,), ())
    density = s.Juxtaposition((letter, s.Fence("(", ")", items, separators)))
    head = learning.head_of(density, scope)
    if head is None or head.name.font != "density" or separators[:1] == (",",):
        return scope
    commas = (",",) * (len(written.parameters) - 1)
    formula = s.Juxtaposition((law[0], s.Fence("(", ")", (items[0], *written.parameters), (";", *commas))))
    return learning.define(scope, head, Statement(density, "=", formula), f"{head.name.latex} = {unparse(formula)}")
