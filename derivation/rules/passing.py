"""Puts readings before the judges. A step passes under a natural one, and is spared under a strained one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise

from derivation import terms as t
from derivation.judges import Judgement, judge, plausible, relevant
from derivation.meaning import customs
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY, Question
from derivation.meaning.limits import FEW_ATTEMPTS
from derivation.meaning.names import Name
from derivation.meaning.parts import TRANSPOSED_ENTRY
from derivation.meaning.randomness import all_random
from derivation.meaning.readings import Reading, Readings, claim_of
from derivation.meaning.reasons import Loss, Weakening
from derivation.meaning.scope import Scope
from derivation.results import Verdict
from derivation.rules.abstraction import abstracted
from derivation.rules.caveats import (
    objection,
    other_arithmetic,
    past_examples,
    unstated_independence,
    zero_probabilities,
)
from derivation.rules.hints.goals import core, is_inequality, vanishing
from derivation.rules.outcomes import Outcome, Result, doubting
from derivation.rules.sides import sides_of
from derivation.syntax.prose.cues import Quality
from derivation.terms import Claim, Proposition
from derivation.terms.laws import moved_laws

_MOST_NATURAL = 5  # readings of one step that are judged in the hope of a pass
_MOST_STRAINED = 16  # and before it is accused
_DEAREST_PASS = 2 * UNLIKELY
_OF_PRECEDENCE = frozenset(("power after a function", "argument", "denominator"))  # topics of questions
_TOO_DEAR = Judgement(Verdict.UNREAD, "its assumptions could not be met in a first look")


def judge_reading(
    readings: Readings[Proposition], reading: Reading[Proposition], seed: int, *, hastily: bool = False
) -> Outcome:
    """`hastily` gives up where a first look cannot tell."""
    claim, first = claim_to_judge(reading, readings.strict), readings.first or reading
    failed = Outcome(Result.FAILED, "", readings, reading, claim)
    judgement = judge(claim, seed=seed) if readings.strict else _judged(claim, seed, hastily)
    if judgement is None or judgement.failed:
        return failed
    if not judgement.passed:
        return replace(failed, result=Result.UNDECIDED, reason=judgement.reason, judgement=judgement)
    if weakening := next(_weakenings(reading, first, claim, judgement, readings.scope), None):
        weakened = replace(reading, weakenings=tuple(dict.fromkeys((weakening, *reading.weakenings))))
        reason, failed = f"it holds only if {weakening}", replace(failed, reading=weakened)
    elif reading.cost > min(first.cost + PLAUSIBLE, _DEAREST_PASS):
        reason = "it holds only under an unlikely reading of its symbols"
    elif not readings.strict and (emptied := _emptied(claim, judgement, seed)):
        reason = emptied
    elif objected := objection(claim, judgement, readings.scope, seed):
        weakened = replace(reading, weakenings=(objected.weakening,))
        return Outcome(Result.UNDECIDED, objected.reason, readings, weakened, claim, judgement, is_objected=True)
    elif not all(judge(Claim(obligation, claim.facts), seed=seed).passed for obligation in reading.obligations):
        reason = "eigenvalues are understood only of a matrix that is known to be symmetric"
    else:
        return replace(failed, result=Result.PASSED, judgement=judgement)
    return replace(failed, result=Result.UNDECIDED, reason=reason, judgement=judgement)


def _weakenings(
    reading: Reading[Proposition], first: Reading[Proposition], claim: Claim, judgement: Judgement, scope: Scope
) -> Iterator[Weakening]:
    """The reading's own, and those that show only beside the most natural reading or in what the proof uses."""
    yield from reading.weakenings
    for name in _narrowed(reading, first):
        cure = rf"let {name.latex} \in \mathbb{{R}}"
        yield Weakening(f"{name.latex} is no matrix", Loss.MATRIX, name.latex, directive=cure)
    for question, answer in reading.answers.items():
        if question.topic == "value of" and answer != "matrix" == first.answers.get(question):
            yield Weakening("the values of a function are no matrices", Loss.MATRIX)
        if answer.startswith(TRANSPOSED_ENTRY) and answer != first.answers.get(question):
            yield Weakening(f"its two indices are swapped, to give {answer}", Loss.NOTATION)
    changed = {question.topic for question, answer in reading.answers.items() if answer != first.answers.get(question)}
    if changed & _OF_PRECEDENCE and _is_tautology(reading.meaning) and not _is_tautology(first.meaning):
        yield Weakening("its two sides are two spellings of one thing", Loss.NOTATION)
    if _splits_a_declaration(reading, judgement, scope):
        yield Weakening("a symbol has another shape than was declared for it", Loss.DECLARATION)
    yield from past_examples(claim, judgement, scope)
    yield from unstated_independence(claim, judgement)
    yield from zero_probabilities(claim)
    yield from other_arithmetic(claim, scope)


