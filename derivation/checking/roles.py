"""What one link is for, and so what its failure means: a definition, a condition, or a claim that is wrong."""

from dataclasses import dataclass, replace

from derivation import hints
from derivation import terms as t
from derivation.checking import steps
from derivation.checking.evidence import Standing, keeps_its_parts, sides_of, standing_of, unknowns
from derivation.checking.links import Link
from derivation.checking.options import Options
from derivation.checking.weighing import Outcome, Result, spared, unreadable, weigh
from derivation.judge import judge
from derivation.latex import syntax as s
from derivation.latex import unparse
from derivation.prose.cues import Role
from derivation.reading import learning, relevance
from derivation.reading.chains import COMPARISONS, DEFINING, is_about_indices
from derivation.reading.faults import Mismatch, Unreadable
from derivation.reading.learning import Head
from derivation.reading.optima import split_optimum
from derivation.reading.readings import Goal, Readings, readings_of
from derivation.reading.scope import Assumption, Scope, Statement
from derivation.results import Step, Verdict

_STIPULATING = frozenset(
    (Role.DEFINITION, Role.ASSUMPTION, Role.CONDITION, Role.CONSTRAINT, Role.UPDATE, Role.EXAMPLE, Role.APPROXIMATION)
)
_REPAIR_WORK = 4000  # edits times subterms, in the search for a slip in a step that may well be right
_SHAPE_EDITS = 150
_ASSERTING = frozenset((Role.CLAIM, Role.CONSEQUENCE))


@dataclass(frozen=True)
class Decision:
    step: Step
    scope: Scope
    outcome: Outcome | None = None  # where the link was weighed


def decide(link: Link, scope: Scope, options: Options, premise: Statement | None = None) -> Decision:
    statement = link.statement
    if statement.sign == "in":
        return _membership(link, scope)
    relation = s.Relation((statement.lhs, statement.rhs), (statement.sign,))
    if link.chain.is_aside or (link.order != "claim" and is_about_indices(relation, scope.survey)):
        return _given(link, scope, "a side condition")
    if statement.sign not in COMPARISONS or (link.role is Role.NEGATED and link.is_alone and not link.order):
        return _unjudged(link, scope)
    if broken := [side for side in (statement.lhs, statement.rhs) if isinstance(side, s.Broken)]:
        fault = Unreadable(broken[0].cause, broken[0].help, broken[0].at)
        return _unfit(link, _obscured(link, scope), Outcome(Result.UNDECIDED, fault.cause, fault=fault), options)
    if link.sign.name in DEFINING or link.order == "given" or statement.sign == "sim":
        return _stipulated(link, scope, options)
    if link.order == "claim":
        return _claimed(link, scope, options, premise)
    return _inferred(link, scope, options)


def restated(link: Link, scope: Scope) -> Scope:
    """Where a chain that defines a name has a link that could not be judged, later steps build on its later form."""
    subject = link.statement.subject
    head = learning.head_of(subject, scope) if subject and link.statement.sign == "=" else None
    definition = learning.definition_for(head, scope) if head else None
    if not (subject and head and definition and definition.place.paragraph == scope.place.paragraph):
        return scope
    if learning.is_circular(head, link.statement.rhs, scope) or isinstance(link.statement.rhs, s.Number | s.Broken):
        return scope
    statement = replace(link.statement, lhs=subject)
    extended = learning.define(scope, head, statement, f"{unparse(subject)} = {link.right.latex}")
    reading = _definiens(head, statement, extended).first
    return extended.settling(reading.answers) if reading else scope


def _given(link: Link, scope: Scope, reason: str) -> Decision:
    return Decision(link.step(Verdict.GIVEN, reason), scope)


def _membership(link: Link, scope: Scope) -> Decision:
    """A shape at the end of a chain is that of the name which heads it."""
    subject, space = link.statement.subject or link.statement.lhs, link.statement.rhs
    is_fresh = link.role is Role.DEFINITION and len(link.chain.statement.signs) == 1
    declared = learning.membership(scope, subject, space, is_fresh=is_fresh)
    if declared and any(learning.subjects_of(subject, scope)):
        return _given(link, declared, "a declaration")
    return _given(link, scope, "a statement of membership, taken on trust")


def _unjudged(link: Link, scope: Scope) -> Decision:
    sign = link.statement.sign
    if sign == "approx":
        cause = "an approximation is not judged"
        return Decision(replace(link.step(Verdict.UNREAD, cause), cause=cause), scope)
    if sign == "<-" and (head := learning.head_of(link.statement.lhs, scope)):
        return _given(link, scope.undefining(head.name), "an update")
    return _given(link, scope, "not asserted" if link.role is Role.NEGATED else "not an equation or an inequality")


