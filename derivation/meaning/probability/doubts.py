"""What the notes may know of the densities in a step that the step itself does not show."""

from dataclasses import replace

from derivation import terms as t
from derivation.meaning import customs
from derivation.meaning.context import Reader
from derivation.meaning.reasons import Gap, Gravity
from derivation.terms.distributions import law_of
from derivation.terms.typeset import latex


def _densities(node: t.Node) -> list[t.Density]:
    return [each for each in t.subterms(node) if isinstance(each, t.Density)]


def _quantities(side: t.Term) -> set[t.Quantity]:
    return {each.quantity for each in t.subterms(side) if isinstance(each, t.Outcome)}


def _subjects(side: t.Term) -> set[t.Quantity]:
    """The quantities that a density is of, and that nothing sums over."""
    totals = (each for each in t.subterms(side) if isinstance(each, t.Total | t.Mean))
    bound = {each.quantity for total in totals for each in t.outcomes_of(total.over)}
    return {each.quantity for density in _densities(side) for each in t.outcomes_of(density.subjects)} - bound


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
    own, theirs = _subjects(left) - _quantities(right), _subjects(right) - _quantities(left)
    if own and theirs:
        first, second = (min(each.name for each in some) for some in (own, theirs))
        reader.doubt(f"nothing that was read says how {first} is related to {second}", Gap.DESCRIPTION, Gravity.GRAVE)
    laws = [{each.name for each in _densities(side)} for side in (left, right)]
    for law in sorted(laws[0] ^ laws[1])[:1]:
        is_free = laws[0] & laws[1] and all(each[0] in customs.APPROXIMATION for each in laws[0] ^ laws[1])
        gravity = Gravity.SLIGHT if is_free else Gravity.GRAVE
        if not (is_free and getattr(relation, "sign", "") in t.ORDERS):
            reader.doubt(f"nothing that was read says how the law {law} is related to the others", Gap.LAW, gravity)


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


def _doubt_law(reader: Reader, goal: t.Distributed, facts: tuple[t.Fact, ...]) -> None:
    stated = (each for fact in facts for each in t.subterms(fact.proposition))
    lawful = {each.args[0].name for each in stated if isinstance(each, t.Normal | t.Distributed)}
    if lawful.isdisjoint(t.unknown_names(goal.subject)):
        reader.doubt("no law is known of what it is made from", Gap.LAW, Gravity.GRAVE)
    elif any(lawful & t.unknown_names(each) for each in goal.parameters):
        reader.doubt("the law has random parameters, so it may be a conditional one", Gap.LAW, Gravity.GRAVE)


def doubt_densities(reader: Reader, goal: t.Proposition, facts: tuple[t.Fact, ...]) -> None:
    for each in t.subterms(goal):
        if isinstance(each, t.Distributed):
            _doubt_law(reader, each, facts)
    gathered = reader.progress.probability
    relations = [each for each in t.subterms(goal) if isinstance(each, t.Relation | t.Proportional | t.UpToConstant)]
    for relation in [each for each in relations if _densities(each)][-1:]:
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
