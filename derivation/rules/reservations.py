"""Reservations: the kinds of accusation that a misreading often gives, and the margin that each needs to be a finding.

The first paragraph of each test's docstring is its row in docs/rules.md.
"""

from collections.abc import Callable
from enum import Enum
from math import inf
from typing import NamedTuple

from derivation import terms as t
from derivation.meaning.reasons import Gap, Gravity
from derivation.rules import forms, steps, weights
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.links import Length, Link
from derivation.rules.outcomes import Result
from derivation.rules.sides import changed_part, sides_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Role

_OF_THE_SIGN = ("abs", "sign")
_DECLARED_HERE = "one was declared in the same formula"
_DECLARED_FAR_BACK = "a clashing symbol was declared far back"


class Where(Enum):
    ANYWHERE = "Any notes"
    PAGES = f"A chapter, or {Length.PAGES} formulas"
    CHAPTER = "A chapter"

    def includes(self, link: Link) -> bool:
        is_long = self is Where.PAGES and link.length >= Length.PAGES
        return self is Where.ANYWHERE or is_long or link.is_in_a_chapter


class Reservation(NamedTuple):
    where: Where
    test: Callable[[Explanation, Failure], bool]
    margin: float = inf


def _is_an_offhand_value(_: Explanation, failure: Failure) -> bool:
    """Words lead to a number for a moment or a probability, and may have changed the law."""
    return failure.outcome.result is Result.FAILED and failure.is_offhand_value


def _has_an_unknown_term(accusation: Explanation, failure: Failure) -> bool:
    """Something unknown had to be given arbitrary values, unless a long step has a typo outside all that is unknown."""
    return bool(failure.doubts(Gravity.GRAVE)) and not _is_beside_the_unknown(accusation, failure)


def _is_beside_the_unknown(accusation: Explanation, failure: Failure) -> bool:
    """Whether it is a typo in a long step that holds once it is mended, whatever values the same unknown terms have.

    Those terms are then mere symbols, as f(x) is in `2 (f(x) + a) = 2 f(x) + 3 a`.
    """
    repair, is_long = accusation.repair, all(failure.length.values())
    if not (accusation.rule is Rule.TYPO and repair and is_long):
        return False
    unknown = forms.unknown_terms(failure.claim.goal)
    if any(name.letter in ("o", "O") for name in failure.goal.names(failure.scope)):
        return False  # a remainder has no sign and no factor
    return bool(unknown) and unknown == forms.unknown_terms(repair.claim.goal)


def _compares_doubtful_numbers(_: Explanation, failure: Failure) -> bool:
    """It only compares numbers from earlier lines, and a symbol is in an undecided step or has two formulas in view.

    Some edit mends any misreading of such numbers.
    """
    if failure.outcome.result is not Result.FAILED or not failure.reading.definitions or failure.left | failure.right:
        return False
    has_cases = any(each.parameters and each.is_revised for each in failure.reading.definitions)
    return has_cases or failure.link.has_undecided_symbols


def _may_be_changed_in_words(accusation: Explanation, failure: Failure) -> bool:
    """Words such as "adding a term" lead from a definition to an inline step that no telling edit mends."""
    is_led_on = failure.outcome.result is Result.FAILED and failure.has_moved_on and not failure.link.formula.display
    return is_led_on and not failure.is_determined and _is_inconclusive(accusation, failure)


def _rests_on_an_unrelated_premise(_: Explanation, failure: Failure) -> bool:
    """An arrow leads to a bound from a relation in other symbols, as in a table of cases."""
    link, scope = failure.link, failure.scope
    premises = [each for each in scope.assumptions[-1:] if each.place.span == scope.place.span]
    is_bound = link.is_implied and link.statement.sign in t.ORDERS
    return is_bound and any(scope.names_in(each).isdisjoint(failure.goal.names(scope)) for each in premises)


