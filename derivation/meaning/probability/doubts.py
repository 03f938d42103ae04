"""What the notes may know of the densities in a step that the step itself does not show."""

from dataclasses import replace

from derivation import terms as t
from derivation.meaning import customs
from derivation.meaning.context import Reader
from derivation.meaning.probability.calls import densities_in
from derivation.meaning.reasons import Gap, Gravity, Loss
from derivation.syntax.latex import unparse
from derivation.terms.distributions import law_of
from derivation.terms.typeset import latex


def _densities(node: t.Node) -> list[t.Density]:
    return [each for each in t.subterms(node) if isinstance(each, t.Density)]


def _outcomes(side: t.Term) -> set[t.Outcome]:
    return {each for each in t.subterms(side) if isinstance(each, t.Outcome)}


def _only_in(side: t.Term, other: t.Term) -> list[str]:
    """The quantities that the other side lacks, and those that only this side has a density of at some value."""
    totals = (each for each in t.subterms(side) if isinstance(each, t.Total | t.Mean))
    bound = {each for total in totals for each in t.outcomes_of(total.over)}
    subjects = {each for density in _densities(side) for each in density.subjects if isinstance(each, t.Outcome)}
    missing = {each.quantity for each in _outcomes(side)} - {each.quantity for each in _outcomes(other)}
    elsewhere = {each.quantity for each in subjects - bound - _outcomes(other) if not each.indices}
    return sorted(each.name for each in missing | elsewhere)


def _is_general(relation: t.Proposition, side: t.Term, other: t.Term) -> bool:
    """Whether a relation to a number can only be meant of every law: a bound at 0, or that a density sums to 1."""
    if not (isinstance(other, t.Constant) and other.value in (0, 1)) or not t.holds_any(side, t.Total, t.Mean):
        return False
    if isinstance(relation, t.Relation) and relation.sign in t.ORDERS:
        return bool(other.value == 0 and any(getattr(each, "function", "") == "log" for each in t.subterms(side)))
    return bool(other.value == 1 and isinstance(side, t.Total) and isinstance(side.operand, t.Density))


def _doubt_sides(reader: Reader, relation: t.Proposition) -> None:
    left, right = relation.lhs, relation.rhs
    if not (_densities(left) and _densities(right)):
        side, other = (left, right) if _densities(left) else (right, left)
        if not _is_general(relation, side, other):
            label = latex(_densities(side)[0])
            reader.doubt(f"nothing that was read gives a formula for {label}", Gap.LAW, Gravity.GRAVE, symbol=label)
        return
    is_order = getattr(relation, "sign", "=") != "="
    if (own := _only_in(left, right)) and (theirs := _only_in(right, left)):
        why = f"nothing that was read says how {own[0]} on one side is related to {theirs[0]} on the other"
        reader.doubt(why, Gap.DESCRIPTION, Gravity.GRAVE)
    if is_order and not t.holds_any(relation, t.Total, t.Mean):
        reader.doubt("an inequality between probabilities may be a condition", Gap.LAW, Gravity.GRAVE)
    laws = [{_law(each) for each in _densities(side)} for side in (left, right)]
    unusual = [each for each in laws[0] | laws[1] if each != "p" and each not in customs.APPROXIMATION]
    is_apart = laws[0].isdisjoint(laws[1]) or (unusual and len(laws[0] | laws[1]) > 1)
    if is_apart or (laws[0] != laws[1] and not is_order):
        why = f"nothing that was read says how the law {max(unusual or laws[0] | laws[1])} is related to the others"
        reader.doubt(why, Gap.LAW, Gravity.GRAVE if is_apart else Gravity.SLIGHT)
    letters = {unparse(head)[0] == "p" for head, _ in densities_in(reader.scope, reader.progress.sides)}
    if len(letters) > 1 and laws[0] == laws[1] == {"p"}:
        reader.doubt("p and P are read as one law", Gap.LAW, Gravity.GRAVE)


def _law(density: t.Density) -> str:
    """Q_i is one law for each i, but q_1 and q_2 are two."""
    return density.name + "".join(f"_{each}" for each in density.indices if each.is_number)


def _trust_integrands(reader: Reader, relation: t.Proposition) -> None:
    """A function that both sides average is meant to be any, so not knowing it is only a slight doubt."""
    left, right = (
        {name for each in t.subterms(side) if isinstance(each, t.Total | t.Mean) for name in t.unknown_names(each)}
        for side in (relation.lhs, relation.rhs)
    )
    doubts = (
        replace(each, gravity=Gravity.SLIGHT) if each.gap is Gap.FUNCTION and each.symbol in left & right else each
        for each in reader.progress.doubts
    )
    reader.progress.doubts = dict.fromkeys(doubts)


def _with_named_laws(facts: tuple[t.Fact, ...]) -> set[str]:
    stated = (each for fact in facts for each in t.subterms(fact.proposition))
    return {each.args[0].name for each in stated if isinstance(each, t.Normal | t.Distributed)}


def _doubt_law(reader: Reader, goal: t.Distributed, facts: tuple[t.Fact, ...]) -> None:
    lawful = _with_named_laws(facts)
    if lawful.isdisjoint(t.unknown_names(goal.subject)):
        reader.doubt("no law is known of what it is made from", Gap.LAW, Gravity.GRAVE)
    elif any(lawful & t.unknown_names(each) for each in goal.parameters):
        reader.doubt("the law has random parameters, so it may be a conditional one", Gap.LAW, Gravity.GRAVE)


def doubt_densities(reader: Reader, goal: t.Proposition, facts: tuple[t.Fact, ...]) -> None:
    for each in t.subterms(goal):
        if isinstance(each, t.Distributed):
            _doubt_law(reader, each, facts)
    gathered = reader.progress.probability
    lawful = _with_named_laws(facts)
    for name in (each for each in gathered.moved if each not in lawful):
        reader.weaken(f"the law of {name} is held fixed", Loss.DEPENDENCE)
    for base in gathered.merged():
        reader.weaken(f"the variables with the letter {base} all have one law", Loss.NOTATION)
    relations = [each for each in t.subterms(goal) if isinstance(each, t.Relation | t.Proportional | t.UpToConstant)]
    for relation in [each for each in relations if _densities(each)][-1:]:
        if not reader.progress.strict:  # in a claim, an unknown law is any law
            _doubt_sides(reader, relation)
        _trust_integrands(reader, relation)
        if gathered.formulas:
            label = latex(_densities(relation)[0])
            reader.doubt(f"nothing that was read gives a formula for {label}", Gap.LAW, Gravity.GRAVE, symbol=label)
        slots = [slot for density in gathered.densities for slot in density.slots] + gathered.bound
        wholes, members = ({slot.base for slot in slots if bool(slot.indices) is each} for each in (False, True))
        for base in sorted(wholes & members)[:1]:
            reader.doubt(f"it is not said how {base} is made of its members", Gap.DESCRIPTION, Gravity.GRAVE)
    if t.holds_any(goal, t.Total, t.Mean) and gathered.formulas and not any(map(law_of, t.subterms(goal))):
        reader.doubt("it is not said where the formula of the density holds, so it is taken everywhere", Gap.LAW)
