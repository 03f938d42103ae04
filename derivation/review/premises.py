"""Which of a reviewer's premises the judges may take as known.

A premise is left out if it cannot be read, if it contradicts the notes, or if it only says the step again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from derivation.errors import DerivationError
from derivation.frozen import frozen
from derivation.meaning import directives, learning, records
from derivation.meaning.chains import COMPARISONS, chains
from derivation.meaning.names import UNIT, bare
from derivation.meaning.records import Assumption, Declaration, Statement
from derivation.meaning.scope import Scope
from derivation.review.anchors import Place, squeezed
from derivation.review.notation import ARROW, Notation, in_place_of
from derivation.review.proposals import Grounds, Premise
from derivation.review.rules_adapter import Relation, Trial, surveying, trial
from derivation.rules import Options
from derivation.syntax.latex import Macros, parse, unparse
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Directive, Source

_NOWHERE = Source(None, None, "")
_MOST_USED = 4  # equations taken from one line


@frozen
class Setting:
    """The scope of a relation with a proposal's grounds added."""

    relation: Relation
    options: Options
    premises: tuple[Premise, ...]
    used: tuple[Relation, ...]
    refusals: tuple[str, ...]  # why the other premises were left out
    notation: Notation
    held: Statement | None = (
        None  # the suspected relation, as written or as edited, where something is to follow from it
    )

    @cached_property
    def scope(self) -> Scope:
        scope = surveying(self.relation.scope, self.stated)
        for other in self.used:
            scope = holding(scope, as_chain(other.link.statement), other.link.line)
        for premise in self.premises:
            scope = _obeying(scope, premise, self.relation.link.formula.macros)
        return holding(scope, self.held, self.relation.link.line) if self.held else scope

    @property
    def stated(self) -> list[Statement]:
        """The relations in the premises."""
        scope, macros = self.relation.scope, self.relation.link.formula.macros
        return [said for premise in self.premises for said in _statements(premise, scope, macros)]

    @property
    def unsupported(self) -> list[Premise]:
        """The premises that cite neither a line that bears them out, nor another line that has their subject."""
        formula = self.relation.link.formula

        def is_elsewhere(place: Place | None) -> bool:
            return place is not None and (
                place.source is not formula.source or place.end <= formula.start or formula.end <= place.start
            )

        return [
            each
            for each in self.premises
            if not (each.is_on_its_line or (each.is_about_its_line and is_elsewhere(each.said)))
        ]

    def holding(self, statement: Statement) -> "Setting":
        return replace(self, held=statement)

    def without(self, used: Relation) -> "Setting":
        return replace(self, used=tuple(each for each in self.used if each is not used))

    def explained(self, reading: Sequence[str]) -> tuple[str, ...]:
        """How a step was read, with all that came from the review marked as such."""
        used = [f"{text_of(as_chain(each.link.statement))} (line {each.link.line})" for each in self.used]
        own = {squeezed(text) for text in (*used, *(each.text for each in self.premises))}
        return (
            *(line for line in reading if squeezed(line) not in own),
            *(f"the reviewer points to {text}" for text in used),
            *(f"the reviewer adds: {each} ({_origin(each)})" for each in self.premises),
            *(f"the reviewer reads {each.replace(ARROW, 'as', 1)}" for each in self.notation.said),
        )

    def test(self, statement: Statement) -> Trial:
        return trial(statement, surveying(self.scope, [statement]), self.options)

    def passing(self, statement: Statement) -> tuple["Setting", Trial]:
        """The statement's trial. If it passes, it is tried again without the premises that only say it again."""
        if not (first := self.test(statement)).passed:
            return self, first
        circular = next((each for each in reversed(self.premises) if self._is_circular(each, statement)), None)
        if circular is None:
            return self, first
        kept = tuple(each for each in self.premises if each is not circular)
        refusal = f"`{circular}` assumes what it sets out to show"
        return replace(self, premises=kept, refusals=(*self.refusals, refusal)).passing(statement)

    def _is_circular(self, premise: Premise, goal: Statement) -> bool:
        """Whether it holds the goal, or follows from the goal and the other premises and so is equivalent to it."""
        scope = self.relation.scope
        names = _names(goal, scope)
        for said in _statements(premise, scope, self.relation.link.formula.macros):
            if repeats(said, goal):
                return True
            if said.sign in ("in", "sim") or (len(_names(said, scope)) == 1 < len(names) and not _shared(said, goal)):
                continue  # a shape, a law or a property of one symbol, such as A = A^T
            is_bound = "=" not in (said.sign, goal.sign) and names <= _names(said, scope)
            if is_bound and (_shared(said, goal) or not premise.said):
                return True  # a stronger bound on the same symbols, such as a + 1 <= b for a <= b
            others = replace(self, premises=tuple(each for each in self.premises if each is not premise))
            converse = trial(said, holding(others.scope, goal, None), self.options)
            if converse.passed or (not converse.failed and _shared(said, goal)):
                return True
        return False


def setting_for(
    relation: Relation, grounds: Grounds, used: Sequence[Relation], notation: Notation, options: Options
) -> Setting:
    setting = Setting(
        relation, options, (), tuple(respelled(each, notation) for each in used), notation.refusals, notation
    )
    for premise in (replace(each, text=notation.plain(each.text, relation.link.formula)) for each in grounds.premises):
        try:
            objection = _objection(premise, setting)
        except (DerivationError, RecursionError) as error:
            objection = f"cannot be used: {error}"
        if objection:
            setting = replace(setting, refusals=(*setting.refusals, f"`{premise}` {objection}"))
        else:
            setting = replace(setting, premises=(*setting.premises, premise))
    return setting