def _claimed(link: Link, scope: Scope, options: Options, premise: Statement | None) -> Decision:
    """The author has said that it is a claim, so it is read by the conventions alone and any failure is a finding."""
    goal = Goal(link.statement, premise, both_ways=link.chain.statement.join == s.Join.IFF)
    outcome = weigh(goal, scope, seed=options.seed, strict=True)
    if outcome.passed:
        return Decision(steps.passed(link, outcome, options), scope, outcome)
    if outcome.result is Result.UNDECIDED:
        return Decision(steps.undecided(link, outcome), scope, outcome)
    repair = steps.find_repair(link, goal, scope, outcome, seed=options.seed, strict=True)
    return _accused(link, scope, outcome, repair, options)


def _accused(link: Link, scope: Scope, outcome: Outcome, repair: hints.Repair | None, options: Options) -> Decision:
    if isinstance(outcome.fault, Mismatch):
        return Decision(steps.mended(link, steps.ill_shaped(link, outcome.fault, scope), repair), scope, outcome)
    assert outcome.claim
    judgement = judge(outcome.claim, seed=options.seed)
    if not judgement.failed:
        outcome = replace(outcome, judgement=judgement, result=Result.PASSED if judgement.passed else Result.UNDECIDED)
        step = (
            steps.passed(link, outcome, options)
            if judgement.passed
            else steps.undecided(link, outcome, judgement.reason)
        )
        return Decision(step, scope, outcome)
    return Decision(steps.refuted(link, outcome, judgement, repair, options.seed), scope, outcome)


def _heads(link: Link, scope: Scope) -> list[tuple[Head, Statement]]:
    """The sides that the link could define, each with the link turned so that it stands on the left."""
    statement = link.statement
    if statement.sign != "=":
        return []
    turned = replace(statement, lhs=statement.rhs, rhs=statement.lhs)
    ways = [turned, statement] if link.sign.name == "=:" else [statement] * link.is_first + [turned]
    found = [(head, way) for way in ways if (head := learning.head_of(way.lhs, scope))]
    return [(head, way) for head, way in found if not learning.is_circular(head, way.rhs, scope)]


def _is_fresh(head: Head, scope: Scope) -> bool:
    return learning.definition_for(head, scope) is None


def _stipulated(link: Link, scope: Scope, options: Options, reason: str = "") -> Decision:
    """A definition where a side can be defined, and else a condition that later steps may use."""
    heads = _heads(link, scope)
    fresh = [each for each in heads if _is_fresh(each[0], scope)]
    own = [each for each in heads if each[1].lhs is link.statement.lhs]
    if chosen := (own if link.role is Role.DEFINITION and own else fresh or own):
        head, statement = chosen[0]
        if not _is_solved_for(head, link, scope):
            return _defined(link, head, statement, scope, options)
    return _assumed(link, scope, options, reason)


def _is_solved_for(head: Head, link: Link, scope: Scope) -> bool:
    """Whether the name is an unknown whose value is being found, so that it must stay free in other formulas."""
    if (
        head.parameters is not None
        or link.role is Role.DEFINITION
        or link.sign.name in DEFINING
        or split_optimum(link.statement.rhs)
    ):
        return False
    is_number = isinstance(link.statement.rhs, s.Number) and head.name.letter not in scope.survey.sizes
    conditions = (each for each in scope.assumptions if each.passing and isinstance(each.content, Statement))
    is_constrained = any(head.name in scope.names_in(each) and not scope.is_stale(each.place) for each in conditions)
    is_constrained &= not _is_factorisation(link, scope)
    return is_number or link.role is Role.CONDITION or link.cues.hedged or (is_constrained and _is_fresh(head, scope))


def _is_factorisation(link: Link, scope: Scope) -> bool:
    """Whether the right side is made of names that no equation has had so far, as in X = U S V^T."""
    known = set(scope.definitions).union(
        *(scope.names_in(each) for each in scope.assumptions if isinstance(each.content, Statement))
    )
    return len(names := scope.survey.names(link.statement.rhs)) > 1 and known.isdisjoint(names)


def _defined(link: Link, head: Head, statement: Statement, scope: Scope, options: Options) -> Decision:
    was_defined = not _is_fresh(head, scope)
    extended = learning.define(scope, head, statement, link.text)
    readings = _definiens(head, statement, extended)
    if reading := readings.first:
        return _given(link, extended.settling(reading.answers), f"a {'new ' if was_defined else ''}definition")
    obscured = replace(scope.undefining(head.name), obscure=scope.obscure | {head.name})
    return _unfit(link, obscured, unreadable(readings), options)


def _definiens(head: Head, statement: Statement, scope: Scope) -> Readings[t.Proposition]:
    """The readings of a definition that the scope already holds, which tell whether its shapes fit."""
    names = scope.survey.names(statement.rhs) | scope.survey.names(statement.lhs)
    if split_optimum(statement.rhs):
        statement = replace(statement, lhs=statement.rhs)
    elif head.name in scope.definitions:
        statement = replace(statement, rhs=statement.lhs)
    return readings_of(Goal(statement), scope, relevance.shaping(scope, names))


