"""What one link is for, and so what its failure means: a definition, a condition, or a claim that is wrong."""

from dataclasses import replace

from derivation.meaning import densities, learning
from derivation.meaning.chains import COMPARISONS, DEFINING, is_about_indices
from derivation.meaning.ellipsis import has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.learning import Head
from derivation.meaning.optima import split_optimum
from derivation.meaning.qualities import CAVEATS
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Assumption, Scope, Statement
from derivation.results import Verdict
from derivation.rules import hints, reprieves, slips, solutions, steps, stipulations
from derivation.rules.customs import customary_excuse
from derivation.rules.decisions import Decision, accused, given, undecided, unfit
from derivation.rules.evidence import standing_of
from derivation.rules.hearing import spared
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.sides import unknowns
from derivation.rules.weighing import Effort, weigh
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role

_ASSERTING = (None, Role.CLAIM, Role.CONSEQUENCE)
_CONDITIONS = (Role.CONDITION, Role.CONSTRAINT)


def decide(link: Link, scope: Scope, options: Options, premise: Statement | None = None) -> Decision:
    statement = link.statement
    if statement.sign == "in":
        return stipulations.declared(link, scope)
    relation = s.Relation((statement.lhs, statement.rhs), (statement.sign,))
    if link.chain.is_aside or (link.order != "claim" and is_about_indices(relation, scope.survey)):
        return given(link, scope, "a side condition")
    if statement.sign not in COMPARISONS or (link.role is Role.NEGATED and link.is_alone and not link.order):
        return _unjudged(link, scope)
    if has_dots(link.chain.statement.sides) and link.order != "claim":
        return given(link, scope, "a list, in order")
    if broken := [side for side in (statement.lhs, statement.rhs) if isinstance(side, s.Broken)]:
        fault = Unreadable(broken[0].cause, broken[0].help, broken[0].at)
        return undecided(link, stipulations.obscured(link, scope), Outcome(Result.UNDECIDED, fault.cause, fault=fault))
    if statement.sign == "sim" and link.order != "claim" and _names_a_density(statement.lhs, scope):
        return given(link, scope, "a definition of a density")
    if statement.sign == "sim" and not link.order and isinstance(statement.lhs, s.Matrix):
        return given(link, scope, "an equivalence of matrices, which is not judged")
    if link.sign.name in DEFINING or link.order == "given" or statement.sign == "sim":
        return stipulations.stipulated(link, scope, options)
    if link.order == "claim":
        return _claimed(link, scope, options, premise)
    if earlier := _said_before(link, scope):
        return given(link, scope.assuming(replace(earlier, place=scope.place)), f"as said before{earlier.place}")
    return _implied(link, scope, options) if link.is_implied and premise else _inferred(link, scope, options)


def _names_a_density(side: s.Node, scope: Scope) -> bool:
    return isinstance(side, s.Sequence) or learning.is_density(side, scope)


def _unjudged(link: Link, scope: Scope) -> Decision:
    sign = link.statement.sign
    if sign == "approx":
        fault = Unreadable("an approximation is not judged")
        return undecided(link, scope, Outcome(Result.UNDECIDED, fault.cause, fault=fault))
    if sign == "<-" and (head := learning.head_of(link.statement.lhs, scope)):
        return given(link, scope.undefining(head.name), "an update")
    return given(link, scope, "not asserted" if link.role is Role.NEGATED else "not an equation or an inequality")


def _said_before(link: Link, scope: Scope) -> Assumption | None:
    """What was taken on trust is not proved by saying it again."""
    own = (link.statement.lhs, link.statement.sign, link.statement.rhs)
    statements = ((each, each.content) for each in scope.assumptions if isinstance(each.content, Statement))
    return next(
        (each for each, said in statements if (said.lhs, said.sign, said.rhs) == own and not each.is_derived), None
    )


