"""The judges' test of a proposed reading. It can settle an unread or set-aside step, and never lift a finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from derivation.frozen import frozen
from derivation.meaning import learning
from derivation.meaning.chains import COMPARISONS
from derivation.meaning.names import bare
from derivation.results import Step, Verdict
from derivation.review.anchors import excerpt
from derivation.review.companion import ROLES
from derivation.review.notation import notation_for
from derivation.review.premises import as_chain, relations_at, repeats, respelled, setting_for
from derivation.review.proposals import Reading
from derivation.review.rules_adapter import Relation, Rule
from derivation.rules import Options
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Formula

_APPROXIMATE = ("approx", "sim", "<<", ">>", "->")


@frozen
class Attempt:
    relation: Relation
    step: Step | None = None  # where the reading settles the relation
    reason: str = ""  # why it does not


def relations_of(formula: Formula, relations: Sequence[Relation]) -> list[Relation]:
    """The relations of a formula, in the order in which a reading's `steps` count them."""
    return sorted((each for each in relations if each.link.formula is formula), key=lambda each: each.signs[-1])


def attempts(reading: Reading, relations: Sequence[Relation], options: Options) -> Iterator[Attempt]:
    for number, relation in enumerate(relations_of(reading.formula, relations), 1):
        if relation.is_open and number in (reading.steps or (number,)):
            yield _in_role(relation, reading) if reading.role else _judged(relation, reading, relations, options)


def is_derived(relation: Relation, role: str) -> bool:
    """A later link of a chain of equations is a claim, unless it could define a side, or set the chain to a value."""
    link = relation.link
    names_a_side = any(
        learning.head_of(side, relation.scope) or relation.scope.survey.mention(side)
        for side in (link.left.node, link.right.node)
    )
    is_set = link.is_last or isinstance(link.left.node, s.Number) or isinstance(link.right.node, s.Number)
    is_imposed = role == "condition" and (is_set or link.statement.sign != "=")
    return link.is_implied or not (link.is_first or names_a_side or is_imposed)


def _in_role(relation: Relation, reading: Reading) -> Attempt:
    """A derived step has a role only as an approximation by its own sign, or as the use of a result that is named."""
    link, role = relation.link, reading.role or ""
    if role == "approximation" and link.statement.sign not in _APPROXIMATE:
        return Attempt(relation, reason="its sign is not that of an approximation")
    is_named = role == "cited" and bool(reading.result)
    if link.order == "claim" or (is_derived(relation, role) and not (is_named or role == "approximation")):
        return Attempt(relation, reason="the notes derive it from what stands before it, so it can have no role")
    said = f"a use of {excerpt(reading.result or '')}" if is_named else ROLES[role]
    step = link.step(Verdict.GIVEN, f"{said}, in the reviewer's opinion")
    return Attempt(relation, replace(step, rule=Rule.REVIEW_ROLE))


def _judged(relation: Relation, reading: Reading, relations: Sequence[Relation], options: Options) -> Attempt:
    link, notation = relation.link, notation_for(reading.grounds.notation, reading.formula)
    goal = respelled(relation, notation).link.statement
    if goal.sign not in COMPARISONS:
        return Attempt(relation, reason=relation.step.reason)
    if broken := next((side for side in (goal.lhs, goal.rhs) if isinstance(side, s.Broken)), None):
        return Attempt(relation, reason="; ".join([*notation.refusals, broken.cause]))
    if goal != link.statement and bare(goal.lhs) == bare(goal.rhs):
        return Attempt(relation, reason="that meaning of its notation makes both sides the same")
    earlier = relations[: relations.index(relation)]
    used = [
        each
        for each in relations_at(reading.grounds.used, relations)
        if (each in earlier or (each.link.formula is not link.formula and _defines(each)))
        and not each.step.verdict.is_finding
        and not any(
            repeats(as_chain(respelled(each, notation).link.statement), form) for form in (goal, as_chain(goal))
        )
    ]
    setting, result = setting_for(relation, reading.grounds, used, notation, options).passing(goal)
    if not result.passed:
        return Attempt(relation, reason="; ".join([*setting.refusals, result.reason]))
    step = result.passing_step(link)
    reason = f"{step.reason}, under the reviewer's reading"
    return Attempt(
        relation, replace(step, reason=reason, reading=setting.explained(step.reading), rule=Rule.REVIEW_READING)
    )


def _defines(relation: Relation) -> bool:
    """Whether it is the likes of "where z = Wx", which a step may use though it comes later."""
    link = relation.link
    return link.is_first and (link.statement.sign == "in" or bool(learning.head_of(link.left.node, relation.scope)))