def _assumed(link: Link, scope: Scope, options: Options, reason: str) -> Decision:
    goal = Goal(link.statement)
    readings = readings_of(goal, scope, relevance.shaping(scope, goal.names(scope)))
    if readings.first is None:
        return _unfit(link, _obscured(link, scope), unreadable(readings), options)
    is_lasting = link.role in (Role.ASSUMPTION, Role.CONSTRAINT, Role.DEFINITION) or link.statement.sign == "sim"
    is_passing = link.cues.hedged or not (is_lasting or _is_structural(readings.first.meaning))
    assumption = Assumption(link.statement, link.text, scope.place, passing=is_passing)
    if link.role is Role.UPDATE or link.statement.sign in ("!=", "propto") and not is_lasting:
        return _given(link, scope, reason or "taken on trust")
    return _given(link, scope.assuming(assumption), reason or ("an assumption" if is_lasting else "a condition"))


def _is_structural(proposition: t.Proposition) -> bool:
    """Whether it is a property of one unknown, such as B^T B = I."""
    return len(unknowns(proposition)) == 1 and not any(
        isinstance(term, t.Derivative) for term in t.subterms(proposition)
    )


def _obscured(link: Link, scope: Scope) -> Scope:
    """After a short statement that was not understood, its symbols may have properties that are not known."""
    names = Goal(link.statement).names(scope)
    return replace(scope, obscure=scope.obscure | names) if link.is_alone and len(names) <= 3 else scope