def _may_rest_on_unread_words(accusation: Explanation, failure: Failure) -> bool:
    """Words just before it give a reason, a property or a supposition that was not read, and it is not mended by a
    common `typo` in 6 symbols or more, by a factor such as 1/n, or by an assumption.
    """
    if failure.outcome.result is not Result.FAILED or not t.unknown_names(failure.claim.goal):
        return False
    cues, is_new = failure.link.cues, failure.link.has_new_symbols
    is_described = any(each.gap in (Gap.DESCRIPTION, Gap.ASSUMPTION) for each in failure.reading.doubts)
    if not (cues.loose_reason or (is_new and (is_described or cues.follows_unread_words))):
        return False
    if accusation.rule is Rule.TYPO:
        return not any(failure.length.values()) or _is_inconclusive(accusation, failure)
    if accusation.rule is Rule.SLIP:
        return accusation.repair is None or accusation.repair.kind != "factor"
    return accusation.rule is Rule.FALSE_IDENTITY and _is_inconclusive(accusation, failure)


def _may_be_on_a_boundary(accusation: Explanation, failure: Failure) -> bool:
    """It is put as an optimum, no words set a derivative to zero, and no edit mends it."""
    is_unsaid = (
        failure.is_solution and accusation.rule is Rule.FALSE_IDENTITY and Role.CONDITION not in failure.link.cues.roles
    )
    return is_unsaid and any(t.holds_any(each.proposition, t.Derivative) for each in failure.claim.facts)


def _may_be_a_second_case(accusation: Explanation, failure: Failure) -> bool:
    """A lone step would, once mended, only repeat a definition just before it, so it may be a second case."""
    link, scope = failure.link, failure.scope
    if not (accusation.repair and link.is_alone and failure.outcome.result is Result.FAILED) or link.is_implied:
        return False
    is_near = any(not scope.is_stale(each.place) for each in failure.reading.definitions)
    left, right = (side.body if isinstance(side, t.Named) else side for side in sides_of(accusation.repair.claim))
    return is_near and left == right and t.holds_any(accusation.repair.claim.goal, t.Named)


def _is_unmended(accusation: Explanation, failure: Failure) -> bool:
    """No edit mends a false step that is not about optima, or a clash of shapes has an inconclusive sign."""
    return accusation.rule in (Rule.FALSE_IDENTITY, Rule.SHAPE_CLASH) and _is_inconclusive(accusation, failure)


def _is_inconclusive(accusation: Explanation, failure: Failure) -> bool:
    """It has an inconclusive sign, and is neither in numerals alone nor a long `typo` inside a calculation; or no edit
    mends it, and it is neither about optima nor a derivative that lacks an assumption.

    It is then only as good as the reading of all that is assumed. A step between optima has no better evidence, a rule
    for a derivative should carry its own conditions, and a step in numerals alone assumes nothing.
    """
    if accusation.rule is Rule.MISSING_ASSUMPTION:
        return bool(failure.head) or not forms.works_out(failure.claim, t.Derivative)
    if accusation.rule is Rule.FALSE_IDENTITY:
        are_optima = all(t.holds_any(side, t.Optimum) for side in sides_of(failure.claim))
        return not (are_optima or failure.optimises_a_formula)
    is_of_numerals = failure.outcome.result is Result.FAILED and not failure.goal.names(failure.scope)
    if accusation.rule is Rule.TYPO and all(failure.length.values()) and not failure.link.is_first:
        return bool(accusation.evidence.get("the edit is of an index"))
    return not is_of_numerals and any(map(accusation.evidence.get, weights.INCONCLUSIVE[accusation.rule]))


def _is_a_short_aside(accusation: Explanation, failure: Failure) -> bool:
    """It is inline, in fewer than 12 symbols, is not in numerals alone, and does not clash with its own declaration."""
    is_short = not (failure.link.formula.display or all(failure.length.values()))
    return is_short and bool(failure.goal.names(failure.scope)) and not accusation.evidence.get(_DECLARED_HERE)


