"""How wide a formula is, and where to break it. Widths are estimates in ems, good to about a tenth."""

import re
import unicodedata
from collections.abc import Iterator

_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[A-Za-z]+|\\.|\S")
_WIDTHS = {
    **dict.fromkeys(("=", "<", ">", r"\le", r"\ge", r"\ne", r"\in", r"\succ", r"\succeq", r"\prec", r"\preceq"), 1.35),
    **dict.fromkeys(("+", "-", r"\odot", r"\otimes", r"\times", r"\dots", r"\exp", r"\log", r"\det"), 1.3),
    **dict.fromkeys((r"\sum", r"\prod", r"\min", r"\max", r"\arg", r"\tanh", r"\Rightarrow"), 1.8),
    **dict.fromkeys(("(", ")", "[", "]", ",", ".", r"\lVert", r"\rVert"), 0.45),
    **dict.fromkeys(
        (r"\Bigl", r"\Bigr", r"\biggl", r"\biggr", r"\left", r"\right", r"\operatorname", r"\mathbf", r"\boldsymbol"),
        0.12,
    ),
    **dict.fromkeys((r"\mathrm", r"\mathbb", r"\mathcal", r"\mathsf", r"\tilde", r"\hat", r"\bar", r"\text", "$"), 0.0),
    **dict.fromkeys((r"\widetilde", r"\widehat", r"\overline"), 0.0),
    r"\quad": 1.0,
    r"\qquad": 2.0,
}
_OPENERS = ("(", "[", r"\lVert", r"\lvert", r"\langle")
_CLOSERS = (")", "]", r"\rVert", r"\rvert", r"\rangle")
_SCRIPT = 0.7


def width(formula: str) -> float:
    return _row(iter(_TOKEN.findall(formula)))


def text_width(words: str) -> float:
    return sum(1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.46 for letter in words)


def _row(tokens: Iterator[str]) -> float:
    """Up to the end of the group or matrix that is open."""
    widest, total, previous = 0.0, 0.0, ""
    limits = False
    for token in tokens:
        if token == "}" or token.startswith(r"\end"):
            break
        if token == r"\\":
            widest, total = max(widest, total), 0.0
        elif token in "^_":
            script = _SCRIPT * _item(next(tokens, ""), tokens)
            limits = previous in (r"\sum", r"\prod") or (limits and previous in "^_")
            total += 0.0 if limits else script
        else:
            total += _item(token, tokens)
        previous = token
    return max(widest, total)


def _item(token: str, tokens: Iterator[str]) -> float:
    if token == "{":
        return _row(tokens)
    if token.startswith(r"\begin"):
        return 1.2 + _row(tokens)
    if token == r"\frac":
        return 0.3 + max(_item(next(tokens, ""), tokens), _item(next(tokens, ""), tokens))
    return _WIDTHS.get(token, 0.8 if token.isupper() or token == "&" else 0.56)


def broken(formula: str, room: float) -> list[str]:
    """Lines that fit the room where they can, each but the first starting with + or -. Outer signs are tried first."""
    places = list(_breaks(formula)) if width(formula) > room else []
    if not places:
        return [formula]
    fitting = [(depth, -place) for depth, place in places if room / 3 <= width(formula[:place]) <= room]
    place = -min(fitting)[1] if fitting else min(places, key=lambda found: abs(width(formula[: found[1]]) - room))[1]
    return [formula[:place].rstrip(), *broken(formula[place:], room)]


def _breaks(formula: str) -> Iterator[tuple[int, int]]:
    """The depth in brackets and the offset of each + or - between summands, outside all that TeX cannot break."""
    depth = sealed = 0
    for match in _TOKEN.finditer(formula):
        token = match.group()
        sealed += token in ("{", r"\left") or token.startswith(r"\begin")
        sealed -= token in ("}", r"\right") or token.startswith(r"\end")
        depth += (token in _OPENERS) - (token in _CLOSERS)
        if not sealed and match.start() and formula[match.start() - 1 : match.end() + 1] in (" + ", " - "):
            yield depth, match.start()
