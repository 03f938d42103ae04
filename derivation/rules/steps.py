"""An outcome as the step that a report shows."""

from dataclasses import replace

from derivation import terms as t
from derivation.judges import Judgement
from derivation.meaning.directives import spelling
from derivation.meaning.faults import Mismatch, Unreadable
from derivation.meaning.names import letters_in
from derivation.meaning.readings import declared_as, explanation
from derivation.meaning.scope import Scope
from derivation.meaning.sums import free_letters, operator_of
from derivation.results import Mark, Step, Verdict
from derivation.rules import hints
from derivation.rules.catalogue import Rule
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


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
    step, reading = link.step(Verdict.UNREAD, reason or outcome.reason), outcome.reading
    if isinstance(fault := outcome.fault, Unreadable):
        marks = _marks(link, ((fault.at, ""),))
        return replace(step, rule=Rule.UNKNOWN_NOTATION, cause=fault.cause, help=fault.help or None, marks=marks)
    gaps = (
        ()
        if reading is None
        else reading.weakenings
        if outcome.judgement and outcome.judgement.passed
        else reading.doubts
    )
    return replace(
        step,
        rule=Rule.UNDECIDED,
        reading=explanation(reading) if reading else (),
        directive=next((each.directive for each in gaps if each.directive), None),
        disagreement=bool(outcome.judgement and outcome.judgement.disagreement),
    )


def ill_shaped(link: Link, fault: Mismatch, scope: Scope) -> Step:
    culprits = [(node, shape) for node, shape in fault.culprits if node]
    marks = _marks(link, tuple((node.span, shape) for node, shape in culprits))
    origins = [f"{unparse(node)} is {shape}{_origin(node, scope)}" for node, shape in culprits]
    if not culprits:  # a name clashes with its own definition
        names = sorted(scope.survey.names(link.left.node) | scope.survey.names(link.right.node))
        origins = [declared_as(scope.declarations[name]) for name in names if name in scope.declarations]
    step = link.step(Verdict.ILL_SHAPED, str(fault))
    return replace(step, rule=Rule.SHAPE_CLASH, marks=marks, reading=tuple(dict.fromkeys(origins)))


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
    step = hints.advise(mended(link, step, repair), outcome.claim, judgement, seed=seed, repair=repair)
    if step.verdict is Verdict.CONDITIONAL:
        return replace(step, rule=Rule.MISSING_ASSUMPTION)
    if stray := stray_index(link, outcome.claim):
        return replace(step, verdict=Verdict.ILL_SHAPED, reason=stray, rule=Rule.SHAPE_CLASH)
    return replace(
        step, rule=Rule.FALSE_IDENTITY if repair is None else Rule.TYPO if repair.is_one_token else Rule.SLIP
    )


def stray_index(link: Link, claim: t.Claim) -> str | None:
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
    suggestion = f"{repair.lhs} {spelling(link.sign.name)} {repair.rhs}"
    return replace(step, suggestion=suggestion, help=repair.description, edit=repair.edit)
