"""An outcome as the step that a report shows."""

from dataclasses import replace

from derivation import terms as t
from derivation.judges import Judgement
from derivation.meaning.choices import PLAUSIBLE
from derivation.meaning.directives import spelling
from derivation.meaning.faults import Mismatch, Unreadable
from derivation.meaning.names import letters_in
from derivation.meaning.readings import Goal, declared_as, explanation, readings_of
from derivation.meaning.relevance import with_conditions
from derivation.meaning.scope import Scope, Statement
from derivation.meaning.sums import free_letters, operator_of
from derivation.results import Mark, Step, Verdict
from derivation.rules import hints
from derivation.rules.hearing import as_heard, bare
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_ATTEMPTS_FOR_AN_EDIT = 2
_LONG = 24  # nodes of syntax


def passed(link: Link, outcome: Outcome, options: Options) -> Step:
    judgement, reading = outcome.judgement, outcome.reading
    assert judgement
    assert reading
    return replace(
        link.step(judgement.verdict, judgement.reason),
        uses=tuple(dict.fromkeys(fact.text for fact in judgement.uses)),
        reading=explanation(reading) + tuple(f"assuming {f.text} (line {f.line})" for f in judgement.uses if f.line),
        proof=judgement.proof.explain() if judgement.proof and options.proofs else (),
    )


def undecided(link: Link, outcome: Outcome, reason: str | None = None) -> Step:
    step = link.step(Verdict.UNREAD, reason or outcome.reason)
    if isinstance(fault := outcome.fault, Unreadable):
        return replace(step, cause=fault.cause, help=fault.help or None, marks=_marks(link, ((fault.at, ""),)))
    disagreement = bool(outcome.judgement and outcome.judgement.disagreement)
    return replace(step, reading=explanation(outcome.reading) if outcome.reading else (), disagreement=disagreement)


def ill_shaped(link: Link, fault: Mismatch, scope: Scope) -> Step:
    culprits = [(node, shape) for node, shape in fault.culprits if node]
    marks = _marks(link, tuple((node.span, shape) for node, shape in culprits))
    origins = [f"{unparse(node)} is {shape}{_origin(node, scope)}" for node, shape in culprits]
    if not culprits:  # a name clashes with its own definition
        names = sorted(scope.survey.names(link.left.node) | scope.survey.names(link.right.node))
        origins = [declared_as(scope.declarations[name]) for name in names if name in scope.declarations]
    return replace(link.step(Verdict.ILL_SHAPED, str(fault)), marks=marks, reading=tuple(dict.fromkeys(origins)))


def _origin(node: s.Node, scope: Scope) -> str:
    sources = []
    for name in sorted(scope.survey.names(node)):
        if found := scope.declarations.get(name) or scope.declarations.get(name.twin):
            sources.append(f"the declaration of {name.latex}{found.place}")
        elif definitions := scope.definitions.get(name):
            sources.append(f"the definition of {name.latex}{definitions[0].place}")
    return f", by {' and '.join(sources[:3])}" if sources else ", judging by its use"


def _marks(link: Link, spans: tuple[tuple[s.Span, str], ...]) -> tuple[Mark, ...]:
    """Only what lies in the link itself: a culprit may stand in a definition, or in another cell."""
    start = link.left.node.span.start if link.left.formula.source is link.formula.source else link.sign.span.start
    inside = (Mark(*span, label) for span, label in spans if start <= span.start < span.end <= link.right.node.span.end)
    return tuple(inside)


def refuted(link: Link, outcome: Outcome, judgement: Judgement, repair: hints.Repair | None, seed: int) -> Step:
    assert outcome.reading
    assert outcome.claim
    step = replace(
        link.step(Verdict.REFUTED, judgement.reason),
        uses=tuple(dict.fromkeys(fact.text for fact in outcome.claim.facts)),
        reading=explanation(outcome.reading),
    )
    step = hints.advise(mended(link, step, repair), outcome.claim, judgement, seed=seed)
    if step.verdict is Verdict.REFUTED and (stray := _stray_index(link, outcome.claim)):
        return replace(step, verdict=Verdict.ILL_SHAPED, reason=stray)
    return step


