"""The densities that the notes give: by a formula, a named law, a complement, a model, or Bayes' rule."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from derivation.meaning import customs, densities, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.names import CONSTANTS, ZERO, Mention, Name, items_of, letter_of
from derivation.meaning.probability import events, laws
from derivation.meaning.probability.arguments import (
    as_run,
    parted,
    slot_value,
)
from derivation.meaning.probability.calls import ONE_LAW, applied, calls_in, densities_in, is_density
from derivation.meaning.probability.event_tables import determined
from derivation.meaning.probability.spellings import WrittenLaw, is_divergence
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.remembering import remembered
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.terms import ONE

_LOGARITHMS = (s.Word("log"), s.Word("ln"))


@remembered
def _relates_densities(scope: Scope, sides: tuple[s.Node, ...]) -> bool:
    """Whether both sides have densities of their own, so that the step is likelier a law than a calculation."""

    def has_any(side: s.Node) -> bool:
        below = calls_in([node.sub for node in s.walk(side) if isinstance(node, s.Script) and node.sub])
        own = (call for call in calls_in([side]) if call not in below)
        return any(is_density(scope, *call) or is_divergence(*call) for call in own)

    return len(set(sides)) == 2 and all(map(has_any, sides))


def is_by_formulas(reader: Reader) -> bool:
    """Whether this reading takes densities for the formulas that the notes give, and not for any densities."""
    usual = PLAUSIBLE if _relates_densities(reader.scope, reader.progress.sides) else NATURAL
    return reader.ask("densities", None, {"as defined": usual}, {"by the laws": PLAUSIBLE - usual}) == "as defined"


def named_law(scope: Scope, head: Mention, fence: s.Fence) -> tuple[Assumption, WrittenLaw] | None:
    """The X ~ Poisson(a) that gives P(X = k), or p(x), a formula."""
    (subject, *others), conditions = parted(fence)
    named = scope.survey.mention(subject.sides[0] if isinstance(subject, s.Relation) else subject)
    if others or not named or named.powers or events.is_compound(subject) or head.name.letter not in ONE_LAW:
        return None
    for assumption in reversed(scope.assumptions):
        said = assumption.content
        if not isinstance(said, Statement) or said.sign != "sim" or scope.is_stale(assumption.place):
            continue
        own, law = scope.survey.mention(said.lhs), laws.law_in(said.rhs, is_sure=True)
        is_typical = (
            own
            and len(own.indices) == len(named.indices)
            and all(letter_of(each) in customs.INDEX for each in own.indices)
        )
        if (
            own
            and own.name.stem == named.name.stem
            and (own.indices in ((), named.indices) or (is_typical and not _has_index(scope, said.rhs)))
        ):
            is_given = all(scope.survey.names(each) <= scope.survey.names(said.rhs) for each in conditions)
            return (assumption, law) if law and is_given and law.key != "categorical" else None
    return None


def _has_index(scope: Scope, node: s.Node) -> bool:
    return any(name.arity for name in scope.survey.names(node))


def _density_law(scope: Scope, head: Mention, fence: s.Fence) -> tuple[Assumption, WrittenLaw] | None:
    """A uniform law may be one of whole numbers, and its formula holds nowhere outside them."""
    found = named_law(scope, head, fence)
    return found if found and found[1].key not in ("uniform", "equally-likely") else None


def is_determined(scope: Scope, node: s.Node) -> bool:
    """Whether a named law, or the probabilities of other events, give the density in this expression a value."""

    def is_given(head: s.Node, fence: s.Fence) -> bool:
        named = scope.survey.mention(head)
        assert named
        return bool(
            determined(scope, head, fence) or _density_law(scope, named, fence) or _complement(scope, named, fence)
        )

    return any(is_given(*call) for call in densities_in(scope, [node]))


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


def _by_other_events(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    if not (found := determined(reader.scope, head, fence)) or not is_by_formulas(reader):
        return None
    value, premises = found
    if not all(reader.scope.is_in_view(each.place) for each in premises):
        reader.doubt("the probabilities that were given before may have lapsed", Gap.LAW, Gravity.GRAVE)
    reader.progress.definitions.update(dict.fromkeys(premises))
    return constant(sympy.Rational(value.numerator, value.denominator))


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


def has_formula(scope: Scope, head: Mention, fence: s.Fence) -> bool:
    return bool(
        densities.is_defined(scope, head, fence) or _modelled(scope, head, fence) or _density_law(scope, head, fence)
    )


def _members(scope: Scope, data: s.Node) -> Iterator[tuple[s.Node, s.Node]]:
    """Each x_i with a law that the data x or D may consist of, with the sign of a product over all of them."""
    whole = scope.survey.mention(run.template if (run := as_run(data)) else data)
    heads = (
        items_of(found[0].head or s.Empty())[-1] for name, found in scope.definitions.items() if name.font == "density"
    )
    stated = (each.nodes[0] for each in scope.assumptions if getattr(each.content, "sign", "") == "sim")
    for member in (*stated, *(each.items[0] for each in heads if isinstance(each, s.Fence))) if whole else ():
        named = scope.survey.mention(member)
        limits = (
            scope.survey.limits.get(letter_of(named.indices[0]) or "") if named and len(named.indices) == 1 else None
        )
        if whole and named and limits and (whole.name.letter == "D" or whole.name.stem == named.name.stem):
            yield member, s.Script(s.Operator("prod"), s.Relation((named.indices[0], limits[0]), ("=",)), limits[1])


def _likelihood_and_prior(scope: Scope, head: s.Node, fence: s.Fence) -> s.Node | None:
    """The p(w) p(x | w) of p(w | x), if the notes give both. The likelihood may be that of a sample."""
    named, (subjects, conditions) = scope.survey.mention(head), parted(fence)
    prior = applied(head, subjects)
    if not (named and conditions and has_formula(scope, named, prior[1])):
        return None
    if has_formula(scope, named, (likelihood := applied(head, conditions, subjects))[1]):
        return s.Juxtaposition((*prior, *likelihood))
    for member, product in _members(scope, conditions[0]) if len(conditions) == 1 else ():
        if has_formula(scope, named, (own := applied(head, [member], subjects))[1]):
            return s.Juxtaposition((*prior, product, *own))
    return None


def is_posterior(scope: Scope, node: s.Node) -> bool:
    return any(_likelihood_and_prior(scope, *call) for call in densities_in(scope, [node]))


def _is_up_to_a_factor(goal: Statement, density: s.Node) -> bool:
    """Whether the step gives the density by a proportion, or its logarithm with a constant term."""
    first, *rest = items_of(goal.lhs)
    is_logged = first in _LOGARITHMS and tuple(rest) == items_of(density)
    has_constant = any(isinstance(each, s.Word) and each.text.lower() in CONSTANTS for each in s.children(goal.rhs))
    return (goal.sign == "propto" and goal.lhs == density) or (is_logged and has_constant)


def _by_bayes(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    """In a proportion, a posterior is the likelihood times the prior."""
    goal = reader.progress.goal
    if not (goal and _is_up_to_a_factor(goal, s.Juxtaposition((head, fence)))):
        return None
    product = (
        None
        if _relates_densities(reader.scope, (goal.lhs, goal.rhs))
        else _likelihood_and_prior(reader.scope, head, fence)
    )
    return reader.read(product) if product and is_by_formulas(reader) else None


def given_value(reader: Reader, head: s.Node, fence: s.Fence) -> Draft | None:
    named = reader.scope.survey.mention(head)
    assert named
    known = (
        _by_other_events(reader, head, fence)
        or by_formula(reader, named, fence)
        or _by_model(reader, named, fence)
        or _by_complement(reader, named, fence)
    )
    return known or _by_bayes(reader, head, fence)
