r"""The unit after a number, as in `2.585\ \text{bits}`, which is no factor."""

import re
from dataclasses import replace

from derivation.meaning.scope import Scope
from derivation.rules.links import Link, Side
from derivation.rules.worked.known_numbers import is_literal
from derivation.syntax.latex import parse_expression
from derivation.syntax.latex import syntax as s

_SYMBOL = r"[kMGTcmun]?(?:m|s|g|Hz|W|V|A|J|N|F|L|l|Pa|B|b|bps|Wh|eV|mol)|K|C|dB[a-z]?|h|hr|min|sec|rad|deg|ft|in|lb|mph"
_WORD = r"(?!loss|bias|cos|abs|axis|class|mass|diag|rss|sss)[a-z]{3,}s|bit|nat|hour|minute|second|day|year|USD|EUR"
_ONE = rf"(?:{_SYMBOL}|{_WORD})(?:\^\{{?-?\d\}}?)?"
_SPACE, _LONGEST = r"(?:\\[ ,;:!]|[~\s])*", 60  # characters
_UNIT = re.compile(
    rf"{_SPACE}\\(?:text|mathrm|textrm)\s*\{{[\s~]*{_ONE}(?:(?: ?/ ?| per )[A-Za-z]+(?:\^\d)?)*\s*\}}"
    r"(?:\^\{?-?\d\}?)?$"
)
_AFTER = re.compile(rf"{_SPACE}\\text\s*\{{\s*([A-Za-z]+)[^{{}}]*\}}")  # words that the parser took for a remark
_AFTER_A_NUMBER = re.compile(rf"\d[$ ]*{_SPACE}(?:\\(?:text|mathrm|textrm)\s*\{{[\s~]*)?([A-Za-z]+)(?![A-Za-z/])")
_OF_TIME = re.compile(r"h|hr|min|sec|(?:hour|minute|second|day|year)s?")
_PREFIXES = "kMGTcmun"


def _without_unit(side: Side, scope: Scope) -> tuple[s.Node, str]:
    text, span = side.formula.text, side.node.span
    start, end = span.start - side.formula.start, span.end - side.formula.start
    if (unit := _UNIT.search(text, max(start + 1, end - _LONGEST), end)) and is_literal(
        number := parse_expression(text[start : unit.start()], side.formula.macros, span.start), scope
    ):
        return number, "".join(filter(str.isalpha, unit[0].partition("{")[2]))
    after = _AFTER.match(text, end, end + _LONGEST)
    return side.node, after[1] if after and is_literal(side.node, scope) else ""


def without_units(link: Link, scope: Scope) -> Link:
    """A link between two different units is left as it is."""
    (left, one), (right, other) = (_without_unit(side, scope) for side in (link.left, link.right))
    if not (one or other):
        return link
    is_converted = one and other and one != other
    return replace(link if is_converted else link.with_left(left).with_right(right), has_unit=True)


def rival_unit(link: Link, scope: Scope) -> str | None:
    """Another unit of the same kind, such as ms for s, that a number had just before a result is worked out."""
    units = (_without_unit(side, scope)[1] for side in (link.right, link.left))
    unit = next(filter(None, units), "")
    if not (unit and scope.survey.names(link.left.node)):
        return None
    earlier = _AFTER_A_NUMBER.findall(link.lead.read())
    return next((each for each in earlier if each != unit and _kind(each) == _kind(unit)), None)


def _kind(unit: str) -> str:
    base = unit[1:] if len(unit) > 1 and unit[0] in _PREFIXES and re.fullmatch(_SYMBOL, unit[1:]) else unit
    return "s" if _OF_TIME.fullmatch(unit) else base
