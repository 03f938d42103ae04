"""A density as it is written: by the formula that the notes give for it, or else under an unknown law."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from derivation import terms as t
from derivation.meaning import customs, densities, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import CONSTANTS, ZERO, Mention, Name, bare, items_of, letter_of, subscripts
from derivation.meaning.probability import events, laws
from derivation.meaning.probability.arguments import (
    named_in,
    parted,
    slot_of,
    slot_value,
    variables_in,
    with_definitions,
)
from derivation.meaning.probability.spellings import WrittenLaw, is_divergence
from derivation.meaning.probability.state import Slot, Written
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.scope import Assumption, Scope, Statement
from derivation.meaning.tokens import fence_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.terms import ONE

Call = tuple[s.Node, s.Fence]
_ONE_LAW = frozenset(("p", "P", "Pr", "Prob", "prob"))


def calls_in(nodes: Sequence[s.Node]) -> list[Call]:
    """Each name that stands before brackets, with them."""
    products = (node.items for each in nodes for node in s.walk(each) if isinstance(node, s.Juxtaposition))
    pairs = (pair for items in products for pair in pairwise(items))
    return list(dict.fromkeys((head, fence) for head, after in pairs if (fence := fence_of(after))))


def is_density(scope: Scope, head: s.Node, fence: s.Fence) -> bool:
    named = scope.survey.mention(head)
    return bool(named and fence.items and _may_be_law(named, fence) and densities.is_density(scope, named.name, fence))


def _may_be_law(named: Mention, fence: s.Fence) -> bool:
    letter = named.name.letter
    is_slope = "'" in named.name.sup and "|" not in fence.separators
    return letter in customs.LAW and not is_slope and (fence.open == "(" or letter in _ONE_LAW - {"p"})


def densities_in(scope: Scope, nodes: Sequence[s.Node]) -> list[Call]:
    return [call for call in calls_in(nodes) if is_density(scope, *call)]


def behind_step(reader: Reader) -> list[s.Node]:
    """The sides of the step, and the definitions of the names in them."""
    return with_definitions(reader.scope, reader.progress.probability.sides)


def _relates_densities(reader: Reader) -> bool:
    """Whether both sides have densities of their own, so that the step is likelier a law than a calculation."""

    def has_any(side: s.Node) -> bool:
        below = calls_in([node.sub for node in s.walk(side) if isinstance(node, s.Script) and node.sub])
        own = (call for call in calls_in([side]) if call not in below)
        return any(is_density(reader.scope, *call) or is_divergence(*call) for call in own)

    sides = reader.progress.probability.sides
    return len(set(sides)) == 2 and all(map(has_any, sides))


def is_by_formulas(reader: Reader) -> bool:
    """Whether this reading takes densities for the formulas that the notes give, and not for any densities."""
    usual = PLAUSIBLE if _relates_densities(reader) else NATURAL
    return reader.ask("densities", None, {"as defined": usual}, {"by the laws": PLAUSIBLE - usual}) == "as defined"


def named_law(scope: Scope, head: Mention, fence: s.Fence) -> tuple[Assumption, WrittenLaw] | None:
    """The X ~ Poisson(a) that gives P(X = k), or p(x), a formula."""
    (subject, *others), conditions = parted(fence)
    named = scope.survey.mention(subject.sides[0] if isinstance(subject, s.Relation) else subject)
    if others or not named or named.powers or events.is_compound(subject) or head.name.letter not in _ONE_LAW:
        return None
    for assumption in reversed(scope.assumptions):
        said = assumption.content
        if not isinstance(said, Statement) or said.sign != "sim" or scope.is_stale(assumption.place):
            continue
        own, law = scope.survey.mention(said.lhs), laws.law_in(said.rhs, is_sure=True)
        if own and own.name.stem == named.name.stem and own.indices in ((), named.indices):
            is_given = all(scope.survey.names(each) <= scope.survey.names(said.rhs) for each in conditions)
            return (assumption, law) if law and is_given and law.key != "categorical" else None
    return None


def _density_law(scope: Scope, head: Mention, fence: s.Fence) -> tuple[Assumption, WrittenLaw] | None:
    """A uniform law may be one of whole numbers."""
    found = named_law(scope, head, fence)
    return found if found and found[1].key != "uniform" else None


def is_determined(scope: Scope, node: s.Node) -> bool:
    """Whether a named law, or the probability of its complement, gives the density in this expression a value."""
    heads = ((scope.survey.mention(head), fence) for head, fence in densities_in(scope, [node]))
    return any(head and (_density_law(scope, head, fence) or _complement(scope, head, fence)) for head, fence in heads)


def _by_named_law(reader: Reader, head: Mention, fence: s.Fence) -> Draft | None:
    if not (found := _density_law(reader.scope, head, fence)):
        return None
    (assumption, law), subject = found, fence.items[0]
    reader.remark(f"{assumption.text}{assumption.place}")
    return laws.density(reader, law, reader.read(subject.sides[-1] if isinstance(subject, s.Relation) else subject))


def by_formula(reader: Reader, head: Mention, fence: s.Fence) -> Draft | None:
    if not (_density_law(reader.scope, head, fence) or densities.is_defined(reader.scope, head, fence)):
        return None
    if not is_by_formulas(reader):
        return None
    gathered = reader.progress.probability
    before = len(gathered.densities)
    found = densities.defined(reader, head, fence) or _by_named_law(reader, head, fence)
    if found and len(gathered.densities) == before:
        gathered.formulas.append(head.name.letter)
    return found


def _complement(scope: Scope, head: Mention, fence: s.Fence) -> s.Fence | None:
    """The arguments of the P(A | B) that the notes give, for P(not A | B)."""
    first, *others = fence.items
    opposites = events.complements(first) if head.name.letter != "p" and fence.separators[:1] != (",",) else []
    fences = (replace(fence, items=(opposite, *others)) for opposite in opposites)
    return next((each for each in fences if densities.is_defined(scope, head, each)), None)


def _by_complement(reader: Reader, head: Mention, fence: s.Fence) -> Draft | None:
    found = (own := _complement(reader.scope, head, fence)) and by_formula(reader, head, own)
    return operations.added(reader, [constant(ONE), operations.negated(found)]) if found else None


def _modelled(scope: Scope, head: Mention, fence: s.Fence) -> tuple[Name, WrittenLaw] | None:
    """The Gaussian law that y = X w + e gives to p(y | w), with the name y."""
    subjects, conditions = parted(fence)
    named = scope.survey.mention(subjects[0]) if len(subjects) == 1 and conditions else None
    model = next(iter(scope.definitions.get(named.name, ())), None) if named and head.name == Name("p") else None
    if not (named and model and isinstance(model.body, s.Sum)) or model.indices != named.indices:
        return None
    said = (each.content for each in scope.assumptions if isinstance(each.content, Statement))
    stated = {each.lhs: each.rhs for each in said if each.sign == "sim"}
    mean, noise = s.Sum(model.body.terms[:-1], model.body.signs[:-1]), model.body.terms[-1]
    law = laws.law_in(stated[noise]) if noise in stated and mean.terms else None
    if not (law and law.key == "normal" and law.parameters[0] == ZERO):
        return None
    is_given = all(each in conditions for each in s.walk(mean) if each in stated)
    return (named.name, law._replace(parameters=(mean, law.parameters[1]))) if is_given else None


def _by_model(reader: Reader, head: Mention, fence: s.Fence) -> Draft | None:
    if not (found := _modelled(reader.scope, head, fence)) or not is_by_formulas(reader):
        return None
    name, law = found
    reader.remark(f"the density of {name.latex} is that of its model{reader.scope.definitions[name][0].place}")
    return laws.density(reader, law, slot_value(reader, fence.items[0]))


def _likelihood_and_prior(scope: Scope, head: s.Node, fence: s.Fence) -> list[s.Fence]:
    """The arguments of the p(x | w) and the p(w) of p(w | x), if the notes give both by formulas."""
    named, (subjects, conditions) = scope.survey.mention(head), parted(fence)
    parts = [applied(head, conditions, subjects)[1], applied(head, subjects)[1]] if conditions else []
    is_known = named and all(
        densities.is_defined(scope, named, each) or _modelled(scope, named, each) for each in parts
    )
    return parts if is_known else []


def is_posterior(scope: Scope, node: s.Node) -> bool:
    return any(_likelihood_and_prior(scope, *call) for call in densities_in(scope, [node]))


def _is_up_to_a_factor(goal: Statement, density: s.Node) -> bool:
    """Whether the step gives the density by a proportion, or its logarithm with a constant term."""
    first, *rest = items_of(goal.lhs)
    is_logged = first in (s.Word("log"), s.Word("ln")) and tuple(rest) == items_of(density)
    has_constant = any(isinstance(each, s.Word) and each.text.lower() in CONSTANTS for each in s.children(goal.rhs))
    return (goal.sign == "propto" and goal.lhs == density) or (is_logged and has_constant)


def _by_bayes(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """In a proportion, a posterior is the likelihood times the prior."""
    goal, named = reader.progress.probability.goal, reader.scope.survey.mention(head)
    if not (goal and named and _is_up_to_a_factor(goal, s.Juxtaposition((head, fence)))):
        return None
    parts = [] if _relates_densities(reader) else _likelihood_and_prior(reader.scope, head, fence)
    factors = [found for each in parts if (found := by_formula(reader, named, each) or _by_model(reader, named, each))]
    return operations.multiplied(reader, factors) if len(factors) == 2 else None


def value(reader: Reader, head: s.Node, fence: s.Fence) -> Draft:
    named = reader.scope.survey.mention(head)
    assert named
    known = by_formula(reader, named, fence) or _by_model(reader, named, fence) or _by_complement(reader, named, fence)
    return known or _by_bayes(reader, head, fence) or unknown(reader, head, fence)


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
    step = behind_step(reader)
    compounds = (
        item for _, fence in densities_in(reader.scope, step) for item in fence.items if events.is_compound(item)
    )
    simple = (reader.scope.survey.mention(each) for item in compounds for each in events.event_of(item).simple)
    sums = (
        each.sub
        for side in step
        for each in s.walk(side)
        if isinstance(each, s.Script) and isinstance(each.base, s.Operator)
    )
    is_summed = any(sub and named.name.stem in {each.stem for each in reader.scope.survey.names(sub)} for sub in sums)
    is_plain = named.name.is_capital and not (named.indices or named.name.font or named.name in reader.arguments)
    is_usual = is_probability and is_plain and named.name.letter not in customs.RANDOM_VARIABLE and not is_summed
    return is_usual or any(each and each.name == named.name for each in simple)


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
    if gathered.goal and gathered.goal.sign in t.ORDERS:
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
    name = named.name if is_label else named.name._replace(sub="")
    is_probability = name.letter in _ONE_LAW - {"p"}
    law = (name._replace(letter="p", font="") if name.letter in _ONE_LAW else name).latex
    indices = tuple(integer(reader, index) for index in named.indices) if is_label or name.sup else ()
    names = dict(zip(fence.items, quantities, strict=False))
    subjects, conditions = parted(fence)
    if any(isinstance(each, s.Label) for each in (*subjects, *conditions)):
        raise Unreadable("a distribution is named here, and not applied", at=fence.span)
    stated = [each for each in (*subjects, *conditions) if _is_event(reader, each, is_probability)]

    def plain(nodes: list[s.Node]) -> list[Slot]:
        slots = [slot_of(reader, each, names.get(each)) for each in nodes if each not in stated]
        for slot in slots if is_probability else ():
            slot.kind = slot.kind or t.DISCRETE
        return slots

    def over(nodes: list[s.Node], others: list[Slot], given: list[Slot]) -> Draft:
        ways = events.cases([events.event_of(each) for each in nodes if each in stated])
        if not ways:
            return scalar(lambda: t.Constant(0))
        slots = ([events.event_slot(reader, *each) for each in way.items()] for way in ways)
        return operations.added(reader, [of_slots(reader, each + others, given, law, indices) for each in slots])

    own, given = plain(subjects), plain([*conditions, *(each for each in parameters if each not in conditions)])
    supposed = events.cases([events.event_of(each) for each in conditions if each in stated])
    simple = {each for node in subjects if node in stated for each in events.event_of(node).simple}
    if len(supposed) == 1 and simple.isdisjoint(supposed[0]):
        return over(subjects, own, [events.event_slot(reader, *each) for each in supposed[0].items()] + given)
    return operations.divided(reader, over(subjects + conditions, own, given), over(conditions, [], given))


def applied(head: s.Node, subjects: Sequence[s.Node], conditions: Sequence[s.Node] = ()) -> Call:
    separators = (",",) * (len(subjects) - 1) + ("|",) * bool(conditions) + (",",) * (len(conditions) - 1)
    return head, s.Fence("(", ")", (*subjects, *conditions), separators)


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


def step_has_densities(reader: Reader) -> bool:
    return bool(densities_in(reader.scope, behind_step(reader)))
