"""A density as it is written: by the formula that the notes give for it, or else under an unknown law."""

from collections.abc import Callable, Sequence

from derivation import terms as t
from derivation.meaning import customs, densities, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import Mention, Name, bare, letter_of, subscripts
from derivation.meaning.probability import events
from derivation.meaning.probability.arguments import (
    named_in,
    parted,
    slot_of,
    variables_in,
    with_definitions,
)
from derivation.meaning.probability.calls import ONE_LAW, applied, behind_step, densities_in
from derivation.meaning.probability.given_densities import given_value
from derivation.meaning.probability.related_events import related_event
from derivation.meaning.probability.state import Slot, Written
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Statement
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse


def value(reader: Reader, head: s.Node, fence: s.Fence) -> Draft:
    return given_value(reader, head, fence) or unknown(reader, head, fence)


def _is_parameter(reader: Reader, node: s.Node) -> bool:
    named = reader.scope.survey.mention(node)
    return named is not None and named.name.letter in customs.LAW_PARAMETER


def _subscript(reader: Reader, head: s.Node, fence: s.Fence) -> tuple[list[s.Node], list[Name], bool]:
    """The parameters of p_theta, the quantities of p_{Y|X}, and whether the subscript is part of the law's name."""
    sub = head.sub if isinstance(head, s.Script) else None
    parts = () if sub is None else subscripts(bare(sub))
    if all(_is_parameter(reader, each) for each in parts):
        return list(parts), [], False
    names = [named.name for each in parts if (named := reader.scope.survey.mention(each)) and not named.indices]
    own = [named.name.stem for each in fence.items if (named := named_in(reader, each))]
    are_variables = all(each.is_capital and each.letter in customs.RANDOM_VARIABLE for each in names)
    if len(names) == len(parts) == len(fence.items) and (are_variables or [each.stem for each in names] == own):
        return [], names, False
    return [], [], True


def _is_event(reader: Reader, node: s.Node, is_probability: bool) -> bool:
    named = reader.scope.survey.mention(bare(node))
    if named is None or events.is_compound(node):
        return events.is_compound(node)
    sides = reader.progress.sides
    is_summed = named.name.stem in _summed_stems(reader.scope, sides)
    is_plain = named.name.is_capital and not (named.indices or named.name.font or named.name in reader.arguments)
    is_usual = is_probability and is_plain and named.name.letter not in customs.RANDOM_VARIABLE and not is_summed
    return is_usual or named.name in _combined_events(reader.scope, sides)


@remembered
def _summed_stems(scope: Scope, sides: tuple[s.Node, ...]) -> set[Name]:
    """Of the names under the operators of a step, or of the definitions behind it."""
    scripts = (each for side in with_definitions(scope, sides) for each in s.walk(side) if isinstance(each, s.Script))
    limits = (each.sub for each in scripts if each.sub and isinstance(each.base, s.Operator))
    return {name.stem for sub in limits for name in scope.survey.names(sub)}


@remembered
def _combined_events(scope: Scope, sides: tuple[s.Node, ...]) -> set[Name]:
    """The names from which a step, or a definition behind it, makes unions, intersections or complements."""
    items = (item for _, fence in densities_in(scope, with_definitions(scope, sides)) for item in fence.items)
    simple = (each for item in items if events.is_compound(item) for each in events.event_of(item).simple)
    return {named.name for each in simple if (named := scope.survey.mention(each))}


def _may_be_left_out(density: Written, parameter: Slot) -> bool:
    """A parameter is written in some densities and not in others, and the inputs are left out of a prior."""
    is_prior = all(each.name.letter in customs.LAW_PARAMETER for each in density.subjects)
    letter = parameter.name.letter
    return letter in customs.HYPERPARAMETER or (is_prior and letter in customs.INPUT)


def _prepare(reader: Reader) -> None:
    """What holds of all the densities in the reading."""
    gathered, progress = reader.progress.probability, reader.progress
    progress.guesses += 1
    gathered.remark, gathered.may_guess_values = reader.remark, not progress.strict
    if progress.goal and progress.goal.sign in t.ORDERS:
        gathered.default_kind = reader.ask("densities of", None, {t.CONTINUOUS: NATURAL}, {t.DISCRETE: PLAUSIBLE})
    usual = PLAUSIBLE if progress.varies else NATURAL
    if reader.ask("densities' parameters", None, {"as written": PLAUSIBLE - usual}, {"shared": usual}) == "shared":
        gathered.fixes = _may_be_left_out


def of_slots(
    reader: Reader, subjects: list[Slot], conditions: list[Slot], law: str = "p", indices: tuple[t.Index, ...] = ()
) -> Draft:
    _prepare(reader)
    gathered, written = reader.progress.probability, Written(law, indices, subjects, conditions)
    gathered.densities.append(written)
    return scalar(lambda: gathered.term(written))


