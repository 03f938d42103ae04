"""The laws of a plan, read as terms, with something that stands for each of their variables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import permutations

import sympy

from derivation import terms as t
from derivation.frozen import frozen
from derivation.meaning import customs, operations
from derivation.meaning.analysis.approximations import with_values
from derivation.meaning.analysis.bound import infinity
from derivation.meaning.analysis.sequences import as_powers
from derivation.meaning.context import Draft, Reader, constant
from derivation.meaning.definitions import expand
from derivation.meaning.derivatives import stand_in
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer, new_range
from derivation.meaning.names import Name, items_of, letter_of
from derivation.meaning.probability import given_laws as given
from derivation.meaning.probability import laws
from derivation.meaning.probability.averaging import Density, Law, Masses, Model, Table, times, whole_number
from derivation.meaning.probability.given_laws import Form, GivenLaw, variable_in
from derivation.meaning.probability.plans import Part, Plan
from derivation.meaning.probability.supports import Ends, counted_range, range_of
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.records import Definition
from derivation.meaning.scope import Scope
from derivation.meaning.sizes import Unknown
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse
from derivation.syntax.prose.cues import Convention
from derivation.terms import ONE
from derivation.terms.distributions import LAWS
from derivation.terms.typeset import latex

_1 = t.Constant(1)
_COUNTER = "varkappa"
Build = Callable[[], list[Law]]


def key_of(reader: Reader, variable: s.Node) -> Name:
    named = reader.scope.survey.mention(variable)
    assert named
    return named.name.member(named.indices)


def _binding(reader: Reader, values: Iterable[tuple[s.Node, Draft]]) -> Reader:
    bound = {key_of(reader, variable): value for variable, value in values}
    indices = {letter: index for letter, index in reader.indices.items() if Name(letter) not in bound}
    return replace(reader, indices=indices, arguments={**reader.arguments, **bound})


def _in_its_letters(reader: Reader, part: Part, values: Sequence[Draft]) -> Reader:
    """For the formula of a law: its x stands for the variable, and the y of f(x | y) for what Y does."""
    bound = list(zip(part.law.letters, values, strict=False))
    for condition in part.law.conditions:
        names = [each for each in given.spellings(variable_in(condition)) if reader.scope.survey.mention(each)]
        if value := next(filter(None, (reader.arguments.get(key_of(reader, each)) for each in names)), None):
            letters = [each for each in getattr(condition, "sides", ()) if isinstance(each, s.Symbol)]
            bound += [(each, value) for each in (*names, *letters)]
    return _binding(reader, bound)


def _formula(reader: Reader, law: GivenLaw, body: s.Node) -> Draft:
    said = _definition(law)
    if any(each.text == said.text for each in reader.expanding):
        raise Unreadable("a law is given in terms of itself")
    kernel = items_of(body)[-1] if said.up_to_a_factor else body
    if (
        is_scaled(law)
        and (factor := normaliser(said))
        and reader.scope.survey.names(factor).isdisjoint(reader.scope.definitions)
    ):
        reader = _binding(reader, [(factor, constant(ONE))])
    own = said if kernel == said.body else replace(said, body=kernel)
    return operations.as_scalar(reader, expand(reader, own, ()), "a density")


def _ends(reader: Reader, ends: Ends) -> Callable[[], tuple[t.Term | None, t.Term | None]]:
    low, high = (None if each is None or infinity(each) else reader.read(each) for each in ends)
    return lambda: (low.term if low else None, high.term if high else None)


def _definition(law: GivenLaw) -> Definition:
    said = law.said[0]
    assert isinstance(said, Definition)
    return said


def _named(reader: Reader, part: Part, values: Sequence[Draft]) -> Build:
    written, (x,) = part.law.named, values
    assert written
    written = laws.as_meant(reader, written)
    laws.rely_on(reader, part.law.said[0], written)
    law, drafts = LAWS[written.key], laws.parameters(reader, written, x)

    def build() -> list[Law]:
        parameters = [each.term for each in drafts]
        assert law.support
        weight, support = law.at(x.term, *parameters), law.support(*parameters)
        if not support.is_whole:
            below = law.below(x.term, *parameters) if law.below else None
            return [Density(x.term, weight, support.low, support.high, below)]
        low, high = (None if end is None else whole_number(end) for end in (support.low, support.high))
        return [Masses(x.number, weight, low, high)]

    return build


def _range(scope: Scope, law: GivenLaw, order: Sequence[int]) -> tuple[s.Node, list[Ends] | None]:
    """A marginal or a conditional density takes its ends from the joint one."""
    body, ends = range_of(scope, _definition(law), [law.letters[at] for at in order])
    if ends == [Ends(None, None)] and law.conditions and (prior := given.law_for(scope, law.letters[0], (), ())):
        support = laws.continuous_support(prior.named) if prior.named else None
        ends = [Ends(*support)] if support else ends
    joints = (each for each in given.given_laws(scope) if {*law.letters} < {*each.letters})
    if (joint := next(joints, None)) is None or body != _definition(law).body:
        return body, ends
    is_inner = not {*law.conditions}.isdisjoint(joint.letters)
    letters = sorted(joint.letters, key=lambda each: (each in law.letters) != is_inner)
    both = range_of(scope, _definition(joint), letters)[1]
    return body, [both[not is_inner]] if both else ends


def _may_die_away(formula: s.Node) -> bool:
    """Whether it has an exponential, or a sum in a denominator, and so may hold on the whole line."""
    nodes = s.walk(formula)
    below = (x for each in nodes if isinstance(each, s.Fraction) for x in s.walk(each.denominator))
    return s.Word("exp") in nodes or s.Symbol("e") in nodes or any(isinstance(each, s.Sum) for each in below)


def _density(reader: Reader, part: Part, values: Sequence[Draft]) -> Build:
    """The variable that a condition holds is the outer one, and is left out."""
    held = [each.node is not None for each in values]  # it was read from a condition
    orders = sorted(permutations(range(len(values))), key=lambda order: held[order[0]])
    for order in orders[:1] if any(held) else orders:
        body, ends = _range(reader.scope, part.law, order)
        if ends:
            break
    if not ends or (Ends(None, None) in ends and not _may_die_away(body)):
        raise Unreadable("it is not said where the formula of the density holds")
    if Ends(None, None) in ends and is_scaled(part.law):
        reader.doubt("it is not said where the formula of the density holds", Gap.LAW, Gravity.GRAVE)
    weight, limits = _formula(reader, part.law, body), [_ends(reader, each) for each in ends]
    return lambda: [
        Density(values[at].term, weight.term if at == order[0] else _1, *own(), is_normalised=False)
        for at, own in zip(order, limits, strict=True)
    ]


def _cumulative(reader: Reader, part: Part, values: Sequence[Draft]) -> Build:
    said, (x,) = _definition(part.law), values
    body, ends = range_of(reader.scope, said, part.law.letters)
    formula, limits = _formula(reader, part.law, body), _ends(reader, ends[0] if ends else Ends(None, None))

    def build() -> list[Law]:
        below = formula.term if part.law.form is Form.BELOW else t.minus(_1, formula.term)
        return [Density(x.term, t.Derivative(below, x.term), *limits(), below=below, is_normalised=False)]

    return build


def _masses(reader: Reader, part: Part, values: Sequence[Draft]) -> Build:
    said, limits = _definition(part.law), []
    for letter in part.law.letters:
        if (ends := counted_range(said, letter)) is None:
            raise Unreadable("it is not said which values the formula of the probabilities is for")
        limits.append([None if each is None else integer(reader, each, is_size=True) for each in ends])
    weight = _formula(reader, part.law, reduce(as_powers, map(unparse, part.law.letters), said.body))
    return lambda: [
        Masses(k.number, _1 if at else weight.term, low, high, is_normalised=False)
        for at, (k, (low, high)) in enumerate(zip(values, limits, strict=True))
    ]


def _table(reader: Reader, part: Part, values: Sequence[Draft]) -> Build:
    said = [each for each in part.law.said if isinstance(each, Definition)]
    reader.progress.definitions.update(dict.fromkeys(said))
    rows = [list(map(reader.read, (*row[1], each.body))) for each in said if (row := given.row_of(each))]
    return lambda: [Table(tuple(each.term for each in values), tuple(tuple(x.term for x in row) for row in rows))]


def _extreme(reader: Reader, part: Part, values: Sequence[Draft]) -> Build:
    said, scope = _definition(part.law), reader.scope
    found = given.extreme_of(scope, said.body)
    assert found
    word, member, size = found
    law = given.law_for(scope, member, (), ())
    if not (law and law.form is Form.NAMED and given.are_independent(scope, [member])) or law.is_discrete:
        raise Unreadable("the law of a maximum is known only for independent members with one density")
    reader.remark(f"{said.text}{said.place}")
    one, n = _named(reader, Part(law, (member,)), values), reader.read(size)

    def build() -> list[Law]:
        (own,) = one()
        assert isinstance(own, Density)
        share = own.total(_1, [own.x]) if word == "max" else t.minus(_1, own.total(_1, [own.x]))
        weight, every = times(n.term, t.Power(share, t.minus(n.term, _1)), own.weight), t.Power(share, n.term)
        return [replace(own, weight=weight, below=every if word == "max" else t.minus(_1, every))]

    return build


def _unknown(reader: Reader, part: Part, values: Sequence[Draft]) -> Build:
    label, (x,) = f"F_{{{unparse(part.law.variables[0])}}}", values
    reader.doubt(f"nothing that was read gives a formula for {label}", Gap.LAW, Gravity.GRAVE, symbol=label)
    return lambda: [Density(x.term, t.Activation(label, 1, x.term), below=t.Activation(label, 0, x.term))]


_READ: dict[Form, Callable[[Reader, Part, Sequence[Draft]], Build]] = {
    Form.NAMED: _named,
    Form.DENSITY: _density,
    Form.MASSES: _masses,
    Form.BELOW: _cumulative,
    Form.ABOVE: _cumulative,
    Form.TABLE: _table,
    Form.EXTREME: _extreme,
    Form.UNKNOWN: _unknown,
}


def normaliser(said: Definition) -> s.Node | None:
    """The c of c x^2."""
    first = said.body
    while isinstance(first, s.Juxtaposition | s.Infix | s.Fraction | s.Cases):
        first = s.children(first)[0]
    is_once = s.walk(said.body).count(first) == 1 and first not in s.walk(said.head or said.body)
    return first if letter_of(first) in customs.CONSTANT_TERM and is_once else None


def is_scaled(law: GivenLaw) -> bool:
    """Whether its formula holds only up to a factor."""
    said = law.said[0] if law.said and law.form in (Form.DENSITY, Form.MASSES) else None
    return isinstance(said, Definition) and (said.up_to_a_factor or normaliser(said) is not None)


@frozen
class Setting:
    """`reader` reads what is averaged, and `model` builds the laws."""

    reader: Reader
    model: Callable[[], Model]

    def draft(self, like: Draft, take: Callable[[Model], t.Term]) -> Draft:
        def build() -> t.Term:
            term = take(model := self.model())
            self._note(model)
            return term

        return Draft(like.rows, like.cols, build)

    def _note(self, model: Model) -> None:
        granted = list(model.granted())
        for factor in model.signed:
            if all(each.lstrip("\\").split("_")[0] in customs.POSITIVE for each in t.unknown_names(factor)):
                granted += [t.Relation(">", factor, t.Constant(0))] * bool(t.unknown_names(factor))
            else:
                self.reader.doubt(f"the event depends on the sign of {latex(factor)}", Gap.ASSUMPTION, Gravity.SLIGHT)
        facts = (t.Fact(each, f"{latex(each)}, so that the event can happen") for each in granted)
        self.reader.progress.probability.granted.update(dict.fromkeys(facts))


def _stand_in(reader: Reader, law: GivenLaw) -> tuple[Reader, Draft]:
    if law.form is Form.TABLE or not law.is_discrete:
        return reader, stand_in(reader, constant(ONE))
    k = new_range(reader, _COUNTER, sympy.S.Zero, Unknown()).symbol
    return reader.binding({f"{_COUNTER} {k}": k}), constant(k)


def _may_be_approximated(reader: Reader) -> bool:
    goal = reader.progress.goal
    return goal is not None and goal.sign == "approx" and Convention.LIMIT_LAWS in reader.scope.conventions


def setting_of(reader: Reader, plan: Plan) -> Setting:
    held = {
        spelt: reader.read(each.sides[-1] if isinstance(each, s.Relation) else each)
        for each in plan.held
        for spelt in (given.spellings(variable_in(each))[0], variable_in(each))
    }
    inner, values = _binding(reader, held.items()), dict(held)
    for part in plan.parts:
        for variable in (each for each in part.variables if each not in held):
            inner, values[variable] = _stand_in(inner, part.law)
    inner = _binding(inner, values.items())
    of_laws = with_values(inner, _unwritten_parameters(reader))
    builds = []
    for part in plan.parts:
        if part.law.is_discrete and _may_be_approximated(reader):
            reader.doubt("another law may stand in for the exact one", Gap.LAW, Gravity.GRAVE)
        if part.law.said and not reader.scope.is_in_view(place := part.law.said[0].place) and place.line:
            reader.doubt(
                f"the law of {unparse(part.variables[0])} may have lapsed", Gap.LAW, Gravity.GRAVE, place=place
            )
        own = [values[each] for each in part.variables]
        builds.append(_READ[part.law.form](_in_its_letters(of_laws, part, own), part, own))
    is_divided = any(is_scaled(each.law) for each in plan.parts)
    return Setting(inner, partial(_model, reader, builds, list(held.values()), is_divided))


def _model(reader: Reader, builds: Sequence[Build], held: Sequence[Draft], is_divided: bool) -> Model:
    found = [law for build in builds for law in build()]
    sliced = [each for each in found if isinstance(each, Density) and any(each.x is value.term for value in held)]
    model = Model([each for each in found if each not in sliced], is_divided or bool(sliced))
    model.shared |= {each.latex for each in reader.progress.on_both_sides} | {
        each.x.name for each in sliced if isinstance(each.x, t.Var)
    }
    for law in sliced:
        model.in_range(law, law.x)
    return model


def _unwritten_parameters(reader: Reader) -> frozenset[Name]:
    """After "take p = 1/6", a step that has no p is about that value."""
    scope = reader.scope
    written = frozenset(each for each in reader.progress.written if each.letter not in ("P", "Pr"))
    return scope.closure(given.names_behind(scope, scope.closure(written))) - scope.closure(written)