def _unfit(link: Link, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    """A link that has no well-shaped reading."""
    if outcome.result is Result.UNDECIDED:
        return Decision(steps.undecided(link, outcome), scope, outcome)
    goal = Goal(link.statement)
    is_claim = not any(_is_fresh(head, scope) and _is_new_here(head, link, scope) for head, _ in _heads(link, scope))
    repair = (
        steps.find_repair(link, goal, scope, outcome, seed=options.seed, strict=False, budget=_SHAPE_EDITS)
        if is_claim
        else None
    )
    return _accused(link, scope, outcome, repair, options)


def _inferred(link: Link, scope: Scope, options: Options) -> Decision:
    """No directive says what the link is for, so it is a claim if it holds, and else the evidence decides."""
    heads = _heads(link, scope)
    own = next((head for head, way in heads if way.lhs is link.statement.lhs), None)
    if own and learning.is_arrangement(own, link.statement.rhs, scope):
        return _stipulated(link, scope, options)
    if own and _is_fresh(own, scope) and not _may_follow(own, link, scope):
        return _stipulated(link, scope, options)
    is_stipulation = link.is_first and (link.role in _STIPULATING or link.cues.hedged) and not link.follows
    is_stipulation &= link.is_alone or own is not None
    can_define = any(_is_fresh(head, scope) and _is_new_here(head, link, scope) for head, _ in heads)
    is_minor = not link.formula.display and (is_stipulation or can_define)
    outcome = weigh(Goal(link.statement), scope, seed=options.seed, briefly=is_minor)
    if outcome.passed:
        return _upheld(link, own, scope, outcome, options)
    if outcome.claim and link.formula.display and link.role is Role.DEFINITION and _computes(outcome.claim):
        is_stipulation = False
    if outcome.result is Result.FAILED and not (is_stipulation or can_define):
        return _failed(link, own, scope, outcome, options)
    if (
        outcome.result is Result.ILL_SHAPED
        and not can_define
        and not (own and (is_stipulation or _may_be_reused(own, scope)))
    ):
        return _unfit(link, scope, outcome, options)
    if is_stipulation or can_define or (outcome.reading is not None and _may_be_condition(link, outcome)) or own:
        return _stipulated(link, scope, options)
    return Decision(steps.undecided(link, outcome), _obscured(link, scope), outcome)


def _may_follow(head: Head, link: Link, scope: Scope) -> bool:
    """Whether an undefined name could yet be determined, by the equations so far or as a part of something known."""
    name = head.name
    if name.font == "density":
        return False
    if name.letter == "I" or (
        name.twin in scope.definitions and name.twin not in scope.survey.names(link.statement.rhs)
    ):
        return True
    if head.parameters is None and any(other.stem == name.stem and other != name for other in scope.definitions):
        return True
    return any(name.stem in {each.stem for each in scope.names_in(a)} for a in scope.assumptions)


def _is_new_here(head: Head, link: Link, scope: Scope) -> bool:
    """Whether no equation so far constrains the name, which would make the link a consequence of that."""
    equations = (each for each in scope.assumptions if isinstance(each.content, Statement) and each.content.sign == "=")
    fresh = (each for each in equations if not (each.shapes_only or scope.is_stale(each.place)))
    is_constrained = any(head.name in scope.names_in(each) and len(scope.names_in(each)) > 2 for each in fresh)
    return not is_constrained or _is_factorisation(link, scope)


def _may_be_reused(head: Head, scope: Scope) -> bool:
    definition = learning.definition_for(head, scope)
    return definition is not None and scope.place.paragraph - definition.place.paragraph > 2


def _upheld(link: Link, own: Head | None, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    """A consequence joins the conditions, and a problem that is restated is kept in its newest form."""
    assert outcome.reading and outcome.judgement
    if not outcome.reading.rivals:
        scope = scope.settling(outcome.reading.answers)
    conditions = {each.text for each in scope.assumptions if each.passing and isinstance(each.content, Statement)}
    if own and split_optimum(link.statement.rhs):
        scope = learning.define(scope, own, link.statement, link.text)
    elif link.is_alone and conditions & {fact.text for fact in outcome.judgement.uses}:
        scope = scope.assuming(Assumption(link.statement, link.text, scope.place, passing=True))
    return Decision(steps.passed(link, outcome, options), scope, outcome)


def _may_be_condition(link: Link, outcome: Outcome) -> bool:
    """A lone equation may be one to be solved, and so may the end of a chain that comes to zero or to one."""
    assert outcome.claim
    return link.is_alone or (link.is_last and not unknowns(sides_of(outcome.claim)[1]))


def _failed(link: Link, own: Head | None, scope: Scope, outcome: Outcome, options: Options) -> Decision:
    standing = standing_of(outcome, scope)
    is_slip, repair = _slip(link, own, scope, outcome, standing, options)
    if is_slip and not standing.is_sure and (excuse := spared(outcome, options.seed)):
        return (
            _upheld(link, own, scope, excuse, options)
            if excuse.passed
            else Decision(steps.undecided(link, excuse), scope)
        )
    if is_slip:
        return _accused(link, scope, outcome, repair, options)
    if own or _may_be_condition(link, outcome):
        decision = _stipulated(link, scope, options, "it does not hold in general, so it is taken as a condition")
        return replace(decision, outcome=outcome) if decision.step.verdict is Verdict.GIVEN else decision
    return Decision(steps.undecided(link, outcome, standing.excuse), scope, outcome)


def _slip(
    link: Link, own: Head | None, scope: Scope, outcome: Outcome, standing: Standing, options: Options
) -> tuple[bool, hints.Repair | None]:
    """Whether the failure is the author's slip, and the edit that would mend it."""
    assert outcome.claim and outcome.reading
    is_sure = standing.is_sure
    if not link.formula.display and not (link.role is Role.CLAIM or not (link.is_alone or _heads(link, scope))):
        return False, None
    if len(standing.strangers) > 2 and not is_sure:
        return False, None
    if own and not is_sure and link.role not in _ASSERTING and _may_be_reused(own, scope):
        return False, None
    if standing.is_hopeless or (link.statement.sign != "=" and not is_sure):
        return False, None
    size = sum(
        len(t.subterms(each)) for each in (outcome.claim.goal, *(fact.proposition for fact in outcome.claim.facts))
    )
    budget = None if is_sure else min(2 * hints.ONE_SLIP, _REPAIR_WORK // size)
    repair = steps.find_repair(
        link, Goal(link.statement), scope, outcome, seed=options.seed, strict=False, budget=budget
    )
    if repair and (is_sure or _is_telling(link, outcome.claim, repair)):
        return True, repair
    left, right = map(unknowns, sides_of(outcome.claim))
    is_identity = not _may_be_condition(link, outcome) or (bool(left) and left == right) or _computes(outcome.claim)
    is_identity |= bool(outcome.reading.definitions and left and right) and (left <= right or right <= left)
    if is_sure and not is_identity and link.role is None and hints.missing_assumption(outcome.claim, seed=options.seed):
        return True, None
    if standing.doubts or not is_identity or (standing.strangers and not is_sure):
        return False, None
    if is_sure and (own is None or not _may_be_reused(own, scope)):
        return True, None
    return hints.missing_assumption(outcome.claim, seed=options.seed) is not None, None


def _is_telling(link: Link, claim: t.Claim, repair: hints.Repair) -> bool:
    edits_left = sides_of(repair.claim)[0] != sides_of(claim)[0]
    return keeps_its_parts(claim, repair.claim) and not (edits_left and link.left_is_sound)


def _computes(claim: t.Claim) -> bool:
    """Whether it works out a derivative or a moment, and does not set one to zero."""
    left, right = sides_of(claim)
    return isinstance(left, t.Derivative | t.Expectation | t.Covariance) and bool(unknowns(right))
