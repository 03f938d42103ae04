"""What the notes have said so far. It is kept as syntax and read afresh with each step, so no guess is final."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Any

from derivation.copying import replace
from derivation.frozen import cached_property, frozen
from derivation.meaning.choices import Answers, Question
from derivation.meaning.limits import MOST_MEMBERS
from derivation.meaning.names import Name, is_numeral
from derivation.meaning.records import (
    Assumption,
    Attribution,
    Declaration,
    Definition,
    Place,
    Statement,
    Trait,
)
from derivation.meaning.remembering import remembered
from derivation.meaning.survey import Survey
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Block, Directive
from derivation.syntax.prose.cues import Convention, Cues, Quality

_FRESH_PARAGRAPHS = 8  # after so many, a symbol may have been reused without a word
_EXAMPLE_PARAGRAPHS = 20
_FLEETING = (
    "old ",
    "definition",
    "solution",
    "densities",
    "held fixed",
    "example",
    "e^A",
)  # topics of questions that are asked anew at each step
_SECTIONS = 10
_ERA = 30  # sections, about a chapter
_SUPPOSED_PARAGRAPHS = 6
_NOTHING = frozenset[Any]()  # each empty set takes 200 bytes, and a record keeps its scopes
_ORDERS = {"<": "<", "<=": "<=", "=": "=", ">=": ">=", ">": ">", "!=": "<>"}  # the cases that each sign allows


def _is_replaced(old: Assumption, new: Assumption) -> bool:
    """By the same thing said again, by the other case of it, as x > 0 is by x < 0, or a law by a new one."""
    one, other = old.content, new.content
    if not (isinstance(one, Statement) and isinstance(other, Statement)) or one == other or old.place.by_directive:
        return one == other
    is_alike = (one.lhs, one.rhs, one.qualifiers) == (other.lhs, other.rhs, other.qualifiers)
    if one.sign == other.sign == "sim":
        return (one.lhs, one.qualifiers) == (other.lhs, other.qualifiers)
    cases = [set(_ORDERS.get(each.sign, "<=>")) for each in (one, other)]
    return is_alike and (cases[0].isdisjoint(cases[1]) or {one.sign, other.sign} == {"<=", ">="})


@frozen
class Unsupposed:
    """What stood before a supposition, and stands again once that has led to a contradiction."""

    assumptions: tuple[Assumption, ...]
    definitions: Mapping[Name, tuple[Definition, ...]]
    section: int
    is_firm: bool  # the notes said that they suppose it for a contradiction


@frozen
class Scope:
    survey: Survey
    place: Place = field(default_factory=Place)
    declarations: Mapping[Name, Declaration] = field(default_factory=dict)
    definitions: Mapping[Name, tuple[Definition, ...]] = field(default_factory=dict)  # the newest first
    assumptions: tuple[Assumption, ...] = ()
    lapsed: tuple[Assumption, ...] = ()  # they may still be meant, so they spare a step, but pass none
    supposing: Unsupposed | None = None
    settled: Answers = field(default_factory=dict)
    conventions: frozenset[Convention] = frozenset()
    traits: Mapping[Name, Mapping[Quality, Trait]] = field(default_factory=dict)
    values: tuple[Definition, ...] = ()  # the numbers that chains have ended in, which only a second look puts in
    is_nearby: bool = False  # old definitions have more likely lapsed than not
    varying: tuple[frozenset[Name], Place] | None = None  # what prose has said that an expression is a function of

    def at(self, block: Block, cues: Cues | None = None) -> "Scope":
        """The scope in which what this formula or directive says is recorded."""
        is_supposed = cues is not None and (cues.hedged or any(each.hedged for each in cues.attributes))
        place = Place(
            section=self.place.section,
            paragraph=self.place.paragraph,
            passage=self.place.passage,
            line=block.source.position(block.start)[0] if block.source.text else None,
            by_directive=isinstance(block, Directive),
            is_supposed=is_supposed,
            is_example=cues is not None and (cues.hedged or cues.is_example),
            is_temporary=is_supposed or (cues is not None and (cues.is_example or cues.is_temporary)),
            topics=cues.topics if cues else _NOTHING,
            proposed=isinstance(block, Directive) and block.proposed,
            span=s.Span(block.start, block.end),
            source=block.source,
        )
        return replace(self, place=place)

    def on_line(self, line: int | None) -> "Scope":
        return self if line == self.place.line else replace(self, place=replace(self.place, line=line))

    def trait(self, name: Name, quality: Quality) -> Trait | None:
        return self.traits.get(name, {}).get(quality)

    def recent_trait(self, name: Name, quality: Quality) -> Trait | None:
        """What was said nearby of the name in either weight, or of the whole that it is a part of."""
        for each in name.relatives:
            if each in self.traits and (found := self.traits[each].get(quality)) and not self.is_stale(found.place):
                return found
        return None

    def marking(
        self, names: Iterable[Name], quality: Quality, on: tuple[s.Node, ...] = (), *, is_certain: bool = True
    ) -> "Scope":
        trait = Trait(quality, self.place, on, is_certain)
        marked = {name: {**self.traits.get(name, {}), quality: trait} for name in sorted(names)}
        return replace(self, traits={**self.traits, **marked}) if marked else self

    def unmarking(self, names: Iterable[Name], *qualities: Quality) -> "Scope":
        """Without these traits, unless a directive gave them and only prose takes them back."""

        def stays(trait: Trait) -> bool:
            return trait.quality not in qualities or trait.place.by_directive > self.place.by_directive

        marked = sorted(name for name in names if not all(map(stays, self.traits.get(name, {}).values())))
        kept = {name: {key: each for key, each in self.traits[name].items() if stays(each)} for name in marked}
        return replace(self, traits={**self.traits, **kept}) if kept else self

    def obscuring(self, names: Iterable[Name]) -> "Scope":
        """After something was said here of these names that was not understood."""
        return self.marking(names, Quality.OBSCURE)

    def declaring(self, declaration: Declaration) -> "Scope":
        return replace(self, declarations={**self.declarations, declaration.name: declaration})

    def defining(self, definition: Definition) -> "Scope":
        """A rule for all members keeps the recent ones for single members, such as the start of a recurrence."""
        earlier = self.definitions.get(definition.name, ())
        if definition.general:
            earlier = tuple(
                each
                for each in earlier
                if not (each.general or self.is_stale(each.place))
                and all(isinstance(index, s.Number) for index in each.indices)
            )
        kept = [each for each in earlier if each.numbers != definition.numbers or each.indices != definition.indices]
        newest = (definition, *kept[: MOST_MEMBERS - 1])
        definitions = {**self.definitions, definition.name: newest}
        for primes in ("'", "''") if definition.parameters and not definition.name.sup else ():
            definitions.pop(definition.name._replace(sup=primes), None)  # the derivatives of the old function
        return replace(self, definitions=definitions)

    def assuming(self, assumption: Assumption) -> "Scope":
        """What a directive has assumed stays in force when the notes go on to say it themselves."""
        if any(other.place.by_directive and other.content == assumption.content for other in self.assumptions):
            return self
        replaced = [other for other in self.assumptions if _is_replaced(other, assumption)]
        ended = self.with_consequences([other for other in replaced if other.content != assumption.content])
        kept = (other for other in self.assumptions if other not in replaced and other not in ended)
        return replace(self, assumptions=(*kept, assumption))

    def with_consequences(self, assumptions: Iterable[Assumption]) -> list[Assumption]:
        """These, and what was drawn from them, which ends when they do."""
        found = list(assumptions)
        for each in self.assumptions if found else ():
            if each.premises and each not in found and any(other.text in each.premises for other in found):
                found.append(each)
        return found

    def settling(self, answers: Answers) -> "Scope":
        new = {
            question: answer
            for question, answer in answers.items()
            if self.settled.get(question) != answer and not question.topic.startswith(_FLEETING)
        }
        return replace(self, settled={**self.settled, **new}) if new else self

    def undefining(self, name: Name) -> "Scope":
        return replace(self, definitions={key: value for key, value in self.definitions.items() if key != name})

    def forgetting(self, name: Name) -> "Scope":
        """For a name that gets a new meaning: without what earlier paragraphs defined or assumed of it."""

        def stays(place: Place) -> bool:
            return place.by_directive or place.paragraph == self.place.paragraph

        definitions = {
            key: kept
            for key, all_of_it in self.definitions.items()
            if (kept := tuple(d for d in all_of_it if stays(d.place) or name not in {key, *self.survey.names(d.body)}))
        }
        assumptions = tuple(a for a in self.assumptions if stays(a.place) or name not in self.names_in(a))
        return replace(self, definitions=definitions, assumptions=assumptions)

    def in_next_passage(self) -> "Scope":
        return replace(self, place=replace(self.place, passage=self.place.passage + 1))

    def in_next_paragraph(self) -> "Scope":
        """A supposition such as "if A is symmetric" lapses after a few paragraphs."""
        place = replace(self.place, paragraph=self.place.paragraph + 1)

        def lapses(assumption: Assumption) -> bool:
            is_supposed = assumption.passing and isinstance(assumption.content, Attribution)
            return is_supposed and place.paragraph - assumption.place.paragraph > _SUPPOSED_PARAGRAPHS

        return replace(self, place=place, assumptions=tuple(each for each in self.assumptions if not lapses(each)))

    def in_next_section(self) -> "Scope":
        """Conditions lapse at once, and what prose said lapses after a few sections."""

        def lasts(each: Assumption) -> bool:
            return each.place.by_directive or not (each.passing or self.place.section - each.place.section >= _SECTIONS)

        lasting, lapsed = (tuple(filter(lasts, each)) for each in (self.assumptions, self.lapsed))
        place = replace(self.place, section=self.place.section + 1, passage=self.place.passage + 1)
        clear = self.unmarking(self.traits, Quality.OBSCURE)
        return replace(clear, assumptions=lasting, lapsed=lapsed, place=place)

    def nearby(self, *, keeping_shapes: bool) -> "Scope":
        """Without all that may have lapsed, and with no evidence from other sections."""
        return replace(
            self,
            survey=self.survey.of_section(self.place.section),
            declarations={
                name: each
                for name, each in self.declarations.items()
                if keeping_shapes or not self.is_stale(each.place)
            },
            is_nearby=True,
            assumptions=tuple(
                each
                for each in self.assumptions
                if (keeping_shapes and each.shapes_only) or not self.is_stale(each.place)
            ),
            settled={key: answer for key, answer in self.settled.items() if key.topic not in ("kind", "value of")},
        )

    def names_in(self, assumption: Assumption) -> frozenset[Name]:
        return frozenset().union(*map(self.survey.names, assumption.nodes))

    def is_bound(self, name: Name) -> bool:
        return name in self.declarations or name in self.definitions

    def parameters_of(self, name: Name) -> tuple[s.Node, ...]:
        """The parameters of a defined function, and none for any other name."""
        definitions = self.definitions.get(name, ())
        return (definitions[0].parameters or ()) if definitions else ()

    def differentiated(self, name: Name) -> tuple[Name, int] | None:
        """The defined function of one variable, and the order, of a derivative that primes or dots write."""
        order = len(name.sup) if not name.sup.strip("'") else 0
        order = order or {"dot": 1, "ddot": 2}.get("".join(name.accents), 0) * (not name.sup)
        if not order:
            return None
        function = name._replace(sup="", accents=() if not name.sup else name.accents)
        return (function, order) if len(self.parameters_of(function)) == 1 else None

    def has_met(self, name: Name) -> bool:
        """Whether the name has been declared, or used as a variable."""
        return name in self.declarations or Question("kind", name) in self.settled

    @remembered
    def has_a_value(self, name: Name) -> bool:
        """Whether a recent equation gives the name a number, so that it is no function and no sign."""
        newest = self.definitions.get(name, ())[:1]
        if any(is_numeral(each.body) and not (each.parameters or self.is_stale(each.place)) for each in newest):
            return True
        said = (each.content for each in self.assumptions if not self.is_stale(each.place))
        given = (each.lhs for each in said if isinstance(each, Statement) and each.sign == "=" and is_numeral(each.rhs))
        return any((named := self.survey.mention(each)) and named.name == name and not named.powers for each in given)

    def may_be_identity(self, name: Name) -> bool:
        """Whether it is an I, with or without a size, in a section that does not give that letter another value."""
        uses = self.survey.uses_by_section[self.place.section]
        return name.letter == "I" and not name.accents and bool(name.font or "quantity" not in uses[Name("I")])

    def is_stale(self, place: Place) -> bool:
        """Whether the author may since have reused the symbols of that place without saying so."""
        return not place.by_directive and (
            place.section != self.place.section
            or self.place.paragraph - place.paragraph > (1 if place.is_supposed else _FRESH_PARAGRAPHS)
        )

    def era(self, place: Place) -> int | None:
        """What was said in one era is kept or dropped together: a section, or all that lies a chapter back."""
        return place.section if self.place.section - place.section <= _ERA else None

    def is_in_view(self, place: Place) -> bool:
        """Whether a worked example may still be about what was given there. Each of its displays is a paragraph."""
        is_near = place.section == self.place.section and self.place.paragraph - place.paragraph <= _EXAMPLE_PARAGRAPHS
        return not self.is_stale(place) or (is_near and not place.is_supposed)

    def leads_to(self, node: s.Node, name: Name) -> bool:
        """Whether the expression mentions the name once its definitions are written out."""
        direct = self.survey.names(node)
        bodies = (each.body for other in self.closure(direct) for each in self.definitions.get(other, ()))
        return name in direct or any(name in self.survey.names(body) for body in bodies)

    @remembered
    def closure(self, names: frozenset[Name]) -> frozenset[Name]:
        """These names, and all that their definitions mention."""
        found, waiting = set(names), list(names)
        while waiting:
            new = self._defining_names(waiting.pop()) - found
            found |= new
            waiting += new
        return frozenset(found)

    @remembered
    def _defining_names(self, name: Name) -> set[Name]:
        """The defined names that may stand for this one, and all that their own definitions mention."""
        densities = self._densities().get(name.letter, ())
        unprimed = (name._replace(sup=""),) if name.sup.endswith("'") else (self.differentiated(name) or ())[:1]
        relatives = (*densities, *name.relatives, name.whole.capital, *unprimed)
        defined = {each for each in relatives if self.definitions.get(each)}
        return defined.union(*(self.survey.names_behind(each) for own in defined for each in self.definitions[own]))

    @remembered
    def _densities(self) -> Mapping[str, list[Name]]:
        """Those that are defined, by their first letter."""
        found: dict[str, list[Name]] = {}
        for each in self.definitions:
            if each.font == "density":
                found.setdefault(each.letter[0], []).append(each)
        return found

    @cached_property
    def samples(self) -> frozenset[Name]:
        """The families that are said to be independent, or are given a law."""
        said = (
            x for x in self.assumptions if x.quality == Quality.INDEPENDENT or getattr(x.content, "sign", "") == "sim"
        )
        found = frozenset(name for each in said for name in self.survey.names(each.nodes[0]) if name.arity == 1)
        return found or _NOTHING

    @cached_property
    def families(self) -> Mapping[Name, list[Definition]]:
        """The newest rules that define all members of a family, by its stem."""
        found: dict[Name, list[Definition]] = {}
        for name, (newest, *_) in self.definitions.items():
            if 0 < name.arity <= 2 and newest.general and newest.parameters is None:
                found.setdefault(name.stem, []).append(newest)
        return found

    @cached_property
    def identity(self) -> object:
        """Stands for this very scope in a key."""
        return object()
