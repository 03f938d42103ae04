"""Heard pieces as the lines of a page, in any Format. A step that is not proved is marked where it stands."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from derivation import terms as t
from derivation.frozen import frozen
from derivation.results import Step, Verdict
from derivation.terms.typeset import SIGNS, Notation, latex, text_width, width
from derivation.writing.handout import directives, displays
from derivation.writing.handout.displays import Entry, Row
from derivation.writing.handout.formats import Format, remark
from derivation.writing.handout.pieces import (
    Argument,
    Assumption,
    Chain,
    Code,
    Declaration,
    Definition,
    Figure,
    Heading,
    Mark,
    Markable,
    Partition,
    Problem,
    Prose,
    Recipe,
    Text,
)
from derivation.writing.handout.scopes import Placed, Premise, closed
from derivation.writing.handout.verification import arrow
from derivation.writing.handout.wording import MARKS, Run, runs, tally, translated

Heard = tuple[Placed, tuple[Step, ...]]
_SHARED = ((Declaration, Partition), (Definition, Definition))


class _Block(NamedTuple):
    kind: type
    orders: list[str]
    prose: list[str]
    display: list[Row]
    number: int | None = None
    is_marked: bool = False


@frozen
class Writer:
    format: Format
    language: str
    notation: Notation
    glossary: Mapping[str, str]
    clean: bool = False  # without the directives

    def page(self, heard: tuple[Heard, ...]) -> list[Row]:
        """Each step starts on a row that has its sign."""
        rows: list[Row] = []
        after_display = False
        for block in self._blocks(heard):
            if self.clean and not (block.prose or block.display):
                continue
            if rows:
                runs_on = not block.prose or (after_display and block.kind is Prose)
                rows += map(Row, self.format.gap if runs_on else [""])
            comments = [Row(self.format.directive.format(order)) for order in block.orders if not self.clean]
            body = [*map(Row, block.prose), *self._fenced(block.display, block.number)]
            if block.kind is Heading:
                rows += body + [Row("")] * bool(comments) + comments
            else:
                rows += comments + [Row(gap) for gap in self.format.gap if comments and body] + body
            after_display = bool(block.display)
        verdicts = [step.verdict for _, steps in heard for step in steps]
        closing = self._words(tally(verdicts), Placed(Prose(tally(verdicts)), (), self.notation))
        return [*rows, Row(""), Row(self.format.aside.format(closing))]

    def _blocks(self, heard: tuple[Heard, ...]) -> list[_Block]:
        """Neighbours of some kinds share a display."""
        blocks: list[_Block] = []
        told: tuple[Premise, ...] | None = None
        for place, steps in heard:
            afresh = [] if place.standing == told else list(self._afresh(place))
            told = (*place.standing, place.piece) if isinstance(place.piece, Premise) else place.standing
            block = _Block(type(place.piece), afresh + _orders(place), self._prose(place), self._display(place, steps))
            if (mark := _mark(place)) != Mark():
                block = block._replace(number=None if mark.key is None else place.numbers[mark.key], is_marked=True)
            last = blocks[-1] if blocks and not afresh else None
            if last and not (last.prose or last.display) and not block.prose:
                blocks[-1] = block._replace(orders=last.orders + block.orders)
            elif last and _share_a_display(last, block):
                blocks[-1] = last._replace(display=displays.stacked(last.display, block.display))
            else:
                blocks.append(block)
        return blocks

    def _afresh(self, place: Placed) -> Iterator[str]:
        """At the start, and after a scope: forget everything, and say again what still stands."""
        yield "reset"
        if self.notation.layout == "rows":
            yield "layout rows"
        for premise in place.standing:
            yield from directives.restated(premise, place.notation)

    def _runs(self, words: Text, place: Placed) -> list[Run]:
        return runs(words, self.language, place, self.glossary)

    def _words(self, words: Text, place: Placed) -> str:
        return self.format.words(self._runs(words, place))

    def _prose(self, place: Placed) -> list[str]:
        match place.piece:
            case Heading(title, level):
                return [self.format.heading(self._words(title, place), level)]
            case Prose(words):
                return [self._words(words, place)]
            case Recipe(items):
                return self.format.items([self._words(item, place) for item in items])
            case Code(source):
                return self.format.listing(source)
            case Figure(path, caption):
                return self.format.figure(path, self._words(caption, place))
        return []

    def _display(self, place: Placed, steps: tuple[Step, ...]) -> list[Row]:
        notation, boxed = place.notation, _mark(place).boxed

        def entry(sign: str, node: t.Node, reason: Text | None, verdict: Verdict) -> Entry:
            words = self._runs(reason, place) if reason else []
            if verdict in MARKS:
                words.append(Run(f" [{self._runs(MARKS[verdict], place)[0].text}]", False))
            size = sum(width(run.text) if run.is_math else text_width(run.text) for run in words)
            return Entry(sign, latex(node, notation), remark(words) if words else "", size)

        def concluded(entries: list[Entry]) -> list[Entry]:
            """A result gets its box only if every step towards it has passed."""
            return [*entries[:-1], entries[-1]._replace(boxed=boxed and all(step.verdict.is_pass for step in steps))]

        match place.piece:
            case Declaration(variables, over, shown=True):
                shapes = [directives.membership(variable, notation) for variable in variables]
                shapes[-1] += directives.ranges(over, *variables)
                return displays.listed([Entry("", shape) for shape in shapes])
            case Partition(shown=True):
                return [Row(directives.partition(place.piece, notation))]
            case Definition(named, over, shown=True):
                formula = f"{latex(named, notation)} := {latex(named.body, notation)}"
                return displays.statement(Entry(":=", formula + directives.ranges(over, named), boxed=boxed))
            case Assumption(proposition, over, words, shown=True):
                sign = steps[0].relation if steps else ""
                stated = entry(sign, closed(proposition, over), words, Verdict.GIVEN)
                return displays.statement(stated._replace(boxed=boxed))
            case Problem(task):
                return displays.problem(latex(task, notation))
            case Chain(start, links):
                lines = zip(links, steps, strict=True)
                entries = [entry(SIGNS[link.sign], link.term, link.reason, step.verdict) for link, step in lines]
                return displays.chain(latex(start, notation), concluded(entries))
            case Argument(premise, inferences):
                pairs = zip(inferences, steps, strict=True)
                entries = [entry(arrow(line), line.conclusion, line.reason, step.verdict) for line, step in pairs]
                return displays.argument(latex(premise, notation), concluded(entries))
        return []

    def _fenced(self, rows: list[Row], number: int | None) -> list[Row]:
        if not rows:
            return []
        opening, closing = self.format.display
        endings = [r" \\"] * (len(rows) - 1) + [""]
        body = [
            Row(self.format.math(translated(row.text, self.language)) + ending, row.sign)
            for row, ending in zip(rows, endings, strict=True)
        ]
        if len(rows) > 1:
            body = [Row(r"\begin{aligned}"), *body, Row(r"\end{aligned}")]
        if number:
            body[-1] = body[-1]._replace(text=body[-1].text + self.format.number.format(number))
        return [Row(opening), *body, Row(closing)]


def _mark(place: Placed) -> Mark:
    return place.piece.mark if isinstance(place.piece, Markable) else Mark()


def _share_a_display(above: _Block, below: _Block) -> bool:
    return (above.kind, below.kind) in _SHARED and all(each.display and not each.is_marked for each in (above, below))


def _orders(place: Placed) -> list[str]:
    """The directives that say what role the piece's own formula has."""
    match place.piece:
        case Assumption(shown=shown):
            return directives.restated(place.piece, place.notation) + ["given"] * shown
        case Declaration(shown=False) | Partition(shown=False) | Definition(shown=False):
            return directives.restated(place.piece, place.notation)
        case Chain() | Argument():
            return ["claim"]
    return []
