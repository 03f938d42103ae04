"""Second looks at steps: one slip is one finding, an equivalence goes both ways, and a habit is a convention."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from derivation.errors import DerivationError
from derivation.meaning.derivatives import RIVAL_LAYOUT, leibniz
from derivation.meaning.faults import Mismatch
from derivation.meaning.names import Name, items_of
from derivation.meaning.readings import Goal
from derivation.meaning.reasons import Gravity
from derivation.meaning.records import Assumption, Attribution, Statement
from derivation.meaning.scope import Scope
from derivation.results import Verdict
from derivation.rules import rearrangement
from derivation.rules.arrays import shows_arrays
from derivation.rules.catalogue import Rule
from derivation.rules.judging import Effort, judge_step
from derivation.rules.links import Link
from derivation.rules.options import Options
from derivation.rules.outcomes import Result
from derivation.rules.records import Record
from derivation.syntax.latex import syntax as s

_HABIT = 4  # steps that fail alike
_REACH = 12  # how many links back a slip may lie that explains this one


def once(record: Record, earlier: Sequence[Record], options: Options) -> Record:
    """A link that fails only because of a slip that is already reported is no second finding."""
    outcome = record.decision.outcome
    if outcome is None or outcome.passed or not (record.decision.is_remark or outcome.result is Result.FAILED):
        return record
    previous = (
        earlier[-1].decision.outcome if earlier and earlier[-1].link.right.node is record.link.left.node else None
    )
    if previous and previous.result is outcome.result is Result.ILL_SHAPED:
        return _quieted(record, f"its shapes do not fit, as in the link on line {earlier[-1].link.line}")
    clashes = (each for each in earlier if each.decision.is_remark and _is_same_clash(each, record))
    if isinstance(outcome.fault, Mismatch) and (first := next(clashes, None)):
        return _quieted(record, f"its shapes do not fit, perhaps for the same reason as on line {first.link.line}")
    for slip in reversed([each for each in earlier[-_REACH:] if each.decision.is_remark]):
        if reason := _explained(record, slip, options):
            return _quieted(record, reason)
    return record


def _is_same_clash(first: Record, second: Record) -> bool:
    """Whether the same two named sizes clash in both, over a symbol that they share."""
    one, other = (each.decision.outcome and each.decision.outcome.fault for each in (first, second))
    if second.link.order or not (isinstance(one, Mismatch) and one.rigid and str(one) == str(other)):
        return False
    names = [Goal(each.link.statement).names(each.before) for each in (first, second)]
    return first.before.place.section == second.before.place.section and not names[0].isdisjoint(names[1])


def _quieted(record: Record, reason: str, rule: Rule = Rule.EARLIER_SLIP) -> Record:
    quiet = replace(record.link.step(Verdict.UNREAD, reason), cause=reason, rule=rule, set_aside=True)
    scope = record.before if record.is_finding else record.decision.scope
    return replace(record, decision=replace(record.decision, step=quiet, scope=scope, warning=None))


def _explained(record: Record, slip: Record, options: Options) -> str | None:
    link, wrong = record.link, slip.link
    where = f"the slip on line {wrong.line}"
    if link.left.node is wrong.right.node:
        bridge = replace(link.statement, lhs=wrong.statement.lhs)
        if wrong.statement.sign == "=" and _holds(bridge, record.before, link, options, Effort.FULL):
            return f"it starts from {where}; without that line, the chain is right"
    if not link.order and (link.left.node, link.right.node) == (wrong.left.node, wrong.right.node):
        return f"it repeats {where}"
    if _culprits(record) and _culprits(record) == _culprits(slip):
        return f"it repeats {where}"
    if not link.order and _blamed(record) & _blamed(slip) and record.before.place.section == slip.before.place.section:
        return f"its shapes do not fit, perhaps for the same reason as on line {wrong.line}"
    if link.order == "claim" or not record.decision.is_remark:
        return None
    if (
        record.decision.step.help
        and record.decision.step.help == slip.decision.step.help
        and link.left.node is wrong.right.node
    ):
        return f"it repeats {where}"
    if _culprits(record) or _culprits(slip) or wrong.statement.sign != "=":
        return None
    if rearrangement.starts_from(wrong.right.node, link, record.before):
        return f"it rearranges an equation that has {where}"
    if link.is_first and link.statement.lhs == wrong.statement.subject:
        follows = _holds(replace(link.statement, lhs=wrong.statement.rhs), record.before, link, options)
    else:
        supposed = record.before.assuming(Assumption(wrong.statement, wrong.text, record.before.place, passing=True))
        follows = link.is_first and _holds(link.statement, _with_only_condition(supposed), link, options)
    return f"it follows from {where}" if follows else None


def _with_only_condition(scope: Scope) -> Scope:
    *others, last = scope.assumptions
    return replace(
        scope, assumptions=(*(a for a in others if not a.passing or isinstance(a.content, Attribution)), last)
    )


def _holds(
    statement: Statement, scope: Scope, link: Link, options: Options, effort: Effort = Effort.SECOND_LOOK
) -> bool:
    try:
        return judge_step(
            Goal(statement),
            scope,
            seed=options.seed,
            strict=link.order == "claim",
            effort=Effort.FULL if link.order else effort,
        ).passed
    except (DerivationError, RecursionError):
        return False


def _blamed(record: Record) -> frozenset[Name]:
    """The names in the smallest of the factors that do not fit."""
    return min((record.before.survey.names(node) for node in _culprits(record) if node), key=len, default=frozenset())


def _culprits(record: Record) -> tuple[s.Node | None, ...]:
    fault = record.decision.outcome.fault if record.decision.outcome else None
    return tuple(node for node, _ in fault.culprits) if isinstance(fault, Mismatch) else ()


def both_ways(record: Record, earlier: Sequence[Record], options: Options) -> Record:
    """After a sign or a word of equivalence, the premise must follow from the conclusion too."""
    link, step = record.link, record.decision.step
    source = _said_to_be_equivalent(record, earlier) if step.verdict.is_pass and not link.order else None
    if source is None:
        return record
    outcome = judge_step(Goal(source.link.statement, link.statement), source.before, seed=options.seed)
    if outcome.judgement and outcome.passed:
        is_proved = step.verdict is outcome.judgement.verdict is Verdict.PROVED
        step = step if is_proved else replace(step, verdict=Verdict.TESTED, reason="both directions were tested")
    else:
        reason = "it follows from the line before, but the converse could not be shown"
        step = replace(link.step(Verdict.UNREAD, reason), rule=Rule.UNDECIDED)
    return replace(record, decision=replace(record.decision, step=step))


def _said_to_be_equivalent(record: Record, earlier: Sequence[Record]) -> Record | None:
    """The earlier step. Words may mean any, so for them it is the last one, and only if the pass rests on it."""
    link = record.link
    if link.chain.statement.join == s.Join.IFF and record.premise:
        return next(each for each in reversed(earlier) if each.link is record.premise)
    used = (each for each in earlier[-1:] if each.link.text in record.decision.step.uses)
    return next(used, None) if link.cues.is_equivalent and link.is_alone else None


def with_conventions(records: Sequence[Record]) -> list[Record]:
    """A rival convention that two steps need is the document's. One that a single step needs is a finding."""
    needs = [_rivals(record) for record in records]
    counts = Counter(rival for rivals in needs for rival in rivals)
    reviewed = []
    for record, rivals in zip(records, needs, strict=True):
        if (lone := [rival for rival in rivals if counts[rival] == 1]) and _needs_a_convention(record):
            step = replace(
                record.link.step(Verdict.CONDITIONAL, f"true only if {lone[0]}, which the notes do not say"),
                rule=Rule.CONVENTION,
                holds_if=lone[0],
                directive="layout rows" if lone[0] == RIVAL_LAYOUT else None,
                reading=record.decision.step.reading,
            )
            if record.link.is_in_a_chapter:
                decision = replace(record.decision, warning=record.link.warning(Rule.CONVENTION, step.reason))
            else:
                decision = replace(record.decision, step=step)
            record = replace(record, decision=decision)
        reviewed.append(record)
    return reviewed


