"""Beamer's overlays. A formula is read as it stands on its last slide, with all that was only covered shown."""

import re

from derivation.syntax.latex.arguments import Pending
from derivation.syntax.latex.tokens import Token, written

_SHOWING = frozenset(r"\uncover \visible \invisible \alert \structure \action".split())  # the argument keeps its place
_STYLES = frozenset(r"\color \textcolor \textbf \textit \emph".split())
COMMANDS = _SHOWING | _STYLES | {"\\only", "\\alt", "\\temporal", "\\onslide"}

_SLIDES = re.compile(r"\\(?:only|alt|temporal|uncover|visible|alert|onslide) ?<([^<>]{1,60})>")
_RANGE = re.compile(r"(?=[\d-])(\d{0,4})(-?)(\d{0,4})")


def last_slide(tokens: list[Token]) -> int:
    numbers = re.findall(r"\d{1,4}", " ".join(_SLIDES.findall(written(tokens))))
    return max(map(int, numbers), default=1)


def shown(command: Token, pending: Pending, slide: int) -> tuple[list[Token], list[Token]]:
    """What stands for an overlay command: tokens that are finished, and tokens that are still to be expanded."""
    slides = written(pending.option("<", ">") or [])
    if command.text in _STYLES:
        return [command], []
    if command.text == "\\onslide" and not pending.next_is("{"):
        return [], []
    choices = [pending.argument() for _ in range({"\\alt": 2, "\\temporal": 3}.get(command.text, 1))]
    is_on = _includes(slides, slide)
    match command.text:
        case "\\only":
            return [], choices[0] if is_on else []
        case "\\alt" | "\\temporal":
            return [], choices[-2] if is_on else choices[-1]
    return [], choices[0]


def _includes(slides: str, slide: int) -> bool:
    if "+" in slides or not (ranges := _RANGE.findall(slides.partition("|")[0])):
        return True
    return any(int(low or 0) <= slide <= int(high or (slide if dash else low)) for low, dash, high in ranges)
