"""What an edit does to a formula: to its relations, and to the expressions that hold it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from derivation.frozen import frozen
from derivation.meaning.chains import COMPARISONS
from derivation.meaning.directives import spelling
from derivation.meaning.names import as_relation, items_of, joined
from derivation.meaning.records import Statement
from derivation.results import Edit
from derivation.review.anchors import Index
from derivation.review.notation import Notation, Parsed, in_place_of
from derivation.review.proposals import Mistake
from derivation.review.rules_adapter import Relation, stand_in
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Formula

_NEIGHBOURS = 4  # terms or factors on either side of an edit that a part takes in


@frozen
class Change:
    """A relation of the notes, and what an edit makes of it."""

    relation: Relation
    written: Statement
    edited: Statement
    suggestion: str


@frozen
class Part:
    """An expression that holds the whole edit, before and after it."""

    written: s.Node
    edited: s.Node
    is_whole: bool = True  # it is a node of the formula, and no mere run of its terms or factors


@frozen
class Suspicion:
    """A suspected mistake with an edit inside one formula."""

    mistake: Mistake
    edit: Edit
    formula: Formula
    notation: Notation
    index: Index
    relations: Sequence[Relation]  # of all the notes

    @cached_property
    def before(self) -> Parsed:
        return self.notation.parse(self.formula)

    @cached_property
    def after(self) -> Parsed:
        text, start = self.formula.text, self.formula.start
        edited = text[: self.edit.start - start] + self.edit.new + text[self.edit.end - start :]
        return self.notation.parse(self.formula, edited)

    @cached_property
    def changes(self) -> list[Change]:
        own = [each for each in self.relations if each.link.formula is self.formula]
        if not own:
            return []
        before, after = (each.links(own[0].scope.survey) for each in (self.before, self.after))
        shift = len(self.edit.new) - len(self.edit.old)
        moved = list(after) if len(after) == len(before) else [at + shift * (at >= self.edit.end) for at in before]
        partners, found = dict(zip(before, moved, strict=True)), []
        for relation in (each for each in own if partners.get(each.signs[-1]) in after):
            (old, _), (new, (left, right)) = before[relation.signs[-1]], after[partners[relation.signs[-1]]]
            if replace(old, subject=None) != replace(new, subject=None):
                written, edited = (in_place_of(relation.link.statement, each) for each in (old, new))
                suggestion = f"{left or relation.link.left.latex} {spelling(new.sign)} {right}"
                found.append(Change(relation, written, edited, suggestion))
        return found

    @cached_property
    def parts(self) -> list[Part]:
        """The largest first. The left and the right side of a statement have parts of their own."""
        before, after = self.before.statements, self.after.statements
        pairs = zip(before, after, strict=True) if len(before) == len(after) else ()
        found = []
        for old, new in ((as_relation(one), as_relation(other)) for one, other in pairs):
            sides = zip(old.sides, new.sides, strict=True) if len(old.sides) == len(new.sides) else ()
            found += [part for pair in sides for part in _parts(*pair)]
        return sorted(dict.fromkeys(found), key=lambda part: -len(s.walk(part.edited)))

    @cached_property
    def place(self) -> Relation:
        """The relation at which a finding is reported. A formula that has none gets a stand-in at the quotation."""
        signs = (*COMPARISONS, "in", "<-", "approx")
        real = (each.relation for each in self.changes if each.written.sign in signs)
        return next((each for each in real if not each.step.verdict.is_pass), None) or stand_in(
            self.formula, self.mistake.quote, self.index.document, self.relations
        )

    @cached_property
    def cited(self) -> list[tuple[int, s.Statement]]:
        """The statements of the formulas on the lines that the reviewer uses, each with its line."""
        return [
            (place.source.position(place.start)[0], statement)
            for place in self.mistake.grounds.used
            for formula in self.index.formulas_in(place)
            for statement in self.notation.parse(formula).statements
        ]


def terms_of(node: s.Node) -> tuple[s.Node, ...]:
    """The terms of a sum, each with its sign."""
    pairs = zip(node.terms, node.signs, strict=True) if isinstance(node, s.Sum) else ((node, "+"),)
    return tuple(term if sign == "+" else s.Sum((term,), (sign,), span=term.span) for term, sign in pairs)


def runs_of(node: s.Node) -> Iterator[s.Node]:
    """The node itself, and each stretch of two or more of its terms or factors."""
    yield node
    items, join = (terms_of(node), _added) if isinstance(node, s.Sum) else (items_of(node), joined)
    for start in range(len(items)):
        stops = range(start + 2, min(start + 3 * _NEIGHBOURS, len(items)) + 1)
        yield from (join(items[start:stop]) for stop in stops if stop - start < len(items))


def _added(terms: tuple[s.Node, ...]) -> s.Node:
    if len(terms) == 1:
        return terms[0]
    signed = [(each.terms[0], each.signs[0]) if isinstance(each, s.Sum) else (each, "+") for each in terms]
    span = s.Span(terms[0].span.start, terms[-1].span.end)
    return s.Sum(tuple(term for term, _ in signed), tuple(sign for _, sign in signed), span=span)


def _parts(old: s.Node, new: s.Node) -> Iterator[Part]:
    if old == new:
        return
    yield Part(old, new)
    is_sum = any(isinstance(each, s.Sum) and len(each.terms) > 1 for each in (old, new))
    if is_sum or isinstance(old, s.Juxtaposition) or isinstance(new, s.Juxtaposition):
        split, join = (terms_of, _added) if is_sum else (items_of, joined)
        before, after = split(old), split(new)
        head = _alike(before, after)
        tail = _alike(before[head:][::-1], after[head:][::-1])
        starts, ends = (range(count, max(count - _NEIGHBOURS, 0) - 1, -1) for count in (head, tail))
        for start, end in product(starts, ends):
            one, other = before[start : len(before) - end], after[start : len(after) - end]
            if len(one) == len(other) == 1:
                yield from _parts(one[0], other[0])
            elif one and other and (start or end):
                yield Part(join(one), join(other), is_whole=False)
    elif type(old) is type(new) and len(s.children(old)) == len(s.children(new)):
        differing = [pair for pair in zip(s.children(old), s.children(new), strict=True) if pair[0] != pair[1]]
        yield from _parts(*differing[0]) if len(differing) == 1 else ()


def _alike(one: Sequence[s.Node], other: Sequence[s.Node]) -> int:
    """How many items they start with alike."""
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (left, right) in enumerate(pairs) if left != right), len(pairs))
