"""What one link is for. A link that claims nothing is given; any other is judged, and a failure goes to the rules."""

from functools import reduce

from derivation import terms as t
from derivation.copying import replace
from derivation.meaning import learning, prose_laws
from derivation.meaning.analysis.approximations import NOT_JUDGED
from derivation.meaning.chains import COMPARISONS, DEFINING, is_about_indices, is_about_shapes, is_range
from derivation.meaning.ellipsis import has_dots
from derivation.meaning.faults import Unreadable
from derivation.meaning.learning import Head
from derivation.meaning.names import as_relation
from derivation.meaning.qualities import CAVEATS
from derivation.meaning.readings import Goal
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.relevance import has_event
from derivation.meaning.scope import Scope
from derivation.rules import probability, repairing, solutions, stationarity, steps, stipulations
from derivation.rules.catalogue import Rule
from derivation.rules.characteristics import as_characteristic
from derivation.rules.conclusions import stipulated, upheld, weighed, with_mended_shapes
from derivation.rules.decisions import Decision, accused, given, undecided
from derivation.rules.explanations import condition
from derivation.rules.failure import Failure
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.marking import marked
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.quoted_densities import as_quoted_density
from derivation.rules.shorthands import spelled_out
from derivation.rules.unsupported_reading import unsupported_reading
from derivation.rules.worked import as_worked_example
from derivation.rules.worked.evaluations import with_numbers_put_in
from derivation.rules.worked.known_numbers import is_literal, with_number
from derivation.rules.worked.named_results import as_named_result
from derivation.rules.worked.systems import as_root
from derivation.rules.worked.units import rival_unit, without_units
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role

_INCLUSIONS = {"subset": 1, "supset": -1}
_CONDITIONS = (Role.CONDITION, Role.CONSTRAINT)


def decide(link: Link, scope: Scope, options: Options, premise: Statement | None = None) -> Decision:
    written, link = link, without_units(link, scope)
    decision = with_numbers_put_in(link, scope, _decided(link, scope, options, premise), options)
    decision = as_named_result(link, scope, as_root(link, scope, decision, options), options)
    if link.has_unit and decision.step.verdict.is_pass and decision.outcome and (unit := rival_unit(written, scope)):
        reason = f"its numbers agree, but an earlier one was in {unit}, and units are not converted"
        decision = undecided(link, decision.scope, decision.outcome, reason)
    decision = replace(decision, scope=with_number(link, scope, decision))
    if (link.cues.is_mentioned or _names_an_event(link, scope)) and not link.order:
        decision = replace(decision, scope=stipulations.unassumed(scope, decision.scope))
    outcome = decision.outcome and replace(decision.outcome, readings=None)  # the search is over, and it is large
    decision = replace(decision, scope=stationarity.with_derivative(link, decision.scope), outcome=outcome)
    valued = probability.with_worked_moment(link, decision.scope, decision)
    if valued is not decision.scope:  # it gives its subject a value, and says nothing obscure of its other symbols
        return replace(decision, scope=replace(valued, traits=scope.traits))
    if decision.step.verdict.is_pass and (_evaluates_an_integral(link) or _changes_variable(link, scope)):
        return replace(decision, scope=stipulations.restated(link, decision.scope))
    if decision.step.verdict.is_pass and decision.outcome and decision.outcome.judgement:
        decision = replace(decision, scope=stationarity.with_slope(link, decision.scope, decision.outcome.judgement))
    return replace(decision, scope=probability.with_support(link, decision.scope))


def _names_an_event(link: Link, scope: Scope) -> bool:
    """Whether it is an inline bound of which the notes take the probability, and which no word supposes."""
    if link.formula.display or link.is_stipulated or link.statement.sign not in t.ORDERS:
        return False
    return as_relation(link.chain.statement) in scope.survey.events


def _evaluates_an_integral(link: Link) -> bool:
    """Whether it gives a closed form, on which later steps are judged sooner than on an integral or a tail."""
    left, right = (s.Operator("int") in s.walk(x.node) or has_event(x.node) for x in (link.left, link.right))
    return left and not (right or link.is_first) and link.statement.sign == "="