def _claimed(link: Link, scope: Scope, options: Options, premise: Statement | None) -> Decision:
    """The author has said that it is a claim, so it is read by the conventions alone and any failure is a finding."""
    goal = Goal(link.statement, premise, both_ways=link.chain.statement.join == s.Join.IFF)
    outcome = weigh(goal, scope, seed=options.seed, strict=True)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if outcome.result is Result.UNDECIDED:
        return undecided(link, scope, outcome)
    return accused(link, scope, outcome, steps.find_repair(link, goal, scope, outcome, options), options)


def _inferred(link: Link, scope: Scope, options: Options) -> Decision:
    """No directive says what the link is for, so it is a claim if it holds, and else the evidence decides."""
    head = stipulations.left_head(link, scope)
    if head and (solution := solutions.as_solution(head, link, scope, options)):
        return solution
    if law := _law_of_probability(link, scope, options):
        return law
    if head and (learning.is_arrangement(head, link.statement.rhs, scope) or _is_new(head, link, scope)):
        return stipulations.stipulated(link, scope, options)
    is_cued = (link.role not in _ASSERTING or link.cues.hedged) and not link.follows and (link.is_alone or bool(head))
    can_define = stipulations.can_define(link, scope)
    if link.formula.display:
        effort = Effort.SECOND_LOOK if is_cued and link.role in _CONDITIONS else Effort.FULL
    else:
        effort = Effort.BRIEF if is_cued or can_define or head else Effort.FULL
    outcome = weigh(Goal(link.statement), scope, seed=options.seed, effort=effort)
    if outcome.passed:
        return _upheld(link, scope, outcome, options)
    if link.is_questioned and not can_define and (not is_cued or link.role in (Role.EXAMPLE, Role.NEGATED)):
        return given(link, scope, "not asserted")
    claim = outcome.claim
    if claim and link.formula.display and link.role in (Role.DEFINITION, Role.ASSUMPTION) and slips.computes(claim):
        is_cued = False
    if outcome.result is Result.FAILED and not (is_cued or can_define):
        return _failed(link, scope, outcome, options)
    if outcome.result is Result.ILL_SHAPED and not (
        can_define
        or (head and (is_cued or isinstance(link.statement.rhs, s.Matrix) or not link.formula.display))
        or slips.may_redefine(link, scope)
    ):
        return unfit(link, scope, outcome, options, is_claim=True)
    if is_cued or can_define or head or (claim and not outcome.is_objected and slips.can_be_trusted(link, claim)):
        return stipulations.stipulated(link, scope, options)
    return undecided(link, stipulations.obscured(link, scope), outcome)


def _implied(link: Link, scope: Scope, options: Options) -> Decision:
    """What an arrow leads to is never merely given, though later steps may build on it where it cannot be judged."""
    outcome = weigh(Goal(link.statement), scope, seed=options.seed)
    if outcome.passed:
        return _upheld(link, scope, outcome, options)
    if link.is_questioned:
        return given(link, scope, "not asserted")
    if outcome.result is Result.ILL_SHAPED:
        return unfit(link, scope, outcome, options, is_claim=True)
    decision = _failed(link, scope, outcome, options) if outcome.result is Result.FAILED else None
    if decision and decision.step.verdict is not Verdict.GIVEN:
        return decision
    reason = standing_of(outcome, scope).excuse if decision else None
    return undecided(link, (decision or stipulations.stipulated(link, scope, options)).scope, outcome, reason)


def _law_of_probability(link: Link, scope: Scope, options: Options) -> Decision | None:
    """Bayes' rule, say, is a claim, and also tells what its left side is."""
    sides = link.statement.lhs, link.statement.rhs
    if not (link.is_first and learning.is_density(sides[0], scope) and densities.are_related(scope, sides)):
        return None
    outcome = weigh(Goal(link.statement), scope, seed=options.seed)
    if not outcome.passed:
        return None
    head = learning.head_of(sides[0], scope)
    after = (
        stipulations.stipulated(link, scope, options).scope if head and stipulations.is_fresh(head, scope) else scope
    )
    return Decision(steps.passed(link, outcome, options), after, outcome)