def _stray_index(link: Link, claim: t.Claim) -> str | None:
    """Names an index that is free on one side and summed over on the other, or both on one side."""
    if not isinstance(claim.goal, t.ForAll):
        return None
    sides = (link.left.node, link.right.node)
    heads = [
        [n for n in s.walk(side) if isinstance(n, s.Script) and operator_of(n) == "sum" and n.sub] for side in sides
    ]
    summed = [{letters_in(head.sub or head)[0] for head in own if letters_in(head.sub or head)} for own in heads]
    free = [free_letters(side) for side in sides]
    for own, other, words in ((0, 1, ("left", "right")), (1, 0, ("right", "left"))):
        for letter in sorted((free[own] - free[other]) & summed[other]):
            return f"the index {letter} is free on the {words[0]}, but a sum binds it on the {words[1]}"
    for own in (0, 1):
        for letter in sorted(free[own] & summed[1 - own] & free[1 - own] | free[own] & summed[own]):
            return f"a sum captures the index {letter}, which is free elsewhere in the step"
    return None


def mended(link: Link, step: Step, repair: hints.Repair | None) -> Step:
    if repair is None:
        return step
    return replace(step, suggestion=f"{repair.lhs} {spelling(link.sign.name)} {repair.rhs}", help=repair.description)


def find_repair(
    link: Link,
    goal: Goal,
    scope: Scope,
    outcome: Outcome,
    options: Options,
    budget: int | None = None,
    *,
    keeping_names: bool = False,
) -> hints.Repair | None:
    """A small edit of the link under which it passes, with the same assumptions."""
    if link.left.formula.source is not link.formula.source:
        return None
    strict, seed = link.order == "claim", options.seed
    if outcome.reading and outcome.readings:
        scope = outcome.readings.scope.settling(outcome.reading.answers)
    assumptions = outcome.readings.assumptions if outcome.readings else with_conditions(scope, goal.names(scope))
    conditions = [each for each in assumptions if each.passing and isinstance(each.content, Statement)]
    assumptions = tuple(each for each in assumptions if each not in (conditions[:-1] if link.is_first else conditions))
    reached, length = scope.closure(goal.names(scope)), len(s.walk(link.left.node)) + len(s.walk(link.right.node))

    def reread(lhs: s.Node, rhs: s.Node) -> list[t.Claim]:
        edited = replace(goal, conclusion=replace(goal.conclusion, lhs=lhs, rhs=rhs))
        changed = scope.closure(edited.names(scope)) ^ reached if keeping_names else ()
        is_renaming = len(s.walk(lhs)) + len(s.walk(rhs)) == length > _LONG and all(name in reached for name in changed)
        if any(name.letter not in scope.survey.sizes for name in changed) and not is_renaming:
            return []
        reading = readings_of(edited, scope, assumptions, strict=strict, attempts=_ATTEMPTS_FOR_AN_EDIT).first
        dearest = (outcome.reading.cost if outcome.reading else 0) + PLAUSIBLE
        if reading is None or reading.cost > dearest or reading.rivals:
            return []
        return [bare(as_heard(reading, strict)) if outcome.is_bare else as_heard(reading, strict)]

    nearby = [name for name in list(scope.declarations)[::-1] if not scope.is_stale(scope.declarations[name].place)]
    names = [
        name.latex for name in (*sorted(reached), *nearby) if not name.arity and name.font not in ("word", "density")
    ]
    limit = {} if budget is None else {"budget": budget}
    sides, source = (link.left.node, link.right.node), link.formula.source.text
    return hints.repair(
        sides, source, reread, names=dict.fromkeys(names), seed=seed, macros=link.formula.macros, **limit
    )
