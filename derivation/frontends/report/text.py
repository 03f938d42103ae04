"""The terminal report: findings first, then warnings, then what was not read, and last how much was understood.

Every piece of the author's text passes through `printable`, so notes cannot drive the terminal.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from derivation.frontends.report.snippet import excerpts, printable
from derivation.frontends.report.wording import (
    FINDINGS_ONLY,
    Detail,
    Place,
    Remark,
    WarningPlace,
    counted,
    culprits,
    first_few,
    is_unread,
    needs_attention,
    places,
    remarks,
    statement,
    summary,
    unread_groups,
    warning_mark,
    warning_places,
    warning_remarks,
    without_mathematics,
)
from derivation.frozen import frozen
from derivation.results import REVIEW_CONFIRMED, REVIEW_OPINION, Mark, Report, Verdict

_CAUSES_SHOWN = 12
_MARGIN = 10  # columns kept for the line number and the marks of a cut
_HEADINGS = {REVIEW_CONFIRMED: "Findings that rest on a review:", REVIEW_OPINION: "A reviewer's opinions:"}

_BOLD, _RED, _GREEN, _YELLOW, _BLUE, _CYAN = "1", "1;31", "32", "1;33", "1;34", "36"
_COLOURS = {
    Verdict.PROVED: _GREEN,
    Verdict.TESTED: _CYAN,
    Verdict.CONDITIONAL: _YELLOW,
    Verdict.REFUTED: _RED,
    Verdict.ILL_SHAPED: _RED,
    Verdict.GIVEN: _BLUE,
    Verdict.UNREAD: _BOLD,
}


@frozen
class Screen:
    colour: bool = False
    width: int = 120

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{colour}m{printable(text)}\x1b[0m" if self.colour else printable(text)


PLAIN = Screen()


def render(report: Report, detail: Detail = FINDINGS_ONLY, screen: Screen = PLAIN) -> str:
    paragraphs = list(_findings_and_warnings(report, detail, screen))
    paragraphs.append(list(_errors(report, screen)))
    if detail.strict:
        paragraphs += [list(_in_full(group[0], detail, screen, group[1:])) for group in unread_groups(report)]
    if detail.steps:
        paragraphs.append([line for place in places(report) for line in _listed(place, detail, screen)])
        paragraphs += [list(_warning(place, screen)) for place in warning_places(report, dismissed=True)]
    elif not detail.strict:
        paragraphs.append(list(_unread(unread_groups(report), screen)))
    if report.steps and (idle := without_mathematics(report)):
        paragraphs.append([printable(idle)])
    paragraphs.append([screen.paint(summary(report), _BOLD)])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def render_claim(report: Report, detail: Detail = FINDINGS_ONLY, screen: Screen = PLAIN) -> str:
    """The verdict on each link of a claim that stands in no file."""
    paragraphs = [_link(place, detail, screen) for place in places(report)]
    paragraphs += [_warning(place, screen) for place in warning_places(report)]
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in paragraphs)


def render_warning(place: WarningPlace) -> str:
    return "\n".join(_warning(place, PLAIN))


def _findings_and_warnings(report: Report, detail: Detail, screen: Screen) -> Iterator[list[str]]:
    """A paragraph for each. Those that come from a review stand last, under their headings."""
    by_heading: dict[str, list[list[str]]] = {heading: [] for heading in ("", *_HEADINGS.values())}
    for place in places(report):
        if needs_attention(place.step):
            by_heading[_HEADINGS.get(place.step.rule or "", "")].append(list(_in_full(place, detail, screen)))
    for at in warning_places(report):
        by_heading[_HEADINGS.get(at.warning.rule, "")].append(list(_warning(at, screen)))
    for heading, paragraphs in by_heading.items():
        if heading and paragraphs:
            yield [screen.paint(heading, _BOLD)]
        yield from paragraphs


def _link(place: Place, detail: Detail, screen: Screen) -> Iterator[str]:
    step = place.step
    yield f"{screen.paint(step.verdict, _COLOURS[step.verdict])}: {printable(statement(step))}"
    yield from _remarks([Remark("why", (step.reason,)), culprits(place), *remarks(place, detail)], 1, screen)


def _errors(report: Report, screen: Screen) -> Iterator[str]:
    for file in report.files:
        if file.error is not None:
            yield f"{screen.paint(f'{file.path}:', _BOLD)} {screen.paint('error', _RED)}: {printable(file.error)}"


def _headline(place: Place, message: str, screen: Screen) -> str:
    verdict = screen.paint(place.step.verdict, _COLOURS[place.step.verdict])
    where = "" if place.file.path is None else screen.paint(f"{place}:", _BOLD) + " "
    return f"{where}{verdict}: {printable(message)}"


def _in_full(place: Place, detail: Detail, screen: Screen, repeats: list[Place] | None = None) -> Iterator[str]:
    step = place.step
    yield _headline(place, step.reason, screen)
    source = dict(place.file.sources).get(step.cell)
    shown, gutter = _quoted(source, step.sign, step.marks, _COLOURS[step.verdict], screen)
    yield from shown
    whole = step.first_line == step.last_line and shown
    spelled = Remark("step", () if whole else (statement(step),))
    also = Remark("also at", tuple(map(str, repeats or ())))
    yield from _remarks([spelled, *remarks(place, detail), also], gutter, screen)


def _warning(place: WarningPlace, screen: Screen) -> Iterator[str]:
    warning = place.warning
    where = "" if place.file.path is None else screen.paint(f"{place}:", _BOLD) + " "
    yield f"{where}{screen.paint('warning', _YELLOW)}: {printable(warning.message)}"
    shown, gutter = _quoted(dict(place.file.sources).get(warning.cell), warning_mark(place), (), _YELLOW, screen)
    yield from shown
    yield from _remarks(warning_remarks(warning), gutter, screen)


def _quoted(
    source: str | None, main: Mark | None, others: Sequence[Mark], colour: str, screen: Screen
) -> tuple[list[str], int]:
    """The marked lines of the source, with a caret under the main mark, and the width of their line numbers."""
    marks = [*others, *([main] if main else [])]
    shown = list(excerpts(source, marks, max(screen.width - _MARGIN, 20))) if source else []
    gutter = len(str(shown[-1].line)) + 1 if shown else 1
    bar, lines = screen.paint(f"{'':{gutter}} |", _BLUE), []
    for excerpt in shown:
        lines.append(f"{screen.paint(f'{excerpt.line:{gutter}} |', _BLUE)} {excerpt.text}")
        for underline in excerpt.underlines:
            stroke, tone = ("^", colour) if underline.mark is main else ("-", _BLUE)
            label = f"{stroke * underline.width} {underline.mark.label}".rstrip()
            lines.append(f"{bar} {' ' * underline.indent}{screen.paint(label, tone)}")
    return lines, gutter


def _remarks(notes: list[Remark], gutter: int, screen: Screen) -> Iterator[str]:
    for remark in notes:
        label = f"{'':{gutter}} = {remark.label}:"
        for index, line in enumerate(filter(None, remark.lines)):
            yield f"{' ' * len(label) if index else screen.paint(label, _BLUE)} {printable(line)}"


def _listed(place: Place, detail: Detail, screen: Screen) -> Iterator[str]:
    """A step in the list of every step. What was shown in full above gets one line."""
    step = place.step
    yield _headline(place, statement(step), screen)
    if not (needs_attention(step) or (detail.strict and is_unread(step))):
        yield from _remarks([Remark("why", (step.reason,)), *remarks(place, detail)], 1, screen)


def _unread(groups: list[list[Place]], screen: Screen) -> Iterator[str]:
    for first, *repeats in groups[:_CAUSES_SHOWN]:
        yield _headline(first, first.step.reason, screen)
        advice = remarks(Place(first.file, replace(first.step, reading=(), uses=(), set_aside=False)), FINDINGS_ONLY)
        yield from _remarks([*advice, Remark("also at", (_repeats(first, repeats),))], 1, screen)
    if hidden := groups[_CAUSES_SHOWN:]:
        yield f"… and {counted(sum(map(len, hidden)), 'other unread step')}; -v lists every step."


def _repeats(first: Place, repeats: list[Place]) -> str:
    return first_few([str(place).removeprefix(f"{first.file.path}:") for place in repeats])
