"""Heard pieces as the lines of a page, in any Format. A step that is not proved is marked where it stands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from derivation import terms as t
from derivation.handout import directives, displays
from derivation.handout.displays import Entry, Row
from derivation.handout.formats import Format, remark
from derivation.handout.hearing import arrow
from derivation.handout.pieces import (
    Argument,
    Assumption,
    Chain,
    Declaration,
    Definition,
    Figure,
    Heading,
    Partition,
    Problem,
    Prose,
    Recipe,
    Text,
)
from derivation.handout.scopes import Placed, Premise, closed
from derivation.handout.wording import MARKS, Run, runs, tally
from derivation.results import Step, Verdict
from derivation.typeset import SIGNS, Notation, latex, text_width, width

Heard = tuple[Placed, tuple[Step, ...]]


@dataclass(frozen=True)
class Writer:
    format: Format
    language: str
    notation: Notation
    glossary: Mapping[str, t.Node]

    def page(self, heard: tuple[Heard, ...]) -> list[Row]:
        """Each step starts on a row that has its sign."""
        rows: list[Row] = []
        told: tuple[Premise, ...] | None = None
        after_display = False
        for place, steps in heard:
            orders = [] if place.standing == told else list(self._afresh(place))
            told = (*place.standing, place.piece) if isinstance(place.piece, Premise) else place.standing
            display = self._display(place, steps)
            orders += _orders(place)
            prose = [Row(line) for line in self._prose(place)]
            if rows:
                runs_on = not prose or (after_display and isinstance(place.piece, Prose))
                rows += map(Row, self.format.gap if runs_on else [""])
            comments = [Row(self.format.directive.format(order)) for order in orders]
            if isinstance(place.piece, Heading):
                rows += prose + [Row("")] * bool(comments) + comments
            else:
                rows += comments + [Row(gap) for gap in self.format.gap if comments and (prose or display)]
                rows += prose or self._fenced(display)
            after_display = bool(display)
        verdicts = [step.verdict for _, steps in heard for step in steps]
        return [*rows, Row(""), Row(self.format.aside.format(self._words(tally(verdicts), self.notation)))]

    def _afresh(self, place: Placed) -> Iterator[str]:
        """At the start, and after a scope: forget everything, and say again what still stands."""
        yield "reset"
        if self.notation.layout == "rows":
            yield "layout rows"
        for premise in place.standing:
            yield from directives.restated(premise, place.notation)

    def _runs(self, words: Text, notation: Notation) -> list[Run]:
        return runs(words, self.language, notation, self.glossary)

    def _words(self, words: Text, notation: Notation) -> str:
        return self.format.words(self._runs(words, notation))

    def _prose(self, place: Placed) -> list[str]:
        match place.piece:
            case Heading(title, level):
                return [self.format.heading(self._words(title, place.notation), level)]
            case Prose(words):
                return [self._words(words, place.notation)]
            case Recipe(items):
                return self.format.items([self._words(item, place.notation) for item in items])
            case Figure(path, caption):
                return self.format.figure(path, self._words(caption, place.notation))
        return []

    def _display(self, place: Placed, steps: tuple[Step, ...]) -> list[Row]:
        notation = place.notation

        def entry(sign: str, node: t.Node, reason: Text | None, verdict: Verdict) -> Entry:
            words = self._runs(reason, notation) if reason else []
            if verdict in MARKS:
                words.append(Run(f" [{self._runs(MARKS[verdict], notation)[0].text}]", False))
            size = sum(width(run.text) if run.is_math else text_width(run.text) for run in words)
            return Entry(sign, latex(node, notation), remark(words) if words else "", size)

        match place.piece:
            case Declaration(variables, over):
                shapes = [directives.membership(variable, notation) for variable in variables]
                shapes[-1] += directives.ranges(over, *variables)
                return displays.listed([Entry("", shape) for shape in shapes])
            case Partition():
                return [Row(directives.partition(place.piece, notation))]
            case Definition(named, over):
                formula = f"{latex(named, notation)} := {latex(named.body, notation)}"
                return displays.statement(Entry(":=", formula + directives.ranges(over, named)))
            case Assumption(proposition, over, words, shown=True):
                sign = steps[0].relation if steps else ""
                return displays.statement(entry(sign, closed(proposition, over), words, Verdict.GIVEN))
            case Problem(task):
                return displays.statement(Entry("", latex(task, notation)))
            case Chain(start, links):
                lines = zip(links, steps, strict=True)
                entries = [entry(SIGNS[link.sign], link.term, link.reason, step.verdict) for link, step in lines]
                return displays.chain(latex(start, notation), entries)
            case Argument(premise, inferences):
                pairs = zip(inferences, steps, strict=True)
                entries = [entry(arrow(line), line.conclusion, line.reason, step.verdict) for line, step in pairs]
                return displays.argument(latex(premise, notation), entries)
        return []

    def _fenced(self, rows: list[Row]) -> list[Row]:
        if not rows:
            return []
        before, after = self.format.aligned if len(rows) > 1 or " && " in rows[0].text else self.format.single
        endings = [r" \\"] * (len(rows) - 1) + [""]
        body = [Row(self.format.math(row.text) + ending, row.sign) for row, ending in zip(rows, endings, strict=True)]
        return [*map(Row, before), *body, *map(Row, after)]


def _orders(place: Placed) -> list[str]:
    """The directives that say what role the piece's own formula has."""
    match place.piece:
        case Assumption(shown=shown):
            return directives.restated(place.piece, place.notation) + ["given"] * shown
        case Chain() | Argument():
            return ["claim"]
    return []