def _is_tautology(proposition: Proposition) -> bool:
    return isinstance(proposition, t.Relation) and proposition.lhs == proposition.rhs


def _splits_a_declaration(reading: Reading[Proposition], judgement: Judgement, scope: Scope) -> bool:
    """Whether it uses a property of a name, and drops the shape that was given along with that property."""
    if "dropped" not in reading.answers.values():
        return False
    used = {fact.text for fact in judgement.uses}
    return any(
        (declared := scope.declarations.get(name)) is not None
        and declared.place.paragraph == said.place.paragraph
        and declared not in reading.declarations
        for said in scope.assumptions
        if said.text in used
        for name in scope.names_in(said)
    )


def _emptied(claim: Claim, judgement: Judgement, seed: int) -> str | None:
    """Why a pass says nothing, if a zero that was set in passing, or a lost dependence, wipes out what is written."""
    sides = sides_of(claim)
    left, right = ({each.name for each in t.subterms(side) if isinstance(each, t.Var | t.Named)} for side in sides)
    for fact in judgement.uses:
        match core(fact.proposition):
            case t.Relation("=", t.Var(name=name) | t.Named(name=name), t.Zeros() | t.Constant(0)) if (
                name in left & right
            ):
                return f"it holds where {name} is zero, but that may be a special case"
            case t.Relation("=", t.Power(t.Var(name=name) as base), t.Constant(0)) if (
                base.shape == t.SCALAR and name in left & right
            ):
                return f"it holds if {name} is the number zero, but only a power of it is said to vanish"
    differentiates = all(any(isinstance(each, t.Derivative) for each in t.subterms(side)) for side in sides)
    differentiates &= not t.holds_any(claim.goal, t.Density)  # a score has a mean of zero
    is_at_a_point = any(isinstance(x, t.Named) and isinstance(x.body, t.Var | t.Zeros) for x in t.subterms(claim.goal))
    may_vanish = (judgement.uses or differentiates or is_at_a_point) and not t.holds_any(claim.goal, t.Optimum)
    zero = vanishing(claim.goal) if left and right and may_vanish else None
    if zero and plausible(Claim(zero, (*judgement.uses, *without_facts(claim).facts)), seed=seed):
        return "both sides are zero as it was read, which may not be what is meant"
    return None


def _judged(claim: Claim, seed: int, hastily: bool) -> Judgement | None:
    """The judgement of the most general form that passes, or else of the claim. None where a first look refutes it."""
    general = relevant(abstracted(claim))
    for form in dict.fromkeys((without_facts(general), general)):
        if form != claim and plausible(form, seed=seed) and (judgement := judge(form, seed=seed)).passed:
            return judgement
    if (look := plausible(claim, seed=seed)) is False:
        return None
    judgement = _TOO_DEAR if hastily and look is None else judge(claim, seed=seed)
    if judgement.passed or judgement.failed or judgement.vacuous or not plausible(bare(claim), seed=seed):
        return judgement
    return judge(bare(claim), seed=seed)


def without_facts(claim: Claim) -> Claim:
    """The claim with no assumption, except that the variables under an expectation are random."""
    if any(moved_laws(claim)):  # without its law, an expectation would stand still under the derivative
        return claim
    averages = t.holds_any(claim.goal, t.Expectation, t.Covariance, t.ConditionalExpectation, t.Distributed)
    return all_random(claim) if averages else Claim(claim.goal)


def without_definitions(claim: Claim) -> Claim:
    return abstracted(claim, even_inverted=True)


