"""Which variables are random, where an expectation is written and the notes do not say.

To take a variable for random assumes the least of it. To take it for a constant needs support: the notes call it
fixed, the step itself takes it out of an expectation, or it is a constant by custom.
"""

from collections.abc import Iterator

from derivation import terms as t
from derivation.meaning import customs
from derivation.meaning.context import Reader
from derivation.meaning.names import Name
from derivation.meaning.qualities import PROBABILISTIC
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.meaning.records import Assumption, Statement
from derivation.meaning.sources import dependence_on, doubt_constant, held_fixed
from derivation.syntax.latex import syntax as s
from derivation.syntax.prose.cues import Quality
from derivation.terms import Claim, Fact, Node
from derivation.terms.moment_orders import AVERAGES
from derivation.terms.traversal import subterms_outside


def guessed_randomness(reader: Reader, claim: Claim) -> tuple[Fact, ...]:
    """A fact for each variable that is taken to be random, although the claim does not say so."""
    propositions = (claim.goal, *(fact.proposition for fact in claim.facts))
    averages = [node for each in propositions for node in _averages(each)]
    if not averages:
        return ()
    for size in (
        each.value for average in _averages(claim.goal) for each in t.children(average) if isinstance(each, t.Constant)
    ):
        if size.is_Symbol:
            reader.weaken(f"{size} is not random, although a moment of it is written", Loss.NOTATION)
    for limit in _random_limits(reader, claim):
        reader.weaken(f"the limit {limit} is not random", Loss.NOTATION)
    names = reader.progress.names
    inside = {each.name: each for average in averages for each in t.variables(average)}
    fixed = {label for label in inside if label in names and held_fixed(reader.scope, names[label], or_constant=True)}
    declared = random_names(claim)
    random = declared | (_by_use(reader, claim, averages, declared) - fixed)
    sources = [names[label] for label in sorted(random) if label in names]
    for label in (label for label in inside if label in names and label not in random | fixed):
        link = dependence_on(reader.scope, names[label], sources)
        if link and (link.is_certain or not link.on):
            random.add(label)
        elif link:
            only_if = f"{label} is not random, although it may depend on what is{link.place}"
            reader.weaken(only_if, Loss.RANDOMNESS, symbol=label, place=link.place, directive=f"fixed {label}")
    written = {each.name for average in _averages(claim.goal) for each in t.variables(average)}
    if constants := sorted(label for label in written - random if label in names):
        reader.remark(f"{', '.join(constants)} {'is' if len(constants) == 1 else 'are'} read as not random")
    for label in constants:
        _weaken_if_variate(reader, inside[label], is_fixed=label in fixed)
        doubt_constant(reader, names[label], sources)
    for label in sorted((random - declared) & {each.name for each in outside_averages(claim.goal)} & names.keys()):
        if names[label].letter in customs.CONSTANT.set | customs.FACTOR.set and not reader.progress.strict:
            reader.doubt(f"{label} may be a constant", Gap.NOTATION, Gravity.GRAVE, directive=f"fixed {label}")
    guessed = (variable for label, variable in inside.items() if label in random - declared)
    return tuple(Fact(any_member_random(variable), f"{variable.name} is random") for variable in guessed)


def _random_limits(reader: Reader, claim: Claim) -> list[str]:
    """The limits of sums and products under an average that the notes call random, or give a law."""
    under = (each for average in _averages(claim.goal) for each in t.subterms(average))
    limits = {str(each) for node in under if isinstance(node, t.Sum | t.Product) for each in node.high.free_symbols}
    said = (each for each in reader.scope.assumptions if limits and not reader.scope.is_stale(each.place))
    subjects = (reader.scope.survey.mention(each) for assumption in said for each in _called_random(assumption))
    return sorted(limits & {each.name.latex for each in subjects if each})


def _called_random(assumption: Assumption) -> tuple[s.Node, ...]:
    said = assumption.content
    if isinstance(said, Statement):
        return (said.lhs,) if said.sign == "sim" else ()
    return said.subjects if said.quality in PROBABILISTIC else ()