def _changes_variable(link: Link, scope: Scope) -> bool:
    """Whether it writes a function wholly in a defined name that the notes differentiate by, such as a precision."""
    names = scope.survey.names(link.right.node)
    varied = (name for name in names & scope.definitions.keys() if "varied" in scope.survey.uses[name])
    replaced = {each for name in varied for each in scope.survey.names_behind(scope.definitions[name][0])} - names
    return link.statement.sign == "=" and not (link.is_first or replaced.isdisjoint(scope.survey.names(link.left.node)))


def _decided(link: Link, scope: Scope, options: Options, premise: Statement | None) -> Decision:
    statement = link.statement
    if decision := marked(link, scope, options):
        return decision
    if statement.sign == "in":
        made = stipulations.declare(link, scope)
        return given(link, made.scope, made.rule, made.reason)
    relation = s.Relation((statement.lhs, statement.rhs), (statement.sign,))
    if link.chain.is_aside or (link.order != "claim" and is_about_indices(relation, scope.survey)):
        return given(link, scope, Rule.NO_CLAIM, "a side condition")
    if not link.order and is_about_shapes(relation):
        return given(link, scope, Rule.NO_CLAIM, "a reminder of shapes")
    if link.order != "claim" and (declared := stipulations.by_typical_entry(link, scope)):
        return given(link, declared, Rule.DECLARATION, "a matrix, given by a typical entry")
    if link.order != "claim" and (bounded := spelled_out(link, scope)):
        return given(link, bounded, Rule.ASSUMPTION, "an assumption")
    if worked := as_worked_example(link, scope, options):
        return worked
    if head := _updated(link, scope):
        return given(link, scope.undefining(head.name), Rule.NO_CLAIM, "an update")
    if _is_a_range(link, scope):
        return stipulated(link, scope, options)
    if statement.sign not in COMPARISONS or (link.role is Role.NEGATED and link.is_alone and not link.order):
        return _unjudged(link, scope)
    if has_dots(link.chain.statement.sides) and link.order != "claim":
        return given(link, scope, Rule.NO_CLAIM, "a list, in order")
    if broken := [side for side in (statement.lhs, statement.rhs) if isinstance(side, s.Broken)]:
        fault = Unreadable(broken[0].cause, broken[0].help, broken[0].at)
        return undecided(link, stipulations.obscured(link, scope), Outcome(Result.UNDECIDED, fault.cause, fault=fault))
    if statement.sign == "sim" and link.order != "claim" and (sample := probability.as_sample(link, scope)):
        return sample
    if statement.sign == "sim" and link.order != "claim" and _names_a_density(statement.lhs, scope):
        return given(link, scope, Rule.DEFINITION, "a definition of a density")
    if statement.sign == "sim" and not link.order and isinstance(statement.lhs, s.Matrix):
        return given(link, scope, Rule.NO_CLAIM, "an equivalence of matrices, which is not judged")
    if statement.sign == "sim" and (law := probability.as_distribution(link, scope, options)):
        return law
    if statement.sign == "=" and not link.order and (law := probability.as_bare_law(link, scope)):
        return law
    if link.sign.name in DEFINING or link.order == "given" or (statement.sign == "sim" and link.order != "claim"):
        return stipulated(link, scope, options)
    if link.order == "claim":
        return _claimed(link, scope, options, premise)
    if earlier := _said_before(link, scope):
        return given(
            link, scope.assuming(replace(earlier, place=scope.place)), Rule.ASSUMPTION, f"as said before{earlier.place}"
        )
    if link.is_implied and premise:
        return _judged(link, scope, Effort.FULL, options)
    return _inferred(link, scope, options)


def _updated(link: Link, scope: Scope) -> Head | None:
    """The w of `w = w + x = (2, 3)`, which had numbers and gets new ones."""
    statement = link.statement
    head = learning.head_of(statement.lhs, scope) if link.is_first and not (link.is_last or link.order) else None
    said = learning.definition_for(head, scope) if head and statement.sign == "=" else None
    return head if said and is_literal(said.body, scope) and stipulations.is_update(statement, scope) else None


