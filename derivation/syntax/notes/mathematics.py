"""Where a formula ends, in Markdown and in LaTeX alike. A delimiter that is never closed costs only its paragraph."""

import re

from derivation.syntax.latex import Macros, expand
from derivation.syntax.latex.spellings import CASES, DISPLAYS, MATRICES
from derivation.syntax.notes.stream import BLANK_LINE, Searcher

ENVIRONMENTS = DISPLAYS | CASES | set(MATRICES) | {"math", "empheq"}
_OPENER = re.compile(r"(?<!\\)(?:\\\[|\\\(|\$\$?|\\begin\{(?P<name>[A-Za-z]+)\*?\})")
_CLOSED = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$|\\\(.{1,500}?\\\)|\\\[.{1,500}?\\\]")
_CLOSER = re.compile(r"\\\]|\\\)|\$|\\end\{(?P<name>[A-Za-z]+)\*?\}")
_PARTING = re.compile(rf"\\(?P<edge>begin|end)\b|{BLANK_LINE.pattern}")
_ARGUMENT = {
    "group": re.compile(r"\s*\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}"),
    "option": re.compile(r"[ \t]*\[[^\[\]]{0,200}\]"),
}
_DOLLAR = re.compile(r"(?<!\\)\$|(?<=\\\\)\$")
_DOLLARS = re.compile(r"(?<!\\)\$\$|(?<=\\\\)\$\$")
_DISPLAY_OPENER = re.compile(
    r"\s{0,200}+(?:(?P<dollars>\$\$)|\\\[|\\begin\{(?P<name>equation|align|gather|multline)\*?\})"
)
_UP_TO_DOLLARS = re.compile(r"[^$]{1,5000}+(?=\$\$)")
_OPEN_TEXT = re.compile(r"\\(?:text[a-z]*|[mh]box)\s*\{[^{}$]*$")
_SENTENCE = re.compile(r"(?:[A-Za-z]{2,}[,.;:]? +){3}[A-Za-z]{2}|[\u4e00-\u9fff]{2}|^ *#+ ", re.MULTILINE)
_COMMAND_WITH_WORDS = re.compile(r"\\[A-Za-z]+\*?\s*(?:\{[^{}]*\})?|%.*")
_PRICE = re.compile(r"\d[\d,.]*[kKM]? [a-z]{2}")
_NOTATION = re.compile(r"[\\^_={]")
_TEXTS_WITH_MATHEMATICS = 20  # in one inline formula


def inline_end(search: Searcher, start: int) -> int | None:
    """The closing dollar of the inline formula whose text starts here, or None if this was a price or a stray."""
    text, limit = search.text, search.position(BLANK_LINE, start)
    end = search.position(_DOLLAR, start)
    for _ in range(_TEXTS_WITH_MATHEMATICS):
        if end >= limit or not (opened := _OPEN_TEXT.search(text, max(start, end - 200), end)):
            break
        closed = text.find("}", opened.end(), min(limit, end + 200))
        if closed < 0:
            break
        end = search.position(_DOLLAR, closed)
    if end >= limit:
        return None
    inside, following = text[start:end], text[end + 1 : end + 2]
    if following == "$" and inside.rstrip(" \t").endswith("\n"):
        return None
    if _NOTATION.search(inside) and not (_PRICE.match(inside) and inside[-1] == " " and following.strip()):
        return end
    priced = inside[:1].isdigit() and (
        following.isdigit()
        or (inside[-1] in " \n(" and following.isalnum())
        or bool(_PRICE.match(inside) and inside[-1] == " ")
    )
    wordy = _SENTENCE.search(inside) or (inside[:1].isdigit() and re.search(r"\s[A-Za-z]{3,}\s", inside))
    return None if priced or wordy else end


def display_end(search: Searcher, start: int, closer: str) -> tuple[int, int]:
    """Where the text of a display ends, and where its closer does."""
    match = search.find(_DOLLARS if closer == "$$" else closer, start)
    paragraph = search.position(BLANK_LINE, start)
    if match is None:
        return paragraph, paragraph
    at = paragraph
    while at < match.start():
        following = min(search.position(BLANK_LINE, at + 1), match.start())
        if _is_prose(search.text[at:following]) or _opens_display(search, at, closer):
            return at, at
        at = following
    return match.start(), match.end()


def equations(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The formulas in the body of Sphinx's `math` directive, where a blank line parts one from the next."""
    spans, depth, first = [], 0, start
    for match in _PARTING.finditer(text, start, end):
        if match["edge"]:
            depth += 1 if match["edge"] == "begin" else -1
        elif depth <= 0:
            spans.append((first, match.start()))
            first = match.end()
    return [*spans, (first, end)]


def environment_span(search: Searcher, begin: re.Match[str], name: str, macros: Macros) -> tuple[int, int, int] | None:
    """Where the formula of an environment starts and ends, and where the environment ends. None if it holds prose.

    An author's environment holds mathematics if it opens a formula and leaves the closing to its end.
    """
    opening, closing = f"\\begin{{{name}}}", f"\\end{{{name}}}"
    opener = None
    if name.rstrip("*") not in ENVIRONMENTS:
        if opening not in macros or not any(map(_is_mathematical, _CLOSER.finditer(expand(closing, macros)))):
            return None
        body = _CLOSED.sub("", expand(macros[opening].body, macros))
        if not (opener := next(filter(_is_mathematical, _OPENER.finditer(body)), None)):
            return None
    end, after = display_end(search, begin.end(), closing)
    if opener is None or opener.string[opener.end() :].strip() or opener["name"] not in (None, *DISPLAYS):
        return begin.start(), after, after
    start = begin.end()  # all that the environment sets before the formula, such as a frame, is left out
    for parameter in macros[opening].parameters:
        if parameter.kind in _ARGUMENT and (argument := _ARGUMENT[parameter.kind].match(search.text, start, end)):
            start = argument.end()
    return start, end, after


def _opens_display(search: Searcher, paragraph: int, closer: str) -> bool:
    """Whether a paragraph starts with a display of its own, so that one which is still open was never closed."""
    if not (opener := _DISPLAY_OPENER.match(search.text, paragraph)):
        return False
    if not opener["dollars"]:
        return closer != "$$" or not opener["name"]  # Markdown puts environments between dollars
    inside = _UP_TO_DOLLARS.match(search.text, opener.end())
    return bool(inside and _NOTATION.search(inside[0]) and not (BLANK_LINE.search(inside[0]) or _is_prose(inside[0])))


def _is_mathematical(delimiter: re.Match[str]) -> bool:
    return delimiter["name"] is None or delimiter["name"] in ENVIRONMENTS


def _is_prose(paragraph: str) -> bool:
    bare = _COMMAND_WITH_WORDS.sub("\\\\", paragraph)
    return bool(_SENTENCE.search(bare)) or (not _NOTATION.search(bare) and bool(re.search("[A-Za-z]{3}", bare)))
