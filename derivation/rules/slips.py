"""Whether a step that fails is the author's slip. Real notes have few, so a failure alone is weak evidence."""

from dataclasses import dataclass, replace

from derivation import terms as t
from derivation.meaning import learning
from derivation.meaning.names import is_numeral, items_of
from derivation.meaning.readings import Goal
from derivation.meaning.scope import Scope
from derivation.rules import hints, steps
from derivation.rules.evidence import (
    Standing,
    has_short_side,
    is_laid_out,
    is_plain_algebra,
    is_short,
    keeps_its_parts,
    mends_a_letter,
    opens_brackets,
    restores_a_factor,
)
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Outcome, Result
from derivation.rules.sides import sides_of, unknowns
from derivation.rules.stipulations import left_head
from derivation.rules.weighing import Effort, weigh
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role

_REPAIR_WORK = 6000  # edits times subterms, in the search for a slip in a step that may well be right
_MOST_EDITS = 180
_EDITS_ALONE = 80
_MOST_STRANGERS = 2
_SMALL = 20  # subterms


@dataclass(frozen=True)
class Slip:
    repair: hints.Repair | None = None


def find_slip(link: Link, scope: Scope, outcome: Outcome, standing: Standing, options: Options) -> Slip | None:
    claim = outcome.claim
    assert claim
    if _is_remark(link, scope, claim, standing) or not _is_worth_a_search(link, scope, standing):
        return None
    budget = None if standing.is_sure else _affordable(link, claim, standing)
    repair = steps.find_repair(
        link, Goal(link.statement), scope, outcome, options, budget, keeping_names=not standing.is_sure
    )
    if repair and _has_new_size(claim, repair, outcome, scope):
        return None
    if repair and (standing.is_sure or _is_telling(link, claim, repair, options.seed)):
        return Slip(repair)
    if repair := _repair_alone(link, scope, outcome, options):
        return Slip(repair)
    return Slip() if _shows_without_repair(link, scope, outcome, standing, options.seed) else None


def _stands_out(link: Link, claim: t.Claim, standing: Standing) -> bool:
    """Whether it is displayed, or is as surely a claim: it works out what was just defined or declared."""
    if link.formula.display or link.statement.sign != "=":
        return link.formula.display
    left, right = sides_of(claim)
    is_name = isinstance(link.left.node, s.Symbol | s.Script) and isinstance(left, t.Named)
    has_value = not unknowns(claim.goal) or bool(unknowns(right))  # and is no equation to be solved
    if standing.is_worked and has_value and not is_name:
        return True
    return (computes(claim) and standing.is_sure) or (opens_brackets(claim) and not standing.doubts)


def _repair_alone(link: Link, scope: Scope, outcome: Outcome, options: Options) -> hints.Repair | None:
    """An edit that makes a rearrangement an identity, with no help from the rest of the notes."""
    assert outcome.claim
    assert outcome.reading
    left, right = (scope.survey.names(side.node) for side in (link.left, link.right))
    if left != right or not link.formula.display or not (outcome.claim.facts or outcome.reading.definitions):
        return None
    goal, alone = Goal(link.statement), replace(scope, definitions={}, assumptions=())
    plain = weigh(goal, alone, seed=options.seed, effort=Effort.BRIEF)
    if plain.result is not Result.FAILED or not plain.claim or has_short_side(plain.claim):
        return None
    repair = steps.find_repair(link, goal, alone, plain, options, _EDITS_ALONE, keeping_names=True)
    return repair if repair and _is_telling(link, plain.claim, repair, options.seed) else None


def _shows_without_repair(link: Link, scope: Scope, outcome: Outcome, standing: Standing, seed: int) -> bool:
    """Whether the step can only be meant as an identity, and nothing unsaid could make it one."""
    claim = outcome.claim
    assert claim
    left, right = map(unknowns, sides_of(claim))
    if left == right and all(isinstance(side, t.Optimum) for side in sides_of(claim)):
        return True  # the judge refutes a step between two problems only for a reason of form
    is_inner = link.formula.display and not link.is_alone and link.statement.sign in ("=", "propto")
    if is_inner and is_plain_algebra(claim, standing) and not hints.missing_assumption(claim, seed=seed):
        return True
    is_plain = standing.is_worked or (left == right and not (standing.doubts or is_laid_out(claim)))
    is_working = computes(claim) or (standing.is_worked and not left)
    if is_plain and is_working and _stands_out(link, claim, standing):
        return True
    if standing.doubts or (left != right and not standing.is_sure):
        return False
    if _looks_like_identity(link, outcome):
        if standing.is_sure and not may_redefine(link, scope):
            return True
    elif not (standing.is_sure and link.role is None):
        return False
    return bool(hints.missing_assumption(claim, seed=seed))


