"""From what the judges and the rules say of a link to its decision: upheld, stipulated, accused or set aside."""

from dataclasses import replace

from derivation import terms as t
from derivation.judges import judge
from derivation.meaning import learning
from derivation.meaning.faults import Mismatch
from derivation.meaning.optima import split_optimum
from derivation.meaning.reasons import Gravity
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.scope import Scope
from derivation.results import Caution, Verdict
from derivation.rules import forms, hints, steps, stipulations, weights
from derivation.rules.catalogue import Rule
from derivation.rules.decisions import Decision, accused, given, undecided
from derivation.rules.explanations import condition, not_understood
from derivation.rules.failure import Explanation, Failure
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.redefinitions import sign_given_by
from derivation.rules.ruling import Level, Ruling, rule_on
from derivation.rules.sides import sides_of
from derivation.syntax.prose.cues import Role

_STIPULATING = (Rule.CONDITION, Rule.NEW_DEFINITION)
_WEAK_EXCUSES = (*_STIPULATING, Rule.NOT_UNDERSTOOD)
_CALCULATIONS = (t.Derivative, t.Expectation, t.Covariance, t.Integral, t.Series, t.Sum, t.Limit)


def upheld(link: Link, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    """A consequence joins the conditions, and a problem that is restated is kept in its newest form."""
    assert outcome.reading
    assert outcome.judgement
    head = stipulations.left_head(link, scope)
    if not outcome.reading.rivals:
        scope = scope.settling(outcome.reading.answers)
    conditions = {each.text for each in scope.assumptions if each.passing and isinstance(each.content, Statement)}
    if head and split_optimum(link.statement.rhs):
        scope = learning.define(scope, head, link.statement, link.text)
    elif link.is_alone and conditions & (used := frozenset(fact.text for fact in outcome.judgement.uses)):
        scope = scope.assuming(Assumption(link.statement, link.text, scope.place, passing=True, premises=used))
    return Decision(steps.passed(link, outcome, options), scope, outcome)


def stipulated(link: Link, scope: Scope, options: Options, reason: str = "") -> Decision:
    """The link as a definition or an assumption. Its shapes must still fit."""
    made = stipulations.stipulate(link, scope, reason)
    if made.unfit is None:
        return given(link, made.scope, made.rule, made.reason)
    if made.unfit.result is Result.UNDECIDED:
        return undecided(link, made.scope, made.unfit)
    if link.order:
        return accused(link, made.scope, made.unfit, None, options.seed)
    return weighed(Failure(link, made.scope, made.unfit, options.seed, is_claim=False), options)


def weighed(failure: Failure, options: Options) -> Decision:
    ruling = rule_on(failure)
    decision = replace(concluded(failure, ruling, options), ruling=ruling)
    return _with_mended_formula(failure, decision) if failure.outcome.result is Result.FAILED else decision


def concluded(failure: Failure, ruling: Ruling, options: Options) -> Decision:
    link, scope, accusation, rival = failure.link, failure.scope, ruling.accusation, ruling.excuse.outcome
    if accusation and ruling.level is Level.FINDING:
        return accused(link, scope, failure.outcome, accusation.repair, options.seed)
    if rival and rival.passed:
        return upheld(link, scope, rival, options)
    decision = _set_aside(failure, ruling.excuse, options)
    if accusation and ruling.level is Level.WARNING and not decision.is_remark and _is_confirmed(failure):
        return replace(
            decision,
            step=replace(decision.step, set_aside=False),
            scope=stipulations.provisional(scope, decision.scope),
            warning=_warning(failure, accusation),
        )
    return decision


def warned_if_mended(failure: Failure, scope: Scope, *, budget: int = hints.ONE_SLIP) -> Decision | None:
    """A warning, for what is no claim on its face, but is one small edit of its right side from being a true one."""
    if failure.outcome.result is not Result.FAILED or failure.doubts(Gravity.GRAVE) or failure.unrelated:
        return None
    if not (failure.right or t.free_symbols(sides_of(failure.claim)[1])):  # some edit makes any number right
        return None
    repair = failure.repair(budget=budget)
    if not (repair and not repair.edits_left and forms.keeps_its_parts(failure.claim, repair.claim)):
        return None
    warning = _warning(failure, Explanation(Rule.SLIP, repair=repair))
    decision = undecided(failure.link, scope, failure.outcome, warning.message)
    return replace(decision, warning=warning) if _is_confirmed(failure) else None


def with_mended_shapes(failure: Failure, decision: Decision) -> Decision:
    """A warning, where the natural reading has a clash of shapes, no other passes, and a small edit mends it."""
    link, outcome = failure.link, failure.outcome
    fault = (
        next(iter(outcome.readings.faults), None)
        if outcome.readings and outcome.reading and outcome.reading.cost
        else outcome.fault
    )
    if not (isinstance(fault, Mismatch) and link.formula.display and link.statement.sign == "=") or link.is_stipulated:
        return decision
    if (
        decision.is_remark
        or decision.step.verdict.is_pass
        or link.is_questioned
        or link.is_in_long_notes
        or failure.head
    ):
        return decision
    clash = replace(failure, outcome=Outcome(Result.ILL_SHAPED, str(fault), fault=fault))
    repair = clash.repair(budget=hints.ONE_SLIP)
    if repair is None or repair.edits_left:
        return decision
    warning = _warning(clash, Explanation(Rule.SHAPE_CLASH, repair=repair))
    return replace(undecided(link, failure.scope, outcome, warning.message), warning=warning)


def _with_mended_formula(failure: Failure, decision: Decision) -> Decision:
    """A warning, for a step of a short page that was set aside, and that a small edit makes true.

    There the setting is in view, so little that was not read can explain the step.
    """
    link, ruling = failure.link, decision.ruling
    if decision.is_remark or decision.step.verdict.is_pass or ruling is None or ruling.excuse.rule not in _WEAK_EXCUSES:
        return decision
    if link.is_in_long_notes or link.is_questioned or link.statement.sign != "=" or link.cues.hedged:
        return decision
    if (link.is_stipulated and link.is_first) or failure.reading.strains:
        return decision
    laws = (each for each in failure.scope.assumptions if any(each.text == fact.text for fact in failure.claim.facts))
    if weights.of_assertion(ruling.assertion) + weights.MENDED_ON_A_PAGE < weights.WARNING or not all(
        failure.scope.is_in_view(x.place) for x in laws
    ):
        return decision
    is_worked = forms.works_out(failure.claim, *_CALCULATIONS) or bool(failure.reading.definitions) or not link.is_first
    if not (is_worked or any(failure.length.values())):
        return decision
    after = stipulations.provisional(failure.scope, decision.scope)
    return warned_if_mended(failure, after, budget=hints.A_FEW_SLIPS) or decision


def _set_aside(failure: Failure, excuse: Explanation, options: Options) -> Decision:
    """What an arrow or a word such as "hence" leads to is no condition, though later steps may build on it."""
    link, scope, outcome = failure.link, failure.scope, failure.outcome
    if excuse.rule is Rule.NOT_UNDERSTOOD and link.role is not Role.CONSEQUENCE:
        excuse = condition.explain(failure) or excuse
    is_unexplained = excuse.rule is Rule.NOT_UNDERSTOOD
    may_be_given = is_unexplained and (condition.has_the_form(link, failure.claim) or sign_given_by(link, scope))
    if excuse.rule is Rule.NOT_ASSERTED:
        decision = given(link, scope, excuse.rule, excuse.reason)
    elif excuse.rule in _STIPULATING or may_be_given:
        decision = stipulated(link, scope, options, excuse.reason)
        if decision.step.verdict is not Verdict.GIVEN:
            return decision
        if link.is_implied or is_unexplained:
            excuse = not_understood.explain(failure)
            decision = undecided(link, decision.scope, outcome, excuse.reason)
        elif excuse.rule is Rule.NEW_DEFINITION and stipulations.can_define(link, scope):
            return replace(decision, outcome=outcome)
    else:
        unrelated = failure.unrelated if is_unexplained and not failure.doubts(Gravity.GRAVE) else ()
        obscure = [name for name in failure.goal.names(scope) if name.latex in unrelated]
        decision = undecided(link, scope.obscuring(obscure), excuse.outcome or outcome, excuse.reason)
    step = replace(
        decision.step, rule=excuse.rule, directive=excuse.directive or decision.step.directive, set_aside=True
    )
    return replace(decision, step=step, outcome=outcome)


def _is_confirmed(failure: Failure) -> bool:
    return failure.outcome.result is Result.ILL_SHAPED or judge(failure.claim, seed=failure.seed).failed


def _warning(failure: Failure, accusation: Explanation) -> Caution:
    link, repair = failure.link, accusation.repair
    step = steps.mended(link, link.step(Verdict.UNREAD, ""), repair)
    message = failure.outcome.reason or "it is false as read"
    if repair:
        message += f"; it holds if you {repair.description}"
    elif accusation.rule is Rule.MISSING_ASSUMPTION and failure.assumption:
        message += f"; it holds if {failure.assumption.fact.text}, which was not found in the notes"
    return replace(link.warning(accusation.rule, message), suggestion=step.suggestion, edit=step.edit)