def _is_new(head: Head, link: Link, scope: Scope) -> bool:
    """Whether nothing so far could determine the name: no definition, no equation, and nothing that it is part of."""
    name = head.name
    if not stipulations.is_fresh(head, scope):
        return False
    if name.font == "density":
        return True
    has_twin = name.twin in scope.definitions and name.twin not in scope.survey.names(link.statement.rhs)
    has_kin = head.parameters is None and any(other.stem == name.stem and other != name for other in scope.definitions)
    is_assumed = any(name.stem == other.stem for each in scope.assumptions for other in scope.names_in(each))
    return not (has_twin or has_kin or is_assumed)


def _upheld(link: Link, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    """A consequence joins the conditions, and a problem that is restated is kept in its newest form."""
    assert outcome.reading
    assert outcome.judgement
    head = stipulations.left_head(link, scope)
    if not outcome.reading.rivals:
        scope = scope.settling(outcome.reading.answers)
    conditions = {each.text for each in scope.assumptions if each.passing and isinstance(each.content, Statement)}
    if head and split_optimum(link.statement.rhs):
        scope = learning.define(scope, head, link.statement, link.text)
    elif link.is_alone and conditions & {fact.text for fact in outcome.judgement.uses}:
        scope = scope.assuming(Assumption(link.statement, link.text, scope.place, passing=True, is_derived=True))
    return Decision(steps.passed(link, outcome, options), scope, outcome)


def _unequal(link: Link, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    """AB != BA does not say that they are never equal. It is wrong only if they always are."""
    caveats = tuple(each for each in scope.assumptions if each.quality in CAVEATS)
    alone = replace(scope, definitions={}, assumptions=caveats)
    equality = Goal(replace(link.statement, sign="="))
    if link.formula.display and weigh(equality, alone, seed=options.seed, effort=Effort.BRIEF).passed:
        return accused(link, scope, outcome, None, options)
    return stipulations.stipulated(link, scope, options, "its sides are not always equal")


def _failed(link: Link, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    if link.statement.sign == "!=" and not link.is_implied:
        return _unequal(link, scope, outcome, options)
    claim, standing = outcome.claim, standing_of(outcome, scope)
    assert claim
    if earlier := reprieves.as_first_defined(Goal(link.statement), scope, options.seed):
        return _upheld(link, scope, earlier, options)
    if lapsed := reprieves.lapsed_excuse(Goal(link.statement), scope, options.seed):
        return undecided(link, scope, outcome, lapsed)
    if slip := slips.find_slip(link, scope, outcome, standing, options):
        if custom := customary_excuse(claim, options.seed):
            return undecided(link, scope, outcome, f"it seems to hold if {custom}, which the notes do not say")
        if (word := link.cues.loose_reason) and (needed := hints.missing_assumption(claim, seed=options.seed)):
            return undecided(link, scope, outcome, f'it holds if {needed.text}, which "{word}" may mean')
        excuse = None if standing.is_sure and slip.repair and unknowns(claim.goal) else spared(outcome, options.seed)
        if excuse is None:
            return accused(link, scope, outcome, slip.repair, options)
        return _upheld(link, scope, excuse, options) if excuse.passed else undecided(link, scope, excuse)
    if stipulations.left_head(link, scope) or slips.can_be_trusted(link, claim):
        reason = "it does not hold in general, so it is taken as a condition"
        decision = stipulations.stipulated(link, scope, options, reason)
        return replace(decision, outcome=outcome) if decision.step.verdict is Verdict.GIVEN else decision
    strangers = {name for name in Goal(link.statement).names(scope) if name.latex in standing.strangers}
    return undecided(link, scope.obscuring(strangers), outcome, standing.excuse)