def _applies_a_property(_: Explanation, failure: Failure) -> bool:
    """It changes only one part of a few symbols, as from A⁻¹ to Aᵀ, for a reason that words may give."""
    if failure.outcome.result is not Result.FAILED:
        return False
    parts = changed_part(failure.link.left.node, failure.link.right.node)
    one, other = (failure.scope.survey.names(each) for each in parts)
    is_short = all(sum(isinstance(node, s.Symbol) for node in s.walk(each)) <= forms.SHORT for each in parts)
    is_related = bool(one and other) and (one <= other or other <= one) and not t.holds_any(failure.claim.goal, t.Named)
    return is_short and is_related and not any(map(_has_arithmetic, parts))


def _has_arithmetic(node: s.Node) -> bool:
    """Whether it has a sum or a number outside its scripts."""
    parts = (node.base,) if isinstance(node, s.Script) else s.children(node)
    return isinstance(node, s.Sum | s.Number) or any(map(_has_arithmetic, parts))


def _may_open_a_case(accusation: Explanation, failure: Failure) -> bool:
    """It is the first link of a chain, where conditions are stated, and its edit is weak: of an index; or in under 6
    symbols; or no identity results, and the edit is of the left side or is a `slip` that rearranges nothing.
    """
    link, repair = failure.link, accusation.repair
    if not (link.is_first and repair and failure.outcome.result is Result.FAILED) or _is_telling(accusation, failure):
        return False
    if repair.kind == "index" or forms.works_out(failure.claim, t.Derivative):
        return repair.kind == "index"
    if forms.is_identity(repair.claim):
        is_short = bool(failure.left | failure.right) and not any(failure.length.values())
        return is_short or (failure.outcome.is_partial and not link.formula.display)
    return repair.edits_left or (accusation.rule is Rule.SLIP and failure.source is None)


def _is_a_dependent_slip(accusation: Explanation, failure: Failure) -> bool:
    """A `slip` was judged without some assumptions, or is in fewer than 12 symbols and needs them once mended."""
    if accusation.rule is not Rule.SLIP or not accusation.repair or _is_telling(accusation, failure):
        return False
    is_plain = forms.is_identity(accusation.repair.claim) or forms.works_out(failure.claim, t.Derivative)
    return failure.outcome.is_partial or not (is_plain or failure.source or all(failure.length.values()))


def _is_a_new_value(accusation: Explanation, _: Failure) -> bool:
    """A `typo` gives an unknown a number, unless it rearranges an earlier equation and its right side is at fault."""
    holds = accusation.evidence.get
    is_solved_for = holds("it rearranges an earlier equation") and not holds("the edit is of the left side")
    return bool(holds("it gives an unknown a number")) and not is_solved_for


def _may_know_a_sign(accusation: Explanation, failure: Failure) -> bool:
    """As written or once mended, it adds or drops an absolute value that no 1-norm accounts for, and a sign or a
    function mends it. Words often tell the sign.
    """
    if failure.outcome.result is not Result.FAILED:
        return False
    if accusation.repair is None or accusation.repair.kind not in ("sign", "function"):
        return False
    versions = (
        [{*filter(_takes_off_a_sign, t.subterms(side))} for side in sides_of(claim)]
        for claim in (failure.claim, accusation.repair.claim)
    )
    return any(left != right and not any(isinstance(x, t.Norm) for x in left | right) for left, right in versions)


def _takes_off_a_sign(node: t.Node) -> bool:
    return node.kind == "1" if isinstance(node, t.Norm) else isinstance(node, t.Apply) and node.function in _OF_THE_SIGN


def _is_an_unfit_definition(accusation: Explanation, _: Failure) -> bool:
    """A definition clashes with a shape from far back. It often broadcasts, or reuses a letter."""
    holds = accusation.evidence.get
    is_far = holds(_DECLARED_FAR_BACK) and not holds(_DECLARED_HERE)
    return bool(is_far and holds("it is a definition or an assumption"))