def unknown(reader: Reader, head: s.Node, fence: s.Fence) -> Draft:
    named = reader.scope.survey.mention(head)
    assert named
    parameters, quantities, is_label = _subscript(reader, head, fence)
    name = densities.law_letter(reader.scope, named.name if is_label else named.name._replace(sub=""), fence)
    is_probability = name.letter in ONE_LAW - {"p"}
    law = (name._replace(letter="p", font="") if name.letter in ONE_LAW else name).latex
    indices = tuple(integer(reader, index) for index in named.indices) if is_label or name.sup else ()
    names = dict(zip(fence.items, quantities, strict=False))
    subjects, conditions = parted(fence)
    if any(isinstance(each, s.Label) and each not in events.RESULTS for each in (*subjects, *conditions)):
        raise Unreadable("a distribution is named here, and not applied", at=fence.span)
    stated = [each for each in (*subjects, *conditions) if _is_event(reader, each, is_probability)]

    def plain(nodes: list[s.Node]) -> list[Slot]:
        slots = [slot_of(reader, each, names.get(each)) for each in nodes if each not in stated]
        for slot in slots if is_probability else ():
            slot.kind = slot.kind or t.DISCRETE
        return slots

    def over(nodes: list[s.Node], others: list[Slot], given: list[Slot]) -> Draft:
        ways = events.cases([related_event(reader, each) for each in nodes if each in stated])
        if not ways:
            return scalar(lambda: t.Constant(0))
        slots = ([events.event_slot(reader, *each) for each in way.items()] for way in ways)
        return operations.added(reader, [of_slots(reader, each + others, given, law, indices) for each in slots])

    own, given = plain(subjects), plain([*conditions, *(each for each in parameters if each not in conditions)])
    supposed = events.cases([related_event(reader, each) for each in conditions if each in stated])
    simple = {each for node in subjects if node in stated for each in related_event(reader, node).simple}
    if len(supposed) == 1 and simple.isdisjoint(supposed[0]):
        return over(subjects, own, [events.event_slot(reader, *each) for each in supposed[0].items()] + given)
    return operations.divided(reader, over(subjects + conditions, own, given), over(conditions, [], given))


def independence(
    reader: Reader, groups: Sequence[Sequence[s.Node]], given: Sequence[s.Node]
) -> Callable[[], t.Proposition]:
    """The equation which says that these groups are independent, given the others, in the step's own letters."""
    if len(groups) < 2:
        raise Unreadable("it is not said which members of the family are independent")
    calls = densities_in(reader.scope, behind_step(reader))
    head = next((own for own, _ in calls if unparse(own) in ("P", r"\Pr", r"\mathbb{P}")), s.Symbol("p"))
    written = [each for _, fence in calls for each in fence.items if not events.is_compound(each)]

    def spelt(node: s.Node) -> s.Node:
        named = named_in(reader, node)
        alike = (
            each for each in written if named and (own := named_in(reader, each)) and own.name.stem == named.name.stem
        )
        free = [each for each in alike if not isinstance(each, s.Relation) or letter_of(each.sides[-1])]
        return free[0] if named and not named.indices and free else node

    def of(nodes: Sequence[s.Node]) -> Draft:
        return unknown(reader, *applied(head, list(map(spelt, nodes)), list(map(spelt, given))))

    whole = of([each for group in groups for each in group])
    product = operations.multiplied(reader, [of(group) for group in groups])
    return lambda: t.equal(whole.term, product.term)


def stated_independence(reader: Reader, statement: Statement) -> Callable[[], t.Proposition] | None:
    """Of the sign of orthogonality, where it has a condition or speaks of the densities of the step."""
    right = statement.rhs
    is_conditional = isinstance(right, s.Sequence) and "|" in right.separators
    if not (is_conditional or reader.progress.probability.densities):
        return None
    second, given = (
        parted(s.Fence("(", ")", right.items, right.separators)) if isinstance(right, s.Sequence) else ([right], [])
    )
    groups = ([each for node in nodes for each in variables_in(node)] for nodes in ([statement.lhs], second))
    return independence(reader, list(groups), given)


def of_other_function(reader: Reader, head: Mention, fence: s.Fence) -> Draft:
    """L(theta | x) or Q(theta | theta'), which have a bar and are no densities."""
    if found := densities.is_defined(reader.scope, head, fence) and densities.defined(reader, head, fence):
        return found
    label = densities.density(reader.scope, head, fence).name.latex
    reader.progress.guesses += 1
    reader.doubt(f"nothing that was read gives a formula for {label}", Gap.FUNCTION, Gravity.GRAVE, symbol=label)
    slots = [slot_of(reader, each) for nodes in parted(fence) for each in nodes]
    if any(slot.run for slot in slots):
        raise Unreadable("a function of a list with dots is not supported", at=fence.span)
    indices = [integer(reader, index) for index in head.indices]
    return scalar(lambda: t.Opaque(label, 1, 1, [slot.value() for slot in slots], indices))
