"""The fewest characters of the source that must change for a step to read as its repair.

Spacing, alignment and line breaks stay where they are. The result is parsed again, so an edit is never offered that
would give another formula.
"""

import re
from difflib import SequenceMatcher

from derivation.rules.hints.edits import Replacement
from derivation.rules.hints.spelling import parsed
from derivation.syntax.latex import Macros
from derivation.syntax.latex.syntax import Node

_TOKENS = re.compile(r"(?P<layout>\s+|\\\\|&|~|\\[,;:! ]|\\q?quad\b|\\no(?:number|tag)\b)|\\[A-Za-z]+|\\.|.")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_PAIRED = ((r"\left", r"\right"), ("{", "}"), (r"\begin", r"\end"))


def replacements(side: Node, text: str, source: str, macros: Macros) -> list[Replacement] | None:
    """Changes inside the span of a side that make it read as `text`, in order, or None if none were found."""
    wanted = parsed(text, macros)

    def works(changes: list[Replacement]) -> bool:
        before, after = source[slice(*side.span)], applied(changes, source, *side.span)
        return _imbalance(after) == _imbalance(before) and parsed(after, macros) == wanted

    changes = _differences(source, *side.span, text)
    if not works(changes):
        changes = [Replacement(*side.span, text)]
        return changes if works(changes) and parsed(source[slice(*side.span)], macros) == side else None
    singles = ([change] for change in changes)
    if alone := next(filter(works, singles), None):
        return alone
    for change in list(changes):  # some only spell the same thing in another way
        if works(fewer := [other for other in changes if other != change]):
            changes = fewer
    return changes


def applied(changes: list[Replacement], source: str, start: int, end: int) -> str:
    """That stretch of the source, with the changes made."""
    pieces: list[str] = []
    for change in changes:
        pieces += source[start : change.start], change.new
        start = change.end
    return "".join(pieces) + source[start:end]


def _differences(source: str, start: int, end: int, text: str) -> list[Replacement]:
    old = [token for token in _TOKENS.finditer(source, start, end) if not token["layout"]]
    new = [token for token in _TOKENS.finditer(text) if not token["layout"]]
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)
    steps = matcher.get_opcodes()
    if len(old) == len(new):  # an exchange is two tokens changed, sooner than a stretch moved
        changed = [("replace", i, i + 1, i, i + 1) for i in range(len(old)) if old[i][0] != new[i][0]]
        steps = changed if len(changed) <= 2 else steps  # type: ignore[assignment]
    changes = []
    for tag, i, after_i, j, after_j in steps:
        if tag == "equal":
            continue
        words = text[new[j].start() : new[after_j - 1].end()] if j < after_j else ""
        if i < after_i:
            first, last = old[i].start(), old[after_i - 1].end()
            if not words and source[last : last + 1] == " " and (first == start or source[first - 1] in " ({["):
                last += 1
            elif not words and i and after_i == len(old):
                first = old[i - 1].end()
        elif i:
            first = last = old[i - 1].end()
            words = text[new[j - 1].end() : new[j].start()] + words
        else:
            first = last = start
            words += text[new[after_j - 1].end() : new[after_j].start()] if after_j < len(new) else ""
        changes.append(
            Replacement(first, last, _set_apart(words, source[max(first - 30, 0) : first], source[last:][:1]))
        )
    return changes


def _set_apart(words: str, before: str, after: str) -> str:
    """With a space wherever a command would run into a letter."""
    if _ENDS_IN_COMMAND.search(before) and (words or after)[:1].isalpha():
        words = f" {words}"
    return f"{words} " if _ENDS_IN_COMMAND.search(words) and after.isalpha() else words


def _imbalance(text: str) -> list[int]:
    tokens = [token[0] for token in _TOKENS.finditer(text)]
    return [tokens.count(opening) - tokens.count(closing) for opening, closing in _PAIRED]
