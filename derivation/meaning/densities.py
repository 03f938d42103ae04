"""Densities such as p(y | x): which definition one means, and else the laws that relate one to another."""

from itertools import pairwise
from typing import NamedTuple

from derivation import terms as t
from derivation.meaning.choices import NATURAL, PLAUSIBLE
from derivation.meaning.context import Draft, Reader, scalar
from derivation.meaning.definitions import definition_of, expand
from derivation.meaning.faults import Unreadable
from derivation.meaning.indices import integer
from derivation.meaning.names import Mention, Name, bare, letter_of, unbolded
from derivation.meaning.reasons import Gap, Gravity
from derivation.meaning.scope import Scope
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

LETTERS = frozenset(("p", "P", "q", "Pr"))
_CONDITIONING = frozenset(("|", "||", ";"))
_GIVEN, _INDEXED = r" \mid ", r"_\cdot"


class _Parts(NamedTuple):
    """Of the name p(y | x, w): `p(y`, and x and w."""

    subject: str
    conditions: frozenset[str]

    @classmethod
    def of(cls, density: Name) -> "_Parts":
        subject, _, conditions = density.letter[:-1].partition(_GIVEN)
        return cls(subject, frozenset(conditions.replace(_GIVEN, ",").split(",")) - {""})


def is_density(scope: Scope, name: Name, fence: s.Fence) -> bool:
    """A density is named by its arguments too: p(x) and p(y) are two functions."""
    if scope.parameters_of(name):
        return False
    if name.letter in LETTERS and "||" in fence.separators:
        return True
    if "|" in fence.separators or any(isinstance(item, s.Relation) for item in fence.items):
        return True
    is_letter = name.letter in LETTERS and not name.is_bold and not scope.is_bound(name)
    return is_letter and "array" not in scope.survey.uses[name] and all(map(scope.survey.mention, fence.items))


def density(scope: Scope, head: Mention, fence: s.Fence) -> Mention:
    """The density as a name, whose indices are those of its arguments."""
    pieces, indices = [], list(head.indices)
    for item, separator in zip(fence.items, (*fence.separators, ""), strict=True):
        for side in item.sides if isinstance(item, s.Relation) else (item,):
            named = scope.survey.mention(side)
            if letter_of(side) in scope.survey.indices or (isinstance(side, s.Number) and side is not item):
                pieces.append(r"\cdot")
                indices.append(side)
            elif named and not named.powers:
                name = named.name.plain if pieces else named.name
                pieces.append(name.latex + (_INDEXED if named.indices else ""))
                indices += named.indices
            else:
                pieces.append(unparse(side))
            pieces.append("=")
        pieces[-1] = _GIVEN if separator in _CONDITIONING else separator
    label = f"{head.name.latex}({''.join(pieces)})"
    return Mention(Name(label, "density", arity=len(indices)), tuple(indices))


def value(reader: Reader, head: Mention, fence: s.Fence) -> Draft:
    is_related = reader.progress.relates_densities and not reader.expanding
    if (
        is_related
        and reader.ask("densities", None, {"as defined": NATURAL}, {"by the laws": PLAUSIBLE}) == "by the laws"
    ):
        return _quotient(reader, head, fence)
    named = density(reader.scope, head, fence)
    indices = tuple(integer(reader, index) for index in named.indices)
    for name in _synonyms(reader.scope, named.name):
        if definition := definition_of(reader, name, indices):
            if name != named.name:
                reader.doubt(f"{named.name.latex} may not be {name.latex}")
            return expand(reader, definition, indices)
    if instance := _of_members(reader, named.name, fence):
        return instance
    reader.progress.guesses += 1
    reader.doubt(
        f"nothing that was read gives a formula for {named.name.latex}", Gap.LAW, Gravity.GRAVE, symbol=named.name.latex
    )
    arguments = [reader.read(side) for side in _variables(reader, fence.items) if not isinstance(side, s.Dots)]
    arguments += reader.parameters_in(head.name)
    return scalar(lambda: _positive(named.name.letter, [each.term for each in arguments], indices))


def _positive(label: str, arguments: list[t.Term], indices: tuple[t.Index, ...]) -> t.Term:
    """An unknown function that is never zero or less, so that it has a logarithm."""
    return t.Apply("exp", t.Opaque(rf"\log {label}", 1, 1, arguments, indices))