def _names_a_density(side: s.Node, scope: Scope) -> bool:
    return isinstance(side, s.Sequence) or learning.is_density(side, scope)


def _unjudged(link: Link, scope: Scope) -> Decision:
    sign = link.statement.sign
    if sign == "approx":
        fault = Unreadable(NOT_JUDGED)
        return undecided(link, scope, Outcome(Result.UNDECIDED, fault.cause, fault=fault))
    if sign == "<-" and (head := learning.head_of(link.statement.lhs, scope)):
        return given(link, scope.undefining(head.name), Rule.NO_CLAIM, "an update")
    if link.role is Role.NEGATED:
        return given(link, scope, Rule.NOT_ASSERTED, "not asserted")
    if sign in _INCLUSIONS and not link.is_questioned:
        part, whole = (link.statement.lhs, link.statement.rhs)[:: _INCLUSIONS[sign]]
        scope = prose_laws.with_contained_event(scope, part, whole, is_hedged=link.cues.hedged)
    return given(link, scope, Rule.NO_CLAIM, "not an equation or an inequality")


def _is_a_range(link: Link, scope: Scope) -> bool:
    """Whether it is an end of `0 < a < 1`, for a name of which nothing is known."""
    statement = link.chain.statement
    if link.order or link.is_implied or not is_range(as_relation(statement)):
        return False
    named = scope.survey.mention(statement.sides[1])
    said = (each for each in stipulations.equations(scope) if named and named.name in scope.names_in(each))
    return named is not None and not scope.definitions.get(named.name) and not any(said)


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
    outcome = judge_step(goal, scope, seed=options.seed, strict=True)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if outcome.result is Result.UNDECIDED:
        holds = outcome.judgement is not None and outcome.judgement.passed
        return replace(undecided(link, scope, outcome), warning=unsupported_reading(link, outcome) if holds else None)
    return accused(link, scope, outcome, repairing.find(link, goal, scope, outcome, options.seed), options.seed)


def _inferred(link: Link, scope: Scope, options: Options) -> Decision:
    """No directive says what the link is for, so it is a claim if it holds, and else the evidence decides."""
    head = stipulations.left_head(link, scope)
    if (unknown := head or solutions.unknown_in(link, scope)) and (
        solution := solutions.as_solution(unknown, link, scope, options)
    ):
        return solution
    if not head and (drawn := solutions.as_rearranged_condition(link, scope, options)):
        return drawn
    if head and (quoted := as_quoted_density(link, scope, options)):
        return quoted
    if law := probability.as_law(link, scope, options) or as_characteristic(link, scope, options):
        return law
    if head and (learning.is_arrangement(head, link.statement.rhs, scope) or _is_new(head, link, scope)):
        return stipulated(link, scope, options)
    return _judged(link, scope, _effort(link, head, scope), options)


def _effort(link: Link, head: Head | None, scope: Scope) -> Effort:
    """Less is spent on what is probably no claim."""
    is_marked, can_define = _is_stipulated(link, head), stipulations.can_define(link, scope)
    if link.formula.display:
        return Effort.SECOND_LOOK if can_define or (is_marked and link.role in _CONDITIONS) else Effort.FULL
    return Effort.BRIEF if head or is_marked or can_define else Effort.FULL


def _is_stipulated(link: Link, head: Head | None) -> bool:
    return link.is_stipulated and (link.is_alone or head is not None)