def respelled(relation: Relation, notation: Notation) -> Relation:
    link = relation.link
    found = notation.parse(link.formula).links(relation.scope.survey).get(relation.signs[-1]) if notation.said else None
    return replace(relation, link=replace(link, statement=in_place_of(link.statement, found[0]))) if found else relation


def relations_at(places: Sequence[Place], relations: Sequence[Relation]) -> list[Relation]:
    """The last relation of each chain that ends in these places, or that the places hold a part of."""
    found: list[Relation] = []
    for place in places:
        there = [
            each
            for each in relations
            if each.link.formula.source is place.source
            and each.link.statement.sign in (*COMPARISONS, "in", "<-")
            and not each.link.chain.is_aside
            and place.start < each.link.right.node.span.end
            and (each.link.left.node.span.start if each.link.is_first else each.signs[-1]) < place.end
        ]
        found += list({id(each.link.chain): each for each in there}.values())[:_MOST_USED]
    return found


def as_chain(statement: Statement) -> Statement:
    """What a link says of the first side of its chain: `a = c`, for the second link of `a = b = c`."""
    return replace(statement, lhs=statement.subject) if statement.subject and statement.sign == "=" else statement


def text_of(statement: Statement) -> str:
    return f"{unparse(statement.lhs)} {directives.spelling(statement.sign)} {unparse(statement.rhs)}"


def holding(scope: Scope, statement: Statement, line: int | None) -> Scope:
    """The scope in which a statement of the notes holds as firmly as a directive."""
    firm = replace(scope, place=replace(scope.place, line=line, by_directive=True, is_supposed=False))
    head = learning.head_of(statement.lhs, firm) if statement.sign == "=" else None
    if statement.sign == "in":
        firm = learning.membership(firm, statement.lhs, statement.rhs) or firm
    elif statement.sign not in COMPARISONS:
        return scope
    elif head and not learning.is_circular(head, statement.rhs, firm):
        firm = learning.define(firm, head, statement, text_of(statement))
    else:
        firm = firm.assuming(Assumption(statement, text_of(statement), firm.place))
    return replace(firm, place=scope.place)


def repeats(said: Statement, goal: Statement) -> bool:
    """Whether both sides of the goal are the sides of `said`, or stand in it where neither is a mere name or number."""
    sides = {bare(goal.lhs), bare(goal.rhs)}
    if sides == {bare(said.lhs), bare(said.rhs)}:
        return True
    return sides <= {*s.walk(said.lhs), *s.walk(said.rhs)} and all(len(s.walk(side)) > 3 for side in sides)


def _shared(said: Statement, goal: Statement) -> bool:
    """Whether they have a whole side in common that is no number."""
    common = {bare(said.lhs), bare(said.rhs)} & {bare(goal.lhs), bare(goal.rhs)}
    return any(not isinstance(side, s.Number) for side in common)


def _names(statement: Statement, scope: Scope) -> frozenset[object]:
    return scope.survey.names(statement.lhs) | scope.survey.names(statement.rhs)


def _objection(premise: Premise, setting: Setting) -> str | None:
    """How a premise contradicts the notes."""
    notes, macros = setting.relation.scope, setting.relation.link.formula.macros
    _obeying(setting.scope, premise, macros)
    after = _obeying(notes, premise, macros)

    def binds(place: records.Place) -> bool:
        """Only a line that the premise cites can replace what an earlier section said."""
        return not (premise.said and notes.is_stale(place))

    for name, old in notes.declarations.items():
        if _clash(old, after.declarations.get(name, old)) and binds(old.place):
            return f"contradicts the declaration of {name.latex}{old.place}"
    for name, traits in notes.traits.items():
        for quality, trait in traits.items():
            if trait.is_certain and after.trait(name, quality) is None and binds(trait.place):
                return f"contradicts what the notes say of {name.latex}{trait.place}"
    for lost in (each for each in notes.assumptions if each not in after.assumptions and binds(each.place)):
        if premise.word == "fixed":
            return f"contradicts `{lost.text}`{lost.place}"
    for said in (each for each in _statements(premise, notes, macros) if each.sign in COMPARISONS):
        head = learning.head_of(said.lhs, notes) if said.sign == "=" else None
        defined = learning.definition_for(head, notes) if head else None
        if defined and binds(defined.place):
            if (own := trial(said, notes, setting.options)).failed or own.is_ill_shaped:
                return f"contradicts the definition {defined.text}{defined.place}"
        elif not (head and head.parameters) and trial(said, notes, setting.options).is_impossible:
            return "contradicts the shapes or the assumptions in the notes"
    return None


def _clash(old: Declaration, new: Declaration) -> bool:
    """Whether two shapes differ. A size of None is any size but 1."""
    pairs = ((old.rows, new.rows), (old.cols, new.cols))
    return any(was != now and (UNIT in (was, now) or None not in (was, now)) for was, now in pairs)


def _statements(premise: Premise, scope: Scope, macros: Macros) -> Iterator[Statement]:
    if premise.word in ("let", "assume"):
        for chain in chains(parse(premise.text, macros), scope.survey):
            yield from (chain.link(at) for at in range(len(chain.statement.signs)) if not chain.is_aside)


def _obeying(scope: Scope, premise: Premise, macros: Macros) -> Scope:
    source, at = (premise.said.source, premise.said.start) if premise.said else (_NOWHERE, 0)
    directive = Directive(source, at, at, premise.word, premise.text, at, macros, proposed=True)
    return replace(directives.follow(scope, directive, parse(premise.text, macros, at)), place=scope.place)


def _line(place: Place | None) -> int | None:
    return place.source.position(place.start)[0] if place else None


def _origin(premise: Premise) -> str:
    return f"its reading of line {_line(premise.said)}" if premise.said else "background knowledge"