def without_habits(records: Sequence[Record]) -> list[Record]:
    """Where several steps of a section are accused in the same undeclared letters, their notation was misread."""
    habits = [_habit(record) for record in records]
    counts = Counter(filter(None, habits))
    return [
        _quieted(record, f"{counts[habit]} steps fail alike, so a notation in them may be misread", Rule.HABIT)
        if habit and counts[habit] >= _HABIT
        else record
        for record, habit in zip(records, habits, strict=True)
    ]


def _habit(record: Record) -> tuple[object, ...] | None:
    scope, decision = record.before, record.decision
    if not decision.is_remark or record.link.order or decision.ruling is None:
        return None
    reading = decision.outcome and decision.outcome.reading
    letters = frozenset(name.letter for name in Goal(record.link.statement).names(scope))
    return (scope.place.section, letters) if letters and not (reading and reading.declarations) else None


def _needs_a_convention(record: Record) -> bool:
    """Whether a layout of arrays matters to the step, which it does not if the step may be about numbers.

    Nor does it to a chain rule, which books of either convention write with the outermost factor first.
    """
    factors = [item for node in s.children(record.link.right.node) for item in items_of(node)]
    is_chain_rule = len(factors) > 1 and all(map(leibniz, factors))
    reading = record.decision.outcome and record.decision.outcome.reading
    is_understood = not (reading and any(each.gravity is Gravity.GRAVE for each in reading.doubts))
    is_of_arrays = shows_arrays(record.link, record.before) or (record.link.has_new_symbols and is_understood)
    return is_of_arrays and not is_chain_rule


def _rivals(record: Record) -> tuple[str, ...]:
    outcome = record.decision.outcome
    return outcome.reading.rivals if outcome and outcome.passed and outcome.reading else ()
