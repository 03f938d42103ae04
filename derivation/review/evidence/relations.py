"""Evidence from relations of the notes: the edited one itself, one that restates it, and one that depends on it."""

from dataclasses import replace

from derivation.meaning.chains import COMPARISONS
from derivation.meaning.names import unbolded
from derivation.results import Step, Verdict
from derivation.review.changes import Change
from derivation.review.evidence.findings import confirmed, moved
from derivation.review.premises import Setting, as_chain, holding, text_of
from derivation.review.rules_adapter import trial
from derivation.syntax.prose.cues import Role

_SUPPOSING = (Role.ASSUMPTION, Role.CONDITION, Role.CONSTRAINT)
_GIVING_A_VALUE = ("=", "<-")


def by_itself(change: Change, setting: Setting) -> Step | str | None:
    """The text is false or ill-shaped, and the edit holds or, in a definition, has shapes that fit."""
    if not {change.written.sign, change.edited.sign} <= COMPARISONS:
        return None
    link, own, pairs = change.relation.link, change.relation.step, [(change.written, change.edited)]
    is_supposed = link.order == "given" or (link.is_alone and link.role in _SUPPOSING and not own.verdict.is_finding)
    if all(sign.name == "=" for sign in link.chain.statement.signs):
        pairs.append((as_chain(change.written), as_chain(change.edited)))
    reasons = []
    for written, edited in dict.fromkeys(pairs):
        admitted, mended = setting.passing(edited)
        if mended.passed and is_supposed and not setting.used:
            return "the notes suppose it, so it need not hold in general"
        said = f"with the edit, {mended.reason}"
        if mended.passed or (mended.is_well_shaped and not admitted.unsupported):
            text = admitted.test(written)
            step = text.finding(link, mended) if mended.passed or text.is_ill_shaped else None
            if step := step or (own if mended.passed and text.failed and own.verdict.is_finding else None):
                return confirmed(step, step.reason, mended.passing_step(link) if mended.passed else None, admitted)
            said = f"the edit passes, but the text is not refuted: {text.reason}" if mended.passed else said
        if own.verdict is Verdict.GIVEN and mended.failed and not setting.premises:
            said = "it reads as a definition or a condition, which is neither true nor false by itself"
        reasons.append("; ".join([*admitted.refusals[len(setting.refusals) :], said]))
    return reasons[0]


def by_restatement(change: Change, setting: Setting) -> Step | str | None:
    """The notes give the same left side another right side elsewhere. Only the right sides need be understood."""
    written, edited, link = as_chain(change.written), as_chain(change.edited), change.relation.link
    reason = None
    for other in setting.used:
        said = as_chain(other.link.statement)
        is_same = unbolded(said.lhs) == unbolded(written.lhs) and written.lhs == edited.lhs
        if not (is_same and said.sign == written.sign and said.sign in _GIVING_A_VALUE):
            continue
        there, mended = setting.without(other).passing(replace(edited, lhs=said.rhs, sign="="))
        if mended.passed and (step := there.test(replace(written, lhs=said.rhs, sign="=")).finding(link, mended)):
            reason = f"its right side differs from that of {text_of(said)} (line {other.link.line}): {step.reason}"
            return confirmed(step, reason, mended.passing_step(link), there)
        reason = None if mended.passed else f"set equal to the right side of `{text_of(said)}`, {mended.reason}"
    return reason


def by_consequence(change: Change, setting: Setting) -> Step | None:
    """Another relation of the notes fails where this one holds as written, and passes where it holds as edited."""
    link = change.relation.link
    for other in setting.used:
        goal = other.link.statement
        if goal.sign not in COMPARISONS or other.link.is_questioned or other.step.verdict.is_pass:
            continue
        there = replace(setting.without(other), relation=other)
        mended = trial(goal, holding(there.scope, as_chain(change.edited), link.line), setting.options)
        if not (mended.passed or (mended.is_well_shaped and not setting.unsupported)):
            continue
        text = trial(goal, holding(there.scope, as_chain(change.written), link.line), setting.options)
        is_needed = text.is_ill_shaped or (mended.passed and not there.test(goal).passed)
        if is_needed and (step := text.finding(other.link, mended)):
            reason = f"as it stands, it makes {text_of(goal)} (line {other.link.line}) fail: {step.reason}"
            return confirmed(
                moved(step, link), reason, mended.passing_step(other.link) if mended.passed else None, there
            )
    return None
