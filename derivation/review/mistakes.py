"""The judges' test of a suspected mistake. The claim is always parsed from the author's text.

A mistake is confirmed where the text fails and the edited text holds, dropped where the text holds, and else it stays
the reviewer's opinion.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from derivation.meaning import learning
from derivation.meaning.chains import COMPARISONS, chains
from derivation.meaning.directives import spelling
from derivation.meaning.names import bare
from derivation.meaning.scope import Statement
from derivation.meaning.sums import free_letters
from derivation.results import Edit, Step, Verdict
from derivation.review.anchors import Index, squeezed
from derivation.review.premises import Setting, as_chain, holding, relations_at, setting_for, text_of
from derivation.review.proposals import Mistake, tokens
from derivation.review.rules_adapter import Relation, Rule, trial
from derivation.rules import Options
from derivation.syntax.latex import parse, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Formula
from derivation.syntax.prose.cues import Role

_SUPPOSING = (Role.ASSUMPTION, Role.CONDITION, Role.CONSTRAINT)
_MOST_LINKS = 4  # of those that one edit changes
_GIVING_A_VALUE = ("=", "<-")
_LAYOUT_TOKENS = frozenset(("{", "}", r"\left", r"\right"))


@dataclass(frozen=True)
class Ruling:
    mistake: Mistake
    finding: tuple[Relation, Step] | None = None
    is_dropped: bool = False
    reason: str = ""  # why it is not confirmed
    is_final: bool = False  # it is in words, so no better proposal could confirm it


@dataclass(frozen=True)
class _Change:
    """A relation of the notes, and what an edit makes of it."""

    relation: Relation
    edited: Statement
    suggestion: str

    @property
    def written(self) -> Statement:
        return self.relation.link.statement


def rule_on(mistake: Mistake, index: Index, relations: Sequence[Relation], options: Options) -> Ruling:
    edit = mistake.edit
    formula = index.formula_at(mistake.source, edit.start, edit.end) if edit else None
    if edit is None or formula is None:
        span = edit or mistake.quote
        is_in_words = not any(index.formula_at(mistake.source, at, at) for at in (span.start, span.end))
        return Ruling(mistake, reason="it has no edit within one formula", is_final=is_in_words)
    changes = list(_changes(formula, edit, [each for each in relations if each.link.formula is formula]))
    if not changes:
        return Ruling(mistake, reason="its edit changes no equation or inequality that could be parsed")
    if all(change.relation.step.verdict.is_pass for change in changes):
        return Ruling(mistake, is_dropped=True, reason="the judges pass the text as it stands")
    used = relations_at(mistake.grounds.used, relations)
    reasons, holds = [], []
    for change in [each for each in changes if not each.relation.step.verdict.is_pass][:_MOST_LINKS]:
        others = [each for each in used if all(each is not other.relation for other in changes)]
        setting = setting_for(change.relation, mistake.grounds, others, options)
        found = _objection(change) or _evidence(change, setting)
        if isinstance(found, Step):
            own = change.relation.step
            if own.verdict.is_finding and squeezed(own.suggestion or "") == squeezed(change.suggestion):
                return Ruling(mistake, (change.relation, own))  # `check` says the same with no review
            step = replace(found, rule=Rule.REVIEW_CONFIRMED, edit=edit, suggestion=change.suggestion, difference=None)
            return Ruling(mistake, (change.relation, replace(step, help=f"the reviewer says: {mistake.why}")))
        reasons += [*setting.refusals, found]
        holds.append(change.written.sign in COMPARISONS and setting.passing(change.written)[1].passed)
    if all(holds):
        return Ruling(mistake, is_dropped=True, reason="the judges pass the text as it stands, under these premises")
    return Ruling(mistake, reason="; ".join(dict.fromkeys(reasons)))


def _changes(formula: Formula, edit: Edit, relations: Sequence[Relation]) -> Iterator[_Change]:
    if not relations:
        return
    text = formula.text[: edit.start - formula.start] + edit.new + formula.text[edit.end - formula.start :]
    before, after = (_links(each, formula, relations[0]) for each in (formula.text, text))
    shift = len(edit.new) - len(edit.old)
    moved = list(after) if len(after) == len(before) else [at + shift * (at >= edit.end) for at in before]
    partners = dict(zip(before, moved, strict=True))
    for relation in relations:
        at, written = relation.signs[-1], relation.link.statement
        if partners.get(at) not in after or before[at][0] == after[partners[at]][0]:
            continue
        (old, _), (new, (left, right)) = before[at], after[partners[at]]
        parts = ("lhs", "sign", "rhs", "qualifiers", "constraints")
        if changed := {name: getattr(new, name) for name in parts if getattr(new, name) != getattr(old, name)}:
            subject = written.subject if new.subject == old.subject else new.subject
            suggestion = f"{left or relation.link.left.latex} {spelling(new.sign)} {right}"
            yield _Change(relation, replace(written, subject=subject, **changed), suggestion)


def _links(text: str, formula: Formula, relation: Relation) -> dict[int, tuple[Statement, tuple[str, str]]]:
    """Each relation of a formula with the LaTeX of its sides, by the offset of its sign."""
    found = {}
    for chain in chains(parse(text, formula.macros, formula.start), relation.scope.survey):
        for at, sign in enumerate(chain.statement.signs):
            latex = chain.statement.latex
            found[sign.span.start] = chain.link(at), (latex[chain.left_of(at)], latex[at + 1])
    return found


def _objection(change: _Change) -> str | None:
    """Why the edit would show nothing even if it passed: any equation can be rewritten into a true one."""
    written, edited = change.written, change.edited
    if change.relation.link.is_questioned:
        return "the notes do not assert it"
    if bare(edited.lhs) == bare(edited.rhs):
        return "its edit makes both sides the same"
    survey = change.relation.scope.survey
    for old, new in ((written.lhs, edited.lhs), (written.rhs, edited.rhs)):
        before, after = ([each for each in tokens(unparse(side)) if each not in _LAYOUT_TOKENS] for side in (old, new))
        kept = sum(block.size for block in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks())
        is_arithmetic = not (survey.names(old) or survey.names(new))
        is_reordering = sorted(before) == sorted(after)
        if 2 * kept + 1 < max(len(before), len(after)) and not (is_arithmetic or is_reordering):
            return "its edit rewrites most of a side, and only a small one is evidence of a slip"
    return None


def _evidence(change: _Change, setting: Setting) -> Step | str:
    """A finding, or else why the first kind of evidence gave none."""
    first = _by_itself(change, setting)
    if isinstance(first, Step):
        return first
    if change.relation.step.verdict is Verdict.GIVEN and not setting.used:
        first += "; a definition is confirmed only by a line that restates it or needs it, named with `use:`"
    return _by_restatement(change, setting) or _by_consequence(change, setting) or _by_indices(change) or first


def _by_itself(change: _Change, setting: Setting) -> Step | str:
    """The text is false or ill-shaped, and the edit holds or, in a definition, has shapes that fit."""
    if not {change.written.sign, change.edited.sign} <= COMPARISONS:
        return "it is no equation or inequality, so name a line that it breaks with `use:`"
    link, own, pairs = change.relation.link, change.relation.step, [(change.written, change.edited)]
    is_supposed = link.order == "given" or (link.is_alone and link.role in _SUPPOSING and not own.verdict.is_finding)
    if all(sign.name == "=" for sign in link.chain.statement.signs):
        pairs.append((as_chain(change.written), as_chain(change.edited)))
    reasons = []
    for written, edited in dict.fromkeys(pairs):
        admitted, mended = setting.passing(edited)
        if mended.passed and is_supposed and not setting.used:
            return "the notes suppose it, so it need not hold in general"
        is_declared = all(each.is_on_its_line for each in admitted.premises)
        if mended.passed or (mended.is_well_shaped and is_declared):
            text = admitted.test(written)
            step = text.finding(link) if mended.passed or text.is_ill_shaped else None
            if step := step or (own if mended.passed and text.failed and own.verdict.is_finding else None):
                passing = mended.passing_step(link) if mended.passed else None
                return _confirmed(step, step.reason, passing, admitted)
        said = (
            "the edited text holds, but the text is not refuted" if mended.passed else f"with the edit, {mended.reason}"
        )
        reasons.append("; ".join([*admitted.refusals[len(setting.refusals) :], said]))
    return reasons[0]


def _by_restatement(change: _Change, setting: Setting) -> Step | None:
    """The notes give the same left side another right side elsewhere. Only the right sides need be understood."""
    written, edited, link = as_chain(change.written), as_chain(change.edited), change.relation.link
    for other in setting.used:
        said = as_chain(other.link.statement)
        if not (said.lhs == written.lhs == edited.lhs and said.sign == written.sign and said.sign in _GIVING_A_VALUE):
            continue
        there = replace(setting, used=tuple(each for each in setting.used if each is not other))
        there, mended = there.passing(replace(edited, lhs=said.rhs, sign="="))
        if mended.passed and (step := there.test(replace(written, lhs=said.rhs, sign="=")).finding(link)):
            reason = f"its right side differs from that of {text_of(said)} (line {other.link.line}): {step.reason}"
            return _confirmed(step, reason, mended.passing_step(link), there)
    return None


def _by_consequence(change: _Change, setting: Setting) -> Step | None:
    """Another relation of the notes fails where this one holds as written, and passes where it holds as edited."""
    link = change.relation.link
    for other in setting.used:
        goal = other.link.statement
        if goal.sign not in COMPARISONS or other.link.is_questioned or other.step.verdict.is_pass:
            continue
        there = replace(setting, relation=other, used=tuple(each for each in setting.used if each is not other))
        text, mended = (
            trial(goal, holding(there.scope, as_chain(each), link.line), setting.options)
            for each in (change.written, change.edited)
        )
        fits = text.is_ill_shaped and mended.is_well_shaped and all(each.is_on_its_line for each in setting.premises)
        if (fits or (mended.passed and not there.test(goal).passed)) and (step := text.finding(other.link)):
            reason = f"as it stands, it makes {text_of(goal)} (line {other.link.line}) fail: {step.reason}"
            evidence = {name: getattr(step, name) for name in ("counterexample", "witness", "reading", "uses")}
            own = replace(link.step(Verdict.ILL_SHAPED if text.is_ill_shaped else Verdict.REFUTED, ""), **evidence)
            return _confirmed(own, reason, mended.passing_step(other.link) if mended.passed else None, there)
    return None


def _by_indices(change: _Change) -> Step | None:
    """In the likes of `y_i = w x_j`, an index is free on one side alone, and the edit only renames it."""
    written, edited, scope = as_chain(change.written), as_chain(change.edited), change.relation.scope
    if written.sign != "=" or not learning.head_of(written.lhs, scope):
        return None
    before, after = (tokens(text_of(each)) for each in (written, edited))
    if len(before) != len(after):
        return None
    renamed = {(old, new) for old, new in zip(before, after, strict=True) if old != new}
    indices = {*scope.survey.indices, "i", "j", "k"}
    strays = [(free_letters(each.rhs) - free_letters(each.lhs)) & indices for each in (written, edited)]
    explained = {token for each in written.qualifiers for token in tokens(unparse(each))} | set(
        tokens(unparse(written.lhs))
    )
    cured = sorted(({old for old, _ in renamed} & strays[0]) - strays[1] - explained)
    is_broken = any(isinstance(node, s.Broken) for node in s.walk(written.rhs))
    if not cured or strays[1] - strays[0] or is_broken or not all(new in indices for _, new in renamed):
        return None
    reason = f"the index {cured[0]} is free on the right, and the left side has none; the reviewer's edit binds it"
    return change.relation.link.step(Verdict.ILL_SHAPED, reason)


def _confirmed(step: Step, reason: str, passing: Step | None, setting: Setting) -> Step:
    result = f"it is {passing.verdict}" if passing else "the shapes fit"
    return replace(
        step,
        reason=f"{reason}; with the reviewer's edit, {result}",
        reading=setting.explained(step.reading),
        proof=passing.proof if passing else (),
    )