def _variables(reader: Reader, items: tuple[s.Node, ...]) -> list[s.Node]:
    sides = [bare(item.sides[0] if isinstance(item, s.Relation) else item) for item in items]
    return [side for side in sides if letter_of(side) not in reader.scope.survey.indices]


def _synonyms(scope: Scope, name: Name) -> list[Name]:
    """This density, and the defined ones that differ only by conditions that stand in their formula anyway."""
    own = _Parts.of(name)
    found = [name]
    for other, (definition, *_) in scope.definitions.items():
        if other.font == "density" and other.arity == name.arity and _Parts.of(other).subject == own.subject:
            held = {each.plain.latex for each in scope.closure(scope.survey.names(definition.body))}
            extra = {
                each.removesuffix(_INDEXED).removesuffix("^2") for each in own.conditions - _Parts.of(other).conditions
            }
            found += [other] * (other != name and extra <= held)
    return found


def _of_members(reader: Reader, name: Name, fence: s.Fence) -> Draft | None:
    """p(y_i | x_i), by the definition of p(y | x)."""
    members = [(named, item) for item in fence.items if (named := reader.scope.survey.mention(item)) and named.indices]
    if not members or name.arity != sum(len(named.indices) for named, _ in members):
        return None
    for general in _synonyms(reader.scope, Name(name.letter.replace(_INDEXED, ""), "density")):
        definition = definition_of(reader, general, ())
        held = reader.scope.closure(reader.scope.survey.names(definition.body)) if definition else frozenset()
        if definition and all(named.name.whole in held and named.name not in held for named, _ in members):
            return expand(reader, definition, (), {named.name.whole: reader.read(item) for named, item in members})
    return None


def _quotient(reader: Reader, head: Mention, fence: s.Fence) -> Draft:
    """A conditional density as a quotient of joint ones. A parameter that no density is of, is fixed throughout."""
    cut = next((at for at, each in enumerate(fence.separators) if each in _CONDITIONING), len(fence.items)) + 1
    events = tuple(map(unbolded, fence.items))
    met = reader.progress.densities
    met.add((events[:cut], events[cut:]))
    named = [(at, side) for at in range(len(events)) for side in _variables(reader, fence.items[at : at + 1])]
    drafts = {events[at]: reader.read(side) for at, side in named if reader.scope.survey.mention(side)}
    indices, parameters = tuple(reader.indices.values()), reader.parameters_in(head.name)

    def varying(some: tuple[s.Node, ...]) -> frozenset[s.Node]:
        subjects = {event for subject, _ in met for event in subject}
        return frozenset(each for each in some if each in subjects or not _is_parameter(each))

    def joint(some: frozenset[s.Node]) -> t.Term:
        ordered = sorted(some, key=unparse)
        label = f"{head.name.latex}({','.join(map(unparse, ordered))})"
        arguments = [drafts[each].term for each in ordered if each in drafts] + [each.term for each in parameters]
        return _positive(label, arguments, indices) if ordered else t.Constant(1)

    def build() -> t.Term:
        if len({(subject, varying(given)) for subject, given in met}) < len(met):
            raise Unreadable("two densities differ only in a parameter")
        if fixed := [unparse(each) for each in events if each not in varying(events)]:
            reader.remark(f"{', '.join(fixed)} is read as fixed in every density")
        return t.Div(joint(varying(events)), joint(varying(events[cut:])))

    return scalar(build)


def _is_parameter(node: s.Node) -> bool:
    """A Greek letter, a model or the inputs, which authors write in some densities and leave out of others."""
    letter = s.walk(node)[isinstance(node, s.Script)]
    return isinstance(letter, s.Symbol) and (len(letter.letter) > 1 or letter.letter in "xXM")


def are_related(scope: Scope, sides: tuple[s.Node, s.Node]) -> bool:
    """Whether a step has three densities or more, as the product rule and Bayes' rule have."""
    products = [node.items for side in sides for node in s.walk(side) if isinstance(node, s.Juxtaposition)]
    found = {
        (head, fence)
        for items in products
        for head, fence in pairwise(items)
        if isinstance(fence, s.Fence) and (named := scope.survey.mention(head)) and named.name.letter in LETTERS
    }
    return len(found) > 2 and all(is_density(scope, Name("p"), fence) for _, fence in found)