def _weaken_if_variate(reader: Reader, constant: t.Var, *, is_fixed: bool) -> None:
    """What is called random, or is a number such as X, stays random although the step takes it out of an average."""
    scope, name = reader.scope, reader.progress.names[constant.name]
    is_variate = name.letter in customs.VECTOR and not name.is_bold and constant.shape == t.SCALAR
    is_variate |= any(each.quality == Quality.RANDOM and name in scope.names_in(each) for each in scope.assumptions)
    is_given = any(name.letter.lower() == each.letter.lower() for each in _conditions(reader))
    if is_variate and not (is_fixed or is_given or reader.progress.strict):
        label = constant.name
        reader.weaken(f"{label} is not random", Loss.RANDOMNESS, symbol=label, directive=f"fixed {label}")


def _conditions(reader: Reader) -> Iterator[Name]:
    return (name for node in reader.progress.law or () for name in reader.scope.survey.names(node))


def _by_use(reader: Reader, claim: Claim, averages: list[Node], declared: set[str]) -> set[str]:
    """The variables that stand alone under an average, or only under averages."""
    strict, names = reader.progress.strict, reader.progress.names
    propositions = (claim.goal, *(fact.proposition for fact in claim.facts))
    outside = {variable.name for proposition in propositions for variable in outside_averages(proposition)}
    alone = _alone(averages)
    found = _alone([average for fact in claim.facts for average in _averages(fact.proposition)]) | (alone - outside)
    if strict and declared:
        return found
    for average in averages:
        inside = t.variables(average)
        own = [each for each in inside if each.name not in outside or each.name in declared | found]
        if not strict and any(each.name in declared | alone for each in inside):
            written = set(_written(average))
            own = [
                each
                for each in own
                if each.name in declared | alone or not _is_fixed_by_custom(each, names.get(each.name), each in written)
            ]
        found |= {each.name for each in own or inside}
    if not reader.progress.law:  # what is conditioned on comes out of an expectation, although it is random
        nearby = reader.scope.survey.of_section(reader.scope.place.section).uses
        averaged = (
            label for label, name in names.items() if name.letter not in customs.CONSTANT and "averaged" in nearby[name]
        )
        found.update(averaged)
    return found


def _averages(node: Node) -> list[Node]:
    return [each for each in t.subterms(node) if isinstance(each, AVERAGES)]


def _alone(averages: list[Node]) -> set[str]:
    return {operand.name for node in averages for operand in t.children(node) if isinstance(operand, t.Var)}


def random_names(claim: Claim) -> set[str]:
    return {
        variable.name for fact in claim.facts for node in t.subterms(fact.proposition) for variable in _declared(node)
    }


def all_random(claim: Claim) -> Claim:
    """The goal with no fact but which variables are random."""
    said = random_names(claim)
    chosen = {each.name: each for each in t.variables(claim.goal) if each.name in said}
    facts = tuple(Fact(any_member_random(variable), f"{name} is random") for name, variable in chosen.items())
    return Claim(claim.goal, facts)


def any_member_random(variable: t.Var) -> t.Proposition:
    return t.Random(t.Var(variable.name, *variable.shape, [1] * len(variable.indices)))


def _is_fixed_by_custom(variable: t.Var, name: Name | None, is_written: bool) -> bool:
    """Whether it is the b of aX + b, the mu of mu + e, a new input x_*, or a matrix or parameter of an estimator."""
    if (
        name
        and not name.accents
        and (name.letter in customs.LOCATION_OR_SCALE or (name.letter, name.sub) == ("x", "*"))
    ):
        return True
    if is_written:
        return name is not None and name.is_bare and name.letter in customs.CONSTANT
    return t.ONE not in variable.shape or (name is not None and name.letter in customs.ESTIMATED)


def _written(node: Node) -> Iterator[t.Var]:
    if isinstance(node, t.Var):
        yield node
    elif not isinstance(node, t.Named):
        for child in t.children(node):
            yield from _written(child)


def _declared(node: Node) -> tuple[t.Var, ...]:
    if isinstance(node, t.Independent):
        return node.variables
    if isinstance(node, t.Distributed):
        return (node.subject,) if isinstance(node.subject, t.Var) else ()
    return (node.variable,) if isinstance(node, t.Random | t.Normal) else ()


def outside_averages(node: Node) -> list[t.Var]:
    return [each for each in subterms_outside(node, *AVERAGES) if isinstance(each, t.Var)]