def bare(claim: Claim) -> Claim:
    return without_facts(without_definitions(claim))


def claim_to_judge(reading: Reading[Proposition], strict: bool) -> Claim:
    """Assumptions that were gathered from prose count only where they touch the step."""
    claim = claim_of(reading)
    return claim if strict else relevant(claim)


def passing_otherwise(outcome: Outcome, seed: int) -> Outcome | None:
    """A pass under a reading that is hardly less natural than the one that was judged."""
    if outcome.readings is None:
        return None
    readings = outcome.readings.within(NATURAL) if outcome.readings.strict else natural_readings(outcome.readings)
    judged = _others(outcome, islice(readings, 1, _MOST_NATURAL), seed)
    is_dear = not outcome.readings.strict and outcome.claim is not None and is_inequality(outcome.claim)
    return next((each for each in islice(judged, 1 if is_dear else None) if each.passed), None)


def natural_readings(readings: Readings[Proposition]) -> Iterator[Reading[Proposition]]:
    return readings.within(PLAUSIBLE, FEW_ATTEMPTS)


def spared(outcome: Outcome, seed: int) -> Outcome | None:
    """A reading, even a strained one, under which a failed step may be right."""
    readings = islice(outcome.readings.within(STRAINED), 1, _MOST_STRAINED) if outcome.readings else ()
    return next((each for each in _others(outcome, readings, seed) if each.judgement and each.judgement.passed), None)


def _others(outcome: Outcome, readings: Iterable[Reading[Proposition]], seed: int) -> Iterator[Outcome]:
    for reading in readings:
        assert outcome.readings
        is_fair = not _is_far_fetched(reading, outcome.reading or reading, outcome.readings.scope)
        if is_fair and plausible(claim_to_judge(reading, outcome.readings.strict), seed=seed):
            yield judge_reading(outcome.readings, reading, seed)


def failing_bare(outcome: Outcome, seed: int) -> Outcome | None:
    """Where the judges cannot cope with all that stands behind a step, a slip may still show without it."""
    if not (outcome.claim and outcome.reading and outcome.judgement) or outcome.judgement.passed:
        return None
    claim = bare(outcome.claim)
    if claim == outcome.claim or outcome.judgement.disagreement or plausible(claim, seed=seed) is not False:
        return None
    failed = Outcome(Result.FAILED, "", outcome.readings, outcome.reading, claim, is_bare=True)
    return doubting(failed, f"what it rests on was left out, since {outcome.reason}")


def _narrowed(reading: Reading[Proposition], first: Reading[Proposition]) -> list[Name]:
    """The names that the natural reading takes for matrices, and this one for numbers or vectors."""
    changed = (question for question, answer in reading.answers.items() if answer != "matrix")
    return [
        question.subject
        for question in changed
        if question.topic == "kind" and isinstance(question.subject, Name) and first.answers.get(question) == "matrix"
    ]


def _is_far_fetched(reading: Reading[Proposition], first: Reading[Proposition], scope: Scope) -> bool:
    """Whether it takes for a number what prose has just called a matrix, or what is written as one among its like."""
    numbers = [name for name in _narrowed(reading, first) if reading.answers[Question("kind", name)] == "scalar"]
    if any(scope.recent_trait(name, Quality.MATRIX) for name in numbers):
        return True
    shapes = [variable.shape for variable in t.variables(reading.meaning)]
    has_matrix, in_forms = any(t.ONE not in shape for shape in shapes), _in_bilinear_forms(first.meaning)
    has_array = any(shape != t.SCALAR for shape in shapes)
    return any(
        name.latex in in_forms
        or name.letter in (customs.MATRIX if has_matrix else customs.WEIGHT_MATRIX if has_array else ())
        or (has_matrix and "inverted" in scope.survey.uses[name])
        for name in numbers
    )


def _in_bilinear_forms(proposition: Proposition) -> set[str]:
    """The A of x^T A y."""
    products = (node.factors for node in t.subterms(proposition) if isinstance(node, t.Mul))
    pairs = (pair for factors in products for pair in pairwise(factors[:-1]))
    return {middle.name for left, middle in pairs if isinstance(left, t.Transpose) and isinstance(middle, t.Var)}