def _is_a_plain_slip(accusation: Explanation, failure: Failure) -> bool:
    """It is a `slip`, unless a factor such as 2 or 1/n makes it an identity, or it has a stray index."""
    return accusation.rule is Rule.SLIP and not _is_telling(accusation, failure)


def _is_a_weak_opening(accusation: Explanation, failure: Failure) -> bool:
    """It is the first link of a chain, has no stray index, and is a `slip`, or a `typo` in under 6 symbols."""
    is_weak = accusation.rule is Rule.SLIP or (accusation.rule is Rule.TYPO and not any(failure.length.values()))
    return is_weak and failure.link.is_first and not steps.stray_index(failure.link, failure.claim)


def _is_telling(slip: Explanation, failure: Failure) -> bool:
    """Whether a factor such as 1 / n makes it an identity, or it has a stray index. No misreading tends to do that."""
    is_factor = slip.repair is not None and slip.repair.kind == "factor" and forms.is_identity(slip.repair.claim)
    return is_factor or bool(steps.stray_index(failure.link, failure.claim))


def _leans_on_unsure_notes(accusation: Explanation, failure: Failure) -> bool:
    """A `slip` in under 6 symbols, or a `typo` that needs more than one earlier equation, comes after four unread steps
    or needs a definition from far back.
    """
    holds = accusation.evidence.get
    if not (failure.link.follows_many_undecided or holds("it needs a definition from far back")):
        return False
    if accusation.rule is Rule.TYPO:
        return not (holds("the edit makes it an identity") or holds("it rearranges an earlier equation"))
    return accusation.rule is Rule.SLIP and bool(failure.left | failure.right) and not any(failure.length.values())


def _replaces_an_array(accusation: Explanation, failure: Failure) -> bool:
    """Only a whole new vector or matrix mends it. Its entries may have been rounded, or scaled to a normal form."""
    is_replaced = accusation.repair is not None and accusation.repair.kind == "value"
    return is_replaced and failure.outcome.result is Result.FAILED and sides_of(failure.claim)[0].shape != t.SCALAR


def _needs_words_in_another_language(accusation: Explanation, failure: Failure) -> bool:
    """The words are in a language that is not read, and no edit makes it an identity."""
    is_identity = accusation.repair is not None and forms.is_identity(accusation.repair.claim)
    return not (failure.link.are_words_read or is_identity)


RESERVATIONS = (
    Reservation(Where.ANYWHERE, _is_an_offhand_value),
    Reservation(Where.ANYWHERE, _has_an_unknown_term),
    Reservation(Where.ANYWHERE, _compares_doubtful_numbers),
    Reservation(Where.ANYWHERE, _may_be_changed_in_words),
    Reservation(Where.ANYWHERE, _rests_on_an_unrelated_premise),
    Reservation(Where.ANYWHERE, _may_rest_on_unread_words),
    Reservation(Where.ANYWHERE, _may_be_on_a_boundary),
    Reservation(Where.ANYWHERE, _needs_words_in_another_language),
    Reservation(Where.ANYWHERE, _leans_on_unsure_notes, weights.LATE_FINDING),
    Reservation(Where.PAGES, _may_be_a_second_case),
    Reservation(Where.PAGES, _is_unmended),
    Reservation(Where.PAGES, _replaces_an_array),
    Reservation(Where.PAGES, _is_a_weak_opening, weights.LONG_NOTES_SLIP),
    Reservation(Where.CHAPTER, _is_inconclusive),
    Reservation(Where.CHAPTER, _is_a_short_aside),
    Reservation(Where.CHAPTER, _applies_a_property),
    Reservation(Where.CHAPTER, _may_open_a_case),
    Reservation(Where.CHAPTER, _is_a_dependent_slip),
    Reservation(Where.CHAPTER, _is_a_new_value),
    Reservation(Where.CHAPTER, _may_know_a_sign),
    Reservation(Where.CHAPTER, _is_an_unfit_definition),
    Reservation(Where.CHAPTER, _is_a_plain_slip, weights.LONG_NOTES_SLIP),
)
