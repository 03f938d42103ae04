"""The judges' test of a suspected mistake. The claim is always parsed from the author's text.

A mistake is confirmed where the text fails and the edited text holds, dropped where the text holds, and else it stays
the reviewer's opinion.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from derivation.frozen import frozen
from derivation.meaning.chains import COMPARISONS
from derivation.meaning.names import bare
from derivation.results import Step
from derivation.review import evidence
from derivation.review.anchors import Index, squeezed
from derivation.review.changes import Change, Suspicion
from derivation.review.notation import notation_for
from derivation.review.premises import Setting, relations_at, setting_for
from derivation.review.proposals import Mistake, tokens
from derivation.review.rules_adapter import Relation, Rule
from derivation.rules import Options
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_MOST_LINKS = 4  # of those that one edit changes
_LAYOUT_TOKENS = frozenset(("{", "}", r"\left", r"\right"))
_SAME_SIDES = "its edit makes both sides the same"
_NOT_ASSERTED = "the notes do not assert it"


@frozen
class Ruling:
    mistake: Mistake
    finding: tuple[Relation, Step] | None = None
    is_dropped: bool = False
    reason: str = ""  # why it is not confirmed
    is_final: bool = False  # it is in words, so no better proposal could confirm it
    beside: Relation | None = None  # one that it edits, and that `check` has made a finding by itself


def rule_on(mistake: Mistake, index: Index, relations: Sequence[Relation], options: Options) -> Ruling:
    edit = mistake.edit
    formula = index.formula_at(mistake.source, edit.start, edit.end) if edit else None
    if edit is None or formula is None:
        span = edit or mistake.quote
        is_in_words = not any(index.formula_at(mistake.source, at, at) for at in (span.start, span.end))
        return Ruling(mistake, reason="it has no edit within one formula", is_final=is_in_words)
    notation = notation_for(mistake.grounds.notation, formula, may_name=True)
    suspicion = Suspicion(mistake, edit, formula, notation, index, relations)
    if suspicion.changes and all(change.relation.step.verdict.is_pass for change in suspicion.changes):
        return Ruling(mistake, is_dropped=True, reason="the judges pass the text as it stands")
    reasons = list(_unparsed(suspicion))
    for relation, found in _evidence(suspicion, options):
        if isinstance(found, Step):
            return Ruling(mistake, (relation, _finding(found, relation, suspicion)))
        if found is None:
            return Ruling(
                mistake, is_dropped=True, reason="the judges pass the text as it stands, under these premises"
            )
        reasons.append(found)
    beside = next((each.relation for each in suspicion.changes if each.relation.step.verdict.is_finding), None)
    reason = "; ".join(dict.fromkeys(reasons)) or "it is no equation or inequality, and nothing was given to test it by"
    return Ruling(mistake, reason=reason, beside=beside)


def _evidence(suspicion: Suspicion, options: Options) -> Iterator[tuple[Relation, Step | str | None]]:
    """Each finding, and each reason why there is none, the strongest evidence first. None says that the text holds."""
    grounds, changed = suspicion.mistake.grounds, [each.relation for each in suspicion.changes]
    used = [each for each in relations_at(grounds.used, suspicion.relations) if each not in changed]
    changes = [each for each in suspicion.changes if not each.relation.step.verdict.is_pass][:_MOST_LINKS]
    settings: dict[Relation, Setting] = {
        relation: setting_for(relation, grounds, used, suspicion.notation, options)
        for relation in dict.fromkeys([*(each.relation for each in changes), suspicion.place])
    }
    objections = [_objection(each) for each in changes]
    for change, objection in zip(changes, objections, strict=True):
        setting = settings[change.relation]
        results = (objection,) if objection else (kind(change, setting) for kind in evidence.OF_A_RELATION)
        yield from ((change.relation, each) for each in results if each)
    place, setting = suspicion.place, settings[suspicion.place]
    yield from ((place, each) for each in setting.refusals)
    if changes and all(_holds(each, settings[each.relation]) for each in changes):
        yield place, None
    has_no_value = _SAME_SIDES in objections or _NOT_ASSERTED in objections
    for kind in (*(() if has_no_value else evidence.OF_A_VALUE), *evidence.OF_FORM):
        if found := kind(suspicion, setting):
            yield place, found


def _holds(change: Change, setting: Setting) -> bool:
    is_new = bool(setting.premises or setting.used or setting.notation.said)
    return is_new and change.written.sign in COMPARISONS and setting.passing(change.written)[1].passed


def _unparsed(suspicion: Suspicion) -> Iterator[str]:
    sides = (part.edited for part in suspicion.parts)
    others = (side for statement in suspicion.after.statements for side in statement.sides)
    broken = (each for each in (sides if suspicion.parts else others) if isinstance(each, s.Broken))
    return (f"with the edit it cannot be parsed: {each.cause}" for each in broken)


def _finding(step: Step, relation: Relation, suspicion: Suspicion) -> Step:
    mistake, own = suspicion.mistake, relation.step
    change = next((each for each in suspicion.changes if each.relation is relation), None)
    if change and own.verdict.is_finding and squeezed(own.suggestion or "") == squeezed(change.suggestion):
        return own  # `check` says the same with no review
    is_plain = not suspicion.notation.said
    suggestion = change.suggestion if change and is_plain else " ".join(mistake.quotations[1].split())
    step = replace(step, rule=Rule.REVIEW_CONFIRMED, edit=suspicion.edit, suggestion=suggestion, difference=None)
    return replace(step, help=f"the reviewer says: {mistake.why}", marks=step.marks if is_plain else ())


def _objection(change: Change) -> str | None:
    """Why the edit would show nothing even if it passed: any equation can be rewritten into a true one."""
    written, edited = change.written, change.edited
    if change.relation.link.is_questioned:
        return _NOT_ASSERTED
    if bare(edited.lhs) == bare(edited.rhs) and not isinstance(edited.lhs, s.Broken):
        return _SAME_SIDES
    survey = change.relation.scope.survey
    for old, new in ((written.lhs, edited.lhs), (written.rhs, edited.rhs)):
        before, after = ([each for each in tokens(unparse(side)) if each not in _LAYOUT_TOKENS] for side in (old, new))
        kept = sum(block.size for block in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks())
        is_arithmetic = not (survey.names(old) or survey.names(new))
        is_reordering = sorted(before) == sorted(after)
        if 2 * kept + 1 < max(len(before), len(after)) and not (is_arithmetic or is_reordering):
            return "its edit rewrites most of a side, and only a small one is evidence of a slip"
    return None
