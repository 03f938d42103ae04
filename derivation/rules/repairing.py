"""The search for a small edit under which a link passes, read as the link itself was and with the same assumptions."""

from collections.abc import Callable

from derivation import terms as t
from derivation.copying import replace
from derivation.judges import plausible
from derivation.meaning.choices import PLAUSIBLE
from derivation.meaning.names import is_numeral
from derivation.meaning.readings import Goal, Reading, readings_of
from derivation.meaning.records import Statement
from derivation.meaning.relevance import with_conditions
from derivation.meaning.rereading import Rereading
from derivation.meaning.scope import Scope
from derivation.rules import hints
from derivation.rules.links import Link
from derivation.rules.outcomes import Outcome
from derivation.rules.passing import bare, claim_to_judge, without_definitions, without_facts
from derivation.syntax.latex import syntax as s


def find(
    link: Link,
    goal: Goal,
    scope: Scope,
    outcome: Outcome,
    seed: int,
    *,
    budget: int = hints.REPAIRS,
    tokens_only: bool = False,
    is_wanted: Callable[[hints.Change], bool] = lambda _: True,
) -> hints.Repair | None:
    """A left side that the link before has shown to be right is left alone. An edit brings in no new definition."""
    strict = link.order == "claim"
    if outcome.reading and outcome.readings:
        scope = outcome.readings.scope
        scope = replace(scope, settled={**scope.settled, **outcome.reading.answers, **outcome.reading.strains})
    assumptions = outcome.readings.assumptions if outcome.readings else with_conditions(scope, goal.names(scope))
    conditions = [each for each in assumptions if each.passing and isinstance(each.content, Statement)]
    last = conditions[-1].place.span if conditions and link.is_first else None
    dear = [each for each in conditions if each.place.span != last and not is_numeral(each.nodes[1])]
    assumptions = tuple(each for each in assumptions if each not in dear)
    reached = scope.closure(goal.names(scope))
    is_free = strict or outcome.reading is None
    attempts = 1 if tokens_only else 2  # a sign or a digit changes no shape
    granted = set(outcome.reading.weakenings if outcome.reading else ())
    dearest = (outcome.reading.cost if outcome.reading else 0) + PLAUSIBLE

    parts = _simplifications(outcome, seed) if outcome.is_bare else ()
    rereading = Rereading(goal, scope, assumptions, strict=strict, attempts=attempts)

    def with_sides(lhs: s.Node, rhs: s.Node) -> Goal:
        return replace(goal, conclusion=replace(goal.conclusion, lhs=lhs, rhs=rhs))

    def reread(lhs: s.Node, rhs: s.Node) -> list[t.Claim]:
        if (edited := with_sides(lhs, rhs)) == goal:
            return claims(rereading.first)
        if edited in rereading.ill_shaped:
            return []
        brought_in = () if is_free else scope.closure(edited.names(scope)) - reached
        if any(name.letter not in scope.survey.sizes for name in brought_in):
            return []
        return claims(readings_of(edited, scope, assumptions, strict=strict, attempts=attempts).first)

    def claims(reading: Reading[t.Proposition] | None) -> list[t.Claim]:
        if reading is None or reading.cost > dearest or reading.rivals or not granted.issuperset(reading.weakenings):
            return []
        claim = claim_to_judge(reading, strict)
        return list(dict.fromkeys(part(claim) for part in parts)) or [claim]

    nearby = [name for name in list(scope.declarations)[::-1] if not scope.is_stale(scope.declarations[name].place)]
    names = (name for name in (*sorted(reached), *(nearby if is_free else ())) if name.font not in ("word", "density"))
    repair = hints.repair(
        (link.left.node, link.right.node),
        link.formula.source.text,
        reread,
        skim=lambda lhs, rhs: claims(rereading.edited(with_sides(lhs, rhs))),
        names=dict.fromkeys(name.latex for name in names if not name.arity),
        seed=seed,
        budget=budget,
        macros=link.formula.macros,
        keep="left" if link.left_is_sound or link.left.formula.source is not link.formula.source else None,
        tokens_only=tokens_only,
        is_wanted=is_wanted,
    )
    is_order = link.statement.sign not in ("=", "propto", "sim")
    return None if is_order and repair and repair.kind == "sign" and _negates_a_side(link, repair) else repair


def _simplifications(outcome: Outcome, seed: int) -> tuple[Callable[[t.Claim], t.Claim], ...]:
    """Of a claim that is too much for the judges. An edit may use its assumptions only if the step fails with them."""
    assumed = without_definitions(claim_to_judge(outcome.reading, strict=False)) if outcome.reading else None
    is_failing = assumed is not None and plausible(assumed, seed=seed) is False
    return (bare, without_facts, without_definitions) if is_failing else (bare, without_facts)


def _negates_a_side(link: Link, repair: hints.Repair) -> bool:
    """That makes many an inequality true, and is never what was meant."""
    return any(
        new.lstrip("- ") == old.latex
        for old, new in ((link.left, repair.lhs), (link.right, repair.rhs))
        if new.startswith("-")
    )