def _judged(link: Link, scope: Scope, effort: Effort, options: Options) -> Decision:
    goal = Goal(link.statement)
    outcome = judge_step(goal, scope, seed=options.seed, effort=effort)
    if outcome.result is Result.FAILED:
        outcome = _as_first_defined(goal, scope, options.seed) or outcome
    failure = Failure(link, scope, outcome, options.seed)
    match outcome.result:
        case Result.PASSED if _is_circular(link, scope, outcome):
            return undecided(link, scope, outcome, "it follows from what it is to imply, which is the other direction")
        case Result.PASSED:
            return upheld(link, scope, outcome, options)
        case Result.FAILED if link.statement.sign == "!=" and not (link.is_implied or link.is_questioned):
            return _unequal(link, scope, outcome, options)
        case Result.FAILED:
            return with_mended_shapes(failure, weighed(failure, options))
        case Result.ILL_SHAPED if link.statement.sign == "!=":
            return given(link, scope, Rule.NO_CLAIM, "its sides are not equal, since their shapes do not fit")
        case Result.ILL_SHAPED:
            return stipulated(link, scope, options) if _may_reshape(failure) else weighed(failure, options)
    return with_mended_shapes(failure, _undecided(failure, options))


def _is_circular(link: Link, scope: Scope, outcome: Outcome) -> bool:
    """Whether it is the B of `A ⇐ B`, and rests on that A."""
    if link.chain.statement.join != s.Join.IMPLIED_BY or outcome.judgement is None:
        return False
    beside = {each.text for each in scope.assumptions if each.place.span == scope.place.span}
    return any(fact.text in beside for fact in outcome.judgement.uses)


def _as_first_defined(goal: Goal, scope: Scope, seed: int) -> Outcome | None:
    """A pass with the definitions that were replaced by a line which could not be judged, and may hold a slip."""
    names = sorted(scope.closure(goal.names(scope)) & scope.definitions.keys())
    if not (first := [earlier for name in names if (earlier := scope.definitions[name][0].replaces)]):
        return None
    effort = Effort.SECOND_LOOK if goal.conclusion.sign == "=" else Effort.BRIEF
    outcome = judge_step(goal, reduce(Scope.defining, first, scope), seed=seed, effort=effort)
    return outcome if outcome.passed else None


def _may_reshape(failure: Failure) -> bool:
    """Whether a link that does not fit what its left side has been may be giving that name a new meaning."""
    link, scope = failure.link, failure.scope
    is_offhand = link.is_stipulated or isinstance(link.statement.rhs, s.Matrix) or not link.formula.display
    is_new = (
        stipulations.can_define(link, scope) or (failure.head is not None and is_offhand) or failure.is_defined_far_back
    )
    return is_new and not link.is_implied


def _undecided(failure: Failure, options: Options) -> Decision:
    """The judges cannot tell. Later steps may build on what has the form of a definition or a condition."""
    link, scope, outcome = failure.link, failure.scope, failure.outcome
    can_define, is_marked = stipulations.can_define(link, scope), _is_stipulated(link, failure.head)
    if link.is_questioned and not can_define and (not is_marked or link.role in (Role.EXAMPLE, Role.NEGATED)):
        return given(link, scope, Rule.NOT_ASSERTED, "not asserted")
    if outcome.judgement and outcome.judgement.passed and not (is_marked or can_define):
        return replace(undecided(link, scope, outcome), warning=unsupported_reading(link, outcome))
    if link.is_implied:
        return undecided(link, stipulations.stipulate(link, scope).scope, outcome)
    is_condition = outcome.claim and not outcome.is_objected and condition.has_the_form(link, outcome.claim)
    if is_marked or can_define or failure.head or is_condition:
        return stipulated(link, scope, options)
    return undecided(link, stipulations.obscured(link, scope), outcome)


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


def _unequal(link: Link, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    """AB != BA does not say that they are never equal. It is wrong only if they always are."""
    caveats = tuple(each for each in scope.assumptions if each.quality in CAVEATS)
    alone = replace(scope, definitions={}, assumptions=caveats)
    equality = Goal(replace(link.statement, sign="="))
    is_plain = link.formula.display and not link.is_in_a_chapter  # where another arithmetic may have gone unread
    if is_plain and judge_step(equality, alone, seed=options.seed, effort=Effort.BRIEF).passed:
        return accused(link, scope, outcome, None, options.seed)
    return stipulated(link, scope, options, "its sides are not always equal")