def _affordable(link: Link, claim: t.Claim, standing: Standing) -> int:
    """How many edits to try: fewer where each is dear to judge, or where the step is more likely right."""
    nodes = [node for each in (claim.goal, *(fact.proposition for fact in claim.facts)) for node in t.subterms(each)]
    is_dear = any(isinstance(node, t.Expectation | t.Opaque | t.Optimum) for node in nodes) or len(standing.doubts) > 2
    edits = min(_MOST_EDITS, _REPAIR_WORK // len(nodes) // (4 if is_dear else 1))
    left, right = map(unknowns, sides_of(claim))
    is_small_inference = link.is_implied and len(nodes) < _SMALL
    return (
        edits
        if left == right or is_small_inference or not (standing.strangers or link.is_alone)
        else min(hints.ONE_SLIP, edits // 3)
    )


def _is_remark(link: Link, scope: Scope, claim: t.Claim, standing: Standing) -> bool:
    """Whether it is said in passing: short and of undeclared symbols, or not put as a claim."""
    if _stands_out(link, claim, standing):
        return False
    is_offhand = link.role is not Role.CLAIM and (
        link.is_alone or any(learning.head_of(side.node, scope) for side in (link.left, link.right))
    )
    return is_offhand or (not standing.is_sure and has_short_side(claim))


def _is_worth_a_search(link: Link, scope: Scope, standing: Standing) -> bool:
    is_ordering = link.statement.sign in t.ORDERS + t.LOEWNER_ORDERS + ("!=",) and all(
        isinstance(side.node, s.Number) or learning.head_of(side.node, scope) for side in (link.left, link.right)
    )
    if _is_value(link, scope) or is_ordering or _is_joint_property(link) or standing.is_hopeless:
        return False
    if _starts_afresh(link, scope):
        return False
    is_reuse = may_redefine(link, scope) and link.role not in (Role.CLAIM, Role.CONSEQUENCE)
    return standing.is_sure or (
        len(standing.strangers) <= _MOST_STRANGERS and link.statement.sign in ("=", "propto") and not is_reuse
    )


def _is_value(link: Link, scope: Scope) -> bool:
    """Whether it sets a name to a number, in passing or with no definition to work that out from."""
    head = left_head(link, scope)
    if head is None or not is_numeral(link.right.node):
        return False
    is_case = link.is_alone and not link.is_implied and learning.definition_for(head, scope) is None
    return is_case or not link.formula.display


def _is_joint_property(link: Link) -> bool:
    """Whether it opens the likes of R R^T = R^T R = I, or A x = A y = b."""
    sides = link.chain.statement.sides
    return (
        link.is_first
        and len(sides) == 3
        and isinstance(sides[2], s.Symbol)
        and (sides[2].letter == "I" or not link.formula.display)
        and not link.follows
        and all(len(items_of(side)) == 2 for side in sides[:2])
    )


def _starts_afresh(link: Link, scope: Scope) -> bool:
    """Whether it gives a value to a name of another section or, in passing, of another paragraph."""
    head = left_head(link, scope)
    if not (head and link.is_alone and (definition := learning.definition_for(head, scope))):
        return False
    if link.formula.display:
        is_other_case = link.role is None and head.name != head.name.unmarked  # of an estimator or a solution
        return definition.place.section != scope.place.section or (
            is_other_case and definition.place.passage != scope.place.passage
        )
    return definition.place.paragraph != scope.place.paragraph


def may_redefine(link: Link, scope: Scope) -> bool:
    """Whether the left side is a name that was defined some paragraphs ago, and so may be getting a new meaning."""
    head = left_head(link, scope)
    definition = learning.definition_for(head, scope) if head else None
    return definition is not None and scope.place.paragraph - definition.place.paragraph > 2


def _has_new_size(claim: t.Claim, repair: hints.Repair, outcome: Outcome, scope: Scope) -> bool:
    """Whether all that is wrong is that an earlier section gave a size another letter."""
    is_old = outcome.reading is not None and any(scope.is_stale(each.place) for each in outcome.reading.definitions)
    return is_old and t.free_symbols(repair.claim.goal) < t.free_symbols(claim.goal)


def _is_telling(link: Link, claim: t.Claim, repair: hints.Repair, seed: int) -> bool:
    """An edit shows a slip only if it hides nothing, and leaves alone a side that has already passed."""
    if link.left_is_sound and repair.edits_left:
        return False
    if keeps_its_parts(claim, repair.claim) or mends_a_letter(claim, repair.claim):
        return True
    return restores_a_factor(claim, repair.claim) and not hints.missing_assumption(claim, seed=seed)


def _may_be_condition(link: Link, claim: t.Claim) -> bool:
    """A lone equation may be one to be solved, and so may the end of a chain that comes to zero or to one."""
    if not (unknowns(claim.goal) or t.free_symbols(claim.goal)) and link.formula.display and not claim.facts:
        return False
    return link.is_alone or (link.is_last and not unknowns(sides_of(claim)[1]))


def can_be_trusted(link: Link, claim: t.Claim) -> bool:
    """Whether an equation that does not hold may be taken as a condition, for later steps to use.

    One that works out a derivative, or rearranges the same symbols at length, is meant as an identity.
    """
    left, right = map(unknowns, sides_of(claim))
    rearranges = left == right and not is_short(claim.goal) and link.role in (None, Role.CLAIM) and not link.follows
    expands = opens_brackets(claim) and link.role in (None, Role.CLAIM, Role.CONSEQUENCE) and not link.follows
    return _may_be_condition(link, claim) and not (rearranges or expands or computes(claim))


def _looks_like_identity(link: Link, outcome: Outcome) -> bool:
    assert outcome.claim
    assert outcome.reading
    left, right = map(unknowns, sides_of(outcome.claim))
    is_balanced = left == right or (bool(outcome.reading.definitions) and (left <= right or right <= left))
    works_out = computes(outcome.claim, (t.Derivative, t.Expectation, t.Covariance))
    return (
        works_out
        or link.is_implied
        or bool(left and right and is_balanced)
        or not _may_be_condition(link, outcome.claim)
    )


def computes(claim: t.Claim, kinds: tuple[type[t.Term], ...] = (t.Derivative,)) -> bool:
    """Whether it works out such a term of known functions, and does not set it to zero."""
    left, right = sides_of(claim)
    left = left.operand if isinstance(left, t.At) else left
    is_known = not any(isinstance(term, t.Opaque) for term in t.subterms(left))
    is_chain_rule = any(isinstance(term, t.Derivative) for term in t.subterms(right))
    return isinstance(left, kinds) and (is_known or is_chain_rule) and bool(unknowns(right))
